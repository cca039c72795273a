"""The game's own objects on shapes."""

import base64
import copy
import gc
import itertools
import pickle
import random
import threading
import tracemalloc
import weakref

import numpy as np
import pytest

import swept
from swept import _pickles
from tests.python.fresh import run_fresh
from tests.python.test_leaks import assert_no_leak

BOX, TRIANGLE = (0, 0, 4, 4), [(0, 0), (4, 0), (0, 4)]
ONE = {
    "add_box": (BOX,),
    "add_segment": (BOX,),
    "add_polygon": (TRIANGLE,),
    "add_circle": ((0, 0), 1),
    "add_body": ((0, 0), (1, 1)),
}
THREE = {
    "add_boxes": ([BOX] * 3,),
    "add_segments": ([(0, 0), (1, 0), (2, 0), (3, 0)],),
    "add_polygons": ([TRIANGLE] * 3,),
    "add_circles": ([(0, 0)] * 3, 1),
    "add_tiles": ([[True, False], [True, True]], 8),
    "add_bodies": ([(0, 0)] * 3, (1, 1)),
}


class Thing:
    def __init__(self, world=None):
        self.world = world


def contents(world):
    ids = world.ids().tolist()
    return dict(zip(ids, world.data_of(ids), strict=True))


def test_every_add_method_is_tested():
    assert {name for name in dir(swept.World) if name.startswith("add_")} == {*ONE, *THREE}


@pytest.mark.parametrize("name", ONE)
@pytest.mark.parametrize(
    "data", [Thing(), ["a", "list"], (), 0, None], ids=lambda data: type(data).__name__
)
def test_one_shape_keeps_the_very_object(name, data):
    world = swept.World([BOX])
    assert world.data_of(getattr(world, name)(*ONE[name], data=data)) is data
    assert world.data_of(0) is None


@pytest.mark.parametrize("name", THREE)
@pytest.mark.parametrize("holder", [list, iter, dict.fromkeys, np.array])
def test_many_shapes_take_any_iterable(name, holder):
    world, things = swept.World([BOX]), [Thing(), None, Thing()]
    ids = getattr(world, name)(*THREE[name], data=holder(things))
    assert world.data_of(ids[ids >= 0]) == things
    getattr(world, name)(*THREE[name])
    assert world.data_of(range(7)) == [None, *things, None, None, None]


def failing():
    yield 1
    raise ZeroDivisionError


@pytest.mark.parametrize("name", [*THREE, "update"])
@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: [1, 2], ValueError, "data: expected one object for each of the 3 .*, got 2"),
        (lambda: [1], ValueError, "got 1"),
        (itertools.count, ValueError, "got more than 3"),
        (Thing, TypeError, r"data: expected an iterable .* got Thing; \[data\] \* 3"),
        (failing, ZeroDivisionError, None),
    ],
)
def test_bad_data_changes_nothing(name, make, error, cause):
    world = swept.World()
    world.add_boxes([BOX] * 3, data="abc")
    before = pickle.dumps(world)
    options = {"sensor": True} if name == "update" else {}
    with pytest.raises(error, match=cause):
        getattr(world, name)(*THREE.get(name, [[0, 1, 2]]), data=make(), **options)
    assert pickle.dumps(world) == before


def test_a_call_that_fails_for_another_reason_keeps_the_old_data():
    world = swept.World()
    world.add_boxes([BOX] * 2, data="ab")
    for error, call in [
        (KeyError, lambda: world.update([0, 9], data="xy")),
        (ValueError, lambda: world.update([0, -1, 0], data="xyz")),
        (ValueError, lambda: world.update(0, data="x", pushable=True)),
        (KeyError, lambda: world.remove([0, 9])),
        (ValueError, lambda: world.add_polygon([(0, 0)] * 3, data="x")),
    ]:
        with pytest.raises(error):
            call()
        assert contents(world) == {0: "a", 1: "b"}
    assert world.data_of(world.add_box(BOX)) is None


