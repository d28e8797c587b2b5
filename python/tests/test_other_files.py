"""Files and tables that must not be taken for something else."""

from pathlib import Path

import gymnasium
import pytest

import sightline


def test_a_file_that_is_no_maze_has_no_optimum(tmp_path: Path) -> None:
    path = tmp_path / "world.txt"
    for text, cause in [("0.5 0.5\n0.1 0.9\n", "an MDP"), ("SCC\n#CG\n", "hole C")]:
        path.write_text(text)
        with pytest.raises(ValueError, match=cause):
            sightline.run(path)
    assert sightline.import_maze(path, legend={"C": "floor"})["world"]["rows"] == ["S..", "#.G"]
    assert sightline.show("0.25\n0.5\n")["world"] == {"kind": "bandit", "means": [0.25, 0.5]}


def test_tables_given_as_keywords_borrow_nothing_from_the_example() -> None:
    with pytest.raises(ValueError, match="rewards is missing"):
        gymnasium.make("sightline/Mdp-v0", transitions=[[[1, 0, 0]] * 2] * 3)
    env = gymnasium.make("sightline/Mdp-v0", transitions=[[[1], [1]]], rewards=[[0.25, 0.75]])
    env.reset()
    assert env.step(1)[1] == 0.75
