"""`help()` shows the documented signatures, and the reference has the same ones."""

import inspect
import pydoc

import pytest

import swept
from swept import reference
from tests.python.rows import batch, scalar

SIGNATURES = {
    "segment_plane": "(start, end, origin, normal)",
    "segment_segment": "(start, end, segment, *, radius=0)",
    "segment_box": "(start, end, box, *, radius=0)",
    "box_box_sweep": "(box, delta, other, other_delta=(0, 0), *, radius=0, other_radius=0)",
    "ground_step": "(position, delta, ground, *, size=(0, 0), new_size=None, anchor=(0.5, 0.5), "
    "up=(0, 1), response='stop')",
    "slope_move": "(position, dx, ground, *, size=(0, 0), anchor=(0.5, 0.5), up=(0, 1), "
    "max_slope=90, stick=False, response='slide')",
}


def parameters(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]


@pytest.mark.parametrize("name", SIGNATURES)
def test_help_shows_the_signature(name):
    shown = "".join(pydoc.plain(pydoc.render_doc(scalar(name))).split())  # newer Pythons wrap it
    assert name + SIGNATURES[name].replace(" ", "") in shown


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_batch_adds_out_and_threads(name):
    *same, out, threads = parameters(batch(name))
    assert same == parameters(scalar(name))
    assert [(out[0], out[2]), (threads[0], threads[2])] == [("out", None), ("threads", None)]


@pytest.mark.parametrize("name", SIGNATURES)
def test_the_reference_has_the_same_signature(name):
    assert parameters(getattr(reference, name)) == parameters(scalar(name))


@pytest.mark.parametrize("name", ["Ground", "from_xywh", "to_xywh", "isa"])
def test_the_helpers_have_signatures(name):
    assert len(parameters(getattr(swept, name))) == (name != "isa")
