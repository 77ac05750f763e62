"""Hold a circuit of library cells to the verified netlist."""

import re

from hashfront.domain.records import SignOff
from hashfront.domain.words import ActivityModel
from hashfront_workers.flows.cells import circuit as circuits
from hashfront_workers.flows.cells.circuit import Circuit
from hashfront_workers.flows.cells.library import Cell
from hashfront_workers.flows.cells.logic import Logic
from hashfront_workers.flows.cells.switching import Simulator
from hashfront_workers.flows.ordering.renaming import STORAGE_NAME
from hashfront_workers.flows.proof import check_netlist
from hashfront_workers.flows.proof.blif import HIGH, LOW, Instance, Model, port_bits
from hashfront_workers.flows.proof.network import CLOCK_GATE
from hashfront_workers.verify.gate_level import Simulated, simulate_with_stalls
from hashfront_workers.verify.subject import TOP, Subject
from hashfront_workers.workspace import Workspace

_STORAGE = re.compile(STORAGE_NAME)
_GATES = {"!": "$_NOT_", "&": "$_AND_", "|": "$_OR_", "^": "$_XOR_"}
_CONSTANTS = {"0": LOW, "1": HIGH}


def check_circuit(workspace: Workspace, subject: Subject, circuit: Circuit, order: int) -> SignOff:
    """`order` is the seed that ordered the netlist for synthesis."""

    def simulate() -> Simulated:
        gates = Simulator(workspace, circuit, ActivityModel.ZERO_DELAY)
        return simulate_with_stalls(workspace, subject, gates.sources, extension=gates.extension)

    return check_netlist(workspace, subject, order, models_of(circuit), simulate)


def models_of(circuit: Circuit) -> dict[str, Model]:
    top = Model()
    top.instances += [_buffer(LOW, circuits.LOW), _buffer(HIGH, circuits.HIGH)]
    for name, port in circuit.ports.items():
        for bit, net in zip(port_bits(name, len(port.nets)), port.nets, strict=True):
            is_input = port.direction == "input"
            (top.inputs if is_input else top.outputs).append(bit)
            top.instances.append(_buffer(bit, net) if is_input else _buffer(net, bit))
    for instance in circuit.instances:
        top.instances.append(Instance(f"cell {instance.cell.name}", instance.nets))
        names = filter(_STORAGE.match, instance.names)
        top.instances += [_buffer(instance.names[name], name) for name in names]
    cells = {instance.cell.name: instance.cell for instance in circuit.instances}
    return {TOP: top} | {f"cell {name}": _model(cell) for name, cell in cells.items()}


def _buffer(source: str, target: str) -> Instance:
    return Instance("$_BUF_", {"A": source, "Y": target})


def _model(cell: Cell) -> Model:
    """From its Liberty functions."""
    gates: list[Instance] = []

    def net_of(function: Logic, output: str | None = None) -> str:
        if not function.operands:
            net = _CONSTANTS.get(function.symbol, function.symbol)
            gates.extend([_buffer(net, output)] if output else [])
            return net
        inputs = dict(zip("AB", map(net_of, function.operands), strict=False))
        gates.append(Instance(_GATES[function.symbol], inputs | {"Y": output or f"${len(gates)}"}))
        return gates[-1].nets["Y"]

    if gate := cell.clock_gate:
        enable = Logic(gate.enable)
        for pin in gate.tests:
            enable = Logic("|", (enable, Logic(pin)))
        opened = Instance(CLOCK_GATE, {"C": gate.clock, "E": net_of(enable), "Y": gate.output})
        return Model(instances=[*gates, opened])
    if one := cell.flip_flop:
        pins = {"D": one.next_state, "C": one.clock, "S": one.preset, "R": one.clear}
        nets = {pin: net_of(function) if function else LOW for pin, function in pins.items()}
        kind = "$_DFFSR_PPP_" if one.preset or one.clear else "$_DFF_P_"
        gates.append(Instance(kind, nets | {"Q": one.state}))
        net_of(Logic("!", (Logic(one.state),)), one.inverted_state)
    for pin, function in cell.outputs.items():
        net_of(function, pin)
    return Model(instances=gates)
