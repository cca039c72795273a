"""Follows docs/start.md in an empty folder: plays its two games without a screen, and checks it."""

import re
import shlex
import shutil
import tomllib
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

import swept
from swept.cli import main

DOCS = Path(__file__).parent.parent / "docs"
PAGE = (DOCS / "start.md").read_text(encoding="utf-8")
SHAPES, GAME = re.findall(r"```py\n(.*?)```", PAGE, re.DOTALL)
(SETTINGS,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
HERO_COLOR = pygame.Color("#3b4fc4")

pytestmark = pytest.mark.filterwarnings("ignore:no fast renderer")  # SDL's, without a screen


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    shutil.copytree(DOCS / "examples" / "start", tmp_path, dirs_exist_ok=True)
    (tmp_path / "check.toml").write_text(SETTINGS)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def play(monkeypatch):
    """Runs a program. `script` is given its variables, and yields `(run, jump)` for each frame."""
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: 1000 / 60))

    def run(program, script):
        game = {}
        frames = script(game)

        def get_pressed():
            if (buttons := next(frames, None)) is None:
                pygame.event.post(pygame.event.Event(pygame.QUIT))
            run, jump = buttons or (0, False)
            keys = {pygame.K_LEFT: run < 0, pygame.K_RIGHT: run > 0, pygame.K_SPACE: jump}
            return defaultdict(bool, keys)

        monkeypatch.setattr(pygame.key, "get_pressed", get_pressed)
        exec(program, game)
        assert next(frames, None) is None

    yield run
    pygame.quit()


def reach_of(game):
    assert game["hero"] == swept.Hero(**tomllib.loads(SETTINGS)["hero"])
    return swept.explore(game["level"], game["hero"], "start", avoid="spikes", exits="exit")


def test_the_first_game_draws_the_player_at_the_exit(play):
    def script(game):
        yield from reach_of(game).path_to("exit")
        x, y = game["player"].position
        assert x > 570
        assert game["screen"].get_at((round(x) + 6, round(y) + 8)) == pygame.Color("royalblue")

    play(SHAPES, script)


def test_the_checks_path_wins_the_game_and_the_camera_follows(play):
    def script(game):
        for buttons in reach_of(game).path_to("exit"):
            assert not game["won"]
            yield buttons
            x, y = game["player"].position
            assert game["screen"].get_at((int(x) + 6 - game["camera"], int(y) + 10)) == HERO_COLOR
        assert game["camera"] == 320
        assert pygame.display.get_caption()[0].startswith("You win")

    play(GAME, script)


def test_a_coin_is_taken_once_and_spikes_send_the_player_home(play):
    def script(game):
        for _ in range(2):
            yield (1, False)
            while game["player"].position != game["home"]:
                furthest = game["player"].position[0]
                assert furthest < 200
                yield (1, False)
            assert furthest > 190
            assert game["coins"] == 1
            assert [thing.type for thing in game["scenery"]].count("coin") == 4

    play(GAME, script)


def test_a_fall_into_the_pit_sends_the_player_home(play):
    def script(game):
        game["player"].position = (266, 130)
        yield from [(0, False)] * 30
        assert game["player"].position == game["home"]

    play(GAME, script)


def test_the_check_prints_what_the_page_shows_and_fails_a_weak_jump(capsys):
    command, shown = re.search(r"^\$ swept (.*)\n((?:[^`].*\n)+)", PAGE, re.MULTILINE).groups()
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out == shown
    assert main([*shlex.split(command), "--jump-height", "24"]) == 1
