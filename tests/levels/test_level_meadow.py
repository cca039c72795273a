"""The example level, which the docs rely on."""

from pathlib import Path

import numpy as np

from swept.levels import load_level

PATH = Path(__file__).parents[2] / "docs/examples/meadow.tmx"


def test_the_meadow_is_closed_and_its_objects_are_in_the_open():
    level = load_level(PATH, solid="Ground", one_way={"up": "Platforms"})
    assert level.world.bounds == level.bounds == (0, 0, 960, 320)
    assert [len(level.find(kind)) for kind in ("start", "exit", "coin")] == [1, 1, 12]
    assert not any(len(level.world.query(item.box)) for item in level.objects)

    solid = np.zeros((20, 60), bool)
    for cell in level.find(["earth", "grass"]):
        solid[cell.cell[::-1]] = True
    assert solid[[0, -1]].all()
    assert solid[:, [0, -1]].all()
