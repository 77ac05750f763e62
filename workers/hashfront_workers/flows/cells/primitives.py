"""A circuit as what a simulator needs: truth tables, flip-flops and latches, one for each net."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from hashfront.domain.words import ActivityModel
from hashfront_workers.flows.cells.circuit import LOW, UNKNOWN, Circuit, Instance, Net
from hashfront_workers.flows.cells.logic import Logic


class Kind(IntEnum):
    """In the order of simulator/circuit.h."""

    TABLE = 0
    FLIP_FLOP = 1
    """Its inputs are data, clock, clear and preset."""
    LATCH = 2
    """A clock gate's. Its inputs are data and clock, and it is open while the clock is low."""


class Primitive(NamedTuple):
    kind: Kind
    inputs: Sequence[Net]
    table: int = 0
    """Bit `i` is the output when each input `k` has bit `k` of `i`."""
    rise_ps: int = 0
    fall_ps: int = 0


def port_bit(port: str, bit: int) -> Net:
    """An input's pin, from which a primitive drives the circuit's net."""
    return f"{port}[{bit}]"


def primitives(circuit: Circuit, model: ActivityModel) -> dict[Net, Primitive]:
    """By the net that each drives. Every net of the circuit keeps its name."""
    builder = _Builder(circuit, model)
    for instance in circuit.instances:
        builder.instance(instance)
    for name, port in circuit.ports.items():
        for bit, net in enumerate(port.nets if port.direction == "input" else ()):
            delays = (0, 0) if net == circuit.clock else builder.delays_ps(net, from_register=True)
            builder.built[net] = Primitive(Kind.TABLE, [port_bit(name, bit)], 0b10, *delays)
    return builder.built


@cache
def _tabulate(function: Logic) -> tuple[list[str], int]:
    return function.names, function.truth_table(function.names)


def _gate(function: Logic, nets: Mapping[str, Net], *delays_ps: int) -> Primitive:
    names, table = _tabulate(function)
    return Primitive(Kind.TABLE, [nets.get(name, UNKNOWN) for name in names], table, *delays_ps)


class _Builder:
    def __init__(self, circuit: Circuit, model: ActivityModel) -> None:
        self.circuit, self.timed = circuit, model is ActivityModel.TIMED
        self.built: dict[Net, Primitive] = {}

    def delays_ps(self, net: Net, *, from_register: bool) -> tuple[int, int]:
        """Without delays, all registers and inputs change at one instant just after the clock."""
        # Timing analysis answers for skew. Here, a late clock would miss the harness's inputs.
        if not self.timed or net in self.circuit.clock_tree:
            return (1, 1) if from_register else (0, 0)
        drive = self.circuit.drives[net]
        return max(1, round(1000 * drive.rise_ns)), max(1, round(1000 * drive.fall_ns))

    def instance(self, instance: Instance) -> None:
        nets, flip_flop = dict(instance.nets), instance.cell.flip_flop
        if gate := instance.cell.clock_gate:
            latch = Primitive(Kind.LATCH, [nets[gate.enable], nets[gate.clock]])
            nets[gate.enable] = self.inner_net(latch)
        if flip_flop:
            # Its next state may depend on its state, so the net comes before its inputs.
            inputs: list[Net] = []
            nets[flip_flop.state] = self.inner_net(Primitive(Kind.FLIP_FLOP, inputs))
            read = (name for output in instance.cell.outputs.values() for name in output.names)
            if flip_flop.inverted_state in {*read, *flip_flop.next_state.names}:
                inverted = Logic("!", (Logic(flip_flop.state),))
                nets[flip_flop.inverted_state] = self.net_of(inverted, nets)
            controls = (flip_flop.next_state, flip_flop.clock, flip_flop.clear, flip_flop.preset)
            inputs += [self.net_of(control, nets) for control in controls]
        for pin, function in instance.cell.outputs.items():
            if pin in nets:
                delays = self.delays_ps(nets[pin], from_register=flip_flop is not None)
                self.built[nets[pin]] = _gate(function, nets, *delays)

    def inner_net(self, driver: Primitive) -> Net:
        net = f"inner{len(self.built)}"
        self.built[net] = driver
        return net

    def net_of(self, function: Logic | None, nets: Mapping[str, Net]) -> Net:
        if function is None:
            return LOW
        if function.symbol in nets:
            return nets[function.symbol]
        return self.inner_net(_gate(function, nets))
