"""Read variant.toml."""

import difflib
import itertools
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StringConstraints,
    ValidationError,
)

from hashfront.domain.catalogue import Algorithm, Catalogue, Interface, look_up
from hashfront.domain.order import Order
from hashfront.domain.own_algorithm import OwnAlgorithm
from hashfront.domain.ports import STYLES
from hashfront.domain.words import Evidence, InputError, Padding, Record

MANIFEST = "variant.toml"
MAX_VARIANTS = 200

_NAME = r"^[a-z0-9][a-z0-9._-]{0,63}$"
_IDENTIFIER = r"^[A-Za-z_][A-Za-z0-9_]{0,127}$"
_PORT = r"^!?[A-Za-z_][A-Za-z0-9_]{0,127}$"
_WORD = r"^[A-Za-z0-9_.+-]{0,64}$"
_PRINTABLE = r"^[^\x00-\x08\x0b-\x1f\x7f]*$"
_RULES = {
    _NAME: "use at most 64 letters, digits, '-', '_' and '.', starting with a letter or digit",
    _IDENTIFIER: "use a plain HDL name of letters, digits and '_'",
    _PORT: "use a plain HDL name of letters, digits and '_', with '!' before it to invert",
    _WORD: "use a whole number, true or false, or a string of letters, digits and '_.+-'",
    _PRINTABLE: "remove its control characters",
}

_AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
_OneOrMany = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
_Identifier = Annotated[str, StringConstraints(pattern=_IDENTIFIER)]
_Text = Annotated[
    str,
    StringConstraints(max_length=2000, pattern=_PRINTABLE),
    BeforeValidator(lambda v: ", ".join(map(str, v)) if isinstance(v, list) else v),
]
_Value = Annotated[str, StringConstraints(pattern=_WORD)] | StrictBool | StrictInt


class Variant(Record):
    """One entry of a manifest, with the shared keys filled in and any sweep expanded."""

    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, StringConstraints(pattern=_NAME), _AnyCase]
    algorithm: Annotated[str, _AnyCase]
    own_algorithm: OwnAlgorithm | None = None
    interface: Annotated[str, _AnyCase]
    padding: Annotated[Padding, _AnyCase] = Padding.EXTERNAL
    top: _Identifier
    sources: Annotated[list[str], Field(min_length=1), _OneOrMany]
    common: Annotated[list[str], _OneOrMany] = []
    parameters: dict[_Identifier, _Value] = {}
    defines: dict[_Identifier, _Value] = {}
    include_folders: Annotated[list[str], _OneOrMany] = []
    style: Annotated[str, _AnyCase] = "native"
    ports: dict[str, Annotated[str, StringConstraints(pattern=_PORT)]] = {}
    tie: dict[_Identifier, Annotated[int, Field(ge=0)]] = {}
    input_order: Order = Order()
    output_order: Order = Order()
    zero_spare_bytes: bool = False
    """For a core that needs the bytes past the end of a message to be 0."""
    one_at_a_time: bool = False
    """For a native core that takes the next message too early: it waits for the digest."""
    empty_message: bool = True
    """False for a core that pads a stream of bytes with no count, and so needs at least one."""
    header: Annotated[int, Field(ge=0, lt=1 << 63)] = 0
    """Bits to set in the first header word, where the interface has one."""
    block_ram: bool = False
    dsp: bool = False
    architecture: _Text = ""
    description: _Text = ""
    follows: _Text = ""
    authors: _Text = ""
    license: _Text = ""
    sweep: _Text | None = None
    """The name of the manifest entry whose lists of values this variant came from."""

    @property
    def checked_against(self) -> Evidence:
        return Evidence.SUBMITTED_VECTORS if self.own_algorithm else Evidence.REFERENCE_MODEL

    def algorithm_in(self, catalogue: Catalogue) -> Algorithm:
        own = self.own_algorithm
        return own.algorithm(self.algorithm) if own else catalogue.algorithms[self.algorithm]

    def require_suits(self, interface: Interface) -> None:
        if self.padding is Padding.INTERNAL and interface.length == "none":
            raise InputError(
                f"{interface.id} cannot say how long a message is, so it does not suit a core "
                "with internal padding. Choose another interface."
            )
        own = STYLES[self.style].interfaces
        if interface.id not in own if own else not interface.wraps:
            fix = " or ".join(own) or "another interface"
            raise InputError(
                f"{interface.id} does not suit a core of the style {self.style}. Choose {fix}."
            )


_KEYS = [key for key in Variant.model_fields if key != "sweep"]


class _Problem(Exception):
    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def parse_manifest(text: str, catalogue: Catalogue) -> list[Variant]:
    try:
        shared = _lower_keys(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{MANIFEST} is not valid TOML: {error}. Strings need straight double quotes, "
            "paths need forward slashes, and each key may appear once in a table."
        ) from None
    entries = shared.pop("variant", None)
    entries = [entries] if isinstance(entries, dict) else entries
    if not (isinstance(entries, list) and entries and all(isinstance(e, dict) for e in entries)):
        raise InputError(
            f"{MANIFEST} lists no variant. Add a [[variant]] table with a name, an algorithm "
            "and an interface."
        )
    variants: dict[str, Variant] = {}
    for index, entry in enumerate(map(_lower_keys, entries)):
        try:
            for fields, sweep in _expand(_merge(shared, entry)):
                variant = _validate(fields, sweep, catalogue)
                if variants.setdefault(variant.name, variant) is not variant:
                    raise _Problem("name", f"{variant.name!r} is listed twice. Rename one.")
                if len(variants) > MAX_VARIANTS:
                    raise _Problem("name", f"more than {MAX_VARIANTS} variants. List fewer.")
        except _Problem as problem:
            raise InputError(f"{locate(text, problem.key, index)}: {problem}") from None
    return list(variants.values())


