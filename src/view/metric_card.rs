//! A metric's report as a card: its figures in words, and its pairs of states on a chart and on the map.

use serde::Serialize;

use super::plane::Plane;
use crate::display::{Chart, Ink, Series, Stroke};
use crate::experiment::Experiment;
use crate::geometry::Point;
use crate::support::text::{counted, short};
use crate::theory::{Dot, MetricReport};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MetricCard {
    name: String,
    figures: Vec<[String; 2]>,
    chart: Chart,
    /// One for each point of the chart's first series, which are those above the line.
    wrong: Vec<WrongGuess>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WrongGuess {
    /// In the world's picture.
    places: [Point; 2],
    words: String,
}

impl MetricCard {
    pub fn of(experiment: &Experiment, report: &MetricReport) -> Self {
        let plane = Plane::new(experiment.world());
        let guess = |dot: &Dot| {
            let [a, b] = dot.pairs.map(|pair| plane.describe(pair));
            let [distance, difference] = [dot.distance, dot.difference].map(short);
            let words = format!(
                "{a} and {b} are {distance} apart. With {} to go, their Q* differ by {difference} ({}).",
                counted(dot.steps, "step"),
                report.differences_are
            );
            WrongGuess { places: dot.pairs.map(|pair| plane.place_pair(pair)), words }
        };
        Self {
            name: report.metric.clone(),
            figures: report.figures(),
            chart: chart(report),
            wrong: report.dots.iter().filter(|dot| dot.is_wrong).map(guess).collect(),
        }
    }
}

pub fn chart(report: &MetricReport) -> Chart {
    let dots = |is_wrong: bool| {
        let side = report.dots.iter().filter(|dot| dot.is_wrong == is_wrong);
        side.map(|dot| Point::new(dot.distance, dot.difference)).collect()
    };
    let end = |of: fn(&Dot) -> f64| {
        1.05 * report.dots.iter().map(of).reduce(f64::max).filter(|&most| most > 1e-9).unwrap_or(1.0)
    };
    let corner = Point::new(end(|dot| dot.distance), end(|dot| dot.difference));
    let slope = report.assumed_lipschitz;
    let reach = corner.x.min(corner.y / slope);
    let line = vec![Point::default(), Point::new(reach, slope * reach)];
    let excuse = match report.lipschitz {
        None => Some("Q* is not known in this world."),
        Some(_) => {
            report.dots.is_empty().then_some("No two states are a finite distance apart, so it guesses nothing.")
        }
    };
    Chart {
        id: "metric".into(),
        title: format!("Difference in Q*: {}", report.metric),
        status: report.differences_are.to_string(),
        x_label: "distance".into(),
        x_limit: f64::MAX,
        now: f64::MAX,
        decimals: 2,
        window: Some([Point::default(), corner]),
        series: vec![
            Series::through("wrong guesses", Ink::Best, Stroke::Dots, dots(true)),
            Series::through(&format!("L₁·d, with L₁ = {}", short(slope)), Ink::Plain, Stroke::Dashed, line),
            Series::through("other pairs", Ink::Ghost, Stroke::Dots, dots(false)),
        ],
        excuse: excuse.map(Into::into),
        ..Chart::default()
    }
}
