"""A world's players as plain data, for its pickle."""

import struct

from swept import _core, _pickles
from swept._core import World, _Hero
from swept._hero._heroes import AnyHero
from swept._hero._player import Handle, Reading, handles_of

# The items of a record after its state, in the order of csrc/python/player_records.c.
_RECORD = ("age", "carried", "struck", "is_crushed", "touching", "touched", "was_crushed")
_STATE = tuple(_Hero.state_roles())


def store_players(world: World) -> _pickles.Fields:
    """An age counts the updates of all the world's players."""
    players: list[_pickles.Fields] = []
    for handle in handles_of(world):
        state, *rest = _core._read_player(handle, Reading.RECORD)
        players.append(
            {"id": handle[1], "serial": handle[2], "hero": _core._read_player(handle, Reading.HERO)}
            | dict(zip(_RECORD, rest, strict=True))
            | {"state": dict(zip(_STATE, state, strict=True))}
        )
    oldest = max(player["age"] for player in players)
    motions = [
        (int(shape), int(age), *motion)
        for shape, age, *motion in struct.iter_unpack("9d", _core._list_motions(world))
        if age <= oldest
    ]
    return {"players": players, "motions": sorted(motions)}


def restore_players(world: World, stored: _pickles.Fields) -> None:
    # A spawn counts toward every age, so all of them come first.
    handles = [_spawn(world, player) for player in stored["players"]]
    for handle, player in zip(handles, stored["players"], strict=True):
        _write(handle, player)
    for motion in stored["motions"]:
        _core._write_motion(world, *motion)


def restore_player(world: World, stored: _pickles.Fields) -> Handle:
    handle = _spawn(world, stored)
    _write(handle, stored)
    return handle


def _spawn(world: World, stored: _pickles.Fields) -> Handle:
    if not isinstance(hero := stored["hero"], AnyHero):
        raise TypeError("not a hero")
    hero._check_world(world)
    return world, stored["id"], _core._spawn_player(world, stored["id"], (hero._compiled(), hero))


def _write(handle: Handle, stored: _pickles.Fields) -> None:
    """What `stored` lacks stays as it is for a player that has just been spawned."""
    state, *rest = _core._read_player(handle, Reading.RECORD)
    members = dict(zip(_STATE, state, strict=True)) | stored["state"]
    if len(members) > len(_STATE) or stored.keys() - {"id", "serial", "hero", "state", *_RECORD}:
        raise ValueError("a player has an unknown field")
    rest = [stored.get(name, fresh) for name, fresh in zip(_RECORD, rest, strict=True)]
    _core._write_player(handle, stored.get("serial", handle[2]), (tuple(members.values()), *rest))
