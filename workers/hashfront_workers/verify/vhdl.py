"""Turn VHDL into Verilog with GHDL, keeping its file names and lines for later messages."""

import re
from collections.abc import Mapping

from hashfront.domain.design import Design
from hashfront.domain.manifest import MANIFEST
from hashfront_workers.sandbox.job import Job, Limits
from hashfront_workers.toolchain.ghdl import GHDL, UNAVAILABLE
from hashfront_workers.verify.rejection import Rejected
from hashfront_workers.workspace import Done, StepFailed, Workspace

_OUTPUT = ".hashfront-ghdl.v"
# GHDL crashes on some hierarchies that it can write flat. Latches are let through, since
# variables often seem to need one that is never read. Real ones are refused later.
_OPTIONS = (
    "--keep-hierarchy=no",
    "--latches",
    "-fsynopsys",
    "-fexplicit",
    "-frelaxed",
    "--mb-comments",
)
_DIAGNOSTIC = re.compile(r"^(?:\./)?(?:(.+?):(\d+):\d+|\S*ghdl\S*):(?:error:)? (.*)$", re.MULTILINE)
# GHDL writes a latch without its condition, which Yosys would read as a wire.
_LATCH = re.compile(rb"always @\((?!posedge |negedge )(.+)\)$", re.MULTILINE)
_COMMENT = re.compile(rb"--[^\n]*")
_UNIT = re.compile(rb"\b(?:entity|package|configuration|context)\s+(\w+)\s+(?:is|of)\b")
_LIBRARY_CLAUSE = re.compile(rb"\blibrary\s[\w\s,]{1,500};", re.IGNORECASE)
_SELECTED = re.compile(rb"\b(\w+)\.(\w+)")
_POSITION = re.compile(rb"\s*/\* (?:\./)?(.+):(\d+):\d+ +\*/")


def to_verilog(workspace: Workspace, design: Design, limits: Limits) -> bytes:
    """VHDL-2008 reserves words that VHDL-93 does not, so the older standard gets a second try."""
    if not GHDL.installed:
        raise StepFailed(UNAVAILABLE)
    problems = []
    for standard in ("08", "93c"):
        done = workspace.run(_job(design, standard, limits))
        if not done.step.exit_status:
            return _with_positions(_LATCH.sub(rb"always @* if (\1)", done.output(_OUTPUT)))
        problems.append(_problems(done))
    if all(problems):
        raise Rejected("\n".join(min(problems, key=len)[:5]))
    raise StepFailed(
        "GHDL crashed. That is the tool's failure, and says nothing about the design. See the "
        "log of the step read VHDL; writing the construct that it names another way may help."
    )


def _job(design: Design, standard: str, limits: Limits) -> Job:
    variant = design.variant
    generics = [f"-g{name}={value}" for name, value in variant.parameters.items()]
    ghdl = ["ghdl", "--synth", f"--std={standard}", *_OPTIONS, "--out=verilog", *generics]
    ghdl += [*(f"./{name}" for name in variant.sources), "-e", variant.top]
    command = ["sh", "-c", f'"$@" > {_OUTPUT}', "sh", *ghdl]
    files = design.hdl_files
    files |= _in_one_library({name: files[name] for name in variant.sources})
    return Job("read VHDL", command, ["ghdl"], files, [_OUTPUT], limits)


def _in_one_library(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """Only a project file would say which source goes in which library, so all go in `work`."""
    code = _COMMENT.sub(b" ", b"\n".join(sources.values()).lower())
    units = {b"all", *_UNIT.findall(code)}
    declared = set(re.findall(rb"\w+", b" ".join(_LIBRARY_CLAUSE.findall(code))))
    selected = {
        (library, unit)
        for library, unit in _SELECTED.findall(code)
        if library in declared - {b"ieee", b"std"} and unit in units
    }
    own = {library for library, _ in selected}

    def clause(found: re.Match[bytes]) -> bytes:
        return re.sub(
            rb"\w+", lambda name: b"work" if name[0].lower() in own else name[0], found[0]
        )

    def selection(found: re.Match[bytes]) -> bytes:
        is_own = (found[1].lower(), found[2].lower()) in selected
        return b"work" + found[0][len(found[1]) :] if is_own else found[0]

    return {
        name: _SELECTED.sub(selection, _LIBRARY_CLAUSE.sub(clause, content))
        for name, content in sources.items()
    }


def _problems(done: Done) -> list[str]:
    """None after a crash."""
    if "GHDL Bug occurred" in done.log:
        return []
    return [
        f"{file}:{line}: {text[:300]}. Correct that line."
        if file
        else f"{MANIFEST}: {text[:300]}. Check `top`, `sources` and `parameters`."
        for file, line, text in dict.fromkeys(_DIAGNOSTIC.findall(done.log))
    ]


def _with_positions(verilog: bytes) -> bytes:
    lines, directive = [], b""
    for line in verilog.splitlines(keepends=True):
        if position := _POSITION.match(line):
            directive = b'`line %s "%s" 0\n' % (position[2], position[1])
        else:
            lines += [directive, line]
    return b"".join(lines)
