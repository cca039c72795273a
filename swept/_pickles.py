"""The format version of every type that can be pickled, and the upgrades between versions.

A pickle's state is `(version, fields)`, and the fields are a dict. A new field needs no new
version: its type gives it a default when an older pickle lacks it. Any other change appends an
upgrade to that type's row in `FORMATS`, which raises its version by one. Stored pickles depend on
the rows as they are, so an upgrade is never changed or removed.
"""

import struct
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

Fields = dict[str, Any]
State = tuple[int, Fields]

# While a pickle is being opened, any of these means that it is damaged.
_BAD_DATA_ERRORS = (LookupError, TypeError, ValueError, OverflowError, struct.error)


class Format(NamedTuple):
    required: tuple[str, ...] = ()
    """The fields that have no default."""
    upgrades: tuple[Callable[[Any], Fields], ...] = ()
    """The first takes the content of version 1 to version 2, and so on."""

    @property
    def version(self) -> int:
        return 1 + len(self.upgrades)


def _upgraded_from_tuple(*names: str) -> Format:
    """The format of a type whose version 1 was a tuple of these fields."""
    return Format(names, (lambda values: dict(zip(names, values, strict=True)),))


def _world_in_columns(content: Any) -> Fields:
    """Version 1 had a row of ten float64 for each shape, and the polygons' vertices apart."""
    up, next_id, table, vertices = content
    rows = list(struct.iter_unpack("<10d", table))
    counts, points, taken = [], [], 0
    for *_, count, x0, y0, x1, y1 in rows:
        if count == 0:
            points.append(struct.pack("<4d", x0, y0, x1, y1))
        elif count >= 3 and all(abs(x) <= 1e100 for x in (x0, y0, x1, y1)):
            points.append(vertices[taken : taken + 16 * int(count)])
            taken += 16 * int(count)
        else:
            raise ValueError("a row is not a shape")
        counts.append(count or 2)
    if taken != len(vertices):
        raise ValueError("the vertices are not those of the polygons")
    column = struct.Struct(f"<{len(rows)}d")
    names = ("id", "kind", "category", "one_way", "sensor")
    return {
        "up": up,
        "next_id": next_id,
        "points": b"".join(points),
        "point_count": column.pack(*counts),
        **{name: column.pack(*(row[i] for row in rows)) for i, name in enumerate(names)},
    }


def _level_with_named_fields(content: Any) -> Fields:
    """Version 1 had tuples for a layer, its cells, a tile and an outline."""

    def named(names: str, values: Any) -> Fields:
        return dict(zip(names.split(), values, strict=True))

    layers = [named("path things cells properties types", layer) for layer in content["layers"]]
    for layer in layers:
        if layer["cells"] is not None:
            layer["cells"] = named("size offset columns rows things nudges", layer["cells"])
        layer["things"] = [
            {
                **thing,
                "frame": named("kind points size", thing["frame"]),
                "tile": named("value type properties tags tileset tile_id", thing["tile"]),
                "shapes": [named("kind points size", shape) for shape in thing["shapes"]],
            }
            for thing in layer["things"]
        ]
    return {**content, "layers": layers}


def _reach_with_named_gaps(content: Any) -> Fields:
    """Version 1 had a tuple for each gap."""
    names = ("position", "side", "state", "span")
    return {**content, "gaps": [dict(zip(names, gap, strict=True)) for gap in content["gaps"]]}


def _reach_with_search_space(content: Any) -> Fields:
    """Versions 1 to 3 listed the states that had left the level, and 3 had other names."""
    old_names = {"arena": "space", "origin": "start"}
    old_names |= {"fence": "enclosure", "marks": "triggers", "arrivals": "link_targets"}

    def renamed(fields: Fields) -> Fields:
        return {old_names.get(name, name): value for name, value in fields.items()}

    fields = renamed(content)
    states = fields["states"]
    fields["states"] = {name: states[name] for name in states if name not in ("exits", "leavers")}
    if fields.get("space"):
        fields["space"] = renamed(fields["space"])
    return fields


def _player_with_modes(old: Any) -> Fields:
    """Version 1 held the hero and its state, which are now in the world, with flags for a mode."""
    if not all(abs(old[name]) <= 1e100 for name in old.keys() - {"hero", "world"}):
        raise ValueError("a number is out of range")
    is_airborne = old["rising"] or not (old["on_floor"] or hasattr(old["hero"], "speed"))
    drift = 0 if old["on_floor"] else old["drift"]
    trajectory = ("height", "risen", "sure_height", "first_fall", "frames", "all_frames", "rising")
    kept = (
        *("run", "floor_id", "coyote_left", "buffer_left", "lock_left", "air_jumps_made"),
        *("walls", "on_floor", "by_ladder", "holds_jump", "crouching"),
    )
    state = {name: old[name] for name in kept} | {
        "position": (old["position_x"], old["position_y"]),
        "velocity": (old["velocity_x"] - drift, old["velocity_y"]),
        "drift": (old["drift"], 0),
        "trajectory": tuple(old[name] for name in trajectory),
        "mode": 2 if old["climbing"] else int(is_airborne),
        "faces_left": old["run"] < 0,
        "in_spring": old["rising"],
    }
    return {name: old[name] for name in ("hero", "world", "id")} | {"state": state}


