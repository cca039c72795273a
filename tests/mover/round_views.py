"""Views in which bodies or shapes are round, and a way to run a test of boxes in them."""

from functools import wraps
from itertools import cycle

import pytest

from .forms import FORMS, WITH_A_RADIUS, circle, sharp_box
from .scenes import IMAGES, VIEWS


def each(forms, views=VIEWS, wears=False):
    """Every form and every view at least once. All the pairs would take too long."""
    count = max(len(forms), len(views))
    return [
        view._replace(name=f"{view.name}-{form.__name__}{'-worn' * wears}", form=form, wears=wears)
        for _, form, view in zip(range(count), cycle(forms), cycle(views), strict=False)
    ]


def among(views):
    return pytest.mark.parametrize("view", views, ids=lambda view: view.name)


ROUND = each(FORMS)
WORN = each((sharp_box, *FORMS[::-1], circle), wears=True)
EXACT = each(FORMS, IMAGES)
NEAR_VIEWS = [view for view in VIEWS if not view.offset]

in_forms = among(ROUND)
in_forms_and_worn = among(ROUND + WORN)
in_exact_forms = among(EXACT)
with_a_radius = among(each(WITH_A_RADIUS))
with_an_exact_radius = among(each(WITH_A_RADIUS, IMAGES))


def again(views, *tests):
    """Copies of the tests, by name, that run in `views` instead of their own."""

    def copy(test):
        @wraps(test)
        def twin(**arguments):
            test(**arguments)

        twin.pytestmark = [mark for mark in test.pytestmark if mark.args[0] != "view"]
        return among(views)(twin)

    return {test.__name__: copy(test) for test in tests}
