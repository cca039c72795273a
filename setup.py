"""Builds the C extension. Everything else is in pyproject.toml."""

from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# These come after the user's CFLAGS. Each float operation must be rounded once, as written: no
# fused multiply-add, which gcc's vectoriser uses even with contraction off.
UNIX_FLAGS = [
    "-std=c11",
    "-D_DEFAULT_SOURCE",
    "-ffp-contract=off",
    "-fno-tree-vectorize",
    "-fno-math-errno",
    "-fvisibility=hidden",
    "-pthread",
]
MSVC_FLAGS = ["/std:c11", "/O2", "/fp:precise"]


class BuildExtension(build_ext):
    def build_extension(self, ext: Extension) -> None:
        if self.compiler.compiler_type == "msvc":
            ext.extra_compile_args = MSVC_FLAGS
        else:
            # CFLAGS can replace Python's own flags, and the optimisation level with them.
            has_level = any(flag.startswith("-O") for flag in self.compiler.compiler_so)
            ext.extra_compile_args = UNIX_FLAGS + ([] if has_level else ["-O3"])
            ext.extra_link_args = ["-pthread"]
        super().build_extension(ext)


def files(pattern: str) -> list[str]:
    return sorted(path.as_posix() for path in Path("csrc").rglob(pattern))


setup(
    ext_modules=[
        Extension("swept._core", files("*.c"), include_dirs=["csrc"], depends=files("*.h"))
    ],
    cmdclass={"build_ext": BuildExtension},
)
