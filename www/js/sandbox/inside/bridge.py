"""Gives Python in the page what the package gives it, so that one file runs in both. python.js is the other half."""

import importlib
import io
import json
import math
import os
import random
import site
import sys
import traceback
import types
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

FILE = "my_agent.py"
NUMPY = "/numpy.whl"
# The flag of a function that has *args. The module inspect names it, but is slow to import.
TAKES_ANY_ARGUMENTS = 4

State = tuple[float, ...]


class Step(NamedTuple):
    episode: int
    step: int
    state: State
    action: Any
    reward: float
    next: State


class Experience(Step):
    """As in the package, it unpacks into six fields, and the other two are read by name."""

    terminated: bool
    truncated: bool

    def __getattr__(self, name: str) -> Any:
        fields = ", ".join(self._fields)
        raise AttributeError(f"An experience has no {name}. It has {fields}, terminated and truncated.")


def array(numbers: Iterable[float]) -> Any:
    """NumPy takes a while to import, so only code that needs an array waits for it."""
    listed = [float(number) for number in numbers]
    return importlib.import_module("numpy").array(listed) if HAS_NUMPY else listed


def number_in(what: str, given: Any) -> float:
    """As in the package, an array of one number will do."""
    try:
        if not isinstance(given, str | bytes):
            return float(given.item() if hasattr(given, "item") else given)
    except (TypeError, ValueError):
        pass
    raise TypeError(f"{what} must be a number, and not {given!r}.")


class Context:
    def __init__(self, equipment: Any, numbers: dict[State, int]) -> None:
        self.actions: int = equipment.actions
        self.range = None if self.actions else (float(equipment.range[0]), float(equipment.range[1]))
        self.horizon: int = equipment.horizon
        self.episodes: int = equipment.episodes
        self._equipment = equipment
        self._numbers = numbers
        # Looking a function up in JavaScript costs more than calling it.
        self._distance = equipment.distance
        self._random = equipment.random
        self._random_action = equipment.randomAction

    def distance(self, a: Sequence[float], b: Sequence[float]) -> float:
        return float(self._distance(self._number(a), self._number(b)))

    def distances(self, state: Sequence[float], others: Iterable[Sequence[float]]) -> Any:
        return array(self._equipment.distances(self._number(state), *map(self._number, others)).to_py())

    def pair_distance(self, a: tuple[Sequence[float], float], b: tuple[Sequence[float], float]) -> float:
        return float(self._equipment.pairDistance(self._number(a[0]), float(a[1]), self._number(b[0]), float(b[1])))

    def features(self, state: Sequence[float], action: float) -> Any:
        return array(self._equipment.features(self._number(state), float(action)).to_py())

    def random(self) -> float:
        return float(self._random())

    def random_action(self) -> float:
        return self._written(self._random_action())

    def _written(self, action: float) -> float:
        return int(action) if self.actions else float(action)

    def _number(self, state: Sequence[float]) -> int:
        number = self._numbers.get(tuple(state))
        if number is None:
            raise ValueError(f"The run has not shown the state {list(state)} to the agent.")
        return number


class Player:
    """The code's agent, as JavaScript calls it. A state comes as its number."""

    def __init__(self, make: Callable[[Context], Any], equipment: Any) -> None:
        self.states: list[State] = []
        self.numbers: dict[State, int] = {}
        self.context = Context(equipment, self.numbers)
        if isinstance(make, type) and not any({"__init__", "__new__"} & set(vars(base)) for base in make.__mro__[:-1]):
            raise TypeError("Agent needs a method __init__(self, context), with two underscores on each side.")
        self.agent = make(self.context)
        self.methods = [name for name in dir(self.agent) if is_method(self.agent, name)]
        act = getattr(getattr(type(self.agent), "act", None), "__code__", None)
        if act and act.co_argcount == 2 and act.co_varnames[0] == "self" and not act.co_flags & TAKES_ANY_ARGUMENTS:
            raise TypeError("act is also given the step, so write def act(self, state, step).")

    def show(self, *coordinates: float) -> None:
        state = tuple(map(float, coordinates))
        self.numbers[state] = len(self.states)
        self.states.append(state)

    def act(self, state: int, step: int) -> float:
        action = self.agent.act(self.states[state], step)
        if action is None:
            raise TypeError("act returned nothing. It must return an action.")
        return action if type(action) is int and 0 <= action < 2**31 else number_in("An action", action)

    def observe(self, episode: int, step: int, state: int, action: float, reward: float, to: int, ends: bool) -> None:
        horizon, action = self.context.horizon, self.context._written(action)
        experience = Experience(episode, step, self.states[state], action, float(reward), self.states[to])
        # As in the package, a pull of an arm ends by itself.
        experience.terminated = ends or horizon == 1
        experience.truncated = step + 1 == horizon and horizon > 1
        self.agent.observe(experience)

    def value(self, state: int, step: int) -> float:
        value = self.agent.value(self.states[state], step)
        return math.nan if value is None else number_in("A value", value)


