"""Judges one frame of `move_together` from the worlds before and after it.

It knows nothing of how the step works. Overlap is decided by the exact oracle. Room for crushed
bodies is found by a linear program, and counts only if the oracle confirms it. All shapes must be
convex, solid and unmasked.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import coo_array

import swept
from tests import oracle

from .stage import exact_shape, overlapping

# To make room, a body may move this many times as far as the fastest platform, on each axis.
ROOM_FACTOR = 3
# The gap that the linear program leaves where it can. It is far above the solver's tolerance.
CLEARANCE = 1e-4
# Only the ends of a push are known, so its path may be this much longer than the straight line.
# That lets a ball roll 147 degrees round another in one frame, but not pass through its middle.
CURVE_FACTOR = 1.25
# Gaps and overlaps below this are rounding, in scenes of a few hundred pixels.
ROUNDING = 1e-12


class Fault(NamedTuple):
    kind: str
    body: int
    other: int | None = None


class Motion(NamedTuple):
    """A platform turns about its pivot, and is then moved by its delta."""

    delta: tuple = (0, 0)
    turn: float = 0
    pivot: tuple = (0, 0)

    def rotate(self, vectors, share=1):
        angle = np.radians(share * self.turn)
        return vectors @ np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])

    def apply(self, points, share=1):
        return self.rotate(points - self.pivot, share) + self.pivot + share * np.array(self.delta)


class Convex(NamedTuple):
    """The hull of some points, grown by a radius."""

    points: np.ndarray
    radius: float

    @property
    def face_normals(self):
        edges = np.roll(self.points, -1, axis=0) - self.points
        return unit(edges[:, ::-1] * (1, -1))


def unit(vectors):
    lengths = np.hypot(*vectors.T)
    return vectors[lengths > 0] / lengths[lengths > 0, None]


def convex(world, id):
    shape = exact_shape(world, id)
    points = oracle.corners_of(shape.bounds) if shape.kind == "box" else shape.points
    return Convex(np.array(points, float), shape.radius)


def gaps(a, b, normals):
    """How far `a` is beyond `b`, along each normal."""
    return (a.points @ normals.T).min(0) - (b.points @ normals.T).max(0) - a.radius - b.radius


def separation(a, b):
    """The distance from `b` to `a`, negative in an overlap, and its direction."""
    corners = unit((a.points[:, None] - b.points).reshape(-1, 2))
    faces = np.vstack([a.face_normals, b.face_normals, (1, 0)])
    normals = np.vstack([faces, -faces, corners])
    found = gaps(a, b, normals)
    return found.max(), normals[found.argmax()]


def separating_faces(a, b):
    """(normal, whether it is of `b`) for each face that keeps `a` out of `b`, or comes nearest."""
    faces = [np.vstack([shape.face_normals, -shape.face_normals]) for shape in (a, b)]
    normals = np.vstack(faces)
    found = gaps(a, b, normals)
    kept = np.flatnonzero(found > min(found.max(), 0) - ROUNDING)
    return [(normals[i], i >= len(faces[0])) for i in kept]


def separating_normals(shape, obstacle, motion, share):
    """Of the half-planes that keep a body out of an obstacle, at that share of its motion.

    Two sharp shapes may meet on any face that separates them, now or after the turn, so all of
    those are kept. Otherwise a box could dodge a corner, which no contact makes it do. For the same
    reason a ball keeps to the direction in which the tip of a blade would first push it.
    """
    if shape.radius or obstacle.radius:
        normals = [motion.rotate(separation(shape, obstacle)[1], share)]
        for part in np.linspace(0, share, 9) if motion.turn else ():
            moved = Convex(motion.apply(obstacle.points, part), obstacle.radius)
            gap, normal = separation(shape, moved)
            if gap <= 0:
                return [*normals, normal]
        return normals
    faces = separating_faces(shape, obstacle)
    normals = [motion.rotate(normal, share) if turns else normal for normal, turns in faces]
    if motion.turn:
        centre = shape.points.mean(axis=0)
        carried = Convex(shape.points - centre + motion.apply(centre, share), 0)
        moved = Convex(motion.apply(obstacle.points, share), 0)
        normals += [normal for normal, _ in separating_faces(carried, moved)]
    return normals


def near_pairs(world, ids, distance):
    """The pairs of ids whose bounds are within that distance."""
    bounds = world.bounds_of(ids)
    near = (bounds[:, None, :2] <= bounds[:, 2:] + distance).all(axis=-1)
    return [(ids[i], ids[j]) for i, j in zip(*np.nonzero(np.triu(near & near.T, 1)), strict=True)]


def reachable(links, start, passable):
    """All that links lead to from `start`, going on only from what is passable."""
    seen, todo = {start}, [start]
    while todo:
        new = links[todo.pop()] - seen
        seen |= new
        todo += new & passable
    return seen


def linked(ids, pairs):
    links = {id: set() for id in ids}
    for a, b in pairs:
        links[a].add(b)
        links[b].add(a)
    return links


@dataclass
class Frame:
    before: swept.World
    after: swept.World
    platforms: dict  # the Motion of each, by id
    crushed: set
    own: dict  # for each body that has a move of its own, the most that this can take it
    carried: dict  # for each listed body, how far it was carried

    @cached_property
    def ids(self):
        return self.before.ids().tolist()

    @cached_property
    def bodies(self):
        return {id for id in self.ids if self.before.shape(id).is_body}

    @cached_property
    def start(self):
        return {id: convex(self.before, id) for id in self.ids}

    @cached_property
    def travel(self):
        """The longest way that any point of a platform goes."""
        return max(map(self.platform_travel, self.platforms), default=0)

    def platform_travel(self, id):
        motion, shape = self.platforms[id], convex(self.before, id)
        arm = np.hypot(*(shape.points - motion.pivot).T).max() + shape.radius
        return np.hypot(*motion.delta) + arm * np.radians(abs(motion.turn))

    @cached_property
    def undone_push(self):
        """The most that a body may be pushed one way and then back, which its ends do not show.

        That takes two things that push. Platforms with one motion count as one.
        """
        by_motion = {motion: self.platform_travel(id) for id, motion in self.platforms.items()}
        pushes = [*by_motion.values(), max(self.own.values(), default=0), 0]
        return sorted(pushes)[-2]

    def faults(self):
        return [*self.overlaps(), *self.crossings(), *self.false_crushes()]

    def overlaps(self):
        """Only a crushed body may be in anything, and only in a platform."""
        for body, other in sorted(overlapping(self.after, sorted(self.bodies))):
            if other not in self.platforms:
                yield Fault("overlap", body, other)
            elif body not in self.crushed and not self.is_caged(body, other):
                yield Fault("inside a platform", body, other)

    def is_caged(self, body, platform):
        """Whether the overlap is only rounding, and the body touches something opposite."""
        shape = convex(self.after, body)
        gap, normal = separation(shape, convex(self.after, platform))
        others = (separation(shape, convex(self.after, id)) for id in self.ids if id != body)
        return gap > -ROUNDING and any(g < ROUNDING and n @ normal < -0.999 for g, n in others)

    def crossings(self):
        """Bodies whose straight path goes deep through a shape that was too far to go round."""
        ids, bodies = self.ids, sorted(self.bodies)
        first, last = self.before.bounds_of(ids), self.after.bounds_of(ids)
        shifts = dict(zip(ids, last[:, :2] - first[:, :2], strict=True))
        ways = dict.fromkeys(ids, 0) | {id: self.platform_travel(id) for id in self.platforms}
        for id in bodies:
            carried = self.carried.get(id, np.hypot(*shifts[id]))
            ways[id] = self.own.get(id, 0) + CURVE_FACTOR * carried + 2 * self.undone_push
        reach = max(self.travel, *(np.hypot(*shifts[id]) for id in bodies), 0)
        for a, b in near_pairs(self.before, ids, 2 * reach):
            for body, other in (a, b), (b, a):
                excused = body in self.crushed and other in self.platforms
                if body not in self.bodies or excused:
                    continue
                if self.crosses(body, other, shifts, ways[body] + ways[other]):
                    yield Fault("crossing", body, other)
                    break

    def crosses(self, body, other, shifts, longest_way):
        """Works in the frame of `other`, where it ends."""
        shape = self.start[body]
        centre = shape.points.mean(axis=0)
        motion = self.platforms.get(other, Motion(shifts[other]))
        start = motion.apply(centre) if motion.turn else centre + motion.delta
        chord = centre + shifts[body] - start
        length = np.hypot(*chord)
        if length <= np.ptp(shape.points, axis=0).min() / 2 + shape.radius:
            return False
        inner = start + (shape.points - centre) / 2
        swept_inner = np.vstack([inner, inner + chord]).tolist()
        if not oracle.overlaps_hull(exact_shape(self.after, other), swept_inner, shape.radius / 2):
            return False
        across = np.array([(-chord[1], chord[0]), (chord[1], -chord[0])]) / length
        placed = Convex(shape.points - centre + start, shape.radius)
        detour = -gaps(placed, convex(self.after, other), across).max()
        return np.hypot(length, 2 * detour) > longest_way

    def false_crushes(self):
        if not self.crushed:
            return
        contacts = self.contacts()
        for body in sorted(self.crushed):
            if not self.is_on_a_chain(contacts, body):
                yield Fault("crushed with no chain", body)
        for group in self.groups():
            if group & self.crushed and self.find_room(group) is not None:
                yield from (Fault("crushed with room", id) for id in sorted(group & self.crushed))

    def contacts(self):
        """What may have touched what, while the platforms moved.

        The bodies have made their own moves since, so those count toward the gap.
        """
        pairs = []
        end = {id: convex(self.after, id) for id in self.ids}
        for world, shapes in (self.before, self.start), (self.after, end):
            slack = self.travel + 2 * max(self.own.values(), default=0)
            for a, b in near_pairs(world, self.ids, slack):
                moved = self.own.get(a, 0) + self.own.get(b, 0) if shapes is end else 0
                if {a, b} & self.bodies:
                    gap = separation(shapes[a], shapes[b])[0]
                    pairs += [(a, b)] * int(gap <= self.travel + moved)
        return linked(self.ids, pairs)

    def is_on_a_chain(self, contacts, body):
        """Whether two chains with no shape in common lead from it, to a platform and a solid.

        By Menger's theorem they do if it reaches a platform, and no one shape cuts it off from
        all the solids.
        """
        reached = reachable(contacts, body, self.bodies)
        return bool(reached & self.platforms.keys()) and all(
            reachable(contacts, body, self.bodies - {cut}) - self.bodies - {cut}
            for cut in reached - {body}
        )

    @cached_property
    def neighbours(self):
        """(body, other) for the pairs that could meet while the bodies make room."""
        reach = ROOM_FACTOR * self.travel
        pairs = []
        for a, b in near_pairs(self.before, self.ids, 2 * reach):
            body, other = (a, b) if a in self.bodies else (b, a)
            if body not in self.bodies:
                continue
            closing = 2 * reach if other in self.bodies else reach + self.travel
            if separation(self.start[body], self.start[other])[0] <= np.sqrt(2) * closing:
                pairs.append((body, other))
        return pairs

    def groups(self):
        """Sets of bodies that cannot affect each other, so that a real crush excuses only one."""
        links = linked(self.bodies, (pair for pair in self.neighbours if pair[1] in self.bodies))
        left = set(self.bodies)
        while left:
            group = reachable(links, min(left), self.bodies)
            left -= group
            yield group

    def find_room(self, group):
        """Positions for the bodies, in order of id, that leave them all clear; or None.

        Each pair keeps to half-planes that separated it at the start, so going there in a straight
        line passes through nothing. A turn may be tightest part of the way, so that is tried too.
        """
        bodies = sorted(group)
        turns = any(motion.turn for motion in self.platforms.values())
        for share in (0.25, 0.5, 0.75, 1) if turns else (1,):
            shifts = self.solve(bodies, share)
            if shifts is None:
                return None
        places = self.before.position_of(bodies) + shifts
        world = self.after.copy()
        world.remove(sorted(self.bodies - group))
        world.update(bodies, position=places)
        return None if overlapping(world, bodies) else places

    def half_planes(self, bodies, share):
        """(body, other, normal, gap), for the platforms at that share of their motion."""
        for body, other in self.neighbours:
            if body not in bodies:
                continue
            shape, obstacle = self.start[body], self.start[other]
            motion = self.platforms.get(other, Motion())
            moved = Convex(motion.apply(obstacle.points, share), obstacle.radius)
            for normal in separating_normals(shape, obstacle, motion, share):
                yield body, other, normal, gaps(shape, moved, normal[None])[0]

    def solve(self, bodies, share):
        """The shifts that meet every half-plane, with as much clearance as they can; or None."""
        column = {id: 2 * i for i, id in enumerate(bodies)}
        entries, limits = [], []
        for row, (body, other, normal, gap) in enumerate(self.half_planes(column, share)):
            # clearance - normal . (the body's shift - the other's) <= gap
            entries.append((1, row, 2 * len(bodies) + row))
            for id, sign in (body, -1), (other, 1):
                if id in column:
                    entries += [(sign * normal[axis], row, column[id] + axis) for axis in (0, 1)]
            limits.append(gap)
        if not limits:
            return np.zeros((len(bodies), 2))
        values, rows, columns = zip(*entries, strict=True)
        count, reach = 2 * len(bodies), ROOM_FACTOR * self.travel
        answer = linprog(
            [0] * count + [-1] * len(limits),
            coo_array((values, (rows, columns)), (len(limits), count + len(limits))),
            limits,
            bounds=[(-reach, reach)] * count + [(0, CLEARANCE)] * len(limits),
        )
        return answer.x[:count].reshape(-1, 2) if answer.success else None


def play_frame(world, platforms, deltas, **options):
    """Moves the platforms, and the bodies that have deltas: the Moves, and the Frame to judge."""
    before, ids = world.copy(), [*deltas, *platforms]
    motions = [*map(Motion, deltas.values()), *platforms.values()]
    shifts, turns, pivots = zip(*motions, strict=True)
    moves = world.move_together(ids, shifts, turn=turns, pivot=pivots, **options)
    carried = dict(zip(deltas, np.hypot(*moves.carried[: len(deltas)].T), strict=True))
    own = {id: np.hypot(*delta) for id, delta in deltas.items()}
    frame = Frame(before, world.copy(), platforms, set(moves.crushed.tolist()), own, carried)
    if options.get("response") == "bounce":
        # A ball may be handed the speed of any other, and gains twice that of a platform.
        frame.own = dict.fromkeys(frame.bodies, max(own.values(), default=0) + 2 * frame.travel)
    return moves, frame
