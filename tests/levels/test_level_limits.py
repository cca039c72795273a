"""A damaged or oversized level gives a LevelError, before it costs much."""

import base64
import json
import sys
import tracemalloc
from pathlib import Path

import pytest

from swept.levels import Level, LevelError, _limits, load_level
from tests.levels import maps
from tests.levels.maps import object_layer, raw_layer, shaped_tile, tile_layer, tileset, tmj, tmx
from tests.levels.samples import SAMPLES

LIMITS = {name: limit for name, limit in vars(_limits).items() if type(limit) is _limits.Limit}


def packed_layer(data, compression, **size):
    text = base64.b64encode(data).decode()
    return raw_layer(f'<data encoding="base64" compression="{compression}">{text}</data>', **size)


def using(template):
    return f'<object template="{template}"/>'


def zigzag(count, kind="polygon"):
    points = " ".join(f"{x},{x % 2}" for x in range(count))
    return f'<object><{kind} points="{points}"/></object>'


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_file_cut_off_anywhere_is_refused(tmp_path, sample):
    for name, text in SAMPLES[sample].items():
        path, data = maps.write(tmp_path, SAMPLES[sample]), text.strip().encode()
        for length in range(0, len(data), len(data) // 20):
            (tmp_path / name).write_bytes(data[:length])
            with pytest.raises(LevelError, match=Path(name).name):
                load_level(path, solid=[])


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_compressed_data_that_is_cut_off_or_damaged(load, compression):
    data = maps.COMPRESSORS[compression](bytes(48))
    with pytest.raises(LevelError, match=f"the {compression} data is cut off"):
        load(tmx(packed_layer(data[:-2], compression)))
    with pytest.raises(LevelError, match=f"damaged {compression} data"):
        load(tmx(packed_layer(b"?" + data, compression)))


def test_without_zstd_as_in_a_browser_only_a_map_that_needs_it_is_refused(load, monkeypatch):
    packed = {name: packed_layer(pack(bytes(48)), name) for name, pack in maps.COMPRESSORS.items()}
    for package in "backports", "compression":
        monkeypatch.setitem(sys.modules, package, None)
    assert load(tmx(packed["zlib"])).bounds == load(tmx(packed["gzip"])).bounds
    with pytest.raises(LevelError, match=r"cannot read zstd .*; save with zlib"):
        load(tmx(packed["zstd"]))


@pytest.mark.parametrize("count", [0, 11, 13])
def test_a_wrong_cell_count(load, count):
    layers = [packed_layer(pack(bytes(4 * count)), name) for name, pack in maps.COMPRESSORS.items()]
    layers.append(raw_layer(f'<data encoding="csv">{",".join("1" * count)}</data>'))
    layers.append(raw_layer(f"<data>{'<tile/>' * count}</data>"))
    for content in [*map(tmx, layers), tmj({"type": "tilelayer", "data": [0] * count})]:
        with pytest.raises(LevelError, match="wrong cell count"):
            load(content)


@pytest.mark.parametrize("compression", ["zlib", "zstd"])
def test_decompression_stops_at_the_size_of_the_layer(load, compression):
    content = tmx(packed_layer(maps.COMPRESSORS[compression](bytes(30_000_000)), compression))
    tracemalloc.start()
    try:
        with pytest.raises(LevelError, match="holds more than the 12 cells"):
            load(content)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "doctype",
    [
        '[<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]',
        '[<!ENTITY b SYSTEM "other.txt">]',
        '[<!ATTLIST object name CDATA "ha">]',
        'SYSTEM "other.txt"',
    ],
)
def test_entities_are_never_expanded(load, doctype):
    content = tmx("&b;").replace("?>", f"?><!DOCTYPE map {doctype}>")
    with pytest.raises(LevelError, match="are not expanded"):
        load(content, {"other.txt": '<!ENTITY b "ha">'})


@pytest.mark.parametrize(
    "linked",
    [
        {"a.tx": f"<template>{using('./a.tx')}</template>"},
        {
            "a.tx": f"<template>{using('b.tj')}</template>",
            "b.tj": '{"object": {"template": "a.tx"}}',
        },
        {
            "a.tx": '<template><tileset firstgid="1" source="t.tsx"/><object gid="1"/></template>',
            "t.tsx": tileset(shaped_tile(using("a.tx"))),
        },
    ],
)
def test_a_template_cycle(load, linked):
    with pytest.raises(LevelError, match=r"'(\./)?a\.tx': a template cycle"):
        load(tmx(object_layer(using("a.tx"))), linked)


