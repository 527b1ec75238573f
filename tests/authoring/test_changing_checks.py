"""An instructor's own words, their `require` and `forbid`, and their exercises in testing, as the manual has them."""

import re
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook

import cardtable
from autograder.course import CourseError
from autograder.handout.build import differences
from autograder.handout.library import library_for
from autograder.lessons.rehearsal import rehearse
from cardtable.child.process import plain_child
from cardtable.handin import outline
from cardtable.handin.marker import judge_cells
from cardtable.handin.reading import Cell
from cardtable.lessons import EXERCISES_VARIABLE
from cardtable.lessons.catalogue import KIT
from cardtable.lessons.instructor import catalogue_with, slips_in, sources_in
from classes import LISTS, cell_of, write
from courses import copy_course
from own_page import block
from students import Student, answer_cells, read_lesson

TESTING = "08-testing"
RULES, WORDS = block("forbid="), block("[check_racko.mistakes]")
GAPS = {"gaps.py": block("add_tests("), "gaps.toml": block("[test_count_rises]")}
SORTS = "def check_racko(rack):\n    before = list(rack)\n    rack.sort()\n    return rack == before"
LOOP = (
    "    for index in range(len(rack) - 1):\n        if rack[index] > rack[index + 1]:\n            return False\n"
)


@pytest.fixture
def save(tmp_path, monkeypatch):
    folder = tmp_path / "exercises"
    monkeypatch.setenv(EXERCISES_VARIABLE, str(folder))
    return lambda files: sources_in(write(folder, {name: text.encode() for name, text in files.items()}))


def in_both(lesson, answer, check, sources=()):
    """What a notebook shows, which has to be what the grader finds."""
    setup, asked = f"import cardtable\ncardtable.setup({lesson!r})", outline.parse_check(check)
    test = outline.Test(asked.exercise, asked.points, asked)
    plan = outline.Outline(lesson, (setup,), (test,), frozenset([asked.exercise]), added=sources)
    said = judge_cells([Cell("code", answer)], plan, 1, plain_child)[test.name].mark.message.text
    assert said in Student(setup, answer).run(check)
    return said


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (f"def check_racko(rack):\n{LOOP}    return True", "4 of 4"),
        (f"def check_racko(rack):\n    sorted = True  # no rack.sort()\n{LOOP}    return sorted", "4 of 4"),
        (f"sort = True\ndef check_racko(rack):\n    'Not sorted(rack).'\n{LOOP}    return sort", "4 of 4"),
        (f"def rises(rack):\n{LOOP}    return True\ndef check_racko(rack):\n    return rises(rack)", "4 of 4"),
        (f"def other(rack):\n    rack.sort()\ndef check_racko(rack):\n{LOOP}    return True", "4 of 4"),
        ("def check_racko(rack):\n    return all(a < b for a, b in zip(rack, rack[1:]))", "4 of 4"),
        (f"def sorted(rack):\n{LOOP}    return True\ndef check_racko(r): return sorted(r)", "4 of 4"),
        ("def check_racko(rack, arrange=sorted):\n    return rack == arrange(rack)", "a call of sorted"),
        ("def check_racko(rack):\n    raise NotImplementedError()", "not started"),
        ("def check_racko(rack):\n    return rack == sorted(rack)", "Your line         return rack == sorted"),
        ("arrange = sorted\ndef check_racko(rack):\n    return rack == arrange(rack)", "a call of sorted"),
        ("check_racko = lambda rack: rack == sorted(rack)", "a call of sorted"),
        ("def up(x):\n    return sorted(x)\ndef check_racko(rack):\n    return rack == up(rack)", "sorted(x)"),
        (SORTS, "Your line         rack.sort()"),
        ("def check_racko(rack):\n    return all(map(int.__lt__, rack, rack[1:]))", "Needed here  a loop"),
        ("def check_racko(r):\n    for x in r: pass\n    return all(map(int.__lt__, r, r[1:]))", "Needed here"),
    ],
)
def test_a_cell_can_require_a_loop_and_forbid_a_call(answer, said):
    shown = Student.of("check_racko", answer).run(RULES)
    assert said in shown and ("4 of 4" in said or "0 of 4" in shown)


