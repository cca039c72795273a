"""Files as people save them, and files that must not be opened."""

import json
import os
import subprocess
import sys
import unicodedata

import pytest

from swept.levels import LevelError, load_level
from tests.levels.maps import ldtk, object_layer, shape_boxes, tile_layer, tileset, tmj, tmx, write
from tests.levels.samples import SAMPLES

DOCTYPE = '?>\n<!DOCTYPE map SYSTEM "absent/map.dtd">'


def declaring(encoding, text):
    return text.replace('encoding="UTF-8"', f'encoding="{encoding}"')


SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: declaring("UTF-16", text).encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + declaring("UTF-16", text)).encode("utf-16-be"),
    "utf-16 without a mark": lambda text: declaring("UTF-16", text).encode("utf-16-le"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "blank lines first": lambda text: "\n \n" + text,
    "doctype": lambda text: text.replace("?>", DOCTYPE),
    "backslashes": lambda text: text.replace("tiles/", "tiles\\\\").replace("world/", "world\\\\"),
    "paths in another case": lambda text: text.replace("tiles/for", "TILES/For"),
    "paths with split accents": lambda text: text.replace(
        "forêt.tsx", unicodedata.normalize("NFD", "forêt.tsx")
    ),
    "declared latin-1": lambda text: (
        text.replace("UTF-8", "ISO-8859-1").encode("latin-1") if "<?xml" in text else text
    ),
}


def content_of(path):
    level = load_level(path, solid={})
    return level.find({}), shape_boxes(level)


def wanting(source):
    return tmx(tilesets=f'<tileset firstgid="1" source="{source}"/>')


@pytest.mark.parametrize("sample", ["tmx", "tmj", "ldtkl"])
@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_reads_the_same(tmp_path, sample, way):
    files = SAMPLES[sample]
    saved = write(tmp_path / "saved", {name: SAVED[way](text) for name, text in files.items()})
    assert content_of(saved) == content_of(write(tmp_path / "plain", files))


@pytest.mark.parametrize("sample", ["tmx", "tmj", "ldtk"])
@pytest.mark.parametrize("name", ["LEVEL.TMX", "level.json", "level", "уровень 1.ldtk"])
def test_the_files_name_does_not_matter(tmp_path, sample, name):
    path = write(tmp_path, SAMPLES[sample])
    expected = content_of(path)
    assert content_of(str(path.rename(tmp_path / name))) == expected


def test_a_linked_file_with_an_accent_is_found_in_an_ascii_locale(tmp_path):
    code = "import swept.levels, sys; swept.levels.load_level(sys.argv[1], solid='slope')"
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", code, write(tmp_path, SAMPLES["tmx"])]
    result = subprocess.run(command, env=ascii_only, capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("declared", "used"),
    [
        ("Shift_JIS", "shift_jis"),
        ("UTF-8", "shift_jis"),
        ("UTF-8", "utf-16"),
        ("UTF-32", "utf-32"),
        ("no-such-encoding", "utf-8"),
        ("hex", "utf-8"),
    ],
)
def test_xml_that_its_parser_refuses_is_told_how_to_be_saved(load, declared, used):
    content = tmx(object_layer('<object name="洞窟"/>'))
    with pytest.raises(LevelError, match='needs saving as UTF-8, with encoding="UTF-8"'):
        load(declaring(declared, content).encode(used))
    assert load(content.encode()).objects[0].name == "洞窟"


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
@pytest.mark.parametrize("home", ["game/t.tsx", "game/T.TSX", "store/t.tsx"])
def test_a_link_out_of_a_linked_folder_is_tried_both_ways(tmp_path, home):
    content = tmx(tile_layer([[1]]), tilesets='<tileset firstgid="1" source="../t.tsx"/>')
    write(tmp_path, {"store/maps/a.tmx": content, home: tileset(name="found"), "game/x": ""})
    (tmp_path / "game/maps").symlink_to(tmp_path / "store/maps")
    assert load_level(tmp_path / "game/maps/a.tmx", solid={}).source(0).tileset == "found"


def test_a_missing_tileset_is_named_with_the_file_that_wants_it(load):
    template = '<template><tileset firstgid="1" source="gone.tsx"/><object gid="1"/></template>'
    chain = r"level\.map: .*template 'a/b\.tx': tileset 'gone\.tsx': no such file: .*a.gone\.tsx"
    with pytest.raises(LevelError, match=chain):
        load(tmx(object_layer('<object template="a/b.tx"/>')), {"a/b.tx": template})


