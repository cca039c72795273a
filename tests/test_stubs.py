"""The stubs describe the compiled module: the same names, parameters, defaults and help."""

import ast
import inspect
import re
from pathlib import Path

import pytest

from swept import _core
from tests.stub_docstrings import public_definitions, with_docstrings

STUBS = ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text(encoding="utf-8"))
SCOPES = [(_core, STUBS)] + [
    (getattr(_core, node.name), node)
    for node in STUBS.body
    if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
]
IDS = [owner.__name__ for owner, _ in SCOPES]


def public(names):
    return {name for name in names if not name.startswith("_")}


def stub_parameters(function):
    """Each parameter's name, whether it is keyword-only, and its default."""
    arguments = function.args
    positional = arguments.posonlyargs + arguments.args
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    return [
        (a.arg, a not in positional, ast.literal_eval(value) if value else inspect.Parameter.empty)
        for a, value in zip(
            positional + arguments.kwonlyargs, defaults + arguments.kw_defaults, strict=True
        )
        if a.arg != "cls"
    ]


def real_parameters(function):
    parameters = inspect.signature(function).parameters.values()
    return [(p.name, p.kind is p.KEYWORD_ONLY, p.default) for p in parameters]


@pytest.mark.parametrize(("owner", "stub"), SCOPES, ids=IDS)
def test_the_public_names_agree(owner, stub):
    assert public(node.name for node in stub.body if hasattr(node, "name")) == public(vars(owner))


@pytest.mark.parametrize(("owner", "stub"), SCOPES, ids=IDS)
def test_the_signatures_agree(owner, stub):
    for node in stub.body:
        if not isinstance(node, ast.FunctionDef):
            continue
        real = getattr(owner, node.name)
        if node.name == "__new__":
            assert stub_parameters(node) == real_parameters(owner)
        elif "property" in map(ast.unparse, node.decorator_list):
            assert inspect.isdatadescriptor(real), node.name
        elif not node.name.startswith("_"):
            assert stub_parameters(node) == real_parameters(real), node.name


def stale_docstrings(stub):
    definitions = public_definitions(stub)
    return [node.name for node, doc in definitions if not doc or ast.get_docstring(node) != doc]


def test_the_docstrings_are_those_that_help_shows():
    assert stale_docstrings(STUBS) == [], "run: python -m tests.stub_docstrings"


OUTDATED_STUB = '''
class World:
    @property
    def up(self) -> object: ...
    def raycast(self) -> object:
        """An old text,
        on two lines."""
    def _validate(self) -> int: ...
def isa(
) -> str: ...
'''


def test_the_script_brings_a_stub_up_to_date():
    assert stale_docstrings(ast.parse(OUTDATED_STUB)) == ["World", "up", "raycast", "isa"]
    updated = with_docstrings(OUTDATED_STUB)
    assert stale_docstrings(ast.parse(updated)) == []
    assert "def _validate(self) -> int: ..." in updated
    assert with_docstrings(updated) == updated


HELD_ARGUMENTS = """
import pygame

group: "pygame.sprite.Group[pygame.sprite.Sprite]" = pygame.sprite.Group()
world.add_boxes(group)
world.query(pygame.sprite.Sprite(), ignore={1, 2})
world.move_batch([(0, 0)], (1, 1), (1, 1), mask=[1], drop_through=[True]).to_dict()
pygame.draw.polygon(pygame.Surface((1, 1)), "red", world.shape(world.ids()[0]).points)
"""


# A hit's id is an int, and programs that allow for None pass too. Strict mypy reports an ignore
# that is not needed, so the last line shows that the id is not simply Any.
HIT_IDS = """
def id_of(found: swept.RayHit | swept.SweepHit) -> int:
    return found.id

if first := world.raycast((0, 0), (9, 9)):
    world.remove(first.id)
every: list[swept.SweepHit] = world.sweep_all((0, 0, 1, 1), (9, 9))
numbers: list[int] = [each.id for each in every]
first = swept.segment_box((0, 0), (9, 9), (1, 1, 2, 2))
if first and first.id is not None:
    optional: int | None = first.id
text: str = every[0].id  # type: ignore[assignment]
"""


def test_the_readme_and_typical_calls_pass_mypy(tmp_path, monkeypatch):
    api = pytest.importorskip("mypy.api")
    readme = Path(__file__).parent.with_name("README.md").read_text(encoding="utf-8")
    code = "".join(re.findall(r"```python\n(.*?)```", readme, re.DOTALL))
    code += HELD_ARGUMENTS + HIT_IDS
    monkeypatch.setenv("MYPYPATH", str(Path(_core.__file__).parents[1]))
    monkeypatch.chdir(tmp_path)
    report, errors, status = api.run(["--strict", "--follow-imports=silent", "-c", code])
    assert status == 0, report + errors
