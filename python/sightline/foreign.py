"""Carrying out one run in a Gymnasium environment."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

import gymnasium

from . import _core
from .adapter import Adapter
from .agent import MakeAgent, Metric, title_of
from .description import Description
from .report import Report

# Up to this share of the observations may stray past their bounds without a word.
MOST_CLAMPED = 0.05


class ForeignRun(NamedTuple):
    finished: _core.Finished
    report: Report
    warnings: list[str]


def perform(
    env: gymnasium.Env[Any, Any],
    description: Description,
    experiment: _core.Experiment,
    agent: MakeAgent | None,
    metric: Metric | None,
    listener: Callable[[int], object] | None,
) -> ForeignRun:
    seed = json.loads(experiment.json())["seed"]
    adapter = Adapter(env, description, experiment.episodes, experiment.horizon, seed)
    distance = metric and description.observations.in_own_terms(metric)
    finished = _core.run_in_foreign_world(adapter, experiment, agent, distance, listener)
    title = title_of(experiment, agent, metric)
    report = Report._of(title, finished.tally, _measured=experiment.report(finished.tally), _log=adapter.log)
    warnings = []
    if adapter.clamped > MOST_CLAMPED * report.steps and not agent:
        share = f"{adapter.clamped / max(report.steps, 1):.0%} of the observations"
        warnings.append(f"{share} were out of bounds, and the agent saw them at the edge. Give wider bounds=.")
    assumption = experiment.caution_under_chance()
    if assumption and adapter.has_met_chance and not description.is_noisy:
        remedy = "Give noisy=True for settings that suit chance, and no agent for one that does."
        report.caution = f"In this environment, outcomes depend on chance. {assumption} {remedy}"
    if report.caution:
        warnings.append(f"{title}: {report.caution}")
    return ForeignRun(finished, report, warnings)
