"""Exploration in reinforcement learning on metric spaces.

>>> import sightline
>>> report = sightline.run("gallery")
>>> report.regret_is
'exact'
"""

from typing import TYPE_CHECKING, Any

from ._core import Context
from .agent import Agent, Experience
from .environment import World, make, register_worlds
from .pictures import Svg
from .recorder import Recorder
from .report import Measurement, NoLinkError, Optimum, Report, RunError, regret_svg
from .results import Curve, Results
from .runs import run
from .sources import Example, examples, generate, import_maze, import_world, link, show
from .studies import Outcome, Study, StudyError, study
from .trajectory import Trajectory

if TYPE_CHECKING:
    from .playground import Playground

__all__ = [
    "Agent",
    "Context",
    "Curve",
    "Example",
    "Experience",
    "Measurement",
    "NoLinkError",
    "Optimum",
    "Outcome",
    "Playground",
    "Recorder",
    "Report",
    "Results",
    "RunError",
    "Study",
    "StudyError",
    "Svg",
    "Trajectory",
    "World",
    "examples",
    "generate",
    "import_maze",
    "import_world",
    "link",
    "make",
    "regret_svg",
    "run",
    "show",
    "study",
]

register_worlds()


def __getattr__(name: str) -> Any:
    # The widget brings IPython with it, which is slow to import.
    if name == "Playground":
        from .playground import Playground

        return Playground
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
