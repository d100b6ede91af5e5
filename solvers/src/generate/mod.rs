//! Making puzzles that have exactly one solution. `docs/toolkit.md` is the manual.
//!
//! ```
//! use sudoku_solvers::generate::{Generator, Request, Symmetry};
//! use sudoku_solvers::{Deadline, Tier};
//!
//! let request =
//!     Request { tier: Some(Tier::Easy), symmetry: Symmetry::HalfTurn, ..Request::default() };
//! for made in Generator::new(&request)?.puzzles(7, 3, Deadline::never) {
//!     let made = made?;
//!     assert!(made.solution.solves(&made.puzzle).is_ok());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Attempt number `n` draws on stream `n` of the seed alone. It takes a full grid (`fill`), removes
//! clues (`dig`) for as long as a solver finds no second solution (`uniqueness`), and is kept if it
//! meets the `request`. `stream` runs attempts on every thread and hands them out in order.
//!
//! Puzzles that are too rare to find that way come from [`Method::Search`]. A [`Search`] can also
//! start from given puzzles, or look for those that cost a solver the most.
//! For killer, jigsaw and other variants, see [`variant`].

mod dig;
mod error;
mod fill;
mod request;
mod search;
mod stream;
mod symmetry;
mod uniqueness;
pub mod variant;

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use rayon::prelude::*;

pub use error::GenerateError;
pub use fill::random_grid;
pub use request::{Method, Refusal, Request};
pub use search::{Costliest, Costly, Finds, Measure, Progress, Search, Target};
pub use symmetry::Symmetry;
pub use uniqueness::LARGEST_MINIMAL_SIDE;

use self::dig::Dig;
use self::stream::{Digs, Producer};
use crate::rate::{self, Family, Rating, Ser};
use crate::{AsPuzzle, Cell, Deadline, Expired, Grid, Shape, Transform, random};

/// A puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Grid,
    /// Its solution.
    pub solution: Grid,
    /// Its rating, if it is 9×9 and [`Request::rated`] was set.
    pub rating: Option<Rating>,
    /// Whether it was shown that no clue can go, or under a symmetry no set of matching clues.
    pub proved_minimal: bool,
}

/// How one attempt at a classic puzzle ended.
type Attempt = stream::Attempt<Generated>;

/// A [`Request`] that has been checked, ready to make puzzles.
#[derive(Clone, Debug)]
pub struct Generator {
    shape: Shape,
    /// The grid that is transformed, or `None` to fill a new one each time.
    template: Option<Grid>,
    /// The sets of cells that are removed together.
    orbits: Vec<Vec<Cell>>,
    clues: Option<usize>,
    /// Digging stops at this many clues.
    min_clues: usize,
    ratings: Option<RangeInclusive<Ser>>,
    technique: Option<Family>,
    rated: bool,
    /// What makes the puzzles in place of digging, under [`Method::Search`].
    search: Option<Box<Search>>,
}

impl Generator {
    /// A wait for the next puzzle that suits any request that digging can meet.
    pub const TIME_LIMIT: Duration = Duration::from_secs(30);

    /// Checks `request`.
    pub fn new(request: &Request) -> Result<Generator, Refusal> {
        let search = (request.method == Method::Search).then(|| Search::new(request).map(Box::new));
        Ok(Generator { search: search.transpose()?, ..Generator::digging(request)? })
    }

    /// A generator that digs whatever the method. A search needs one too, for its first puzzles.
    fn digging(request: &Request) -> Result<Generator, Refusal> {
        let shape = request.shape;
        let orbits = request.symmetry.orbits(shape);
        request.check_template()?;
        request.check_clues(&orbits)?;
        let ratings = request.ratings()?;
        let template = (request.method == Method::Template)
            .then(|| request.template.clone().unwrap_or_else(|| fill::built_in_template(shape)));
        Ok(Generator {
            shape,
            template,
            orbits,
            clues: request.clues,
            min_clues: request.clues.filter(|_| !request.minimal_with_clues).unwrap_or(0),
            ratings,
            technique: request.technique,
            rated: request.rated && shape == Shape::CLASSIC,
            search: None,
        })
    }

