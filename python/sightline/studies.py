"""Many runs: our agents and yours in one world, on the same seeds."""

import hashlib
import json
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from typing import Any, NamedTuple

import gymnasium

from . import _core
from .agent import STAND_IN, MakeAgent, Metric, name_of
from .description import Hints
from .foreign_study import EnvSource, ForeignStudy
from .observations import Bounds
from .progress import bar
from .report import NoLinkError, Report, RunError
from .results import Results, resolve
from .runs import checked, report_of
from .sources import Source, contents_of, metric_settings, to_json, with_base


class Outcome(NamedTuple):
    """All that a study keeps of one run. It can be pickled."""

    run: int
    json: str
    study: str
    """A hash of the study that it is of."""


class StudyError(RuntimeError):
    """Your code raised in a study. `results` has the runs that had ended, and `__cause__` is the run's error."""

    def __init__(self, message: str, results: Results) -> None:
        super().__init__(message, results)
        self.results = results

    def __str__(self) -> str:
        return str(self.args[0])


class Study:
    """A checked study, whose runs can be performed anywhere. It can be pickled, if its own agents can.

    `source` is a study as a dict, JSON, a link or a file. In a dict, an entry's `agent` and `metric` take all that
    `sightline.run` does. The name of an example that has a study is a source too.

    With `env`, the study has no `world`, and runs in that Gymnasium environment. Each run gets its own copy. `env` may
    also be a function that makes one. The other keywords describe it, as in `sightline.run`.
    """

    def __init__(
        self,
        source: Source,
        *,
        env: EnvSource | None = None,
        reward_range: tuple[float, float] | None = None,
        bounds: Bounds | None = None,
        actions: int | None = None,
        noisy: bool | None = None,
    ) -> None:
        self._external: dict[int, tuple[MakeAgent | None, Metric | None]] = {}
        self._text = self._text_of(source)
        self._unlinked = tuple(self._external)
        self._foreign: ForeignStudy | None = None
        hints = Hints(reward_range, bounds, actions, noisy)
        if env is None:
            hints.refuse_without_env()
        else:
            self._foreign = ForeignStudy(env, hints, self._text)
            self._text, self._unlinked = self._foreign.text, self._foreign.entries
        self._resolved()
        self._hash = hashlib.sha256(f"{list(self._external)}{self._text}".encode()).hexdigest()[:16]

    def runs(self) -> list[int]:
        """The numbers of the runs, seed by seed."""
        return self._resolved().runs()

    def perform(self, run: int) -> Outcome:
        """Carries out one run. Raises RunError if your code raises."""
        return self._perform(run, None)

    def report(self, run: int) -> Report:
        """Carries out one run, and gives its whole report, which has its trajectory."""
        experiment = self._resolved().experiment(run)
        agent, metric = self._external_parts_of(run)
        if self._foreign:
            return checked(*self._foreign.perform(experiment, agent, metric, None))
        finished = _core.run(experiment, agent, metric, None)
        return checked(finished, report_of(finished, experiment, agent, metric))

    def results(self, outcomes: Iterable[Outcome]) -> Results:
        """The figures of these outcomes, whose order does not matter."""
        given = list(outcomes)
        if any(outcome.study != self._hash for outcome in given):
            raise ValueError("Some of these outcomes are of another study.")
        return Results(self._text, self._unlinked, [outcome.json for outcome in given])

    def link(self, base: str = "") -> str:
        """The link that opens the study in Compare."""
        if self._foreign:
            raise NoLinkError("No link can repeat this study, since the playground does not have its environment.")
        if self._external:
            raise NoLinkError("No link can repeat a study with your own agent or metric, since links hold no code.")
        return with_base(self._resolved().link(), base)

    def _resolved(self) -> _core.Study:
        return resolve(self._text, self._unlinked)

    def _text_of(self, source: Source) -> str:
        if not isinstance(source, Mapping):
            example = _core.example_study(source) if isinstance(source, str) and not os.path.isfile(source) else None
            text = example or _core.document_in(contents_of(source))
            if text is None:
                raise ValueError("A study is a dict, JSON, a link or a file, with a world and a list of entries.")
            return text
        if any(isinstance(value, gymnasium.Env) for value in source.values()):
            raise TypeError(
                "Give the environment beside the study, as in sightline.study({'entries': [...]}, env=env)."
            )
        entries = [self._entry(place, entry) for place, entry in enumerate(source.get("entries", []))]
        text = to_json({**source, "entries": entries})
        self._check(json.loads(text))
        return text

    def _check(self, document: Mapping[str, Any]) -> None:
        if not isinstance(document.get("seeds", []), list | int):
            raise ValueError("seeds must be a list, such as [1, 2, 3] or range(1, 11), or a count, such as 10.")
        swept = {sweep.get("path") for sweep in document.get("sweeps", []) if isinstance(sweep, dict)}
        if swept & {"metric", "metric.kind"} and any(metric for _, metric in self._external.values()):
            raise ValueError("A sweep over metrics cannot reach an entry that has a metric of your own.")

    def _entry(self, place: int, entry: Any) -> Any:
        """The entry as data."""
        if not isinstance(entry, Mapping):
            raise ValueError(
                f"Each of entries is a dict, such as {{'agent': {{'kind': 'ucrl-fa'}}}}, and not {entry!r}."
            )
        entry = dict(entry)
        if isinstance(entry.get("agent"), str):
            entry["agent"] = {"kind": entry["agent"]}
        if entry.get("metric") is not None and not callable(entry["metric"]):
            entry["metric"] = metric_settings(entry["metric"])
        agent, metric = (entry[part] if callable(entry.get(part)) else None for part in ("agent", "metric"))
        if not agent and not metric:
            return entry
        self._external[place] = agent, metric
        stand_ins = {**({"agent": STAND_IN} if agent else {}), **({"metric": {}} if metric else {})}
        return {"label": name_of(agent) if agent else "Your metric", **entry, **stand_ins}

    def _external_parts_of(self, run: int) -> tuple[MakeAgent | None, Metric | None]:
        return self._external.get(run % self._resolved().entries, (None, None))

    def _perform(self, run: int, listener: Callable[[int], object] | None) -> Outcome:
        experiment = self._resolved().experiment(run)
        agent, metric = self._external_parts_of(run)
        report = None
        if self._foreign:
            finished, report = self._foreign.perform(experiment, agent, metric, listener)
        else:
            finished = _core.run(experiment, agent, metric, listener)
        # A run that reaches one of our limits is left out of the means, as on the command line.
        if finished.raised is not None or (finished.stopped and (agent or metric)):
            checked(finished, report or report_of(finished, experiment, agent, metric))
        outcome = self._resolved().outcome(run, finished.tally, finished.stopped, listener)
        return Outcome(run, outcome, self._hash)


