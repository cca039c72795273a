import copy
import pickle

import pytest

from swept.levels import Level, LevelError, LevelObject, load_level
from tests.levels.maps import shape_boxes, write
from tests.levels.samples import SAMPLES


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_level_survives_without_its_files_or_its_selectors(tmp_path, sample):
    path = write(tmp_path, SAMPLES[sample])
    level = load_level(path, solid=lambda item: item.box[0] >= 8, one_way={"up": {"value": 1}})
    data = pickle.dumps(level)
    path.unlink()
    loaded = pickle.loads(data)
    assert loaded.find({}) == level.find({})
    assert shape_boxes(loaded) == shape_boxes(level)
    assert loaded.source(0) == level.source(0)
    assert (loaded.summary(), repr(loaded)) == (level.summary(), repr(level))
    assert b"swept.levels._" not in data


def test_changes_to_the_world_are_kept_and_a_deep_copy_is_separate():
    level = Level.from_text("##")
    level.world.remove([0])
    twin = copy.deepcopy(level)
    level.world.remove([1])
    assert (len(level.world), len(twin.world), twin.source(1).cell) == (0, 1, (1, 0))


def test_objects_are_values():
    (start,) = Level.from_text("S").objects
    assert {start} == {pickle.loads(pickle.dumps(start))}
    assert repr(start) == (
        "LevelObject(name='S', type='S', layer='objects', box=(0.0, 0.0, 16.0, 16.0))"
    )
    with pytest.raises(AttributeError):
        start.name = "E"


@pytest.mark.parametrize("kind", [Level, LevelObject])
def test_an_unknown_or_damaged_state_is_refused(kind):
    with pytest.raises(ValueError, match="format version 99"):
        kind.__new__(kind).__setstate__((99, {}))
    for state in ("text", (1, {}), (1, None)):
        with pytest.raises(ValueError, match="is damaged"):
            kind.__new__(kind).__setstate__(state)


def test_an_error_can_come_back_from_another_process(tmp_path):
    with pytest.raises(LevelError) as caught:
        load_level(tmp_path / "gone.tmx", solid=[])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), str(error)) == (caught.type, str(caught.value))
