"""Runs in our worlds, with our agents and with Python's."""

import io
import json
import math
import pickle
import re
import signal
import subprocess
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import sightline

ENDLESS = {"world": {"kind": "oil"}, "episodes": 1_000_000}


class RandomTwin:
    def __init__(self, context):
        self.context = context

    def act(self, state, step):
        return self.context.random_action()


class TableTwin:
    """Algorithm 1 of the UCRL-FA paper, with ties going to the first action."""

    def __init__(self, context):
        self.horizon, self.actions = context.horizon, context.actions
        self.seen, self.outcomes, self.best = {}, {}, {}

    def cap(self, step):
        return 1 if step == self.horizon - 1 else self.horizon

    def q(self, state, step, action):
        if (state, action) not in self.outcomes:
            return self.cap(step)
        reward, following = self.outcomes[state, action]
        later = 0 if step == self.horizon - 1 else self.best.get((following, step + 1), self.cap(step + 1))
        return min(self.cap(step), reward + later)

    def act(self, state, step):
        values = [self.q(rounded(state), step, action) for action in range(self.actions)]
        return next(action for action, value in enumerate(values) if value >= max(values) - 1e-5)

    def observe(self, experience):
        self.seen[rounded(experience.state), experience.action] = experience.reward, rounded(experience.next)
        if experience.step == self.horizon - 1:
            self.outcomes = dict(self.seen)
            for step in reversed(range(self.horizon)):
                for state, _ in self.outcomes:
                    self.best[state, step] = max(self.q(state, step, action) for action in range(self.actions))


def rounded(state):
    return tuple(round(coordinate, 6) for coordinate in state)


def test_the_package_is_the_installed_one_with_its_types_and_a_small_widget():
    assert Path(__file__).parents[1] not in Path(sightline.__file__).parents
    package = files("sightline")
    assert all((package / name).is_file() for name in ["py.typed", "_core.pyi"])
    assert len((package / "widget.js").read_bytes()) < 5_000_000
    assert all(getattr(sightline, name).__doc__ for name in sightline.__all__)


@pytest.mark.parametrize("name", [example.name for example in sightline.examples()])
def test_every_example_has_the_command_lines_digest(name, command_line):
    # The Rust tests replay these links. Running each again here would mostly be a wait for its optimum.
    stored = [line.split("\t") for line in (Path(__file__).parents[2] / "tests/links.tsv").read_text().splitlines()]
    digests = [
        digest for label, digest, link in stored if label == name and sightline.show(link) == sightline.show(name)
    ]
    expected = digests[0] if digests else json.loads(command_line("run", name, "--json"))["digest"]
    assert sightline.run(name).digest == expected


@pytest.mark.parametrize("name", ["gallery", "one-life", "door-closes", "ambulance"])
def test_a_report_has_the_command_lines_figures(name, command_line):
    expected = json.loads(command_line("run", name, "--json"))
    report = pickle.loads(pickle.dumps(sightline.run(name)))
    assert report.optimum == sightline.Optimum(**expected.pop("optimum"))
    assert {name: measured._asdict() for name, measured in report.measures.items()} == expected.pop("measures")
    for field, value in expected.items():
        np.testing.assert_equal(getattr(report, field), value, field)
    assert (
        report.link("https://example.org/#old") == command_line("link", name, "--base", "https://example.org/").strip()
    )
    assert ElementTree.fromstring(report.svg()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("twin", "source"),
    [
        (RandomTwin, {"world": {"rows": ["S.?.", "..#G"], "move_noise": 0.2}, "agent": {"kind": "random"}}),
        (RandomTwin, {"world": {"kind": "oil"}, "agent": {"kind": "random"}}),
        (
            TableTwin,
            {"world": {"rows": ["S.#", "..G"], "moves": 4}, "agent": {"kind": "ucrl-tabular", "ties": "first"}},
        ),
    ],
)
def test_a_twin_gives_the_built_in_agents_digest_and_its_link_replays(twin, source, command_line):
    built_in = sightline.run(source, episodes=15)
    own = sightline.run(source, agent=twin, episodes=15)
    assert (own.digest, own.regret) == (built_in.digest, built_in.regret)
    assert json.loads(command_line("run", own.link(), "--json"))["digest"] == own.digest
    assert sightline.show(own.link())["agent"]["name"] == twin.__name__


