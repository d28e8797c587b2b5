"""Worlds from Gymnasium's maps, from files and from the generator."""

import json

import gymnasium
import numpy as np
import pytest

import sightline

LAKE = ["SFH", "FFF", "HFG"]
DESC = gymnasium.make("FrozenLake-v1", desc=LAKE).unwrapped.desc


@pytest.mark.parametrize("desc", [LAKE, DESC, DESC.tolist(), DESC.astype(str), np.array(LAKE, dtype=bytes)])
def test_a_lakes_desc_is_a_maze(desc):
    assert sightline.import_maze(desc)["world"]["rows"] == ["S.H", "...", "H.G"]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_bandits_and_mdps_are_imported_with_their_options(tmp_path):
    bandit = sightline.import_world("arm,mean\nred,-2\nblue,7", deviation=3)["world"]
    assert bandit == {"kind": "bandit", "means": [-2, 7], "deviation": 3}
    edges = tmp_path / "edges.csv"
    edges.write_text("state,action,next_state,probability,reward\n0,0,0,1,1\n0,1,1,1,0\n1,0,1,1,5\n1,1,0,1,0\n")
    assert sightline.run(edges, horizon=3, episodes=1).optimum.lower == 10
    assert sightline.run(sightline.import_world(edges, start_state=1), horizon=3, episodes=1).optimum.lower == 15


def test_generate_gives_the_command_lines_maze(command_line):
    assert sightline.generate("rooms") == json.loads(command_line("generate", "rooms"))
    words = ["generate", "caves", "--width", "31", "--height", "25", "--corridor", "2", "--seed", "4"]
    made = sightline.generate("caves", width=31, height=25, corridor=2, seed=np.int64(4))
    assert made == json.loads(command_line(*words))
    with pytest.raises(ValueError, match='Did you mean "rooms"'):
        sightline.generate("room")
    with pytest.raises(ValueError, match="width must be a whole number"):
        sightline.generate("rooms", width=-1)
