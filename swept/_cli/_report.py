"""What `swept check` found in a level: first as JSON data, and from that as text."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from swept._cli._findings import Findings
from swept._cli._maps import Source
from swept._cli._task import Task
from swept._explore import Reach
from swept.levels import LevelObject

Report: TypeAlias = dict[str, Any]

_GOAL_FIELDS = ("name", "type", "layer", "source_id", "cell", "box", "room")


def of_level(source: Source, task: Task, reach: Reach, findings: Findings) -> Report:
    selection = task.selection
    locked = {door for lock in findings.locks if not lock.opens for door in lock.doors}
    return {
        "map": source.path,
        "level": source.name,
        "status": "pass" if findings.passes else "fail",
        "start": reach.start,
        "goals": len(findings.goals),
        "missed": [
            _of_goal(goal)
            | dict(zip(("missed_by", "closest"), reach.closest(goal), strict=True))
            | {"locked": goal in locked}
            for goal in findings.missed
        ],
        "dead_ends": [
            _of_goal(goal) | {"out_of_reach": _plain(selectors)}
            for goal, selectors in findings.dead_ends
        ],
        "leaks": [
            gap.leak._asdict()
            | {"span": gap.span, "lost_through": gap.lost_through}
            | {"returns": returns, "allowed": is_allowed}
            for gap, returns, is_allowed in findings.leaks
        ],
        "traps": [
            trap._asdict() | {"inputs": _plain(trap.inputs), "out_of_reach": _plain(selectors)}
            for trap, selectors in findings.traps
        ],
        "tracks": len(task.level.world._tracks()),
        "locks": [
            {"keys": list(map(_of_goal, keys)), "doors": list(map(_of_goal, doors)), "opens": opens}
            for keys, doors, opens in findings.locks
        ],
        "margins": [
            _of_goal(goal) | {"needs": needs, "jump_height": task.hero.jump_height}
            for goal, needs in findings.margins
        ],
        "unmatched": [
            {"setting": setting, "selector": _plain(term)} for setting, term in selection.unmatched
        ],
        "unselected": [part._asdict() for part in selection.unselected],
        "hidden": [part._asdict() for part in selection.hidden],
        "warnings": task.warnings,
    }


def _of_goal(goal: LevelObject) -> Report:
    return {field: getattr(goal, field) for field in _GOAL_FIELDS}


def _plain(value: object) -> object:
    """A controller's inputs and a selector's values may be anything, and JSON has few types."""
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: _plain(member) for key, member in value.items()}
    return value if isinstance(value, int | float | str | None) else repr(value)


def of_error(path: str, level: str | None, message: str) -> Report:
    return {"map": path, "level": level, "status": "error", "error": message}


def as_text(title: str, report: Report) -> str:
    total, missed = report["goals"], report["missed"]
    counts = [
        f"{total - len(missed)} of {_counted(total, 'goal')} reached" if total else "no goals",
        _counted(len(report["leaks"]), "leak"),
    ]
    for key, noun in (("traps", "trap"), ("dead_ends", "dead end")):
        counts += [_counted(len(report[key]), noun)] if report[key] else []
    played = (report["tracks"], "track"), (len(report["locks"]), "lock")
    if parts := [_counted(count, noun) for count, noun in played if count]:
        counts.append(f"with {' and '.join(parts)}")
    lines = [
        f"{title}: {report['status'].upper()}: {', '.join(counts)}",
        *map(_missed_line, missed),
        *(_lock_line(lock) for lock in report["locks"] if lock["doors"] and not lock["opens"]),
        *map(_leak_line, report["leaks"]),
        *map(_trap_line, report["traps"]),
        *map(_dead_end_line, report["dead_ends"]),
        *map(_margin_line, report["margins"]),
        *_notes(report),
    ]
    return "\n  ".join(lines)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _missed_line(goal: Report) -> str:
    if goal["locked"]:
        return f"missed {_goal(goal)}, which stays locked"
    x, y = map(_number, goal["closest"])
    distance = "less than 0.1" if goal["missed_by"] < 0.1 else _number(goal["missed_by"])
    return f"missed {_goal(goal)}, by {distance} px; the hero came closest at ({x}, {y})"


def _lock_line(lock: Report) -> str:
    keys = f"never touches {_first_of(lock['keys'])}" if lock["keys"] else "has no key to find"
    return f"locked: {_first_of(lock['doors'])} never opens, because the hero {keys}"


def _first_of(objects: list[Report]) -> str:
    return _goal(objects[0]) + (f" (and {len(objects) - 1} more)" if objects[1:] else "")


def _margin_line(goal: Report) -> str:
    has = _number(goal["jump_height"])
    if goal["needs"] is None:
        return f"margin: {_goal(goal)} is out of reach with four times the jump_height of {has}"
    return f"margin: {_goal(goal)} needs a jump_height of {goal['needs']:.4g}; the hero has {has}"


def _leak_line(leak: Report) -> str:
    side, beyond = leak["side"], leak["lost_through"]
    axis = "y" if side in ("left", "right") else "x"
    line = f"leak through the {side} side at {axis} {_range(*leak['span'])}"
    if leak["returns"]:
        return f"{line} (allowed: the hero comes down inside)"
    if leak["allowed"]:
        return f"{line} (allowed)"
    walls = [side]
    if side == "top" and beyond and "top" not in beyond:
        line, walls = f"{line}, and from there off the {' and the '.join(beyond)}", beyond
    flags = " ".join(f"--wall {wall}" for wall in walls)
    return f"{line}; --allow-leaks {side} allows it, and {flags} keeps the hero in"


def _trap_line(trap: Report) -> str:
    line = f"trap at {_place(trap['box'])}, entered in {_counted(len(trap['inputs']), 'frame')}"
    return f"{line}, with no way to {_finish(trap)}" if trap["out_of_reach"] else line


def _dead_end_line(goal: Report) -> str:
    return f"dead end: after {_goal(goal)} there is no way to {_finish(goal)}"


def _finish(fault: Report) -> str:
    return " or ".join(map(repr, fault["out_of_reach"])) or "an exit"


def _notes(report: Report) -> Iterator[str]:
    if any(fault["out_of_reach"] for fault in report["traps"] + report["dead_ends"]):
        yield "every goal must stay within reach, so if one ends the level, name it with --exit"
    if unmatched := report["unmatched"]:
        names = (f"{entry['setting']} {entry['selector']!r}" for entry in unmatched)
        yield f"matched nothing: {', '.join(names)}"
    unselected = "; ".join(map(_layer_part, report["unselected"]))
    hidden = "; ".join(dict.fromkeys(map(_layer_part, report["hidden"])))
    sections = [("not selected", unselected), ("hidden, but used", hidden)]
    if unselected or hidden:
        yield " | ".join(f"{heading}: {parts}" for heading, parts in sections if parts)


def _layer_part(part: Report) -> str:
    words = [*map(repr, part["kinds"]), *(f"value {value}" for value in part["values"])]
    if part["is_whole"]:
        return f"layer {part['layer']!r}" + (f" ({', '.join(words)})" if words else "")
    words += [f"{part['unnamed']} unnamed"] if part["unnamed"] else []
    return f"{', '.join(words)} in {part['layer']!r}"


def _goal(goal: Report) -> str:
    name = goal["name"] or goal["type"]
    words = [repr(name) if name else "an object" if goal["cell"] is None else "a cell"]
    if goal["source_id"] is not None:
        words.append(f"(id {goal['source_id']!r})")
    room = "" if goal["room"] is None else f" of {goal['room']!r}"
    return f"{' '.join(words)} in {goal['layer']!r}{room} at {_place(goal['box'])}"


def _place(box: list[float]) -> str:
    return f"x {_range(box[0], box[2])}, y {_range(box[1], box[3])}"


def _range(low: float, high: float) -> str:
    return " to ".join(dict.fromkeys(map(_number, (low, high))))


def _number(value: float) -> str:
    return f"{round(value, 1) + 0.0:.10g}"
