"""The `setup` setting: a function of the user's that prepares each level."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from swept._cli._tables import refuse_unknown
from swept._cli._user_code import import_named
from swept._explore._sides import Side, sides_of
from swept._explore._targets import gather
from swept.levels import Level, LevelObject

Setup = Callable[[Level], object]

_ARGUMENTS = ("start", "avoid", "exits", "links", "locks", "walls", "max_states")


class SetupResult(NamedTuple):
    """The arguments for `explore` that it returned, and the objects that those hold or select."""

    start: Any
    avoid: Any
    exits: Any
    links: list[Any]
    locks: list[Any]
    walls: list[Side]
    max_states: Any
    objects: list[LevelObject]


def import_setup(name: object, folder: str) -> Setup:
    setup: Setup = import_named(name, "setup", "game:prepare", folder)
    try:
        inspect.signature(setup).bind("level")
    except TypeError:
        raise TypeError(f"setup: {name} must be a function that takes a level") from None
    return setup


def run_setup(setup: Setup | None, level: Level) -> SetupResult:
    returned = setup(level) if setup else None
    if not isinstance(returned, Mapping | None):
        raise TypeError(f"setup must return None or a dict of arguments, got {returned!r}")
    refuse_unknown(returned or {}, _ARGUMENTS, " in what setup returned")
    given = {key: _reusable(value) for key, value in (returned or {}).items() if value is not None}
    links, locks = (_pairs(given.get(key, []), key) for key in ("links", "locks"))
    picked = [
        item
        for key in ("start", "avoid", "exits", "links", "locks")
        for item in gather(level, given.get(key, []), f"setup's {key}")
    ]
    return SetupResult(
        given.get("start"),
        given.get("avoid", []),
        given.get("exits", []),
        links,
        locks,
        sides_of(given.get("walls", []), "setup's walls"),
        given.get("max_states"),
        [item for item in picked if isinstance(item, LevelObject)],
    )


def _reusable(value: Any) -> Any:
    """Iterators become lists. A second reader would find them empty, and so see no hazards."""
    if isinstance(value, list | Iterator):
        return list(map(_reusable, value))
    return tuple(map(_reusable, value)) if type(value) is tuple else value


def _pairs(value: Any, key: str) -> list[Any]:
    pairs = list(value) if hasattr(value, "__iter__") else [value]
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise TypeError(f"setup's {key} must be a list of pairs, got {value!r}")
    return pairs
