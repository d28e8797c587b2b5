//! The race, its automatic speed, and what is shown for teaching.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Glyph, Play, Race, Snapshot, ViewOptions};
use crate::agent::Trajectory;
use crate::geometry::Point;
use crate::screens::front_door;
use crate::{EXAMPLES, Example, Experiment, Run, testing};

fn settled(race: &mut Race, steps: usize) -> Snapshot {
    race.seek(steps);
    while race.work() {}
    race.snapshot()
}

fn alone(experiment: Experiment, options: ViewOptions) -> Race {
    let mut race = Race::new(vec![experiment]).unwrap();
    race.show(options);
    race
}

fn brief() -> ViewOptions {
    ViewOptions { is_brief: true, ..ViewOptions::default() }
}

fn room() -> Value {
    json!({"rows": ["S...", "....", "...G"], "moves": 4})
}

fn in_world(world: &Value, agent: &Value, episodes: usize) -> Experiment {
    testing::experiment(json!({"world": world, "agent": agent, "horizon": 9, "episodes": episodes}))
}

fn in_room(agent: &Value, episodes: usize) -> Experiment {
    in_world(&room(), agent, episodes)
}

/// Each with the first of three worlds that can take it.
fn every_agent() -> Vec<(Value, Value)> {
    let worlds = [room(), json!({"kind": "bandit"}), json!({"kind": "linear"})];
    let with_world = |agent: Value| {
        let world = worlds.iter().find(|world| testing::agents_in(world).contains(&agent)).unwrap();
        (agent, world.clone())
    };
    testing::agents_with_defaults().into_iter().map(|kind| with_world(json!({"kind": kind.about.name}))).collect()
}

fn opening_lanes() -> Vec<Experiment> {
    front_door::racers(&front_door::opening_race())
        .unwrap()
        .iter()
        .map(|racer| Experiment::from_link(&racer.link).unwrap())
        .collect()
}

#[test]
fn the_automatic_speed_tells_any_agents_story_within_a_minute() {
    let long_runs = every_agent().into_iter().map(|(agent, world)| in_world(&world, &agent, 3000));
    let examples = ["gallery", "optimism", "random-walk", "grid-coarse", "one-life", "deep-sea"];
    for experiment in long_runs.chain(examples.map(|name| Example::named(name).unwrap().experiment())) {
        let title = experiment.title();
        let mut race = alone(experiment, brief());
        let mut tenths = 0;
        while !race.is_at_end() {
            race.play(0.1);
            while race.work() {}
            tenths += 1;
            assert!(tenths != 10 || race.cursor() <= 30, "{title} begins slowly");
        }
        assert!((50..600).contains(&tenths), "{title} takes {tenths} tenths of a second");
    }
}

#[test]
fn the_automatic_speed_lingers_at_the_first_reward_and_hurries_after_the_halt() {
    let mut race = alone(Example::named("gallery").unwrap().experiment(), brief());
    let milestones = settled(&mut race, usize::MAX).milestones;
    let mut steps_in_half_a_second = |from: usize| {
        race.seek(from);
        race.play(0.5);
        race.cursor() - from
    };
    assert_eq!(milestones[0].words, "First reward");
    assert_eq!(steps_in_half_a_second(milestones[0].at), 0);
    assert!(steps_in_half_a_second(500) > 10 * steps_in_half_a_second(10));
}

#[test]
fn milestones_are_where_the_trace_and_the_report_put_them() {
    let experiment = Example::named("gallery").unwrap().experiment();
    let report = Run::new(&experiment).finish().unwrap();
    let first_reward = testing::steps(&experiment).iter().position(|step| step.reward > 0.0).unwrap();
    let good = report.returns.iter().position(|&earned| earned >= 0.95 * report.optimum.lower).unwrap();
    let halt = report.exploration.unwrap().halted_after.unwrap();
    let mut race = alone(experiment, brief());
    assert!(settled(&mut race, first_reward - 1).milestones.is_empty());
    let found: Vec<_> = settled(&mut race, usize::MAX).milestones.iter().map(|found| (found.words, found.at)).collect();
    assert_eq!(
        found,
        [
            ("First reward", first_reward),
            ("Stopped exploring", halt + 1),
            ("Found a near-perfect route", 60 * (good + 1))
        ]
    );
}

