"""Frames of `move_together`, beside the steps of Box2D and pymunk.

Each time is for one body in one frame. `python benchmarks/bodies.py balls horde` runs only those.
"""

from collections.abc import Iterator
from functools import partial

from body_scenes import FORMS, WIDTH, BallPit, Bouncing, Crates, Horde
from frames import Measure, all_rows, race_from_start, race_games, run_some, scaled
from timing import Row

STEP = "Box2D's step"


def bouncing(form: str, count: int, aim: float, scale: float) -> Iterator[Row]:
    count = scaled(count, scale)
    scene = Bouncing(count, form)
    games = scene.ours().after(30), scene.box2d().after(30)
    ours, theirs = race_games(*games, frames=10 if count > 1000 else 200)
    yield Row(f"{count:,} bouncing {form} among tiles", ours / count, STEP, theirs / count, aim)


def few(scale: float) -> Iterator[Row]:
    for form in FORMS:
        yield from bouncing(form, 200, 2, scale)


def outliers(scale: float) -> Iterator[Row]:
    count = scaled(10_000, scale)
    scene = Bouncing(count, "boxes")
    width = round(scene.layout.side / 8)
    others = {
        "an ordinary one": (WIDTH, 2.5),
        "one bullet at 300 px a frame": (4, 300),
        f"one body of {width} px": (width, 2.5),
    }
    games = [
        scene.with_one_more(*other, 1.5 * max(width, WIDTH)).after(10) for other in others.values()
    ]
    plain, *times = race_games(*games)
    for name, time in zip(list(others)[1:], times, strict=True):
        what = f"{count:,} bouncing boxes and {name}"
        yield Row(what, time / count, "ours without it", plain / count, within=1.2)


def horde(scale: float) -> Iterator[Row]:
    count = scaled(5000, scale)
    scene = Horde(count)
    ours, theirs = race_games(scene.ours().after(200), scene.box2d().after(200))
    what = f"{count:,} balls that chase a player among pillars"
    yield Row(what, ours / count, STEP, theirs / count, faster=4)


def falling(scale: float) -> Iterator[Row]:
    count = scaled(5000, scale)
    scene = Crates(count)
    ours, theirs = race_from_start(scene.ours, scene.box2d, frames=scene.falling_frames)
    yield Row(f"{count:,} crates that fall", ours / count, STEP, theirs / count, faster=3)


def resting(scale: float) -> Iterator[Row]:
    count = scaled(5000, scale)
    scene = Crates(count)
    frames = 3 * scene.falling_frames
    ours, theirs = race_games(scene.ours().after(frames), scene.box2d().after(frames))
    yield Row(f"{count:,} crates at rest", ours / count, STEP, theirs / count, faster=5)


def pit(scale: float) -> Iterator[Row]:
    count = scaled(100, scale)
    scene = BallPit(count)
    ours, theirs = race_games(scene.ours().after(300), scene.pymunk().after(300), frames=30)
    yield Row(f"{count:,} piled balls", ours / count, "pymunk's step", theirs / count, within=2)
    ours, theirs = race_from_start(scene.ours, scene.pymunk, frames=40)
    yield Row(f"{count:,} settling balls", ours / count, "pymunk's step", theirs / count)


MEASURES: dict[str, Measure] = {
    "boxes": partial(bouncing, "boxes", 10_000, 4),
    "balls": partial(bouncing, "balls", 10_000, 3),
    "few": few,
    "outliers": outliers,
    "horde": horde,
    "falling": falling,
    "resting": resting,
    "pit": pit,
}
rows = partial(all_rows, MEASURES)

if __name__ == "__main__":
    run_some(MEASURES)
