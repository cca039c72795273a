"""A level in words: what can be selected, and what was."""

import difflib
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from swept.levels._errors import brief
from swept.levels._model import Indices, Layer, Thing, fold
from swept.levels._selection import RAMPS, SIDES, Role, Roles

_MOST_TILES_LISTED = 24
_MOST_NAMES_IN_SUMMARY = 6
_LONGEST_LISTED_TEXT = 200


class Choice(NamedTuple):
    """A selector, and how many of a layer's objects or cells it picks."""

    selector: str | dict[str, Any]
    picks: int


def choices(layer: Layer) -> list[Choice]:
    """The selectors that tell a layer's entries apart: names, then values, then properties."""
    names: Counter[str] = Counter()
    values: Counter[int] = Counter()
    properties: Counter[tuple[str, Any]] = Counter()
    counts = _uses(layer, layer.thing_indices())
    for thing, count in zip(layer.things, counts, strict=True):
        names.update(dict.fromkeys(_names(thing), count))
        if layer.cells is not None and thing.tile.value is not None:
            values[thing.tile.value] += count
        for key, value in (thing.tile.properties | thing.properties).items():
            if _is_listed(key) and _is_listed(value):
                properties[key, value] += count

    found = [Choice(name, count) for name, count in names.most_common()]
    where: dict[str, Any] = {"layer": layer.full_name}
    if all(thing.tile.tileset is None for thing in layer.things):  # an IntGrid
        found += [Choice(where | {"value": value}, n) for value, n in sorted(values.items())]
    elif 1 < len(values) <= _MOST_TILES_LISTED:
        found.append(Choice(where | {"value": sorted(values)}, values.total()))
    found += [Choice({key: value}, count) for (key, value), count in properties.most_common()]
    found += [Choice(name, layer.entry_count) for name in layer.types]
    shared = layer.properties.items()
    return found + [Choice({k: v}, layer.entry_count) for k, v in shared if _is_listed(v)]


def listing(layers: list[Layer], most: int | None = None) -> str:
    """Each layer, with up to `most` of the selectors inside it, ready to paste."""
    lines = []
    for layer in layers:
        lines.append(_line(f"  {brief(layer.full_name)}", _counted(layer.entry_count, layer)))
        inside = choices(layer)
        lines += [_line(f"    {c.selector!r}", _counted(c.picks, layer)) for c in inside[:most]]
        if most is not None and len(inside) > most:
            lines.append(f"    ... and {len(inside) - most} more, which `swept info` lists")
    return "\n".join(lines) or "  (no layers of tiles or objects)"


def suggestion(layers: list[Layer], term: object) -> str:
    """A question to put after a name that matched nothing, if some name is close to it."""
    if not isinstance(term, str):
        return ""
    known = {name for layer in layers for name in layer.path if _is_listed(name)}
    known.update(name for layer in layers for thing in layer.things for name in _names(thing))
    by_folded = {fold(name): name for name in sorted(known)[:2000]}
    close = difflib.get_close_matches(fold(term), by_folded, n=1, cutoff=0.75)
    return f" (did you mean {by_folded[close[0]]!r}?)" if close else ""


def layer_summary(layer: Layer, roles: Roles, hollow: int) -> str:
    """One line. `hollow` counts the entries with a polygon that could not be filled."""
    indices = layer.thing_indices()
    is_marker = np.array([thing.frame.is_marker for thing in layer.things], np.bool_)[indices]
    found, counts = np.unique(roles[(roles != 0) & ~is_marker], return_counts=True)
    parts = [f"{n} {_role_name(Role(r))}" for r, n in zip(found.tolist(), counts, strict=True)]
    if markers := np.count_nonzero(is_marker & (roles != 0)):
        parts.append(f"{markers} selected but left out (points and text have no shape)")
    if left_out := np.count_nonzero(roles == 0):
        parts.append(f"{left_out} left out{_kinds(layer, indices[roles == 0])}")
    if not parts:
        return f"{layer.full_name}: empty"
    line = f"{layer.full_name}: {_counted(layer.entry_count, layer)}: {', '.join(parts)}"
    if hollow:
        line += f"; {hollow} only as edges (a polygon that crosses itself or has no area)"
    return line


def _role_name(role: Role) -> str:
    words = [f"ramp {ramp.key}" for flag, ramp in RAMPS.items() if flag & role]
    if sides := [side.key for flag, side in SIDES.items() if flag & role]:
        words.append(f"one-way {'+'.join(sides)}")
    return " ".join(words) or "solid"


def _kinds(layer: Layer, indices: Indices) -> str:
    kinds: Counter[str] = Counter()
    for thing, count in zip(layer.things, _uses(layer, indices), strict=True):
        if count and (name := next(_names(thing), None)):
            kinds[name] += count
    shown = [f"{count} {name}" for name, count in kinds.most_common(_MOST_NAMES_IN_SUMMARY)]
    if kinds and sum(count for _, count in kinds.most_common(len(shown))) < len(indices):
        shown.append("...")
    return f" ({', '.join(shown)})" if shown else ""


def _names(thing: Thing) -> Iterator[str]:
    names = (thing.type or thing.tile.type, thing.name, *thing.tags, *thing.tile.tags)
    return (name for name in names if name and _is_listed(name))


def _is_listed(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= _LONGEST_LISTED_TEXT
    return isinstance(value, int) or (isinstance(value, float) and bool(np.isfinite(value)))


def _uses(layer: Layer, indices: Indices) -> list[int]:
    """How often each of the layer's things occurs in `indices`."""
    counts: list[int] = np.bincount(indices, minlength=len(layer.things)).tolist()
    return counts


def _counted(count: int, layer: Layer) -> str:
    noun = "object" if layer.cells is None else "cell"
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _line(selector: str, count: str) -> str:
    return f"{selector:<44}  # {count}"
