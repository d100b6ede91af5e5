//! The parallel study: first-solution solvers at each thread count, against backtracking.

use std::time::Duration;

use sudoku_solvers::solve::registry::{self, Family};
use sudoku_solvers::{Deadline, Shape};

use crate::common::Interrupted;
use crate::common::units::list;
use crate::results::layout::{self, PARALLEL_BOARDS};
use crate::study::context::Context;
use crate::study::definition::{Input, Study};
use crate::study::puzzle::{random_board, read_tasks};
use crate::study::race::{Measure, Race, against_first};
use crate::study::sample::Sample;
use crate::study::setup::{self, Setup};
use crate::study::streams::Stream;
use crate::study::timing::Schedule;

/// What the parallel solvers are compared with.
const BASELINE: &str = "backtracking";

pub fn study() -> Study {
    Study {
        layout: layout::parallel(),
        uses: &[Input::Data, Input::ParallelSolvers, Input::Threads],
        schedule: |settings| Schedule {
            budget: Some(Duration::from_millis(50)),
            ..Schedule::every_round(settings.timeout())
        },
        ..Study::new("parallel", "The parallel solvers and Prolog against backtracking", prepare)
    }
}

fn prepare(setup: &mut Setup) -> anyhow::Result<Box<dyn Measure>> {
    let (shape, settings) = (setup.shape, &mut setup.manifest.settings);
    let too_many = settings.random_clues.extract_if(.., |clues| *clues >= shape.area());
    if let Some(counts) = list(too_many.map(|clues| clues.to_string())) {
        setup.warnings.warn(format!("a {shape} board has no room for {counts} random clues"));
    }
    let threads = settings.threads.clone();
    let family = registry::ALL.iter().filter(|entry| entry.family == Family::Parallel);
    let named: Vec<_> = family.clone().filter(|entry| setup.is_named(entry)).collect();
    let mut solvers = setup.build(registry::find(BASELINE)?, &[1])?;
    for entry in if named.is_empty() { family.collect() } else { named } {
        solvers.extend(setup.build(entry, &threads)?);
    }
    setup.manifest.settings.parallel_solvers = setup::names(&solvers);
    Ok(Race::new(solvers, |context| read_tasks(&PARALLEL_BOARDS, context))
        .drawn_by(move |context, sample| save_boards(shape, context, sample))
        .related_by(against_first))
}

/// The boards are the first few puzzles of each tier of the sample, and then random ones.
fn save_boards(shape: Shape, context: &Context, sample: &Sample) -> anyhow::Result<()> {
    let settings = context.settings;
    let mut boards = Vec::new();
    for sampled in
        sample.first_drawn.iter().flat_map(|tier| tier.iter().take(settings.parallel_boards))
    {
        let (name, group) = (format!("puzzle-{}", sampled.id), sampled.group.to_string());
        boards.push((name, group, sampled.puzzle.clone()));
    }
    let sampled = boards.len() as u64;
    for &clues in &settings.random_clues {
        let mut rng = Stream::RandomBoards.generator(settings.seed, clues as u64);
        for number in 1..=settings.parallel_boards {
            let deadline = Deadline::never().or_when(context.cancel);
            let board = random_board(shape, clues, &mut rng, &deadline).or(Err(Interrupted))?;
            boards.push((format!("random-{clues}-{number}"), format!("random {clues}"), board));
        }
    }
    let mut table = PARALLEL_BOARDS.create(context.output)?;
    for (position, (name, group, mut puzzle)) in context.shard.deal((0..).zip(boards)) {
        if position >= sampled {
            puzzle.check_uniqueness(&context.deadline());
        }
        table.write(puzzle.case(&name, &group))?;
    }
    table.finish()
}
