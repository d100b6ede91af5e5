//! What every figure shares: the page, its legend and the frame of each panel.

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::chart::Plot;
use super::palette::{GREY, GRID, Pen};
use super::panel::Panel;
use super::text::{TEXT, bold, font, text, text_width, tidy, wrap};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const WIDE: u32 = 960;
const NARROW: u32 = 372;
const MARGIN: u32 = 14;
const LEGEND_ROW: u32 = 22;

/// A figure's SVG text: as it is saved, and laid out again for a phone.
pub struct Figure {
    /// Its name in `figures/`.
    pub file: String,
    pub title: String,
    pub wide: String,
    pub narrow: String,
}

/// A figure, or `None` if the run has nothing for it to show.
pub type Drawn = anyhow::Result<Option<Figure>>;

/// A figure's heading and legend, above a grid of plots.
pub struct Page<'a> {
    name: &'a str,
    title: &'a str,
    subtitle: &'a str,
    /// In the wide drawing. The narrow one has a single column.
    columns: usize,
}

impl<'a> Page<'a> {
    /// The page that is saved as `NAME.svg`.
    pub fn new(name: &'a str, title: &'a str, subtitle: &'a str) -> Page<'a> {
        Page { name, title, subtitle, columns: 1 }
    }

    pub fn in_columns(self, columns: usize) -> Page<'a> {
        Page { columns, ..self }
    }

    /// Draws the page at both widths, unless there are no `plots`.
    pub fn draw(self, plots: impl IntoIterator<Item = Plot>) -> Drawn {
        let plots = plots.into_iter().collect_vec();
        if plots.is_empty() {
            return Ok(None);
        }
        let wide = self.render(WIDE, self.columns.min(plots.len()), &plots)?;
        let (file, title) = (format!("{}.svg", self.name), self.title.to_owned());
        Ok(Some(Figure { file, title, wide, narrow: self.render(NARROW, 1, &plots)? }))
    }

    fn render(&self, width: u32, columns: usize, plots: &[Plot]) -> anyhow::Result<String> {
        let legend = plots
            .iter()
            .flat_map(|plot| plot.chart.keys())
            .unique_by(|&(name, _)| name)
            .collect_vec();
        let height = |plot: &Plot| match plot.chart.row_height() {
            Some(row) => 66 + 18 * plot.heading.len() as u32 + row * plot.y.ticks.len() as u32,
            None => [440, 400, 310][self.columns.min(3) - 1],
        };
        let plot_height = plots.iter().map(height).max().unwrap_or(0);
        let room = width - 2 * MARGIN;
        let title =
            wrap(self.title, room * 2 / 3).into_iter().map(|it| (it, bold(22, HPos::Left), 24));
        let subtitle = wrap(self.subtitle, room).into_iter().map(|it| (it, text(HPos::Left), 19));
        let lines: Vec<(String, TextStyle, u32)> = title.chain(subtitle).collect();
        let heading = 18 + lines.iter().map(|line| line.2).sum::<u32>();
        let (rows, keys) = (plots.len().div_ceil(columns), legend_places(&legend, width));
        let top = heading + keys.last().map_or(0, |&(_, row)| (row + 1) * LEGEND_ROW);
        let mut svg = String::new();
        {
            let size = (width, top + rows as u32 * plot_height + MARGIN / 2);
            let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            root.fill(&WHITE)?;
            let mut y = 22;
            for (words, style, height) in &lines {
                root.draw_text(words, style, (MARGIN as i32, y))?;
                y += *height as i32;
            }
            for ((name, pen), &(x, row)) in legend.iter().zip(&keys) {
                let (x, y) = (x as i32, (heading + row * LEGEND_ROW + LEGEND_ROW / 2) as i32);
                root.draw(&(EmptyElement::at((x + 6, y)) + pen.marker()))?;
                root.draw_text(&tidy(name), &text(HPos::Left), (x + 17, y))?;
            }
            let areas =
                root.margin(top, MARGIN / 2, MARGIN / 2, MARGIN / 2).split_evenly((rows, columns));
            areas.iter().zip(plots).try_for_each(|(area, plot)| draw(area, plot))?;
            root.present()?;
        }
        Ok(svg.replace("\"sans-serif\"", "\"Helvetica, Arial, sans-serif\""))
    }
}

/// The left edge and the row of each key of the `legend`.
fn legend_places(legend: &[(&str, Pen)], page_width: u32) -> Vec<(u32, u32)> {
    let (mut x, mut row) = (MARGIN, 0);
    let place = |(name, _): &(&str, Pen)| {
        let width = text_width(name) + 36;
        if x + width > page_width {
            (x, row) = (MARGIN, row + 1);
        }
        x += width;
        (x - width, row)
    };
    legend.iter().map(place).collect()
}

/// Draws a plot's heading, axes, grid and chart in `area`.
fn draw(area: &Area, plot: &Plot) -> anyhow::Result<()> {
    let Plot { heading, x, y, .. } = plot;
    let title_room = |axis: &Axis| if axis.title.is_empty() { 0 } else { 24 };
    let left =
        y.ticks.iter().map(|(_, label)| text_width(label)).max().unwrap_or(0) + 12 + title_room(y);
    let width = area.dim_in_pixel().0;
    let x = &x.clone().within(width.saturating_sub(left + 28));
    let longest = heading.iter().map(|line| text_width(line)).max().unwrap_or(0);
    let indent = (left + 6).min(width.saturating_sub(longest));
    for (line, words) in (0..).zip(heading) {
        let style = if line == 0 { bold(TEXT + 1, HPos::Left) } else { text(HPos::Left) };
        area.draw_text(&tidy(words), &style, (indent as i32, 16 + 18 * line))?;
    }
    let mut chart = ChartBuilder::on(area)
        .margin_top(10 + 18 * heading.len() as u32)
        .margin_left(6)
        .margin_right(22)
        .margin_bottom(4)
        .x_label_area_size(24 + title_room(x))
        .y_label_area_size(left)
        .build_cartesian_2d(x.clone(), y.clone())?;
    let mut mesh = chart.configure_mesh();
    mesh.bold_line_style(GRID).axis_style(GREY).label_style(font(TEXT)).axis_desc_style(font(TEXT));
    mesh.x_desc(&x.title).y_desc(&y.title);
    if x.is_categorical {
        mesh.disable_x_mesh();
    }
    if y.is_categorical {
        mesh.disable_y_mesh();
    }
    mesh.draw()?;
    let mut panel = Panel { chart, x: x.clone(), y: y.clone() };
    plot.guide.into_iter().try_for_each(|ends| panel.guide(ends))?;
    plot.chart.draw(&mut panel)
}
