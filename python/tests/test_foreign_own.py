"""Your own agents, and studies, in Gymnasium's worlds, whatever numbers those observe."""

import pickle
import threading
from collections import defaultdict

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Dict, Discrete, MultiBinary, MultiDiscrete, Tuple
from gymnasium.wrappers import TransformObservation

import sightline


class Learner:
    """Q-learning, which finds the goal only if it knows that nothing comes after it."""

    def __init__(self, context):
        self.q = defaultdict(lambda: np.zeros(context.actions))

    def act(self, state, step):
        return self.q[state].argmax()

    def observe(self, seen):
        self.q[seen.state][seen.action] = seen.reward + (0 if seen.terminated else self.q[seen.next].max())


def experiences(choose=lambda context: context.random_action(), source=None, **options):
    seen = []

    class Keeper:
        def __init__(self, context):
            self.act = lambda state, step: choose(context)
            self.observe = seen.append

    return sightline.run(source, agent=Keeper, **options), seen


def lake(**options):
    return gymnasium.make("FrozenLake-v1", **options)


def corridor(space, observe):
    return TransformObservation(lake(desc=["SFFG"], is_slippery=False), observe, space)


def test_your_agent_learns_gymnasiums_cliff_and_ours():
    report = sightline.run(env=gymnasium.make("CliffWalking-v1"), agent=Learner, horizon=50, episodes=100)
    assert (report.title, report.returns[-1]) == ("Learner", -13)
    assert sightline.run("cliff", agent=Learner, episodes=100).returns[-1] == -13


@pytest.mark.parametrize("name", ["FrozenLake-v1", "Blackjack-v1", "CartPole-v1", "Pendulum-v1"])
def test_your_agent_is_told_just_what_the_environment_gave(name):
    report, seen = experiences(env=gymnasium.make(name), episodes=5, horizon=12, seed=3)
    env = gymnasium.make(name, max_episode_steps=12)
    for it in seen:
        if it.step == 0:
            observation = env.reset(seed=None if it.episode else 3)[0]
        assert it.state == tuple(np.ravel(observation))
        action = np.float32([it.action]) if name == "Pendulum-v1" else it.action
        observation, *rest, _ = env.step(action)
        assert (it.next, it.reward, it.terminated, it.truncated) == (tuple(np.ravel(observation)), *rest)
    assert [it.episode for it in seen if it.terminated or it.truncated] == list(range(5))
    steps = report.trajectory()
    for field in ["episode", "step", "state", "action", "reward", "next", "terminated"]:
        assert np.array_equal(getattr(steps, field), [getattr(it, field) for it in seen])


def test_an_episode_that_the_environment_cuts_short_is_truncated_and_not_terminated():
    class Impatient(gymnasium.Wrapper):
        def step(self, action):
            return *super().step(action)[:3], True, {}

    _, seen = experiences(env=Impatient(lake()), episodes=2)
    assert [(it.episode, it.terminated, it.truncated) for it in seen] == [(0, False, True), (1, False, True)]


def test_an_experience_tells_how_it_ended_and_still_has_six_parts():
    world = {"world": {"kind": "gridworld", "rows": ["S.G"]}, "episodes": 1, "horizon": 3}
    assert [(it.terminated, it.truncated) for it in experiences(lambda _: 2, world)[1]][1:] == [(0, 0), (0, 1)]
    last = experiences(lambda _: 0, world)[1][-1]
    assert tuple(last) == (0, 1, (1, 0), 0, -1, (2, 0))
    for copy in [last, pickle.loads(pickle.dumps(last)), last._replace(reward=5)]:
        assert (copy.terminated, copy.truncated) == (True, False)


def test_the_context_measures_an_environments_observations():
    distances = set()

    class Measuring:
        def __init__(self, context):
            self.context = context

        def act(self, state, step):
            return 2

        def observe(self, seen):
            distances.add(self.context.distance(seen.state, seen.next))

    env = corridor(MultiDiscrete([4, 9]), lambda cell: np.array([cell, 2 * cell]))
    sightline.run(env=env, agent=Measuring, metric=lambda a, b: abs(a - b).sum(), episodes=2)
    assert distances == {3}


