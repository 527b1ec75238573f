"""Has attempts marked, unless they have been on the same terms, and saves each as soon as it is."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from autograder.grading.seed import Seeds
from autograder.lessons.lesson import Lesson, digest
from autograder.records.attempts import Attempt, Result
from autograder.records.layout import lay_out
from autograder.records.records import Records
from autograder.sandbox.job import Job, Sandbox
from autograder.sandbox.workers import Workers
from cardtable.handin.marks import Marked


@dataclass(frozen=True)
class Terms:
    """How a run marks."""

    seeds: Seeds | int  # the course's secret ones, or one that was given
    sandbox: Sandbox
    force: bool = False

    @property
    def given_seed(self) -> int | None:
        return self.seeds if isinstance(self.seeds, int) else None

    def seed(self, lesson: Lesson) -> int:
        return self.seeds if isinstance(self.seeds, int) else self.seeds.of(lesson)

    def fingerprint(self, attempt: Attempt, lesson: Lesson) -> str:
        return digest(attempt.cells, lesson.digest, self.seed(lesson))

    def is_due(self, attempt: Attempt, lesson: Lesson) -> bool:
        if not attempt.readable:
            return False
        is_sure = attempt.marked and not attempt.marked.provisional and not attempt.trouble
        return self.force or not is_sure or attempt.fingerprint != self.fingerprint(attempt, lesson)


def mark_all(
    records: Records, terms: Terms, workers: Workers, due: Iterable[tuple[Result, list[Attempt]]]
) -> Iterator[Result]:
    """Yields each result once it is saved. A new attempt is saved with its marks, so a kill leaves none without."""
    waiting: Counter[int] = Counter()

    def jobs() -> Iterator[tuple[tuple[Result, Attempt, Lesson], Job]]:
        for result, attempts in due:
            lesson = records.lesson(result.lesson)
            assert lesson
            waiting[id(result)] += len(attempts)
            seed = terms.seed(lesson)
            for attempt in attempts:
                yield (result, attempt, lesson), Job(attempt.cells, lesson.outline, seed, terms.sandbox)

    for (result, attempt, lesson), marked in workers.mark_all(jobs()):
        _note(attempt, marked, lesson, terms)
        waiting[id(result)] -= 1
        if not waiting[id(result)]:
            records.save(result)
            yield result


def _note(attempt: Attempt, marked: Marked | Exception, lesson: Lesson, terms: Terms) -> None:
    if isinstance(marked, Exception):  # any earlier marks stay
        attempt.trouble = f"{type(marked).__name__}: {marked}"
        return
    answers = lay_out(attempt.cells, lesson).answers
    cells = {index: each["grade_id"] for index, each in enumerate(lesson.markings) if each.get("solution")}
    attempt.marked, attempt.blank = marked, [name for index, name in cells.items() if index not in answers]
    attempt.fingerprint, attempt.trouble = terms.fingerprint(attempt, lesson), ""
    attempt.given_seed = terms.given_seed