    /// The first `count` puzzles of `seed`, made on the rayon pool in which they are asked for.
    ///
    /// They are the same at any thread count and on any CPU, and a larger `count` only adds more.
    /// The wait for each gets a deadline of its own from `deadline`; for one limit on the whole
    /// job, pass `|| limit.clone()`. An error is the last item.
    pub fn puzzles<D: Fn() -> Deadline>(
        &self,
        seed: u64,
        count: u64,
        deadline: D,
    ) -> Puzzles<'_, D> {
        Puzzles(match &self.search {
            Some(search) => Source::Found(Box::new(search.puzzles(seed, count, deadline))),
            None => Source::Dug(Digs::new(self, seed, count, deadline)),
        })
    }

    fn dig(
        &self,
        seed: u64,
        numbers: Range<u64>,
        deadline: &Deadline,
    ) -> Result<Vec<Dig<'_>>, GenerateError> {
        let start = |number| {
            let rng = &mut random::seeded(seed, number);
            let solution = match &self.template {
                Some(template) => Transform::random(self.shape, rng).apply(template),
                None => fill::random_grid(self.shape, rng, deadline)?,
            };
            Ok(Dig::new(solution, &self.orbits, self.min_clues, rng))
        };
        let mut digs = numbers.map(start).collect::<Result<Vec<Dig>, Expired>>()?;
        uniqueness::run_digs(self.shape, &mut digs, deadline)?;
        Ok(digs)
    }

    /// Keeps `made` if it has the clues, the rating and the technique asked for.
    fn keep_if_wanted(&self, made: Generated, deadline: &Deadline) -> Attempt {
        if self.clues.is_some_and(|clues| clues != made.puzzle.clues()) {
            return Ok(None);
        }
        Ok(match self.rate(&made.puzzle, deadline)? {
            Rated::Wanted(rating) => Some(Generated { rating, ..made }),
            Rated::Missed(_) | Rated::TooHard => None,
        })
    }

    /// Rates `puzzle` no further than the request takes.
    fn rate(&self, puzzle: &Grid, deadline: &Deadline) -> Result<Rated, GenerateError> {
        let (lowest, highest) =
            self.ratings.clone().map_or((Ser::ZERO, Ser::MAX), RangeInclusive::into_inner);
        if self.ratings.is_some() || self.rated {
            deadline.check()?;
        }
        if highest == Ser::MAX && !self.rated && self.technique.is_none() {
            let Some(below) = lowest.tenths().checked_sub(1) else {
                return Ok(Rated::Wanted(None));
            };
            let easier = rate::rate_up_to(puzzle, Ser::from_tenths(below), deadline)?;
            return Ok(easier.map_or(Rated::Wanted(None), |rating| Rated::Missed(rating.er)));
        }
        let is_wanted = |rating: &Rating| {
            let family = Family::of(rating.technique);
            rating.er >= lowest && self.technique.is_none_or(|wanted| family == Some(wanted))
        };
        Ok(match rate::rate_up_to(puzzle, highest, deadline)? {
            None => Rated::TooHard,
            Some(rating) if is_wanted(&rating) => Rated::Wanted(self.rated.then_some(rating)),
            Some(rating) => Rated::Missed(rating.er),
        })
    }
}

/// The 9×9 digs that share one solver's lanes.
const BATCH: u64 = 128;

impl Producer for Generator {
    type Output = Generated;

    fn attempt(&self, seed: u64, numbers: Range<u64>, deadline: &Deadline) -> Vec<Attempt> {
        match self.dig(seed, numbers, deadline) {
            Ok(digs) => digs
                .into_par_iter()
                .map(|dig| self.keep_if_wanted(dig.finish(), deadline))
                .collect(),
            Err(error) => vec![Err(error)],
        }
    }

    fn max_batch_size(&self) -> u64 {
        if self.shape == Shape::CLASSIC { BATCH } else { 1 }
    }

    fn max_attempts_per_thread(&self) -> u64 {
        match self.shape.side() {
            ..=9 if self.ratings.is_some() || self.rated => 2 * BATCH,
            ..=9 => 8 * BATCH,
            10..=12 => 32,
            _ => 4,
        }
    }

    fn get_puzzle(output: &Generated) -> &impl AsPuzzle {
        &output.puzzle
    }
}

/// The iterator of [`Generator::puzzles`].
pub struct Puzzles<'a, D>(Source<'a, D>);

enum Source<'a, D> {
    Dug(Digs<'a, Generator, D>),
    Found(Box<Finds<'a, D>>),
}

impl<D: Fn() -> Deadline> Puzzles<'_, D> {
    /// The puzzles that have been dug or scored so far, whether or not they met the request.
    pub fn attempts(&self) -> u64 {
        match &self.0 {
            Source::Dug(digs) => digs.attempts,
            Source::Found(finds) => finds.progress().puzzles,
        }
    }

    /// How many dug puzzles are made already, and will come without a wait.
    pub fn ready(&self) -> usize {
        match &self.0 {
            Source::Dug(digs) => digs.ready.len(),
            Source::Found(_) => 0,
        }
    }
}

impl<D: Fn() -> Deadline> Iterator for Puzzles<'_, D> {
    type Item = Result<Generated, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Source::Dug(digs) => digs.next(),
            Source::Found(finds) => finds.next(),
        }
    }
}

/// How a puzzle's rating compares with the ratings asked for.
enum Rated {
    /// It is too easy, or its hardest step is of another technique.
    Missed(Ser),
    /// With its rating, if that was asked for.
    Wanted(Option<Rating>),
    TooHard,
}
