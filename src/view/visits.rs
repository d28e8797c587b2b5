//! The map of visits that every agent has: how many steps have led to each square of the picture.

use rustc_hash::FxHashMap;

use super::heat::Heat;
use super::plane::Plane;
use crate::agent::Trajectory;
use crate::geometry::Point;
use crate::run::History;
use crate::space::{Bin, State};

/// A picture of continuous states or actions has this many squares along such an axis.
const SQUARES: f64 = 32.0;
/// The steps that are counted in one slice of work.
const STEPS_PER_SLICE: usize = 20_000;

#[derive(Default)]
pub(super) struct Visits {
    /// Each square's centre and count.
    squares: FxHashMap<Bin, (Point, u32)>,
    counted: usize,
    is_drawn: bool,
}

impl Visits {
    /// Counts one slice of steps toward the cursor, and gives the map once it is there. False if nothing was due.
    pub fn advance(&mut self, history: &History, plane: &Plane, cursor: usize, map: &mut Option<Heat>) -> bool {
        if self.counted == cursor && self.is_drawn {
            return false;
        }
        if cursor < self.counted / 2 {
            *self = Self::default();
        }
        let until = cursor.clamp(self.counted.saturating_sub(STEPS_PER_SLICE), self.counted + STEPS_PER_SLICE);
        let size = size_of_square(plane);
        for time in (self.counted.min(until)..self.counted.max(until)).filter(|&time| !history.is_rest(time)) {
            for centre in visited(history, time, plane).into_iter().flatten().map(|point| centre_of(point, size)) {
                let count = &mut self.squares.entry(State::from(centre).key()).or_insert((centre, 0)).1;
                *count = if until > self.counted { *count + 1 } else { *count - 1 };
            }
        }
        self.counted = until;
        self.is_drawn = until == cursor;
        if self.is_drawn {
            *map = Some(self.map(size.unwrap_or([1.0; 2])));
        }
        true
    }

    /// Due while the layer is off, since another map then takes this one's place.
    pub fn hide(&mut self) {
        self.is_drawn = false;
    }

    fn map(&self, size: [f64; 2]) -> Heat {
        let mut squares: Vec<_> = self.squares.iter().filter(|(_, square)| square.1 > 0).collect();
        squares.sort_unstable_by_key(|&(key, _)| key);
        let (centres, counts): (Vec<_>, Vec<_>) =
            squares.into_iter().map(|(_, &(centre, count))| (centre, f64::from(count))).unzip();
        let meaning = "Visits to each place so far, on a logarithmic scale (exact)".into();
        Heat { is_logarithmic: true, ..Heat::new(meaning, counts, &centres, size) }
    }
}

/// The pair that a step tries, if the picture is of pairs. Otherwise where it lands, and where its episode began.
fn visited(history: &History, time: usize, plane: &Plane) -> [Option<Point>; 2] {
    let step = history.experience(time);
    if plane.shows_pairs() {
        return [Some(plane.place_pair(step.pair())), None];
    }
    [(step.step == 0).then_some(step.state), (!plane.world.is_nowhere(step.next)).then_some(step.next)]
        .map(|state| Some(plane.place(state?)))
}

/// `None` in a graph, whose nodes are counted one by one.
fn size_of_square(plane: &Plane) -> Option<[f64; 2]> {
    let side = |up| if plane.grid.is_some() { 1.0 } else { 1.0 / plane.bands(up).unwrap_or(SQUARES) };
    (!plane.is_graph()).then(|| [side(false), side(true)])
}

fn centre_of(point: Point, size: Option<[f64; 2]>) -> Point {
    // A point on the picture's far edge belongs to the last square.
    let middle = |along: f64, side: f64| ((along / side - 1e-9).floor().max(0.0) + 0.5) * side;
    size.map_or(point, |[width, height]| Point::new(middle(point.x, width), middle(point.y, height)))
}
