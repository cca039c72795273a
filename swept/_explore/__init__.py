"""Where a platform hero can get to in a level.

`_hero` has the rule for one frame, `_search` tries it with every input, `_leaks` sorts the ways out
of the level into gaps, and `_reach` answers questions about what was found.
"""

from swept._explore._hero import Hero
from swept._explore._leaks import Leak
from swept._explore._reach import Reach, explore

__all__ = ["Hero", "Leak", "Reach", "explore"]

# Pickles name the public home, so that the private modules are free to move.
Hero.__module__ = Leak.__module__ = Reach.__module__ = "swept"
