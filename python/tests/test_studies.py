"""Studies, with and without an agent from Python."""

import csv
import io
import itertools
import json
import pickle
import sys
import traceback

import numpy as np
import pytest
from joblib import Parallel, delayed

import sightline

STUDY = {
    "world": {"rows": ["S..#.", "....G"], "moves": 4},
    "episodes": 30,
    "seeds": list(range(1, 10)),
    "entries": [{"agent": {"kind": "q-learning"}, "label": "Q"}, {"agent": {"kind": "random"}, "label": "Chance"}],
}


def twin(context):
    class Twin:
        def act(self, state, step):
            return context.random_action()

    return Twin()


def with_entry(**entry):
    return STUDY | {"entries": [*STUDY["entries"], entry]}


def test_a_study_gives_the_command_lines_files(command_line, tmp_path):
    swept = STUDY | {"sweeps": [{"path": "agent.rate", "values": [0.5, 1]}]}
    table = command_line("study", "-", "--out", str(tmp_path), document=swept)
    results = sightline.study(sightline.Study(swept).link())
    assert repr(results).strip() == table.strip()
    files = {"runs.csv": results.runs_csv(), "episodes.csv": results.episodes_csv(), **results.plots()}
    assert {name: (tmp_path / name).read_text() for name in files} == files
    assert list(results.summary()["at"]) == ["agent.rate = 0.5"] * 2 + ["agent.rate = 1"] * 2
    assert results.beats("Q", "Chance", at="agent.rate = 1") == 1


def test_your_agent_joins_on_the_same_seeds_and_has_no_link():
    results = sightline.study(with_entry(label="Mine", agent=twin))
    summary = results.summary().set_index("entry")
    assert summary.loc["Mine"].equals(summary.loc["Chance"])
    assert results.beats("Mine", "Chance") == 0.5
    rows = list(csv.DictReader(io.StringIO(results.runs_csv())))
    mine, chance = ([row for row in rows if row["entry"] == entry] for entry in ("Mine", "Chance"))
    assert [row["digest"] for row in mine] == [row["digest"] for row in chance]
    assert all(row["link"] == "" for row in mine)
    assert all(row["link"] for row in chance)
    assert "Mine" in results.plots()["regret.svg"]
    assert "#s1." not in results.plots()["regret.svg"]
    with pytest.raises(sightline.NoLinkError):
        sightline.Study(with_entry(agent=twin)).link()


def test_the_robust_figures_agree_with_numpy():
    results = sightline.study(with_entry(label="Net", agent={"kind": "net-q"}) | {"seeds": range(1, 23)})
    regrets = {entry: runs["regret"].to_numpy() for entry, runs in results.runs().groupby("entry")}
    for row in results.summary().itertuples():
        assert row.iqm == pytest.approx(np.sort(regrets[row.entry])[5:-5].mean())
        resamples = np.random.default_rng(1).choice(regrets[row.entry], (20_000, 22))
        low, high = np.percentile(np.sort(resamples)[:, 5:-5].mean(axis=1), [2.5, 97.5])
        assert (row.iqm_low, row.iqm_high) == pytest.approx((low, high), abs=0.08 * (high - low) + 1e-9)
    for entry, rival in itertools.permutations(regrets, 2):
        lead = np.round(regrets[rival][:, None] - regrets[entry], 9)
        assert results.beats(entry, rival) == pytest.approx((np.sign(lead).mean() + 1) / 2)


@pytest.mark.parametrize(("seeds", "has_interval"), [(2, False), (13, False), (14, True)])
def test_the_interquartile_mean_has_an_interval_only_where_it_holds(seeds, has_interval):
    summary = sightline.study(with_entry(label="Net", agent={"kind": "net-q"}) | {"seeds": range(seeds)}).summary()
    assert summary["iqm"].notna().all()
    assert (summary[["iqm_low", "iqm_high"]].notna() == has_interval).all(axis=None)


def test_joblib_spreads_a_study_over_processes():
    def make(context):
        return type("Twin", (), {"act": lambda *_: context.random_action()})()

    planned = sightline.Study(with_entry(agent=make))
    outcomes = Parallel(n_jobs=2)(delayed(planned.perform)(run) for run in planned.runs())
    assert planned.results(reversed(outcomes)).runs_csv() == sightline.study(with_entry(agent=twin)).runs_csv()


def test_an_exception_keeps_its_traceback_and_the_runs_so_far():
    made = itertools.count()

    def faulty(context):
        assert next(made) < 2
        return twin(context)

    with pytest.raises(sightline.StudyError, match="AssertionError") as caught:
        sightline.study(with_entry(label="Mine", agent=faulty))
    assert "in faulty" in "".join(traceback.format_exception(caught.value))
    runs = caught.value.results.runs()
    assert list(runs[runs["entry"] == "Mine"]["seed"]) == [1, 2]
    assert len(caught.value.results.missing) >= 7


def test_without_pandas_a_table_is_a_list_of_dicts(monkeypatch):
    results = sightline.study(json.dumps(STUDY))
    records = results.runs().to_dict("records")
    monkeypatch.setitem(sys.modules, "pandas", None)
    assert results.runs() == records


def test_results_can_be_saved_and_take_no_other_studys_outcomes():
    planned = sightline.Study(with_entry(agent=twin))
    outcomes = [planned.perform(run) for run in planned.runs()]
    results = planned.results(outcomes)
    assert pickle.loads(pickle.dumps(results)).runs_csv() == results.runs_csv()
    with pytest.raises(ValueError, match="another study"):
        sightline.Study(with_entry(agent={"kind": "net-q"})).results(outcomes)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("gallery", "A study is a dict"),
        (STUDY | {"seeds": "3"}, "seeds must be a list"),
        (STUDY | {"entries": ["ucrl-fa"]}, "Each of entries"),
        (with_entry(metric=max) | {"sweeps": [{"path": "metric.kind", "values": ["euclid"]}]}, "metric of your own"),
    ],
)
def test_a_bad_study_is_refused_with_its_cause(source, words):
    with pytest.raises(ValueError, match=words):
        sightline.study(source)
