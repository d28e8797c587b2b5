"""Our worlds in Gymnasium."""

import copy
import json

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import TransformAction, TransformReward

import sightline

IDS = [name for name in gymnasium.registry if name.startswith("sightline/")]
OTHERS = ["noisy-ground", "any-heading", "smooth-2-in-100", "door-closes", "one-life"]
NOISY = {"world": {"rows": ["S....", "....G"], "move_noise": 0.3, "reward_noise": 0.5}, "horizon": 15}


def play(env, episodes, seed=None):
    """Gives each episode's return."""
    env.action_space.seed(1)
    returns = []
    for episode in range(episodes):
        env.reset(seed=None if episode else seed)
        earned, is_over = 0.0, False
        while not is_over:
            _, reward, terminated, truncated, _ = env.step(env.action_space.sample())
            earned, is_over = earned + reward, terminated or truncated
        returns.append(earned)
    return returns


# Gymnasium would rather have every action scaled to [-1, 1]. Any other warning fails.
@pytest.mark.filterwarnings("error", "ignore:.*symmetric and normalized")
@pytest.mark.parametrize("name", IDS + OTHERS)
def test_every_world_passes_gymnasiums_check(name):
    env = (gymnasium.make if name in IDS else sightline.make)(name, render_mode="rgb_array")
    check_env(env)
    env.reset(seed=1)
    first = env.render()
    play(env, 1)
    assert (first != env.render()).any()


def test_each_kind_of_world_has_an_id_and_its_own_spaces(room):
    assert len(IDS) == 15
    maze = sightline.make(room)
    assert (maze.observation_space, maze.action_space) == (Box(0, np.array([5, 2]), dtype=np.float64), Discrete(4))
    assert gymnasium.make("sightline/DeepSea-v0", size=5).observation_space.n < 50
    assert gymnasium.make("sightline/Oil-v0").action_space == Box(0, 1, (1,), np.float64)
    assert gymnasium.make("sightline/Maze-v0", rows=["S.G"], horizon=3, moves=4).optimum == (1.5, 1.5, None)


def test_an_episode_is_truncated_at_the_horizon_and_needs_a_reset(room):
    env = sightline.make(room)
    with pytest.raises(ValueError, match="reset"):
        env.step(0)
    assert list(env.reset()[0]) == [0.5, 0.5]
    with pytest.raises(ValueError, match="from 0 to 3, not 4"):
        env.step(4)
    assert [env.step(np.int64(0))[2:4] for _ in range(12)] == [(False, False)] * 11 + [(False, True)]
    with pytest.raises(ValueError, match="reset"):
        env.step(0)


def test_reset_reseeds_the_noise_and_not_the_world():
    noisy = sightline.make(NOISY)
    assert play(noisy, 9, seed=5) == play(copy.deepcopy(noisy), 9, seed=5) != play(noisy, 9, seed=6)
    hidden = {"world": {"kind": "tree", "depth": 2}}
    assert play(sightline.make(hidden), 40, seed=5) == play(sightline.make(hidden), 40, seed=6)
    assert len({tuple(play(sightline.make(hidden, seed=seed), 40)) for seed in range(6)}) > 1


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_make_vec_steps_several_at_once(mode):
    envs = gymnasium.make_vec("sightline/Maze-v0", 2, mode, horizon=3, move_noise=0.2)
    envs.reset(seed=1)
    steps = [envs.step(np.zeros(2, dtype=int)) for _ in range(4)]
    envs.close()
    assert [list(step[3]) for step in steps] == [[False] * 2, [False] * 2, [True] * 2, [False] * 2]
    assert steps[0][0].shape == (2, 2)
    assert (steps[0][0][0] != steps[0][0][1]).all()


@pytest.mark.parametrize(
    "make_copies",
    [
        lambda: gymnasium.make_vec("sightline/Maze-v0", 3, move_noise=0.2),
        lambda: gymnasium.make_vec("sightline/Maze-v0", 3, "async", move_noise=0.2),
        lambda: gymnasium.make_vec("sightline/Maze-v0", 3, move_noise=0.2, seed=7),
        lambda: gymnasium.vector.SyncVectorEnv([lambda: sightline.make(NOISY)] * 3),
    ],
)
def test_unseeded_copies_each_have_their_own_noise(make_copies):
    envs = make_copies()
    envs.reset()
    places = envs.step(np.zeros(3, dtype=int))[0]
    for _ in range(5):
        places = np.hstack([places, envs.step(np.zeros(3, dtype=int))[0]])
    envs.close()
    assert len(np.unique(places, axis=0)) == 3


def test_a_seed_for_make_gives_the_noise_of_that_seed():
    assert play(sightline.make(NOISY, seed=5), 9) == play(sightline.make(NOISY), 9, seed=5)


