"""Adds a submission's files to a student's attempts."""

import re
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from autograder.files.whole import write_whole
from autograder.intake.submissions import Candidate, Submission
from autograder.records.attempts import Attempt, ManualMarks, Result, digest_of, latest
from cardtable.handin.reading import Unreadable

MOST_UNREADABLE = 20  # files that are kept of one submission: a student may zip a whole virtual environment


def take_in(result: Result, submission: Submission, folder: Path, manual: ManualMarks) -> Attempt:
    """Keep the files in `folder`. Returns the attempt that the submission's own file is, new or not."""
    files = [_kept(candidate, folder) for candidate in _worth_keeping(submission)]
    first, *others = files or [Attempt(digest="no file", work="no file")]
    first.came_with = sorted({each.digest for each in others})
    first.notes, first.doubts = list(submission.notes), list(submission.doubts)
    first.order, first.timestamp = submission.order, submission.timestamp
    for other in others:
        other.chosen = False

    known = _known(first, result.attempts)
    arrival, earlier_marks = uuid4().hex, manual
    if known and not known.paths:  # format 1 kept nothing of the files that came with it
        arrival, earlier_marks = known.arrival, known.earlier_marks
    count = len(result.attempts)
    if not known:
        _follow(first, result.attempts)
    for file in [*(each for each in others if each.digest != first.digest), first]:
        if seen := _known(file, result.attempts):
            _see_again(seen, file, is_news=len(result.attempts) > count)
            continue
        before = result.attempts[count - 1] if count else None
        file.number, file.arrival = len(result.attempts) + 1, arrival
        file.received = datetime.now(UTC).isoformat(timespec="microseconds")
        file.earlier_marks = before.earlier_marks if before and before.work == file.work else earlier_marks
        result.attempts.append(file)
    return known or first


def kept_name(digest: str, name: str) -> str:
    """The end of the name has the extension, and no system may refuse what is left of it."""
    plain = re.sub(r"[^\w.-]", "_", name)[-60:].rstrip(".")
    return f"{digest[:8]}-{plain}"


def _worth_keeping(submission: Submission) -> list[Candidate]:
    readable = [each for each in submission.candidates if each.cells is not None]
    unreadable = [each for each in submission.candidates if each.cells is None]
    return readable + unreadable[:MOST_UNREADABLE]


def _kept(candidate: Candidate, folder: Path) -> Attempt:
    file = candidate.file
    attempt = Attempt(name=file.name, paths=[file.parts], late=candidate.origin.late)
    try:
        data = file.read()
    except Unreadable:
        attempt.digest = digest_of(f"{file.parts} {file.size}".encode())
    else:
        attempt.digest = digest_of(data)
        copy = next(folder.glob(f"{attempt.digest[:8]}-*"), folder / kept_name(attempt.digest, file.name))
        write_whole(copy, data)
        attempt.kept = copy.name
    if candidate.cells is None:
        attempt.work, attempt.doubts = attempt.digest, [candidate.complaint]
    else:
        attempt.read_as(candidate.cells)
    return attempt


def _known(file: Attempt, attempts: list[Attempt]) -> Attempt | None:
    for attempt in attempts:
        if attempt.digest == file.digest:
            return attempt
        if not attempt.digest and (
            attempt.work == file.work or (not file.readable and attempt.doubts == file.doubts)
        ):
            return attempt  # of format 1, which did not keep its file
    return None


def _follow(file: Attempt, attempts: list[Attempt]) -> None:
    """What a new file owes to those before it."""
    if 0 < file.order < max((each.order for each in attempts), default=0):
        file.chosen = False  # an old download, graded after a newer one
    before = latest(attempts)
    if before and before.work == file.work:  # it was only saved again
        file.late = before.late
        file.marked, file.blank, file.fingerprint = before.marked, before.blank, before.fingerprint
        file.given_seed = before.given_seed


def _see_again(seen: Attempt, file: Attempt, is_news: bool) -> None:
    """A file that was seen before keeps its place, but today's reading of it holds."""
    is_the_same_download = file.came_with == seen.came_with and file.paths[:1] == seen.paths[:1]
    if file.chosen and (is_news or is_the_same_download or not seen.paths):
        seen.notes, seen.doubts, seen.came_with = file.notes, file.doubts, file.came_with
    if file.readable:
        seen.read_as(file.cells)
    seen.paths += [path for path in file.paths if path not in seen.paths]
    seen.digest, seen.kept = file.digest, seen.kept or file.kept
    seen.order, seen.timestamp = seen.order or file.order, seen.timestamp or file.timestamp
    if len(seen.paths) == 1:
        seen.name = file.name
