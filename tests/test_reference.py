"""What the reference promises beyond the cases that it shares with the compiled functions."""

import dataclasses
from fractions import Fraction

import pytest

import swept
from swept import reference


def test_results_are_exact():
    hit = reference.segment_box((0, 0), (3, 1), (1, 0, 2, 1))
    assert (hit.t, hit.t_exit, hit.point) == (Fraction(1, 3), Fraction(2, 3), (1, Fraction(1, 3)))


def test_a_float_is_taken_at_its_exact_value_and_a_fraction_is_kept():
    assert reference.segment_box((0, 0), (1, 0), (0.1, 0, 1, 1)).t == Fraction(0.1)
    assert reference.segment_box((0, 0), (1, 0), (Fraction(1, 10), 0, 1, 1)).t == Fraction(1, 10)


def test_the_anchor_of_a_float_position_is_rounded_as_float64_rounds_it():
    body = {"ground": (-1, 0.1 + 0.2, 1, 0.1 + 0.2), "size": (0, 0.2), "anchor": (0, 1)}
    assert reference.ground_step((0, 0.1), (0, -1), **body).hit
    assert not reference.ground_step((0, Fraction(0.1)), (0, -1), **body).hit


@pytest.mark.parametrize("name", ["RayHit", "SweepHit", "Step"])
def test_results_have_the_fields_of_the_compiled_ones(name):
    compiled = {field for field in dir(getattr(swept, name)) if not field.startswith("_")}
    assert {field.name for field in dataclasses.fields(getattr(reference, name))} == compiled
