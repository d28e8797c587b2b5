"""A Gymnasium environment as the world of a document, and the defaults that suit it."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete

from . import _core, known
from .observations import Bounds, Observations
from .sources import to_json

USUAL_EPISODES = 100
# Where the observations are listed, no state tells of another, and steps are quick.
LISTED_EPISODES = 1000
USUAL_LEVELS = 11

Resolved = TypeVar("Resolved")


class Hints(NamedTuple):
    """What the user has said of an environment. `sightline.run` explains each."""

    reward_range: tuple[float, float] | None
    bounds: Bounds | None
    actions: int | None
    noisy: bool | None

    def refuse_without_env(self) -> None:
        if self.noisy or any(given is not None for given in (self.reward_range, self.bounds, self.actions)):
            raise TypeError("reward_range, bounds, actions and noisy describe env=, and not one of our worlds.")


class Description:
    """It does not hold the environment. `agents` are the settings of all that will run there, and {} is the default."""

    def __init__(self, env: gymnasium.Env[Any, Any], hints: Hints, agents: Sequence[Mapping[str, Any]]) -> None:
        if not isinstance(env, gymnasium.Env):
            raise TypeError(f"env must be one gymnasium.Env, and not {type(env).__name__}.")
        self.observations = Observations(
            env.observation_space, known.bounds(env) if hints.bounds is None else hints.bounds
        )
        self.levels = _levels(env.action_space, hints.actions, agents)
        self._actions = _actions(env.action_space if self.levels is None else Discrete(len(self.levels)))
        self.rewards = _known_rewards(env, agents) if hints.reward_range is None else _rewards(hints.reward_range)
        has_chance = known.has_chance(env) if hints.noisy is None else hints.noisy
        # Where it is not known, and the agent is ours to choose, one that copes with chance is the safe choice.
        self.is_noisy = bool(not all(agents) and self.observations.count if has_chance is None else has_chance)
        self._time_limit = known.time_limit(env)
        self._usual_horizon = self._time_limit or (1 if self.observations.count == 1 else known.longest_episode(env))

    def run_fields(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """An experiment or a study, with this world and with defaults for its length."""
        defaults = {"world": self._world(self.rewards), "horizon": self._usual_horizon, "episodes": self._episodes()}
        document = defaults | dict(given)
        if document["horizon"] is None:
            raise ValueError("This environment has no time limit, so give horizon=, the most steps in an episode.")
        return document

    def entry_fields(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """An experiment or a study's entry, with defaults for its agent and its metric."""
        entry = dict(given)
        if isinstance(entry.get("agent"), Mapping) and entry["agent"].get("kind") == "metric-e3":
            entry["agent"] = {"model": "learned", **entry["agent"]}
        if self.observations.is_coded and self.is_noisy and not entry.get("agent"):
            # Such states are many and seldom met, as in Blackjack. R-max would spend much of the run trying each.
            entry["agent"] = {"kind": "dyna-q"}
        if self.observations.count and not entry.get("metric"):
            entry["metric"] = {"kind": "discrete"}
        return entry

    def resolved(self, document: Mapping[str, Any], resolve: Callable[[str], Resolved]) -> Resolved:
        """Has the core read the document, and names `reward_range` if that is all that it lacks."""
        try:
            return resolve(to_json(document))
        except ValueError:
            if self.rewards:
                raise
        resolve(to_json({**document, "world": self._world((0.0, 1.0))}))
        raise ValueError(
            "This agent needs to know how much a step can pay, so give reward_range=(least, greatest). "
            "Q-learning, SARSA, Dyna-Q, the agents for bandits and your own agent run without it."
        )

    def check(self, experiment: _core.Experiment) -> None:
        """Refuses what the core allows, but an environment cannot do."""
        document = json.loads(experiment.json())
        if self._time_limit and experiment.horizon > self._time_limit:
            raise ValueError(
                f"The environment cuts episodes off after {self._time_limit} steps, so horizon can be at most that."
            )
        phases = [document, *document.get("changes", [])]
        if any(phase.get("agent", {}).get("model") == "sensor" for phase in phases):
            raise ValueError(
                "The sensor sees where moves would lead without taking them, and an environment cannot tell that. "
                'Use "model": "learned".'
            )
        if document["agent"].get("reset") is False:
            raise ValueError("An environment begins each episode itself, so agent.reset must be true.")
        metrics = {phase.get("metric", {}).get("kind", "discrete") for phase in phases}
        if self.observations.is_coded and metrics != {"discrete"}:
            raise ValueError(
                "These observations are taken as a list of states, with no distances between them. To measure "
                "distances, give bounds=(lowest, highest), which takes them as points, or a metric of your own."
            )

    def _world(self, rewards: tuple[float, float] | None) -> dict[str, Any]:
        spaces = {"observations": self.observations.description, **self._actions}
        return {"kind": "gymnasium", "description": {"spaces": spaces, "rewards": rewards, "noisy": self.is_noisy}}

    def _episodes(self) -> int:
        if self.observations.count is None:
            return USUAL_EPISODES
        # Under chance, each move has to be tried many times.
        pairs: int = self.observations.count * self._actions["actions"] if self.is_noisy else 0
        return min(max(LISTED_EPISODES, 10 * pairs), 5 * LISTED_EPISODES)


def _is_one_number(space: gymnasium.Space[Any]) -> bool:
    return isinstance(space, Box) and space.shape == (1,) and space.is_bounded()


def _actions(space: gymnasium.Space[Any]) -> dict[str, Any]:
    if isinstance(space, Discrete):
        return {"actions": int(space.n), "action_range": None}
    if isinstance(space, Box) and _is_one_number(space):
        return {"actions": 0, "action_range": [float(space.low[0]), float(space.high[0])]}
    raise ValueError(f"Actions must be Discrete, or a bounded Box of one number, and not {space}.")


def _levels(space: gymnasium.Space[Any], count: int | None, agents: Sequence[Mapping[str, Any]]) -> list[float] | None:
    """Evenly spaced settings of a continuous action, if they are asked for or an agent needs them."""
    if not (isinstance(space, Box) and _is_one_number(space)):
        if count is not None:
            raise ValueError(f"actions= divides a Box of one number, and the environment's actions are {space}.")
        return None
    if count is None and all(_runs_in("oil", agent) for agent in agents):
        return None
    levels: list[float] = np.linspace(space.low[0], space.high[0], USUAL_LEVELS if count is None else count).tolist()
    return levels


def _runs_in(world: str, agent: Mapping[str, Any]) -> bool:
    """The core knows what an agent can take: the oil world has continuous actions, and the testbed has any rewards."""
    try:
        _core.Experiment(to_json({"world": {"kind": world}, "agent": {"kind": agent.get("kind", "ucrl-fa")}}))
    except ValueError:
        return False
    return True


def _known_rewards(env: gymnasium.Env[Any, Any], agents: Sequence[Mapping[str, Any]]) -> tuple[float, float] | None:
    """A range that a wrapper may have made wrong is used only for the agents that cannot do without one."""
    if known.may_change_rewards(env) and all(_runs_in("testbed", agent) for agent in agents):
        return None
    return known.reward_range(env)


def _rewards(reward_range: tuple[float, float]) -> tuple[float, float]:
    low, high = map(float, reward_range)
    if not (math.isfinite(high - low) and low <= high and (low or high)):
        raise ValueError(f"reward_range must go from a lower to a higher finite number, and not {reward_range}.")
    return low, high
