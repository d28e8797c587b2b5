//! A measure is declared once, and then shows everywhere.

use serde_json::json;

use super::{MEASURES, Optima, curves};
use crate::homework::Task;
use crate::study::{Results, Study};
use crate::view::RunView;
use crate::{Run, plot, testing};

fn river(agents: &[&str], episodes: usize) -> Results {
    let entries: Vec<_> = agents.iter().map(|kind| json!({"agent": {"kind": kind}})).collect();
    let document =
        json!({"world": {"kind": "river-swim"}, "entries": entries, "episodes": episodes, "seeds": [1, 2, 3, 4]});
    Study::from_json(&document.to_string()).unwrap().perform_all()
}

#[test]
fn every_measure_is_in_reports_figures_charts_studies_files_and_tasks() {
    let mut results = river(&["psrl"], 30);
    let experiment = results.study.experiment(0).unwrap();
    let report = Run::new(&experiment).finish().unwrap();
    let mut view = RunView::new(experiment.clone());
    view.seek(usize::MAX);
    while view.work() {}
    let snapshot = view.snapshot();
    let column = |csv: String, name: &str| -> Vec<String> {
        let mut rows = csv.lines().map(|line| line.split(',').collect::<Vec<_>>());
        let place = rows.next().unwrap().iter().position(|&heading| heading == name).expect(name);
        rows.map(|row| row[place].into()).collect()
    };
    for measure in MEASURES {
        let measured = report.measures[measure.name];
        assert!(!json!(report)[measure.name].is_null(), "{}", measure.name);
        assert_eq!(snapshot.scores.as_ref().unwrap()[measure.name], measured);
        let figure =
            json!({"label": measure.label, "value": measure.with_precision(measured, ""), "help": measure.help});
        assert!(snapshot.figures.iter().any(|shown| json!(shown) == figure), "{figure}");
        let each: Vec<f64> =
            column(results.runs_csv(), measure.name).iter().map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(each[0], measured.value);
        assert_eq!(results.rows()[0].measures[measure.name].interval.mean, each.iter().sum::<f64>() / 4.0);
        assert!(results.markdown().contains(&measure.mean_in_words()));
        results.rank_by(measure.name).unwrap();
        assert!(plot::of_study(&results, false).next().unwrap().svg.contains(measure.curve[1]));
        let goal = json!({"may_change": ["seed"], "goal": {"figure": measure.name, "over": measured.value - 1.0}});
        let verdict = Task::resolve(&goal, &experiment).unwrap().judge(&experiment, Some(&report.measures));
        assert_eq!((verdict.figure, verdict.is_met), (Some(measured.value), Some(true)));
    }
    for measure in curves() {
        let last = report.curves()[measure.curve[0]][29];
        assert_eq!(column(results.episodes_csv(), measure.curve[0])[29], last.to_string());
        let ends_there = |chart: &crate::display::Chart| chart.series.first()?.points.last().map(|it| it.y == last);
        // One run's first episode is a figure, and only a study charts it.
        assert!(
            measure.summary == super::Summary::First
                || snapshot.charts.iter().any(|chart| ends_there(chart) == Some(true)),
            "{}",
            measure.name
        );
    }
}

#[test]
fn four_seeds_tell_psrl_from_ucbvi_in_a_studys_table() {
    let results = river(&["psrl", "ucbvi"], 1000);
    let [psrl, ucbvi] = [0, 1].map(|entry| results.rows()[entry].measures["expected_regret"].interval);
    assert!(psrl.mean + psrl.error.unwrap() < ucbvi.mean - ucbvi.error.unwrap(), "{psrl}, {ucbvi}");
    assert!(results.markdown().contains(&format!("**{psrl}**")));
    assert_eq!(results.standings(0)[0].beats[1], Some(1.0));
}

#[test]
fn a_stored_outcome_with_only_its_total_keeps_that_and_is_charted_by_regret() {
    let fresh = river(&["psrl"], 30);
    let mut stored = Results::new(fresh.study.clone());
    for outcome in fresh.outcomes() {
        let mut fields = json!(outcome);
        fields.as_object_mut().unwrap().retain(|name, _| !["readings", "has_exact_optimum"].contains(&&name[..]));
        stored.add(serde_json::from_value(fields).unwrap()).unwrap();
    }
    let [kept, all] = [&stored, &fresh].map(|results| results.rows().remove(0).measures);
    assert!(kept.iter().all(|(name, mean)| json!(mean) == json!(all[name])));
    assert!(all.keys().filter(|name| !kept.contains_key(*name)).eq(["best_action", "coverage"]));
    assert_eq!([&fresh, &stored].map(|results| results.leading(0..1).name), ["expected_regret", "regret"]);
    // It is run again only if a measure that it lacks is wanted.
    assert!(stored.missing().is_empty());
    stored.rank_by("coverage").unwrap();
    assert_eq!(stored.missing().len(), 4);
}

#[test]
fn a_search_that_was_interrupted_can_be_finished_on_another_thread() {
    let experiment = testing::experiment(json!({"world": {"rows": ["S.#..", "....G"]}}));
    let optima = Optima::default();
    assert!(optima.find_unless(&experiment, || Err(())).is_err());
    let found = std::thread::scope(|scope| scope.spawn(|| optima.find(&experiment)[0].optimum).join().unwrap());
    assert_eq!(found, experiment.optimum());
}
