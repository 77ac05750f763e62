"""From a mapped netlist to its Fmax: harness, place, spread, route, time."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from hashfront.domain.records import Figures, Netlist, Settings
from hashfront.domain.words import Outcome
from hashfront_workers.flows.fpga import watch_router
from hashfront_workers.flows.fpga.annealing import Placed, anneal
from hashfront_workers.flows.fpga.family import TEMPLATES, Device, Die, Use
from hashfront_workers.flows.fpga.job_code import job_code
from hashfront_workers.flows.fpga.nextpnr import check_room, nextpnr_for
from hashfront_workers.flows.fpga.report import Report, read_report
from hashfront_workers.flows.fpga.synthesis import Mapped
from hashfront_workers.sandbox.job import Job
from hashfront_workers.templates import render
from hashfront_workers.workspace import Done, StepFailed, Workspace

_HERE = Path(__file__).parent
_CLOCK = "clk_i"
_ROUTE = ("python3", "watch_router.py")
_TIME = ("python3", "-m", "timing")
_RESOURCES = {"luts": "LUTs", "registers": "registers", "brams": "block RAMs", "dsps": "DSPs"}

_STATIC_FROM_LUTS = 3000
"""Below this the heap placer is as good, and quicker. Above, its wires are a quarter longer."""
_HEAP = ("--placer-heap-timingweight", "40")
"""Four times the default, which gains about 6 % in Fmax. Spreading relieves what it crowds."""
_STATIC_FILL = 0.55
"""The share of a die that the static placer may fill. It works to a density of 0.7."""
_SLACK = 1.4
"""The heap placer needs room beyond the cells that were counted: packing leaves sites unused."""
_DENSEST = 0.9
_TRIES_PER_SITE = 40
"""A cell that finds no legal site in so many tries at each has none."""


def place_and_route(
    workspace: Workspace, netlist: Netlist, device: Device, mapped: Mapped, settings: Settings
) -> Figures:
    """Raises `StepFailed` with `does-not-fit` or `did-not-route` where that is the cause."""
    need = _need(netlist, mapped.figures)
    _require_fit(need, device.die.capacity)
    design = add_harness(workspace, netlist, device, mapped)
    implement = _in_steps if device.fabric else _in_one_step
    text = implement(workspace, device, design, need, settings)
    cells = json.loads(design)["modules"]["harness"]["cells"]
    types = {name: cell["type"] for name, cell in cells.items()}
    report = read_report(text, types, device.untimed, mapped.source_name)
    absorbed = sum(
        use.count for cell, use in mapped.figures.cells.items() if cell in device.absorbed
    )
    _require_all_placed(replace(need, luts=need.luts - absorbed), report, device)
    timing = {
        "fmax_mhz": report.fmax_mhz,
        "no_fmax_reason": report.no_fmax_reason,
        "critical_path": report.critical_path,
    }
    return mapped.figures.model_copy(update=timing)


def _in_steps(
    workspace: Workspace, device: Device, design: bytes, need: Use, settings: Settings
) -> bytes:
    # Only nextpnr knows where hard blocks may go.
    anneals = _placer(settings) == "auto" and not (need.brams or need.dsps)
    placed = (
        anneal(workspace, device, design, settings.seed or 1, _spread_scale(settings))
        if anneals
        else _placed_by_nextpnr(workspace, device, design, need, settings)
    )
    # Every cell is constrained, so placing only checks that the sites are legal.
    options = [
        *device.die.options,
        "--seed",
        str(settings.seed),
        "--timing-allow-fail",
        "--no-pack",
    ]
    options += ["--json", "spread-out.json"]
    routed = _route(
        workspace, device, "route", _ROUTE, options, {"spread-out.json": placed.constrained}
    )
    # nextpnr tells the two halves of an ECP5 carry cell apart by a mark that its files do not hold.
    # After reading one it charges each half for both, so the cells' delays are those after packing.
    inputs = _timing_inputs(device, netlist="placed.json", cell_delays="placed.sdf")
    inputs |= {"placed.json": placed.netlist, "placed.sdf": placed.delays}
    inputs |= {name: routed.output(name) for name in routed.step.outputs}
    job = Job("time", _TIME, ["python"], inputs, ["retimed.json"])
    return workspace.run(job).check().output("retimed.json")


def _placed_by_nextpnr(
    workspace: Workspace, device: Device, design: bytes, need: Use, settings: Settings
) -> Placed:
    placer, die = choose_placer(need, device, _placer(settings))
    placing = [*die.options, "--seed", str(settings.seed), "--placer", placer]
    placed = _place(workspace, device, design, [*placing, *(_HEAP if placer == "heap" else ())])
    netlist, delays = placed.output("placed.json"), placed.output("placed.sdf")
    return Placed(
        _spread(workspace, device, netlist, die, _spread_scale(settings)), netlist, delays
    )


def _in_one_step(
    workspace: Workspace, device: Device, design: bytes, need: Use, settings: Settings
) -> bytes:
    options = [*device.die.options, "--seed", str(settings.seed), "--timing-allow-fail"]
    inputs = {"design.json": design, **_timing_inputs(device, netlist="routed.json")}
    if device.heap_density:
        capacity = device.die.capacity
        fill = max(need.luts / capacity.luts, need.registers / capacity.registers)
        density = max(device.heap_density / _spread_scale(settings) ** 2, _SLACK * fill)
        options += ["--placer-heap-beta", f"{min(density, _DENSEST):.2f}"]
        # nextpnr allows a cell the square of the number of cells, over this, in tries at a site.
        divisor = (need.luts + need.registers) ** 2 // (_TRIES_PER_SITE * capacity.luts)
        options += ["--placer-heap-cell-placement-timeout", str(max(1, divisor))]
    if device.clock_pin:
        options.append(f"{device.clock_pin.option}pin.txt")
        inputs["pin.txt"] = device.clock_pin.constraint.encode()
    options += ["--json", "design.json", "--write", "routed.json"]
    # In one job, so that the bulky routed netlist need not be stored.
    both = ("/bin/sh", "-c", f'{" ".join(_ROUTE)} "$@" && {" ".join(_TIME)}', "sh")
    done = _route(workspace, device, "place and route", both, options, inputs, "retimed.json")
    return done.output("retimed.json")


def _timing_inputs(
    device: Device, netlist: str, cell_delays: str | None = None
) -> dict[str, bytes]:
    """The files that `netlist` and `cell_delays` name are the caller's to bring."""
    order = {
        "netlist": netlist,
        "cell_delays": cell_delays,
        "supplements": device.supplements,
        "exemptions": asdict(device.exemptions),
    }
    return {"timing.json": json.dumps(order).encode(), **job_code("timing")}


