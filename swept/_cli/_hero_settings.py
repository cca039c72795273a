"""The hero of `swept check`: its flags, and making a hero from their values."""

import inspect
import math
from collections.abc import Callable
from typing import Any, NamedTuple

from swept._cli._user_code import import_named
from swept._hero import Hero, TopDownHero
from swept._hero._settings import per_frame, settings_of
from swept.levels import Level


class Flag(NamedTuple):
    """`values` names the flag's arguments. A flag with none is a switch."""

    values: str
    meaning: str
    read: Callable[[str], Any] = float


_SETTINGS = settings_of(Hero) | settings_of(TopDownHero)
HERO_FLAGS = {
    name: Flag(setting.kind.flag_values, setting.meaning, setting.kind.parse)
    for name, setting in _SETTINGS.items()
    if setting.kind.flag_values is not None
} | {
    "jump_speed": Flag("N", "in place of --jump-height: the speed that a jump begins with"),
    "fps": Flag("N", "speeds and accelerations are in seconds, at this many frames to one"),
    "top_down": Flag("", "it walks in eight directions, with no gravity"),
    "controller": Flag("MODULE:NAME", "your own controller, or what makes one from a level", str),
}
# These have a table by category in the settings file. --spring and --zone stand in for their flags.
HERO_TABLES = tuple(name for name in _SETTINGS if name not in HERO_FLAGS)
HERO_KEYS = (*HERO_FLAGS, *HERO_TABLES)
_TOP_DOWN_KEYS = (*settings_of(TopDownHero), "top_down", "run_speed", "fps")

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


def hero_maker(values: dict[str, Any], folder: str) -> HeroMaker:
    """Checks all that can be checked before there is a level. `folder` is the settings file's."""
    if "controller" in values:
        _refuse([key for key in values if key != "controller"], "--controller")
        return _controller_maker(values["controller"], folder)
    hero = _built_in_hero(dict(values))
    return lambda level: hero


def _built_in_hero(fields: dict[str, Any]) -> Hero | TopDownHero:
    if not isinstance(is_top_down := fields.pop("top_down", False), bool):
        raise TypeError(f"top_down must be true or false, got {is_top_down!r}")
    fps = fields.pop("fps", 1)
    if is_top_down:
        _refuse([key for key in fields if key not in _TOP_DOWN_KEYS], "--top-down")
        fields.setdefault("speed", fields.pop("run_speed", None))
        return TopDownHero(**per_frame(TopDownHero, fields, fps))
    if "speed" in fields:
        raise ValueError("--speed is for --top-down; a hero that jumps has --run-speed")
    if "jump_speed" not in fields:
        if fields.get("min_jump_height") == math.inf:
            fields["min_jump_height"] = fields["jump_height"]
        return Hero(**per_frame(Hero, fields, fps))
    _refuse(["jump_height"] if "jump_height" in fields else [], "--jump-speed")
    return Hero.from_speeds(fps=fps, **fields)


def _refuse(keys: list[str], flag: str) -> None:
    if keys:
        raise ValueError(f"{', '.join(map(flag_of, keys))} cannot go with {flag}")


def _controller_maker(name: object, folder: str) -> HeroMaker:
    found = import_named(name, "controller", "game:Hero", folder)
    if not callable(found):
        return lambda level: found
    return found if inspect.signature(found).parameters else lambda level: found()
