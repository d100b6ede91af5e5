//! The search for the puzzles that cost one solver the most work.
//!
//! A solver's work varies widely between the symmetric copies of one puzzle. The search climbs by
//! the mean over several copies, so that it follows the puzzle's logic and not one lucky
//! arrangement, and it hands out the costliest of those copies.

use std::collections::HashSet;
use std::fmt;
use std::time::{Duration, Instant};

use rand::RngExt;
use rayon::prelude::*;

use super::pool::Pool;
use super::{Progress, Search, class_of};
use crate::generate::{GenerateError, Generated, Rated, Symmetry};
use crate::solve::{Goal, Outcome, SolveError, Solver};
use crate::{Class, Deadline, Shape, Transform, random, rate};

/// The most neighbours of one parent that are measured.
const BROOD: usize = 32;

/// The copies of a puzzle that are solved. Three square roots then give their geometric mean.
const COPIES: usize = 8;

/// What a solver's work is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// [`Report::nodes`](crate::solve::Report::nodes).
    Nodes,
    /// [`Report::guesses`](crate::solve::Report::guesses).
    Guesses,
    /// Nanoseconds, by the solver's own clock if it has one. Solves then run one at a time, and a
    /// seed does not fix the result.
    Time,
}

/// A solver to search against.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    solver: &'a dyn Solver,
    measure: Measure,
}

/// A puzzle, and the work that the solver did to find its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Costly {
    /// The puzzle, in the arrangement that cost the most.
    pub made: Generated,
    /// The work on that arrangement.
    pub cost: u64,
    /// The geometric mean over eight random arrangements, that one among them.
    pub mean_cost: u64,
}

/// The result of [`Search::against`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Costliest {
    /// Puzzles of distinct classes, the costliest first.
    pub puzzles: Vec<Costly>,
    /// How far the search got.
    pub progress: Progress,
    /// Why it stopped before its last round, if it did.
    pub stopped: Option<GenerateError>,
}

impl Measure {
    /// Words for `cost` in this measure, such as `12 nodes`.
    pub fn describe(self, cost: u64) -> impl fmt::Display {
        match self {
            Measure::Nodes => format!("{cost} nodes"),
            Measure::Guesses => format!("{cost} guesses"),
            Measure::Time => format!("{:.1?}", Duration::from_nanos(cost)),
        }
    }
}

