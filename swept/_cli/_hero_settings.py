"""The hero of `swept check`: its flags, and making a hero from their values."""

import importlib
import inspect
import math
import os
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from swept._hero import Hero, TopDownHero
from swept._hero._heroes import per_frame
from swept.levels import Level


class Flag(NamedTuple):
    """`values` names the flag's arguments. A flag with none is a switch."""

    values: str
    meaning: str
    read: Callable[[str], Any] = float


def bits(text: str) -> int:
    return int(text, 0)


HERO_FLAGS = {
    "size": Flag("WIDTH HEIGHT", "pixels"),
    "run_speed": Flag("N", "pixels per frame"),
    "jump_height": Flag("N", "pixels that a held jump rises"),
    "jump_speed": Flag("N", "in place of --jump-height: the speed that a jump begins with"),
    "gravity": Flag("N", "pixels per frame, added to the falling speed each frame"),
    "fps": Flag("N", "speeds and accelerations are in seconds, at this many frames to one"),
    "max_fall": Flag("N", "the top falling speed (default: none)"),
    "min_jump_height": Flag(
        "N", "pixels that any jump rises (default: 0, but all of a --jump-speed jump)"
    ),
    "acceleration": Flag("N", "the change of running speed in a frame (default: at once)"),
    "air_acceleration": Flag("N", "the same in the air (default: as on the ground)"),
    "coyote_frames": Flag("N", "how long after leaving a floor a jump still works", int),
    "buffer_frames": Flag("N", "how long before landing a jump is remembered", int),
    "air_jumps": Flag("N", "more jumps before landing", int),
    "wall_slide": Flag("N", "the top falling speed against a wall"),
    "wall_jump": Flag("SPEED HEIGHT FRAMES", "a jump off a wall, and how long run is ignored"),
    "crouch_size": Flag("WIDTH HEIGHT", "its size while down is held"),
    "drop_through": Flag("", "down drops through a one-way floor"),
    "ladders": Flag("BITS", "the categories that it climbs; --ladder is simpler", bits),
    "climb_speed": Flag("N", "on a ladder (default: its running speed)"),
    "radius": Flag("N", "grows its size on every side, with round corners"),
    "step_height": Flag("N", "the highest step that it walks up"),
    "max_slope": Flag("DEGREES", "the steepest floor (default: 45)"),
    "nudge": Flag("X Y", "the most that it is shifted to get round a corner"),
    "mask": Flag("BITS", "the categories that block it", bits),
    "top_down": Flag("", "it walks in eight directions, with no gravity"),
    "speed": Flag("N", "of a top-down hero, in pixels per frame"),
    "controller": Flag("MODULE:NAME", "your own controller, or what makes one from a level", str),
}
# `springs` is a table, so it has no flag of its own. --spring serves instead.
HERO_KEYS = (*HERO_FLAGS, "springs")
_TOP_DOWN_KEYS = ("top_down", "size", "speed", "run_speed", "fps", "radius", "nudge", "mask")

HeroMaker = Callable[[Level], Any]


def flag_of(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def lacking_keys(values: dict[str, Any]) -> list[str]:
    if "controller" in values:
        return []
    if values.get("top_down"):
        needed = ["size", "run_speed" if "run_speed" in values else "speed"]
    else:
        jump = "jump_speed" if "jump_speed" in values else "jump_height"
        needed = ["size", "run_speed", jump, "gravity"]
    return [key for key in needed if key not in values]


def hero_maker(values: dict[str, Any]) -> HeroMaker:
    """Checks all that can be checked before there is a level."""
    if "controller" in values:
        _refuse([key for key in values if key != "controller"], "--controller")
        return _controller_maker(values["controller"])
    hero = _built_in_hero(dict(values))
    return lambda level: hero


def _built_in_hero(fields: dict[str, Any]) -> Hero | TopDownHero:
    if not isinstance(is_top_down := fields.pop("top_down", False), bool):
        raise TypeError(f"top_down must be true or false, got {is_top_down!r}")
    fps = fields.pop("fps", 1)
    if is_top_down:
        _refuse([key for key in fields if key not in _TOP_DOWN_KEYS], "--top-down")
        fields.setdefault("speed", fields.pop("run_speed", None))
        return TopDownHero(**per_frame(fields, fps))
    if "speed" in fields:
        raise ValueError("--speed is for --top-down; a hero that jumps has --run-speed")
    if "jump_speed" not in fields:
        if fields.get("min_jump_height") == math.inf:
            fields["min_jump_height"] = fields["jump_height"]
        return Hero(**per_frame(fields, fps))
    _refuse(["jump_height"] if "jump_height" in fields else [], "--jump-speed")
    return Hero.from_speeds(fps=fps, **fields)


def _refuse(keys: list[str], flag: str) -> None:
    if keys:
        raise ValueError(f"{', '.join(map(flag_of, keys))} cannot go with {flag}")


def _controller_maker(name: object) -> HeroMaker:
    """The module is looked for in the current folder too, as `python -m swept` would."""
    module_name, _, attribute = str(name).partition(":")
    if not all(part.isidentifier() for part in [*module_name.split("."), attribute]):
        raise ValueError(f"controller must be MODULE:NAME, such as game:Hero, got {name!r}")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        module = importlib.import_module(module_name)
    except ModuleNotFoundError as error:
        if not f"{module_name}.".startswith(f"{error.name}."):
            raise
        raise ValueError(f"controller: there is no module {module_name!r}") from None
    if not hasattr(module, attribute):
        raise ValueError(f"controller: {module_name} has no {attribute!r}")
    found = getattr(module, attribute)
    if not callable(found):
        return lambda level: found
    return found if inspect.signature(found).parameters else lambda level: found()
