"""The hero, and what one frame of input does to it."""

import dataclasses
import functools
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from swept import _pickles
from swept._batches import Flags, Floats, Ids, Moves
from swept._coordinates import is_number
from swept._core import World
from swept.levels._model import Point

_LONGEST_RISE = 10_000
_SMALLEST, _LARGEST = 1e-12, 1e12


class Bodies(NamedTuple):
    """Heroes between two frames.

    A negative `phase` is minus the frames of a jump still to rise; any other is the frames fallen.
    """

    position: Floats
    phase: Ids
    on_floor: Flags

    def take(self, rows: Ids) -> "Bodies":
        return Bodies(self.position.take(rows, axis=0), self.phase[rows], self.on_floor[rows])


class Frame(NamedTuple):
    """What a frame did: the bodies after it, the part of a jump that it was, and the moves."""

    bodies: Bodies
    phase_played: Ids
    moves: Moves


@dataclasses.dataclass(frozen=True, kw_only=True)
class Hero:
    """A box that runs and jumps, in pixels and frames.

    `size` is `(width, height)`. `run_speed` and `max_fall` are pixels per frame, and `gravity` is
    added to the falling speed each frame. A held jump peaks at `jump_height`; letting go ends the
    rise at once.
    """

    size: tuple[float, float]
    run_speed: float
    jump_height: float
    gravity: float
    max_fall: float | None = None

    def __post_init__(self) -> None:
        vars(self).update(
            size=tuple(_amount(side, "size") for side in as_pair(self.size, "size")),
            run_speed=_amount(self.run_speed, "run_speed"),
            jump_height=_amount(self.jump_height, "jump_height", may_be_zero=True),
            gravity=_amount(self.gravity, "gravity"),
            max_fall=None if self.max_fall is None else _amount(self.max_fall, "max_fall"),
        )
        if self._rising_frames > _LONGEST_RISE:
            raise ValueError(
                f"a jump would rise for {self._rising_frames:,} frames, and {_LONGEST_RISE:,} is "
                "the most: gravity is in pixels per frame per frame"
            )

    def replay(
        self, world: World, start: ArrayLike, inputs: Iterable[Sequence[int]] | NDArray[Any]
    ) -> Floats:
        """The hero's position at `start` and after each frame, as an array `(frames + 1, 2)`.

        Each of `inputs` is `(run, jump)`: -1, 0 or 1 along x, and whether jump is held.
        """
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, such as level.world, got {world!r}")
        if world.up is None or world.up[1] == 0:
            raise ValueError(f"a hero needs a world with up=(0, 1) or (0, -1), not up={world.up}")
        frames = _as_inputs(inputs)
        bodies = self._at_rest(world, as_pair(start, "start"))
        positions = [bodies.position]
        for frame in frames:
            bodies = self._play(world, bodies, frame[:1], frame[1:] != 0).bodies
            positions.append(bodies.position)
        return np.concatenate(positions)

    def _at_rest(self, world: World, position: Point) -> Bodies:
        on_floor = world.move(position, self.size, (0, 0)).on_floor
        return Bodies(np.array([position]), np.zeros(1, np.int64), np.array([on_floor]))

    def _play(self, world: World, bodies: Bodies, run: Ids, jump: Flags) -> Frame:
        """One frame for each row. The search and `replay` share it, so they cannot disagree."""
        assert world.up is not None
        played = np.where(jump, bodies.phase, np.maximum(bodies.phase, 0))
        played[jump & bodies.on_floor & (played >= 0)] = -self._rising_frames
        fall = np.minimum(self.gravity * (played + 1), self.max_fall or math.inf)
        rise = np.where(played < 0, self._rises[np.minimum(played, -1)], -fall)
        deltas = np.column_stack([run * self.run_speed, rise * world.up[1]])

        # A frame is a few thousand rows: too few to repay threads, least of all in a pool's worker.
        moves = world.move_batch(bodies.position, self.size, deltas, threads=1)
        stopped = np.where(played < 0, moves.on_ceiling, moves.on_floor | bodies.on_floor)
        phase = np.where(stopped, 0, played + 1)
        return Frame(Bodies(moves.position, phase, moves.on_floor), played, moves)

    @functools.cached_property
    def _rising_frames(self) -> int:
        """The fewest frames that can add up to the jump, each slower than the last by gravity."""
        if self.jump_height == 0:
            return 0
        return max(1, math.ceil((math.sqrt(1 + 8 * self.jump_height / self.gravity) - 1) / 2))

    @functools.cached_property
    def _rises(self) -> Floats:
        """The height gained in each frame of a held jump."""
        count = max(self._rising_frames, 1)
        frames = np.arange(count + 1)
        heights = frames * (self.jump_height / count + self.gravity * (count - frames) / 2)
        # On a binary grid the steps add up without rounding, so a ledge of exactly jump_height is
        # within reach wherever in the level it stands.
        grid = math.ldexp(1, math.frexp(self.jump_height)[1] - 28)
        heights = np.minimum(np.round(heights / grid) * grid, self.jump_height)
        heights[-1] = self.jump_height
        return np.diff(heights)

    def __getstate__(self) -> _pickles.State:
        return _pickles.pack("Hero", dataclasses.asdict(self))

    def __setstate__(self, state: _pickles.State) -> None:
        with _pickles.restoring("Hero", state, self.__dataclass_fields__) as fields:
            vars(self).update(vars(Hero(**fields)))


def as_pair(value: Any, name: str) -> Point:
    """Two finite numbers."""
    try:
        items = list(value)
    except TypeError:
        items = [value]
    if not all(map(is_number, items)):
        raise TypeError(f"{name} must be two numbers, got {value!r}")
    if len(items) != 2 or not all(abs(item) <= 1e100 for item in items):
        raise ValueError(f"{name} must be two finite numbers, got {value!r}")
    return float(items[0]), float(items[1])


def _amount(value: float, name: str, *, may_be_zero: bool = False) -> float:
    if not is_number(value):
        raise TypeError(f"{name} must be a number, got {value!r}")
    if not (_SMALLEST <= value <= _LARGEST or (may_be_zero and value == 0)):
        allowed = "zero or positive" if may_be_zero else "positive"
        raise ValueError(f"{name} must be {allowed} (1e-12 to 1e12), got {value!r}")
    return float(value)


def _as_inputs(inputs: Any) -> Ids:
    expected = "inputs must be a (run, jump) pair for each frame"
    if inputs is None:
        raise TypeError(f"{expected}, got None, which path_to gives for what it did not reach")
    try:
        frames = np.array(list(inputs))
    except (TypeError, ValueError) as error:
        raise type(error)(f"{expected}: {error}") from None
    if len(frames) == 0:
        return np.empty((0, 2), np.int64)
    if frames.dtype.kind not in "biuf":
        raise TypeError(f"{expected}, as numbers")
    if frames.shape[1:] != (2,):
        raise ValueError(f"{expected}, got shape {frames.shape}")
    valid = np.isin(frames[:, 0], (-1, 0, 1)) & np.isin(frames[:, 1], (0, 1))
    if not valid.all():
        row = int(valid.argmin())
        raise ValueError(
            f"inputs[{row}] is {tuple(frames[row].tolist())}: run must be -1, 0 or 1, and jump "
            "true or false"
        )
    return frames.astype(np.int64)
