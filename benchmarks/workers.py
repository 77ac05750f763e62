"""How much sooner two workers finish a batch than one.

    python benchmarks/workers.py

Keep the machine otherwise idle. Exit status 1 means a missed goal.
"""

import sys
import time

from scratch_server import server

from hashfront.domain.records import Measurement
from hashfront.domain.words import Outcome

GOAL = 1.8
BATCH = [
    {"variant": "sha-256-basic", "technology": technology, "effort": "standard"}
    for technology in ("virtex5", "virtex6", "spartan3", "spartan6")
]


def batch_s(workers: int) -> tuple[float, float]:
    """From an empty database: the wall time, and the CPU time of the tools."""
    with server(workers) as (_, client, services):
        started = time.perf_counter()
        ids = [client.post("runs", json=run).raise_for_status().json()["id"] for run in BATCH]
        while client.get("runs", params={"status": ["queued", "running"]}).json()["total"]:
            time.sleep(0.5)
        wall_s = time.perf_counter() - started
        found = [client.get(f"runs/{one}").json()["measurement"] for one in ids]
        services.engine.dispose()
    runs = [Measurement.model_validate(run) for run in found]
    assert all(run.outcome is Outcome.MEASURED for run in runs)
    return wall_s, sum(step.cpu_s for run in runs for step in run.flow_steps)


def main() -> int:
    (one_s, one_cpu_s), (two_s, two_cpu_s) = batch_s(1), batch_s(2)
    print(f"One worker: {one_s:.1f} s. Two: {two_s:.1f} s.")
    print(f"The same tool commands took {one_cpu_s:.1f} and {two_cpu_s:.1f} CPU seconds.")
    met = one_s / two_s >= GOAL
    print(f"{one_s / two_s:.2f} times as fast: {'met' if met else 'MISSED'} (goal {GOAL})")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