def locate(text: str, key: str, entry: int) -> str:
    """`variant.toml:LINE` of a key in the given entry, else at the top, else of the entry."""
    lines = text.splitlines()
    headers = [at for at, line in enumerate(lines) if re.match(r"(?i)\s*\[+\s*variant\s*]", line)]
    if entry >= len(headers):
        return MANIFEST
    ends = [*headers[1:], len(lines)]
    assignment = re.compile(rf"(?i)(^|[{{,])\s*{re.escape(key)}\s*=")
    nearby = itertools.chain(range(headers[entry], ends[entry]), range(headers[0]))
    found = next((at for at in nearby if assignment.search(lines[at])), headers[entry])
    return f"{MANIFEST}:{found + 1}"


def _lower_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    lowered = {key.lower(): value for key, value in table.items()}
    if len(lowered) < len(table):
        twice = next(key for key in lowered if [k.lower() for k in table].count(key) > 1)
        raise InputError(f"{MANIFEST}: {twice} is set twice, in different letter case. Keep one.")
    return lowered


def _merge(shared: Mapping[str, Any], entry: Mapping[str, Any]) -> dict[str, Any]:
    merged = {**shared, **entry}
    for key, value in merged.items():
        if key not in _KEYS:
            known = difflib.get_close_matches(key, _KEYS, n=1) or _KEYS
            raise _Problem(key, f"unknown key {key!r}. Use {', '.join(known)}.")
        if isinstance(value, dict) and isinstance(shared.get(key), dict):
            merged[key] = shared[key] | value
    return merged


def _expand(fields: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str | None]]:
    """Each combination of the listed parameter values, with the name of its sweep."""
    parameters, name = fields.get("parameters"), fields.get("name")
    if not isinstance(parameters, dict) or not isinstance(name, str):
        yield fields, None
        return
    swept = {key: values for key, values in parameters.items() if isinstance(values, list)}
    for key, values in swept.items():
        if not values:
            raise _Problem(key, f"the list for {key} is empty. Give at least one value.")
        if f"{{{key}}}" not in name:
            name += f"-{key.lower()}{{{key}}}"
    for combination in itertools.product(*swept.values()):
        chosen = parameters | dict(zip(swept, combination, strict=True))
        point: dict[str, Any] = fields | {"name": name, "parameters": chosen}
        for key, value in chosen.items():
            for text in ("name", "architecture", "description"):
                if isinstance(point.get(text), str):
                    point[text] = point[text].replace(f"{{{key}}}", str(value))
        yield point, name if swept else None


def _validate(fields: dict[str, Any], sweep: str | None, catalogue: Catalogue) -> Variant:
    try:
        variant = Variant.model_validate(fields | {"sweep": sweep})
    except ValidationError as error:
        first = error.errors()[0]
        key = str(first["loc"][0])
        if first["type"] == "missing":
            path = ".".join(map(str, first["loc"]))
            raise _Problem(key, f"{path} is missing. Add a line `{path} = …`.") from None
        is_value = key in ("parameters", "defines") and len(first["loc"]) > 2
        rule = _RULES[_WORD] if is_value else first["msg"]
        rule = _RULES.get(first.get("ctx", {}).get("pattern", ""), rule)
        raise _Problem(key, f"{key} cannot be {first['input']!r:.80}: {rule}.") from None
    key = "algorithm"
    try:
        _check_algorithm(variant, catalogue)
        key = "style"
        roles = look_up(key, variant.style, STYLES).roles
        key = "interface"
        variant.require_suits(look_up(key, variant.interface, catalogue.interfaces))
        for key in variant.ports:
            if key != look_up("port", key, roles).name:
                raise InputError(f"Write the port {key!r} in lower case.")
    except InputError as error:
        raise _Problem(key, str(error)) from None
    return variant


def _check_algorithm(variant: Variant, catalogue: Catalogue) -> None:
    name, own = variant.algorithm, variant.own_algorithm
    if own is None:
        try:
            look_up("algorithm", name, catalogue.algorithms)
        except InputError as error:
            raise InputError(f"{error} For a new function, add `own_algorithm`.") from None
    elif name in catalogue.algorithms:
        raise InputError(f"Hashfront has a model of {name}. Remove `own_algorithm`.")
    elif not re.fullmatch(_NAME, name):
        raise InputError(f"{name!r:.80} cannot name an algorithm: {_RULES[_NAME]}.")
    elif variant.padding is Padding.EXTERNAL and not own.padding_rule:
        raise InputError('Give `own_algorithm` a `padding_rule`, or set padding = "internal".')
