//! The vectorised 9×9 solver.
//!
//! From the bottom up: `bitboard` and `pack` hold the nodes, `sweep` deduces, `branch` guesses,
//! and `search` keeps the lanes full. `spread` and `single` start on a lone board, and `driver`
//! runs the searches in batches or with restarts. `long` searches a hard puzzle with pencil marks,
//! which `cut` divides into parts by `lookahead` and by the counting of `relaxation`. `tally`
//! counts solutions in the same parts.

// The index of a word is part of a cell's position, and iterators would hide that.
#![allow(clippy::needless_range_loop)]

mod bitboard;
mod branch;
mod cut;
mod driver;
mod long;
mod lookahead;
mod pack;
mod relaxation;
mod roots;
mod search;
mod single;
mod spread;
mod sweep;
mod tally;

use bitboard::Bitboard;
use driver::{GUESS_LIMIT, search_and_probe, search_batch, search_with_restarts};
use long::LongSearch;
pub(super) use long::Threads;
use roots::Roots;
use search::{LaneSearch, Limits, SearchResult};
use tally::Tally;

use super::{Answers, Goal, Outcome, Report, SetupClock, SolveError, Solver, Verdict};
use crate::vector::Instructions;
use crate::{Cell, Deadline, Digit, Expired, Feature, Grid, Puzzle, Shape};

/// A 9×9 solver that works on up to sixteen search nodes at once, one in each lane of a vector.
///
/// It uses AVX-512, AVX2 or NEON if the CPU has them. Its answers, its choice among several
/// solutions and its count of guesses are the same on every CPU.
///
/// Given one puzzle, it fills the lanes with its digits and then from its tree. The methods that
/// take many puzzles fill them from all the trees, which is two or three times faster. In a
/// batch, a puzzle's deadline starts only once it has taken about a millisecond.
///
/// ```
/// use sudoku_solvers::solve::{Simd, Solver, Verdict};
/// use sudoku_solvers::{Deadline, Grid, Shape};
///
/// let empty = Grid::empty(Shape::CLASSIC);
/// assert_eq!(Simd.check_batch(&[&empty], &Deadline::never), [Ok(Verdict::Multiple)]);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Simd;

/// [`Simd`] held to one of this CPU's instruction sets, to test or time that path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SimdPath(Instructions);

pub(super) const BEST: SimdPath = SimdPath(Instructions::Best);

/// The other eight digits of its cell, and its own digit in twenty peers.
const RULED_OUT_BY_A_GIVEN: usize = 28;

impl Solver for Simd {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        BEST.run_search(puzzle, goal, deadline)
    }

    fn supported_features(&self) -> &'static [Feature] {
        &[Feature::PencilMarks]
    }

    fn search_batch(
        &self,
        puzzles: &[&Grid],
        goal: Goal,
        deadline: &dyn Fn() -> Deadline,
    ) -> Answers<Report> {
        BEST.search_batch(puzzles, goal, deadline)
    }

    fn check_batch(&self, puzzles: &[&Grid], deadline: &dyn Fn() -> Deadline) -> Answers<Verdict> {
        BEST.check_batch(puzzles, deadline)
    }

    fn prefers_batches(&self) -> bool {
        true
    }
}

