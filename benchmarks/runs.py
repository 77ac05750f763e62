"""What a run costs beside its tools, from an empty cache and from a full one.

    python benchmarks/runs.py [--only-edits]

It begins with `verify` after a one-line edit, for which it needs the git history.
Keep the machine otherwise idle. Exit status 1 means a missed goal.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import edit_loop

from hashfront.domain.request import run_request
from hashfront.domain.words import ActivityModel, Outcome
from hashfront_workers import catalogue, pipeline, toolchain
from hashfront_workers.local import local_workspace
from hashfront_workers.sandbox.folder import job_environment, run_in
from hashfront_workers.sandbox.job import Finished, Job
from hashfront_workers.toolchain.component import toolchain_folder
from hashfront_workers.workspace import Workspace

GOAL_EDIT = 0.5
GOAL_OVERHEAD = 1.05
GOAL_CACHED_S = 1.0
GOAL_TIMED = 2.0
GOAL_KECCAK_S, GOAL_KECCAK_MB = 120, 1000


@contextmanager
def empty_cache() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HASHFRONT_TOOLCHAIN=str(toolchain_folder()), HASHFRONT_CACHE=folder)
        yield


def run(variant: str, technology: str, *options: str) -> tuple[float, float]:
    """The command's wall time in seconds, and its largest process in MB."""
    program = Path(sys.executable).with_name("hashfront")
    command = [str(program), "run", variant, "--technology", technology, *options, "--json"]
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RuntimeError(f"{' '.join(command)} failed.")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def steps_s(workspace: Workspace, variant: str, technology: str) -> float:
    """The summed time of a run's steps. A run that is in the cache is not made again."""
    known = catalogue.load()
    design = catalogue.shipped_designs(known)[variant]
    done = pipeline.measure(workspace, design, run_request(known, design.variant, technology))
    if done.outcome is not Outcome.MEASURED:
        raise RuntimeError(f"{variant} on {technology} ended as {done.outcome}: {done.error}")
    return sum(step.wall_s for step in done.all_steps)


class Bare:
    """Runs each job's command with no container."""

    def execute(self, job: Job) -> Finished:
        with tempfile.TemporaryDirectory() as folder:
            return run_in(Path(folder), job, (), job_environment(f"{folder}/tmp"), lambda: False)


def report(title: str, value: float, goal: float) -> bool:
    print(f"{title:<66}{value:8.3f}  {'met' if value <= goal else 'MISSED'} (goal {goal:g})")
    return value <= goal


def overhead(variant: str) -> Iterator[bool]:
    with empty_cache():
        whole_s, _ = run(variant, "ecp5")
        cached_s = statistics.median(run(variant, "ecp5")[0] for _ in range(5))
        inside_s = steps_s(local_workspace(), variant, "ecp5")
    with empty_cache():
        tools_s = steps_s(replace(local_workspace(), executor=Bare()), variant, "ecp5")
    print(f"{variant} on ecp5: {whole_s:.1f} s, its steps {inside_s:.1f} s, bare {tools_s:.1f} s")
    yield report("  over its steps", whole_s / inside_s, GOAL_OVERHEAD)
    yield report("  over the same commands, repeated bare", whole_s / tools_s, GOAL_OVERHEAD)
    yield report("  from the cache, s", cached_s, GOAL_CACHED_S)


def activity_models(variant: str) -> Iterator[bool]:
    runs = {}
    for model in ActivityModel:
        with empty_cache():
            runs[model] = run(variant, "osu018", "--activity-model", model)
    (timed_s, peak_mb), (plain_s, _) = runs[ActivityModel.TIMED], runs[ActivityModel.ZERO_DELAY]
    yield report(f"{variant} on osu018, timed, s", timed_s, GOAL_KECCAK_S)
    yield report("  largest process, MB", peak_mb, GOAL_KECCAK_MB)
    yield report("  over zero-delay", timed_s / plain_s, GOAL_TIMED)


def edits() -> Iterator[bool]:
    titles = {edit_loop.RIGHT_EDIT: "verify after an edit", edit_loop.WRONG_EDIT: "a wrong digest"}
    for edit, (first, now, watching) in edit_loop.after_edits(*titles).items():
        print(
            f"{titles[edit]}: {now.wall_s:.2f} s ({now.cpu_s:.2f} s of CPU in all), "
            f"the first release {first.wall_s:.2f} s ({first.cpu_s:.2f} s), "
            f"with --watch {watching.wall_s:.2f} s"
        )
        if edit == edit_loop.RIGHT_EDIT:
            yield report("  over the first release", now.wall_s / first.wall_s, GOAL_EDIT)
            yield report("  the same with --watch", watching.wall_s / first.wall_s, GOAL_EDIT)


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("--only-edits", action="store_true")
    variants = () if parser.parse_args().only_edits else ("sha-256-basic", "keccak-256-basic")
    toolchain.set_up(print)
    met = list(edits())
    met += [good for one in variants for part in (overhead, activity_models) for good in part(one)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
