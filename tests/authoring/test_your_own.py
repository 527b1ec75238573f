"""docs/your-own.md, followed to the letter, and the slips that an instructor can make on the way."""

import json
import logging
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from html import escape

import nbformat
import pytest
from distributed import LocalCluster
from nbformat.v4 import new_markdown_cell, new_notebook
from nbgrader.converters import Autograde, NbGraderException
from nbgrader.coursedir import CourseDirectory

from autograder.course import Course, CourseError
from autograder.grading.run import grade
from autograder.handout.build import build
from autograder.lessons.edition import student_edition
from autograder.lessons.lesson import load_lesson
from autograder.records.gradebook import register_lessons
from autograder.sandbox.job import Sandbox, mark
from autograder.sandbox.workers import Cluster, Workers
from cardtable import authoring
from cardtable.handin.outline import parse_check, recognise
from cardtable.handin.preview import preview
from cardtable.lessons import EXERCISES_VARIABLE, instructor
from cardtable.lessons.advice import NOT_YOUR_FAULT
from classes import LISTS, QUEEN, cell_of, grades_of, index_of, sheet, solved, write
from courses import copy_course, run, submit
from own_page import (
    ANSWERS,
    CHECK,
    FRAGILE,
    MODEL,
    PAGE,
    WORDS,
    block,
    five_cells,
    handed_in,
    model_with,
    save,
    set_check,
    typed,
    with_files,
)
from students import Student


@pytest.fixture(autouse=True, scope="module")
def leaves_no_exercises_behind():
    yield
    os.environ.pop(EXERCISES_VARIABLE, None)


@pytest.fixture(scope="module")
def workers():
    with closing(Workers(1)) as workers:
        yield workers


@pytest.fixture
def course(tmp_path):
    """Lesson 01 with new points, one exercise out, one given, and one added."""
    course = with_files(copy_course(tmp_path, [LISTS]))
    master = nbformat.read(course.master(LISTS), 4)
    set_check(master, block('check("find_and_replace"'))
    gone = [f"{kind}-{name}" for kind in ("predict", "check", "hint") for name in ("check_racko", "shuffle")]
    given = cell_of(master, "answer-shuffle")
    given.source = re.sub(r".*SOLUTION.*\n?", "", given.source)
    given.metadata.nbgrader |= {"solution": False, "locked": True}
    master.cells = [
        cell for cell in master.cells if cell.id not in gone and "check_racko" not in cell.source + cell.id
    ]
    place = index_of(master, "put-the-pieces-together-1")
    master.cells[place:place] = five_cells()
    save(course, LISTS, master)
    build(course)
    return course


@pytest.fixture(scope="module")
def tiny_built(tmp_path_factory):
    """The five cells alone, in a renamed lesson, with a gradebook that knows it."""
    course = with_files(copy_course(tmp_path_factory.mktemp("tiny"), ["00-start"]))
    shutil.rmtree(course.solutions)
    setup = typed(f'import cardtable\ncardtable.setup("{LISTS}")', "Read-only", "setup")
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    save(course, "tiny", new_notebook(cells=[setup, *five_cells()], metadata={"kernelspec": kernel}))
    course.prepare()
    write(course.notebooks, {"tiny/tiny.ipynb": student_edition(course, "tiny", course.db_url).encode()})
    return course


@pytest.fixture
def tiny(tiny_built, tmp_path):
    course = Course.at(shutil.copytree(tiny_built.root, tmp_path / "copy"))
    course.prepare()  # as for the course's JupyterLab
    return course


def twin(course, records):
    """The same course with other records, for the other grader."""
    register_lessons(course)
    return Course.at(course.root, shutil.copytree(course.records, records))


def reports(course, student, lesson=LISTS):
    """What each check showed, and its mark, in the autograded notebook."""
    notebook = nbformat.read(course.records / "autograded" / student / lesson / f"{lesson}.ipynb", 4)
    return {
        cell.metadata.nbgrader.grade_id: [output.data["text/plain"] for output in cell.outputs]
        for cell in notebook.cells
        if parse_check(cell.source)
    }


