"""Every version of every pickle opens, and fields can be added without a new one."""

import base64
import json
import pickle

import pytest

import swept
from swept import _pickles
from tests.python.pickle_samples import STORE, portable, samples, state_of

STORED = json.loads(STORE.read_text(encoding="utf-8"))
SAMPLES = samples()


def restored(name, state):
    kind = getattr(swept, name)
    if hasattr(kind, "_restore"):
        return kind._restore(*state)
    result = kind.__new__(kind)
    result.__setstate__(state)
    return result


def test_every_type_outside_the_levels_has_a_sample():
    stored_with_the_levels = {"Level", "LevelObject", "Reach"}
    stored_with_the_levels |= {"Hero", "TopDownHero", "Player", "Players"}
    assert set(_pickles.FORMATS) - set(SAMPLES) <= stored_with_the_levels


@pytest.mark.parametrize("name", SAMPLES)
def test_every_version_is_stored_and_opens_whole(name):
    for version in range(1, _pickles.FORMATS[name].version + 1):
        opened = pickle.loads(base64.b64decode(STORED[name][str(version)]))
        assert portable(opened) == portable(SAMPLES[name])


@pytest.mark.parametrize("name", SAMPLES)
def test_what_cannot_be_opened_whole_is_refused(name):
    version, fields = state_of(SAMPLES[name])
    with pytest.raises(ValueError, match=f"version {version + 1}.*newer swept"):
        restored(name, (version + 1, fields))
    with pytest.raises(ValueError, match=r"field 'spin'.*newer swept"):
        restored(name, (version, fields | {"spin": 0}))
    for missing in _pickles.FORMATS[name].required:
        with pytest.raises(ValueError, match=f"swept.{name} is damaged"):
            restored(name, (version, {key: fields[key] for key in fields if key != missing}))


def without_fields(name, later, monkeypatch):
    """The sample, from a pickle made before the `later` fields existed."""
    form = _pickles.FORMATS[name]
    monkeypatch.setitem(_pickles.FORMATS, name, form._replace(required=()))
    version, fields = state_of(SAMPLES[name])
    return restored(name, (version, {key: fields[key] for key in fields if key not in later}))


def test_a_field_that_is_newer_than_a_pickle_gets_its_default(monkeypatch):
    later = ("next_delta", "on_wall", "floor_id", "sensed")
    move = without_fields("Move", later, monkeypatch)
    assert [getattr(move, name) for name in later] == [(0, 0), False, None, ()]
    assert move.position == (4, 1)
    moves = without_fields("Moves", later, monkeypatch)
    wanted = [[[0, 0]] * 2, [False] * 2, [-1] * 2, []]
    assert [getattr(moves, name).tolist() for name in later] == wanted
    assert moves.sensed.shape == (0, 2)
    shape = without_fields("Shape", ("radius", "one_way"), monkeypatch)
    assert (shape.radius, shape.one_way) == (0, None)
