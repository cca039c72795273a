import shutil

import pytest

from tests.geometry.native import Geometry
from tests.native.building import ROOT


@pytest.fixture(scope="session")
def geometry(tmp_path_factory):
    compiler = shutil.which("cc")
    if not compiler or not (ROOT / "csrc").is_dir():
        pytest.skip("needs the C sources and cc")
    return Geometry(compiler, tmp_path_factory.mktemp("round"))
