"""Tiled maps, LDtk projects, tables of numbers and text drawings as collision worlds.

A level is made in three steps. A reader (`_tiled`, `_worlds`, `_ldtk`, `_csv`, `_tables`, `_text`)
turns its format into the one `_model`; `_selection` applies the caller's `_rules` to decide what
each object and cell stands for; `_geometry` puts those shapes into a World.
"""

from swept.levels._errors import LevelError
from swept.levels._level import Level, level_names, load_level
from swept.levels._object import LevelObject

__all__ = ["Level", "LevelError", "LevelObject", "level_names", "load_level"]

# Pickles and tracebacks name this public module, so that the private ones can be renamed.
Level.__module__ = LevelError.__module__ = LevelObject.__module__ = __name__