def _placer(settings: Settings) -> str:
    return str(settings.options.get("placer", "auto"))


def _spread_scale(settings: Settings) -> float:
    return float(settings.options.get("spread_scale", 1))


def choose_placer(need: Use, device: Device, wanted: str) -> tuple[str, Die]:
    """The placer, and the die that it works on."""
    if wanted == "static" or (wanted == "auto" and need.luts >= _STATIC_FROM_LUTS):
        # Hard blocks stay where they are placed, so they need the device itself.
        smaller = () if need.brams or need.dsps else device.smaller_dies
        for die in (*smaller, device.die):
            fill = max(need.luts / die.capacity.luts, need.registers / die.capacity.registers)
            if fill <= _STATIC_FILL:
                return "static", die
    return "heap", device.die


def _need(netlist: Netlist, figures: Figures) -> Use:
    """Of the design and its harness."""
    own = Use(**{resource: getattr(figures, resource) for resource in _RESOURCES})
    ports = sum(port.bits for name, port in netlist.ports.items() if name != _CLOCK)
    return replace(own, registers=own.registers + ports)


def _require_fit(need: Use, capacity: Use) -> None:
    for resource, words in _RESOURCES.items():
        needed, there = getattr(need, resource), getattr(capacity, resource)
        if needed > there:
            raise StepFailed(
                f"With its ports registered, the design needs {needed:,} {words}. "
                f"The device has {there:,}.",
                Outcome.DOES_NOT_FIT,
            )


