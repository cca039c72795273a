"""A hash table that takes a whole array of keys at a time."""

import numpy as np
from numpy.typing import NDArray

from swept._batches import Ids

Keys = NDArray[np.uint64]

_UNSEEN = np.iinfo(np.int32).max
_ODD_FACTORS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)


def key_of(*parts: Ids) -> Keys:
    """A 64-bit hash of each row of up to three integers; never 0, which marks an empty slot.

    Two rows that collide are taken for one. That could cost the search a state, never a proof.
    """
    keys = np.zeros(len(parts[0]), np.uint64)
    for part, factor in zip(parts, _ODD_FACTORS, strict=False):
        keys = (keys ^ (keys >> np.uint64(32)) ^ part.view(np.uint64)) * factor + factor
    return keys | np.uint64(1)


class Visits:
    """The lowest rank recorded for each key, by open addressing."""

    def __init__(self) -> None:
        self._allocate(12)

    def lowest(self, keys: Keys) -> NDArray[np.int32]:
        """For a key never recorded, a value above every rank."""
        return self._ranks[self._slots(keys)]

    def record(self, keys: Keys, ranks: Ids | NDArray[np.int32]) -> None:
        """`keys` must all differ."""
        while 2 * (self._count + len(keys)) > len(self._keys):
            self._grow()
        while len(keys):
            slots = self._slots(keys)
            was_empty = self._keys[slots] == 0
            self._keys[slots] = keys
            won = self._keys[slots] == keys  # Of new keys that share a slot, the rest try again.
            self._count += int(np.count_nonzero(won & was_empty))
            self._ranks[slots[won]] = np.minimum(self._ranks[slots[won]], ranks[won])
            keys, ranks = keys[~won], ranks[~won]

    def _allocate(self, bits: int) -> None:
        self._bits, self._count = bits, 0
        self._keys = np.zeros(1 << bits, np.uint64)
        self._ranks = np.full(1 << bits, _UNSEEN, np.int32)

    def _grow(self) -> None:
        used = self._keys != 0
        keys, ranks = self._keys[used], self._ranks[used]
        self._allocate(self._bits + 1)
        self.record(keys, ranks)

    def _slots(self, keys: Keys) -> Ids:
        """Where each key is, or else the empty slot where it would go."""
        slots = (keys >> np.uint64(64 - self._bits)).view(np.int64)
        found = self._keys[slots]
        rows = np.flatnonzero((found != keys) & (found != 0))
        while len(rows):
            slots[rows] = probed = (slots[rows] + 1) & (len(self._keys) - 1)
            found = self._keys[probed]
            rows = rows[(found != keys[rows]) & (found != 0)]
        return slots
