"""Cameras, embeddings, the metric's report and Q*."""

import io
import json
import math
import os
import subprocess
import sys
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import sightline

ROWS = ["S..#..G", "...#...", "......."]
MAZE = {"world": {"rows": ROWS, "moves": 4}, "agent": {"kind": "ucrl-realtime"}, "episodes": 30}


def test_an_array_of_the_cells_own_coordinates_is_euclid():
    vectors = sightline.sites(MAZE)
    assert vectors.shape == (19, 2)
    report = sightline.run(MAZE, metric=vectors)
    assert report.digest == sightline.run(MAZE, metric="euclid").digest == sightline.run(report.link()).digest
    with pytest.raises(ValueError, match="18 vectors, and the world has 19 open cells"):
        sightline.run(MAZE, metric=vectors[1:])


@pytest.mark.parametrize("name", ["camera", "curiosity", "oil-network"])
def test_digests_are_the_command_lines(name):
    link = sightline.link(sightline.show(name) | {"episodes": 30})
    printed = subprocess.check_output([os.environ["SIGHTLINE"], "run", link, "--json"])
    assert sightline.run(link).digest == json.loads(printed)["digest"]


def test_each_fit_sees_the_runs_own_steps_and_becomes_a_change():
    seen = []

    def fit(steps):
        seen.append(steps)
        return sightline.sites(MAZE) * len(seen)

    report = sightline.run_refitting(MAZE, fit, every=10)
    assert [change["episode"] for change in sightline.show(report.link())["changes"]] == [11, 21]
    assert [steps.episode[-1] for steps in seen] == [9, 19]
    assert (report.trajectory().action[: len(seen[1])] == seen[1].action).all()
    assert report.digest != sightline.run(MAZE).digest


@pytest.mark.parametrize("agent", ["ucrl-realtime", "kernel-ucbvi", "metric-e3"])
def test_a_refitted_run_is_the_run_of_its_link(agent):
    noisy = MAZE | {"world": MAZE["world"] | {"slip": 0.2}, "agent": {"kind": agent}}
    report = sightline.run_refitting(noisy, lambda steps: sightline.sites(MAZE) * len(steps) / 100, every=7)
    assert report.digest == sightline.run(report.link()).digest


def test_a_long_report_says_so_in_a_terminal(monkeypatch):
    has_said = threading.Event()

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if "Judging the metric" in text:
                has_said.set()
            return super().write(text)

    def patient(a, b):
        assert has_said.wait(60)
        return math.dist(a, b)

    monkeypatch.setattr(sys, "stderr", Terminal())
    assert sightline.metric_report(MAZE, patient).packing > 0


def test_a_function_is_never_asked_about_a_point_inside_a_wall():
    asked = []

    def ruler(a, b):
        asked.extend([a, b])
        return math.dist(a, b)

    sightline.run(MAZE, agent={"kind": "metric-e3", "model": "learned"}, metric=ruler, episodes=3)
    assert asked
    assert all(0 < x < 7 and 0 < y < 3 and ROWS[int(y)][int(x)] != "#" for x, y in asked)


def test_metrics_are_judged_side_by_side():
    reports = sightline.compare_metrics(MAZE, {"mine": sightline.sites(MAZE), "ruler": "euclid", "<sight>": "sight"})
    assert reports["mine"].lipschitz == reports["ruler"].lipschitz
    assert (reports["<sight>"].lipschitz, reports["ruler"].lipschitz_is) == (math.inf, "exact")
    assert reports["<sight>"].triangle_violations > 0 == reports["mine"].triangle_violations
    assert "∞ (exact)" in repr(reports)
    assert "&lt;sight&gt;" in reports._repr_html_()


def test_a_function_is_judged_and_what_it_raises_comes_through():
    cliff = {"world": {"kind": "gridworld"}}
    assert sightline.metric_report(cliff, math.dist).lipschitz == sightline.metric_report(cliff, "euclid").lipschitz
    with pytest.raises(ZeroDivisionError):
        sightline.metric_report(cliff, lambda a, b: 1 / 0)


def test_q_star_is_exact_in_a_table_and_bracketed_off_the_lattice():
    cliff = {"world": {"kind": "gridworld"}}
    q = sightline.q_star(cliff, [[0, 3]])
    assert q.is_exact
    assert q.lower.tolist() == [[-113, -14, -14, -13]]
    free = {"world": {"rows": ROWS}}
    q = sightline.q_star(free)
    assert not q.is_exact
    assert q.lower[0].max() - 1e-9 <= sightline.run(free).optimum.lower <= q.upper[0].max() + 1e-9
    with pytest.raises(ValueError, match="not a state"):
        sightline.q_star(free, [[3.5, 0.5]])


def test_an_environment_gives_the_picture_as_its_observation():
    env = gymnasium.make("sightline/Maze-v0", rows=ROWS, observation="picture")
    check_env(env.unwrapped, skip_render_check=True)
    first, _ = env.reset()
    assert first.shape == (96,)
    # The first ray goes east, half a gap to the south, and meets the wall two and a half cells on.
    assert first[2] == pytest.approx(2.5 / math.cos(math.pi / 32))
    assert not np.allclose(env.step(0)[0], first)
    assert len(sightline.run(env=env, agent="dqn", episodes=2).returns) == 2
    bare = MAZE | {"metric": {"kind": "camera", "walls": "bare", "rays": 8}}
    assert sightline.make(bare, observation="picture").reset()[0].shape == (8,)


def test_a_studys_entries_take_names_and_arrays_as_run_does():
    metrics = [sightline.sites(MAZE) * [1, 3], "euclid"]
    entries = [{"agent": "ucrl-realtime", "metric": metric} for metric in metrics]
    study = sightline.Study({"world": MAZE["world"], "episodes": 30, "seeds": 1, "entries": entries})
    digests = [study.report(run).digest for run in study.runs()]
    assert digests == [sightline.run(MAZE, metric=metric).digest for metric in metrics]
    assert digests[0] != digests[1]
