"""From the words on the command line to levels."""

import glob
import os
import re
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from swept.levels import Level, _limits, load_level
from swept.levels._errors import printable, within
from swept.levels._open import open_file
from swept.levels._rooms import pick_level

# The library's messages name Python arguments, and a user of the commands needs the flags.
_IN_FLAGS = {
    "strict=False allows": "--no-strict allows",
    "with solid=..., or solid=[] for nothing": "with --solid, or solid in the --config file",
    "raise max_states": "raise --max-states",
    "use TopDownHero": "use --top-down, which is a TopDownHero",
    "so it needs tile_size": "so it needs --tile-size",
    "with legend={": "in the legend setting, as {",
    " legend=": " --legend",
}


class Source(NamedTuple):
    """One level of a file, or several joined. `title` names it for a reader."""

    path: str
    level: int | list[int]
    name: str
    title: str


def in_flags(message: str) -> str:
    for in_python, flag in _IN_FLAGS.items():
        message = message.replace(in_python, flag)
    return message


def load(source: Source, **options: Any) -> tuple[Level, list[str]]:
    """The level, and the loader's warnings, which the commands print in their own form."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        level = load_level(source.path, level=source.level, **options)
    return level, [in_flags(str(warning.message)) for warning in caught]


def expand(patterns: Sequence[str]) -> list[str]:
    """Windows shells leave wildcards to the program. What matches nothing stays, to be reported."""
    return [
        path
        for pattern in patterns
        for path in ([] if os.path.lexists(pattern) else sorted(glob.glob(pattern))) or [pattern]
    ]


def sources(
    path: str, wanted: Sequence[str | int] | None, join: bool, legend: Mapping[str, str] | None
) -> list[Source]:
    """The wanted levels of a file, or all of them. Digits are a name if a level has that name."""
    with within(path):
        file = open_file(Path(path), _limits.Budget(), legend=legend)
        names = file.names
        numbers = [pick_level(names, _as_level(level, names)) for level in wanted or ()]
        numbers = numbers or list(range(len(names))) or [pick_level(names, None)]
    if join or file.is_joined:
        return [Source(path, numbers, Path(path).stem, printable(path))]
    return [
        Source(
            path, number, names[number], printable(path) + f" {names[number]!r}" * (len(names) > 1)
        )
        for number in dict.fromkeys(numbers)
    ]


def _as_level(level: str | int, names: list[str]) -> str | int:
    is_index = isinstance(level, str) and level not in names and re.fullmatch(r"-?\d{1,9}", level)
    return int(level) if is_index else level
