"""Tiled's custom properties and classes, as Python values."""

from typing import Any

from swept.levels import _limits
from swept.levels._errors import LevelError, brief
from swept.levels._model import Properties
from swept.levels._record import Record, plain_value


def read_type(record: Record) -> str:
    """Tiled 1.9 alone calls the type of an object or tile its "class"."""
    return record.text("type", "") or record.text("class", "")


def read_properties(owner: Record, budget: _limits.Budget) -> Properties:
    table = owner.fields.get("properties")
    if isinstance(table, dict):  # JSON before Tiled 1.2
        return dict(plain_value(table, budget))
    return _named(owner.records("properties"), budget, 0)


def _named(entries: list[Record], budget: _limits.Budget, depth: int) -> Properties:
    return {entry.text("name"): _value(entry, budget, depth) for entry in entries}


def _value(entry: Record, budget: _limits.Budget, depth: int) -> Any:
    _limits.NESTING.check(depth)
    kind, value = entry.text("type", "string"), entry.fields.get("value")
    if kind == "list":
        budget.spend(_limits.PROPERTIES)
        return [_value(item, budget, depth + 1) for item in entry.records("value")]
    if "members" in entry:  # a class in XML; in JSON its value is already a plain object
        budget.spend(_limits.PROPERTIES)
        return _named(entry.records("members"), budget, depth + 1)
    if value not in (None, "") and kind in ("bool", "int", "object", "float"):
        try:
            value = _typed(entry, kind)
        except (ValueError, TypeError, OverflowError):
            name = brief(entry.text("name", ""))
            raise LevelError(f"the {kind} property {name} has the value {brief(value)}") from None
    return plain_value(value, budget, depth)


def _typed(entry: Record, kind: str) -> float:
    """XML has every value as text, and JSON does not tell 2 from 2.0."""
    if kind == "bool":
        return entry.flag("value")
    return float(entry.raw("value")) if kind == "float" else entry.integer("value")