#[test]
fn whichever_agent_is_followed_the_opening_curves_part_within_twenty_seconds() {
    for followed in 0..3 {
        let mut race = Race::new(opening_lanes()).unwrap();
        race.show(ViewOptions { is_overview: true, followed: Some(followed), ..brief() });
        while race.work() {}
        race.play(20.0);
        let first = race.snapshot();
        let mut regrets: Vec<_> = first.others.iter().chain([&first]).map(|lane| lane.regret.unwrap()).collect();
        regrets.sort_by(f64::total_cmp);
        assert!(regrets.windows(2).all(|pair| pair[1] - pair[0] > 0.15 * regrets[2]), "{followed}: {regrets:?}");
    }
}

#[test]
fn lanes_keep_one_clock_and_the_digests_of_their_own_runs() {
    let mut race = Race::new(opening_lanes()).unwrap();
    race.seek(usize::MAX);
    while race.work() {
        let first = race.snapshot();
        assert!(first.others.iter().all(|lane| (lane.cursor, lane.baseline) == (first.cursor, first.baseline)));
    }
    let first = race.snapshot();
    for (lane, experiment) in [&first].into_iter().chain(&first.others).zip(opening_lanes()) {
        let report = Run::new(&experiment).finish().unwrap();
        assert_eq!((lane.digest.clone(), lane.regret), (Some(report.digest), report.regret));
    }
    assert!(Race::new(vec![front_door::opening_race(), front_door::empty_trap()]).is_err());
}

#[test]
fn next_decision_visits_each_plan_or_refit_and_previous_decision_goes_back() {
    for (agent, is_planner) in [("metric-e3", true), ("e3", true), ("ucrl-fa", false), ("random", false)] {
        let experiment = in_room(&json!({"kind": agent}), 12);
        let plans: Vec<_> = testing::finished(&experiment).history().log().plans().iter().map(|plan| plan.0).collect();
        let mut race = alone(experiment, brief());
        let mut stops = vec![0];
        while stops[stops.len() - 1] < race.total() {
            stops.extend(race.next_decision(stops[stops.len() - 1]));
            race.work();
        }
        assert!(stops.windows(2).all(|pair| race.previous_decision(pair[1]) == pair[0]), "{agent}");
        if is_planner {
            assert!(
                plans.iter().all(|&time| stops.contains(&(time + usize::from(time > 0 && time % 9 == 0)))),
                "{agent}"
            );
        } else {
            assert_eq!(stops, Vec::from_iter((0..=108).step_by(9)), "{agent}");
        }
    }
}

#[test]
fn every_agent_has_a_listing_with_one_line_lit_at_each_step() {
    for (agent, world) in every_agent() {
        let mut race = alone(in_world(&world, &agent, 20), brief());
        for steps in (0..180).filter(|steps| steps % 9 != 0) {
            let listing = settled(&mut race, steps).listing;
            assert_eq!(listing.iter().filter(|line| line.is_lit).count(), 1, "{agent} at {steps}");
            assert!(listing.iter().all(|line| !line.text.contains('{')), "{agent}");
        }
    }
}

#[test]
fn the_listing_holds_the_numbers_that_decide_the_halt() {
    let mut race = alone(Example::named("gallery").unwrap().experiment(), brief());
    let halt = settled(&mut race, usize::MAX).milestones[1].at;
    let mut lit = |steps| settled(&mut race, steps).listing.into_iter().enumerate().find(|line| line.1.is_lit).unwrap();
    let (exploring, halted) = (lit(43), lit(halt));
    assert_eq!((exploring.0, exploring.1.numbers.as_deref()), (2, Some("0.73 > ε = 0.1, so explore")));
    assert!(halted.0 == 3 && halted.1.numbers.unwrap().starts_with("0.00 ≤ ε = 0.1"));
}

