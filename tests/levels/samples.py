"""Levels that use most of each format, as dicts of files. The first file is the one to load."""

import json

from tests.levels import maps
from tests.levels.maps import FLIP_DIAGONAL, FLIP_X, FLIP_Y

_ROWS = [[0, 0, 0, 2 | FLIP_X], [0, 2, 3 | FLIP_DIAGONAL | FLIP_Y, 0], [1, 1, 1, 1]]

_TILESET = """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="forêt" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <tileoffset x="0" y="1"/>
 <image source="absent.png" width="64" height="16"/>
 <tile id="1" type="slope">
  <objectgroup>
   <object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object>
  </objectgroup>
 </tile>
 <tile id="2" type="plank">
  <properties><property name="thin" type="bool" value="true"/></properties>
  <objectgroup><object id="1" template="../parts/plank.tx" x="0" y="0"/></objectgroup>
 </tile>
</tileset>
"""
_LINKED = {
    "tiles/forêt.tsx": _TILESET,
    "parts/plank.tx": '<template><object width="16" height="4"/></template>',
    "parts/crate.tj": json.dumps(
        {
            "type": "template",
            "tileset": {"firstgid": 7, "source": "../tiles/forêt.tsx"},
            "object": {"gid": 8, "name": "crate", "width": 32, "height": 16},
        }
    ),
}

_TMX = f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="tiles/forêt.tsx"/>
 {maps.tile_layer(_ROWS)}
 <group name="arrière" offsetx="0.5" offsety="-2">
  <layer name="packed" width="4" height="3">
   <data encoding="base64" compression="zlib">{maps.packed(_ROWS, "zlib")}</data>
  </layer>
  <objectgroup name="things">
   <object id="1" name="départ" type="start" x="3" y="4" width="8" height="12" rotation="30">
    <properties>
     <property name="lives" type="int" value="3"/>
     <property name="speed" type="float" value="1.5"/>
    </properties>
   </object>
   <object id="2" x="20" y="4" width="10" height="6"><ellipse/></object>
   <object id="3" x="40" y="4" width="6" height="14"><capsule/></object>
   <object id="4" x="1" y="2"><polyline points="0,0 10,0 20,5"/></object>
   <object id="5" x="30" y="20"><polygon points="0,0 10,0 5,3 10,10 0,10"/></object>
   <object id="6" x="9" y="9"><point/></object>
   <object id="7" template="parts/crate.tj" x="16" y="32"/>
  </objectgroup>
 </group>
