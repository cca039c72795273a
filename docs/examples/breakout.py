"""Breakout with a round ball, two bumpers and a spinning bar.

Left and right move the paddle, and up swings it, which sends the ball off faster.
Run it with `pip install pygame-ce`, then `python breakout.py`.
"""

from dataclasses import dataclass

import pygame

import swept

SCREEN = (400, 440)
WALLS = [(10, 460), (10, 50), (50, 10), (350, 10), (390, 50), (390, 460)]
PADDLE = [(170, 410), (185, 406), (215, 406), (230, 410)]  # Its sloping ends steer the ball.
PADDLE_SPEED, SWING_SPEED, LOWEST, HIGHEST = 6, 3, 408, 384
BALL, SPEED, TOP_SPEED, DRAG, LEAST_RISE = 6, 6, 14, 0.99, 2
TURNS = (0, 0, 1.5)  # in degrees, of the ball, the paddle and the bar


@dataclass
class Brick:
    """The game's own object. A brick's shape holds one as its data."""

    color: str


class Game:
    def __init__(self):
        self.world = world = swept.World(up=(0, 0))
        world.add_segments(WALLS)
        world.add_circles([(85, 220), (315, 220)], 20)
        self.bricks_left = self.misses = 0
        for y, color in ((70, "tomato"), (94, "orange"), (118, "mediumseagreen")):
            for x in range(46, 350, 46):
                world.add_box((x, y, x + 32, y + 8), radius=5, data=Brick(color))
                self.bricks_left += 1
        self.paddle = world.add_polygon(PADDLE, radius=6)
        self.bar = world.add_box((165, 217, 235, 223))
        # The ball is a body: a point with a radius.
        self.ball = world.add_body((200, 360), (0, 0), radius=BALL)
        self.serve()

    @property
    def position(self):
        return self.world.position_of(self.ball)

    @property
    def paddle_center(self):
        left, top, right, bottom = self.world.bounds_of(self.paddle)
        return pygame.Vector2(left + right, top + bottom) / 2

    def serve(self):
        self.world.update(self.ball, position=(self.paddle_center.x, 360))
        self.velocity = pygame.Vector2(0, -SPEED).rotate(30)

    def paddle_delta(self, keys):
        x, y = self.paddle_center
        run = PADDLE_SPEED * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
        swing = -SWING_SPEED if keys[pygame.K_UP] else SWING_SPEED
        clamp = pygame.math.clamp
        return clamp(run, 47 - x, 353 - x), clamp(swing, HIGHEST - y, LOWEST - y)

    def update(self, keys):
        if not self.bricks_left:
            return
        # The ball bounces off the paddle and the bar as they move, so they give it their speed.
        moves = self.world.move_together(
            [self.ball, self.paddle, self.bar],
            [self.velocity, self.paddle_delta(keys), (0, 0)],
            turn=TURNS,
            response="bounce",
        )
        for shape in {shape for row, shape in moves.contacts if row == 0}:
            if isinstance(self.world.data_of(shape), Brick):
                self.world.remove(shape)
                self.bricks_left -= 1
        if self.ball in moves.crushed or self.position[1] > SCREEN[1] + BALL:
            self.misses += 1
            self.serve()
            return
        self.velocity = pygame.Vector2(*moves.next_delta[0])
        if abs(self.velocity.y) < LEAST_RISE:  # A horizontal ball would never come back.
            self.velocity.y = LEAST_RISE if self.velocity.y > 0 else -LEAST_RISE
        self.velocity = (DRAG * self.velocity).clamp_magnitude(SPEED, TOP_SPEED)

    def draw(self, screen):
        screen.fill("aliceblue")
        swept.draw(screen, self.world)
        for shape in self.world.ids():
            if brick := self.world.data_of(shape):
                rect = swept.to_xywh(self.world.bounds_of(shape))
                pygame.draw.rect(screen, brick.color, rect, border_radius=5)
        score = f"{self.bricks_left} bricks left" if self.bricks_left else "You win"
        pygame.display.set_caption(f"{score}, with {self.misses} balls lost")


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
