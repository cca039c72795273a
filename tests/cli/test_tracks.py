"""`[[tracks]]` in the settings file."""

import json
from pathlib import Path

import pytest

from tests.cli.commands import FERRY, FERRY_SETTINGS, PIT, box, point, task_of, with_objects

STILL, TRACK = FERRY_SETTINGS.split("[[tracks]]")


@pytest.fixture
def check(swept):
    def run(settings=FERRY_SETTINGS, objects=FERRY, flags="", drawing=PIT):
        Path("a.tmx").write_text(with_objects(drawing, *objects))
        Path("a.toml").write_text(settings)
        status, out, err = swept(f"check a.tmx --config a.toml {flags}")
        return status, out + err

    return run


def tracks_as_set():
    return task_of("a.tmx", "a.toml").level.world._tracks()


def test_a_ferry_carries_the_hero_only_if_it_has_its_track(check):
    assert check() == (0, "a.tmx: PASS: 1 of 1 goal reached, 0 leaks, with 1 track\n")
    status, said = check(STILL)
    assert (status, "missed 'exit'" in said, "'pier' in 'Things'" in said) == (1, True, True)
    assert check(objects=(FERRY[0], point("pier", 64, 48)))[0] == 1
    assert json.loads(check(flags="--json")[1])["levels"][0]["tracks"] == 1


@pytest.mark.parametrize(
    ("edit", "timing"),
    [
        (("", ""), (2, "bounce", 0)),
        (('"pace"', '90\nloop = "cycle"\nwait = 12'), (1.5, "cycle", 12)),
        (('"pace"', '"PACE"\nwait = "pace"'), (2, "bounce", 120)),
        (('"pace"', f'"pace"\n[[tracks]]{TRACK}wait = 5'), (2, "bounce", 5)),
    ],
    ids=["property", "number", "wait", "last wins"],
)
def test_speed_follows_fps_and_wait_is_in_frames(check, edit, timing):
    check(FERRY_SETTINGS.replace(*edit), flags="--max-states 1")
    (track,) = tracks_as_set()
    assert (track["speed"], track["loop"], track["wait"]) == timing
    assert track["points"] == [(64, 50), (192, 50)]


def test_a_polygon_is_a_cycle_unless_the_settings_say_otherwise(check):
    ring = '<object name="pier" x="64" y="50"><polygon points="0,0 128,0 64,8"/></object>'
    for more, loop in (("", "cycle"), ('loop = "bounce"', "bounce")):
        check(FERRY_SETTINGS + more, (FERRY[0], ring), "--max-states 1")
        assert tracks_as_set()[0]["loop"] == loop


def test_a_hazard_with_a_track_moves_though_nothing_made_it_a_sensor(check):
    settings = FERRY_SETTINGS.replace('["Ground", "ferry"]', '"Ground"').replace("spikes", "ferry")
    hall, saw = "####### #.....# #S...E# #######", box("ferry", 48, 16, 8, 32, path="to", pace=120)
    assert check(settings, (saw, point("to", 48, -24)), drawing=hall)[0] == 0
    assert check(settings, (saw, point("to", 48, 12)), drawing=hall)[0] == 1


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (('speed = "pace"', ""), "[[tracks]] has no speed, which is a number, or the name of"),
        (('path = "path"', ""), "[[tracks]] has no path"),
        (('what = "ferry"', ""), "[[tracks]] has no what"),
        (('"pace"', "0"), "speed in [[tracks]] must be positive"),
        (('"pace"', "nan"), "speed in [[tracks]] must be positive"),
        (('"pace"', "true"), "speed in [[tracks]] must be a number"),
        (('"pace"', "1\nwait = -1"), "wait in [[tracks]] must be zero or positive"),
        (('"pace"', '1\nloop = "pingpong"'), 'must be "bounce" or "cycle", got \'pingpong\''),
        (('"pace"', "1\nwaits = 1"), "unknown setting 'waits' in [[tracks]]; did you mean 'wait'?"),
        (('"pace"', '1\ngoals = "c"'), "goals is under [[tracks]]; move it above the first table"),
        (("[[tracks]]", "[tracks]"), "begin each track with [[tracks]], in double brackets"),
        (('"path"', "[[0, 0], [9, 9]]"), "path in [[tracks]] must be the name of their property"),
        (('what = "ferry"', "what = 3"), "what in [[tracks]] must be a name"),
        (('what = "ferry"', 'what = "fery"'), "tracks: 'fery' matches nothing (did you mean"),
        (
            ('"path"', '"route"'),
            "tracks: 'ferry' at (48.0, 48.0): it has no property 'route', only",
        ),
        (('"pace"', '"speed"'), "it has no property 'speed', only 'path', 'pace'"),
        (('"pace"', '"path"'), "its property 'path' must be a positive number, got 'pier'"),
        (('"path"', '"pace"'), "its property 'pace' is '120', which refers to nothing"),
        ((', "ferry"]', "]"), "it has no shape to move; give it an area, and select it with"),
    ],
    ids=range(19),
)
def test_a_bad_track_is_explained(check, edit, message):
    status, said = check(FERRY_SETTINGS.replace(*edit))
    assert (status, said.count("\n")) == (2, 1)
    assert message in said


def test_a_polyline_with_no_length_names_its_object(check):
    dot = '<object name="pier" x="64" y="50"><polyline points="0,0 0,0"/></object>'
    status, said = check(objects=(FERRY[0], dot))
    assert (status, "'ferry' at (48.0, 48.0): points: they are all the same" in said) == (2, True)


def test_without_strict_a_level_may_have_no_such_platform(check):
    said = check(objects=(), flags="--no-strict")[1]
    assert "matched nothing: solid 'ferry', tracks 'ferry'" in said
