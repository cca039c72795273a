"""The rows that docs/benchmarks.md shows, as tables and as a chart."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from timing import Row, duration

DOCS = Path(__file__).parent.parent / "docs"
START, END = "<!-- measured -->", "<!-- end of measured -->"


class Line(NamedTuple):
    """A line of the page. It gives the range of all the measured rows that it matches.

    `pattern` is matched at the start of a row's `what`. A line with no `peer` shows only the time.
    `{memory}` in the label stands for the megabytes that the rows name.
    """

    label: str
    pattern: str
    peer: str = ""

    def matches(self, row: Row) -> bool:
        return bool(re.match(self.pattern, row.what)) and self.peer in ("", row.peer)


CAST, MOVER, STEP = "Box2D cast", "Box2D mover", "Box2D's step"
PAIRS, RAYS = r"`box_box_sweep_batch`, 1e\d rows$", "(Short|Long) ray"
SAME = "the same level"  # Such a peer is swept itself, so the chart leaves it out.
WITH_RAYS = "A step of 1,024 heroes, with 16 rays"
TABLES = {
    "One call from Python": [
        Line("`box_box_sweep`", "`box_box_sweep`, (a hit|`F?Rect`)", "`Rect.colliderect`"),
        Line("`box_box_sweep` on numpy rows", "`box_box_sweep`, rows of", "`Rect.colliderect`"),
        Line("`segment_box`", "`segment_box`, a hit", "`Rect.clipline`"),
        Line("`raycast` among tiles", "`raycast`", "pymunk ray"),
        Line("`move` among tiles", "`move`$"),
        Line("`Player.update`", r"`Player\.update`", "arcade's platformer engine"),
        Line("A batch of one row", "`box_box_sweep_batch`, one row", "`numpy.add`"),
    ],
    "Batches, for each row": [
        Line("`box_box_sweep_batch`", PAIRS, "numpy slab test"),
        Line("`box_box_sweep_batch`", PAIRS, "numba kernel"),
        Line("Points on ground lines", "`(ground_step|slope_move)_batch`", "Box2D ray"),
        Line("Rays", RAYS, CAST),
        Line("Rays", RAYS, "Embree packets"),
        Line("Swept boxes", "(Short|Long) box", CAST),
        Line("Swept circles", "(Short|Long) circle", CAST),
        Line("Walking boxes", "A box's move", MOVER),
        Line("Walking capsules", "A capsule's move", MOVER),
    ],
    "Bodies, for each body in a frame": [
        Line("10,000 bouncing boxes or balls", r"10,000 bouncing \w+ among", STEP),
        Line("200 bouncing boxes or balls", r"200 bouncing \w+ among", STEP),
        Line("A crowd of 5,000", "5,000 balls that chase", STEP),
        Line("5,000 crates, falling or at rest", "5,000 crates", STEP),
        Line("100 balls in a pile, at rest", "100 piled balls", "pymunk's step"),
        Line("The same pile, as it settles", "100 settling balls", "pymunk's step"),
    ],
    "Many heroes, for each hero in a frame": [
        Line("1,024 heroes", "A step of 1,024 heroes$", "EnvPool's CartPole"),
        Line("1,024 heroes with 16 rays each", WITH_RAYS, "EnvPool's LunarLander"),
        Line("1,024 heroes with 16 rays each", WITH_RAYS, "EnvPool's CartPole"),
    ],
    "Whole jobs": [
        Line("`sweep_pairs`, 10,000 boxes", "`sweep_pairs`, 10,000 boxes", STEP),
        Line("`copy` or `restore`, a million tiles", "`(copy|restore)`"),
        Line("Loading a million cells from Tiled", "`load_level`", "pytmx"),
        Line("Loading a million cells from CSV", "`load_level`", "`numpy.loadtxt` and `add_tiles`"),
        Line("`explore`, 8,000 x 960 px, in {memory}", "`explore`, a reTux level"),
        Line("`explore` with every move, six levels, in {memory}", "`explore` with every move"),
        Line("`explore`, ten tracks, in {memory}", "`explore`, ten", f"{SAME} standing still"),
        Line("`explore`, six keys, in {memory}", "`explore`, six", f"{SAME} with none"),
    ],
}


def markdown(title: str, heading: Sequence[str], body: Iterable[Sequence[str]]) -> str:
    head, *lines = (f"| {' | '.join(cells)} |" for cells in [heading, *body])
    return "\n".join([f"\n### {title}\n", head, "|---" * len(heading) + "|", *lines])


def span(values: Sequence[float], show: Any) -> str:
    """From the least to the greatest, or one value where they print alike."""
    return " to ".join(dict.fromkeys(map(show, (min(values), max(values)))))


def ratio(speed: float) -> str:
    return f"{speed:.2f}" if speed < 1.095 else f"{speed:.1f}" if speed < 9.95 else f"{speed:.0f}"


def speeds(rows: list[Row]) -> list[float]:
    return [row.theirs / row.ours for row in rows if row.theirs]


def label(line: Line, rows: list[Row]) -> str:
    megabytes = [int(size) for row in rows for size in re.findall(r"in (\d+) MB", row.what)]
    return line.label.format(memory=f"{span(megabytes, str)} MB" if megabytes else "unknown memory")


def table(title: str, matched: dict[Line, list[Row]]) -> str:
    body, previous = [], None
    for line, rows in matched.items():
        ours = [label(line, rows), span([row.ours for row in rows], duration)]
        peer = [line.peer, span(speeds(rows), ratio)] if line.peer else ["", ""]
        body.append([*(["", ""] if ours == previous else ours), *peer])
        previous = ours
    return markdown(title, ["Measure", "Time", "Peer", "Times as fast"], body)


def draw_chart(matched: dict[Line, list[Row]], path: Path) -> None:
    """A dot for each measured row, and a bar over each line's range."""
    from matplotlib.figure import Figure

    lines = [line for line in matched if line.peer and not line.peer.startswith(SAME)]
    compared = {line: speeds(matched[line]) for line in lines}
    figure = Figure(figsize=(9, 0.8 + 0.3 * len(compared)), layout="constrained")
    ax = figure.subplots()
    for y, values in enumerate(compared.values()):
        colors = ["#2a7f62" if speed >= 1 else "#c8553d" for speed in values]
        ax.hlines(y, min(values), max(values), color="0.75", linewidth=5)
        ax.scatter(values, [y] * len(values), color=colors, zorder=3)
    ax.set_xscale("log")
    ax.set_xticks(ticks := [0.1, 0.3, 1, 3, 10, 30, 100], [f"{tick:g}" for tick in ticks])
    ax.set_xlabel("Times as fast as the peer. Left of the line, the peer is faster.")
    rows = range(len(compared))
    ax.set_yticks(rows, [line.label.replace("`", "") for line in compared])
    peers = ax.secondary_yaxis("right")
    peers.set_yticks(rows, [line.peer.replace("`", "") for line in compared], color="0.35")
    ax.minorticks_off()
    ax.grid(color="0.92")
    ax.set_axisbelow(True)
    ax.axvline(1, color="black", linewidth=0.8)
    ax.set_ylim(len(compared) - 0.4, -0.6)
    figure.savefig(path, dpi=100)


def write(machine: str, measured: list[Row], tallies: list[Any]) -> None:
    text, everything = machine, {}
    for title, lines in TABLES.items():
        matched = {}
        for line in lines:
            if rows := [row for row in measured if line.matches(row)]:
                matched[line] = rows
            else:
                print(f"Not measured, and so left out of the page: {line}", file=sys.stderr)
        text += "\n" + table(title, matched)
        everything |= matched
    text += "\n" + markdown("Wrong decisions", tallies[0].heading, (t.cells() for t in tallies))

    page = DOCS / "benchmarks.md"
    before, rest = page.read_text("utf-8").split(START)
    page.write_text(f"{before}{START}\n{text}\n\n{END}{rest.split(END)[1]}", "utf-8")
    draw_chart(everything, DOCS / "pictures" / "benchmarks.png")
