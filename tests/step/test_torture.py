"""Seeded heaps, presses, drums, lifts and blades, in which every frame is judged."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, islice

import numpy as np
import pytest

import swept
from tests import oracle

from .stage import add, fence

pytest.importorskip("scipy")

from .crush_judge import Fault, Motion, play_frame

FORMS = {"boxes": ("box",), "balls": ("circle",), "mixed": ("box", "circle", "capsule")}
VIEWS = {"side": (0, 1), "top": (0, 0)}


@dataclass
class Scene:
    motions: Callable  # from the frame's number to each platform's Motion
    spawn: tuple  # the box in which bodies start
    count: int
    walls: tuple = ()  # segments that go once round all the bodies, anticlockwise
    crushes: bool | None = None  # whether it must crush some body, or must crush none


def room(world, box):
    first = len(world)
    fence(world, box)
    return tuple(range(first, first + 4))


def to_and_fro(speed, distance):
    """From a frame's number to its share of a stroke: 1 on the way out, and -1 on the way back."""
    frames = int(distance / speed)
    return lambda frame: -1 if frame // frames % 2 else 1


def heap(world, rng, speed):
    """A wall ploughs into loose bodies, with nothing ahead of them."""
    if world.up != (0, 0):
        world.add_box((-100, -16, 1e4, 0))
    wall = world.add_segment((0, -5000, 0, 5000))
    return Scene(lambda frame: {wall: Motion((speed, 0))}, (0, 0, 70, 70), 24, crushes=False)


def press(world, rng, speed):
    """A piston packs the bodies tighter until they are crushed."""
    walls, piston = room(world, (0, 0, 70, 60)), world.add_box((-200, -50, 0, 110))
    stroke = to_and_fro(speed, 68)
    return Scene(
        lambda frame: {piston: Motion((speed * stroke(frame), 0))}, (0, 0, 70, 60), 16, walls, True
    )


def vice(world, rng, speed):
    """Two thin jaws, one of them aslant, close on the bodies at different speeds."""
    walls = room(world, (0, 0, 90, 50))
    left, right = world.add_segments([(-1, -50, -1, 100), (80, -50, 125, 100)]).tolist()
    stroke = to_and_fro(1.5 * speed, 95)

    def motions(frame):
        step = speed * stroke(frame)
        return {left: Motion((step, 0)), right: Motion((-step / 2, 0))}

    return Scene(motions, (0, 0, 90, 50), 16, walls, True)


def funnel(world, rng, speed):
    """A piston squeezes the bodies up a ramp and through a neck, where some arch and jam."""
    world.add_segments([(-20, 0, 50, 0), (50, 0, 110, 22), (-20, 60, 110, 60)])
    piston = world.add_box((-200, -50, 0, 110))
    stroke = to_and_fro(speed, 100)
    return Scene(lambda frame: {piston: Motion((speed * stroke(frame), 0))}, (0, 0, 70, 60), 16)


def lift(world, rng, speed):
    """A lift raises a heap in a shaft, into an overhang that covers half of it."""
    walls = room(world, (0, -20, 70, 76))
    world.add_polygon([(35, 62), (70, 50), (70, 76), (35, 76)])
    floor = world.add_box((-30, -200, 100, 0))
    stroke = to_and_fro(speed, 66)
    return Scene(
        lambda frame: {floor: Motion((0, speed * stroke(frame)))}, (0, 0, 70, 60), 14, walls, True
    )


def drum(world, rng, speed):
    """A polygon of thin sides turns and drifts, with bodies loose inside it."""
    sides = rng.choice([4, 5, 6])
    angles = np.radians(45) + 2 * np.pi * (np.arange(sides + 1) % sides) / sides
    walls = tuple(
        world.add_segments(65 * np.column_stack([np.cos(angles), np.sin(angles)])).tolist()
    )
    drift = np.array([rng.choice([0, 0.25]), 0])
    return Scene(
        lambda frame: dict.fromkeys(walls, Motion(tuple(drift), speed, tuple(frame * drift))),
        (-36, -36, 36, 36),
        18,
        walls,
    )


def blades(world, rng, speed):
    """A thick blade and a thin one turn against each other, close to the walls."""
    walls = room(world, (0, 0, 130, 70))
    thick, thin = world.add_box((4, 33, 64, 37)), world.add_segment((97, 4, 97, 66))
    motions = {
        thick: Motion(turn=speed, pivot=(34, 35)),
        thin: Motion(turn=-1.5 * speed, pivot=(97, 35)),
    }
    return Scene(lambda frame: motions, (0, 0, 130, 70), 24, walls)


