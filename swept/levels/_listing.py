"""What can be selected in a level, as lines that are ready to paste."""

import difflib
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from swept.levels._errors import brief
from swept.levels._model import Indices, Layer, Thing, fold

_LONGEST_LISTED_TEXT = 200
# More kinds than this cannot be read at a glance, and more names than this are not kinds.
_MOST_KINDS = 200
# In a listing that is cut short, cells' names get this many times the lines of other selectors.
_SHARE_OF_NAMES = 3
# A listing that is cut short keeps its layers first, then its kinds of object, and then the rest.
_LAYER, _OBJECT_TYPE, _OBJECT_NAME, _OTHER = range(4)


class _Line(NamedTuple):
    """Those with the lowest `rank` are kept when a listing is cut short."""

    selector: str
    comment: str
    rank: tuple[int, float]


def listing(layers: list[Layer], most_lines: int | None = None) -> str:
    """The rooms, and each layer with the selectors inside it, object layers first.

    Layers of one name count as one.
    """
    by_name: dict[tuple[str, bool], list[Layer]] = defaultdict(list)
    for layer in sorted(layers, key=lambda layer: layer.cells is not None):
        by_name[layer.full_name, layer.cells is None].append(layer)
    rooms = Counter(layer.room for layer in layers if layer.room is not None)
    lines = [
        _Line(f"  {{'room': {brief(room)}}}", f"{count} layer{'s' * (count != 1)}", (_OTHER, place))
        for place, (room, count) in enumerate(rooms.items())
    ]
    for (name, _), alike in by_name.items():
        total = counted(sum(layer.entry_count for layer in alike), alike[0])
        lines += [_Line(f"  {brief(name)}", total, (_LAYER, 0)), *_lines_of_layers(alike)]

    by_rank = sorted(range(len(lines)), key=lambda i: lines[i].rank)
    room = len(lines) if most_lines is None or len(lines) <= most_lines else most_lines - 1
    text = [f"{lines[i].selector:<44}  # {lines[i].comment}" for i in sorted(by_rank[:room])]
    if left_out := [lines[i] for i in by_rank[room:]]:
        text.append(_last_line(left_out, {lines[i].selector for i in by_rank[:room]}))
    return "\n".join(text) or "  (no layers of tiles or objects)"


def _last_line(left_out: list[_Line], kept: set[str]) -> str:
    """It names the kinds of object that got no line, since one may be the start or the exit."""
    text = f"  ... and {len(left_out):,} more, which `swept info --all` lists"
    of_objects = (
        line.selector for line in left_out if line.rank[0] in (_OBJECT_TYPE, _OBJECT_NAME)
    )
    if kinds := list(dict.fromkeys(kind.strip() for kind in of_objects if kind not in kept)):
        shown = kinds[:_MOST_KINDS] + ["..."] * (len(kinds) > _MOST_KINDS)
        text += f", including the objects {', '.join(shown)}"
    return text


def _lines_of_layers(alike: list[Layer]) -> Iterator[_Line]:
    """The selectors that tell the entries of these layers apart, the commonest of a group first."""
    groups: dict[str, Counter[str]] = {
        group: Counter() for group in ("name", "value", "property", "tile", "class")
    }
    object_ranks: dict[str, int] = {}
    for layer in alike:
        whole = {fold(name) for name in (*layer.path, *layer.types)}
        for thing, count in zip(layer.things, uses(layer, layer.thing_indices()), strict=True):
            selectors = list(dict.fromkeys(_selectors_of(thing, layer, whole)))
            for group, selector in selectors:
                groups[group][selector] += count
            # An object's kind is its first selector by name: its type if it has one.
            if layer.cells is None and selectors and selectors[0][0] == "name":
                has_type = thing.type or thing.tile.type
                object_ranks.setdefault(selectors[0][1], _OBJECT_TYPE if has_type else _OBJECT_NAME)
        groups["class"].update({repr(name): layer.entry_count for name in layer.types})
        groups["property"].update(dict.fromkeys(_by_property(layer.properties), layer.entry_count))
    if len(object_ranks) > _MOST_KINDS:
        object_ranks = {key: rank for key, rank in object_ranks.items() if rank == _OBJECT_TYPE}
    for group, counts in groups.items():
        note = ", as the layer's class" if group == "class" else ""
        share = _SHARE_OF_NAMES if group in ("name", "value") else 1
        for place, (selector, count) in enumerate(counts.most_common()):
            rank = object_ranks.get(selector, _OTHER), place / share
            yield _Line(f"    {selector}", counted(count, alike[0]) + note, rank)


def _selectors_of(thing: Thing, layer: Layer, whole: set[str]) -> Iterator[tuple[str, str]]:
    """Each with its group. A name that would pick the `whole` layer is narrowed to its field."""
    for part in thing.parts:
        for name in names_of(part):
            field = "name" if name in (part.name, part.tile.label.name) else "type"
            yield "name", repr({field: name} if fold(name) in whole else name)
        properties = part.tile.properties | part.tile.label.properties | part.properties
        yield from (("property", selector) for selector in _by_property(properties))
    tile = thing.tile
    if tile.tile_id is not None:
        yield "tile", repr({"tileset": tile.tileset, "tile_id": tile.tile_id})
    elif tile.value is not None:
        yield "value", repr({"layer": layer.full_name, "value": tile.value})


def _by_property(properties: dict[str, Any]) -> Iterator[str]:
    for key, value in properties.items():
        for choice in value[1:] if isinstance(value, tuple) else [value]:  # an enum's names
            if _is_listed(key) and _is_listed(choice):
                yield repr({key: choice})


def suggestion(layers: list[Layer], term: object) -> str:
    """A hint for the error about a name that matched nothing, if a known name is close to it."""
    if not isinstance(term, str):
        return ""
    known = {name for layer in layers for name in layer.path if _is_listed(name)}
    parts = (part for layer in layers for thing in layer.things for part in thing.parts)
    known.update(name for part in parts for name in names_of(part))
    by_folded = {fold(name): name for name in sorted(known)[:2000]}
    close = difflib.get_close_matches(fold(term), by_folded, n=1, cutoff=0.75)
    return f" (did you mean {by_folded[close[0]]!r}?)" if close else ""


def names_of(thing: Thing) -> Iterator[str]:
    names = (thing.type or thing.tile.type, thing.name, *thing.tags, *thing.tile.tags)
    names += (*thing.tile.label.types, thing.tile.label.name)
    return (name for name in names if name and _is_listed(name))


def _is_listed(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= _LONGEST_LISTED_TEXT
    return isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))


def uses(layer: Layer, indices: Indices) -> list[int]:
    """How often each of the layer's things occurs in `indices`."""
    counts: list[int] = np.bincount(indices, minlength=len(layer.things)).tolist()
    return counts


def counted(count: int, layer: Layer) -> str:
    noun = "object" if layer.cells is None else "cell"
    return f"{count} {noun}{'' if count == 1 else 's'}"
