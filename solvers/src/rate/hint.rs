//! Help for a player: the next step, or the move that was wrong.

use std::fmt;

use super::path::{self, Start};
use super::{RateError, Ser, Step, words};
use crate::solve::{Goal, Outcome, Simd, Solver};
use crate::{Cell, Deadline, Digit, Feature, Grid, Puzzle, Shape, Unsupported};

/// What a player is told about a position. `Display` puts it into words, on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Nothing is wrong, and this is the easiest step.
    Step(Step),
    /// The wrong entries or, if there is none, the first wrong elimination. Each wrong elimination
    /// gives away a cell of the solution, so they are named one at a time.
    Wrong(Vec<Move>),
    /// There is no solution, and the position does not show which moves were the player's. If just
    /// one move is wrong, it is among these.
    Suspects(Vec<Move>),
    /// The grid is full and right.
    Solved,
}

#[cfg(feature = "formats")]
impl crate::formats::Record {
    /// Returns the player's position and, if it is known, the puzzle as it was set. These are the
    /// arguments of [`hint`].
    pub fn get_position(&self) -> (&Puzzle, Option<Puzzle>) {
        let Some(game) = self.game.as_ref().filter(|_| !self.puzzle.is_variant()) else {
            return (&self.puzzle, None);
        };
        // The givens of a puzzle that was set with pencil marks are not that puzzle.
        let has_unique_solution = game.givens.check() == crate::solve::Verdict::Unique;
        (&game.position, has_unique_solution.then(|| game.givens.clone().into()))
    }
}

/// Something that a position states about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The cell holds the digit.
    Entry(Cell, Digit),
    /// The digit is no candidate of the cell.
    Elimination(Cell, Digit),
}

/// Why there is no hint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HintError {
    /// The techniques are for 9×9 puzzles alone.
    #[error("hints are for 9×9 puzzles only, and this one is {0}")]
    NotClassic(Shape),
    /// There are no techniques for the constraints of a variant.
    #[error("a hint does not take {}", .0.0)]
    Unsupported(#[from] Unsupported),
    /// The position has another digit in a cell that the puzzle gives.
    #[error("the position and the puzzle's givens have different digits in {}", words::cell(.0.index()))]
    ChangedGiven(Cell),
    /// The puzzle does not have exactly one solution, or no step was found in time.
    #[error(transparent)]
    Rate(#[from] RateError),
}

/// The hint for `position`.
///
/// `puzzle` is the puzzle as it was set, if that is known. `position` then needs to hold only what
/// the player has added, and a wrong entry can always be told from a given.
///
/// ```
/// use sudoku_solvers::rate::hint;
/// use sudoku_solvers::{Deadline, Puzzle};
///
/// let line = ".2.............65...6..4..9....91.7596.7.52.4...2...6..47.2......3.16...15.......";
/// let puzzle = line.parse::<Puzzle>()?;
/// let played = line.replacen('.', "2", 1).parse::<Puzzle>()?;
/// let hint = hint(&played, Some(&puzzle), &Deadline::never())?;
/// assert_eq!(hint.to_string(), "Take back the 2 in r1c1, which is wrong.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(
    position: &Puzzle,
    puzzle: Option<&Puzzle>,
    deadline: &Deadline,
) -> Result<Hint, HintError> {
    for puzzle in puzzle.into_iter().chain([position]) {
        puzzle.require_features(&[Feature::PencilMarks])?;
    }
    let mut shapes = puzzle.into_iter().chain([position]).map(Puzzle::shape);
    if let Some(shape) = shapes.find(|&shape| shape != Shape::CLASSIC) {
        return Err(HintError::NotClassic(shape));
    }
    let start = match puzzle {
        Some(puzzle) => {
            let whole = joined(puzzle, position)?;
            let wrong = wrong_moves(&whole, &Start::new(puzzle, deadline)?.solution);
            if !wrong.is_empty() {
                return Ok(Hint::Wrong(wrong));
            }
            Start::new(&whole, deadline)?
        }
        None => match Start::new(position, deadline) {
            Err(RateError::Unsolvable) => return Ok(diagnose(position, deadline)?),
            start => start?,
        },
    };
    Ok(path::first_step(start, deadline)?.map_or(Hint::Solved, Hint::Step))
}

/// Returns the [`hint`] for `position`, and then those that follow it until one is not a step that
/// only eliminates candidates.
///
/// It returns only the first hint if `position` has pencil marks and `until_digit` is false. A
/// position without them cannot record an elimination, so it would get the same hint again.
pub fn find_hints(
    position: &Puzzle,
    puzzle: Option<&Puzzle>,
    until_digit: bool,
    deadline: &Deadline,
) -> impl Iterator<Item = Result<Hint, HintError>> {
    let continues = until_digit || !position.has_marks();
    let mut next_position = Some(position.clone());
    std::iter::from_fn(move || {
        let mut position = next_position.take()?;
        let result = hint(&position, puzzle, deadline);
        if continues && let Ok(Hint::Step(step @ Step { placed: None, .. })) = &result {
            step.removed.iter().for_each(|&(cell, digit)| position.eliminate(cell, digit));
            next_position = Some(position);
        }
        Some(result)
    })
}

