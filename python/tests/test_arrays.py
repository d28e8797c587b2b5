"""Curves and trajectories as arrays and frames."""

import json

import numpy as np
import pytest

import sightline

SLIPPERY = {"world": {"kind": "gridworld", "rows": ["S..", ".CG"], "slip": 0.2}, "horizon": 8, "episodes": 12}
AGENTS = {"Q": {"kind": "q-learning"}, "S": {"kind": "sarsa"}}
STUDY = SLIPPERY | {"seeds": 3, "entries": [{"label": label, "agent": agent} for label, agent in AGENTS.items()]}
# Student's 97.5% point, for three seeds.
T = 4.302653


class Walker:
    def __init__(self, context):
        self.act = lambda state, step: context.random_action()


def returns_of(steps):
    return np.bincount(steps.episode, steps.reward)


def test_a_report_has_the_measures_of_exploration(command_line):
    report, printed = sightline.run(SLIPPERY), json.loads(command_line("run", "-", "--json", document=SLIPPERY))
    assert report.first_reward == printed["first_reward"]
    frame = report.frame()
    assert list(frame["episode"]) == list(range(12))
    assert list(frame["return"]) == printed["returns"]
    for name in ("best_action", "coverage"):
        np.testing.assert_array_equal(getattr(report, name), np.array(printed[name], dtype=float))
        np.testing.assert_array_equal(frame[name], getattr(report, name))


def test_a_trajectory_is_the_command_lines_trace(command_line, tmp_path):
    command_line("run", "-", "--trace", tmp_path / "trace", document=SLIPPERY)
    lines = [json.loads(line) for line in (tmp_path / "trace").read_text().splitlines()]
    steps = sightline.run(SLIPPERY).trajectory()
    for name in ("state", "action", "reward", "next"):
        assert getattr(steps, name).tolist() == [line[name] for line in lines]
    assert list(zip(steps.episode + 1, steps.step + 1, strict=True)) == [(it["episode"], it["step"]) for it in lines]
    assert list(steps.terminated) == ["terminated" in line for line in lines]
    assert list(steps.frame()["next_1"]) == [line["next"][1] for line in lines]


def test_a_path_has_each_episode_from_its_start_to_its_end():
    world = {"world": {"kind": "gridworld", "rows": ["SG"]}, "agent": {"kind": "replay", "actions": [0, 0, 2, 0]}}
    report = sightline.run(world, horizon=2, episodes=2)
    np.testing.assert_array_equal(report.trajectory().path[:, 0], [0, 1, np.nan, 0, 0, 1])
    assert report.trajectory(-1).path.tolist() == [[0, 0], [0, 0], [1, 0]]
    with pytest.raises(IndexError, match="no episode 2"):
        report.trajectory(2)


def test_runs_with_your_own_parts_have_trajectories(room):
    one_life = room | {"agent": {"kind": "metric-e3", "reset": False}, "episodes": 4}
    recorder = sightline.Recorder(sightline.make(SLIPPERY))
    for seed in (7, None, None):
        recorder.reset(seed=seed)
        while not any(recorder.step(0)[2:4]):
            pass
    own_metric = sightline.run(one_life, metric=lambda a, b: abs(a - b).sum())
    for report in [sightline.run(SLIPPERY, agent=Walker), own_metric, recorder.report()]:
        assert returns_of(report.trajectory()) == pytest.approx(report.returns)


@pytest.mark.parametrize("measure", ["return", "regret", "coverage"])
def test_a_studys_curve_is_the_mean_of_its_runs_with_students_interval(measure):
    results = sightline.study(STUDY)
    for label, (episode, mean, low, high) in results.curves(measure).items():
        runs = np.array([sightline.run(SLIPPERY, agent=AGENTS[label], seed=seed).curves[measure] for seed in (1, 2, 3)])
        error = T * runs.std(axis=0, ddof=1) / 3**0.5
        assert list(episode) == list(range(12))
        assert np.array([mean, low, high]) == pytest.approx(runs.mean(axis=0) + np.outer([0, -1, 1], error))
    frame = results.frame(measure)
    assert list(frame["entry"]) == ["Q"] * 12 + ["S"] * 12
    assert list(frame["high"][12:]) == list(high)


def test_curves_say_what_they_lack():
    results = sightline.study(STUDY | {"sweeps": [{"path": "agent.epsilon", "values": [0, 0.5]}]})
    assert list(results.curves("best_action", at="agent.epsilon = 0.5")) == ["Q", "S"]
    with pytest.raises(KeyError, match=r"agent\.epsilon = 0"):
        results.curves()
    with pytest.raises(ValueError, match='Did you mean "coverage"'):
        results.frame("coverag")
    with pytest.raises(ValueError, match="No finished run"):
        sightline.study({"world": {"kind": "oil"}, "episodes": 2, "entries": [{}]}).curves("coverage")


def test_an_examples_name_is_its_study():
    planned = sightline.Study("testbed")
    assert (len(planned.runs()), len(planned.report(0).trajectory())) == (6000, 1000)
