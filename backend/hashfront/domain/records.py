"""What the pipeline produces. These records are stored as JSON, so new fields need defaults."""

from hashfront.domain.breakdown import Breakdown
from hashfront.domain.layout import Layout
from hashfront.domain.step import ArtifactId, Step
from hashfront.domain.verification import CycleCount, Cycles, Mismatch, Netlist, Port, Verification
from hashfront.domain.words import ActivityModel, Effort, NetlistCheck, Outcome, Record, Target

__all__ = [
    "ArtifactId",
    "Attempt",
    "CellUse",
    "CycleCount",
    "Cycles",
    "Draft",
    "Figures",
    "Measurement",
    "Mismatch",
    "Netlist",
    "PathPoint",
    "Port",
    "Power",
    "RunRequest",
    "Settings",
    "SignOff",
    "Step",
    "Verification",
]


class Settings(Record):
    """All that tells one attempt on a netlist and a technology from another."""

    recipe: str
    seed: int | None = None
    clock_target_mhz: float | None = None
    options: dict[str, bool | int | float | str] = {}
    area_to_beat: float | None = None
    """An attempt that is larger after synthesis cannot win, and ends there as `cancelled`."""
    order: int | None = None
    """Seeds the order of the netlist, where that is not left to the flow."""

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
    no_fmax_reason: str | None = None
    """Why a technology with timing gives this design no frequency."""
    luts: int | None = None
    registers: int | None = None
    brams: int | None = None
    dsps: int | None = None
    slices_min: int | None = None
    clock_gates: int | None = None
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
    """By the mapped netlist. 0 where it was proved instead, or its cells have no models."""
    check: NetlistCheck | None = None
    """Empty where a flow does not say, as in runs that are older than the proof."""
    no_proof_reason: str | None = None
    power: Power | None = None
    synthesis_power: Power | None = None
    """Of a layout's netlist as synthesis left it, at the Fmax that it had then."""
    cell_power: ArtifactId | None = None
    """A JSON file with each cell's share of the power in mW, by its name in the netlist."""
    steps: list[Step] = []

    @property
    def netlist_check(self) -> NetlistCheck:
        unsaid = NetlistCheck.PLAIN_SIMULATION if self.messages_hashed else NetlistCheck.NONE
        return self.check or unsaid


class RunRequest(Record):
    """A run's choices, with every default filled in."""

    technology: str
    interface: str
    optimization_target: Target = Target.THROUGHPUT_PER_AREA
    effort: Effort = Effort.QUICK
    activity_model: ActivityModel | None = None
    algorithm: str | None = None
    """Of a core with several functions, the one to measure. None for the variant's own."""


class Measurement(Record):
    """A finished run, with its provenance."""

    variant: str
    source_hash: str
    wrapper_hash: str | None = None
    """Of what stood between its sources and its netlist."""
    structure_hash: str | None = None
    """Of a shipped result's netlist, without its names and order."""
    flow_revision: str | None = None
    request: RunRequest
    outcome: Outcome
    error: str | None = None
    verification: Verification | None = None
    attempts: list[Attempt] = []
    best: int | None = None
    """The index in `attempts` of the one that stands for the run."""
    sign_off: SignOff | None = None
    breakdown: Breakdown | None = None
    """Of the best attempt. Results from before there was one have none."""

    @property
    def best_attempt(self) -> Attempt | None:
        return None if self.best is None else self.attempts[self.best]

    @property
    def flow_steps(self) -> list[Step]:
        """Of every attempt and of the sign-off."""
        return [step for part in (*self.attempts, self.sign_off) if part for step in part.steps]

    @property
    def all_steps(self) -> list[Step]:
        return [*(self.verification.steps if self.verification else ()), *self.flow_steps]


class Draft(Record):
    """A manifest that was worked out from a core's sources."""

    manifest: str
    verified: bool = False
    error: str | None = None
    """What stands in the way, if it is not verified."""
