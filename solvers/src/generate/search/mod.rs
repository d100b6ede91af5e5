//! A neighbourhood search, for 9×9 puzzles that are too rare to find by digging.
//!
//! It keeps a `pool` of scored puzzles. A round takes the best, tries all their `neighbours`,
//! removes spare clues from those with one solution, and scores the classes that are new. `finds`
//! scores by the count of clues and by `hardness`, and `against` by a solver's work.
//!
//! This is the {-1+1} search of the Enjoy Sudoku players' forum: a move removes one clue and adds
//! one. The hardness score only selects which puzzles to rate; the true rating decides whether a
//! puzzle is returned.

mod against;
mod finds;
mod hardness;
mod neighbours;
mod pool;
mod rarity;

use std::collections::HashSet;
use std::time::Duration;

use rayon::prelude::*;

pub use self::against::{Costliest, Costly, Measure, Target};
pub use self::finds::Finds;
use super::{Generated, Generator, Method, Refusal, Request, Symmetry};
use crate::rate::Ser;
use crate::solve::Verdict;
use crate::{Class, Deadline, Grid, Shape};

/// A [`Request`] that has been checked, ready to be searched for.
///
/// ```
/// use sudoku_solvers::Deadline;
/// use sudoku_solvers::generate::{Request, Search};
///
/// let request = Request { clues: Some(19), ..Request::default() };
/// assert!(Search::is_needed(&request));
/// for made in Search::new(&request)?.puzzles(1, 2, Deadline::never) {
///     assert_eq!(made?.puzzle.clues(), 19);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    generator: Generator,
    symmetry: Symmetry,
    /// The user's puzzles. Without any, the search digs its own.
    starts: Vec<Grid>,
    start_classes: HashSet<Class>,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The rounds that have ended.
    pub rounds: u64,
    /// The puzzles that it has scored.
    pub puzzles: u64,
    /// The fewest clues among them.
    pub fewest_clues: Option<usize>,
    /// The highest rating that it has worked out.
    pub highest_ser: Option<Ser>,
    /// The most work that a puzzle has cost the [`Target`].
    pub highest_cost: Option<u64>,
}

impl Search {
    /// Checks `request`. It is searched for even if its method is [`Method::Dig`], the default.
    pub fn new(request: &Request) -> Result<Search, Refusal> {
        let generator = Generator::digging(request)?;
        if request.shape != Shape::CLASSIC {
            return Err(Refusal::SearchSize(request.shape));
        }
        if request.method == Method::Template || request.template.is_some() {
            return Err(Refusal::SearchTemplate);
        }
        let (starts, start_classes) = Default::default();
        Ok(Search { generator, symmetry: request.symmetry, starts, start_classes })
    }

    /// Whether puzzles that meet `request` are too rare to dig, and a search can look for them.
    pub fn is_needed(request: &Request) -> bool {
        Search::new(request).is_ok() && rarity::is_too_rare_to_dig(request)
    }

    /// Starts from `puzzles`, none of whose classes will be handed out.
    ///
    /// Under a symmetry, each first gains the clues that its pattern lacks.
    pub fn starting_from(mut self, puzzles: &[Grid]) -> Result<Search, Refusal> {
        let prepare = |puzzle: &Grid| {
            if puzzle.shape() != Shape::CLASSIC {
                return Err(Refusal::SearchSize(puzzle.shape()));
            }
            let verdict = puzzle.check();
            let solution = puzzle.solve().filter(|_| verdict == Verdict::Unique);
            let mut start =
                solution.ok_or_else(|| Refusal::SearchStart(puzzle.clone().into(), verdict))?;
            let is_blank = |orbit: &&Vec<_>| orbit.iter().all(|&cell| puzzle.get(cell).is_none());
            self.generator
                .orbits
                .iter()
                .filter(is_blank)
                .flatten()
                .for_each(|&cell| start.clear(cell));
            Ok((start, class_of(puzzle)))
        };
        let prepared: Vec<_> = puzzles.par_iter().map(prepare).collect();
        (self.starts, self.start_classes) = prepared.into_iter().collect::<Result<_, _>>()?;
        Ok(self)
    }

    /// The first `count` puzzles of `seed`, no two of one [`Class`].
    ///
    /// The promises of [`Generator::puzzles`] hold here too.
    pub fn puzzles<D: Fn() -> Deadline>(&self, seed: u64, count: u64, deadline: D) -> Finds<'_, D> {
        Finds::new(self, seed, count, deadline)
    }

    /// A wait for the next puzzle that suits the request: 5 minutes, or 30 for SER 10.5 and above.
    pub fn time_limit(&self) -> Duration {
        Duration::from_mins(if self.lowest_ser() >= Ser::from_tenths(105) { 30 } else { 5 })
    }

    fn lowest_ser(&self) -> Ser {
        self.generator.ratings.as_ref().map_or(Ser::ZERO, |ratings| *ratings.start())
    }

    /// How many clues `puzzle` has too many, or too few.
    fn clue_gap(&self, puzzle: &Grid) -> usize {
        self.generator.clues.map_or(0, |wanted| wanted.abs_diff(puzzle.clues()))
    }
}

impl Progress {
    fn note_round(&mut self, scored: &[Generated]) {
        self.rounds += 1;
        self.puzzles += scored.len() as u64;
        self.fewest_clues =
            scored.iter().map(|made| made.puzzle.clues()).chain(self.fewest_clues).min();
    }

    fn note_rating(&mut self, ser: Ser) {
        self.highest_ser = self.highest_ser.max(Some(ser));
    }
}

fn class_of(puzzle: &Grid) -> Class {
    puzzle.class().expect("the search has only 9×9 puzzles")
}
