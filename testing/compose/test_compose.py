"""A submission goes through the stack of docker-compose.yml."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from testing.command import PROGRAM
from testing.compose import stack as compose
from testing.compose.images import ROOT


@pytest.fixture
def stack(request, monkeypatch):
    if os.geteuid() or not all(map(shutil.which, compose.NEEDED)):
        pytest.fail(f"This test needs root, and Debian's packages {compose.PACKAGES}.")
    # pytest's own folders have paths too long for a socket.
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        folder = Path(request.config.getoption("--compose-folder") or scratch).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        with compose.stack(folder, monkeypatch) as made:
            yield made


def test_a_submission_with_a_token_ends_as_a_standard_cell_result(stack):
    def submit(token):
        command = [PROGRAM, "submit", ROOT / "examples/wrapper", "--technology=osu018", "--json"]
        environment = os.environ | {"HASHFRONT_TOKEN": token}
        done = subprocess.run(
            [*stack.inside, *command], env=environment, capture_output=True, timeout=1800
        )
        return done.returncode, json.loads(done.stdout)

    stack.up()
    assert not stack.disks("api") & stack.disks("worker")

    status, refusal = submit("")
    assert status == 2 and "token" in refusal["error"]

    token = stack.output("exec", "-T", "api", "hashfront", "token", "add", "tester").strip()
    status, results = submit(token)
    assert status == 0, results
    (result,) = results
    assert (result["technology"], result["outcome"]) == ("osu018", "measured")
    # Power needs a simulator that is built and loaded inside the jobs' containers.
    assert min(result["area"], result["fmax_mhz"], result["power_mw"]) > 0