impl<'a> Target<'a> {
    /// Measures `solver` by its nodes, or failing those its guesses, or failing those its time.
    pub fn new(solver: &'a dyn Solver) -> Result<Target<'a>, SolveError> {
        let full = crate::generate::fill::built_in_template(Shape::CLASSIC);
        let report = solver.search(&full, Goal::AnySolution, &Deadline::never())?;
        let counted =
            report.nodes.map(|_| Measure::Nodes).or(report.guesses.map(|_| Measure::Guesses));
        Ok(Target { solver, measure: counted.unwrap_or(Measure::Time) })
    }

    /// Measures `solver` by its time.
    pub fn timed(solver: &'a dyn Solver) -> Target<'a> {
        Target { solver, measure: Measure::Time }
    }

    /// What its work is counted in.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    fn cost(&self, made: &Generated, deadline: &Deadline) -> Result<u64, GenerateError> {
        deadline.check()?;
        self.solver.prepare()?;
        let start = Instant::now();
        let report = self.solver.search(&made.puzzle, Goal::AnySolution, deadline)?;
        let cost = match self.measure {
            Measure::Nodes => report.nodes.unwrap_or(0),
            Measure::Guesses => report.guesses.unwrap_or(0),
            Measure::Time => report.own_time.unwrap_or_else(|| start.elapsed()).as_nanos() as u64,
        };
        match report.outcome {
            Outcome::Solved(answer) if answer == made.solution => Ok(cost),
            Outcome::TimedOut | Outcome::GaveUp => Err(GenerateError::TimedOut),
            _ => {
                Err(SolveError::new(format!("the solver's answer to {} is wrong", made.puzzle))
                    .into())
            }
        }
    }

    /// Solves some copies of `made`. A pattern of clues with a `symmetry` is only relabelled.
    fn measure_copies(
        &self,
        made: &Generated,
        symmetry: Symmetry,
        rng: &mut random::Generator,
        deadline: &Deadline,
    ) -> Result<Costly, GenerateError> {
        let mut costliest = Costly { made: made.clone(), cost: 0, mean_cost: 0 };
        let mut product = 1.0;
        for _ in 0..COPIES {
            let transform = match symmetry {
                Symmetry::None => Transform::random(Shape::CLASSIC, rng),
                _ => Transform::relabelling(Shape::CLASSIC, rng),
            };
            let [puzzle, solution] =
                [&made.puzzle, &made.solution].map(|grid| transform.apply(grid));
            let made = Generated { puzzle, solution, ..*made };
            let mut cost = self.cost(&made, deadline)?;
            // Noise can lengthen a time but never shorten it, so a record is timed a second time.
            if self.measure == Measure::Time && cost > costliest.cost {
                cost = cost.min(self.cost(&made, deadline)?);
            }
            product *= cost.max(1) as f64;
            if cost > costliest.cost {
                costliest = Costly { made, cost, mean_cost: 0 };
            }
        }
        Ok(Costly { mean_cost: product.sqrt().sqrt().sqrt().round() as u64, ..costliest })
    }
}

impl Search {
    /// The `count` puzzles that cost `target` the most in so many `rounds`, among those that meet
    /// the request. `report` is called after each round.
    ///
    /// If the `deadline` passes or the solver fails, the result is that of the rounds that had
    /// ended, or of as much as was measured in the first.
    pub fn against(
        &self,
        target: Target,
        seed: u64,
        count: usize,
        rounds: u64,
        deadline: &Deadline,
        mut report: impl FnMut(&Progress),
    ) -> Costliest {
        let mut climb = Climb {
            search: self,
            target,
            pool: Pool::new(self, seed, BROOD),
            count,
            best: Vec::new(),
            known: self.start_classes.clone(),
            progress: Progress::default(),
        };
        let ended = (0..rounds).try_for_each(|_| {
            climb.round(deadline)?;
            report(&climb.progress);
            Ok(())
        });
        // The deadline is for the search. What it found is rated even after that.
        climb.best.par_iter_mut().filter(|_| self.generator.rated).for_each(
            |Costly { made, .. }| {
                made.rating = rate::rate(&made.puzzle, &Deadline::never()).ok();
            },
        );
        Costliest { puzzles: climb.best, progress: climb.progress, stopped: ended.err() }
    }
}

struct Climb<'a> {
    search: &'a Search,
    target: Target<'a>,
    pool: Pool<'a>,
    count: usize,
    /// The costliest `count` so far, in order.
    best: Vec<Costly>,
    /// The classes that have been among them, and those of the user's starts.
    known: HashSet<Class>,
    progress: Progress,
}

impl Climb<'_> {
    fn round(&mut self, deadline: &Deadline) -> Result<(), GenerateError> {
        deadline.check()?;
        let parents = self.pool.take_parents().into_iter().map(|(parent, _)| parent).collect();
        let children = self.pool.children(parents, deadline)?;
        let (search, target, seed) = (self.search, self.target, self.pool.rng.random());
        let measure = |(number, child): (usize, &Generated)| {
            let rng = &mut random::seeded(seed, number as u64);
            let costly = target.measure_copies(child, search.symmetry, rng, deadline)?;
            let is_in_range = search.generator.ratings.is_none()
                || matches!(
                    search.generator.rate(&costly.made.puzzle, deadline)?,
                    Rated::Wanted(_)
                );
            Ok((costly, is_in_range))
        };
        let measured: Vec<Result<(Costly, bool), GenerateError>> = match target.measure {
            Measure::Time => children.iter().enumerate().map(measure).collect(),
            _ => children.par_iter().with_max_len(1).enumerate().map(measure).collect(),
        };
        let ended =
            measured.iter().find_map(|result| result.as_ref().err().cloned()).map_or(Ok(()), Err);
        if ended.is_err() && self.progress.rounds > 0 {
            return ended;
        }
        for (costly, is_in_range) in measured.iter().flatten() {
            // The eighth root keeps the order of the costs, and is always below 500. So a puzzle in
            // the range of ratings outranks every puzzle outside it.
            let root = (costly.mean_cost as f64).sqrt().sqrt().sqrt();
            let score = if *is_in_range { 500.0 + root } else { root };
            self.pool.add(costly.made.clone(), score);
            if *is_in_range && search.clue_gap(&costly.made.puzzle) == 0 {
                self.keep_if_costly(costly);
            }
        }
        ended?;
        self.progress.note_round(&children);
        self.progress.highest_cost = self.best.first().map(|best| best.cost);
        Ok(())
    }

    fn keep_if_costly(&mut self, costly: &Costly) {
        let place = self.best.partition_point(|other| other.cost >= costly.cost);
        if place < self.count && self.known.insert(class_of(&costly.made.puzzle)) {
            self.best.insert(place, costly.clone());
            self.best.truncate(self.count);
        }
    }
}
