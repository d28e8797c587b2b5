"""A Gymnasium environment, stepped for the core."""

import math
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete

from .agent import State
from .description import Description
from .trajectory import Log

# The outcomes of this many pairs are kept, to notice chance.
MAX_WATCHED = 100_000


class Adapter:
    """Checks what the environment gives in one run, and turns its observations into coordinates."""

    observation: State
    """Where the next step begins."""
    arrival: tuple[State, Sequence[float], bool, bool]
    """Of the latest step: its observation, the core's coordinates for that, `terminated` and `truncated`."""

    def __init__(
        self, env: gymnasium.Env[Any, Any], description: Description, episodes: int, horizon: int, seed: int
    ) -> None:
        self.has_met_chance = False
        """Whether one action, after one observation, has had two outcomes."""
        self.clamped = 0
        """The steps that led outside the bounds, where our agents see the nearest point inside them."""
        self.log = Log(description.observations.axes)
        self._env = env
        self._actions = env.action_space
        self._description = description
        self._episodes_left = episodes
        self._horizon = horizon
        self._seed: int | None = seed
        self._steps = 0
        self._outcomes: dict[tuple[float, ...], tuple[float, ...]] = {}

    def reset(self) -> Sequence[float]:
        """The core calls this before the first episode and after each."""
        self._steps = 0
        if self._episodes_left:
            self.observation, self._start = self._description.observations.read(self._env.reset(seed=self._seed)[0])
            self.log.begin(self.observation)
            self._episodes_left -= 1
            self._seed = None
        return self._start

    def step(self, action: float) -> tuple[Sequence[float], float, bool]:
        seen, paid, terminated, truncated, _ = self._env.step(self._chosen(action))
        reward = self._checked(float(paid))
        pair = (*self.observation, action)
        self.observation, coordinates = self._description.observations.read(seen)
        self._steps += 1
        is_last = self._steps == self._horizon
        self.arrival = self.observation, coordinates, bool(terminated), bool(truncated or is_last)
        self.log.add(action, reward, bool(terminated), self.observation)
        self._watch(pair, reward)
        return coordinates, reward, bool(terminated or (truncated and not is_last))

    def _chosen(self, action: float) -> Any:
        if isinstance(self._actions, Discrete):
            return int(self._actions.start) + int(action)
        levels = self._description.levels
        return np.full(1, action if levels is None else levels[int(action)], dtype=self._actions.dtype)

    def _checked(self, reward: float) -> float:
        if self._description.rewards is None:
            if not math.isfinite(reward):
                raise ValueError(f"The environment paid {reward}, and a reward must be a finite number.")
            return reward
        low, high = self._description.rewards
        slack = 1e-6 * max(high - low, 1.0)
        if not low - slack <= reward <= high + slack:
            raise ValueError(f"The environment paid {reward}, which is outside reward_range=({low}, {high}).")
        return min(max(reward, low), high)

    def _watch(self, pair: tuple[float, ...], reward: float) -> None:
        if not self.has_met_chance and len(self._outcomes) < MAX_WATCHED:
            outcome = (*self.observation, reward)
            self.has_met_chance = self._outcomes.setdefault(pair, outcome) != outcome
        self.clamped += self._description.observations.is_out_of_bounds(self.observation)
