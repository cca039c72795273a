"""A built-in hero, or the user's own controller, as the search takes it."""

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Protocol

from swept._hero import Hero
from swept._hero._fields import ALL_BITS, MOST_FRAMES, amounts
from swept._hero._heroes import AnyHero, TopDownHero
from swept.levels._model import Box, Point

# With these defaults a search stays under 2 GB. A state takes up to about 100 bytes, or for a
# controller whose states are tuples of a few numbers, 500.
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


class Seat:
    """The facts that the search needs of either kind of hero. `inputs` is by number."""

    def __init__(self, hero: Any) -> None:
        self.hero = hero
        self.is_built_in = isinstance(hero, AnyHero)
        self.up = (0, 0) if isinstance(hero, TopDownHero) else (0, -1)
        self.size: Point
        self.radius: float = hero.radius if self.is_built_in else 0
        self.mask: int = hero.mask if self.is_built_in else ALL_BITS
        self.default_max_states = _MOST_BUILT_IN_STATES if self.is_built_in else _MOST_USER_STATES
        if self.is_built_in:
            self.size, self.inputs = hero.size, hero._inputs()
        else:
            _check_members(hero)
            self.size, self.inputs = amounts(hero.size, "the controller's size"), list(hero.inputs)
            if not self.inputs:
                raise ValueError("the controller's inputs must list at least one")
        self.span = self.size[0] + 2 * self.radius, self.size[1] + 2 * self.radius

    def standing_in(self, box: Sequence[float]) -> Point:
        if self.is_built_in:
            position: Point = self.hero._standing_in(box)
            return position
        return (box[0] + box[2] - self.size[0]) / 2, box[3] - self.size[1]

    def sky(self, bounds: Box) -> float:
        """How far above the level it plays on. The user's hero may have no gravity."""
        if self.is_built_in:
            return math.inf if any(self.up) else 0
        return bounds[3] - bounds[1]

    def check_gravity(self) -> None:
        """A hero that all but floats would fill the level with states, to no purpose."""
        if not isinstance(hero := self.hero, Hero):
            return
        height = self.span[1]
        for name, frames in (
            ("gravity", math.sqrt(2 * height / hero.gravity)),
            ("max_fall", height / (hero.max_fall or math.inf)),
        ):
            if frames > MOST_FRAMES:
                raise ValueError(
                    f"with {name}={getattr(hero, name):g} the hero takes {frames:,.0f} frames to "
                    "fall its own height. For a game with no gravity, use TopDownHero"
                )

    def for_core(self, bounds: Box, cells: dict[Any, int], kept: list[Any]) -> object:
        """The user's states are numbered by `cells`, and stored in `kept`."""
        hero = self.hero
        if self.is_built_in:
            return hero._compiled()
        methods = hero.start, hero.step, hero.box, getattr(hero, "key", None)
        return (*methods, tuple(self.inputs), cells, kept, self.sky(bounds))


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
