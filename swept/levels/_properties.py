"""Tiled's custom properties and classes, as Python values."""

from typing import Any

from swept.levels import _limits
from swept.levels._errors import LevelError, brief, within
from swept.levels._model import Properties
from swept.levels._project import CustomTypes
from swept.levels._record import Record, plain_value

_UNDEFINED = Record({})
_MOST_FLAGS = 32


def read_type(record: Record) -> str:
    """Tiled 1.9 alone calls the type of an object or tile its "class"."""
    return record.text("type", "") or record.text("class", "")


class PropertyReader:
    """Reads properties with the help of a project's classes and enums, if there are any."""

    def __init__(self, types: CustomTypes, budget: _limits.Budget) -> None:
        self._types, self._budget = types, budget

    def own(self, owner: Record) -> Properties:
        table = owner.fields.get("properties")
        if isinstance(table, dict):  # JSON before Tiled 1.2
            return dict(plain_value(table, self._budget))
        return self._named(owner.records("properties"), 0)

    def defaults(self, class_name: str, *uses: str) -> Properties:
        """The members of a class, if the project lets it be used as one of `uses`."""
        if class_name not in self._types:
            return {}
        with within(f"the project's class {brief(class_name)}"):
            return self._named(self._usable_as(class_name, uses).records("members"), 0)

    def with_defaults(self, owner: Record, use: str) -> Properties:
        """The properties of a map or layer, over those of its class."""
        return self.defaults(owner.text("class", ""), use) | self.own(owner)

    def _usable_as(self, name: str, uses: tuple[str, ...]) -> Record:
        for definition in self._types.get(name, ()):
            if "useAs" not in definition or any(use in definition.items("useAs") for use in uses):
                return definition
        return _UNDEFINED

    def _named(self, entries: list[Record], depth: int) -> Properties:
        return {entry.text("name"): self._value(entry, depth) for entry in entries}

    def _class_value(
        self, entry: Record, declared: list[Record], depth: int, default: object
    ) -> Properties:
        """A class value's members. Unset ones come from an outer `default`, or from the class."""
        members = dict(default) if isinstance(default, dict) else self._named(declared, depth)
        for member in _set_members(entry, declared):
            name = member.text("name")
            members[name] = self._value(member, depth, members.get(name))
        return members

    def _value(self, entry: Record, depth: int, default: object = None) -> Any:
        _limits.NESTING.check(depth)
        kind, value = entry.text("type", "string"), entry.fields.get("value")
        # A project spells the key with a capital, and a map without.
        type_name = entry.text("propertytype", "") or entry.text("propertyType", "")
        definition = self._types.get(type_name, [_UNDEFINED])[-1]
        if kind == "list":
            self._budget.spend(_limits.PROPERTIES)
            return [self._value(item, depth + 1) for item in entry.records("value")]
        if "members" in entry or (kind == "class" and isinstance(value, dict)):
            self._budget.spend(_limits.PROPERTIES)
            return self._class_value(entry, definition.records("members"), depth + 1, default)
        if value not in (None, "") and kind in ("bool", "int", "object", "float"):
            value = _typed(entry, kind)
        value = plain_value(value, self._budget, depth)
        if type_name and (names := _enum_names(value, definition)):
            self._budget.spend(_limits.PROPERTIES, len(names))
            return (value, *names)
        return value


def _set_members(entry: Record, declared: list[Record]) -> list[Record]:
    """The members that a class value sets. JSON gives bare values, whose types are the class's."""
    if "members" in entry:
        return entry.records("members")
    by_name = {member.text("name"): member.fields for member in declared}
    values = entry.record("value").fields
    return [
        Record(by_name.get(name, {}) | _untyped_member(name, value))
        for name, value in values.items()
    ]


def _untyped_member(name: str, value: object) -> dict[str, Any]:
    """A member from its JSON value alone. The items of a list still carry their own types."""
    if isinstance(value, dict):
        return {"name": name, "value": value, "type": "class"}
    if isinstance(value, list) and all(isinstance(i, dict) and "value" in i for i in value):
        return {"name": name, "value": value, "type": "list"}
    return {"name": name, "value": value}


def _typed(entry: Record, kind: str) -> float | None:
    """XML has every value as text, and JSON does not tell 2 from 2.0."""
    value = entry.raw("value")
    if value == "null":  # LDtk's export to Tiled writes this for a field that is not set.
        return None
    try:
        if kind == "bool":
            return entry.flag("value")
        return float(value) if kind == "float" else entry.integer("value")
    except (ValueError, TypeError, OverflowError):
        name = brief(entry.text("name", ""))
        raise LevelError(f"the {kind} property {name} has the value {brief(value)}") from None


def _enum_names(value: object, definition: Record) -> list[str]:
    """What an enum's value stands for: flags joined by commas, or a number that a project names."""
    if isinstance(value, str):
        return value.split(",") if "," in value else []
    if type(value) is not int or value < 0:
        return []
    names = definition.items("values")
    if definition.flag("valuesAsFlags"):
        return [str(name) for bit, name in enumerate(names[:_MOST_FLAGS]) if value >> bit & 1]
    return [str(name) for name in names[value : value + 1]]
