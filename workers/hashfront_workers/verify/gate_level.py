"""Hash messages with a mapped netlist, in Icarus Verilog."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from hashfront_workers.reference import models
from hashfront_workers.sandbox.job import Job, Limits
from hashfront_workers.templates import render
from hashfront_workers.verify.elaborate import TEMPLATES
from hashfront_workers.verify.lengths import longest_message, workload
from hashfront_workers.verify.scenarios import Scenario
from hashfront_workers.verify.shape import InputMode, shape_at_pins
from hashfront_workers.verify.simulator import harness_sources, plusargs
from hashfront_workers.verify.stimulus import Message, Program
from hashfront_workers.verify.subject import Subject
from hashfront_workers.verify.trace import PATIENCE_CYCLES, Fault, judge
from hashfront_workers.workspace import StepFailed, Workspace

# With delays, the largest shipped netlists take most of this for a cycle.
_WALL_S_PER_CYCLE = 0.5
_DUMP_MB_PER_CYCLE = 0.25
_SHORT_STALL = 6
_CYCLES_TO_RESET = 50


@dataclass(frozen=True)
class Extension:
    """A VPI module that `measured` calls. It makes the dump itself, while `bench.watching`."""

    module: bytes
    inputs: Mapping[str, bytes]
    dump_file: str


@dataclass(frozen=True)
class Simulated:
    messages_hashed: int
    dump: bytes | None
    """If one was asked for: an FST file, or an extension's own."""
    block_cycles: list[int]
    """The cycle in which the first word of each block was accepted, for the first slot."""
    start_ns: float
    """The rising edge that ends cycle `n` comes at `start_ns + n * period_ns`."""
    log: str = ""


def simulate_mapped(
    workspace: Workspace,
    subject: Subject,
    sources: Mapping[str, bytes],
    *,
    blocks: Sequence[int] = (1, 2),
    options: Sequence[str] = (),
    period_ns: float = 10.0,
    dump: tuple[int, int] | None = None,
    calls: Sequence[tuple[str, int, int | None]] = (),
    extension: Extension | None = None,
) -> Simulated:
    """Hash one random message of each length in `blocks` per slot, back to back, unstalled.

    `sources` are Verilog files, in order: the cell models and a module `measured` with the
    subject's ports, which the harness instantiates as `bench.harness.measured`. Their registers
    must change by non-blocking assignment or after a delay. `options` go to iverilog. Inputs
    change just after the rising edge, and hold still while they are not accepted. `period_ns`
    is a multiple of 0.002. `dump` asks for the nets of `measured` from one block's arrival to
    another's. `calls`, each an algorithm and the bytes in and out, take the place of `blocks`.
    A wrong digest raises `StepFailed`.
    """
    program = _program(subject)
    model, rng, shape = program.model, program.rng, program.shape
    lengths = [max(0, longest_message(model.algorithm, count)) for count in blocks]
    checked = [model.message(rng, length) for length in lengths if model.known_messages]
    fresh = [
        [message for count in blocks for message in workload(model, count, rng.randbytes)]
        for _ in range(shape.slots)
    ]
    called = [Message(rng.randbytes(size), None, out, models()[name]) for name, size, out in calls]
    queues = [called or list(map(Message, [*messages, *checked])) for messages in fresh]
    program.send(*queues)
    program.wait()
    scenario = Scenario("", "", program)
    return _simulate(workspace, subject, sources, scenario, options, extension, period_ns, dump)


