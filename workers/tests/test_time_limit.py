"""An attempt's time limit."""

import pytest

from hashfront.domain.request import run_request
from hashfront.domain.words import InputError, Stage
from hashfront_workers import pipeline
from hashfront_workers.sandbox import time_limit
from hashfront_workers.sandbox.job import Finished, Job, Limits

SETTING = "HASHFRONT_ATTEMPT_MINUTES"


class TenMinutesEach:
    def __init__(self):
        self.given_s = []

    def execute(self, job):
        self.given_s.append(job.limits.wall_s)
        return Finished(0, b"", {}, wall_s=600, cpu_s=600, peak_memory_mb=1)


@pytest.mark.parametrize(
    ("setting", "stage", "given_s"),
    [
        ("", Stage.SYNTHESIS, [1200, 600, 0]),
        ("45", Stage.SYNTHESIS, [2700, 2100, 1500]),
        ("", Stage.PLACE_AND_ROUTE, [3600, 3000, 2400]),
        ("", Stage.POST_LAYOUT, [7, 7, 7]),
        ("15", Stage.POST_LAYOUT, [900, 300, 0]),
    ],
)
def test_the_jobs_of_an_attempt_share_it(monkeypatch, setting, stage, given_s):
    monkeypatch.setenv(SETTING, setting)
    limited = time_limit.for_attempt(inner := TenMinutesEach(), stage)
    for _ in range(3):
        limited.execute(Job("step", ["true"], [], limits=Limits(wall_s=7)))
    assert inner.given_s == given_s


@pytest.mark.parametrize("setting", ["0", "-3", "inf", "nan", "an hour"])
def test_a_wrong_setting_is_explained(monkeypatch, setting):
    monkeypatch.setenv(SETTING, setting)
    with pytest.raises(InputError, match=f"{SETTING} is '{setting}'"):
        time_limit.chosen_minutes()


def test_an_attempt_that_reaches_it_is_timed_out(monkeypatch, workspace, shipped, catalogue):
    monkeypatch.setenv(SETTING, "0.001")
    design = shipped["sha-256-unroll2"]
    run = pipeline.measure(workspace, design, run_request(catalogue, design.variant, "spartan3"))
    assert run.outcome == "timed-out"
    assert f"time limit of 0.001 minutes, which {SETTING} sets" in run.error
