//! A run's random streams, and where each stood between episodes, so that a run can go back and branch.

use crate::support::random::{Bookmark, Random, Stream};

pub(super) struct Streams {
    seed: u32,
    pub noise: Random,
    pub starts: Random,
    /// Of the noise, the starts and the agent.
    bookmarks: [Bookmark; 3],
    /// The episodes done, and the bookmarks' places then. An episode that drew nothing has no entry.
    places: Vec<(usize, [u64; 3])>,
}

impl Streams {
    pub fn new(seed: u32) -> Self {
        Self::from_places(seed, vec![(0, [0; 3])])
    }

    fn from_places(seed: u32, places: Vec<(usize, [u64; 3])>) -> Self {
        let bookmarks = places[places.len() - 1].1.map(Bookmark::at);
        let noise = Random::resumed(seed, Stream::Noise, &bookmarks[0]);
        let starts = Random::resumed(seed, Stream::Start, &bookmarks[1]);
        Self { seed, noise, starts, bookmarks, places }
    }

    pub fn agents_bookmark(&self) -> Bookmark {
        self.bookmarks[2].clone()
    }

    pub fn note_end_of(&mut self, episodes: usize) {
        let now = self.bookmarks.each_ref().map(Bookmark::place);
        if self.places.last().is_none_or(|last| last.1 != now) {
            self.places.push((episodes, now));
        }
    }

    /// As they were when this many episodes had ended.
    pub fn rewind(&mut self, episodes: usize) {
        self.places.retain(|entry| entry.0 <= episodes);
        *self = Self::from_places(self.seed, std::mem::take(&mut self.places));
    }
}
