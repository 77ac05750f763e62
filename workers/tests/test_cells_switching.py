"""The gate simulator, against Icarus's own simulation of the same gates."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hashfront.domain.records import Settings
from hashfront.domain.words import ActivityModel
from hashfront_workers.flows import all_flows
from hashfront_workers.flows.cells.activity import SAMPLES, read_activity
from hashfront_workers.flows.cells.circuit import UNKNOWN, read_circuit
from hashfront_workers.flows.cells.gates import gate_verilog
from hashfront_workers.flows.cells.switching import Simulator, switched_pf_since
from hashfront_workers.local import local_workspace
from hashfront_workers.sandbox.job import Job
from hashfront_workers.toolchain.debian import OPENSTA, UNAVAILABLE
from hashfront_workers.verify.design_model import model_of
from hashfront_workers.verify.gate_level import Simulated, simulate_mapped
from hashfront_workers.verify.subject import Subject
from hashfront_workers.verify.verification import verify_design
from hashfront_workers.workspace import StepFailed

pytestmark = pytest.mark.skipif(not OPENSTA.installed, reason=UNAVAILABLE)

FIRST, PERIOD_PS = 60, 200_000
BENCH = """`timescale 1ns / 1ps
module counter; int marks = 0; endmodule
module bench;
  reg clk = 0, watching = 0;
  reg [{bits} - 1:0] in = 0;
  int cycle = 0, seed = {seed};
  counter harness ();
  always #100 clk = !clk;
  measured measured (.clk_i(clk), {pins});
  always @(posedge clk) begin
    watching = cycle >= {first} && cycle < {first} + {cycles};
    if (cycle > {first} + {cycles}) $finish;
    cycle <= cycle + 1;
    in <= {{in, {fresh}}};
  end
  initial begin $dumpfile("activity.fst"); $dumpvars(1, measured); end
endmodule
"""


def mapped(workspace, technology, subject):
    flow = all_flows()[technology]
    done = flow.attempt(workspace, subject, Settings(recipe="balanced"))
    netlist = workspace.read(done.mapped_netlist)
    return read_circuit(workspace, flow.kit, netlist, subject.netlist.ports)


def both_ways(workspace, circuit, model, cycles, seed=1, fresh="$random(seed)"):
    """Each net's activity under random inputs: by the simulator, and by Icarus."""
    inputs = [n for n, port in circuit.ports.items() if port.direction == "input" and n != "clk_i"]
    pins, bits = [], 0
    for name in inputs:
        pins.append(f".{name}(in[{bits} +: {len(circuit.ports[name].nets)}])")
        bits += len(circuit.ports[name].nets)
    window = {"first": FIRST, "cycles": cycles}
    bench = BENCH.format(bits=bits, seed=seed, fresh=fresh, pins=", ".join(pins), **window)

    def run(sources, more, options, output):
        script = (
            f"iverilog -g2012 -s bench bench.sv {' '.join(sources)} && vvp {options} a.out -fst"
        )
        files = {"bench.sv": bench.encode(), **sources, **more}
        job = Job("simulate", ["sh", "-c", script], ["iverilog"], files, [output])
        return workspace.run(job, keep=False).check().output(output)

    simulator = Simulator(workspace, circuit, model)
    extension = simulator.extension
    files = {"extension.vpi": extension.module, **extension.inputs}
    own = run(simulator.sources, files, "-M. -mextension", extension.dump_file)
    fst = run({"gates.v": gate_verilog(circuit, model)}, {}, "", "activity.fst")
    start_ps = PERIOD_PS // 2 + FIRST * PERIOD_PS
    return (
        simulator.activity(Simulated(0, own, [], 0), cycles),
        read_activity(fst, circuit.drives, start_ps, PERIOD_PS, cycles, circuit.clock_tree),
    )


def summary(activity, circuit):
    """With as many cycles as samples, each cycle is one sample, in whatever order."""
    return {
        net: (one.toggles_per_cycle, one.samples.bit_count())
        for net, one in activity.items()
        if net != circuit.clock
    }


@pytest.mark.parametrize("name", ["enables", "own_reset", "product"])
@pytest.mark.parametrize("technology", ["osu018", "sky130hd-synth"])
def test_without_delays_every_net_does_as_in_icarus(workspace, circuit, technology, name):
    gates = mapped(workspace, technology, circuit(name))
    own, icarus = both_ways(workspace, gates, ActivityModel.ZERO_DELAY, SAMPLES)
    assert summary(own, gates) == summary(icarus, gates)
    assert own.keys() == gates.drives.keys()
    assert own[gates.clock].toggles_per_cycle == 2


def test_with_any_delays_every_net_glitches_as_in_icarus(circuit):
    workspace = local_workspace(lambda step: None)
    gates = mapped(workspace, "sky130hd-synth", circuit("enables"))

    @settings(max_examples=8)
    @given(st.integers(1, 2**30))
    def check(seed):
        # So fine that two changes hardly ever meet at one instant, which Verilog leaves open.
        draw = random.Random(seed).uniform
        drives = {
            net: replace(drive, rise_ns=draw(0.1, 9), fall_ns=draw(0.1, 9))
            for net, drive in gates.drives.items()
        }
        own, icarus = both_ways(
            workspace, replace(gates, drives=drives), ActivityModel.TIMED, SAMPLES, seed
        )
        assert summary(own, gates) == summary(icarus, gates)

    check()


def test_samples_come_from_the_whole_of_a_long_window(workspace, circuit):
    gates = mapped(workspace, "osu018", circuit("counter"))
    own, _ = both_ways(workspace, gates, ActivityModel.ZERO_DELAY, 16 * SAMPLES, fresh="1'b1")
    # The bit that changes twice in the window is high in half of it.
    slow = [one for one in own.values() if one.toggles_per_cycle == 2 / (16 * SAMPLES)]
    assert any(0.35 < one.samples.bit_count() / SAMPLES < 0.65 for one in slow)


class TestAHashCore:
    @pytest.fixture
    def subject(self, workspace, catalogue, shipped):
        design = shipped["ascon-hash256-basic"]
        interface = catalogue.interfaces["stream64"]
        verified = verify_design(workspace, design, interface.id)
        model = model_of(design, None)
        return Subject(design.variant, model, interface, verified.netlist, cycles=verified.cycles)

    def test_it_switches_as_much_as_in_icarus(self, workspace, subject):
        gates = mapped(workspace, "sky130hd-synth", subject)
        simulator, asked = Simulator(workspace, gates, ActivityModel.TIMED), {"blocks": (6,)}
        own = simulate_mapped(
            workspace,
            subject,
            simulator.sources,
            extension=simulator.extension,
            dump=(2, 5),
            **asked,
        )
        sources = {"gates.v": gate_verilog(gates, ActivityModel.TIMED)}
        icarus = simulate_mapped(workspace, subject, sources, period_ns=20, dump=(2, 5), **asked)
        assert own.block_cycles == icarus.block_cycles
        first, cycles = own.block_cycles[2], own.block_cycles[5] - own.block_cycles[2]
        start_ps = 10_000 + 20_000 * first
        wanted = read_activity(
            icarus.dump, gates.drives, start_ps, 20_000, cycles, gates.clock_tree
        )

        def switched_pf(activity):
            loads = ((one, gates.drives[net].load_pf) for net, one in activity.items())
            return cycles * sum(one.toggles_per_cycle * load_pf for one, load_pf in loads)

        found = switched_pf(simulator.activity(own, cycles))
        assert found == pytest.approx(switched_pf(wanted), rel=0.005)
        logged = switched_pf_since(own, 2) - switched_pf_since(own, 5)
        assert logged == pytest.approx(found, rel=1e-4)

    def test_an_open_pin_is_unknown_and_fails_the_digest(self, workspace, subject):
        gates = mapped(workspace, "osu018", subject)
        at, xor = next((n, one) for n, one in enumerate(gates.instances) if "XOR" in one.cell.name)
        instances = list(gates.instances)
        instances[at] = replace(xor, nets={**xor.nets, "A": UNKNOWN})
        simulator = Simulator(workspace, replace(gates, instances=instances), ActivityModel.TIMED)
        with pytest.raises(StepFailed, match="The mapped netlist fails verification"):
            simulate_mapped(workspace, subject, simulator.sources, extension=simulator.extension)
