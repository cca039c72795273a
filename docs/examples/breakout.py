"""Breakout with a round ball, two bumpers and a spinning bar. The arrow keys move the paddle.

Run it with `pip install pygame-ce`, then `python breakout.py`.
"""

import pygame

import swept

SCREEN = (400, 440)
POINT, BALL, SPEED = (0, 0), 6, 6  # The ball is a point with a radius.
WALLS = [(10, 460), (10, 50), (50, 10), (350, 10), (390, 50), (390, 460)]
PADDLE_SPEED, LEAST_RISE = 6, 2


class Game:
    def __init__(self):
        self.world = world = swept.World(segments=WALLS, up=(0, 0))
        self.colors = dict.fromkeys(world.ids().tolist(), "slategray")
        self.paddle = world.add_segment((170, 410, 230, 410), radius=7)
        self.spinner = world.add_box((165, 217, 235, 223))
        self.colors |= {self.paddle: "royalblue", self.spinner: "slategray"}
        for x in (85, 315):
            self.colors[world.add_circle((x, 220), 20)] = "orchid"
        self.bricks = set()
        for y, color in ((70, "tomato"), (94, "orange"), (118, "mediumseagreen")):
            row = [(x, y, x + 32, y + 8) for x in range(46, 350, 46)]
            ids = world.add_boxes(row, radius=5).tolist()
            self.bricks.update(ids)
            self.colors |= dict.fromkeys(ids, color)
        self.misses = 0
        self.serve()

    @property
    def paddle_x(self):
        left, _, right, _ = self.world.bounds_of(self.paddle)
        return (left + right) / 2

    def serve(self):
        self.position = (self.paddle_x, 380)
        self.velocity = pygame.Vector2(0, -SPEED).rotate(30)

    def update(self, keys):
        if not self.bricks:
            return
        run = PADDLE_SPEED * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
        run = pygame.math.clamp(run, 47 - self.paddle_x, 353 - self.paddle_x)
        self.position, crushed = self.world.carry(
            self.paddle, (run, 0), self.position, POINT, radius=BALL
        )
        # If the bar turns into the ball, the move first takes the ball out by the shortest way.
        self.world.rotate(self.spinner, 1.5, (200, 220))
        move = self.world.move(self.position, POINT, self.velocity, radius=BALL, response="bounce")
        self.position, self.velocity = move.position, pygame.Vector2(move.next_delta)
        if crushed or move.stuck or self.position[1] > SCREEN[1] + BALL:
            self.misses += 1
            self.serve()
            return
        for shape, _ in move.contacts:
            if shape in self.bricks:
                self.bricks.remove(shape)
                self.world.remove(shape)
            elif shape == self.paddle:  # The further from the middle, the more it steers.
                self.velocity.x += (self.position[0] - self.paddle_x) / 10
        if abs(self.velocity.y) < LEAST_RISE:  # A level ball would never come back.
            self.velocity.y = LEAST_RISE if self.velocity.y > 0 else -LEAST_RISE
        self.velocity.scale_to_length(SPEED)

    def draw(self, screen):
        screen.fill("aliceblue")
        for id in self.world.ids().tolist():
            shape = self.world.shape(id)
            draw_shape(screen, self.colors[id], shape.points, shape.radius)
        pygame.draw.circle(screen, "black", self.position, BALL)
        score = f"{len(self.bricks)} bricks left" if self.bricks else "You win"
        pygame.display.set_caption(f"{score}, with {self.misses} balls lost")


def draw_shape(screen, color, points, radius):
    """Any shape is its points, with a disc on each and a band along each edge."""
    points = [pygame.Vector2(point) for point in points]
    if len(points) > 2:
        pygame.draw.polygon(screen, color, points)
    for a, b in zip(points, points[1:] + points[:1], strict=True):
        pygame.draw.circle(screen, color, a, radius)
        if a != b:
            out = (b - a).normalize().rotate(90) * max(radius, 1)
            pygame.draw.polygon(screen, color, [a - out, b - out, b + out, a + out])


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
