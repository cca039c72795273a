"""Arguments as pygame and pandas hold them, and results as pandas wants them."""

from collections import namedtuple
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pygame
import pytest

import swept

BOXES = [[1, 2, 4, 6], [10, 20, 40, 60], [0, 0, 1, 1]]


def boxes_in(value):
    world = swept.World(value)
    return world.bounds_of(world.ids()).tolist()


def sprite_at(box):
    sprite = pygame.sprite.Sprite()
    sprite.rect = pygame.Rect(swept.to_xywh(box))
    return sprite


def test_a_sprite_is_its_rect():
    sprite = sprite_at(BOXES[0])
    assert swept.from_xywh(sprite) == (1, 2, 4, 6)
    assert swept.segment_box((0, 3), (8, 3), sprite).t == 0.125
    assert swept.segment_box_batch((0, 3), (8, 3), sprite).t == 0.125
    assert swept.World(BOXES).query(sprite) == [0]


@pytest.mark.parametrize("make", [list, iter, pygame.sprite.Group, pygame.sprite.LayeredUpdates])
def test_a_group_is_a_list(make):
    sprites = [sprite_at(box) for box in BOXES]
    assert boxes_in(make(sprites)) == swept.from_xywh(make(sprites)).tolist() == BOXES
    assert swept.sweep_pairs(make(sprites), (0, 0))[0].tolist() == []
    assert boxes_in(make([])) == []


@pytest.mark.parametrize("kind", [pygame.sprite.Group, pygame.sprite.LayeredUpdates])
@pytest.mark.parametrize("names", [["rect"], ["left", "top", "right", "bottom"]], ids=str)
def test_a_group_with_a_rectangle_of_its_own_is_still_its_sprites(kind, names):
    group = kind([sprite_at(box) for box in BOXES])
    vars(group).update(dict.fromkeys(names, pygame.Rect(0, 0, 9, 9) if "rect" in names else 9))
    assert boxes_in(group) == swept.from_xywh(group).tolist() == BOXES
    assert swept.World(BOXES).query_batch(group).tolist() == [[0, 0], [1, 1], [2, 2]]
    with pytest.raises(TypeError, match=f"box: .* got {kind.__name__}"):
        swept.World().add_box(group)


def test_a_sprite_that_is_iterable_or_has_images_called_sprites_is_still_its_rect():
    class Animated(pygame.sprite.Sprite):
        def __iter__(self):
            return iter(self.sprites)

    sprite = Animated()
    sprite.rect, sprite.sprites = pygame.Rect(1, 2, 3, 4), [sprite_at(BOXES[1])]
    assert boxes_in(sprite) == boxes_in([sprite]) == BOXES[:1]


def test_a_group_is_its_own_data():
    coins = pygame.sprite.Group()
    for x in range(40):
        pygame.sprite.Sprite(coins).rect = pygame.Rect(10 * x, 0, 4, 4)
    world = swept.World(up=(0, 1))
    world.add_boxes(coins, sensor=True, data=coins)
    sensed = world.data_of(world.move((25, 0), (2, 2), (20, 0)).sensed)
    assert sorted(coin.rect.x for coin in sensed) == [30, 40]


def test_what_only_resembles_a_sprite_or_a_group_is_refused():
    with pytest.raises(TypeError, match=r"boxes, row 0: .*rect of a .* got tuple"):
        swept.World([SimpleNamespace(rect=(0, 0, 1, 1))])
    with pytest.raises(TypeError, match=r"boxes: .* got set"):
        swept.World({0, 1, 2, 3})
    for call in (swept.segment_box, swept.segment_box_batch):
        with pytest.raises(TypeError, match=r"start: .* got Sprite"):
            call(sprite_at(BOXES[0]), (0, 0), BOXES[0])
    with pytest.raises(TypeError, match=r"segment: .* got Sprite"):
        swept.segment_segment((0, 0), (1, 1), sprite_at(BOXES[0]))


@pytest.mark.parametrize("labels", [["x", "y"], [1, 0], [7, 8]], ids=str)
def test_a_labelled_point_is_read_by_position(labels):
    point, box = pd.Series([0.0, 3.0], labels), BOXES[0]
    assert swept.segment_box(point, (8, 3), box).point == (1, 3)
    for rows in (point, [point], [[point]], pd.DataFrame([point])):
        assert swept.segment_box_batch(rows, (8, 3), box).point.ravel().tolist() == [1, 3]
    for segment in ([point, (4, 3)], pd.DataFrame([[0, 3], [4, 3]], columns=labels)):
        assert swept.segment_segment((1, 0), (1, 6), segment).t == 0.5


@pytest.mark.parametrize("labels", [["a", "b", "c", "d"], [3, 2, 1, 0]], ids=str)
def test_a_labelled_box_is_read_by_position(labels):
    row = pd.Series([1, 2, 3, 4], labels)
    assert swept.from_xywh(row) == (1, 2, 4, 6)
    assert boxes_in(row) == boxes_in([row]) == [[1, 2, 3, 4]]
    assert swept.slope_move_batch((0, 0), [row], []).position[0, :, 0].tolist() == [1, 2, 3, 4]


def test_named_sides_win_wherever_they_are():
    frame = pd.DataFrame(BOXES, columns=["left", "top", "right", "bottom"])
    frame = frame[["bottom", "right", "top", "left"]].assign(name="wall")
    upside_down = frame.rename(columns={"top": "bottom", "bottom": "top"})
    rows = [frame.iloc[i] for i in range(3)]
    for many in (frame, upside_down, rows, frame.to_records()):
        assert boxes_in(many) == swept.from_xywh(many).tolist() == BOXES
    assert boxes_in(rows[0]) == [list(swept.from_xywh(rows[0]))] == BOXES[:1]
    assert swept.segment_box_batch((0, 3), (8, 3), rows[0]).t == 0.125
    with pytest.raises(ValueError, match=r"boxes, row 1: .* finite"):
        swept.World(frame.assign(top=[0, np.nan, 0]))
    with pytest.raises(TypeError, match="segments: "):
        swept.World(segments=frame[["bottom", "right", "top", "left"]])


