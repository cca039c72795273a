"""The error for a bad level, and the safe quoting of a file's text in messages."""

import reprlib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager


class LevelError(ValueError):
    """A level cannot be loaded. The message names the file and the cause."""


class MissingFileError(LevelError, FileNotFoundError):
    """A file of the level is not there. Callers may catch it as either of its bases."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put `place` in front of the message of any LevelError raised inside."""
    try:
        yield
    except LevelError as error:
        error.args = (f"{printable(place)}: {error}",)
        raise


_BRIEF = reprlib.Repr()
_BRIEF.maxstring = 200
_BRIEF.maxlevel = 2


def brief(value: object) -> str:
    """The repr of something from a file, cut to a length that suits a message."""
    return _BRIEF.repr(value)


def printable(text: str) -> str:
    """`text` with its control characters escaped, since a terminal would act on them."""
    return "".join(
        c if c.isprintable() or unicodedata.category(c) == "Zs" else repr(c)[1:-1] for c in text
    )
