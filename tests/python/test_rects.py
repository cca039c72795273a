"""Objects with left, right, top and bottom are boxes, and `from_xywh` and `to_xywh` convert."""

from types import SimpleNamespace

import numpy as np
import pytest

import swept
from swept import reference

pygame = pytest.importorskip("pygame")

BOX = (10.0, 20.0, 40.0, 60.0)
XYWH = (10.0, 20.0, 30.0, 40.0)  # Also a legal box, so mixing them up raises nothing.


class RectTuple(tuple):
    """A tuple (x, y, w, h) that also has the four attributes."""

    left, top, right, bottom = BOX


RECTS = {
    "Rect": pygame.Rect(XYWH),
    "FRect": pygame.FRect(XYWH),
    "y up": SimpleNamespace(left=10, right=40, bottom=20, top=60),
    "tuple subclass": RectTuple(XYWH),
}


@pytest.fixture(params=RECTS.values(), ids=RECTS.keys())
def rect(request):
    return request.param


@pytest.mark.parametrize("module", [swept, reference], ids=["compiled", "reference"])
def test_a_rect_is_read_by_its_attributes(module, rect):
    assert module.segment_box((90, 50), (0, 50), rect).point == (40, 50)
    assert module.box_box_sweep(rect, (64, 0), (56, 50, 60, 70)).box == (26, 20, 56, 60)
    assert module.box_box_sweep((56, 50, 60, 70), (-64, 0), rect).t == 0.25


def test_a_batch_reads_rects_alone_in_lists_and_among_tuples(rect):
    for boxes in (rect, [rect], (rect, rect), [BOX, rect], [rect, BOX], [[rect], [rect]]):
        assert (swept.segment_box_batch((90, 50), (0, 50), boxes).point == (40, 50)).all()
        assert (swept.box_box_sweep_batch(boxes, (64, 0), (56, 50, 60, 70)).t == 0.25).all()
    assert len(swept.segment_box_batch((90, 50), (0, 50), [rect] * 4)) == 4


def test_a_rect_is_no_segment_point_or_ground(rect):
    for function in (swept.segment_segment, swept.segment_segment_batch):
        with pytest.raises(TypeError, match="segment"):
            function((0, 0), (1, 1), rect)
        with pytest.raises(TypeError, match="start"):
            function(rect, (1, 1), BOX)
    with pytest.raises(TypeError, match="segment"):
        swept.segment_segment_batch((0, 0), (1, 1), [BOX, rect])
    for ground in (rect, [rect, rect]):
        with pytest.raises(TypeError, match="ground"):
            swept.ground_step((0, 0), (1, 1), ground)


def test_a_pygame_vector_is_a_point():
    start, end = pygame.Vector2(90, 50), pygame.Vector2(0, 50)
    assert swept.segment_box(start, end, BOX).point == (40, 50)
    assert swept.segment_box_batch([start, start], end, BOX).hit.tolist() == [True, True]


def test_bad_attributes_are_refused():
    for function in (swept.segment_box, swept.segment_box_batch):
        with pytest.raises(ValueError, match="box"):
            function((0, 0), (1, 1), pygame.Rect(10, 0, -5, 5))
        with pytest.raises(ValueError, match="box"):
            function((0, 0), (1, 1), SimpleNamespace(left=0, right=1, top=np.nan, bottom=1))
        with pytest.raises(TypeError, match="box"):
            function((0, 0), (1, 1), SimpleNamespace(left=0, right=1, top="0", bottom=1))
        with pytest.raises(TypeError, match="box"):
            function((0, 0), (1, 1), SimpleNamespace(left=0, right=1, top=0))


def test_one_rectangle_converts_to_a_tuple_of_floats(rect):
    for one in (rect, [10, 20, 30, 40], np.array(XYWH)):
        assert repr(swept.from_xywh(one)) == repr(BOX)
    for one in (rect, [10, 20, 40, 60], np.array(BOX)):
        assert repr(swept.to_xywh(one)) == repr(XYWH)


def test_many_rectangles_convert_to_an_array(rect):
    assert swept.from_xywh([XYWH, rect, XYWH, rect]).tolist() == [list(BOX)] * 4
    assert swept.to_xywh([rect, BOX]).tolist() == [list(XYWH)] * 2
    rectangles = np.arange(24, dtype="u1").reshape(2, 3, 4) * 10
    boxes = swept.from_xywh(rectangles)
    assert boxes[1, 2].tolist() == [200, 210, 420, 440]
    assert np.array_equal(swept.to_xywh(boxes), rectangles)
    assert swept.from_xywh(np.zeros((0, 4))).shape == swept.to_xywh([]).shape == (0, 4)


def test_converting_leaves_the_input_alone():
    rectangles = np.array([XYWH])
    swept.from_xywh(rectangles)
    swept.to_xywh(rectangles)
    assert rectangles.tolist() == [list(XYWH)]


def test_conversions_refuse_bad_rectangles():
    with pytest.raises(ValueError, match="negative"):
        swept.from_xywh((0, 0, -1, 1))
    with pytest.raises(ValueError, match=r"\b2\b"):
        swept.from_xywh([XYWH, XYWH, (0, 0, 1, np.nan)])
    with pytest.raises(ValueError, match="from_xywh"):
        swept.to_xywh((5, 5, 1, 1))
    with pytest.raises(ValueError, match="length 3"):
        swept.to_xywh((0, 0, 1))