@pytest.mark.parametrize(
    ("space", "observe", "last", "coverage"),
    [
        (Discrete(4, start=-1), lambda cell: cell - 1, (2,), 1),
        (Tuple([Discrete(2), Discrete(2, start=5)]), lambda cell: (cell // 2, 5 + cell % 2), (1, 6), 1),
        (MultiDiscrete([2, 4], start=[3, 0]), lambda cell: np.array([3, cell]), (3, 3), 0.5),
        (MultiBinary(2), lambda cell: np.array(divmod(cell, 2)), (1, 1), 1),
        (Dict(a=Box(0, 3, (2,), int), b=Discrete(1)), lambda cell: {"b": 0, "a": [cell, 0]}, (3, 0, 0), 0.25),
        (Dict(a=Discrete(4), b=Box(0, 1)), lambda cell: {"a": cell, "b": np.array([0.5])}, (3, 0.5), None),
    ],
)
def test_observations_of_numbers_are_states(space, observe, last, coverage):
    report = sightline.run(env=corridor(space, observe), horizon=5)
    assert report.returns[-20:].mean() > 0.9
    assert tuple(report.trajectory(-1).next[-1]) == last
    assert (None if report.coverage is None else report.coverage[-1]) == coverage


class Chase(gymnasium.Env):
    """Each episode has its own target on a line, and ends there."""

    observation_space = Dict(agent=Discrete(12), target=Discrete(12))
    action_space = Discrete(2)

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.agent, self.target = self.np_random.choice(12, 2, replace=False)
        return {"agent": self.agent, "target": self.target}, {}

    def step(self, action):
        self.agent = min(max(self.agent + 2 * action - 1, 0), 11)
        is_there = self.agent == self.target
        return {"agent": self.agent, "target": self.target}, float(is_there), is_there, False, {}


@pytest.mark.parametrize("reward_range", [None, (0, 1)])
@pytest.mark.parametrize("agent", [None, "q-learning", "sarsa", "dyna-q"])
def test_optimism_does_not_keep_an_agent_from_a_goal_that_ends_the_episode(agent, reward_range):
    assert sightline.run(env=Chase(), horizon=15, agent=agent, reward_range=reward_range).returns[-200:].mean() > 0.9


def test_an_observation_outside_its_space_stops_the_run():
    env = corridor(Tuple([Discrete(2), Discrete(2)]), lambda cell: (0, cell))
    with pytest.raises(sightline.RunError, match=r"observation \(0, 2\), which is not in Tuple"):
        sightline.run(env=env, agent="random")


def test_coverage_counts_the_real_states_with_those_that_end_an_episode():
    report = sightline.run(env=lake(), agent="random", episodes=400)
    steps = report.trajectory()
    visited = [len({0, *steps.next[steps.episode <= episode, 0]}) for episode in range(400)]
    assert list(report.coverage * 16) == visited
    assert visited[-1] == 16


def test_a_study_in_an_environment_has_the_runs_that_run_gives():
    agents = [{"kind": "sarsa"}, {"kind": "r-max"}, Learner]
    document = {"entries": [{"agent": agent} for agent in agents], "episodes": 20, "seeds": 2}
    results = pickle.loads(pickle.dumps(sightline.study(document, env=lake())))
    digests = [sightline.run(env=lake(), agent=it, episodes=20, seed=seed).digest for it in agents for seed in (1, 2)]
    rows = [line.split(",") for line in results.runs_csv().splitlines()[1:]]
    assert [(row[6], row[8]) for row in rows] == [(digest, "") for digest in digests]
    assert results.runs_csv() == sightline.study(document, env=lake).runs_csv()
    assert list(results.curves("coverage"))[2] == "Learner"
    planned = pickle.loads(pickle.dumps(sightline.Study(document, env=lake())))
    assert planned.report(2).digest == digests[4]
    with pytest.raises(sightline.NoLinkError, match="its environment"):
        planned.link()


def test_a_study_sweeps_agents_over_a_continuous_action():
    sweep = {"path": "agent.kind", "values": ["ucrl-fa", "r-max"]}
    document = {"entries": [{}], "sweeps": [sweep], "episodes": 2, "horizon": 5, "seeds": 1}
    assert list(sightline.study(document, env=gymnasium.make("Pendulum-v1")).summary()["runs"]) == [1, 1]


def test_a_study_that_cannot_run_in_its_environment_is_refused_before_it_begins():
    document = {"entries": [{"agent": {"kind": "sarsa"}}, {"agent": {"kind": "r-max"}}]}
    with pytest.raises(ValueError, match="give reward_range"):
        sightline.Study(document, env=gymnasium.make("sightline/Testbed-v0"))
    with pytest.raises(ValueError, match="at most that"):
        sightline.Study(document | {"sweeps": [{"path": "horizon", "values": [5, 500]}]}, env=lake)
    with pytest.raises(TypeError, match="exactly one of a world and env"):
        sightline.Study(document | {"world": {"kind": "oil"}}, env=lake)
    locked = lake()
    locked.lock = threading.Lock()
    with pytest.raises(TypeError, match="Give a function"):
        sightline.Study(document, env=locked)
