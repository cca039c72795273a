"""Maps by other people, against figures worked out separately.

They cannot be shipped: set SWEPT_LEVELS to the folder that holds them and their facts.json.
"""

import json
import os
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from swept.levels import LevelError, level_names, load_level
from swept.levels._model import UNTURNED
from tests.levels.maps import blocking_sides, square_corner

FOLDER = Path(os.environ.get("SWEPT_LEVELS", ""))
if "SWEPT_LEVELS" not in os.environ:
    pytest.skip("SWEPT_LEVELS is not set", allow_module_level=True)

FACTS = json.loads((FOLDER / "facts.json").read_text(encoding="utf-8"))
LDTK = [name for name, facts in FACTS.items() if facts["format"] == "ldtk"]
ORTHOGONAL = [name for name, facts in FACTS.items() if facts.get("orientation") == "orthogonal"]
OTHERS = [name for name in FACTS if name not in LDTK + ORTHOGONAL]


def assert_bounds(points, expected):
    """`points` may be boxes too. The facts have three decimals."""
    points = np.reshape(points, (-1, 2))
    found = [*points.min(axis=0), *points.max(axis=0)] if len(points) else None
    assert found == (expected and pytest.approx(expected, abs=6e-4))


def entries_by_layer(level):
    """Layer names repeat, so split everything that `find` gives by the layers' lengths."""
    found = iter(level.find({}))
    return [
        (layer, [next(found) for _ in range(layer.entry_count)]) for layer in level._model.layers
    ]


def check_tile_layer(level, layer, cells, facts):
    assert len(cells) == facts["cells"]
    assert list(layer.cells.offset) == pytest.approx(facts["offset"])
    assert_bounds([cell.box for cell in cells], facts["bounds"])
    things = [layer.things[index] for index in layer.cells.things]
    assert sum(thing.axes != UNTURNED for thing in things) == facts["flipped_cells"]

    placed = list(zip(things, cells, strict=True))
    assert_bounds([np.add(t.frame.points, c.box[:2]) for t, c in placed], facts["drawn_bounds"])
    shapes = [shape.shifted(*cell.box[:2]) for thing, cell in placed for shape in thing.shapes]
    expected = facts.get("tile_shapes", {"by_shape": {}})
    assert Counter(shape.kind for shape in shapes) == expected["by_shape"]
    if shapes:
        vertices = np.concatenate([shape.points for shape in shapes])
        assert_bounds(vertices, expected["bounds"])
        assert list(vertices.mean(axis=0)) == pytest.approx(expected["vertex_mean"], abs=6e-4)
        ids = [shape for thing, cell in placed if thing.shapes for shape in cell.shape_ids]
        assert len(ids) == len(shapes)
        assert_bounds(level.world.bounds_of(ids), expected["bounds"])
    if plain := [cell for thing, cell in placed if not thing.shapes]:
        in_world = level.world.bounds_of([shape for cell in plain for shape in cell.shape_ids])
        assert in_world.tolist() == [list(cell.box) for cell in plain]


@pytest.mark.parametrize("name", ORTHOGONAL)
def test_tiled_map_agrees_with_the_facts(name):
    level = load_level(FOLDER / name, solid={})
    for (layer, found), facts in zip(entries_by_layer(level), FACTS[name]["layers"], strict=True):
        assert list(layer.path) == facts["path"]
        if facts["kind"] == "tiles":
            assert list(layer.cells.size) == FACTS[name]["tile_size"]
            check_tile_layer(level, layer, found, facts)
        else:
            kinds = Counter("tile" if t.tile.value else t.frame.kind for t in layer.things)
            assert (len(found), kinds) == (facts["objects"], facts["by_shape"])
            assert_bounds([item.box for item in found], facts["frame_bounds"])


@pytest.mark.parametrize("name", LDTK)
def test_ldtk_project_agrees_with_the_facts(name):
    levels = FACTS[name]["levels"]
    assert level_names(FOLDER / name) == [facts["level"] for facts in levels]
    for level_facts in levels:
        level = load_level(FOLDER / name, solid={}, level=level_facts["level"])
        assert list(level.bounds) == [0, 0, *level_facts["size"]]
        for (layer, found), facts in zip(
            entries_by_layer(level), level_facts["layers"], strict=True
        ):
            assert layer.name == facts["name"]
            ids = [shape for item in found for shape in item.shape_ids]
            boxes = level.world.bounds_of(ids) if ids else []
            if facts["kind"] == "Entities":
                assert Counter(item.type for item in found) == facts["by_identifier"]
                if "frame_bounds" in facts:
                    assert_bounds(boxes, facts["frame_bounds"])
                continue
            assert len(ids) == len({cell.box for cell in found}) == facts["cells"]
            assert_bounds(boxes, facts["bounds"])
            if facts["kind"] == "IntGrid":
                assert Counter(str(cell.value) for cell in found) == facts["by_value"]
            else:
                assert len(found) == facts["tiles"]


@pytest.mark.parametrize("name", OTHERS)
def test_other_orientations_are_refused_by_name(name):
    with pytest.raises(LevelError, match=f"orientation is '{FACTS[name]['orientation']}'"):
        load_level(FOLDER / name, solid=[])


def test_retux_marks_its_geometry_by_layer_type_and_tile_property():
    path = FOLDER / "retux/levels/retux-02.json"
    level = load_level(path, solid=["solid", {"cls": "brick"}], ramps={"/": "slope_topleft"})
    assert len(level.world) == 26 + 15 + 2
    assert len(level.find({"cls": "coin"})) == 40
    assert square_corner(level, level.find("slope_topleft")[0].box) == "bottom-right"
    level = load_level(path, solid=[], one_way={"right": "solid_right"})
    assert blocking_sides(level, level.find("solid_right")[0].box) == {"right"}


def test_sticker_knight_marks_its_geometry_by_property():
    level = load_level(FOLDER / "tiled-sticker-knight/sandbox.tmx", solid={"bodyType": "static"})
    solid = Counter(item.layer for item in level.objects if item.shape_ids)
    assert (solid["ground"], solid["bounds"]) == (16, 2)
