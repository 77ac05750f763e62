"""Run nextpnr, and stop it when its router has stopped making headway.

The router never gives up by itself. It is judged by its own counts and not by the clock, so the
verdict is the same on every machine. This file runs inside a job, with the standard library alone.
"""

import re
import subprocess
import sys
from dataclasses import dataclass, field
from itertools import pairwise

GAVE_UP = 75
"""The exit status for a routing that is hopeless."""
IMPATIENT = "--impatient"
"""Stands before the command, and sets `Headway.impatient`."""

_MOST_TRIES = 1_000_000
"""At one connection each. So many take about an hour."""
_PROGRESS = re.compile(r"Info: +(?P<routed>\d+) \|[ \d]+\|[ \d]+\| +(?P<waiting>\d+)\|")


@dataclass
class Headway:
    """Follows the number of connections that wait for a route.

    Routing one may rip up others. On a placement with room the queue shrinks all the while,
    though deep chains of adders gain only a few percent a pass. On a congested one it levels off.
    """

    span: int = 0
    """How many connections may be routed while the queue shrinks by less than 2 %."""
    mark: int = 0
    marked_at: int = 0
    impatient: bool = False
    """Also give up if, with 40 % still waiting, a pass gains under 40 % of the first one."""
    before_passes: list[int] = field(default_factory=list)

    def is_hopeless(self, line: str) -> bool:
        if not (progress := _PROGRESS.match(line)):
            return False
        routed, waiting = int(progress["routed"]), int(progress["waiting"])
        self.span = self.span or max(waiting, 20_000)
        if not self.marked_at or waiting <= 0.98 * self.mark:
            self.mark, self.marked_at = waiting, routed
        if routed >= self.span * len(self.before_passes):
            self.before_passes.append(waiting)
        stuck = routed - self.marked_at > self.span
        return stuck or self._is_too_slow() or (self.impatient and self._has_slowed())

    def verdict(self) -> str:
        if not self._is_too_slow():
            return f"About {self.mark:,} connections keep ripping each other up."
        before, after = self.before_passes[-2:]
        return (
            f"In {self.span:,} tries it got {max(0, before - after):,} connections further, and "
            f"{after:,} still wait. At that pace it would need over {_MOST_TRIES:,} more."
        )

    def _is_too_slow(self) -> bool:
        if len(self.before_passes) < 2:
            return False
        before, after = self.before_passes[-2:]
        return after > self.span / 2 and after * self.span > _MOST_TRIES * (before - after)

    def _has_slowed(self) -> bool:
        queue = self.before_passes
        gains = [before - after for before, after in pairwise(queue)]
        return bool(gains) and gains[-1] < 0.4 * gains[0] and queue[-1] > 0.4 * queue[0]


def main(command: list[str]) -> int:
    headway = Headway(impatient=command[0] == IMPATIENT)
    command = command[headway.impatient :]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as nextpnr:
        for line in nextpnr.stderr or ():
            print(line, end="", flush=True)
            if headway.is_hopeless(line):
                nextpnr.kill()
                print(headway.verdict())
                return GAVE_UP
    return nextpnr.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
