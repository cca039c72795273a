"""The commands, when standard output or standard error is closed or broken."""

import os
import subprocess
import sys

import pytest

from tests.explore.rooms import tiled_map

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")

# The demo's scenes are made small, since only its printing matters here.
MAIN = "from swept import _demo, cli; _demo._BOXES = _demo._WALKERS = 9; exit(cli.main())"
CHECK = "--solid Ground --start start --size 9 9 --run-speed 4 --jump-height 0 --gravity 1"


@pytest.mark.parametrize(
    ("line", "status", "out", "err"),
    [
        ("demo >&-", 0, "", ""),
        ("demo >&- 2>&-", 0, "", ""),
        ("demo >&0", 141, "", ""),
        ("--help >&0", 141, "", ""),
        ("info a.tmx >&-", 0, "", ""),
        ("info a.tmx >/dev/full", 2, "", "swept: [Errno 28] No space left on device\n"),
        ("info gone.tmx 2>&-", 2, "", ""),
        ("nonsense 2>/dev/full", 2, "", ""),
        (f"check a.tmx {CHECK} --goal coin >&-", 1, "", ""),
        (f"check a.tmx {CHECK} --json >/dev/full 2>&0", 2, "", ""),
        (f"check gone.tmx a.tmx {CHECK} 2>&0", 2, "1 passed, 0 failed, 1 could not be checked", ""),
    ],
    ids=lambda value: str(value).replace(CHECK, ""),
)
def test_the_status_is_true_and_there_is_no_traceback(tmp_path, line, status, out, err):
    """Descriptor 0 is a pipe whose reader has gone."""
    (tmp_path / "a.tmx").write_text(tiled_map("###c #S#. ###."))
    reader, writer = os.pipe()
    os.close(reader)
    line = line.replace("a.tmx", '"$2/a.tmx"')
    command = ["sh", "-c", f'"$0" -c "$1" {line}', sys.executable, MAIN, tmp_path]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with open(writer, "wb") as broken:
        done = subprocess.run(
            command, stdin=broken, env=buffered, capture_output=True, text=True, check=False
        )
    last_line = "".join(done.stdout.splitlines()[-1:])
    assert (done.returncode, last_line, done.stderr) == (status, out, err)
