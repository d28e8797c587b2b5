"""Exploration in reinforcement learning on metric spaces.

>>> import sightline
>>> report = sightline.run("gallery")
>>> report.regret_is
'exact'
"""

from typing import TYPE_CHECKING, Any

from ._core import Context
from .agent import Agent, Experience
from .embeddings import run_refitting, sites
from .environment import World, make, register_worlds
from .judging import MetricReport, MetricReports, QStar, compare_metrics, metric_report, q_star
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
    "MetricReport",
    "MetricReports",
    "NoLinkError",
    "Optimum",
    "Outcome",
    "Playground",
    "QStar",
    "Recorder",
    "Report",
    "Results",
    "RunError",
    "Study",
    "StudyError",
    "Svg",
    "Trajectory",
    "World",
    "compare_metrics",
    "examples",
    "generate",
    "import_maze",
    "import_world",
    "link",
    "make",
    "metric_report",
    "q_star",
    "regret_svg",
    "run",
    "run_refitting",
    "show",
    "sites",
    "study",
]

register_worlds()


def __getattr__(name: str) -> Any:
    # The widget brings IPython with it, which is slow to import.
    if name == "Playground":
        from .playground import Playground

        return Playground
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