def test_update_and_data_of_follow_the_rules_for_ids():
    world = swept.World()
    ids = world.add_tiles([[True, False], [True, True]], 8, data="abc")
    assert world.data_of(ids) == ["a", None, "b", "c"]
    world.update(ids, data="wxyz")
    world.update(ids, category=2)
    world.update(ids, data=...)
    assert world.data_of([2, 0, 0]) == ["z", "w", "w"]
    world.update(np.int64(0), data=["one", "object"])
    assert (world.data_of(0), world.data_of(-1), world.data_of([])) == (["one", "object"], None, [])
    world.update([0, 1, 0], data=None)
    assert contents(world) == {0: None, 1: None, 2: "z"}
    world.remove(2)
    for unknown in (2, [0, 3], -2, 2**62):
        with pytest.raises(KeyError):
            world.data_of(unknown)
    with pytest.raises(TypeError, match="ids: "):
        world.data_of(None)


@pytest.mark.parametrize("first_id", [0, 4090, 2**40 - 100])
def test_random_edits_agree_with_a_dict(first_id):
    version, fields = swept.World().__reduce__()[1]
    world = swept.World._restore(version, fields | {"next_id": first_id})
    rng, model, saved = random.Random(first_id), {}, []

    def objects(count):
        return [rng.choice([None, rng.random()]) for _ in range(count)]

    for _ in range(300):
        some = rng.sample([*model, -1], rng.randrange(min(len(model), 30) + 1))
        match rng.choice(["add", "add", "plain", "update", "remove", "save", "restore"]):
            case "add":
                data = objects(rng.choice([1, 3, 40]))
                model |= zip(world.add_boxes([BOX] * len(data), data=data), data, strict=True)
            case "plain":
                model |= dict.fromkeys(world.add_boxes([BOX] * rng.choice([1, 70])))
            case "update":
                data = objects(len(some))
                world.update(some, data=data)
                model |= {id: item for id, item in zip(some, data, strict=True) if id != -1}
            case "remove":
                world.remove(some * 2)
                model = {id: item for id, item in model.items() if id not in some}
            case "save":
                clone = rng.choice([copy.copy, lambda world: pickle.loads(pickle.dumps(world))])
                saved.append((clone(world), dict(model)))
            case "restore" if saved:
                earlier, its_model = rng.choice(saved)
                world.restore(earlier)
                model = dict(its_model)
        assert contents(world) == model
    assert saved
    assert all(contents(earlier) == its_model for earlier, its_model in saved)


RELEASES = {
    "remove": lambda world: world.remove(0),
    "update": lambda world: world.update(0, data="new"),
    "clear": lambda world: world.update([0], data=None),
    "restore": lambda world: world.restore(swept.World([BOX] * 2)),
}


@pytest.mark.parametrize("way", RELEASES)
def test_an_object_lives_while_some_world_has_it(way):
    world = swept.World()
    world.add_boxes([BOX] * 2, data=[Thing(), "other"])
    alive, saved = weakref.ref(world.data_of(0)), world.copy()
    RELEASES[way](world)
    assert saved.data_of(0) is alive() is not None
    world.restore(saved)
    del saved
    assert world.data_of(0) is alive() is not None
    RELEASES[way](world)
    assert alive() is None


@pytest.mark.parametrize("way", RELEASES)
def test_a_finalizer_sees_the_finished_change_and_may_make_another(way):
    class Bomb:
        def __del__(self):
            seen.append(contents(world))
            world.remove(world.ids())
            world.add_boxes([BOX] * 300, data=range(300))

    world, twin, seen = swept.World(), swept.World(), []
    world.add_boxes([BOX] * 2, data=[Bomb(), "other"])
    twin.add_boxes([BOX] * 2, data=["plain", "other"])
    RELEASES[way](world)
    RELEASES[way](twin)
    assert seen == [contents(twin)]
    assert contents(world) == {2 + n: n for n in range(300)}
    world._validate()


