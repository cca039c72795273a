"""Which states of a search touch some targets, or come nearest to them."""

from collections.abc import Iterator

import numpy as np

from swept._batches import Floats, Ids
from swept._core import World
from swept._explore._controllers import ControllerAdapter
from swept._explore._search_space import SearchSpace
from swept._explore._states import States
from swept._explore._targets import Target, add_triggers, target_of
from swept._explore._triggers import GOAL, Triggers, role_table


class Touches:
    """A door is touched only once it is open, and what is on a track, where it is in that frame.

    `space` is None for a search that was stored before swept had either.
    """

    def __init__(self, space: SearchSpace | None, adapter: ControllerAdapter, states: States):
        self._world = World() if space is None else space.world
        self._locks = [] if space is None else space.locks
        self._adapter, self._states = adapter, states

    def first(self, targets: list[Target]) -> dict[int, int]:
        """For the index of each target that was touched, the state with the best path that did."""
        if self._locks or self._world._tracks():
            return {i: self._states.best(states) for i, states in self.every(targets).items()}
        triggers, adapter = World(), self._adapter
        target_indices = add_triggers(triggers, targets, adapter.span).tolist()
        touches = self._states.first_touches(adapter.size, adapter.radius, triggers)
        latest_first = sorted(touches.items(), key=lambda touch: -touch[1])
        return {target_indices[trigger]: state for trigger, state in latest_first}

    def every(self, targets: list[Target]) -> dict[int, Ids]:
        """For the index of each target that was touched, in order, every state that did."""
        adapter = self._adapter
        triggers = Triggers(self._world, self._locks, adapter.span)
        target_indices = triggers.add(targets, GOAL)
        states, ids = self._states.touches(adapter.size, adapter.radius, triggers.world).T
        if triggers.roles:
            are_real = self._fit_roles(states, role_table(triggers.world, triggers.roles)[ids])
            states, ids = states[are_real], ids[are_real]
        order = np.argsort(target_indices[ids], kind="stable")
        indices, firsts = np.unique(target_indices[ids][order], return_index=True)
        return dict(zip(indices.tolist(), np.split(states[order], firsts)[1:], strict=True))

    def nearest(self, targets: list[Target]) -> tuple[float, int]:
        """The least distance to targets that were not touched, and a state that is that near."""
        moving = list(map(Triggers(self._world, [], None).moving_shapes, targets))
        still = [target for target, shapes in zip(targets, moving, strict=True) if not shapes]
        found = [self._nearest_still(self._states, still)] if still else []
        for shape in (shape for shapes in moving for shape in shapes):
            target = target_of(self._world.shape(shape), "obj")
            found.append(self._nearest_still(self._states.shifted(-self._offsets(shape)), [target]))
        return min(found)

    def _nearest_still(self, states: States, targets: list[Target]) -> tuple[float, int]:
        triggers = World()
        add_triggers(triggers, targets, None)
        return states.nearest(self._adapter.size, self._adapter.radius, triggers)

    def _fit_roles(self, states: Ids, roles: np.ndarray) -> np.ndarray:
        """Whether each state, which overlaps a trigger with that role, does touch its target."""
        layers = self._states.layers_of(states)
        fits = roles["locks"] & ~layers["open"] == 0
        moving = np.flatnonzero(fits & (roles["shape_id"] >= 0))
        fits[moving] = False
        for world, rows in self._by_frame(layers["frame"][moving]):
            rows = moving[rows]
            boxes = self._states.boxes(states[rows], self._adapter.size)
            boxes += np.outer(roles["slack"][rows], (-1, -1, 1, 1))
            found, ids = world.query_batch(boxes, radius=self._adapter.radius, threads=1).T
            fits[rows[found[ids == roles["shape_id"][rows[found]]]]] = True
        return np.asarray(fits)

    def _offsets(self, shape: int) -> Floats:
        """For each layer of states, how far a shape then is from where it began."""
        frames = self._states.layers["frame"]
        corners = np.zeros((len(frames), 2))
        for world, rows in self._by_frame(frames):
            corners[rows] = world.bounds_of(shape)[:2]
        return corners - self._world.bounds_of(shape)[:2]

    def _by_frame(self, frames: Ids) -> Iterator[tuple[World, Ids]]:
        """The world at each of these frames of the search, and the indices that have that frame."""
        world, order = self._world.copy(), np.argsort(frames, kind="stable")
        distinct, firsts = np.unique(frames[order], return_index=True)
        for frame, rows in zip(distinct.tolist(), np.split(order, firsts)[1:], strict=True):
            world._set_frame(self._world.frame + frame)
            yield world, rows
