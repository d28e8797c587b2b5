"""Steps per second of our maze and of Gymnasium's FrozenLake, in turns. Prints rows for bench/main.js, as JSON."""

import json
import time
from typing import Any

import gymnasium
import numpy as np

import sightline

STEPS = 200_000
TURNS = 5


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


if __name__ == "__main__":
    lake = gymnasium.make("FrozenLake-v1")
    rows = [
        row("Steps per second: our maze ÷ FrozenLake", lake),
        row("The same, with FrozenLake's wrappers taken off", lake.unwrapped),
    ]
    print(json.dumps(rows))
