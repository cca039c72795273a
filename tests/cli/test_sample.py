"""The sample level: its lift, saw, key and door each matter, and its proof can be watched."""

from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from swept import _sample, explore
from swept._cli._game import Game
from tests.cli.commands import task_of
from tests.explore.rooms import DOCS


@pytest.fixture
def task():
    return task_of(_sample.MAP, _sample.SETTINGS)


@pytest.mark.parametrize("path", [_sample.MAP, _sample.SETTINGS], ids=["map", "settings"])
def test_the_docs_have_the_same_files_as_the_package(path):
    assert Path(path).read_bytes() == (DOCS / "examples" / Path(path).name).read_bytes()


def test_the_key_needs_the_lift_and_the_exit_needs_the_key(task):
    level = task.level
    level.world.set_track([item.shape_ids for item in level.find(["lift", "saw"])], None)
    reach = explore(level, task.hero, "start", locks=[("key", "door")])
    assert [item.type for item in reach.missed(["coin", "key", "exit"])] == ["key", "exit"]


def test_the_saw_is_in_the_way_of_a_jump_from_the_edge_of_the_pit(task):
    game, world = Game(task, []), task.level.world.copy()
    unharmed = task.hero.spawn(world, game.player.position)
    while (x := unharmed.position[0]) < 400:
        unharmed.update(1, 315 < x < 360)
        game.step((1, 315 < x < 360))
        assert game.frames < 200
    assert game.deaths == 1


def test_show_arrives_at_the_exit(swept, monkeypatch):
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: None))
    status, out, _ = swept("play --show exit")
    assert (status, out.endswith("goals 1/1, keys 1/1, deaths 0\n")) == (0, True)
