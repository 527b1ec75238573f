import pytest

from gradebooks import BLACKBOARD, JOSE, exported, mark, rows_of, whose

SPANISH = """"Apellidos","Nombre","Nombre de usuario","ID de estudiante","Último acceso","Disponibilidad","Racko lists [Puntos totales: 10 Puntuación] |4"{}
"Doe","José","jdoe","007","","Sí","Necesita calificación"
"""
COMMENTS = ',"Grading Notes","Notes Format","Feedback to Learner","Feedback Format"'
GRADE = mark(JOSE["blackboard"], 17, comments=["<Good>"], exercises=[("a", 1, 4), ("b", 2, 2)])


def test_it_is_known_by_its_headings_in_any_language():
    text = SPANISH.format("")
    assert whose(["Racko_jdoe_attempt_2026-10-02-23-59-01_work.ipynb", "007.ipynb"], text) == ["José Doe"] * 2
    data, warnings, _ = exported(text, GRADE, scale=True)
    assert (rows_of(data)[1], warnings) == (["Doe", "José", "jdoe", "007", "8.5"], "")


@pytest.mark.parametrize(
    ("text", "before"),
    [
        (BLACKBOARD.replace('|77"', f'|77"{COMMENTS}').format("Needs Grading"), ["17", "", ""]),
        (SPANISH.format(',"Notas","Formato","Comentarios","Formato de comentarios"'), ["17", "", ""]),
        (BLACKBOARD.format(""), ["17"]),
    ],
    ids=["english", "spanish", "added"],
)
def test_a_summary_goes_into_the_feedback_column(text, before):
    assert rows_of(exported(text, GRADE, summaries=True)[0])[1][4:] == [
        *before,
        "01-racko-lists: 17 of 20 points.<br>a: 1 of 4.<br>&lt;Good&gt;",
        "HTML",
    ]
    assert rows_of(exported(text, GRADE)[0])[1][4:] == ["17"]


def test_translated_feedback_columns_cannot_be_made_up():
    data, warnings, _ = exported(SPANISH.format(""), GRADE, summaries=True)
    assert rows_of(data)[1][4:] == ["17"] and "no summaries" in warnings and "Include Comments" in warnings


def test_feedback_that_the_download_does_not_show_is_not_replaced_in_silence():
    assert "replace any that it has" in exported(BLACKBOARD.format(""), GRADE, summaries=True)[1]


def test_a_column_that_does_not_show_points_is_pointed_out():
    assert "shows Percentage" in exported(BLACKBOARD.replace("Score", "Percentage").format(""), GRADE)[1]