def study(
    source: Source,
    *,
    env: EnvSource | None = None,
    reward_range: tuple[float, float] | None = None,
    bounds: Bounds | None = None,
    actions: int | None = None,
    noisy: bool | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Results:
    """Performs every run of a study, which is given as for `Study`.

    Our agents run on `jobs` threads, one for each core by default. Yours run on this thread, one after another, and
    so do all the runs in `env`.

    Raises:
        StudyError: Your code raised. The error has the results so far, and so does a KeyboardInterrupt, as `results`.
    """
    planned = Study(source, env=env, reward_range=reward_range, bounds=bounds, actions=actions, noisy=noisy)
    own = [run for run in planned.runs() if planned._foreign or any(planned._external_parts_of(run))]
    outcomes: list[Outcome] = []
    futures: list[Future[Outcome]] = []
    is_cancelled = threading.Event()

    def stop_if_cancelled(_episodes: int) -> None:
        if is_cancelled.is_set():
            raise KeyboardInterrupt

    def results_so_far() -> Results:
        ended = [future.result() for future in futures if not future.cancelled() and not future.exception()]
        return planned.results(outcomes + ended)

    try:
        with bar(len(planned.runs()), "run", progress) as shown, ThreadPoolExecutor(jobs or os.cpu_count()) as pool:
            try:
                ours = sorted(set(planned.runs()) - set(own))
                futures.extend(pool.submit(planned._perform, run, stop_if_cancelled) for run in ours)
                for run in own:
                    outcomes.append(planned.perform(run))
                    shown.update()
                for future in as_completed(futures):
                    future.result()
                    shown.update()
            finally:
                is_cancelled.set()
                pool.shutdown(cancel_futures=True)
    except RunError as error:
        raise StudyError(f"{error.report.title} failed in the study. {error}", results_so_far()) from error
    except KeyboardInterrupt as interrupt:
        interrupt.results = results_so_far()  # type: ignore[attr-defined]
        raise
    return results_so_far()
