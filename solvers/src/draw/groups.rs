//! Cages, regions, and the constraints that have no conventional drawing.
//!
//! Each of the latter gets a color and a tag, such as `a`, which its cells and the legend show. So
//! does a cage or a region whose outline would be ambiguous.

use std::collections::BTreeSet;

use super::canvas::{Canvas, Layer, ROUND_CAPS};
use super::svg::{self, BLACK, WHITE};
use crate::support::graph::is_connected;
use crate::variant::{PairLine, list_adjacent_pairs};
use crate::{Cell, Digit, DigitSet};

const TAG_COLORS: [&str; 8] =
    ["#c2410c", "#0369a1", "#15803d", "#a21caf", "#a16207", "#0f766e", "#be123c", "#4338ca"];

/// The state that keeps the groups of one drawing distinguishable.
pub struct Groups {
    tag_count: usize,
    caged_cells: Vec<Cell>,
    /// Whether boxes or regions have the thick borders already.
    has_borders: bool,
}

impl Groups {
    pub fn new(has_borders: bool) -> Groups {
        Groups { tag_count: 0, caged_cells: Vec::new(), has_borders }
    }

    pub fn draw_regions(&mut self, canvas: &mut Canvas, regions: &[Vec<Cell>]) {
        let is_partition = regions.len() == canvas.shape.side();
        if !self.has_borders && is_partition && regions.iter().all(|it| is_contiguous(canvas, it)) {
            self.has_borders = true;
            regions.iter().for_each(|cells| canvas.draw_border(cells));
        } else {
            regions.iter().for_each(|cells| self.draw_tagged(canvas, &[cells], "all different"));
        }
    }