@pytest.mark.parametrize(
    ("source", "seed"), [(NOISY, None), (NOISY, 77), ("door-closes", 3), ("oil", 3), ("ambulance", None)]
)
def test_a_recording_gives_the_regret_and_the_digest_of_its_link(source, seed, command_line):
    env = sightline.Recorder(sightline.make(source), name="Ada")
    returns = play(env, 11, seed)
    env.reset()
    env.step(env.action_space.sample())
    report = env.report()
    replayed = json.loads(command_line("run", env.link(), "--json"))
    assert list(report.returns) == returns == replayed["returns"]
    assert report.digest == replayed["digest"]
    assert env.regret == pytest.approx(replayed["regret"], rel=0.05 if seed == 77 else 1e-12)
    assert sightline.show(env.link())["agent"]["name"] == "Ada"


def test_a_recording_is_of_the_world_itself_under_other_wrappers(room):
    turned = TransformAction(
        TransformReward(sightline.make(room), lambda reward: -reward), lambda action: 3 - action, None
    )
    env = sightline.Recorder(turned)
    assert [-earned for earned in play(env, 30)] == list(sightline.run(env.link()).returns)


def test_a_recording_says_when_no_link_could_replay_it(room):
    env = sightline.Recorder(sightline.make(NOISY))
    with pytest.raises(sightline.NoLinkError, match="No episode has ended"):
        env.link()
    returns = play(env, 2, seed=1) + play(env, 2, seed=2)
    with pytest.raises(sightline.NoLinkError, match="noise did not come from one seed"):
        env.link()
    assert env.regret == pytest.approx(4 * env.unwrapped.optimum.lower - sum(returns))

    long = sightline.Recorder(sightline.make("oil"))
    play(long, 60_000 // long.unwrapped.horizon)
    with pytest.raises(sightline.NoLinkError, match="at most 1,000,000 characters"):
        long.link()
    with pytest.raises(TypeError, match="one of Sightline's worlds"):
        sightline.Recorder(gymnasium.make("CartPole-v1"))


def test_a_copy_goes_on_from_the_same_step_with_its_recording():
    env = sightline.Recorder(sightline.make(NOISY))
    play(env, 2)
    env.reset()
    env.step(np.array([0]))
    twin = copy.deepcopy(env)
    assert list(twin.step(0)[0]) == list(env.step(0)[0])
    play(twin, 1)
    assert (len(env.report().returns), len(twin.report().returns)) == (2, 3)


def test_a_second_recorder_leaves_the_first_its_episodes_and_cannot_undo_a_change(room):
    first = sightline.Recorder(sightline.make(room))
    play(first, 4)
    second = sightline.Recorder(first.env)
    play(second, 1)
    assert (len(first.report().returns), len(second.report().returns)) == (4, 1)
    changing = sightline.make("door-closes")
    play(changing, 10)
    with pytest.raises(ValueError, match="only from its first"):
        sightline.Recorder(changing)


@pytest.mark.parametrize("name", ["4x4", "8x8"])
def test_slippery_frozen_lake_moves_as_gymnasiums_table_says(name, command_line, tmp_path):
    theirs = gymnasium.make("FrozenLake-v1", map_name=name).unwrapped
    lake = tmp_path / "lake.txt"
    lake.write_text("\n".join(b"".join(row).decode() for row in theirs.desc))
    ours = sightline.make(json.loads(command_line("import", lake, "--gymnasium-moves")), horizon=30)
    their_action = [2, 1, 0, 3]

    def number(state):
        return int(state[1]) * theirs.ncol + int(state[0])

    counts = np.zeros((theirs.desc.size, 4, theirs.desc.size))
    random = np.random.default_rng(1)
    ours.reset(seed=1)
    for actions in random.choice(4, (6000, 30), p=[0.35, 0.35, 0.15, 0.15]):
        state = number(ours.reset()[0])
        for action in actions:
            landing = number(ours.step(action)[0])
            counts[state, action, landing] += 1
            state = landing

    # Gymnasium ends an episode at the goal, where ours goes on and pays for each step.
    pairs = [(state, action) for state, action in np.argwhere(counts.any(axis=2)) if theirs.desc.flat[state] != b"G"]
    assert len(pairs) > 0.9 * 4 * theirs.desc.size
    for state, action in pairs:
        chances = np.zeros(theirs.desc.size)
        for chance, landing, *_ in theirs.P[state][their_action[action]]:
            chances[landing] += chance
        expected = counts[state, action].sum() * chances
        assert (abs(counts[state, action] - expected) <= 4.5 * np.sqrt(expected * abs(1 - chances)) + 1e-6).all()
