"""Every answer in tests/answers gets the marks and the message that it should."""

from collections import defaultdict

import pytest

from answers import RIGHT, WRONG
from cardtable.lessons.advice import advice
from cardtable.lessons.catalogue import KIT
from cardtable.views.report import report
from sampling import some
from students import Student


@pytest.mark.parametrize("answer", some(RIGHT, 40), ids=str)
def test_a_right_answer_in_another_style_gets_full_marks(answer):
    result = Student.of(answer.exercise, answer.source).judge(answer.exercise)
    assert result.share == 1, report(result).text


@pytest.mark.parametrize("answer", some(WRONG, 150), ids=str)
def test_a_wrong_answer_gets_its_marks_and_its_message(answer):
    result = Student.of(answer.exercise, answer.source).judge(answer.exercise)
    text = report(result).text
    assert (result.mistake.name, result.score) == (answer.mistake, answer.score), text
    if result.points:
        assert text.startswith(f"✗ {answer.exercise}: {answer.score:g} of")
    else:
        sign = "○" if answer.mistake == "no_extra_credit" else "✗"
        assert result.share == 0 and text.startswith(f"{sign} {answer.exercise}: not passed yet")
    assert "Traceback" not in text and "cardtable/" not in text


@pytest.mark.parametrize("exercise", some([name for name in KIT.exercises if not name.endswith("_extra")], 25))
@pytest.mark.parametrize("seed", some([2, 3], 1))
def test_the_model_answer_passes_on_other_seeds(exercise, seed):
    assert Student.of(exercise).judge(exercise, seed).share == 1


@pytest.mark.parametrize("exercise", KIT.exercises)
def test_a_function_that_does_nothing_gets_nothing(exercise):
    idle = [f"def {function.names[0]}(*args): pass" for function in KIT.exercises[exercise].functions]
    assert Student.of(exercise, *idle).judge(exercise).share == 0


def test_different_mistakes_in_one_exercise_get_different_messages():
    names = defaultdict(set)
    for answer in WRONG:
        names[answer.exercise, advice(KIT.exercises[answer.exercise], answer.mistake)].add(answer.mistake)
    assert [group for group in names.values() if len(group) > 1] == []


def test_every_named_mistake_has_advice_of_its_own():
    fallback = advice(None, "Exception")
    plain = {each.mistake for each in WRONG if advice(KIT.exercises[each.exercise], each.mistake) == fallback}
    assert plain == {"ZeroDivisionError"}


def test_every_piece_of_advice_in_a_lesson_is_reached_by_some_answer():
    tried = {
        (owner, each.mistake) for each in WRONG for owner in (each.exercise, KIT.exercises[each.exercise].lesson)
    }
    tables = {name: KIT.lessons[each.lesson].tables[name] for name, each in KIT.exercises.items()}
    tables |= {name: lesson.tables for name, lesson in KIT.lessons.items()}
    written = {(owner, mistake) for owner, table in tables.items() for mistake in table.get("mistakes", {})}
    assert written - tried == set()


def test_every_exercise_has_a_right_answer_in_another_style():
    assert {answer.exercise for answer in RIGHT} == set(KIT.exercises)