@pytest.mark.parametrize("name", THREE)
def test_an_iterator_may_change_the_world(name):
    def letters():
        for letter in "abc":
            world.add_box(BOX, data=letter.upper())
            yield letter

    world = swept.World()
    ids = getattr(world, name)(*THREE[name], data=letters())
    assert ids[ids >= 0].tolist() == [3, 4, 5]
    assert "".join(contents(world).values()) == "ABCabc"


def test_an_iterator_that_removes_the_shape_makes_update_fail():
    world = swept.World([BOX] * 2)
    with pytest.raises(KeyError):
        world.update([0, 1], data=(world.remove(1) if n else "a" for n in range(2)))
    assert contents(world) == {0: None}


def test_a_collection_never_runs_in_the_middle_of_a_change():
    def meddle(phase, info):
        if phase == "start":
            added.append(world.add_box(BOX, data="by the collector"))

    world, added, thresholds = swept.World(), [], gc.get_threshold()
    data, boxes = [Thing() for _ in range(50_000)], np.tile(BOX, (50_000, 1))
    gc.callbacks.append(meddle)
    gc.set_threshold(1)
    try:
        ids = world.add_boxes(boxes, data=data)
        world.update(ids, data=data[::-1])
        gc.collect(0)
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(meddle)
    assert gc.isenabled()
    assert world.data_of(ids) == data[::-1]
    assert set(world.data_of(added)) == {"by the collector"}
    world._validate()


@pytest.mark.parametrize("link", [lambda world: world, copy.copy, lambda world: (world,)])
def test_a_cycle_through_a_world_is_collected(link):
    world, thing = swept.World(), Thing()
    world.add_box(BOX, data=thing)
    world.add_box(BOX, data=link(world))
    thing.world, alive = link(world), weakref.ref(thing)
    del world, thing
    gc.collect()
    assert alive() is None


def test_a_world_that_holds_only_itself_is_collected():
    def count_worlds():
        gc.collect()
        return sum(type(item) is swept.World for item in gc.get_objects())

    before, world = count_worlds(), swept.World()
    world.add_box(BOX, data=world)
    assert count_worlds() == before + 1
    del world
    assert count_worlds() == before


def test_a_long_chain_of_worlds_is_freed_without_deep_recursion():
    code = """
        import swept
        inner = None
        for _ in range(60_000):
            world = swept.World()
            world.add_box((0, 0, 1, 1), data=inner)
            inner = world
        del world, inner
        print("freed")
    """
    assert run_fresh(code) == "freed"


CLONES = {
    "deepcopy": copy.deepcopy,
    **{n: lambda item, n=n: pickle.loads(pickle.dumps(item, n)) for n in (0, 2, 5)},
}


@pytest.mark.parametrize("way", CLONES)
@pytest.mark.parametrize("start", ["world", "thing"])
def test_pickles_and_deep_copies_keep_identity_and_cycles(way, start):
    world = swept.World([BOX], up=(0, 1))
    thing = Thing(world)
    world.add_boxes([BOX] * 3, data=[thing, thing, world])
    player = swept.Hero(size=(1, 1), run_speed=1, jump_height=1, gravity=1).spawn(world, (0, 4))
    world.update(player.id, data=player)
    twin = CLONES[way](world) if start == "world" else CLONES[way](thing).world
    nothing, first, second, itself, twin_player = twin.data_of(range(5))
    assert (nothing, first, first.world, itself) == (None, second, twin, twin)
    assert first is not thing
    twin_player.update(1)
    assert (twin.position_of(4), world.position_of(4)) == ((1, 4), (0, 4))


def test_an_object_that_cannot_be_pickled_raises_its_own_error():
    world = swept.World()
    world.add_box(BOX, data=threading.Lock())
    with pytest.raises(TypeError, match="cannot pickle"):
        pickle.dumps(world)


