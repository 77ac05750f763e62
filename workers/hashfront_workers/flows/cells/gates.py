"""A circuit as Verilog primitives, for a test bench of any kind and a dump of its nets."""

from functools import cache

from hashfront.domain.words import ActivityModel
from hashfront_workers.flows.cells.circuit import HIGH, LOW, Circuit, Net
from hashfront_workers.flows.cells.kit import TEMPLATES
from hashfront_workers.flows.cells.primitives import Kind, Primitive, primitives
from hashfront_workers.templates import render

_STORAGE = {Kind.FLIP_FLOP: "hf_flip_flop", Kind.LATCH: "hf_latch"}


def gate_verilog(circuit: Circuit, model: ActivityModel) -> bytes:
    """The module `measured`, in which every net of the circuit keeps its name."""
    drivers = primitives(circuit, model)
    tables = {(len(one.inputs), one.table) for one in drivers.values() if one.kind is Kind.TABLE}
    outputs = [
        f"assign {name} = {{{', '.join(reversed(port.nets))}}};"
        for name, port in circuit.ports.items()
        if port.direction == "output"
    ]
    return render(
        TEMPLATES / "gates.v",
        functions=sorted(table for table in tables if table[0] and not _built_in(*table)),
        ports=circuit.ports,
        lines=[
            *(f"wire {net};" for net in drivers),
            *(_statement(net, driver) for net, driver in drivers.items()),
            *outputs,
        ],
    )


def _statement(net: Net, driver: Primitive) -> str:
    inputs, table = len(driver.inputs), driver.table
    if not inputs:
        return f"assign {net} = {HIGH if table else LOW};"
    name = _STORAGE.get(driver.kind) or _built_in(inputs, table) or f"hf_gate_{inputs}_{table:x}"
    delay = f"#({driver.rise_ps}, {driver.fall_ps})" if driver.rise_ps else ""
    return f"{name} {delay} ({net}, {', '.join(driver.inputs)});"


@cache
def _built_in(inputs: int, table: int) -> str | None:
    """Verilog's own gate for a function, which Icarus runs faster than a table."""
    rows = range(2**inputs)
    ones = 2 ** len(rows) - 1
    parity = sum(row.bit_count() % 2 << row for row in rows)
    plain = {("and", "nand"): 1 << rows[-1], ("or", "nor"): ones - 1, ("xor", "xnor"): parity}
    for (gate, inverted), wanted in ({("buf", "not"): 0b10} if inputs == 1 else plain).items():
        if table in (wanted, ones ^ wanted):
            return gate if table == wanted else inverted
    return None
