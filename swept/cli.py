"""The `swept` command."""

import argparse
from collections.abc import Sequence

from swept import _demo


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or the process's own, and return its exit status."""
    parser = argparse.ArgumentParser(prog="swept", description="Exact 2D swept collision.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("demo", help="fire boxes at thin walls and walk points over hills")
    parser.parse_args(argv)
    _demo.run()
    return 0
