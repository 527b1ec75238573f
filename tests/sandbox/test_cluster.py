import json
import subprocess
import time
from contextlib import ExitStack

from autograder.sample.classmates import queen
from classes import LEAVES_THE_CARD, LISTS, QUEEN, grades_of, solved, write
from courses import SCRIPTS, held_grader, run
from sampling import slow
from tournaments import enter


@slow
def test_a_dask_cluster_marks_and_holds_a_tournament_until_its_scheduler_stops(course, tmp_path):
    files = {f"s{number:02}.ipynb": solved(LISTS, *[LEAVES_THE_CARD][: number % 2]) for number in range(40)}
    folder, address_file = write(tmp_path / "class", files), tmp_path / "scheduler.json"

    with ExitStack() as stack:

        def start(*command):
            process = stack.enter_context(subprocess.Popen([SCRIPTS / command[0], *command[1:]], cwd=course.root))
            stack.callback(process.kill)
            return process

        local = (
            "--host=127.0.0.1",
            "--no-dashboard",
            "--dashboard-address=127.0.0.1:0",
            f"--scheduler-file={address_file}",
        )
        processes = [start("dask", "scheduler", "--port=0", *local)]
        while not (address_file.exists() and address_file.read_text().rstrip().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.05)
        processes += [start("dask", "worker", "--nthreads=1", "--no-nanny", *local) for _ in range(2)]
        address = json.loads(address_file.read_text())["address"]
        with held_grader(course, folder, "--seed=1", "--scheduler", address) as grader:
            processes[1].kill()
            assert 4 <= len(list(course.records.glob("results/*/*.json"))) < 40
            grader.communicate()
        assert grader.returncode == 0

        enter(course, QUEEN, "ada", solved(QUEEN))
        enter(course, QUEEN, "bob", solved(QUEEN, "import random\n" + queen(takes="random.random() < 0.2")))
        pages = [tmp_path / "cluster.html", tmp_path / "here.html"]
        for page, where in zip(pages, [f"--scheduler={address}", "--jobs=2"], strict=True):
            run(course, "autograder", "tournament", QUEEN, "--rounds=1", "--out", page, where)
        assert pages[0].read_bytes() == pages[1].read_bytes()

        with held_grader(course, folder, "--seed=2", "--scheduler", address, stderr=subprocess.PIPE) as grader:
            processes[0].kill()
            processes[0].wait()
            said = grader.communicate()[1]
        assert said.startswith(f"Error: The Dask scheduler at {address} has stopped") and said.count("\n") == 1, (
            said
        )
    assert [row["score"] for row in grades_of(course).values()] == ["20", "19"] * 20


def test_a_scheduler_that_is_no_address_is_named(course, tmp_path):
    folder = write(tmp_path / "class", {"ada.ipynb": solved()})
    assert "no Dask scheduler" in run(
        course, "autograder", "grade", folder, "--scheduler=nonsense://", succeeds=False
    )
