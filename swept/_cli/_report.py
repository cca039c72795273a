"""What `swept check` found in a level: first as JSON data, and from that as text."""

from typing import Any, TypeAlias

from swept._cli._maps import Source
from swept._explore import Reach, Trap
from swept.levels import LevelObject

Report: TypeAlias = dict[str, Any]


def of_reach(
    source: Source,
    reach: Reach,
    goals: list[LevelObject],
    traps: list[Trap],
    allowed: list[str],
    warnings: list[str],
) -> Report:
    missed = reach.missed(goals)
    leaks = [
        {**gap.leak._asdict(), "span": gap.span, "allowed": gap.leak.side in allowed}
        for gap in reach._gaps
    ]
    fails = missed or traps or not all(leak["allowed"] for leak in leaks)
    fields = ("name", "type", "layer", "source_id", "cell", "box", "room")
    return {
        "map": source.path,
        "level": source.name,
        "status": "fail" if fails else "pass",
        "start": reach.start,
        "goals": len(goals),
        "missed": [
            {field: getattr(goal, field) for field in fields}
            | dict(zip(("missed_by", "closest"), reach.closest(goal), strict=True))
            for goal in missed
        ],
        "leaks": leaks,
        "traps": [trap._asdict() | {"inputs": list(map(_plain, trap.inputs))} for trap in traps],
        "warnings": warnings,
    }


def _plain(value: object) -> object:
    """A controller's inputs may be anything, and JSON has few types."""
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    return value if isinstance(value, int | float | str | None) else repr(value)


def of_error(path: str, level: str | None, message: str) -> Report:
    return {"map": path, "level": level, "status": "error", "error": message}


def as_text(title: str, report: Report) -> str:
    total, missed, leaks = report["goals"], report["missed"], report["leaks"]
    goals = f"{total - len(missed)} of {counted(total, 'goal')} reached" if total else "no goals"
    heading = f"{title}: {report['status'].upper()}: {goals}, {counted(len(leaks), 'leak')}"
    if traps := report["traps"]:
        heading += f", {counted(len(traps), 'trap')}"
    lines = *map(_missed_line, missed), *map(_leak_line, leaks), *map(_trap_line, traps)
    return "\n  ".join([heading, *lines])


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _missed_line(goal: Report) -> str:
    name = goal["name"] or goal["type"]
    words = [repr(name) if name else "an object" if goal["cell"] is None else "a cell"]
    if goal["source_id"] is not None:
        words.append(f"(id {goal['source_id']!r})")
    place = f"{_place(goal['box'])}, by {_distance(goal['missed_by'])}"
    room = "" if goal["room"] is None else f" of {goal['room']!r}"
    return f"missed {' '.join(words)} in {goal['layer']!r}{room} at {place}"


def _leak_line(leak: Report) -> str:
    axis = "y" if leak["side"] in ("left", "right") else "x"
    note = " (allowed)" if leak["allowed"] else ""
    return f"leak through the {leak['side']} side at {axis} {_range(*leak['span'])}{note}"


def _trap_line(trap: Report) -> str:
    return f"trap at {_place(trap['box'])}, entered in {counted(len(trap['inputs']), 'frame')}"


def _distance(pixels: float) -> str:
    return "less than 0.1 px" if pixels < 0.1 else f"{_range(pixels, pixels)} px"


def _place(box: list[float]) -> str:
    return f"x {_range(box[0], box[2])}, y {_range(box[1], box[3])}"


def _range(low: float, high: float) -> str:
    return " to ".join(dict.fromkeys(f"{round(end, 1) + 0.0:.10g}" for end in (low, high)))
