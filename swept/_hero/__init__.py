"""Heroes, which a game plays through `Player` and the level search plays too.

`_heroes` has their tables of settings, which `_settings` and `_fields` check and convert. `_player`
puts one in a world, and `_storage` pickles it there. `_batch` plays many at once. The logic of a
frame is in csrc/hero.
"""

from swept._hero._batch import Players
from swept._hero._heroes import Hero, TopDownHero
from swept._hero._player import Player

__all__ = ["Hero", "Player", "Players", "TopDownHero"]

# Pickles store the public module's name, so that the private modules can be renamed.
Hero.__module__ = TopDownHero.__module__ = Player.__module__ = Players.__module__ = "swept"
