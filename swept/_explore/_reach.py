"""`explore`, and the `Reach` that it returns."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any, Self, TypeVar, overload

import numpy as np

from swept import _pickles, _plot
from swept._batches import Floats, Ids
from swept._coordinates import is_coordinates, is_rect
from swept._explore._hero import Hero, as_pair
from swept._explore._leaks import Gap, Leak, find_gaps
from swept._explore._search import JUMPS, RUNS, States, is_lost, search
from swept._explore._targets import Hazards, box_of, gather, overlaps, touch_box
from swept._plot._sketches import ReachSketch
from swept.levels import Level, LevelObject
from swept.levels._model import Point
from swept.levels._selectors import Selector, Term

_Target = TypeVar("_Target")


def explore(
    level: Level,
    hero: Hero,
    start: "Sequence[float] | Floats | LevelObject | Selector",
    *,
    avoid: "Selector | LevelObject | Iterable[LevelObject | Sequence[float]] | None" = None,
) -> "Reach":
    """Search for everywhere that `hero` can get to in `level`.

    `start` is the hero's position (its min corner), or an object to stand in, or a selector of one.
    `avoid` is what kills: a selector, objects or boxes. A selector that matches nothing raises.
    """
    if not isinstance(level, Level):
        raise TypeError(f"level must be a Level, from load_level or Level.from_text, got {level!r}")
    if not isinstance(hero, Hero):
        raise TypeError(f"hero must be a Hero, got {hero!r}")
    hazards = Hazards([] if avoid is None else gather(level, avoid, "avoid"), hero.size)
    position = _free_start(level, hero, _wanted_start(level, hero, start), hazards)
    states = search(level.world, level.bounds, hero, position, hazards)
    return Reach._of(level, hero, states, find_gaps(level.world, level.bounds, hero.size, states))


def _wanted_start(level: Level, hero: Hero, start: Any) -> Point:
    if is_coordinates(start) and not is_rect(start):
        return as_pair(start, "start")
    found = gather(level, start, "start")
    if len(found) != 1:
        raise ValueError(
            f"start must be one object or a position, and this is {len(found)} objects"
        )
    left, _, right, bottom = box_of(found[0], "start").tolist()
    return (left + right - hero.size[0]) / 2, bottom - hero.size[1]


def _free_start(level: Level, hero: Hero, wanted: Point, hazards: Hazards) -> Point:
    move = level.world.move(wanted, hero.size, (0, 0))
    place = np.array([move.position])
    if move.stuck:
        problem = "is inside solid ground, with no room nearby"
    elif is_lost(place, hero.size, level.bounds)[0]:
        problem = f"is outside the level's bounds {level.bounds}"
    elif hazards.kill(place, place)[0]:
        problem = "touches something that it must avoid"
    else:
        return move.position
    raise ValueError(f"start: a hero of size {hero.size} at {wanted} {problem}")


class Reach:
    """Where a hero got to, and how. `explore` makes one.

    What it reached is proved by inputs that replay. What it missed was not found, which is strong
    evidence and no proof.
    """

    _level: Level
    _hero: Hero
    _states: States
    _gaps: list[Gap]

    def __init__(self) -> None:
        raise TypeError("make a Reach with explore(level, hero, start)")

    @classmethod
    def _of(cls, level: Level, hero: Hero, states: States, gaps: list[Gap]) -> Self:
        reach = cls.__new__(cls)
        reach._level, reach._hero, reach._states, reach._gaps = level, hero, states, gaps
        return reach

    @property
    def start(self) -> tuple[float, float]:
        """The position that every path begins at."""
        x, y = self._states.positions[0].tolist()
        return x, y

    @property
    def leaks(self) -> list[Leak]:
        """One for each gap through which the hero left the level's bounds."""
        return [gap.leak for gap in self._gaps]

    @overload
    def missed(self, objects: "Term | LevelObject") -> list[LevelObject]: ...
    @overload
    def missed(self, objects: Iterable[_Target]) -> list[_Target]: ...
    def missed(self, objects: object) -> list[Any]:
        """Those of `objects` that the hero never touched. Boxes or a selector will do too."""
        targets = gather(self._level, objects, "objects")
        return [target for target in targets if self._first_touch(target, "objects") is None]

    def path_to(
        self, obj: "LevelObject | Leak | Sequence[float] | Selector"
    ) -> list[tuple[int, bool]] | None:
        """The shortest inputs found that end touching `obj`, or None if it was missed.

        Each is `(run, jump)` for one frame, as `Hero.replay` takes them. `obj` may also be a box,
        one of `leaks`, or a selector, which stands for the nearest of its objects.
        """
        if isinstance(obj, Leak):
            touches = [gap.state for gap in self._gaps if gap.leak == obj]
        else:
            found = (self._first_touch(item, "obj") for item in gather(self._level, obj, "obj"))
            touches = [state for state in found if state is not None]
        if not touches:
            return None
        state, inputs = min(touches), []
        while state:
            inputs.append(self._states.inputs[state])
            state = self._states.parents[state]
        numbers = np.array(inputs[::-1], np.intp)
        return list(zip(RUNS[numbers].tolist(), JUMPS[numbers].tolist(), strict=True))

    def _first_touch(self, target: object, argument: str) -> int | None:
        size = self._hero.size
        box = touch_box(target, size, argument)
        order, xs = self._by_x
        low, high = np.searchsorted(xs, [box[0] - 2 * size[0], box[2]])
        near = order[low:high]
        touching = near[overlaps(self._states.positions.take(near, axis=0), size, box)]
        return int(touching.min()) if len(touching) else None

    @functools.cached_property
    def _by_x(self) -> tuple[Ids, Floats]:
        order = np.argsort(self._states.positions[:, 0])
        return order, self._states.positions[order, 0]

    def __repr__(self) -> str:
        leaks = f"{len(self._gaps)} leak{'' if len(self._gaps) == 1 else 's'}"
        return f"<Reach from {self.start}: {len(self._states.positions):,} states, {leaks}>"

    def _repr_png_(self) -> bytes | None:
        return _plot.png_of(self)

    def _sketch(self) -> ReachSketch:
        leaks = [leak._sketch() for leak in self.leaks]
        positions = self._states.positions
        return ReachSketch(self._level._sketch(), self._hero.size, positions, leaks, self.missed)

    def __getstate__(self) -> _pickles.State:
        gaps = [{**gap.leak._asdict(), "state": gap.state, "span": gap.span} for gap in self._gaps]
        fields = {"level": self._level, "hero": self._hero, "states": self._states._asdict()}
        return _pickles.pack("Reach", fields | {"gaps": gaps})

    def __setstate__(self, state: _pickles.State) -> None:
        with _pickles.restoring("Reach", state, ("level", "hero", "states", "gaps")) as fields:
            self._level, self._hero = fields["level"], fields["hero"]
            self._states = States(**fields["states"])
            self._gaps = [
                Gap(Leak(gap["position"], gap["side"]), gap["state"], gap["span"])
                for gap in fields["gaps"]
            ]
