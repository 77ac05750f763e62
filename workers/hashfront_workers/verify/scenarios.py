"""What a core is put through. Each scenario varies one thing, so that a failure names its cause."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

from hashfront.domain.catalogue import Algorithm
from hashfront_workers.reference.model import Model
from hashfront_workers.verify.shape import Shape
from hashfront_workers.verify.stimulus import Program

TIMED_BLOCKS = (1, 2, 3, 4, 8, 16)
RANDOM_STATES = 6
BACK_TO_BACK = "messages back to back"
_RESETS = 12
_LONG_MESSAGE_BYTES = 8300  # carries a bit count into its third byte


class PowerUp(IntEnum):
    """The registers' state before reset, numbered as for +verilator+rand+reset."""

    ZEROS = 0
    ONES = 1
    RANDOM = 2


@dataclass(frozen=True)
class Scenario:
    title: str
    advice: str
    """What a failure here points to, given that all earlier scenarios passed."""
    program: Program
    power_up: PowerUp = PowerUp.ZEROS
    longest_stall: int = 0
    wait_for_offer: bool = False


@dataclass(frozen=True)
class Probe:
    """A scenario whose messages after the first are timed. Each of `slots` gets `blocks`."""

    scenario: Scenario
    blocks: int
    slots: int
    data: str


def longest_message(algorithm: Algorithm, blocks: int) -> int:
    """The bytes of the longest message of so many padded blocks; negative if there is none."""
    return blocks * algorithm.block_bits // 8 - algorithm.padding_bytes


def workload(model: Model, blocks: int, fill: Callable[[int], bytes]) -> list[bytes]:
    """The longest message of so many blocks, or as many messages if each has only one."""
    if model.message_bytes:
        return [fill(model.message_bytes) for _ in range(blocks)]
    return [fill(max(model.least_bytes, longest_message(model.algorithm, blocks)))]


