"""One object of each compiled type and batch result, as the stored pickles hold them.

Run this to add the present versions to pickles.json. What is there already is never rewritten.
"""

import base64
import io
import json
import pickle
from pathlib import Path

import numpy as np

import swept

STORE = Path(__file__).with_name("pickles.json")


def samples():
    world = swept.World([(0, 0, 10, 1), (5, 1, 6, 9), (0, 0, 0, 0)], [(9, 4, 7, 1)], up=(0, 1))
    world.add_box((2, 1, 3, 2), sensor=True, category=6)
    world.add_polygon([(20, 0), (24, 0), (20, 3)], one_way=(-1, 0))
    world.remove(2)
    hill, starts, box = [(0, 3), (2, 3), (4, 5)], [(1, 9), (-9, 2)], (0, 2, 1, 3)
    made = [
        world,
        swept.Ground(hill),
        world.raycast((1, 9), (1, -7)),
        world.sweep(box, (8, 0)),
        swept.ground_step((1, 9), (0, -12), hill),
        world.move((0, 2), (1, 1), (8, -8)),
        swept.segment_box_batch(starts, (1, -7), box),
        swept.box_box_sweep_batch(box, [(8, 0), (0, 1)], (5, 1, 6, 9)),
        world.raycast_batch(starts, (1, -7)),
        world.sweep_batch(box, [(8, 0), (0, 1)]),
        swept.ground_step_batch(starts, (0, -12), hill),
        world.move_batch([(0, 2), (0, 30)], (1, 1), (8, -8)),
        world.shape(5),
    ]
    return {type(sample).__name__: sample for sample in made}


def state_of(sample):
    """(version, content)."""
    reduced = sample.__reduce_ex__(2)
    return reduced[1] if len(reduced) == 2 else reduced[2]


class PortablePickler(pickle.Pickler):
    """Spells an array as a call of numpy.array, which loads in every version of numpy."""

    def reducer_override(self, value):
        if isinstance(value, np.ndarray):
            return np.array, (value.tolist(), value.dtype.name)
        return NotImplemented


def portable(sample):
    file = io.BytesIO()
    PortablePickler(file, 4).dump(sample)
    return base64.b64encode(file.getvalue()).decode()


if __name__ == "__main__":
    stored = json.loads(STORE.read_text(encoding="utf-8"))
    for name, sample in samples().items():
        stored.setdefault(name, {}).setdefault(str(state_of(sample)[0]), portable(sample))
    STORE.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
