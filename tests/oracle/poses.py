"""Where translations take a shape: the exact sum of them all, rounded once."""

from fractions import Fraction


class _Rounded(float):
    """The float nearest to `exact`, which it remembers for the next translation."""

    def __new__(cls, exact):
        self = super().__new__(cls, exact)
        self.exact = exact
        return self


def _shifted(x, step):
    return _Rounded((x.exact if isinstance(x, _Rounded) else Fraction(x)) + Fraction(step))


def translated(points, delta):
    return tuple((_shifted(x, delta[0]), _shifted(y, delta[1])) for x, y in points)