SCENES = [heap, press, vice, funnel, lift, drum, blades]


def scatter(world, rng, scene, forms, whole):
    """Bodies of mixed sizes wherever there is room. Whole numbers make ties and grazes."""
    ids = []
    for _ in range(40 * scene.count):
        span = rng.uniform(6, 18, 2)
        corner = rng.uniform(scene.spawn[:2], scene.spawn[2:] - span.max())
        corner, span = (np.floor(corner), np.floor(span)) if whole else (corner, span)
        id = add(world, corner, rng.choice(forms), span, pushable=rng.random() < 0.7)
        if len(world.query(world.bounds_of(id))) > 1:
            world.remove(id)
        else:
            ids.append(id)
        if len(ids) == scene.count:
            break
    return ids


def escapes(world, scene, ids):
    bounds = world.bounds_of(ids).reshape(-1, 2, 2)
    for wall in scene.walls:
        ends = world.shape(wall).points
        for id, centre in zip(ids, bounds.mean(axis=1).tolist(), strict=True):
            if oracle.side(*ends, centre) <= 0:
                yield Fault("escape", id, wall)


def play(make_scene, up, forms, seed, quick):
    """Yields the Scene, Frame and faults of each call. It removes the crushed, as a game would.

    The seed chooses the speed, and what the bodies do: only fall, walk, bounce, or stay out of the
    platforms' call and fall in one of their own.
    """
    rng, world = np.random.default_rng(seed), swept.World(up=up)
    whole, behaviour = rng.random() < 0.4, ("fall", "unlisted", "walk", "bounce")[seed % 4]
    speed = rng.choice([3, 4, 7, 13] if quick else [0.5, 1, 2, 3, 7, 13])
    scene = make_scene(world, rng, speed if whole else speed * rng.uniform(1, 1.2))
    speeds = {id: np.zeros(2) for id in scatter(world, rng, scene, forms, whole)}
    bouncing = {"response": "bounce", "restitution": 0.5, "rest_speed": 1}
    for number in range(24 if quick else 120):
        for own in speeds.values():
            if behaviour == "walk" and rng.random() < 0.2:
                own[: 1 if up[1] else 2] = rng.choice([0, -2, 2, 5], 1 if up[1] else 2)
            elif behaviour in ("fall", "unlisted"):
                own[0] = 0
            own[1] = max(own[1] - 0.5 * up[1], -8)
        platforms = scene.motions(number)
        calls = [(platforms, False), ({}, True)] if behaviour == "unlisted" else [(platforms, True)]
        for moving, listed in calls:
            if not speeds:
                return
            deltas = speeds if listed else {}
            options = bouncing if behaviour == "bounce" else {}
            moves, frame = play_frame(world, moving, deltas, **options)
            speeds.update(zip(list(deltas), moves.next_delta.copy(), strict=False))
            speeds = {id: own for id, own in speeds.items() if id not in frame.crushed}
            world.remove(moves.crushed)
            yield scene, frame, [*frame.faults(), *escapes(world, scene, list(speeds))]


@pytest.mark.parametrize("forms", FORMS)
@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("make_scene", SCENES)
def test_every_crush_is_real_and_nothing_overlaps_or_crosses(make_scene, view, forms, scale, tally):
    # A quick run has time for only a game or two, so the cases start at different behaviours.
    first = SCENES.index(make_scene) + 3 * list(VIEWS).index(view) + list(FORMS).index(forms)
    calls = (
        (f"seed {seed}, call {number}", *call)
        for seed in count(first)
        for number, call in enumerate(play(make_scene, VIEWS[view], FORMS[forms], seed, scale == 1))
    )
    crushes, enough = 0, 24 if scale == 1 else 12 * scale
    for number, (name, scene, frame, faults) in enumerate(islice(calls, 10 * enough)):
        # A scene that must crush goes on until it has.
        if number >= enough and (crushes or not scene.crushes):
            break
        assert not faults, name
        assert scene.crushes is not False or not frame.crushed, name
        crushes += bool(frame.crushed)
        tally["frames"] += 1
    tally["crushes"] += crushes
    assert crushes or not scene.crushes, "the scene is too gentle to test crushes"