def is_method(agent: Any, name: str) -> bool:
    """Without running a property."""
    return not name.startswith("_") and callable(
        getattr(type(agent), name, None) or getattr(agent, "__dict__", {}).get(name)
    )


def seed_generators(text: str, seed: int) -> None:
    """So that code which draws from `random` or from NumPy gives the same run when it is marked."""
    random.seed(seed)
    if HAS_NUMPY and "numpy" in text and "random" in text:
        importlib.import_module("numpy.random").seed(seed)
        # This is where default_rng() gets a seed when it is given none.
        vars(random)["_urandom"] = random.Random(f"entropy {seed}").randbytes


class Program:
    """The code, run afresh as a module that is not `__main__`."""

    def __init__(self, text: str, seed: int) -> None:
        seed_generators(text, seed)
        self.module = sys.modules["my_agent"] = types.ModuleType("my_agent")
        exec(compile(text, FILE, "exec"), vars(self.module))  # noqa: S102 (the sandbox is for this)
        self.has_agent = callable(getattr(self.module, "Agent", None))
        self.has_metric = callable(getattr(self.module, "metric", None))

    def player(self, equipment: Any) -> Player:
        return Player(self.module.Agent, equipment)

    def measure(self, *both: float) -> float:
        half = len(both) // 2
        return number_in("A distance", self.module.metric(array(both[:half]), array(both[half:])))


def explain() -> str:
    """The error that last reached JavaScript, with its deepest line in the code, as JSON."""
    error = vars(sys)["last_exc"]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return json.dumps({"message": f"{type(error).__name__}: {error.msg}", "line": error.lineno})
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    if isinstance(error, ModuleNotFoundError):
        extra = "NumPy" if HAS_NUMPY else "no NumPy"
        message = f"There is no module {error.name} here. The page has Python's standard library, and {extra}."
    elif lines:
        message = next(traceback.TracebackException.from_exception(error).format_exception_only()).strip()
    else:
        message = str(error)
    return json.dumps({"message": message, "line": lines[-1] if lines else None})


class Printer(io.TextIOBase):
    def __init__(self, hear: Callable[[str], None]) -> None:
        self.hear = hear

    def write(self, text: str) -> int:
        self.hear(text)
        return len(text)


class NumpyUnpacker:
    """Unpacks the wheel when NumPy is first imported, and leaves the finding to Python."""

    def find_spec(self, name: str, *_: Any) -> None:
        if name == "numpy" and os.path.exists(NUMPY):
            with importlib.import_module("zipfile").ZipFile(NUMPY) as wheel:
                wheel.extractall(
                    site.getsitepackages()[0], [file for file in wheel.namelist() if "/tests/" not in file]
                )
            os.remove(NUMPY)
            importlib.invalidate_caches()


HAS_NUMPY = os.path.exists(NUMPY)


def install(hear: Callable[[str], None]) -> None:
    sys.stdout = sys.stderr = Printer(hear)
    # The page marks the line, and a traceback would be mostly of this file.
    sys.excepthook = lambda *_: None
    sys.meta_path.insert(0, NumpyUnpacker())
    # For a file that imports these to annotate its methods.
    package = sys.modules["sightline"] = types.ModuleType("sightline")
    vars(package).update(Context=Context, Experience=Experience, State=State)
