"""`swept play` without a screen. Keys and gamepads act through pygame's own event queue.

A script is a generator: it yields the keys to hold for one frame, and looks at the game between.
"""

import sys
import weakref
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
from pygame import K_DOWN, K_ESCAPE, K_LEFT, K_RETURN, K_RIGHT, K_SPACE, K_a, K_r, K_w, K_x
from pygame.event import Event

from swept._cli import _play
from swept._cli._game import Game
from swept._cli._window import _MARK_COLORS
from swept._draw._painter import BODY
from swept._explore._triggers import GOAL, HAZARD, KEY
from tests.cli import commands
from tests.cli.commands import DOOR, FERRY, FERRY_SETTINGS, FLAGS, HALL, PIT, box, point
from tests.test_games import hold, until

TOP_DOWN = "--solid Ground --start start --top-down --size 8 8 --speed 2"
TOWER = "#### #.E# #..# #..# #S.# ####"
WIDE_HALL = f"{'#' * 90} #{'.' * 88}# #S{'.' * 86}E# {'#' * 90}"


@pytest.fixture
def play(swept, monkeypatch):
    """Runs the command with a script, after which the window is closed. Gives status and output."""
    games = []

    def keep(*arguments):
        games.append(Game(*arguments))
        return games[-1]

    def run(line, script=None, drawing=HALL, objects=()):
        Path("a.tmx").write_text(commands.with_objects(drawing, *objects))
        ticks = press(script) if script else iter(())
        clock = SimpleNamespace(tick=lambda rate: next(ticks, None))
        monkeypatch.setattr(pygame.time, "Clock", lambda: clock)
        status, out, err = swept(f"play {line}")
        return status, out + err

    def press(script):
        held = set()
        for keys in map(set, script(games[-1])):
            for kind, changed in ((pygame.KEYDOWN, keys - held), (pygame.KEYUP, held - keys)):
                for key in changed:
                    pygame.event.post(Event(kind, key=key))
            held = keys
            yield
        pygame.event.post(Event(pygame.QUIT))
        yield
        pytest.fail("the window did not close")

    monkeypatch.setattr(_play, "Game", keep)
    return run


def x_of(game):
    return game.player.position[0]


def columns_of(color):
    """The x of each pixel of a colour on the screen."""
    pixels = pygame.surfarray.array2d(screen := pygame.display.get_surface())
    return (pixels == screen.map_rgb(color)).nonzero()[0]


def test_a_key_opens_the_door_and_the_exit_ends_the_run(play):
    def script(game):
        yield from hold(20, K_RIGHT)
        assert (x_of(game), len(columns_of(_MARK_COLORS[KEY]))) == (88 - 12, 16 * 16)
        yield from until(lambda: "keys 1/1" in game.status(), K_a)
        assert (x_of(game) < 24, len(columns_of(_MARK_COLORS[KEY]))) == (True, 0)
        yield from until(lambda: game.is_finished, K_RIGHT)
        place = game.player.position
        yield from hold(2, K_LEFT)
        assert game.player.position == place

    line = f"a.tmx {FLAGS} --exit exit --lock key door"
    status, said = play(line, script, objects=(commands.KEY, DOOR))
    assert (status, said) == (0, "a.tmx: finished in 56 frames, goals 1/1, keys 1/1, deaths 0\n")


def test_dying_starts_the_level_again_with_its_doors_shut(play):
    def script(game):
        start, shapes = game.player.position, len(game.world)
        assert len(columns_of(_MARK_COLORS[HAZARD])) == len(columns_of(_MARK_COLORS[GOAL])) == 256
        yield from hold(10, K_LEFT)
        assert (game.status(), len(game.world)) == ("goals 1/1, keys 1/1, deaths 0", shapes - 1)
        assert len(columns_of(_MARK_COLORS[GOAL])) == 0
        yield from until(lambda: game.deaths, K_RIGHT)
        assert (game.player.position, len(game.world)) == (start, shapes)
        assert game.status() == "goals 0/1, keys 0/1, deaths 1"
        yield from hold(3, K_LEFT)
        yield (K_r,)
        assert (game.player.position, game.deaths) == (start, 1)

    objects = commands.KEY, DOOR, box("fire", 100, 40, 8, 8), box("coin", 32, 40, 8, 8)
    play(f"a.tmx {FLAGS} --goal coin --avoid fire --lock key door", script, objects=objects)


