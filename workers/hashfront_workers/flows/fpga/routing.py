"""Route with one of nextpnr's two routers, under a watch that stops it when it is hopeless."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hashfront.domain.words import Outcome
from hashfront_workers.flows.fpga import watch_overuse, watch_router
from hashfront_workers.flows.fpga.family import Device
from hashfront_workers.flows.fpga.nextpnr import check_room, nextpnr_for
from hashfront_workers.workspace import Done, StepFailed, Workspace

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Router:
    watch: str
    """The script in this folder that runs nextpnr."""
    watch_options: Sequence[str] = ()
    options: Sequence[str] = ()
    cause: str = ""
    """What is added to the message if it gives up."""


RIP_UP = Router("watch_router.py")
"""Finds the quicker wires, but crawls on a crowded die."""
NEGOTIATING = Router("watch_overuse.py", options=("--router", "router2"))


def impatient(cause: str) -> Router:
    """For a crowded placement, on which a router that slows down will not recover."""
    return Router("watch_router.py", (watch_router.IMPATIENT,), cause=f" {cause}")


def route(
    workspace: Workspace,
    device: Device,
    router: Router,
    options: Sequence[str],
    inputs: Mapping[str, bytes],
    *outputs: str,
    then: Sequence[str] = (),
) -> Done:
    """With `then`, a command that runs afterwards, the job places the design as well."""
    nextpnr = nextpnr_for(device)
    runner = ["python3", router.watch]
    if then:
        runner = ["/bin/sh", "-c", f'{" ".join(runner)} "$@" && {" ".join(then)}', "sh"]
    files = ["--report", "report.json", "--sdf", "routed.sdf"]
    job = nextpnr.job(
        "place and route" if then else "route",
        [*runner, *router.watch_options, nextpnr.program, *options, *router.options, *files],
        {router.watch: (_HERE / router.watch).read_bytes(), **inputs},
        *("report.json", "routed.sdf", *outputs),
    )
    done = workspace.run(job)
    if done.step.exit_status in (watch_router.GAVE_UP, watch_overuse.GAVE_UP):
        said = "The design is too congested to route: the router makes too little headway."
        last = done.log.splitlines()[-1]
        raise StepFailed(f"{said} {last}{router.cause}", Outcome.DID_NOT_ROUTE)
    return check_room(done)
