"""The course's secret seed, which decides the deals that everybody is graded on."""

import secrets
from collections.abc import Callable, Sequence

import msgspec

from autograder.course import Course, CourseError
from autograder.lessons.lesson import Lesson
from autograder.records.results import read_result, result_paths
from autograder.records.store import Lost, load, save
from autograder.sandbox.job import Job, Sandbox
from autograder.sandbox.workers import Workers

TRIES = 8


class Seed(msgspec.Struct):
    seed: int
    passed: dict[str, str] = {}  # the digest of each lesson when its model answer last passed
    format: int = 1


def secret_seed(
    course: Course,
    lessons: Sequence[Lesson],
    workers: Workers,
    sandbox: Sandbox,
    warn: Callable[[str], None],
    despite_loss: bool = False,
) -> int:
    """The seed in the records. On first use it is drawn, again and again until every model answer passes on it."""
    path = course.records / "seed.json"
    is_new = not path.exists()
    if is_new and not despite_loss and has_been_used(course):
        raise Lost(f"{path} is missing, and a new seed would deal other cards than the class was marked on.")
    for _ in range(TRIES if is_new else 1):
        seed = Seed(secrets.randbits(63)) if is_new else load(path, Seed)
        changed = [lesson for lesson in lessons if seed.passed.get(lesson.name) != lesson.digest]
        if not (failures := _model_failures(changed, seed.seed, workers, sandbox)):
            seed.passed |= {lesson.name: lesson.digest for lesson in changed}
            save(path, seed)
            return seed.seed
    if is_new:
        raise CourseError(f"The model answer fails {failures} on every seed that was tried. Mend it in solutions/.")
    warn(
        f"The model answer now fails {failures} on the course's seed. Mend the lesson. Or, to draw a new seed, "
        f"delete {path} and its copy in backup/, and run `autograder grade --recover`."
    )
    return seed.seed


def has_been_used(course: Course) -> bool:
    results = map(read_result, result_paths(course.records))
    return any(each.marked and each.given_seed is None for result in results for each in result.attempts)


def _model_failures(lessons: Sequence[Lesson], seed: int, workers: Workers, sandbox: Sandbox) -> str:
    jobs = [(lesson.name, Job(lesson.model, lesson.outline, seed, sandbox)) for lesson in lessons]
    failures = []
    for name, marked in workers.mark_all(jobs):
        if isinstance(marked, Exception):
            raise CourseError(f"The model answer of {name} could not be marked: {marked}")
        failures += [f"{mark.name} in {name}" for mark in marked.marks if mark.score < mark.points]
    return ", ".join(sorted(failures))
