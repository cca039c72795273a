"""Checking the keys of a table of settings."""

import difflib
from collections.abc import Iterable, Mapping


def refuse_unknown(
    keys: Iterable[str], known: tuple[str, ...], where: str, homes: Mapping[str, str] | None = None
) -> None:
    """Ignoring a misspelt setting could let a broken level pass.

    `homes` says where the settings of other tables belong.
    """
    for key in keys:
        if key in known:
            continue
        if homes and key in homes:
            advice = f"it belongs {homes[key]}"
        elif close := difflib.get_close_matches(str(key).lower(), known, n=1):
            advice = f"did you mean {close[0]!r}?"
        else:
            advice = f"the settings are {', '.join(known)}"
        raise ValueError(f"unknown setting {key!r}{where}; {advice}")