def test_a_release_that_would_lose_the_data_refuses_the_pickle():
    world = swept.World([BOX])
    plain = world.__reduce__()
    world.update(0, data="a")
    with pytest.raises(ValueError, match="needs a newer swept"):
        _pickles.unpack("World", world.__reduce__()[1], known=plain[1][1])
    world.update(0, data=None)
    assert world.__reduce__() == plain


@pytest.mark.parametrize("state", [["a"], {9: "a"}, {"0": "a"}, {(0,): "a", 0: "b"}, None])
def test_damaged_data_in_a_pickle_is_refused(state):
    with pytest.raises(ValueError, match="is damaged"):
        swept.World([BOX]).__setstate__(state)


def test_a_stored_pickle_with_data_opens():
    """Release 0.3.0 wrote it."""
    stored = (
        "gASV/wAAAAAAAACMCGJ1aWx0aW5zlIwHZ2V0YXR0cpSTlIwFc3dlcHSUjAVXb3JsZJSTlIwIX3Jlc3RvcmWUhpRS"
        "lEsCfZQojAJ1cJROjAduZXh0X2lklEsDjAhoYXNfZGF0YZSIjAZwb2ludHOUQ2AAAAAAAAAAAAAAAAAAAAAAAAAA"
        "AAAAEEAAAAAAAAAQQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAQQAAAAAAAABBAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
        "ABBAAAAAAAAAEECUjAJpZJRDGAAAAAAAAAAAAAAAAAAA8D8AAAAAAAAAQJR1hpRSlH2UKEsAjARjb2lulEsCaBJ1"
        "Yi4="
    )
    world = pickle.loads(base64.b64decode(stored))
    assert (world.data_of([0, 1, 2]), world.bounds) == (["coin", None, world], BOX)


def traced(work):
    tracemalloc.start()
    try:
        kept = work()  # noqa: F841
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


def test_data_costs_nothing_when_absent_and_a_frame_does_not_copy_it():
    def level(data):
        world = swept.World()
        world.add_tiles(np.ones((100, 200), bool), 8, data=data)
        return world

    def frame(world):
        saved = world.copy()
        world.add_box(BOX, data="bullet")
        return saved

    nones, letters = [None] * 20_000, ["a"] * 20_000
    plain, full = level(None), level(letters)
    assert gc.get_referents(plain) == gc.get_referents(level(nones)) == [swept.World]
    assert traced(lambda: frame(full)) < traced(lambda: frame(plain)) + 2000


def test_no_reference_is_kept():
    world, things = swept.World([BOX] * 40), [Thing(), Thing(), Thing()]

    def play():
        twin = world.copy()
        for name, arguments in THREE.items():
            getattr(twin, name)(*arguments, data=things)
            with pytest.raises(ValueError, match="data"):
                getattr(twin, name)(*arguments, data=things * 2)
        for name, arguments in ONE.items():
            getattr(twin, name)(*arguments, data=things[0])
        twin.update([39, 0, 17], data=things)
        with pytest.raises(KeyError):
            twin.data_of([0, 999])
        twin.data_of(twin.ids())
        twin.__reduce__()
        twin.restore(twin.copy())
        twin.remove(0)

    assert_no_leak(play, [things, world, swept.World], 100)


def test_a_shape_has_a_bodys_mask_and_whether_it_is_pushable():
    world = swept.World([BOX])
    world.add_body((0, 0), (1, 1))
    world.add_body((0, 0), (1, 1), mask=0, pushable=True)
    shapes = [pickle.loads(pickle.dumps(world.shape(id))) for id in range(3)]
    expected = [(None, None), (swept.ALL, False), (0, True)]
    assert repr([(shape.mask, shape.pushable) for shape in shapes]) == repr(expected)
    assert repr(shapes[2]).endswith("is_body=True, mask=0, pushable=True)")
    world.update(2, mask=~1, pushable=False)
    assert (world.shape(2).mask, world.shape(2).pushable) == (swept.ALL - 1, False)
    assert world.shape(2) != shapes[2]
