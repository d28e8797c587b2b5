"""A Gymnasium environment's observations as the core's states."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, MultiBinary, MultiDiscrete, Tuple

from .agent import Metric, State

Bounds: TypeAlias = tuple[Sequence[float], Sequence[float]]

MAX_AXES = 256
MAX_STATES = 1_000_000
# A declared bound beyond this stands for infinity.
UNBOUNDED = 1e30


class Observations:
    """Each observation is a row of numbers. If the rows are few enough to list, a state is a row's place in the list.

    Otherwise a state is the row itself, as a point in a box.
    """

    def __init__(self, space: gymnasium.Space[Any], bounds: Bounds | None) -> None:
        self.space = space
        axes = list(_axes(space))
        if not 1 <= len(axes) <= MAX_AXES:
            raise ValueError(f"An observation has {len(axes):,} numbers, and our agents take from 1 to {MAX_AXES}.")
        self._is_whole = [is_whole for _, _, is_whole in axes]
        self._low, self._high = [low for low, _, _ in axes], [high for _, high, _ in axes]
        self._sizes = [int(high - low) + 1 for low, high, is_whole in axes if is_whole]
        count = math.prod(self._sizes)
        if isinstance(space, Discrete) and count > MAX_STATES:
            raise ValueError(f"There are {count:,} observations, and the limit is {MAX_STATES:,}.")
        may_be_listed = isinstance(space, Discrete) or (bounds is None and not isinstance(space, Box))
        self.count = count if may_be_listed and all(self._is_whole) and count <= MAX_STATES else None
        """How many there are, if they are listed."""
        if self.count is None:
            self._low, self._high = _box((self._low, self._high) if bounds is None else bounds, len(axes))

    @property
    def description(self) -> dict[str, Any]:
        if self.count is None:
            return {"kind": "box", "low": self._low, "high": self._high}
        return {"kind": "discrete", "count": self.count}

    @property
    def axes(self) -> int:
        return len(self._low)

    @property
    def is_coded(self) -> bool:
        """Whether one place in the list stands for several numbers."""
        return self.count is not None and self.axes > 1

    def read(self, observation: Any) -> tuple[State, Sequence[float]]:
        """Its numbers, and its coordinates for the core."""
        try:
            numbers = tuple(_numbers(self.space, observation))
            return numbers, numbers if self.count is None else [self._place_of(numbers)]
        except (TypeError, ValueError, LookupError):
            raise ValueError(
                f"The environment gave the observation {observation}, which is not in {self.space}."
            ) from None

    def is_out_of_bounds(self, numbers: State) -> bool:
        ends = zip(self._low, numbers, self._high, strict=True)
        return self.count is None and any(not low - 1e-6 <= number <= high + 1e-6 for low, number, high in ends)

    def in_own_terms(self, metric: Metric) -> Metric:
        """So that the user's metric gets an observation's numbers, and not its place in our list."""
        if self.count is None:
            return metric
        if isinstance(self.space, Discrete):
            first = int(self.space.start)
            return lambda a, b: metric(round(a[0]) + first, round(b[0]) + first)
        lowest = np.array(self._low)
        return lambda *states: metric(*(lowest + np.unravel_index(round(state[0]), self._sizes) for state in states))

    def _place_of(self, numbers: State) -> float:
        place = 0.0
        for number, low, size in zip(numbers, self._low, self._sizes, strict=True):
            if not 0 <= number - low < size:
                raise ValueError
            place = place * size + number - low
        return place


def _axes(space: gymnasium.Space[Any]) -> Iterator[tuple[float, float, bool]]:
    """For each number of an observation: the lowest, the highest, and whether it is whole."""
    if isinstance(space, Tuple | Dict):
        for part in space.values() if isinstance(space, Dict) else space:
            yield from _axes(part)
    elif isinstance(space, Discrete | MultiDiscrete):
        sizes = space.n if isinstance(space, Discrete) else space.nvec
        for low, size in zip(np.ravel(space.start).tolist(), np.ravel(sizes).tolist(), strict=True):
            yield low, low + size - 1, True
    elif isinstance(space, MultiBinary):
        yield from [(0, 1, True)] * math.prod(space.shape)
    elif not isinstance(space, Box):
        raise ValueError(
            "Observations must be numbers: Discrete, MultiDiscrete, MultiBinary, a Box, or a Tuple or a Dict of "
            f"those. These have {space}."
        )
    elif len(space.shape) > 1 or space.low.size > MAX_AXES:
        raise ValueError(
            f"Observations of shape {space.shape} are images, or as large. Distances between images say little about "
            f"what a move does, so our agents need a vector of at most {MAX_AXES} numbers."
        )
    else:
        for low, high in zip(space.low.ravel().tolist(), space.high.ravel().tolist(), strict=True):
            yield low, high, _holds_whole_numbers(space)


def _holds_whole_numbers(space: gymnasium.Space[Any]) -> bool:
    return space.dtype is not None and space.dtype.kind != "f"


def _numbers(space: gymnasium.Space[Any], observation: Any) -> list[float]:
    if isinstance(space, Discrete):
        return [int(observation)]
    if isinstance(space, Tuple):
        return [number for part, seen in zip(space, observation, strict=True) for number in _numbers(part, seen)]
    if isinstance(space, Dict):
        return [number for name, part in space.items() for number in _numbers(part, observation[name])]
    array = np.asarray(observation, dtype=np.float64)
    if array.shape != space.shape or np.isnan(array).any():
        raise ValueError
    numbers: list[float] = array.ravel().tolist()
    if _holds_whole_numbers(space):
        return [int(number) if number.is_integer() else number for number in numbers]
    return numbers


def _box(bounds: Bounds, axes: int) -> tuple[list[float], list[float]]:
    ends = [np.asarray(end, dtype=np.float64).ravel() for end in bounds]
    if [end.size for end in ends] != [axes] * 2:
        raise ValueError(f"bounds must be two lists of {axes} numbers: the lowest, and the highest.")
    low, high = ends
    unbounded = np.flatnonzero(~(high - low < UNBOUNDED))
    if unbounded.size:
        raise ValueError(
            f"Observation {unbounded[0]} has no bounds, and metrics measure each as a share of its range. "
            "Give bounds=(lowest, highest)."
        )
    return low.tolist(), np.where(high == low, low + 1, high).tolist()
