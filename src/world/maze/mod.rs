//! The continuous maze: a real point that moves among wall cells and is paid near goals.

// Only the page and the command line use its public items.
#![doc(hidden)]

pub mod generate;
mod maze_grid;
mod paint;
pub mod terrain;
#[cfg(test)]
mod tests;
mod way;

use std::sync::Arc;

use super::{Smoothness, StateGeometry, World, WorldKind};
use crate::geometry::{Grid, Offset, Point};
use crate::param::{Param, Settings};
use crate::space::{Action, ActionRange, Move, Outcome, Space, State};
use crate::support::error::{Result, refuse};
use crate::support::random::{Random, normal_from_disc};
use crate::support::text;

pub use maze_grid::{Cell, FLOOR, GOAL, HOLE, MAX_SIDE, MazeGrid, START, WALL, check_size, is_passable};

use terrain::Terrain;
pub(crate) use way::moves_to_goal;

pub const ROWS: Param = Param::rows("rows", "Rows")
    .help("Strings of equal length: # wall, . floor, one S, one or more G, and letters for terrain.");
const MOVES: Param = Param::whole("moves", "Directions", 2, 64, 8)
    .slider(3.0, 16.0, 1.0)
    .or_any(false)
    .help("How many evenly spaced headings the agent can choose from, or any heading at all.");
const STEP: Param = Param::number("step", "Step length", 0.01, 16.0, 1.0)
    .slider(0.25, 2.0, 0.05)
    .help("How far one move goes, in cells.");
const GOAL_RADIUS: Param = Param::number("goal_radius", "Goal radius", 0.01, 64.0, 2.0)
    .slider(0.5, 6.0, 0.25)
    .help("Reward fades from 1 at a goal to 0 at this distance, and needs line of sight.");

const MOVE_NOISE: Param = Param::number("move_noise", "Noise in moves", 0.0, 2.0, 0.0)
    .slider(0.0, 0.6, 0.05)
    .help("The standard deviation of a random push on each axis, as a share of the step.");
const SLIP: Param = Param::number("slip", "Slip", 0.0, 1.0, 0.0)
    .slider(0.0, 1.0, 0.05)
    .unwritten_while_off()
    .help("The chance that a move turns by a right angle, to either side alike.");
const REWARD_NOISE: Param = Param::number("reward_noise", "Noise in rewards", 0.0, 1.0, 0.0)
    .slider(0.0, 1.0, 0.05)
    .help("The chance that a step pays 1 or 0 by a coin with the same mean, in place of its reward.");
const LOTTERY: Param = Param::number("lottery", "Lottery's odds", 0.0, 1.0, 0.3)
    .slider(0.0, 1.0, 0.05)
    .help("The chance that a step from lottery ground pays 1.");

pub const KIND: WorldKind =
    WorldKind::new("maze", "Maze", "A point that moves freely among walls, and is paid near a goal.", |settings, _| {
        Ok(Arc::new(Maze::new(settings)?))
    })
    .params(&[ROWS, MOVES, STEP, GOAL_RADIUS, MOVE_NOISE, SLIP, REWARD_NOISE, LOTTERY]);

#[derive(Clone, Debug)]
pub struct Maze {
    pub grid: Arc<Grid>,
    pub start: Point,
    /// In reading order.
    pub goals: Vec<Point>,
    pub goal_radius: f64,
    pub space: Space,
    /// Each cell's terrain, in reading order. Empty if all is plain floor.
    pub terrain: Vec<Terrain>,
    move_noise: f64,
    pub slip: f64,
    reward_noise: f64,
    /// The chance that a lottery cell pays, or 0 if there is no such cell.
    pub lottery: f64,
}

impl Maze {
    fn new(settings: &Settings) -> Result<Self> {
        let rows = settings.rows(&ROWS);
        let width = rows.first().map_or(0, |row| row.chars().count());
        if width == 0 {
            refuse!("world.rows is empty. A maze needs a start S and a goal G, as in [\"S..G\"].");
        }
        check_size(width, rows.len())?;
        let mut walls = Vec::new();
        let mut terrain = Vec::new();
        let mut starts = Vec::new();
        let mut goals = Vec::new();
        for (row, letters) in rows.iter().enumerate() {
            let length = letters.chars().count();
            if length != width {
                refuse!("world.rows: row {} has {length} cells, but row 1 has {width}.", row + 1);
            }
            for (column, letter) in letters.chars().enumerate() {
                match letter {
                    '#' | '.' => {}
                    _ if Terrain::from_letter(letter).is_some() => {}
                    'S' => starts.push(Point::centre_of(column, row)),
                    'G' => goals.push(Point::centre_of(column, row)),
                    _ => refuse!(
                        "world.rows: row {}, column {} has {letter:?}. Use # for wall, . for floor, S, G, or a terrain: I M < > ^ v H ?",
                        row + 1,
                        column + 1
                    ),
                }
                walls.push(letter == '#');
                terrain.push(Terrain::from_letter(letter).unwrap_or(Terrain::Floor));
            }
        }
        let [start] = starts[..] else { refuse!("The maze needs exactly one start S, and has {}.", starts.len()) };
        if goals.is_empty() {
            refuse!("The maze needs at least one goal G.");
        }
        if terrain.iter().all(|&cell| cell == Terrain::Floor) {
            terrain.clear();
        }
        Ok(Self::laid_out(Arc::new(Grid::new(width, walls)), start, goals, terrain, settings))
    }

