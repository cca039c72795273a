"""A level with its settings applied, ready for `check` to explore or for `play` to run."""

from typing import Any, NamedTuple

from swept._cli._maps import Source, load
from swept._cli._selection import Selection, select
from swept._cli._settings import Settings
from swept._cli._setup import run_setup
from swept._cli._warnings import hero_warnings
from swept._explore import Reach, explore
from swept.levels import Level, LevelObject
from swept.levels._errors import within
from swept.levels._selectors import Term


class Task(NamedTuple):
    level: Level
    hero: Any
    selection: Selection
    warnings: list[str]

    def explore(self) -> Reach:
        return explore(self.level, self.hero, self.selection.start, **self.selection.options)


def prepare(source: Source, settings: Settings) -> Task:
    level, warnings = _load_with_implied_shapes(source, settings)
    settings.ladders_and_springs.place_springs(level)
    _set_tracks(level, settings)
    from_setup = run_setup(settings.setup, level)
    hero = settings.ladders_and_springs.applied_to(settings.make_hero(level))
    warnings += hero_warnings(hero, level.world)
    return Task(level, hero, select(level, settings, from_setup), warnings)


def _load_with_implied_shapes(source: Source, settings: Settings) -> tuple[Level, list[str]]:
    """Some objects need a shape in the world even if no setting gives them one.

    A door is solid, unless it is an exit, a hazard, a link or a key. Something to touch that has
    a track is a sensor, since only shapes move. Both are known only once the level is loaded.
    """
    level, warnings = load(source, **settings.geometry, strict=settings.strict)
    doors = _without_shapes(level, [door for _, door in settings.locks])
    tracked = _without_shapes(level, [track.what for track in settings.tracks])
    if not (doors or tracked):
        return level, warnings
    firsts = [first for first, _ in settings.links + settings.locks]
    acting = _without_shapes(level, [settings.exits, settings.avoid, *firsts])
    springs = [spring.selector for spring in settings.ladders_and_springs.springs]
    touched = acting | _without_shapes(level, [settings.goals, *springs])
    implied = {"solid": doors - acting, "sensors": (tracked & touched) - (doors - acting)}
    geometry = settings.geometry | {
        setting: [settings.geometry[setting] or [], objects.__contains__]
        for setting, objects in implied.items()
        if objects
    }
    return load(source, **geometry, strict=settings.strict)


def _without_shapes(level: Level, selectors: list[list[Term]]) -> set[LevelObject]:
    return {item for item in level.find(selectors) if not item.shape_ids}


def _set_tracks(level: Level, settings: Settings) -> None:
    """An object that several tables select follows the last."""
    chosen = {item: track for track in settings.tracks for item in level.find(track.what)}
    with within("tracks"):
        for item, track in chosen.items():
            track.apply(level, item)
