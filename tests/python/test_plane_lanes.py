"""The vector kernel of `segment_plane_batch` finishes hits itself, with the scalar call's bits."""

import numpy as np
import pytest

import swept

from .rows import FIELDS

ROWS = 3001


def by_scalar_kernel(*arguments):
    before = swept.isa()
    swept._core._use_isa("scalar")
    try:
        return swept.segment_plane_batch(*arguments)
    finally:
        swept._core._use_isa(before)


@pytest.mark.parametrize("unit", [1, 0.1, 1e-140, 1e90])
@pytest.mark.parametrize("offset", [0, 1e6], ids=["near", "far"])
def test_hits_have_the_same_bits(isa, unit, offset, scale):
    for game in range(2 * scale):
        rng = np.random.default_rng(game)
        rows = rng.uniform(-8, 8, (4, ROWS, 2))
        if game % 2:
            rows = np.round(rows * rng.choice([1, 4], (ROWS, 1)))
        start, end, origin, normal = rows
        # Some paths and planes are upright or level, and some paths only just cross.
        end = np.where(rng.random((ROWS, 2)) < 0.1, start, end)
        normal[rng.random((ROWS, 2)) < 0.1] = 0
        normal[~normal.any(axis=1)] = 1e-200, -3e-200
        along = normal[:, ::-1] * (1, -1)
        for point in start, end:
            hair = 10 ** rng.uniform(-17, -1, (ROWS, 1)) * rng.uniform(-1, 1, (ROWS, 2))
            point[:] = np.where(rng.random((ROWS, 1)) < 0.15, origin + along + hair, point)
        arguments = *((point + offset) * unit for point in (start, end, origin)), normal
        wanted, result = by_scalar_kernel(*arguments), swept.segment_plane_batch(*arguments)
        assert wanted.hit.mean() > 0.2
        for field in FIELDS["segment_plane"]:
            assert getattr(result, field).tobytes() == getattr(wanted, field).tobytes(), game
