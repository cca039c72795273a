"""Runs the benchmarks, and prints them as tables.

With --write it also puts the rows that page.py selects in docs/benchmarks.md, with their chart.
"""

import argparse
import importlib
import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

import page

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
    "learning": "Many heroes, fans of rays, and tracks",
    "explore": "Checking and plotting",
    "pictures": "Animating and drawing",
}
PEERS = ("numpy", "numba", "pyb2d3", "pygame-ce", "pymunk", "shapely", "pytmx", "envpool")


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    return (
        f"Measured on {model[1] if model else platform.machine()}, {os.cpu_count()} cores, with "
        f"`swept.isa() == {swept.isa()!r}`, Python {platform.python_version()} and "
        f"{platform.python_compiler()}.\nPeers: {peers}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", choices=SECTIONS)
    choice.add_argument("--write", action="store_true")
    options = parser.parse_args()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

    print(machine())
    measured = {}
    for name in [options.only] if options.only else SECTIONS:
        measured[name] = rows = list(importlib.import_module(name).rows())
        cells = (row.cells() for row in rows)
        print(page.markdown(SECTIONS[name], rows[0].heading, cells), flush=True)
    if options.write:
        tallies = measured.pop("round_decisions")
        page.write(machine(), [row for rows in measured.values() for row in rows], tallies)


if __name__ == "__main__":
    main()
