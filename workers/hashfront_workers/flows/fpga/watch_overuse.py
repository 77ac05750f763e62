"""Run nextpnr with its second router, and stop it when that has stopped making headway.

That router lets nets share wires at first, and raises the price of a shared wire in each round
until none is shared. It never gives up by itself. This file runs inside a job, with the standard
library alone.
"""

import re
import subprocess
import sys
from collections.abc import Sequence

GAVE_UP = 75
"""The exit status for a routing that is hopeless."""

_LEAST_GAIN = 0.15
_ROUNDS = 8
"""In so many, a design that routes first gains 30 % or more, and one that cannot under 10 %."""
_LATE_ROUNDS = 40
"""The same, once nine tenths of the shared wires are gone. Gains then come in fits."""
_FEW_WIRES = 200
"""Below this, rounds are quick and the count wavers."""
_MOST_ROUNDS = 1000
_PROGRESS = re.compile(r"Info: +iter=\d+ wires=\d+ overused=(?P<wires>\d+)")


def is_hopeless(overused: Sequence[int]) -> bool:
    """Given the number of shared wires after each round."""
    fewest = min(overused)
    rounds = _ROUNDS if fewest > overused[0] / 10 else _LATE_ROUNDS
    if len(overused) <= rounds or not fewest:
        return False
    stuck = fewest > max(_FEW_WIRES, (1 - _LEAST_GAIN) * min(overused[:-rounds]))
    return stuck or len(overused) >= _MOST_ROUNDS


def main(command: list[str]) -> int:
    overused: list[int] = []
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as nextpnr:
        for line in nextpnr.stderr or ():
            print(line, end="", flush=True)
            if progress := _PROGRESS.match(line):
                overused.append(int(progress["wires"]))
                if is_hopeless(overused):
                    nextpnr.kill()
                    print(f"After {len(overused)} rounds, nets still share {overused[-1]:,} wires.")
                    return GAVE_UP
    return nextpnr.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
