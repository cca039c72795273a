"""No direction is special, but for the ties that the rules break by name."""

import pytest

import swept
from tests.geometry.judge import few_ulps, is_near
from tests.geometry.mirrors import MIRRORS, mirrored_fields, mirrored_query
from tests.python.rows import FIELDS, scalar, seeded_queries
from tests.strategies import FUNCTIONS, GROUND_FUNCTIONS

PLACES = ("point", "box", "position")


def fields_of(name, result):
    return {field: getattr(result, field, True) for field in FIELDS[name]}


def without_sizes(query):
    return {key: value for key, value in query.items() if key not in ("size", "new_size")}


@pytest.mark.parametrize("mirror", MIRRORS[1:], ids=str)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_mirrored_query_gives_the_mirrored_result(name, mirror, scale):
    """For the ground functions, flipping y flips `up` too."""
    for query in map(without_sizes, seeded_queries(name, 300 * scale, seed="mirror")):
        result = scalar(name)(**query)
        image = scalar(name)(**mirrored_query(name, query, mirror))
        assert (result is None) == (image is None), query
        if result is None:
            continue
        wanted = mirrored_fields(fields_of(name, result), mirror)
        if wanted.get("depth"):  # Equally short ways out go towards + in either image.
            del wanted["normal"], wanted["box"]
        for field, value in wanted.items():
            if field in PLACES:
                assert is_near(getattr(image, field), value, few_ulps(query)), query
            else:
                assert getattr(image, field, True) == pytest.approx(value, abs=2e-12), query


@pytest.mark.parametrize("name", GROUND_FUNCTIONS)
def test_the_other_up_changes_no_bit_of_a_mirrored_scene(name, scale):
    for query in map(without_sizes, seeded_queries(name, 300 * scale, seed="up")):
        wanted = mirrored_fields(fields_of(name, scalar(name)(**query)), (1, -1))
        assert fields_of(name, scalar(name)(**mirrored_query(name, query, (1, -1)))) == wanted, (
            query
        )


def test_two_boxes_agree_on_when_they_meet(scale):
    for query in seeded_queries("box_box_sweep", 1000 * scale, seed="swap"):
        box, delta, other, other_delta = query.values()
        mine = swept.box_box_sweep(box, delta, other, other_delta)
        theirs = swept.box_box_sweep(other, other_delta, box, delta)
        assert (mine is None) == (theirs is None), query
        if mine:
            assert (mine.t, mine.t_exit) == pytest.approx((theirs.t, theirs.t_exit), abs=2e-12)
            assert mine.depth == theirs.depth, query
            assert mine.depth or mine.normal == (-theirs.normal[0], -theirs.normal[1]), query


@pytest.mark.parametrize("name", ["segment_plane", "segment_segment", "segment_box"])
def test_a_reversed_segment_enters_where_it_left(name, scale):
    for query in seeded_queries(name, 500 * scale, seed="reverse"):
        there = scalar(name)(**query)
        back = scalar(name)(**query | {"start": query["end"], "end": query["start"]})
        assert (there is None) == (back is None), query
        if there:
            assert (back.t, back.t_exit) == pytest.approx(
                (1 - there.t_exit, 1 - there.t), abs=2e-12
            )
