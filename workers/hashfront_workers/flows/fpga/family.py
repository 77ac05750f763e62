"""The data that describes an FPGA technology."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from hashfront.domain.words import Target
from hashfront_workers.flows.adders.fabric import LogicFabric
from hashfront_workers.flows.fpga.spread.placement import Fabric, Grid
from hashfront_workers.flows.fpga.timing.coverage import Exemptions, Supplement
from hashfront_workers.toolchain.component import Component

TEMPLATES = Path(__file__).parent / "templates"
ROUTE_THROUGH = "route-through"
"""Stands for a LUT that only passes a signal on. A script lists them in route-throughs.txt."""


@dataclass(frozen=True)
class Use:
    """What a cell takes of a device, or what a device has."""

    luts: int = 0
    registers: int = 0
    brams: int = 0
    dsps: int = 0


def each(names: str, use: Use) -> dict[str, Use]:
    return dict.fromkeys(names.split(), use)


@dataclass(frozen=True)
class Recipe:
    abc: str | None = None
    """The ABC9 script. None leaves the mapping to Yosys."""
    wide_luts: bool = False
    """Whether a slice's multiplexers may join LUTs into wider ones."""
    sums: Literal["timed", "small"] | None = None
    """What the adders' passes rebuild sums for. None leaves the adders to Yosys."""


@dataclass(frozen=True)
class Choice:
    """Recipes that differ in their adders. Each is synthesized, and the best estimate goes on."""

    recipes: Sequence[str]
    """A design that has no work for the passes gets the last alone, which has none."""
    target: Target


@dataclass(frozen=True)
class Family:
    """How Yosys maps to a family, and how its cells are counted."""

    script: str
    """The template that maps `measured`."""
    recipes: Mapping[str, Recipe]
    preferences: Mapping[Target, Sequence[str]]
    """The recipes to try for each optimization target, the most promising first."""
    cells: Mapping[str, Use]
    """Every cell type that synthesis may leave. Any other fails the attempt."""
    slice: Use
    models: Sequence[str]
    """The files in Yosys's data folder with the cells' simulation models."""
    model_options: Sequence[str] = ()
    """What Icarus needs to read them."""
    values: Mapping[str, object] = field(default_factory=dict)
    """For the script, whatever the recipe."""
    logic: LogicFabric | None = None
    """For the adders' passes and the estimate. Without it there are neither."""
    choices: Mapping[str, Choice] = field(default_factory=dict)
    """Their names stand wherever a recipe's does."""


@dataclass(frozen=True)
class Die:
    options: Sequence[str]
    """Those that select it in nextpnr."""
    grid: Grid | None
    capacity: Use


@dataclass(frozen=True)
class ClockPin:
    """For a family on which nextpnr chooses no pin by itself."""

    buffer: str
    """The input buffer's cell type."""
    option: str
    """What names the constraint file in nextpnr, short of the file's name."""
    constraint: str


@dataclass(frozen=True)
class Device:
    """How nextpnr places and routes on a device."""

    component: Component
    program: str
    """Also its name among the component's versions."""
    die: Die
    smaller_dies: Sequence[Die]
    """Of the same fabric, the smallest first. The static placer's time grows with the die, however
    empty, so it works on the smallest that has room and the result moves over when it is spread."""
    fabric: Fabric | None
    """Without one, a placement is not spread, and one call of nextpnr places and routes."""
    libraries: Sequence[str]
    """The files in Yosys's data folder that declare the cells."""
    register: str
    """A plain flip-flop for the harness: a Verilog module and its parameters."""
    register_pins: tuple[str, str, str]
    """Its clock, input and output."""
    lut_site: str
    register_site: str
    """What nextpnr's utilization report calls the two."""
    more_lut_sites: Mapping[str, int] = field(default_factory=dict)
    """Other sites of that report, and how many LUTs each takes."""
    register_ties: str = ""
    """Connections that hold the other pins of the harness's flip-flop still."""
    clock_pin: ClockPin | None = None
    fixes: Sequence[str] = ()
    """A Yosys script and the files that it reads, for what nextpnr would refuse as it is."""
    heap_density: float | None = None
    """How full the heap placer may make a region, on a family where that can be chosen."""
    always_dense: bool = False
    """Whether nothing thins a placement out, so that a router which slows down will not recover."""
    supplements: Sequence[Supplement] = ()
    """The delays that nextpnr leaves out. Cell types, here and below, are those after packing."""
    exemptions: Exemptions = field(default_factory=Exemptions)
    untimed: Mapping[str, str] = field(default_factory=dict)
    """The cell types that are known to lack delays, and what users call them. A path that is
    dropped at one costs the design its Fmax. A path that is dropped elsewhere fails the attempt."""
    absorbed: Sequence[str] = ()
    """Mapped cells that packing may fold into the pins that they drive."""
