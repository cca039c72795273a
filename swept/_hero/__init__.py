"""Heroes, which a game plays through `Player` and the level search plays too.

`_heroes` has their settings, `_fields` checks those, and `_player` puts one in a world. What a
frame does is in csrc/hero.
"""

from swept._hero._heroes import Hero, TopDownHero
from swept._hero._player import Player

__all__ = ["Hero", "Player", "TopDownHero"]

# Pickles name the public home, so that the private modules are free to move.
Hero.__module__ = TopDownHero.__module__ = Player.__module__ = "swept"
