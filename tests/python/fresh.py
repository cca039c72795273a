"""Runs code in a new interpreter, where a crash or a hang is a failure and not the end."""

import os
import subprocess
import sys
import textwrap


def run_fresh(code, **environment):
    """Asserts that `code` runs without an error or a warning, and returns what it printed."""
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", textwrap.dedent(code)],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
