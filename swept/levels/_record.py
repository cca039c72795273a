"""Checked access to the fields of a parsed file."""

from typing import Any

from swept.levels import _limits
from swept.levels._errors import LevelError, brief


class Record:
    """A JSON object, or an XML element in that form. A field without a default is required.

    Null counts as absent. Numbers and flags may be spelt as text, as they always are in XML.
    """

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise LevelError(f"expected an object with named fields, got {brief(fields)}")
        self.fields: dict[str, Any] = fields

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def raw(self, key: str, default: object = None) -> Any:
        value = self.fields.get(key)
        if value is None and default is None:
            raise LevelError(f"{key!r} is missing")
        return default if value is None else value

    def text(self, key: str, default: str | None = None) -> str:
        value = self.raw(key, default)
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise _unexpected(key, "text", value)
        return str(value)

    def name(self, key: str) -> str:
        """An optional name. Its length is limited, since the paths of other things repeat it."""
        name = self.text(key, "")
        _limits.NAME_LENGTH.check(len(name))
        return name

    def number(self, key: str, default: float | None = None) -> float:
        return _number(key, self.raw(key, default))

    def integer(self, key: str, default: int | None = None, *, least: int | None = None) -> int:
        value = self.number(key, default)
        if not value.is_integer():
            raise _unexpected(key, "a whole number", value)
        if least is not None and value < least:
            raise _unexpected(key, f"at least {least}", int(value))
        return int(value)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.raw(key, default)
        spelling = value.strip().lower() if isinstance(value, str) else value
        if spelling not in (True, False, "1", "0", "true", "false"):
            raise _unexpected(key, "true or false", value)
        return spelling in (True, "1", "true")

    def pair(self, key: str, default: list[float] | None = None) -> tuple[float, float]:
        value = self.raw(key, default)
        if not isinstance(value, list) or len(value) != 2:
            raise _unexpected(key, "two numbers", value)
        return _number(key, value[0]), _number(key, value[1])

    def items(self, key: str) -> list[Any]:
        """A list, which may be absent."""
        value = self.raw(key, [])
        if not isinstance(value, list):
            raise _unexpected(key, "a list", value)
        return value

    def record(self, key: str) -> "Record":
        """An object, which may be absent."""
        value = self.raw(key, {})
        if not isinstance(value, dict):
            raise _unexpected(key, "an object", value)
        return Record(value)

    def records(self, key: str) -> list["Record"]:
        """A list of objects, which may be absent."""
        values = self.items(key)
        for value in values:
            if not isinstance(value, dict):
                raise _unexpected(key, "a list of objects", values)
        return [Record(value) for value in values]


def plain_value(value: Any, budget: _limits.Budget, depth: int = 0) -> Any:
    """A property's value, once it is known to be within the limits of size and nesting."""
    budget.spend(_limits.PROPERTIES)
    if isinstance(value, dict | list):
        _limits.NESTING.check(depth + 1)
        for member in value.values() if isinstance(value, dict) else value:
            plain_value(member, budget, depth + 1)
    return value


def _number(key: str, value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        raise _unexpected(key, "a number", value) from None
    if isinstance(value, bool) or not abs(number) <= _limits.LARGEST_NUMBER:
        raise _unexpected(key, f"a number of size at most {_limits.LARGEST_NUMBER:g}", value)
    return number


def _unexpected(key: str, expected: str, value: object) -> LevelError:
    return LevelError(f"{key!r} must be {expected}, got {brief(value)}")
