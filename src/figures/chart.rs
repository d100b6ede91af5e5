//! The kinds of chart. A figure gives them their data, and never draws by itself.

use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBColor};

use super::axis::Axis;
use super::palette::{GRID, INK, Pen};
use super::panel::Panel;
use crate::analysis::{Point, Sorted};

const HISTOGRAM_BINS: usize = 60;

/// One panel of a figure.
pub struct Plot {
    pub heading: Vec<String>,
    pub x: Axis,
    pub y: Axis,
    pub chart: Chart,
    /// A dashed line for reference.
    pub guide: Option<[Point; 2]>,
}

/// Where a chart has rows, they are those of its y axis, from the top.
pub enum Chart {
    /// For each series, a marker in each row. A thin line joins them, so that lines cross where two
    /// series change places.
    Dots(Vec<Series<Dot>>),
    /// The same without the lines.
    Markers(Vec<Series<Dot>>),
    /// For each series, markers that are joined by a line.
    Lines(Vec<Series<Point>>),
    /// For each series, a line through very many points.
    Curves(Vec<Series<Point>>),
    /// A cloud of points, and the ends of a fitted line.
    Scatter { points: Vec<Point>, colour: RGBColor, fit: Vec<Point> },
    /// In each row, a share of a whole and its label.
    Bars(Vec<(f64, String, RGBColor)>),
    /// In each row, a box plot of some times.
    Boxes(Vec<(Sorted, RGBColor)>),
    /// In each row, a histogram of some times.
    Histograms(Vec<(Sorted, RGBColor)>),
    /// Cells in reading order, each with its text and a tint from −1 to 1.
    Matrix(Vec<(String, f64)>),
}

pub struct Series<Mark> {
    /// Its key in the legend. A series with an empty name has none.
    pub name: String,
    pub pen: Pen,
    pub marks: Vec<Mark>,
}

pub struct Dot {
    pub row: usize,
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

impl Plot {
    pub fn new(x: Axis, y: Axis, chart: Chart) -> Plot {
        Plot { heading: Vec::new(), x, y, chart, guide: None }
    }

    pub fn headed(mut self, line: impl Into<String>) -> Plot {
        self.heading.push(line.into());
        self
    }

    pub fn with_guide(self, ends: [Point; 2]) -> Plot {
        Plot { guide: Some(ends), ..self }
    }

    /// This plot with an upright guide, if `x` is on its axis.
    pub fn with_guide_at_x(self, x: f64) -> Plot {
        let ends = [(x, self.y.ends.0), (x, self.y.ends.1)];
        Plot { guide: (x <= self.x.ends.1).then_some(ends), ..self }
    }

    /// This plot with a level guide, if `y` is on its axis.
    pub fn with_guide_at_y(self, y: f64) -> Plot {
        let ends = [(self.x.ends.0, y), (self.x.ends.1, y)];
        Plot { guide: (y <= self.y.ends.1).then_some(ends), ..self }
    }
}

impl Chart {
    /// The name and the pen of each series.
    pub fn keys(&self) -> Vec<(&str, Pen)> {
        fn keys<Mark>(all: &[Series<Mark>]) -> Vec<(&str, Pen)> {
            all.iter()
                .filter(|series| !series.name.is_empty())
                .map(|series| (&*series.name, series.pen))
                .collect()
        }
        match self {
            Chart::Dots(all) | Chart::Markers(all) => keys(all),
            Chart::Lines(all) | Chart::Curves(all) => keys(all),
            _ => Vec::new(),
        }
    }

    /// The height of each row in pixels, if it has rows.
    pub fn row_height(&self) -> Option<u32> {
        match self {
            Chart::Dots(_) => Some(24 + 6 * self.keys().len() as u32),
            Chart::Markers(_) => Some(34),
            Chart::Bars(_) => Some(26),
            Chart::Boxes(_) => Some(32),
            Chart::Histograms(_) => Some(42),
            Chart::Matrix(_) => Some(52),
            Chart::Lines(_) | Chart::Curves(_) | Chart::Scatter { .. } => None,
        }
    }

