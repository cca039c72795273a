"""A platformer. The arrows run, climb, crouch and drop through a ledge, and space jumps.

Run it with `pip install pygame-ce`, then `python platformer.py`.
"""

import math

import pygame

import swept

MAP = r"""
########################################
#...................o................o.#
#..o................................#..#
#.-H--..............................#..#
#..H................................#..#
#..H................................#..#
#..H......................o.........#..#
#..H.....o.....................######..#
#..H..../#\....................######..#
#P.H.../###\..c.c...B............o.....#
#######################.......##########
"""
SCREEN = (640, 176)
COIN, LADDER, SPRING, CRATE, PLANK = 2, 4, 8, 16, 32  # categories
COLORS = {COIN: "goldenrod", LADDER: "tan", SPRING: "tomato", CRATE: "sienna", PLANK: "seagreen"}
HERO = swept.Hero(
    size=(12, 24), crouch_size=(12, 14), run_speed=2.5, acceleration=0.3, step_height=4,
    jump_height=44, min_jump_height=12, gravity=0.35, max_fall=7, coyote_frames=6, buffer_frames=6,
    wall_slide=1.5, wall_jump=(2.5, 36, 8), drop_through=True,
    ladders=LADDER, climb_speed=1.5, springs={SPRING: 110},
)  # fmt: skip


class Game:
    def __init__(self):
        level = swept.Level.from_text(MAP)
        self.world = world = level.world
        for name, category in {"o": COIN, "H": LADDER, "B": SPRING}.items():
            world.add_boxes([item.box for item in level.find(name)], sensor=True, category=category)
        corners = [item.box[:2] for item in level.find("c")]
        self.crates = world.add_bodies(corners, (16, 16), category=CRATE, pushable=True)
        self.plank = world.add_box((384, 158, 464, 164), category=PLANK)
        self.player = HERO.spawn(world, level.find("P")[0])
        self.start, self.frame = self.player.position, 0

    def update(self, keys):
        self.frame += 1
        deltas = [(0, 0)] + [(0, 4)] * len(self.crates)  # The plank only turns, and crates fall.
        turn = math.cos(self.frame / 40) / 2
        moves = self.world.move_together([self.plank, *self.crates], deltas, turn=turn)

        run = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
        vertical = keys[pygame.K_UP] - keys[pygame.K_DOWN]
        move = self.player.update(run, keys[pygame.K_SPACE], vertical)
        self.world.remove([i for i in move.sensed if self.world.shape(i).category == COIN])
        if self.player.id in moves.crushed or move.position[1] > SCREEN[1]:
            self.player.position, self.player.velocity = self.start, (0, 0)

    def draw(self, screen):
        screen.fill("aliceblue")
        for shape in map(self.world.shape, self.world.ids()):
            color = COLORS.get(shape.category, "royalblue" if shape.is_body else "slategray")
            pygame.draw.polygon(screen, color, shape.points, width=2 * bool(shape.one_way))
        coins = len(self.world.ids(mask=COIN))
        pygame.display.set_caption(f"Coins left: {coins}" if coins else "You win!")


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