@pytest.mark.parametrize("cause", ["a saw", "a press", "a fall"])
def test_each_way_to_die(play, cause):
    def script(game):
        yield from until(lambda: game.deaths)
        assert game.world.frame == 0

    track = '[[tracks]]\nwhat = "it"\npath = "to"\nspeed = 2\n'
    Path("a.toml").write_text("" if cause == "a fall" else track)
    more = {"a saw": "--avoid it", "a press": "--solid it", "a fall": ""}[cause]
    drawing = "##### #...# #.S.# " + ("#...#" if cause == "a fall" else "#####")
    objects = box("it", 16, 16, 48, 8, to="end"), point("end", 16, 40)
    said = play(f"a.tmx --config a.toml {FLAGS} {more}", script, drawing, objects)[1]
    assert said == "a.tmx: deaths 1\n"


def test_a_ferry_carries_the_player(play):
    def script(game):
        yield from until(lambda: game.world.frame == 112)
        yield from hold(26, K_RIGHT)
        yield from until(lambda: x_of(game) > 190)
        yield from until(lambda: game.is_finished, K_RIGHT, K_SPACE)

    Path("a.toml").write_text(FERRY_SETTINGS)
    assert play("a.tmx --config a.toml", script, PIT, FERRY)[1].endswith("goals 1/1, deaths 0\n")


def test_a_link_waits_for_its_key_and_offers_each_of_its_ends(play):
    def script(game):
        start = game.player.position
        yield from hold(3)
        assert game.player.position == start
        for end in (18, 98):
            yield from hold(3, K_RETURN)
            assert x_of(game) == end
            yield (K_r,)

    play(f"a.tmx {FLAGS} --link start end", script, objects=[box("end", x, 32) for x in (16, 96)])


def test_the_camera_follows_and_stops_at_the_edge_of_the_level(play):
    def script(game):
        assert columns_of(BODY).min() == 2 * x_of(game)
        game.player.position = 700, 34
        for _ in range(3):
            yield (K_RIGHT,)
            assert (columns_of(BODY).min(), columns_of(BODY).max()) == (480 - 12, 480 + 11)
        game.player.position = 1400, 34
        yield ()
        assert columns_of(BODY).min() == 960 - 2 * 40

    play(f"a.tmx {FLAGS}", script, WIDE_HALL)


def test_jump_dash_and_a_tap_within_one_frame(play):
    def script(game):
        yield ()
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(Event(kind, key=K_SPACE))
        yield ()
        assert game.player.state == "jump"
        yield (K_x,)
        assert game.player.state == "dash"
        yield (K_ESCAPE,)
        pytest.fail("Esc did not quit")

    assert play(f"a.tmx {FLAGS} --dash 6 4", script)[0] == 0


def test_a_gamepad_plays(play):
    def send(kind, **fields):
        pygame.event.post(Event(kind, instance_id=0, **fields))
        return ()

    def script(game):
        yield send(pygame.JOYAXISMOTION, axis=0, value=0.1)
        assert game.player.velocity == (0, 0)
        yield send(pygame.JOYAXISMOTION, axis=0, value=0.5)
        yield send(pygame.JOYAXISMOTION, axis=4, value=1)
        assert game.player.velocity == (2, 0)
        yield send(pygame.JOYHATMOTION, hat=0, value=(-1, 0))
        yield send(pygame.JOYBUTTONDOWN, button=9)
        assert game.player.velocity == (-4, 0)
        yield send(pygame.JOYBUTTONDOWN, button=0)
        assert game.player.state == "jump"
        yield send(pygame.JOYBUTTONUP, button=0)
        yield from hold(20)
        assert game.player.on_floor

    play(f"a.tmx {FLAGS}", script)