    pub fn draw(&self, panel: &mut Panel) -> anyhow::Result<()> {
        let heights = (0..).map(|row: i32| -f64::from(row));
        match self {
            Chart::Dots(all) => dots(panel, all, true),
            Chart::Markers(all) => dots(panel, all, false),
            Chart::Lines(all) => all.iter().try_for_each(|series| {
                panel.line(series.marks.iter().copied(), series.pen.colour, 2)?;
                panel.dots(series.marks.iter().copied(), series.pen)
            }),
            Chart::Curves(all) => (0..)
                .zip(all)
                .try_for_each(|(place, series)| panel.curve(&series.marks, series.pen, place)),
            Chart::Scatter { points, colour, fit } => {
                panel.cloud(points.iter().copied(), *colour)?;
                panel.line(fit.iter().copied(), INK, 2)
            }
            Chart::Bars(bars) => heights.zip(bars).try_for_each(|(y, (share, label, colour))| {
                panel.block([(0.0, y - 0.3), (1.0, y + 0.3)], GRID.filled())?;
                panel.block([(0.0, y - 0.3), (*share, y + 0.3)], colour.filled())?;
                panel.label(label, (1.04, y), HPos::Left)
            }),
            Chart::Boxes(rows) => heights
                .zip(rows)
                .try_for_each(|(y, (times, colour))| box_plot(panel, y, times, *colour)),
            Chart::Histograms(rows) => heights
                .zip(rows)
                .try_for_each(|(y, (times, colour))| histogram(panel, y, times, *colour)),
            Chart::Matrix(cells) => {
                let width = panel.x.ticks.len();
                let size = panel.size_in_cells(cells.iter().map(|(text, _)| text.as_str()));
                (0..).zip(cells).try_for_each(|(at, (text, tint))| {
                    panel.cell((at / width, at % width), text, size, *tint)
                })
            }
        }
    }
}

fn dots(panel: &mut Panel, all: &[Series<Dot>], are_joined: bool) -> anyhow::Result<()> {
    panel.rules()?;
    for (place, Series { name, pen, marks }) in all.iter().enumerate() {
        // Each named series has its own height within a row, so that no marker hides another.
        let offset = 0.7 * (0.5 - (place as f64 + 0.5) / all.len() as f64);
        let point =
            |dot: &Dot| (dot.value, if name.is_empty() { 0.0 } else { offset } - dot.row as f64);
        for dot in marks {
            dot.interval
                .into_iter()
                .try_for_each(|ends| panel.interval(ends, point(dot).1, *pen))?;
        }
        if are_joined {
            panel.line(marks.iter().map(point), pen.colour, 1)?;
        }
        panel.dots(marks.iter().map(point), *pen)?;
    }
    Ok(())
}

fn box_plot(panel: &mut Panel, y: f64, times: &Sorted, colour: RGBColor) -> anyhow::Result<()> {
    let [Some(low), Some(median), Some(high)] =
        [0.25, 0.5, 0.75].map(|share| times.quantile(share))
    else {
        return Ok(());
    };
    // Tukey's fences, measured on the logarithmic scale that is drawn.
    let reach = (high / low).powf(1.5);
    let start = times.partition_point(|&time| time < low / reach);
    let end = times.partition_point(|&time| time <= high * reach);
    let inside = &times[start..end];
    let whiskers = [
        inside.first().map_or(low, |time| time.min(low)),
        inside.last().map_or(high, |time| time.max(high)),
    ];
    panel.line(whiskers.map(|time| (time, y)), colour, 2)?;
    panel.block([(low, y - 0.3), (high, y + 0.3)], colour.filled())?;
    panel.line([(median, y - 0.3), (median, y + 0.3)], INK, 1)?;
    panel.cloud(times[..start].iter().chain(&times[end..]).map(|&time| (time, y)), colour)
}

fn histogram(panel: &mut Panel, y: f64, times: &Sorted, colour: RGBColor) -> anyhow::Result<()> {
    let (mut counts, bins) = ([0_usize; HISTOGRAM_BINS], HISTOGRAM_BINS as f64);
    for &time in times.iter() {
        counts[((panel.x.share(time) * bins) as usize).min(HISTOGRAM_BINS - 1)] += 1;
    }
    let (tallest, base) = (counts.into_iter().max().unwrap_or(1) as f64, y - 0.4);
    panel.line([(panel.x.ends.0, base), (panel.x.ends.1, base)], GRID, 1)?;
    for (bin, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
        let [left, right] = [bin, bin + 1].map(|edge| panel.x.value(edge as f64 / bins));
        // A lone puzzle in the tail stays visible however many are in the peak.
        let height = (0.8 * count as f64 / tallest).max(0.03);
        panel.block([(left, base), (right, base + height)], colour.filled())?;
    }
    Ok(())
}
