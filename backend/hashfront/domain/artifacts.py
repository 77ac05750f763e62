"""Which stored files a record depends on, and which of them a finished run must keep."""

import hashlib
import json
import re
from collections.abc import Iterator
from typing import Any

from hashfront.domain.records import ArtifactId, Measurement

_ID = re.compile(r"\b[0-9a-f]{64}\b")
_FIELDS = {
    *("log", "inputs", "outputs", "hash", "verilog"),
    *("mapped_netlist", "waveform", "cell_power"),
}


def mentioned(text: str) -> set[ArtifactId]:
    """All that look like artifacts in a record's JSON. Some may be other hashes."""
    return set(_ID.findall(text))


def of_stored(key: str, value: bytes) -> tuple[set[ArtifactId], set[ArtifactId]]:
    """What a stored value mentions, and what of that it is useless without.

    A cached record has a key of its own. A file is stored under its hash, and needs nothing.
    """
    if not value.startswith(b"{") or hashlib.sha256(value).hexdigest() == key:
        return set(), set()
    try:
        record = json.loads(value)
    except ValueError:
        return set(), set()
    named = mentioned(value.decode())
    return named, named & set(_in_fields(record))


def _in_fields(value: Any, wanted: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for field, part in value.items():
            yield from _in_fields(part, wanted or field in _FIELDS)
    elif isinstance(value, list):
        for part in value:
            yield from _in_fields(part, wanted)
    elif wanted and isinstance(value, str):
        yield value


def readable(run: Measurement) -> set[ArtifactId]:
    """Its logs and waveform. A step's other files can hold a library that may not be shared."""
    logs = [step.log for step in run.all_steps]
    waveform = run.verification.waveform if run.verification else None
    return set(filter(None, [*logs, waveform]))


def worth_keeping(run: Measurement) -> set[ArtifactId]:
    from hashfront.domain.bundle import needed_files  # Late, since no verification needs results.

    return readable(run) | needed_files(run)
