//! Figures that a few odd seeds cannot sway: the interquartile mean, and the probability that one entry beats another.
//! Agarwal and others propose both in "Deep Reinforcement Learning at the Edge of the Statistical Precipice" (2021).

use serde::Serialize;

use super::results::Results;

use crate::support::random::{Random, Stream};

const RESAMPLES: usize = 2000;
/// From this many runs on, the interval holds the true figure in at least 92% of simulated studies, with normal, skewed
/// or two-humped scores. That can fall to 91% with 13, to 90% with 12 and to 84% with 5, and it is 50% with 2.
const FEWEST_RUNS: usize = 14;
/// Scores that are closer than this are tied.
const TIE: f64 = 1e-9;

/// How one entry stands among the others, at one point of the sweeps. [`Results::rank_by`] says which measure its
/// figures are of.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Standing {
    /// `None` until a run has finished.
    pub interquartile_mean: Option<InterquartileMean>,
    /// For each entry, the share of all pairs of runs in which this one does better. A tie counts as half.
    pub beats: Vec<Option<f64>>,
}

/// The mean of the runs that are left when the lowest and the highest quarter, rounded down, are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct InterquartileMean {
    /// The mean.
    pub value: f64,
    /// The 95% percentile bootstrap interval. `None` with fewer than 14 runs, where it would be too narrow.
    pub interval: Option<[f64; 2]>,
}

impl Results {
    /// One for each entry. Empty if the sweeps have no such point.
    pub fn standings(&self, point: usize) -> Vec<Standing> {
        let [entries, points, _] = self.study.shape();
        if point >= points {
            return Vec::new();
        }
        let cells = point * entries..(point + 1) * entries;
        let measure = self.leading(cells.clone());
        let sorted_scores = |cell| {
            let mut scores: Vec<_> = self.figures(cell, measure).into_iter().flatten().map(|it| it.value).collect();
            scores.sort_by(f64::total_cmp);
            scores
        };
        let scores: Vec<_> = cells.map(sorted_scores).collect();
        let standing = |own: &Vec<f64>| Standing {
            interquartile_mean: InterquartileMean::of(own),
            beats: scores
                .iter()
                .map(|rival| if measure.is_lower_better { share_below(own, rival) } else { share_below(rival, own) })
                .collect(),
        };
        scores.iter().map(standing).collect()
    }
}

impl InterquartileMean {
    fn of(sorted: &[f64]) -> Option<Self> {
        (!sorted.is_empty()).then(|| Self {
            value: middle_mean(sorted.iter().copied(), sorted.len()),
            interval: (sorted.len() >= FEWEST_RUNS).then(|| bootstrap_interval(sorted)),
        })
    }
}

fn bootstrap_interval(sorted: &[f64]) -> [f64; 2] {
    // Always the same draws, so that the same runs give the same interval.
    let mut random = Random::new(0, Stream::Measurement);
    let resampled = |_| {
        let mut copies = vec![0; sorted.len()];
        (0..sorted.len()).for_each(|_| copies[random.below(sorted.len())] += 1);
        let resample = sorted.iter().zip(copies).flat_map(|(&score, copies)| std::iter::repeat_n(score, copies));
        middle_mean(resample, sorted.len())
    };
    let mut means: Vec<_> = (0..RESAMPLES).map(resampled).collect();
    means.sort_by(f64::total_cmp);
    [means[RESAMPLES / 40], means[RESAMPLES - 1 - RESAMPLES / 40]]
}

fn middle_mean(sorted: impl Iterator<Item = f64>, count: usize) -> f64 {
    let kept = count - 2 * (count / 4);
    sorted.skip(count / 4).take(kept).sum::<f64>() / kept as f64
}

/// Of all pairs of one score from each, the share in which the first is the lower. The second list must be sorted.
fn share_below(first: &[f64], second: &[f64]) -> Option<f64> {
    let halves = |&score: &f64| {
        let above = |least: f64| second.len() - second.partition_point(|&other| other <= least);
        above(score + TIE) + above(score - TIE)
    };
    let pairs = first.len() * second.len();
    (pairs > 0).then(|| first.iter().map(halves).sum::<usize>() as f64 / (2 * pairs) as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_sways_neither_figure_and_a_tie_counts_as_half() {
        let mean = InterquartileMean::of(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 1e6]).unwrap();
        assert_eq!(mean.value, 4.5);
        assert_eq!(share_below(&[1.0, 2.0, 1e6], &[2.0, 3.0]), Some(3.5 / 6.0));
        assert_eq!((share_below(&[], &[1.0]), InterquartileMean::of(&[3.0]).unwrap().interval), (None, None));
    }

    /// The share of simulated studies whose interval holds the true figure. Each score is normal, and in the share
    /// `stuck` of the runs it is far higher, as when an agent never finds the goal.
    fn coverage(runs: usize, stuck: f64) -> f64 {
        const STUDIES: usize = 2000;
        let mut random = Random::new(1, Stream::Noise);
        let mut sorted_scores = |count| {
            let score = |_| random.normal_pair()[0] + if random.happens(stuck) { 10.0 } else { 0.0 };
            let mut scores: Vec<_> = (0..count).map(score).collect();
            scores.sort_by(f64::total_cmp);
            scores
        };
        let truth = middle_mean(sorted_scores(400_000).into_iter(), 400_000);
        let holds = |_: &usize| {
            let [low, high] = bootstrap_interval(&sorted_scores(runs));
            low < truth && truth < high
        };
        (0..STUDIES).filter(holds).count() as f64 / STUDIES as f64
    }

    #[test]
    fn the_interval_is_given_from_the_number_of_runs_at_which_it_holds() {
        let has_interval = |runs| InterquartileMean::of(&vec![1.0; runs]).unwrap().interval.is_some();
        let fewest = (1..).find(|&runs| has_interval(runs)).unwrap();
        for (runs, stuck) in [(fewest, 0.0), (fewest, 0.3), (fewest + 2, 0.3)] {
            let share = coverage(runs, stuck);
            assert!(has_interval(runs) && (0.92..0.97).contains(&share), "{runs} runs, {stuck} stuck: {share}");
        }
        for (runs, most) in [(2, 0.55), (5, 0.87), (12, 0.92)] {
            let share = coverage(runs, 0.3);
            assert!(!has_interval(runs) && share < most, "{runs} runs: {share}");
        }
    }
}
