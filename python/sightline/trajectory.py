"""The steps of a run, as arrays."""

from array import array
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, tables
from .agent import State
from .progress import waiting


@dataclass(frozen=True, eq=False, repr=False)
class Trajectory:
    """Each array has one row for each step. Episodes and steps count from 0."""

    episode: NDArray[np.int64]
    step: NDArray[np.int64]
    state: NDArray[np.float64]
    """It has a column for each coordinate, and so has `next`."""
    action: NDArray[np.float64]
    reward: NDArray[np.float64]
    next: NDArray[np.float64]
    terminated: NDArray[np.bool_]

    @property
    def path(self) -> NDArray[np.float64]:
        """Each episode's states and its last `next`. A row of NaN between episodes breaks a plotted line there."""
        ends = np.flatnonzero(np.diff(self.episode, append=-1))
        added = np.full((2 * len(ends), self.state.shape[1]), np.nan)
        added[::2] = self.next[ends]
        return np.insert(self.state, np.repeat(ends + 1, 2), added, axis=0)[:-1]

    def frame(self) -> Any:
        """One row for each step. The coordinates are the columns `state_0`, `state_1`, `next_0` and so on."""
        columns: dict[str, NDArray[Any]] = {}
        for name, values in vars(self).items():
            columns |= {f"{name}_{axis}": it for axis, it in enumerate(values.T)} if values.ndim > 1 else {name: values}
        return tables.of_columns(columns)

    def _rows(self, chosen: NDArray[np.bool_]) -> "Trajectory":
        return Trajectory(**{name: values[chosen] for name, values in vars(self).items()})

    def __len__(self) -> int:
        return len(self.step)

    def __repr__(self) -> str:
        return f"A trajectory of {len(self):,} steps"


def retraced(
    experiment: _core.Experiment, episodes: int, actions: NDArray[np.float64] | None
) -> tuple[Trajectory, str]:
    """The first episodes of one of our worlds, taken again, and their digest."""
    with waiting("Taking the steps again"):
        digest, axes, numbers = _core.retrace(experiment, episodes, None if actions is None else actions.tolist())
    return from_core(axes, numbers), digest


def from_core(axes: int, numbers: NDArray[np.float64]) -> Trajectory:
    rows = numbers.reshape(-1, 5 + 2 * axes)
    episode, step, action, reward, terminated = rows[:, :5].T
    state, arrival = rows[:, 5 : 5 + axes], rows[:, 5 + axes :]
    return Trajectory(episode.astype(int), step.astype(int), state, action, reward, arrival, terminated > 0)


class Log:
    """The steps in an environment from elsewhere, which cannot be taken again. Each observation is kept once."""

    def __init__(self, axes: int) -> None:
        self._axes = axes
        # A row is whether it begins an episode, the action, the reward, whether it terminated, and the observation.
        self._numbers = array("d")

    def begin(self, observation: State) -> None:
        self._numbers.extend((1, 0, 0, 0, *observation))

    def add(self, action: float, reward: float, terminated: bool, observation: State) -> None:
        self._numbers.extend((0, action, reward, terminated, *observation))

    def trajectory(self, episodes: int) -> Trajectory:
        """Of so many episodes from the first."""
        rows = np.array(self._numbers).reshape(-1, 4 + self._axes)
        begins = rows[:, 0] > 0
        episode = np.cumsum(begins) - 1
        taken = np.flatnonzero(~begins & (episode < episodes))
        step = taken - np.flatnonzero(begins)[episode[taken]] - 1
        action, reward, terminated = rows[taken, 1:4].T
        return Trajectory(episode[taken], step, rows[taken - 1, 4:], action, reward, rows[taken, 4:], terminated > 0)
