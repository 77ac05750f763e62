"""Which nextpnr runs: the toolchain's WebAssembly build, or a native one that the user names."""

import re
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hashfront.domain.words import Outcome
from hashfront.settings import environment
from hashfront_workers import toolchain
from hashfront_workers.flows.fpga.family import Device
from hashfront_workers.sandbox.job import Guest, Job
from hashfront_workers.toolchain.nextpnr import NEXTPNR_VERSION
from hashfront_workers.workspace import Done, StepFailed

NATIVE_VARIABLE = "HASHFRONT_NEXTPNR"
"""The folder with the native programs."""
_VERSION = re.compile(r"\(Version (?:nextpnr-)?(?P<build>(?P<release>[\d.]+)[^)]*)\)")

_NO_ROOM = re.compile(
    r"^ERROR: ((?:Unable to (?:place|find legal)|Failed to expand region).*)", re.MULTILINE
)
_SITES = re.compile(r"^Info:\s+(\w+):\s+(\d\d+)/\s*(\d+)\s+\d+%$", re.MULTILINE)


@dataclass(frozen=True)
class Nextpnr:
    program: str
    versions: Mapping[str, str]
    guest: Guest | None = None
    unavailable: str | None = None

    def job(
        self, name: str, command: Sequence[str], inputs: Mapping[str, bytes], *outputs: str
    ) -> Job:
        if self.guest is None:
            return Job(name, command, [self.program], inputs, outputs)
        # The toolchain does not know this build, so an input brings it into the cache key.
        version = {"nextpnr-version.txt": self.versions[self.program].encode()}
        return Job(name, command, [], {**inputs, **version}, outputs, guest=self.guest)


def nextpnr_for(device: Device) -> Nextpnr:
    if folder := environment().nextpnr:
        name = device.program.removeprefix("yowasp-").removesuffix("-gowin")
        return _native(folder.expanduser().absolute() / name)
    missing = f"Not installed: {device.component.title}. Run `hashfront setup`."
    return Nextpnr(
        device.program,
        toolchain.tool_versions(device.program),
        unavailable=None if device.component.installed else missing,
    )


def check_room(done: Done) -> Done:
    """As `Done.check`, for a step that places."""
    if done.step.exit_status and (complaint := _NO_ROOM.search(done.log)):
        cause = complaint[1].partition(", check constraints")[0].rstrip(".")
        said = f"The placer found no room: {cause}.{_fullest(done.log)}"
        raise StepFailed(said, Outcome.DOES_NOT_FIT)
    return done.check()


def _fullest(log: str) -> str:
    """A LUT and a flip-flop share a site only if one feeds the other, so the area hides this."""
    sites = [(int(used), int(there), name) for name, used, there in _SITES.findall(log)]
    used, there, name = max(sites, key=lambda site: site[0] / (site[1] or 1), default=(0, 1, ""))
    said = f" After packing, it takes {used:,} of the device's {there:,} sites of type {name}."
    return said if name else ""


@cache
def _native(program: Path) -> Nextpnr:
    def refuse(cause: str) -> Nextpnr:
        fix = f"Set {NATIVE_VARIABLE} to a folder with release {NEXTPNR_VERSION}, or unset it."
        return Nextpnr(program.name, {}, unavailable=f"{cause} {fix}")

    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, check=False)
    except OSError as error:
        return refuse(f"Cannot run {program}: {error.strerror}.")
    version = _VERSION.search(said.stdout + said.stderr)
    if version is None or version["release"] != NEXTPNR_VERSION:
        return refuse(f"{program} has the version {version['build'] if version else 'unknown'}.")
    beside = (program.parents[1] / name for name in ("lib", "libexec", "share"))
    guest = Guest(str(program), libraries=[str(folder) for folder in beside if folder.is_dir()])
    return Nextpnr(program.name, {program.name: version["build"]}, guest)
