"""Levels that move."""

import dataclasses
import pickle

import numpy as np
import pytest

from swept import Hero, Level, TopDownHero, World, explore
from swept._explore._referee import Referee
from tests.explore.playing import Game, add_mover, locks_of, replayed, with_doors
from tests.explore.rooms import HERO, LADDER, SPRING
from tests.explore.test_locks import Walker

PIT = """
    ####################
    #..................#
    #..................#
    #..................#
    #S................E#
    ###..............###
    ###..............###
"""
HALL = "################\n#S............E#\n################"
HEROES = {
    "plain": HERO,
    "accelerating": dataclasses.replace(HERO, acceleration=0.5),
    "round": dataclasses.replace(HERO, size=(0, 4), radius=5),
}


def finished(level, hero=HERO, hazards=(), **options):
    """The reach, whose path to the exit has been replayed. None if it has none."""
    avoid = [level.world.shape(hazard) for hazard in hazards]
    reach = explore(level, hero, "S", exits="E", avoid=avoid, **options)
    if reach.path_to("E") is None:
        return None
    replayed(level.world, hero, reach, "E", hazards=hazards)
    return reach


@pytest.mark.parametrize(("name", "phase"), list(zip(HEROES, (100, 200, 0), strict=True)))
def test_the_hero_waits_for_a_ferry_and_rides_it(name, phase):
    level = Level.from_text(PIT)
    assert finished(level, HEROES[name]) is None
    add_mover(level.world, (56, 80, 88, 88), (176, 0), 1.3, phase=phase, wait=7)
    assert finished(level, HEROES[name]).traps("E") == []


ABILITIES = [
    {"acceleration": 0.75, "coyote_frames": 2},
    {"ladders": LADDER, "springs": {SPRING: 30}, "drop_through": True},
    {"wall_slide": 1.5, "wall_jump": (3, 14, 3)},
    {"ledge_grab": True, "crouch_size": (12, 8), "step_height": 3, "nudge": (2, 0)},
    {"dash": (6, 2), "zones": {LADDER: {"wind": (1, 0)}}},
    {"size": (2, 4), "radius": 5},
]


def test_paths_replay_among_random_tracks_of_every_kind_of_shape(scale):
    rng = np.random.default_rng(8)
    base = Hero(size=(12, 14), run_speed=3.1, jump_height=17, gravity=1.7, max_fall=7)
    heroes = [dataclasses.replace(base, **fields) for fields in ABILITIES]
    heroes.append(TopDownHero(size=(11, 12), speed=3.3))
    for hero in heroes[1:2] if scale == 1 else heroes * 2:
        world = World([(0, -9, 70, 0), (-9, 0, 0, 44), (70, 0, 79, 44), (0, 44, 70, 53)], up=(0, 1))
        shapes = [
            world.add_box((0, 0, 19, 5), one_way=(0, 1)),
            world.add_box((0, 0, 9, 15)),
            world.add_polygon([(0, 0), (18, 0), (18, 9)]),
            world.add_circle((0, 0), 6),
            world.add_box((0, 0, 8, 24), sensor=True, category=LADDER),
            world.add_box((0, 0, 8, 4), sensor=True, category=SPRING),
        ]
        for shape in rng.permutation(shapes).tolist():
            if len(world._tracks()) == 2:
                world.remove(shape)
                continue
            points, loop = rng.uniform((26, 0), (62, 30), (3, 2)), rng.choice(["bounce", "cycle"])
            world.set_track(shape, points, rng.uniform(2, 4), loop=str(loop), wait=rng.integers(3))
        reach = explore(world, hero, (6, 6))
        marks = [(x, y, x + 1, y + 1) for x in range(2, 70, 6) for y in range(2, 44, 8)]
        reached = set(marks) - set(reach.missed(marks))
        assert len(reached) > 20
        for mark in reached:
            replayed(world, hero, reach, mark)


def test_the_search_starts_at_the_worlds_frame_and_leaves_the_world_as_it_was():
    level = Level.from_text(PIT)
    add_mover(level.world, (56, 80, 88, 88), (176, 0), 1)
    at_once = len(finished(level).path_to("E"))
    for _ in range(150):
        level.world.advance()
    before = pickle.dumps(level.world)
    assert len(finished(level).path_to("E")) > at_once + 100
    assert pickle.dumps(level.world) == before