def test_both_graders_and_cardtable_check_give_the_marks_and_messages_of_the_page(course, workers, tmp_path):
    ours = twin(course, tmp_path / "records")
    for student in ("right", "index"):
        submit(course, student, LISTS, handed_in(course, ANSWERS[student]))
    del os.environ[EXERCISES_VARIABLE]  # nbgrader has to find the folder by itself
    run(course, "nbgrader", "autograde", LISTS)
    os.environ[EXERCISES_VARIABLE] = str(course.exercises)  # as in JupyterLab's terminal
    grade(ours, [course.records / "submitted"], None, 1, workers)

    assert reports(course, "right")["slot_of"] == ["✓ slot_of: 3 of 3 points", "3.0"]
    assert reports(course, "index")["slot_of"] == [block("✗ slot_of"), "0.0"]
    assert reports(course, "right")["find_and_replace"][1] == "6.0"
    for student, score in {"right": 20, "index": 17}.items():
        assert reports(ours, student) == reports(course, student)
        assert (grades_of(ours)[student]["score"], grades_of(ours)[student]["status"]) == (str(score), "graded")
        said, passed = preview(course.records / "submitted" / student / LISTS / f"{LISTS}.ipynb")
        assert reports(course, student)["slot_of"][0] in said and f"{score} of 20 points" in said
        assert passed == (student == "right") and "missing" not in said and "check_racko" not in said
    assert "Slots are counted from 1." in (ours.records / "feedback/index" / LISTS / f"{LISTS}.html").read_text(
        "utf-8"
    )
    assert "+ 1" not in json.dumps(nbformat.read(course.notebooks / LISTS / f"{LISTS}.ipynb", 4).cells[-12:])


def test_a_notebook_shows_partial_credit_hints_and_the_prediction_and_follows_an_edit(tiny):
    student = Student(f'import cardtable; cardtable.setup("{LISTS}")', ANSWERS["minus"])
    shown = student.run(block('check("slot_of"'))
    assert "2 of 3 points" in shown and "would be taken for a slot" in shown
    assert "Hint 3: Deal with the absent card" in student.run(block('hint("slot_of")'))
    assert "rack.index(9)" in student.run(block('predict("slot_of")'))
    with_files(tiny, words=WORDS.replace("would be taken for a slot", "is <b>not</b> right"))
    student.run(block('check("slot_of"'))
    assert escape("is <b>not</b> right") in student.output.outputs[0].data["text/html"]


def test_a_wrong_helper_costs_nothing_and_the_kits_function_never_answers_for_the_student(tiny):
    again = f'\nmine = add_exercise("{LISTS}", "get_top_card(pile)", name="mine")\n@mine.part()\n'
    again += 'def takes(trial):\n    "Take it."\n    trial.call([1, 2]).expect("pile", [1])'
    with_files(tiny, CHECK + again, WORDS + '\n[mine]\nhints = ["Pop."]')
    leans = MODEL.replace("+ 1", "+ get_top_card([5, 1])")
    student = Student("import cardtable", "def get_top_card(pile): return 0", leans)
    assert "3 of 3" in student.run(block('check("slot_of"'))
    assert "0 of 1" in student.run('cardtable.check("mine")')


def test_typed_answers_and_a_tuple_work_alike_in_a_notebook_and_in_the_grader(tiny):
    part = """
@slot_of.part()
def asks(trial):
    "It should return the card and what was typed."
    call = trial.call(7, [1], typed=["yes"])
    call.expect_result((7, "yes"), gives_a_number=call.result == ("yes", 7) and call.after["rack"] == [1])
"""
    with_files(tiny, CHECK.partition("RACK")[0] + part)
    for result, words in {"card, input()": "3 of 3", "input(), card": "taken for a slot"}.items():
        answer = f"def slot_of(card, rack): return {result}"
        said = mark(model_with(tiny, answer, "tiny")).marks[0].message.text
        assert words in said and said in Student("import cardtable", answer).run(block('check("slot_of"'))


@pytest.mark.parametrize("name", ["printed", "changes_list"])
def test_a_mistake_may_have_a_name_that_the_kit_uses(tiny, name):
    check = CHECK.replace('unchanged("rack"', 'unchanged("rack", gives_the_index=False')
    with_files(tiny, check.replace("gives_the_index", name), WORDS.replace("gives_the_index", name))
    for body, words in {"return rack.index(card)": "counted from 1", "rack.sort(); return 3": "Your rack"}.items():
        said = Student("import cardtable", f"def slot_of(card, rack): {body}").run(block('check("slot_of"'))
        assert "0 of 3" in said and words in said


