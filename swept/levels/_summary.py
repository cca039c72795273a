"""What became of a level's objects and cells, in words."""

from collections import Counter
from typing import Any

import numpy as np

from swept.levels._errors import printable
from swept.levels._listing import counted, names_of, uses
from swept.levels._model import Indices, Layer
from swept.levels._rules import RAMPS, SIDES, Role
from swept.levels._selection import Roles

_MOST_NAMES_IN_SUMMARY = 6


class _Text(str):
    """A notebook shows it as its lines, and not as a quoted string. It pickles as a plain one."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def summarize(layers: list[Layer], roles: list[Roles], hollow: list[int]) -> str:
    """A line for each layer. `hollow` counts its entries with a polygon that was not filled."""
    return _Text("\n".join(map(printable, map(_line, layers, roles, hollow))))


def _line(layer: Layer, roles: Roles, hollow: int) -> str:
    title = layer.full_name if layer.room is None else f"{layer.room}: {layer.full_name}"
    indices = layer.thing_indices()
    is_marker = np.array([thing.frame.is_marker for thing in layer.things], np.bool_)[indices]
    found, counts = np.unique(roles[(roles != 0) & ~is_marker], return_counts=True)
    parts = [f"{n} {_role_name(Role(r))}" for r, n in zip(found.tolist(), counts, strict=True)]
    if markers := np.count_nonzero(is_marker & (roles != 0)):
        parts.append(f"{markers} selected but left out (points and text have no shape)")
    if left_out := np.count_nonzero(roles == 0):
        parts.append(f"{left_out} left out{_kinds(layer, indices[roles == 0])}")
    if not parts:
        return f"{title}: empty"
    line = f"{title}: {counted(layer.entry_count, layer)}: {', '.join(parts)}"
    if hollow:
        line += f"; {hollow} only as edges (a polygon that crosses itself or has no area)"
    return line


def _role_name(role: Role) -> str:
    """A tile whose collision shapes were selected apart has several roles, solid among them."""
    ramps = [f"ramp {ramp.key}" for flag, ramp in RAMPS.items() if flag & role]
    forms = ["solid"] if Role.SOLID & role else []
    if sides := [side.key for flag, side in SIDES.items() if flag & role]:
        forms.append(f"one-way {'+'.join(sides)}")
    if Role.SENSOR & role:
        forms.append("sensor")
    return " ".join([*ramps, " and ".join(forms)]).strip()


def _kinds(layer: Layer, indices: Indices) -> str:
    kinds: Counter[str] = Counter()
    for thing, count in zip(layer.things, uses(layer, indices), strict=True):
        if count and (name := next(names_of(thing), None)):
            kinds[name] += count
    shown = [f"{count} {name}" for name, count in kinds.most_common(_MOST_NAMES_IN_SUMMARY)]
    if kinds and sum(count for _, count in kinds.most_common(len(shown))) < len(indices):
        shown.append("...")
    return f" ({', '.join(shown)})" if shown else ""
