"""Copies are found through their disguises, and honest likeness is left alone."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.sample.written import WRITTEN
from autograder.similar.fingerprints import read_work
from autograder.similar.pairs import find_pairs
from autograder.similar.sources import library_modules, provided_names
from cardtable.handin.reading import Cell
from classes import LISTS, lesson_named
from copies import (
    DISGUISES,
    as_cells,
    disguised,
    drawn_class,
    length,
    names_of,
    pairs_in,
    pooled_class,
    trial,
    written_class,
)
from students import answer_cells

GAME, RACKO = "02-racko-game", "03-racko-strategy"
CLASS = written_class("tuning", RACKO)
UNUSUAL = CLASS["student1"]


def fingerprints(source):
    return read_work([Cell("code", source)], {"shuffle"}).fingerprints()


def test_nine_in_ten_copies_are_found_and_under_one_in_a_hundred_others_flagged():
    rng, found, planted, flagged, students = Random(2), 0, 0, set(), 0
    classes = [(written_class("held-out", lesson), lesson) for lesson in (GAME, RACKO, "05-queen-strategy")]
    for sources, lesson in [*classes, (drawn_class(60, 2), GAME)]:
        long = [name for name, source in sources.items() if length(source) >= 20]
        students += len(sources)
        for disguise in DISGUISES:
            hits, others = trial(sources, lesson, rng.sample(long, 3), disguise, rng)
            found, planted = found + hits, planted + 3
            flagged |= {(id(sources), name) for name in others}
    assert found >= 0.9 * planted
    assert len(flagged) < students / 100


def test_answers_to_short_exercises_may_be_the_same():
    assert pairs_in(pooled_class(LISTS, 100, 2), LISTS, library=library_modules()) == []


@pytest.mark.parametrize(
    "respelt",
    [
        'def g(x: list, n=0) -> int:\n\t"""Mine."""\n\tif (x[0] > n): # why\n\t\tn += 1; print(f\'no\')',
        "def f(list, sum):\n  if list[\n    0] > sum: sum = 1 + sum; print('''a\nb''')",
    ],
)
def test_names_comments_wording_and_layout_leave_no_trace(respelt):
    plain = 'def f(rack, low):\n    if low < rack[0]:\n        low = low + 1\n        print("yes")'
    assert fingerprints(respelt) == fingerprints(plain)
    assert fingerprints(plain.replace("+", "-")) != fingerprints(plain)


@given(st.text(" \n\t\\'\"#:;()[]=<-fx1é") | st.text())
def test_any_text_can_be_read_and_its_fingerprints_lie_in_it(text):
    work = read_work([Cell("code", f"def {text}"), Cell("markdown", text)], ())
    assert all(0 <= line < len(work.lines) for each in work.passages for lines in each.values() for line in lines)


def test_a_copy_with_a_syntax_error_is_found_and_its_lines_are_pointed_out():
    broken = "secret = 'my own line'\n" + UNUSUAL.replace("misses(rack):", "misses(rack").replace("best", "b")
    (pair,) = pairs_in(CLASS | {"copier": broken}, RACKO)
    assert (pair.student.name, pair.other.name) == ("copier", "student1")
    alike = [pair.student.lines[line].strip() for line in pair.student.alike]
    assert "trial = rack.copy()" in alike and "secret = 'my own line'" not in alike


def test_what_is_pointed_out_on_one_side_is_on_the_other_too():
    short = "def top(pile):\n    card = pile.pop()\n    return card\n"
    longer = short.replace(
        "    return", "".join(f"    card = card ** {n} % 7{n}\n" for n in range(9)) + "    return"
    )
    (pair,) = pairs_in({"ada": short + UNUSUAL, "ben": longer + UNUSUAL}, RACKO)
    assert 1 in pair.student.alike and 1 in pair.other.alike and 2 not in pair.other.alike


def test_the_lesson_and_its_model_answer_are_no_evidence():
    for edition in ("solutions", "notebooks"):
        source = "\n".join(answer_cells("07-your-own-board", edition))
        assert pairs_in({"ada": source, "ben": source}, "07-your-own-board") == []


def test_a_ring_is_found_but_what_a_crowd_shares_is_not_unless_asked_for():
    def ring(size):
        return CLASS | {f"ring{number}": UNUSUAL for number in range(size - 1)}

    assert len(pairs_in(ring(4), RACKO)) == 6
    assert pairs_in(ring(7), RACKO) == []
    assert len(pairs_in(ring(7) | written_class("held-out", GAME), RACKO, crowd=10)) >= 15


def test_an_ordinary_function_is_known_by_its_spelling():
    game = written_class("tuning", GAME)
    ordinary, rest = game["student0"].partition("def play_racko")[0], game["student2"].partition("def play_racko")
    others = {f"drawn {name}": source for name, source in drawn_class(100, 0).items()}
    pairs = pairs_in(others | {"ada": game["student0"], "ben": ordinary + rest[1] + rest[2]}, GAME)
    assert names_of(pairs) == {frozenset(("ada", "ben"))}


def test_two_students_are_a_class():
    assert len(pairs_in({"ada": UNUSUAL, "ben": UNUSUAL}, RACKO)) == 1


def test_a_short_function_counts_once_however_often_it_is_repeated():
    repeated = UNUSUAL.partition("def choose_index")[0] * 6
    assert pairs_in({"ada": repeated, "ben": repeated}, RACKO) == []


def test_another_term_is_compared_with_this_one_and_not_with_itself():
    earlier = as_cells({"old/ada": UNUSUAL, "old/ben": CLASS["student4"], "old/cy": CLASS["student4"]})
    (pair,) = pairs_in({"zoe": UNUSUAL}, RACKO, earlier=earlier)
    assert (pair.student.name, pair.other.name) == ("zoe", "old/ada")


def test_the_librarys_planner_is_known_even_if_many_copy_it():
    library = library_modules()
    (module,) = [name for name, cells in library.items() if "\nclass Plan:" in cells[0].source]
    copy = disguised(library[module][0].source, "and reordered", Random(0), provided_names(lesson_named(RACKO)))
    copiers = {f"copier{number}": copy for number in range(7)}
    pairs = pairs_in(CLASS | written_class("held-out", RACKO) | copiers, RACKO, library=library)
    assert names_of(pairs) == {frozenset((name, module)) for name in copiers}


def test_a_copied_written_answer_is_found():
    (model,) = [cell.source for cell in lesson_named(RACKO).model if cell.grade_id == "written-racko"]
    answers = {"ada": model, "ben": model.replace("about", "roughly", 2).upper(), "cy": "The discard helped most."}
    students = {name: [Cell("markdown", text)] for name, text in answers.items()}
    assert names_of(find_pairs(students, [], ())) == {frozenset(("ada", "ben"))}
    assert find_pairs(students, lesson_named(RACKO).model, ()) == []


def test_a_paragraph_is_enough_and_the_samples_own_answers_are_not_alike():
    for answers in WRITTEN.values():
        answers = answers | {"copier": answers["Tinkerer"]}
        students = {name: [Cell("markdown", text)] for name, text in answers.items()}
        assert names_of(find_pairs(students, [], ())) == {frozenset(("copier", "Tinkerer"))}