def test_changing_a_file_or_the_points_regrades_from_the_originals(tiny, workers, tmp_path):
    def score_after(path):
        tally, (only,) = grade(tiny, [path], None, 1, workers)
        return only.owner.student, only.score, tally.unchanged

    work = write(tmp_path / "class", {"ada.ipynb": handed_in(tiny, ANSWERS["minus"], "tiny")})
    originals = tiny.root / block("originals").split()[-1]
    assert [score_after(work), score_after(originals)] == [("ada", 2, 0), ("ada", 2, 1)]
    with_files(tiny, CHECK.replace("weight=2", "weight=5"))
    assert score_after(originals) == ("ada", 2.5, 0)
    tiny.master("tiny").write_text(re.sub(r'(points=|"points": )3', r"\g<1>6", tiny.master("tiny").read_text()))
    assert score_after(originals) == ("ada", 5, 0)


def test_the_pages_bars_reach_the_check_and_measure(tmp_path):
    course, source = copy_course(tmp_path, [QUEEN]), block('check("strategy_queen_bar"')
    master = nbformat.read(course.master(QUEEN), 4)
    set_check(master, source)
    save(course, QUEEN, master)
    assert load_lesson(course, QUEEN).outline.tests[2].check == parse_check(source)
    simple = "def draw(card): return 'draw'\ndef switchCard(position, hand): return False"
    student = Student(f'import cardtable; cardtable.setup("{QUEEN}")', simple)
    measure = 'cardtable.measure("queen", draw, switchCard)'
    gentler = student.run(block("cardtable.measure"))
    assert student.run(measure) != gentler
    assert "450, for 50% of the points" in student.run(source)
    assert student.run(measure) == gentler
    assert student.last.success


def test_dask_workers_need_no_folder(tiny):
    job = model_with(tiny, ANSWERS["index"], "tiny")
    shutil.rmtree(tiny.exercises)
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None, "processes": False}
    with LocalCluster(n_workers=1, **local) as cluster, closing(Cluster(cluster.scheduler_address)) as workers:
        ((_, marked),) = workers.mark_all([("ada", job)])
    assert marked.marks[0].message.text == block("✗ slot_of")


def test_two_courses_do_not_mix_on_one_worker(tiny):
    jobs = [model_with(tiny, ANSWERS["minus"], "tiny")]
    jobs.append(model_with(with_files(tiny, CHECK.replace("weight=2", "weight=5")), ANSWERS["minus"], "tiny"))
    with ThreadPoolExecutor(2) as threads:
        assert [each.marks[0].score for each in threads.map(mark, jobs)] == [2, 2.5]


def test_a_confined_answer_cannot_read_the_files(tiny):
    if Sandbox(()).gaps():
        pytest.skip("this machine cannot confine")
    reads = f"def slot_of(card, rack):\n    return open({str(tiny.exercises / 'slots.py')!r}).read()"
    assert mark(model_with(tiny, reads, "tiny")).marks[0].mistake == "PermissionError"


def test_a_students_library_has_them_inside_and_without_them_says_so(tiny, tmp_path, monkeypatch):
    path = write(tmp_path, {"work.ipynb": handed_in(tiny, MODEL, "tiny")}) / "work.ipynb"
    monkeypatch.delenv(EXERCISES_VARIABLE)
    said, passed = preview(path)
    assert "No check is known here for slot_of" in said and not passed
    monkeypatch.setattr(instructor, "HANDED_OUT", tiny.exercises)
    said, passed = preview(path)
    assert "3 of 3 points" in said and passed
    with_files(tiny, "1 +")
    assert "no fault of yours" in preview(path)[0]


def test_a_check_cell_that_a_student_lost_is_still_missed_and_an_example_in_the_text_is_not_run(tiny, tmp_path):
    notebook = solved()
    notebook.cells[index_of(notebook, "check-shuffle")] = new_markdown_cell("Like:\n```python\ndef f(): pass\n```")
    said, _ = preview(write(tmp_path, {"work.ipynb": notebook}) / "work.ipynb")
    assert "The check cell of shuffle is missing" in said and "slot_of" not in said and "text cell" not in said


