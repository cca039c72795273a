"""A platformer. The arrows run, climb, crouch and drop through a ledge, space jumps and X dashes.

On a gamepad, use the left stick and the first two buttons. Run it with `pip install pygame-ce`,
then `python platformer.py`.
"""

import math

import pygame

import swept

MAP = r"""
################################################################################
#...................o................o.........................................#
#..o................................#....F.....................................#
#.-H--..............................#..####..................................o.#
#..H................................#..####.................................####
#..H................................#..####.................................####
#..H......................o.........#..####.................................####
#..H.....o.....................######..####...........e.......F.............####
#..H..../#\....................######..####IIIIITTTT#####wwww###........########
#P.H.../###\..c.c...B............o.....##################wwww###........########
#######################.......##################################........########
"""
SCREEN, STEP = (640, 176), 1000 / 60  # pixels, and milliseconds
COIN, LADDER, SPRING, WATER, ICE, BELT, FLAG, ENEMY, PLAYER = (2 << n for n in range(9))
SENSORS = {"o": COIN, "H": LADDER, "B": SPRING, "w": WATER, "F": FLAG}
COLORS = {
    COIN: "goldenrod", LADDER: "sienna", SPRING: "tomato", WATER: "skyblue",
    ICE: "paleturquoise", BELT: "dimgray", FLAG: "orchid", ENEMY: "crimson", PLAYER: "royalblue",
}  # fmt: skip
HERO = swept.Hero(
    size=(12, 24), crouch_size=(12, 14), run_speed=2.5, acceleration=0.3, step_height=4,
    jump_height=44, min_jump_height=12, gravity=0.35, max_fall=7, coyote_frames=6, buffer_frames=6,
    repeat_jump=False, wall_slide=1.5, wall_jump=(2.5, 36, 8), drop_through=True, ledge_grab=True,
    dash=(7, 8), ladders=LADDER, climb_speed=1.5, springs={SPRING: 110}, sense=ENEMY,
    zones={
        ICE: {"acceleration": 0.04},
        BELT: {"wind": (-1, 0)},
        WATER: {"run_speed": 1.5, "gravity": 0.12, "max_fall": 1, "jump_height": 24,
                "air_jumps": math.inf},
    },
)  # fmt: skip


class Game:
    def __init__(self):
        level = swept.Level.from_text(MAP)
        self.world = world = level.world
        for name, category in (SENSORS | {"I": ICE, "T": BELT}).items():
            boxes = [item.box for item in level.find(name)]
            world.add_boxes(boxes, sensor=name in SENSORS, category=category)
        corners = [item.box[:2] for item in level.find("c")]
        self.crates = world.add_bodies(corners, (16, 16), pushable=True)
        self.plank = world.add_box((384, 158, 464, 164))
        self.enemy = world.add_box(level.find("e")[0].box, sensor=True, category=ENEMY)
        self.player = HERO.spawn(world, level.find("P")[0], category=PLAYER)
        self.checkpoint, self.frame, self.camera = self.player.position, 0, 0

    def update(self, run=0, jump=False, vertical=0, dash=False):
        self.frame += 1
        world, player = self.world, self.player
        # The plank only turns, the enemy paces, and crates fall.
        deltas = [(0, 0), (math.cos(self.frame / 32), 0)] + [(0, 4)] * len(self.crates)
        turns = [math.cos(self.frame / 40) / 2] + [0] * (1 + len(self.crates))

        world.move_together([self.plank, self.enemy, *self.crates], deltas, turn=turns)
        player.update(run, jump, vertical, dash)
        met = {shape: world.shape(shape).category for shape in player.entered}
        world.remove([shape for shape in met if met[shape] == COIN])
        if FLAG in met.values():
            self.checkpoint = player.position
        if ENEMY in met.values() or player.crushed or player.position[1] > SCREEN[1]:
            player.position, player.velocity = self.checkpoint, (0, 0)

    def draw(self, screen):
        furthest = self.world.bounds[2] - screen.get_width()
        self.camera = round(pygame.math.clamp(self.player.position[0] - SCREEN[0] / 2, 0, furthest))
        screen.fill("aliceblue")
        swept.draw(screen, self.world, offset=(self.camera, 0))
        for category, color in COLORS.items():  # A real game would blit its sprites here.
            for x, y, w, h in swept.to_xywh(self.world.bounds_of(self.world.ids(mask=category))):
                pygame.draw.rect(screen, color, (x - self.camera, y, w, h))
        coins = len(self.world.ids(mask=COIN))
        pygame.display.set_caption(f"Coins left: {coins}" if coins else "You win!")


def read_input(pads):
    """The arguments of `update`, from the keyboard and any gamepads."""
    keys = pygame.key.get_pressed()
    run = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
    vertical = keys[pygame.K_UP] - keys[pygame.K_DOWN]
    jump, dash = keys[pygame.K_SPACE], keys[pygame.K_x]
    for pad in pads:
        x, y = pad.get_axis(0), -pad.get_axis(1)
        if math.hypot(x, y) > 0.2:  # A stick at rest is never quite in the middle.
            run, vertical = x, y
        jump, dash = jump or pad.get_button(0), dash or pad.get_button(1)
    return run, jump, vertical, dash


def play(game):
    pygame.init()
    screen = pygame.display.set_mode(SCREEN)
    pads = [pygame.joystick.Joystick(n) for n in range(pygame.joystick.get_count())]
    clock, behind = pygame.time.Clock(), 0
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        # The game takes steps of one length, however fast the screen is. After a stall it skips.
        behind = min(behind + clock.tick(240), 10 * STEP)
        buttons = read_input(pads)
        while behind >= STEP:
            game.update(*buttons)
            behind -= STEP
        game.draw(screen)
        pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    play(Game())
