"""The post-layout flow, wherever OpenROAD is set up."""

import re
from dataclasses import replace

import pytest

from hashfront.domain.records import Settings
from hashfront.domain.request import run_request
from hashfront.domain.words import ActivityModel, Outcome
from hashfront_workers import pipeline
from hashfront_workers.flows import layout
from hashfront_workers.flows.cells.synthesis import in_order, synthesize
from hashfront_workers.flows.layout.openroad import layout_job
from hashfront_workers.flows.layout.search import DETAILED, UTILIZATION
from hashfront_workers.store import FolderStore

FLOWS = {flow.platform.id: flow for flow in layout.flows()}
NANGATE = FLOWS["nangate45"]
NAND2_UM2 = {"nangate45": 0.798, "sky130hd": 3.7536, "ihp-sg13g2": 7.2576}

pytestmark = pytest.mark.skipif(
    bool(NANGATE.technology.unavailable), reason=str(NANGATE.technology.unavailable)
)


def lay_out(workspace, flow, subject, *, clock_target_mhz=None, seed=1, **options):
    options = {UTILIZATION: flow.platform.utilization, **options}
    settings = Settings(
        recipe="balanced", clock_target_mhz=clock_target_mhz, seed=seed, options=options
    )
    done = flow.attempt(workspace, subject, settings)
    assert done.outcome is Outcome.MEASURED, done.error
    return done.figures


@pytest.mark.parametrize("platform", FLOWS)
def test_the_figures_of_a_layout_agree_with_each_other(workspace, circuit, platform):
    figures = lay_out(workspace, FLOWS[platform], circuit("mixed"))
    found = figures.layout
    assert (figures.registers, found.parasitics) == (24 + 16 * 8, "global-routing")
    assert figures.area == pytest.approx(sum(use.area for use in figures.cells.values()), rel=1e-4)
    assert figures.area == pytest.approx(found.utilization * found.core_area_ge, rel=1e-3)
    assert 1e6 * found.core_area_mm2 / found.core_area_ge == pytest.approx(
        NAND2_UM2[platform], 1e-4
    )
    assert figures.fmax_mhz == pytest.approx(1000 / figures.critical_path[-1].arrival_ns, rel=1e-3)
    assert found.hold_slack_ns >= 0
    assert {"clock tree", "clock gate"} < set(found.picture.colours)
    # One for each word of the memory. The clock tree may split a word's between two.
    assert 16 <= figures.clock_gates <= 32


def test_a_tighter_clock_target_buys_speed_with_area(workspace, circuit):
    easy, hard = (
        lay_out(workspace, NANGATE, circuit("mixed"), clock_target_mhz=mhz) for mhz in (200, 5000)
    )
    assert hard.fmax_mhz > easy.fmax_mhz
    assert hard.area > easy.area


def test_thousands_of_pins_do_not_size_the_die(workspace, circuit):
    found = lay_out(workspace, NANGATE, circuit("fan_out")).layout
    assert found.utilization >= NANGATE.platform.utilization


def test_congestion_lowers_the_utilization(workspace, circuit):
    found = lay_out(workspace, FLOWS["sky130hd"], circuit("mixed"), **{UTILIZATION: 0.99}).layout
    assert found.floorplan_utilization < 0.9


@pytest.mark.parametrize("platform", FLOWS)
def test_detailed_routing_gives_extracted_parasitics(workspace, circuit, platform):
    found = lay_out(workspace, FLOWS[platform], circuit("counter"), **{DETAILED: True}).layout
    *_, estimated, extracted = found.milestones
    assert (found.parasitics, extracted.name) == ("extracted", "detailed routing")
    assert extracted.fmax_mhz != estimated.fmax_mhz
    assert extracted.fmax_mhz == pytest.approx(estimated.fmax_mhz, rel=0.15)


