//! The charts of a study.

use std::ops::Range;

use serde::Serialize;

use crate::display::{Chart, Precision, Series};
use crate::geometry::Point;
use crate::score::{Measure, Summary};
use crate::study::{Interval, Results};

use crate::support::text::{counted, whole};

/// A curve is drawn through about this many episodes, spaced evenly, and as many spaced by their logarithms.
const POINTS: usize = 120;

/// A measure's means as a table of colours.
#[derive(Serialize)]
pub struct HeatTable {
    pub title: String,
    /// What kind of figures they are, and how many runs are missing.
    pub status: String,
    /// The name of each axis and its labels: across, then down.
    pub axes: [(String, Vec<String>); 2],
    /// In reading order.
    pub means: Vec<Option<f64>>,
}

impl Results {
    /// An entry's curve over these cells. It has a band only if every point has an interval.
    fn banded(&self, entry: usize, cells: Range<usize>, points: impl Iterator<Item = (f64, Interval)>) -> Series {
        let entries = &self.study.document.entries;
        let (points, errors): (Vec<_>, Vec<_>) = points.map(|(x, at)| (Point::new(x, at.mean), at.error)).unzip();
        let own = cells.skip(entry).step_by(entries.len()).map(|cell| self.progress(cell..cell + 1));
        let [done, planned] = own.fold([0, 0], |sums, counts| [sums[0] + counts[0], sums[1] + counts[1]]);
        let mut label = entries[entry].label.clone();
        if self.study.has_sensor(entry) {
            label += " (with a sensor)";
        }
        if done < planned && self.outcomes().next().is_some() {
            label += &format!(" ({} of {})", whole(done), counted(planned, "run"));
        }
        let (ink, stroke) = Series::style(entry);
        let band = errors.into_iter().collect::<Option<_>>().unwrap_or_default();
        Series { band, ..Series::through(&label, ink, stroke, points) }
    }

    /// `mean` says how the runs of several seeds become one figure.
    fn status(&self, cells: Range<usize>, measure: &Measure, mean: &str) -> String {
        let [done, planned] = self.progress(cells.clone());
        let of_runs = match cells.clone().filter_map(|cell| Some(self.mean(cell, measure)?.precision)).max() {
            None | Some(Precision::Exact) => String::new(),
            Some(Precision::LowerBound) => ", each run's a lower bound".into(),
            Some(precision) => format!(", each run's an {precision}"),
        };
        let has_means = done == 0 || cells.into_iter().any(|cell| self.finished(cell).count() > 1);
        let figures = if has_means { mean } else { "one run each, so no interval" };
        let unfinished = format!("unfinished, {} of {}; ", whole(done), counted(planned, "run"));
        format!("{}estimate: {figures}{of_runs}", if 0 < done && done < planned { &unfinished } else { "" })
    }

    fn chart(&self, id: &str, title: String, cells: Range<usize>, measure: &Measure) -> Chart {
        let status = self.status(cells, measure, "mean over seeds with 95% t-interval");
        Chart { id: id.into(), title, status, x_limit: f64::MAX, now: f64::MAX, decimals: 2, ..Chart::default() }
    }

    /// A measure's curve at one point of the sweeps, for at most `most` episodes.
    pub(crate) fn curve_chart(&self, measure: &Measure, point: usize, most: usize, log_log: bool) -> Chart {
        let document = &self.study.document;
        let count = self.study.document.entries.len();
        let first = point.min(document.points() - 1) * count;
        let last =
            self.study.cells[first..first + count].iter().map(|cell| cell.episodes()).max().unwrap_or(1).min(most);
        let shares = (0..=POINTS).map(|place| place as f64 / POINTS as f64);
        let mut episodes: Vec<_> = shares
            .flat_map(|share| [share * last as f64, libm::pow(last as f64, share)])
            .map(|at| at.round() as usize)
            .collect();
        episodes.sort_unstable();
        episodes.dedup();
        // So the curve ends at the table's figure.
        let is_running = measure.summary == Summary::MeanOfLastTenth;
        let mut curves: Vec<_> =
            (first..first + count).map(|cell| self.curve(cell, measure, &episodes, is_running)).collect();
        let is_cut = measure.summary != Summary::Sum && drop_early_losses(&mut curves, last);
        let points = |entry: usize| curves[entry].iter().map(|&(done, at)| (done as f64, at));
        let series = (0..count).map(|entry| self.banded(entry, first..first + count, points(entry))).collect();
        let title = [measure.curve[1].into(), self.study.point_in_words(first / count)]
            .join(if document.sweeps.is_empty() { "" } else { ", " });
        let mut chart = self.chart("study-regret", title, first..first + count, measure);
        chart.status += if is_running { "; each point is over the last tenth of the episodes so far" } else { "" };
        chart.status += if is_cut { "; the first episodes are below the scale" } else { "" };
        Chart {
            series,
            log_log,
            x_label: "episode".into(),
            x_limit: last as f64,
            changes: self.study.cells[first..first + count].iter().flat_map(|cell| cell.changes_after()).collect(),
            ..chart
        }
    }

