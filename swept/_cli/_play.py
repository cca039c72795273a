"""`swept play`: a level in a window, played by hand or along the path that the check found."""

import argparse
import itertools
import os
from contextlib import closing
from typing import TYPE_CHECKING

from swept import _sample
from swept._cli import _streams
from swept._cli._game import Game
from swept._cli._maps import Source, in_flags, sources
from swept._cli._settings import Settings, read_settings
from swept._cli._task import Task, prepare
from swept._cli._user_code import is_from_user_code
from swept._draw import require_pygame
from swept._explore._targets import gather
from swept._hero import Hero, TopDownHero

if TYPE_CHECKING:
    from swept._cli._controls import Input

_PAUSE_AT_THE_END = 45  # frames


def run(flags: argparse.Namespace) -> int:
    require_pygame("swept play")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if flags.map is None:
        flags.map, flags.config = _sample.MAP, flags.config or _sample.SETTINGS
    settings = read_settings(flags)
    try:
        return _play(flags, settings)
    except (TypeError, ValueError, RuntimeError) as error:
        if is_from_user_code(error):
            raise
        raise ValueError(in_flags(str(error))) from None


def _play(flags: argparse.Namespace, settings: Settings) -> int:
    from swept._cli._window import Window

    source = _first_source(flags.map, settings)
    task = prepare(source, settings)
    if not isinstance(task.hero, Hero | TopDownHero):
        raise ValueError("play cannot tell which keys a --controller takes; give a hero's settings")
    for warning in task.warnings:
        _streams.print_error(f"{source.title}: warning: {warning}")
    if flags.show is not None:
        return _show(task, source, settings, flags)

    game = Game(task, task.selection.goals)
    with closing(Window(game, source.name, settings.fps)) as window:
        for _ in itertools.islice(itertools.count(), flags.frames):
            pressed = window.controls.read()
            if pressed.quits:
                break
            _play_frame(game, pressed)
            window.show(_hint(game))
    _streams.print_safely(f"{source.title}: {game.status()}")
    return 0


def _first_source(path: str, settings: Settings) -> Source:
    first, *others = sources(path, settings.levels, settings.join, settings.geometry["legend"])
    if others:
        _streams.print_error(f"playing {first.title}; --level NAME picks one of the other levels")
    return first


def _play_frame(game: Game, pressed: "Input") -> None:
    if pressed.restarts:
        game.restart()
    elif pressed.uses_link and game.link_targets:
        game.take_next_link()
    elif isinstance(game.task.hero, TopDownHero):
        game.step((pressed.x, -pressed.y, pressed.dash))
    else:
        game.step((pressed.x, pressed.jump, pressed.y, pressed.dash))


def _hint(game: Game) -> str:
    if game.is_finished:
        return "R plays again, Esc quits"
    if game.link_targets:
        return "Enter goes through"
    hero = game.task.hero
    moves = (
        ["Arrows move"] + ["Space jumps"] * isinstance(hero, Hero) + ["X dashes"] * bool(hero.dash)
    )
    return ", ".join([*moves, "R restarts", "Esc quits"])


def _show(task: Task, source: Source, settings: Settings, flags: argparse.Namespace) -> int:
    """The path's inputs go through the same game as a person's, so arriving is a real test."""
    from swept._cli._window import Window

    gather(task.level, flags.show, "--show")  # This refuses a misspelt name before the search.
    reach = task.explore()
    inputs, trail = reach.path_to(flags.show), reach.trail(flags.show)
    if inputs is None or trail is None:
        _streams.print_safely(f"{source.title}: the check found no path to {flags.show!r}")
        return 1

    game = Game(task, flags.show)
    with closing(Window(game, source.name, settings.fps)) as window:
        for frame in itertools.islice(range(len(inputs) + _PAUSE_AT_THE_END), flags.frames):
            if window.controls.read().quits:
                break
            if frame < len(inputs):
                game.step(inputs[frame])
                if (place := tuple(trail[frame + 1])) in game.link_targets:
                    game.spawn_at(place)
            window.show(f"Showing the path to {flags.show!r}. Esc quits")
    arrives = not game.deaths and bool(game.reached)
    outcome = "arrived at" if arrives else "did not arrive at"
    _streams.print_safely(f"{source.title}: {outcome} {flags.show!r}; {game.status()}")
    return 0 if arrives else 1