def test_a_missing_map_is_also_a_file_not_found_error(tmp_path):
    with pytest.raises(LevelError, match=r"gone\.tmx: no such file") as caught:
        load_level(tmp_path / "gone.tmx", solid=[])
    assert isinstance(caught.value, FileNotFoundError)


def test_a_path_is_never_a_file_descriptor():
    with pytest.raises(TypeError, match="path must be"):
        load_level(0, solid=[])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"[1, 2]", "neither XML nor a JSON object"),
        (b"\x89PNG\r\n", "neither XML nor a JSON object nor a CSV"),
        ("<map>é</map>".encode("cp1252"), "line 1, column 5; .* needs saving as UTF-8"),
        ('{"name": "é"}'.encode("cp1252"), "needs saving as UTF-8"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (wanting("level.map"), "tileset 'level.map': expected a Tiled tileset, found a Tiled map"),
        (wanting("."), "tileset '.': not a regular file"),
        (wanting("https://maps.invalid/a.tsx"), "only local files"),
        (wanting(r"\\maps.invalid\share\a.tsx"), "only local files"),
    ],
    ids=lambda value: repr(value[-20:]),
)
def test_a_file_that_is_no_level_says_why(load, content, cause):
    with pytest.raises(LevelError, match=cause):
        load(content)


@pytest.mark.parametrize(
    "name", ["a\0b", "\ud800", "a" * 300, "a/" * 5000], ids=lambda n: ascii(n[:3])
)
def test_a_reference_that_can_name_no_file_is_refused(load, name):
    content = {"layers": [], "tilewidth": 1, "tileheight": 1, "tilesets": [{"source": name}]}
    with pytest.raises(LevelError, match="tileset"):
        load(json.dumps(content))


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes and links")
def test_a_pipe_is_refused_without_being_opened(load, tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link.tsx").symlink_to("pipe")
    opened, real_open = [], os.open
    monkeypatch.setattr(
        os, "open", lambda path, *rest: opened.append(path) or real_open(path, *rest)
    )
    with pytest.raises(LevelError, match=r"'link\.tsx': not a regular file"):
        load(wanting("link.tsx"))
    assert [os.path.basename(path) for path in opened] == ["level.map"]


HOSTILE = "a\x1b[31m\x07\x9b\r\n\u202e\u2028z"
ESCAPED = r"a\x1b[31m\x07\x9b\r\n\u202e\u2028z"


@pytest.mark.parametrize(
    "content",
    [
        tmj(tilesets=[{"firstgid": 1, "source": HOSTILE}]),
        tmj({"type": "objectgroup", "name": HOSTILE, "objects": [{"template": HOSTILE}]}),
        tmj({"type": HOSTILE}),
        json.dumps({"maps": [{"fileName": HOSTILE}]}),
        json.dumps({"patterns": [{"regexp": f"[[:{HOSTILE}:]](?P<{HOSTILE}>"}]}),
        ldtk({"identifier": HOSTILE, "externalRelPath": HOSTILE}),
    ],
    ids=["tileset", "template", "layer", "room", "pattern", "ldtk"],
)
def test_an_error_escapes_a_maps_control_characters(load, content):
    with pytest.raises(LevelError) as caught:
        load(content)
    assert ESCAPED in str(caught.value)
    assert str(caught.value).isprintable()


def test_summaries_and_listings_escape_control_characters_and_keep_other_text(load):
    objects = [{"name": HOSTILE, "properties": [{"name": HOSTILE, "value": HOSTILE}]}]
    layers = [
        {"type": "objectgroup", "name": n, "objects": objects} for n in (HOSTILE, "é\u3000洞")
    ]
    level = load(tmj(*layers), solid=[])
    assert level.summary().split("\n") == [
        f"{name}: 1 object: 1 left out (1 {ESCAPED})" for name in (ESCAPED, "é\u3000洞")
    ]
    assert all(line.isprintable() for line in level._listing().split("\n"))
    assert level.objects[0].name == HOSTILE


@pytest.mark.skipif(sys.platform == "win32", reason="needs control characters in a file's name")
def test_the_names_of_files_are_escaped_too(tmp_path):
    path = write(tmp_path, {f"{HOSTILE}.tmx": tmx(), f"{HOSTILE}.tiled-project": "{"})
    with pytest.warns(UserWarning, match="class") as warned, pytest.raises(LevelError) as caught:
        load_level(path)
    assert f"{ESCAPED}.tmx: say what is solid" in str(caught.value)
    assert f"{ESCAPED}.tiled-project: damaged" in str(warned[0].message)
