"""Where a hero can get to in a level.

The search itself is in csrc/explore. `_controllers` adapts a hero to it, `_search_space` prepares
the level with its `_locks` and `_tracks`, and `_search` runs it. `_targets` gives the shapes that a
hero must touch, and `_triggers` their roles in a search. `_reach` answers questions about what was
found, through `_touches`, `_leaks` and `_needs`. `_referee` judges a live run by the same rules.
"""

from swept._explore._leaks import Leak
from swept._explore._reach import Reach, Trap, explore

__all__ = ["Leak", "Reach", "Trap", "explore"]

# Pickles store the public module's name, so that the private modules can be renamed.
Leak.__module__ = Reach.__module__ = Trap.__module__ = "swept"