@pytest.mark.parametrize(
    ("speed", "phase", "is_bridge"),
    [(1, 0, False), (1, 88, True), (1.1, 0, True), (176 / 177, 0, True)],
)
def test_two_ferries_are_a_bridge_only_if_they_come_near_at_one_time(speed, phase, is_bridge):
    level = Level.from_text(PIT)
    add_mover(level.world, (48, 80, 72, 88), (88, 0), 1)
    add_mover(level.world, (160, 80, 184, 88), (88, 0), speed, phase=phase)
    assert (finished(level) is not None) == is_bridge


SHAFT = "\n".join(["#######", "#....E#", "#...###", *["#...###"] * 6, "#S..###", "#######"])


def test_a_lift_is_waited_for_and_its_shaft_is_no_trap():
    level = Level.from_text(SHAFT)
    add_mover(level.world, (40, 32, 64, 40), (0, 110), 1, one_way=(0, -1), wait=200)
    reach = finished(level)
    assert len(reach.path_to("E")) > 500
    assert reach.traps("E") == []


def test_a_lift_that_stops_short_of_the_floor_leaves_a_trap():
    level = Level.from_text(SHAFT.replace("S", ".").replace("....E", "S...E"))
    add_mover(level.world, (16, 32, 40, 40), (0, 60), 1, one_way=(0, -1))
    (trap,) = finished(level).traps("E")
    assert trap.box[3] == 160


def test_a_long_fall_is_timed_from_its_ledge():
    level = Level.from_text(
        "\n".join(
            [
                "#" * 14,
                "#S.#" + "#" * 10,
                *["##.#" + "#" * 10] * 14,
                "##..........E#",
                "##..........##",
            ]
        )
    )
    add_mover(level.world, (32, 272, 56, 280), (130, 0), 1, phase=50)
    assert finished(level)


@pytest.mark.parametrize("hero", [HERO, TopDownHero(size=(12, 14), speed=2)], ids=["side", "top"])
@pytest.mark.parametrize(("wait", "can_pass"), [(40, True), (0, False)])
def test_a_press_crushes_unless_it_stays_up_long_enough(hero, wait, can_pass):
    level = Level.from_text(HALL)
    add_mover(level.world, (100, 16, 150, 32), (0, -16), 2, wait=wait)
    assert (finished(level, hero) is not None) == can_pass


def test_presses_of_two_periods_with_no_room_between_them_are_passed_when_both_allow():
    level = Level.from_text(HALL)
    add_mover(level.world, (100, 16, 124, 32), (0, -16), 4, wait=24)
    add_mover(level.world, (128, 16, 152, 32), (0, -16), 4, wait=29, phase=20)
    assert finished(level)


@pytest.mark.parametrize(("way", "can_pass"), [((0, -40), True), ((60, 0), False)])
@pytest.mark.parametrize("speed", [1, 45])
def test_what_is_avoided_moves_with_its_shape_and_cannot_be_tunnelled(way, can_pass, speed):
    level = Level.from_text(HALL)
    saw = add_mover(level.world, (100, 16, 104, 32), way, speed, sensor=True, wait=30)
    assert (finished(level, hazards=[saw]) is not None) == can_pass
    reach = explore(level, HERO, "S", avoid=level.world.bounds_of(saw))
    assert (reach.path_to("E") is not None, reach._space.moving_hazards) == (can_pass, [saw])


def test_a_solid_hazard_kills_on_contact():
    level = Level.from_text(PIT)
    ferry = add_mover(level.world, (56, 80, 88, 88), (176, 0), 1.3)
    assert finished(level, hazards=[ferry]) is None


def test_goals_keys_and_exits_move_with_their_shapes():
    text = "#######\n#k.c.E#\n#######\n#.....#\n#######\n#.SP..#\n#######"
    level = Level.from_text(text, sensors=["k", "c", "E"])
    door = level.world.add_box(level.find("P")[0].box)
    (key,), (coin,), (finish,) = (level.find(name)[0].shape_ids for name in "kcE")
    for shape, x, drop in ((key, 24, 52), (coin, 56, 40), (finish, 88, 60)):
        level.world.set_track(shape, [(x, 24), (x, 24 + drop)], 0.7)
    reach = explore(level, HERO, "S", exits="E", locks=[("k", "P")])
    for each in (reach, pickle.loads(pickle.dumps(reach))):
        assert replayed(level.world, HERO, each, "E", [(key, [door])]).touches(finish)
        assert (each.traps("E"), each.dead_ends("k")) == ([], [])
        assert each.missed("c") == level.find("c")
        assert each.closest("c")[0] == pytest.approx(8, abs=2)


