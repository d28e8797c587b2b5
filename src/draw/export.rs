//! Charts and maps as SVG files, each with its title, its legend and the link that reproduces it.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use plotters_svg::SVGBackend;

use super::badge::badge;
use super::heat_table::LETTER;
use super::{Drawn, Map, Overlay, Palette, Pen, draw_chart, draw_heat_table};
use crate::display::{Chart, Ink, Stroke};
use crate::experiment::Experiment;
use crate::geometry::{Offset, Point};
use crate::study::words::StudyWorld;
use crate::support::text::{short, whole};
use crate::view::{Glyph, HeatTable, Scene};

const WIDTH: f64 = 720.0;
const MARGIN: f64 = 14.0;
const LINE: f64 = 19.0;
/// In cells. The walls of a larger maze would be finer than a pixel in a study's file.
const MAX_PICTURED_SIDE: usize = 128;
const PALETTE: Palette = Palette::LIGHT;
/// Walls and heat maps are rectangles that touch, and smoothing their edges would show each join.
const NO_SEAMS: &str = "<style>.sightline rect { shape-rendering: crispEdges }</style>";

enum Key {
    Line(Ink, Stroke),
    /// A chart's series, with its badge.
    Series(Ink, Stroke),
    Patch(RGBColor),
    Ramp(fn(f64) -> RGBColor),
    None,
}

/// A file that grows downward, a band at a time.
struct Page {
    bands: String,
    height: f64,
}

/// Strips the page's bold markup.
fn plain(text: &str) -> String {
    text.replace("**", "")
}

