"""The least value of a hero's field at which a goal is reached."""

import copy
import dataclasses
import math
from collections.abc import Callable
from typing import Any

from swept._coordinates import is_number
from swept._hero._heroes import AnyHero

_COUNTS = ("air_jumps", "coyote_frames")
_MORE_IS_BETTER = (
    *("jump_height", "run_speed", "speed", "acceleration", "air_acceleration", "climb_speed"),
    *("step_height", *_COUNTS),
)
# The steps up are small, because a search costs more for a stronger hero, and because too much may
# fail again, as a jump that cannot be cut short does under spikes.
_GAINS = (1.125, 1.25, 1.5, 2, 3, 4)
_PRECISION = 0.01


def least_value(
    hero: Any, field: str, is_enough_now: bool, reaches: Callable[[Any], bool]
) -> float | None:
    """`reaches` searches with another hero. Each call is a whole search, so there are few."""
    own = _value_of(hero, field)
    is_count = isinstance(hero, AnyHero) and field in _COUNTS

    def is_enough(value: float) -> bool:
        return reaches(_with_value(hero, field, value))

    low, high = 0.0, own
    if not is_enough_now:
        gains = (math.ceil(own * gain) if is_count else own * gain for gain in _GAINS)
        low = own
        for high in sorted(set(gains) - {own}):
            if is_enough(high):
                break
            low = high
        else:
            return None
    if is_count:
        counts = range(int(low) + (not is_enough_now), int(high))
        return next(filter(is_enough, counts), high)
    while high > low * (1 + _PRECISION):
        if high <= own * _PRECISION:
            return 0.0
        middle = (low + high) / 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return high


def _value_of(hero: Any, field: str) -> float:
    if not isinstance(field, str):
        raise TypeError(f"field must be a name, such as 'jump_height', got {field!r}")
    if isinstance(hero, AnyHero):
        names = [f.name for f in dataclasses.fields(hero) if f.name in _MORE_IS_BETTER]
        if field not in names:
            raise ValueError(
                f"field must be one of which more is better ({', '.join(names)}), got {field!r}"
            )
    elif not hasattr(hero, field):
        raise ValueError(f"field must be an attribute of the controller, and it has no {field!r}")
    value: float = getattr(hero, field)
    if not is_number(value) or not 0 <= value < math.inf:
        raise ValueError(
            f"needs starts from the hero's own {field}, so give it a finite one, not {value!r}"
        )
    return value


def _with_value(hero: Any, field: str, value: float) -> Any:
    changes = {field: value}
    # A jump that cannot be cut short stays so, and none may be shorter than its own least height.
    if isinstance(hero, AnyHero) and field == "jump_height":
        least = getattr(hero, "min_jump_height", None)
        if least is not None and (least == getattr(hero, field) or least > value):
            changes["min_jump_height"] = value
    if field in getattr(hero, "__dataclass_fields__", ()):
        return dataclasses.replace(hero, **changes)
    changed = copy.copy(hero)
    setattr(changed, field, value)
    return changed
