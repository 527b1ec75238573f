import pytest

from autograder.course import CourseError
from autograder.intake.roster import Register
from autograder.lms.catalogue import lms_origin
from gradebooks import JOSE, MOODLE, exported, mark, roster_of, rows_of, whose

HEADINGS = {
    "en": "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments",
    "de": "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar",
    "ja": "識別子,フルネーム,メールアドレス,ステータス,グループ,評点,最大評点,評定変更可,最終更新日時 (提出),最終更新日時 (評定),フィードバックコメント",
}
WORDS = {
    "en": ("Participant ", "Submitted for grading", "Yes", "Monday, 5 October 2026, 9:15 AM"),
    "de": ("Teilnehmer/in", "Zur Bewertung abgegeben", "Ja", "Montag, 5. Oktober 2026, 09:15"),
    "ja": ("参加者", "評定のために提出済み", "Yes", "2026年 10月 5日(月曜日) 09:15"),
}
CLASS = {41: ("Ada Lee", "Team A"), 42: ("Bo Kim", "Team A"), 43: ("Cy Fox", "R&D_2"), 44: ("Di Roy", "R&D_2")}
each_language = pytest.mark.parametrize("language", HEADINGS)


def worksheet(language="en", teams=False, blind=False, maximum="20.00", more_status="", can_change=None):
    participant, status, yes, when = WORDS[language]
    rows = [HEADINGS[language].split(",")]
    for number, (name, team) in CLASS.items():
        who = [f"{participant}{number}", name, f"u{number}@example.edu"]
        rows.append([*who, status + more_status, team, "", maximum, can_change or yes, when, "-", ""])
    absent = [*([] if teams else [4]), *([1, 2] if blind else [])]
    return "".join(",".join(f'"{cell}"' for at, cell in enumerate(row) if at not in absent) + "\n" for row in rows)


def folders(*names):
    return [f"{name}_assignsubmission_file/work.ipynb" for name in names]


@each_language
def test_the_mark_and_the_comments_find_their_columns_in_any_language(language):
    text = worksheet(language, maximum="40,00")
    data, warnings, _ = exported(text, mark("Bo Kim_42_assignsubmission_file", 8.25, comments=["Good"]), scale=True)
    expected = rows_of(text.encode())
    expected[2][4], expected[2][-1] = "16,5", "Good"
    assert (rows_of(data), warnings) == (expected, "")
    assert whose(["u43.ipynb", "Di Roy.ipynb"], text) == ["Cy Fox", "Di Roy"]


@each_language
@pytest.mark.parametrize("numbers", [(7, 8), (43, 42), (41, 44)], ids=["apart", "crossed", "a-members"])
def test_a_teams_number_is_never_taken_for_a_students(language, numbers):
    names = folders(f"Team A_{numbers[0]}", f"Ramp;D 2_{numbers[1]}")
    assert whose(names, worksheet(language, teams=True)) == ["Ada Lee + Bo Kim", "Cy Fox + Di Roy"]


def test_a_teams_mark_goes_to_every_member():
    grades = mark("Team A_43_assignsubmission_file", 20), mark("RD 2_42_assignsubmission_file", 9)
    assert [row[5] for row in rows_of(exported(worksheet(teams=True), *grades)[0])[1:]] == ["20", "20", "9", "9"]


@each_language
def test_older_versions_give_each_member_a_folder(language):
    names = [f"Team A-{name}_assignsubmission_file_/work.ipynb" for name in ("Ada Lee_41", "Bo Kim_42")]
    assert whose(names, worksheet(language, teams=True)) == ["Ada Lee", "Bo Kim"]
    register = Register(roster_of(worksheet(language, teams=True)).people())
    for name, partners in [("Team A-Ada Lee", ["41", "42"]), ("Ada-Marie Lee", [])]:
        who = lms_origin([f"{name}_41_assignsubmission_file"]).owner
        assert [each.owner.lms_id for each in register.partners(who)] == partners


@each_language
def test_a_team_that_is_not_plainly_one_is_nobodys(language):
    assert whose(folders("Renamed_41"), worksheet(language, teams=True)) == ["not on the roster"]
    assert whose(folders("Ada Married_41"), worksheet(language)) == ["Ada Lee"]
    alike = worksheet(language, teams=True).replace("Team A", "A/B").replace("R&D_2", "A:B")
    assert whose(folders("AB_41"), alike) == ["not on the roster"]


def test_those_in_no_group_are_no_partners_and_their_folder_is_doubted():
    text = worksheet(teams=True).replace("Team A", "Default group")
    assert [person.group for person in roster_of(text).people()] == ["", "", "R&D_2", "R&D_2"]
    assert whose(folders("Default group"), text) == ["Ada Lee + Bo Kim"]


@each_language
@pytest.mark.parametrize("teams", [False, True])
def test_blind_marking_goes_by_the_number(language, teams):
    word, text = WORDS[language][0].strip().replace("/", ""), worksheet(language, teams, blind=True)
    assert whose(folders(f"Team A-{word}_42" if teams else f"{word}_42"), text) == [f"{word}_42"]
    if not teams:
        assert whose(folders(f"{word}_42"), worksheet(language)) == ["Bo Kim"]  # once identities are revealed


@each_language
@pytest.mark.parametrize(
    ("more", "late"),
    [
        (" - 2 hours 5 mins late -  - ", True),
        (" - 1 day late - Graded", True),
        (" - 2 Stunden zu spät -  - ", True),
        (" - 3時間 遅く", True),
        (" - Graded -  - ", False),
        (" - Assignment is overdue by: 2 days", False),
        (" - Extension granted until Friday, 9 October 2026, 11:59 PM", False),
    ],
)
def test_lateness_is_read_from_the_status(language, more, late):
    assert roster_of(worksheet(language, more_status=more)).people()[0].late == late


@each_language
@pytest.mark.parametrize(
    ("options", "score", "cause"),
    [
        ({"maximum": "10.00"}, 16, "above the maximum grade, which is 10"),
        ({}, 20.5, "above the maximum grade, which is 20"),
        ({}, -1, "below 0"),
        ({"maximum": "Fail\nPass"}, 16, "scale"),
        ({"can_change": "No"}, 16, "locked"),
    ],
)
def test_a_mark_that_moodle_would_skip_is_reported_and_not_counted(language, options, score, cause):
    text = worksheet(language, **options)
    data, warnings, done = exported(text, mark("Bo Kim_42_assignsubmission_file", score))
    assert data == text.encode() and done.startswith("0 marks")
    assert cause in warnings and f"Bo Kim_42 ({score})" in warnings


@each_language
def test_a_translated_date_may_make_a_graded_row_look_stale(language):
    text = worksheet(language).replace('"-"', f'"{WORDS[language][3]}"', 1)
    warnings = exported(text, mark("Ada Lee_41_assignsubmission_file", 9))[1]
    assert ("only English dates" in warnings) == (language != "en")


def test_a_worksheet_with_few_columns_and_semicolons():
    text = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\nTeilnehmer/in 5678;José Doe;Abgegeben;{};20,00;-\n"
    assert exported(text.format(""), mark(JOSE["moodle"], 17.5))[0] == text.format("17,5").encode()


def test_another_assignments_worksheet_is_refused():
    with pytest.raises(CourseError, match="None of the students"):
        exported(MOODLE.format("", "").replace("5678", "6000"), mark(JOSE["moodle"], 9))
