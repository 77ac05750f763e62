"""Building the simulator."""

import re
from dataclasses import replace

from hashfront_workers.verify import verification
from hashfront_workers.workspace import Workspace


def test_the_precompiled_header_is_used(workspace, shipped, monkeypatch):
    """g++ passes over one that does not suit its options in silence, and takes twice as long."""
    run, logs = Workspace.run, []

    def listing_headers(self, job):
        if job.name != "build the simulator":
            return run(self, job)
        command = ["sh", "-c", f'SIMULATOR_FLAGS="$SIMULATOR_FLAGS -H" {" ".join(job.command)}']
        done = run(self, replace(job, command=command))
        logs.append(done.log)
        return done

    monkeypatch.setattr(Workspace, "run", listing_headers)
    monkeypatch.setattr(verification, "_CODE", "listing the headers")
    assert verification.verify_design(workspace, shipped["sha-256-basic"], "wide").passed
    assert re.findall(r"^([!x]) .*runtime\.h\.gch$", logs[0], re.MULTILINE) == ["!"]
