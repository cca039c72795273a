"""Runs the benchmarks, and prints them as tables.

With --write it redraws the tables in docs/benchmarks.md, and their chart.
"""

import argparse
import importlib
import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from timing import Row

import swept

SECTIONS = {
    "pairs": "Pairs of shapes",
    "arguments": "Arguments, and the cost of a call",
    "ground": "Ground lines",
    "world": "Casts and moves",
    "casts": "Beside Box2D and Embree",
    "round_decisions": "Wrong decisions about circles",
    "mover": "The mover among many pieces",
    "bodies": "Bodies that meet",
    "body_growth": "Ten times as many bodies",
    "changing": "Moving shapes, and rollback",
    "building": "Building a World, and `sweep_pairs`",
    "levels": "Loading levels",
    "explore": "Checking and plotting",
}
PEERS = ("numpy", "numba", "pyb2d3", "pygame-ce", "pymunk", "shapely", "pytmx")
DOCS = Path(__file__).parent.parent / "docs"
START, END = "<!-- measured -->", "<!-- end of measured -->"


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    return (
        f"Measured on {model[1] if model else platform.machine()}, {os.cpu_count()} cores, with "
        f"`swept.isa() == {swept.isa()!r}`, Python {platform.python_version()} and "
        f"{platform.python_compiler()}.\nPeers: {peers}."
    )


def table(title: str, rows: list[Row], without: str = "") -> str:
    """A section in Markdown, which leaves out the column that is headed `without`."""
    heading = rows[0].heading
    lines = [heading, *(row.cells() for row in rows)]
    kept = [i for i, name in enumerate(heading) if name != without]
    head, *body = (f"| {' | '.join(line[i] for i in kept)} |" for line in lines)
    return "\n".join([f"\n### {title}\n", head, "|---" * len(kept) + "|", *body])


def draw_chart(rows: list[Row], path: Path) -> None:
    from matplotlib.figure import Figure

    compared = [(row, row.theirs / row.ours) for row in rows if row.theirs and row.charted]
    figure = Figure(figsize=(9, 1 + 0.28 * len(compared)), layout="constrained")
    ax = figure.subplots()
    labels = [f"{row.what}  vs  {row.peer}".replace("`", "") for row, _ in compared]
    bars = ax.barh(
        labels,
        [speed - 1 for _, speed in compared],
        left=1,
        color=["#2a7f62" if speed >= 1 else "#c8553d" for _, speed in compared],
    )
    speeds = [speed for _, speed in compared]
    figures = [f"{speed:.2g}" if speed < 10 else f"{speed:.0f}" for speed in speeds]
    ax.bar_label(bars, figures, padding=3, fontsize=8)
    ticks = [0.25, 0.5, 1, 2, 5, 10, 20, 50, 100]
    # The limits leave room for the label at the end of each bar.
    ax.set(xscale="log", xlim=(min(*speeds, 0.25) / 2, max(*speeds, 50) * 2))
    ax.set(xlabel="swept's speed, as a multiple of the peer's")
    ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.minorticks_off()
    ax.axvline(1, color="black", linewidth=0.8)
    ax.tick_params(labelsize=8)
    ax.margins(y=0.01)
    ax.invert_yaxis()
    ax.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", choices=SECTIONS)
    choice.add_argument("--write", action="store_true")
    options = parser.parse_args()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

    text, measured = machine(), []
    print(text)
    for name in [options.only] if options.only else SECTIONS:
        rows = list(importlib.import_module(name).rows())
        print(table(SECTIONS[name], rows), flush=True)
        text += "\n" + table(SECTIONS[name], rows, without="Aim")
        measured += [row for row in rows if isinstance(row, Row)]
    if options.write:
        page = DOCS / "benchmarks.md"
        before, rest = page.read_text("utf-8").split(START)
        page.write_text(f"{before}{START}\n{text}\n\n{END}{rest.split(END)[1]}", "utf-8")
        draw_chart(measured, DOCS / "pictures" / "benchmarks.png")


if __name__ == "__main__":
    main()
