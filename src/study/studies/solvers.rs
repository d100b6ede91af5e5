//! The solver study: every solver on every sampled puzzle, and optionally on copies of each.

use itertools::Itertools;
use sudoku_solvers::Transform;

use crate::results::Case;
use crate::results::layout::{self, SAMPLE};
use crate::study::context::Context;
use crate::study::definition::{Input, Study};
use crate::study::puzzle::{ReferencePuzzle, read_tasks};
use crate::study::race::Race;
use crate::study::streams::Stream;
use crate::study::timing::Task;

pub fn study() -> Study {
    Study {
        layout: layout::solvers(),
        uses: &[Input::Data, Input::Sample, Input::Solvers],
        ..Study::new("solvers", "Each solver on each sampled puzzle", |setup| {
            Ok(Race::new(setup.solvers()?, |context| read_tasks(&SAMPLE, context)))
        })
    }
}

pub fn isomorphs() -> Study {
    Study {
        layout: layout::isomorphs(),
        is_wanted: Some(|settings| settings.has("solvers") && settings.isomorphs > 0),
        prepare: |setup| Ok(Race::new(setup.solvers()?, symmetric_copies)),
        ..study()
    }
}

/// The copies are seeded by the puzzle's id, so that each is the same in whichever shard it falls.
fn symmetric_copies(
    context: &Context,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Task<ReferencePuzzle>>> + use<>> {
    let (seed, how_many) = (context.settings.seed, context.settings.isomorphs);
    let copies = move |task: anyhow::Result<Task<ReferencePuzzle>>| {
        let Task { case, work: puzzle, .. } = task?;
        let mut rng = Stream::Isomorphs.generator(seed, case.name.parse()?);
        anyhow::Ok((1..=how_many).map(move |number| {
            let copy = puzzle.transformed(&Transform::random(puzzle.puzzle.shape(), &mut rng));
            Task::new(Case { isomorph: Some(number), ..copy.case(&case.name, &case.group) }, copy)
        }))
    };
    Ok(read_tasks(&SAMPLE, context)?.map(copies).flatten_ok())
}
