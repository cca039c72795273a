"""A pushed body drops into a gap that it fits, at any speed, and follows a floor downhill."""

import pytest

import swept

from .mirrors import Scene, in_every_mirror, near

TILE = (16, 16)
SPEEDS = [1, 1.5, 2.7, 7, 23, 70]
PUSHERS = ["platform", "body"]


def ground_with_a_pit(mirror, width=16, depth=16, up=(0, 1)):
    """The pit starts at x = 64."""
    scene = Scene(mirror, up)
    scene.box(-99, -depth, 64, 0)
    scene.box(64 + width, -depth, 400, 0)
    scene.box(-99, -depth - 16, 400, -depth)
    return scene


def pusher_of(scene, kind, face):
    """It is wider than any pit, so that it never drops in itself."""
    if kind == "platform":
        return scene.box(face - 30, 0, face, 14)
    return scene.body((face - 30, 0), span=(30, 14))


def push(scene, pusher, listed, speed, distance):
    for _ in range(int(-(-distance // speed))):
        assert not scene.move([pusher, *listed], [(speed, 0)] + [(0, -4)] * len(listed)).crushed


@in_every_mirror
@pytest.mark.parametrize("kind", PUSHERS)
@pytest.mark.parametrize("speed", SPEEDS)
@pytest.mark.parametrize("listed", [False, True])
def test_a_crate_drops_into_a_pit_of_its_own_size(mirror, kind, speed, listed):
    scene = ground_with_a_pit(mirror)
    pusher, crate = pusher_of(scene, kind, 59), scene.body((59, 0), span=TILE, pushable=True)
    push(scene, pusher, [crate] * listed, speed, 12)
    assert scene.corners(crate) == near((64, -16))
    assert scene.corners(pusher)[0] + 30 >= 71 - 1e-9, "the pusher goes on over it"


@in_every_mirror
@pytest.mark.parametrize("kind", PUSHERS)
@pytest.mark.parametrize("speed", [2.7, 23])
def test_a_ball_drops_into_a_pit_that_it_fits(mirror, kind, speed):
    scene = ground_with_a_pit(mirror, width=17)
    pusher, ball = pusher_of(scene, kind, 50), scene.body((50, 0), "circle", TILE, pushable=True)
    push(scene, pusher, [ball], speed, 46)
    assert scene.corners(ball) == near((64.5, -16), 0.5 + 1e-9)


@in_every_mirror
@pytest.mark.parametrize("kind", PUSHERS)
@pytest.mark.parametrize(("width", "depth"), [(20, 16), (16, 100)])
def test_one_push_right_across_a_pit_drops_a_crate_by_its_height(mirror, kind, width, depth):
    scene = ground_with_a_pit(mirror, width, depth)
    pusher, crate = pusher_of(scene, kind, 59), scene.body((59, 0), span=TILE, pushable=True)
    push(scene, pusher, [], 30, 30)
    x, y = scene.corners(crate)
    assert 64 <= x <= 48 + width
    assert y == pytest.approx(-16)


@in_every_mirror
@pytest.mark.parametrize("kind", PUSHERS)
@pytest.mark.parametrize("speed", [1, 30])
@pytest.mark.parametrize(
    ("width", "up"), [(15.99, (0, 1)), (16, (0, 0))], ids=["narrow", "top-down"]
)
def test_a_crate_passes_what_it_cannot_drop_into(mirror, kind, speed, width, up):
    scene = ground_with_a_pit(mirror, width, up=up)
    pusher, crate = pusher_of(scene, kind, 59), scene.body((59, 0), span=TILE, pushable=True)
    push(scene, pusher, [], speed, 30)
    assert scene.corners(crate) == near((89, 0))


@in_every_mirror
@pytest.mark.parametrize("kind", PUSHERS)
@pytest.mark.parametrize("speed", [3, 12])
def test_the_first_crate_fills_the_pit_and_the_second_crosses_it(mirror, kind, speed):
    scene = ground_with_a_pit(mirror)
    pusher = pusher_of(scene, kind, 43)
    crates = [scene.body((x, 0), span=TILE, pushable=True) for x in (43, 59)]
    push(scene, pusher, crates, speed, 48)
    assert scene.corners(crates) == near([(91, 0), (64, -16)])


@in_every_mirror
@pytest.mark.parametrize("kind", PUSHERS)
def test_a_crate_in_the_air_is_not_drawn_down(mirror, kind):
    scene = ground_with_a_pit(mirror)
    pusher, crate = pusher_of(scene, kind, 59), scene.body((59, 2), span=TILE, pushable=True)
    push(scene, pusher, [], 30, 30)
    assert scene.corners(crate) == near((89, 2))


@in_every_mirror
@pytest.mark.parametrize("speed", SPEEDS)
@pytest.mark.parametrize(("width", "drops"), [(16, True), (15.99, False)])
def test_carry_drops_a_crate_into_a_pit(mirror, speed, width, drops):
    scene = ground_with_a_pit(mirror, width)
    pusher, corner = pusher_of(scene, "platform", 59), (59, 0)
    frames = int(-(-12 // speed))
    for _ in range(frames):
        corner, crushed = scene.carry(pusher, (speed, 0), corner, TILE)
        assert not crushed
    assert corner == near((64, -16) if drops else (59 + frames * speed, 0))


@pytest.mark.parametrize("down", [1, -1])
@pytest.mark.parametrize("speed", [1, 1.5, 2, 2.5, 3])
def test_a_player_pushes_a_crate_into_a_pit(down, speed):
    scene = ground_with_a_pit("plain" if down < 0 else "y")
    crate = scene.body((32, 0), span=TILE, pushable=True)
    hero = swept.Hero(size=(12, 14), run_speed=speed, jump_height=40, gravity=0.4)
    player = hero.spawn(scene.world, (0, 0 if down < 0 else -14))
    for _ in range(int(100 / speed)):
        scene.world.move_together(crate, (0, 4 * down))
        player.update(1)
    assert scene.corners(crate) == near((64, -16))
    assert player.position[0] > 80


def hillside(mirror, drop):
    """Level up to x = 0, and then down by `drop` in every 100."""
    scene = Scene(mirror, up=(0, 1))
    scene.segment((-99, 0), (0, 0))
    scene.segment((0, 0), (200, -2 * drop))
    return scene, scene.box(-30, -400, 0, 100)


@in_every_mirror
@pytest.mark.parametrize("how", ["carry", "listed", "unlisted"])
@pytest.mark.parametrize(
    ("drop", "speed", "end"),
    [(50, 6, (6, -3)), (50, 60, (60, -30)), (100, 6, (6, -6)), (200, 6, (6, 0))],
)
def test_a_platform_pushes_a_crate_down_a_floor_but_not_down_a_wall(mirror, how, drop, speed, end):
    scene, wall = hillside(mirror, drop)
    if how == "carry":
        corner, _ = scene.carry(wall, (speed, 0), (0, 0), (10, 14))
    else:
        crate = scene.body((0, 0), span=(10, 14))
        listed = [crate] if how == "listed" else []
        scene.move([wall, *listed], [(speed, 0)] + [(0, 0)] * len(listed))
        corner = scene.corners(crate)
    assert corner == near(end)


@in_every_mirror
@pytest.mark.parametrize("form", ["box", "circle"])
@pytest.mark.parametrize("kind", PUSHERS)
def test_a_row_that_is_pushed_downhill_stays_on_the_floor(mirror, form, kind):
    scene, wall = hillside(mirror, 25)
    ids = [scene.body((x, 0), form, pushable=True) for x in (-40, -30, -20)]
    scene.world.remove(wall)
    pusher = (
        scene.box(-60, -400, -40, 100)
        if kind == "platform"
        else scene.body((-50, 0), span=(10, 30))
    )
    for _ in range(20):
        assert not scene.move([pusher], (5, 0)).crushed
        assert scene.world.copy().move_together(ids, (0, 0)).on_floor.all()
    assert scene.corners(ids)[0, 0] > 50
