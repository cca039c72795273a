"""The tour notebook and the process-pool example run as shipped."""

import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import swept
from tests.explore.rooms import DOCS, tiled_map


@pytest.fixture(autouse=True)
def _children_import_this_swept(monkeypatch):
    folders = [str(Path(swept.__file__).parents[1]), os.environ.get("PYTHONPATH")]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, folders)))


def run(*arguments):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def shown_in(notebook):
    """For each step after the imports, how many pictures it shows, and its text."""
    _imports, *steps = (c.outputs for c in nbformat.read(notebook, 4).cells if "outputs" in c)
    shown = []
    for outputs in steps:
        data = [output.get("data") or {"text/plain": output.text} for output in outputs]
        texts = [item["text/plain"] for item in data if "image/png" not in item]
        shown.append((len(data) - len(texts), "".join(texts)))
    return shown


def test_the_tour_runs_and_is_stored_with_a_picture_for_every_step(tmp_path, monkeypatch):
    source, result = DOCS / "tour.ipynb", tmp_path / "tour.ipynb"
    monkeypatch.delenv("MPLBACKEND", raising=False)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    # In its own process, so that the kernel's threads and event loop stay out of the other tests.
    execute = (
        "import sys, nbclient, nbformat; source, folder, result = sys.argv[1:];"
        "nbformat.write(nbclient.execute(nbformat.read(source, 4), cwd=folder), result)"
    )
    run("-c", execute, source, DOCS, result)

    steps = shown_in(result)
    assert all(pictures == 1 for pictures, _ in steps)
    assert "Warning" not in "".join(text for _, text in steps)
    assert "Ground: 348 cells: 348 solid\nPlatforms" in "".join(text for _, text in steps)
    assert [pictures for pictures, _ in shown_in(source)] == [1] * len(steps)
    for *_, (_, coins), (_, finishers) in steps, shown_in(source):
        assert coins.endswith("40: 8, 56: 12}")
        first, *_, last = json.loads(finishers)
        assert last > first + 10


def test_check_many_finds_each_levels_lowest_jump(tmp_path):
    paths = []
    for empty_rows in (0, 2, 6):
        paths.append(tmp_path / f"{empty_rows}.tmx")
        paths[-1].write_text(tiled_map(f"#### #.c# {'#..# ' * empty_rows} #SE# ####"))
    verdicts = run(DOCS / "examples/check_many.py", *paths).splitlines()
    assert [line.rpartition(": ")[2] for line in verdicts] == [
        "needs a jump of 32",
        "needs a jump of 48",
        "never passes",
    ]
