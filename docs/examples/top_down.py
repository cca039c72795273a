"""A twin-stick game. W, A, S and D move, and the arrow keys shoot. The crowd is solid.

Run it with `pip install pygame-ce`, then `python top_down.py`.
"""

import numpy as np
import pygame

import swept

SCREEN, POINT = (480, 320), (0, 0)  # A round body is a point with a radius.
WALLS = [(10, 10), (400, 10), (470, 80), (470, 310), (10, 310), (10, 10)]
PILLAR = [(240, 100), (300, 160), (240, 220), (180, 160)]
LEVEL, PEOPLE = 1, 2  # categories
PLAYER_RADIUS, ENEMY_RADIUS, BULLET_RADIUS = 9, 7, 2
RUN, CHASE, SHOT, RELOAD = 3, 0.8, 14, 8  # pixels and frames


def stick(keys, left, right, up, down):
    way = np.array([keys[right] - keys[left], keys[down] - keys[up]], float)
    return way / max(np.hypot(*way), 1)


class Game:
    def __init__(self):
        self.world = world = swept.World(segments=WALLS, up=(0, 0))  # Every surface is a wall.
        world.add_polygon(PILLAR)
        self.player = world.add_body((60, 130), POINT, radius=PLAYER_RADIUS, category=PEOPLE)
        ranks = [(x, y) for x in range(340, 460, 20) for y in range(100, 300, 20)]
        self.enemies = world.add_bodies(ranks, POINT, radius=ENEMY_RADIUS, category=PEOPLE)
        self.bullets = self.shots = np.empty((0, 2))  # Their places, and their deltas.
        self.reload, self.health = 0, 100

    @property
    def position(self):
        return self.world.position_of(self.player)

    def update(self, keys):
        if self.health <= 0:
            return
        aim = stick(keys, pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN)
        self.reload -= 1
        if aim.any() and self.reload <= 0:
            self.bullets = np.vstack([self.bullets, self.position])
            self.shots = np.vstack([self.shots, aim * SHOT])
            self.reload = RELOAD

        before = self.world.position_of(self.enemies)
        chase = self.position - before
        chase *= CHASE / np.hypot(*chase.T)[:, None]
        run = RUN * stick(keys, pygame.K_a, pygame.K_d, pygame.K_w, pygame.K_s)
        moves = self.world.move_together([self.player, *self.enemies], [run, *chase])
        biting = (moves.contacts[:, 0] > 0) & (moves.contacts[:, 1] == self.player)
        self.health -= biting.sum() / 20
        self.fly_bullets(before, moves.position[1:] - before)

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
        pygame.draw.lines(screen, "slategray", False, WALLS, 2)
        pygame.draw.polygon(screen, "slategray", PILLAR)
        for enemy in self.world.position_of(self.enemies).tolist():
            pygame.draw.circle(screen, "tomato", enemy, ENEMY_RADIUS)
        for bullet in self.bullets.tolist():
            pygame.draw.circle(screen, "black", bullet, BULLET_RADIUS)
        pygame.draw.circle(screen, "royalblue", self.position, PLAYER_RADIUS)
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