    /// Draws distinct `cells` with a `sum`, which is 0 for none.
    pub fn draw_cage(&mut self, canvas: &mut Canvas, cells: &[Cell], sum: i32) {
        let is_house = sum == 0 && cells.len() == canvas.shape.side();
        let overlaps = cells.iter().any(|cell| self.caged_cells.contains(cell));
        if is_house || overlaps || !is_contiguous(canvas, cells) {
            let suffix = if sum == 0 { String::new() } else { format!(", with the sum {sum}") };
            return self.draw_tagged(canvas, &[cells], &format!("all different{suffix}"));
        }
        self.caged_cells.extend(cells);
        let outline = canvas.build_outline(cells, 5.0);
        canvas.add(
            Layer::Borders,
            svg::format_path(&outline, BLACK, 1.0, r#" stroke-dasharray="3 3""#),
        );
        if let Some(&first) = cells.iter().min().filter(|_| sum != 0) {
            let ((x, y), width) =
                (canvas.get_center(first), 6.5 * sum.to_string().len() as f32 + 2.0);
            let center = (x - 22.0 + width / 2.0, y - 16.0);
            canvas.add(Layer::Labels, svg::format_rectangle(center, (width, 12.0), WHITE, 1.0));
            canvas.add(Layer::Labels, svg::format_text(center, 11.5, BLACK, sum));
        }
    }

    /// Shades and tags the cells of `segments`. Several segments are numbered, as in `a1` and `a2`.
    pub fn draw_tagged(
        &mut self,
        canvas: &mut Canvas,
        segments: &[impl AsRef<[Cell]>],
        rule: &str,
    ) {
        let (tag, color) = self.allocate_tag(canvas, rule);
        let cells = BTreeSet::from_iter(segments.iter().flat_map(AsRef::as_ref).copied());
        canvas.shade_cells(&Vec::from_iter(cells), color);
        for (index, cells) in segments.iter().enumerate() {
            let tag = if segments.len() > 1 { format!("{tag}{}", index + 1) } else { tag.clone() };
            cells.as_ref().iter().for_each(|&cell| draw_tag(canvas, cell, &tag, color));
        }
    }

    pub fn draw_sum(&mut self, canvas: &mut Canvas, terms: &[(Cell, i32)], sum: i32) {
        let mut equation = String::new();
        for &(cell, coefficient) in terms {
            let sign = if coefficient < 0 { "−" } else { "+" };
            let factor = if coefficient.abs() == 1 {
                String::new()
            } else {
                format!("{}×", coefficient.abs())
            };
            equation += &format!("{sign} {factor}{} ", canvas.shape.cell_name(cell));
        }
        let cells = Vec::from_iter(terms.iter().map(|term| term.0));
        self.draw_tagged(
            canvas,
            &[cells],
            &format!("{}= {sum}", equation.trim_start_matches("+ ")),
        );
    }

    /// Draws `lines`, with arrowheads unless `relation` is symmetric.
    pub fn draw_pair(
        &mut self,
        canvas: &mut Canvas,
        relation: &[DigitSet],
        lines: &[PairLine],
        symbol: &dyn Fn(Digit) -> String,
    ) {
        let rows = canvas.shape.digits().iter().zip(relation).filter(|row| !row.1.is_empty());
        let is_symmetric =
            rows.clone().all(|(a, row)| row.iter().all(|b| relation[b.index()].contains(a)));
        let separator = if canvas.shape.side() > 9 { "," } else { "" };
        let rows = Vec::from_iter(rows.map(|(digit, row)| {
            format!("{}→{}", symbol(digit), Vec::from_iter(row.iter().map(symbol)).join(separator))
        }));
        // All lines have the same relation, so the first label stands for all of them.
        let label = decode_label(&lines[0].label);
        let label = if label.is_empty() { "allowed pairs" } else { &label };
        let (tag, color) = self.allocate_tag(canvas, &format!("{label} ({})", rows.join(" ")));
        for line in lines {
            let points = canvas.list_centers(&line.cells);
            let mut polylines = vec![points.clone()];
            for &[start, end] in points.array_windows().filter(|_| !is_symmetric) {
                polylines.push(svg::build_arrowhead(
                    start,
                    svg::move_toward(end, start, 14.0),
                    6.0,
                ));
            }
            let mut body = svg::format_path(&polylines, color, 2.5, ROUND_CAPS);
            body.extend(points.iter().map(|&it| svg::format_circle(it, 3.5, color, color)));
            canvas.add(Layer::Lines, format!(r#"<g opacity="0.45">{body}</g>"#));
        }
        for cell in BTreeSet::from_iter(lines.iter().map(|line| line.cells[0])) {
            draw_tag(canvas, cell, &tag, color);
        }
    }

    /// Returns the next tag and its color, and adds them to the legend with `rule`.
    fn allocate_tag(&mut self, canvas: &mut Canvas, rule: &str) -> (String, &'static str) {
        let indices =
            std::iter::successors(Some(self.tag_count), |index| (index / 26).checked_sub(1));
        let tag = String::from_iter(indices.map(|index| char::from(b'a' + (index % 26) as u8)));
        let color = TAG_COLORS[self.tag_count % TAG_COLORS.len()];
        self.tag_count += 1;
        canvas.add_legend(color, format!("{tag}: {rule}"));
        (tag, color)
    }
}

fn is_contiguous(canvas: &Canvas, cells: &[Cell]) -> bool {
    is_connected(cells, &list_adjacent_pairs(canvas.shape, cells))
}

/// Writes `tag` in `cell`. Tags fill rows of three from the bottom right.
fn draw_tag(canvas: &mut Canvas, cell: Cell, tag: &str, color: &str) {
    let (x, y) = canvas.get_center(cell);
    let slot = canvas.reserve_slot((x, y));
    let center = (x + 15.0 - 15.0 * (slot % 3.0), y + 15.0 - 10.0 * (slot / 3.0).floor());
    canvas.add(Layer::Labels, svg::format_text(center, 10.0, color, tag));
}

/// Decodes the percent-encoded `label`. A malformed escape is kept as it is.
fn decode_label(label: &str) -> String {
    let mut parts = label.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => bytes.extend(std::iter::once(byte).chain(part[2..].bytes())),
            None => bytes.extend(std::iter::once(b'%').chain(part.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
