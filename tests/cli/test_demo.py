"""The demo counts what happened."""

import re

import numpy as np

import swept
from swept import _demo


def counts(capsys):
    """The figures that the demo printed: a dict for the boxes and one for the walkers."""
    heading, *scenes, advice = capsys.readouterr().out.split("\n\n")
    assert swept.isa() in heading
    assert "swept play" in advice
    rows = [re.findall(r"^  (\S.*?) +([\d,]+)$", scene, re.MULTILINE) for scene in scenes]
    return [{label: int(count.replace(",", "")) for label, count in scene} for scene in rows]


def test_nothing_tunnels_where_the_usual_loop_loses_most(capsys, monkeypatch):
    monkeypatch.setattr(_demo, "_FRAMES", 40)
    _demo.run()
    boxes, walkers = counts(capsys)
    assert boxes["tunnelled, swept"] == 0
    assert 50_000 < boxes["tunnelled, move then test"] < boxes["contacts"] < 100_000
    assert walkers["fell through"] == walkers["moves cut short"] == 0
    assert walkers["contacts"] > 100_000
    assert min(boxes["sweeps per second"], walkers["moves per second"]) > 0


def test_the_counts_would_show_a_leak(capsys, monkeypatch):
    sweep, step = swept.box_box_sweep_batch, swept.ground_step_batch

    def overshoot(*arguments):
        hits = sweep(*arguments)
        hits.box[...] = np.nextafter(hits.box, np.inf)
        return hits

    monkeypatch.setattr(swept, "box_box_sweep_batch", overshoot)
    monkeypatch.setattr(swept, "ground_step_batch", lambda start, delta, _: step(start, delta, []))
    monkeypatch.setattr(_demo, "_FRAMES", 40)
    monkeypatch.setattr(_demo, "_WALKERS", 100)
    _demo.run()
    boxes, walkers = counts(capsys)
    assert boxes["tunnelled, swept"] == boxes["contacts"]
    assert walkers["fell through"] == 100
