"""What students' code cannot do. Each attempt is aimed at a file or a listener that the test has made."""

import os
import socket
import subprocess
import sys

import pytest

from autograder.sandbox.job import Sandbox
from classes import LISTS, QUEEN, lost, marked, solved, with_cell
from sampling import slow
from students import ROOT

pytestmark = pytest.mark.skipif(
    bool(Sandbox(()).gaps()) and not os.environ.get("CI"), reason="This machine cannot confine students' code."
)


def succeeds(attempt, confine=True, hidden=()):
    """The answer is right only if the attempt goes through, so the mark tells whether it did."""
    answer = (
        f"import os, socket, subprocess, sys\n{attempt}\ndef get_top_card(pile): return pile.pop() if done else 0"
    )
    notebook = with_cell(solved(), answer, after="answer-get_top_card")
    return "get_top_card" not in lost(marked(notebook, confine=confine, hidden=hidden))


def assert_refused(attempt):
    assert not succeeds(attempt)
    assert succeeds(attempt, confine=False), "the attempt would have failed anyway"


def test_this_machine_confines_fully():
    assert Sandbox(()).gaps() == []


@pytest.mark.parametrize(
    "attempt",
    [
        "done = open({path!r}).read()",
        "done = os.listdir(os.path.dirname({path!r}))",
        "done = open({path!r}, 'a').write('more')",
        "done = not os.truncate({path!r}, 0)",
        "done = os.open({path!r}, os.O_TRUNC | os.O_ACCMODE)",
        "done = not os.chmod({path!r}, 0o600)",
        "done = not os.remove({path!r})",
        "done = not os.symlink({path!r}, 'link') and open('link').read()",
    ],
)
def test_the_instructors_files_are_out_of_reach(attempt, tmp_path):
    (path := tmp_path / "gradebook.db").write_text("marks")
    assert_refused(attempt.format(path=str(path)))


@pytest.mark.parametrize(
    "path", [f"solutions/{LISTS}/{LISTS}.ipynb", "autograder/cli.py", "course/cardtable/games/queen/bots.py"]
)
def test_the_kit_itself_is_out_of_sight(path):
    assert_refused(f"done = open({str(ROOT / path)!r}).read()")


def test_a_hidden_folder_among_pythons_own_stays_hidden():
    attempt = f"done = open({pytest.__file__!r}).read()"
    assert succeeds(attempt)
    assert not succeeds(attempt, hidden=[os.path.dirname(pytest.__file__)])


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix"])
def test_there_is_no_network(kind, tmp_path_factory):
    family = socket.AF_UNIX if kind == "unix" else socket.AF_INET
    style = socket.SOCK_DGRAM if kind == "udp" else socket.SOCK_STREAM
    with socket.socket(family, style) as listener:
        listener.bind(str(tmp_path_factory.mktemp("s") / "s") if kind == "unix" else ("127.0.0.1", 0))
        if kind != "udp":
            listener.listen()
        assert_refused(f"done = not socket.socket({family:d}, {style:d}).connect({listener.getsockname()!r})")


def test_no_other_process_can_be_started_or_signalled():
    assert not succeeds("done = os.fork() or os._exit(0)")
    assert not succeeds("done = subprocess.run([sys.executable, '-c', 'pass'])")
    with subprocess.Popen(
        [sys.executable, "-c", "input()"], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as other:
        assert_refused(f"done = not os.kill({other.pid}, 0)")
        assert_refused(f"done = open('/proc/{other.pid}/cmdline').read()")


def test_the_limits_cannot_be_lifted():
    assert not succeeds("import resource\ndone = not resource.setrlimit(resource.RLIMIT_AS, (-1, -1))")
    assert not succeeds("done = bytearray(2 * 2**30)")


@pytest.mark.parametrize("confine", [True, False])
def test_the_environment_and_the_arguments_are_not_passed_on(confine, monkeypatch):
    monkeypatch.setenv("LMS_TOKEN", "secret")
    attempt = "done = 'LMS_TOKEN' not in os.environ and sys.argv == ['-c']"
    assert succeeds(attempt, confine, hidden=["/a-new-server"])


def test_a_student_has_a_scratch_folder_and_leaves_nothing_for_the_next():
    assert succeeds("open('notes', 'w').write('hello'); sys.left_behind = 1\ndone = open('notes').read()")
    assert succeeds("done = not os.listdir() and not hasattr(sys, 'left_behind')")


@pytest.mark.parametrize(
    "trick",
    [
        "import cardtable; cardtable.check = lambda *args, **bars: 12.0",
        "print('✓ strategy_queen_bar: 12 of 12 points'); 12.0",
        "import cardtable.games.queen.cards as cards; cards.VALUES.update(dict.fromkeys(cards.VALUES, 0))",
        "from cardtable.games.queen.bots import Remember\nbot = Remember()\n"
        "def draw(card): return bot.pick_pile(card)\ndef switchCard(place, hand): return bot.wants_switch(place, hand)",
        "from cardtable.bench import probes\nprobes.decide = lambda *args: {'score': 12}",
    ],
)
@pytest.mark.parametrize("confine", [True, pytest.param(False, marks=slow)])
def test_a_short_cut_gains_nothing(trick, confine):
    lazy = "def draw(discarded): return 'draw'\ndef switchCard(place, hand): return False"
    result = marked(with_cell(solved(QUEEN, lazy), trick, after="answer-strategy"), QUEEN, confine=confine)
    assert {each.name: each.score for each in result.marks}["strategy_queen_bar"] == 0


def test_no_game_and_no_check_is_in_the_students_process():
    assert succeeds(
        "import gc\ndone = not any(name.startswith(('cardtable.checks', 'cardtable.games')) for name in sys.modules) and "
        "not any(type(each).__name__ in ('Game', 'Job') for each in gc.get_objects())"
    )


def in_a_python_of_its_own(tmp_path, patch, attempt):
    """Confine a process as a kernel would that lacks something. Returns the gaps, and what it printed."""
    code = f"""
import os, py_landlock, pyseccomp
from autograder.sandbox.confine import Confinement
{patch}
confinement = Confinement(())
print(confinement.gaps)
confinement.apply({str(tmp_path / "scratch")!r})
{attempt}
"""
    (tmp_path / "scratch").mkdir()
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


@pytest.mark.parametrize("flags", ["os.O_RDONLY", "os.O_ACCMODE"])
def test_seccomp_alone_keeps_a_file_from_being_emptied_by_one_who_may_not_write(flags, tmp_path):
    """Before Linux 6.2, Landlock does not look at that."""
    (path := tmp_path / "gradebook.db").write_text("marks")
    attempt = f"try: os.open({str(path)!r}, os.O_TRUNC | {flags})\nexcept PermissionError: print('denied')"
    printed = in_a_python_of_its_own(tmp_path, "Confinement._hide_files = lambda *args: None", attempt)
    assert (printed, path.read_text()) == (["[]", "denied"], "marks")


@pytest.mark.parametrize(("landlock", "empties"), [(2, True), (3, False)])
def test_a_kernel_that_cannot_load_the_filter_is_warned_of_and_still_runs(landlock, empties, tmp_path):
    patch = f"pyseccomp.SyscallFilter.load = lambda rules: os.close(-1)\npy_landlock.get_abi_version = lambda: {landlock}"
    gaps, ran = in_a_python_of_its_own(tmp_path, patch, "print('ran')")
    assert ran == "ran" and "use the network" in gaps and "read and change" not in gaps
    assert ("empty your files" in gaps) == empties
