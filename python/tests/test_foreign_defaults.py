"""With default settings, our agents learn Gymnasium's worlds, or say why they cannot."""

import warnings

import gymnasium
import pytest
from gymnasium.spaces import Discrete
from gymnasium.wrappers import NormalizeObservation, TimeLimit, TransformObservation, TransformReward

import sightline

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


class Arms(gymnasium.Env):
    observation_space = Discrete(1)
    action_space = Discrete(3)

    def __init__(self, ends=True):
        self.ends = ends

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        return 0, {}

    def step(self, action):
        return 0, float(self.np_random.random() < [0.1, 0.3, 0.9][action]), self.ends, False, {}


class Hidden(gymnasium.Env):
    """A lake that does not show its table."""

    def __init__(self):
        lake = gymnasium.make("FrozenLake-v1").unwrapped
        self.observation_space, self.action_space = lake.observation_space, lake.action_space
        self.reset, self.step = lake.reset, lake.step


@pytest.mark.parametrize("agent", [{}, {"plain": True, "epsilon": 0.01}, {"initial_value": 1}, {"hope": 1}])
def test_q_learning_solves_the_cliff(agent):
    cliff = gymnasium.make("CliffWalking-v1")
    report = sightline.run(env=cliff, agent={"kind": "q-learning", **agent}, horizon=30)
    assert sorted(report.returns[-21:])[10] == -13


def test_q_learning_is_optimistic_where_every_step_pays():
    lake = gymnasium.make("FrozenLake-v1", desc=["SFFFFG"], is_slippery=False)
    paying = TransformReward(TimeLimit(lake, 30), lambda reward: 1 if reward else -0.5)
    report = sightline.run(env=paying, agent="q-learning", reward_range=(-0.5, 1), episodes=300)
    assert sorted(report.returns[-21:])[10] == -1


@pytest.mark.parametrize("agent", ["ucb", "thompson", None])
def test_bandit_agents_take_a_bandit(agent):
    def late_mean(env, **options):
        return sightline.run(env=env, agent=agent, reward_range=(0, 1), **options).returns[-300:].mean()

    assert late_mean(Arms()) > 0.8
    assert late_mean(Arms(), horizon=5) > 0.8
    assert late_mean(Arms(ends=False), horizon=10) > 8
    assert late_mean(gymnasium.make("sightline/Bandit-v0")) > 0.8


@pytest.mark.parametrize("agent", ["ucb", "thompson", "epsilon-greedy", None])
def test_bandit_agents_need_no_reward_range(agent):
    assert sightline.run(env=Arms(), agent=agent).returns[-300:].mean() > 0.8
    normal = gymnasium.make("sightline/Bandit-v0", means=[-3, 4, 1], deviation=1)
    assert sightline.run(env=normal, agent=agent).returns[-300:].mean() > 3.3


def test_with_no_reward_range_the_default_agent_still_crosses_the_slippery_lake():
    assert sightline.run(env=TimeLimit(Hidden(), 100)).returns[-300:].mean() > 0.4


@pytest.mark.parametrize("agent", ["q-learning", "sarsa", "dyna-q"])
def test_a_table_of_values_takes_whatever_a_wrapper_pays(agent):
    lake = gymnasium.make("FrozenLake-v1", desc=["SFFG"], is_slippery=False)
    dearer = TransformReward(lake, lambda reward: 20 * reward - 1)
    assert sorted(sightline.run(env=dearer, agent=agent, episodes=300).returns[-21:])[10] == 17


def test_a_table_tells_the_reward_range():
    class Own(gymnasium.Env):
        def __init__(self):
            cliff = gymnasium.make("CliffWalking-v1").unwrapped
            self.observation_space, self.action_space, self.P = cliff.observation_space, cliff.action_space, cliff.P
            self.reset, self.step = cliff.reset, cliff.step

    assert sightline.run(env=Own(), agent="ucrl-tabular", episodes=150, horizon=20).returns[-1] == -13


@pytest.mark.parametrize("agent", [None, "r-max"])
def test_the_default_agent_and_r_max_learn_blackjack(agent):
    # Random play loses about 0.4 a hand.
    assert sightline.run(env=gymnasium.make("Blackjack-v1"), agent=agent).returns[-2000:].mean() > -0.2


@pytest.mark.parametrize("options", [{}, {"noisy": True}])
def test_the_default_agent_crosses_the_slippery_lake(options):
    for lake in [gymnasium.make("FrozenLake-v1"), TimeLimit(Hidden(), 100)]:
        assert sightline.run(env=lake, reward_range=(0, 1), **options).returns[-300:].mean() > 0.55


def test_a_larger_lake_gets_more_episodes():
    assert sightline.run(env=gymnasium.make("FrozenLake8x8-v1")).returns[-300:].mean() > 0.55


def test_an_agent_that_assumes_no_chance_says_so_when_it_meets_some():
    with pytest.warns(UserWarning, match="always has the same outcome"):
        sightline.run(env=gymnasium.make("FrozenLake-v1"), agent="ucrl-fa", episodes=20)
    with pytest.warns(UserWarning, match="m = 1.*noisy=True"):
        sightline.run(env=Hidden(), agent="r-max", episodes=20, horizon=20, reward_range=(0, 1))
    with pytest.warns(UserWarning, match="depend on chance"):
        assert sightline.run({"world": {"kind": "river-swim"}}, agent="ucrl-tabular").caution
    assert sightline.run(env=gymnasium.make("FrozenLake-v1", is_slippery=False), episodes=20).caution is None


def test_cart_poles_bounds_are_not_put_on_other_observations():
    pole = gymnasium.make("CartPole-v1")
    for wrapped in [NormalizeObservation(pole), TransformObservation(pole, lambda seen: 9 * seen, None)]:
        with pytest.raises(ValueError, match="Give bounds"):
            sightline.run(env=wrapped, agent="random", episodes=3)
    assert sightline.run(env=TransformReward(pole, lambda reward: reward / 2), agent="random", episodes=3).steps > 20


def test_observations_are_not_clamped_in_silence():
    class Louder(gymnasium.Wrapper):
        def step(self, action):
            seen, *rest = super().step(action)
            return 50 * seen, *rest

    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        sightline.run(env=Louder(gymnasium.make("CartPole-v1")), agent="random", episodes=3)
    assert any("out of bounds" in str(warning.message) for warning in said)
