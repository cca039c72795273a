"""The line-of-sight example."""

import runpy
from pathlib import Path

import numpy as np

import swept

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "line_of_sight.py"


def test_the_guards_who_see_the_player_are_those_with_no_wall_between(capsys):
    example = runpy.run_path(str(EXAMPLE))
    world, guards, player = example["make_level"]()
    sees = example["who_sees"](world, guards, player)
    assert sees.shape == (10_000,)
    assert 100 < sees.sum() < 9000

    everything = world.bounds
    walls = world.bounds_of(world.query(everything, mask=example["WALL"]))
    windows = world.bounds_of(world.query(everything, mask=example["WINDOW"]))
    some = guards[::10, None]
    assert np.array_equal(sees[::10], ~swept.segment_box_batch(some, player, walls).hit.any(axis=1))
    assert swept.segment_box_batch(some, player, windows).hit[sees[::10]].any()

    example["main"]()
    assert capsys.readouterr().out.startswith(f"{sees.sum()} of 10000 guards see the player")
