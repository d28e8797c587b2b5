"""The figures of a study."""

import html
import json
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core, tables
from .pictures import Svg, image


@lru_cache(maxsize=4)
def resolve(text: str, external_entries: tuple[int, ...]) -> _core.Study:
    """Cached, since a worker process gets the study afresh with each run."""
    return _core.Study(text, list(external_entries))


class Curve(NamedTuple):
    """A measure's mean over seeds, by episode from 0, with Student's 95% interval. With one seed, that is NaN."""

    episode: NDArray[np.int64]
    mean: NDArray[np.float64]
    low: NDArray[np.float64]
    high: NDArray[np.float64]


class Results:
    """A study's results, which can be pickled.

    Tables are pandas frames if pandas is installed, and otherwise lists of dicts. `frame` is then a dict of arrays.
    """

    def __init__(
        self, text: str, external_entries: tuple[int, ...], outcomes: list[str], measure: str | None = None
    ) -> None:
        self._arguments = text, external_entries, outcomes, measure
        study = resolve(text, external_entries)
        self._core = _core.Results(study, outcomes, measure)
        self._entries = study.entries
        self._rows: list[dict[str, Any]] = json.loads(self._core.rows())

    def __reduce__(self) -> tuple[Any, ...]:
        return Results, self._arguments

    @cached_property
    def _standings(self) -> list[dict[str, Any]]:
        points = range(len(self._rows) // self._entries)
        return [standing for point in points for standing in json.loads(self._core.standings(point))]

    @property
    def missing(self) -> list[int]:
        """The runs that have no outcome."""
        return self._core.missing()

    def by(self, measure: str) -> "Results":
        """The same results, with the charts, `iqm` and `beats` of the measure that has this name."""
        return Results(*self._arguments[:3], measure)

    def summary(self) -> Any:
        """One row for each entry at each point of the sweeps.

        Each measure's column is its mean over seeds, and its `_error` is half of Student's 95% interval. `iqm` is the
        interquartile mean of the expected regret if there is luck to take out, or else of the regret; see `by`.
        `iqm_low` and `iqm_high` are its 95% bootstrap interval. They are missing with fewer than 14 runs, where the
        interval would be too narrow.
        """
        names = dict.fromkeys(["regret", "final_return", *(name for row in self._rows for name in row["measures"])])
        records = []
        for row, standing in zip(self._rows, self._standings, strict=True):
            record = {"entry": row["entry"], "at": row["at"], "runs": len(row["runs"])}
            for name in names:
                mean = row["measures"].get(name, {})
                record |= {name: mean.get("mean"), f"{name}_error": mean.get("error")}
            middle = standing["interquartile_mean"] or {}
            low, high = middle.get("interval") or (None, None)
            record |= {"regret_is": row["regret_is"], "iqm": middle.get("value"), "iqm_low": low, "iqm_high": high}
            records.append(record | {"note": row["note"]})
        return tables.of_rows(records)

    def runs(self) -> Any:
        """One row for each finished run, with its seed and its regret."""
        return tables.of_rows(
            [
                {"entry": row["entry"], "at": row["at"], "run": run, "seed": seed, "regret": regret}
                for row in self._rows
                for run, seed, regret in row["runs"]
            ]
        )

    def curves(self, measure: str = "return", at: str = "") -> dict[str, Curve]:
        """By entry, the curve of the measure that has this name, or of each episode's `return`.

        In a study with sweeps, `at` is a value of the summary's column of that name.
        """
        points = list(dict.fromkeys(row["at"] for row in self._rows))
        if at not in points:
            raise KeyError(f"The study has no point {at!r}. Give at= one of {points[:20]}.")
        places = [place for place, row in enumerate(self._rows) if row["at"] == at]
        return {self._rows[place]["entry"]: curve for place, curve in self._curves(measure, places).items()}

    def frame(self, measure: str = "return") -> Any:
        """All of a measure's `curves` in one table, with the columns entry, at, episode, mean, low and high."""
        curves = self._curves(measure, range(len(self._rows)))
        lengths = [len(curve.episode) for curve in curves.values()]
        names = {name: np.repeat([self._rows[place][name] for place in curves], lengths) for name in ("entry", "at")}
        columns = {name: np.concatenate([getattr(it, name) for it in curves.values()]) for name in Curve._fields}
        return tables.of_columns(names | columns)

    def _curves(self, measure: str, places: Iterable[int]) -> dict[int, Curve]:
        curves = {}
        for place in places:
            episode, mean, error = np.array(self._core.mean_curve(place, measure)).reshape(-1, 3).T
            curves[place] = Curve(episode.astype(int), mean, mean - error, mean + error)
        if not any(len(curve.episode) for curve in curves.values()):
            raise ValueError(f"No finished run of this study has the measure {measure!r}.")
        return curves

    def beats(self, entry: str, rival: str, at: str = "") -> float | None:
        """An estimate of the probability that a run of `entry` does better than a run of `rival`.

        A tie counts as half. In a study with sweeps, `at` is a value of the summary's column of that name. None if
        either has no finished run.
        """
        own, other = self._place(entry, at), self._place(rival, at)
        probability: float | None = self._standings[own]["beats"][other % self._entries]
        return probability

    def runs_csv(self) -> str:
        """The command line's runs.csv. The runs of your own agents have no link."""
        return self._core.runs_csv()

    def episodes_csv(self) -> str:
        """The command line's episodes.csv."""
        return self._core.episodes_csv()

    def plots(self, log: bool = False) -> dict[str, Svg]:
        """The charts, by the names of the command line's files. `log` makes the axes logarithmic."""
        return {name: Svg(svg) for name, svg in self._core.plots(log)}

    def _place(self, entry: str, at: str) -> int:
        keys = [(row["entry"], row["at"]) for row in self._rows]
        if (entry, at) not in keys:
            raise KeyError(f"The study has no entry {entry!r} at {at!r}. It has {keys[:20]}.")
        return keys.index((entry, at))

    def __repr__(self) -> str:
        return self._core.markdown()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        plots = self.plots()
        svg = plots.get("sweep.svg") or next(iter(plots.values()))
        page = f"<pre>{html.escape(repr(self))}</pre>{image(svg, 'The chart of the study')}"
        return {"text/plain": repr(self), "text/html": page, "image/svg+xml": str(svg)}
