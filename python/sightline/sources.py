"""From what names an experiment to the experiment."""

import json
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _core

Maze: TypeAlias = str | os.PathLike[str] | Sequence[Any] | NDArray[Any]
"""A file or text in any format that can be imported, or a list or an array of rows."""

Source: TypeAlias = Maze | Mapping[str, Any]
"""A document as a dict or as JSON, a link, an example's name, a file of one of those, or a maze."""

MAX_FILE_BYTES = 20_000_000
GRID_OPTIONS = {"wall", "legend", "start", "goals", "cell", "scenario", "problem", "gymnasium_moves", "gridworld"}
IMPORT_OPTIONS = {"format", "start_state", "deviation", *GRID_OPTIONS}


class Example(NamedTuple):
    """A prepared experiment. Its name is a source."""

    name: str
    title: str
    point: str


def examples() -> list[Example]:
    """The examples of the gallery."""
    return [Example(*example) for example in _core.examples()]


def show(source: Source) -> dict[str, Any]:
    """An experiment's document, with every field filled in."""
    document: dict[str, Any] = json.loads(load(source).json())
    return document


def link(source: Source, base: str = "") -> str:
    """The link that opens an experiment in the playground at `base`. Without a base, the part from `#` on."""
    return with_base(load(source).link(), base)


def import_world(source: Source, **options: Any) -> dict[str, Any]:
    """Reads a maze, a bandit or an MDP from a file, from text or from rows, and gives an experiment in it.

    Whatever was guessed comes as a warning. The options are those of `sightline import`: `format`, `wall`, `legend`,
    `start`, `goals`, `cell`, `scenario`, `problem`, `gymnasium_moves`, `gridworld`, `start_state` and `deviation`.
    """
    return _imported_document(source, options)


def import_maze(source: Maze, **options: Any) -> dict[str, Any]:
    """The same as `import_world`."""
    return _imported_document(source, options)


def generate(pattern: str, *, width: int = 21, height: int = 15, corridor: int = 1, seed: int = 1) -> dict[str, Any]:
    """Makes a maze, and gives an experiment in it.

    Args:
        pattern: `perfect`, `braided`, `rooms`, `spiral`, `scattered` or `caves`.
        width: In cells, with the wall round the maze.
        height: The same.
        corridor: The width of the narrowest passage.
        seed: Decides the maze, and not the run.
    """
    numbers = {"width": width, "height": height, "corridor": corridor, "seed": seed}
    for name, number in numbers.items():
        if not isinstance(number, int | np.integer) or not 0 <= number < 2**32:
            raise ValueError(f"{name} must be a whole number from 0 to 2**32 - 1, and not {number!r}.")
    document: dict[str, Any] = json.loads(_core.generate(to_json({"pattern": pattern, **numbers})).json())
    return document


def with_base(fragment: str, base: str) -> str:
    return base.split("#")[0] + fragment


def metric_settings(metric: Mapping[str, Any] | str | NDArray[Any]) -> Mapping[str, Any]:
    """A kind's name, or an embedding's array of vectors, as a document's `metric`."""
    if isinstance(metric, np.ndarray):
        if metric.ndim != 2 or metric.size == 0 or not np.isfinite(metric).all():
            raise ValueError("An embedding needs a row of finite numbers for each of sightline.sites(source).")
        return {"kind": "embedding", "vectors": metric}
    return {"kind": metric} if isinstance(metric, str) else metric


def to_json(value: object) -> str:
    return json.dumps(_plain(value), allow_nan=False)


def _plain(part: Any) -> Any:
    """The same data in the types that JSON has."""
    if part is None or isinstance(part, str | int | float):
        return part
    if isinstance(part, bytes):
        return part.decode()
    if isinstance(part, Mapping):
        return {_plain(name): _plain(value) for name, value in part.items()}
    if isinstance(part, np.ndarray | np.generic):
        return part.tolist() if part.dtype.kind in "biuf" else _plain(part.tolist())
    if isinstance(part, list | tuple | range):
        # A row of FrozenLake's `desc` is a list of one byte for each cell.
        is_row = len(part) > 0 and all(isinstance(cell, bytes) and len(cell) == 1 for cell in part)
        return "".join(map(_plain, part)) if is_row else [_plain(value) for value in part]
    if isinstance(part, set | frozenset):
        return sorted(map(_plain, part))
    if hasattr(part, "act") and not isinstance(part, type):
        raise TypeError(f"Give the agent's class, {type(part).__name__}, and not an instance. Each run makes its own.")
    raise TypeError(f"A document holds only data, and not {part!r}.")


def load(source: Source, fields: Mapping[str, object] | None = None) -> _core.Experiment:
    """`fields` maps paths such as `agent.alpha` to new values. Those that are None are left as they are."""
    experiment = _read(source)
    for path, value in (fields or {}).items():
        if value is not None:
            experiment = experiment.edited(path, to_json(value))
    return experiment


def contents_of(source: Source) -> bytes:
    """Of the file that `source` names, or else of the text or the rows that it is."""
    if not isinstance(source, str | os.PathLike):
        return to_json(source).encode()
    if isinstance(source, str) and not os.path.exists(source):
        if not any(mark in source for mark in "\n#{") and Path(source).suffix[1:].isalpha() and ".." not in source:
            raise FileNotFoundError(f"There is no file {source!r}.")
        return source.encode()
    with open(source, "rb") as file:
        # The core refuses what is over its limit, and needs no more to tell.
        return file.read(MAX_FILE_BYTES + 1)


def _read(source: Source) -> _core.Experiment:
    if isinstance(source, Mapping):
        if "world" not in source:
            raise ValueError("An experiment needs a world, as in {'world': {'rows': ['S..G']}}.")
        return _core.Experiment(to_json(source))
    if isinstance(source, gymnasium.Env) or (isinstance(source, str) and source in gymnasium.registry):
        raise TypeError("A Gymnasium environment is no source. To run an agent in it, use sightline.run(env=env).")
    if not isinstance(source, str | os.PathLike | Sequence | np.ndarray):
        raise TypeError(f"A source is a dict, a link, an example's name or a file, and not {type(source).__name__}.")
    if isinstance(source, str) and source.replace("-", "").isalnum() and not os.path.isfile(source):
        return _core.Experiment.example(source)
    contents = contents_of(source)
    text = _core.document_in(contents)
    return _core.Experiment(text) if text else _imported(contents, {})


def _imported_document(source: Source, options: Mapping[str, Any]) -> dict[str, Any]:
    if unknown := options.keys() - IMPORT_OPTIONS:
        raise TypeError(f"The importer has no option {min(unknown)!r}.")
    # These name a symbol or a state of the file, which may be a number.
    names = {name: str(options[name]) for name in ("wall", "start_state") if options.get(name) is not None}
    document: dict[str, Any] = json.loads(_imported(contents_of(source), {**options, **names}).json())
    return document


def _imported(contents: bytes, options: Mapping[str, Any]) -> _core.Experiment:
    experiment, notes = _core.import_maze(contents, to_json(options))
    for note in notes:
        warnings.warn(note, stacklevel=4)
    return experiment
