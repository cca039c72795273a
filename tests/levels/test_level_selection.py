"""Selectors, what they make of what they select, and the reports."""

import ast
import typing

import numpy as np
import pytest

from swept.levels import LevelError, _selectors, load_level
from tests.levels import maps
from tests.levels.maps import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    blocking_sides,
    object_layer,
    properties,
    square_corner,
    tile_layer,
    tileset,
    tmx,
)
from tests.levels.samples import SAMPLES

CELL = (0, 0, 16, 16)
SLOPE = tileset('<tile id="0" type="slope"/>')


def block(number, attributes="", **values):
    place = f'x="{100 * number}" y="0" width="20" height="10"'
    return f'<object id="{number}" {place} {attributes}>{properties(**values)}</object>'


TOWN = tmx(
    '<group name="Town" class="scenery">',
    object_layer(
        block(1, 'name="Straße" type="wall"', bodyType="static"),
        block(2, 'type="door"', locked="false", value=5),
        name="Houses",
    ),
    "</group>",
    object_layer(
        properties(collides="true"),
        block(3, 'type="wall"', collides="false", locked="true"),
        block(4, 'gid="5"'),
        name="Houses",
    ),
    object_layer(name="Empty"),
    tilesets=tileset(f'<tile id="4" type="crate">{properties(bodyType="dynamic")}</tile>'),
)


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("houses", [1, 2, 3, 4]),
        ("TOWN", [1, 2]),
        ("Town/Houses", [1, 2]),
        ("scenery", [1, 2]),
        ("wall", [1, 3]),
        ("crate", [4]),
        ("STRASSE", [1]),
        ("Empty", []),
        ({"layer": "Empty"}, []),
        ([], []),
        (["door", ("crate",)], [2, 4]),
        ({"layer": "Town", "type": "wall"}, [1]),
        ({"type": ["door", "crate"]}, [2, 4]),
        ({"source_id": range(2, 4)}, [2, 3]),
        ({"source_id": np.array([1, 4])}, [1, 4]),
        ({"bodytype": "Static"}, [1]),
        ({"bodyType": "dynamic"}, [4]),
        ({"locked": True}, [3]),
        ({"locked": False}, [2]),
        ({"collides": True}, [4]),
        ({"value": 5}, [2, 4]),
        ({"properties": {"value": 5}}, [2]),
        ({"tileset": "tiles", "tile_id": 4}, [4]),
        (lambda item: item.box[0] > 250, [3, 4]),
    ],
)
def test_solid_and_find_pick_the_same(load, selector, expected):
    level = load(TOWN, solid=selector)
    assert [item.source_id for item in level.objects if item.shape_ids] == expected
    assert [item.source_id for item in level.find(selector)] == expected


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"solid": "hous"}, "solid: 'hous' matches nothing (did you mean 'Houses'?)"),
        ({"solid": ["wall", "lava"]}, "solid: 'lava' matches nothing;"),
        ({"solid": ""}, "solid: '' matches nothing"),
        ({"solid": {"layer": "Town", "type": "crate"}}, "matches nothing"),
        ({"solid": lambda item: False}, "matches nothing"),
        ({"solid": [], "one_way": {"up": "ledge"}}, "one_way['up']: 'ledge' matches nothing"),
        ({"solid": [], "ramps": {"/": "hill"}}, "ramps['/']: 'hill' matches nothing"),
    ],
)
def test_a_selector_that_matches_nothing_raises_unless_told_not_to(load, options, problem):
    with pytest.raises(LevelError, match="'Town/Houses'") as caught:
        load(TOWN, **options)
    assert problem in str(caught.value)
    assert len(load(TOWN, **options, strict=False).objects) == 4


def test_a_set_is_a_selector_to_the_loader_and_to_a_type_checker(load):
    for walls in ({"wall", "crate"}, frozenset({"wall", "crate"}), {"wall": 1, "crate": 2}.keys()):
        assert len(load(TOWN, solid=walls).world) == 3
    kinds = typing.get_args(eval(_selectors.Selector, vars(_selectors)))
    assert any(issubclass(set, typing.get_origin(kind) or kind) for kind in kinds)


def test_find_may_find_nothing(load):
    assert load(TOWN).find("lava") == []


@pytest.mark.parametrize("sample", SAMPLES)
def test_leaving_solid_out_lists_selectors_that_are_ready_to_paste(tmp_path, sample):
    path = maps.write(tmp_path, SAMPLES[sample])
    with pytest.raises(LevelError, match="say what is solid") as caught:
        load_level(path, strict=False)
    lines = str(caught.value).splitlines()[1:]
    assert lines == load_level(path, solid=[])._listing().splitlines()
    assert len(lines) > 3
    for line in lines:
        selector, count = ast.literal_eval(line.strip()), int(line.split("# ")[-1].split()[0])
        assert len(load_level(path, solid=selector).find(selector)) >= count > 0


@pytest.mark.parametrize("count", [20, 60])
@pytest.mark.parametrize("field", ["type", "name"])
def test_a_short_listing_has_every_kind_of_object_before_any_tile(load, count, field):
    kinds = [f"kind{n}" for n in range(count)] * 2 + ["start", "exit"]
    objects = object_layer(*(block(n, f'{field}="{kind}"') for n, kind in enumerate(kinds)))
    tiles = [maps.tile_layer([range(1, 30)], f"tiles{n}") for n in range(5)]
    listing = load(tmx(*tiles, objects))._listing(40)
    assert len(listing.splitlines()) == 40
    assert all(repr(kind) in listing.partition("tile_id")[0] for kind in kinds)
    assert ("tile_id" in listing) == (count == 20)