def test_a_python_metric_gives_the_built_in_ones_run(room):
    source = room | {"agent": {"kind": "ucrl-fa"}}
    own = sightline.run(source, metric=lambda a, b: np.abs(a - b).sum())
    assert own.digest == sightline.run(source, metric={"kind": "manhattan"}).digest
    assert sightline.run(own.link()).digest == own.digest


@pytest.mark.parametrize("agent", ["ucrl-fa", RandomTwin])
def test_the_link_of_a_python_metric_shows_no_other_metrics_cover(room, agent, command_line):
    own = sightline.run(room, agent=agent, metric=lambda a, b: np.abs(a - b).sum())
    summary = command_line("run", own.link())
    assert own.digest in summary
    assert "Metric not recorded" in summary
    assert not re.search(r"\bCover\b", summary)
    assert "Cover" in command_line("run", sightline.run(room, agent=agent).link())


def test_a_context_measures_the_states_that_it_has_shown_and_no_others(room):
    contexts, states = [], set()

    class Walker(RandomTwin):
        def observe(self, experience):
            contexts.append(self.context)
            states.add(experience.next)

    sightline.run(room, agent=Walker, metric={"kind": "euclid"})
    context, (first, *others) = contexts[0], sorted(states)
    assert (context.actions, context.range, context.horizon, context.episodes) == (4, None, 12, 20)
    assert context.distances(list(first), others) == pytest.approx([math.dist(first, other) for other in others])
    assert context.pair_distance((first, 0), (first, 1)) == math.inf
    with pytest.raises(ValueError, match="has not shown"):
        context.distance(first, (0.123, 0.456))


def test_a_context_is_refused_on_another_thread_and_can_be_freed_there(room):
    kept = []
    sightline.run(room, agent=lambda context: kept.append(context) or RandomTwin(context))
    with ThreadPoolExecutor(2) as pool:
        with pytest.raises(ValueError, match="thread of its run"):
            pool.submit(kept[0].random).result()
        pool.submit(kept.clear).result()
        digests = set(pool.map(lambda _: sightline.run(room, agent=RandomTwin).digest, range(20)))
    assert digests == {sightline.run(room, agent="random").digest}


def test_an_exception_keeps_its_traceback_and_the_results_so_far(room):
    class Faulty(RandomTwin):
        def observe(self, experience):
            return 1 / (experience.episode != 3)

    with pytest.raises(sightline.RunError, match="after 37 steps. ZeroDivisionError") as caught:
        sightline.run(room, agent=Faulty)
    assert traceback.extract_tb(caught.value.__cause__.__traceback__)[-1].name == "observe"
    report = pickle.loads(pickle.dumps(caught.value)).report
    whole = sightline.run(room, agent=RandomTwin, episodes=3)
    assert (list(report.returns), report.regret, report.link(name="x")) == (
        list(whole.returns),
        whole.regret,
        whole.link(name="x"),
    )


@pytest.mark.parametrize(
    ("plugins", "words"),
    [
        ({"agent": lambda context: None}, "needs a method act"),
        (
            {"agent": lambda context: type("A", (), {"act": lambda *_: "left"})()},
            "must be a number, and not 'left'",
        ),
        ({"agent": lambda context: type("A", (), {"act": lambda *_: 4})()}, "whole number from 0 to 3, not 4"),
        ({"metric": lambda a, b: -1}, "must be 0 or more"),
        ({"metric": lambda a, b: a[2]}, "IndexError"),
    ],
)
def test_a_faulty_part_is_named(room, plugins, words):
    with pytest.raises(sightline.RunError, match=words):
        sightline.run(room, **plugins)


