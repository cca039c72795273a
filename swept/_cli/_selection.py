"""What the selectors of a check picked in a level, and what they left out.

The search does not see a hazard that nothing selected, so the report says what was left out.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from swept._cli._settings import Settings
from swept._cli._setup import SetupResult
from swept._core import Shape
from swept._explore._targets import box_of, gather
from swept.levels import Level, LevelObject
from swept.levels._listing import names_of
from swept.levels._model import Layer, Thing
from swept.levels._selectors import Mask, Term, picked, picks_whole_layer
from swept.levels._track_points import Marker


class LayerPart(NamedTuple):
    """Some of the entries of the layers with one name. `is_whole` if it is all of them."""

    layer: str
    is_whole: bool
    kinds: list[str]
    values: list[int]
    unnamed: int


class Selection(NamedTuple):
    """What the settings and `setup` ask of the search, less the selectors that match nothing here.

    `goals` has the exits too. `options` are the keyword arguments of `explore`.
    `unmatched` has the setting and the selector of each that was left out. `hidden` is what was
    used though the editor hides it.
    """

    start: Any
    goal_terms: list[Term]
    goals: list[LevelObject]
    exits: list[LevelObject]
    options: dict[str, Any]
    unmatched: list[tuple[str, Term]]
    unselected: list[LayerPart]
    hidden: list[LayerPart]


def select(level: Level, settings: Settings, setup: SetupResult) -> Selection:
    """Raises LevelError for a selector that matches nothing, unless the settings allow that."""
    layers = level._model.layers
    used = [roles != 0 for roles in level._roles]
    unmatched: list[tuple[str, Term]] = []

    def matching(terms: list[Term], setting: str, *, may_be_absent: bool) -> list[Term]:
        found = []
        for term in terms:
            masks = [picked(term, layer) for layer in layers]
            for is_used, mask in zip(used, masks, strict=True):
                is_used |= mask
            if any(map(np.any, masks)):
                found.append(term)
            elif may_be_absent:
                unmatched.append((setting, term))
            else:
                gather(level, term, setting)  # This raises, and suggests a name.
        return found

    def optional(terms: list[Term], setting: str) -> list[Term]:
        return matching(terms, setting, may_be_absent=not settings.strict)

    def at_least_one(terms: list[Term], setting: str, *, may_be_absent: bool) -> list[Term]:
        found = matching(terms, setting, may_be_absent=may_be_absent)
        return found or matching(terms, setting, may_be_absent=False)

    # The loader has applied these, and has refused them if they must match.
    for setting, term in settings.geometry_selectors:
        if not any(picks_whole_layer(term, each) or picked(term, each).any() for each in layers):
            unmatched.append((setting, term))
    for spring in settings.ladders_and_springs.springs:
        matching(spring.selector, f"springs[{spring.height:g}]", may_be_absent=True)
    for track in settings.tracks:
        optional(track.what, "tracks")
    # Without its exit or all its goals a check would have nothing to prove, and would pass.
    exits = matching(settings.exits, "exits", may_be_absent=False)
    goals = at_least_one(settings.goals, "goals", may_be_absent=not settings.strict)
    start = settings.start if setup.start is None else setup.start
    if start is None:
        raise ValueError(
            "missing --start; give it as a flag or in the --config file, or return it from setup"
        )
    if setup.start is None and isinstance(start, list):  # Each map may use another selector.
        start = level.find(at_least_one(start, "start", may_be_absent=True))

    links, locks = (
        [(optional(first, setting), optional(second, setting)) for first, second in pairs]
        for setting, pairs in (("links", settings.links), ("locks", settings.locks))
    )
    options: dict[str, Any] = {
        "avoid": [optional(settings.avoid, "avoid"), setup.avoid],
        "exits": [exits, setup.exits],
        "links": links + setup.links,
        "locks": locks + setup.locks,
        "walls": settings.walls + setup.walls,
        "max_states": settings.max_states if setup.max_states is None else setup.max_states,
    }
    markers = level._track_markers | {(item.layer, item.box) for item in setup.objects}
    for layer, mask in zip(layers, used, strict=True):
        mask |= _marked(layer, markers)
    all_exits = as_objects(level, options["exits"], "exit")
    all_goals = level.find(goals + exits)
    listed = set(all_goals)
    all_goals += [item for item in dict.fromkeys(all_exits) if item not in listed]

    unselected = _parts(layers, [~mask for mask in used])
    used_hidden = [mask & _is_hidden(layer) for layer, mask in zip(layers, used, strict=True)]
    # A hidden copy of a layer often has the name of the visible one, so these are not merged.
    hidden = [
        part._replace(is_whole=not layer.visible)
        for layer, mask in zip(layers, used_hidden, strict=True)
        for part in _parts([layer], [mask])
    ]
    return Selection(
        start, goals, all_goals, all_exits, options, unmatched, list(unselected), hidden
    )


def as_objects(level: Level, which: object, name: str) -> list[LevelObject]:
    """What `which` holds or selects. Boxes and shapes from `setup` are called `name`."""

    def as_object(item: Any) -> LevelObject:
        if isinstance(item, LevelObject):
            return item
        shape_ids = (item.id,) if isinstance(item, Shape) else ()
        box = level.world.bounds_of(shape_ids)[0] if shape_ids else box_of(item, f"setup's {name}")
        return LevelObject(None, name, "", "setup", tuple(box.tolist()), {}, shape_ids)

    return list(map(as_object, gather(level, which, name)))


def _marked(layer: Layer, markers: set[Marker]) -> Mask:
    wanted = {box for name, box in markers if name == layer.name}
    if not wanted:
        return np.zeros(layer.entry_count, np.bool_)
    boxes = layer.boxes(np.arange(layer.entry_count)).tolist()
    return np.array([tuple(box) in wanted for box in boxes], np.bool_)


def _is_hidden(layer: Layer) -> Mask:
    by_thing = np.array([not (layer.visible and thing.visible) for thing in layer.things], np.bool_)
    return by_thing[layer.thing_indices()]


def _parts(layers: list[Layer], masks: list[Mask]) -> Iterator[LayerPart]:
    """Describes the entries that `masks` picks. Layers of one name count as one."""
    by_name: dict[str, list[tuple[Layer, Mask]]] = defaultdict(list)
    for layer, mask in zip(layers, masks, strict=True):
        by_name[layer.full_name].append((layer, mask))
    for name, alike in by_name.items():
        kinds, values, unnamed = set(), set(), 0
        for thing, count in (pair for layer, mask in alike for pair in _things(layer, mask)):
            if kind := next(names_of(thing), None):
                kinds.add(kind)
            elif thing.tile.tile_id is None and thing.tile.value is not None:
                values.add(thing.tile.value)
            else:
                unnamed += count
        if kinds or values or unnamed:
            is_whole = all(mask.all() for _, mask in alike)
            yield LayerPart(name, is_whole, sorted(kinds), sorted(values), unnamed)


def _things(layer: Layer, mask: Mask) -> Iterator[tuple[Thing, int]]:
    """Each different thing among some entries of a layer, and how many of those it is."""
    indices, counts = np.unique(layer.thing_indices()[mask], return_counts=True)
    for index, count in zip(indices.tolist(), counts.tolist(), strict=True):
        yield layer.things[index], count
