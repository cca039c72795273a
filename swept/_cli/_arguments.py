"""The command line. Its flags have the names and values of the settings file."""

import argparse
import ast
import json
from typing import Any

from swept import __version__
from swept._cli._hero_settings import HERO_FLAGS, flag_of
from swept._explore._sides import SIDES

_MAP_HELP = "a Tiled map or world, an LDtk project, a CSV, or a drawing in text"
_CHECK_NOTES = """\
A selector is a name, or a dict in quotes as `swept info` prints it. Flags that
take one may be repeated. A flag replaces that setting of the file.

Moving platforms and saws have no flag. The file takes any number of tables like:
  [[tracks]]
  what = "lift"    # a selector
  path = "path"    # their property: LDtk points, or a Tiled polyline or point
  speed = "speed"  # a number or a property; it follows --fps
  loop = "bounce"  # optional; or "cycle"
  wait = 30        # optional; frames at each point, as a number or a property

exit status: 0 if every level passes, 1 if a goal is missed or is a dead end, or a
level leaks or has a trap, 2 for bad input

example:
  swept check cave.tmx --solid Ground --one-way up=Platforms --start player \\
      --goal coin --exit exit --size 12 14 --run-speed 2 --jump-height 56 --gravity 0.4
"""
_PLAY_NOTES = """\
keyboard             gamepad
  arrows or W A S D    left stick or d-pad   move, climb and crouch
  Space or Z           button 1              jump
  X or left Shift      button 2              dash
  Enter or E           button 3              go through a link
  R                    button 4              restart
  Esc                                        quit

exit status: 0, or 1 if the path of --show is not found or does not arrive, 2 for
bad input
"""


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="swept", description="Exact 2D swept collision.")
    parser.add_argument("--version", action="version", version=f"swept {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("demo", help="fire boxes at thin walls and walk points over hills")

    info = commands.add_parser(
        "info",
        help="list what can be selected in a map",
        description="List what can be selected in a map: a screenful, or with --all, all of it.",
    )
    info.add_argument("map", metavar="MAP", help=_MAP_HELP)
    info.add_argument("--all", action="store_true", help="list every selector of every level")
    _add_file_flags(info)

    check = commands.add_parser(
        "check",
        help="check that a hero can finish a level, and cannot get stuck or fall out",
        description="Check that a hero can finish a level, and cannot get stuck or fall out.",
        usage="%(prog)s MAP [MAP ...] [--config FILE] [options]",
        epilog=_CHECK_NOTES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    check.add_argument("maps", metavar="MAP", nargs="+", help=_MAP_HELP)
    check.add_argument("--json", action="store_true", help="print the report as JSON")
    check.add_argument("--plot", metavar="FILE", help="draw the result (.png, .svg, .pdf, ...)")
    check.add_argument(
        "--margin",
        action=argparse.BooleanOptionalAction,
        help="print the least jump height that reaches each exit and each missed goal",
    )
    _add_setting_flags(check)

    play = commands.add_parser(
        "play",
        help="play a level by the settings that check it, or watch a path that the check found",
        description="Play a level by the settings that check it, or watch a path that it found.",
        usage="%(prog)s [MAP] [--config FILE] [--show GOAL] [options]",
        epilog=_PLAY_NOTES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    play.add_argument("map", metavar="MAP", nargs="?", help=f"{_MAP_HELP} (default: a sample)")
    play.add_argument("--show", type=_selector, metavar="GOAL", help="play the check's path to it")
    play.add_argument("--frames", type=_frame_count, metavar="N", help="stop after so many")
    _add_setting_flags(play)
    return parser


def _add_file_flags(parser: Any) -> None:
    parser.add_argument(
        "--level",
        dest="levels",
        action="append",
        metavar="NAME",
        help="the name or index of an LDtk level, or of a world's map (default: all)",
    )
    parser.add_argument(
        "--join",
        action=argparse.BooleanOptionalAction,
        help="take an LDtk project's levels as the rooms of one, as a Tiled world's always are",
    )
    parser.add_argument(
        "--tile-size",
        type=_tile_size,
        metavar="N|W,H",
        help="the pixels in a cell of a CSV or a drawing",
    )
    parser.add_argument(
        "--legend",
        action="append",
        type=_legend_entry,
        metavar="CHARACTER=MEANING",
        help="in a drawing: a mark such as W=#, or an object's name such as $=coin",
    )
    parser.add_argument(
        "--project", metavar="FILE", help="a Tiled project that is not above the map"
    )


def _add_setting_flags(command: argparse.ArgumentParser) -> None:
    command.add_argument("--config", metavar="FILE", help="a TOML file of the settings below")
    selectors: dict[str, Any] = {"action": "append", "type": _selector, "metavar": "SELECTOR"}
    directed: dict[str, Any] = {"action": "append", "type": _keyed_selector}

    level = command.add_argument_group("the level")
    level.add_argument("--solid", **selectors, help="what blocks from every side")
    level.add_argument(
        "--one-way", **directed, metavar="SIDE=SELECTOR", help="SIDE is up, down, left or right"
    )
    level.add_argument(
        "--ramp",
        **directed,
        dest="ramps",
        metavar="SHAPE=SELECTOR",
        help="SHAPE is /, \\, /ceiling or \\ceiling",
    )
    level.add_argument("--sensor", **selectors, dest="sensors", help="what never blocks")
    level.add_argument("--ladder", **selectors, dest="ladders", help="what the hero climbs")
    level.add_argument(
        "--spring", **directed, dest="springs", metavar="HEIGHT=SELECTOR", help="what throws it"
    )
    level.add_argument(
        "--category", **directed, dest="categories", metavar="BITS=SELECTOR", help="for --mask"
    )
    _add_file_flags(level)
    level.add_argument(
        "--strict",
        action=argparse.BooleanOptionalAction,
        help="whether a selector that matches nothing is an error (by default it is)",
    )

    hero = command.add_argument_group("the hero")
    for key, (values, meaning, read) in HERO_FLAGS.items():
        names = tuple(values.split())
        form: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
        if names:
            form = {"type": read, "metavar": names, "nargs": len(names) if names[1:] else None}
        hero.add_argument(flag_of(key), **form, dest=f"hero.{key}", help=meaning)
    hero.add_argument(
        "--zone",
        action="append",
        type=_zone,
        metavar="BITS=FIELDS",
        help="fields for the shapes of a --category, as in \"4={'acceleration': 0.1}\"",
    )

    task = command.add_argument_group("the check")
    task.add_argument(
        "--start", type=_start, metavar="SELECTOR|X,Y", help="an object to stand in, or a position"
    )
    task.add_argument("--goal", **selectors, dest="goals", help="what the hero must touch")
    task.add_argument("--avoid", **selectors, help="what kills the hero")
    task.add_argument("--exit", **selectors, dest="exits", help="a goal that ends the level")
    task.add_argument(
        "--link",
        action="append",
        type=_selector,
        nargs=2,
        metavar=("FROM", "TO"),
        dest="links",
        help="touching FROM can put the hero at TO",
    )
    task.add_argument(
        "--lock",
        action="append",
        type=_selector,
        nargs=2,
        metavar=("KEY", "DOOR"),
        dest="locks",
        help="DOOR is shut until the hero touches KEY",
    )
    task.add_argument(
        "--setup",
        metavar="MODULE:NAME",
        help="a function that is given each level, and may return more arguments for explore",
    )
    task.add_argument(
        "--wall",
        action="append",
        dest="walls",
        choices=SIDES,
        metavar="SIDE",
        help="a side that the game keeps the hero inside",
    )
    task.add_argument(
        "--traps",
        action=argparse.BooleanOptionalAction,
        help="whether to look for soft locks (by default it does)",
    )
    task.add_argument("--max-states", type=int, metavar="N", help="where a search gives up")
    task.add_argument(
        "--allow-leaks",
        action="append",
        choices=SIDES,
        metavar="SIDE",
        help="a side that the hero may leave by: left, top, right or bottom",
    )


def _selector(text: str) -> object:
    if not text.lstrip().startswith("{"):
        return text
    for read in (json.loads, ast.literal_eval):
        try:
            return read(text.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    raise argparse.ArgumentTypeError(f"cannot read {text}; write a dict as \"{{'type': 'coin'}}\"")


def _keyed_selector(text: str) -> tuple[str, object]:
    key, equals, selector = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} lacks its key, as in up=NAME or 80=NAME")
    return key, _selector(selector)


def _zone(text: str) -> tuple[str, object]:
    key, _, fields = text.partition("=")
    if not fields.lstrip().startswith("{"):
        raise argparse.ArgumentTypeError(f"{text!r} is not BITS=FIELDS, as in 4={{'gravity': 0.1}}")
    return key, _selector(fields)


def _legend_entry(text: str) -> tuple[str, str]:
    if text[1:2] != "=" or not text[2:]:
        raise argparse.ArgumentTypeError(f"{text!r} is not CHARACTER=MEANING, as in W=# or $=coin")
    return text[0], text[2:]


def _tile_size(text: str) -> float | list[float]:
    try:
        sides = [float(side) for side in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 16 or 16,24") from None
    return sides[0] if len(sides) == 1 else sides


def _frame_count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of frames")
    return int(text)


def _start(text: str) -> object:
    try:
        x, y = map(float, text.strip("()[] ").split(","))
    except ValueError:
        return _selector(text)
    return [x, y]
