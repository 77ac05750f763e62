"""From a mapped netlist to its Fmax: harness, place, spread, route, time."""

import json
from dataclasses import asdict, replace

from hashfront.domain.records import Figures, Netlist, Settings
from hashfront.domain.words import Outcome
from hashfront_workers.flows.fpga import routing
from hashfront_workers.flows.fpga.annealing import Placed, anneal
from hashfront_workers.flows.fpga.family import TEMPLATES, Device, Die, Use
from hashfront_workers.flows.fpga.job_code import job_code
from hashfront_workers.flows.fpga.nextpnr import check_room, nextpnr_for
from hashfront_workers.flows.fpga.report import Report, read_report
from hashfront_workers.flows.fpga.room import choose_placer, heap_density, one_step_router
from hashfront_workers.flows.fpga.synthesis import Mapped
from hashfront_workers.sandbox.job import Job
from hashfront_workers.templates import render
from hashfront_workers.workspace import Done, StepFailed, Workspace

_CLOCK = "clk_i"
_TIME = ("python3", "-m", "timing")
_RESOURCES = {"luts": "LUTs", "registers": "registers", "brams": "block RAMs", "dsps": "DSPs"}

_HEAP = ("--placer-heap-timingweight", "40")
"""Four times the default, which gains about 6 % in Fmax. Spreading relieves what it crowds."""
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
    placed, router = _placed(workspace, device, design, need, settings)
    # Every cell is constrained, so placing only checks that the sites are legal.
    options = [
        *device.die.options,
        "--seed",
        str(settings.seed),
        "--timing-allow-fail",
        "--no-pack",
    ]
    options += ["--json", "spread-out.json"]
    inputs = {"spread-out.json": placed.constrained}
    try:
        routed = routing.route(workspace, device, router, options, inputs)
    except StepFailed as failure:
        if failure.outcome is not Outcome.DID_NOT_ROUTE or router is routing.NEGOTIATING:
            raise
        routed = routing.route(workspace, device, routing.NEGOTIATING, options, inputs)
    # nextpnr tells the two halves of an ECP5 carry cell apart by a mark that its files do not hold.
    # After reading one it charges each half for both, so the cells' delays are those after packing.
    inputs = _timing_inputs(device, netlist="placed.json", cell_delays="placed.sdf")
    inputs |= {"placed.json": placed.netlist, "placed.sdf": placed.delays}
    inputs |= {name: routed.output(name) for name in routed.step.outputs}
    job = Job("time", _TIME, ["python"], inputs, ["retimed.json"])
    return workspace.run(job).check().output("retimed.json")


def _placed(
    workspace: Workspace, device: Device, design: bytes, need: Use, settings: Settings
) -> tuple[Placed, routing.Router]:
    """With the router that suits the placement."""
    # Only nextpnr knows where hard blocks may go.
    if _placer(settings) != "auto" or need.brams or need.dsps:
        return _placed_by_nextpnr(workspace, device, design, need, settings), routing.RIP_UP
    if placed := anneal(workspace, device, design, settings.seed or 1, _spread_scale(settings)):
        return placed, routing.RIP_UP
    return _placed_by_nextpnr(workspace, device, design, need, settings), routing.NEGOTIATING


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
        density = heap_density(need, device, _spread_scale(settings))
        options += ["--placer-heap-beta", f"{density:.2f}"]
        # nextpnr allows a cell the square of the number of cells, over this, in tries at a site.
        divisor = (need.luts + need.registers) ** 2 // (_TRIES_PER_SITE * capacity.luts)
        options += ["--placer-heap-cell-placement-timeout", str(max(1, divisor))]
    if device.clock_pin:
        options.append(f"{device.clock_pin.option}pin.txt")
        inputs["pin.txt"] = device.clock_pin.constraint.encode()
    options += ["--json", "design.json", "--write", "routed.json"]
    # In one job, so that the bulky routed netlist need not be stored.
    router = one_step_router(need, device)
    done = routing.route(workspace, device, router, options, inputs, "retimed.json", then=_TIME)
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
