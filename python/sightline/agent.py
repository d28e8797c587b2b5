"""What an agent or a metric of your own looks like."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias

from ._core import Context

State: TypeAlias = tuple[float, ...]
"""Coordinates in the world's own units. In a maze, `(x, y)` in cells, with y downward."""


class Experience(NamedTuple):
    """One step of a run. Episodes and steps count from 0, and the reward is in the world's own units."""

    episode: int
    step: int
    state: State
    action: Any
    """An `int`, or a `float` where actions are continuous."""
    reward: float
    next: State


class Agent(Protocol):
    """An agent that learns also has `observe(experience)`, which is called after each step."""

    def act(self, state: State, step: int, /) -> float:
        """Chooses an action. `step` counts from 0 in each episode."""


MakeAgent: TypeAlias = Callable[[Context], Agent]

Metric: TypeAlias = Callable[[Any, Any], float]
"""Takes two states as arrays. It is symmetric, 0 from a state to itself, and otherwise 0 or more, or infinite."""
