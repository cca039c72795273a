"""Draws meadow.png beside this file: a hero whose jump is too low for some of the coins."""

from pathlib import Path

from swept import Hero, explore, load_level, plot

HERE = Path(__file__).parent


def main():
    level = load_level(HERE / "../examples/meadow.tmx", solid="Ground", one_way={"up": "Platforms"})
    hero = Hero(size=(12, 14), run_speed=2.5, jump_height=40, gravity=0.4, max_fall=7)
    reach = explore(level, hero, "start")
    centres = reach.trail("exit") + [side / 2 for side in hero.size]

    ax = plot(reach, level.find(["coin", "exit"]), centres)
    ax.set(title="", xticks=[], yticks=[], frame_on=False)
    ax.figure.savefig(HERE / "meadow.png", dpi=90, bbox_inches="tight")


if __name__ == "__main__":
    main()
