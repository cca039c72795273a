"""What each object and cell stands for, given the caller's selectors."""

import enum
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from swept.levels import _selectors
from swept.levels._model import UNTURNED, Axes, Layer, Point
from swept.levels._selectors import Term

Roles = NDArray[np.uint16]


class Role(enum.IntFlag):
    """An entry may block on several sides, and be a ramp as well. Pickles store these values."""

    SOLID = 1
    UP = 2
    DOWN = 4
    LEFT = 8
    RIGHT = 16
    FLOOR_RISING = 32
    FLOOR_FALLING = 64
    CEILING_RISING = 128
    CEILING_FALLING = 256


class Direction(NamedTuple):
    """`toward` is a side's outward normal, or points at the square corner of a ramp."""

    key: str
    toward: Point


SIDES = {
    Role.UP: Direction("up", (0, -1)),
    Role.DOWN: Direction("down", (0, 1)),
    Role.LEFT: Direction("left", (-1, 0)),
    Role.RIGHT: Direction("right", (1, 0)),
}
RAMPS = {
    Role.FLOOR_RISING: Direction("/", (1, 1)),
    Role.FLOOR_FALLING: Direction("\\", (-1, 1)),
    Role.CEILING_RISING: Direction("/ceiling", (-1, -1)),
    Role.CEILING_FALLING: Direction("\\ceiling", (1, -1)),
}


class Rule(NamedTuple):
    """One selector of the caller's. `argument` is how they would write it: `one_way['up']`."""

    argument: str
    role: Role
    terms: list[Term]


def make_rules(solid: object, one_way: object, ramps: object) -> list[Rule]:
    return [
        Rule("solid", Role.SOLID, _selectors.terms(solid, "solid")),
        *_directed_rules("one_way", one_way, SIDES),
        *_directed_rules("ramps", ramps, RAMPS),
    ]


def _directed_rules(argument: str, given: object, table: dict[Role, Direction]) -> list[Rule]:
    if given is None:
        return []
    roles = {direction.key: role for role, direction in table.items()}
    if not isinstance(given, Mapping):
        example = {next(iter(roles)): given}
        raise TypeError(f"{argument} must be a dict of selectors, such as {example!r}")
    rules = []
    for key, selector in given.items():
        if key not in roles:
            raise ValueError(f"{argument} has the key {key!r}; its keys are {list(roles)}")
        label = f"{argument}[{key!r}]"
        rules.append(Rule(label, roles[key], _selectors.terms(selector, label)))
    return rules


def assign_roles(
    layers: list[Layer], rules: list[Rule], on_no_match: Callable[[str, Term], None]
) -> list[Roles]:
    """For each layer, the role of each entry: 0 for one that is left out."""
    roles = [np.zeros(layer.entry_count, np.uint16) for layer in layers]
    for rule in rules:
        unmatched = dict(enumerate(rule.terms))
        for layer, layer_roles in zip(layers, roles, strict=True):
            picked = np.zeros(layer.entry_count, np.bool_)
            for index, term in enumerate(rule.terms):
                by_term = _selectors.picked(term, layer)
                if by_term.any() or _selectors.picks_whole_layer(term, layer):
                    unmatched.pop(index, None)
                picked |= by_term
            if picked.any():
                layer_roles |= picked * _role_on_screen(rule, layer)
        for term in unmatched.values():
            on_no_match(rule.argument, term)
    for layer_roles in roles:  # A one-way shape or a ramp is in the world only in that form.
        layer_roles[layer_roles > Role.SOLID.value] &= ~np.uint16(Role.SOLID)
    return roles


def _role_on_screen(rule: Rule, layer: Layer) -> Roles | np.uint16:
    """The rule's role for each entry, were it picked.

    A direction given to a kind of tile describes its picture, and so follows each flip. One given
    to a layer or to an object is already as on screen.
    """
    as_given = np.uint16(rule.role)
    if rule.role == Role.SOLID or all(thing.axes == UNTURNED for thing in layer.things):
        return as_given
    by_thing = np.array([_turned(rule.role, thing.axes) for thing in layer.things], np.uint16)
    roles: Roles = by_thing[layer.thing_indices()]
    for term in rule.terms:
        roles[_selectors.picked_apart_from_tile(term, layer)] = as_given
    return roles


def _turned(role: Role, axes: Axes) -> Role:
    """The side or ramp that points most nearly where `role` does on a tile with these axes."""
    table = SIDES if role in SIDES else RAMPS
    across, down = table[role].toward
    x, y = (across * axes[0][axis] + down * axes[1][axis] for axis in (0, 1))
    return max(table, key=lambda other: x * table[other].toward[0] + y * table[other].toward[1])
