"""`swept info`."""

import argparse

from swept._cli._maps import Source, in_flags, sources
from swept.levels import LevelError, load_level

_SCREEN_LINES = 40
_LEAST_LINES_PER_LEVEL = 12
_MOST_NAMES_SHOWN = 8


def run(flags: argparse.Namespace) -> None:
    """Without --all, the levels share a screenful, and those that do not fit are only named."""
    todo = sources(flags.map, flags.levels, bool(flags.join))
    share = max(_SCREEN_LINES // len(todo), _LEAST_LINES_PER_LEVEL)
    room = _SCREEN_LINES
    for place, source in enumerate(todo):
        if place:
            print()
        if room < share and not flags.all:
            print(_names_left_out(todo[place:]))
            return
        text = _describe(source, flags.tile_size, None if flags.all else share - 3)
        print(text)
        room -= text.count("\n") + 2


def _describe(source: Source, tile_size: float | None, most_lines: int | None) -> str:
    try:
        level = load_level(source.path, solid=[], level=source.level, tile_size=tile_size)
    except LevelError as error:
        raise ValueError(in_flags(str(error))) from None
    left, top, right, bottom = (f"{edge:.10g}" for edge in level.bounds)
    return (
        f"{source.title}: x {left} to {right}, y {top} to {bottom}\n"
        f"Layers, and selectors for what is in them:\n{level._listing(most_lines)}"
    )


def _names_left_out(rest: list[Source]) -> str:
    names = [repr(source.name) for source in rest[:_MOST_NAMES_SHOWN]]
    shown = ", ".join(names + ["..."] * (len(rest) > len(names)))
    return f"... and {len(rest)} more of its levels, which --level NAME or --all lists: {shown}"
