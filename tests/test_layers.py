"""Imports among the Python packages point one way."""

import ast
from pathlib import Path

import pytest

import swept

# Each may import only those before it.
ORDER = ["_plot", "levels", "_hero", "_draw", "_explore", "_cli"]
HOMES = {name: home for home, names in swept._LAZY.items() for name in names}


def packages_imported(source, package):
    """Wherever the import stands, and whether it names the package or a public name from it."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = ["swept", package][: 3 - node.level] if node.level else []
            names += [".".join(filter(None, [*base, node.module, a.name])) for a in node.names]
    inner = {name.split(".")[1] for name in names if name.startswith("swept.")}
    return {HOMES.get(name, name) for name in inner}


@pytest.mark.parametrize("package", ORDER[:-1])
def test_no_package_imports_one_above_it(package):
    files = list(Path(swept.__file__).with_name(package).glob("*.py"))
    assert files
    above = set(ORDER[ORDER.index(package) + 1 :])
    for file in files:
        assert not packages_imported(file.read_text(encoding="utf-8"), package) & above, file


@pytest.mark.parametrize(
    "source",
    [
        "import swept.levels._model",
        "from swept import Level",
        "from ..levels import Level",
        "def late():\n    from swept import levels",
    ],
)
def test_every_spelling_of_an_import_is_seen(source):
    assert packages_imported(source, "_plot") == {"levels"}