def test_a_source_can_be_any_file_as_people_save_it(room, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for encoding in ["utf-8", "utf-8-sig", "utf-16"]:
        Path("room.json").write_text(json.dumps(room, indent=1), encoding, newline="\r\n")
        Path("maze.txt").write_text("#####\n#S.G#\n#####\n", encoding, newline="\r\n")
        assert sightline.show("room.json") == sightline.show(Path("room.json")) == sightline.show(room)
        assert sightline.show("maze.txt")["world"]["rows"] == ["#####", "#S.G#", "#####"]
    assert sightline.show(json.dumps(room)) == sightline.show("https://example.org/" + sightline.link(room))
    assert sightline.show(["#####", "#S.G#", "#####"]) == sightline.show("maze.txt")
    with pytest.warns(UserWarning, match="start"):
        assert sightline.import_maze(np.array([[0, 1, 0], [0, 0, 0]]), wall=1)["world"]["rows"][0][1] == "#"
    assert sightline.import_maze("#####\n#S.G#\n#####", goals=[(2, 1)])["world"]["rows"][1] == "#SG.#"


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        ("galery", ValueError, "gallery"),
        ("missing.json", FileNotFoundError, "missing.json"),
        ("#v1.broken", ValueError, "link"),
        ({"world": {"rows": ["S.G"]}, "epsiodes": 3}, ValueError, "episodes"),
        ({"world": {"rows": ["S.G"]}, "agent": RandomTwin}, TypeError, "only data"),
        ({"world": {"rows": ["S.G"]}, "agent": RandomTwin(None)}, TypeError, "class, RandomTwin, and not an instance"),
        ({"rows": ["S.G"]}, ValueError, "needs a world"),
        ("CartPole-v1", TypeError, "env=env"),
        (7, TypeError, "not int"),
    ],
)
def test_a_bad_source_is_refused_with_its_cause(source, error, words):
    with pytest.raises(error, match=words):
        sightline.run(source)


# A signal that came before the long part would stop the program, and prove nothing. With so long a switch interval, the
# thread that sends it cannot run until the core, or a study's wait for its threads, has released the GIL.
CTRL_C_DURING_THE_CALL = """
import os, signal, sys, threading
import sightline

is_called = threading.Event()

def watch(frame, event, function):
    name = function.__qualname__ if event == "c_call" else frame.f_code.co_name
    if (event, name) in [("c_call", "run"), ("call", "as_completed"), ("c_call", "Experiment.optimum")]:
        is_called.set()

def interrupt():
    is_called.wait()
    os.kill(os.getpid(), signal.SIGINT)

sys.setswitchinterval(1000)
threading.Thread(target=interrupt, daemon=True).start()
sys.setprofile(watch)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a POSIX signal.")
@pytest.mark.parametrize(
    "call",
    [
        f"sightline.run({ENDLESS})",
        f"sightline.study({ENDLESS} | {{'entries': [{{}}], 'seeds': [1, 2, 3]}})",
        # The search for this optimum is long.
        "sightline.make('gallery', horizon=100_000, move_noise=0.3).optimum",
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    program = CTRL_C_DURING_THE_CALL + call
    python = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60, check=False)
    assert "KeyboardInterrupt" in python.stderr


def test_a_long_run_shows_progress_and_lets_other_threads_work(monkeypatch):
    bar_shows = threading.Event()

    class Terminal(io.StringIO):
        def write(self, text):
            if "episode" in text:
                bar_shows.set()
            return super().write(text)

    monkeypatch.setattr(sys, "stderr", Terminal())

    # The run never ends by itself, so this thread gets here only if the GIL is released.
    def interrupt_once_the_bar_shows():
        bar_shows.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt_once_the_bar_shows, daemon=True).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        sightline.run(ENDLESS)
    assert len(caught.value.report.returns) > 0
