"""Embree 4's ray packets as an optional peer.

Install `embree` from conda-forge, and set EMBREE_PREFIX to the folder of that environment.
"""

import os
import weakref
from functools import cache
from pathlib import Path

import numpy as np
from native import Loops, pairs
from scenes import Floats

PREFIX = os.environ.get("EMBREE_PREFIX")


@cache
def _loops() -> Loops:
    include, lib = Path(PREFIX or "", "include"), Path(PREFIX or "", "lib")
    return Loops("embree_loops.c", f"-I{include}", f"-L{lib}", f"-Wl,-rpath,{lib}", "-lembree4")


class Embree:
    """Each edge `(x0, y0, x1, y1)` is a wall that stands on the plane of the rays."""

    def __init__(self, edges: Floats) -> None:
        [ends] = pairs(edges)
        self._scene = np.zeros(4)  # The C struct: the centre, and room for two handles.
        self._scene[:2] = (ends.min(axis=0) + ends.max(axis=0)) / 2
        _loops().call("open_scene", self._scene, ends, len(edges))
        weakref.finalize(self, _loops().call, "close_scene", self._scene)

    def cast_rays(self, starts: Floats, deltas: Floats) -> Floats:
        """The time of each first hit, or inf."""
        times = np.empty(len(starts))
        _loops().call("cast_rays", self._scene, *pairs(starts, deltas), len(times), times)
        return times
