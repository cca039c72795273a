"""What the selectors of a check picked in a level, and what they left out.

The search does not see a hazard that nothing selected, so the report says what was left out.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from swept._cli._settings import Settings
from swept._explore._targets import gather
from swept.levels import Level
from swept.levels._listing import names_of
from swept.levels._model import Layer, Thing
from swept.levels._selectors import Mask, Term, picked, picks_whole_layer


class LayerPart(NamedTuple):
    """Some of the entries of the layers with one name. `is_whole` if it is all of them."""

    layer: str
    is_whole: bool
    kinds: list[str]
    values: list[int]
    unnamed: int


class Selection(NamedTuple):
    """The settings' selectors for the search, without those that match nothing in this level.

    `unmatched` has the setting and the selector of each of those. `hidden` is what was used though
    the editor hides it.
    """

    start: Any
    goals: list[Term]
    avoid: list[Term]
    exits: list[Term]
    links: list[tuple[list[Term], list[Term]]]
    unmatched: list[tuple[str, Term]]
    unselected: list[LayerPart]
    hidden: list[LayerPart]


def select(level: Level, settings: Settings) -> Selection:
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
    # Without its exit or all its goals a check would have nothing to prove, and would pass.
    exits = matching(settings.exits, "exits", may_be_absent=False)
    goals = at_least_one(settings.goals, "goals", may_be_absent=not settings.strict)
    start = settings.start
    if isinstance(start, list):  # Of several selectors, each map may use a different one.
        start = level.find(at_least_one(start, "start", may_be_absent=True))
    avoid = optional(settings.avoid, "avoid")
    links = [(optional(a, "links"), optional(b, "links")) for a, b in settings.links]

    unselected = _parts(layers, [~mask for mask in used])
    used_hidden = [mask & _is_hidden(layer) for layer, mask in zip(layers, used, strict=True)]
    # A hidden copy of a layer often has the name of the visible one, so these are not merged.
    hidden = [
        part._replace(is_whole=not layer.visible)
        for layer, mask in zip(layers, used_hidden, strict=True)
        for part in _parts([layer], [mask])
    ]
    return Selection(start, goals, avoid, exits, links, unmatched, list(unselected), hidden)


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