XYWH = swept.to_xywh(BOXES)
LAYOUTS = {
    "xmin ymin xmax ymax": BOXES,
    "left top right bottom": BOXES,
    "left bottom right top": BOXES,
    "x y w h": XYWH,
    "x y width height": XYWH,
    "left top width height": XYWH,
}


@pytest.mark.parametrize("spell", [str.lower, str.upper, str.title])
@pytest.mark.parametrize("order", [[0, 1, 2, 3], [0, 2, 1, 3], [3, 2, 1, 0]], ids=str)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_frame_and_its_rows_are_read_by_their_labels(layout, order, spell):
    bare = pd.DataFrame(LAYOUTS[layout], columns=spell(layout).split()).iloc[:, order]
    for frame in (bare, bare.assign(name="wall")):
        records = frame.to_records(index=False)
        rows = [[row for _, row in frame.iterrows()], list(frame.itertuples()), list(records)]
        for many in (frame, records, *rows):
            assert boxes_in(many) == swept.from_xywh(many).tolist() == BOXES
            assert swept.to_xywh(many).tolist() == XYWH.tolist()
            assert swept.World(BOXES).query_batch(many)[:, 1].tolist() == [0, 1, 2]
        for row, *_ in rows:
            assert boxes_in(row) == [list(swept.from_xywh(row))] == BOXES[:1]
            for module in (swept, swept.reference):
                assert module.segment_box((8, 3), (0, 3), row).point == (4, 3)
                assert module.box_box_sweep(row, (0, 8), (0, 8, 9, 9)).box == (1, 4, 4, 8)


@pytest.mark.parametrize("dtype", ["int8", "Int8", "float16", object])
def test_a_size_is_added_in_float64(dtype):
    frame = pd.DataFrame({" x": [100], " y": [0], " w": [100], " h": [1]}, dtype=dtype)
    assert boxes_in(frame) == boxes_in([frame.iloc[0]]) == [[100, 0, 200, 1]]


@pytest.mark.parametrize(
    ("columns", "error", "cause"),
    [
        ({"h": [1, -1]}, ValueError, "row 1: .*negative size"),
        ({"w": [1, np.nan]}, ValueError, "row 1: .*finite"),
        ({"w": [1, "2"]}, TypeError, "row 1: expected a real number"),
        ({"X": [5, 5]}, ValueError, "both the labels 'x' and 'X'"),
    ],
)
def test_a_bad_labelled_box_says_why(columns, error, cause):
    frame = pd.DataFrame({"x": [0, 0], "y": [0, 0], "w": [1, 1], "h": [1, 1]} | columns)
    for boxes in (frame, list(frame.itertuples())):
        with pytest.raises(error, match=cause):
            swept.World(boxes)


def test_labels_of_a_box_do_not_make_a_segment_and_other_labels_change_nothing():
    with pytest.raises(TypeError, match="segments: "):
        swept.World(segments=pd.DataFrame(XYWH, columns=list("xywh")))
    other = namedtuple("Line", "x0 y0 x1 y1")(*BOXES[0])
    assert boxes_in([other]) == BOXES[:1]
    assert swept.World(segments=[other]).bounds == tuple(BOXES[0])


def test_explore_reads_a_labelled_row_as_the_world_does():
    level = swept.Level.from_text("S.....\n######")
    hero = swept.Hero(size=(8, 8), run_speed=4, jump_height=0, gravity=1)
    reach = swept.explore(level, hero, "S")
    goal = pd.Series({"x": 40, "y": 0, "w": 41, "h": 16})
    assert reach.path_to(goal) == reach.path_to((40, 0, 81, 16))
    assert reach.closest(pd.Series({"x": 9, "y": -90, "w": 10, "h": 1}))[0] == 97


def test_to_dict_gives_flat_columns():
    world = swept.World(BOXES, up=(0, 1))
    hits = world.sweep_batch((-4, 3, -3, 4), [[(8, 0)], [(-1, 0)]])
    assert pd.DataFrame(hits.to_dict()).to_dict("list") == {
        **{"hit": [True, False], "t": [0.5, np.inf], "t_exit": [1, np.inf]},
        **{"normal_x": [-1, 0], "normal_y": [0, 0], "depth": [0, 0], "id": [0, -1]},
        **{"box_xmin": [0, -5], "box_ymin": [3, 3], "box_xmax": [1, -4], "box_ymax": [4, 4]},
    }
    assert not np.shares_memory(hits.to_dict()["t"], hits.t)


@pytest.mark.parametrize("shape", [(), (0,), (2, 3)])
def test_every_batch_result_makes_a_frame(shape):
    world, points = swept.World(BOXES, up=(0, 1)), np.zeros((*shape, 2))
    for result, last in (
        (swept.segment_box_batch(points, (1, 1), BOXES[0]), "point_y"),
        (swept.box_box_sweep_batch(BOXES[1], points, BOXES[0]), "depth"),
        (swept.ground_step_batch(points, (1, 1), []), "index"),
        (world.raycast_batch(points, (1, 1)), "id"),
        (world.move_batch(points, (1, 1), (1, 1)), "carried_y"),
    ):
        frame = pd.DataFrame(result.to_dict())
        assert (len(frame), frame.columns[-1]) == (points.size // 2, last)
