"""Carrying out one run."""

import json
import warnings
from collections.abc import Mapping
from typing import Any

import gymnasium
from numpy.typing import NDArray

from . import _core, foreign
from .agent import STAND_IN, MakeAgent, Metric, title_of
from .description import Description, Hints
from .observations import Bounds
from .progress import bar
from .report import Report, RunError
from .sources import Source, load, metric_settings, to_json


def run(
    source: Source | None = None,
    *,
    agent: MakeAgent | Mapping[str, Any] | str | None = None,
    metric: Metric | Mapping[str, Any] | str | NDArray[Any] | None = None,
    episodes: int | None = None,
    horizon: int | None = None,
    seed: int | None = None,
    env: gymnasium.Env[Any, Any] | None = None,
    reward_range: tuple[float, float] | None = None,
    bounds: Bounds | None = None,
    actions: int | None = None,
    noisy: bool | None = None,
    progress: bool = True,
) -> Report:
    """Runs an agent in the experiment `source`, or in the Gymnasium environment `env`.

    In `env`, the defaults depend on the observations. They are listed states if they are Discrete, or if they are
    whole numbers with at most a million combinations, unless they are a plain Box or you give `bounds`. Any others are
    points, which are moved to the edge of their bounds if they stray.

    - With listed states the agent is R-max, or UCRL-FA if `env` is known to have no chance. It is Dyna-Q if a state
      has several numbers or the range of rewards is unknown, and UCB1 in a bandit. There are 1,000 episodes. With
      chance there are ten for each pair of a state and an action, from 1,000 to 5,000.
    - Among points the agent is UCRL-FA, or Kernel-UCBVI with `noisy=True`, and there are 100 episodes.
    - With no range of rewards, UCB1 and Thompson sampling take them to be normal with a deviation of 1, and a table's
      `initial_value` is 1. Give `reward_range` if rewards are far larger or smaller.
    - Metric-E³ uses its learned model, since an environment cannot serve a sensor.

    Args:
        source: An experiment as a dict, a link, an example's name or a file. The next five take the place of its own.
        agent: The settings of one of ours, such as `{"kind": "ucrl-fa"}`, or its kind alone. Or your own:
            `agent(context)` returns an object with `act(state, step)` and, if it learns, `observe(experience)`.
        metric: The settings of one of ours, a function of two states, or an embedding's array of vectors.
        episodes: How many to run.
        horizon: The steps in an episode. For `env` it is the environment's time limit by default.
        seed: Decides every chance event.
        env: An environment whose observations are numbers, with Discrete or one-dimensional Box actions.
        reward_range: The least and the greatest reward of `env`. Those of the classic environments are known.
            Q-learning, SARSA, Dyna-Q, the agents for bandits and your own agent do not need it.
        bounds: The lowest and the highest observation of `env`, where its own are infinite or too wide.
        actions: Into how many settings a Box action is divided. An agent that needs a number of them gets 11.
        noisy: Whether the moves or rewards of `env` depend on chance. The default agent, and its default settings,
            follow this. Our own worlds and Gymnasium's toy text environments tell it themselves.
        progress: Whether a long run shows a bar.

    Raises:
        ValueError: The run is refused before it begins.
        RunError: The run had to stop. The error has the results so far.
    """
    if (source is None) == (env is None):
        raise TypeError("run needs exactly one of a source, such as 'gallery', and env=.")
    agent = {"kind": agent} if isinstance(agent, str) else agent
    metric = metric if metric is None or callable(metric) else metric_settings(metric)
    own_agent = agent if callable(agent) else None
    own_metric = metric if callable(metric) else None
    fields = {
        "seed": seed,
        "horizon": horizon,
        "metric": None if own_metric else metric,
        "agent": None if own_agent else agent,
        "episodes": episodes,
    }
    hints = Hints(reward_range, bounds, actions, noisy)
    if env is not None:
        return _run_in_environment(env, hints, fields, own_agent, own_metric, progress)
    hints.refuse_without_env()
    assert source is not None
    experiment = _with_fields(source, fields)
    with bar(experiment.episodes, "episode", progress) as shown:
        finished = _core.run(experiment, own_agent, own_metric, lambda done: shown.update(done - shown.n))
    return checked(finished, cautioned(report_of(finished, experiment, own_agent, own_metric)))


def cautioned(report: Report) -> Report:
    if report.caution:
        warnings.warn(f"{report.title}: {report.caution}", stacklevel=3)
    return report


def _with_fields(source: Source, fields: Mapping[str, object]) -> _core.Experiment:
    """A dict takes the fields before its defaults are filled in, so that those follow them."""
    if isinstance(source, Mapping):
        return load({**source, **{name: value for name, value in fields.items() if value is not None}})
    return load(source, fields)


def _run_in_environment(
    env: gymnasium.Env[Any, Any],
    hints: Hints,
    fields: Mapping[str, Any],
    agent: MakeAgent | None,
    metric: Metric | None,
    progress: bool,
) -> Report:
    given = {name: value for name, value in fields.items() if value is not None}
    if agent:
        given["agent"] = STAND_IN
    description = Description(env, hints, [json.loads(to_json(given.get("agent", {})))])
    document = description.run_fields(description.entry_fields({"seed": 1} | given))
    experiment = description.resolved(document, _core.Experiment)
    description.check(experiment)
    with bar(experiment.episodes, "episode", progress) as shown:
        done = foreign.perform(env, description, experiment, agent, metric, lambda done: shown.update(done - shown.n))
    for warning in done.warnings:
        warnings.warn(warning, stacklevel=3)
    return checked(done.finished, done.report)


def report_of(
    finished: _core.Finished, experiment: _core.Experiment, agent: MakeAgent | None, metric: Metric | None
) -> Report:
    title = title_of(experiment, agent, metric)
    if not agent and not metric:
        return Report._of(title, finished.tally, _experiment=experiment)
    if agent:
        # One long life is a setting of the agent that this one replaces.
        experiment = experiment.without_agent()
    return Report._of(
        title, finished.tally, _experiment=experiment, _actions=finished.actions, _has_own_metric=metric is not None
    )


def checked(finished: _core.Finished, report: Report) -> Report:
    if finished.stopped is None and finished.raised is None:
        return report
    if finished.raised is not None and not isinstance(finished.raised, Exception):
        # Ctrl+C must stay what it is, or a loop that catches errors would go on.
        finished.raised.report = report  # type: ignore[attr-defined]
        raise finished.raised
    why = f"{type(finished.raised).__name__}: {finished.raised}" if finished.raised else finished.stopped
    raise RunError(f"The run stopped after {report.steps:,} steps. {why}", report) from finished.raised
