import inspect
import shutil

import pytest

import swept
from tests.native.building import ROOT
from tests.round.native import Geometry


@pytest.fixture(scope="session")
def geometry(tmp_path_factory):
    compiler = shutil.which("cc")
    if not compiler or not (ROOT / "csrc").is_dir():
        pytest.skip("needs the C sources and cc")
    return Geometry(compiler, tmp_path_factory.mktemp("round"))


@pytest.fixture(scope="session")
def calls(request):
    """What holds the pair functions that take a radius."""
    is_public = "radius" in inspect.signature(swept.box_box_sweep).parameters
    return swept if is_public else request.getfixturevalue("geometry")
