"""A thousand heroes learn to finish a level, seeing only what their rays hit.

    pip install gymnasium
    python learn.py [SEED]

`LevelEnv` is a Gymnasium vector environment, so other learners can use it too. `evolve` is a small
genetic algorithm, in which each hero tries a policy of its own.
"""

import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import swept

LEVEL = swept.Level.from_text(r"""
    #...............................................#
    #...............................................#
    #...............................................#
    #.............................................E.#
    #........................................----####
    #...................................----.....####
    #............../###...####...................####
    #.S.....#...../####...####...####..#####.....####
    ##########..#######...####...####..#####.....####
""")
HERO = swept.Hero(size=(12, 14), run_speed=2.5, jump_height=40, gravity=0.4, coyote_frames=6)

ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)
RAYS = 64 * np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])  # each ray, in pixels
FRAMES_PER_STEP = 4  # An action is held this long, as a person would hold a key.
EXIT_REWARD = 100

Array = NDArray[Any]


class LevelEnv(VectorEnv):
    """Heroes that start at a level's object "S" and look for its "E". None sees the others.

    - An observation has each ray's free length, from 0 to 1, and then 1 if the hero is on a floor.
    - Actions 0, 1 and 2 run left, stand and run right. 3, 4 and 5 do the same with jump held.
    - The reward is how many pixels nearer to the exit the hero got, and `EXIT_REWARD` at the exit.
    - An episode terminates at the exit, below the level or in a crush. It is truncated after
      `max_steps`. The next step ignores that hero's action, and starts its next episode.
    - The infos have each hero's `position`, and `is_success` for those at the exit.
    """

    def __init__(
        self,
        num_envs: int,
        level: swept.Level = LEVEL,
        hero: swept.Hero = HERO,
        max_steps: int = 120,
    ) -> None:
        self.num_envs, self.level, self.hero, self.max_steps = num_envs, level, hero, max_steps
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.single_observation_space = Box(0, 1, (len(RAYS) + 1,), np.float32)
        self.single_action_space = Discrete(6)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

        self.world = level.world.copy()
        self.start = hero.spawn(level.world.copy(), level.find("S")[0]).position
        self.exit = np.reshape(level.find("E")[0].box, (2, 2))  # its two corners
        self.players = hero.spawn_batch(self.world, np.tile(self.start, (num_envs, 1)))
        self.steps = np.zeros(num_envs, int)
        self.ended = np.zeros(num_envs, bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Array]]:
        """Start all heroes again, or only those in the boolean array `options["reset_mask"]`."""
        super().reset(seed=seed)
        rows = (options or {}).get("reset_mask")
        if rows is None:
            self.world.restore(self.level.world)  # Moving platforms start again too.
            rows = np.ones(self.num_envs, bool)
        self._restart(rows)
        return self._observe(), self._infos()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Array]]:
        actions = np.asarray(actions)
        if actions not in self.action_space:
            raise ValueError(f"expected {self.num_envs} integers from 0 to 5, got {actions!r}")
        distances = self._distances()
        crushed = np.zeros(self.num_envs, bool)
        for _ in range(FRAMES_PER_STEP):
            self.world.advance()
            crushed[self.players.update(run=actions % 3 - 1, jump=actions >= 3).crushed] = True
        self.steps += 1

        playing = ~self.ended
        self._restart(~playing)
        infos = self._infos()
        fell = infos["position"][:, 1] > self.level.bounds[3]
        rewards = playing * (distances - self._distances() + EXIT_REWARD * infos["is_success"])
        terminated = playing & (infos["is_success"] | fell | crushed)
        truncated = self.steps >= self.max_steps
        self.ended = terminated | truncated
        return self._observe(), rewards, terminated, truncated, infos

    def _restart(self, rows: Array) -> None:
        """Each start is up to 2 pixels to one side, so that a policy cannot rely on exact luck."""
        shifts = self.np_random.uniform((-2, 0), (2, 0), (np.count_nonzero(rows), 2))
        self.players.reset(rows, self.start + shifts)
        self.steps[rows], self.ended[rows] = 0, False

    def _distances(self) -> Array:
        """The gap between each hero's box and the exit's, which is 0 once they touch."""
        corners = self.players.position
        gaps = np.maximum(self.exit[0] - (corners + self.hero.size), corners - self.exit[1])
        distances: Array = np.linalg.norm(np.maximum(gaps, 0), axis=1)
        return distances

    def _observe(self) -> Array:
        # Shape (N, 1, 2) against (N, 16, 2): rays that share a start are cast together, as a fan.
        eyes = (self.players.position + np.divide(self.hero.size, 2))[:, None]
        lengths = np.minimum(self.world.raycast_batch(eyes, eyes + RAYS).t, 1)  # A miss is inf.
        return np.column_stack([lengths, self.players.on_floor]).astype(np.float32)

    def _infos(self) -> dict[str, Array]:
        infos = {"position": self.players.position, "is_success": self._distances() == 0}
        # Gymnasium pairs each key with a mask of the rows that have it.
        return infos | {f"_{key}": np.ones(self.num_envs, bool) for key in infos}


class Generation(NamedTuple):
    """One episode of every hero."""

    trails: Array  # positions (steps, heroes, 2), which are NaN after a hero's episode has ended
    returns: Array  # each hero's total reward
    finished: Array  # whether each hero reached the exit


def play(env: VectorEnv, policies: Array, seed: int) -> Generation:
    """A policy is a matrix that scores each action, and a hero takes the one that scores most."""
    observations, infos = env.reset(seed=seed)
    trails = [infos["position"]]
    returns, finished = np.zeros(env.num_envs), np.zeros(env.num_envs, bool)
    playing = np.ones(env.num_envs, bool)
    while playing.any():
        inputs = np.column_stack([observations - 0.5, np.ones(env.num_envs)])
        actions = np.einsum("ni,nia->na", inputs, policies).argmax(axis=1)
        observations, rewards, terminated, truncated, infos = env.step(actions)
        trails.append(np.where(playing[:, None], infos["position"], np.nan))
        returns += playing * rewards
        finished |= playing & infos["is_success"]
        playing &= ~(terminated | truncated)
    return Generation(np.array(trails), returns, finished)


def evolve(env: VectorEnv, seed: int = 0, generations: int = 15) -> Iterator[Generation]:
    """Play each generation, and breed the next from its best tenth."""
    random = np.random.default_rng(seed)
    shape = env.num_envs, len(RAYS) + 2, 6  # from the observation and a constant, to each action
    policies = random.normal(size=shape)
    for _ in range(generations):
        generation = play(env, policies, seed=int(random.integers(2**31)))
        yield generation
        best = np.argsort(-generation.returns, kind="stable")[: max(1, env.num_envs // 10)]
        # A child differs from its parent in about two weights, so it keeps most of what was learnt.
        mutations = random.normal(size=shape) * (random.random(shape) < 0.02)
        policies = policies[random.choice(best, env.num_envs)] + mutations


def main(seed: int = 0) -> None:
    for number, (_, returns, finished) in enumerate(evolve(LevelEnv(1024), seed), 1):
        print(f"generation {number}: mean reward {returns.mean():.0f}, {finished.sum()} finished")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