#[test]
fn a_backups_terms_add_up_to_the_q_by_which_the_agent_chose() {
    let mut with_cones = 0;
    for name in ["optimism", "table", "any-heading", "oil", "pendulum", "deep-sea"] {
        let experiment = Example::named(name).unwrap().experiment().with("episodes", "25").unwrap();
        let run = testing::finished(&experiment);
        let horizon = experiment.horizon();
        let mut race = alone(experiment, ViewOptions { shows_algorithm: true, ..brief() });
        for time in (24 * horizon + 1..25 * horizon).step_by(3) {
            let panel = settled(&mut race, time).backup.unwrap();
            let numbers: Vec<f64> = panel.terms.iter().map(|term| term.1.parse().unwrap()).collect();
            let (q, terms) = numbers.split_last().unwrap();
            assert!((q - run.history().chosen_q(time)).abs() < 0.011, "{name} at {time}: {:?}", panel.terms);
            let is_sum =
                terms.is_empty() || panel.remark.contains("cap") || (terms.iter().sum::<f64>() - q).abs() < 0.021;
            assert!(is_sum, "{name} at {time}: {:?}", panel.terms);
            with_cones += usize::from(terms.len() == 3 && terms[2] > 0.0);
        }
    }
    assert!(with_cones > 3);
}

#[test]
fn pointing_at_the_path_explains_that_step() {
    let experiment = in_room(&json!({"kind": "ucrl-fa"}), 40);
    let start = Point::new(0.55, 0.5);
    let mut race = alone(experiment, ViewOptions { shows_algorithm: true, pointer: Some(start), ..brief() });
    assert!(settled(&mut race, 39 * 9 + 4).backup.unwrap().heading.starts_with("Step 1,"));
}

#[test]
fn a_trained_agents_policy_arrow_points_the_way_that_it_then_goes() {
    for agent in testing::agents_in(&room()).into_iter().filter(|agent| agent["kind"] != "random") {
        let experiment = in_room(&agent, 600);
        let time = 599 * 9 + 3;
        let taken = testing::finished(&experiment).history().experience(time);
        let mut race = alone(experiment, ViewOptions { is_brief: true, ..ViewOptions::of(&["policy"]) });
        let marks = settled(&mut race, time).scene.marks;
        let arrows = marks.iter().find(|marks| marks.glyph == Glyph::Arrows).unwrap().points.as_chunks::<2>().0;
        let here = Point::from(taken.state);
        let is_taken = |&[from, to]: &[Point; 2]| {
            from.distance(here) < 0.2
                && (to - from).angle().rem_euclid(std::f64::consts::TAU).round()
                    == (taken.action.number() * std::f64::consts::FRAC_PI_2).round()
        };
        assert!(arrows.iter().any(is_taken), "{agent}");
    }
}

#[test]
fn the_policy_layer_draws_in_every_example_that_offers_it() {
    let mut drawn = 0;
    for example in EXAMPLES.iter().filter(|example| example.experiment().grid().is_none()) {
        let experiment = example.experiment().with("episodes", "6").unwrap();
        let steps = 5 * experiment.horizon() + 1;
        let scene =
            settled(&mut alone(experiment, ViewOptions { is_brief: true, ..ViewOptions::of(&["policy"]) }), steps)
                .scene;
        let points = || scene.marks.iter().flat_map(|marks| &marks.points);
        assert!(
            points().all(|point| (-0.1..1.1).contains(&point.x) && (-0.1..1.1).contains(&point.y)),
            "{}",
            example.name
        );
        drawn += usize::from(points().count() > 0);
    }
    assert!(drawn > 8);
}

proptest! {
    #![proptest_config(testing::cases(150))]

    #[test]
    fn a_hidden_goal_is_out_of_sight_and_can_be_walked_to_through_the_fog(seed: u32) {
        let experiment = front_door::hidden_goal(seed);
        let goal = experiment.maze().unwrap().goals[0];
        let mut play = Play::new(&experiment, 4).unwrap();
        prop_assert!(!play.status().has_seen_goal && experiment.optimum().lower > 5.0);
        while !play.status().is_over {
            if !play.walk_toward(goal).unwrap() {
                prop_assert!(play.status().is_at_goal);
                play.collect().unwrap();
            }
        }
        let replayed = Run::new(&play.recording("Ada").unwrap()).finish().unwrap();
        prop_assert_eq!(&replayed.returns, play.returns());
        prop_assert!(replayed.returns[3] > 0.0);
    }
}

