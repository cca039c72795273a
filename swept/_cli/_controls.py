"""The keyboard and gamepads of `swept play`."""

import math
from typing import NamedTuple

import pygame

_LEFT, _RIGHT = {pygame.K_LEFT, pygame.K_a}, {pygame.K_RIGHT, pygame.K_d}
_UP, _DOWN = {pygame.K_UP, pygame.K_w}, {pygame.K_DOWN, pygame.K_s}
_JUMP, _DASH = {pygame.K_SPACE, pygame.K_z}, {pygame.K_x, pygame.K_LSHIFT}
_USE_LINK = {pygame.K_RETURN, pygame.K_e}
# A gamepad's first four buttons act as these keys.
_BUTTON_KEYS = {0: pygame.K_SPACE, 1: pygame.K_x, 2: pygame.K_RETURN, 3: pygame.K_r}
_DEAD_ZONE = 0.25  # A stick at rest is never quite in the middle.


class Input(NamedTuple):
    """One frame's. `x` is toward the right and `y` toward the top of the screen."""

    x: float
    y: float
    jump: bool
    dash: bool
    uses_link: bool
    restarts: bool
    quits: bool


class Controls:
    """Follows events and not the devices' state, so that a tap within one frame is not lost."""

    def __init__(self) -> None:
        self._held: set[int] = set()
        self._stick, self._hat = [0.0, 0.0], (0, 0)
        self._pads: dict[int, object] = {}  # A gamepad sends events only while it is open.

    def read(self) -> Input:
        pressed: set[int | None] = set(map(self._take, pygame.event.get()))
        down = pressed | self._held
        x = bool(down & _RIGHT) - bool(down & _LEFT) or self._hat[0]
        y = bool(down & _UP) - bool(down & _DOWN) or self._hat[1]
        uses_stick = not (x or y) and math.hypot(*self._stick) > _DEAD_ZONE
        return Input(
            self._stick[0] if uses_stick else x,
            -self._stick[1] if uses_stick else y,
            jump=bool(down & _JUMP),
            dash=bool(down & _DASH),
            uses_link=bool(pressed & _USE_LINK),
            restarts=pygame.K_r in pressed,
            quits=pygame.K_ESCAPE in pressed,
        )

    def _take(self, event: pygame.event.Event) -> int | None:
        """Returns the key that the event presses, or acts as."""
        key: int | None
        match event.type:
            case pygame.QUIT:
                return pygame.K_ESCAPE
            case pygame.KEYDOWN | pygame.JOYBUTTONDOWN if (key := _key_of(event)) is not None:
                self._held.add(key)
                return key
            case pygame.KEYUP | pygame.JOYBUTTONUP:
                self._held -= {_key_of(event)}
            case pygame.JOYAXISMOTION if event.axis < 2:
                self._stick[event.axis] = min(max(event.value, -1), 1)
            case pygame.JOYHATMOTION:
                self._hat = event.value
            case pygame.JOYDEVICEADDED:
                pad = pygame.joystick.Joystick(event.device_index)
                self._pads[pad.get_instance_id()] = pad
            case pygame.JOYDEVICEREMOVED:  # SDL has already sent its releases.
                self._pads.pop(event.instance_id, None)
        return None


def _key_of(event: pygame.event.Event) -> int | None:
    is_key = event.type in (pygame.KEYDOWN, pygame.KEYUP)
    return int(event.key) if is_key else _BUTTON_KEYS.get(event.button)
