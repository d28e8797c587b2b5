"""The playground in a notebook."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .report import Report
from .sources import Source, link, show

SCRIPT = Path(__file__).with_name("widget.js")
PANELS = ("map", "sentence", "transport", "scrubber", "tools", "layers", "regret", "return")
CONTROLS = ("agent.kind", "metric.kind")


class Playground(anywidget.AnyWidget):
    """The live playground. It runs in the browser, and needs no server and no network.

    Args:
        source: An experiment, or the report of a run, which is then shown at its end.
        panels: What it shows, by the names that embedded figures use.
        controls: The fields that can be edited, such as `agent.alpha`.
        site: The address of a copy of the playground, for "Open in Sightline".
    """

    _esm = SCRIPT if SCRIPT.exists() else ""

    link = traitlets.Unicode(help="The experiment as it now stands, with whatever has been drawn.").tag(sync=True)
    digest = traitlets.Unicode(None, allow_none=True, help="The run's digest, once it has ended.").tag(sync=True)
    options = traitlets.Dict(help="The attributes of the <sightline-playground> element.").tag(sync=True)
    site = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        source: Source | Report = "gallery",
        *,
        panels: Sequence[str] = PANELS,
        controls: Sequence[str] = CONTROLS,
        site: str = "",
    ) -> None:
        if not SCRIPT.exists():
            raise RuntimeError(
                "This copy was built without Node, so it has no widget. Install Node, and install again."
            )
        lists = {"panels": panels, "controls": controls}
        options = {name: words if isinstance(words, str) else " ".join(words) for name, words in lists.items()}
        super().__init__(options=options, site=site)
        self.show(source)

    def show(self, source: Source | Report) -> None:
        """Opens another experiment or run."""
        opened = source.link() if isinstance(source, Report) else link(source)
        with self.hold_sync():
            self.options = self.options | {"finish": "true" if isinstance(source, Report) else "false"}
            self.link = opened

    @property
    def experiment(self) -> dict[str, Any]:
        """The experiment as it now stands. It is a source for `run` and `make`."""
        return show(self.link)

    @property
    def rows(self) -> list[str] | None:
        """The maze as it now stands. None in any other world."""
        rows: list[str] | None = self.experiment["world"].get("rows")
        return rows
