//! The shape of a world's states and actions.

use std::sync::Arc;

use super::actions::{ActionRange, Actions, Move};
use super::axis::Axis;
use super::state::{AXES, State};
use super::wide::WideStates;
use crate::support::error::{Result, refuse};
use crate::support::random::Random;

/// A run's log keeps an action's number in two bytes.
const MAX_ACTIONS: usize = u16::MAX as usize;

/// The shape of a world's states and actions.
#[derive(Clone, Debug)]
pub struct Space {
    /// How many of a state's axes are in use.
    pub(crate) dimension: usize,
    /// Each coordinate lies between 0 and this.
    pub(crate) extent: State,
    /// Whether the first axis is an angle, so that its two ends are one place.
    pub(crate) wraps: bool,
    /// The length of an ordinary move, which sets the scale of planners' bins.
    pub(crate) stride: f64,
    /// Each action as a point, for the distance between actions. Empty if they are continuous.
    pub(crate) directions: Vec<State>,
    /// The range of the actions, if they are settings of one number.
    pub(crate) action_range: Option<ActionRange>,
    /// Whether the states are only names, with nothing between them.
    pub(crate) is_listed: bool,
    /// The world's own units. Empty if the states are stored in those.
    pub(crate) axes: Vec<Axis>,
    /// Present if there are more than four axes.
    pub(crate) wide: Option<Arc<WideStates>>,
}

