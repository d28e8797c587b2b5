"""A metric of your own, as an array with one vector for each open cell or listed state."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .progress import bar
from .report import Report
from .runs import cautioned, checked, report_of
from .sources import Source, load, show
from .trajectory import Trajectory, from_core

MAX_CHANGES = 100


def sites(source: Source) -> NDArray[np.float64]:
    """The states that an embedding has vectors for, in order: the open cells in reading order, or the listed states."""
    found = _core.sites(load(source))
    if not found:
        raise ValueError("This world has neither cells nor a list of states, so it cannot have an embedding.")
    return np.array(found)


def run_refitting(
    source: Source, fit: Callable[[Trajectory], ArrayLike], *, every: int, progress: bool = True
) -> Report:
    """Runs an experiment whose metric is an embedding that is fitted again between episodes.

    Each fit becomes one of the experiment's changes, so the report's link replays the whole run.

    Args:
        source: An experiment with no changes. Its own metric holds until the first fit.
        fit: Is given all the steps so far, and returns a vector for each of the world's `sites`.
        every: The episodes between two fits.
        progress: Whether a long run shows a bar.
    """
    document = show(source)
    if "changes" in document:
        raise ValueError("The experiment has changes already. Add each fit to those yourself.")
    if every < 1:
        raise ValueError(f"every must be 1 or more, and not {every}.")
    moments = range(every, document["episodes"], every)
    if len(moments) > MAX_CHANGES:
        raise ValueError(f"That makes {len(moments):,} fits, and a run can have {MAX_CHANGES} changes.")
    common = {name: document["metric"][name] for name in ("scale", "action_weight")}
    experiment = load(document)

    def refit(done: int, axes: int, steps: NDArray[np.float64]) -> _core.Experiment:
        nonlocal experiment
        metric = {"kind": "embedding", "vectors": np.asarray(fit(from_core(axes, steps)), dtype=float), **common}
        document.setdefault("changes", []).append({"episode": done + 1, "metric": metric})
        experiment = load(document)
        return experiment

    with bar(experiment.episodes, "episode", progress) as shown:
        finished = _core.run_refitting(experiment, moments, refit, lambda done: shown.update(done - shown.n))
    return checked(finished, cautioned(report_of(finished, experiment, None, None)))
