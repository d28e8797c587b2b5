//! Two places are as near as the pictures that are seen from them.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::vectors::Vectors;
use super::{MetricKind, needs_walls};
use crate::geometry::{Grid, Norm, Offset, Point};
use crate::param::{Choice, Param, Settings};
use crate::space::State;
use crate::world::World;

const WALLS: Param = Param::choice(
    "walls",
    "Walls",
    &[
        Choice { name: "painted", label: "Painted", help: "The colour of a wall changes from place to place." },
        Choice {
            name: "bare",
            label: "Bare",
            help: "A picture shows only how far the walls are, so corridors look alike.",
        },
    ],
)
.prominent()
.help("What the camera sees of a wall.");
const RAYS: Param = Param::whole("rays", "Rays", 4, 128, 32)
    .slider(4.0, 64.0, 4.0)
    .help("How many directions the picture has, evenly spaced all round.");

pub const KIND: MetricKind = MetricKind::new(
    "camera",
    "Camera",
    "Places are near if the pictures seen from them are alike.",
    |settings, world| {
        let camera = Camera::of(settings, world).expect("an experiment refuses a metric that objects");
        let (rays, length) = (camera.rays(), camera.rays() * camera.numbers_per_ray());
        // The distance is a mean over the rays.
        let shares = move |picture: Vec<f64>| picture.into_iter().map(|number| number / rays as f64).collect();
        let vector_of = move |state: State| camera.picture(state.into()).map(shares);
        Box::new(Vectors::new(world, Norm::Manhattan, length, Box::new(vector_of)))
    },
)
.params(&[WALLS, RAYS])
.objection(needs_walls);

/// It looks all round, and never turns.
pub struct Camera {
    grid: Arc<Grid>,
    headings: Vec<Offset>,
    pub is_painted: bool,
}

impl Camera {
    /// A wall that is further than this many cells seems to be this far.
    pub const RANGE: f64 = 6.0;
    /// Each colour lies between minus this and this.
    pub const BRIGHTEST: f64 = 3.0;

    /// `None` unless these are a camera's settings, and the world has walls.
    pub fn of(settings: &Settings, world: &dyn World) -> Option<Self> {
        let rays = settings.count(&RAYS)?;
        // Starting half a gap past the east keeps the rays off the diagonals, where rounding would decide which wall is hit.
        let headings = (0..rays).map(|ray| Offset::heading(TAU * (ray as f64 + 0.5) / rays as f64)).collect();
        Some(Self { grid: world.grid()?, headings, is_painted: settings.is(&WALLS, "painted") })
    }

    pub fn rays(&self) -> usize {
        self.headings.len()
    }

    pub fn numbers_per_ray(&self) -> usize {
        if self.is_painted { 3 } else { 1 }
    }

    /// The two colours of a painted wall at this point.
    pub fn paint(at: Point) -> [f64; 2] {
        [0.45 * at.x, 0.45 * at.y + 1.0].map(|phase| Self::BRIGHTEST * libm::sin(phase))
    }

    /// For each ray, clockwise from the east: its two colours if the walls are painted, and then its length.
    /// `None` inside a wall.
    pub fn picture(&self, from: Point) -> Option<Vec<f64>> {
        if !self.grid.is_free(from) {
            return None;
        }
        let mut picture = Vec::with_capacity(self.rays() * self.numbers_per_ray());
        for &heading in &self.headings {
            let length = self.grid.cast(from, heading, if self.is_painted { f64::INFINITY } else { Self::RANGE });
            if self.is_painted {
                picture.extend(Self::paint(from + heading * length));
            }
            picture.push(length.min(Self::RANGE));
        }
        Some(picture)
    }
}
