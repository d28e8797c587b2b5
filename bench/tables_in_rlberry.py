"""Times one of rlberry's agents on the tables of an experiment, for bench/programs.js. Reads and prints JSON."""

import importlib
import json
import sys
import time
from typing import Any

import numpy as np

# rlberry has no types, and is installed only for the benchmark.
agents = importlib.import_module("rlberry.agents")
worlds = importlib.import_module("rlberry.envs.finite")


def seconds_to_learn(name: str, experiment: dict[str, Any], episodes: int) -> float:
    tables = experiment["world"]
    world = worlds.FiniteMDP(np.array(tables["rewards"], float), np.array(tables["transitions"], float))
    agent = getattr(agents, name)(world, horizon=experiment["horizon"], seeder=1)
    agent.set_writer(None)
    started = time.perf_counter()
    agent.fit(episodes)
    return time.perf_counter() - started


def main() -> None:
    experiment = json.load(sys.stdin)
    # A first short run pays for numba's compiling.
    seconds_to_learn(sys.argv[1], experiment, 3)
    print(json.dumps({"seconds": seconds_to_learn(sys.argv[1], experiment, experiment["episodes"])}))


if __name__ == "__main__":
    main()
