"""Carrying out one run."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium

from . import _core, foreign
from .agent import MakeAgent, Metric
from .progress import bar
from .report import Report, RunError
from .sources import Source, load, to_json

# Up to this share of the observations may stray past their bounds without a word.
MOST_CLAMPED = 0.05


def run(
    source: Source | None = None,
    *,
    agent: MakeAgent | Mapping[str, Any] | str | None = None,
    metric: Metric | Mapping[str, Any] | str | None = None,
    episodes: int | None = None,
    horizon: int | None = None,
    seed: int | None = None,
    env: gymnasium.Env[Any, Any] | None = None,
    reward_range: tuple[float, float] | None = None,
    bounds: tuple[Sequence[float], Sequence[float]] | None = None,
    actions: int | None = None,
    noisy: bool | None = None,
    progress: bool = True,
) -> Report:
    """Runs an agent in the experiment `source`, or one of our agents in the Gymnasium environment `env`.

    Args:
        source: An experiment as a dict, a link, an example's name or a file. The next five take the place of its own.
        agent: The settings of one of ours, such as `{"kind": "ucrl-fa"}`, or its kind alone. Or your own:
            `agent(context)` returns an
            object with `act(state, step)` and, if it learns, `observe(experience)`.
        metric: The settings of one of ours, or a function of two states.
        episodes: How many to run.
        horizon: The steps in an episode. For `env` it is the environment's time limit by default.
        seed: Decides every chance event.
        env: An environment with Box or Discrete observations, and Discrete or one-dimensional Box actions.
        reward_range: The least and the greatest reward of `env`. Those of the classic environments are known.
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
    metric = {"kind": metric} if isinstance(metric, str) else metric
    own_agent = agent if callable(agent) else None
    own_metric = metric if callable(metric) else None
    fields = {
        "seed": seed,
        "horizon": horizon,
        "metric": None if own_metric else metric,
        "agent": None if own_agent else agent,
        "episodes": episodes,
    }
    if env is not None:
        if own_agent:
            raise TypeError("Only our agents run in env=. Your own can step the environment itself.")
        adapter = foreign.Adapter(env, fields, reward_range, bounds, actions, noisy)
        return _run_in_environment(adapter, own_metric, progress)
    if noisy or any(given is not None for given in (reward_range, bounds, actions)):
        raise TypeError("reward_range, bounds, actions and noisy describe env=, and not one of our worlds.")
    assert source is not None
    experiment = _with_fields(source, fields)
    with bar(experiment.episodes, "episode", progress) as shown:
        finished = _core.run(experiment, own_agent, own_metric, lambda done: shown.update(done - shown.n))
    report = report_of(finished, experiment, own_agent, own_metric)
    _caution(report, stacklevel=3)
    return checked(finished, report)


def _with_fields(source: Source, fields: Mapping[str, object]) -> _core.Experiment:
    """A dict takes the fields before its defaults are filled in, so that those follow them."""
    if isinstance(source, Mapping):
        return load({**source, **{name: value for name, value in fields.items() if value is not None}})
    return load(source, fields)


def _run_in_environment(adapter: foreign.Adapter, metric: Metric | None, progress: bool) -> Report:
    with bar(adapter.episodes, "episode", progress) as shown:
        finished, measured, title, assumption = _core.run_in_foreign_world(
            adapter,
            to_json(adapter.description),
            to_json(adapter.document),
            metric and adapter.in_own_terms(metric),
            lambda done: shown.update(done - shown.n),
        )
    title = title.split(" · ")[0] + " · your metric" if metric else title
    report = Report._of(title, finished.tally, _measured=measured)
    if adapter.clamped > MOST_CLAMPED * report.steps:
        share = f"{adapter.clamped / report.steps:.0%} of the observations"
        warnings.warn(
            f"{share} were out of bounds, and the agent saw them at the edge. Give wider bounds=.", stacklevel=3
        )
    if assumption and adapter.has_met_chance and not adapter.is_noisy:
        remedy = "Give noisy=True and no agent, for an agent and settings that suit chance."
        report.caution = f"In this environment, outcomes depend on chance. {assumption} {remedy}"
    _caution(report, stacklevel=4)
    return checked(finished, report)


def _caution(report: Report, stacklevel: int) -> None:
    if report.caution:
        warnings.warn(f"{report.title}: {report.caution}", stacklevel=stacklevel)


def report_of(
    finished: _core.Finished, experiment: _core.Experiment, agent: MakeAgent | None, metric: Metric | None
) -> Report:
    if agent:
        # One long life is a setting of the agent that this one replaces.
        title, experiment = name_of(agent), experiment.without_agent()
    elif metric:
        title = experiment.title().split(" · ")[0] + " · your metric"
    else:
        return Report._of(experiment.title(), finished.tally, _experiment=experiment)
    return Report._of(
        title, finished.tally, _experiment=experiment, _actions=finished.actions, _has_own_metric=metric is not None
    )


def name_of(agent: MakeAgent) -> str:
    return agent.__name__[:60] if isinstance(agent, type) else "Your agent"


def checked(finished: _core.Finished, report: Report) -> Report:
    if finished.stopped is None and finished.raised is None:
        return report
    if finished.raised is not None and not isinstance(finished.raised, Exception):
        # Ctrl+C must stay what it is, or a loop that catches errors would go on.
        finished.raised.report = report  # type: ignore[attr-defined]
        raise finished.raised
    why = f"{type(finished.raised).__name__}: {finished.raised}" if finished.raised else finished.stopped
    raise RunError(f"The run stopped after {report.steps:,} steps. {why}", report) from finished.raised
