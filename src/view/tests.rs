use serde_json::{Value, json};

use super::*;
use crate::{Example, Run, testing};

fn settle(session: &mut Session, steps: usize) -> Snapshot {
    session.seek(steps);
    while session.work() {}
    session.snapshot()
}

/// What a snapshot shows of its moment, as against what it says is new.
fn moment(snapshot: &Snapshot) -> Value {
    let scene = &snapshot.scene;
    let (routes, counts) =
        ([&scene.path, &scene.explore_route, &scene.exploit_route], [scene.viewpoints.shown, scene.centres.shown]);
    json!([snapshot.sentence, snapshot.figures, snapshot.card, routes, counts, scene.heat])
}

#[test]
fn scrubbing_back_shows_what_was_shown_then_and_looking_changes_nothing() {
    for (name, episodes) in [("gallery", "6"), ("one-life", "4"), ("optimism", "30")] {
        let experiment = Example::named(name).unwrap().experiment().with("episodes", episodes).unwrap();
        let mut session = Session::new(experiment.clone());
        session.show(Layers { value: true, exploit: true });
        let first_time = [0, 1, 64, 100].map(|steps| (steps, moment(&settle(&mut session, steps))));
        let end = settle(&mut session, usize::MAX);
        let report = Run::new(&experiment).finish().unwrap();
        assert_eq!(end.digest, Some(report.digest));
        assert_eq!(end.charts[0].series.first().map(|series| series.points.last().unwrap().y), report.regret);
        for (steps, shown) in first_time.into_iter().rev() {
            assert!(moment(&settle(&mut session, steps)) == shown, "{name} differs at step {steps}");
        }
    }
}

#[test]
fn a_large_maze_runs_while_its_bracket_is_still_open() {
    let mut rows = vec![".".repeat(300); 300];
    rows[0].replace_range(..1, "S");
    rows[299].replace_range(299.., "G");
    let mut session = Session::new(testing::experiment(json!({"world": {"rows": rows}})));
    session.seek(10);
    (0..10).for_each(|_| assert!(session.work()));
    let snapshot = session.snapshot();
    assert_eq!((snapshot.cursor, snapshot.charts[0].status.as_str()), (10, "lower bound, tightening"));
}

#[test]
fn the_sentence_gives_the_live_numbers() {
    let document = json!({"world": {"rows": ["S.......G"], "moves": 2}, "horizon": 20});
    let mut session = Session::new(testing::experiment(document));
    assert!(settle(&mut session, 0).sentence.text.starts_with("**Moving at random.**"));
    let text = settle(&mut session, 1).sentence.text;
    assert_eq!(text, "**Exploring.** Unknown ground is 3 steps away: the plan has V_explore = 0.84, above ε = 0.1.");
    assert!(settle(&mut session, 45).sentence.text.starts_with("**Halted.** V_explore = 0.00 is not above ε = 0.1"));
}
