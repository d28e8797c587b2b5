//! Where states and pairs lie in a world's picture, and what lies at a point of it.
//!
//! A maze or a gridworld is pictured in its own cells. Any other world is pictured on the unit square, y growing downward.

use std::rc::Rc;
use std::sync::Arc;

use crate::geometry::{Grid, Offset, Point};
use crate::metric::PairMetric;
use crate::space::{Move, Pair, State};
use crate::support::text::fixed;
use crate::world::{Picture, Projection, StateGeometry, World};

/// The corners of the unit square, as shares of the whole picture. The rest is for axes and marks.
const FRAME: [Point; 2] = [Point::new(0.135, 0.04), Point::new(0.96, 0.865)];
const UNDER_PROFILE: [Point; 2] = [Point::new(0.135, 0.12), Point::new(0.96, 0.865)];
const GRAPH_FRAME: [Point; 2] = [Point::new(0.04, 0.04), Point::new(0.96, 0.94)];

const ARMS_FRAME: [Point; 2] = [Point::new(0.11, 0.09), Point::new(0.97, 0.72)];
/// Under the bars of a bandit, in heights of the frame: where the agent stands.
const UNDER_ARMS: f64 = 1.11;
/// Maps of a cube have this many squares along each side.
const SQUARES: usize = 64;
/// A map of a cube of more than two dimensions cuts it at this value of the further coordinates.
pub const CUT: f64 = 0.75;
/// The pointer picks a node within this distance.
const GRIP: f64 = 0.06;

pub struct Plane {
    pub world: Arc<dyn World>,
    pub geometry: StateGeometry,
    /// Present for a maze and a gridworld.
    pub grid: Option<Arc<Grid>>,
    /// `None` for those, and for a world that cannot be drawn.
    pub picture: Option<Picture>,
}

/// The states at which maps are evaluated, and the size of the square that stands for each.
pub struct Probes {
    pub states: Rc<[State]>,
    pub size: [f64; 2],
}

impl Plane {
    pub fn new(world: &Arc<dyn World>) -> Self {
        Self { world: world.clone(), geometry: world.places(), grid: world.grid(), picture: world.picture() }
    }

    pub fn is_maze(&self) -> bool {
        matches!(self.geometry, StateGeometry::Floor(_))
    }

    pub fn can_be_drawn(&self) -> bool {
        self.grid.is_some() || self.picture.is_some()
    }

    /// In the units of [`Self::place`].
    pub fn height(&self) -> f64 {
        self.grid.as_ref().map_or(1.0, |grid| grid.height as f64)
    }

    pub fn projection(&self) -> Option<&Projection> {
        self.picture.as_ref().map(|picture| &picture.projection)
    }

    /// Whether the action is one of the picture's axes.
    pub fn shows_pairs(&self) -> bool {
        matches!(self.projection(), Some(Projection::Pairs(_)))
    }

    pub fn is_graph(&self) -> bool {
        matches!(self.projection(), Some(Projection::Graph(_)))
    }

    pub fn is_arms(&self) -> bool {
        matches!(self.projection(), Some(Projection::Arms))
    }

    /// Whether it is of so few arms or tabled states that its marks can be large.
    pub fn is_roomy(&self) -> bool {
        let space = self.world.space();
        self.world.is_tabular()
            && self.grid.is_none()
            && (if self.is_arms() { space.actions() as f64 } else { space.extent.0[0] + 1.0 }) <= 10.0
    }

    /// Whether states have places of their own, at which the centres of a cover can be drawn.
    pub fn has_cover(&self) -> bool {
        !self.shows_pairs() && !self.is_graph() && !self.is_arms()
    }

    /// Whether the cover under this metric is worth drawing. In a graph, only an embedding puts two states near each other.
    pub fn shows_cover(&self, metric: &PairMetric) -> bool {
        self.has_cover() || (self.is_graph() && metric.vectors().is_some())
    }

    /// For each bar of a bandit, as shares of the whole picture: its middle across, and its foot and its full height down.
    #[cfg(target_arch = "wasm32")]
    pub fn arms(&self) -> Vec<[f64; 3]> {
        let [from, to] = self.frame();
        let across = |action| from.x + (to.x - from.x) * self.place_pair(Pair::new(self.world.start(), action)).x;
        self.world
            .space()
            .moves(0)
            .into_iter()
            .filter(|_| self.is_arms())
            .map(|action| [across(action), to.y, from.y])
            .collect()
    }

    /// Whether the picture is the states themselves, so that the metric's balls have their true shape in it.
    pub fn is_faithful(&self) -> bool {
        self.world.space().dimension == 2
            && matches!(self.geometry, StateGeometry::Floor(_) | StateGeometry::Cube(None))
    }

    pub fn frame(&self) -> [Point; 2] {
        match &self.picture {
            _ if self.is_graph() => GRAPH_FRAME,
            _ if self.is_arms() => ARMS_FRAME,
            Some(Picture { profile: Some(_), .. }) => UNDER_PROFILE,
            _ => FRAME,
        }
    }

    /// Across, or with `up` upward: the place of a share of an axis's range. A list gives each item an equal band.
    pub fn along(&self, up: bool, share: f64) -> f64 {
        let along = self.bands(up).map_or(share, |bands| (share * (bands - 1.0) + 0.5) / bands);
        if up { 1.0 - along } else { along }
    }

    /// How many items an axis lists, unless it is continuous.
    pub fn bands(&self, up: bool) -> Option<f64> {
        let count = match &self.geometry {
            _ if !self.shows_pairs() => 0,
            _ if up => self.world.space().actions(),
            StateGeometry::Listed(states) => states.len(),
            _ => 0,
        };
        (count > 0).then_some(count as f64)
    }

