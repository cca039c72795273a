"""Draws the pictures of method.md beside this file. Contacts come from `swept.reference`."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.patches import Circle, Rectangle
from PIL import Image

from swept import reference

SOLID, MOVER, CONTACT, SECOND, FAINT = "#4d5560", "#1f6fb5", "#d1495b", "#2a9d6f", "#b9c0c8"


def panels(*titles, height=2.8):
    figure, axes = plt.subplots(1, len(titles), figsize=(9, height), layout="constrained")
    for ax, title in zip(axes, titles, strict=True):
        ax.set_title(title, fontsize=10)
        ax.set_aspect("equal")
        ax.set_anchor("N")
        ax.axis("off")
    return figure, axes


def save(figure, name):
    path = Path(__file__).with_name(f"{name}.png")
    figure.savefig(path, dpi=100, bbox_inches="tight")
    plt.close(figure)
    Image.open(path).convert("RGB").quantize(96, Image.Quantize.MAXCOVERAGE).save(path)


def box(ax, corners, color, *, fill=True, dashed=False):
    x0, y0, x1, y1 = map(float, corners)
    style = {"edgecolor": color, "facecolor": (color, 0.3 * fill), "ls": "--" if dashed else "-"}
    ax.add_patch(Rectangle((x0, y0), x1 - x0, y1 - y0, **style))


def line(ax, points, color, **style):
    ax.plot(*np.array(points, float).T, color=color, **style)


def dot(ax, point, color):
    line(ax, [point], color, marker="o", markersize=5, zorder=5)


def arrow(ax, start, end, color=MOVER):
    style = {"arrowstyle": "-|>", "color": color, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", np.array(end, float), np.array(start, float), arrowprops=style)


def label(ax, x, y, text, color=SOLID, align="center"):
    ax.text(x, y, text, color=color, ha=align, va="center", fontsize=9)


def moved(corners, delta):
    return np.add(corners, np.tile(delta, 2))


def centre(corners):
    return np.reshape(corners, (2, 2)).mean(axis=0)


def draw_tunnelling():
    figure, axes = panels("Move, then test: the wall is missed", "Sweep: the first contact")
    mover, delta, wall = (0, 1, 2, 3), (12, 2), (8, 0, 8.4, 6)
    for ax in axes:
        box(ax, wall, SOLID)
        box(ax, mover, MOVER)
        arrow(ax, centre(mover), centre(moved(mover, delta)))
        ax.set(xlim=(-1, 15), ylim=(-0.2, 6.2))
    box(axes[0], moved(mover, delta), CONTACT)
    hit = reference.box_box_sweep(mover, delta, wall)
    box(axes[1], moved(mover, delta), FAINT, fill=False, dashed=True)
    box(axes[1], hit.box, CONTACT)
    label(axes[1], 6.6, 4.6, f"t = {hit.t}", CONTACT)
    save(figure, "tunnelling")


def draw_slabs():
    figure, (scene, times) = panels("A box is where two slabs cross", "The same move, in time")
    start, end, corners = (0, 10), (16, 2), (4, 3, 10, 7)
    hit = reference.segment_box(start, end, corners)
    scene.axvspan(4, 10, color=MOVER, alpha=0.12, lw=0)
    scene.axhspan(3, 7, color=SECOND, alpha=0.12, lw=0)
    box(scene, corners, SOLID, fill=False)
    arrow(scene, start, end, SOLID)
    line(scene, [hit.point, np.add(start, np.subtract(end, start) * hit.t_exit)], CONTACT, lw=3)
    label(scene, 7, 1, "x slab", MOVER)
    label(scene, 14, 6, "y slab", SECOND)
    scene.set(xlim=(-1, 17), ylim=(0, 11))

    x_slab = reference.segment_box(start, end, (4, -99, 10, 99))
    y_slab = reference.segment_box(start, end, (-99, 3, 99, 7))
    for row, (span, color) in enumerate([(hit, CONTACT), (y_slab, SECOND), (x_slab, MOVER)]):
        line(times, [(span.t, row), (span.t_exit, row)], color, lw=10, solid_capstyle="butt")
    times.axis("on")
    times.set(aspect="auto", xlim=(0, 1), ylim=(-0.7, 2.7), xlabel="t")
    times.set_yticks(range(3), ["in the box", "in the y slab", "in the x slab"])
    times.spines[["top", "right"]].set_visible(False)
    save(figure, "slabs")


def draw_growing():
    figure, (boxes, point) = panels("A box against a box", "Its min corner against the grown box")
    mover, delta, other = (0, 5, 4, 9), (16, -2), (12, 0, 20, 6)
    hit = reference.box_box_sweep(mover, delta, other)
    for ax in (boxes, point):
        box(ax, other, SOLID)
        arrow(ax, mover[:2], np.add(mover[:2], delta))
        dot(ax, mover[:2], MOVER)
        dot(ax, hit.box[:2], CONTACT)
        ax.set(xlim=(-1, 21), ylim=(-4.5, 9.5))
    box(boxes, mover, MOVER)
    box(boxes, hit.box, CONTACT)
    box(point, (8, -4, 20, 6), SOLID, fill=False, dashed=True)
    label(point, 14, -2, "grown by the mover's size")
    save(figure, "growing")


def draw_touching():
    moves = {
        "Sliding": ((0, 3, 2, 5), (4, 0)),
        "Leaving": ((1, 3, 3, 5), (2.5, 2)),
        "Grazing": ((-4, 1, -2, 3), (4, 4)),
        "Pushing in": ((1, 3, 3, 5), (2, -2.5)),
        "Arriving": ((0, 5.5, 2, 7.5), (3, -2.5)),
    }
    figure, axes = panels(*moves, height=2.2)
    other = (0, 0, 6, 3)
    for ax, (mover, delta) in zip(axes, moves.values(), strict=True):
        hit = reference.box_box_sweep(mover, delta, other)
        box(ax, other, SOLID)
        box(ax, mover, MOVER)
        box(ax, moved(mover, delta), MOVER, fill=False, dashed=True)
        arrow(ax, centre(mover), centre(moved(mover, delta)))
        label(ax, 3, -1, f"hit at t = {hit.t}" if hit else "miss", CONTACT if hit else SOLID)
        ax.set(xlim=(-4.2, 6.2) if mover[0] < 0 else (-2.2, 8.2), ylim=(-1.5, 7.7))
    save(figure, "touching")


def disc(ax, point, radius, color):
    ax.add_patch(Circle(np.array(point, float), radius, edgecolor=color, facecolor=(color, 0.3)))


def draw_round():
    figure, (circles, point) = panels(
        "Circles against a box", "Their centres against the grown box", height=3.6
    )
    other, radius = (0, -12, 20, 0), 5
    casts = {"arc": ((-20, 3), (32, 0)), "face": ((24, 14), (-16, -18))}
    grown = []
    for quarter, corner in enumerate([(20, 0), (0, 0), (0, -12), (20, -12)]):
        turns = np.linspace(quarter, quarter + 1, 30) * np.pi / 2
        arc = corner + radius * np.column_stack([np.cos(turns), np.sin(turns)])
        line(point, [arc[0], corner, arc[-1]], SECOND, lw=0.8, ls=":")
        grown += arc.tolist()
    point.fill(*np.transpose(grown), edgecolor=SECOND, facecolor=(SECOND, 0.12))
    for ax in (circles, point):
        box(ax, other, SOLID)
        ax.set(xlim=(-26, 30), ylim=(-18, 20))
    for name, (start, delta) in casts.items():
        hit = reference.box_box_sweep(start, delta, other, radius=radius)
        end = np.array(hit.box[:2], float)
        disc(circles, start, radius, MOVER)
        disc(circles, end, radius, CONTACT)
        for ax in (circles, point):
            arrow(ax, start, end)
        dot(point, start, MOVER)
        dot(point, end, CONTACT)
        tip = end + 6 * np.array(hit.normal, float)
        arrow(point, end, tip, CONTACT)
        label(point, tip[0], tip[1] + 1.6, name, CONTACT)
    save(figure, "round")


def draw_rounding():
    figure, axes = panels("The nearest float may be inside", "Take one on the mover's side")
    slope, start, end = (-0.5, 1.2, 7.5, 3.2), (1.2, 3.9), (6.5, 1)
    contact = np.array(reference.segment_segment(start, end, slope).point, float)
    nearest = contact.round()
    for ax, chosen, color in zip(
        axes, (nearest, np.add(nearest, (0, 1))), (CONTACT, SECOND), strict=True
    ):
        ax.fill_between(slope[0::2], slope[1::2], -0.4, color=SOLID, alpha=0.3, lw=0)
        line(ax, [slope[:2], slope[2:]], SOLID)
        ax.scatter(*np.meshgrid(range(8), range(5)), s=5, color=SOLID)
        arrow(ax, start, contact)
        line(ax, [chosen], color, marker="o", markersize=8)
    save(figure, "rounding")


def draw_anchor():
    figure, axes = panels(
        "Before it grows", "Old corner: the anchor is under", "Placed by the anchor"
    )
    position, size, new_size, floor = (2, 0), (4, 4), (4, 8), (-3, 3, 11, 3)
    step = reference.ground_step(position, (0, 0), floor, size=size, new_size=new_size, up=(0, -1))
    states = (
        (position, size, MOVER),
        (position, new_size, CONTACT),
        (step.position, new_size, SECOND),
    )
    for ax, (corner, extent, color) in zip(axes, states, strict=True):
        corners = np.array([*corner, *np.add(corner, extent)], float)
        line(ax, [floor[:2], floor[2:]], SOLID, lw=2)
        box(ax, corners, color)
        dot(ax, centre(corners), color)
        ax.set(ylim=(8.5, -1.5))
    save(figure, "anchor")


def draw_slopes():
    scenes = {
        "Up a hill": ([(0, 0), (4, 0), (9, 5)], (1, 0), {}),
        "Over a wall": ([(0, 0), (4, 0), (4, 3), (9, 3)], (1, 0), {}),
        "Under a roof": ([(0, 5), (7, 1), (9, 1)], (0, 4), {}),
        "Off a descent": ([(0, 4), (3, 4), (9, 0)], (0.5, 4), {}),
        "With stick=True": ([(0, 4), (3, 4), (9, 0)], (0.5, 4), {"stick": True}),
    }
    figure, axes = panels(*scenes, height=1.7)
    for ax, (ground, start, options) in zip(axes, scenes.values(), strict=True):
        steps = [
            reference.slope_move(start, dx, ground, **options) for dx in np.linspace(0, 8, 161)
        ]
        line(ax, ground, FAINT, lw=5)
        line(ax, [step.position for step in steps], MOVER)
        dot(ax, start, MOVER)
        dot(ax, steps[-1].position, CONTACT)
        ax.set(xlim=(-0.8, 9.8), ylim=(-0.6, 5.6))
    save(figure, "slopes")


if __name__ == "__main__":
    draw_tunnelling()
    draw_slabs()
    draw_growing()
    draw_touching()
    draw_round()
    draw_rounding()
    draw_anchor()
    draw_slopes()