def test_a_long_listing_is_cut_short_in_an_error(load):
    content = tmx(object_layer(*(block(n, f'name="n{n}"') for n in range(40))))
    with pytest.raises(LevelError, match="and 2 more, which `swept info --all` lists"):
        load(content, solid=None)
    assert "'n39'" in load(content)._listing()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"solid": 3}, TypeError, "solid must be a name"),
        ({"solid": [None]}, TypeError, "solid must be a name"),
        ({"solid": {1: 2}}, TypeError, "the keys of a selector are names"),
        ({"solid": {"type": len}}, TypeError, "cannot compare"),
        ({"one_way": "ledge"}, TypeError, "such as {'up': 'ledge'}"),
        ({"one_way": {"top": "ledge"}}, ValueError, "its keys are .'up', 'down'"),
        ({"ramps": {"|": "wall"}}, ValueError, "ramps has the key"),
    ],
)
def test_a_malformed_selector_is_explained(load, options, error, message):
    with pytest.raises(error, match=message):
        load(TOWN, **options)


def test_a_callable_sees_each_cell(load):
    level = load(tmx(tile_layer([[1, 1], [1, 0]])), solid=lambda cell: cell.cell != (1, 0))
    assert maps.shape_boxes(level) == [CELL, (0, 16, 16, 32)]
    assert [cell.cell for cell in level.find(lambda cell: not cell.shape_ids)] == [(1, 0)]


@pytest.mark.parametrize("side", ["up", "down", "left", "right"])
def test_one_way_replaces_solid(load, side):
    level = load(tmx(tile_layer([[1]])), solid="ground", one_way={side: "ground"})
    assert len(level.world) == 1
    assert blocking_sides(level, CELL) == {side}


def test_one_thing_may_block_on_two_sides(load):
    level = load(tmx(tile_layer([[1]])), solid=[], one_way={"up": "ground", "left": "ground"})
    assert blocking_sides(level, CELL) == {"up", "left"}
    assert level.summary() == "ground: 1 cell: 1 one-way up+left"


@pytest.mark.parametrize(
    ("ramp", "corner"),
    [
        ("/", "bottom-right"),
        ("\\", "bottom-left"),
        ("/ceiling", "top-left"),
        ("\\ceiling", "top-right"),
    ],
)
def test_a_ramp_replaces_a_cell_or_a_rectangle(load, ramp, corner):
    level = load(tmx(tile_layer([[1]]), object_layer(block(1))), ramps={ramp: ["ground", "things"]})
    assert len(level.world) == 2
    assert square_corner(level, CELL) == square_corner(level, (100, 0, 120, 10)) == corner


def test_a_ramp_may_be_one_way(load):
    level = load(tmx(tile_layer([[1]])), ramps={"/": "ground"}, one_way={"up": "ground"})
    assert level.world.raycast((8, -5), (8, 20)).point == pytest.approx((8, 8))
    assert level.world.raycast((8, 20), (8, -5)) is None


@pytest.mark.parametrize(
    ("flags", "corner", "side"),
    [
        (FLIP_X, "bottom-left", "up"),
        (FLIP_Y, "top-right", "down"),
        (FLIP_DIAGONAL, "bottom-right", "left"),
        (FLIP_DIAGONAL | FLIP_X, "bottom-left", "right"),
        (FLIP_DIAGONAL | FLIP_Y, "top-right", "left"),
    ],
)
def test_directions_follow_the_flips_of_a_tile_but_not_of_a_layer(load, flags, corner, side):
    content = tmx(tile_layer([[1 | flags]]), tilesets=SLOPE)
    assert square_corner(load(content, ramps={"/": "slope"}), CELL) == corner
    assert blocking_sides(load(content, one_way={"up": {"value": 1}}), CELL) == {side}
    assert square_corner(load(content, ramps={"/": "ground"}), CELL) == "bottom-right"
    assert blocking_sides(load(content, one_way={"up": ["ground", "slope"]}), CELL) == {"up"}


def test_directions_follow_the_rotation_of_a_tile_object_chosen_by_its_tile(load):
    content = tmx(object_layer('<object gid="1" name="lid" rotation="90"/>'), tilesets=SLOPE)
    assert blocking_sides(load(content, one_way={"up": "slope"}), CELL) == {"right"}
    assert blocking_sides(load(content, one_way={"up": "lid"}), CELL) == {"up"}


def test_a_ramp_is_never_guessed(load):
    with pytest.raises(LevelError, match=r"the cell at column 1, row 0 as both '/' and '\\\\'"):
        load(tmx(tile_layer([[0, 1]])), ramps={"/": "ground", "\\": {"value": 1}})
    polygon = '<object x="5" y="6"><polygon points="0,0 9,0 9,9"/></object>'
    with pytest.raises(LevelError, match=r"the polygon at \(5, 6\), which is not an upright"):
        load(tmx(object_layer(polygon)), ramps={"/": "things"})


def test_being_selected_as_solid_too_makes_no_difference_to_a_one_way_cell(load):
    level = load(tmx(tile_layer([[1, 2]])), solid={"value": 1}, one_way={"up": "ground"})
    assert level.summary() == "ground: 2 cells: 2 one-way up"


def test_summary_accounts_for_everything(load):
    level = load(TOWN, solid="wall", one_way={"up": "crate"}, ramps={"/": {"source_id": 3}})
    assert level.summary().splitlines() == [
        "Town/Houses: 2 objects: 1 solid, 1 left out (1 door)",
        "Houses: 2 objects: 1 one-way up, 1 ramp /",
        "Empty: empty",
    ]
