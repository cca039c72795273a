"""A platformer. Left and right run, up jumps, down crouches or drops through a ledge.

Run it with `pip install pygame-ce`, then `python platformer.py`.
"""

import pygame

import swept

MAP = r"""
########################################
#......................................#
#......................................#
#......................................#
#.................o....................#
#...............----.............####..#
#........o.......................####..#
#......./##\............o........####..#
#.P..../####\....................####..#
#...../######\.....................o..o#
#####################.......############
#####################.......############
""".strip()
TILE, SCREEN = 16, (640, 192)
STANDING, CROUCHING = (12, 24), (12, 14)
RUN, JUMP, GRAVITY = 2.5, 7.5, 0.3  # pixels and frames; y points down
FERRY, FERRY_SPEED, FERRY_FRAMES = (336, 160, 368, 166), 0.8, 100
TILE_OUTLINES = {
    "#": [(0, 0), (16, 0), (16, 16), (0, 16)],
    "/": [(16, 0), (16, 16), (0, 16)],
    "\\": [(0, 0), (16, 16), (0, 16)],
    "-": [(0, 0), (16, 0), (16, 3), (0, 3)],
}


class Game:
    def __init__(self):
        level = swept.Level.from_text(MAP, TILE)
        self.world = level.world
        self.coins = {self.world.add_box(coin.box, sensor=True) for coin in level.find("o")}
        self.ferry = self.world.add_box(FERRY)
        self.start = level.find("P")[0].box[:2]
        self.frame = 0
        self.respawn()

    def respawn(self):
        self.position, self.size = self.start, STANDING
        self.slide, self.fall, self.on_floor = 0.0, 0.0, False

    def update(self, keys):
        way = -1 if self.frame // FERRY_FRAMES % 2 else 1
        self.frame += 1
        self.position, crushed = self.world.carry(
            self.ferry, (way * FERRY_SPEED, 0), self.position, self.size
        )

        wanted = CROUCHING if keys[pygame.K_DOWN] else STANDING
        if place := self.world.resize(self.position, self.size, wanted):  # None under a low roof
            self.position, self.size = place, wanted

        run = (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]) * RUN or self.slide
        fall = -JUMP if keys[pygame.K_UP] and self.on_floor else self.fall + GRAVITY
        move = self.world.move(
            self.position, self.size, (run, fall), step_height=4, drop_through=keys[pygame.K_DOWN]
        )
        self.position, self.fall, self.on_floor = move.position, move.next_delta[1], move.on_floor
        # A steep slope turns a fall sideways. That speed is kept, so that the slide gets faster.
        self.slide = move.next_delta[0] if move.on_wall and not move.on_floor else 0.0

        self.coins.difference_update(move.sensed)
        self.world.remove(move.sensed)
        if crushed or self.position[1] > SCREEN[1]:
            self.respawn()

    def draw(self, screen):
        screen.fill("aliceblue")
        for row, line in enumerate(MAP.splitlines()):
            for column, tile in enumerate(line):
                if tile in TILE_OUTLINES:
                    points = [(column * TILE + x, row * TILE + y) for x, y in TILE_OUTLINES[tile]]
                    pygame.draw.polygon(screen, "slategray", points)
        pygame.draw.rect(screen, "seagreen", swept.to_xywh(self.world.bounds_of(self.ferry)))
        for coin in self.coins:
            pygame.draw.ellipse(screen, "goldenrod", swept.to_xywh(self.world.bounds_of(coin)))
        pygame.draw.rect(screen, "royalblue", (self.position, self.size))
        pygame.display.set_caption(f"Coins left: {len(self.coins)}" if self.coins else "You win!")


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