    /// This maze with other settings. Their rows must be this maze's, and are not parsed again.
    pub fn with_settings(&self, settings: &Settings) -> Self {
        Self::laid_out(self.grid.clone(), self.start, self.goals.clone(), self.terrain.clone(), settings)
    }

    fn laid_out(grid: Arc<Grid>, start: Point, goals: Vec<Point>, terrain: Vec<Terrain>, settings: &Settings) -> Self {
        Self {
            move_noise: settings.number(&MOVE_NOISE),
            slip: settings.number(&SLIP),
            reward_noise: settings.number(&REWARD_NOISE),
            lottery: if terrain.contains(&Terrain::Lottery) { settings.number(&LOTTERY) } else { 0.0 },
            terrain,
            start,
            goals,
            goal_radius: settings.number(&GOAL_RADIUS),
            space: Space {
                extent: Point::new(grid.width as f64, grid.height as f64).into(),
                ..Space::cube(2, settings.number(&STEP), ActionRange::COMPASS, settings.count(&MOVES))
            },
            grid,
        }
    }

    /// The same maze from another start, for working out optima. Continuous headings become `headings` even ones.
    pub fn with_finite_moves(&self, start: Point, headings: usize) -> Self {
        let directions = self.space.moves(headings).into_iter().map(|action| self.space.position(action)).collect();
        Self { start, space: Space { directions, ..self.space.clone() }, ..self.clone() }
    }

    /// The point is rounded as a state's key is. So on a cell's border, two states that are the same move alike.
    #[inline]
    pub fn terrain_at(&self, point: Point) -> &Terrain {
        if self.terrain.is_empty() {
            return &Terrain::Floor;
        }
        let State([x, y, ..]) = State::of_key(State::from(point).key());
        let (column, row) = (x as usize, y as usize);
        let is_inside = column < self.grid.width && row < self.grid.height;
        if is_inside { &self.terrain[row * self.grid.width + column] } else { &Terrain::Floor }
    }

    #[inline]
    pub fn displacement(&self, terrain: &Terrain, action: impl Into<Move>) -> Offset {
        let State([x, y, ..]) = self.space.position(action.into());
        terrain.alter(Offset::new(x, y)) * self.space.stride
    }

    /// Where a move ends if there is no noise.
    pub fn moved(&self, from: Point, action: Action) -> Point {
        self.destination(from, from + self.displacement(self.terrain_at(from), action))
    }

    pub fn moved_by_chance(&self, from: Point, action: Move, noise: &mut Random) -> Point {
        let terrain = self.terrain_at(from);
        let luck = if self.slip > 0.0 { noise.uniform() } else { 1.0 };
        let aim = if luck < self.slip {
            self.slips(from, action)[usize::from(2.0 * luck < self.slip)]
        } else {
            from + self.displacement(terrain, action)
        };
        if self.move_noise == 0.0 || *terrain == Terrain::Hole {
            return self.destination(from, aim);
        }
        self.destination(from, self.pushed(aim, noise.normal_pair()))
    }

    /// Visits each action's outcome in turn: a reward drawn by `pay`, and then what [`Self::moved_by_chance`] gives.
    #[inline]
    pub fn each_outcome(
        &self,
        from: Point,
        actions: &[Action],
        noise: &mut Random,
        pay: impl Fn(&mut Random) -> f64,
        mut visit: impl FnMut(Outcome),
    ) {
        const AT_ONCE: usize = 8;
        let terrain = self.terrain_at(from);
        let aim = |action: Action| from + self.displacement(terrain, action);
        let mut visit = |reward, next: Point| visit(Outcome { reward, next: next.into() });
        if self.slip > 0.0 {
            actions.iter().for_each(|&action| visit(pay(noise), self.moved_by_chance(from, action.into(), noise)));
        } else if self.move_noise == 0.0 || *terrain == Terrain::Hole {
            actions.iter().for_each(|&action| visit(pay(noise), self.destination(from, aim(action))));
        } else {
            // The normal draws have a loop to themselves, so that the processor overlaps their logarithms.
            let mut draws = [(0.0, [0.0; 2]); AT_ONCE];
            for actions in actions.chunks(AT_ONCE) {
                let draws = &mut draws[..actions.len()];
                draws.fill_with(|| (pay(noise), noise.in_disc()));
                draws.iter_mut().for_each(|(_, push)| *push = normal_from_disc(*push));
                for (&action, &mut (reward, push)) in actions.iter().zip(draws) {
                    visit(reward, self.destination(from, self.pushed(aim(action), push)));
                }
            }
        }
    }

