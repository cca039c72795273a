"""The settings of `swept check`, from a TOML file and from flags."""

import argparse
import os
import tomllib
from typing import Any, NamedTuple

from swept._cli._hero_settings import (
    HERO_KEYS,
    HERO_TABLES,
    HeroMaker,
    flag_of,
    hero_maker,
    lacking_keys,
)
from swept._cli._ladders_and_springs import LaddersAndSprings
from swept._cli._setup import Setup, import_setup
from swept._cli._tables import refuse_unknown
from swept._cli._tracks import TrackSetting, read_tracks
from swept._cli._user_code import is_from_user_code
from swept._coordinates import is_coordinates
from swept._explore._sides import Side, sides_of
from swept._hero._fields import amount, as_pair, count
from swept._hero._settings import parse_bits
from swept.levels._rules import cell_size, make_rules
from swept.levels._selectors import Term, terms
from swept.levels._text import checked_legend

_KEYED_TABLES = ("one_way", "ramps", "springs", "categories")
_TABLES = ("hero", "legend", *_KEYED_TABLES)
_PLAIN_KEYS = (
    *("solid", "sensors", "ladders", "shapes", "tile_size", "project", "levels", "join", "strict"),
    *("start", "goals", "avoid", "exits", "links", "walls", "allow_leaks", "traps", "max_states"),
    *("locks", "setup", "margin"),
)
_LARGEST_FILE = 1 << 20


class Settings(NamedTuple):
    """`geometry` holds `load_level`'s options; its `solid` is None if that was left out.

    `geometry_selectors` has each selector among those, with the name of its setting. `start` is
    None if it is left to `setup`. `fps` is 1 if speeds are given per frame.
    """

    geometry: dict[str, Any]
    geometry_selectors: list[tuple[str, Term]]
    strict: bool
    levels: list[str | int]
    join: bool
    ladders_and_springs: LaddersAndSprings
    make_hero: HeroMaker
    fps: float
    start: Any
    goals: list[Any]
    avoid: list[Any]
    exits: list[Any]
    links: list[tuple[Any, Any]]
    locks: list[tuple[Any, Any]]
    tracks: list[TrackSetting]
    setup: Setup | None
    walls: list[Side]
    allow_leaks: list[Side]
    traps: bool
    margin: bool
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
    if "zone" in given:
        values["hero"]["zones"] = _with_zones(values["hero"].get("zones"), given["zone"])
    if "legend" in given:
        values["legend"] = values.get("legend", {}) | dict(given["legend"])
    for table in _KEYED_TABLES:
        pairs = given.get(table, [])
        by_key = {key: [selector for k, selector in pairs if k == key] for key, _ in pairs}
        values[table] = values.get(table, {}) | by_key
    try:
        return _checked(values, os.path.dirname(flags.config or ""))
    except (TypeError, ValueError) as error:
        if is_from_user_code(error):
            raise
        source = "" if flags.config is None else f"{flags.config} or the flags: "
        raise ValueError(f"{source}{error}") from None


def _with_zones(zones: Any, flags: list[tuple[str, dict[str, Any]]]) -> dict[str, Any]:
    """Each --zone replaces the file's zone of that category."""
    return (zones if isinstance(zones, dict) else {}) | dict(flags)


def _read_file(path: str) -> dict[str, Any]:
    try:  # "utf-8-sig" skips the byte-order mark that some Windows editors add.
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ValueError("not UTF-8 text; save the file as UTF-8") from None
    if len(text) > _LARGEST_FILE:
        raise ValueError("over 1 MiB, which is too large for a settings file")
    try:
        values = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        # UTF-16 with no byte-order mark can pass for UTF-8 that is half zeros.
        advice = "; save the file as UTF-8" if "\0" in text else ""
        raise ValueError(f"not valid TOML: {error}{advice}") from None

    refuse_unknown(
        values, (*_PLAIN_KEYS, *_TABLES, "tracks"), "", dict.fromkeys(HERO_KEYS, "under [hero]")
    )
    for table in _TABLES:
        content = values.get(table, {})
        if not isinstance(content, dict):
            raise ValueError(f"{table} must be a table, [{table}], got {content!r}")
        _refuse_misplaced(content, f"[{table}]")
    for track in _as_list(values.get("tracks", [])):
        _refuse_misplaced(track if isinstance(track, dict) else {}, "[[tracks]]")
    refuse_unknown(values.get("hero", {}), HERO_KEYS, " in [hero]")
    if isinstance(project := values.get("project"), str):
        values["project"] = os.path.join(os.path.dirname(path), project)
    return values


