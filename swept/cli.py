"""The `swept` command."""

import sys
from collections.abc import Sequence

from swept import _demo
from swept._cli import _check, _info, _play, _streams
from swept._cli._arguments import make_parser
from swept._cli._user_code import describe, is_from_user_code

__all__ = ["main"]

_EXPLAINED = (ValueError, OSError, ImportError, MemoryError)
_BAD_INPUT = 2
_INTERRUPTED, _READER_GONE = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or the process's own, and return its exit status."""
    _streams.prepare()
    try:
        status = _run(argv)
        sys.stdout.flush()
    except BrokenPipeError:
        return _READER_GONE
    except KeyboardInterrupt:
        _streams.print_error("interrupted")
        return _INTERRUPTED
    except Exception as error:
        if not is_from_user_code(error) and not isinstance(error, _EXPLAINED):
            raise
        _streams.print_error(describe(error) or "out of memory")
        return _BAD_INPUT
    finally:
        _streams.finish()
    return status


def _run(argv: Sequence[str] | None) -> int:
    try:
        flags = make_parser().parse_args(argv)
    except SystemExit as stop:
        return _BAD_INPUT if stop.code else 0
    if flags.command == "check":
        return _check.run(flags)
    if flags.command == "play":
        return _play.run(flags)
    if flags.command == "info":
        _info.run(flags)
    else:
        _demo.run()
    return 0
