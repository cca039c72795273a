"""Includes point one way, and only the binding knows Python."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

CSRC = Path(__file__).parents[2] / "csrc"
# A folder may include itself, and those in earlier layers.
LAYERS = [
    "base",
    "lanes",
    "geometry",
    "tree",
    "ground world",
    "contact",
    "cast mover",
    "step",
    "hero",
    "explore",
    "batch",
    "python",
]
LAYER_OF = {folder: n for n, layer in enumerate(LAYERS) for folder in layer.split()}
SOURCES = {
    path.relative_to(CSRC).as_posix(): path.read_text(encoding="utf-8")
    for path in CSRC.rglob("*.[ch]")
}
INCLUDES = {name: re.findall(r'#include "(.+)"', text) for name, text in SOURCES.items()}


def folder(name):
    return name.split("/")[0]


def folders_with(pattern):
    return {folder(name) for name, text in SOURCES.items() if re.search(pattern, text)}


def test_includes_point_down():
    upward = [
        (name, header)
        for name, headers in INCLUDES.items()
        for header in headers
        if folder(header) != folder(name) and LAYER_OF[folder(header)] >= LAYER_OF[folder(name)]
    ]
    assert upward == []


def test_no_header_includes_itself_through_others():
    assert set(TopologicalSorter(INCLUDES).static_order()) == set(SOURCES)


def test_only_the_binding_knows_python():
    assert folders_with(r"<Python\.h>") == {"python"}


def test_only_the_lanes_use_intrinsics():
    assert folders_with(r"\b(_mm\d*_\w+|v\w+q_[fu]\d\d)\(") == {"lanes"}
