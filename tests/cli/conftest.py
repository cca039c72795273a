import importlib
import shlex
import sys
import textwrap
from pathlib import Path

import pytest

from swept.cli import main
from tests.cli.commands import GOOD, HIGH_COIN, HOLED, SETTINGS
from tests.explore.rooms import tiled_map


@pytest.fixture
def swept(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder of maps; gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    for name, text in {"good": GOOD, "high": HIGH_COIN, "holed": HOLED}.items():
        Path(f"{name}.tmx").write_text(tiled_map(text))
    Path("s.toml").write_text(SETTINGS, encoding="utf-8")

    def run(line):
        return main(shlex.split(line)), *capsys.readouterr()

    return run


@pytest.fixture
def write_module(monkeypatch):
    """Writes the user's own `game.py`, which no later test will see."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def write(code, folder="."):
        sys.modules.pop("game", None)
        Path(folder, "game.py").write_text(textwrap.dedent(code))
        importlib.invalidate_caches()

    yield write
    sys.modules.pop("game", None)
