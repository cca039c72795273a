"""Arguments as pygame and pandas hold them, and results as pandas wants them."""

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
