"""What each object and cell stands for, given the caller's rules."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from swept.levels import _limits, _selectors
from swept.levels._model import UNTURNED, Axes, Indices, Layer
from swept.levels._rules import RAMPS, SIDES, Role, Rule
from swept.levels._selectors import Mask, Term

Roles = NDArray[np.uint16]
# Called with a rule's argument name, and a term of it that picks nothing in the whole level.
OnNoMatch = Callable[[str, Term], None]


class Selection(NamedTuple):
    """What was chosen in one layer.

    `parts` is the layer with an entry for each part of its things, and `parents` has the entry of
    the layer that each came from, or is None if nothing was split. `roles` and `categories` have
    an element for each part, which is 0 where no rule gave one.
    """

    layer: Layer
    parts: Layer
    parents: Indices | None
    roles: Roles
    categories: NDArray[np.uint32]

    def entries_of(self, parts: Indices) -> Indices:
        return parts if self.parents is None else self.parents[parts]

    def roles_by_entry(self) -> Roles:
        """For each entry of the layer, the roles of all its parts together."""
        if self.parents is None:
            return self.roles
        roles = np.zeros(self.layer.entry_count, np.uint16)
        np.bitwise_or.at(roles, self.parents, self.roles)
        return roles

    def picked(self, term: Term) -> Mask:
        """A callable gets whole objects and cells, so it picks all their parts or none."""
        if callable(term) and self.parents is not None:
            return _selectors.picked(term, self.layer)[self.parents]
        return _selectors.picked(term, self.parts)


def select(
    layers: list[Layer], rules: list[Rule], on_no_match: OnNoMatch, budget: _limits.Budget
) -> list[Selection]:
    selections = [nothing_selected(layer, budget) for layer in layers]
    for rule in rules:
        if rule.outline is not None:
            continue
        for selection, picked in _picks(rule, selections, on_no_match):
            if rule.role is None:
                selection.categories[picked] |= np.uint32(rule.category)
            else:
                on_screen = _role_on_screen(rule.role, rule.terms, selection.parts)
                selection.roles[:] |= picked * on_screen
    for selection in selections:  # Any other role replaces the role of solid.
        selection.roles[selection.roles > Role.SOLID.value] &= ~np.uint16(Role.SOLID)
    return selections


def _picks(
    rule: Rule, selections: list[Selection], on_no_match: OnNoMatch
) -> Iterator[tuple[Selection, Mask]]:
    """Each layer in which the rule picks something, and the parts that it picks."""
    unmatched = {} if rule.is_optional else dict(enumerate(rule.terms))
    for selection in selections:
        picked = np.zeros(len(selection.roles), np.bool_)
        for index, term in enumerate(rule.terms):
            by_term = selection.picked(term)
            if by_term.any() or _selectors.picks_whole_layer(term, selection.layer):
                unmatched.pop(index, None)
            picked |= by_term
        if picked.any():
            yield selection, picked
    for term in unmatched.values():
        on_no_match(rule.argument, term)


def nothing_selected(layer: Layer, budget: _limits.Budget) -> Selection:
    parts, parents = _split(layer, budget)
    count = parts.entry_count
    return Selection(layer, parts, parents, np.zeros(count, np.uint16), np.zeros(count, np.uint32))


def _split(layer: Layer, budget: _limits.Budget) -> tuple[Layer, Indices | None]:
    by_thing = [thing.parts for thing in layer.things]
    things = [part for parts in by_thing for part in parts]
    if len(things) == len(layer.things):
        return layer, None
    sizes, indices = np.array([len(parts) for parts in by_thing]), layer.thing_indices()
    counts = sizes[indices]
    budget.spend(_limits.FILLED_CELLS, int(counts.sum()) - len(counts))
    parents = np.repeat(np.arange(len(counts)), counts)
    if (cells := layer.cells) is not None:
        # The parts of an entry are consecutive in the new entries, and in the new things.
        first_things, first_entries = np.cumsum(sizes) - sizes, np.cumsum(counts) - counts
        cells = cells._replace(
            columns=cells.columns[parents],
            rows=cells.rows[parents],
            things=np.arange(len(parents)) + (first_things[indices] - first_entries)[parents],
        )
    return layer._replace(things=things, cells=cells), parents


def _role_on_screen(role: Role, terms: list[Term], layer: Layer) -> Roles | np.uint16:
    """The role of each entry, were it picked by `terms`.

    A direction given to a kind of tile describes its image, and so follows each flip. One given
    to a layer or to an object is already as on screen.
    """
    as_given = np.uint16(role)
    if role in (Role.SOLID, Role.SENSOR) or all(thing.axes == UNTURNED for thing in layer.things):
        return as_given
    by_thing = np.array([_turned(role, thing.axes) for thing in layer.things], np.uint16)
    roles: Roles = by_thing[layer.thing_indices()]
    for term in terms:
        roles[_selectors.picked_apart_from_tile(term, layer)] = as_given
    return roles


def _turned(role: Role, axes: Axes) -> Role:
    """The side or ramp that points most nearly where `role` does on a tile with these axes."""
    table = SIDES if role in SIDES else RAMPS
    across, down = table[role].toward
    x, y = (across * axes[0][axis] + down * axes[1][axis] for axis in (0, 1))
    return max(table, key=lambda other: x * table[other].toward[0] + y * table[other].toward[1])
