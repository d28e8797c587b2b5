"""The course material runs, and keeps its charts when it is saved."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

EXAMPLES = Path(__file__).parents[2] / "examples"


def executed(name, tmp_path, solution=None):
    notebook = nbformat.read(EXAMPLES / name, as_version=4)
    for cell in notebook.cells:
        if solution and "exercise" in cell.metadata.get("tags", []):
            assert solution[0] in cell.source
            cell.source = cell.source.replace(*solution)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_tour_runs_and_saves_its_charts(tmp_path):
    shown = [output.get("data", {}) for output in executed("tour.ipynb", tmp_path)]
    assert sum("image/svg+xml" in data for data in shown) >= 4
    assert any("application/vnd.jupyter.widget-view+json" in data for data in shown)


@pytest.mark.parametrize(
    ("solution", "verdict"),
    [(None, "Not yet"), (("return 0.0  # Replace this.", "return self.horizon - step"), "Passed")],
)
def test_the_homework_is_passed_by_optimism_and_not_without(tmp_path, solution, verdict):
    printed = "".join(output.get("text", "") for output in executed("optimism.ipynb", tmp_path, solution))
    assert verdict in printed


def test_a_metric_learned_from_a_walk_guesses_better_than_a_ruler(tmp_path):
    outputs = executed("embedding.ipynb", tmp_path)
    printed = "".join(output.get("text", "") for output in outputs)
    guesses = next(line for line in printed.splitlines() if line.startswith("Wrong guesses"))
    learned, ruler, _ = map(float, re.findall(r"([\d.]+)%", guesses))
    assert learned < ruler
    last, best = re.search(r"Learned: .* last return ([\d.]+) of ([\d.]+)", printed).groups()
    assert float(last) > 0.95 * float(best)
    assert any("application/vnd.jupyter.widget-view+json" in output.get("data", {}) for output in outputs)
