"""The results of one run."""

import html
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core, tables
from .pictures import Svg, image
from .progress import waiting
from .sources import with_base
from .trajectory import Log, Trajectory, retraced

NOT_ONE_STREAM = (
    "since its noise did not come from one seed in one stream. Finish every episode, and give a seed to make, as in "
    "make(source, seed=42), and none to reset."
)


class Optimum(NamedTuple):
    """The best return of one episode lies between `lower` and `upper`. With an `error`, `lower` is an estimate."""

    lower: float
    upper: float
    error: float | None = None


class Measurement(NamedTuple):
    """One measure's figure for a run. Its precision is `exact`, `lower bound` or `estimate`."""

    value: float
    precision: str


class NoLinkError(ValueError):
    """No link can replay this run. The message says why."""


@dataclass(repr=False, eq=False)
class Report:
    """The results of a run. The optimum is worked out when it, or the regret, is first asked for."""

    title: str
    returns: NDArray[np.float64]
    """One for each finished episode."""
    digest: str
    """A hash of every state, action and reward."""
    steps: int
    cover_size: int | None = None
    halted_after: int | None = None
    """This and the next three are for Metric-E³, classic E³ and R-max."""
    unknown_visits: int | None = None
    escapes: int | None = None
    calls: dict[str, int] | None = None
    caution: str | None = None
    """Present if the world has chance, and the agent assumes that there is none."""
    _experiment: _core.Experiment | None = field(default=None, kw_only=True)
    # Present if the experiment's own link would not repeat the run.
    _actions: NDArray[np.float64] | None = field(default=None, kw_only=True)
    _has_own_metric: bool = field(default=False, kw_only=True)
    # Present if the noise was not the experiment's to draw.
    _noise_seed: int | None = field(default=None, kw_only=True)
    # Present in an environment from elsewhere.
    _log: Log | None = field(default=None, kw_only=True)

    _tally: str = field(default="", kw_only=True)
    # The core's report and curves as JSON, once they have been worked out.
    _measured: tuple[str, str] | None = field(default=None, kw_only=True)

    @classmethod
    def _of(cls, title: str, tally: str, **others: Any) -> "Report":
        fields = json.loads(tally) | others
        del fields["readings"]
        return cls(title, np.array(fields.pop("returns"), dtype=np.float64), _tally=tally, **fields)

    def _in_json(self) -> tuple[str, str]:
        if self._measured is None:
            assert self._experiment
            with waiting("Finding the optimum"):
                self._measured = self._experiment.report(self._tally)
        return self._measured

    @cached_property
    def _measures(self) -> dict[str, Any]:
        report: dict[str, Any] = json.loads(self._in_json()[0])
        return report

    @property
    def measures(self) -> dict[str, Measurement]:
        """Every measure that the run has, by its name."""
        return {name: Measurement(**measured) for name, measured in self._measures["measures"].items()}

    @cached_property
    def curves(self) -> dict[str, NDArray[np.float64]]:
        """By name, each curve's height after every episode. An episode with no figure has NaN."""
        return {name: np.array(heights, dtype=np.float64) for name, heights in json.loads(self._in_json()[1]).items()}

    def frame(self) -> Any:
        """One row for each finished episode, with its number from 0 and a column for each of `curves`."""
        return tables.of_columns({"episode": np.arange(len(self.returns)), **self.curves})

    def trajectory(self, episode: int | None = None) -> Trajectory:
        """The steps of the finished episodes, or of one. Episodes count from 0, and -1 is the last.

        In our own worlds the first call repeats the run, so it may take as long.
        """
        steps, episodes = self._trajectory, len(self.returns)
        if episode is not None and not -episodes <= episode < episodes:
            raise IndexError(f"There is no episode {episode}. The run has {episodes:,}, counted from 0.")
        return steps if episode is None else steps._rows(steps.episode == episode % episodes)

    @cached_property
    def _trajectory(self) -> Trajectory:
        if self._log:
            return self._log.trajectory(len(self.returns))
        assert self._experiment
        if self._actions is not None and json.loads(self._experiment.json())["agent"].get("reset") is False:
            # Only the agent `replay` can take given actions in one long life.
            replay = self._experiment.replaying(self.title, self._actions.tolist(), self._has_own_metric)
            return retraced(replay, len(self.returns), None)[0]
        for experiment in self._with_each_seed(self._experiment):
            steps, digest = retraced(experiment, len(self.returns), self._actions)
            if self._noise_seed is None or digest == self.digest:
                return steps
        raise ValueError(f"The steps of this run cannot be taken again, {NOT_ONE_STREAM}")

    @property
    def best_action(self) -> NDArray[np.float64] | None:
        """For each episode, the share of its steps that took a best action. None unless Q* is exact."""
        return self.curves.get("best_action")

    @property
    def coverage(self) -> NDArray[np.float64] | None:
        """The share of the open cells or listed states visited by each episode's end. None if there are neither."""
        return self.curves.get("coverage")

    @property
    def first_reward(self) -> int | None:
        """The episode, counted from 1, of the first reward above 0. In a gridworld, that of first entering G."""
        episode: int | None = self._measures["first_reward"]
        return episode

    def __getattr__(self, name: str) -> Any:
        """The other measures, as `sightline run --json` has them."""
        if name.startswith("_") or name not in self._measures:
            raise AttributeError(f"A report has no {name!r}.")
        return self.curves[name] if isinstance(self._measures[name], list) else self._measures[name]

    @property
    def optimum(self) -> Optimum | None:
        """Before any change. None in an environment from elsewhere."""
        return Optimum(**self._measures["optimum"]) if self._experiment else None

    @property
    def optima(self) -> NDArray[np.float64] | None:
        """For each episode, the figure from which its regret is measured. None if the run has no regret."""
        if self.regret is None:
            return None
        return np.array(self._measures.get("optima") or [self._measures["optimum"]["lower"]] * len(self.returns))

    @property
    def regret(self) -> float | None:
        """Summed over the finished episodes. None if there is no optimum, or episodes do not begin at the start."""
        regret: float | None = self._measures["regret"]
        return regret

    @property
    def expected_regret(self) -> float | None:
        """The sum of V* - Q* over the steps taken: the regret with the luck taken out. None unless Q* is exact."""
        regret: float | None = self._measures.get("expected_regret")
        return regret

    @property
    def regret_is(self) -> str:
        """`exact`, `lower bound`, `estimate` or `none`."""
        return str(self._measures["regret_is"])

    def link(self, base: str = "", name: str | None = None) -> str:
        """The link that shows this run in the playground at `base`. Without a base, the part from `#` on.

        The link of a run with your own agent or metric holds its actions, under `name`. Raises NoLinkError if there
        can be none.
        """
        if not self._experiment:
            raise NoLinkError("No link can replay this run, since the playground does not have its environment.")
        if self._actions is None:
            return with_base(self._experiment.link(), base)
        try:
            replay = self._experiment.replaying(name or self.title, self._actions.tolist(), self._has_own_metric)
        except ValueError as error:
            raise NoLinkError(str(error)) from None
        return with_base((replay if self._noise_seed is None else self._verified(replay)).link(), base)

    def _with_each_seed(self, experiment: _core.Experiment) -> list[_core.Experiment]:
        """An experiment has one seed, for both its world and its noise. These are the ones that may give this run."""
        if self._noise_seed is None:
            return [experiment]
        reseeded = experiment.edited("seed", str(self._noise_seed))
        return [experiment, reseeded] if reseeded.has_same_world(experiment) else [experiment]

    def _verified(self, replay: _core.Experiment) -> _core.Experiment:
        """Only replaying it tells whether a seed will do."""
        for candidate in self._with_each_seed(replay):
            if json.loads(_core.run(candidate, None, None, None).tally)["digest"] == self.digest:
                return candidate
        raise NoLinkError(f"No link can replay this run, {NOT_ONE_STREAM}")

    def svg(self) -> Svg:
        """The regret curve, or the returns where there is no regret."""
        if self.regret is None:
            return Svg(_core.curves_svg("return", [(self.title, self.returns.tolist())]))
        return regret_svg({self.title: self})

    def __repr__(self) -> str:
        regret = "no regret" if self.regret is None else f"regret {self.regret:,.2f} ({self.regret_is})"
        last = f", last return {self.returns[-1]:,.2f}" if len(self.returns) else ""
        episodes = "1 episode" if len(self.returns) == 1 else f"{len(self.returns):,} episodes"
        return f"{self.title}: {episodes}, {regret}{last}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        svg = self.svg()
        page = f"<p>{html.escape(repr(self))}</p>{image(svg, f'The chart of {self.title}')}"
        return {"text/plain": repr(self), "text/html": page, "image/svg+xml": str(svg)}


class RunError(RuntimeError):
    """A run had to stop. `report` has its results so far, and `__cause__` is what your code raised, if it did."""

    def __init__(self, message: str, report: Report) -> None:
        super().__init__(message, report)
        self.report = report

    def __str__(self) -> str:
        return str(self.args[0])


def regret_svg(reports: Mapping[str, Report]) -> Svg:
    """One regret curve for each report, under its name. It is of the expected regret if that takes luck out of all."""
    if not isinstance(reports, Mapping):
        raise TypeError("regret_svg takes reports by name, as in {'mine': report}.")
    for name, report in reports.items():
        if report.regret is None:
            raise ValueError(f"{name} has no regret: it has no optimum, or its episodes do not begin at the start.")
    has_luck = all(report.regret_is == "estimate" and report.expected_regret is not None for report in reports.values())
    curve = "expected_regret" if has_luck else "regret"
    runs = [(f"{name} ({it.measures[curve].precision})", it.curves[curve].tolist()) for name, it in reports.items()]
    return Svg(_core.curves_svg(curve, runs))
