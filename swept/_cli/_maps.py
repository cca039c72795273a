"""From the words on the command line to levels."""

import glob
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from swept.levels import level_names
from swept.levels._errors import within
from swept.levels._open import pick_level


class Source(NamedTuple):
    """One level of a file. `title` names it for a reader."""

    path: str
    number: int
    name: str
    title: str


def expand(patterns: Sequence[str]) -> list[str]:
    """Windows shells leave wildcards to the program. What matches nothing stays, to be reported."""
    return [
        path
        for pattern in patterns
        for path in ([] if os.path.lexists(pattern) else sorted(glob.glob(pattern))) or [pattern]
    ]


def sources(path: str, wanted: Sequence[str | int] | None) -> list[Source]:
    """The wanted levels of a file, or all of them. A name goes before an index that looks alike."""
    names = level_names(path)
    with within(path):
        numbers = [pick_level(names, _as_level(level, names)) for level in wanted or ()]
        numbers = numbers or list(range(len(names))) or [pick_level(names, None)]
    return [
        Source(path, number, names[number], path + f" {names[number]!r}" * (len(names) > 1))
        for number in dict.fromkeys(numbers)
    ]


def _as_level(level: str | int, names: list[str]) -> str | int:
    is_index = isinstance(level, str) and level not in names and re.fullmatch(r"-?\d{1,9}", level)
    return int(level) if is_index else level
