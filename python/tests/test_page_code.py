"""Files that are written in the page run here unchanged. tests/browser/code.spec.js runs the same ones there."""

import runpy
from pathlib import Path

import pytest

import sightline

ROOT = Path(__file__).parents[2]
ARMS = {"world": {"kind": "testbed", "arms": 5}, "agent": {"kind": "ucb", "bonus": 1}, "episodes": 300}


def test_the_twin_of_ucb_gives_its_digest():
    twin = runpy.run_path(str(ROOT / "tests/reference/ucb_twin.py"))["Agent"]
    assert sightline.run(ARMS, agent=twin).digest == sightline.run(ARMS).digest


@pytest.mark.parametrize("name", ["epsilon_greedy", "count_bonus", "neighbour_bonus"])
def test_a_starter_that_learns_beats_the_random_walker(name):
    walker, learner = (runpy.run_path(str(ROOT / f"www/starters/{each}.py"))["Agent"] for each in ["walker", name])
    room = {"world": {"rows": ["S...", "....", "...G"], "moves": 4}, "horizon": 12, "episodes": 200}
    assert sightline.run(room, agent=learner).regret < sightline.run(room, agent=walker).regret