    pub fn place(&self, state: State) -> Point {
        match self.projection() {
            None => state.into(),
            Some(Projection::Pairs(_)) => {
                Point::new(self.along(false, state.0[0] / self.world.space().extent.0[0].max(1.0)), 0.5)
            }
            Some(Projection::States(_)) => {
                let [across, up] = [0, 1].map(|axis| state.0[axis] / self.world.space().extent.0[axis].max(1.0));
                Point::new(across, 1.0 - up)
            }
            Some(Projection::Graph(place)) => place(state).into(),
            Some(Projection::Arms) => Point::new(0.5, UNDER_ARMS),
        }
    }

    pub fn place_pair(&self, pair: Pair) -> Point {
        let at = self.place(pair.state);
        let space = self.world.space();
        if self.is_arms() {
            return Point::new((pair.action.number() + 0.5) / space.actions() as f64, at.y);
        }
        let share = || {
            space.continuum().map_or_else(
                || pair.action.number() / (space.actions() - 1) as f64,
                |action_range| action_range.share(pair.action.number()),
            )
        };
        if self.shows_pairs() { Point::new(at.x, self.along(true, share())) } else { at }
    }

    pub fn placed(&self, states: &[State]) -> Vec<Point> {
        states.iter().filter(|&&state| !self.world.is_nowhere(state)).map(|&state| self.place(state)).collect()
    }

    /// The page gives the pointer in cells over a maze, and otherwise as shares of the whole picture.
    pub fn pointed(&self, pointer: Point) -> Point {
        let [from, to] = self.frame();
        let Offset { x, y } = pointer - from;
        if self.picture.is_some() { Point::new(x / (to.x - from.x), y / (to.y - from.y)) } else { pointer }
    }

    pub fn state_at(&self, point: Point) -> Option<State> {
        let is_inside = [point.x, point.y].iter().all(|along| (0.0..=1.0).contains(along));
        let nearest = |states: &[State], miss: &dyn Fn(Point) -> f64| {
            let misses = states.iter().map(|&state| (state, miss(self.place(state))));
            misses.min_by(|a, b| a.1.total_cmp(&b.1))
        };
        match &self.geometry {
            _ if self.is_arms() => None,
            StateGeometry::Floor(grid) => grid.is_free(point).then(|| point.into()),
            StateGeometry::Cube(_) => {
                is_inside.then(|| State::of(&[point.x, 1.0 - point.y, CUT, CUT][..self.world.space().dimension]))
            }
            StateGeometry::Wide => is_inside.then(|| {
                let shares = [point.x, 1.0 - point.y].into_iter().chain(std::iter::repeat(CUT));
                let space = self.world.space();
                space.state(&space.axes.iter().zip(shares).map(|(axis, share)| axis.at(share)).collect::<Vec<_>>())
            }),
            StateGeometry::Listed(_) if self.grid.is_some() => {
                self.grid.as_ref()?.is_free(point).then(|| Point::centre_of(point.x as usize, point.y as usize).into())
            }
            StateGeometry::Listed(states) if self.shows_pairs() => {
                Some(nearest(states, &|at| (at.x - point.x).abs()).filter(|_| is_inside)?.0)
            }
            StateGeometry::Listed(states) => {
                Some(nearest(states, &|at| at.distance(point)).filter(|found| found.1 < GRIP)?.0)
            }
        }
    }

    pub fn probes(&self) -> Probes {
        self.lattice(SQUARES, |_| 5000)
    }

    /// Where arrows are drawn: in a maze, one to a cell at most.
    pub fn sites(&self) -> Probes {
        self.lattice(if self.shows_pairs() { SQUARES } else { SQUARES / 4 }, |grid| grid.free_cells().count().min(900))
    }

    /// A cube has this many `squares` along each side.
    fn lattice(&self, squares: usize, most_in_maze: impl Fn(&Grid) -> usize) -> Probes {
        let side = 1.0 / squares as f64;
        let (size, states) = match &self.geometry {
            _ if !self.can_be_drawn() => ([1.0; 2], Vec::new()),
            StateGeometry::Floor(grid) => return floor_probes(grid, most_in_maze(grid)),
            StateGeometry::Listed(states) if self.grid.is_some() => ([1.0; 2], states.to_vec()),
            StateGeometry::Listed(states) => ([1.0 / states.len() as f64, 1.0], states.to_vec()),
            StateGeometry::Cube(_) | StateGeometry::Wide => {
                let rows = if self.shows_pairs() { 1 } else { squares };
                let centres = (0..rows * squares).map(|square| Point::centre_of(square % squares, square / squares));
                let states = centres.filter_map(|centre| self.state_at(Point::new(centre.x * side, centre.y * side)));
                ([side, 1.0 / rows as f64], states.collect())
            }
        };
        Probes { states: states.into(), size }
    }

    /// A state in the units of the picture's axes.
    pub fn describe_state(&self, state: State) -> String {
        let space = self.world.space();
        let is_listed = matches!(self.geometry, StateGeometry::Listed(_));
        let shown =
            if self.is_faithful() || self.grid.is_some() { self.world.show(state) } else { space.coordinates(state) };
        let numbers: Vec<_> = shown.into_iter().map(|number| fixed(number, if is_listed { 0 } else { 3 })).collect();
        numbers.join(", ")
    }

    pub fn describe(&self, Pair { state, action }: Pair) -> String {
        format!("({}; {})", self.describe_state(state), self.world.name(action))
    }

    /// From −1 to 1, for an action range that runs both ways.
    pub fn push(&self, action: Move) -> f64 {
        let space = self.world.space();
        space.action_range.map_or(0.0, |action_range| 2.0 * action_range.share(space.setting(action)) - 1.0)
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
