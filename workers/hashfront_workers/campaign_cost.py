"""Estimate what a run will cost, from the results that are stored."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import median

from hashfront.domain.records import Measurement, RunRequest

_UNKNOWN_ATTEMPT_S = 120.0


class Costs:
    """An attempt costs what is usual on its technology, times how hard its variant is elsewhere."""

    def __init__(self, stored: Iterable[Measurement]) -> None:
        attempt_s: dict[str, dict[str, float]] = defaultdict(dict)
        for run in stored:
            if total_s := sum(step.cpu_s for step in run.flow_steps):
                attempt_s[run.request.technology][run.variant] = total_s / len(run.attempts)
        self._attempt_s = attempt_s
        self._usual_s = {name: median(found.values()) for name, found in attempt_s.items()}

    def cpu_s(self, variant: str, request: RunRequest) -> float:
        hardness = {
            technology: found[variant] / self._usual_s[technology]
            for technology, found in self._attempt_s.items()
            if variant in found
        }
        factor = hardness.get(request.technology) or median(hardness.values() or [1.0])
        usual_s = self._usual_s.get(request.technology, _UNKNOWN_ATTEMPT_S)
        return request.effort.attempts * usual_s * factor
