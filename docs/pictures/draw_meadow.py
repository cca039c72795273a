"""Draws meadow.gif beside this file: the proof that the sample level can be finished."""

from pathlib import Path

from swept import Hero, explore, load_level

HERE = Path(__file__).parent


def explore_meadow():
    """The search that meadow.toml describes, written in Python."""
    level = load_level(
        HERE / "../examples/meadow.tmx",
        solid=["Ground", "door"],
        one_way={"up": ["Platforms", "lift"]},
        sensors="saw",
    )
    for item in level.find(["lift", "saw"]):
        points = level.track_points(item, "path")
        level.world.set_track(item.shape_ids, points, item.properties["speed"], wait=16)
    hero = Hero(size=(12, 14), run_speed=2.5, jump_height=56, gravity=0.4, max_fall=7)
    return explore(level, hero, "start", avoid="saw", exits="exit", locks=[("key", "door")])


if __name__ == "__main__":
    explore_meadow().animate("exit").save(HERE / "meadow.gif")
