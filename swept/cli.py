"""The `swept` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from swept import _demo
from swept._cli import _check, _info
from swept._cli._arguments import make_parser

__all__ = ["main"]

_BAD_INPUT = 2
_INTERRUPTED, _READER_GONE = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or the process's own, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A map's names need not fit the console.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        flags = make_parser().parse_args(argv)
    except SystemExit as stop:
        return _BAD_INPUT if stop.code else 0
    try:
        status = _run(flags)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        return _READER_GONE
    except KeyboardInterrupt:
        print("swept: interrupted", file=sys.stderr)
        return _INTERRUPTED
    except (ValueError, OSError, ImportError, MemoryError) as error:
        print(f"swept: {str(error) or 'out of memory'}", file=sys.stderr)
        return _BAD_INPUT
    return status


def _run(flags: argparse.Namespace) -> int:
    if flags.command == "check":
        return _check.run(flags)
    if flags.command == "info":
        _info.run(flags.map, flags.levels)
    else:
        _demo.run()
    return 0
