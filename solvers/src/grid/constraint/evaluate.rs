//! A direct evaluation of each constraint on a grid. It checks the solvers, so it shares no code
//! with the compilation to primitives.

use super::model::{self, Constraint, ConstraintKind, Line};
use crate::grid::{Cell, Digit, Grid, Shape};

/// A constraint that a grid violates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it breaks the constraint `{kind}` at {}", shape.cell_name(*cell))]
pub struct Violation {
    /// The shape of the grid.
    pub shape: Shape,
    /// The name of the constraint.
    pub kind: ConstraintKind,
    /// The index of the constraint in [`Puzzle::constraints`](crate::Puzzle::constraints).
    pub index: usize,
    /// The first cell of the violated pair, cage or line.
    pub cell: Cell,
}

/// Returns the first of `constraints` that `grid` violates. A pair or a sum with an empty cell is
/// not evaluated.
pub fn find_violation(constraints: &[Constraint], grid: &Grid) -> Option<Violation> {
    let shape = grid.shape();
    let evaluator = Evaluator { shape, grid, constraints };
    constraints.iter().enumerate().find_map(|(index, constraint)| {
        let cell = evaluator.find_violating_cell(constraint)?;
        Some(Violation { shape, kind: constraint.kind(), index, cell })
    })
}

/// A row and a column.
type Position = (usize, usize);

struct Evaluator<'a> {
    shape: Shape,
    grid: &'a Grid,
    constraints: &'a [Constraint],
}

