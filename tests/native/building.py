"""Compiles the core, with the flags of setup.py, for the proofs in prove.py."""

import ast
import hashlib
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SOURCES = sorted(ROOT.glob("csrc/**/*.c"))
HEADERS = sorted(ROOT.glob("csrc/**/*.h"))
CORE = [path for path in SOURCES if path.parent.name != "python"]


def unix_flags():
    """Read and not run, since setup.py needs setuptools. Tests of a wheel may have no setup.py."""
    setup = ROOT / "setup.py"
    for statement in ast.parse(setup.read_bytes() if setup.exists() else "").body:
        if isinstance(statement, ast.Assign) and statement.targets[0].id == "UNIX_FLAGS":
            return ast.literal_eval(statement.value)
    assert not SOURCES, "setup.py has no UNIX_FLAGS"
    return []


FLAGS = [*unix_flags(), f"-I{ROOT / 'csrc'}"]
WARNINGS = ["-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror"]
WARNINGS += ["-Wno-bitwise-instead-of-logical"]  # The core joins truth values without branches.
# For builds that check the source and not its optimisation. Forced inlining copies each function to
# all of its callers before anything is instrumented, which takes several times as long to compile.
NO_FORCED_INLINING = "-Dalways_inline=unused"


class ProofError(Exception):
    pass


def run(*command, timeout=900, cwd=ROOT, **environment):
    """What a command printed, if it succeeded."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words,
        cwd=cwd,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=timeout,
        check=False,
    )
    if done.returncode:
        raise ProofError(f"{' '.join(words)}\n{done.stdout[-6000:]}")
    return done.stdout


class Builder:
    """Keeps each object file under a hash of what went into it."""

    def __init__(self, folder, jobs):
        self.folder, self.jobs = folder, jobs

    def each(self, function, items):
        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(function, items))

    def compile(self, compiler, sources):
        """`compiler` is a command with its flags. The project's follow, as in setup.py."""
        command = [*compiler, *FLAGS, *WARNINGS]

        headers = hashlib.sha256(repr(command).encode())
        for path in *HEADERS, *sorted(HERE.rglob("*.h")):
            headers.update(path.read_bytes())

        def compile_one(source):
            key = headers.copy()
            key.update(source.read_bytes())
            target = self.folder / f"{source.stem}-{key.hexdigest()[:16]}.o"
            if not target.exists():
                run(*command, "-c", source, "-o", target)
            return target

        return self.each(compile_one, sources)

    def link(self, compiler, objects, name, *options):
        run(*compiler, *objects, "-pthread", "-lm", *options, "-o", self.folder / name)
        return self.folder / name

    def program(self, compiler, *names, link=()):
        """The core, with support.c and the named files of this folder."""
        sources = [*CORE, *(HERE / f"{name}.c" for name in ("support", *names))]
        return self.link(compiler, self.compile(compiler, sources), names[0], *link)
