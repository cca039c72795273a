"""Ladders and springs, which `swept check` takes as selectors and a hero as categories."""

import dataclasses
from typing import Any, NamedTuple

import numpy as np

from swept._explore._targets import add_triggers, targets_of
from swept._hero import Hero
from swept._hero._fields import amount
from swept.levels import Level
from swept.levels._selectors import Term, terms

# They take the highest categories, which are the least likely to be the user's own.
_LADDER = 1 << 31
_MOST_SPRINGS = 16


class Spring(NamedTuple):
    category: int
    height: float
    selector: list[Term]


class LaddersAndSprings(NamedTuple):
    ladders: list[Term]
    springs: list[Spring]

    @classmethod
    def of(cls, ladders: object, springs: dict[Any, Any]) -> "LaddersAndSprings":
        if len(springs) > _MOST_SPRINGS:
            raise ValueError(f"springs may have at most {_MOST_SPRINGS} heights")
        kinds = [
            Spring(_LADDER >> place, _height(height), terms(selector, "springs"))
            for place, (height, selector) in enumerate(springs.items(), 1)
        ]
        return cls(terms(ladders, "ladders"), kinds)

    def geometry(self, options: dict[str, Any]) -> dict[str, Any]:
        """`load_level`'s options, with ladders as sensors and each kind in its own category."""
        categories = {bit | 1: selector for bit, _, selector in self.springs}
        if self.ladders:
            categories[_LADDER] = self.ladders
            options = options | {"sensors": [options["sensors"] or [], self.ladders]}
        return options | {"categories": (options["categories"] or {}) | categories}

    def place_springs(self, level: Level) -> None:
        """A spring that is not already in the world becomes a sensor."""
        for bit, _, selector in self.springs:
            loose = [item for item in level.find(selector) if not item.shape_ids]
            before = level.world.ids(mask=bit)
            add_triggers(level.world, targets_of(level, loose, "springs"), None, bit)
            level.world.update(np.setdiff1d(level.world.ids(mask=bit), before), sensor=True)

    def applied_to(self, hero: Any) -> Any:
        """The hero, with the categories of these ladders and springs added to its own."""
        if not (self.ladders or self.springs):
            return hero
        if not isinstance(hero, Hero):
            raise ValueError("--ladder and --spring cannot go with --top-down or --controller")
        springs = {**(hero.springs or {}), **{bit: height for bit, height, _ in self.springs}}
        ladders = hero.ladders | (_LADDER if self.ladders else 0)
        return dataclasses.replace(hero, ladders=ladders, springs=springs or None)


def _height(key: object) -> float:
    try:
        return amount(float(str(key)), "a height in springs")
    except ValueError:
        raise ValueError(f"springs takes HEIGHT=SELECTOR, and {key!r} is no height") from None