impl Simd {
    /// The instructions that it uses on this CPU: `avx512`, `avx2`, `neon` or `portable`.
    pub fn instructions(self) -> &'static str {
        BEST.instructions()
    }

    /// The number of solutions up to `limit`, if `puzzle` is 9×9 and so many `guesses` find it.
    pub(crate) fn count(
        self,
        puzzle: &Grid,
        limit: u64,
        guesses: u64,
        deadline: &Deadline,
    ) -> Result<Option<u32>, Expired> {
        let Ok(root) = board(puzzle) else { return Ok(None) };
        // With this few guesses, the count stays below the largest limit.
        let guesses = guesses.min(1 << 31);
        let limits = Limits { solutions: limit.try_into().unwrap_or(u32::MAX), guesses };
        let results = &mut [SearchResult::default()];
        let roots = Roots::Boards(std::slice::from_ref(&root));
        Instructions::Best.run(LaneSearch { roots, open: &[], results, limits, deadline })?;
        Ok(results[0].is_final(limits).then_some(results[0].solutions))
    }

    /// The number of solutions of a 9×9 `puzzle` up to `limit`. It tells `report` of those so far.
    pub(crate) fn count_with_marks(
        self,
        puzzle: &Puzzle,
        limit: u64,
        deadline: &Deadline,
        report: &(dyn Fn(u64) + Sync),
    ) -> Result<u64, Expired> {
        let tally = Tally { found: 0.into(), limit, deadline, report };
        tally.add(&board_with_marks(puzzle).expect("the puzzle is 9×9"))?;
        Ok(tally.found.into_inner().min(limit))
    }

    /// Whether `puzzle` has a solution in which `cell` does not hold `digit`. Whatever `puzzle`
    /// has in that cell is ignored.
    ///
    /// For a given of a puzzle with one solution, `false` means that the given can be removed.
    pub fn has_alternative(
        self,
        puzzle: &Grid,
        cell: Cell,
        digit: Digit,
    ) -> Result<bool, SolveError> {
        Ok(is_solvable(board_without(puzzle, cell, digit)?))
    }

    /// [`Simd::has_alternative`] for many questions at once. From a few dozen questions up, that
    /// is several times faster.
    pub fn have_alternatives<'a>(
        self,
        questions: impl IntoIterator<Item = (&'a Grid, Cell, Digit)>,
    ) -> Result<Vec<bool>, SolveError> {
        let roots =
            questions.into_iter().map(|(grid, cell, digit)| board_without(grid, cell, digit));
        let roots = roots.collect::<Result<Vec<_>, _>>()?;
        let mut answers = Vec::with_capacity(roots.len());
        search_batch(Instructions::Best, Roots::Boards(&roots), 1, |at, result| {
            answers
                .push(result.map_or_else(|| is_solvable(roots[at]), |result| result.solutions > 0));
        });
        Ok(answers)
    }
}

impl SimdPath {
    /// Each path that this CPU can run, from the fastest to the portable one.
    pub fn available() -> Vec<SimdPath> {
        let all = [Instructions::Best, Instructions::UpToAvx2, Instructions::Portable];
        let mut paths = Vec::from(all.map(SimdPath));
        paths.dedup_by_key(|path| path.instructions());
        paths
    }

    /// Its name, as in [`Simd::instructions`].
    pub fn instructions(self) -> &'static str {
        self.0.name()
    }

    /// [`Solver::search`] for a classic puzzle of a batch. Timing the set-up would slow it.
    fn search_untimed(
        self,
        puzzle: &Grid,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        Ok(report(self.0, board(puzzle)?, goal, deadline, SetupClock::Off))
    }

    /// [`Solver::search`], which also uses the idle ones of `threads` for a long search.
    ///
    /// A puzzle whose givens rule out more than its marks do is much like an ordinary puzzle, and
    /// gains from restarts as those do. Any other gets one short try, and then the long search.
    pub(super) fn search_on_threads(
        self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
        mut setup: SetupClock,
        threads: &Threads,
    ) -> Result<Report, SolveError> {
        let mut root = board_with_marks(puzzle)?;
        if !puzzle.has_marks()
            || puzzle.eliminations().count() <= RULED_OUT_BY_A_GIVEN * puzzle.givens().clues()
        {
            return Ok(report(self.0, root, goal, deadline, setup));
        }
        let (solutions, total) = (solutions_for(goal), &mut SearchResult::default());
        let limits = Limits { solutions, guesses: GUESS_LIMIT };
        let ended = match search_and_probe(self.0, &mut root, limits, deadline, &mut setup, total) {
            Ok(false) if total.solutions < solutions => {
                LongSearch { instructions: self.0, solutions, deadline, threads }.run(&root, total)
            }
            ended => ended.map(drop),
        };
        Ok(report_of(ended, total, setup))
    }

    /// The reports on a batch, in which some puzzles are searched `alone`.
    ///
    /// Which of several solutions comes first depends on what else is in the lanes. So a puzzle
    /// with several is searched again alone, and its answer does not depend on its neighbours.
    pub(super) fn reports(
        self,
        puzzles: &[&Grid],
        alone: impl Fn(&Grid) -> Result<Report, SolveError>,
    ) -> Answers<Report> {
        let report =
            |result: &SearchResult| (result.solutions < 2).then(|| Report::of(outcome(result)));
        self.batch(puzzles, report, alone)
    }

    /// The verdicts of a batch. They come sooner than its reports, since no solution is unpacked.
    pub(super) fn verdicts(
        self,
        puzzles: &[&Grid],
        alone: impl Fn(&Grid) -> Result<Verdict, SolveError>,
    ) -> Answers<Verdict> {
        let by_solutions = [Verdict::Unsolvable, Verdict::Unique, Verdict::Multiple];
        self.batch(puzzles, |result| Some(by_solutions[result.solutions as usize]), alone)
    }

    /// Searches the 9×9 puzzles together for two solutions each, and turns each result into an
    /// `answer`. A puzzle is answered `alone` if that gives none, if it has another size, or if it
    /// takes more than about a millisecond.
    fn batch<T>(
        self,
        puzzles: &[&Grid],
        answer: impl Fn(&SearchResult) -> Option<T>,
        alone: impl Fn(&Grid) -> Result<T, SolveError>,
    ) -> Answers<T> {
        let mut answers = Vec::with_capacity(puzzles.len());
        for run in puzzles.chunk_by(|a, b| a.shape() == b.shape()) {
            let classic: Vec<_> = run.iter().filter_map(|puzzle| puzzle.as_9x9()).collect();
            if classic.is_empty() {
                answers.extend(run.iter().map(|puzzle| alone(puzzle)));
            }
            search_batch(self.0, Roots::Puzzles(&classic), 2, |at, result| {
                answers.push(result.and_then(&answer).map_or_else(|| alone(run[at]), Ok));
            });
        }
        answers
    }
}

