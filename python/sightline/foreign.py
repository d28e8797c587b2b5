"""A Gymnasium environment, described and stepped for the core."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete

from . import _core, known
from .agent import Metric
from .sources import to_json

USUAL_EPISODES = 100
# With Discrete observations no state tells of another, and steps are quick.
DISCRETE_EPISODES = 1000
# The outcomes of this many pairs are kept, to notice chance.
MAX_WATCHED = 100_000
USUAL_LEVELS = 11
MAX_AXES = 256
MAX_STATES = 1_000_000
# A declared bound beyond this stands for infinity.
UNBOUNDED = 1e30


class Adapter:
    """Checks what the environment gives, and turns its observations into coordinates."""

    def __init__(
        self,
        env: gymnasium.Env[Any, Any],
        fields: Mapping[str, Any],
        reward_range: tuple[float, float] | None,
        bounds: tuple[Sequence[float], Sequence[float]] | None,
        actions: int | None,
        noisy: bool | None,
    ) -> None:
        if not isinstance(env, gymnasium.Env):
            raise TypeError(f"env must be one gymnasium.Env, and not {type(env).__name__}.")
        observations = _observations(env.observation_space, known.bounds(env) if bounds is None else bounds)
        self._levels = _levels(env.action_space, actions, fields["agent"])
        choices = env.action_space if self._levels is None else Discrete(len(self._levels))
        spaces = {"observations": observations, **_actions(choices)}
        self._rewards = _rewards(known.reward_range(env) if reward_range is None else reward_range)
        self.is_noisy = _is_noisy(env, fields["agent"]) if noisy is None else noisy
        self.description = {"spaces": spaces, "rewards": self._rewards, "noisy": self.is_noisy}
        self.document = _document(env, fields, self.is_noisy)
        self.episodes: int = self.document["episodes"]
        self._episodes_begun = 0
        self._steps = 0
        self.has_met_chance = False
        """Whether one action, after one observation, has had two outcomes."""
        self.clamped = 0
        """The steps that led outside the bounds, where the agent sees the nearest point inside them."""
        self._box = observations if observations["kind"] == "box" else None
        self._outcomes: dict[tuple[float, ...], tuple[float, ...]] = {}
        self._env = env
        self._seed: int | None = self.document["seed"]

    def reset(self) -> list[float]:
        """The core calls this before the first episode and after each."""
        self._steps = 0
        self._episodes_begun += 1
        if self._episodes_begun <= self.episodes:
            self._observation = self._env.reset(seed=None if self._seed is None else int(self._seed))[0]
            self._seed = None
        self._state = self._coordinates()
        return self._state

    def step(self, action: float) -> tuple[list[float], float, bool]:
        space = self._env.action_space
        if self._levels is not None:
            action = self._levels[int(action)]
        chosen = int(space.start + action) if isinstance(space, Discrete) else np.full(1, action, dtype=space.dtype)
        self._observation, paid, terminated, truncated, _ = self._env.step(chosen)
        reward = float(paid)
        low, high = self._rewards
        slack = 1e-6 * max(high - low, 1.0)
        if not low - slack <= reward <= high + slack:
            raise ValueError(f"The environment paid {reward}, which is outside reward_range=({low}, {high}).")
        self._steps += 1
        is_cut_short = truncated and self._steps < self.document["horizon"]
        pair = (*self._state, action)
        self._state = self._coordinates()
        self._watch(pair, reward)
        return self._state, min(max(reward, low), high), bool(terminated or is_cut_short)

    def _watch(self, pair: tuple[float, ...], reward: float) -> None:
        if not self.has_met_chance and len(self._outcomes) < MAX_WATCHED:
            outcome = (*self._state, reward)
            self.has_met_chance = self._outcomes.setdefault(pair, outcome) != outcome
        if self._box:
            ends = zip(self._box["low"], self._state, self._box["high"], strict=True)
            self.clamped += any(not low - 1e-6 <= coordinate <= high + 1e-6 for low, coordinate, high in ends)

    def in_own_terms(self, metric: Metric) -> Metric:
        """So that the user's metric gets observations as the environment gives them."""
        space = self._env.observation_space
        if isinstance(space, Discrete):
            return lambda a, b: metric(round(a[0]) + int(space.start), round(b[0]) + int(space.start))
        return metric

    def _coordinates(self) -> list[float]:
        space = self._env.observation_space
        if isinstance(space, Discrete):
            if not space.contains(int(self._observation)):
                raise ValueError(f"The environment gave the observation {self._observation}, which is not in {space}.")
            return [float(self._observation - space.start)]
        coordinates = np.asarray(self._observation, dtype=np.float64)
        if coordinates.shape != space.shape or np.isnan(coordinates).any():
            raise ValueError(f"The environment gave the observation {self._observation}, which is not in {space}.")
        return [float(coordinate) for coordinate in coordinates.flat]