@pytest.mark.parametrize("depth", [70, 20_000])
def test_deep_nesting_of_any_kind(load, depth):
    nested_class = '<properties><property name="a" type="class">' * depth
    nested_class += "</property></properties>" * depth
    groups = '{"type": "group", "layers": [' * depth + "]}" * depth
    value = {"type": "objectgroup", "properties": [{"name": "a", "value": "HERE"}]}
    for content in [
        tmx("<group>" * depth + "</group>" * depth),
        tmx(object_layer(nested_class)),
        tmj("HERE").replace('"HERE"', groups),
        tmj(value).replace('"HERE"', "[" * depth + "]" * depth),
    ]:
        with pytest.raises(LevelError, match="over the limit of 64 levels of nesting"):
            load(content)


def test_a_long_chain_of_templates(load):
    linked = {f"{n}.tx": f"<template>{using(f'{n + 1}.tx')}</template>" for n in range(70)}
    with pytest.raises(LevelError, match="levels of nesting"):
        load(tmx(object_layer(using("0.tx"))), linked)


def test_a_huge_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.tmx", "wb") as file:
        file.truncate(_limits.FILE_BYTES.most + 1)
    with pytest.raises(LevelError, match="bytes in a level's files"):
        load_level(tmp_path / "huge.tmx", solid=[])


def test_a_huge_grid_is_refused_before_it_is_made(load):
    layer = maps.ldtk_layer("Old", "IntGrid", intGrid=[], __cWid=10**6, __cHei=10**6)
    for content in [
        tmx(packed_layer(b"", "zlib", width=10**6, height=10**6)),
        tmx(packed_layer(b"", "", width=10**12, height=0)),
        maps.ldtk(maps.ldtk_level(layer)),
    ]:
        with pytest.raises(LevelError, match="cells in one layer"):
            load(content)
    with pytest.raises(LevelError, match="cells in one layer"):
        Level.from_text("#" * 5000 + "\n." * 5000)


HEAVY_TEMPLATE = (
    f"<template><object>{maps.properties(**dict.fromkeys('abcdefghij', 1))}</object></template>"
)
SQUARE = [[1] * 10] * 10


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("XML_ELEMENTS", tmx("<unknown/>" * 200)),
        ("JSON_CONTAINERS", tmj(unknown=[[]] * 200)),
        ("PARTS", tmx("<group>" + object_layer() * 100 + "</group>", object_layer() * 100)),
        ("NAME_LENGTH", tmx(object_layer(name="a" * 200))),
        ("CELLS", tmx(tile_layer([[0]]))),
        ("FILLED_CELLS", tmx(tile_layer(SQUARE) * 2)),
        ("THINGS", tmx(object_layer("<object/>" * 100) * 2)),
        ("THINGS", tmx(tile_layer([list(range(200))]))),
        ("PROPERTIES", tmx(object_layer(using("heavy.tx") * 20))),
        ("POINTS", tmx(tile_layer(SQUARE), tilesets=tileset(shaped_tile(zigzag(3))))),
        ("POLYGON_POINTS", tmx(object_layer(zigzag(200)))),
        ("SHAPES", tmx(tile_layer(SQUARE), tilesets=tileset(shaped_tile(zigzag(3, "polyline"))))),
    ],
    ids=lambda value: value if value in LIMITS else "",
)
def test_each_limit_counts_the_whole_level(load, monkeypatch, name, content):
    load(content, {"heavy.tx": HEAVY_TEMPLATE})
    monkeypatch.setattr(_limits, name, LIMITS[name]._replace(most=150))
    with pytest.raises(LevelError, match=f"over the limit of 150 {LIMITS[name].what}"):
        load(content)


def test_a_file_that_is_linked_many_times_is_paid_for_once(load, monkeypatch):
    monkeypatch.setattr(_limits, "FILE_BYTES", _limits.Limit(20_000, "bytes"))
    template = json.dumps({"object": {"name": "a" * 5000}})
    spellings = [using("./" * n + "a.tj") for n in range(10)]
    assert len(load(tmx(object_layer(*spellings)), {"a.tj": template}).objects) == 10


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs/reference.md").read_text(encoding="utf-8")
    for limit in LIMITS.values():
        assert f"| {limit.most:,} | {limit.what}" in manual
