"""The model as built-in types and arrays, so that a pickle names no private class.

The order of the model's fields is part of the format: `Level` has its version number.
"""

from typing import Any

from swept.levels._model import Cells, Layer, Outline, Thing, Tile


def flatten(layer: Layer) -> tuple[Any, ...]:
    things = [
        thing._asdict()
        | {
            "frame": tuple(thing.frame),
            "tile": tuple(thing.tile),
            "shapes": [tuple(shape) for shape in thing.shapes],
        }
        for thing in layer.things
    ]
    cells = None if layer.cells is None else tuple(layer.cells)
    return layer.path, things, cells, layer.properties, layer.types


def restore(flat: tuple[Any, ...]) -> Layer:
    path, things, cells, properties, types = flat
    restored = [
        Thing(**fields)._replace(
            frame=Outline(*fields["frame"]),
            tile=Tile(*fields["tile"]),
            shapes=tuple(Outline(*shape) for shape in fields["shapes"]),
        )
        for fields in things
    ]
    return Layer(path, restored, None if cells is None else Cells(*cells), properties, types)
