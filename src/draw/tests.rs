use plotters_svg::SVGBackend;
use proptest::prelude::*;
use serde_json::json;

use super::region::Region;
use super::*;
use crate::display::{Chart, Ink, Series, Stroke};
use crate::geometry::{Geodesics, Point, polygon_contains};
use crate::support::work::Meter;
use crate::testing::{self, any_metric_with_balls, any_rows};

fn drawn(points: &[[f64; 2]], pointer: Option<f64>) -> (String, Option<Reading>) {
    drawn_in(Ink::Run, points, pointer)
}

fn drawn_in(ink: Ink, points: &[[f64; 2]], pointer: Option<f64>) -> (String, Option<Reading>) {
    let points = points.iter().map(|&point| point.into()).collect();
    let series =
        vec![Series { label: "this run".into(), ink, stroke: Stroke::Line, error: 0.0, band: Vec::new(), points }];
    let chart = Chart { x_label: "episode".into(), x_limit: 10.0, now: 10.0, decimals: 2, series, ..Chart::default() };
    let mut svg = String::new();
    let mut pen = Pen::new(SVGBackend::with_string(&mut svg, (2400, 1200)), 300.0, 150.0, 1.0);
    let reading = draw_chart(&mut pen, &chart, &Palette::LIGHT, pointer).unwrap();
    drop(pen);
    (svg, reading)
}

#[test]
fn a_chart_reads_back_the_datum_under_the_pointer() {
    let (svg, reading) = drawn(&[[0.0, 0.0], [5.0, 1234.5], [10.0, 2000.0]], Some(170.0));
    let reading = reading.unwrap();
    assert_eq!((reading.heading.as_str(), reading.rows[0].2.as_str(), reading.left), ("episode 5", "1,234.50", 160.0));
    assert!(svg.contains("<polyline") && svg.contains("2,000"));
}

#[test]
fn curves_differ_without_their_colours() {
    let inks = [Ink::Run, Ink::Explore, Ink::Reward, Ink::Ghost, Ink::Best].into_iter().chain(Ink::SERIES);
    let colourless = |ink| {
        let (svg, _) = drawn_in(ink, &[[0.0, 0.0], [10.0, 5.0]], None);
        svg.split('"').filter(|part| !part.starts_with('#')).collect::<String>()
    };
    assert_eq!(inks.map(colourless).collect::<std::collections::BTreeSet<_>>().len(), 13);
}

#[test]
fn a_chart_that_spans_its_run_has_the_whole_axis_from_the_first() {
    let reaches_end =
        |spans_run| export::chart_svg(&Chart { x_limit: 700.0, spans_run, ..Chart::default() }, "").contains("\n700\n");
    assert_eq!([true, false].map(reaches_end), [true, false]);
}

#[test]
fn empty_flat_and_infinite_data_still_get_axes() {
    for points in [&[][..], &[[0.0, 0.0]], &[[1.0, f64::INFINITY]], &[[1.0, f64::NAN]]] {
        let (svg, _) = drawn(points, None);
        assert!(svg.contains("<text") && !svg.contains("NaN"));
    }
}

proptest! {
    #![proptest_config(testing::cases(150))]
    #[test]
    fn a_thinned_line_keeps_its_ends_and_stays_within_the_grain(points in prop::collection::vec((0.0..3.0, 0.0..3.0), 0..60)) {
        let points: Vec<_> = points.into_iter().map(|(x, y)| Point::new(x, y)).collect();
        let kept = pen::thinned(points.clone(), 1.0);
        let mut rest = points.iter();
        prop_assert_eq!((kept.first(), kept.last()), (points.first(), points.last()));
        prop_assert!(kept.iter().all(|point| rest.any(|other| other == point)));
        prop_assert!(points.iter().all(|point| kept.iter().any(|other| other.distance(*point) < 1.0)));
    }

    #[test]
    fn a_drawn_ball_holds_just_the_points_that_the_metric_calls_near(
        rows in any_rows(),
        metric in any_metric_with_balls(),
        radius in 0.5..5.0,
        points in prop::collection::vec((0.0..7.0, 0.0..6.0), 100),
    ) {
        let experiment = testing::experiment(json!({"world": {"rows": rows}, "metric": {"kind": metric, "scale": 1.25}}));
        let maze = experiment.maze().unwrap();
        let metric = experiment.build_metric(Meter::default());
        let region = Region::ball(maze.start, metric.ball(radius), &maze.grid, &mut Geodesics::new(maze.grid.clone()));
        for point in points.into_iter().map(|(x, y)| Point::new(x, y)).filter(|&point| maze.grid.is_free(point)) {
            let distance = metric.between_states(maze.start.into(), point.into(), f64::MAX);
            let inside = region.0.iter().any(|piece| polygon_contains(piece, point));
            // Arcs are drawn as 64 chords.
            prop_assert!(inside == (distance <= radius) || (distance / radius - 1.0).abs() < 0.002, "{point:?} at {distance}");
        }
    }
}
