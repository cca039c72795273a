"""A room seen from above. The arrow keys slide you along its walls, while balls bounce around.

Run it with `pip install pygame-ce`, then `python top_down.py`.
"""

import numpy as np
import pygame

import swept

SCREEN, SIZE, BALL, SPEED = (480, 320), (16, 16), (4, 4), 3
WALLS = [(10, 10), (400, 10), (470, 80), (470, 310), (10, 310), (10, 10)]
PILLAR = [(240, 100), (300, 160), (240, 220), (180, 160)]


class Game:
    def __init__(self):
        self.world = swept.World(segments=WALLS, up=(0, 0))  # no floors: every surface is a wall
        self.world.add_polygon(PILLAR)
        self.position = (60, 130)
        self.balls = np.full((200, 2), (380.0, 240.0))
        self.velocities = np.random.default_rng(1).normal(0, 3, self.balls.shape)

    def update(self, keys):
        way = pygame.Vector2(
            keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
        )
        if way:
            self.position = self.world.move(self.position, SIZE, way.normalize() * SPEED).position
        moves = self.world.move_batch(self.balls, BALL, self.velocities, response="bounce")
        self.balls, self.velocities = moves.position, moves.next_delta

    def draw(self, screen):
        screen.fill("aliceblue")
        pygame.draw.lines(screen, "slategray", False, WALLS, 2)
        pygame.draw.polygon(screen, "slategray", PILLAR)
        for ball in self.balls.tolist():
            pygame.draw.rect(screen, "goldenrod", (ball, BALL))
        pygame.draw.rect(screen, "royalblue", (self.position, SIZE))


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
