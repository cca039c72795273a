"""The `[[tracks]]` of a settings file, and giving them to a level's objects."""

from typing import Any, NamedTuple

from swept._cli._tables import refuse_unknown
from swept._coordinates import is_number
from swept._hero._fields import amount
from swept.levels import Level, LevelError, LevelObject
from swept.levels._errors import brief, within
from swept.levels._selectors import Term, terms
from swept.levels._track_points import property_of

_LOOPS = ("bounce", "cycle")
_REQUIRED = {
    "what": "the selector of the objects that move",
    "path": "the name of their property that gives the points",
    "speed": "a number, or the name of their property that holds one",
}


class TrackSetting(NamedTuple):
    """`speed` and `wait` are numbers or the names of properties. `speed` is for `fps` frames."""

    what: list[Term]
    path: str
    speed: float | str
    loop: str | None
    wait: float | str
    fps: float

    def apply(self, level: Level, item: LevelObject) -> None:
        path = level._track_path(item, self.path)
        with within(item._title()):
            if not item.shape_ids:
                raise LevelError(
                    "it has no shape to move; give it an area, and select it with --solid or "
                    "--one-way, or with --avoid if it kills"
                )
            speed = _number_of(item, self.speed, may_be_zero=False) / self.fps
            wait = _number_of(item, self.wait, may_be_zero=True)
            loop: Any = self.loop or ("cycle" if path.is_closed else "bounce")
            try:
                level.world.set_track(item.shape_ids, path.points, speed, loop=loop, wait=wait)
            except ValueError as error:
                raise LevelError(str(error)) from None


def read_tracks(tables: object, fps: float) -> list[TrackSetting]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise TypeError("begin each track with [[tracks]], in double brackets")
    return [_read_track(table, fps) for table in tables]


def _read_track(table: dict[str, Any], fps: float) -> TrackSetting:
    refuse_unknown(table, (*_REQUIRED, "loop", "wait"), " in [[tracks]]")
    for key, meaning in _REQUIRED.items():
        if key not in table:
            raise ValueError(f"[[tracks]] has no {key}, which is {meaning}")
    path, speed, loop, wait = table["path"], table["speed"], table.get("loop"), table.get("wait", 0)
    if not isinstance(path, str):
        raise TypeError(f"path in [[tracks]] must be {_REQUIRED['path']}, got {path!r}")
    if loop not in (None, *_LOOPS):
        raise ValueError(f'loop in [[tracks]] must be "bounce" or "cycle", got {loop!r}')
    if not isinstance(speed, str):
        amount(speed, "speed in [[tracks]]")
    if not isinstance(wait, str):
        amount(wait, "wait in [[tracks]]", may_be_zero=True)
    return TrackSetting(terms(table["what"], "what in [[tracks]]"), path, speed, loop, wait, fps)


def _number_of(item: LevelObject, setting: float | str, *, may_be_zero: bool) -> float:
    """A property that was never given a type in Tiled holds its number as text."""
    if not isinstance(setting, str):
        return setting
    value = property_of(item, setting)
    try:
        number = float(value) if isinstance(value, str) or is_number(value) else None
        return amount(number, setting, may_be_zero=may_be_zero)
    except (TypeError, ValueError, OverflowError):
        expected = "zero or a positive number" if may_be_zero else "a positive number"
        raise LevelError(
            f"its property {setting!r} must be {expected}, got {brief(value)}"
        ) from None