impl Solver for SimdPath {
    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        self.search_on_threads(puzzle, goal, deadline, SetupClock::start(), &Threads::new(1))
    }

    fn supported_features(&self) -> &'static [Feature] {
        &[Feature::PencilMarks]
    }

    fn search_batch(
        &self,
        puzzles: &[&Grid],
        goal: Goal,
        deadline: &dyn Fn() -> Deadline,
    ) -> Answers<Report> {
        self.reports(puzzles, |puzzle| self.search_untimed(puzzle, goal, &deadline()))
    }

    fn check_batch(&self, puzzles: &[&Grid], deadline: &dyn Fn() -> Deadline) -> Answers<Verdict> {
        self.verdicts(puzzles, |puzzle| {
            Ok(self.search_untimed(puzzle, Goal::Uniqueness, &deadline())?.verdict())
        })
    }

    fn prefers_batches(&self) -> bool {
        true
    }
}

fn values(puzzle: &Grid) -> Result<&[u8; 81], SolveError> {
    puzzle.as_9x9().ok_or_else(|| {
        SolveError::new(format!(
            "`simd` solves only 9×9 puzzles, and this one is {}",
            puzzle.shape()
        ))
    })
}

fn board(puzzle: &Grid) -> Result<Bitboard, SolveError> {
    values(puzzle).map(Bitboard::new)
}

fn board_with_marks(puzzle: &Puzzle) -> Result<Bitboard, SolveError> {
    let mut board = board(puzzle.givens())?;
    puzzle.eliminations().for_each(|(cell, digit)| board.forbid(cell.index(), digit.index()));
    Ok(board)
}

/// The board of `puzzle` in which `cell` may hold anything but `digit`.
fn board_without(puzzle: &Grid, cell: Cell, digit: Digit) -> Result<Bitboard, SolveError> {
    let values = values(puzzle)?;
    if cell.index() >= 81 || digit.index() >= 9 {
        let cell = cell.index();
        return Err(SolveError::new(format!("a 9×9 grid has no candidate {digit} in cell {cell}")));
    }
    let mut board = Bitboard::new(values);
    board.clear(cell.index());
    board.forbid(cell.index(), digit.index());
    Ok(board)
}

fn is_solvable(root: Bitboard) -> bool {
    let (mut total, setup) = (SearchResult::default(), &mut SetupClock::Off);
    search_with_restarts(Instructions::Best, root, 1, &Deadline::never(), setup, &mut total).is_ok()
        && total.solutions > 0
}

fn report(
    instructions: Instructions,
    root: Bitboard,
    goal: Goal,
    deadline: &Deadline,
    mut setup: SetupClock,
) -> Report {
    let solutions = solutions_for(goal);
    let mut total = SearchResult::default();
    let ended =
        search_with_restarts(instructions, root, solutions, deadline, &mut setup, &mut total);
    report_of(ended, &total, setup)
}

fn solutions_for(goal: Goal) -> u32 {
    if goal == Goal::Uniqueness { 2 } else { 1 }
}

#[inline]
fn report_of(ended: Result<(), Expired>, total: &SearchResult, setup: SetupClock) -> Report {
    let outcome = ended.map_or(Outcome::TimedOut, |()| outcome(total));
    Report {
        found_second: total.solutions > 1,
        guesses: Some(total.guesses),
        setup: setup.read(),
        ..Report::of(outcome)
    }
}

fn outcome(result: &SearchResult) -> Outcome {
    if result.solutions == 0 {
        return Outcome::Unsolvable;
    }
    let grid = Grid::from_values(Shape::CLASSIC, &result.first.values());
    Outcome::Solved(grid.expect("a solved board has one digit in each cell"))
}
