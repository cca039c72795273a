"""A twin-stick game against 2,000 enemies. W, A, S and D move, and the arrow keys shoot.

Run it with `pip install pygame-ce scipy`, then `python top_down.py`.
"""

from dataclasses import dataclass

import numpy as np
import pygame
from scipy.sparse import csgraph, csr_matrix
from scipy.spatial import KDTree

import swept

SCREEN, CELL, POINT = (960, 640), 16, (0, 0)  # A round body is a point with a radius.
FENCE = [(8, 8), (952, 8), (952, 632), (8, 632), (8, 8)]
WALLS = [(560, y, 576, y + 64) for y in range(64, 576, 112)] + [(208, 256, 224, 384)]
PILLAR = [(400, 250), (470, 320), (400, 390), (330, 320)]
LEVEL, PEOPLE, PICKUPS = 1, 2, 4  # categories
PLAYER_RADIUS, ENEMY_RADIUS, BULLET_RADIUS, PICKUP_RADIUS = 8, 4, 2, 7
RUN, CHASE, SHOT, RELOAD = 3, 1.2, 14, 3  # pixels and frames


@dataclass
class Pickup:
    """The game's own object. Its sensor holds it as data."""

    position: tuple
    color: str
    health: int = 0
    barrels: int = 0


ITEMS = [Pickup((x, y), "mediumseagreen", health=50) for x in (60, 500) for y in (60, 580)]
ITEMS += [Pickup(at, "orange", barrels=2) for at in [(60, 320), (280, 120), (280, 520)]]


def stick(keys, left, right, up, down):
    way = np.array([keys[right] - keys[left], keys[down] - keys[up]], float)
    return way / max(np.hypot(*way), 1)


class FlowField:
    """A grid in which each cell knows the next one on the shortest way to a target."""

    def __init__(self, world):
        self.shape = (SCREEN[0] // CELL, SCREEN[1] // CELL)
        self.centers = (np.indices(self.shape).reshape(2, -1).T + 0.5) * CELL
        links = KDTree(self.centers).query_pairs(1.5 * CELL, output_type="ndarray")  # 8 ways
        ends = self.centers[links]
        boxes = np.hstack([ends.min(axis=1), ends.max(axis=1)])
        blocked = world.query_batch(boxes, radius=ENEMY_RADIUS, mask=LEVEL)[:, 0]
        costs = np.hypot(*(ends[:, 1] - ends[:, 0]).T)
        costs[blocked] *= 1000  # They stay, so that a cell beside a wall still has a way out.
        self.graph = csr_matrix((costs, links.T), shape=(len(self.centers),) * 2)
        self.goal = self.nexts = None

    def cell_of(self, places):
        return np.ravel_multi_index((np.transpose(places) // CELL).astype(int), self.shape)

    def directions(self, places, target):
        goal = self.cell_of(target)
        if goal != self.goal:
            self.goal = goal
            _, self.nexts = csgraph.dijkstra(self.graph, False, goal, return_predecessors=True)
        cells = self.cell_of(places)
        nexts = self.nexts[cells]
        close = (nexts < 0) | (nexts == goal)
        ways = self.centers[nexts.clip(0)] - self.centers[cells]
        ways[close] = target - places[close]
        return ways / np.hypot(*ways.T)[:, None]


class Game:
    def __init__(self):
        self.world = world = swept.World(WALLS, segments=FENCE, up=(0, 0))  # There are no floors.
        world.add_polygon(PILLAR)
        self.field = FlowField(world)
        places = [item.position for item in ITEMS]
        world.add_circles(places, PICKUP_RADIUS, category=PICKUPS, sensor=True, data=ITEMS)
        self.player = world.add_body((150, 320), POINT, radius=PLAYER_RADIUS, category=PEOPLE)
        ranks = [(x, y) for x in range(590, 950, 9) for y in range(26, 626, 12)]
        self.enemies = world.add_bodies(
            ranks, POINT, radius=ENEMY_RADIUS, category=PEOPLE, mask=~PICKUPS, pushable=True
        )
        self.bullets = self.shots = np.empty((0, 2))  # Their places, and their deltas.
        self.reload, self.health, self.barrels = 0, 100, 3

    @property
    def position(self):
        return self.world.position_of(self.player)

    def update(self, keys):
        if self.health <= 0:
            return
        self.shoot(stick(keys, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN))

        # The player slides, and shoves the enemies aside. Then they flow as a crowd.
        run = RUN * stick(keys, pygame.K_a, pygame.K_d, pygame.K_w, pygame.K_s)
        found = self.world.move_together(self.player, run).sensed[:, 1]
        before = self.world.position_of(self.enemies)
        chase = CHASE * self.field.directions(before, self.position)
        moves = self.world.move_together(self.enemies, chase, response="crowd")

        self.health -= np.count_nonzero(moves.contacts[:, 1] == self.player) / 20
        for item in self.world.data_of(found):
            self.health += item.health
            self.barrels += item.barrels
        self.world.remove(found)
        self.fly_bullets(before, moves.position - before)

    def shoot(self, aim):
        self.reload -= 1
        if aim.any() and self.reload <= 0:
            angles = 4 * (np.arange(self.barrels) - self.barrels // 2)
            fan = [pygame.Vector2(*aim * SHOT).rotate(angle) for angle in angles]
            self.bullets = np.vstack([self.bullets, [self.position] * self.barrels])
            self.shots = np.vstack([self.shots, fan])
            self.reload = RELOAD

    def fly_bullets(self, enemies, steps):
        """Each bullet ends at the first thing that it meets, be it a wall or a moving enemy."""
        walls = self.world.sweep_batch(self.bullets, self.shots, radius=BULLET_RADIUS, mask=LEVEL)
        pairs, hits = swept.sweep_pairs(
            self.bullets,
            self.shots,
            enemies,
            steps,
            radius=BULLET_RADIUS,
            other_radius=ENEMY_RADIUS,
        )
        flying, alive = np.ones(len(self.bullets), bool), np.ones(len(enemies), bool)
        for k in np.argsort(hits.t):
            bullet, enemy = pairs[k]
            behind_a_wall = walls.hit[bullet] and walls.t[bullet] < hits.t[k]
            if flying[bullet] and alive[enemy] and not behind_a_wall:
                flying[bullet] = alive[enemy] = False
        flying &= ~walls.hit
        self.bullets, self.shots = (self.bullets + self.shots)[flying], self.shots[flying]
        self.world.remove(self.enemies[~alive])
        self.enemies = self.enemies[alive]

    def draw(self, screen):
        screen.fill("aliceblue")
        swept.draw(screen, self.world)
        for item in self.world.data_of(self.world.ids(mask=PICKUPS)):
            pygame.draw.circle(screen, item.color, item.position, PICKUP_RADIUS)
        for bullet in self.bullets.tolist():
            pygame.draw.circle(screen, "black", bullet, BULLET_RADIUS)
        score = f"Health {self.health:.0f}, enemies {len(self.enemies)}"
        over = "You lose" if self.health <= 0 else "" if len(self.enemies) else "You win!"
        pygame.display.set_caption(over or score)


def play(game):
    pygame.init()
    screen = pygame.display.set_mode(SCREEN)
    clock = pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        game.update(pygame.key.get_pressed())
        game.draw(screen)
        pygame.display.flip()
        clock.tick(60)
    pygame.quit()


if __name__ == "__main__":
    play(Game())
