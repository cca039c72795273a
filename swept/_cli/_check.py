"""`swept check`."""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from swept import _plot
from swept._cli import _report, _streams
from swept._cli._doubts import doubts
from swept._cli._maps import Source, expand, in_flags, sources
from swept._cli._report import Report
from swept._cli._settings import Settings, read_settings
from swept._cli._user_code import describe, is_from_user_code
from swept._explore import explore
from swept._explore._targets import gather
from swept.levels import load_level

_EXPLAINED = (ValueError, TypeError, RuntimeError, OSError)
_EXIT_STATUS = {"pass": 0, "fail": 1, "error": 2}


def run(flags: argparse.Namespace) -> int:
    """A level that cannot be checked does not stop the others. The worst status is returned."""
    settings = read_settings(flags)
    if flags.plot is not None:
        _require_writable_picture(Path(flags.plot))

    reports: list[Report] = []
    todo: list[Source] = []
    for path in expand(flags.maps):
        try:
            todo += sources(path, settings.levels, settings.join)
        except ValueError as error:
            reports.append(_complain(path, None, str(error)))
    pictures = _picture_paths(flags.plot, todo, alone=len(todo) + len(reports) == 1)
    for source, picture in zip(todo, pictures, strict=True):
        try:
            reports.append(_check(source, settings, picture))
        except Exception as error:
            if not is_from_user_code(error) and not isinstance(error, _EXPLAINED):
                raise
            message = describe(error).removeprefix(f"{Path(source.path)}: ")
            reports.append(_complain(source.path, source.name, f"{source.title}: {message}"))
        else:
            if not flags.json:
                print(_report.as_text(source.title, reports[-1]), flush=True)

    counts = Counter(report["status"] for report in reports)
    worst = max(counts, key=_EXIT_STATUS.__getitem__)
    if flags.json:
        print(json.dumps({"status": worst, "levels": reports}, indent=2))
    elif len(reports) > 1:
        unchecked = f", {counts['error']} could not be checked" if counts["error"] else ""
        print(f"{counts['pass']} passed, {counts['fail']} failed{unchecked}")
    return _EXIT_STATUS[worst]


def _check(source: Source, settings: Settings, picture: Path | None) -> Report:
    level = load_level(source.path, **settings.geometry, level=source.level, strict=settings.strict)
    settings.props.place_springs(level)
    hero = settings.props.equip(settings.make_hero(level))
    warnings = list(doubts(hero, level.world))
    for warning in warnings:
        _streams.complain(f"{source.title}: warning: {warning}")

    def matching(terms: list[Any], argument: str) -> list[Any]:
        if settings.strict:
            gather(level, terms, argument)
        return [term for term in terms if settings.strict or level.find(term)]

    wanted, exits = matching(settings.goals, "goals"), matching(settings.exits, "exits")
    start = settings.start
    if isinstance(start, list):  # Of several selectors, each map may use another.
        start = level.find(start) or gather(level, start, "start")
    reach = explore(
        level,
        hero,
        start,
        avoid=matching(settings.avoid, "avoid"),
        exits=exits,
        links=[(matching(a, "links"), matching(b, "links")) for a, b in settings.links],
        walls=settings.walls,
        max_states=settings.max_states,
    )
    goals = level.find(wanted + exits)
    # If the level cannot be finished at all, the whole of it would be one trap.
    finish = exits or wanted
    traps = reach.traps(finish) if settings.traps and reach.trail(finish) is not None else []
    if picture is not None:
        _plot.save([reach, goals, traps], picture, picture.suffix[1:].lower())
    return _report.of_reach(source, reach, goals, traps, settings.allow_leaks, warnings)


def _complain(path: str, level: str | None, message: str) -> Report:
    message = in_flags(message)
    _streams.complain(message)
    return _report.of_error(path, level, message)


def _require_writable_picture(path: Path) -> None:
    """Found out before the search, which may be long."""
    formats = _plot.file_formats()
    if path.suffix[1:].lower() not in formats:
        raise ValueError(f"--plot {path}: the name must end in one of .{', .'.join(formats)}")
    if not path.parent.is_dir():
        raise ValueError(f"--plot {path}: there is no folder {path.parent}")


def _picture_paths(file: str | None, todo: list[Source], *, alone: bool) -> list[Path | None]:
    """With several levels, each picture has its level's name in its own, and none is lost."""
    if file is None or alone:
        return [None if file is None else Path(file)] * len(todo)
    paths: list[Path | None] = []
    taken: set[str] = set()
    for source in todo:
        name = base = re.sub(r"[^\w-]+", "_", source.name)[:60]
        copies = 1
        while name.casefold() in taken:
            copies += 1
            name = f"{base}-{copies}"
        taken.add(name.casefold())
        paths.append(Path(file).with_stem(f"{Path(file).stem}-{name}"))
    return paths
