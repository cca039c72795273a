"""The settings of `swept check`, from a TOML file and from flags."""

import argparse
import difflib
import json
import tomllib
from collections.abc import Iterable
from typing import Any, NamedTuple

from swept._cli._hero_settings import HERO_KEYS, HeroMaker, bits, flag_of, hero_maker, lacking_keys
from swept._cli._props import Props
from swept._cli._user_code import is_from_user_code
from swept._coordinates import is_coordinates
from swept._explore._arena import sides_of
from swept._hero._fields import as_pair, count
from swept.levels._rules import cell_size, make_rules
from swept.levels._selectors import terms

_KEYED_TABLES = ("one_way", "ramps", "springs", "categories")
_TABLES = ("hero", *_KEYED_TABLES)
_PLAIN_KEYS = (
    *("solid", "sensors", "ladders", "shapes", "tile_size", "levels", "join", "strict"),
    *("start", "goals", "avoid", "exits", "links", "walls", "allow_leaks", "traps", "max_states"),
)
_LARGEST_FILE = 1 << 20


class Settings(NamedTuple):
    """`geometry` holds `load_level`'s options; its `solid` is None if that was left out."""

    geometry: dict[str, Any]
    strict: bool
    levels: list[str | int]
    join: bool
    props: Props
    make_hero: HeroMaker
    start: Any
    goals: list[Any]
    avoid: list[Any]
    exits: list[Any]
    links: list[tuple[Any, Any]]
    walls: list[str]
    allow_leaks: list[str]
    traps: bool
    max_states: int | None


def read_settings(flags: argparse.Namespace) -> Settings:
    """Raises ValueError, with the name of the file if there is one."""
    try:
        values = {} if flags.config is None else _read_file(flags.config)
    except ValueError as error:
        raise ValueError(f"{flags.config}: {error}") from None
    given = {key: value for key, value in vars(flags).items() if value is not None}
    values |= {key: given[key] for key in _PLAIN_KEYS if key in given}
    hero = {key: given[f"hero.{key}"] for key in HERO_KEYS if f"hero.{key}" in given}
    values["hero"] = values.get("hero", {}) | hero
    for table in _KEYED_TABLES:
        pairs = given.get(table, [])
        by_key = {key: [selector for k, selector in pairs if k == key] for key, _ in pairs}
        values[table] = values.get(table, {}) | by_key
    try:
        return _checked(values)
    except (TypeError, ValueError) as error:
        if is_from_user_code(error):
            raise
        source = "" if flags.config is None else f"{flags.config} or the flags: "
        raise ValueError(f"{source}{error}") from None


def _read_file(path: str) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}") from None
    if len(data) > _LARGEST_FILE:
        raise ValueError("over 1 MiB, which is too large for a settings file")
    try:  # Windows editors and shells add a byte-order mark, or write UTF-16.
        text = data.decode(json.detect_encoding(data))
        values = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start} is not valid text; save the file as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"not valid TOML: {error}") from None

    _refuse_unknown(values, _PLAIN_KEYS + _TABLES, "")
    for table in _TABLES:
        content = values.get(table, {})
        if not isinstance(content, dict):
            raise ValueError(f"{table} must be a table, [{table}], got {content!r}")
        if misplaced := [key for key in content if key in _PLAIN_KEYS and key not in HERO_KEYS]:
            raise ValueError(f"{misplaced[0]} is under [{table}]; move it above the first table")
    _refuse_unknown(values.get("hero", {}), HERO_KEYS, " in [hero]")
    return values


def _refuse_unknown(keys: Iterable[str], known: tuple[str, ...], where: str) -> None:
    """A misspelt setting that was passed over could let a broken level pass."""
    for key in keys:
        if key in known:
            continue
        if key in HERO_KEYS:
            advice = "it belongs under [hero]"
        elif close := difflib.get_close_matches(key.lower(), known, n=1):
            advice = f"did you mean {close[0]!r}?"
        else:
            advice = f"the settings are {', '.join(known)}"
        raise ValueError(f"unknown setting {key!r}{where}; {advice}")


def _checked(values: dict[str, Any]) -> Settings:
    hero = dict(values["hero"])
    if lacking := lacking_keys(hero) + ([] if "start" in values else ["start"]):
        flags = ", ".join(map(flag_of, lacking))
        raise ValueError(f"missing {flags}; give each as a flag or in a --config file")

    geometry = {key: values.get(key) for key in ("solid", "one_way", "ramps", "sensors", "shapes")}
    geometry["categories"] = _by_bits(values["categories"], "categories")
    if isinstance(hero.get("springs"), dict):
        hero["springs"] = _by_bits(hero["springs"], "springs")
    make_rules(**geometry)
    props = Props.of(values.get("ladders", []), values["springs"])
    if "tile_size" in values:
        geometry["tile_size"] = cell_size(values["tile_size"])
    levels = _as_list(values.get("levels", []))
    if not all(type(level) in (str, int) for level in levels):
        raise TypeError(f"levels must be identifiers or indices, got {levels!r}")
    links = _as_list(values.get("links", []))
    if not all(isinstance(link, list) and len(link) == 2 for link in links):
        raise TypeError(f"links must be a list of [from, to] pairs, got {links!r}")
    start, most = values["start"], values.get("max_states")
    return Settings(
        props.geometry(geometry),
        _switch(values, "strict", True),
        levels,
        _switch(values, "join", False),
        props,
        hero_maker(hero),
        as_pair(start, "start") if is_coordinates(start) else terms(start, "start"),
        terms(values.get("goals", []), "goals"),
        terms(values.get("avoid", []), "avoid"),
        terms(values.get("exits", []), "exits"),
        [(terms(source, "links"), terms(target, "links")) for source, target in links],
        sides_of(values.get("walls", []), "walls"),
        sides_of(values.get("allow_leaks", []), "allow_leaks"),
        _switch(values, "traps", True),
        None if most is None else count(most, "max_states", 2**31 - 1),
    )


def _by_bits(table: dict[str, Any], name: str) -> dict[int, Any]:
    """The keys of a TOML table are text."""
    try:
        return {bits(key): value for key, value in table.items()}
    except ValueError:
        raise ValueError(f"the keys of {name} must be integers, got {list(table)}") from None


def _switch(values: dict[str, Any], key: str, default: bool) -> bool:
    if not isinstance(value := values.get(key, default), bool):
        raise TypeError(f"{key} must be true or false, got {value!r}")
    return value


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