def test_an_object_with_a_still_shape_and_a_tracked_one_kills_with_both():
    level = Level.from_text(HALL)
    still = level.world.add_box((100, 16, 104, 32), sensor=True)
    moving = add_mover(level.world, (60, 16, 64, 32), (0, -40), 1, sensor=True)
    trap = dataclasses.replace(level.find("E")[0], shape_ids=(still, moving))
    assert explore(level, HERO, "S", avoid=trap).positions[:, 0].max() == 88


def test_a_door_on_a_track_is_gone_once_it_is_open():
    level = Level.from_text(HALL.replace("S.", "aS"))
    door = add_mover(level.world, (100, 16, 110, 32), (40, 0), 1)
    key = level.find("a")[0].box
    reach = explore(level, HERO, "S", locks=[(key, level.world.shape(door))])
    assert door not in replayed(level.world, HERO, reach, "E", [(key, [door])]).world


def test_a_key_beyond_a_ferry_is_fetched_and_brought_back():
    level = with_doors(
        PIT.replace("#S................E#", "#EPS..............a#")
        .replace("###..............###", "####.............###")
        .replace("#..................#", "###................#")
    )
    add_mover(level.world, (72, 80, 104, 88), (160, 0), 1.5)
    reach = explore(level, HERO, "S", exits="E", locks=[("a", "P")])
    replayed(level.world, HERO, reach, "E", locks_of(level, [("a", "P")]))
    assert (reach.traps("E"), reach.dead_ends("a")) == ([], [])


def test_the_bounds_of_a_bare_world_take_in_its_tracks():
    world = World([(0, -16, 40, 0)], up=(0, 1))
    add_mover(world, (44, -8, 76, 0), (200, 0), 2)
    goal = (260, 0, 270, 10)
    assert replayed(world, HERO, explore(world, HERO, (10, 0)), goal).touches(goal)


def test_a_referee_judges_a_live_run_as_the_search_did():
    level = with_doors(HALL.replace("S.....", "a.S..P"))
    saw = add_mover(level.world, (150, 16, 154, 32), (0, -40), 1, sensor=True)
    options = {"exits": "E", "locks": [("a", "P")], "avoid": level.world.shape(saw)}
    reach = explore(level, HERO, "S", **options)

    def rulings(inputs):
        game, referee = Game(level.world, HERO, reach.start), Referee(reach._space, reach._adapter)
        for buttons in inputs:
            before = game.box()
            game.play(buttons)
            yield referee.after_frame(before, game.box(), game.world.frame)
            game.world.remove([door for door in referee.door_ids() if door in game.world])

    *others, last = rulings(reach.path_to("E"))
    assert not any(r.dies or r.finishes or r.is_lost or r.links for r in others)
    assert last.finishes
    lingering = [(-1, False)] * 10 + [(1, False)] * 58 + [(0, False)] * 80
    assert any(ruling.dies for ruling in rulings(lingering))


def test_what_cannot_be_searched_with_tracks_gets_a_clear_error():
    level = Level.from_text(PIT)
    ferry = add_mover(level.world, (56, 80, 88, 88), (176, 0), 1)
    with pytest.raises(ValueError, match="tracks, which cannot carry a controller of your own"):
        explore(level, Walker(level.world), "S")
    with pytest.raises(ValueError, match=f"links: shape {ferry} is on a track"):
        explore(level, HERO, "S", links=[("E", level.world.shape(ferry))])
    crate = level.world.add_body((200, 82), (8, 8))
    with pytest.raises(ValueError, match=f"a track carries or pushes the body {crate}"):
        explore(level, HERO, "S")


def test_too_many_states_names_the_track_that_costs_most():
    level = Level.from_text(HALL)
    add_mover(level.world, (60, 0, 64, 18), (0, -2), 1, sensor=True)
    slow = add_mover(level.world, (100, 0, 104, 18), (90, 0), 1, sensor=True)
    most = len(explore(level, HERO, "S").positions) - 1
    message = rf"cost the most: the track of shape {slow} from \(102, 9\), of 180 frames"
    with pytest.raises(RuntimeError, match=message):
        explore(level, HERO, "S", max_states=most)
