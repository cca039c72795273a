"""A scene that is written once, and played in each of its mirror images."""

from types import SimpleNamespace

import numpy as np
import pytest

import swept

from .stage import add, overlapping

MIRRORS = {
    "plain": ((1, 0), (0, 1)),
    "x": ((-1, 0), (0, 1)),
    "y": ((1, 0), (0, -1)),
    "xy": ((-1, 0), (0, -1)),
    "diagonal": ((0, 1), (1, 0)),
}
in_every_mirror = pytest.mark.parametrize("mirror", MIRRORS)


def near(expected, tolerance=1e-9):
    return pytest.approx(np.array(expected, float), abs=tolerance)


class Scene:
    """Takes and gives the coordinates of the plain scene. A place is the min corner of bounds."""

    def __init__(self, mirror, up=(0, 0)):
        self.matrix = np.array(MIRRORS[mirror])
        self.world = swept.World(up=self.flip(up))

    def flip(self, vectors):
        """Each mirror is its own inverse, so this serves both ways."""
        return np.asarray(vectors, float) @ self.matrix

    def flip_boxes(self, boxes):
        corners = self.flip(np.reshape(boxes, (*np.shape(boxes)[:-1], 2, 2)))
        return np.concatenate([corners.min(axis=-2), corners.max(axis=-2)], axis=-1)

    def box(self, *box, **options):
        return self.world.add_box(self.flip_boxes(box), **options)

    def segment(self, start, end, **options):
        return self.world.add_segment(self.flip([start, end]), **options)

    def circle(self, centre, radius, **options):
        return self.world.add_circle(self.flip(centre), radius, **options)

    def body(self, corner, form="box", span=(10, 10), **options):
        box = self.flip_boxes([*corner, *np.add(corner, span)])
        return add(self.world, box[:2], form, abs(self.flip(span)), **options)

    def corners(self, ids):
        return self.flip_boxes(self.world.bounds_of(ids))[..., :2]

    def move(self, ids, deltas, turn=0, pivot=(0, 0), nudge=(0, 0), may_overlap=False, **options):
        """One frame, after which by default only a crushed body may overlap anything."""
        moves = self.world.move_together(
            ids,
            self.flip(deltas),
            turn=np.multiply(turn, round(np.linalg.det(self.matrix))),
            pivot=self.flip(pivot),
            nudge=abs(self.flip(nudge)),
            **options,
        )
        bodies = [id for id in self.world.ids().tolist() if self.world.shape(id).is_body]
        solid = [id for id in bodies if not self.world.shape(id).sensor and id not in moves.crushed]
        assert may_overlap or not solid or not overlapping(self.world, solid)

        contacts, sensed = {id: {} for id in ids}, {id: [] for id in ids}
        for (row, other), normal in zip(moves.contacts, moves.contact_normals, strict=True):
            # A shape may be met again with another normal. The first is kept.
            contacts[ids[row]].setdefault(int(other), tuple(self.flip(normal).round(9).tolist()))
        entries = np.column_stack([moves.contacts, moves.contact_normals]).tolist()
        assert len(set(map(tuple, entries))) == len(entries), "a contact is listed twice"
        for row, other in moves.sensed.tolist():
            sensed[ids[row]].append(other)
        return SimpleNamespace(
            next_delta=self.flip(moves.next_delta),
            carried=self.flip(moves.carried),
            contacts=contacts,
            sensed=sensed,
            **{
                name: getattr(moves, name).tolist()
                for name in ("crushed", "on_floor", "on_wall", "on_ceiling", "floor_id")
            },
        )

    def carry(self, id, delta, corner, span):
        """`carry` for one box: its corner, and whether it is crushed."""
        box, size = self.flip_boxes([*corner, *np.add(corner, span)]), abs(self.flip(span))
        position, crushed = self.world.carry(id, self.flip(delta), box[:2], size)
        return self.flip_boxes([*position, *(position + size)])[:2], crushed


def side_scene(mirror):
    """With the ground, whose top is at 0, as shape 0."""
    scene = Scene(mirror, up=(0, 1))
    scene.box(-2000, -16, 2000, 0)
    return scene
