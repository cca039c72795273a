"""move_batch gives what move does, bit for bit."""

import numpy as np
import pytest

from .scenes import UP, Scene, any_size, clutter, room, seeded

FIELDS = ("position", "next_delta", "on_floor", "on_wall", "on_ceiling", "stuck", "floor_normal")


def crowd(rng, count, up=UP):
    """A world, and bodies of which some rest, some fly and some are buried."""
    world = Scene(room(-16, -16, 144, 144) + clutter(rng, 24, one_way=0.2, sensor=0.3), up=up).world
    position = np.array([[rng.uniform(0, 120), rng.uniform(0, 120)] for _ in range(count)])
    size = np.array([any_size(rng) for _ in range(count)])
    position[::2] = world.move_batch(position[::2], size[::2], (0, -200)).position
    delta = np.array([[rng.uniform(-30, 30), rng.choice([0, -0.5, 9, -30])] for _ in range(count)])
    return world, position, size, delta


def assert_same(moves, singles):
    for field in FIELDS:
        expected = np.array([getattr(move, field) for move in singles])
        assert getattr(moves, field).tobytes() == expected.tobytes(), field
    floor_ids = [-1 if move.floor_id is None else move.floor_id for move in singles]
    assert moves.floor_id.ravel().tolist() == floor_ids
    contacts = [(row, *contact) for row, move in enumerate(singles) for contact in move.contacts]
    assert moves.contacts.tolist() == [[row, i] for row, i, _ in contacts]
    assert moves.contact_normals.tobytes() == np.array([c[2] for c in contacts]).tobytes()
    assert moves.sensed.tolist() == [[row, i] for row, m in enumerate(singles) for i in m.sensed]


@pytest.mark.parametrize(
    ("up", "options"),
    [
        (UP, {}),
        (UP, {"step_height": 5, "max_slope": 60, "drop_through": True}),
        ((0, -1), {"stick": False}),
        (UP, {"response": "stop"}),
        (UP, {"response": "bounce", "restitution": 0.7}),
        ((0, 0), {}),
    ],
    ids=str,
)
def test_every_thread_count_gives_the_scalar_answers(up, options):
    rng = seeded("batch", up, options)
    world, position, size, delta = crowd(rng, 2500, up)
    ignore = np.array([rng.randrange(-1, 28) for _ in position])
    singles = [
        world.move(*row, ignore=None if i < 0 else i, **options)
        for *row, i in zip(
            position.tolist(), size.tolist(), delta.tolist(), ignore.tolist(), strict=True
        )
    ]
    for threads in (1, 2, 3, 8, None):
        moves = world.move_batch(position, size, delta, ignore=ignore, threads=threads, **options)
        assert_same(moves, singles)
    assert len(moves.contacts) > 1000
    assert len(moves.sensed) > 100


def test_every_instruction_set_gives_the_scalar_answers(isa):
    world, *bodies = crowd(seeded("isa"), 300)
    assert_same(world.move_batch(*bodies), [world.move(*row) for row in zip(*bodies, strict=True)])


def test_rows_broadcast_and_are_numbered_in_c_order():
    world, position, _, delta = crowd(seeded("broadcast"), 12)
    moves = world.move_batch(position[:, None], (4, 4), delta[:5])
    assert (moves.position.shape, moves.on_floor.shape) == ((12, 5, 2), (12, 5))
    assert_same(moves, [world.move(p, (4, 4), d) for p in position for d in delta[:5]])


def test_a_result_can_be_fed_back_into_itself():
    world, position, size, delta = crowd(seeded("out"), 200)
    moves = world.move_batch(position, size, delta)
    for _ in range(3):
        singles = [
            world.move(*row) for row in zip(moves.position, size, moves.next_delta, strict=True)
        ]
        assert world.move_batch(moves.position, size, moves.next_delta, out=moves) is moves
        assert_same(moves, singles)


def test_no_rows():
    moves = Scene([]).world.move_batch(np.empty((0, 2)), (1, 1), (0, 0))
    assert len(moves) == 0
    assert moves.contacts.shape == moves.contact_normals.shape == moves.sensed.shape == (0, 2)
