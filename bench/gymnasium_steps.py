"""Times our maze against FrozenLake, and two agents in Acrobot. Prints rows for bench/main.js, as JSON."""

import json
import time
from typing import Any

import gymnasium
import numpy as np

import sightline

STEPS = 200_000
TURNS = 5
ACROBOT_EPISODES = 10


def steps_per_second(env: gymnasium.Env[Any, Any]) -> float:
    """With random actions that are drawn beforehand, and a reset after each episode."""
    assert isinstance(env.action_space, gymnasium.spaces.Discrete)
    actions = np.random.default_rng(1).integers(env.action_space.n, size=STEPS).tolist()
    env.reset(seed=1)
    started = time.perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return STEPS / (time.perf_counter() - started)


def row(work: str, lake: gymnasium.Env[Any, Any]) -> dict[str, object]:
    maze = sightline.make("gallery")
    ours, theirs = np.max([[steps_per_second(env) for env in (maze, lake)] for _ in range(TURNS)], axis=0)
    return {"work": work, "figure": ours / theirs, "unit": "×", "from": f"{ours:,.0f} ÷ {theirs:,.0f}", "atLeast": 5}


def acrobot_row() -> dict[str, object]:
    def seconds(kind: str) -> float:
        started = time.perf_counter()
        sightline.run(env=gymnasium.make("Acrobot-v1"), agent=kind, episodes=ACROBOT_EPISODES)
        return time.perf_counter() - started

    paper, ours = seconds("ucrl-fa"), seconds("ucrl-realtime")
    work = f"Acrobot, {ACROBOT_EPISODES} episodes: UCRL-FA ÷ real-time UCRL"
    return {"work": work, "figure": paper / ours, "unit": "×", "from": f"{paper:.3} s ÷ {ours:.3} s", "atLeast": 10}


if __name__ == "__main__":
    lake = gymnasium.make("FrozenLake-v1")
    rows = [
        row("Steps per second: our maze ÷ FrozenLake", lake),
        row("The same, with FrozenLake's wrappers taken off", lake.unwrapped),
        acrobot_row(),
    ]
    print(json.dumps(rows))