    fn pushed(&self, aim: Point, [x, y]: [f64; 2]) -> Point {
        aim + Offset::new(x, y) * (self.move_noise * self.space.stride)
    }

    /// Where a move aims if it turns to the left, and to the right.
    fn slips(&self, from: Point, action: Move) -> [Point; 2] {
        let State([x, y, ..]) = self.space.position(action);
        [Offset::new(y, -x), Offset::new(-y, x)]
            .map(|turned| from + self.terrain_at(from).alter(turned) * self.space.stride)
    }

    /// A move whose end cannot be seen leaves the point where it is.
    #[inline]
    fn destination(&self, from: Point, aim: Point) -> Point {
        if self.grid.sees(from, aim) { aim } else { from }
    }

    /// The mean reward.
    pub fn reward(&self, at: Point) -> f64 {
        match self.terrain_at(at) {
            Terrain::Hole => 0.0,
            Terrain::Lottery => self.lottery + (1.0 - self.lottery) * self.goal_reward(at),
            _ => self.goal_reward(at),
        }
    }

    /// A function that draws the reward at this point.
    #[inline]
    fn reward_sampler(&self, at: Point) -> impl Fn(&mut Random) -> f64 {
        let (lottery, otherwise) = match self.terrain_at(at) {
            Terrain::Lottery => (self.lottery, self.goal_reward(at)),
            _ => (0.0, self.reward(at)),
        };
        move |noise| {
            let reward = if noise.happens(lottery) { 1.0 } else { otherwise };
            if noise.happens(self.reward_noise) { f64::from(noise.happens(reward)) } else { reward }
        }
    }

    fn goal_reward(&self, at: Point) -> f64 {
        let first = self.goals.partition_point(|goal| goal.y < at.y - self.goal_radius);
        let nearby = self.goals[first..].iter().take_while(|goal| goal.y < at.y + self.goal_radius);
        nearby.filter(|goal| (goal.x - at.x).abs() < self.goal_radius).fold(0.0, |best, &goal| {
            let pay = 1.0 - at.distance(goal) / self.goal_radius;
            if pay > best && self.grid.sees(at, goal) { pay } else { best }
        })
    }
}

impl World for Maze {
    fn depends_on_seed(&self) -> bool {
        false
    }

    fn space(&self) -> &Space {
        &self.space
    }

    fn geometry(&self) -> StateGeometry {
        StateGeometry::Floor(self.grid.clone())
    }

    fn start(&self) -> State {
        self.start.into()
    }

    fn step(&self, state: State, action: Move, noise: &mut Random) -> Outcome {
        let reward = self.reward_sampler(state.into())(noise);
        Outcome { reward, next: self.moved_by_chance(state.into(), action, noise).into() }
    }

    fn step_each(&self, state: State, actions: &[Action], noise: &mut Random, outcomes: &mut Vec<Outcome>) {
        let from = state.into();
        self.each_outcome(from, actions, noise, self.reward_sampler(from), |outcome| outcomes.push(outcome));
    }

    fn chances(&self, state: State, action: Move) -> Option<Vec<(f64, Outcome)>> {
        let from = state.into();
        let reward = self.reward(from);
        let [left, right] = self.slips(from, action);
        let ahead = from + self.displacement(self.terrain_at(from), action);
        let aims = [(1.0 - self.slip, ahead), (self.slip / 2.0, left), (self.slip / 2.0, right)];
        let outcomes = aims
            .into_iter()
            .filter(|aim| aim.0 > 0.0)
            .map(|(chance, aim)| (chance, Outcome { reward, next: self.destination(from, aim).into() }));
        (self.move_noise == 0.0).then(|| outcomes.collect())
    }

    fn moves_by_chance(&self) -> bool {
        self.move_noise > 0.0 || self.slip > 0.0
    }

    fn pays_by_chance(&self) -> bool {
        self.reward_noise > 0.0 || self.lottery > 0.0
    }

    fn maze(self: Arc<Self>) -> Option<Arc<Maze>> {
        Some(self)
    }

    fn smoothness(&self) -> Smoothness {
        Smoothness::Broken { why: "A blocked move is a jump, so a maze is not smooth.", usual: 1.5 }
    }

    fn name(&self, action: Move) -> String {
        let share = ActionRange::COMPASS.share(self.space.setting(action));
        let arrow = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][(8.0 * share).round() as usize % 8];
        format!("{}° {arrow}", text::fixed(360.0 * share, 0))
    }
}
