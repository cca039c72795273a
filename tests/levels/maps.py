"""Small maps written for the tests, and ways to look at a loaded level."""

import base64
import gzip
import json
import sys
import zlib

import numpy as np

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

FLIP_X, FLIP_Y, FLIP_DIAGONAL, HEX_TURN = 0x8000_0000, 0x4000_0000, 0x2000_0000, 0x1000_0000
COMPRESSORS = {
    "": bytes,
    "zlib": zlib.compress,
    "gzip": lambda data: gzip.compress(data, mtime=0),
    "zstd": zstd.compress,
}


def tileset(body="", attributes='tilewidth="16" tileheight="16"', first=1, name="tiles"):
    return f'<tileset firstgid="{first}" name="{name}" {attributes}>{body}</tileset>'


def shaped_tile(*objects, tile_id=0, attributes=""):
    shapes = "".join(objects)
    return f'<tile id="{tile_id}" {attributes}><objectgroup>{shapes}</objectgroup></tile>'


def tmx(*layers, tilesets=None, attributes=""):
    """A map of 4 x 3 cells, each 16 pixels square."""
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16" '
        f"{attributes}>\n{tileset() if tilesets is None else tilesets}\n{''.join(layers)}\n</map>\n"
    )


def tmj(*layers, **fields):
    """The JSON twin of `tmx`."""
    tiles = {"firstgid": 1, "name": "tiles", "tilewidth": 16, "tileheight": 16}
    header = {"type": "map", "orientation": "orthogonal", "width": 4, "height": 3}
    header |= {"tilewidth": 16, "tileheight": 16, "tilesets": [tiles], "layers": list(layers)}
    return json.dumps(header | fields, ensure_ascii=False, indent=1)


def raw_layer(data, name="ground", width=4, height=3, attributes=""):
    return f'<layer name="{name}" width="{width}" height="{height}" {attributes}>{data}</layer>'


def tile_layer(rows, name="ground", attributes=""):
    csv = ",\n".join(",".join(map(str, row)) for row in rows)
    data = f'<data encoding="csv">\n{csv}\n</data>'
    return raw_layer(data, name, len(rows[0]), len(rows), attributes)


def object_layer(*objects, name="things", attributes=""):
    return f'<objectgroup name="{name}" {attributes}>{"".join(objects)}</objectgroup>'


def properties(**values):
    entries = "".join(f'<property name="{k}" value="{v}"/>' for k, v in values.items())
    return f"<properties>{entries}</properties>"


def packed(rows, compression=""):
    return base64.b64encode(COMPRESSORS[compression](np.array(rows, "<u4").tobytes())).decode()


def ldtk_layer(name, kind, **fields):
    header = {"__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 8}
    return header | {"layerDefUid": 1, "__tilesetDefUid": 3} | fields


def ldtk_level(*layers, name="Cave", **fields):
    return {"identifier": name, "pxWid": 24, "pxHei": 16, "layerInstances": list(layers)} | fields


def ldtk(*levels, **fields):
    """A project whose IntGrid values are 1 dirt and 3 stone (both "walls") and 2 ladder."""
    values = [
        {"value": 3, "identifier": "stone", "groupUid": 1},
        {"value": 1, "identifier": "dirt", "groupUid": 1},
        {"value": 2, "identifier": "ladder", "groupUid": 0},
        {"value": 4, "identifier": None, "groupUid": 0},
    ]
    groups = [{"uid": 1, "identifier": "walls"}]
    definitions = {
        "layers": [{"uid": 1, "intGridValues": values, "intGridValuesGroups": groups}],
        "entities": [{"uid": 2, "width": 6, "height": 10, "pivotX": 0.5, "pivotY": 1}],
        "tilesets": [
            {
                "uid": 3,
                "identifier": "Rocks",
                "enumTags": [{"enumValueId": "Slope", "tileIds": [5]}],
                "customData": [{"tileId": 0, "data": "icy"}],
            }
        ],
    }
    project = {"jsonVersion": "1.5.3", "defs": definitions, "levels": list(levels)}
    return json.dumps(project | fields, ensure_ascii=False, indent=1)


def write(folder, files):
    """Saves `files`, a dict of text or bytes by relative path, and returns the first one's path."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / next(iter(files))


def shape_boxes(level):
    """The bounds of every shape in the world, sorted."""
    boxes = level.world.bounds_of(np.arange(len(level.world)))
    return sorted(map(tuple, boxes.tolist()))


def filled(level, x, y):
    return len(level.world.query((x, y, x, y))) > 0


def square_corner(level, box):
    """Which corner of `box` a ramp fills, such as "bottom-right"; asserts that it is a ramp."""
    left, top, right, bottom = box
    x, y, dx, dy = (left + right) / 2, (top + bottom) / 2, (right - left) / 3, (bottom - top) / 3
    top, bottom, left, right = (
        filled(level, *point) for point in [(x, y - dy), (x, y + dy), (x - dx, y), (x + dx, y)]
    )
    assert top != bottom
    assert left != right
    return f"{'top' if top else 'bottom'}-{'left' if left else 'right'}"


def blocking_sides(level, box):
    """The sides from which a small body, sent at the middle of `box`, is stopped."""
    left, top, right, bottom = box
    x, y = (left + right) / 2, (top + bottom) / 2
    starts = {"up": (x, top - 2), "down": (x, bottom + 2), "left": (left - 2, y)}
    starts["right"] = (right + 2, y)
    return {
        side
        for side, (sx, sy) in starts.items()
        if level.world.sweep((sx - 1, sy - 1, sx + 1, sy + 1), (x - sx, y - sy))
    }
