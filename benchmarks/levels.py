"""Loading a 1,000 x 1,000 tile map, beside pytmx and beside numpy and the World alone.

Half of the cells are filled, at random, from 64 tiles. `swept` and the floor both end with a world
that has answered a query; pytmx only parses, and builds no geometry.
"""

import base64
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pytmx
from timing import Row, race

from swept import World, load_level

SIDE, TILE_SIZE, TILES = 1000, 16, 64


def write_map(path: Path, attributes: str, data: str) -> Path:
    tile = f'tilewidth="{TILE_SIZE}" tileheight="{TILE_SIZE}"'
    size = f'width="{SIDE}" height="{SIDE}"'
    path.write_text(
        f'<map version="1.10" orientation="orthogonal" {size} {tile}>'
        f'<tileset firstgid="1" name="tiles" {tile} tilecount="{TILES}" columns="{TILES}">'
        f'<image source="tiles.png" width="{TILES * TILE_SIZE}" height="{TILE_SIZE}"/></tileset>'
        f'<layer name="ground" {size}><data {attributes}>{data}</data></layer></map>'
    )
    return path


def rows() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    gids = (rng.integers(1, TILES + 1, (SIDE, SIDE)) * (rng.random((SIDE, SIDE)) < 0.5)).astype(
        "<u4"
    )
    packed = base64.b64encode(zlib.compress(gids.tobytes())).decode()
    lines = [",".join(map(str, row)) for row in gids.tolist()]

    def use(world: World) -> None:
        world.query((0, 0, 1, 1))
        assert len(world) == np.count_nonzero(gids)

    def floor(cells: np.ndarray) -> None:
        world = World(up=(0, -1))
        world.add_tiles(cells.reshape(SIDE, SIDE) != 0, TILE_SIZE)
        use(world)

    def compare(name: str, path: Path, decode: Callable[[], np.ndarray]) -> Iterator[Row]:
        ours, least, theirs = race(
            lambda: use(load_level(path, solid="ground").world),
            lambda: floor(decode()),
            lambda: pytmx.TiledMap(str(path)),
        )
        what = f"`load_level`, 1,000 x 1,000 cells, {name}"
        yield Row(what, ours, "pytmx", theirs, faster=1)
        yield Row(what, ours, "ours by numpy and `add_tiles`", least)

    with tempfile.TemporaryDirectory() as folder:
        as_zlib = write_map(Path(folder, "a.tmx"), 'encoding="base64" compression="zlib"', packed)
        as_csv = write_map(Path(folder, "b.tmx"), 'encoding="csv"', ",\n".join(lines))
        yield from compare(
            "zlib", as_zlib, lambda: np.frombuffer(zlib.decompress(base64.b64decode(packed)), "<u4")
        )
        yield from compare("csv", as_csv, lambda: np.loadtxt(lines, np.uint32, delimiter=","))

        table = Path(folder, "c.csv")
        np.savetxt(table, gids.astype(np.int64) - 1, "%d", ",")
        solid = {"value": range(TILES)}
        ours, least = race(
            lambda: use(load_level(table, solid=solid, tile_size=TILE_SIZE).world),
            lambda: floor(np.loadtxt(table, np.int64, delimiter=",") + 1),
        )
        what = "`load_level`, 1,000 x 1,000 cells, a CSV file"
        yield Row(what, ours, "`numpy.loadtxt` and `add_tiles`", least, within=2)