def test_for_detailed_routing_no_pin_lies_on_a_via_of_the_power_grid(workspace, circuit):
    """The router would spend all its passes on that, and the attempt end as congested."""
    process, subject = NANGATE.process, circuit("fan_out")
    settings = Settings(recipe="small", seed=1)
    order = in_order(workspace, subject.netlist, settings)
    mapped = workspace.read(synthesize(workspace, process.kit, order.rtlil, settings).netlist)

    def least_gap_um(detailed):
        chosen = settings.model_copy(update={"options": {DETAILED: detailed}})
        job, last = layout_job(process, mapped, chosen, 0.6), b"-corner_avoidance 0\n"
        script = job.inputs["lay_out.tcl"].replace(last, last + b"write_def layout.def; exit\n")
        done = workspace.run(replace(job, inputs={**job.inputs, "lay_out.tcl": script})).check()
        pins, vias = (
            [(int(x), int(y)) for x, y in re.findall(pattern, done.output("layout.def"))]
            for pattern in (rb"LAYER metal6 [^;]*?PLACED \( (\d+) (\d+)", rb"(\d+) (\d+) \) via6_7")
        )
        # Less half of a pin and of a via, at 2,000 units in a micron.
        gaps = (max(abs(x - a) - 580, abs(y - b) - 1620) for x, y in pins for a, b in vias)
        return min(gaps) / 2000

    assert least_gap_um(detailed=False) < 0.14 <= least_gap_um(detailed=True)


def test_a_layout_repeats(workspace, circuit, tmp_path):
    first = lay_out(workspace, NANGATE, circuit("mixed"))
    subject, elsewhere = circuit("mixed"), replace(workspace, store=FolderStore(tmp_path))
    elsewhere.write(workspace.read(subject.netlist.hash))
    assert lay_out(elsewhere, NANGATE, subject) == first


def test_names_and_their_order_change_no_figure_and_a_seed_does(workspace, circuit):
    subject = circuit("mixed")
    text = workspace.read(subject.netlist.hash)
    wires = re.findall(rb"^  wire .*\n", text, re.MULTILINE)
    text = re.sub(rb"(?m)^  (wire|attribute) .*\n", b"", text).replace(
        b"module \\measured\n", b"module \\measured\n" + b"".join(reversed(wires))
    )
    renamed = workspace.write(re.sub(rb"\\memory\b", rb"\\a_store", text).replace(b"$1", b"$z1"))
    other = replace(subject, netlist=subject.netlist.model_copy(update={"hash": renamed}))

    def figures(subject, seed):
        found = lay_out(workspace, NANGATE, subject, seed=seed)
        return found.model_copy(update={"critical_path": []})

    first = figures(subject, 1)
    assert figures(other, 1) == first
    # So small a circuit has few orders, and two seeds can map it alike.
    assert any(figures(subject, seed) != first for seed in range(2, 6))


def test_outputs_that_are_constants_or_other_ports_are_no_fault(workspace, circuit):
    assert lay_out(workspace, NANGATE, circuit("plain_outputs")).registers == 1


def test_the_laid_out_netlist_must_hash(workspace, catalogue, shipped):
    design = shipped["ascon-hash256-basic"]
    run = pipeline.measure(workspace, design, run_request(catalogue, design.variant, "nangate45"))
    assert (run.outcome, run.sign_off.check) == (Outcome.MEASURED, "proof")
    after, before = run.sign_off.power, run.sign_off.synthesis_power
    first, *_, last = run.best_attempt.figures.layout.milestones
    assert after.annotation_coverage == 1
    assert after.dynamic_mw / last.fmax_mhz > before.dynamic_mw / first.fmax_mhz

    netlist = workspace.read(run.best_attempt.mapped_netlist)
    changed = workspace.write(netlist.replace(b" NOR2_X1 ", b" NAND2_X1 "))
    # Other settings, or the cache would answer with the right netlist's sign-off.
    wrong = {"mapped_netlist": changed, "settings": Settings(recipe="changed")}
    request = run.request.model_copy(update={"activity_model": ActivityModel.ZERO_DELAY})
    attempts = [run.best_attempt.model_copy(update=wrong)]
    ended = pipeline.conclude(workspace, design, request, run.verification, attempts)
    assert "The mapped netlist is not equal to the verified one" in ended.error
