"""The model as dicts, lists and arrays, so that a pickle names no private class.

Each part is stored by the names of its fields. So a field that is added to the model with a default
needs no new version, and one that is renamed or removed needs an upgrade in `swept._pickles`.
"""

from swept._pickles import Fields
from swept.levels._model import NO_LABEL, Cells, Label, Layer, Outline, Thing, Tile


def flatten(layer: Layer) -> Fields:
    return layer._asdict() | {
        "things": [_flatten_thing(thing) for thing in layer.things],
        "cells": None if layer.cells is None else layer.cells._asdict(),
    }


def restore(fields: Fields) -> Layer:
    return Layer(**fields)._replace(
        things=[_restore_thing(thing) for thing in fields["things"]],
        cells=None if fields["cells"] is None else Cells(**fields["cells"]),
    )


def _flatten_thing(thing: Thing) -> Fields:
    return thing._asdict() | {
        "frame": _flatten_labelled(thing.frame),
        "tile": _flatten_labelled(thing.tile),
        "shapes": [_flatten_labelled(shape) for shape in thing.shapes],
    }


def _restore_thing(fields: Fields) -> Thing:
    return Thing(**fields)._replace(
        frame=Outline(**_with_label(fields["frame"])),
        tile=Tile(**_with_label(fields["tile"])),
        shapes=tuple(Outline(**_with_label(shape)) for shape in fields["shapes"]),
    )


def _flatten_labelled(part: Outline | Tile) -> Fields:
    return part._asdict() | {"label": None if part.label == NO_LABEL else part.label._asdict()}


def _with_label(fields: Fields) -> Fields:
    return fields | {"label": Label(**fields["label"]) if fields.get("label") else NO_LABEL}
