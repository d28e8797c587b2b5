"""Our worlds as Gymnasium environments."""

import copy
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, SupportsFloat

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from . import _core
from .report import Optimum, Report
from .sources import Source, load, show

SEEDS = 2**32

EXAMPLE_MDP = {"world": {"kind": "mdp"}}
# Fields that are valid only together: a letter needs its rule, and a mean above 1 needs a deviation.
TOGETHER = {"gridworld": {"rows", "cells"}, "bandit": {"means", "deviation"}}


@dataclass
class Recording:
    """What one Recorder has of a world."""

    name: str
    final: Report | None = None
    """Present once another Recorder has taken the world over."""


class World(gymnasium.Env[Any, Any], EzPickle):
    """An experiment's world. The experiment's seed lays it out, and `reset(seed=…)` reseeds only its noise.

    Until it is given a seed, each copy has noise of its own, as in any Gymnasium environment.

    Keywords such as `moves=4` set fields of the world. `horizon` and `seed` set the experiment's.

    With `observation="picture"`, an observation is what the experiment's camera sees, or else the usual camera.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}

    def __init__(
        self,
        source: Source,
        render_mode: str | None = None,
        *,
        horizon: int | None = None,
        seed: int | None = None,
        observation: str = "state",
        **world: Any,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be None or 'rgb_array', and not {render_mode!r}.")
        if observation not in ("state", "picture"):
            raise ValueError(f"observation must be 'state' or 'picture', and not {observation!r}.")
        self._experiment = _with_keywords(source, world, {"horizon": horizon, "seed": seed})
        if observation == "picture":
            self._experiment = self._experiment.without_agent().edited("metric.kind", '"camera"')
        EzPickle.__init__(self, self._experiment.link(), render_mode, observation=observation)
        self.render_mode = render_mode
        self.horizon = self._experiment.horizon
        """Episodes are truncated after this many steps."""
        self._core = _core.Environment(self._experiment)
        self.reward_range = self._core.reward_range()
        """The least and the most that a step can pay."""
        spaces = json.loads(self._core.spaces())
        observations = spaces["observations"]
        self.observation_space = (
            Discrete(observations["count"])
            if observations["kind"] == "discrete"
            else Box(np.array(observations["low"]), np.array(observations["high"]), dtype=np.float64)
        )
        if observation == "picture":
            low, high = np.array(self._core.show_pictures()).T
            self.observation_space = Box(low, high, dtype=np.float64)
        self._recording: Recording | None = None
        # The core begins with the experiment's noise, which all copies would share.
        self._is_noise_chosen = False
        if spaces["actions"] == 0:
            low, high = spaces["action_range"]
            self.action_space = Box(low, high, shape=(1,), dtype=np.float64)
        else:
            self.action_space = Discrete(spaces["actions"])

    def __deepcopy__(self, memo: dict[int, Any]) -> "World":
        """A copy goes on from the same step, unlike a pickle."""
        twin = memo[id(self)] = object.__new__(World)
        memo[id(self._experiment)] = self._experiment
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    @property
    def is_noisy(self) -> bool:
        """Whether its moves or rewards depend on chance."""
        return self._core.is_noisy()

    @property
    def optimum(self) -> Optimum:
        """The best return of one episode, before any change."""
        return Optimum(**json.loads(self._experiment.optimum()))

    @cached_property
    def P(self) -> dict[int, dict[int, list[tuple[float, int, float, bool]]]]:  # noqa: N802 (Gymnasium's name)
        """`P[state][action]` lists each `(chance, next state, mean reward, terminated)`, before any change."""
        table = _core.Environment(self._experiment).table()
        if table is None:
            raise AttributeError("This world has no table P, since it does not list its states and their chances.")
        return {state: dict(enumerate(actions)) for state, actions in enumerate(table)}

    def _start_recording(self, name: str) -> Recording:
        """Ends any earlier recording, which keeps its results."""
        earlier = self._recording
        final = self._report_of(earlier) if earlier else None
        self._core.start_recording()
        self._is_noise_chosen = True
        if earlier:
            earlier.final = final
        self._recording = Recording(name)
        return self._recording

    def _report_of(self, recording: Recording) -> Report:
        if recording.final:
            return recording.final
        experiment, tally, actions, seed = self._core.recording()
        return Report._of(recording.name, tally, _experiment=experiment, _actions=actions, _noise_seed=seed)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Begins an episode. A seed gives the noise that a run with that seed would have."""
        super().reset(seed=seed)
        if seed is None and not self._is_noise_chosen:
            seed = int(self.np_random.integers(SEEDS))
        self._is_noise_chosen = True
        return self._core.reset(None if seed is None else seed % SEEDS), {}

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        """Takes an action."""
        return self._core.step(action)

    def render(self) -> NDArray[np.uint8] | None:
        """The world and this episode's path, if `render_mode` is `rgb_array`."""
        return self._core.render() if self.render_mode else None


def _with_keywords(source: Source, world: dict[str, Any], run: Mapping[str, int | None]) -> _core.Experiment:
    if isinstance(source, Mapping) and source.get("world") in [{"kind": "gridworld"}, {"kind": "mdp"}]:
        # An id's world takes the keywords before its defaults are filled in, so that the horizon follows them.
        given = {name: value for name, value in run.items() if value is not None}
        fields = {name: value for name, value in world.items() if value is not None}
        return load({**source, **given, "world": source["world"] | fields})
    experiment = load(source)
    document = json.loads(experiment.json())
    names = TOGETHER.get(document["world"]["kind"], {"rows"}) & world.keys()
    together = {"world": document["world"] | {name: world.pop(name) for name in names}}
    if names:
        # Another maze needs another horizon.
        experiment = load(together | {"seed": document["seed"]} if "rows" in names else document | together)
    if world.keys() & {"transitions", "rewards"} and document["world"] == show(EXAMPLE_MDP)["world"]:
        # The user's tables come together, and borrow nothing from the example's.
        return load(document | {"world": EXAMPLE_MDP["world"] | world}, run)
    return load(experiment.link(), {f"world.{name}": value for name, value in world.items()} | dict(run))


def make(source: Source, render_mode: str | None = None, **fields: Any) -> gymnasium.Env[Any, Any]:
    """Any experiment, link or maze as an environment. The keywords are those of `World`.

    It makes one copy, so here `seed` decides the noise as well.
    """
    env = gymnasium.make("sightline/Experiment-v0", source=load(source).link(), render_mode=render_mode, **fields)
    assert isinstance(env.unwrapped, World)
    env.unwrapped._is_noise_chosen = fields.get("seed") is not None
    return env


def register_worlds() -> None:
    """One id for each kind of world, such as `sightline/MountainCar-v0`."""
    sources: dict[str, Source] = {
        kind.title().replace("-", ""): {"world": {"kind": kind}} for kind in _core.world_kinds()
    }
    # A maze has no default rows.
    for name, source in (sources | {"Maze": "gallery", "Experiment": "gallery"}).items():
        # The core checks actions and the order of calls itself, and quicker.
        gymnasium.register(
            f"sightline/{name}-v0",
            entry_point=f"{__name__}:World",
            kwargs={"source": source},
            order_enforce=False,
            disable_env_checker=True,
        )
