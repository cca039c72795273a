"""`swept info`."""

import argparse
from typing import Any

from swept._cli import _streams
from swept._cli._maps import Source, in_flags, load, sources
from swept.levels import LevelError

_SCREEN_LINES = 40
_LEAST_LINES_PER_LEVEL = 12
_MOST_NAMES_SHOWN = 8


def run(flags: argparse.Namespace) -> None:
    legend = None if flags.legend is None else dict(flags.legend)
    options = {"tile_size": flags.tile_size, "legend": legend, "project": flags.project}
    try:
        _print_levels(
            sources(flags.map, flags.levels, bool(flags.join), legend), options, flags.all
        )
    except LevelError as error:
        raise ValueError(in_flags(str(error))) from None


def _print_levels(todo: list[Source], options: dict[str, Any], lists_all: bool) -> None:
    """By default the levels share a screenful, and those that do not fit are only named."""
    share = max(_SCREEN_LINES // len(todo), _LEAST_LINES_PER_LEVEL)
    room = _SCREEN_LINES
    for place, source in enumerate(todo):
        if place:
            print()
        if room < share and not lists_all:
            _streams.print_safely(_names_left_out(todo[place:]))
            return
        text = _describe(source, options, None if lists_all else share - 3)
        _streams.print_safely(text)
        room -= text.count("\n") + 2


def _describe(source: Source, options: dict[str, Any], most_lines: int | None) -> str:
    level, warnings = load(source, solid=[], **options)
    for warning in warnings:
        _streams.print_error(f"{source.title}: warning: {warning}")
    left, top, right, bottom = (f"{edge:.10g}" for edge in level.bounds)
    return (
        f"{source.title}: x {left} to {right}, y {top} to {bottom}\n"
        f"Layers, and selectors for what is in them:\n{level._listing(most_lines)}"
    )


def _names_left_out(rest: list[Source]) -> str:
    names = [repr(source.name) for source in rest[:_MOST_NAMES_SHOWN]]
    shown = ", ".join(names + ["..."] * (len(rest) > len(names)))
    return f"... and {len(rest)} more of its levels, which --level NAME or --all lists: {shown}"
