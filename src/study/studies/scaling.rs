//! The scaling study: every solver on random boards of each size and share of givens.

use std::time::Duration;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use sudoku_solvers::{Deadline, Shape};

use crate::common::Interrupted;
use crate::results::layout::{self, SCALING_BOARDS};
use crate::results::{Case, Settings};
use crate::study::context::Context;
use crate::study::definition::{Input, Study};
use crate::study::puzzle::{ReferencePuzzle, random_board, read_tasks};
use crate::study::race::{Measure, Race};
use crate::study::sample::Sample;
use crate::study::setup::Setup;
use crate::study::streams::Stream;
use crate::study::timing::{Schedule, Task};

/// The time allowed for finding out whether a board has one solution.
const UNIQUENESS_LIMIT: Duration = Duration::from_millis(250);

pub fn study() -> Study {
    let summary = "Each solver on random boards, by size and by share of givens";
    Study {
        layout: layout::scaling(),
        uses: &[Input::Sizes, Input::Solvers],
        schedule: |settings| {
            Schedule::while_quick(Duration::from_nanos(settings.scaling_timeout_ns))
        },
        ..Study::new("scaling", summary, prepare)
    }
}

fn prepare(setup: &mut Setup) -> anyhow::Result<Box<dyn Measure>> {
    let solvers = setup.solvers_for_any_size()?;
    for size in setup.manifest.settings.sizes.clone() {
        let shape = Shape::with_side(size)?;
        if !solvers.iter().any(|solver| solver.takes_shape(shape)) {
            setup.warnings.warn(format!("no chosen solver takes {shape} boards"));
        }
    }
    let tasks = |context: &Context| Ok(read_tasks(&SCALING_BOARDS, context)?.map_ok(with_size));
    Ok(Race::new(solvers, tasks).drawn_by(save_boards))
}

/// A saved board's group is its share of givens, such as `45%`.
fn with_size(mut task: Task<ReferencePuzzle>) -> Task<ReferencePuzzle> {
    task.case.size = Some(task.work.puzzle.shape().side());
    task.case.given_percent = task.case.group.trim_end_matches('%').parse().ok();
    task
}

/// Each board has a seed of its own, so a larger study holds the boards of a smaller one.
fn save_boards(context: &Context, _: &Sample) -> anyhow::Result<()> {
    let Settings { sizes, givens, scaling_boards, seed, .. } = context.settings;
    context.progress.stage("Making boards of each size", None);
    let deadline = Deadline::never().or_when(context.cancel);
    let mut table = SCALING_BOARDS.create(context.output)?;
    for (&size, &percent) in iproduct!(sizes, givens) {
        let shape = Shape::with_side(size)?;
        let clues = (shape.area() * percent + 50) / 100;
        let board = |number: usize| {
            let index = (size as u64) << 40 | (percent as u64) << 32 | number as u64;
            let mut rng = Stream::Scaling.generator(*seed, index);
            let mut board = random_board(shape, clues, &mut rng, &deadline).or(Err(Interrupted))?;
            board.check_uniqueness(&Deadline::after(UNIQUENESS_LIMIT).or_when(context.cancel));
            Ok(board.case(&format!("{size}x{size}-{percent}-{number}"), &format!("{percent}%")))
        };
        let boards: Result<Vec<Case>, Interrupted> =
            (1..=*scaling_boards).into_par_iter().map(board).collect();
        boards?.iter().try_for_each(|case| table.write(case))?;
    }
    table.finish()
}