class Scenarios:
    def __init__(self, shape: Shape, model: Model, seed: str) -> None:
        self.shape, self.model, self.rng = shape, model, random.Random(seed)
        self.block_bytes = model.block_bits // 8
        self.longest = partial(longest_message, shape.algorithm)

    def one_at_a_time(self, known: Sequence[bytes]) -> list[Scenario]:
        fresh = (self.rng.randbytes(self.model.message_bytes or n) for n in self._lengths())
        messages = [*self.model.examples, *known, *fresh]
        if self.model.known_messages:
            messages = [*self.model.known_messages, *known]
        program = self._program()
        for message in sorted(dict.fromkeys(messages), key=len):
            program.send([message])
            program.wait()
        title = "known answers and every padding boundary"
        title += " but the empty message" * bool(self.model.least_bytes)
        return [Scenario(title, "", self._end(program))]

    def probes(self) -> list[Probe]:
        fills: dict[str, Callable[[int], bytes]] = {
            "random data": self.rng.randbytes,
            "other random data": self.rng.randbytes,
            "zeros": bytes,
            "ones": lambda length: b"\xff" * length,
        }
        cases = [(blocks, self.shape.slots, data) for blocks in TIMED_BLOCKS for data in fills]
        if self.shape.slots > 1:
            cases += [(blocks, 1, "random data") for blocks in TIMED_BLOCKS[-2:]]
        probes = []
        for blocks, slots, data in cases:
            if self.longest(blocks) >= 0:
                program = self._program()
                # The first message after reset may be slower or faster than the rest.
                program.send(self.model.examples[:1])
                program.wait()
                program.send(*(workload(self.model, blocks, fills[data]) for _ in range(slots)))
                scenario = Scenario(
                    "counting cycles", _INTERLEAVED * (slots > 1), self._end(program)
                )
                probes.append(Probe(scenario, blocks, slots, data))
        return probes

    def stress(self, latency_cycles: int) -> list[Scenario]:
        """Pauses are scaled to a message's latency, so that they outlast any internal wait."""
        pause = min(2 * latency_cycles + 8, 20_000)
        stalled = "It is right without stalls. Check that it keeps its state while it waits for"
        return [
            Scenario(BACK_TO_BACK, _EARLY, self._burst(8, 0, pause)),
            *(
                Scenario("a message that joins another", _INTERLEAVED, self._joining(gap))
                for gap in ((0, pause) if self.shape.slots > 1 else ())
            ),
            Scenario(
                "stalls on the input", f"{stalled} in_valid_i.", self._burst(12, pause, pause)
            ),
            Scenario(
                "stalls on the output",
                f"{stalled} out_ready_i.",
                self._burst(12, 0, pause),
                longest_stall=pause,
            ),
            Scenario(
                "a receiver that waits for valid",
                "out_valid_o must not wait for out_ready_i.",
                self._burst(3, 0, pause),
                wait_for_offer=True,
            ),
            Scenario(
                "stalls on both streams",
                f"{stalled} either stream.",
                self._burst(12, pause, pause),
                longest_stall=pause,
            ),
            *(
                Scenario("power-up states", _UNRESET, self._burst(2, 0, 0), power_up)
                for power_up in (PowerUp.ONES, *[PowerUp.RANDOM] * RANDOM_STATES)
            ),
            Scenario(
                "reset in the middle of a message",
                _INTERRUPTED,
                self._resets(latency_cycles),
                PowerUp.RANDOM,
                longest_stall=latency_cycles // 2 + 1,
            ),
        ]

    def _lengths(self) -> list[int]:
        edges = [edge for n in range(1, 5) for edge in (self.longest(n), n * self.block_bytes)]
        lengths = {edge + step for edge in edges for step in (-1, 0, 1)}
        if self.shape.core.pads:
            lengths.update(range(self.block_bytes))
        lengths |= {1, _LONG_MESSAGE_BYTES}
        return sorted(length for length in lengths if length >= self.model.least_bytes)

    def _messages(self, count: int) -> list[list[bytes]]:
        """For each slot, short messages: most of them end a block, or start one."""

        def length() -> int:
            edge = self.longest(self.rng.randint(1, 3)) + self.rng.randint(0, 1)
            return max(0, self.rng.choice([edge, self.rng.randrange(3 * self.block_bytes)]))

        slots = range(self.shape.slots)
        return [[self.model.message(self.rng, length()) for _ in range(count)] for _ in slots]

    def _burst(self, count: int, longest_gap: int, then_idle: int) -> Program:
        program = self._program(longest_gap)
        program.send(*self._messages(count))
        return self._end(program, then_idle)

    def _joining(self, longest_gap: int) -> Program:
        """A message starts in an empty slot while the others are under way."""
        program = self._program(longest_gap)
        for lead in (1, 2, 3):
            lengths = [self.longest(self.rng.randint(4, 6)) for _ in range(self.shape.slots)]
            program.send(*([self.model.message(self.rng, n)] for n in lengths), lead=lead)
            program.wait()
        return self._end(program)

    def _resets(self, latency_cycles: int) -> Program:
        """Reset while loading, hashing and delivering, and hash a message after each."""
        program = self._program()
        for turn in range(_RESETS):
            program.send(*self._messages(1), cut=1.0 if turn % 2 else self.rng.random())
            program.idle(self.rng.randint(0, latency_cycles * (turn + 1) // _RESETS))
            program.reset()
            program.send(*self._messages(1))
            program.wait()
        return self._end(program)

    def _program(self, longest_gap: int = 0) -> Program:
        return Program(self.shape, self.model, self.rng, longest_gap)

    @staticmethod
    def _end(program: Program, idle_cycles: int = 4) -> Program:
        """Idling at the end gives a surplus digest word the time to show."""
        program.wait()
        program.idle(idle_cycles)
        return program


_EARLY = (
    "It is right when each message waits for the digest before it. Check that it takes no word "
    "of the next message until it can keep it."
)
_INTERLEAVED = "It is right with one message in flight. Check that the tags keep messages apart."
_UNRESET = (
    "It is right when all registers power up as 0, so it relies on a register that is not reset. "
    "`initial` values do not count: reset the register that is wrong in the waveform."
)
_INTERRUPTED = (
    "It is right from power-up, so a register that is not reset keeps something of the "
    "interrupted message."
)
