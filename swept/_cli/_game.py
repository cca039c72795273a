"""The game that `swept play` runs: a real `Player`, under the rules that the search applies."""

from collections.abc import Sequence
from typing import Any

from swept._cli._task import Task
from swept._core import World
from swept._explore._controllers import ControllerAdapter
from swept._explore._referee import Referee
from swept._explore._search_space import make_search_space, start_of
from swept._explore._targets import targets_of
from swept._explore._triggers import DOOR, GOAL, HAZARD, Role, Triggers
from swept.levels._model import Box, Point


class Game:
    """One level. Dying starts it again with its doors shut, as it does for the check.

    `reached` has the indices of the goals that this run has touched, and `link_targets` the places
    that a link can put the hero at now.
    """

    def __init__(self, task: Task, goals: object) -> None:
        self.task, self.deaths, self._links_taken = task, 0, 0
        self._adapter = adapter = ControllerAdapter(task.hero, task.level.world)
        space = make_search_space(task.level, adapter, **task.selection.options)
        self._start = start_of(task.level, adapter, space, task.selection.start)

        triggers = Triggers(space.world, space.locks, adapter.span)
        triggers.starting_with(space.triggers, space.roles)
        self._goals = targets_of(task.level, goals, "goals")
        indices = triggers.add(self._goals, GOAL).tolist()
        self._goal_of_trigger = dict(enumerate(indices, len(space.triggers)))
        self._space = space._replace(triggers=triggers.world, roles=triggers.roles)
        self.restart()

    def restart(self) -> None:
        self.world: World = self._space.world.copy()
        self.player = self.task.hero.spawn(self.world, self._start)
        self.frames, self.is_finished = 0, False
        self.reached: set[int] = set()
        self.link_targets: list[Point] = []
        self._referee = Referee(self._space, self._adapter)
        self._judge(None)

    def step(self, buttons: Sequence[Any]) -> None:
        """Plays a frame. `buttons` are the arguments of `Player.update`."""
        if self.is_finished:
            return
        before = self._core()
        self.world.advance()
        self.player.update(*buttons)
        self.frames += 1
        self._judge(before)

    def take_next_link(self) -> None:
        """Where a link leads to several places, each use picks the next."""
        self._links_taken += 1
        self.spawn_at(self.link_targets[(self._links_taken - 1) % len(self.link_targets)])

    def spawn_at(self, place: Point) -> None:
        self.world.remove(self.player.id)
        self.player = self.task.hero.spawn(self.world, place)
        self._judge(None)

    def status(self) -> str:
        parts = [f"finished in {self.frames} frames"] if self.is_finished else []
        if self._goals:
            parts.append(f"goals {len(self.reached)}/{len(self._goals)}")
        if self._space.locks:
            parts.append(f"keys {self._referee.open.bit_count()}/{len(self._space.locks)}")
        return ", ".join([*parts, f"deaths {self.deaths}"])

    def marks(self, region: Any, category: int) -> list[tuple[World, list[int]]]:
        """The shapes that show the triggers of a category in a region, less those that are gone."""
        triggers, open_locks = self._space.triggers, self._referee.open
        still, moving = [], []
        for trigger in triggers.query(region, mask=category):
            role = self._space.roles.get(trigger, Role())
            is_taken = role.opens & open_locks or self._goal_of_trigger.get(trigger) in self.reached
            is_open_door = role.locks and not role.locks & ~open_locks
            if is_taken or (is_open_door and category in (DOOR, HAZARD)):
                continue
            if role.shape_id < 0:
                still.append(trigger)
            elif role.shape_id in self.world:
                moving.append(role.shape_id)
        return [(triggers, still), (self.world, moving)]

    def _core(self) -> Box:
        xs, ys = zip(*self.world.shape(self.player.id).points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def _judge(self, before: Box | None) -> None:
        ruling = self._referee.after_frame(before, self._core(), self.world.frame)
        if ruling.dies or ruling.is_lost or self.player.crushed:
            self.deaths += 1
            self.restart()
            return
        self.world.remove([shape for shape in self._referee.door_ids() if shape in self.world])
        goals = self._goal_of_trigger
        self.reached |= {goals[trigger] for trigger in ruling.touched if trigger in goals}
        self.is_finished = ruling.finishes
        self.link_targets = [] if ruling.finishes else ruling.links