fn with_closed_door(agent: Value) -> Experiment {
    let rows = |top| json!([top, "......#...", "......#...", "......#...", "......#...", ".........."]);
    let changes = json!([{"episode": 61, "world": {"rows": rows("S.....#..G")}}]);
    let world = json!({"rows": rows("S........G"), "moves": 4});
    testing::experiment(json!({"world": world, "agent": agent, "horizon": 30, "episodes": 66, "changes": changes}))
}

#[test]
fn a_change_is_marked_met_with_surprise_and_ends_the_theorem() {
    const CHANGE: usize = 60 * 30;
    for agent in [json!({}), json!({"model": "learned"})] {
        let mut race = alone(with_closed_door(agent.clone()), ViewOptions::of(&["stale"]));
        let stale = |snapshot: &Snapshot| -> Vec<Point> {
            snapshot
                .scene
                .marks
                .iter()
                .filter(|marks| marks.layer == "stale")
                .flat_map(|marks| marks.points.clone())
                .collect()
        };
        let before = settled(&mut race, CHANGE);
        assert!(before.phase == 0 && stale(&before).is_empty() && !before.card.as_ref().unwrap().claims.is_empty());

        assert!(before.charts[1].series[1].points.iter().all(|point| point.y > 0.0));

        let after = settled(&mut race, CHANGE + 1);
        let is_at_door = |place: &Point| (place.x - 5.5).abs() + (place.y - 0.5).abs() < 1e-9;
        assert!(stale(&after).iter().any(is_at_door), "{agent}");
        assert!(after.phase == 1 && after.card.unwrap().promise.contains("no longer applies"));
        let sentences: Vec<_> = (1..8).map(|steps| settled(&mut race, CHANGE + steps).sentence.text).collect();
        assert!(sentences.iter().any(|sentence| sentence.starts_with("**Surprise.**")), "{sentences:?}");

        let end = settled(&mut race, usize::MAX);
        assert!(!stale(&end).iter().any(is_at_door), "{agent}");
        assert_eq!(
            end.milestones.iter().filter(|found| found.at > CHANGE).map(|found| found.words).collect::<Vec<_>>(),
            ["Surprise", "Found a near-perfect route"]
        );
        assert_eq!(end.charts[..3].iter().map(|chart| chart.changes[0]).collect::<Vec<_>>(), [60.0, 60.0, 1800.0]);
        let report = Run::new(&with_closed_door(agent)).finish().unwrap();
        let optima = report.optima.unwrap();
        assert_eq!(end.regret, report.regret);
        assert_eq!(
            end.charts[1].series[1].points,
            [(0.0, optima[0]), (60.0, optima[65]), (66.0, optima[65])].map(|(x, y)| Point::new(x, y))
        );
        assert_eq!(settled(&mut race, 5).phase, 0);
    }
}

#[test]
fn every_layer_of_every_agent_can_be_shown_across_a_change_of_agent() {
    let layers: Vec<_> = super::all_layers().iter().map(|layer| layer.name).collect();
    for (agent, world) in every_agent() {
        let changes = json!([{"episode": 3, "agent": {"kind": "e3", "forget": 1}}, {"episode": 5, "agent": agent}]);
        let experiment =
            in_world(&world, &json!({"kind": "metric-e3"}), 6).with("changes", &changes.to_string()).unwrap();
        let digest = testing::finished(&experiment).digest();
        let mut race = alone(experiment, ViewOptions { shows_algorithm: true, ..ViewOptions::of(&layers) });
        let agents = [40, 19, 18, 36, 37].map(|steps| settled(&mut race, steps).agent);
        assert!(
            agents[1].starts_with("Classic")
                && agents[2] == "Metric-E³"
                && agents[3] == agents[1]
                && agents[4] == agents[0]
        );
        assert_eq!(settled(&mut race, 54).digest, Some(digest));
    }
}