impl Space {
    /// Whether a state or an action of the one means the same in the other.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let has_same_states = (self.dimension, self.extent, self.wraps) == (other.dimension, other.extent, other.wraps);
        let has_same_actions = self.directions == other.directions && self.action_range == other.action_range;
        has_same_states && has_same_actions && self.wide.is_none() && other.wide.is_none()
    }

    /// States in a box with any number of axes. Metrics measure each axis as a share of its range.
    pub fn new(axes: &[Axis], actions: Actions) -> Result<Self> {
        let is_range = |low: f64, high: f64| low < high && (high - low).is_finite();
        if axes.is_empty() {
            refuse!("A world needs at least one axis.");
        }
        if let Some(axis) = axes.iter().find(|axis| !is_range(axis.low, axis.high)) {
            refuse!("The axis \"{}\" must run from a lower to a higher finite number.", axis.name);
        }
        let (action_range, levels) = match actions {
            Actions::Count(count @ 2..=MAX_ACTIONS) => (ActionRange::UNIT, Some(count)),
            Actions::Count(count) => refuse!("A world has from 2 to {MAX_ACTIONS} actions, and not {count}."),
            Actions::Between(low, high) if is_range(low, high) => (ActionRange { low, high, is_round: false }, None),
            Actions::Between(..) => refuse!("The actions must run from a lower to a higher finite number."),
        };
        Ok(Self {
            dimension: axes.len(),
            action_range: levels.is_none().then_some(action_range),
            axes: axes.to_vec(),
            wide: (axes.len() > AXES).then(Arc::default),
            ..Self::cube(axes.len().min(AXES), 0.1, action_range, levels)
        })
    }

    /// The state at these coordinates, one for each axis. A value beyond its axis is moved to the axis's end. With more
    /// than four axes, values are rounded to seven decimals.
    ///
    /// # Panics
    /// Unless there is one coordinate for each axis.
    pub fn state(&self, coordinates: &[f64]) -> State {
        assert_eq!(coordinates.len(), self.dimension, "a state needs one coordinate for each axis");
        if self.axes.is_empty() {
            return State::of(coordinates);
        }
        let within = self.axes.iter().zip(coordinates).map(|(axis, &value)| axis.clamp(value));
        let Some(wide) = &self.wide else { return State::of(&self.shares_of(&within.collect::<Vec<_>>())) };
        // Adding zero turns −0 into 0, so that equal states get one handle.
        let rounded: Vec<_> = within.map(|value| (value * 1e7).round() / 1e7 + 0.0).collect();
        wide.store(&rounded, [0, 1].map(|axis| self.axes[axis].share(rounded[axis])))
    }

    /// A state's coordinates, as [`Self::state`] takes them.
    pub fn coordinates(&self, state: State) -> Vec<f64> {
        // Rounded, so that a whole number comes back whole.
        let in_own_units = |(axis, share): (&Axis, f64)| (axis.at(share) * 1e12).round() / 1e12;
        match &self.wide {
            Some(wide) => wide.coordinates(state).to_vec(),
            None if self.axes.is_empty() => state.0[..self.dimension].to_vec(),
            None => self.axes.iter().zip(state.0).map(in_own_units).collect(),
        }
    }

    pub(crate) fn shares_of(&self, coordinates: &[f64]) -> Vec<f64> {
        self.axes.iter().zip(coordinates).map(|(axis, &value)| axis.share(value)).collect()
    }

    /// Takes a number from outside as an action. A heading may be any angle.
    pub(crate) fn checked_move(&self, number: f64) -> Result<Move> {
        let last = self.actions() as f64 - 1.0;
        match self.continuum() {
            None if (0.0..=last).contains(&number) && number.fract() == 0.0 => Ok(Move::Index(number as usize)),
            None => refuse!("An action must be a whole number from 0 to {last}, not {number}."),
            Some(range) if (range.low..=range.high).contains(&number) => Ok(Move::Real(number)),
            Some(range) if range.is_round && number.is_finite() => Ok(Move::Real(number.rem_euclid(range.high))),
            Some(range) => refuse!("An action must be a number from {} to {}, not {number}.", range.low, range.high),
        }
    }

    /// As [`Self::checked_move`], but a continuous action keeps every bit: a heading may be past a full turn, and any
    /// other action out of its range by rounding.
    pub(crate) fn move_as_given(&self, number: f64) -> Result<Move> {
        match self.continuum() {
            Some(range) if range.admits(number) => Ok(Move::Real(number)),
            _ => self.checked_move(number),
        }
    }

    /// The action itself if this space has it, or else the one that its number stands for.
    pub(crate) fn admitted(&self, action: Move) -> Result<Move> {
        match (action, self.continuum()) {
            (Move::Index(index), None) if index < self.actions() => Ok(action),
            (Move::Real(setting), Some(range)) if range.admits(setting) => Ok(action),
            _ => self.checked_move(action.number()),
        }
    }

    /// States in the unit cube, and `levels` evenly spaced settings of an action range, or else all of them.
    pub(crate) fn cube(dimension: usize, stride: f64, action_range: ActionRange, levels: Option<usize>) -> Self {
        let directions =
            action_range.settings(levels.unwrap_or(0)).map(|setting| action_range.position(setting)).collect();
        let extent = State::of(&[1.0; AXES][..dimension]);
        Self {
            dimension,
            extent,
            wraps: false,
            stride,
            directions,
            action_range: Some(action_range),
            is_listed: false,
            axes: Vec::new(),
            wide: None,
        }
    }

    /// States with whole coordinates up to `extent`, on at most four axes, and actions that are only names.
    pub fn listed(extent: &[f64], actions: usize) -> Self {
        Self {
            extent: State::of(extent),
            action_range: None,
            is_listed: true,
            ..Self::cube(extent.len(), 1.0, ActionRange::UNIT, Some(actions))
        }
    }

    /// The number of actions, or 0 if they are continuous.
    pub fn actions(&self) -> usize {
        self.directions.len()
    }

    /// The action range, if every setting of it is an action.
    pub(crate) fn continuum(&self) -> Option<ActionRange> {
        self.action_range.filter(|_| self.directions.is_empty())
    }

    /// Every action, or this many evenly spaced ones if they are continuous.
    pub fn moves(&self, of_a_continuum: usize) -> Vec<Move> {
        match self.continuum() {
            Some(action_range) => action_range.settings(of_a_continuum).map(Move::Real).collect(),
            None => (0..self.actions()).map(Move::Index).collect(),
        }
    }

    /// An action drawn uniformly.
    pub fn random_move(&self, random: &mut Random) -> Move {
        match self.continuum() {
            Some(action_range) => Move::Real(action_range.at(random.uniform())),
            None => random.below(self.actions()).into(),
        }
    }

    /// The action range's setting for an action, or its number if there is no action range.
    pub fn setting(&self, action: Move) -> f64 {
        match (action, self.action_range) {
            (Move::Index(level), Some(action_range)) => action_range.level(level, self.actions()),
            _ => action.number(),
        }
    }

    /// An action as a point, for the distance between actions.
    pub(crate) fn position(&self, action: Move) -> State {
        match (action, self.action_range) {
            (Move::Real(setting), Some(action_range)) => action_range.position(setting),
            _ => self.directions[action.index()],
        }
    }

    /// A state, displaced as `from` was to `to`.
    pub(crate) fn moved_like(&self, state: State, from: State, to: State) -> State {
        self.wrapped(State(std::array::from_fn(|axis| state.0[axis] + (to.0[axis] - from.0[axis]))))
    }

    /// From one state to another, by the shorter way round if the first axis wraps.
    pub(crate) fn gap(&self, from: State, mut to: State) -> f64 {
        if self.wraps {
            to.0[0] -= (to.0[0] - from.0[0]).round();
        }
        from.gap(to)
    }

    pub(crate) fn wrapped(&self, mut state: State) -> State {
        if self.wraps {
            state.0[0] -= state.0[0].floor();
        }
        state
    }
}