def _observations(
    space: gymnasium.Space[Any], bounds: tuple[Sequence[float], Sequence[float]] | None
) -> dict[str, Any]:
    if isinstance(space, Discrete):
        if space.n > MAX_STATES:
            raise ValueError(f"There are {space.n:,} observations, and the limit is {MAX_STATES:,}.")
        return {"kind": "discrete", "count": space.n}
    if not isinstance(space, Box):
        raise ValueError(f"Observations must be a Box or Discrete, and not {space}. FlattenObservation makes a Box.")
    if len(space.shape) > 1 or space.low.size > MAX_AXES:
        raise ValueError(
            f"Observations of shape {space.shape} are images, or as large. Distances between images say little about "
            f"what a move does, so our agents need a vector of at most {MAX_AXES} numbers."
        )
    ends = [
        np.asarray(end, dtype=np.float64).ravel() for end in ((space.low, space.high) if bounds is None else bounds)
    ]
    if [end.size for end in ends] != [space.low.size] * 2:
        raise ValueError(f"bounds must be two lists of {space.low.size} numbers: the lowest, and the highest.")
    low, high = ends
    unbounded = np.flatnonzero(~(high - low < UNBOUNDED))
    if unbounded.size:
        raise ValueError(
            f"Observation {unbounded[0]} has no bounds, and metrics measure each as a share of its range. "
            "Give bounds=(lowest, highest)."
        )
    return {"kind": "box", "low": low.tolist(), "high": np.where(high == low, low + 1, high).tolist()}


def _actions(space: gymnasium.Space[Any]) -> dict[str, object]:
    if isinstance(space, Discrete):
        return {"actions": space.n, "action_range": None}
    if isinstance(space, Box) and space.shape == (1,) and space.is_bounded():
        return {"actions": 0, "action_range": [float(space.low[0]), float(space.high[0])]}
    raise ValueError(f"Actions must be Discrete, or a bounded Box of one number, and not {space}.")


def _levels(space: gymnasium.Space[Any], count: int | None, agent: Mapping[str, Any] | None) -> list[float] | None:
    """Evenly spaced settings of a continuous action, if they are asked for or the agent needs them."""
    if not (isinstance(space, Box) and space.shape == (1,) and space.is_bounded()):
        if count is not None:
            raise ValueError(f"actions= divides a Box of one number, and the environment's actions are {space}.")
        return None
    if count is None and _takes_a_continuum(agent or {}):
        return None
    levels: list[float] = np.linspace(space.low[0], space.high[0], USUAL_LEVELS if count is None else count).tolist()
    return levels


def _takes_a_continuum(agent: Mapping[str, Any]) -> bool:
    """The core knows, for its own world with continuous actions."""
    try:
        _core.Experiment(to_json({"world": {"kind": "oil"}, "agent": {"kind": agent.get("kind", "ucrl-fa")}}))
    except ValueError:
        return False
    return True


def _rewards(reward_range: tuple[float, float] | None) -> tuple[float, float]:
    if reward_range is None:
        raise ValueError("Our agents need to know how much a step can pay, so give reward_range=(least, greatest).")
    low, high = map(float, reward_range)
    if not (math.isfinite(high - low) and low <= high and (low or high)):
        raise ValueError(f"reward_range must go from a lower to a higher finite number, and not {reward_range}.")
    return low, high


def _is_noisy(env: gymnasium.Env[Any, Any], agent: Mapping[str, Any] | None) -> bool:
    """Where it is not known, and the agent is ours to choose, one that copes with chance is the safe choice."""
    has_chance = known.has_chance(env)
    return (not agent and isinstance(env.observation_space, Discrete)) if has_chance is None else has_chance


def _usual_episodes(env: gymnasium.Env[Any, Any], is_noisy: bool) -> int:
    states, actions = env.observation_space, env.action_space
    if not isinstance(states, Discrete):
        return USUAL_EPISODES
    # Under chance, each move has to be tried many times.
    pairs = int(states.n * actions.n) if is_noisy and isinstance(actions, Discrete) else 0
    return min(max(DISCRETE_EPISODES, 10 * pairs), 5 * DISCRETE_EPISODES)


def _document(env: gymnasium.Env[Any, Any], fields: Mapping[str, Any], is_noisy: bool) -> dict[str, Any]:
    limit = known.time_limit(env)
    space = env.observation_space
    is_bandit = isinstance(space, Discrete) and space.n == 1
    horizon = limit or (1 if is_bandit else None)
    episodes = _usual_episodes(env, is_noisy)
    defaults = {"world": {"kind": "gymnasium"}, "horizon": horizon, "episodes": episodes, "seed": 1}
    document: dict[str, Any] = defaults | {name: value for name, value in fields.items() if value is not None}
    if document["horizon"] is None:
        raise ValueError("This environment has no time limit, so give horizon=, the most steps in an episode.")
    if limit and document["horizon"] > limit:
        raise ValueError(f"The environment cuts episodes off after {limit} steps, so horizon can be at most that.")
    if isinstance(document.get("agent"), Mapping) and document["agent"].get("kind") == "metric-e3":
        document["agent"] = {"model": "learned", **document["agent"]}
    if isinstance(env.observation_space, Discrete):
        document.setdefault("metric", {"kind": "discrete"})
    return document
