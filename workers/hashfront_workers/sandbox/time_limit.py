"""One time limit for all the jobs of an attempt."""

from dataclasses import dataclass, replace

from hashfront.domain.words import Stage
from hashfront.settings import environment
from hashfront_workers.sandbox.job import Executor, Finished, Job

DEFAULT_MINUTES = 20
_ROUTING_MINUTES = 60
"""A hopeless routing is stopped far sooner, by its own counts."""
_SETTING = "HASHFRONT_ATTEMPT_MINUTES"


def chosen_minutes() -> float | None:
    return environment().attempt_minutes


def for_attempt(executor: Executor, stage: Stage) -> Executor:
    """By default a layout, which takes far longer, has only the limits of its own jobs."""
    minutes = chosen_minutes()
    if minutes is None and stage is Stage.POST_LAYOUT:
        return executor
    usual = _ROUTING_MINUTES if stage is Stage.PLACE_AND_ROUTE else DEFAULT_MINUTES
    return _TimeLimited(executor, minutes or usual)


@dataclass
class _TimeLimited:
    executor: Executor
    minutes: float
    spent_s: float = 0

    def execute(self, job: Job) -> Finished:
        limits = replace(job.limits, wall_s=max(0, 60 * self.minutes - self.spent_s))
        finished = self.executor.execute(replace(job, limits=limits))
        self.spent_s += finished.wall_s
        if not finished.timed_out:
            return finished
        limit = f"the attempt's time limit of {self.minutes:g} minutes, which {_SETTING} sets"
        return replace(finished, exceeded=limit)
