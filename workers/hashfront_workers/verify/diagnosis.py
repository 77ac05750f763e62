"""Try the usual causes of wrong digests, and say which fits."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pydantic import JsonValue

from hashfront.domain.manifest import MANIFEST, Variant
from hashfront.domain.manifest_text import assignment
from hashfront.domain.order import Order, arranged, likely_orders
from hashfront_workers.reference import models
from hashfront_workers.reference.model import Model
from hashfront_workers.verify.scenarios import Scenario
from hashfront_workers.verify.shape import InputMode, Shape
from hashfront_workers.verify.simulator import Simulator
from hashfront_workers.verify.stimulus import Program
from hashfront_workers.verify.trace import Fault, judge

_PROBE_BYTES = 24
_LEAST_BYTES = 16
"""That two digests of different sizes must share."""


@dataclass(frozen=True)
class Diagnosis:
    text: str
    fix: dict[str, JsonValue]
    """The keys that the manifest should have."""


def diagnose(
    simulator: Simulator, shape: Shape, model: Model, variant: Variant, mode: InputMode
) -> Diagnosis | None:
    # Whole words, so that no order moves a byte past the message's end.
    length = _PROBE_BYTES + -_PROBE_BYTES % (shape.in_bits // 8)
    probe = random.Random(0).randbytes(model.message_bytes or length)
    message = max(model.known_messages or [probe], key=lambda one: len(set(one)))
    expected = dict(_expectations(model, message))
    for in_order, lanes in _answers(simulator, shape, model, message, mode):
        for out_order in _candidates(variant.output_order, shape.out_bits):
            digest = _reordered(lanes, shape.out_bits // 8, variant.output_order, out_order)
            for cause, wanted in expected.items():
                shared = min(len(digest), len(wanted))
                if digest[:shared] == wanted[:shared] and (not cause or shared >= _LEAST_BYTES):
                    return _diagnosis(variant, cause, input_order=in_order, output_order=out_order)
    return None


def diagnose_haste(shape: Shape, variant: Variant, advice: str) -> Diagnosis | None:
    """For a core that goes wrong only when a message follows another at once."""
    if variant.style != "native" or variant.one_at_a_time or shape.slots > 1:
        return None
    line = assignment("one_at_a_time", True)
    return Diagnosis(f"{advice} Or add `{line}` to {MANIFEST}.", {"one_at_a_time": True})


def _expectations(model: Model, message: bytes) -> Iterator[tuple[str, bytes]]:
    yield "", model.digest(message)
    if model.known_messages or model.yardstick:
        return
    twice = model.digest(b"".join(block.data for block in model.pad(message)))
    yield 'Padding is done twice: the core pads by itself. Set padding = "internal".', twice
    for other in models().values():
        if other.id != model.id and not other.yardstick:
            cause = f"The core computes {other.id}, not {model.id}: {_difference(model, other)}."
            yield f'{cause} Set algorithm = "{other.id}".', other.digest(message)


def _difference(model: Model, other: Model) -> str:
    if other.family != model.family:
        return "another function"
    if other.digest_bits != model.digest_bits:
        return "another digest size"
    if other.pad(b"") != model.pad(b""):
        return f"it has the padding of {other.title}, not of {model.title}"
    return "another version from the competition"


def _candidates(current: Order, bits: int) -> list[Order]:
    return [
        current,
        *(one for one in likely_orders(bits) if one.lanes(bits) != current.lanes(bits)),
    ]


def _answers(
    simulator: Simulator, shape: Shape, model: Model, message: bytes, mode: InputMode
) -> Iterator[tuple[Order, bytes]]:
    """What the core answers, as if its manifest had each input order. Nothing is built again."""
    for order in _candidates(shape.core.input_order, shape.in_bits):
        program = Program(replace(shape, pretended_order=order), model, random.Random(0))
        program.send([message])
        program.wait()
        (trace,) = simulator.traces([Scenario("", "", program)], mode)
        try:
            judge(program, trace, lambda message: b"no digest")
        except Fault as fault:
            if fault.mismatch:
                yield order, bytes.fromhex(fault.mismatch.actual)


def _reordered(digest: bytes, word_bytes: int, current: Order, order: Order) -> bytes:
    padded = digest + bytes(-len(digest) % word_bytes)
    words = (padded[at : at + word_bytes] for at in range(0, len(padded), word_bytes))
    return b"".join(arranged(arranged(word, current), order) for word in words)[: len(digest)]


def _diagnosis(variant: Variant, cause: str, **orders: Order) -> Diagnosis | None:
    fix: dict[str, JsonValue] = {
        key: order.written for key, order in orders.items() if order != getattr(variant, key)
    }
    lines = " and ".join(f"`{assignment(*item)}`" for item in fix.items())
    advice = f"The bytes are in another order. Add {lines} to {MANIFEST}." if fix else ""
    return Diagnosis(f"{cause} {advice}".strip(), fix) if cause or fix else None
