//! The conventional drawing of each constraint.

use super::canvas::{CELL_SIZE, Canvas, Layer, ROUND_CAPS};
use super::groups::Groups;
use super::svg::{self, BLACK, Point, WHITE, build_arrowhead, move_toward};
use crate::variant::{self, Constraint, ConstraintKind, Line};
use crate::{Cell, Digit, Puzzle};

const GRAY: &str = "#777";
const THERMO_COLOR: &str = "#ccc";
const WHISPER_COLORS: [&str; 5] = ["#6fdc7f", "#c5d94e", "#5fd3c0", "#f2d04b", "#ffb066"];

/// The radius of the circle of an arrow or a between line.
const CIRCLE_RADIUS: f32 = 18.0;

pub fn draw_constraints(canvas: &mut Canvas, puzzle: &Puzzle, symbol: &dyn Fn(Digit) -> String) {
    use Constraint::*;
    let (shape, mut groups) = (puzzle.shape(), Groups::new(puzzle.has_boxes()));
    let has_little_killer =
        puzzle.constraints().iter().any(|it| it.kind() == ConstraintKind::LittleKiller);
    for constraint in puzzle.constraints() {
        match constraint {
            // The missing box borders show it.
            NoBoxes => {}
            Jigsaw(regions) => groups.draw_regions(canvas, regions),
            AllDifferent(cells) => groups.draw_cage(canvas, cells, 0),
            Cage { sum, cells } => groups.draw_cage(canvas, cells, *sum),
            Sum { sum, terms } => groups.draw_sum(canvas, terms, *sum),
            EqualSum(segments) => {
                groups.draw_tagged(canvas, segments, "the numbered groups have equal sums")
            }
            Pair { relation, lines } => groups.draw_pair(canvas, relation, lines, symbol),
            Diagonal(diagonal) => {
                let size = shape.side() as f32 * CELL_SIZE;
                let x = if *diagonal == variant::Diagonal::Falling { 0.0 } else { size };
                canvas.add(
                    Layer::Lines,
                    svg::format_path(&[[(x, 0.0), (size - x, size)]], "#5bb8ea", 2.0, ""),
                );
                canvas.add_legend("#5bb8ea", "Diagonal: no digit repeats");
            }
            Windoku => {
                canvas.shade_cells(&variant::list_windows(shape).concat(), "#555");
                canvas.add_legend("#e4e4e4", "Windoku: no digit repeats in a shaded window");
            }
            DisjointSets => canvas.add_legend(
                BLACK,
                "Disjoint sets: the same position in two boxes has different digits",
            ),
            AntiKnight => {
                canvas.add_legend(BLACK, "Anti-knight: cells a knight's move apart differ")
            }
            AntiKing => canvas.add_legend(BLACK, "Anti-king: cells a king's move apart differ"),
            AntiConsecutive => {
                canvas.add_legend(BLACK, "Anti-consecutive: adjacent cells do not differ by 1")
            }
            StrictKropki => canvas.add_legend(BLACK, "All possible white and black dots are given"),
            StrictXV => canvas.add_legend(BLACK, "All possible X and V marks are given"),
            WhiteDot(cells) | BlackDot(cells) | X(cells) | V(cells) | GreaterThan(cells) => {
                for pair in variant::list_adjacent_pairs(shape, cells) {
                    draw_edge_mark(canvas, constraint.kind(), pair);
                }
            }
            Thermo(cells) => {
                let points = canvas.list_centers(cells);
                canvas.add(
                    Layer::WideLines,
                    svg::format_path(&[&points], THERMO_COLOR, 14.0, ROUND_CAPS),
                );
                canvas.add(
                    Layer::WideLines,
                    svg::format_circle(points[0], 17.0, THERMO_COLOR, THERMO_COLOR),
                );
            }
            Whisper { difference, cells } => {
                let color = WHISPER_COLORS[difference.rem_euclid(5) as usize];
                let rule =
                    format!("Whisper: neighbours on the line differ by at least {difference}");
                draw_line(canvas, cells, color, 8.0, &rule);
            }
            Renban(cells) => {
                draw_line(canvas, cells, "#e79af0", 10.0, "Renban: consecutive digits in any order")
            }
            Palindrome(cells) => {
                draw_line(canvas, cells, "#b5a48f", 6.0, "Palindrome: the same in both directions")
            }
            RegionSumLine(cells) => {
                draw_line(canvas, cells, "#7cc0ff", 7.0, "Region sum: the same sum in each region")
            }
            Between(cells) => {
                let color = "#9a8fe0";
                draw_line(canvas, cells, color, 3.0, "Between: strictly between the two circles");
                for cell in [cells[0], cells[cells.len() - 1]] {
                    let circle =
                        svg::format_circle(canvas.get_center(cell), CIRCLE_RADIUS, WHITE, color);
                    canvas.add(Layer::Circles, circle);
                }
            }
            Arrow(cells) => {
                let mut points = canvas.list_centers(cells);
                canvas.add(
                    Layer::Circles,
                    svg::format_circle(points[0], CIRCLE_RADIUS, "none", GRAY),
                );
                points[0] = move_toward(points[0], points[1], CIRCLE_RADIUS);
                let head = build_arrowhead(points[points.len() - 2], points[points.len() - 1], 8.0);
                canvas.add(
                    Layer::Circles,
                    svg::format_path(&[points, head], "#999", 2.0, ROUND_CAPS),
                );
            }
            Quad { top_left, digits } => {
                draw_quad(canvas, *top_left, &Vec::from_iter(digits.iter().copied().map(symbol)));
            }
            LittleKiller { sum, start } => {
                let points = canvas.list_centers(&variant::list_little_killer_cells(shape, *start));
                let [tip, tail, label] =
                    [38.0, 52.0, 66.0].map(|it| move_toward(points[0], points[1], -it));
                let arrow = [vec![tail, tip], build_arrowhead(tail, tip, 5.0)];
                canvas.add(Layer::Labels, svg::format_path(&arrow, BLACK, 1.5, ROUND_CAPS));
                draw_outside_clue(canvas, label, points[0], *sum);
                canvas.add_legend(BLACK, "Little killer: the sum along the arrow's diagonal");
            }
            Sandwich { sum, line } => {
                let distance = if has_little_killer { -58.0 } else { -18.0 };
                let (x, y) = canvas.get_center(line.list_cells(shape)[0]);
                let label = if let Line::Row(_) = line { (distance, y) } else { (x, distance) };
                draw_outside_clue(canvas, label, (x, y), *sum);
                let [low, high] =
                    [0, shape.side() - 1].map(|index| symbol(Digit::from_index(index)));
                canvas.add_legend(
                    BLACK,
                    format!("Sandwich: the sum of the digits between {low} and {high}"),
                );
            }
        }
    }
}

