//! Q for each action at the pointed state, and the samples that set it.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use crate::agent::ActionValue;
use crate::geometry::{Offset, Point};
use crate::space::{Move, Pair};

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explanation {
    pub at: Point,
    pub spokes: Vec<Spoke>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Spoke {
    /// Where its label goes, as a unit vector. In a maze that is the action itself, and it needs no name.
    pub heading: Point,
    pub name: String,
    pub q: f64,
    /// The sample that sets it, if one does.
    pub sample: Option<Point>,
}

impl Explanation {
    /// In a picture of pairs, the pointer also picks the one action. The slice has the others.
    pub(super) fn of(inspector: &Inspector, pointer: Point) -> Option<Self> {
        let plane = &inspector.plane;
        let explained = inspector.explained.as_ref()?;
        let point = plane.pointed(pointer);
        let actions = plane.world.space().moves(explained.values.each.len());
        plane.state_at(point)?;
        let spoke = |action: Move, value: &ActionValue, angle: f64| Spoke {
            heading: Point::default() + Offset::heading(angle),
            name: if plane.picture.is_some() && !plane.shows_pairs() {
                plane.world.name(action)
            } else {
                String::new()
            },
            q: value.q,
            sample: value.source.map(|(sample, _)| plane.place_pair(sample)),
        };
        let each = actions.iter().zip(&explained.values.each);
        if plane.shows_pairs() {
            let placed =
                each.map(|(&action, value)| (plane.place_pair(Pair::new(explained.state, action)), action, value));
            let (at, action, value) =
                placed.min_by(|a, b| (a.0.y - point.y).abs().total_cmp(&(b.0.y - point.y).abs()))?;
            return Some(Self { at, spokes: vec![spoke(action, value, -PI / 2.0)] });
        }
        let first = if plane.picture.is_some() { PI } else { 0.0 };
        // Actions from a range fan out over the top, from left to right.
        let is_fan =
            plane.world.space().action_range.is_some_and(|action_range| !action_range.is_round) && actions.len() <= 5;
        let turn = if is_fan { PI / (actions.len() - 1) as f64 } else { TAU / actions.len() as f64 };
        let spokes =
            each.enumerate().map(|(number, (&action, value))| spoke(action, value, first + turn * number as f64));
        Some(Self { at: plane.place(explained.state), spokes: spokes.collect() })
    }
}
