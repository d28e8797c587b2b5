//! Random streams that give the same numbers on every platform.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each user of chance has its own stream, so that one drawing more does not shift another.
/// The numbers are part of the link format.
#[derive(Clone, Copy)]
pub enum Stream {
    Noise = 1,
    Agent = 2,
    Planner = 3,
    /// Measurements of the world, which never touch a run.
    Measurement = 4,
    /// What a world hides, such as where its reward is.
    Layout = 5,
    /// Where episodes begin, in a world that leaves that to chance.
    Start = 6,
}

/// A seeded stream of random numbers, the same on every platform.
#[derive(Clone)]
pub struct Random(ChaCha8Rng, Option<Bookmark>);

/// How far a stream has been read, for whoever is to go on with it. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Bookmark(Arc<AtomicU64>);

impl Bookmark {
    pub fn at(place: u64) -> Self {
        Self(Arc::new(place.into()))
    }

    pub fn place(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

impl Random {
    /// The stream from which a world draws what it hides, such as where its reward is.
    pub fn for_layout(seed: u32) -> Self {
        Self::new(seed, Stream::Layout)
    }

    pub(crate) fn new(seed: u32, stream: Stream) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed.into());
        generator.set_stream(stream as u64);
        Self(generator, None)
    }

    /// The stream as it is after it has been read up to this [place](Self::place).
    pub(crate) fn at(seed: u32, stream: Stream, place: u64) -> Self {
        let mut random = Self::new(seed, stream);
        random.0.set_word_pos(place.into());
        random
    }

    /// How far the stream has been read.
    pub(crate) fn place(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    /// Goes on from the bookmark, and moves it along.
    pub(crate) fn resumed(seed: u32, stream: Stream, bookmark: &Bookmark) -> Self {
        Self(Self::at(seed, stream, bookmark.place()).0, Some(bookmark.clone()))
    }

    fn draw<T>(&mut self, draw: impl FnOnce(&mut ChaCha8Rng) -> T) -> T {
        let drawn = draw(&mut self.0);
        if let Some(Bookmark(place)) = &self.1 {
            // One thread reads a stream at a time, and `fetch_max` would lock the bus at every draw.
            place.store(place.load(Ordering::Relaxed).max(self.0.get_word_pos() as u64), Ordering::Relaxed);
        }
        drawn
    }

    /// For a step of a deterministic world, which draws nothing.
    pub(crate) fn unused() -> Self {
        Self(ChaCha8Rng::from_seed([0; 32]), None)
    }

    /// One of many streams for the planner, each reached directly by its number.
    pub(crate) fn for_plan(seed: u32, number: u64) -> Self {
        let mut random = Self::new(seed, Stream::Planner);
        random.0.set_stream(Stream::Planner as u64 | number << 8);
        random
    }

    /// A new stream, for a task whose number of draws must not matter to this one.
    pub fn fork(&mut self) -> Self {
        Self(self.draw(ChaCha8Rng::from_rng), None)
    }

    /// Uniform on [0, 1).
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        self.draw(|generator| generator.random())
    }

    /// True with this probability.
    #[inline]
    pub fn happens(&mut self, chance: f64) -> bool {
        chance > 0.0 && self.uniform() < chance
    }

    /// Two independent standard normal numbers, by Marsaglia's polar method. Not `rand_distr`, whose
    /// logarithm is the platform's own whenever another crate turns on `std`.
    pub fn normal_pair(&mut self) -> [f64; 2] {
        normal_from_disc(self.in_disc())
    }

    /// Uniform in the unit disc, without its centre.
    #[inline]
    pub(crate) fn in_disc(&mut self) -> [f64; 2] {
        loop {
            let [x, y] = [2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0];
            let square = x * x + y * y;
            if 0.0 < square && square < 1.0 {
                return [x, y];
            }
        }
    }

    /// From the Gamma distribution of this shape, which is above 0, and scale 1. By Marsaglia and Tsang's method
    /// from a shape of 1 on, and by hand for the same reason.
    pub fn gamma(&mut self, shape: f64) -> f64 {
        if shape < 1.0 {
            return self.small_gamma(shape);
        }
        let mode = shape - 1.0 / 3.0;
        loop {
            let normal = self.normal_pair()[0];
            let root = 1.0 + normal / (9.0 * mode).sqrt();
            let factor = root * root * root;
            if root <= 0.0 {
                continue;
            }
            let (luck, square) = (self.uniform(), normal * normal);
            // Their first test implies the second, and spares its logarithms nine times in ten.
            if luck < 1.0 - 0.0331 * square * square
                || libm::log(luck) < square / 2.0 + mode * (1.0 - factor + libm::log(factor))
            {
                return mode * factor;
            }
        }
    }

    /// For a shape below 1, by Ahrens and Dieter's method GS.
    fn small_gamma(&mut self, shape: f64) -> f64 {
        let whole = 1.0 + shape / std::f64::consts::E;
        loop {
            let (place, luck) = (whole * self.uniform(), self.uniform());
            if place <= 1.0 {
                let draw = power(place, 1.0 / shape);
                if luck <= 1.0 - draw || luck <= libm::exp(-draw) {
                    return draw;
                }
            } else {
                let draw = -libm::log((whole - place) / shape);
                if luck <= libm::pow(draw, shape - 1.0) {
                    return draw;
                }
            }
        }
    }

    /// From the Beta distribution with these two shapes.
    pub fn beta(&mut self, successes: f64, failures: f64) -> f64 {
        let [first, second] = [successes, failures].map(|shape| self.gamma(shape));
        first / (first + second)
    }

    /// Uniform on `0..count`. Drawn as `u32`, because `usize` differs between wasm and native.
    pub fn below(&mut self, count: usize) -> usize {
        self.draw(|generator| generator.random_range(0..count as u32)) as usize
    }
}

/// The second half of [`Random::normal_pair`].
#[inline]
pub(crate) fn normal_from_disc([x, y]: [f64; 2]) -> [f64; 2] {
    let square = x * x + y * y;
    let factor = (-2.0 * libm::log(square) / square).sqrt();
    [x * factor, y * factor]
}

/// A prior of 1/S asks for a whole power, which a few squarings give. `powi` may round otherwise on another platform.
fn power(base: f64, exponent: f64) -> f64 {
    let whole = exponent as u32;
    if f64::from(whole) != exponent {
        return libm::pow(base, exponent);
    }
    let bits = (0..u32::BITS - whole.leading_zeros()).rev();
    bits.fold(1.0, |power, bit| if whole >> bit & 1 == 1 { power * power * base } else { power * power })
}
