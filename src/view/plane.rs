//! Where states and pairs lie in a world's picture, and what lies at a point of it.
//!
//! A maze is pictured in its own cells. Any other world is pictured on the unit square, y growing downward.

use std::rc::Rc;
use std::sync::Arc;

use crate::geometry::{Grid, Offset, Point};
use crate::space::{Move, Pair, State};
use crate::text::fixed;
use crate::world::{Ground, Layout, Look, World};

/// The corners of the unit square, as shares of the whole picture. The rest is for axes and marks.
const FRAME: [Point; 2] = [Point::new(0.135, 0.04), Point::new(0.96, 0.865)];
const GRAPH_FRAME: [Point; 2] = [Point::new(0.04, 0.04), Point::new(0.96, 0.94)];

/// Maps of a cube have this many squares along each side.
const SQUARES: usize = 64;
/// A map of a cube of three or four dimensions cuts it at this value of the further coordinates.
pub const CUT: f64 = 0.75;
/// The pointer picks a node within this distance.
const GRIP: f64 = 0.06;

pub struct Plane {
    pub world: Arc<dyn World>,
    pub ground: Ground,
    /// `None` for a maze.
    pub look: Option<Look>,
}

/// The states at which maps are evaluated, and the size of the square that stands for each.
pub struct Probes {
    pub states: Rc<[State]>,
    pub size: [f64; 2],
}

impl Plane {
    pub fn new(world: &Arc<dyn World>) -> Self {
        Self { world: world.clone(), ground: world.ground(), look: world.look() }
    }

    pub fn layout(&self) -> Option<&Layout> {
        self.look.as_ref().map(|look| &look.layout)
    }

    /// Whether the action is one of the picture's axes.
    pub fn shows_pairs(&self) -> bool {
        matches!(self.layout(), Some(Layout::Pairs(_)))
    }

    pub fn is_graph(&self) -> bool {
        matches!(self.layout(), Some(Layout::Graph(_)))
    }

    /// Whether the picture is the states themselves, so that the metric's balls have their true shape in it.
    pub fn is_faithful(&self) -> bool {
        self.world.space().dimension == 2 && matches!(self.ground, Ground::Floor(_) | Ground::Cube(None))
    }

    pub fn frame(&self) -> [Point; 2] {
        if self.is_graph() { GRAPH_FRAME } else { FRAME }
    }

    /// Across, or with `up` upward: the place of a share of an axis's range. A list gives each item an equal band.
    pub fn along(&self, up: bool, share: f64) -> f64 {
        let along = self.bands(up).map_or(share, |bands| (share * (bands - 1.0) + 0.5) / bands);
        if up { 1.0 - along } else { along }
    }

    /// How many items an axis lists, unless it is continuous.
    pub fn bands(&self, up: bool) -> Option<f64> {
        let count = match &self.ground {
            _ if !self.shows_pairs() => 0,
            _ if up => self.world.space().actions(),
            Ground::Listed(states) => states.len(),
            _ => 0,
        };
        (count > 0).then_some(count as f64)
    }

    pub fn place(&self, state: State) -> Point {
        match self.layout() {
            None => state.into(),
            Some(Layout::Pairs(_)) => {
                Point::new(self.along(false, state.0[0] / self.world.space().extent.0[0].max(1.0)), 0.5)
            }
            Some(Layout::States(_)) => Point::new(state.0[0], 1.0 - state.0[1]),
            Some(Layout::Graph(place)) => place(state),
        }
    }

    pub fn place_pair(&self, pair: Pair) -> Point {
        let at = self.place(pair.state);
        let space = self.world.space();
        let share = || {
            space.continuum().map_or_else(
                || pair.action.number() / (space.actions() - 1) as f64,
                |dial| dial.share(pair.action.number()),
            )
        };
        if self.shows_pairs() { Point::new(at.x, self.along(true, share())) } else { at }
    }

    pub fn placed(&self, states: &[State]) -> Vec<Point> {
        states.iter().map(|&state| self.place(state)).collect()
    }

