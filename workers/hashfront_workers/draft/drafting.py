"""Try the likely manifests of a core until one verifies."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from hashfront.domain.catalogue import Catalogue
from hashfront.domain.design import Design, read_designs
from hashfront.domain.manifest import MANIFEST
from hashfront.domain.manifest_text import manifest_text
from hashfront.domain.records import Draft, Verification
from hashfront.domain.words import InputError
from hashfront_workers.draft.guess import Fields, guesses
from hashfront_workers.draft.units import Top, find_tops
from hashfront_workers.verify.elaborate import read, read_ports
from hashfront_workers.verify.rejection import Rejected
from hashfront_workers.verify.verification import verify_design
from hashfront_workers.workspace import StepFailed, Workspace

MOST_TOPS = 24
MOST_TRIES = 10
_TRIES_PER_TOP = 5
_FIXES = 2  # the byte orders, then the pace of messages


def variant_name(text: str) -> str:
    return re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-_")[:64] or "my-core"


def draft(
    workspace: Workspace,
    files: Mapping[str, bytes],
    algorithm: str,
    catalogue: Catalogue,
    top: str | None = None,
) -> Draft:
    """`files` are by their paths from the folder that the manifest will be in."""
    tops = [one for one in find_tops(files) if top is None or one.name.lower() == top.lower()]
    if not tops:
        raise InputError(
            f"No module {f'{top} ' if top else ''}with a clock port is among the files. Sources "
            "end in .v, .sv, .vhd or .vhdl."
        )
    drafter = _Drafter(workspace, files, algorithm, catalogue)
    tried: list[tuple[Fields, Verification]] = []
    fixes: dict[str, Fields] = defaultdict(dict)
    for fields in itertools.islice(drafter.candidates(tops[:MOST_TOPS]), MOST_TRIES):
        fields |= fixes[fields["top"]]
        verification = drafter.verify(fields)
        for _ in range(_FIXES):
            if not verification.fix:
                break
            fixes[fields["top"]] |= verification.fix
            fields |= verification.fix
            verification = drafter.verify(fields)
        if verification.passed:
            return Draft(manifest=manifest_text(fields), verified=True)
        tried.append((fields, verification))
        if verification.tool_failure:
            break
    if not tried:
        fields = drafter.outline(tops[0])
        return Draft(manifest=manifest_text(fields), error="\n".join(drafter.obstacles[:5]))
    # One that gave a digest is nearer than one that never answered.
    fields, verification = max(
        tried, key=lambda one: ("output_order" in one[0], bool(one[1].mismatch))
    )
    return Draft(manifest=manifest_text(fields), error=verification.error)


class _Drafter:
    def __init__(
        self, workspace: Workspace, files: Mapping[str, bytes], algorithm: str, known: Catalogue
    ) -> None:
        self.workspace, self.files, self.algorithm, self.known = workspace, files, algorithm, known
        self.obstacles: list[str] = []

    def outline(self, top: Top) -> Fields:
        named = {"name": variant_name(top.name), "algorithm": self.algorithm, "interface": "wide"}
        return named | {"top": top.name, "sources": top.sources}

    def candidates(self, tops: list[Top]) -> Iterator[Fields]:
        for top in tops:
            try:
                ports = read_ports(read(self.workspace, self.design(self.outline(top)))[1].top)
            except (InputError, Rejected, StepFailed) as failure:
                self.obstacles.append(f"{top.name} cannot be read: {failure}")
                continue
            found = guesses(ports, self.algorithm, self.known)
            if not found:
                self.obstacles.append(
                    f"The ports of {top.name} have no known style: {', '.join(ports)[:300]}. Map "
                    "them with `style` and `ports`, or add a wrapper."
                )
            yield from (self.outline(top) | fields for fields in found[:_TRIES_PER_TOP])

    def verify(self, fields: Fields) -> Verification:
        return verify_design(self.workspace, self.design(fields), fields["interface"])

    def design(self, fields: Fields) -> Design:
        return read_designs({**self.files, MANIFEST: manifest_text(fields).encode()}, self.known)[0]
