"""Set the power of a layout against OpenROAD's `report_power`, for the same activity.

python benchmarks/layout_power.py [VARIANT [TECHNOLOGY]]
"""

import json
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from hashfront.domain.request import run_request
from hashfront.domain.words import ActivityModel
from hashfront_workers import catalogue, pipeline
from hashfront_workers.flows import all_flows
from hashfront_workers.flows.cells.activity import SAMPLES
from hashfront_workers.flows.cells.power import consumption
from hashfront_workers.flows.cells.switching import Simulator
from hashfront_workers.flows.layout.circuit import read_timed, switching_pj
from hashfront_workers.flows.layout.flow import LayoutFlow
from hashfront_workers.flows.layout.openroad import lay_out, layout_job
from hashfront_workers.interfaces import interfaces
from hashfront_workers.local import local_workspace
from hashfront_workers.verify.design_model import model_of
from hashfront_workers.verify.gate_level import simulate_mapped
from hashfront_workers.verify.subject import Subject

FIRST_BLOCK, LAST_BLOCK = 2, 6


def main(name: str = "sha-256-basic", technology: str = "nangate45") -> None:
    known, workspace = catalogue.load(), local_workspace(lambda step: None)
    design, flow = catalogue.shipped_designs(known)[name], all_flows()[technology]
    request = run_request(known, design.variant, technology)
    run = pipeline.measure(workspace, design, request)
    best, netlist = run.best_attempt, run.verification and run.verification.netlist
    assert isinstance(flow, LayoutFlow) and netlist and best
    step, kit = best.steps[-1], flow.process.kit
    written = (workspace.read(step.outputs[file]) for file in ("layout.v", "layout.tsv"))
    circuit = read_timed(workspace, kit, *written)

    simulator = Simulator(workspace, circuit, ActivityModel.TIMED)
    simulated = simulate_mapped(
        workspace,
        Subject(design.variant, model_of(design, None), interfaces()[request.interface], netlist),
        simulator.sources,
        extension=simulator.extension,
        blocks=(LAST_BLOCK + 1,),
        dump=(FIRST_BLOCK, LAST_BLOCK),
    )
    cycles = simulated.block_cycles[LAST_BLOCK] - simulated.block_cycles[FIRST_BLOCK]
    activity, volts = simulator.activity(simulated, cycles), kit.library.voltage_v
    used = consumption(circuit, activity, volts, partial(switching_pj, circuit, volts))

    def rates(net: str) -> str:
        toggles, high = activity[net].toggles_per_cycle, activity[net].samples.bit_count() / SAMPLES
        is_clock = net == circuit.clock or net in circuit.clock_tree
        return f"{toggles}\t{toggles / 4 if is_clock else high}"

    pins = "".join(
        f"{instance.name}\t{pin}\t{rates(net)}\n"
        for instance in circuit.instances
        for pin, net in instance.nets.items()
        if net in activity
    )
    mapped = workspace.read(step.inputs["mapped.v"])
    _, utilization = lay_out(workspace, flow.process, mapped, best.settings)
    job = layout_job(flow.process, mapped, best.settings, utilization)
    script = job.inputs["lay_out.tcl"] + Path(__file__).with_suffix(".tcl").read_bytes()
    inputs = {**job.inputs, "lay_out.tcl": script, "pins.tsv": pins.encode()}
    done = workspace.run(replace(job, inputs=inputs, outputs=["power.json", "period.txt"])).check()
    report, period_ns = json.loads(done.output("power.json")), float(done.output("period.txt"))

    others = [instance for instance in circuit.instances if not instance.cell.flip_flop]
    logic = replace(circuit, instances=others)
    logic_pj = consumption(logic, activity, volts, lambda toggles: 0).internal_pj
    total, registers = report["Total"], report["Sequential"]["internal"]
    pj = 1000 * period_ns
    print(f"{name} on {technology}: Hashfront, OpenROAD, difference")
    for part, ours, theirs in (
        ("switching, pJ a cycle", used.switching_pj, total["switching"] * pj),
        ("inside flip-flops", used.internal_pj - logic_pj, registers * pj),
        ("inside other cells", logic_pj, (total["internal"] - registers) * pj),
        ("leakage, mW", used.leakage_mw, 1000 * total["leakage"]),
    ):
        print(f"{part:<22}{ours:>10.4g}{theirs:>10.4g}{100 * (ours / theirs - 1):>+8.1f} %")


if __name__ == "__main__":
    main(*sys.argv[1:])
