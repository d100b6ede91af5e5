//! The layers, the geometry and the legend of one drawing.

use std::collections::HashMap;

use super::svg::{self, BLACK, Point};
use crate::{Cell, Shape};

/// The side of a cell, in pixels.
pub const CELL_SIZE: f32 = 48.0;

pub const ROUND_CAPS: &str = r#" stroke-linecap="round""#;

const LEGEND_LINE_HEIGHT: f32 = 17.0;

/// The painting order, from the bottom.
#[derive(Clone, Copy)]
pub enum Layer {
    Shading,
    WideLines,
    Lines,
    Circles,
    Borders,
    Labels,
}

pub struct Canvas {
    pub shape: Shape,
    /// The space around the grid, which outside clues enlarge.
    pub margin: f32,
    layers: [String; Layer::Labels as usize + 1],
    /// The color and the text of each entry.
    legend: Vec<(&'static str, String)>,
    slot_counts: HashMap<(i32, i32), u16>,
}

impl Canvas {
    pub fn new(shape: Shape) -> Canvas {
        let (layers, legend, slot_counts) = Default::default();
        Canvas { shape, margin: 8.0, layers, legend, slot_counts }
    }

    pub fn add(&mut self, layer: Layer, element: String) {
        self.layers[layer as usize] += &element;
    }

    /// Adds a legend entry, unless it is a repeat. A `color` other than black gets a swatch.
    pub fn add_legend(&mut self, color: &'static str, text: impl Into<String>) {
        let entry = (color, text.into());
        if !self.legend.contains(&entry) {
            self.legend.push(entry);
        }
    }

    /// Returns the number of earlier calls for `point`, so that labels there can be set apart.
    pub fn reserve_slot(&mut self, point: Point) -> f32 {
        let count = self.slot_counts.entry((point.0 as i32, point.1 as i32)).or_default();
        std::mem::replace(count, count.saturating_add(1)).into()
    }

    pub fn get_center(&self, cell: Cell) -> Point {
        let (row, column) = self.shape.position(cell);
        ((column as f32 + 0.5) * CELL_SIZE, (row as f32 + 0.5) * CELL_SIZE)
    }

    /// Returns the centers of `cells`. A single cell is repeated, so that its line is visible.
    pub fn list_centers(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().cycle().take(cells.len().max(2)).map(|&cell| self.get_center(cell)).collect()
    }

    /// Returns the segments of the outline of `cells`, at `inset` from their outer edges. A segment
    /// is shortened at a convex corner and extended at a concave one.
    pub fn build_outline(&self, cells: &[Cell], inset: f32) -> Vec<[Point; 2]> {
        let mut segments = Vec::new();
        for &cell in cells {
            let contains =
                |x, y| self.shape.offset_cell(cell, y, x).is_some_and(|it| cells.contains(&it));
            let center = self.get_center(cell);
            for (x, y) in
                [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|it| !contains(it.0, it.1))
            {
                segments.push([(y, x), (-y, -x)].map(|(along_x, along_y)| {
                    let length =
                        match (contains(along_x, along_y), contains(x + along_x, y + along_y)) {
                            (false, _) => CELL_SIZE / 2.0 - inset,
                            (true, false) => CELL_SIZE / 2.0,
                            (true, true) => CELL_SIZE / 2.0 + inset,
                        };
                    let offset = |normal, along| {
                        normal as f32 * (CELL_SIZE / 2.0 - inset) + along as f32 * length
                    };
                    (center.0 + offset(x, along_x), center.1 + offset(y, along_y))
                }));
            }
        }
        segments
    }

    pub fn draw_border(&mut self, cells: &[Cell]) {
        let outline = self.build_outline(cells, 0.0);
        self.add(
            Layer::Borders,
            svg::format_path(&outline, BLACK, 3.0, r#" stroke-linecap="square""#),
        );
    }

    pub fn shade_cells(&mut self, cells: &[Cell], color: &str) {
        for &cell in cells {
            let center = self.get_center(cell);
            self.add(
                Layer::Shading,
                svg::format_rectangle(center, (CELL_SIZE, CELL_SIZE), color, 0.16),
            );
        }
    }

    /// Returns the document, with the legend under the grid.
    pub fn into_document(self) -> String {
        let grid_size = self.shape.side() as f32 * CELL_SIZE + 2.0 * self.margin;
        let width = if self.legend.is_empty() { grid_size } else { grid_size.max(304.0) };
        let mut body = svg::format_translated((self.margin, self.margin), &self.layers.concat());
        body += r#"<g text-anchor="start">"#;
        let mut y = grid_size + 8.0;
        for (color, text) in &self.legend {
            let indent = if *color == BLACK { 8.0 } else { 32.0 };
            if *color != BLACK {
                body += &svg::format_path(&[[(11.0, y), (23.0, y)]], color, 6.0, ROUND_CAPS);
            }
            for line in wrap_text(text, ((width - indent) / 7.2) as usize) {
                body += &svg::format_text((indent, y), 12.0, BLACK, line);
                y += LEGEND_LINE_HEIGHT;
            }
        }
        let height = if self.legend.is_empty() { grid_size } else { y };
        svg::format_document((width, height), &(body + "</g>"))
    }
}

/// Breaks `text` at spaces into lines of at most `max_length` characters, or of one word.
fn wrap_text(text: &str, max_length: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < max_length => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
