"""Read constraints as people type them: "at most 20 kGE, at least 1 Gbit/s"."""

import operator
import re
from decimal import Decimal
from typing import Literal

from pydantic import computed_field

from hashfront.domain.figures import Figure
from hashfront.domain.words import InputError, Record

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">=": operator.ge, ">": operator.gt}
"""For each relation. They take numbers, arrays and SQL expressions alike."""


class Constraint(Record):
    figure: Figure
    relation: Literal["<", "<=", ">=", ">"]
    value: float
    """In the figure's own unit."""
    area_unit: Literal["LUT", "GE"] | None = None
    """Where one was typed. Results in the other unit do not meet the constraint."""
    caution: str | None = None
    """Where the number may have been meant another way."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        """How it was read, in words."""
        info = self.figure.info
        unit = info.unit.format(area_unit=self.area_unit or "LUT or GE")
        number = f"{Decimal(repr(self.value)).normalize():,f}"
        return f"{info.title.lower()} {_WORDS[self.relation][0]} {number} {unit}"


_WORDS = {
    "<=": ("at most", "≤", "no more than", "up to", "maximum", "max"),
    ">=": ("at least", "≥", "no less than", "minimum", "min"),
    "<": ("less than", "under", "below"),
    ">": ("more than", "over", "above"),
}
_RELATIONS = {word: relation for relation, words in _WORDS.items() for word in (relation, *words)}
_NAMES = {
    name: figure
    for figure in Figure
    for name in (figure.value, figure.info.title.lower(), *figure.info.typed_names)
}
_CLAUSE = re.compile(
    rf"(?P<name>{'|'.join(map(re.escape, _NAMES))})? ?(?P<relation>{'|'.join(_RELATIONS)}) ?"
    r"(?P<number>\.?[0-9](?:[0-9.,]| (?=[0-9]{3}))*) ?(?P<unit>.*?)\.?",
    re.IGNORECASE | re.ASCII,
)
_EXAMPLE = 'Write, for example, "at most 20 kGE, at least 1 Gbit/s".'


def parse_constraints(text: str) -> list[Constraint]:
    clauses = re.split(r"(?i),(?![0-9])|[;\n]|\band\b", text)
    return [_parse(" ".join(clause.split())) for clause in clauses if clause.strip()]


def _parse(clause: str) -> Constraint:
    match = _CLAUSE.fullmatch(clause)
    if not match:
        raise InputError(f"Cannot read the constraint {clause!r}. {_EXAMPLE}")
    if re.search(r"B(/s|ps)", match["unit"]) and not match["unit"].isupper():
        raise InputError(f"{clause!r} is in bytes per second. Give it in Mbit/s or Gbit/s.")
    unit = _plain_unit(match["unit"])
    figure = _figure((match["name"] or "").lower(), unit)
    if figure is None:
        units = (one.info.unit.format(area_unit="GE") for one in Figure)
        raise InputError(
            f"{clause!r} needs a unit that suits it, such as LUTs, kGE, Gbit/s, "
            f"{', '.join(dict.fromkeys(units))}."
        )
    number = _number(match["number"], clause)
    return Constraint.model_validate(
        {
            "figure": figure,
            "relation": _RELATIONS[match["relation"].lower()],
            "value": number * Decimal(figure.info.typed_units.get(unit, 1)),
            "area_unit": next((one for one in ("GE", "LUT") if unit.endswith(one.lower())), None),
            "caution": _caution(match["number"], number),
        }
    )


def _figure(name: str, unit: str) -> Figure | None:
    """A name may be the last word of a title: "energy at most 5 nJ" is a workload's."""
    named = _NAMES.get(name)
    if not unit:
        return named
    meant = [one for one in Figure if not name or one.info.title.lower().endswith(f" {name}")]
    return next((one for one in (named, *meant) if one and unit in one.info.typed_units), None)


def _caution(typed: str, number: Decimal) -> str | None:
    if not re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", typed):
        return None
    return (
        f"The point in {typed} was read as a decimal point, which gives {number.normalize():f}. "
        f"If it groups thousands, write {typed.replace('.', '')}."
    )


def _plain_unit(typed: str) -> str:
    unit = typed.lower().replace(" per ", "/").replace(" ", "")
    unit = re.sub(r"bps|b/s", "bit/s", re.sub("[µμ]", "u", unit))
    return re.sub(r"(lut|slice|bit|ge|cycle)s", r"\1", unit)


def _number(typed: str, clause: str) -> Decimal:
    """A comma before exactly three digits groups thousands, as on the dashboard."""
    digits = typed.replace(" ", "")
    grouped = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits)
    digits = digits.replace(",", "" if grouped else ".")
    if digits.count(".") > 1 or len(digits) > 30:
        raise InputError(f"Cannot read the number in {clause!r}. Write it as 1500 or 1.5.")
    return Decimal(digits)