/// The position that has the moves of both `puzzle` and `played`.
fn joined(puzzle: &Puzzle, played: &Puzzle) -> Result<Puzzle, HintError> {
    let mut entries = played.givens().givens();
    match entries
        .find(|&(cell, digit)| puzzle.givens().get(cell).is_some_and(|given| given != digit))
    {
        Some((cell, _)) => Err(HintError::ChangedGiven(cell)),
        None => Ok(after(&[moves(puzzle), moves(played)].concat())),
    }
}

/// The moves for [`Hint::Wrong`]. There are none if `position` agrees with `solution`.
fn wrong_moves(position: &Puzzle, solution: &Grid) -> Vec<Move> {
    let is_right = |&(cell, digit): &(Cell, Digit)| solution.get(cell) == Some(digit);
    let mut entries = Vec::from_iter(position.givens().givens().filter(|entry| !is_right(entry)));
    // In pencil marks, a cell that a wrong entry has left with one candidate looks like an entry.
    let is_cause = |&(cell, _): &(Cell, Digit)| {
        let mut peers = Shape::CLASSIC.layout().peers_of(cell).iter();
        peers.all(|&peer| position.givens().get(peer) != solution.get(cell))
    };
    if position.has_marks() && entries.iter().any(is_cause) {
        entries.retain(is_cause);
    }
    let mut wrong = Vec::from_iter(entries.iter().map(|&(cell, digit)| Move::Entry(cell, digit)));
    if wrong.is_empty() {
        let first = position.eliminations().find(is_right);
        wrong.extend(first.map(|(cell, digit)| Move::Elimination(cell, digit)));
    }
    wrong
}

/// The hint for a `position` that has no solution, when its puzzle is not known.
fn diagnose(position: &Puzzle, deadline: &Deadline) -> Result<Hint, RateError> {
    let digits = position.givens();
    let moves = match Start::new(&digits.clone().into(), deadline) {
        Ok(start) => return Ok(Hint::Wrong(wrong_moves(position, &start.solution))),
        // A wrong entry brings wrong eliminations with it, so the digits are tried without marks.
        Err(RateError::Unsolvable) => moves(&Puzzle::from(digits.clone())),
        Err(RateError::Multiple) => moves(position),
        Err(error) => return Err(error),
    };
    let mut suspects = Vec::new();
    for (index, &suspect) in moves.iter().enumerate() {
        let others = after(&[&moves[..index], &moves[index + 1..]].concat());
        match Simd.search(&others, Goal::AnySolution, deadline)?.outcome {
            Outcome::Solved(_) => suspects.push(suspect),
            Outcome::Unsolvable => {}
            Outcome::TimedOut | Outcome::GaveUp => {
                return Err(RateError::TimedOut { at_least: Ser::ZERO });
            }
        }
    }
    Ok(Hint::Suspects(suspects))
}

/// Everything that `position` states.
fn moves(position: &Puzzle) -> Vec<Move> {
    let entries = position.givens().givens().map(|(cell, digit)| Move::Entry(cell, digit));
    let eliminations = position.eliminations().map(|(cell, digit)| Move::Elimination(cell, digit));
    entries.chain(eliminations).collect()
}

/// The position that `moves` make of an empty grid. A filled cell ignores its eliminations.
fn after(moves: &[Move]) -> Puzzle {
    let mut digits = Grid::empty(Shape::CLASSIC);
    for &made in moves {
        if let Move::Entry(cell, digit) = made {
            digits.set(cell, digit);
        }
    }
    let mut position = Puzzle::from(digits);
    for &made in moves {
        if let Move::Elimination(cell, digit) = made
            && position.givens().get(cell).is_none()
        {
            position.eliminate(cell, digit);
        }
    }
    position
}

impl Hint {
    /// `step`, `wrong`, `unsolvable` or `solved`.
    pub fn status(&self) -> &'static str {
        match self {
            Hint::Step(_) => "step",
            Hint::Wrong(_) => "wrong",
            Hint::Suspects(_) => "unsolvable",
            Hint::Solved => "solved",
        }
    }

    /// The step, if the hint is one.
    pub fn step(&self) -> Option<&Step> {
        if let Hint::Step(step) = self { Some(step) } else { None }
    }

    /// The moves that are wrong or suspected.
    pub fn moves(&self) -> &[Move] {
        match self {
            Hint::Wrong(moves) | Hint::Suspects(moves) => moves,
            Hint::Step(_) | Hint::Solved => &[],
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |conjunction| words::list(self.moves().iter().map(Move::to_string), conjunction);
        match (self, self.moves().len()) {
            (Hint::Step(step), _) => step.fmt(f),
            (Hint::Wrong(_), 1) => write!(f, "Take back {}, which is wrong.", list("and")),
            (Hint::Wrong(_), _) => write!(f, "Take back {}, which are wrong.", list("and")),
            (Hint::Suspects(_), 0) => {
                write!(f, "There is no solution, even if any one move is taken back.")
            }
            (Hint::Suspects(_), _) => {
                write!(f, "There is no solution. If just one move is wrong, it is {}.", list("or"))
            }
            (Hint::Solved, _) => write!(f, "The puzzle is solved."),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Move::Entry(cell, digit) => write!(f, "the {digit} in {}", words::cell(cell.index())),
            Move::Elimination(cell, digit) => {
                write!(f, "the removal of {digit} from {}", words::cell(cell.index()))
            }
        }
    }
}
