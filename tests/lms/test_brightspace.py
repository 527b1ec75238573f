import pytest

from autograder.course import CourseError
from autograder.lms.catalogue import SYSTEMS, lms_origin
from gradebooks import BRIGHTSPACE, JOSE, exported, mark, whose

EXPORT = """OrgDefinedId,Username,Last Name,First Name,Racko lists Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator
#N007,#alee,Lee,Ann,,#
#N008,#bkim,Kim,Bo,,#
#N009,#bkim2,Kim,Bo,,#
#N010,#cvandam,van Dam,Cy,,#
"""
NO_NAMES = "Username,Racko lists Points Grade,End-of-Line Indicator\n#alee,,#\n#jose,,#\n"


@pytest.mark.parametrize("ending", ["/work.ipynb", " - work 2026.ipynb"], ids=["folders", "flat"])
@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("alee Ann Lee", "Ann Lee"),
        ("Lee, Ann (alee)", "Ann Lee"),
        ("N007 - Ann Lee", "Ann Lee"),
        ("20261234 Ann Lee", "Ann Lee"),
        ("Group 1 - Ann Lee", "Ann Lee"),
        ("alee", "Ann Lee"),
        ("alee Annie Lee", "Ann Lee"),
        ("x77 Cy van Dam", "Cy van Dam"),
        ("bkim2 Bo Kim", "Bo Kim"),
        ("Bo Kim", "2 people on the roster have this name"),
        ("cvandam Ann Lee", "2 people on the roster have this name"),
        ("Mary Ann Lee", "not on the roster"),
    ],
)
def test_the_rosters_ids_and_names_are_found_in_a_folders_name(name, found, ending):
    assert whose([f"101-22 - {name} - Sep 24, 2024 926 PM{ending}"], EXPORT) == [found]


@pytest.mark.parametrize(
    "when",
    [
        "Sep 24, 2024 926 PM",
        "Sept. 24, 2024 9:26 p.m.",
        "24 September 2024 926 PM",
        "24 September, 2024 2126",
        "24 sept. 2024 21 h 26",
        "24 de septiembre de 2024 21_26",
        "24. September 2024 21.26",
        "2024-09-24 2126",
        "24.09.2024 2126",
    ],
)
def test_a_date_is_read_in_any_usual_form(when):
    origin = lms_origin([f"101-22 - Ann Lee - {when}"])
    assert (origin.owner.name, origin.attempt) == ("Ann Lee", 202409242126)


def test_one_date_that_cannot_be_read_leaves_all_of_a_students_attempts_unordered():
    paths = [(f"101-22 - Ann Lee - {when}",) for when in ("Sep 24, 2024 926 PM", "03-10-2024 926 PM")]
    settled = SYSTEMS["brightspace"].settle({parts: lms_origin(parts) for parts in paths}, (), None)
    assert [origin.attempt for origin in settled.values()] == [0, 0]


def test_an_export_without_names_will_do_only_if_the_folders_have_usernames():
    assert whose(["1-2 - alee Ann Lee - Sep 24, 2024 926 PM/work.ipynb"], NO_NAMES) == ["alee"]
    with pytest.raises(CourseError, match="Last Name and First Name"):
        exported(NO_NAMES, mark(JOSE["brightspace"], 5))


def test_a_translated_export_is_known_by_its_form():
    text = "Identifiant,Nom,Prénom,Racko lists Note <Numérique Points max.:10>,Fin de ligne\n#jd,Doe,José,{},#\n"
    assert exported(text.format(""), mark(JOSE["brightspace"], 17), scale=True)[:2] == (
        text.format(8.5).encode(),
        "",
    )


def test_extra_credit_may_be_cut_down():
    assert "Can Exceed" in exported(BRIGHTSPACE.format(""), mark(JOSE["brightspace"], 21))[1]
