"""Which objects and cells a selector picks."""

import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from swept.levels._model import NO_LABEL, NO_TILE, Layer, Outline, Thing, fold
from swept.levels._object import LevelObject, ShapeIds, level_objects

Selector: TypeAlias = (
    "str | Mapping[str, Any] | Callable[[LevelObject], object] | Sequence[Selector] | Set[Selector]"
)
# A selector that is not a list.
Term: TypeAlias = str | Mapping[str, Any] | Callable[[LevelObject], object]
Mask = NDArray[np.bool_]
_Test = Callable[[Thing], bool]

_SEVERAL = (list, tuple, set, frozenset, range, np.ndarray)
_FLAGS = {"true": True, "false": False}
_BLANK = Thing(Outline("point", ((0.0, 0.0),)), {})

_FIELDS: dict[str, Callable[[Thing], object]] = {
    "name": lambda thing: _names(thing),
    "type": lambda thing: _types(thing),
    "class": lambda thing: _types(thing),
    "source_id": lambda thing: thing.source_id,
    "value": lambda thing: thing.tile.value,
    "tileset": lambda thing: thing.tile.tileset,
    "tile_id": lambda thing: thing.tile.tile_id,
}


def terms(selector: object, argument: str) -> list[Term]:
    """`selector` checked and flattened. `argument` names it in an error."""
    if isinstance(selector, Sequence | Set) and not isinstance(selector, str | bytes):
        return [term for member in selector for term in terms(member, argument)]
    if isinstance(selector, Mapping):
        _check_conditions(selector, argument)
    elif not (isinstance(selector, str) or callable(selector)):
        raise TypeError(
            f"{argument} must be a name, a dict, a callable or a list of these, got {selector!r}"
        )
    return [selector]


def _check_conditions(wanted: object, argument: str) -> None:
    if isinstance(wanted, Mapping):
        for key, value in wanted.items():
            if not isinstance(key, str):
                raise TypeError(f"{argument}: the keys of a selector are names, got {key!r}")
            _check_conditions(value, argument)
    elif isinstance(wanted, list | tuple | set | frozenset):
        for value in wanted:
            _check_conditions(value, argument)
    elif not isinstance(wanted, str | numbers.Real | np.bool_ | range | np.ndarray | None):
        raise TypeError(f"{argument}: a selector cannot compare a field with {wanted!r}")


def picked(term: Term, layer: Layer, shape_ids: ShapeIds | None = None) -> Mask:
    """For each entry of `layer`, whether `term` picks it or one of its collision shapes."""
    if isinstance(term, str | Mapping):
        test = _test(term, layer)
        return _for_each_entry(lambda thing: any(map(test, thing.parts)), layer.things, layer)
    found = level_objects(layer, np.arange(layer.entry_count), shape_ids)
    return np.fromiter((bool(term(item)) for item in found), np.bool_, layer.entry_count)


def picked_apart_from_tile(term: Term, layer: Layer) -> Mask:
    """For each entry, whether `term` picks it by its layer or own fields, and not by its tile."""
    if isinstance(term, str | Mapping):
        return _for_each_entry(_test(term, layer), map(_without_tile, layer.things), layer)
    return ~flippable(layer)


def flippable(layer: Layer) -> Mask:
    return _for_each_entry(lambda thing: thing.tile.can_flip, layer.things, layer)


def _without_tile(thing: Thing) -> Thing:
    """An IntGrid cell keeps its value, since only the auto tiles drawn on it can be flipped."""
    tile = NO_TILE if thing.tile.can_flip else thing.tile._replace(label=NO_LABEL)
    return thing._replace(tile=tile)


def picks_whole_layer(term: Term, layer: Layer) -> bool:
    """True for the name of a layer even when the layer is empty."""
    return isinstance(term, str | Mapping) and _test(term, layer)(_BLANK)


def _for_each_entry(test: _Test, things: Iterable[Thing], layer: Layer) -> Mask:
    by_thing = np.fromiter(map(test, things), np.bool_, len(layer.things))
    if by_thing.all() or not by_thing.any():
        return np.full(layer.entry_count, by_thing.any())
    return by_thing[layer.thing_indices()]


def _test(term: str | Mapping[str, Any], layer: Layer) -> _Test:
    if isinstance(term, str):
        if not term:
            return lambda thing: not layer.name
        if _matches([*_layer_names(layer), *layer.types], term):
            return lambda thing: True
        return lambda thing: _matches(_names(thing) + _types(thing), term)
    return _all([_condition(key, wanted, layer) for key, wanted in term.items()])


def _condition(key: str, wanted: object, layer: Layer) -> _Test:
    """A key stands for the field of that name and for the property, since maps use both."""
    if fold(key) == "properties" and isinstance(wanted, Mapping):
        return _all([_property_test(name, value, layer) for name, value in wanted.items()])
    if fold(key) == "layer" and _matches(_layer_names(layer), wanted):
        return lambda thing: True
    if fold(key) == "room" and layer.room is not None and _matches(layer.room, wanted):
        return lambda thing: True
    by_property = _property_test(key, wanted, layer)
    if field := _FIELDS.get(fold(key)):
        return lambda thing: _matches(field(thing), wanted) or by_property(thing)
    return by_property


def _property_test(key: str, wanted: object, layer: Layer) -> _Test:
    """The first to have the property decides: the thing, its shape, its tile, or its layer."""
    by_layer = _matches(members(layer.properties, key), wanted)

    def test(thing: Thing) -> bool:
        own = (
            members(thing.properties, key)
            or members(thing.tile.label.properties, key)
            or members(thing.tile.properties, key)
        )
        return _matches(own, wanted) if own else by_layer

    return test


def _all(tests: list[_Test]) -> _Test:
    return lambda thing: all(test(thing) for test in tests)


def _layer_names(layer: Layer) -> list[str]:
    """Its name, its groups' names, and their paths from the top, such as "cave/walls"."""
    paths = ("/".join(layer.path[:end]) for end in range(2, len(layer.path) + 1))
    return [*layer.path, *paths]


def _names(thing: Thing) -> list[str]:
    return [thing.name, thing.tile.label.name] if thing.tile.label.name else [thing.name]


def _types(thing: Thing) -> list[str]:
    return [thing.type or thing.tile.type, *thing.tags, *thing.tile.tags, *thing.tile.label.types]


def _matches(found: object, wanted: object) -> bool:
    """Whether a value from the map is one that the selector asks for. A list means any of."""
    if isinstance(found, list | tuple):
        return any(_matches(member, wanted) for member in found)
    if isinstance(wanted, _SEVERAL):
        return any(_matches(found, member) for member in wanted)
    if isinstance(wanted, Mapping):
        return isinstance(found, dict) and all(
            _matches(members(found, key), value) for key, value in wanted.items()
        )
    if isinstance(found, str) and isinstance(wanted, str):
        return fold(found) == fold(wanted)
    return bool(_typed(found) == _typed(wanted))


def members(table: dict[str, Any], key: str) -> list[object]:
    """The value under `key`, or else those under `key` in another letter case."""
    if key in table:
        return [table[key]]
    return [value for name, value in table.items() if fold(name) == fold(key)]


def _typed(value: object) -> object:
    """Old maps hold every property as text: "false" is False, and "3" is 3."""
    if not isinstance(value, str):
        return value
    try:
        return float(value)
    except ValueError:
        return _FLAGS.get(fold(value), value)
