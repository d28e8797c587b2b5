"""Our finite worlds have Gymnasium's table P, and take it."""

from collections import Counter

import gymnasium
import numpy as np
import pytest

import sightline

TAXI = next(name for name in gymnasium.registry if name.startswith("Taxi-v"))
# Gymnasium's numbers for our right, down, left and up.
CLIFF_ACTIONS = [1, 2, 3, 0]
LAKE_ACTIONS = [2, 1, 0, 3]
LAKE_CELLS = {"F": {}, "H": {"ends": True}, "G": {"reward": 1, "ends": True}}


def chances(outcomes):
    summed = Counter()
    for chance, *outcome in outcomes:
        summed[tuple(outcome)] += chance
    return dict(summed)


def assert_alike(ours, theirs, actions, states):
    assert len(ours.unwrapped.P) == len(theirs.unwrapped.P)
    assert ours.reset(seed=1)[0] == theirs.reset(seed=1)[0]
    for state in states:
        for own, other in enumerate(actions):
            assert chances(ours.unwrapped.P[state][own]) == pytest.approx(chances(theirs.unwrapped.P[state][other]))


def best_return(table, start, horizon):
    def worth(outcomes):
        return sum(chance * (reward + (not ends) * values[to]) for chance, to, reward, ends in outcomes)

    values = [0] * len(table)
    for _ in range(horizon):
        values = [max(map(worth, table[state].values())) for state in range(len(table))]
    return values[start]


@pytest.mark.parametrize("is_slippery", [False, True])
def test_our_cliff_is_gymnasiums(is_slippery):
    ours = gymnasium.make("sightline/Gridworld-v0", slip=2 / 3 * is_slippery)
    # No step begins on the cliff or at the goal, which are the cells after the start.
    assert_alike(ours, gymnasium.make("CliffWalking-v1", is_slippery=is_slippery), CLIFF_ACTIONS, range(37))


@pytest.mark.parametrize("is_slippery", [False, True])
@pytest.mark.parametrize("name", ["FrozenLake-v1", "FrozenLake8x8-v1"])
def test_our_lake_is_gymnasiums(name, is_slippery):
    theirs = gymnasium.make(name, is_slippery=is_slippery)
    desc = theirs.unwrapped.desc
    written = gymnasium.make(
        "sightline/Gridworld-v0", rows=desc, cells=LAKE_CELLS, step_reward=0, slip=2 / 3 * is_slippery
    )
    imported = sightline.make(sightline.import_world(desc, gridworld=True, gymnasium_moves=is_slippery))
    for ours in (written, imported):
        assert_alike(ours, theirs, LAKE_ACTIONS, range(desc.size))


def test_a_gridworlds_observation_is_its_row_times_the_width_plus_its_column():
    env = sightline.make("cliff", rows=[".#.", "S.T"], cells={"T": {"reward": 5, "ends": True}})
    assert env.reset()[0] == 3
    assert [env.step(action)[:3] for action in (0, 3, 0)] == [(4, -1, False), (4, -1, False), (5, 5, True)]


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("Gridworld", {"rows": ["S.#", "..G"], "slip": 0.2, "discount": 0.9}),
        ("Mdp", {"discount": 0.5}),
        *[(name, {}) for name in ["RiverSwim", "Bandit", "Testbed", "DeepSea", "Tree"]],
    ],
)
def test_p_gives_the_worlds_optimum_and_holds_its_steps(name, fields):
    env = gymnasium.make(f"sightline/{name}-v0", **fields).unwrapped
    state = env.reset(seed=1)[0]
    assert list(env.P) == list(range(env.observation_space.n))
    assert best_return(env.P, state, env.horizon) == pytest.approx(env.optimum.lower)
    for action in np.random.default_rng(1).integers(env.action_space.n, size=200):
        arrival, _, terminated, truncated, _ = env.step(action)
        assert (arrival, terminated) in [(to, ends) for _, to, _, ends in env.P[state][action]]
        state = env.reset()[0] if terminated or truncated else arrival


def test_a_world_with_no_list_of_states_has_no_p():
    assert not hasattr(sightline.make("gallery").unwrapped, "P")


@pytest.mark.parametrize("name", [TAXI, "FrozenLake8x8-v1", "CliffWalking-v1"])
def test_an_mdp_takes_gymnasiums_table_as_it_is(name):
    env = gymnasium.make(name).unwrapped
    start = np.int64(env.reset(seed=1)[0])
    world = {"kind": "mdp", "transitions": env.P, "start": start}
    report = sightline.run({"world": world, "horizon": 30, "episodes": 2})
    assert report.optimum.lower == pytest.approx(best_return(env.P, start, 30))


def test_an_mdp_takes_numpys_keys_and_scalars():
    states = np.arange(2)
    outcomes = [[(np.float32(1), to, np.int8(to + 1), np.bool_(to))] for to in states]
    table = {state: dict(zip(states, outcomes, strict=True)) for state in states}
    assert gymnasium.make("sightline/Mdp-v0", transitions=table, horizon=3).unwrapped.optimum.lower == 4


def test_an_mdp_takes_a_dense_table_at_the_limit():
    random = np.random.default_rng(1)
    transitions, rewards = random.dirichlet(np.ones(100), (100, 10)), random.normal(size=(100, 10))
    world = {"kind": "mdp", "transitions": transitions, "rewards": rewards}
    report = sightline.run({"world": world, "horizon": 2, "episodes": 2})
    assert report.optimum.lower == pytest.approx((rewards[0] + transitions[0] @ rewards.max(axis=1)).max())
