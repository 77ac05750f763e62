"""Simulate a circuit with the program in simulator/, and read how its nets switched.

Icarus runs the harness, and leaves the cells to that program, which is many times faster.
"""

import re
from array import array
from collections.abc import Sequence
from pathlib import Path

from hashfront.domain.words import ActivityModel
from hashfront_workers.flows.cells.activity import SAMPLES, Activity
from hashfront_workers.flows.cells.circuit import HIGH, LOW, UNKNOWN, Circuit, Net
from hashfront_workers.flows.cells.kit import TEMPLATES
from hashfront_workers.flows.cells.primitives import Kind, Primitive, port_bit, primitives
from hashfront_workers.flows.cells.timing import CLOCK
from hashfront_workers.sandbox.job import Job
from hashfront_workers.templates import render
from hashfront_workers.verify.gate_level import Extension, Simulated
from hashfront_workers.workspace import Workspace

_SOURCES = Path(__file__).parent / "simulator"
_SWITCHED = re.compile(r"^switched (\d+) (\S+)$", re.MULTILINE)
_PIN = f"{len(Kind)} 0 0 0 - 0"
"""The line of a net that no primitive drives."""


class Simulator:
    """`sources` and `extension` are the arguments of `simulate_mapped`."""

    def __init__(self, workspace: Workspace, circuit: Circuit, model: ActivityModel) -> None:
        ports = circuit.ports
        inputs = [name for name, port in ports.items() if port.direction == "input"]
        inputs.sort(key=lambda name: name != CLOCK)
        outputs = [name for name, port in ports.items() if port.direction == "output"]
        pins = [port_bit(one, bit) for one in inputs for bit in range(len(ports[one].nets))[::-1]]
        ends = [net for name in outputs for net in reversed(ports[name].nets)]
        drivers = primitives(circuit, model)
        drivers |= {LOW: Primitive(Kind.TABLE, [], 0), HIGH: Primitive(Kind.TABLE, [], 1)}
        self._circuit = circuit
        self._places = {net: place for place, net in enumerate([*drivers, *pins, UNKNOWN])}
        lines = [
            *map(self._listed, (pins, ends)),
            *(self._line(net, driver) for net, driver in drivers.items()),
            *[_PIN] * (len(pins) + 1),
        ]
        bits = {"input_bits": len(pins), "output_bits": len(ends)}
        shell = render(TEMPLATES / "shell.sv", ports=ports, inputs=inputs, outputs=outputs, **bits)
        self.sources = {"shell.sv": shell}
        files = {"circuit.txt": "\n".join(lines).encode()}
        self.extension = Extension(_build(workspace), files, "activity.bin")

    def activity(self, simulated: Simulated, cycles: int) -> dict[Net, Activity]:
        """In the window that it was asked to dump. Nets that are unknown are left out."""
        width, toggles, written = len(self._places), array("I"), simulated.dump or b""
        toggles.frombytes(written[: width * toggles.itemsize])
        history = (written[width * toggles.itemsize :] * -(-SAMPLES // cycles))[: width * SAMPLES]
        return {
            net: Activity(toggles[self._places[net]] / cycles, int(digits, 2))
            for net in self._circuit.drives
            if b"x" not in (digits := history[self._places[net] :: width])
        }

    def _line(self, net: Net, driver: Primitive) -> str:
        load_pf = drive.load_pf if (drive := self._circuit.drives.get(net)) else 0
        rows = f"{driver.table:0{2 ** len(driver.inputs)}b}"[::-1]
        delays = f"{driver.rise_ps} {driver.fall_ps}"
        return f"{driver.kind} {load_pf:.6f} {delays} {rows} {self._listed(driver.inputs)}"

    def _listed(self, nets: Sequence[Net]) -> str:
        undriven = self._places[UNKNOWN]
        return " ".join(map(str, [len(nets), *(self._places.get(net, undriven) for net in nets)]))


def switched_pf_since(simulated: Simulated, block: int) -> float:
    """The load of all toggles from a block's arrival to the end of the simulation."""
    found = _SWITCHED.findall(simulated.log)
    return float(found[-1][1]) - float(dict(found)[str(simulated.block_cycles[block])])


def _build(workspace: Workspace) -> bytes:
    sources = {path.name: path.read_bytes() for path in sorted(_SOURCES.iterdir())}
    tools = ["gxx", "iverilog"]
    job = Job("build the gate simulator", ["sh", "build.sh"], tools, sources, ["extension.vpi"])
    return workspace.run(job).check().output("extension.vpi")
