"""What an agent or a metric of your own looks like."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias

from ._core import Context, Experiment

State: TypeAlias = tuple[float, ...]
"""Coordinates in the world's own units. In a maze, `(x, y)` in cells, with y downward.

In a Gymnasium environment, the numbers of an observation.
"""


class _Step(NamedTuple):
    episode: int
    step: int
    state: State
    action: Any
    """An `int`, or a `float` where actions are continuous."""
    reward: float
    next: State


class Experience(_Step):
    """One step of a run. Episodes and steps count from 0, and the reward is in the world's own units.

    It unpacks into `episode`, `step`, `state`, `action`, `reward` and `next`. The other two are read by name.
    """

    terminated: bool = False
    """Whether the episode has come to its own end, so that nothing is earned after `next`."""
    truncated: bool = False
    """Whether a time limit, such as the horizon, stops the episode here."""

    def __new__(  # noqa: PYI034 (Python 3.10 has no Self)
        cls,
        episode: int,
        step: int,
        state: State,
        action: Any,
        reward: float,
        next: State,
        terminated: bool = False,
        truncated: bool = False,
    ) -> "Experience":
        experience = tuple.__new__(cls, (episode, step, state, action, reward, next))
        experience.terminated, experience.truncated = terminated, truncated
        return experience

    def _replace(self, **changes: Any) -> "Experience":
        return Experience(**self._asdict() | vars(self) | changes)

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, terminated={self.terminated}, truncated={self.truncated})"


class Agent(Protocol):
    """An agent that learns also has `observe(experience)`, which is called after each step."""

    def act(self, state: State, step: int, /) -> float:
        """Chooses an action. `step` counts from 0 in each episode."""


MakeAgent: TypeAlias = Callable[[Context], Agent]

Metric: TypeAlias = Callable[[Any, Any], float]
"""Takes two states as arrays. It is symmetric, 0 from a state to itself, and otherwise 0 or more, or infinite."""

STAND_IN = {"kind": "random"}
"""A document has this agent in place of your own, since it suits every world."""


def name_of(agent: MakeAgent) -> str:
    return agent.__name__[:60] if isinstance(agent, type) else "Your agent"


def title_of(experiment: Experiment, agent: MakeAgent | None, metric: Metric | None) -> str:
    if agent:
        return name_of(agent)
    return experiment.title().split(" · ")[0] + " · your metric" if metric else experiment.title()
