"""Exact, fast 2D swept collision: one query at a time, or millions from numpy."""

try:
    __import__("swept._core")
except ModuleNotFoundError:
    # In a checkout this folder hides the installed package, which has the compiled module.
    # With __name__ for "swept", the docs site's tools would take this for a namespace package.
    __path__ = __import__("pkgutil").extend_path(__path__, "swept")

from swept._core import (
    Ground,
    Move,
    RayHit,
    Shape,
    Step,
    SweepHit,
    World,
    box_box_sweep,
    box_box_sweep_batch,
    from_xywh,
    ground_step,
    ground_step_batch,
    isa,
    segment_box,
    segment_box_batch,
    segment_plane,
    segment_plane_batch,
    segment_segment,
    segment_segment_batch,
    slope_move,
    slope_move_batch,
    sweep_pairs,
    to_xywh,
)

# Importing typing or importlib would take several times as long as all the rest.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from swept import reference
    from swept._batches import Moves, RayHits, Steps, SweepHits, WorldRayHits, WorldSweepHits
    from swept._draw import draw
    from swept._explore import Leak, Reach, Trap, explore
    from swept._hero import Hero, Player, Players, TopDownHero
    from swept._plot import plot
    from swept.levels import Level, LevelError, LevelObject, level_names, load_level

__version__ = "0.3.0"  # pyproject.toml reads the version from this line.

ALL = 0xFFFFFFFF
"""The mask that every category matches."""

# Imported on first use, so that scalar calls never wait for numpy.
_LAZY = {
    "_batches": ("Moves", "RayHits", "Steps", "SweepHits", "WorldRayHits", "WorldSweepHits"),
    "_draw": ("draw",),
    "_explore": ("Leak", "Reach", "Trap", "explore"),
    "_hero": ("Hero", "Player", "Players", "TopDownHero"),
    "_plot": ("plot",),
    "levels": ("Level", "LevelError", "LevelObject", "level_names", "load_level"),
}

__all__ = [
    "ALL",
    "Ground",
    "Hero",
    "Leak",
    "Level",
    "LevelError",
    "LevelObject",
    "Move",
    "Moves",
    "Player",
    "Players",
    "RayHit",
    "RayHits",
    "Reach",
    "Shape",
    "Step",
    "Steps",
    "SweepHit",
    "SweepHits",
    "TopDownHero",
    "Trap",
    "World",
    "WorldRayHits",
    "WorldSweepHits",
    "box_box_sweep",
    "box_box_sweep_batch",
    "draw",
    "explore",
    "from_xywh",
    "ground_step",
    "ground_step_batch",
    "isa",
    "level_names",
    "load_level",
    "plot",
    "reference",
    "segment_box",
    "segment_box_batch",
    "segment_plane",
    "segment_plane_batch",
    "segment_segment",
    "segment_segment_batch",
    "slope_move",
    "slope_move_batch",
    "sweep_pairs",
    "to_xywh",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "reference":
            return import_module("swept.reference")
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = getattr(import_module(f"swept.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'swept' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


del TYPE_CHECKING
