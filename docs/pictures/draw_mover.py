"""Draws the pictures of mover.md beside this file. Every position comes from the mover."""

import runpy
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pygame
from draw_method import CONTACT, FAINT, MOVER, SECOND, SOLID, arrow, box, line, panels, save
from matplotlib.patches import Polygon

import swept

HERE = Path(__file__).parent
SIZE, GRAVITY = (12, 20), 0.5


def scene(ax, boxes=(), polygons=(), view=(0, 160, -8, 70)):
    world = swept.World(list(boxes), up=(0, 1))
    for corners in boxes:
        box(ax, corners, SOLID)
    for points in polygons:
        world.add_polygon(points)
        ax.add_patch(Polygon(points, edgecolor=SOLID, facecolor=(SOLID, 0.3)))
    ax.axis(view)
    return world


def body(ax, position, size=SIZE, color=MOVER, **style):
    box(ax, swept.from_xywh((*position, *size)), color, **style)


def run(ax, world, position, speed, frames, every, fall=0.0, **options):
    """Draws every few frames of a run under gravity: blue on a floor, red in the air."""
    for frame in range(frames + 1):
        move = world.move(position, SIZE, (speed, fall - GRAVITY), **options)
        position, fall = move.position, move.next_delta[1]
        if frame % every == 0:
            body(ax, position, color=MOVER if move.on_floor else CONTACT)


def draw_falling():
    figure, ax = plt.subplots(figsize=(9, 2.6))
    ax.set_title("Every fourth frame: red in the air, blue on a floor", fontsize=10)
    ax.set_aspect("equal")
    ax.axis("off")
    tiles = [(x, -16, x + 16, 0) for x in range(0, 320, 16)]
    wall = [(304, y, 320, y + 16) for y in range(0, 64, 16)]
    world = scene(ax, tiles + wall, view=(-1, 321, -17, 85))
    run(ax, world, (0, 55), 4, 72, 4, fall=3)
    save(figure, "mover_falling")


def draw_slopes():
    figure, axes = panels("stick=True", "stick=False", "Steeper than max_slope", height=1.9)
    hill = [(0, -8), (0, 0), (20, 0), (50, 30), (65, 30), (95, 0), (160, 0), (160, -8)]
    for ax, stick in zip(axes, (True, False), strict=False):
        run(ax, scene(ax, polygons=[hill]), (0, 0), 5, 30, 3, stick=stick)
    cliff = [(0, -8), (0, 0), (90, 0), (120, 60), (160, 60), (160, -8)]
    run(axes[2], scene(axes[2], polygons=[cliff]), (8, 0), 5, 30, 3)
    save(figure, "mover_slopes")


def draw_steps():
    figure, axes = panels(
        "step_height=8", "A jump through a one-way shape", "drop_through=True", height=1.9
    )
    stairs = [(0, -8, 160, 0), (35, 0, 160, 8), (65, 8, 160, 16), (110, 16, 160, 36)]
    run(axes[0], scene(axes[0], stairs), (0, 0), 4, 28, 4, step_height=8)
    worlds = [scene(ax, stairs[:1]) for ax in axes[1:]]
    for ax, world in zip(axes[1:], worlds, strict=True):
        world.add_segment((10, 30, 150, 30), one_way=world.up)
        line(ax, [(10, 30), (150, 30)], SECOND)
    run(axes[1], worlds[0], (5, 0), 4, 28, 4, fall=7)
    body(axes[2], (30, 30))
    run(axes[2], worlds[1], (42, 30), 4, 20, 4, drop_through=True)
    save(figure, "mover_steps")


def draw_carrying():
    figure, axes = panels("A rider is taken along", "A body in the way is pushed", "Crushed")
    for ax, start, wall in zip(axes, [(20, 16), (48, 0), (48, 0)], [92, 92, 72], strict=True):
        world = scene(ax, [(0, -8, 100, 0), (wall, 0, wall + 8, 45)], view=(-1, 101, -9, 46))
        platform = world.add_box((10, 6, 40, 16))
        box(ax, world.bounds_of(platform), FAINT, fill=False, dashed=True)
        body(ax, start, color=FAINT, fill=False, dashed=True)
        position, crushed = world.carry(platform, (27, 0), start, SIZE)
        box(ax, world.bounds_of(platform), SECOND)
        body(ax, position, color=CONTACT if crushed else MOVER)
        arrow(ax, (15, 11), (42, 11), SECOND)
    save(figure, "mover_carrying")


def draw_responses():
    responses = ("slide", "stop", "bounce")
    figure, axes = panels(*(f'response="{response}"' for response in responses), height=2.3)
    start, size, delta = np.array((5, 5)), (12, 12), np.array((90, 45))
    for ax, response in zip(axes, responses, strict=True):
        world = scene(ax, [(70, 0, 76, 70)], view=(0, 110, 0, 70))
        body(ax, start, size, FAINT)
        body(ax, start + delta, size, FAINT, fill=False, dashed=True)
        shares = np.linspace(0, 1, 100)[:, None]
        path = world.move_batch(start, size, shares * delta, response=response).position
        line(ax, path + 6, MOVER)
        body(ax, path[-1], size)
    save(figure, "mover_responses")


def draw_platformer():
    example = runpy.run_path(str(HERE.parent / "examples" / "platformer.py"))
    game, screen = example["Game"](), pygame.Surface((1280, example["SCREEN"][1]))
    for _ in range(40):
        game.update(run=1)
    game.draw(screen)
    pygame.image.save(screen, HERE / "platformer.png")


if __name__ == "__main__":
    draw_falling()
    draw_slopes()
    draw_steps()
    draw_carrying()
    draw_responses()
    draw_platformer()
