"""Mutates the sample levels and loads them: each must give a sound Level or a LevelError.

    python -m tests.levels.fuzz --seconds 600 --seed 1000

Case N is the same on every run, so `--seed N --seconds 0` repeats a failure.
"""

import argparse
import json
import pickle
import random
import re
import tempfile
import time
import warnings
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from swept.levels import LevelError, load_level
from tests.levels.maps import write
from tests.levels.samples import SAMPLES

_NUMBERS = [0, 1, -1, 2, 3, 16, 90, 0.5, -0.0, 1e-320, 1e-9, 4096, 2**28, 2**31, 2**32 - 1, 2**32]
_NUMBERS += [10**12, -(10**12), 2**63, 1e308, 10**400, float("nan"), float("inf")]
_WORDS = ["", " ", "x", "é", "\0", "\ud800", "true", "csv", "base64", "zlib", "zstd", "grid", "."]
_WORDS += ["group", "list", "class", "int", "bool", "Tiles", "IntGrid", "0,0", "1,", "1,1 1,1"]
_WORDS += ["plank.tx", "crate.tj", "../level.tmx", "../tiles/forêt.tsx", "parts", "a" * 300]
_OTHERS = [None, True, False, [], {}, [[]], [None], [{}], {"x": 1}, [1, 2], ["a", "b"]]
_KEYS = ["x", "y", "width", "height", "gid", "rotation", "template", "source", "type", "class"]
_KEYS += ["infinite", "chunks", "data", "tiles", "properties", "members", "polygon", "value"]
_SELECTIONS = [
    {"solid": {}},
    {"solid": ["ground", "walls", {"lives": 3}], "strict": False},
    {"solid": lambda item: item.box[0] < 20, "one_way": {"up": {"thin": True}}, "strict": False},
    {
        "solid": [],
        "one_way": {"left": {}, "up": "things"},
        "ramps": {"/": "slope"},
        "strict": False,
    },
    {"solid": "grund"},
    {},
]


def _mutate_bytes(data, rng):
    start = rng.randrange(len(data) + 1)
    end = min(len(data), start + rng.choice([1, 1, 2, 8, 60]))
    other = rng.randrange(len(data) + 1)
    pieces = [b"", rng.randbytes(end - start), data[start:end] * 2, data[other : other + 30]]
    return data[:start] if rng.random() < 0.1 else data[:start] + rng.choice(pieces) + data[end:]


def _mutate_number(data, rng):
    found = rng.choice(list(re.finditer(rb"-?\d+(\.\d+)?|$", data)))
    return data[: found.start()] + str(rng.choice(_NUMBERS)).encode() + data[found.end() :]


def _mutate_json(data, rng):
    root = json.loads(data)
    containers = [root]
    for container in containers:
        members = container.values() if isinstance(container, dict) else container
        containers += [member for member in members if isinstance(member, dict | list)]
    target = rng.choice(containers)
    value = rng.choice(rng.choice([_NUMBERS, _WORDS, _OTHERS, containers]))
    value = json.loads(json.dumps(value))
    keys = list(target) if isinstance(target, dict) else list(range(len(target)))
    if keys and rng.random() < 0.2:
        del target[rng.choice(keys)]
    elif keys and rng.random() < 0.8:
        target[rng.choice(keys)] = value
    elif isinstance(target, dict):
        target[rng.choice(_KEYS)] = value
    else:
        target.append(value)
    return json.dumps(root).encode()


def _mutate_xml(data, rng):
    root = ElementTree.fromstring(data)
    target, other = rng.choices(list(root.iter()), k=2)
    value = str(rng.choice(rng.choice([_NUMBERS, _WORDS])))
    match rng.randrange(7):
        case 0 if len(target):
            target.remove(rng.choice(list(target)))
        case 1:
            target.append(ElementTree.fromstring(ElementTree.tostring(other).strip()))
        case 2:
            target.tag = other.tag
        case 3:
            target.text = value
        case 4 if target.attrib:
            del target.attrib[rng.choice(list(target.attrib))]
        case _:
            target.set(rng.choice(list(target.attrib) * 5 + _KEYS), value)
    return ElementTree.tostring(root)


def _mutate(data, rng):
    by_structure = _mutate_xml if data.startswith(b"<") else _mutate_json
    mutate = rng.choice([_mutate_bytes, _mutate_number, *[by_structure] * 4])
    try:
        return mutate(data, rng)
    except (ValueError, LookupError, TypeError, ElementTree.ParseError):
        return data  # An earlier mutation left nothing to parse.


def _check(level):
    found = level.find({})
    owned = sorted(shape for item in found for shape in item.shape_ids)
    assert owned == list(range(len(level.world)))
    assert all(shape in level.source(shape).shape_ids for shape in owned[:: len(owned) // 3 + 1])
    boxes = np.array([level.bounds] + [item.box for item in found])
    assert np.isfinite(boxes).all()
    assert (boxes[:, :2] <= boxes[:, 2:]).all()
    copy = pickle.loads(pickle.dumps(level))
    assert (copy.summary(), copy._listing()) == (level.summary(), level._listing())


def run_case(seed, folder):
    """Returns "loaded" or "refused"; any exception is a finding."""
    rng = random.Random(seed)
    sample = rng.choice(list(SAMPLES))
    files = {name: text.encode() for name, text in SAMPLES[sample].items()}
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        name = rng.choice([next(iter(files)), *files])
        files[name] = _mutate(files[name], rng)
    path = write(folder / sample, files)
    try:
        _check(load_level(path, **rng.choice(_SELECTIONS)))
    except LevelError as error:
        if not str(error).startswith(f"{path}: "):
            raise AssertionError(f"case {seed} does not name its file") from error
        return "refused"
    except BaseException as error:
        error.add_note(f"fuzz case {seed}")
        raise
    return "loaded"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0, help="the first case")
    options = parser.parse_args()
    warnings.simplefilter("error")
    outcomes, slowest = Counter(), (0.0, options.seed)
    deadline = time.monotonic() + options.seconds
    with tempfile.TemporaryDirectory() as folder:
        while not outcomes or time.monotonic() < deadline:
            seed, start = options.seed + outcomes.total(), time.monotonic()
            outcomes[run_case(seed, Path(folder))] += 1
            slowest = max(slowest, (time.monotonic() - start, seed))
    print(f"{dict(outcomes)}; the slowest, case {slowest[1]}, took {slowest[0]:.2f} s")


if __name__ == "__main__":
    main()
