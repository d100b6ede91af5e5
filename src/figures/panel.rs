//! The marks that go in a panel, placed in the units of its axes.

use plotters::coord::cartesian::Cartesian2d;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Axis;
use super::palette::{self, GREY, GRID, Pen};
use super::text::{TEXT, font, text, text_width};
use crate::analysis::Point;

pub struct Panel<'a, 'b> {
    pub(super) chart: ChartContext<'a, SVGBackend<'b>, Cartesian2d<Axis, Axis>>,
    pub x: Axis,
    pub y: Axis,
}

impl Panel<'_, '_> {
    /// A line through `points`. Those that fall on one pixel are drawn once, so a curve through a
    /// million points makes a small file.
    pub fn line(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        colour: RGBColor,
        width: u32,
    ) -> anyhow::Result<()> {
        let mut last = None;
        let moves = |point: &Point| {
            let pixel = Some(self.chart.backend_coord(point));
            std::mem::replace(&mut last, pixel) != pixel
        };
        let points: Vec<Point> = points.into_iter().filter(moves).collect();
        self.chart.draw_series([PathElement::new(points, colour.stroke_width(width))])?;
        Ok(())
    }

    /// A dashed line for reference.
    pub fn guide(&mut self, points: impl IntoIterator<Item = Point>) -> anyhow::Result<()> {
        let points: Vec<Point> = points.into_iter().collect();
        self.chart.draw_series(DashedLineSeries::new(points, 5, 4, GREY.stroke_width(1)))?;
        Ok(())
    }

    /// A faint line between each two rows of a categorical axis.
    pub fn rules(&mut self) -> anyhow::Result<()> {
        let (left, right) = self.x.ends;
        let mut heights = (1..self.y.ticks.len()).map(|row| 0.5 - row as f64);
        heights.try_for_each(|y| self.line([(left, y), (right, y)], GRID, 1))
    }

    /// Small translucent dots, for a cloud of points. A pixel gets at most one.
    pub fn cloud(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        colour: RGBColor,
    ) -> anyhow::Result<()> {
        let mut taken = std::collections::HashSet::new();
        let points: Vec<Point> = points
            .into_iter()
            .filter(|point| taken.insert(self.chart.backend_coord(point)))
            .collect();
        self.chart.draw_series(
            points.into_iter().map(|point| Circle::new(point, 2, colour.mix(0.5).filled())),
        )?;
        Ok(())
    }

    /// Markers, each of which is a result.
    pub fn dots(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        pen: Pen,
    ) -> anyhow::Result<()> {
        self.chart.draw_series(points.into_iter().map(|at| EmptyElement::at(at) + pen.marker()))?;
        Ok(())
    }

    /// A line from left to right through many `points`, with a few markers spread along it. Those of
    /// each `place` in the legend are shifted, so that lines that overlap still show theirs.
    pub fn curve(&mut self, points: &[Point], pen: Pen, place: usize) -> anyhow::Result<()> {
        self.line(points.iter().copied(), pen.colour, 2)?;
        let marker = |step: usize| {
            let x = self.x.value((step as f64 + 0.2 + (place as f64 * 0.27).fract() * 0.7) / 4.0);
            let before = points.partition_point(|point| point.0 <= x);
            (1..points.len()).contains(&before).then(|| (x, points[before - 1].1))
        };
        let markers = Vec::from_iter((0..4).filter_map(marker));
        self.dots(markers, pen)
    }

    /// A 95% interval along the x axis, with a cap at each end.
    pub fn interval(&mut self, (low, high): (f64, f64), y: f64, pen: Pen) -> anyhow::Result<()> {
        self.line([(low, y), (high, y)], pen.colour, 2)?;
        let cap = |x| EmptyElement::at((x, y)) + PathElement::new([(0, -3), (0, 4)], pen.colour);
        self.chart.draw_series([low, high].map(cap))?;
        Ok(())
    }

    pub fn block(&mut self, corners: [Point; 2], style: ShapeStyle) -> anyhow::Result<()> {
        self.chart.draw_series([Rectangle::new(corners, style)])?;
        Ok(())
    }

    pub fn label(&mut self, words: &str, at: Point, side: HPos) -> anyhow::Result<()> {
        self.chart.draw_series([Text::new(words.to_owned(), at, text(side))])?;
        Ok(())
    }

    /// The size of text at which each of the `texts` fits in a [`cell`](Self::cell).
    pub fn size_in_cells<'text>(&self, texts: impl Iterator<Item = &'text str>) -> u32 {
        let room = self.chart.plotting_area().dim_in_pixel().0 / self.x.ticks.len() as u32;
        texts.map(|words| TEXT * room / text_width(words).max(1)).fold(TEXT, u32::min)
    }

    /// One cell of a table on categorical axes, tinted by a `strength` from −1 to 1.
    pub fn cell(
        &mut self,
        (row, column): (usize, usize),
        words: &str,
        size: u32,
        strength: f64,
    ) -> anyhow::Result<()> {
        let (x, y) = (column as f64, -(row as f64));
        self.block([(x - 0.48, y - 0.47), (x + 0.48, y + 0.47)], palette::tint(strength).filled())?;
        // Not the ink of other text, which the report's dark theme turns pale.
        self.chart.draw_series([Text::new(
            words.to_owned(),
            (x, y),
            font(size).pos(Pos::new(HPos::Center, VPos::Center)).color(&BLACK),
        )])?;
        Ok(())
    }
}
