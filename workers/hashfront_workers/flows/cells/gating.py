"""The clock gates of a mapped netlist: how many there are, and how early each needs the clock.

A clock tree brings the edge to all flip-flops at once. A gate stands inside that tree, so it gets
the edge earlier, by its own delay and that of the buffers behind it. Its enable has that much
less time. Before layout there are no such buffers, and their delay is estimated.
"""

import math
from collections import defaultdict
from collections.abc import Mapping

from hashfront.domain.records import CellUse
from hashfront_workers.flows.cells.conditions import buffers_of
from hashfront_workers.flows.cells.kit import Kit
from hashfront_workers.flows.cells.library import Cell
from hashfront_workers.flows.cells.structural import Structure

LEAST_FLIP_FLOPS = 4
"""Fewer that share an enable save about what their gate costs."""
TREE_FANOUT = 16


def count_gates(kit: Kit, used: Mapping[str, CellUse]) -> int:
    cells = kit.library.cells
    return sum(use.count for name, use in used.items() if name in cells and cells[name].clock_gate)


def leads_ns(kit: Kit, netlist: bytes) -> dict[str, float]:
    """By instance, for a netlist whose gates drive their flip-flops directly."""
    return {name: lead for name, (_, lead) in gates_of(kit, netlist).items()}


def gates_of(kit: Kit, netlist: bytes) -> dict[str, tuple[Cell, float]]:
    """By instance, each gate's cell and its lead."""
    cells = kit.library.cells
    if not any(cell.clock_gate and name.encode() in netlist for name, cell in cells.items()):
        return {}
    gates: dict[str, tuple[Cell, str]] = {}
    loads_pf: dict[str, list[float]] = defaultdict(list)
    for name, (kind, nets) in Structure(netlist).cells.items():
        cell = cells.get(kind)
        if cell and cell.clock_gate:
            gates[name] = cell, nets[cell.clock_gate.output]
        elif cell and cell.flip_flop:
            for pin, net in nets.items():
                if pin in cell.flip_flop.clock.names:
                    loads_pf[net].append(cell.pins[pin].capacitance_pf)
    buffers = buffers_of(kit.library)
    return {
        name: (cell, min(_tree_ns(kit, cell, buffer, loads_pf[net]) for buffer in buffers))
        for name, (cell, net) in gates.items()
    }


def _tree_ns(kit: Kit, gate: Cell, buffer: Cell, loads_pf: list[float]) -> float:
    """Through the gate and a tree of this buffer, without wires and with the ideal clock's edge."""

    def rise_ns(cell: Cell, load_pf: float) -> float:
        tables = cell.pins[next(iter(cell.outputs))].rise_delays_ns
        return max(table(kit.conditions.clock_slew_ns, load_pf) for table in tables)

    pins, load_pf, delay_ns = len(loads_pf), sum(loads_pf), 0.0
    while pins > TREE_FANOUT:
        pins = math.ceil(pins / TREE_FANOUT)
        delay_ns += rise_ns(buffer, load_pf / pins)
        load_pf = pins * buffer.pins[buffer.inputs[0]].capacitance_pf
    return delay_ns + rise_ns(gate, load_pf)
