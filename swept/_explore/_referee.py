"""The search's rules for hazards, exits, links and locks, applied to a run that a game plays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from swept import _core
from swept._explore._controllers import ControllerAdapter
from swept._explore._locks import gone_shapes
from swept._explore._search_space import SearchSpace
from swept._explore._triggers import EXIT, HAZARD, LINK
from swept.levels._model import Point


class Ruling(NamedTuple):
    """`is_lost` is for a hero that has left the level for good. `links` are where it may go now."""

    dies: bool
    finishes: bool
    is_lost: bool
    links: list[Point]
    touched: list[int]  # the ids of triggers


class Referee:
    """Follows one run. `open` has a bit for each of the space's locks that the run has opened."""

    def __init__(self, space: SearchSpace, adapter: ControllerAdapter) -> None:
        self.open = 0
        self._space, self._world = space, space.world.copy()
        self._triggers, self._radius = space.triggers_for_core(), adapter.radius
        self._playable = adapter.playable(space.bounds)

    def after_frame(
        self, before: Sequence[float] | None, after: Sequence[float], frame: int
    ) -> Ruling:
        """Judges a frame, from the hero's core before and after it, and `world.frame` at its end.

        `before` is None for a hero that a link has just put there.
        """
        self._world._set_frame(frame)
        boxes = None if before is None else tuple(before), tuple(after)
        on_the_way, at_the_end, self.open, ids = _core._touch_triggers(
            self._triggers, self._world, *boxes, self._radius, self.open
        )
        space, (xmin, ymin, xmax, ymax), r = self._space, self._playable, self._radius
        touched = np.frombuffer(ids, np.int64).tolist()
        links = [link for link in touched if space.triggers.shape(link).category == LINK]
        is_inside = xmin < after[2] + r and after[0] - r < xmax
        is_inside = is_inside and ymin < after[3] + r and after[1] - r < ymax
        return Ruling(
            bool(on_the_way & HAZARD),
            bool(at_the_end & EXIT),
            not is_inside,
            [(x, y) for x, y in space.link_targets[links].tolist()],
            touched,
        )

    def door_ids(self) -> list[int]:
        """The shapes of the doors that are open. Remove them before the next frame."""
        return gone_shapes(self._space.locks, self.open)
