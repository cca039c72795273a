"""The six scalar functions again, in plain Python on exact fractions.

This package is here to be read, and to check the compiled functions against. Start with
`_pairs.py`, then `_round.py`, `_lines.py`, `_ground_step.py` and `_slope_move.py`.

A `Fraction` argument is kept as it is, and any other number is read as float64. Results hold
fractions, exact but for square roots. So a result is the very point of contact, where the compiled
function gives a float beside it, on the mover's side. That matters if you feed a position back in:
an anchor exactly on a line counts as above it, even one that a roof has just stopped.
"""

from ._ground_step import ground_step
from ._pairs import box_box_sweep, segment_box, segment_plane, segment_segment
from ._results import RayHit, Step, SweepHit
from ._slope_move import slope_move

__all__ = [
    "RayHit",
    "Step",
    "SweepHit",
    "box_box_sweep",
    "ground_step",
    "segment_box",
    "segment_plane",
    "segment_segment",
    "slope_move",
]
