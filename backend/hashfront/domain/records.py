"""What the pipeline produces. These records are stored as JSON, so new fields need defaults."""

from typing import Literal

from pydantic import JsonValue

from hashfront.domain.layout import Layout
from hashfront.domain.words import ActivityModel, Effort, Outcome, Record, Target

ArtifactId = str
"""The SHA-256 of a stored file."""
CycleCount = int | float
"""Whole, unless a schedule repeats only every few blocks."""


class Step(Record):
    """One tool command, with everything that went in and came out."""

    name: str
    command: list[str]
    exit_status: int
    wall_s: float
    cpu_s: float
    peak_memory_mb: float
    log: ArtifactId | None = None
    """None in shipped data, which has no logs."""
    inputs: dict[str, ArtifactId] = {}
    outputs: dict[str, ArtifactId] = {}
    withheld: list[str] = []
    """Further inputs, which were not stored because they may not be shared."""


class Cycles(Record):
    per_block: CycleCount
    """The slope of the latency from 8 to 16 blocks."""
    overhead: CycleCount
    """What the latency of a long message has on top of `per_block` for each block."""
    by_blocks: dict[int, int]
    """The measured latency of messages of 1 to 4, 8 and 16 blocks."""
    messages_in_flight: int = 1
    single_message_per_block: CycleCount
    """`per_block` while the other slots are idle."""


class Mismatch(Record):
    """A wrong digest. All three are hexadecimal."""

    message: str
    expected: str
    actual: str


class Port(Record):
    direction: Literal["input", "output"]
    bits: int


class Netlist(Record):
    """An elaborated design: flat, word-level, with nothing undefined."""

    hash: ArtifactId
    """The RTLIL text. It holds no source positions, so comments do not change it."""
    verilog: ArtifactId
    ports: dict[str, Port]
    tag_bits: int = 0
    """Of the message tags at its pins."""
    block_ram: bool = False
    dsp: bool = False
    """Whether synthesis may use them."""


class Verification(Record):
    passed: bool
    error: str | None = None
    tool_failure: bool = False
    """Whether a tool broke, so that the failure says nothing about the design."""
    vectors: int = 0
    """How many digests were compared."""
    skipped_vectors: int = 0
    """Known answers whose length is not a whole number of bytes."""
    checks: list[str] = []
    """The scenarios that passed, in words."""
    mismatch: Mismatch | None = None
    waveform: ArtifactId | None = None
    """A VCD file of the failure."""
    fix: dict[str, JsonValue] = {}
    """Keys of the manifest, as they should be to put the diagnosed cause right."""
    holding_register: bool = False
    """Whether the core needs its input held, and was given a register for that."""
    cycles: Cycles | None = None
    core_cycles_per_block: CycleCount | None = None
    netlist: Netlist | None = None
    steps: list[Step] = []


class Settings(Record):
    """All that tells one attempt on a netlist and a technology from another."""

    recipe: str
    seed: int | None = None
    clock_target_mhz: float | None = None
    options: dict[str, bool | int | float | str] = {}
    area_to_beat: float | None = None
    """An attempt that is larger after synthesis cannot win, and ends there as `cancelled`."""

    def implements_as(self, other: "Settings") -> bool:
        """Whether the two differ in nothing that bears on the figures but the seed."""
        mine = (self.recipe, self.clock_target_mhz, self.options)
        return mine == (other.recipe, other.clock_target_mhz, other.options)


class CellUse(Record):
    count: int
    area: float
    """Of all of them, in the technology's area unit."""


class PathPoint(Record):
    name: str
    kind: str
    """A cell type, or `routing`."""
    delay_ns: float
    arrival_ns: float


class Figures(Record):
    """What an attempt measured. An unmeasured figure is None, never 0."""

    area: float
    fmax_mhz: float | None = None
    luts: int | None = None
    registers: int | None = None
    brams: int | None = None
    dsps: int | None = None
    slices_min: int | None = None
    cells: dict[str, CellUse] = {}
    critical_path: list[PathPoint] = []
    layout: Layout | None = None


class Attempt(Record):
    settings: Settings
    outcome: Outcome
    error: str | None = None
    figures: Figures | None = None
    """Present when measured. A design that does not fit or route keeps its area."""
    mapped_netlist: ArtifactId | None = None
    tool_versions: dict[str, str] = {}
    steps: list[Step] = []


class Power(Record):
    activity_model: ActivityModel
    dynamic_mw: float
    """At the attempt's Fmax."""
    leakage_mw: float
    annotation_coverage: float
    """The share of pins whose activity came from the simulation, from 0 to 1."""


class SignOff(Record):
    """The checks on a run's winning attempt."""

    error: str | None = None
    messages_hashed: int = 0
    """By the mapped netlist. 0 where its cells have no simulation models."""
    power: Power | None = None
    synthesis_power: Power | None = None
    """Of a layout's netlist as synthesis left it, at the Fmax that it had then."""
    steps: list[Step] = []


class RunRequest(Record):
    """A run's choices, with every default filled in."""

    technology: str
    interface: str
    optimization_target: Target = Target.THROUGHPUT_PER_AREA
    effort: Effort = Effort.QUICK
    activity_model: ActivityModel | None = None


class Measurement(Record):
    """A finished run, with its provenance."""

    variant: str
    source_hash: str
    wrapper_hash: str | None = None
    """Of what stands between a shipped result's sources and its netlist."""
    request: RunRequest
    outcome: Outcome
    error: str | None = None
    verification: Verification | None = None
    attempts: list[Attempt] = []
    best: int | None = None
    """The index in `attempts` of the one that stands for the run."""
    sign_off: SignOff | None = None

    @property
    def best_attempt(self) -> Attempt | None:
        return None if self.best is None else self.attempts[self.best]


class Draft(Record):
    """A manifest that was worked out from a core's sources."""

    manifest: str
    verified: bool = False
    error: str | None = None
    """What stands in the way, if it is not verified."""
