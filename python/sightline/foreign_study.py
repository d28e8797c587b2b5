"""A study whose world is a Gymnasium environment."""

import copy
import json
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

import gymnasium

from . import _core, foreign
from .agent import MakeAgent, Metric
from .description import Description, Hints
from .report import Report
from .sources import to_json

EnvSource: TypeAlias = gymnasium.Env[Any, Any] | Callable[[], gymnasium.Env[Any, Any]]


class ForeignStudy:
    """Fills the study in for the environment, and gives each run its own, so that no run depends on an earlier one."""

    def __init__(self, env: EnvSource, hints: Hints, text: str) -> None:
        given = json.loads(text) if text.lstrip().startswith("{") else None
        if given is None or "world" in given:
            raise TypeError("A study needs exactly one of a world and env=.")
        self._env = env
        entries = [entry for entry in given.get("entries", []) if isinstance(entry, Mapping)]
        sample = self._fresh()
        self._description = Description(sample, hints, list(_agents_in(entries, given.get("sweeps", []))))
        self._close(sample)
        filled_in = [self._description.entry_fields(entry) for entry in entries]
        document = self._description.run_fields(given | {"entries": filled_in})
        study = self._description.resolved(document, lambda text: _core.Study(text, []))
        for run in study.runs():
            if run < study.rows:
                self._description.check(study.experiment(run))
        self.text = to_json(document)
        self.entries = tuple(range(study.entries))

    def perform(
        self,
        experiment: _core.Experiment,
        agent: MakeAgent | None,
        metric: Metric | None,
        listener: Callable[[int], object] | None,
    ) -> tuple[_core.Finished, Report]:
        env = self._fresh()
        try:
            done = foreign.perform(env, self._description, experiment, agent, metric, listener)
        finally:
            self._close(env)
        for warning in done.warnings:
            warnings.warn(warning, stacklevel=1)
        return done.finished, done.report

    def _fresh(self) -> gymnasium.Env[Any, Any]:
        if not isinstance(self._env, gymnasium.Env):
            if not callable(self._env):
                kind = type(self._env).__name__
                raise TypeError(f"env must be one gymnasium.Env, or a function that makes one, and not {kind}.")
            return self._env()
        try:
            return copy.deepcopy(self._env)
        except Exception as error:
            raise TypeError(
                "Each run needs its own environment, and this one cannot be copied. Give a function that makes one, "
                "as in env=lambda: gymnasium.make(...)."
            ) from error

    def _close(self, env: gymnasium.Env[Any, Any]) -> None:
        # A copy may share a window or a file with the user's own.
        if isinstance(env, gymnasium.Env) and not isinstance(self._env, gymnasium.Env):
            env.close()


def _agents_in(entries: list[Mapping[str, Any]], sweeps: Any) -> Iterator[Mapping[str, Any]]:
    """The settings of each agent that the study names. The core refuses whatever has the wrong form."""
    agents = [entry.get("agent", {}) for entry in entries]
    for sweep in sweeps if isinstance(sweeps, list) else []:
        values = sweep.get("values") if isinstance(sweep, dict) else None
        for value in values if isinstance(values, list) else []:
            in_case = value.get("agent") if isinstance(value, dict) else None
            agents.append({"agent.kind": {"kind": value}, "agent": value}.get(str(sweep.get("path")), in_case))
    return (agent for agent in agents if isinstance(agent, Mapping))
