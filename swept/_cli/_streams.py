"""Standard output and standard error, either of which may be closed or fail."""

import io
import os
import sys
from contextlib import suppress

from swept.levels._errors import printable


def prepare() -> None:
    """Python has None for a stream that was closed at the start. What goes there is dropped."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A map's names need not fit the console.


def print_safely(text: str) -> None:
    print(_escaped(text), flush=True)


def print_error(message: str) -> None:
    """If standard error fails too, the exit status is the only sign of the fault."""
    with suppress(OSError):
        print(f"swept: {_escaped(message)}", file=sys.stderr, flush=True)


def _escaped(text: str) -> str:
    """A terminal would act on control characters, which may come from a map or a file's name."""
    return "\n".join(map(printable, text.split("\n")))


def finish() -> None:
    """Drop what cannot be written. At exit Python would try again, and change the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
