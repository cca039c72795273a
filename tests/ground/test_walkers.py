"""A thousand walkers cross random hills both ways. None falls through, sticks or creeps."""

from bisect import bisect_left, bisect_right

import numpy as np
import pytest

import swept
from tests.oracle import exact

WALKERS = 1000
RUN_OFF = 2000  # Level ground at each end, so that nobody walks off.
CLOSE = 1e-7


class Crowd:
    """Walkers on one hill. Heights are measured along `up`, whichever way that is."""

    def __init__(self, seed, *, walls, sized, up, origin):
        rng = np.random.default_rng(seed)
        runs, rises = rng.uniform(0.2, 6, 60), rng.uniform(-4, 4, 60)
        rises[rng.random(60) < 0.15] = 0
        if walls:
            runs[1::3] *= rng.random(20) < 0.4
        self.xs = origin + np.cumsum([-RUN_OFF, RUN_OFF, *runs, RUN_OFF])
        self.heights = origin + np.cumsum([0, 0, *rises, 0])
        self.first, self.last, self.up = self.xs[1], self.xs[-2], up
        points = np.column_stack([self.xs, self.heights * up])
        self.ground = swept.Ground(points[:: rng.choice([1, -1])])

        self.size = rng.uniform(0, 5, (WALKERS, 2)) * sized
        self.anchor = rng.choice([0, 0.3, 0.5, 1], (WALKERS, 2))
        self.dx = rng.uniform(2, 6, WALKERS) * np.tile([1, -1], WALKERS // 2)
        x = np.where(self.dx > 0, self.first, self.last) - self.dx * rng.random(WALKERS)
        sky = np.full(WALKERS, (self.heights.max() + 10) * up)
        self.position = np.column_stack([x, sky]) - self.anchor * self.size
        self.options = {"size": self.size, "anchor": self.anchor, "up": (0, up)}

    @property
    def anchors(self):
        return (self.position + self.anchor * self.size) * (1, self.up)

    def fall(self, distance):
        delta = 0, -distance * self.up
        steps = swept.ground_step_batch(self.position, delta, self.ground, **self.options)
        self.position = steps.position
        return steps

    def walk(self, **options):
        steps = swept.slope_move_batch(
            self.position, self.dx, self.ground, **self.options, **options
        )
        self.position = steps.position
        return steps

    def have_crossed(self):
        x = self.anchors[:, 0]
        return np.where(self.dx > 0, x > self.last, x < self.first).all()

    def assert_roughly_above_ground(self):
        """Enough, as gravity turns the least leak into a plain one on the next frame."""
        x, height = self.anchors.T
        floors = [np.interp(x + side, self.xs, self.heights) for side in (-CLOSE, CLOSE)]
        assert (height >= np.minimum(*floors) - 100 * CLOSE).all()

    def assert_exactly_above_ground(self, every):
        xs, heights = exact(self.xs), exact(self.heights)
        for x, height in map(exact, self.anchors[::every]):
            i, j = bisect_left(xs, x), bisect_right(xs, x)
            if i < j:
                assert height >= min(heights[i:j])
            else:
                slope = (heights[i] - heights[i - 1]) / (xs[i] - xs[i - 1])
                assert height >= heights[i] + slope * (x - xs[i])

    def assert_at_rest(self):
        before = self.position
        assert self.fall(0.7).hit.all()
        assert np.array_equal(self.position, before)


@pytest.fixture(params=[(1, 0), (-1, 0), (1, 1e6)], ids=["y up", "y down", "far away"])
def crowds(request, scale):
    up, origin = request.param

    def make(**options):
        for seed in range(max(1, scale // 5)):
            crowd = Crowd(seed, up=up, origin=origin, **options)
            assert crowd.fall(1000).hit.all()
            yield crowd

    return make


@pytest.mark.parametrize("sized", [False, True], ids=["points", "sized"])
def test_sticking_walkers_cover_exactly_their_distance_along_the_ground(crowds, sized):
    for crowd in crowds(walls=False, sized=sized):
        arcs = np.cumsum([0, *np.hypot(np.diff(crowd.xs), np.diff(crowd.heights))])
        frame = 0
        while not crowd.have_crossed():
            before = np.interp(crowd.anchors[:, 0], crowd.xs, arcs)
            assert (crowd.walk(stick=True).t == 1).all()
            covered = np.interp(crowd.anchors[:, 0], crowd.xs, arcs) - before
            assert np.abs(covered - crowd.dx).max() < CLOSE
            crowd.assert_at_rest()
            if (frame := frame + 1) % 10 == 0:
                crowd.assert_exactly_above_ground(every=7)


@pytest.mark.parametrize("stick", [False, True], ids=["loose", "stick"])
@pytest.mark.parametrize("sized", [False, True], ids=["points", "sized"])
def test_walkers_under_gravity_cross_hills_with_walls(crowds, sized, stick):
    for crowd in crowds(walls=True, sized=sized):
        assert (np.diff(crowd.xs) == 0).sum() > 3
        for frame in range(300):
            before = crowd.anchors[:, 0]
            assert (crowd.walk(stick=stick).t == 1).all()
            assert ((crowd.anchors[:, 0] - before) * crowd.dx >= 0).all(), "one turned back"
            if frame % 40 == 20:
                crowd.assert_exactly_above_ground(every=7)
            crowd.fall(0.7)
            crowd.assert_roughly_above_ground()
            if crowd.have_crossed():
                break
        assert crowd.have_crossed()


@pytest.mark.parametrize("sized", [False, True], ids=["points", "sized"])
def test_walkers_pushing_at_what_is_too_steep_stay_where_they_stopped(crowds, sized):
    for crowd in crowds(walls=True, sized=sized):
        for _ in range(120):
            stopped = crowd.walk(max_slope=40, stick=True).t < 1
            crowd.fall(1000)
        assert stopped.sum() > WALKERS / 3
        crowd.assert_exactly_above_ground(every=1)
        before = crowd.position
        for _ in range(10):
            crowd.walk(max_slope=40, stick=True)
            crowd.assert_at_rest()
        assert np.array_equal(crowd.position[stopped], before[stopped])


def test_every_45_degree_ramp_tile_of_size_one_tenth_is_a_floor():
    ramp = [(0.7 + 0.1 * i, 0.3 + 0.1 * i) for i in range(301)]
    step = swept.slope_move(ramp[0], 40, ramp, max_slope=45)
    assert step.t == 1
    assert step.position == pytest.approx((0.7 + 800**0.5, 0.3 + 800**0.5))
