"""Builds the C extension. Everything else is in pyproject.toml."""

import os
import re
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

# These come after the user's CFLAGS. Each float operation must be rounded once, as written: no
# fused multiply-add, which gcc's vectoriser uses even with contraction off.
UNIX_FLAGS = [
    "-std=c11",
    "-D_DEFAULT_SOURCE",
    "-ffp-contract=off",
    "-fno-tree-vectorize",
    "-fno-math-errno",
    "-fvisibility=hidden",
]
MSVC_FLAGS = ["/std:c11", "/O2", "/fp:precise"]

SYSTEM = re.split("[-_]", sysconfig.get_platform())[0]  # of the target, in a cross build
# Pyodide has no threads, and cannot load a module that is built for them. A batch whose threads
# fail to start runs on the calling thread.
THREAD_FLAGS = [] if SYSTEM == "emscripten" else ["-pthread"]
# Apple's linker has no -s, and emscripten strips by default.
STRIP_FLAGS = {"macosx": ["-Wl,-x"], "emscripten": []}.get(SYSTEM, ["-s"])

# csrc/base/platform.h refuses -ffast-math, but cannot see these parts of it, so they are dropped.
UNSAFE_FLAGS = {
    "-fapprox-func",
    "-fassociative-math",
    "-fno-honor-infinities",
    "-fno-honor-nans",
    "-fno-signed-zeros",
    "-freciprocal-math",
    "-fsingle-precision-constant",
    "-funsafe-math-optimizations",
}
# With these the linker adds code that makes the whole process flush subnormals to zero.
UNSAFE_LINK_FLAGS = UNSAFE_FLAGS | {"-Ofast", "-ffast-math", "-ffp-model=fast", "-mdaz-ftz"}

# The sdist has these too, so that its tests can run.
SDIST_FOLDERS = ["benchmarks", "docs", "tests"]


def without(flags: set[str], command: list[str]) -> list[str]:
    return [word for word in command if word not in flags]


class BuildExtension(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        # A wheel is stripped, since symbols are most of the extension's size. A build in place
        # keeps them, for debuggers, profilers and sanitizers. Each has its own folder, so that
        # neither is taken for an up-to-date build of the other.
        self.keeps_symbols = self.inplace or self.debug
        if self.keeps_symbols:
            self.build_lib = os.path.join(self.build_temp, "with-symbols")

    def build_extension(self, ext: Extension) -> None:
        if self.compiler.compiler_type == "msvc":
            ext.extra_compile_args = MSVC_FLAGS
        else:
            self.compiler.compiler_so = without(UNSAFE_FLAGS, self.compiler.compiler_so)
            self.compiler.linker_so = without(UNSAFE_LINK_FLAGS, self.compiler.linker_so)
            # CFLAGS can replace Python's own flags, and the optimisation level with them.
            has_level = any(flag.startswith("-O") for flag in self.compiler.compiler_so)
            ext.extra_compile_args = UNIX_FLAGS + THREAD_FLAGS + ([] if has_level else ["-O3"])
            ext.extra_link_args = [*THREAD_FLAGS]
            if not self.keeps_symbols:
                ext.extra_compile_args += ["-g0"]
                ext.extra_link_args += STRIP_FLAGS
            self.compile_on_every_core()
        super().build_extension(ext)

    def compile_on_every_core(self) -> None:
        """setuptools' own `parallel` shares out whole extensions, and there is only one."""
        compile_files = self.compiler.compile

        def compile_each(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return list(pool.map(lambda path: compile_files([path], **options)[0], sources))

        self.compiler.compile = compile_each


class SourceDistribution(sdist):
    def make_distribution(self) -> None:
        for folder in SDIST_FOLDERS:
            self.filelist.graft(folder)
        self.filelist.extend(["CHANGELOG.md", "mkdocs.yml"])
        self.filelist.global_exclude("*.pyc")
        super().make_distribution()


def files(pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in Path("csrc").rglob(pattern))


if __name__ == "__main__":
    setup(
        ext_modules=[
            Extension("swept._core", files("*.c"), include_dirs=["csrc"], depends=files("*.h"))
        ],
        cmdclass={"build_ext": BuildExtension, "sdist": SourceDistribution},
    )