def test_the_grader_holds_to_them_too_and_without_them_the_answer_passes():
    answer = "def check_racko(rack):\n    return rack == sorted(rack)"
    assert "0 of 4" in in_both(LISTS, answer, RULES)
    assert "4 of 4" in in_both(LISTS, f"def check_racko(rack):\n{LOOP}    return True", RULES)
    assert Student.of("check_racko", answer).judge("check_racko").share == 1


@pytest.mark.parametrize(
    ("exercise", "demand", "passes"),
    [
        ("deal_initial_hands", 'require="get_top_card", forbid=["pop", "while"]', True),  # the helper is not judged
        ("deal_initial_hands", 'forbid="list.insert()"', False),
        ("deal_initial_hands", 'require=["while"]', False),
        ("shuffle", 'forbid=["random.shuffle"]', False),
        ("pile_push", 'require=["loop"]', True),
        ("strategy_racko_wins", 'require=["for"], tiers={10: 1.0}', True),
    ],
)
def test_other_demands(exercise, demand, passes):
    assert ("✓" in Student.of(exercise).run(f"cardtable.check({exercise!r}, {demand})")) == passes


def test_the_strategy_lab_is_not_upset_by_a_demand():
    student = Student.of("strategy_racko_wins", 'cardtable.check("strategy_racko_wins", forbid=["sorted"])')
    assert "of 20" in student.run('cardtable.measure("racko", games=20)') and student.last.success


@pytest.mark.parametrize("demand", ["forbid=3", 'forbid="sorted, sort"', 'require=["a loop"]', "require=[None]"])
def test_a_demand_that_means_nothing_is_refused(demand):
    student = Student.of("check_racko")
    student.run(f'cardtable.check("check_racko", {demand})')
    assert re.match("(forbid|require) takes", str(student.last.error_in_exec))


def test_build_refuses_a_model_answer_that_breaks_its_own_rule(tmp_path):
    master = read_lesson(LISTS)
    cell_of(master, "check-check_racko").source = RULES.replace('"loop"', '"while"')
    with pytest.raises(CourseError, match=r"(?s)model answer of check_racko.*a while loop"):
        rehearse(copy_course(tmp_path, [LISTS]), LISTS, master)


def test_their_words_take_the_place_of_the_kits(save):
    sources = save({"words.toml": WORDS})
    assert slips_in(sources) == []
    assert "even to look at it" in in_both(LISTS, SORTS, RULES.partition(", req")[0] + ")", sources)
    student = Student.of("check_racko", "def check_racko(rack):\n    return rack[10]")
    assert student.run('cardtable.hint("check_racko")').endswith("Hint 2: See week 3's slides.")
    for cell in ('check("check_racko")', "show_call(check_racko, [1])", "step(check_racko, [1])"):
        assert "write the indexes under it" in student.run(f"cardtable.{cell}")
    student.run('cardtable.predict("get_top_card")')
    shown = student.output.outputs[0].data["text/html"]
    assert "would do" in shown and shown.count("<details") == len(
        KIT.exercises["get_top_card"].prediction().replies
    )


def test_a_table_beside_their_own_exercise_counts_and_goes_to_students(save, tmp_path):
    whole = 'shuffle.prediction = {question = "Why?", answer = "a", replies = {a = "Yes.", b = "No."}}\n'
    sources = save(GAPS | {"gaps.toml": whole + GAPS["gaps.toml"]})
    assert vars(catalogue_with(sources).exercise("shuffle").prediction())["code"] == ""
    course = copy_course(tmp_path / "course", [LISTS])
    write(course.exercises, {"words.toml": WORDS.encode("utf-8-sig")})
    assert "cardtable/own/words.toml" in library_for(course, [LISTS])


def test_the_advice_that_projects_share_is_replaced_under_an_exercises_name(save):
    name = KIT.lessons["09-racko-run"].exercises[-1].name
    sources = save({"words.toml": f'{name}.mistakes.below_the_bar = "Ask us."'})
    assert slips_in(sources) == []
    assert catalogue_with(sources).exercise(name).words.mistakes["below_the_bar"] == "Ask us."


