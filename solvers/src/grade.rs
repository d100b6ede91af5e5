//! Marking proposed solutions, such as a model's or a student's.
//!
//! ```
//! use sudoku_solvers::grade::{Score, grade};
//! use sudoku_solvers::{Deadline, Grid};
//!
//! let puzzle: Grid = "1.....2..3.....4".parse()?;
//! let marked = grade(&puzzle, Some(&"12433421431221..".parse()?), &Deadline::never())?;
//! assert_eq!(marked.cause().unwrap(), "changed given: r4c4; blanks left: 2, from r4c3");
//! assert_eq!((marked.score.blanks.right, marked.score.blanks.of), (11, 12));
//!
//! let mut total = Score::default();
//! total += marked.score;
//! assert_eq!(total.cells.to_string(), "14 of 16 (87.50%)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;
use std::ops::AddAssign;

use crate::solve::{Fastest, Goal, Outcome, Solver};
use crate::variant::Violation;
use crate::{AsPuzzle, Cell, Deadline, Expired, Flaw, Grid, Puzzle};

/// The marks of one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The first changed given, the first digit that the pencil marks rule out, the first clash,
    /// the first violated constraint and the first blank left, as far as there are any. A right
    /// answer has none.
    pub flaws: Vec<Flaw>,
    /// What it adds to a total.
    pub score: Score,
    blanks_left: usize,
    /// Why there is no grid to mark.
    absence: Option<String>,
}

/// How much was right, in one answer or in a sum of many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Whole answers.
    pub puzzles: Share,
    /// All cells, the givens among them.
    pub cells: Share,
    /// The cells that the puzzle left to fill.
    pub blanks: Share,
}

/// So many right, of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    /// The number that are right.
    pub right: u64,
    /// The number in all.
    pub of: u64,
}

/// Marks `answer` as a solution of `puzzle`, which is a `&Grid` or a `&Puzzle`.
///
/// Any solution is right. The cells of a wrong answer are compared with the puzzle's solution, or
/// with the one that [`Grid::solve`] gives if it has several. If it has none, no blank is right.
/// A missing answer has no cell right.
pub fn grade(
    puzzle: &dyn AsPuzzle,
    answer: Option<&Grid>,
    deadline: &Deadline,
) -> Result<Grade, Expired> {
    let puzzle = &*puzzle.as_puzzle();
    let search = || Fastest.search(puzzle, Goal::AnySolution, deadline);
    let Some(answer) = answer else {
        return Ok(Grade::absent(puzzle.givens(), "no answer".to_owned()));
    };
    let flaws = flaws(puzzle, answer);
    let solution = match flaws.is_empty() {
        true => answer.clone(),
        false => match search().expect("`Fastest` takes every grid").outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable => puzzle.givens().clone(),
            Outcome::TimedOut | Outcome::GaveUp => return Err(Expired),
        },
    };
    let fits = answer.shape() == puzzle.shape();
    let is_right = |cell: Cell| {
        fits && answer.get(cell).is_some_and(|digit| solution.get(cell) == Some(digit))
    };
    let score = Score {
        puzzles: Share::among([flaws.is_empty()]),
        cells: Share::among(puzzle.shape().cells().map(is_right)),
        blanks: Share::among(puzzle.givens().empty_cells().map(is_right)),
    };
    Ok(Grade { flaws, score, blanks_left: answer.empty_cells().count(), absence: None })
}

fn flaws(puzzle: &Puzzle, answer: &Grid) -> Vec<Flaw> {
    let shape = puzzle.shape();
    if answer.shape() != shape {
        return vec![Flaw::Shape(answer.shape(), shape)];
    }
    let changed = puzzle.givens().givens().find(|&(cell, given)| answer.get(cell) != Some(given));
    let flaws = [
        changed.map(|(cell, _)| Flaw::ChangedGiven(shape, cell)),
        puzzle.find_eliminated_digit(answer),
        puzzle.find_clash(answer).map(Flaw::Clash),
        puzzle.find_violation(answer),
        answer.empty_cells().next().map(|cell| Flaw::Empty(shape, cell)),
    ];
    flaws.into_iter().flatten().collect()
}

impl Grade {
    /// The marks of an answer to `puzzle` that could not be read for this `cause`. It is wrong in
    /// every share.
    pub fn unreadable(puzzle: &Grid, cause: &str) -> Grade {
        Grade::absent(puzzle, format!("unreadable: {cause}"))
    }

    fn absent(puzzle: &Grid, why: String) -> Grade {
        let (area, none_of) =
            (puzzle.shape().area(), |of: usize| Share { right: 0, of: of as u64 });
        let score = Score {
            puzzles: none_of(1),
            cells: none_of(area),
            blanks: none_of(area - puzzle.clues()),
        };
        let flaws = flaws(&puzzle.as_puzzle(), &Grid::empty(puzzle.shape()));
        Grade { flaws, score, blanks_left: area, absence: Some(why) }
    }

    /// Why the answer is wrong, if it is: the kind of each flaw, and where it is.
    pub fn cause(&self) -> Option<String> {
        if self.absence.is_some() {
            return self.absence.clone();
        }
        let describe = |flaw: &Flaw| match *flaw {
            Flaw::ChangedGiven(shape, cell) => format!("changed given: {}", shape.cell_name(cell)),
            Flaw::Eliminated(..) => format!("eliminated candidate: {flaw}"),
            Flaw::Clash(clash) => format!("broken house: {clash}"),
            Flaw::Constraint(Violation { shape, kind, cell, .. }) => {
                format!("broken constraint: `{kind}` at {}", shape.cell_name(cell))
            }
            Flaw::Empty(shape, cell) => {
                format!("blanks left: {}, from {}", self.blanks_left, shape.cell_name(cell))
            }
            Flaw::Shape(..) => format!("wrong size: {flaw}"),
        };
        self.flaws.iter().map(describe).reduce(|all, next| all + "; " + &next)
    }
}

impl Score {
    /// Adds `count` records that could not be marked, such as those with an unreadable puzzle. Each
    /// is wrong in every share, with as many cells and blanks as the others have on average.
    pub fn add_unmarked(&mut self, count: u64) {
        let marked = self.puzzles.of.max(1);
        for share in [&mut self.cells, &mut self.blanks] {
            share.of += count * share.of.div_ceil(marked);
        }
        self.puzzles.of += count;
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        let totals = [&mut self.puzzles, &mut self.cells, &mut self.blanks];
        for (total, part) in totals.into_iter().zip([other.puzzles, other.cells, other.blanks]) {
            *total = Share { right: total.right + part.right, of: total.of + part.of };
        }
    }
}

impl Share {
    fn among(marks: impl IntoIterator<Item = bool>) -> Share {
        let add = |Share { right, of }, mark| Share { right: right + u64::from(mark), of: of + 1 };
        marks.into_iter().fold(Share::default(), add)
    }
}

/// Writes `7 of 8 (87.50%)`. The percentage is rounded down, so only a perfect score shows 100.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.right, self.of)?;
        match (10_000 * u128::from(self.right)).checked_div(self.of.into()) {
            Some(parts) => write!(f, " ({}.{:02}%)", parts / 100, parts % 100),
            None => Ok(()),
        }
    }
}
