"""Ladders and springs, which `swept check` takes as selectors and a hero as categories."""

import dataclasses
from typing import Any, NamedTuple

import numpy as np

from swept._explore._targets import add_marks, targets_of
from swept._hero import Hero
from swept._hero._fields import amount
from swept.levels import Level
from swept.levels._selectors import Term, terms

# They take the highest categories, which are the least likely to be the user's own.
_LADDER = 1 << 31
_MOST_SPRINGS = 16


class Props(NamedTuple):
    """`springs` has the category, the height and the selector of each kind."""

    ladders: list[Term]
    springs: list[tuple[int, float, list[Term]]]

    @classmethod
    def of(cls, ladders: object, springs: dict[Any, Any]) -> "Props":
        if len(springs) > _MOST_SPRINGS:
            raise ValueError(f"springs may have at most {_MOST_SPRINGS} heights")
        kinds = [
            (_LADDER >> place, _height(height), terms(selector, "springs"))
            for place, (height, selector) in enumerate(springs.items(), 1)
        ]
        return cls(terms(ladders, "ladders"), kinds)

    def geometry(self, options: dict[str, Any]) -> dict[str, Any]:
        """`load_level`'s options, with ladders as sensors and each prop in its category."""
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
            add_marks(level.world, targets_of(level, loose, "springs"), None, bit)
            level.world.update(np.setdiff1d(level.world.ids(mask=bit), before), sensor=True)

    def equip(self, hero: Any) -> Any:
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