    /// Only if one parameter is swept, through numbers.
    pub(crate) fn sweep_chart(&self, log_log: bool) -> Option<Chart> {
        let (entries, [sweep]) = (&self.study.document.entries, &self.study.document.sweeps[..]) else { return None };
        let mut values = sweep
            .values
            .iter()
            .enumerate()
            .map(|(point, value)| Some((value.as_f64()?, point)))
            .collect::<Option<Vec<_>>>()?;
        let measure = self.leading(0..self.study.cells.len());
        values.sort_by(|a, b| a.0.total_cmp(&b.0));
        let curve = |entry: usize| {
            values
                .iter()
                .filter_map(move |&(x, point)| Some((x, self.mean(point * entries.len() + entry, measure)?.interval)))
        };
        let series: Vec<_> =
            (0..entries.len()).map(|entry| self.banded(entry, 0..self.study.cells.len(), curve(entry))).collect();
        let ends = series
            .iter()
            .flat_map(|series| series.points.iter().zip(series.band.iter().chain(std::iter::repeat(&0.0))));
        let top = 1.05 * ends.clone().map(|(point, error)| point.y + error).fold(1.0, f64::max);
        let bottom = 1.05 * ends.map(|(point, _)| point.y).fold(0.0, f64::min);
        let [lowest, highest] = [values[0].0, values[values.len() - 1].0];
        // One value needs room on both sides.
        let room = if lowest < highest {
            0.0
        } else if lowest == 0.0 {
            1.0
        } else {
            lowest.abs() / 2.0
        };
        let corners = [Point::new(lowest - room, bottom), Point::new(highest + room, top)];
        let x_label = self.study.sweeps_in_words()[0].name.clone();
        let chart = self.chart("study-sweep", measure.mean_in_words(), 0..self.study.cells.len(), measure);
        Some(Chart { series, log_log, x_label, window: (!log_log).then_some(corners), ..chart })
    }

    /// With two sweeps, of one entry. With one that is not through numbers, of all entries.
    pub(crate) fn heat_table(&self, entry: usize) -> Option<HeatTable> {
        let document = &self.study.document;
        let count = self.study.document.entries.len();
        let axis = |sweep: usize| {
            let words = self.study.sweeps_in_words()[sweep].clone();
            (words.name, words.values)
        };
        let measure = self.leading(0..self.study.cells.len());
        let status = self.status(0..self.study.cells.len(), measure, "mean over seeds");
        let title = measure.mean_in_words();
        let mean =
            |point: usize, entry: usize| self.mean(point * count + entry, measure).map(|mean| mean.interval.mean);
        let points = 0..document.points();
        let entry = entry.min(count - 1);
        match &document.sweeps[..] {
            [_, _] => Some(HeatTable {
                title: format!("{title} of {}", document.entries[entry].label),
                status,
                axes: [axis(0), axis(1)],
                means: points.map(|point| mean(point, entry)).collect(),
            }),
            [sweep] if !sweep.values.iter().all(|value| value.is_number()) => Some(HeatTable {
                title,
                status,
                axes: [axis(0), (String::new(), document.entries.iter().map(|entry| entry.label.clone()).collect())],
                means: (0..count)
                    .flat_map(|entry| points.clone().map(move |point| (point, entry)))
                    .map(|(point, entry)| mean(point, entry))
                    .collect(),
            }),
            _ => None,
        }
    }
}

/// Where steps cost, the first episodes can lose so much that the rest of a chart would be flat. This leaves out the first
/// points that are three times as low as any after the first tenth, and returns whether there were any.
fn drop_early_losses(curves: &mut [Vec<(usize, Interval)>], episodes: usize) -> bool {
    let later = curves.iter().flatten().filter(|(done, _)| 10 * done > episodes);
    let floor = 3.0 * later.map(|(_, at)| at.mean).fold(0.0, f64::min);
    let mut is_cut = false;
    for curve in curves.iter_mut().filter(|_| floor < -1.0) {
        let early = curve.iter().rposition(|(_, at)| at.mean < floor).map_or(0, |last| last + 1);
        is_cut |= early > 0;
        curve.drain(..early);
    }
    is_cut
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::score::FINAL_RETURN;
    use crate::study::Study;

    #[test]
    fn the_cliffs_chart_ends_at_the_tables_figure_and_leaves_out_the_first_falls() {
        let entries = [json!({"agent": {"kind": "sarsa", "epsilon": 0.1}})];
        let study = json!({"world": {"kind": "gridworld"}, "episodes": 500, "entries": entries});
        let results = Study::from_json(&study.to_string()).unwrap().perform_all();
        let chart = results.curve_chart(&FINAL_RETURN, 0, usize::MAX, false);
        let points = &chart.series[0].points;
        assert_eq!(points[points.len() - 1].y, results.rows()[0].final_return.unwrap().mean);
        assert!(
            points[0].x > 1.0
                && points.iter().all(|point| point.y > -300.0)
                && chart.status.contains("below the scale")
        );
    }
}
