"""Importing the user's own code, and telling its exceptions, which need tracebacks, from others."""

import importlib
import os
import sys
import traceback
from typing import Any

_LIBRARY_PACKAGES = {"swept", "numpy", "matplotlib", "pygame", *sys.stdlib_module_names}


def import_named(name: object, setting: str, example: str, folder: str) -> Any:
    """`name` is MODULE:NAME. The module may also be in the current folder, or else in `folder`."""
    module_name, _, attribute = str(name).partition(":")
    if not all(part.isidentifier() for part in [*module_name.split("."), attribute]):
        raise ValueError(f"{setting} must be MODULE:NAME, such as {example}, got {name!r}")
    for place in (os.path.abspath(folder), os.getcwd()):
        if place not in sys.path:
            sys.path.insert(0, place)
    try:
        module = importlib.import_module(module_name)
    except ModuleNotFoundError as error:
        if not f"{module_name}.".startswith(f"{error.name}."):
            raise
        raise ValueError(f"{setting}: there is no module {module_name!r}") from None
    if not hasattr(module, attribute):
        raise ValueError(f"{setting}: {module_name} has no {attribute!r}")
    return getattr(module, attribute)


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