def test_a_copy_of_a_lesson_is_told_from_its_original(tmp_path):
    course = copy_course(tmp_path, [LISTS])
    for edition in (course.solutions, course.notebooks):
        text = (edition / LISTS / f"{LISTS}.ipynb").read_text("utf-8").replace("# Racko,", "# Evening Racko,")
        write(edition, {"01-evening/01-evening.ipynb": text.encode()})
    lessons = [load_lesson(course, name) for name in course.lessons()]
    outlines = [lesson.outline for lesson in lessons]
    assert [recognise(lesson.model, outlines).lesson for lesson in lessons] == ["01-evening", LISTS]


def test_a_new_lesson(tiny, workers, tmp_path):
    write(
        tiny.exercises,
        {"piles.py": block('add_lesson("my-piles"').encode(), "piles.toml": b'burn.hints = ["Pop it."]'},
    )
    silent = "def burn(deck, discard):\n    discard.append(get_top_card(deck))"
    cells = [
        typed(block('setup("my-piles")'), "Read-only", "setup"),
        typed(f"{silent}\n    print(discard[-1])", "Autograded answer", "answer-burn"),
        typed('import cardtable\ncardtable.check("burn", points=2)', "Autograded tests", "burn", 2),
    ]
    shutil.rmtree(tiny.solutions)
    save(tiny, "my-piles", notebook := new_notebook(cells=cells))
    build(tiny)
    folder = write(tmp_path / "class", {"ada.ipynb": notebook})
    notebook.cells[1].source = silent
    grade(tiny, [write(folder, {"bo.ipynb": notebook})], None, None, workers)
    assert [row["score"] for row in sheet(tiny.records / "exercises.csv")] == ["2", "0"]
    shown = Student(cells[0].source, silent).run(cells[2].source)
    assert "Expected        a line with the 23 in it" in shown
    graded = reports(tiny, "bo", "my-piles")["burn"][0]
    assert graded in shown and graded in preview(folder / "bo.ipynb")[0]


def test_a_check_that_trips_over_one_answer_is_blamed_by_both_graders(tiny, workers, tmp_path, capsys, caplog):
    def autograde():
        config = tiny.config()
        config.CourseDirectory.assignment_id = "tiny"
        Autograde(CourseDirectory(config=config), config=config, force=True, log=logging.getLogger()).start()

    ours = twin(with_files(tiny, FRAGILE), tmp_path / "records")
    submit(tiny, "ada", "tiny", handed_in(tiny, ANSWERS["minus"], "tiny"))
    autograde()
    said = capsys.readouterr().out
    assert "ada may lack points" in said and "exercises/slots.py, line 24: ZeroDivisionError" in said
    _, (ada,) = grade(ours, [tiny.records / "submitted"], None, 1, workers)
    assert (ada.score, ada.status) == (2, "review") and "exercises/slots.py" in ada.note
    assert reports(ours, "ada", "tiny") == reports(tiny, "ada", "tiny")
    assert NOT_YOUR_FAULT in reports(ours, "ada", "tiny")["slot_of"][0]

    with_files(tiny, "1 +")
    with pytest.raises(NbGraderException):
        autograde()
    assert "slots.py, line 1: SyntaxError" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("slot(trial):", "slot(trial)", r"slots.py, line 9: SyntaxError: expected ':'"),
        ("RACK = [22", "RACK = [cards", r"slots.py, line 5: NameError"),
        ("[slot_of]\n", "[slot_of\n", r"slots.toml: TOMLDecodeError: .*line 1"),
        ("[slot_of", "[slot", r"slots.py, line 3: slot_of has no hints. In exercises/slots.toml"),
        ("hints =", "hint =", r"slots.toml, under \[slot_of\]: .*unknown field `hint`"),
        ('answer = "1"', 'answer = "3"', r"slots.toml.*'3' is not among the replies"),
        ("gives_a_number =", "number =", r"gives_a_number has no advice .* in exercises/slots.toml"),
        ("@slot_of", "# ", r"slots.py: slot_of has no part"),
        (".part(weight=1)", ".part", r"slots.py, line 20: write `.part\(\)` with its brackets"),
        ('"""For a', '# """For a', r"slots.py, line 20: misses_an_absent_card needs a docstring"),
        (
            "RACK = [",
            'add_exercise("00-start", "slot_of()"); [',
            r"line 5: exercises/slots.py has an exercise .*name=",
        ),
        ("slot_of(card, rack)", "slot_of(card, rack=[])", r"slots.py, line 3: .* should be a name and its"),
        ("racko-lists", "racko-list", r'slots.py, line 3: .*Did you mean "01-racko-lists"'),
        ("import add_exercise", 'import *; add_lesson("a"); add_lesson("a")', r"line 1: your course has a lesson"),
        ("import add_exercise", 'import *; add_lesson("a", ["shufle"])', r'slots.py, line 1: .*mean "shuffle"'),
        ("from cardtable", "import random\nfrom cardtable", r"slots.py: it imports `random`"),
        ("call(60, RACK)", "call(60, tuple(RACK))", r"slots.py, line 23: arguments are"),
        ("call(60, RACK)", "call(RACK)", r"slots.py, line 23: the function takes \(card, rack\)"),
        ('unchanged("rack")', 'unchanged("rak")', r'slots.py, line 17: .*Did you mean "rack"'),
        ("result(None,", "result({},", r"slots.py, line 24: a check can expect"),
        ("result(None,", "result(0,", r"slots.py fails the model answer[\s\S]*Expected result  0"),
        ("call.result == slot - 1", "call.result < slot", r"returns None[\s\S]*slots.py, line 16: TypeError"),
        ("call.expect_result(None,", "return dict(", r"slots.py: misses_an_absent_card returns a value"),
        ("call.expect_result(slot,", "dict(", r"slots.py gives full marks to a function that does nothing"),
    ],
)
def test_build_names_the_file_and_the_cause_of_a_slip(tiny, old, new, cause):
    with pytest.raises(CourseError, match=cause):
        build(with_files(tiny, CHECK.replace(old, new), WORDS.replace(old, new)))


