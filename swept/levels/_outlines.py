"""The caller's `shapes`: outlines given to tiles that have no collision shapes."""

import numpy as np

from swept.levels import _limits, _selectors
from swept.levels._model import UNTURNED, Axes, Layer, Outline, Point, Thing, distinct
from swept.levels._placement import scaled
from swept.levels._rules import Rule
from swept.levels._selection import OnNoMatch
from swept.levels._selectors import Mask


def apply_outlines(
    layers: list[Layer], rules: list[Rule], on_no_match: OnNoMatch, budget: _limits.Budget
) -> list[Layer]:
    """The layers with those outlines as collision shapes. A tile gets each one that picks it."""
    outlined = list(layers)
    for rule in rules:
        if rule.outline is None:
            continue
        unmatched = dict(enumerate(rule.terms))
        for place, layer in enumerate(layers):
            is_tile = _by_entry([thing.tile.value is not None for thing in layer.things], layer)
            picked, upright = np.zeros((2, layer.entry_count), np.bool_)
            for index, term in enumerate(rule.terms):
                if (by_term := _selectors.picked(term, layer) & is_tile).any():
                    unmatched.pop(index, None)
                    picked |= by_term
                    upright |= _selectors.picked_apart_from_tile(term, layer)
            picked &= _by_entry([not thing.shapes for thing in layer.things], layer)
            if picked.any():
                # An IntGrid value has no flips of its own, only those of its auto tiles.
                upright &= ~_selectors.flippable(layer)
                outlined[place] = _with_outline(
                    outlined[place], picked, upright, rule.outline, budget
                )
        for term in unmatched.values():
            on_no_match(rule.argument, term)
    return outlined


def _by_entry(by_thing: list[bool], layer: Layer) -> Mask:
    return np.array(by_thing, np.bool_)[layer.thing_indices()]


def _with_outline(
    layer: Layer, picked: Mask, upright: Mask, outline: Outline, budget: _limits.Budget
) -> Layer:
    """Cells share their things, so those that are picked get new ones."""
    indices, things = layer.thing_indices().copy(), list(layer.things)
    codes, new_indices = distinct(2 * indices[picked] + upright[picked], budget)
    budget.spend(_limits.POINTS, len(codes) * len(outline.points))
    indices[picked] = len(things) + new_indices
    for code in codes:
        index, is_upright = divmod(code, 2)
        thing = things[index]
        if layer.cells is None:
            placed = _placed_in_frame(outline, thing)
        else:
            placed = _placed_in_cell(
                outline, layer.cells.size, UNTURNED if is_upright else thing.axes
            )
        things.append(thing._replace(shapes=(*thing.shapes, placed)))
    if layer.cells is None:
        return layer._replace(things=[things[index] for index in indices.tolist()])
    used, indices = np.unique(indices, return_inverse=True)
    cells = layer.cells._replace(things=indices.astype(np.int32))
    return layer._replace(things=[things[index] for index in used.tolist()], cells=cells)


def _placed_in_cell(outline: Outline, size: Point, axes: Axes) -> Outline:
    """Flipped within the cell, and stretched to fit if a diagonal flip has swapped its sides."""

    def along(point: Point, axis: int) -> float:
        own_axis = 0 if axes[0][axis] else 1
        length = scaled(point[own_axis], size[own_axis], size[axis])
        return length if axes[own_axis][axis] > 0 else size[axis] - length

    return outline.mapped(lambda x, y: (along((x, y), 0), along((x, y), 1)))


def _placed_in_frame(outline: Outline, thing: Thing) -> Outline:
    """A tile object's frame already has its flips, its scale and its rotation."""
    (x0, y0), (x1, y1), _, (x3, y3) = thing.frame.points
    width, height = thing.tile.size or thing.frame.size
    return outline.mapped(
        lambda x, y: (
            x0 + scaled(x, width, x1 - x0) + scaled(y, height, x3 - x0),
            y0 + scaled(x, width, y1 - y0) + scaled(y, height, y3 - y0),
        )
    )
