"""Is this metric any good?"""

import html
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .agent import Metric
from .pictures import Svg, image
from .progress import waiting
from .sources import Source, load, metric_settings, to_json

AnyMetric: TypeAlias = Metric | Mapping[str, Any] | str | NDArray[Any]
"""A function of two states, the settings or the kind of one of ours, or an embedding's vectors."""


@dataclass(frozen=True, eq=False, repr=False)
class MetricReport:
    """How well a metric suits a world. A name that ends in `_is` gives a figure's precision.

    A figure that needs Q* is None where that is not known. Q* is for rewards that are rescaled to lie from 0 to 1.
    """

    metric: str
    radius: float
    packing: int
    """The most states that were found with no two within the radius."""
    packing_upper: int | None
    packing_is: str
    lipschitz: float | None
    """The measured L₁. It is infinite if states at no distance differ in Q*."""
    lipschitz_is: str | None
    assumed_lipschitz: float
    """The L₁ of the line: the agent's own, or else the usual one in this world."""
    wrong_guesses: float | None
    """The share of the pairs of states that lie above the line."""
    wrong_guesses_is: str
    dimension: float | None
    dimension_is: str
    triangle_violations: float
    triangle_violations_is: str
    states: int
    """How many states were compared, each with every other."""
    differences_are: str
    dots: list[dict[str, Any]]
    """Some of the pairs, the steepest first. Each has `states`, `distance`, `difference`, `steps` and `is_wrong`."""
    figures: dict[str, str]
    """The figures in words."""
    svg: Svg
    """The difference in Q* against distance."""

    def __repr__(self) -> str:
        return repr(MetricReports({self.metric: self}))

    def _repr_html_(self) -> str:
        return MetricReports({self.metric: self})._repr_html_()


class MetricReports(dict[str, MetricReport]):
    """Reports by name. They are shown side by side."""

    def _rows(self) -> list[list[str]]:
        labels = next((report.figures for report in self.values()), {})
        return [["", *self], *([label, *(report.figures[label] for report in self.values())] for label in labels)]

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def _repr_html_(self) -> str:
        rows = [[html.escape(cell) for cell in row] for row in self._rows()]
        rows.append(["", *(image(report.svg, f"Difference in Q* under {name}") for name, report in self.items())])
        return "<table>" + "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows) + "</table>"


def metric_report(source: Source, metric: AnyMetric | None = None) -> MetricReport:
    """Judges the experiment's metric, or another, at the experiment's cover radius and L₁."""
    function = metric if callable(metric) else None
    section = None if metric is None or callable(metric) else to_json(metric_settings(metric))
    with waiting("Judging the metric"):
        text, figures, svg = _core.metric_report(load(source), section, function)
    fields = json.loads(text)
    if fields["lipschitz"] is None and fields["lipschitz_is"]:
        fields["lipschitz"] = math.inf
    return MetricReport(**fields, figures=dict(figures), svg=Svg(svg))


def compare_metrics(source: Source, metrics: Mapping[str, AnyMetric]) -> MetricReports:
    """Judges several metrics between the same states. `metrics` gives each a name."""
    return MetricReports({name: metric_report(source, metric) for name, metric in metrics.items()})


@dataclass(frozen=True, eq=False)
class QStar:
    """Q* lies between `lower` and `upper`. Each has a row for each state, and a column for each action."""

    states: NDArray[np.float64]
    actions: NDArray[np.float64]
    lower: NDArray[np.float64]
    upper: NDArray[np.float64]

    @property
    def is_exact(self) -> bool:
        """Whether the two are equal everywhere."""
        return bool((self.lower == self.upper).all())


def q_star(source: Source, states: ArrayLike | None = None, steps: int | None = None) -> QStar:
    """Q* in the world's own units, before any change.

    Args:
        source: The experiment.
        states: A row for each state, as a trajectory has them. By default they are the world's `sites`.
        steps: The steps to go. By default, the whole horizon.
    """
    experiment = load(source)
    if steps is not None and steps < 1:
        raise ValueError(f"steps must be 1 or more, and not {steps}.")
    given = None if states is None else np.atleast_1d(np.asarray(states, dtype=float))
    rows = None if given is None else [np.ravel(state).tolist() for state in given]
    with waiting("Finding Q*"):
        found = json.loads(_core.q_star(experiment, rows, steps or experiment.horizon))
    return QStar(**{name: np.array(numbers) for name, numbers in found.items()})