def test_a_copy_of_any_of_the_kits_files_is_accepted_and_changes_no_hint(save):
    folder = Path(cardtable.__path__[0], "lessons")
    paths = [folder / "general.toml", *folder.glob("*/words.toml")]
    sources = save({f"{path.parent.name}.toml": path.read_text(encoding="utf-8") for path in paths})
    assert slips_in(sources) == []
    for name, exercise in catalogue_with(sources).exercises.items():
        kits = KIT.exercises[name].words
        assert (exercise.words.hints, exercise.words.prediction) == (kits.hints, kits.prediction)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[check_racko]", "[check_rako]", r'under \[check_rako\].*Did you mean "check_racko"'),
        ("sorts_the_rack", "sorts_rack", 'Did you mean "sorts_the_rack"'),
        ("IndexError", "IndexErorr", 'Did you mean "IndexError"'),
        ("hints =", "hint =", r"under \[check_racko\]: .*unknown field `hint`"),
        ("[mistakes]", "[shuffle.prediction]\nanswer = 'x'\n[mistakes]", "not among the replies"),
        ("[mistakes]", "[mistakes", "TOMLDecodeError"),
    ],
)
def test_words_are_never_ignored_in_silence_and_never_stop_a_check(save, tmp_path, old, new, cause):
    course = copy_course(tmp_path / "course", [LISTS])
    write(course.exercises, dict(save({"words.toml": WORDS.replace(old, new)})))
    with pytest.raises(CourseError, match=f"course/exercises/words.toml.*{cause}"):
        differences(course)
    student = Student.of("shuffle")
    assert re.search(cause, student.run('cardtable.hint("shuffle")'))
    assert "✓" in student.run('cardtable.check("shuffle")')


def test_nor_is_a_file_that_notepad_named(tmp_path):
    course = copy_course(tmp_path, [LISTS])
    write(course.exercises, {"words.toml.txt": WORDS.encode()})
    with pytest.raises(CourseError, match="off its name"):
        differences(course)


CHECK = 'import cardtable\ncardtable.check("test_count_rises", points=2)'
WEAK = "def test_count_rises():\n    assert count_rises([1, 5, 3]) == 1"
STRONG = f"{WEAK}\n    assert count_rises([1, 5]) == 1"


def test_their_exercise_in_testing_works_in_a_notebook_the_grader_and_a_file(save, tmp_path, monkeypatch):
    sources = save(GAPS)
    assert "2 of 2" in in_both(TESTING, STRONG, CHECK, sources)
    said = in_both(TESTING, WEAK, CHECK, sources)
    assert "1 of 2 points" in said and "off by one" in said
    monkeypatch.chdir(tmp_path)
    Student(f"import cardtable; cardtable.setup({TESTING!r})", STRONG, "cardtable.save_tests()")
    exec(Path("test_cards.py").read_text() + "test_count_rises()", {})


def test_the_setup_keeps_back_a_function_that_the_lesson_asks_for(save):
    sources = save(
        {name: text.replace("count_rises", "check_racko").replace(TESTING, LISTS) for name, text in GAPS.items()}
    )
    assert "check_racko" not in catalogue_with(sources, LISTS).lesson(LISTS).given
    test = STRONG.replace("count_rises", "check_racko")
    student = Student(f"import cardtable; cardtable.setup({LISTS!r})", *answer_cells(LISTS), test)
    assert "✓" in student.run('cardtable.check("test_check_racko")')


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("misses_the_end =", "other =", r"misses_the_end has no advice under \[test_count_rises.mistakes\]"),
        ("misses_the_end(rack)", "misses_the_end()", r"misses_the_end should take just \(rack\)"),
        ("[counts_every_pair, misses_the_end]", "[]", "a list of its faulty versions"),
        ("rack[:-1]", "rack", r"(?s)fails the model answer.*off by one"),
    ],
)
def test_build_names_a_slip_in_an_exercise_in_testing(tmp_path, old, new, cause):
    course = copy_course(tmp_path, [LISTS])
    write(course.exercises, {name: text.replace(old, new).encode() for name, text in GAPS.items()})
    cells = [
        new_code_cell(STRONG, metadata={"nbgrader": {"solution": True}}),
        new_code_cell(CHECK, metadata={"nbgrader": {"grade": True, "locked": True, "grade_id": "a", "points": 2}}),
    ]
    with pytest.raises(CourseError, match=cause):
        rehearse(course, TESTING, new_notebook(cells=cells))