def simulate_with_stalls(
    workspace: Workspace,
    subject: Subject,
    sources: Mapping[str, bytes],
    *,
    options: Sequence[str] = (),
    extension: Extension | None = None,
) -> Simulated:
    """Reset in the middle of a message, then hash two per slot with stalls on both streams.

    The arguments are those of `simulate_mapped`. A wrong digest raises `StepFailed`.
    """
    program = _program(subject, _SHORT_STALL)
    model, cycles = program.model, subject.cycles
    block_cycles = round(cycles.per_block) if cycles else _SHORT_STALL

    def messages(blocks: int) -> list[list[bytes]]:
        length = max(0, longest_message(model.algorithm, blocks))
        return [[model.message(program.rng, length)] for _ in range(program.shape.slots)]

    program.send(*messages(1), cut=1.0)
    program.idle(min(block_cycles // 2, _CYCLES_TO_RESET))
    program.reset()
    program.send(*messages(2))
    # The last word comes so late that the core has run out of work.
    last_word = program.lines.pop()
    program.idle(block_cycles + _SHORT_STALL)
    program.lines.append(last_word)
    program.send(*messages(1))
    program.wait()
    scenario = Scenario("", "", program, longest_stall=_SHORT_STALL, wait_for_offer=True)
    return _simulate(workspace, subject, sources, scenario, options, extension)


def _program(subject: Subject, longest_gap: int = 0) -> Program:
    model = subject.model
    shape = shape_at_pins(model.algorithm, subject.variant, subject.interface, subject.netlist)
    return Program(shape, model, random.Random(model.id), longest_gap)


def _simulate(
    workspace: Workspace,
    subject: Subject,
    sources: Mapping[str, bytes],
    scenario: Scenario,
    options: Sequence[str],
    extension: Extension | None,
    period_ns: float = 10.0,
    dump: tuple[int, int] | None = None,
) -> Simulated:
    program, model, shape = scenario.program, subject.model, scenario.program.shape
    marks = [mark for sent in program.sent if sent.tag == 0 for mark in sent.marks]
    fst_file = "activity.fst" if dump and not extension else None
    dump_file = extension.dump_file if dump and extension else fst_file
    extras = {"extension.vpi": extension.module, **extension.inputs} if extension else {}
    bench = render(
        TEMPLATES / "bench.sv",
        half_period_ns=period_ns / 2,
        fst_file=fst_file,
        marks=[marks[block] for block in dump or ()],
    )
    # Verification allowed this much, so a core that passed it cannot be too slow here.
    patience = max(subject.patience_cycles, PATIENCE_CYCLES if subject.cycles else 0)
    own = {"bench.sv": bench, **harness_sources(shape)}
    script = render(
        TEMPLATES / "simulate_mapped.sh",
        options=options,
        sources=[name for name in (*own, *sources) if not name.endswith(".svh")],
        arguments=plusargs(0, scenario, InputMode.QUIET, patience),
        fst=bool(fst_file),
        extended=bool(extension),
    )
    inputs = {"simulate_mapped.sh": script, "0.stimulus": program.text, **own, **sources, **extras}
    job = Job(
        name="simulate the mapped netlist",
        command=["sh", "simulate_mapped.sh"],
        tools=["iverilog"],
        inputs=inputs,
        outputs=["0.trace", *filter(None, [dump_file])],
        limits=_limits(subject, program),
    )
    done = workspace.run(job, keep=dump is None).check()
    try:
        observed = judge(program, done.output("0.trace").decode(), model.digest)
    except Fault as fault:
        wrong = fault.mismatch
        digests = f": expected {wrong.expected}, got {wrong.actual}" if wrong else ""
        raise StepFailed(f"The mapped netlist fails verification. {fault}{digests}.") from None
    return Simulated(
        messages_hashed=observed.compared,
        dump=done.output(dump_file) if dump_file else None,
        block_cycles=[observed.mark_cycles[mark] for mark in marks],
        start_ns=period_ns / 2,
        log=done.log,
    )


def _limits(subject: Subject, program: Program) -> Limits:
    """The usual ones, and more for each cycle that the core is known to need."""
    usual, cycles = Limits(), subject.cycles
    if cycles is None:
        return usual
    size = subject.model.block_bits // 8
    blocks = [sent.blocks + sent.output_bytes // size for sent in program.sent if sent.tag == 0]
    needed = sum(max(cycles.latency(count), cycles.period_of_blocks(count)) for count in blocks)
    return replace(
        usual,
        wall_s=usual.wall_s + _WALL_S_PER_CYCLE * needed,
        output_mb=usual.output_mb + min(4 * usual.output_mb, round(_DUMP_MB_PER_CYCLE * needed)),
    )