impl Evaluator<'_> {
    fn find_violating_cell(&self, constraint: &Constraint) -> Option<Cell> {
        use Constraint::*;
        let (side, height, width) =
            (self.shape.side(), self.shape.box_rows(), self.shape.box_columns());
        let is_white = |a: i32, b: i32| (a - b).abs() == 1;
        let is_black = |a, b| a == 2 * b || b == 2 * a;
        let all_cells = || Vec::from_iter(self.shape.cells());
        match constraint {
            NoBoxes => None,
            Diagonal(model::Diagonal::Falling) => self.find_repeat(|a, b| a.0 == a.1 && b.0 == b.1),
            Diagonal(model::Diagonal::Rising) => {
                self.find_repeat(|a, b| a.0 + a.1 == side - 1 && b.0 + b.1 == side - 1)
            }
            Jigsaw(regions) => regions.iter().find_map(|cells| self.check_distinct(cells)),
            Windoku => {
                let find_strip = |index: usize, length: usize| {
                    let strip = index / (length + 1);
                    let is_inside = (strip + 1) * (length + 1) < side;
                    (is_inside && !index.is_multiple_of(length + 1)).then_some(strip)
                };
                let find_window = |a: Position| find_strip(a.0, height).zip(find_strip(a.1, width));
                self.find_repeat(|a, b| find_window(a).is_some_and(|it| find_window(b) == Some(it)))
            }
            DisjointSets => {
                self.find_repeat(|a, b| a.0 % height == b.0 % height && a.1 % width == b.1 % width)
            }
            AllDifferent(cells) => self.check_distinct(cells),
            Cage { sum, cells } => self.check_distinct(cells).or_else(|| {
                self.check_values(cells, |values| *sum == 0 || add_values(values) == *sum)
            }),
            Renban(cells) => self.check_distinct(cells).or_else(|| {
                self.check_pairs(cells, |_, _| true, |a, b| (a - b).abs() < cells.len() as i32)
            }),
            AntiKnight => self.find_repeat(|a, b| a.0.abs_diff(b.0) * a.1.abs_diff(b.1) == 2),
            AntiKing => self.find_repeat(|a, b| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) == 1),
            AntiConsecutive => self.check_adjacent(&all_cells(), |a, b| !is_white(a, b)),
            WhiteDot(cells) => self.check_adjacent(cells, is_white),
            BlackDot(cells) => self.check_adjacent(cells, is_black),
            StrictKropki => self
                .check_unmarked([ConstraintKind::WhiteDot, ConstraintKind::BlackDot], |a, b| {
                    !is_white(a, b) && !is_black(a, b)
                }),
            X(cells) => self.check_adjacent(cells, |a, b| a + b == 10),
            V(cells) => self.check_adjacent(cells, |a, b| a + b == 5),
            StrictXV => self.check_unmarked([ConstraintKind::X, ConstraintKind::V], |a, b| {
                a + b != 10 && a + b != 5
            }),
            GreaterThan(cells) => self.check_adjacent(cells, |a, b| a > b),
            Thermo(cells) => self.check_steps(cells, |a, b| a < b),
            Whisper { difference, cells } => {
                self.check_steps(cells, |a, b| (a - b).abs() >= *difference)
            }
            Palindrome(cells) => {
                self.check_values(cells, |values| values.iter().eq(values.iter().rev()))
            }
            Pair { relation, lines } => lines.iter().find_map(|line| {
                self.check_steps(&line.cells, |a, b| {
                    relation[a as usize - 1].contains(Digit::from_index(b as usize - 1))
                })
            }),
            Sum { sum, terms } => self.check_values(&constraint.list_cells(), |values| {
                values.iter().zip(terms).map(|(value, term)| value * term.1).sum::<i32>() == *sum
            }),
            EqualSum(segments) => self.check_equal_sums(segments.iter().map(Vec::as_slice)),
            Arrow(cells) => self.check_values(cells, |it| it[0] == add_values(&it[1..])),
            LittleKiller { sum, start } => {
                let (row, column) = self.shape.position(*start);
                let is_falling = column == 0 || (column == side - 1 && row > 0);
                let cells = self.select_cells(|a| match is_falling {
                    true => a.0 + column == a.1 + row,
                    false => a.0 + a.1 == row + column,
                });
                self.check_values(&cells, |values| add_values(values) == *sum).map(|_| *start)
            }
            RegionSumLine(cells) => self.check_equal_sums(
                cells.chunk_by(|&a, &b| self.identify_region(a) == self.identify_region(b)),
            ),
            Quad { top_left, digits } => {
                let (row, column) = self.shape.position(*top_left);
                let cells = self.select_cells(|a| {
                    (row..row + 2).contains(&a.0) && (column..column + 2).contains(&a.1)
                });
                self.check_values(&cells, |values| {
                    digits.iter().all(|digit| {
                        let occurrences = values.iter().filter(|&&it| it == i32::from(digit.get()));
                        occurrences.count() >= digits.iter().filter(|&it| it == digit).count()
                    })
                })
            }
            Sandwich { sum, line } => {
                let cells =
                    self.select_cells(|a| [Line::Row(a.0), Line::Column(a.1)].contains(line));
                self.check_values(&cells, |values| {
                    let mut parts = values.split(|&value| value == 1 || value == side as i32);
                    parts.nth(1).is_some_and(|inner| add_values(inner) == *sum)
                })
            }
            Between(cells) => self.check_values(cells, |values| {
                let (a, b) = (values[0], values[values.len() - 1]);
                values[1..values.len() - 1].iter().all(|&it| a.min(b) < it && it < a.max(b))
            }),
        }
    }

    fn get_value(&self, cell: Cell) -> Option<i32> {
        self.grid.get(cell).map(|digit| digit.get().into())
    }

    fn select_cells(&self, predicate: impl Fn(Position) -> bool) -> Vec<Cell> {
        self.shape.cells().filter(|&cell| predicate(self.shape.position(cell))).collect()
    }

    /// Returns the first of `cells` if they are all filled and their values are not valid.
    fn check_values(&self, cells: &[Cell], is_valid: impl Fn(&[i32]) -> bool) -> Option<Cell> {
        let values: Option<Vec<i32>> = cells.iter().map(|&cell| self.get_value(cell)).collect();
        (!is_valid(&values?)).then_some(cells[0])
    }

    fn check_steps(&self, cells: &[Cell], is_valid: impl Fn(i32, i32) -> bool) -> Option<Cell> {
        cells.windows(2).find_map(|pair| self.check_values(pair, |it| is_valid(it[0], it[1])))
    }

    /// Returns the earlier cell of the first pair of `cells` that is related and is not valid.
    fn check_pairs(
        &self,
        cells: &[Cell],
        is_related: impl Fn(Cell, Cell) -> bool,
        is_valid: impl Fn(i32, i32) -> bool,
    ) -> Option<Cell> {
        let is_violation = |a, b| {
            let values = self.get_value(a).zip(self.get_value(b));
            values.is_some_and(|(a, b)| !is_valid(a, b)) && is_related(a, b)
        };
        let mut suffixes = cells.iter().enumerate().map(|(index, &a)| (a, &cells[index + 1..]));
        suffixes.find(|&(a, rest)| rest.iter().any(|&b| is_violation(a, b))).map(|(a, _)| a)
    }

    fn check_distinct(&self, cells: &[Cell]) -> Option<Cell> {
        self.check_pairs(cells, |_, _| true, |a, b| a != b)
    }

    /// Returns a cell that has the same digit as a later cell at a related position.
    fn find_repeat(&self, is_related: impl Fn(Position, Position) -> bool) -> Option<Cell> {
        let is_related = |a, b| is_related(self.shape.position(a), self.shape.position(b));
        self.check_pairs(&self.select_cells(|_| true), is_related, |a, b| a != b)
    }

    fn is_adjacent(&self, a: Cell, b: Cell) -> bool {
        let (a, b) = (self.shape.position(a), self.shape.position(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
    }

    fn check_adjacent(&self, cells: &[Cell], is_valid: impl Fn(i32, i32) -> bool) -> Option<Cell> {
        let mut distinct = Vec::new();
        for &cell in cells {
            if !distinct.contains(&cell) {
                distinct.push(cell);
            }
        }
        self.check_pairs(&distinct, |a, b| self.is_adjacent(a, b), is_valid)
    }

    /// Checks the adjacent pairs that no constraint of the `kinds` lists.
    fn check_unmarked(
        &self,
        kinds: [ConstraintKind; 2],
        is_valid: impl Fn(i32, i32) -> bool,
    ) -> Option<Cell> {
        let marks = self.constraints.iter().filter(|it| kinds.contains(&it.kind()));
        let marks = Vec::from_iter(marks.map(Constraint::list_cells));
        let is_marked = |a, b| marks.iter().any(|cells| cells.contains(&a) && cells.contains(&b));
        let is_related = |a, b| self.is_adjacent(a, b) && !is_marked(a, b);
        self.check_pairs(&self.select_cells(|_| true), is_related, is_valid)
    }

    fn check_equal_sums<'a>(&self, mut segments: impl Iterator<Item = &'a [Cell]>) -> Option<Cell> {
        let expected: Option<i32> = segments.next()?.iter().map(|&it| self.get_value(it)).sum();
        let expected = expected?;
        segments.find_map(|cells| self.check_values(cells, |values| add_values(values) == expected))
    }

    /// Returns an identifier of the box of `cell`, or of its last `Jigsaw` region with `NoBoxes`.
    fn identify_region(&self, cell: Cell) -> Option<usize> {
        if !self.constraints.contains(&Constraint::NoBoxes) {
            return Some(self.shape.houses_of(cell)[2].index());
        }
        let regions = self.constraints.iter().rev().flat_map(|constraint| match constraint {
            Constraint::Jigsaw(regions) => regions.as_slice(),
            _ => &[],
        });
        regions.into_iter().position(|region| region.contains(&cell))
    }
}

fn add_values(values: &[i32]) -> i32 {
    values.iter().sum()
}
