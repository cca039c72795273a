"""A built-in hero, or the user's own controller, as the search takes it."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from swept._core import World
from swept._explore._locks import Lock, gone_shapes
from swept._hero import Hero
from swept._hero._fields import ALL_BITS, MOST_FRAMES, amounts
from swept._hero._heroes import AnyHero, TopDownHero
from swept.levels._model import Box, Point

# With these defaults a search stays under 2 GB. A state takes up to about 100 bytes, or for a
# controller whose states are tuples of a few numbers, 550.
_MOST_BUILT_IN_STATES = 16_000_000
_MOST_USER_STATES = 3_000_000


class Controller(Protocol):
    """What `explore` needs of the user's own hero. It may have `key(state)` too."""

    @property
    def size(self) -> Sequence[float]: ...
    @property
    def inputs(self) -> Iterable[Any]: ...
    def start(self, position: Point, /) -> Hashable: ...
    def step(self, state: Any, input: Any, /) -> Hashable | None: ...
    def box(self, state: Any, /) -> Any: ...


class ControllerAdapter:
    """One interface to a built-in hero or a user's controller, in a particular world.

    The search numbers inputs by their index in `inputs`. `span` is the hero's size with its radius.
    `up_y` is 1 in a world with y up, and otherwise -1. `world` is the one that the user gave, in
    which a controller of theirs moves.
    """

    def __init__(self, hero: Any, world: World) -> None:
        self.hero, self.world = hero, world
        self.is_built_in = isinstance(hero, AnyHero)
        self.up_y = 1 if world.up is not None and world.up[1] > 0 else -1
        self.up = (0, 0) if isinstance(hero, TopDownHero) else (0, self.up_y)
        self.size: Point
        self.radius: float = hero.radius if self.is_built_in else 0
        self.mask: int = hero._blocking_mask if self.is_built_in else ALL_BITS
        self.default_max_states = _MOST_BUILT_IN_STATES if self.is_built_in else _MOST_USER_STATES
        if self.is_built_in:
            hero._check_world(world)
            self.size, self.inputs = hero.size, hero._inputs()
        else:
            _check_members(hero)
            self.size, self.inputs = amounts(hero.size, "the controller's size"), list(hero.inputs)
            if not self.inputs:
                raise ValueError("the controller's inputs must list at least one")
        self.span = self.size[0] + 2 * self.radius, self.size[1] + 2 * self.radius

    def standing_in(self, box: Sequence[float]) -> Point:
        """The position at which the hero stands in a box, or is centred in it if it is top-down."""
        xmin, ymin, xmax, ymax = box
        x = (xmin + xmax - self.size[0]) / 2
        if not any(self.up):
            return x, (ymin + ymax - self.size[1]) / 2
        return x, ymin + self.radius if self.up_y > 0 else ymax - self.size[1] - self.radius

    def playable(self, bounds: Box) -> Box:
        """The box outside which a run ends: the bounds, with room above for a jump to come down.

        A user's controller, or a hero that can fly, need never come down. So its room is limited to
        the level's own height.
        """
        xmin, ymin, xmax, ymax = bounds
        room = ymax - ymin if self._may_fly() else math.inf if any(self.up) else 0
        return (xmin, ymin, xmax, ymax + room) if self.up_y > 0 else (xmin, ymin - room, xmax, ymax)

    def _may_fly(self) -> bool:
        if not isinstance(hero := self.hero, Hero):
            return not self.is_built_in
        lift = hero.wind[1] * self.up_y
        return hero.air_jumps == math.inf or lift >= (hero.max_fall or math.inf)

    def check_gravity(self) -> None:
        """Refuses a hero with almost no gravity, whose search would only run out of states."""
        if not isinstance(hero := self.hero, Hero):
            return
        height = self.span[1]
        for name, frames in (
            ("gravity", math.sqrt(2 * height / hero.gravity)),
            ("fall_gravity", math.sqrt(2 * height / (hero.fall_gravity or math.inf))),
            ("max_fall", height / (hero.max_fall or math.inf)),
        ):
            if frames > MOST_FRAMES:
                raise ValueError(
                    f"with {name}={getattr(hero, name):g} the hero takes {frames:,.0f} frames to "
                    "fall its own height. For a game with no gravity, use TopDownHero"
                )

    @contextmanager
    def for_core(
        self, cells: dict[Any, int], kept: list[Any], locks: list[Lock]
    ) -> Iterator[object]:
        """For a user's controller, the core numbers keys in `cells` and stores states in `kept`.

        That controller moves in the user's own world. So the open doors are taken out of that, and
        it is restored afterwards.
        """
        hero, world = self.hero, self.world
        if self.is_built_in:
            yield hero._compiled()
            return
        shut = world.copy() if any(lock.door_ids for lock in locks) else None

        def open_doors(open_locks: int) -> None:
            if shut is not None:
                world.restore(shut)
                world.remove([door for door in gone_shapes(locks, open_locks) if door in world])

        methods = hero.start, hero.step, hero.box, getattr(hero, "key", None)
        try:
            yield (*methods, tuple(self.inputs), cells, kept, open_doors)
        finally:
            open_doors(0)


def _check_members(hero: Any) -> None:
    expected = "hero must be a Hero, a TopDownHero or a controller"
    if isinstance(hero, type):
        raise TypeError(f"{expected}, got the class {hero.__name__} and not an instance of it")
    lacking = [name for name in ("size", "inputs") if not hasattr(hero, name)]
    lacking += [f"{n}()" for n in ("start", "step", "box") if not callable(getattr(hero, n, None))]
    if lacking:
        raise TypeError(f"{expected}, got {hero!r}, which lacks {', '.join(lacking)}")
    if not isinstance(hero.inputs, Iterable):
        raise TypeError(f"the controller's inputs must be a list, got {hero.inputs!r}")