</map>
"""


def _points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


_START = {"id": 1, "name": "départ", "type": "start", "x": 3, "y": 4, "width": 8, "height": 12}
_START["rotation"] = 30
_START["properties"] = [
    {"name": "lives", "type": "int", "value": 3},
    {"name": "speed", "type": "float", "value": 1.5},
]
_OBJECTS = [
    _START,
    {"id": 2, "x": 20, "y": 4, "width": 10, "height": 6, "ellipse": True},
    {"id": 3, "x": 40, "y": 4, "width": 6, "height": 14, "capsule": True},
    {"id": 4, "x": 1, "y": 2, "polyline": _points((0, 0), (10, 0), (20, 5))},
    {"id": 5, "x": 30, "y": 20, "polygon": _points((0, 0), (10, 0), (5, 3), (10, 10), (0, 10))},
    {"id": 6, "x": 9, "y": 9, "point": True},
    {"id": 7, "template": "parts/crate.tj", "x": 16, "y": 32},
]
_GRID = {"type": "tilelayer", "width": 4, "height": 3}
_PACKED = {"encoding": "base64", "compression": "zstd", "data": maps.packed(_ROWS, "zstd")}
_TMJ = maps.tmj(
    _GRID | {"name": "ground", "data": [gid for row in _ROWS for gid in row]},
    {
        "type": "group",
        "name": "arrière",
        "offsetx": 0.5,
        "offsety": -2,
        "layers": [
            _GRID | {"name": "packed"} | _PACKED,
            {"type": "objectgroup", "name": "things", "objects": _OBJECTS},
        ],
    },
    tilesets=[{"firstgid": 1, "source": "tiles/forêt.tsx"}],
)

_CHUNKS = "".join(
    f'<chunk x="{x}" y="{y}" width="4" height="3">{maps.packed(_ROWS, "gzip")}</chunk>'
    for x, y in [(-4, -3), (400, 0)]
)
_INFINITE = maps.tmx(
    maps.raw_layer(f'<data encoding="base64" compression="gzip">{_CHUNKS}</data>'),
    maps.raw_layer(
        '<data><chunk x="0" y="0" width="2" height="1"><tile/><tile gid="5"/></chunk></data>', "old"
    ),
    maps.object_layer(
        '<object id="1" gid="5" x="5" y="40" width="20" height="30" rotation="90"><properties>'
        '<property name="loot" type="list"><item type="int" value="2"/></property>'
        '<property name="body" type="class"><properties><property name="mass" value="2"/>'
        "</properties></property></properties></object>"
    ),
    tilesets=maps.tileset(
        maps.shaped_tile(
            '<object x="2" y="2" width="20" height="9"><ellipse/></object>', tile_id=4
        ),
        'tilewidth="24" tileheight="12" tilerendersize="grid" fillmode="preserve-aspect-fit" '
        'objectalignment="center"',
    ),
    attributes='infinite="1"',
)

_DOOR = {"__identifier": "Porte_dérobée", "iid": "a1", "defUid": 2, "px": [12, 16], "width": 8}
_DOOR |= {"height": 12, "__pivot": [0.5, 1], "__tags": ["exit"]}
_DOOR["fieldInstances"] = [{"__identifier": "keys", "__value": ["red", "blue"]}]
_CAVE = maps.ldtk_level(
    maps.ldtk_layer("Entities", "Entities", entityInstances=[_DOOR]),
    maps.ldtk_layer("Collisions", "IntGrid", intGridCsv=[0, 2, 4, 1, 1, 3], __pxTotalOffsetX=2),
    maps.ldtk_layer("Old", "IntGrid", intGrid=[{"coordId": 4, "v": 0}]),
    maps.ldtk_layer(
        "Rocks", "Tiles", gridTiles=[{"px": [8, 0], "t": 5, "f": 1}, {"px": [8, 0], "t": 0, "f": 0}]
    ),
)
_ELSEWHERE = maps.ldtk_level(layerInstances=None, externalRelPath="world/Cave.ldtkl")

SAMPLES = {
    "tmx": {"level.tmx": _TMX, **_LINKED},
    "tmj": {"level.tmj": _TMJ, **_LINKED},
    "infinite": {"level.tmx": _INFINITE},
    "ldtk": {"world.ldtk": maps.ldtk(_CAVE)},
    "ldtkl": {
        "world.ldtk": maps.ldtk(worlds=[{"identifier": "Under", "levels": [_ELSEWHERE]}]),
        "world/Cave.ldtkl": json.dumps(_CAVE, ensure_ascii=False),
    },
}

_TRAP = maps.shaped_tile(
    '<object type="floor" y="8" width="16" height="8"/>',
    '<object name="spikes" width="16" height="8"/>',
)
_ROOM = maps.tmx(maps.tile_layer([[1, 2, 1]]), tilesets=maps.tileset(_TRAP))
_PATTERN = {"regexp": r"room_(\d+)_(-?\d+)\.tmx", "multiplierX": 64, "multiplierY": 48}

SAMPLES["world"] = {
    "all.world": json.dumps({"maps": [{"fileName": "hall.tmx", "x": -64}], "patterns": [_PATTERN]}),
    "hall.tmx": _ROOM,
    "room_0_-1.tmx": _ROOM,
}
