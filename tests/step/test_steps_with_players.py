"""What a step does to a player between two of its updates, and what it tells the player."""

import pytest

from swept import Hero, TopDownHero

from .stage import side_view, top_down

RUNNER = Hero(size=(10, 10), run_speed=2, jump_height=32, gravity=1, max_fall=6)
WALKER = TopDownHero(size=(10, 10), speed=2)


def touching(player):
    """The player stands still, so that it meets nothing by its own move."""
    player.update(0, 0)
    return list(player.touching)


def test_a_player_is_told_of_a_crate_that_a_platform_pushes_into_it():
    world = top_down()
    plough, crate = world.add_box((-30, 0, -12, 10)), world.add_body((-12, 0), (10, 10))
    player = WALKER.spawn(world, (0, 0))
    world.move_together(plough, (5, 0))
    world.remove([plough])
    world.translate(crate, (-50, 0))
    assert player.position == (3, 0)
    assert touching(player) == [crate]


def test_a_player_is_told_of_a_crate_that_it_is_pushed_into():
    world = top_down()
    plough, crate = world.add_box((-30, 0, 0, 10)), world.add_body((12, 0), (10, 10))
    player = WALKER.spawn(world, (0, 0))
    world.move_together(plough, (5, 0))
    world.translate([plough, crate], (0, 50))
    assert touching(player) == [plough, crate]


def test_a_player_is_told_of_a_member_of_a_crowd_that_runs_into_it():
    world = top_down()
    member = world.add_body((11, 0), (10, 10))
    player = WALKER.spawn(world, (0, 0))
    world.move_together(member, (-2, 0), response="crowd")
    world.translate(member, (50, 0))
    assert touching(player) == [member]


def test_a_player_that_is_listed_is_told_of_the_wall_that_it_meets():
    world = top_down((12, -50, 20, 50))
    player = WALKER.spawn(world, (0, 0))
    world.move_together(player.id, (5, 0))
    world.move_together(player.id, (-5, 0))
    assert touching(player) == [0]


@pytest.mark.parametrize("kind", ["platform", "body"])
def test_a_player_that_jumps_from_what_carries_it_keeps_that_speed(kind):
    world = side_view()
    cart = world.add_body((0, 0), (40, 10)) if kind == "body" else world.add_box((0, 0, 40, 10))
    player = RUNNER.spawn(world, (15, 10))
    for frame in range(10):
        world.move_together(cart, (3, 0))
        player.update(0, frame >= 4)
    assert not player.on_floor
    assert player.position[0] == 15 + 30


def test_a_top_down_player_rides_nothing_even_where_the_world_has_an_up():
    world = side_view()
    cart = world.add_box((0, 0, 40, 10))
    player, crate = WALKER.spawn(world, (5, 10)), world.add_body((25, 10), (10, 10))
    world.move_together(cart, (3, 0))
    assert (player.position, world.position_of(crate)) == ((5, 10), (28, 10))


def test_a_body_holds_back_a_row_of_players_on_a_fast_track():
    world = side_view()
    world.add_body((30, 10.5), (1, 10))
    world.set_track(world.add_box((-100, 0, 100, 10)), [(0, 5), (90, 5)], 45)
    players = RUNNER.spawn_batch(world, [(0, 10)])
    world.advance()
    assert players.update(0).position.tolist() == [[20, 10]]
