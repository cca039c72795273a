"""`swept check`."""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from swept import _plot
from swept._cli import _report, _streams
from swept._cli._findings import judge
from swept._cli._maps import Source, expand, in_flags, sources
from swept._cli._report import Report
from swept._cli._settings import Settings, read_settings
from swept._cli._task import prepare
from swept._cli._user_code import describe, is_from_user_code
from swept._plot._plot_data import DeadEndPlotData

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
            todo += sources(path, settings.levels, settings.join, settings.geometry["legend"])
        except ValueError as error:
            reports.append(_report_error(path, None, str(error)))
    pictures = _picture_paths(flags.plot, todo, alone=len(todo) + len(reports) == 1)
    for source, picture in zip(todo, pictures, strict=True):
        try:
            reports.append(_check(source, settings, picture))
        except Exception as error:
            if not is_from_user_code(error) and not isinstance(error, _EXPLAINED):
                raise
            message = describe(error).removeprefix(f"{Path(source.path)}: ")
            reports.append(_report_error(source.path, source.name, f"{source.title}: {message}"))
        else:
            if not flags.json:
                _streams.print_safely(_report.as_text(source.title, reports[-1]))

    counts = Counter(report["status"] for report in reports)
    worst = max(counts, key=_EXIT_STATUS.__getitem__)
    if flags.json:
        print(json.dumps({"status": worst, "levels": reports}, indent=2))
    elif len(reports) > 1:
        unchecked = f", {counts['error']} could not be checked" if counts["error"] else ""
        print(f"{counts['pass']} passed, {counts['fail']} failed{unchecked}")
    return _EXIT_STATUS[worst]


def _check(source: Source, settings: Settings, picture: Path | None) -> Report:
    task = prepare(source, settings)
    for warning in task.warnings:
        _streams.print_error(f"{source.title}: warning: {warning}")
    reach = task.explore()
    findings = judge(task, reach, settings)
    if picture is not None:
        traps = [trap for trap, _ in findings.traps]
        dead_ends = [DeadEndPlotData(goal.box) for goal, _ in findings.dead_ends]
        _plot.save([reach, findings.goals, traps, dead_ends], picture, picture.suffix[1:].lower())
    return _report.of_level(source, task, reach, findings)


def _report_error(path: str, level: str | None, message: str) -> Report:
    message = in_flags(message)
    _streams.print_error(message)
    return _report.of_error(path, level, message)


def _require_writable_picture(path: Path) -> None:
    """Checked first, so that a long search is not wasted."""
    formats = _plot.file_formats()
    if path.suffix[1:].lower() not in formats:
        raise ValueError(f"--plot {path}: the name must end in one of .{', .'.join(formats)}")
    if not path.parent.is_dir():
        raise ValueError(f"--plot {path}: there is no folder {path.parent}")


def _picture_paths(file: str | None, todo: list[Source], *, alone: bool) -> list[Path | None]:
    """With several levels, each file name gets its level's name, and a number if that repeats."""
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
