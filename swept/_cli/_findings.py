"""The rules by which `swept check` passes or fails a level that it has explored."""

from typing import Any, NamedTuple

from swept._cli._selection import as_objects
from swept._cli._settings import Settings
from swept._cli._task import Task
from swept._explore import Reach, Trap
from swept._explore._leaks import Gap
from swept.levels import LevelObject
from swept.levels._model import Box
from swept.levels._selectors import Term


class LeakFinding(NamedTuple):
    """It `returns` if the hero only rises above the top, and comes down inside the level."""

    gap: Gap
    returns: bool
    is_allowed: bool


class LockFinding(NamedTuple):
    keys: list[LevelObject]
    doors: list[LevelObject]
    opens: bool


class Findings(NamedTuple):
    """Each dead end and trap comes with the goals' selectors that are out of reach from it. If the
    check has exits, it is those that are out of reach, and the list is empty. `margins` has the
    least `jump_height` that reaches a goal, or None.
    """

    goals: list[LevelObject]
    missed: list[LevelObject]
    dead_ends: list[tuple[LevelObject, list[Term]]]
    traps: list[tuple[Trap, list[Term]]]
    leaks: list[LeakFinding]
    locks: list[LockFinding]
    margins: list[tuple[LevelObject, float | None]]

    @property
    def passes(self) -> bool:
        faults = self.missed or self.dead_ends or self.traps
        return not faults and all(leak.is_allowed for leak in self.leaks)


def judge(task: Task, reach: Reach, settings: Settings) -> Findings:
    selection, goals = task.selection, task.selection.goals
    dead_ends: dict[int, tuple[LevelObject, list[Term]]] = {}
    traps: dict[Box, tuple[Trap, list[Term]]] = {}
    # With no exit named, any goal might be the one that ends the level, so each must stay in reach.
    finishes: list[list[Any]] = (
        [selection.options["exits"]]
        if selection.exits
        else [[term] for term in selection.goal_terms]
    )
    for finish in finishes:
        # A finish that is never reached already fails, and would make the whole level one trap.
        if reach.trail(finish) is None:
            continue
        out_of_reach = [] if selection.exits else finish
        if settings.traps:
            for trap in reach.traps(finish):
                traps.setdefault(trap.box, (trap, []))[1].extend(out_of_reach)
        if settings.traps or selection.exits:
            for goal in reach._dead_ends(goals, finish):
                dead_ends.setdefault(id(goal), (goal, []))[1].extend(out_of_reach)
    leaks = [_judge_leak(reach, gap, settings) for gap in reach._gaps]
    missed = reach.missed(goals)
    measured = dict.fromkeys(missed + selection.exits if settings.margin else [])
    margins = [(goal, reach.needs(goal, "jump_height")) for goal in measured]
    locks = [_judge_lock(task, reach, keys, doors) for keys, doors in selection.options["locks"]]
    return Findings(
        goals, missed, list(dead_ends.values()), list(traps.values()), leaks, locks, margins
    )


def _judge_lock(task: Task, reach: Reach, keys: Any, doors: Any) -> LockFinding:
    key_objects, door_objects = (
        as_objects(task.level, half, name) for half, name in ((keys, "key"), (doors, "door"))
    )
    return LockFinding(key_objects, door_objects, reach.trail(keys) is not None)


def _judge_leak(reach: Reach, gap: Gap, settings: Settings) -> LeakFinding:
    allowed = set(settings.allow_leaks)
    if gap.leak.side != "top":
        return LeakFinding(gap, False, gap.leak.side in allowed)
    if gap.lost_through:
        return LeakFinding(gap, False, "top" in allowed or allowed.issuperset(gap.lost_through))
    returns = reach._returns_from(gap)
    return LeakFinding(gap, returns, returns or "top" in allowed)
