"""Why a core stands worse against a paper's yardstick here than it does in the paper.

Throughput per area is frequency times bits per cycle over area, so the gap is those three factors.
"""

import math
from typing import NamedTuple

from hashfront.domain.measures import MEASURES
from hashfront.domain.paired import PairedRow, PairedTable
from hashfront.domain.study import Yardstick

_NOTABLE = 0.9
"""Of the paper's ratio. Noise and another library explain a smaller gap."""


class _Factors(NamedTuple):
    """Each is measured over printed, and the more the better."""

    frequency: float
    cycles: float
    area: float


def shortfalls(table: PairedTable, yardstick: Yardstick) -> str:
    """A sentence for each core that falls clearly short. Empty if none does."""
    found = {row.variant: _factors(row, yardstick.area) for row in table.rows}
    if not (base := found[yardstick.variant]):
        return ""
    sentences = []
    for variant, own in found.items():
        if not own:
            continue
        shares = _Factors(*(mine / other for mine, other in zip(own, base, strict=True)))
        if (share := round(math.prod(shares), 2)) < _NOTABLE:
            sentences.append(
                f"{variant} has {share:.2f} of the paper's ratio: {shares.frequency:.2f} from "
                f"frequency, {shares.cycles:.2f} from cycles and {shares.area:.2f} from area. "
                f"It runs at {own.frequency:.2f} times the paper's frequency."
            )
    opening = (
        f"The yardstick, {yardstick.variant}, runs at {base.frequency:.2f} times the paper's "
        "frequency. A core's ratio is its throughput per area over the yardstick's."
    )
    return " ".join([opening, *sentences, yardstick.note]).strip() if sentences else ""


def _factors(row: PairedRow, area: str) -> _Factors | None:
    ratios = []
    for measure in (MEASURES[name] for name in ("fmax", "throughput", area)):
        printed = measure.printed(row.published) if row.published else None
        if not (printed and (measured := measure.counted(row.result))):
            return None
        ratios.append(measured / printed)
    frequency, throughput, size = ratios
    return _Factors(frequency, throughput / frequency, 1 / size)
