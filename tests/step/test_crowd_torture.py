"""Seeded crowds among slopes, thin walls and tight corridors, in which every frame is judged."""

from dataclasses import dataclass, field
from itertools import count, islice

import numpy as np
import pytest

from tests import oracle

from .stage import add, overlapping, top_down

pytest.importorskip("scipy")

from .crowds import centres, judged_step, lengths, ranks, toward
from .crush_judge import Fault

FORMS = {"balls": ("circle",), "boxes": ("box",), "mixed": ("circle", "box", "capsule")}
ORIGINS = [(0, 0), (1e6, -1e6), (-1e9, 1e9), (1000.1, 0.3)]
FRAMES = 10  # of one game; a thorough run plays longer ones


@dataclass
class Scene:
    """A world under construction, with its own origin."""

    rng: np.random.Generator
    origin: np.ndarray
    forms: tuple
    world: object = field(default_factory=top_down)
    bodies: list = field(default_factory=list)
    borders: list = field(default_factory=list)  # segments whose lines no centre can cross
    in_file: bool = False  # whether the bodies have no room to change their order along x

    def border(self, *points):
        self.borders += self.world.add_segments(self.origin + points).tolist()

    def room(self, width, height):
        self.border((0, 0), (width, 0), (width, height), (0, height), (0, 0))

    def place(self, corner, span):
        """Adds a body if it is clear of everything, judged exactly."""
        form, pushable = self.rng.choice(self.forms), self.rng.random() < 0.7
        id = add(self.world, self.origin + corner, form, span, pushable=pushable)
        if overlapping(self.world, [id]):
            self.world.remove(id)
        else:
            self.bodies.append(id)

    def scatter(self, width, height, number, sizes=(5, 16)):
        """Whole numbers make ties and grazes."""
        snap = np.floor if self.rng.random() < 0.4 else np.asarray
        for _ in range(5 * number):
            span = snap(self.rng.uniform(*sizes, 2))
            self.place(snap(self.rng.uniform(0, (width, height) - span.max())), span)
            if len(self.bodies) == number:
                break


def slopes(scene):
    scene.room(90, 80)
    scene.world.add_polygon(scene.origin + np.array([(0, 0), (50, 0), (0, 23)]))
    scene.world.add_polygon(scene.origin + np.array([(90, 20), (90, 80), (40, 80), (75, 62)]))
    scene.world.add_circle(scene.origin + 40, 7)
    scene.scatter(90, 80, 20)


def thin_walls(scene):
    """Three lines cut the room into cells with sharp corners, and a stub has two free ends."""
    scene.room(90, 80)
    for _ in range(2):
        scene.border((scene.rng.uniform(10, 80), -5), (scene.rng.uniform(10, 80), 85))
    scene.border((-5, 30), (95, 45))
    scene.world.add_segment(scene.origin + scene.rng.uniform(10, 70, (2, 2)))
    scene.scatter(90, 80, 22, (4, 12))


def wedge(scene):
    scene.border((0, 0), (140, 20), (0, 40), (0, 0))
    scene.scatter(90, 40, 22, (4, 12))
    outside = {id for (id, _), inside in sides(scene).items() if not inside}
    scene.world.remove(outside)
    scene.bodies = [id for id in scene.bodies if id not in outside]


def flush(scene):
    """Every body starts touching its neighbours or the walls, and a few places are left empty."""
    scene.room(60, 48)
    for corner in scene.rng.permutation(ranks((0, 0), 5, 4, 12))[scene.rng.choice([0, 1, 4]) :]:
        scene.place(corner, (12, 12))


def corridor(scene):
    """It is exactly as wide as the bodies, and one side is made of tiles."""
    scene.room(144, 12)
    tiles = scene.origin + ranks((0, -12), 12, 1, 12)
    scene.world.add_boxes(np.hstack([tiles, tiles + 12]))
    for x in np.sort(scene.rng.choice(12, 8, replace=False)):
        scene.place((12 * x, 0), (12, 12))
    scene.in_file = True


def door(scene):
    """Small bodies and one giant, and a door that only some of them fit."""
    scene.room(100, 70)
    scene.world.add_boxes(np.tile(scene.origin, 2) + np.array([(60, 0, 64, 29), (60, 41, 64, 70)]))
    scene.place((2, 2), (36, 36))
    scene.scatter(100, 70, 24, (2, 14))


SCENES = [slopes, thin_walls, wedge, flush, corridor, door]


def steer(scene, behaviour, speed):
    """Yields the deltas of each frame. Every few frames the bodies change their minds."""
    rng, number = scene.rng, len(scene.bodies)
    while True:
        target, ways = scene.origin + rng.uniform(-20, 140, 2), rng.uniform(-1, 1, (number, 2))
        axis = np.array(oracle.AXES, float)[rng.integers(len(oracle.AXES))] * rng.choice([-1, 1])
        for _ in range(rng.integers(3, 20)):
            deltas = toward(target, centres(scene.world, scene.bodies), speed)
            if behaviour == "march":
                deltas[:] = speed * axis
            elif behaviour == "wander":
                deltas = speed * ways * (ways[:, :1] > -0.6)
            elif behaviour == "bolt":
                deltas[:2] = 400 * ways[:2]
            yield deltas


def sides(scene):
    places = centres(scene.world, scene.bodies).tolist()
    ends = {wall: scene.world.shape(wall).points for wall in scene.borders}
    return {
        (id, wall): oracle.side(*ends[wall], place) > 0
        for id, place in zip(scene.bodies, places, strict=True)
        for wall in ends
    }


def play(make_scene, forms, seed, frames):
    """Yields the faults of each frame, and whether any body was held back or jostled in it."""
    rng = np.random.default_rng(seed)
    scene = Scene(rng, np.array(ORIGINS[seed % len(ORIGINS)], float), forms)
    make_scene(scene)
    if not scene.bodies:  # Rounding has made a corridor narrower than they are.
        return
    behaviour = rng.choice(["chase", "march", "wander", "bolt"])
    players = rng.choice([0, 0, 2])
    responses = np.where(rng.permutation(len(scene.bodies)) < players, "slide", "crowd")
    first_sides = sides(scene)
    for deltas in islice(steer(scene, behaviour, rng.choice([0.3, 1, 2, 5, 30])), frames):
        moves, faults = judged_step(scene.world, scene.bodies, deltas, responses)
        faults += [Fault("escape", *key) for key, _ in sides(scene).items() - first_sides.items()]
        if scene.in_file and (np.diff(centres(scene.world, scene.bodies)[:, 0]) <= 0).any():
            faults.append(Fault("overtaking", -1))
        yield faults, (lengths(moves.next_delta - deltas) > 1e-3).any()


@pytest.mark.parametrize("forms", FORMS)
@pytest.mark.parametrize("make_scene", SCENES)
def test_no_member_overlaps_crosses_or_escapes(make_scene, forms, scale, tally):
    # A quick run has time for only two games, so the cases start at different origins.
    first = 1001 * SCENES.index(make_scene) + 202 * list(FORMS).index(forms)
    length = FRAMES if scale == 1 else 4 * FRAMES
    frames = (
        (f"seed {seed}, frame {number}", *frame)
        for seed in count(first)
        for number, frame in enumerate(play(make_scene, FORMS[forms], seed, length))
    )
    hindered = 0
    for name, faults, was_hindered in islice(frames, 2 * FRAMES * scale):
        assert not faults, name
        hindered += was_hindered
        tally["frames"] += 1
    assert hindered, "the scene is too gentle to test a crowd"
