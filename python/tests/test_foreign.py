"""Our agents in Gymnasium's worlds."""

import traceback

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Discrete, MultiDiscrete, Text, Tuple
from gymnasium.wrappers import (
    RecordEpisodeStatistics,
    TimeLimit,
    TransformAction,
    TransformObservation,
    TransformReward,
)

import sightline

CLIFF = next(name for name in gymnasium.registry if name.startswith("CliffWalking-v"))
AGENTS = [
    "metric-e3",
    "ucrl-fa",
    "ucrl-realtime",
    "ucrl-tabular",
    "random",
    "q-learning",
    "sarsa",
    "dyna-q",
    "dqn",
    "net-q",
    "adaptive-q",
    "kernel-ucbvi",
    "r-max",
    "e3",
]


def test_tabular_ucrl_finds_the_best_way_along_the_cliff():
    report = sightline.run(env=gymnasium.make(CLIFF), agent={"kind": "ucrl-tabular"}, episodes=150, horizon=20)
    assert list(report.returns[-10:]) == [-13] * 10
    assert (report.regret, report.regret_is, report.optimum) == (None, "none", None)
    assert "Return per episode" in report.svg()
    with pytest.raises(sightline.NoLinkError, match="does not have its environment"):
        report.link()


def test_one_of_the_papers_agents_reaches_the_flag_in_mountain_car():
    report = sightline.run(env=gymnasium.make("MountainCar-v0"), agent={"kind": "ucrl-fa"}, episodes=8)
    assert report.returns.max() > -200


@pytest.mark.parametrize("kind", AGENTS)
@pytest.mark.parametrize("name", ["FrozenLake-v1", "CartPole-v1", "Acrobot-v1", "Pendulum-v1"])
def test_each_agent_runs_with_the_environments_own_returns_or_says_why_not(kind, name):
    env = RecordEpisodeStatistics(gymnasium.make(name))
    if name == "Acrobot-v1" and kind in ("metric-e3", "q-learning", "sarsa", "dyna-q", "e3"):
        with pytest.raises(ValueError, match="more than four axes"):
            sightline.run(env=env, agent={"kind": kind})
        return
    report = sightline.run(env=env, agent={"kind": kind}, episodes=3, horizon=25, seed=4)
    assert len(report.returns) == 3
    assert (
        report.digest
        == sightline.run(env=gymnasium.make(name), agent={"kind": kind}, episodes=3, horizon=25, seed=4).digest
    )
    assert all(earned in report.returns for earned in env.return_queue)


def test_after_an_early_end_resting_pays_what_a_reward_of_zero_would():
    def last_return(each_step):
        lake = gymnasium.make("FrozenLake-v1", desc=["SFFH"], is_slippery=False)
        env = TransformReward(lake, lambda _: each_step)
        return sightline.run(env=env, agent={"kind": "ucrl-tabular"}, horizon=10, reward_range=(-1, 1)).returns[-1]

    # Where steps cost, it makes for the hole. Where they pay, it keeps out.
    assert (last_return(-1), last_return(1)) == (-3, 10)


def test_a_python_metric_gets_the_environments_own_observations():
    asked = set()

    def on_the_lake(a, b):
        asked.update([a, b])
        return abs(a // 4 - b // 4) + abs(a % 4 - b % 4)

    env = gymnasium.make("FrozenLake-v1", is_slippery=False)
    report = sightline.run(
        env=env, agent={"kind": "ucrl-fa", "lipschitz": 50}, metric=on_the_lake, episodes=80, horizon=8
    )
    assert asked <= set(range(16))
    assert len(asked) > 5
    assert report.returns[-1] == 1


def test_a_box_action_can_be_divided():
    taken = set()
    env = TransformAction(gymnasium.make("Pendulum-v1"), lambda action: taken.add(action.item()) or action, None)
    sightline.run(env=env, agent={"kind": "random"}, episodes=1, actions=5)
    assert taken == {-2, -1, 0, 1, 2}


def seeing(space, name="MountainCar-v0"):
    return TransformObservation(gymnasium.make(name), lambda _: space.sample(), space)


@pytest.mark.parametrize(
    ("env", "options", "words"),
    [
        (seeing(Box(0, 255, (84, 84, 3), np.uint8)), {}, "images"),
        (seeing(Box(-np.inf, np.inf, (2,))), {}, "Give bounds"),
        (seeing(Tuple([Discrete(2), Text(3)])), {}, r"must be numbers.*These have Text\([^)]*\)\.$"),
        (seeing(MultiDiscrete([3, 3]), "Pendulum-v1"), {"metric": "euclid"}, "give bounds"),
        (gymnasium.make("MountainCar-v0"), {"agent": {"kind": "metric-e3", "model": "sensor"}}, "sensor"),
        (gymnasium.make("MountainCar-v0"), {"agent": {"kind": "metric-e3", "reset": False}}, "agent.reset"),
        (gymnasium.make("MountainCar-v0"), {"horizon": 201}, "at most"),
        (gymnasium.make("MountainCar-v0"), {"reward_range": (1, 0)}, "lower to a higher"),
        (gymnasium.make("MountainCar-v0"), {"metric": {"kind": "geodesic"}}, "geodesic"),
        (gymnasium.make(CLIFF), {}, "give horizon"),
        (type(gymnasium.make("MountainCar-v0").unwrapped)(), {"horizon": 5}, "give reward_range"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(env, options, words):
    with pytest.raises(ValueError, match=words):
        sightline.run(env=env, **options)


def test_a_reward_out_of_range_or_an_exception_stops_the_run_with_its_results():
    with pytest.raises(sightline.RunError, match=r"paid -100.0, which is outside reward_range=\(-1.0, 0.0\)"):
        sightline.run(env=gymnasium.make(CLIFF), agent={"kind": "random"}, horizon=50, reward_range=(-1, 0))

    class Breaking(gymnasium.Wrapper):
        resets = 0

        def reset(self, **options):
            self.resets += 1
            assert self.resets < 3
            return super().reset(**options)

    with pytest.raises(sightline.RunError) as caught:
        sightline.run(env=Breaking(gymnasium.make("MountainCar-v0")), agent={"kind": "random"})
    assert list(caught.value.report.returns) == [-200, -200]
    assert traceback.extract_tb(caught.value.__cause__.__traceback__)[-1].name == "reset"


def test_a_time_limit_of_your_own_is_the_horizon_and_numpy_values_are_taken():
    env = TimeLimit(type(gymnasium.make("MountainCar-v0").unwrapped)(), 3)
    report = sightline.run(env=env, agent="random", episodes=2, seed=np.int64(3), reward_range=np.array([-1, 0]))
    assert list(report.returns) == [-3, -3]


def test_an_environment_is_reset_once_for_each_episode_and_first_with_the_seed():
    seeds = []

    class Watched(gymnasium.Wrapper):
        def reset(self, *, seed=None, options=None):
            seeds.append(seed)
            return super().reset(seed=seed, options=options)

    sightline.run(env=Watched(gymnasium.make("FrozenLake-v1")), agent="random", reward_range=(0, 1), episodes=3, seed=7)
    assert seeds == [7, None, None]
