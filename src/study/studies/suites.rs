//! The suites study: every solver on each kind of puzzle.

use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;
use sudoku_solvers::formats::Record;
use sudoku_solvers::solve::registry;
use sudoku_solvers::{Feature, Puzzle};

use crate::results::layout::{self, SUITE_PUZZLES};
use crate::study::context::Context;
use crate::study::definition::{Input, Study};
use crate::study::input::suites::Suite;
use crate::study::puzzle::{ReferencePuzzle, read_tasks};
use crate::study::race::{Measure, Race};
use crate::study::sample::Sample;
use crate::study::setup::Setup;
use crate::study::solver::NamedSolver;
use crate::study::timing::{Contestant, Schedule, Task};

/// Memory is measured on the first puzzle of each suite, and on one in this many after it.
const MEMORY_EVERY: usize = 10;

pub fn study() -> Study {
    let summary = "Each solver on each kind of puzzle, with its set-up and its memory";
    Study {
        layout: layout::suites(),
        uses: &[Input::Data, Input::Suites, Input::Solvers],
        schedule: |settings| Schedule::while_quick(Duration::from_nanos(settings.suite_timeout_ns)),
        ..Study::new("suites", summary, prepare)
    }
}

fn prepare(setup: &mut Setup) -> anyhow::Result<Box<dyn Measure>> {
    let (mut solvers, suites) = (setup.solvers_for_any_size()?, setup.load_suites()?);
    if setup.wants_defaults && suites.iter().flat_map(Suite::list_puzzles).any(Puzzle::is_variant) {
        solvers.extend(setup.build(registry::find("csp")?, &[1])?);
    }
    let has_batches = !setup.manifest.settings.batch_engines.is_empty();
    for suite in suites.iter() {
        let mut refusals = skip_unsupported_suite(&mut solvers, suite);
        let first_feature = suite.list_puzzles().flat_map(Puzzle::features).next();
        refusals.extend(first_feature.filter(|_| has_batches).map(|it| (it, "the batches".into())));
        for feature in refusals.iter().map(|&(feature, _)| feature).unique() {
            let names = refusals.iter().filter(|it| it.0 == feature).map(|it| &it.1).join(", ");
            setup.warnings.warn(describe_skip(&names, feature, suite));
        }
    }
    with_puzzles(*Race::new(solvers, tasks), setup)
}

/// Makes each of `solvers` skip the whole `suite` unless it supports every puzzle, so that all are
/// ranked on the same puzzles. Returns the first unsupported feature and the name of each that skips.
pub fn skip_unsupported_suite(
    solvers: &mut [NamedSolver],
    suite: &Suite,
) -> Vec<(Feature, String)> {
    let skip = |solver: &mut NamedSolver| {
        let feature = suite.list_puzzles().find_map(|puzzle| solver.check_support(puzzle).err())?.0;
        solver.skipped_suites.push(suite.name.clone());
        Some((feature, solver.name.to_string()))
    };
    solvers.iter_mut().filter_map(skip).collect()
}

/// Returns the warning that `names` skip `suite` because of `feature`.
pub fn describe_skip(names: &str, feature: Feature, suite: &Suite) -> String {
    let article = if feature == Feature::PencilMarks { "the " } else { "" };
    format!("leaving out {names} on {article}{feature} of the suite {}", suite.name)
}

/// The `race`, which also saves the suites' puzzles unless an earlier study of the run does.
pub fn with_puzzles<Work: 'static, T: Contestant<Work> + 'static>(
    race: Race<Work, T>,
    setup: &mut Setup,
) -> anyhow::Result<Box<dyn Measure>> {
    let suites = setup.load_suites()?;
    if std::mem::replace(&mut setup.are_suites_saved, true) {
        return Ok(Box::new(race));
    }
    Ok(race.drawn_by(move |context, sample| save(&suites, context, sample)))
}

fn tasks(context: &Context) -> anyhow::Result<Vec<anyhow::Result<Task<ReferencePuzzle>>>> {
    let mut tasks: Vec<Task<ReferencePuzzle>> =
        read_tasks(&SUITE_PUZZLES, context)?.try_collect()?;
    for suite in tasks.chunk_by_mut(|a, b| a.case.group == b.case.group) {
        suite.iter_mut().step_by(MEMORY_EVERY).for_each(|task| task.measures_memory = true);
    }
    Ok(tasks.into_iter().map(Ok).collect())
}

/// Writes `suite_puzzles.csv`: the puzzles of each of the `suites`. The suite without a file takes
/// its puzzles from each tier of the `sample` in turn.
fn save(suites: &[Suite], context: &Context, sample: &Sample) -> anyhow::Result<()> {
    let mut table = SUITE_PUZZLES.create(context.output)?;
    let mut save = |suite: &str, id: u64, puzzle: &ReferencePuzzle| {
        table.write(puzzle.case(&format!("{suite}-{id}"), suite))
    };
    for Suite { name, records, is_built_in_large } in suites {
        let Some(records) = records else {
            let (size, tiers) = (context.settings.per_suite, &sample.first_drawn);
            let in_turn =
                (0..size).flat_map(|place| tiers.iter().filter_map(move |tier| tier.get(place)));
            in_turn.take(size).try_for_each(|drawn| save(name, drawn.id, &drawn.puzzle))?;
            continue;
        };
        let examine = |(id, record): &(u64, Record)| {
            let Record { puzzle, solution, .. } = record.clone();
            let puzzle = ReferencePuzzle { puzzle, solution, unique: None };
            match is_built_in_large {
                true => (*id, ReferencePuzzle { unique: Some(true), ..puzzle }),
                false => (*id, puzzle.examined(&context.deadline())),
            }
        };
        let puzzles: Vec<(u64, ReferencePuzzle)> = records.par_iter().map(examine).collect();
        puzzles.iter().try_for_each(|(id, puzzle)| save(name, *id, puzzle))?;
    }
    table.finish()
}
