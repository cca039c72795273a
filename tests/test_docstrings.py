"""All that is public has help, and the examples in it run."""

import dataclasses
import doctest
import inspect
import re

import pytest

import swept

MAIN_CALLS = [
    "segment_plane",
    "segment_segment",
    "segment_box",
    "box_box_sweep",
    "ground_step",
    "slope_move",
    "World",
    "World.add_box",
    "World.raycast",
    "World.raycast_batch",
    "World.sweep",
    "World.query",
    "World.move",
    "World.move_together",
    "Hero",
    "Level.from_text",
    "explore",
]


def public_docstrings():
    """By dotted name, for each public function and class, and for their methods and properties."""
    docstrings = {}
    for name in swept.__all__:
        if not callable(thing := getattr(swept, name)):
            continue
        docstrings[name] = thing.__doc__
        if inspect.isclass(thing) and not issubclass(thing, Exception | tuple):
            for member, value in inspect.getmembers(thing):
                is_code = inspect.isroutine(value) or isinstance(value, property)
                if is_code and not member.startswith("_"):
                    docstrings[f"{name}.{member}"] = inspect.getdoc(value)
    return docstrings


DOCSTRINGS = public_docstrings()
WITH_EXAMPLES = [name for name, text in DOCSTRINGS.items() if ">>>" in (text or "")]


def test_all_that_is_public_has_a_docstring():
    assert [name for name, text in DOCSTRINGS.items() if not text] == []


@pytest.mark.parametrize("hero", [swept.Hero, swept.TopDownHero])
def test_help_describes_every_field_of_a_hero(hero):
    pattern = r"^ +(\w+): " if hero is swept.Hero else r"`(\w+)`"
    described = re.findall(pattern, hero.__doc__, re.MULTILINE)
    assert [field.name for field in dataclasses.fields(hero) if field.name not in described] == []


def test_the_main_calls_have_examples():
    assert [name for name in MAIN_CALLS if name not in WITH_EXAMPLES] == []


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_example_runs(name):
    test = doctest.DocTestParser().get_doctest(DOCSTRINGS[name], {"swept": swept}, name, None, 0)
    report = []
    failed, attempted = doctest.DocTestRunner(verbose=False).run(test, out=report.append)
    assert attempted
    assert not failed, "".join(report)