def test_a_gamepad_that_is_plugged_in_is_opened_until_it_goes(play, monkeypatch):
    class Pad:
        def __init__(self, index):
            opened.add(self)

        def get_instance_id(self):
            return 7

    def script(game):
        pygame.event.post(Event(pygame.JOYDEVICEADDED, device_index=0))
        yield ()
        assert len(opened) == 1
        pygame.event.post(Event(pygame.JOYDEVICEREMOVED, instance_id=7))
        yield ()
        assert len(opened) == 0

    opened = weakref.WeakSet()
    monkeypatch.setattr(pygame.joystick, "Joystick", Pad)
    play(f"a.tmx {FLAGS}", script)


def test_a_top_down_hero_goes_up_the_screen_for_the_up_key(play):
    def script(game):
        x, y = game.player.position
        yield from hold(3, K_w)
        yield (K_DOWN,)
        assert game.player.position == (x, y - 4)

    play(f"a.tmx {TOP_DOWN}", script)


@pytest.mark.parametrize(
    ("line", "drawing", "objects"),
    [
        ("--config a.toml", PIT, FERRY),
        (f"{FLAGS} --exit exit --lock key door", HALL, (commands.KEY, DOOR)),
        (f"{FLAGS} --lock key exit", HALL, (commands.KEY,)),
        (f"{FLAGS} --solid door --link key end", HALL, (commands.KEY, DOOR, box("end", 96, 16))),
        (f"{FLAGS} --size 4 6 --radius 3 --lock key door", HALL, (commands.KEY, DOOR)),
        (f"{FLAGS} --crouch-size 12 6 --solid bar", HALL, (box("bar", 80, 16, 8, 24),)),
        (f"{FLAGS} --jump-height 2 --ladder rungs", TOWER, (box("rungs", 32, 24, 16, 56),)),
        (f"{FLAGS} --jump-height 2 --spring 60=pad", TOWER, (box("pad", 32, 76, 16, 4),)),
        (f"{TOP_DOWN} --dash 5 3 --lock key door", HALL, (commands.KEY, DOOR)),
    ],
    ids=["track", "lock", "locked goal", "link", "round", "crouch", "ladder", "spring", "top-down"],
)
def test_show_arrives(play, line, drawing, objects):
    Path("a.toml").write_text(FERRY_SETTINGS)
    status, said = play(f"a.tmx {line} --show exit", None, drawing, objects)
    assert (status, said.startswith("a.tmx: arrived at 'exit'; ")) == (0, True)


def test_show_fails_if_it_does_not_arrive(play, monkeypatch):
    line = f"a.tmx {FLAGS} --show exit"
    assert play(f"{line} --frames 3") == (
        1,
        "a.tmx: did not arrive at 'exit'; goals 0/1, deaths 0\n",
    )
    no_path = play(f"{line} --solid door", objects=[DOOR])
    assert no_path == (1, "a.tmx: the check found no path to 'exit'\n")
    step = Game.step
    monkeypatch.setattr(Game, "step", lambda game, buttons: step(game, (buttons[0] / 2,)))
    assert play(line)[0] == 1


def test_frames_stops_a_game_and_flags_change_the_sample(play):
    seen = []

    def script(game):
        while True:
            seen.append((game.frames, game.task.hero.jump_height))
            yield ()

    status, said = play("--frames 3 --jump-height 20", script)
    assert (status, "meadow.tmx: goals 0/13" in said) == (0, True)
    assert seen == [(1, 20), (2, 20), (3, 20)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a.tmx", "missing --size"),
        (f"gone.tmx {FLAGS}", "gone.tmx"),
        (f"a.tmx {FLAGS} --show exti", "--show: 'exti' matches nothing (did you mean 'exit'?)"),
        (f"a.tmx {FLAGS} --show exit --max-states 3", "raise --max-states"),
        (f"a.tmx {FLAGS} --frames -1", "is not a number of frames"),
        ("a.tmx --solid Ground --start start --controller os:sep", "which keys a --controller"),
    ],
    ids=range(6),
)
def test_bad_input_is_explained(play, line, message, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    status, said = play(line)
    assert (status, message in said, "Traceback" in said) == (2, True, False)


def test_without_pygame_or_a_display_the_error_says_so(play, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none such")
    pygame.quit()
    status, said = play("--frames 1")
    assert (status, "cannot open a window" in said) == (2, True)
    monkeypatch.setitem(sys.modules, "pygame", None)
    status, said = play("")
    assert (status, "swept play needs pygame, which the extra swept[play]" in said) == (2, True)
