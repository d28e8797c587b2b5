"""What is known of a Gymnasium environment before it is stepped."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import gymnasium
from gymnasium import wrappers

from .environment import World

# By the name in an environment's id.
REWARD_RANGES = {
    "Acrobot": (-1.0, 0.0),
    "Blackjack": (-1.0, 1.5),
    "CartPole": (0.0, 1.0),
    "CliffWalking": (-100.0, 0.0),
    "CliffWalkingSlippery": (-100.0, 0.0),
    "FrozenLake": (0.0, 1.0),
    "FrozenLake8x8": (0.0, 1.0),
    "MountainCar": (-1.0, 0.0),
    "MountainCarContinuous": (-0.1, 100.0),
    "Pendulum": (-16.274, 0.0),
    "Taxi": (-10.0, 20.0),
}
# CartPole declares its speeds unbounded. It falls before they get far past these.
BOUNDS = {"CartPole": ([-2.6, -4.0, -0.28, -4.0], [2.6, 4.0, 0.28, 4.0])}
# Blackjack has no time limit and no table. A hand is bust before it has taken this many cards.
LONGEST_EPISODES = {"Blackjack": 20}
WITH_CHANCE = {"Blackjack"}
# These change no move, observation or reward.
ONLOOKERS = (
    wrappers.TimeLimit,
    wrappers.OrderEnforcing,
    wrappers.PassiveEnvChecker,
    wrappers.RecordEpisodeStatistics,
    wrappers.RecordVideo,
)


def reward_range(env: gymnasium.Env[Any, Any]) -> tuple[float, float] | None:
    """Of the environment inside its wrappers. None if it is not known, or has no bounds."""
    if isinstance(env.unwrapped, World):
        rewards = list(env.unwrapped.reward_range)
    else:
        # A table tells of rewards that a keyword has changed, such as a lake's `reward_schedule`.
        rewards = [float(outcome[2]) for outcomes in _outcomes(env) or [] for outcome in outcomes]
        rewards += REWARD_RANGES.get(_name(env), [0.0])
    return (min(rewards), max(rewards)) if any(rewards) and all(map(math.isfinite, rewards)) else None


def may_change_rewards(env: gymnasium.Env[Any, Any]) -> bool:
    harmless = (*ONLOOKERS, gymnasium.ObservationWrapper, gymnasium.ActionWrapper)
    return not all(isinstance(wrapper, harmless) for wrapper in _wrappers(env))


def longest_episode(env: gymnasium.Env[Any, Any]) -> int | None:
    return LONGEST_EPISODES.get(_name(env))


def bounds(env: gymnasium.Env[Any, Any]) -> tuple[list[float], list[float]] | None:
    """They are those of the environment's own observations, and say nothing of what a wrapper makes of them."""
    is_transformed = env.observation_space != env.unwrapped.observation_space or any(
        isinstance(wrapper, gymnasium.ObservationWrapper) for wrapper in _wrappers(env)
    )
    return None if is_transformed else BOUNDS.get(_name(env))


def has_chance(env: gymnasium.Env[Any, Any]) -> bool | None:
    """Whether moves or rewards depend on chance. None if the environment does not tell."""
    inner = env.unwrapped
    if isinstance(inner, World):
        is_noisy = inner.is_noisy
    elif table := _outcomes(env):
        is_noisy = any(len({outcome[1:] for outcome in outcomes}) > 1 for outcomes in table)
    elif _name(env) in WITH_CHANCE:
        is_noisy = True
    else:
        return None
    # Any other wrapper may add chance of its own.
    return is_noisy if is_noisy or all(isinstance(wrapper, ONLOOKERS) for wrapper in _wrappers(env)) else None


def time_limit(env: gymnasium.Env[Any, Any]) -> int | None:
    """From the wrappers themselves, since an environment that was not registered has no spec."""
    limits = [wrapper._max_episode_steps for wrapper in _wrappers(env) if isinstance(wrapper, wrappers.TimeLimit)]
    if isinstance(env.unwrapped, World):
        limits.append(env.unwrapped.horizon)
    return min(filter(None, limits), default=None)


def _outcomes(env: gymnasium.Env[Any, Any]) -> list[list[Any]] | None:
    """From the table `P`, if there is one: for each state and action, the outcomes that can happen."""
    table = getattr(env.unwrapped, "P", None)
    if not (isinstance(table, Mapping) and all(isinstance(moves, Mapping) for moves in table.values())):
        return None
    try:
        lists = [outcomes for moves in table.values() for outcomes in moves.values()]
        return [[(chance, to, paid, *ends) for chance, to, paid, *ends in outcomes if chance > 0] for outcomes in lists]
    except (TypeError, ValueError):
        # It is a table of some other form.
        return None


def _name(env: gymnasium.Env[Any, Any]) -> str:
    return env.spec.name if env.spec and env.spec.namespace is None else ""


def _wrappers(env: gymnasium.Env[Any, Any]) -> Iterator[gymnasium.Wrapper[Any, Any, Any, Any]]:
    while isinstance(env, gymnasium.Wrapper):
        yield env
        env = env.env
