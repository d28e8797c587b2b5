"""Calls the function that is named, with the document on standard input, and prints the seconds that it took."""

import json
import math
import sys
import time
from typing import Any

import gymnasium

import sightline

Document = dict[str, Any]


class Wanderer:
    def __init__(self, context: sightline.Context) -> None:
        self.context = context

    def act(self, state: tuple[float, ...], step: int) -> float:
        return float(self.context.random_action())


def run(experiment: Document) -> object:
    return sightline.run(experiment).regret


def trajectory(experiment: Document) -> object:
    return sightline.run(experiment).trajectory()


def own_agent(experiment: Document) -> object:
    return sightline.run(experiment, agent=Wanderer).link()


def own_metric(experiment: Document) -> object:
    return sightline.run(experiment, metric=math.dist).regret


def refitting(experiment: Document) -> object:
    cells = sightline.sites(experiment)
    return sightline.run_refitting(experiment, lambda steps: cells * (1 + 1 / len(steps)), every=10).regret


def study(document: Document) -> object:
    results = sightline.study(document)
    return results.summary(), results.runs_csv(), results.plots()


def metric_report(experiment: Document) -> object:
    return sightline.metric_report(experiment)


def q_star(experiment: Document) -> object:
    return sightline.q_star(experiment)


def import_world(file: Document) -> object:
    return sightline.import_world(file["text"])


def frozen_lake(fields: Document) -> object:
    return sightline.run(env=gymnasium.make("FrozenLake8x8-v1"), agent="q-learning", episodes=fields["episodes"])


if __name__ == "__main__":
    given = json.load(sys.stdin)
    started = time.perf_counter()
    globals()[sys.argv[1]](given)
    print(time.perf_counter() - started)
