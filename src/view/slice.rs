//! Q against the action at one state: the cones whose lower envelope it is, above the true Q*.

use super::beliefs;
use super::inspector::{Explained, Inspector};
use crate::agent::ActionValues;
use crate::display::{Chart, Ink, Series, Stroke};
use crate::experiment::Experiment;
use crate::geometry::Point;
use crate::space::Pair;
use crate::support::work::Meter;

/// `None` unless the agent has beliefs to chart in its place, or keeps a Q in a world that is pictured as pairs.
pub(super) fn chart(experiment: &Experiment, inspector: &Inspector) -> Option<Chart> {
    if inspector.has_beliefs() {
        let truth = inspector.truth.values().filter(|values| values.is_exact());
        return Some(beliefs::chart(&inspector.plane, inspector.believed.as_ref(), truth.as_deref()));
    }
    if !inspector.has_slice() {
        return None;
    }
    let chart = Chart {
        id: "slice".into(),
        x_label: "action".into(),
        x_limit: f64::MAX,
        now: f64::MAX,
        decimals: 3,
        ..Chart::default()
    };
    let (Some(Explained { state, step, values }), Some(truth)) = (&inspector.explained, inspector.truth.values())
    else {
        return Some(Chart { title: "Q at one state".into(), excuse: Some("Working it out…".into()), ..chart });
    };
    let space = experiment.world().space();
    let steps = experiment.horizon() - step;
    let actions = space.moves(values.each.len());
    let curve = |values: &mut dyn Iterator<Item = f64>| -> Vec<Point> {
        actions.iter().zip(values).map(|(&action, value)| Point::new(space.setting(action), value)).collect()
    };
    let q = curve(&mut values.each.iter().map(|value| value.q));
    let true_q = curve(&mut actions.iter().map(|&action| truth.q_value(Pair::new(*state, action), steps)));

    let heights = || q.iter().chain(&true_q).map(|point| point.y);
    let bottom = heights().fold(f64::MAX, f64::min);
    let top = heights().fold(f64::MIN, f64::max);
    let margin = (top - bottom).max(0.1) * 0.12;
    let window = [Point::new(q[0].x, bottom - margin), Point::new(q[q.len() - 1].x, top + margin)];
    let cones = cones(experiment, values, window);
    let strokes =
        if space.continuum().is_some() { [Stroke::Line, Stroke::Dashed] } else { [Stroke::Dots, Stroke::Rings] };
    let mut series = vec![
        Series::through("Q", Ink::Run, strokes[0], q),
        Series::through("true Q*", Ink::Reward, strokes[1], true_q),
    ];
    series
        .extend((!cones.is_empty()).then(|| Series::through("cones of the samples", Ink::Ghost, Stroke::Cones, cones)));
    let title = format!("Q at state {}, step {}", inspector.plane.describe_state(*state), step + 1);
    Some(Chart { title, status: "exact".into(), series, window: Some(window), ..chart })
}

/// Three points for each cone that is lowest somewhere: its tip, between the ends of its two arms.
fn cones(experiment: &Experiment, values: &ActionValues, [from, to]: [Point; 2]) -> Vec<Point> {
    let metric = experiment.build_metric(Meter::default());
    let space = experiment.world().space();
    let slope = metric.action_weight().zip(values.lipschitz).map(|(weight, lipschitz)| weight * lipschitz);
    let Some(slope) = slope.filter(|&slope| slope > 0.0 && space.action_range.is_some()) else { return Vec::new() };
    let mut sources: Vec<_> = values.each.iter().filter_map(|value| value.source).collect();
    sources.dedup();
    let cone = |(sample, height): (Pair, f64)| {
        let tip = Point::new(space.setting(sample.action), height);
        let arm = |side: f64| {
            let end = (tip.x + side * (to.y - tip.y) / slope).clamp(from.x, to.x);
            Point::new(end, tip.y + slope * (end - tip.x).abs())
        };
        [arm(-1.0), tip, arm(1.0)]
    };
    sources.into_iter().filter(|source| (from.y..to.y).contains(&source.1)).flat_map(cone).collect()
}
