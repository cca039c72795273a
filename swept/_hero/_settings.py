"""The kinds of value that a hero's field can have, and what is done with a table of fields.

Each field of a hero's dataclass has a `Setting`. That one row drives its check, its conversion from
seconds, its value in the core, its flag, and its key in the settings file.
"""

import functools
import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from swept._coordinates import is_number
from swept._hero import _fields
from swept._hero._fields import amount, amounts


def parse_bits(text: str) -> int:
    return int(text, 0)


class Kind(NamedTuple):
    """`check` takes a value and the name to report, and returns the value in its plain form.

    `time_powers` has, for each number in a value, 1 for a speed and 2 for an acceleration.
    `flag_values` names the arguments of its flag, which `parse` reads. It is empty for a switch,
    and None for a table, which has no flag.
    """

    check: Callable[[Any, str], Any]
    time_powers: tuple[int, ...] = (0,)
    flag_values: str | None = "N"
    parse: Callable[[str], Any] = float
    for_core: Callable[[Any], Any] = lambda value: value


class Setting(NamedTuple):
    """`meaning` is the help of its flag. `is_fixed` says that no zone can change it."""

    kind: Kind
    meaning: str
    is_fixed: bool
    may_be_none: bool = False

    def checked(self, value: Any, name: str) -> Any:
        return None if value is None and self.may_be_none else self.kind.check(value, name)


def _heights_by_bit(springs: Mapping[int, float]) -> tuple[float, ...]:
    pairs = springs.items()
    return tuple(max((h for c, h in pairs if c >> bit & 1), default=0) for bit in range(32))


def _parts(**checks: Callable[[Any, str], Any]) -> Callable[[Any, str], Any]:
    def check(value: Any, name: str) -> tuple[Any, ...]:
        try:
            parts = list(zip(checks.items(), value, strict=True))
        except (TypeError, ValueError) as error:
            raise type(error)(f"{name} must be ({', '.join(checks)}), got {value!r}") from None
        return tuple(read(item, f"{name}'s {part}") for (part, read), item in parts)

    return check


def _count_or_endless(value: Any, name: str) -> float:
    is_endless = is_number(value) and value == math.inf
    return math.inf if is_endless else _fields.count(value, name)


def _dash_frames(value: Any, name: str) -> int:
    if _fields.count(value, name) == 0:
        raise ValueError(f"{name} must be at least 1, got {value!r}")
    return int(value)


def _wind(value: Any, name: str) -> _fields.Pair:
    x, y = _fields.as_pair(value, name)
    if max(abs(x), abs(y)) > _fields.LARGEST:
        raise ValueError(f"{name} must be at most 1e12 either way, got {value!r}")
    return x, y


_zero_or_more = functools.partial(amount, may_be_zero=True)

LENGTH = Kind(_zero_or_more)
SPEED = Kind(amount, (1,))
SPEED_OR_ZERO = Kind(_zero_or_more, (1,))
ACCELERATION = Kind(amount, (2,))
FRAMES = Kind(_fields.count, parse=int)
COUNT_OR_ENDLESS = Kind(_count_or_endless)
SWITCH = Kind(_fields.switch, flag_values="")
BITS = Kind(_fields.bits, flag_values="BITS", parse=parse_bits)
DEGREES = Kind(_fields.degrees, flag_values="DEGREES")
SIZE = Kind(functools.partial(amounts, may_be_zero=True), (0, 0), "WIDTH HEIGHT")
SHIFTS = SIZE._replace(flag_values="X Y")
WIND = Kind(_wind, (1, 1), "X Y")
WALL_JUMP = Kind(
    _parts(speed=_zero_or_more, height=_zero_or_more, frames=_fields.count),
    (1, 0, 0),
    "SPEED HEIGHT FRAMES",
)
DASH = Kind(_parts(speed=amount, frames=_dash_frames), (1, 0), "SPEED FRAMES")
SPRINGS = Kind(_fields.springs, flag_values=None, for_core=_heights_by_bit)
ZONES = Kind(_fields.zones, flag_values=None)


def row(kind: Kind, meaning: str, *, is_fixed: bool = False) -> dict[str, Setting]:
    """The metadata of a hero's field."""
    return {"setting": Setting(kind, meaning, is_fixed)}


@functools.cache
def settings_of(hero_type: Any) -> dict[str, Setting]:
    """The table of a kind of hero. A subclass may give a field a new default, or add its own."""
    return {
        field.name: field.metadata["setting"]._replace(may_be_none=field.default is None)
        for base in hero_type.__mro__
        for field in getattr(base, "__dataclass_fields__", {}).values()
        if "setting" in field.metadata
    }


def checked(hero_type: Any, fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields in their plain forms. A name that is no setting is passed on as it is."""
    table = settings_of(hero_type)
    plain = {
        name: table[name].checked(value, name) if name in table else value
        for name, value in fields.items()
    }
    if zones := plain.get("zones"):
        plain["zones"] = {bits: _checked_zone(hero_type, bits, zones[bits]) for bits in zones}
    return plain


def _checked_zone(hero_type: Any, category: int, fields: Mapping[str, Any]) -> dict[str, Any]:
    table, where = settings_of(hero_type), f"zones[{category}]"
    for name in fields:
        if name not in table:
            raise ValueError(f"{where}: a {hero_type.__name__} has no field {name!r}")
        if table[name].is_fixed:
            raise ValueError(f"{where}: a zone cannot change {name}")
    return {name: table[name].checked(value, f"{where}: {name}") for name, value in fields.items()}


def per_frame(hero_type: Any, fields: Mapping[str, Any], fps: float) -> dict[str, Any]:
    """A hero's fields, with the speeds and accelerations turned from seconds into frames."""
    fps, table = amount(fps, "fps"), settings_of(hero_type)
    divisors = (1, fps, fps * fps)
    changed = checked(hero_type, fields)
    for name, value in changed.items():
        powers = table[name].kind.time_powers if name in table else ()
        if value is not None and any(powers):
            numbers = zip(value if powers[1:] else [value], powers, strict=True)
            scaled = tuple(number / divisors[power] for number, power in numbers)
            changed[name] = scaled if powers[1:] else scaled[0]
    if zones := changed.get("zones"):
        changed["zones"] = {bits: per_frame(hero_type, zones[bits], fps) for bits in zones}
    return changed


def for_core(hero_type: Any, fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields as the table of csrc/hero/tables.h takes them."""
    table = settings_of(hero_type)
    return {
        name: None if value is None else table[name].kind.for_core(value)
        for name, value in fields.items()
        if name != "zones"
    }