def test_windows_marks_and_line_ends_are_welcome_but_not_its_old_encoding(tiny):
    words = WORDS.replace("That is its slot", "Voilà its slot").replace("\n", "\r\n")
    with_files(tiny, CHECK.replace("\n", "\r\n").encode("utf-8-sig"), words.encode("utf-8-sig"))
    assert "Voilà its slot" in str(
        instructor.catalogue_with(instructor.sources_in(tiny.exercises)).exercise("slot_of").words
    )
    with pytest.raises(CourseError, match=r"course/exercises/slots.toml: line 21 is not in UTF-8"):
        build(with_files(tiny, words=words.encode("cp1252")))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('hint(\\"slot_of', 'hint(\\"slot', 'cell 6: .*Did you mean "slot_of"'),
        (f'setup(\\"{LISTS}', 'setup(\\"tiny', "cell 1: .*keeps its original's name"),
        ('"solution": true', '"solution": false', "students would be handed the answer"),
        ('"grade": true', '"grade": false', 'cell 5: .*"Autograded tests"'),
    ],
)
def test_build_names_the_cell_of_a_slip(tiny, old, new, cause):
    tiny.master("tiny").write_text(tiny.master("tiny").read_text().replace(old, new))
    with pytest.raises(CourseError, match=cause):
        build(tiny)


def test_a_prediction_is_optional_until_a_cell_asks_for_it(tiny):
    with pytest.raises(CourseError, match="cell 2: slot_of has no prediction"):
        build(with_files(tiny, words=WORDS.partition("[slot_of.prediction]")[0]))


def test_a_half_written_file_does_not_stop_the_kits_own_checks(tiny):
    with_files(tiny, "1 +")
    student = Student("import cardtable", "def higher_card(mine, yours): return max(mine, yours)")
    assert "1 of 1" in student.run('cardtable.check("higher_card")')
    shown = student.run(block('hint("slot_of")'))
    assert "exercises/slots.py, line 1: SyntaxError" in shown and "Traceback" not in shown


def test_the_page_documents_exactly_what_is_public():
    table = " ".join(re.findall(r"(?m)^\| (`.*?) \|", PAGE.partition("## Reference")[2]))
    public = {name for kind in ("Exercise", "Trial", "Call") for name in vars(getattr(authoring, kind))}
    public = {name for name in public if name[0] != "_"} | {"rng", "result", "printed", "after", *authoring.__all__}
    assert set(re.findall(r"`@?(?:\w+\.)?(\w+)(?=[(\[`])", table)) == public
