"""One good call of every World method, for sample_world(), with its numbers in lists."""

import swept
from tests.world.states import COMB, sample_world


def good_calls():
    """Fresh arguments by method. Lists hold floats, and tuples hold ids and flags."""
    box, point, down, size = [0.5, 1.0, 1.5, 2.0], [0.5, 1.5], [30.5, -1.5], [1.25, 1.25]
    row = [[x + 0.5, 1.0, x + 2.5, 2.0] for x in range(40)]
    saved = sample_world()
    saved.translate(3, (0.5, 0))
    saved.add_body(point, size)
    return {
        "add_box": [box],
        "add_boxes": [row],
        "add_segment": [box],
        "add_segments": [row[:7]],
        "add_polygon": [[[x + 0.5, y + 0.5] for x, y in COMB]],
        "add_polygons": [[[[x + 0.5, y + 0.5] for x, y in COMB[:n]] for n in (3, 19)]],
        "add_circle": [point, 1.5],
        "add_circles": [[point] * 9, 1.5],
        "add_tiles": [((True, False, True),) * 9, size, point],
        "add_body": [point, size],
        "add_bodies": [[[x + 0.5, 1.5] for x in range(40)], size],
        "translate": [(0, 2, 3), down],
        "rotate": [(0, 2, 3), 30.5, point],
        "update_boxes": [(0, 1), row[:2]],
        "remove": [(0, 1, 3)],
        "update": [(0, 3)],
        "ids": [],
        "shape": [3],
        "bounds_of": [(0, 3)],
        "data_of": [(0, 3)],
        "position_of": [(-1,)],
        "raycast": [point, down],
        "raycast_all": [point, down],
        "raycast_batch": [[point], down],
        "sweep": [box, down],
        "sweep_all": [box, down],
        "sweep_batch": [row, down],
        "query": [[-0.5, -0.5, 50.5, 9.5]],
        "query_batch": [row],
        "move": [point, size, down],
        "move_batch": [[point] * 20, size, down],
        "move_together": [(0, 3), [0.5, 0.5]],
        "touching": [[6.5, 0.0], size],
        "resize": [[6.5, 0.0], size, [4.5, 4.5]],
        "carry": [(0, 3), [0.5, 0.5], [[0.5, 0.0], [35.5, 6.0]], size],
        "set_track": [(0, 3), [point, down], 0.5],
        "advance": [],
        "copy": [],
        "restore": [saved],
    }


METHODS = list(good_calls())
PROPERTIES = {"bounds", "frame", "up"}
assert set(METHODS) == {name for name in dir(swept.World) if name[0] != "_"} - PROPERTIES


def places(arguments):
    """(list, index) for the first and last number of each argument."""
    for argument in arguments:
        for end in (0, -1) if isinstance(argument, list) else ():
            holder = argument
            while isinstance(holder[end], list):
                holder = holder[end]
            yield holder, end