    /// The page gives the pointer in cells over a maze, and otherwise as shares of the whole picture.
    pub fn pointed(&self, pointer: Point) -> Point {
        let [from, to] = self.frame();
        let Offset { x, y } = pointer - from;
        if self.look.is_some() { Point::new(x / (to.x - from.x), y / (to.y - from.y)) } else { pointer }
    }

    pub fn state_at(&self, point: Point) -> Option<State> {
        let is_inside = [point.x, point.y].iter().all(|along| (0.0..=1.0).contains(along));
        let nearest = |states: &[State], miss: &dyn Fn(Point) -> f64| {
            let misses = states.iter().map(|&state| (state, miss(self.place(state))));
            misses.min_by(|a, b| a.1.total_cmp(&b.1))
        };
        match &self.ground {
            Ground::Floor(grid) => grid.is_free(point).then(|| point.into()),
            Ground::Cube(_) => {
                is_inside.then(|| State::of(&[point.x, 1.0 - point.y, CUT, CUT][..self.world.space().dimension]))
            }
            Ground::Listed(states) if self.shows_pairs() => {
                Some(nearest(states, &|at| (at.x - point.x).abs()).filter(|_| is_inside)?.0)
            }
            Ground::Listed(states) => Some(nearest(states, &|at| at.distance(point)).filter(|found| found.1 < GRIP)?.0),
        }
    }

    pub fn probes(&self) -> Probes {
        let side = 1.0 / SQUARES as f64;
        let (size, states) = match &self.ground {
            Ground::Floor(grid) => return floor_probes(grid, 5000),
            Ground::Listed(states) => ([1.0 / states.len() as f64, 1.0], states.to_vec()),
            Ground::Cube(_) => {
                let rows = if self.shows_pairs() { 1 } else { SQUARES };
                let centres = (0..rows * SQUARES).map(|square| Point::centre_of(square % SQUARES, square / SQUARES));
                let states = centres.filter_map(|centre| self.state_at(Point::new(centre.x * side, centre.y * side)));
                ([side, 1.0 / rows as f64], states.collect())
            }
        };
        Probes { states: states.into(), size }
    }

    /// A state in the units of the picture's axes.
    pub fn describe_state(&self, state: State) -> String {
        let space = self.world.space();
        let is_listed = matches!(self.ground, Ground::Listed(_));
        let shown = if self.is_faithful() { self.world.show(state) } else { state.0[..space.dimension].to_vec() };
        let numbers: Vec<_> = shown.into_iter().map(|number| fixed(number, if is_listed { 0 } else { 3 })).collect();
        numbers.join(", ")
    }

    pub fn describe(&self, Pair { state, action }: Pair) -> String {
        format!("({}; {})", self.describe_state(state), self.world.name(action))
    }

    /// From −1 to 1, for a dial that runs both ways.
    pub fn push(&self, action: Move) -> f64 {
        let space = self.world.space();
        space.dial.map_or(0.0, |dial| 2.0 * dial.share(space.setting(action)) - 1.0)
    }
}

/// The free points, about `most` of them, of a lattice that lines up with the cells.
pub(super) fn floor_probes(grid: &Grid, most: usize) -> Probes {
    let per_cell = (most as f64 / grid.free_cells().count() as f64).sqrt();
    // An odd number of cells apart, so that probes fall on cells' centres.
    let spacing =
        if per_cell >= 1.0 { 1.0 / per_cell.floor().min(32.0) } else { ((1.0 / per_cell) as usize | 1) as f64 };
    let along = |cells: usize| (0..(cells as f64 / spacing).round() as usize).map(move |i| (i as f64 + 0.5) * spacing);
    let lattice = along(grid.height).flat_map(|y| along(grid.width).map(move |x| Point::new(x, y)));
    Probes { states: lattice.filter(|&point| grid.is_free(point)).map(State::from).collect(), size: [spacing; 2] }
}
