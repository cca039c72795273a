"""Copies the compiled module's docstrings into swept/_core.pyi, which is all that editors read.

Build the extension, and then run `python -m tests.stub_docstrings`. It needs ruff.
"""

import ast
import inspect
import subprocess
import sys
import textwrap
from pathlib import Path

from swept import _core


def public_definitions(scope, owner=_core):
    """Each public class, function and property of the stub, with its docstring in the module."""
    for node in scope.body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("_"):
            real = getattr(owner, node.name)
            yield node, inspect.cleandoc(real.__doc__ or "")
            if isinstance(node, ast.ClassDef):
                yield from public_definitions(node, real)


def with_docstrings(stub):
    """The stub's text with every public docstring replaced. It still needs formatting."""
    lines = stub.encode().splitlines(keepends=True)  # The parser counts columns in bytes.
    # From the end, so that each edit leaves the places of the remaining ones as they are.
    for node, doc in reversed(list(public_definitions(ast.parse(stub)))):
        indent = " " * (node.col_offset + 4)
        ending = "\n" if "\n" in doc else ""
        literal = textwrap.indent('"""' + doc.replace("\\", "\\\\") + ending + '"""\n', indent)
        first = node.body[0]
        if isinstance(first, ast.Expr):  # An old docstring, or the `...` after a signature.
            before = lines[first.lineno - 1][: first.col_offset].rstrip()
            lines[first.lineno - 1 : first.end_lineno] = [
                before and before + b"\n",
                literal.encode(),
            ]
        else:
            members = [first, *getattr(first, "decorator_list", [])]
            lines.insert(min(member.lineno for member in members) - 1, literal.encode())
    return b"".join(lines).decode()


if __name__ == "__main__":
    path = Path(__file__).parent.with_name("swept") / "_core.pyi"
    path.write_bytes(with_docstrings(path.read_text(encoding="utf-8")).encode())
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", path], check=True)
