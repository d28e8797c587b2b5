//! Where one Q comes from: a sample's reward, the value where that led, and the cone that carries both to the pair.

use serde::Serialize;

use super::options::ViewOptions;
use super::plane::Plane;
use crate::agent::Trajectory;
use crate::agent::{Backup, ResumableAgent};
use crate::display::{Chart, Ink, Series, Stroke};
use crate::geometry::Point;
use crate::run::History;
use crate::space::{Move, Pair, State};
use crate::support::error::Result;
use crate::support::text::{figure, short};

/// The pointer picks a step of the path within this many cells of a maze, or this share of any other picture.
const GRIP: [f64; 2] = [0.35, 0.025];
/// Of a long episode, only the latest steps can be picked.
const MAX_STEPS: usize = 2000;

/// The step whose Q is to be explained.
#[derive(Clone, Copy, PartialEq)]
pub struct Subject {
    step: usize,
    state: State,
    /// The action that the agent took there, or else its best is meant.
    action: Option<Move>,
}

pub struct Explained {
    step: usize,
    pair: Pair,
    q: f64,
    lipschitz: Option<f64>,
    backup: Option<Backup>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BackupPanel {
    pub heading: String,
    /// What each term is, and its value. The last is Q.
    pub terms: Vec<(String, String)>,
    pub remark: &'static str,
    pub cone: Option<Chart>,
}

impl Subject {
    /// The step of this episode that is under the pointer, or else the place that is. With no pointer, the next step of
    /// an agent at rest.
    pub(super) fn of(
        history: &History,
        plane: &Plane,
        horizon: usize,
        cursor: usize,
        options: &ViewOptions,
    ) -> Option<Self> {
        let taken = |time: usize| {
            let experience = history.experience(time);
            Self { step: experience.step, state: experience.state, action: Some(experience.action) }
        };
        let is_upcoming = !cursor.is_multiple_of(horizon) && cursor < history.len();
        let Some(point) = options.pointer.map(|pointer| plane.pointed(pointer)) else {
            return (is_upcoming && !options.is_moving).then(|| taken(cursor));
        };
        let first = cursor.saturating_sub(1) / horizon * horizon;
        let miss = |&time: &usize| plane.place_pair(history.experience(time).pair()).distance(point);
        let times = (first..cursor + usize::from(is_upcoming)).rev().take(MAX_STEPS);
        let nearest = times.min_by(|a, b| miss(a).total_cmp(&miss(b)));
        match nearest.filter(|time| miss(time) <= GRIP[usize::from(!plane.is_maze())]) {
            Some(time) => Some(taken(time)),
            None => Some(Self { step: cursor % horizon, state: plane.state_at(point)?, action: None }),
        }
    }

    pub(super) async fn explain(self, agent: &mut dyn ResumableAgent, actions: &[Move]) -> Result<Option<Explained>> {
        let actions = if self.action.is_some() { self.action.as_slice() } else { actions };
        let values = agent.explain(self.step, self.state, actions).await?;
        let best = actions.iter().zip(&values.each).rev().max_by(|a, b| a.1.q.total_cmp(&b.1.q));
        let Some((&action, value)) = best else { return Ok(None) };
        let pair = Pair::new(self.state, action);
        let backup = agent.backup(self.step, pair)?;
        Ok(Some(Explained { step: self.step, pair, q: value.q, lipschitz: values.lipschitz, backup }))
    }
}

impl Explained {
    /// In the world's picture: the pair, its sample, and where that led.
    pub(super) fn places(&self, plane: &Plane) -> Option<[Point; 3]> {
        let Backup { sample, next, .. } = self.backup?;
        let landing = if plane.shows_pairs() { plane.place_pair(sample) } else { plane.place(next) };
        Some([plane.place_pair(self.pair), plane.place_pair(sample), landing])
    }

    pub(super) fn panel(&self, plane: &Plane) -> BackupPanel {
        let heading = format!("Step {}, move: {}", self.step + 1, plane.world.name(self.pair.action));
        let q = ("= Q".into(), figure(self.q));
        let Some(Backup { sample, reward, next_value, distance, .. }) = self.backup else {
            let remark = match self.lipschitz {
                Some(_) => "No sample's cone comes below the cap here, so Q is still at its cap.",
                None => "No one sample sets this Q. It is at its cap, or comes from a fit to all the samples.",
            };
            return BackupPanel { heading, terms: vec![("Q".into(), q.1)], remark, cone: None };
        };
        let mut terms =
            vec![("The sample's reward".into(), figure(reward)), ("+ best Q where it led".into(), figure(next_value))];
        let tip = reward + next_value;
        let rise = self.lipschitz.map_or(0.0, |slope| slope * distance);
        let cone = self
            .lipschitz
            .map(|slope| (format!("+ slope {} × distance {}", short(slope), figure(distance)), figure(rise)));
        terms.extend(cone.into_iter().chain([q]));
        let remark = if self.q < tip + rise - 1e-6 {
            "That sum is above the cap, so Q is the cap."
        } else if sample.key() == self.pair.key() {
            "This very move is the sample."
        } else {
            "The ring on the map is the sample whose cone is lowest here."
        };
        BackupPanel { heading, terms, remark, cone: self.lipschitz.map(|slope| self.cone(tip, slope, distance)) }
    }

    fn cone(&self, tip: f64, slope: f64, distance: f64) -> Chart {
        let reach = if distance > 0.0 { 1.5 * distance } else { 1.0 };
        let rise = (slope * reach).max(0.1);
        let arm = |side: f64| Point::new(side * reach, tip + slope * reach);
        let series = vec![
            Series::through("Q", Ink::Run, Stroke::Rings, vec![Point::new(distance, self.q)]),
            Series::through(
                "the sample's cone",
                Ink::Plain,
                Stroke::Cones,
                vec![arm(-1.0), Point::new(0.0, tip), arm(1.0)],
            ),
        ];
        Chart {
            id: "cone".into(),
            title: "The cone that sets Q".into(),
            status: "exact".into(),
            x_label: "distance from the sample".into(),
            x_limit: f64::MAX,
            now: f64::MAX,
            decimals: 2,
            window: Some([Point::new(-reach, tip.min(self.q) - 0.2 * rise), Point::new(reach, tip + rise)]),
            series,
            ..Chart::default()
        }
    }
}
