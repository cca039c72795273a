"""A loaded level has the same bits on every platform.

After a deliberate change of geometry, put the digest that the failure shows in
tests/native/golden.json.
"""

import hashlib
import json
import math
import struct
from fractions import Fraction
from pathlib import Path

import pytest

from swept import _core
from swept.levels import _curves
from tests.levels.maps import FLIP_X, object_layer, shaped_tile, tileset, tmx

GOLDEN = json.loads((Path(__file__).parents[1] / "native/golden.json").read_text(encoding="utf-8"))
FORMS = [
    '<object {} width="31.7" height="9.3"/>',
    '<object {} width="310.7" height="90.3"><ellipse/></object>',
    '<object {} width="12.1" height="12.1"><ellipse/></object>',
    '<object {} width="31.7" height="9.3"><capsule/></object>',
    '<object {}><polygon points="0,0 10.1,3 4,17.9"/></object>',
    f'<object {{}} gid="{1 | FLIP_X}" width="23" height="37"/>',
]


def digest_of_turned_objects(load):
    """Every whole degree, since C libraries disagree on the sine of only some of them."""
    angles = [*range(360), *(n * 7.3 - 400 for n in range(120))]
    objects = [
        FORMS[n % len(FORMS)].format(f'x="{n * 0.7}" y="{n % 11 / 3}" rotation="{angle}"')
        for n, angle in enumerate(angles)
    ]
    capsule = '<object x="1" y="2" width="13" height="5" rotation="17"><capsule/></object>'
    level = load(tmx(object_layer(*objects), tilesets=tileset(shaped_tile(capsule))))
    shapes = [level.world.shape(id) for id in level.world.ids()]
    assert {shape.kind for shape in shapes} == {"box", "polygon", "circle", "segment"}
    numbers = [x for shape in shapes for point in (*shape.points, [shape.radius]) for x in point]
    numbers += [x for item in level.objects for x in item.box]
    return hashlib.sha256(struct.pack(f"<{len(numbers)}d", *numbers)).hexdigest()[:16]


def test_the_digest_holds(load):
    assert digest_of_turned_objects(load) == GOLDEN["level"]


def test_the_digest_holds_with_another_c_library(load, monkeypatch):
    """Each function whose last bit a platform may choose is made to round the other way."""

    def one_ulp_off(function):
        return lambda *arguments: math.nextafter(function(*arguments), math.inf)

    for name in ("sin", "cos", "tan", "atan2", "acos", "hypot", "dist", "pow"):
        monkeypatch.setattr(math, name, one_ulp_off(getattr(math, name)))
    _curves._rounded_square.cache_clear()
    assert digest_of_turned_objects(load) == GOLDEN["level"]


@pytest.mark.parametrize("turns", [0, -1, 1000])
def test_the_cores_sines_and_cosines_are_right(turns):
    for degrees in range(360):
        cos, sin = _core._cos_sin(degrees + 360 * turns)
        angle = math.radians(degrees)
        assert (cos, sin) == pytest.approx((math.cos(angle), math.sin(angle)), abs=1e-15)
        assert abs(Fraction(cos) ** 2 + Fraction(sin) ** 2 - 1) < 2**-52
    exact = [_core._cos_sin(degrees + 360 * turns) for degrees in (0, 90, 180, 270)]
    assert repr(exact) == "[(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]"
