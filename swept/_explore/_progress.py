"""The progress bar of a long search."""

import multiprocessing
import sys
import time
from typing import Any

_QUIET_SECONDS = 1.0
_LAYOUT = "exploring: {percentage:3.0f}% of the width |{bar}| {elapsed}{postfix}"


class Progress:
    """Shows on standard error once a search has run a while, in a terminal or a notebook.

    How much is left is not known, so the bar is the share of the level's width seen so far.
    """

    def __init__(self) -> None:
        self._due = time.monotonic() + _QUIET_SECONDS
        self._is_interactive = _is_interactive()
        self._bar: Any = None

    def show(self, share: float, states: int) -> None:
        if not self._is_interactive or time.monotonic() < self._due:
            return
        percent = min(int(100 * share), 100)
        if self._bar is None:
            from tqdm import tqdm  # type: ignore[import-untyped, unused-ignore]

            self._bar = tqdm(
                total=100, initial=percent, bar_format=_LAYOUT, leave=False, miniters=0
            )
        self._bar.set_postfix_str(f"{states:,} states", refresh=False)
        self._bar.update(percent - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _is_interactive() -> bool:
    """False for a log, and in a pool's workers, whose bars would overwrite each other."""
    if sys.stderr is None or multiprocessing.parent_process() is not None:
        return False
    return sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel")
