import pytest

from swept.levels import load_level
from tests.levels.maps import write


@pytest.fixture
def load(tmp_path):
    """Saves a map's text, and the files it links to, then loads it; by default all is solid."""

    def save_and_load(content, linked=None, **options):
        path = write(tmp_path, {"level.map": content, **(linked or {})})
        return load_level(path, **{"solid": {}, "strict": bool(options)} | options)

    return save_and_load
