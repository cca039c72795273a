"""`swept info`."""

from swept._cli._maps import sources
from swept.levels import load_level


def run(path: str, levels: list[str] | None) -> None:
    for place, source in enumerate(sources(path, levels)):
        level = load_level(path, solid=[], level=source.number)
        left, top, right, bottom = (f"{edge:.10g}" for edge in level.bounds)
        if place:
            print()
        print(f"{source.title}: x {left} to {right}, y {top} to {bottom}")
        print("Layers, and selectors for what is in them:")
        print(level._listing())
