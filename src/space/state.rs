//! A state's coordinates, and when two states count as the same.

/// The most axes that a state holds itself. A wider one holds a handle: see `wide.rs`.
pub const AXES: usize = 4;

/// A place in a world. Agents compare states through a metric and know nothing of what they mean.
// Axes that a world does not use are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State(pub(crate) [f64; AXES]);

/// A cell of a square lattice over states, for use in hash maps.
pub type Bin = [i64; AXES];

impl State {
    pub(crate) fn of(coordinates: &[f64]) -> Self {
        Self(std::array::from_fn(|axis| coordinates.get(axis).copied().unwrap_or(0.0)))
    }

    /// Two states are the same if their keys are equal.
    #[inline]
    pub(crate) fn key(self) -> Bin {
        self.floors(|coordinate| coordinate * 1e7 + 0.5)
    }

    /// A state that has this key.
    pub(crate) fn of_key(key: Bin) -> Self {
        Self(key.map(|rounded| rounded as f64 / 1e7))
    }

    /// The straight distance in coordinates, for errors of prediction. Nearness is the metric's business.
    pub(crate) fn gap(self, other: Self) -> f64 {
        self.0.iter().zip(other.0).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
    }

    pub(crate) fn mean(states: &[Self]) -> Self {
        Self(std::array::from_fn(|axis| states.iter().map(|state| state.0[axis]).sum::<f64>() / states.len() as f64))
    }

    /// The nudge keeps states that lie on a bin's edge, up to rounding, in one bin.
    #[inline]
    pub(crate) fn bin(self, width: f64) -> Bin {
        self.floors(|coordinate| coordinate / width + 1e-9)
    }

    /// `scaled` must give 0 a floor of 0. Most worlds use two axes, and the others then cost nothing.
    #[inline(always)]
    fn floors(self, scaled: impl Fn(f64) -> f64) -> Bin {
        let [x, y, z, w] = self.0;
        let [z, w] = if z == 0.0 && w == 0.0 { [0, 0] } else { [floor(scaled(z)), floor(scaled(w))] };
        [floor(scaled(x)), floor(scaled(y)), z, w]
    }

    /// Every state whose first `dimension` coordinates are among the `side` that `along` gives for each axis.
    /// The first axis changes fastest.
    pub(crate) fn lattice(
        dimension: usize,
        side: usize,
        along: impl Fn(usize, usize) -> f64,
    ) -> impl Iterator<Item = Self> {
        (0..side.pow(dimension as u32)).map(move |number| {
            let coordinate = |axis: usize| along(axis, number / side.pow(axis as u32) % side);
            Self(std::array::from_fn(|axis| if axis < dimension { coordinate(axis) } else { 0.0 }))
        })
    }
}

/// `f64::floor` is a library call on baseline x86-64, and this is in every search's inner loop.
#[inline]
fn floor(value: f64) -> i64 {
    let truncated = value as i64;
    truncated - i64::from(value < truncated as f64)
}
