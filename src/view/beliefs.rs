//! What the agent believes each pair to be worth, beside the truth. An interval is drawn as two cones from its
//! estimate, so that it looks like the cones of the slice: both are ceilings that samples press down.

use super::plane::Plane;
use crate::agent::{Belief, Beliefs, Spread};
use crate::display::{Chart, Ink, Series, Stroke};
use crate::geometry::Point;
use crate::optimum::Values;
use crate::space::{Pair, State};
use crate::support::text::counted;

/// With more pairs than this, the chart has those of one state.
const MAX_PAIRS: usize = 24;
/// The share of the room between two pairs that each may take, to either side.
const HALF_WIDTH: f64 = 0.36;

/// The pairs whose beliefs are charted, and the step of the episode that they are about.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub pairs: Vec<Pair>,
    pub step: usize,
}

impl Subject {
    pub(super) fn of(plane: &Plane, states: &[State], here: State, step: usize) -> Self {
        let actions = plane.world.space().moves(0);
        let states = if states.len() * actions.len() <= MAX_PAIRS && !states.is_empty() && plane.grid.is_none() {
            states
        } else {
            &[here]
        };
        Self {
            // Among several states, a terminal one has no actions to believe anything of.
            pairs: states
                .iter()
                .filter(|&&state| states.len() == 1 || !plane.world.is_terminal(state))
                .flat_map(|&state| actions.iter().map(move |&action| Pair::new(state, action)))
                .collect(),
            step,
        }
    }
}

pub(super) fn chart(plane: &Plane, believed: Option<&(Subject, Beliefs)>, truth: Option<&Values>) -> Chart {
    let chart = Chart {
        // Beside a gridworld's map there is no room, so there it goes with the other charts.
        id: if plane.grid.is_some() { "beliefs" } else { "slice" }.into(),
        title: "What the agent believes".into(),
        x_limit: f64::MAX,
        now: f64::MAX,
        decimals: 3,
        ..Chart::default()
    };
    let Some((Subject { pairs, step }, Beliefs { each, steps, status })) = believed else {
        return Chart { excuse: Some("Working it out…".into()), ..chart };
    };
    let truth = truth.filter(|_| *steps > 0);
    let true_values: Vec<_> =
        truth.iter().flat_map(|truth| pairs.iter().map(|&pair| truth.q_value(pair, *steps))).collect();
    let [bottom, top] = range(each, &true_values);
    let points = |heights: &mut dyn Iterator<Item = f64>| {
        (0..).zip(heights).map(|(place, y)| Point::new(f64::from(place), y)).collect::<Vec<_>>()
    };
    let outlines =
        (0..).zip(each).flat_map(|(place, belief)| outline(f64::from(place), belief, [bottom, top])).collect();
    let is_interval = each.iter().all(|belief| matches!(belief.spread, Spread::Interval { .. }));
    let has_spread = each.iter().any(|belief| !matches!(belief.spread, Spread::None));
    let is_of_arms = plane.is_arms() && *steps == 1;
    let [acted_on, spread] = match (has_spread, is_interval) {
        (false, _) => ["estimate", ""],
        (true, true) => ["upper bound", "interval round the estimate"],
        (true, false) => ["draw", "posterior"],
    };
    let mut series =
        vec![Series::through(acted_on, Ink::Run, Stroke::Dots, points(&mut each.iter().map(|belief| belief.value)))];
    series.extend(truth.map(|_| {
        Series::through(
            if is_of_arms { "true mean" } else { "true Q*" },
            Ink::Reward,
            Stroke::Rings,
            points(&mut true_values.iter().copied()),
        )
    }));
    let stroke = if is_interval { Stroke::Cones } else { Stroke::Shapes };
    series.extend(has_spread.then(|| Series::through(spread, Ink::Ghost, stroke, outlines)));

    let has_one_state = pairs.iter().all(|pair| pair.state == pairs[0].state);
    let names = |(pair, belief): (&Pair, &Belief)| {
        let action = plane.world.name(pair.action);
        let state = plane.describe_state(pair.state);
        let tried = counted(belief.visits, "time");
        match (is_of_arms, has_one_state) {
            (true, _) => [action.clone(), format!("arm {action}, pulled {tried}")],
            (_, true) => [action.clone(), format!("action {action}, tried {tried}")],
            _ => [format!("{state}{action}"), format!("state {state}, action {action}, tried {tried}")],
        }
    };
    let place = if plane.grid.is_some() { "cell" } else { "state" };
    let (title, x_label) = match (is_of_arms, has_one_state) {
        (true, _) => (chart.title.clone(), "arm"),
        (_, true) => (
            format!("Beliefs about Q at {place} {}, step {}", plane.describe_state(pairs[0].state), step + 1),
            "action",
        ),
        _ => (format!("Beliefs about Q at step {}", step + 1), "state and action"),
    };
    Chart {
        title,
        x_label: x_label.into(),
        status: status.clone(),
        series,
        categories: pairs.iter().zip(each).map(names).collect(),
        window: Some([Point::new(-0.5, bottom), Point::new(pairs.len() as f64 - 0.5, top)]),
        ..chart
    }
}

/// It holds 0, and ends at round figures, so that the axis seldom moves while a run plays.
fn range(beliefs: &[Belief], true_values: &[f64]) -> [f64; 2] {
    let reach = |belief: &Belief| match &belief.spread {
        Spread::Posterior(density) => {
            [density.first(), density.last()].map(|point| point.map_or(belief.value, |point| point[0]))
        }
        Spread::Interval { estimate, .. } => [*estimate; 2],
        Spread::None => [belief.value; 2],
    };
    let values = beliefs
        .iter()
        .flat_map(|belief| reach(belief).into_iter().chain([belief.value]))
        .chain(true_values.iter().copied());
    let [lowest, highest] =
        values.fold([0.0_f64; 2], |[lowest, highest], value| [lowest.min(value), highest.max(value)]);
    let stride = libm::exp2(libm::log2(highest - lowest).ceil()) / 4.0;
    if stride == 0.0 {
        return [0.0, 1.04];
    }
    let margin = 0.15 * stride;
    [
        if lowest < 0.0 { (lowest / stride).floor() * stride - margin } else { 0.0 },
        (highest / stride).ceil() * stride + margin,
    ]
}

/// Two cones of three points each, or one shape that ends where it began. A cone that leaves the chart is cut off.
fn outline(x: f64, belief: &Belief, [bottom, top]: [f64; 2]) -> Vec<Point> {
    match &belief.spread {
        Spread::None => Vec::new(),
        &Spread::Interval { lower, estimate } => {
            let tip = Point::new(x, estimate.clamp(bottom, top));
            let cone = |end: f64| {
                let shown = end.clamp(bottom, top);
                let width =
                    if end == shown { HALF_WIDTH } else { HALF_WIDTH * ((shown - tip.y) / (end - tip.y)).abs() };
                [Point::new(x - width, shown), tip, Point::new(x + width, shown)]
            };
            [cone(belief.value), cone(lower)].concat()
        }
        Spread::Posterior(density) => {
            let peak = density.iter().map(|point| point[1]).fold(f64::MIN_POSITIVE, f64::max);
            // A width that is never 0 keeps the two sides from meeting before the end.
            let side = |sign: f64| {
                density
                    .iter()
                    .map(move |&[value, weight]| Point::new(x + sign * HALF_WIDTH * (weight / peak).max(0.01), value))
            };
            let mut shape: Vec<_> = side(-1.0).chain(side(1.0).rev()).collect();
            shape.dedup();
            shape.extend(shape.first().copied());
            shape
        }
    }
}
