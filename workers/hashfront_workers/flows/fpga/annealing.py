"""Have nextpnr pack a design, and place it with the annealer in anneal/."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from hashfront_workers.flows.fpga.family import Device
from hashfront_workers.flows.fpga.job_code import job_code
from hashfront_workers.flows.fpga.nextpnr import check_room, nextpnr_for
from hashfront_workers.sandbox.job import Job
from hashfront_workers.workspace import Workspace

_HERE = Path(__file__).parent
# Without contraction, every processor rounds alike.
_COMPILE = ("g++", "-std=c++17", "-O2", "-ffp-contract=off", "placer.cpp", "-s", "-o", "placer")
_DEMAND = re.compile(r"([\d.]+) per tile at most")
_MOST_DEMAND = 1.5
"""Times what routes easily. Above this the first router takes a quarter of an hour, or fails."""


class Placed(NamedTuple):
    constrained: bytes
    """The design for the router."""
    netlist: bytes
    delays: bytes
    """These two are as nextpnr wrote them after packing."""


def anneal(
    workspace: Workspace, device: Device, design: bytes, seed: int, room: float
) -> Placed | None:
    """With twice the `room`, tiles carry half as much wire.

    Gives no placement if the whole die leaves it too crowded. That befalls many rounds of adders,
    whose long carry chains the annealer cannot sort out.
    """
    assert device.fabric and device.die.grid
    nextpnr = nextpnr_for(device)
    files = ["--json", "design.json", "--write", "packed.json", "--sdf", "packed.sdf"]
    command = [nextpnr.program, *device.die.options, "--pack-only", *files]
    job = nextpnr.job("pack", command, {"design.json": design}, "packed.json", "packed.sdf")
    done = workspace.run(job).check()
    packed = {name: done.output(name) for name in job.outputs}
    order = {
        "fabric": asdict(device.fabric),
        "grid": asdict(device.die.grid),
        "supplements": device.supplements,
        "seed": seed,
        "room": room,
    }
    code = job_code("anneal", "spread", "timing", under="fpga/")
    inputs = {
        "anneal.json": json.dumps(order).encode(),
        "placer": placer_program(workspace),
        **packed,
    }
    job = Job("place", ["python3", "-m", "fpga.anneal"], ["python"], inputs | code, ["placed.json"])
    done = check_room(workspace.run(job))
    if float(_DEMAND.findall(done.log)[-1]) > _MOST_DEMAND * device.fabric.easy_demand:
        return None
    return Placed(done.output("placed.json"), *packed.values())


def placer_program(workspace: Workspace) -> bytes:
    files = (path for path in (_HERE / "anneal").iterdir() if path.suffix in (".cpp", ".h"))
    sources = {path.name: path.read_bytes() for path in files}
    job = Job("build the placer", _COMPILE, ["gxx"], sources, ["placer"])
    return workspace.run(job).check().output("placer")
