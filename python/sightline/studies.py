"""Many runs: our agents and yours in one world, on the same seeds."""

import hashlib
import json
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from typing import Any, NamedTuple

from . import _core
from .agent import MakeAgent, Metric
from .progress import bar
from .report import NoLinkError, RunError
from .results import Results, resolve
from .runs import checked, name_of, report_of
from .sources import Source, contents_of, to_json, with_base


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

    `source` is a study as a dict, JSON, a link or a file. In a dict, an entry's `agent` or `metric` may be your own,
    as in `sightline.run`.
    """

    def __init__(self, source: Source) -> None:
        self._external: dict[int, tuple[MakeAgent | None, Metric | None]] = {}
        if isinstance(source, Mapping):
            entries = [self._entry(place, entry) for place, entry in enumerate(source.get("entries", []))]
            self._text = to_json({**source, "entries": entries})
            self._check(json.loads(self._text))
        else:
            text = _core.document_in(contents_of(source))
            if text is None:
                raise ValueError("A study is a dict, JSON, a link or a file, with a world and a list of entries.")
            self._text = text
        self._resolved()
        self._hash = hashlib.sha256(f"{list(self._external)}{self._text}".encode()).hexdigest()[:16]

    def runs(self) -> list[int]:
        """The numbers of the runs, seed by seed."""
        return self._resolved().runs()

    def perform(self, run: int) -> Outcome:
        """Carries out one run. Raises RunError if your code raises."""
        return self._perform(run, None)

    def results(self, outcomes: Iterable[Outcome]) -> Results:
        """The figures of these outcomes, whose order does not matter."""
        given = list(outcomes)
        if any(outcome.study != self._hash for outcome in given):
            raise ValueError("Some of these outcomes are of another study.")
        return Results(self._text, tuple(self._external), [outcome.json for outcome in given])

    def link(self, base: str = "") -> str:
        """The link that opens the study in Compare."""
        if self._external:
            raise NoLinkError("No link can repeat a study with your own agent or metric, since links hold no code.")
        return with_base(self._resolved().link(), base)

    def _resolved(self) -> _core.Study:
        return resolve(self._text, tuple(self._external))

    def _check(self, document: Mapping[str, Any]) -> None:
        if not isinstance(document.get("seeds", []), list):
            raise ValueError("seeds must be a list, such as [1, 2, 3] or range(1, 11).")
        swept = {sweep.get("path") for sweep in document.get("sweeps", []) if isinstance(sweep, dict)}
        if swept & {"metric", "metric.kind"} and any(metric for _, metric in self._external.values()):
            raise ValueError("A sweep over metrics cannot reach an entry that has a metric of your own.")

    def _entry(self, place: int, entry: Any) -> Any:
        """The entry as data. The random agent stands in for your own, since it suits every world."""
        if not isinstance(entry, Mapping):
            raise ValueError(
                f"Each of entries is a dict, such as {{'agent': {{'kind': 'ucrl-fa'}}}}, and not {entry!r}."
            )
        agent, metric = (entry[part] if callable(entry.get(part)) else None for part in ("agent", "metric"))
        if not agent and not metric:
            return entry
        self._external[place] = agent, metric
        stand_ins = {**({"agent": {"kind": "random"}} if agent else {}), **({"metric": {}} if metric else {})}
        return {"label": name_of(agent) if agent else "Your metric", **entry, **stand_ins}

    def _external_parts_of(self, run: int) -> tuple[MakeAgent | None, Metric | None]:
        return self._external.get(run % self._resolved().entries, (None, None))

    def _perform(self, run: int, listener: Callable[[int], object] | None) -> Outcome:
        experiment = self._resolved().experiment(run)
        agent, metric = self._external_parts_of(run)
        finished = _core.run(experiment, agent, metric, listener)
        # A run that reaches one of our limits is left out of the means, as on the command line.
        if finished.raised is not None or (finished.stopped and (agent or metric)):
            checked(finished, report_of(finished, experiment, agent, metric))
        outcome = self._resolved().outcome(run, finished.tally, finished.stopped, listener)
        return Outcome(run, outcome, self._hash)


def study(source: Source, *, jobs: int | None = None, progress: bool = True) -> Results:
    """Performs every run of a study, which is given as for `Study`.

    Our agents run on `jobs` threads, one for each core by default. Yours run on this thread, one after another.

    Raises:
        StudyError: Your code raised. The error has the results so far, and so does a KeyboardInterrupt, as `results`.
    """
    planned = Study(source)
    own = [run for run in planned.runs() if any(planned._external_parts_of(run))]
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
