//! Judging a metric in an experiment's world, and that world's Q*.

use std::pin::pin;
use std::rc::Rc;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Experiment, Section, key_of};
use crate::metric::{CheckedMetric, Distance, Metric, embedding};
use crate::optimum::QStar;
use crate::param::{Preset, Role};
use crate::space::{Pair, State};
use crate::support::error::{Result, refuse};
use crate::support::text::whole;
use crate::support::work::{Meter, resume};
use crate::theory::{Measurements, MetricReport, Terms};
use crate::{metric, registry};

/// A continuous action is given this many evenly spaced settings.
const SETTINGS: usize = 33;
const MAX_Q_VALUES: usize = 5_000_000;

/// The metric that a report is about.
#[non_exhaustive]
pub enum Judged<'a> {
    /// The experiment's own.
    Own,
    /// A kind's name, or a document's `metric` in JSON.
    Other(&'a str),
    /// A function of two states as a trace shows them. The experiment's scale and action weight apply.
    Function(Distance),
}

/// Q* at some states, in the world's own units.
#[derive(Serialize)]
#[non_exhaustive]
pub struct QValues {
    /// As a trace shows them.
    pub states: Vec<Vec<f64>>,
    /// Each action's number, or some settings of a continuous one.
    pub actions: Vec<f64>,
    /// By state and action: Q* is no less than this.
    pub lower: Vec<Vec<f64>>,
    /// And no more than this. The two are equal where it is known exactly.
    pub upper: Vec<Vec<f64>>,
}

impl Experiment {
    /// How well a metric suits this world before any change, at this experiment's cover radius and L₁. `goes_on` is
    /// asked between slices of the work, and may stop it.
    pub fn metric_report(&self, judged: Judged<'_>, goes_on: impl FnMut() -> bool) -> Result<MetricReport> {
        let mut phase = self.first_phase();
        let mut function: Option<Rc<dyn Metric>> = None;
        match judged {
            Judged::Own if !self.knows_metric() => {
                refuse!("This run was recorded under a metric that it does not hold.")
            }
            Judged::Own => {}
            Judged::Other(text) => phase.metric = self.metric_section(text)?,
            Judged::Function(distance) => function = Some(Rc::new(CheckedMetric::new(distance, self.built.clone()))),
        }
        let terms = Terms {
            world: self.built.clone(),
            name: if function.is_some() { "Your function".into() } else { phase.metric_in_words() },
            horizon: self.horizon(),
            radius: self.cover_radius(),
            lipschitz: self.assumed_lipschitz(),
        };
        let measurements = Measurements::new(&self.built, move |meter| phase.pair_metric(function.clone(), meter));
        let meter = Meter::default();
        measurements.metric(meter.clone()).check()?;
        work_through(MetricReport::measure(&measurements, terms, &meter), &meter, goes_on)
    }

    /// The same for two experiments whose reports are the same.
    pub(crate) fn metric_report_key(&self) -> String {
        key_of(&json!([self.optimum_key(), self.metric.to_value(), self.cover_radius(), self.assumed_lipschitz()]))
    }

    fn assumed_lipschitz(&self) -> f64 {
        let own = self.agent.settings.with_role(Role::Slope).and_then(|(_, slope)| slope.as_f64());
        own.unwrap_or_else(|| self.with_facts(|facts| facts.lipschitz))
    }

    /// Q* before any change, with this many steps to go. Without `states`, it is given at the [sites](Self::sites).
    pub fn q_star(&self, states: Option<&[Vec<f64>]>, steps: usize, goes_on: impl FnMut() -> bool) -> Result<QValues> {
        if !(1..=self.horizon()).contains(&steps) {
            refuse!("steps must be from 1 to the horizon, which is {}, and not {steps}.", whole(self.horizon()));
        }
        let world = &self.built;
        let states = match states {
            Some(given) => self.states_at(given)?,
            None => embedding::sites(&**world),
        };
        let actions = world.space().moves(SETTINGS);
        if states.is_empty() {
            refuse!("This world has neither cells nor a list of states, so say at which states you want Q*.");
        }
        if states.len() * actions.len() > MAX_Q_VALUES {
            refuse!("That is more than the limit of {} values.", whole(MAX_Q_VALUES));
        }
        let meter = Meter::default();
        let work = async {
            let Some(q_star) = QStar::new(world, self.horizon(), &meter).await else {
                refuse!(
                    "Q* is not known here. The world has no optimum, or has chance and too many states for a table."
                );
            };
            let mut bounds = Vec::new();
            for pair in states.iter().flat_map(|&state| actions.iter().map(move |&action| Pair::new(state, action))) {
                bounds.push(q_star.at(pair, steps, &meter).await);
            }
            let end =
                |end: usize| bounds.chunks(actions.len()).map(|row| row.iter().map(|q| q[end]).collect()).collect();
            let states = states.iter().map(|&state| world.show(state)).collect();
            Ok(QValues {
                states,
                actions: actions.iter().map(|action| action.number()).collect(),
                lower: end(0),
                upper: end(1),
            })
        };
        work_through(work, &meter, goes_on)
    }

    /// The states that a trace shows as these.
    fn states_at(&self, given: &[Vec<f64>]) -> Result<Vec<State>> {
        let (world, places) = (&self.built, self.built.places());
        let listed = if world.space().is_listed { embedding::sites(&**world) } else { Vec::new() };
        let state_at = |coordinates: &Vec<f64>| {
            let found = if world.space().is_listed {
                listed.iter().copied().find(|&state| world.show(state) == *coordinates)
            } else {
                world.state_shown_as(coordinates).filter(|&state| places.holds(state))
            };
            let Some(state) = found else { refuse!("{coordinates:?} is not a state of this world.") };
            Ok(state)
        };
        given.iter().map(state_at).collect()
    }

    fn metric_section(&self, text: &str) -> Result<Section<metric::MetricBuilder>> {
        let section = match serde_json::from_str(text) {
            Ok(section @ Value::Object(_)) => section,
            Err(error) if text.trim_start().starts_with('{') => refuse!("The metric is not valid JSON: {error}."),
            _ => json!({"kind": text}),
        };
        let document = Map::from_iter([("metric".into(), section)]);
        self.with_facts(|facts| {
            Section::resolve("metric", &document, &registry::metrics(), metric::usual(facts), facts)
        })
    }

    /// Its label, with the choices and the scale that set it apart from its kind's usual form.
    fn metric_in_words(&self) -> String {
        let unusual = self.metric.kind.params.iter().filter_map(|param| {
            let value =
                self.metric.settings.value(param).filter(|value| !value.is_array() && !param.is_preset(value))?;
            let is_derived = matches!(param.preset, Preset::Derived { .. });
            (!is_derived)
                .then(|| format!(", {} {}", param.name, value.as_str().map_or_else(|| value.to_string(), Into::into)))
        });
        [self.metric.kind.about.label.to_owned()].into_iter().chain(unusual).collect()
    }
}

fn work_through<T>(
    work: impl Future<Output = Result<T>>,
    meter: &Meter,
    mut goes_on: impl FnMut() -> bool,
) -> Result<T> {
    let mut work = pin!(work);
    while goes_on() {
        meter.refill();
        if let Some(result) = resume(work.as_mut()) {
            return result;
        }
    }
    refuse!("The work was stopped.")
}
