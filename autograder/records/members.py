"""Puts results, decisions and rosters together, so that each student has one row in a lesson."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from autograder.intake.roster import Register
from autograder.lms.people import Owner, name_key
from autograder.records.decisions import Decision, Ruling
from autograder.records.exchange import deadlines
from autograder.records.records import Records
from autograder.records.results import NO_LESSON, lessons_with_results
from autograder.records.rosters import Enrolment, enrolments, everybody, real_name, the_one
from autograder.records.teams import Member, Team


def teams_of(records: Records, lesson: str | None = None) -> Iterator[Team]:
    """Of one lesson, or of all."""
    enrolled, decided = enrolments(records.folder), records.ledger.decisions()
    whole_course = Register(everybody(enrolled.values()))
    handed_in = {"" if name == NO_LESSON else name for name in lessons_with_results(records.folder)}
    for name in sorted({*enrolled, *decided, *handed_in}) if lesson is None else [lesson]:
        enrolment, points = enrolled.get(name, Enrolment()), records.database.points(name)
        members = _members(records, name, enrolment, decided.get(name, {}))
        usual, own = deadlines(records.database.db, name)
        for member in members:
            member.deadline = own.get(member.owner.student, usual)
            person = member.person or the_one(member.owner, whole_course)
            member.name, member.section = real_name(member.owner, person), person.section if person else ""
        for partners in _partners(members):
            yield Team(name, points, partners)


def _members(
    records: Records, lesson: str, enrolment: Enrolment, decided: dict[str, list[Decision]]
) -> list[Member]:
    register = Register(enrolment.people)
    entries, signatures = records.database.entries(lesson), records.ledger.signatures(lesson)
    members: dict[str, Member] = {}
    for result in records.results(lesson):
        student = result.owner.student
        members[student] = Member(result.owner, result.attempts, [], entries[student], signatures[student])
        members[student].person = the_one(result.owner, register)
    by_row = {member.person.owner: member for member in members.values() if member.person}

    def member_for(who: Owner) -> Member:
        """A student may be known by their row in a roster before a file of theirs comes, under another name."""
        person = the_one(who, register)
        member = members.get(who.student) or (by_row.get(person.owner) if person else None)
        if not member:
            member = members[who.student] = Member(who, person=person)
            by_row.update({person.owner: member} if person else {})
        return member

    for log in decided.values():
        who = log[0].owner
        if who.student in members or the_one(who, register) or Ruling(log, []).live:
            member_for(who).log += log
    for number, group in enumerate(enrolment.groups):
        for who in group:
            member_for(who).group = f"group {number}"
    for holder in list(members.values()):
        for person in register.team(holder.owner):
            holder.is_team = True
            holder.group = member_for(person.owner).group = f"team {holder.owner.student}"
        for person in register.partners(holder.owner):
            member_for(person.owner).group = f"team {holder.owner.student}"
    _doubt_identities(list(members.values()), enrolment, register)
    claimed = {person.owner for member in members.values() for person in register.matches(member.owner)}
    for person in enrolment.people:
        if person.owner not in claimed:
            members.setdefault(person.owner.student, Member(person.owner, person=person))
    return [member for member in members.values() if lesson or not _is_dealt_with(member, records)]


def _doubt_identities(members: list[Member], enrolment: Enrolment, register: Register) -> None:
    handed_in = [each for each in members if each.attempts and not Ruling(each.log, each.attempts).of("excuse")]
    rows = Counter(
        each.person.owner for each in handed_in if each.person and any(one.marked for one in each.attempts)
    )
    names = Counter(name_key(each.owner.name) for each in handed_in if each.owner.is_known_by_name)
    for member in handed_in:
        if member.person and rows[member.person.owner] > 1:
            member.doubts.append("another submission fits the same row of the roster")
        elif enrolment.people and (doubt := register.doubt(member.owner)):
            member.doubts.append(doubt)
        if member.owner.is_known_by_name and names[name_key(member.owner.name)] > 1:
            member.doubts.append("another submission has the same name")


def _is_dealt_with(member: Member, records: Records) -> bool:
    """A file of no known lesson is, once a person has seen it or its student has handed in something since."""
    ruling = Ruling(member.log, member.attempts)
    if not member.attempts or (ruling.live and not ruling.since(ruling.live[-1])):
        return True
    for lesson in records.course.lessons():
        result = records.result(member.owner.student, lesson)
        if result and result.attempts[-1].received > member.attempts[-1].received:
            return True
    return False


def _partners(members: list[Member]) -> list[list[Member]]:
    teams: dict[object, list[Member]] = defaultdict(list)
    for member in sorted(members, key=lambda member: member.owner.student):
        teams[member.group or member].append(member)
    return list(teams.values())
