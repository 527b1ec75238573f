"""`autograder grade --recover`: goes on from records that are missing or damaged."""

from autograder.course import Course
from autograder.grading.marking import Terms
from autograder.grading.run import Run, sandbox_for
from autograder.grading.seed import Seeds, has_been_used
from autograder.intake.download import Download
from autograder.records.backup import SEED
from autograder.records.records import Records
from autograder.sandbox.workers import Workers
from autograder.terminal import say, warn


def recover_records(course: Course, workers: Workers) -> None:
    done = Records.recover(course)
    for each in done:
        warn(each)
    if not (course.records / SEED).exists() and has_been_used(course):
        warn("The seed is lost. Everything is marked again on a new one, and strategies' marks may change.")
        with Records.opened(course) as records:
            sandbox = sandbox_for(course)
            terms = Terms(Seeds(course, workers, sandbox, despite_loss=True), sandbox)
            Run(records, terms).mark(Download(), workers)
    elif not done:
        say("No record was missing or damaged.")