/// XML 1.0 has no way to write some characters, even as references, so they become U+FFFD.
fn fit_for_xml(text: &str) -> String {
    let is_allowed = |symbol| matches!(symbol, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    text.replace(|symbol| !is_allowed(symbol), "\u{fffd}")
}

impl Page {
    fn new(title: &str, status: &str) -> Self {
        let mut page = Self { bands: String::new(), height: 0.0 };
        page.band(34.0, |pen| pen.label(title, Point::new(MARGIN, 20.0), 15.0, HPos::Left, PALETTE.ink(Ink::Plain)));
        page.legend(&[(Key::None, status.into())]);
        page
    }

    fn band(&mut self, height: f64, draw: impl FnOnce(&mut Pen<SVGBackend>) -> Drawn<SVGBackend<'static>>) {
        self.layer([WIDTH, height], 1.0, draw);
        self.height += height;
    }

    /// Draws a centred layer at the current height, without moving down.
    fn layer(
        &mut self,
        [width, height]: [f64; 2],
        opacity: f64,
        draw: impl FnOnce(&mut Pen<SVGBackend>) -> Drawn<SVGBackend<'static>>,
    ) {
        let mut drawn = String::new();
        let [across, down] = [width, height].map(|length| (length * Pen::<SVGBackend>::FINENESS) as u32);
        draw(&mut Pen::new(SVGBackend::with_string(&mut drawn, (across, down)), width, height, 1.0))
            .expect("drawing to memory");
        let contents = drawn.split_once('>').map_or("</svg>", |parts| parts.1);
        let x = ((WIDTH - width) / 2.0).round();
        let y = self.height;
        self.bands += &format!(
            r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="0 0 {across} {down}" opacity="{opacity}">{contents}"#
        );
    }

    fn legend(&mut self, entries: &[(Key, String)]) {
        let room = |key: &Key| match key {
            Key::None => 0.0,
            Key::Ramp(_) => 96.0,
            Key::Series(..) => 38.0,
            _ => 22.0,
        };
        let mut at = Point::new(MARGIN, LINE / 2.0);
        let mut places = Vec::new();
        for (key, label) in entries {
            let width = room(key) + LETTER * label.chars().count() as f64 + 14.0;
            at = if at.x > MARGIN && at.x + width > WIDTH { Point::new(MARGIN, at.y + LINE) } else { at };
            places.push(at);
            at.x += width;
        }
        self.band((at.y + LINE / 2.0).ceil(), |pen| {
            entries.iter().zip(places).try_for_each(|((key, label), at)| {
                let mut patch = |from: f64, to: f64, colour| {
                    pen.rectangle(at + Offset::new(from, -5.0), at + Offset::new(to, 5.0), colour)
                };
                let ends = [at, at + Offset::new(room(key) - 6.0, 0.0)];
                let middle = ends[0] + (ends[1] - ends[0]) * 0.5;
                match *key {
                    Key::None => Ok(()),
                    Key::Patch(colour) => patch(3.0, 15.0, colour),
                    Key::Ramp(ramp) => (0..30)
                        .map(f64::from)
                        .try_for_each(|stop| patch(3.0 * stop, 3.0 * stop + 3.0, ramp(stop / 29.0))),
                    Key::Line(ink, stroke) | Key::Series(ink, stroke) => match stroke {
                        Stroke::Dashed | Stroke::Level => pen.dashed(&ends, 2.0, 8.0, PALETTE.ink(ink)),
                        Stroke::Shapes => pen.line(ends, 9.0, PALETTE.ink(ink).mix(0.4)),
                        Stroke::Dots | Stroke::Rings => pen.disc(middle, 3.5, PALETTE.ink(ink)),
                        _ => pen.line(ends, 2.5, PALETTE.ink(ink)),
                    },
                }?;
                if let Key::Series(ink, stroke) = *key {
                    badge(pen, middle, ink, stroke, &PALETTE)?;
                }
                pen.label(label, at + Offset::new(room(key), 0.0), 11.5, HPos::Left, PALETTE.label)
            })
        });
    }

    /// A study's world in words, and in a small picture if one would show anything.
    fn world(&mut self, world: &StudyWorld) {
        self.legend(&[(Key::None, format!("World: {}", world.words))]);
        let Some(experiment) = &world.pictured else { return };
        let Some(grid) = experiment.grid().filter(|grid| grid.width.max(grid.height) <= MAX_PICTURED_SIDE) else {
            return;
        };
        let side = (130.0 / grid.height as f64).min(400.0 / grid.width as f64).min(20.0);
        let size = [grid.width, grid.height].map(|cells| (cells as f64 * side).ceil());
        self.layer(size, 1.0, |pen| Map::new(experiment, PALETTE, size[0], size[1]).world_alone(pen));
        self.height += size[1];
    }

    /// The map's layers, without moving down.
    fn map(&mut self, size: [f64; 2], map: &mut Map, scene: &Scene, on: &Overlay) {
        let centres = scene.centres.in_view();
        let samples = scene.samples.in_view();
        let heat = scene.heat.as_ref();
        let split = scene.split.as_ref();
        if on.shows("known") && map.has_fog {
            self.layer(size, 1.0, |pen| {
                map.fog(pen)?;
                scene.fog.as_ref().map_or(Ok(()), |haze| map.haze(pen, haze))?;
                scene.viewpoints.in_view().iter().try_for_each(|&viewpoint| map.clearing(pen, viewpoint))
            });
        }
        self.layer(size, 0.8, |pen| heat.map_or(Ok(()), |heat| map.heat(pen, heat)));
        self.layer(size, 1.0, |pen| {
            split.map_or(Ok(()), |split| map.split(pen, split))?;
            centres
                .iter()
                .filter(|_| on.shows("cover") && !scene.crowded)
                .try_for_each(|&centre| map.neighbourhood(pen, centre))?;
            map.scenery(pen)?;
            samples.iter().filter(|_| on.shows("samples")).try_for_each(|&sample| map.sample(pen, sample))?;
            map.overlay(pen, scene, centres, on)
        });
    }

    /// `link` is empty for a run that no link can repeat.
    fn finish(self, link: &str) -> String {
        let height = self.height + 8.0;
        let link = link.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let source = if link.is_empty() { link } else { format!(" This link reproduces it: {link}") };
        fit_for_xml(&format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" stroke-linejoin=\"round\" class=\"sightline\">\n{NO_SEAMS}\n\
             <desc>Made with Sightline.{source}</desc>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
            self.bands
        ))
    }
}

pub fn chart_svg(chart: &Chart, link: &str) -> String {
    chart_page(chart).finish(link)
}

pub fn study_chart_svg(chart: &Chart, world: &StudyWorld, link: &str) -> String {
    let mut page = chart_page(chart);
    page.world(world);
    page.finish(link)
}

fn chart_page(chart: &Chart) -> Page {
    let mut page = Page::new(&chart.title, chart.excuse.as_ref().unwrap_or(&chart.status));
    page.layer([WIDTH - MARGIN, 360.0], 1.0, |pen| draw_chart(pen, chart, &PALETTE, None).map(drop));
    page.height += 360.0;
    page.band(LINE + 4.0, |pen| {
        pen.label(&chart.x_label, Point::new(WIDTH / 2.0, LINE / 2.0), 11.5, HPos::Center, PALETTE.label)
    });
    page.legend(
        &chart
            .series
            .iter()
            .map(|series| (Key::Series(series.ink, series.stroke), series.label.clone()))
            .collect::<Vec<_>>(),
    );
    page
}