_TIMES = ("t", "t_exit", "normal")
_STEP = ("position", "hit", "t", "normal", "index")
_MOVE = (
    *("position", "next_delta", "on_floor", "on_wall", "on_ceiling", "stuck"),
    *("floor_normal", "floor_id", "contacts", "sensed"),
)

FORMATS = {
    "RayHit": _upgraded_from_tuple(*_TIMES, "point", "id"),
    "SweepHit": _upgraded_from_tuple(*_TIMES, "box", "depth", "id"),
    "Step": _upgraded_from_tuple(*_STEP),
    "Move": _upgraded_from_tuple(*_MOVE),
    "Shape": Format(("id", "kind", "points", "category")),
    "RayHits": Format(("hit", *_TIMES, "point")),
    "SweepHits": Format(("hit", *_TIMES, "box", "depth")),
    "WorldRayHits": Format(("hit", *_TIMES, "point", "id")),
    "WorldSweepHits": Format(("hit", *_TIMES, "box", "depth", "id")),
    "Steps": Format(_STEP),
    "Moves": Format((*_MOVE, "contact_normals")),
    "Ground": Format(("lines",), (lambda lines: {"lines": lines},)),
    "World": Format(("up", "next_id", "id", "points"), (_world_in_columns,)),
    "Level": Format(
        ("name", "bounds", "layers", "roles", "world", "owners", "hollow"),
        (_level_with_named_fields,),
    ),
    "LevelObject": Format(("source_id", "name", "type", "layer", "box", "properties")),
    "Hero": Format(("size", "run_speed", "jump_height", "gravity")),
    "Reach": Format(
        ("level", "hero", "states", "gaps"),
        # No release wrote version 2, and it needs no upgrade of its own.
        (_reach_with_named_gaps, dict, _reach_with_search_space),
    ),
    "TopDownHero": Format(("size", "speed")),
    "Player": Format(("world", "id"), (_player_with_modes,)),
    "Players": Format(("hero", "world", "frames", "states")),
}


def damaged(name: str) -> ValueError:
    return ValueError(f"this pickle of a swept.{name} is damaged")


def pack(name: str, fields: Fields) -> State:
    """The state to pickle for the type called `name`."""
    return FORMATS[name].version, fields


def unpack(name: str, state: object, known: Collection[str] | None = None) -> Fields:
    """The fields of a state of any version, as the present version has them.

    A field that is not among `known` is refused, since opening the pickle would lose it.
    """
    form = FORMATS[name]
    if not (isinstance(state, tuple) and len(state) == 2 and isinstance(state[0], int)):
        raise damaged(name)
    version, fields = state
    if not 1 <= version <= form.version:
        raise _too_new(name, f"format version {version}, and this release reads {form.version}")
    fields = _upgraded(name, version, fields)
    # No generator: CPython 3.12 crashes later if it lacks the memory to make one.
    if not isinstance(fields, dict) or not fields.keys() >= set(form.required):
        raise damaged(name)
    for field in fields:
        if known is not None and field not in known:
            raise _too_new(name, f"the unknown field {field!r}")
    return dict(fields)


def _upgraded(name: str, version: int, fields: object) -> object:
    """A separate function: out of memory, CPython 3.12 can hang in a long function's handler."""
    try:
        for upgrade in FORMATS[name].upgrades[version - 1 :]:
            fields = upgrade(fields)
    except _BAD_DATA_ERRORS as error:
        raise damaged(name) from error
    return fields


@contextmanager
def restoring(name: str, state: object, known: Collection[str] | None = None) -> Iterator[Fields]:
    """`unpack`, for a block that builds the object. An error in the block is reported as damage."""
    fields = unpack(name, state, known)
    try:
        yield fields
    except _BAD_DATA_ERRORS as error:
        raise damaged(name) from error


def restore_data(name: str, world: Any, data: Any) -> None:
    """Give a world's shapes their objects, from the dict by id that its pickle holds."""
    if not isinstance(data, dict):
        raise damaged(name)
    try:
        world.update(list(data), data=data.values())
    except _BAD_DATA_ERRORS as error:
        raise damaged(name) from error


def store_tracks(name: str, world: Any) -> Fields:
    """The field `tracks` of a world's pickle."""
    return {"frame": world.frame, "tracks": world._tracks()}


def restore_tracks(name: str, world: Any, stored: Any) -> None:
    try:
        world._set_frame(stored["frame"])
        for track in stored["tracks"]:
            world._add_track(**track)
    except _BAD_DATA_ERRORS as error:
        raise damaged(name) from error


def store_players(name: str, world: Any) -> Fields:
    """The field `players` of a world's pickle."""
    from swept._hero import _storage

    return _storage.store_players(world)


def restore_players(name: str, world: Any, stored: Any) -> None:
    from swept._hero import _storage

    try:
        _storage.restore_players(world, stored)
    except (*_BAD_DATA_ERRORS, AttributeError) as error:
        raise damaged(name) from error


def _too_new(name: str, what: str) -> ValueError:
    return ValueError(
        f"this pickle of a swept.{name} has {what}: it is damaged, or needs a newer swept"
    )
