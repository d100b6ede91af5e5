//! Lines, dots and outside clues that a solution satisfies.

use std::collections::HashSet;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::kind::Variant;
use super::oracle::list_values;
use crate::variant::{Constraint, Line, list_adjacent_pairs};
use crate::{Cell, Grid};

const MIN_LINE_LENGTH: usize = 3;

/// The number of random walks from each cell, for each kind of line.
const WALK_COUNT: usize = 8;

const ORTHOGONAL_STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL_STEPS: [(isize, isize); 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];

/// The definition of a kind of line, for a random walk.
struct LineRule {
    max_length: usize,
    /// Whether a line can start with these values, for this side.
    is_prefix: fn(&[i32], i32) -> bool,
    /// Whether the values of a prefix are a whole line.
    is_complete: fn(&[i32]) -> bool,
    to_constraint: fn(Vec<Cell>, i32) -> Constraint,
}

fn get_line_rule(variant: Variant) -> Option<LineRule> {
    Some(match variant {
        Variant::Thermo => LineRule {
            max_length: 6,
            is_prefix: |values, _| values.is_sorted_by(|a, b| a < b),
            is_complete: |_| true,
            to_constraint: |cells, _| Constraint::Thermo(cells),
        },
        Variant::Arrow => LineRule {
            max_length: 5,
            is_prefix: |values, _| values[1..].iter().sum::<i32>() <= values[0],
            is_complete: |values| values[1..].iter().sum::<i32>() == values[0],
            to_constraint: |cells, _| Constraint::Arrow(cells),
        },
        Variant::Whisper => LineRule {
            max_length: 7,
            is_prefix: |values, side| {
                values.array_windows().all(|[a, b]| 2 * (a - b).abs() >= side)
            },
            is_complete: |_| true,
            to_constraint: |cells, side| Constraint::Whisper { difference: (side + 1) / 2, cells },
        },
        Variant::Renban => LineRule {
            max_length: 5,
            is_prefix: |values, side| {
                let (last, others) = values.split_last().expect("a line has a cell");
                others.iter().all(|other| (1..5.min(side - 1)).contains(&(last - other).abs()))
            },
            is_complete: |values| {
                values.iter().all(|a| values.iter().all(|b| a - b < values.len() as i32))
            },
            to_constraint: |cells, _| Constraint::Renban(cells),
        },
        _ => return None,
    })
}

/// Returns clues of all `variants` that `solution` satisfies, or `None` if a variant has none.
pub fn propose_clues(
    variants: &[Variant],
    solution: &Grid,
    rng: &mut impl Rng,
) -> Option<Vec<Constraint>> {
    let rules = Vec::from_iter(variants.iter().copied().filter_map(get_line_rule));
    let mut clues = select_lines(&rules, solution, rng)?;
    if variants.contains(&Variant::Kropki) {
        clues.extend(Some(list_dots(solution)).filter(|dots| !dots.is_empty())?);
    }
    if variants.contains(&Variant::Sandwich) {
        clues.extend(list_sandwiches(solution));
    }
    Some(clues)
}

/// Returns lines that neither share a cell nor cross, or `None` if a rule gets no line. The rules
/// take turns, and each takes its longest remaining walk.
fn select_lines(
    rules: &[LineRule],
    solution: &Grid,
    rng: &mut impl Rng,
) -> Option<Vec<Constraint>> {
    let shape = solution.shape();
    let list_walks = |rule| {
        let starts = shape.cells().flat_map(|cell| [cell; WALK_COUNT]);
        let mut walks =
            Vec::from_iter(starts.filter_map(|cell| walk_line(rule, cell, solution, rng)));
        walks.shuffle(rng);
        walks.sort_by_key(Vec::len);
        walks
    };
    let mut candidates = Vec::from_iter(rules.iter().map(list_walks));
    let (mut lines, mut occupied) = (Vec::new(), HashSet::new());
    for round in 0.. {
        let line_count = lines.len();
        for (rule, walks) in rules.iter().zip(&mut candidates) {
            walks.retain(|cells| list_points(solution, cells).all(|it| !occupied.contains(&it)));
            if let Some(cells) = walks.pop() {
                occupied.extend(list_points(solution, &cells));
                lines.push((rule.to_constraint)(cells, shape.side() as i32));
            } else if round == 0 {
                return None;
            }
        }
        if lines.len() == line_count {
            break;
        }
    }
    Some(lines)
}

/// Returns the doubled coordinates of the centers of `cells` and of the midpoints between them.
/// Two lines share such a point exactly if they touch or cross.
fn list_points(solution: &Grid, cells: &[Cell]) -> impl Iterator<Item = (usize, usize)> {
    let steps = cells.array_windows().copied().chain(cells.iter().map(|&cell| [cell; 2]));
    steps
        .map(|step| step.map(|cell| solution.shape().position(cell)))
        .map(|[a, b]| (a.0 + b.0, a.1 + b.1))
}

/// Returns the longest complete prefix of a random walk from `start`.
///
/// For legibility the walk prefers orthogonal steps, and never turns by more than a right angle or
/// crosses itself.
fn walk_line(
    rule: &LineRule,
    start: Cell,
    solution: &Grid,
    rng: &mut impl Rng,
) -> Option<Vec<Cell>> {
    let shape = solution.shape();
    let (mut cells, mut direction) = (vec![start], (0, 0));
    while cells.len() < rule.max_length {
        let steps = [ORTHOGONAL_STEPS, ORTHOGONAL_STEPS, DIAGONAL_STEPS].into_iter().flatten();
        let options = Vec::from_iter(steps.filter_map(|step| {
            let next = shape.offset_cell(cells[cells.len() - 1], step.0, step.1)?;
            let line = [&cells[..], &[next]].concat();
            let is_valid = step.0 * direction.0 + step.1 * direction.1 >= 0
                && (rule.is_prefix)(&list_values(solution, &line), shape.side() as i32)
                && HashSet::<_>::from_iter(list_points(solution, &line)).len()
                    == 2 * line.len() - 1;
            is_valid.then_some((next, step))
        }));
        let Some(&(next, step)) = options.choose(rng) else { break };
        cells.push(next);
        direction = step;
    }
    let values = list_values(solution, &cells);
    let length = (MIN_LINE_LENGTH..=cells.len()).rfind(|&it| (rule.is_complete)(&values[..it]))?;
    Some(cells[..length].to_vec())
}

fn list_dots(solution: &Grid) -> Vec<Constraint> {
    let shape = solution.shape();
    let to_dot = |pair: [Cell; 2]| match list_values(solution, &pair)[..] {
        [a, b] if a == 2 * b || b == 2 * a => Some(Constraint::BlackDot(pair.into())),
        [a, b] if a.abs_diff(b) == 1 => Some(Constraint::WhiteDot(pair.into())),
        _ => None,
    };
    list_adjacent_pairs(shape, &Vec::from_iter(shape.cells()))
        .into_iter()
        .filter_map(to_dot)
        .collect()
}

fn list_sandwiches(solution: &Grid) -> impl Iterator<Item = Constraint> {
    let (shape, side) = (solution.shape(), solution.shape().side());
    (0..side).map(Line::Row).chain((0..side).map(Line::Column)).map(move |line| {
        let values = list_values(solution, &line.list_cells(shape));
        let is_inner = |value: &&i32| ![1, side as i32].contains(value);
        let sum = values.iter().skip_while(is_inner).skip(1).take_while(is_inner).sum();
        Constraint::Sandwich { sum, line }
    })
}
