//! The generation study: each method at each thread count, for each tier.

use itertools::iproduct;
use sudoku_solvers::generate::{GenerateError, Generated, Generator, Method, Request};
use sudoku_solvers::solve::{Dlx, Solver, Verdict};
use sudoku_solvers::{Deadline, Tier, rate};

use crate::results::{Case, Measurement, Status, layout};
use crate::study::context::Context;
use crate::study::definition::{Input, Study};
use crate::study::race::{Measure, Race, against_first};
use crate::study::setup::Setup;
use crate::study::timing::{Contestant, Pool, Schedule, Stopwatch, Task};

pub fn study() -> Study {
    Study {
        layout: layout::generation(),
        uses: &[Input::GenerateCount, Input::Threads],
        schedule: |settings| Schedule::every_round(settings.long_timeout()),
        ..Study::new("generation", "Making puzzles, by method, tier and threads", prepare)
    }
}

fn prepare(setup: &mut Setup) -> anyhow::Result<Box<dyn Measure>> {
    let pools = Pool::ladder(&setup.manifest.settings.threads)?;
    let makers =
        iproduct!([Method::Dig, Method::Template], pools).map(|(method, pool)| Maker(method, pool));
    let tasks = |context: &Context| {
        let (puzzles, seed) = (context.settings.generate_count, context.settings.seed);
        let task = move |tier: Option<Tier>| {
            Ok(Task::new(
                Case::named(tier.map_or("any", Tier::name)),
                Batch { tier, puzzles, seed },
            ))
        };
        Ok([None].into_iter().chain(Tier::ALL.map(Some)).map(task))
    };
    Ok(Race::new(makers.collect(), tasks).related_by(relate))
}

/// Sets each method against itself on one thread, and works out the time for one puzzle.
fn relate(timings: &mut [Measurement]) {
    timings.chunk_by_mut(|a, b| a.solver == b.solver).for_each(against_first);
    for timing in timings {
        let each = |(time, puzzles): (_, _)| u64::from(time).div_ceil(u64::from(puzzles)).into();
        timing.per_puzzle_ns = timing.time_ns.zip(timing.puzzles).map(each);
    }
}

/// The puzzles that one run makes.
struct Batch {
    tier: Option<Tier>,
    puzzles: u64,
    seed: u64,
}

impl Batch {
    /// Uniqueness is checked by dancing links, which the generator does not use.
    fn is_met_by(&self, made: &[Generated]) -> bool {
        let never = Deadline::never();
        let is_right = |made: &Generated| {
            made.solution.solves(&made.puzzle).is_ok()
                && Dlx.check(&made.puzzle, &never) == Ok(Verdict::Unique)
                && self.tier.is_none_or(|tier| rate::tier(&made.puzzle, &never) == Ok(tier))
        };
        made.len() as u64 == self.puzzles && made.iter().all(is_right)
    }
}

struct Maker(Method, Pool);

impl Contestant<Batch> for Maker {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn threads(&self) -> usize {
        self.1.threads
    }

    fn run(
        &self,
        batch: &Batch,
        _round: usize,
        stopwatch: &Stopwatch,
    ) -> anyhow::Result<Measurement> {
        let generator =
            Generator::new(&Request { method: self.0, tier: batch.tier, ..Request::default() })?;
        let make = |deadline: &Deadline| -> Result<Vec<Generated>, GenerateError> {
            generator.puzzles(batch.seed, batch.puzzles, || deadline.clone()).collect()
        };
        let (made, run) = self.1.time(stopwatch, make);
        let run = Measurement { puzzles: Some(batch.puzzles.into()), ..run };
        Ok(match made {
            Ok(made) if batch.is_met_by(&made) => run,
            Ok(_) => {
                run.failed(Status::Wrong, "a puzzle is missing, not unique or outside its tier")
            }
            Err(GenerateError::TimedOut) => run.timed_out(),
            Err(error) => run.failed(Status::Error, error),
        })
    }
}
