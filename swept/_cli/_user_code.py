"""Telling an exception in the user's controller, which needs its traceback, from bad input."""

import sys
import traceback

_LIBRARY_PACKAGES = {"swept", "numpy", "matplotlib", *sys.stdlib_module_names}


def is_from_user_code(error: BaseException) -> bool:
    """Whether it passed through any code but this package's and that of the libraries it calls."""
    names = (
        frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)
    )
    return any(name.partition(".")[0] not in _LIBRARY_PACKAGES for name in names)


def describe(error: BaseException) -> str:
    if is_from_user_code(error):
        return "".join(traceback.format_exception(error)).rstrip()
    return str(error)
