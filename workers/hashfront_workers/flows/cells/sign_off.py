"""Hash messages with a circuit, and take its power from that simulation."""

import json
from collections.abc import Callable, Mapping

from hashfront.domain.records import Power, SignOff
from hashfront.domain.words import ActivityModel
from hashfront_workers.flows.cells.circuit import Circuit
from hashfront_workers.flows.cells.power import consumption
from hashfront_workers.flows.cells.switching import Simulator, switched_pf_since
from hashfront_workers.flows.cells.window import Window
from hashfront_workers.verify.gate_level import Simulated, simulate_mapped
from hashfront_workers.verify.subject import Subject
from hashfront_workers.workspace import Workspace


def sign_off_circuit(
    workspace: Workspace,
    subject: Subject,
    circuit: Circuit,
    activity_model: ActivityModel | None,
    *,
    fmax_mhz: float,
    volts: float,
    switching_pj: Callable[[Mapping[str, float]], float],
) -> SignOff:
    simulator = Simulator(workspace, circuit, activity_model or ActivityModel.ZERO_DELAY)

    def simulate(window: Window) -> tuple[Simulated, int]:
        """With the cycles that the window lasted."""
        # With a dump, the step's files are not stored, and they hold the library's delays.
        simulated = simulate_mapped(
            workspace,
            subject,
            simulator.sources,
            extension=simulator.extension,
            blocks=(window.last + 1,),
            dump=(window.first, window.last),
        )
        return simulated, simulated.block_cycles[window.last] - simulated.block_cycles[window.first]

    def is_typical(window: Window, simulated: Simulated) -> bool:
        whole, from_first, from_last = (
            switched_pf_since(simulated, block) for block in (0, window.first, window.last)
        )
        return window.is_typical(from_first - from_last, whole / len(simulated.block_cycles))

    window = _window(subject, circuit)
    simulated, cycles = simulate(window)
    if activity_model is None:
        return SignOff(messages_hashed=simulated.messages_hashed)
    if not window.is_steady(cycles) and window != window.longer():
        window = window.longer()
        simulated, cycles = simulate(window)
    if not is_typical(window, simulated) and window != window.longest():
        window = window.longest()
        simulated, cycles = simulate(window)
    used = consumption(circuit, simulator.activity(simulated, cycles), volts, switching_pj)
    cycle_pj = (used.switching_pj + used.internal_pj) * window.energy_scale(cycles)
    power = Power(
        activity_model=activity_model,
        dynamic_mw=cycle_pj * fmax_mhz / 1000,
        leakage_mw=used.leakage_mw,
        annotation_coverage=used.coverage,
    )
    each_mw = power.dynamic_mw / (sum(used.cell_pj) or 1)
    by_cell = {
        instance.name: round(each_mw * pj + instance.cell.leakage_mw, 9)
        for instance, pj in zip(circuit.instances, used.cell_pj, strict=True)
    }
    cell_power = workspace.write(json.dumps(by_cell).encode())
    return SignOff(messages_hashed=simulated.messages_hashed, power=power, cell_power=cell_power)


def with_power(checked: SignOff, simulated: SignOff) -> SignOff:
    """The check of a netlist and the simulation for its power, as one sign-off."""
    messages = checked.messages_hashed + simulated.messages_hashed
    said = {"check": checked.check, "no_proof_reason": checked.no_proof_reason}
    return simulated.model_copy(update={"messages_hashed": messages, **said})


def _window(subject: Subject, circuit: Circuit) -> Window:
    algorithm, cycles = subject.model.algorithm, subject.cycles
    registers = sum(instance.cell.flip_flop is not None for instance in circuit.instances)
    slots = cycles.messages_in_flight if cycles else 1
    # Each message's chaining value takes at least as many registers as its digest has bits.
    held_blocks = max(0, registers // slots - algorithm.digest_bits) // algorithm.block_bits
    if cycles is None:
        return Window.choose(held_blocks, None)
    return Window.choose(held_blocks, cycles.per_block, cycles.latency(1) / cycles.per_block - 1)
