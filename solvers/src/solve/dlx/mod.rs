//! Sudoku as an exact cover, solved by Donald Knuth's Algorithm X ("Dancing Links", 2000).

mod houses;
mod links;

use self::houses::VariantColumns;
use self::links::{Links, Node};
use super::exact_cover;
use super::trace::{Listener, Note, Observer};
use super::{Goal, Report, SolveError, Solver, Stop, Tally};
use crate::variant::ConstraintKind;
use crate::{Cell, Deadline, Digit, Feature, Grid, Puzzle};

/// Algorithm X on dancing links, branching on the column with the fewest rows.
///
/// The matrix has a row for each digit that a cell may hold and a column for each constraint. A
/// given has a single row, so the search takes it first, like any other forced move.
///
/// It takes the constraints that only add or remove houses. It cannot trace a variant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dlx;

impl Dlx {
    /// Pencil marks, and the constraints that keep a puzzle an exact cover.
    pub(super) const FEATURES: &[Feature] = &[
        Feature::PencilMarks,
        Feature::Constraint(ConstraintKind::Diagonal),
        Feature::Constraint(ConstraintKind::Jigsaw),
        Feature::Constraint(ConstraintKind::NoBoxes),
        Feature::Constraint(ConstraintKind::Windoku),
        Feature::Constraint(ConstraintKind::DisjointSets),
    ];
}

impl Solver for Dlx {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        if !puzzle.is_variant() {
            return Ok(Tally::run(goal, deadline, |tally| build_classic(puzzle).run(tally)));
        }
        let columns = VariantColumns::new(puzzle);
        let search = match columns.get_row_width() {
            ..=4 => search_variant::<4>,
            5..=8 => search_variant::<8>,
            9..=16 => search_variant::<16>,
            width => {
                let count = width - 1;
                let message =
                    format!("`dlx` takes 15 houses for a cell, and `Jigsaw` makes {count}");
                return Err(SolveError::new(message));
            }
        };
        Ok(Tally::run(goal, deadline, |tally| search(puzzle, &columns, tally)))
    }

    fn supported_features(&self) -> &'static [Feature] {
        Dlx::FEATURES
    }

    fn run_trace(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
        listener: Listener,
    ) -> Result<Report, SolveError> {
        puzzle.require_features(&[Feature::PencilMarks]).map_err(|error| {
            SolveError::new(format!("the trace of `dlx` does not take {}", error.0))
        })?;
        Ok(Tally::trace(puzzle, goal, deadline, listener, |tally| build_classic(puzzle).run(tally)))
    }
}

fn build_classic(puzzle: &Puzzle) -> AlgorithmX<4> {
    let shape = puzzle.shape();
    let get_row = |cell, digit| exact_cover::met_by(shape, cell, digit);
    AlgorithmX::new(puzzle, exact_cover::constraints(shape), get_row)
}

fn search_variant<const WIDTH: usize>(
    puzzle: &Puzzle,
    columns: &VariantColumns,
    tally: &mut Tally,
) -> Result<(), Stop> {
    let get_row = |cell, digit| columns.get_row::<WIDTH>(cell, digit);
    AlgorithmX::new(puzzle, columns.count, get_row).run(tally)
}

struct AlgorithmX<const WIDTH: usize> {
    links: Links<WIDTH>,
    /// What each row of the matrix stands for.
    placements: Vec<(Cell, Digit)>,
    /// The rows chosen so far. Backtracking leaves a digit here until another overwrites it.
    grid: Grid,
}

impl<const WIDTH: usize> AlgorithmX<WIDTH> {
    fn new(
        puzzle: &Puzzle,
        column_count: usize,
        get_row: impl Fn(Cell, Digit) -> [usize; WIDTH],
    ) -> Self {
        let shape = puzzle.shape();
        let mut placements = Vec::with_capacity(shape.area() * shape.side());
        for cell in shape.cells() {
            placements.extend(puzzle.candidates(cell).iter().map(|digit| (cell, digit)));
        }
        let rows = placements.iter().map(|&(cell, digit)| get_row(cell, digit));
        let links = Links::new(column_count, rows);
        AlgorithmX { links, placements, grid: puzzle.givens().clone() }
    }

    /// Picks a constraint that is not met yet, and tries each row that meets it.
    fn run(&mut self, tally: &mut Tally<impl Observer>) -> Result<(), Stop> {
        let Some(column) = self.links.smallest_column() else {
            return tally.solution(&self.grid);
        };
        tally.note(|| {
            Note::Branch(exact_cover::meaning(self.grid.shape(), column), self.links.size(column))
        });
        self.links.cover(column);
        let mut node: Node = self.links.below(column);
        while node != column {
            tally.attempt(self.links.below(node) != column)?;
            let (cell, digit) = self.placements[self.links.row_of(node)];
            self.grid.set(cell, digit);
            tally.note(|| Note::Try(cell, digit));

            self.links.choose(node);
            self.run(tally)?;
            self.links.unchoose(node);
            tally.note(|| Note::Undo);

            node = self.links.below(node);
        }
        self.links.uncover(column);
        Ok(())
    }
}
