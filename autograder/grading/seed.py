"""The course's secret seed, which decides the deals that everybody is graded on."""

import secrets

import msgspec

from autograder.course import Course, CourseError
from autograder.lessons.lesson import Lesson
from autograder.records.backup import SEED
from autograder.records.results import read_result, result_paths
from autograder.records.store import Lost, load, save
from autograder.sandbox.job import Job, Sandbox
from autograder.sandbox.workers import Workers
from autograder.terminal import warn

TRIES = 8


class Seed(msgspec.Struct):
    seed: int
    passed: dict[str, str] = {}  # the digest of each lesson when its model answer last passed
    own: dict[str, int] = {}  # for a lesson whose model answer was unlucky with `seed`
    format: int = 1


class Seeds:
    """Gives a lesson its seed. The model answer is tried on it first, and again whenever the lesson has changed."""

    def __init__(self, course: Course, workers: Workers, sandbox: Sandbox, despite_loss: bool = False) -> None:
        self.course, self.workers, self.sandbox = course, workers, sandbox
        self._path = course.records / SEED
        self._is_new = not self._path.exists()
        if self._is_new and not despite_loss and has_been_used(course):
            raise Lost(
                f"{self._path} is missing, and a new seed would deal other cards than the class was marked on."
            )
        self._kept = Seed(secrets.randbits(63)) if self._is_new else load(self._path, Seed)
        self._tried: set[str] = set()

    def of(self, lesson: Lesson) -> int:
        if self._kept.passed.get(lesson.name) != lesson.digest and lesson.name not in self._tried:
            self._tried.add(lesson.name)
            self._try(lesson)
        return self._kept.own.get(lesson.name, self._kept.seed)

    def _try(self, lesson: Lesson) -> None:
        """A seed on which the model answer fails is drawn again, unless somebody has been marked on it."""
        kept, name = self._kept, lesson.name
        is_settled = not self._is_new and (name in kept.passed or has_been_used(self.course, name))
        for tries in range(1 if is_settled else TRIES):
            seed = secrets.randbits(63) if tries else kept.own.get(name, kept.seed)
            if not (failures := self._model_failures(lesson, seed)):
                kept.passed[name] = lesson.digest
                if seed != kept.seed:
                    kept.own[name] = seed
                return save(self._path, kept)
        always = f"The model answer fails {failures} on every seed that was tried. Mend it in solutions/."
        if self._is_new:
            raise CourseError(always)
        now = (
            f"The model answer now fails {failures} on the course's seed. Mend the lesson. Or, to draw a new seed, "
            f"delete {self._path} and its copy in backup/, and run `autograder grade --recover`."
        )
        warn(now if is_settled else always)

    def _model_failures(self, lesson: Lesson, seed: int) -> str:
        [(_, marked)] = self.workers.mark_all([(None, Job(lesson.model, lesson.outline, seed, self.sandbox))])
        if isinstance(marked, Exception):
            raise CourseError(f"The model answer of {lesson.name} could not be marked: {marked}")
        return ", ".join(f"{mark.name} in {lesson.name}" for mark in marked.marks if mark.score < mark.points)


def has_been_used(course: Course, lesson: str | None = None) -> bool:
    results = map(read_result, result_paths(course.records, lesson))
    return any(each.marked and each.given_seed is None for result in results for each in result.attempts)