fn draw_line(canvas: &mut Canvas, cells: &[Cell], color: &'static str, width: f32, rule: &str) {
    let attributes = format!(r#"{ROUND_CAPS} stroke-opacity="0.8""#);
    canvas.add(
        Layer::Lines,
        svg::format_path(&[canvas.list_centers(cells)], color, width, &attributes),
    );
    canvas.add_legend(color, rule);
}

/// Draws a dot, a letter or an inequality sign on the edge between two cells.
fn draw_edge_mark(canvas: &mut Canvas, kind: ConstraintKind, cells: [Cell; 2]) {
    let [a, b] = cells.map(|cell| canvas.get_center(cell));
    let slot = canvas.reserve_slot(move_toward(a, b, CELL_SIZE / 2.0));
    // Further marks on one edge alternate between the two sides of the first.
    let shift = 14.0 * if slot % 2.0 == 1.0 { (slot + 1.0) / 2.0 } else { -slot / 2.0 };
    let [a, b] = [a, b].map(|(x, y)| if a.0 == b.0 { (x + shift, y) } else { (x, y + shift) });
    let center = move_toward(a, b, CELL_SIZE / 2.0);
    let background = svg::format_circle(center, 6.5, WHITE, WHITE);
    let element = match kind {
        ConstraintKind::WhiteDot => svg::format_circle(center, 5.5, WHITE, BLACK),
        ConstraintKind::BlackDot => svg::format_circle(center, 5.5, BLACK, BLACK),
        ConstraintKind::GreaterThan => {
            let sign = build_arrowhead(a, move_toward(center, b, 3.5), 7.0);
            background + &svg::format_path(&[sign], BLACK, 2.0, ROUND_CAPS)
        }
        letter => background + &svg::format_text(center, 15.0, BLACK, letter),
    };
    canvas.add(Layer::Labels, element);
}

fn draw_quad(canvas: &mut Canvas, top_left: Cell, symbols: &[String]) {
    let (x, y) = canvas.get_center(top_left);
    let (x, y) = (x + CELL_SIZE / 2.0, y + CELL_SIZE / 2.0);
    let x = x + 22.0 * canvas.reserve_slot((x, y));
    canvas.add(Layer::Labels, svg::format_circle((x, y), 14.0, WHITE, BLACK));
    let (top, size) = (
        if symbols.len() > 2 { y - 5.0 } else { y },
        if canvas.shape.side() > 9 { 9.0 } else { 11.0 },
    );
    for (index, row) in symbols.chunks(2).enumerate() {
        canvas.add(
            Layer::Labels,
            svg::format_text((x, top + 10.0 * index as f32), size, BLACK, row.join(" ")),
        );
    }
}

/// Writes `sum` at `point`, or further from the cell at `origin` if another clue is there.
fn draw_outside_clue(canvas: &mut Canvas, point: Point, origin: Point, sum: i32) {
    let (x, y) = move_toward(point, origin, -26.0 * canvas.reserve_slot(point));
    let size = canvas.shape.side() as f32 * CELL_SIZE;
    let distance = [-x, -y, x - size, y - size].into_iter().fold(0.0, f32::max);
    canvas.margin = canvas.margin.max(distance.ceil() + 18.0);
    canvas.add(Layer::Labels, svg::format_text((x, y), 17.0, BLACK, sum));
}