pub fn heat_table_svg(table: &HeatTable, world: &StudyWorld, link: &str) -> String {
    let mut page = Page::new(&table.title, &table.status);
    page.band(360.0, |pen| draw_heat_table(pen, table, &PALETTE));
    page.legend(&[ramp(table.range(), false)]);
    page.world(world);
    page.finish(link)
}

fn ramp([lowest, highest]: [f64; 2], is_error: bool) -> (Key, String) {
    (
        Key::Ramp(if is_error { Palette::error_ramp } else { Palette::heat }),
        format!("{} to {}", short(lowest), short(highest)),
    )
}

/// A map's width over its height.
fn shape_of(experiment: &Experiment) -> f64 {
    experiment.grid().map_or(1.0, |grid| grid.width as f64 / grid.height as f64)
}

/// The scene must be whole, and not an update to an earlier one.
pub fn map_svg(experiment: &Experiment, scene: &Scene, on: &Overlay, title: &str, steps: usize, link: &str) -> String {
    let shape = shape_of(experiment);
    let size = [(600.0 * shape).min(WIDTH - 2.0 * MARGIN), ((WIDTH - 2.0 * MARGIN) / shape).min(600.0)].map(f64::ceil);
    let mut page = Page::new(title, &format!("after {} steps", whole(steps)));
    let mut map = Map::new(experiment, PALETTE, size[0], size[1]);

    let samples = scene.samples.in_view();
    let heat = scene.heat.as_ref();
    let split = scene.split.as_ref();
    let has_fog = on.shows("known") && map.has_fog;
    page.map(size, &mut map, scene, on);
    page.height += size[1] + 6.0;
    let keys = [
        (has_fog, Key::Patch(PALETTE.fog), "unknown"),
        (on.shows("cover") && map.has_cover, Key::Line(Ink::Run, Stroke::Dots), "cover"),
        (
            on.shows("samples") && !samples.is_empty() && !map.plane.world.is_tabular(),
            Key::Line(Ink::Plain, Stroke::Dots),
            "samples",
        ),
        (on.shows("path"), Key::Line(Ink::Plain, Stroke::Line), "paths"),
        (on.shows("best"), Key::Line(Ink::Best, Stroke::Line), "best path"),
        (scene.challenge.is_some(), Key::Line(Ink::Run, Stroke::Rings), "packing"),
    ];
    let mut legend: Vec<_> = keys.into_iter().filter(|key| key.0).map(|(_, key, label)| (key, label.into())).collect();
    for marks in scene.marks.iter().filter(|marks| on.shows(&marks.layer)) {
        let stroke = match marks.glyph {
            Glyph::Route | Glyph::RouteToTarget => Stroke::Dashed,
            Glyph::Arrows | Glyph::Bars => Stroke::Line,
            _ => Stroke::Dots,
        };
        legend.push((Key::Line(marks.ink, stroke), marks.label.clone()));
    }
    legend.extend(
        heat.filter(|heat| !heat.squares.is_empty()).map(|heat| ramp([heat.lowest, heat.highest], heat.is_error)),
    );
    let meanings = heat.map(|heat| &heat.meaning).into_iter().chain(split.map(|split| &split.meaning));
    legend.extend(meanings.flat_map(|meaning| meaning.split_inclusive(", ")).map(|clause| (Key::None, plain(clause))));
    page.legend(&legend);
    page.finish(link)
}

/// The map alone, at most `side` wide and high, with no title or legend. The scene must be whole.
pub fn thumbnail_svg(experiment: &Experiment, scene: &Scene, on: &Overlay, side: f64, palette: Palette) -> String {
    let shape = shape_of(experiment);
    let size @ [width, height] = [(side * shape).min(side), (side / shape).min(side)].map(f64::ceil);
    let mut page = Page { bands: String::new(), height: 0.0 };
    page.layer(size, 1.0, |pen| pen.rectangle(Point::default(), Point::new(width, height), palette.floor));
    page.map(size, &mut Map::new(experiment, palette, width, height), scene, on);
    let left = ((WIDTH - width) / 2.0).round();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{left} 0 {width} {height}" stroke-linejoin="round" class="sightline">{NO_SEAMS}{}</svg>"#,
        page.bands
    )
}

/// A PNG of an SVG that the browser has turned into pixels, with the link in its `Source` text.
pub fn png_of(rgba: &[u8], width: u32, link: &str) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, (rgba.len() / 4) as u32 / width);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk("Source".into(), link.into())?;
    encoder.write_header()?.write_image_data(rgba)?;
    Ok(file)
}