def _require_all_placed(need: Use, report: Report, device: Device) -> None:
    """Fmax must be that of the cells that were counted. Packing adds a few of its own."""
    luts, registers = (report.sites_used[site] for site in (device.lut_site, device.register_site))
    luts += sum(each * report.sites_used[site] for site, each in device.more_lut_sites.items())
    if luts < need.luts or registers < need.registers:
        raise StepFailed(
            f"nextpnr placed {luts:,} LUTs and {registers:,} registers, but the design and its "
            f"harness have {need.luts:,} and {need.registers:,}."
        )


def harness_source(netlist: Netlist, device: Device) -> bytes:
    ports = sorted(item for item in netlist.ports.items() if item[0] != _CLOCK)
    return render(TEMPLATES / "harness.v", ports=ports, device=device)


def add_harness(workspace: Workspace, netlist: Netlist, device: Device, mapped: Mapped) -> bytes:
    job = Job(
        name="register the ports",
        command=["yosys", "-s", "harness.ys"],
        tools=["yosys"],
        inputs={
            "harness.ys": render(
                TEMPLATES / "harness.ys", libraries=device.libraries, fixes=device.fixes
            ),
            **{name: render(TEMPLATES / name) for name in device.fixes},
            "harness.v": harness_source(netlist, device),
            "mapped.v": workspace.read(mapped.verilog),
        },
        outputs=["design.json"],
    )
    return workspace.run(job).check().output("design.json")


def _place(workspace: Workspace, device: Device, design: bytes, options: list[str]) -> Done:
    files = ["--json", "design.json", "--write", "placed.json", "--sdf", "placed.sdf"]
    nextpnr = nextpnr_for(device)
    command = [nextpnr.program, *options, "--timing-allow-fail", "--no-route", *files]
    job = nextpnr.job("place", command, {"design.json": design}, "placed.json", "placed.sdf")
    return check_room(workspace.run(job))


def _spread(workspace: Workspace, device: Device, placed: bytes, die: Die, scale: float) -> bytes:
    assert device.fabric and device.die.grid and die.grid
    order = {
        "fabric": asdict(device.fabric),
        "placed_on": asdict(die.grid),
        "device": asdict(device.die.grid),
        "scale": scale,
    }
    code = job_code("spread")
    job = Job(
        name="spread",
        command=["python3", "-m", "spread"],
        tools=["python"],
        inputs={"spread.json": json.dumps(order).encode(), "placed.json": placed, **code},
        outputs=["spread-out.json"],
    )
    return workspace.run(job).check().output("spread-out.json")


def _route(
    workspace: Workspace,
    device: Device,
    name: str,
    runner: Sequence[str],
    options: list[str],
    inputs: dict[str, bytes],
    *outputs: str,
) -> Done:
    nextpnr = nextpnr_for(device)
    watching = [watch_router.IMPATIENT] if device.always_dense else []
    files = ["--report", "report.json", "--sdf", "routed.sdf"]
    command = [*runner, *watching, nextpnr.program, *options, *files]
    inputs = {"watch_router.py": (_HERE / "watch_router.py").read_bytes(), **inputs}
    done = workspace.run(nextpnr.job(name, command, inputs, "report.json", "routed.sdf", *outputs))
    if done.step.exit_status == watch_router.GAVE_UP:
        said = "The design is too congested to route: the router makes too little headway."
        dense = " nextpnr cannot place it more thinly on this family." * device.always_dense
        raise StepFailed(f"{said} {done.log.splitlines()[-1]}{dense}", Outcome.DID_NOT_ROUTE)
    return check_room(done)