def _refuse_misplaced(table: dict[str, Any], heading: str) -> None:
    """In TOML, all that follows a heading belongs to its table."""
    if misplaced := [key for key in table if key in _PLAIN_KEYS and key not in HERO_KEYS]:
        raise ValueError(f"{misplaced[0]} is under {heading}; move it above the first table")


def _checked(values: dict[str, Any], folder: str) -> Settings:
    hero = dict(values["hero"])
    if lacking := lacking_keys(hero) + ([] if values.keys() & {"start", "setup"} else ["start"]):
        flags = ", ".join(map(flag_of, lacking))
        raise ValueError(f"missing {flags}; give each as a flag or in a --config file")

    geometry = {key: values.get(key) for key in ("solid", "one_way", "ramps", "sensors", "shapes")}
    geometry["categories"] = _by_bits(values["categories"], "categories")
    for table in HERO_TABLES:
        if isinstance(hero.get(table), dict):
            hero[table] = _hero_table(hero[table], table)
    selectors = [(rule.argument, term) for rule in make_rules(**geometry) for term in rule.terms]
    ladders_and_springs = LaddersAndSprings.of(values.get("ladders", []), values["springs"])
    selectors += [("ladders", term) for term in ladders_and_springs.ladders]
    geometry["legend"] = checked_legend(values.get("legend"))
    geometry["project"] = values.get("project")
    if not isinstance(geometry["project"], str | None):
        raise TypeError(f"project must be the path of a Tiled project, got {values['project']!r}")
    if "tile_size" in values:
        geometry["tile_size"] = cell_size(values["tile_size"])
    levels = _as_list(values.get("levels", []))
    if not all(type(level) in (str, int) for level in levels):
        raise TypeError(f"levels must be identifiers or indices, got {levels!r}")
    fps = amount(hero.get("fps", 1), "fps")
    tracks = read_tracks(values.get("tracks", []), fps)
    margin = _switch(values, "margin", False)
    if margin and ("controller" in hero or hero.get("top_down")):
        raise ValueError(
            "--margin is about jump_height, so it cannot go with --top-down or --controller"
        )
    start, most = values.get("start"), values.get("max_states")
    if start is not None:
        start = as_pair(start, "start") if is_coordinates(start) else terms(start, "start")
    return Settings(
        ladders_and_springs.geometry(geometry),
        selectors,
        _switch(values, "strict", True),
        levels,
        _switch(values, "join", False),
        ladders_and_springs,
        hero_maker(hero, folder),
        fps,
        start,
        terms(values.get("goals", []), "goals"),
        terms(values.get("avoid", []), "avoid"),
        terms(values.get("exits", []), "exits"),
        _selector_pairs(values, "links", "[from, to]"),
        _selector_pairs(values, "locks", "[key, door]"),
        tracks,
        import_setup(values["setup"], folder) if "setup" in values else None,
        sides_of(values.get("walls", []), "walls"),
        sides_of(values.get("allow_leaks", []), "allow_leaks"),
        _switch(values, "traps", True),
        margin,
        None if most is None else count(most, "max_states", 2**31 - 1),
    )


def _selector_pairs(values: dict[str, Any], key: str, form: str) -> list[tuple[Any, Any]]:
    pairs = _as_list(values.get(key, []))
    if not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        raise TypeError(f"{key} must be a list of {form} pairs, as in [{form}], got {pairs!r}")
    return [(terms(first, key), terms(second, key)) for first, second in pairs]


def _by_bits(table: dict[str, Any], name: str) -> dict[int, Any]:
    """The keys of a TOML table are text."""
    try:
        return {parse_bits(key): value for key, value in table.items()}
    except ValueError:
        raise ValueError(f"the keys of {name} must be integers, got {list(table)}") from None


def _hero_table(table: dict[str, Any], name: str) -> dict[int, Any]:
    """A zone may have `springs` of its own."""
    by_bits = _by_bits(table, name)
    for fields in by_bits.values():
        if isinstance(fields, dict) and isinstance(fields.get("springs"), dict):
            fields["springs"] = _by_bits(fields["springs"], "springs")
    return by_bits


def _switch(values: dict[str, Any], key: str, default: bool) -> bool:
    if not isinstance(value := values.get(key, default), bool):
        raise TypeError(f"{key} must be true or false, got {value!r}")
    return value


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
