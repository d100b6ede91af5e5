//! Drawing the sample, in one pass over the puzzle file, into `sample.csv`.

mod group;
mod reservoir;
mod writer;

use rand::Rng;
use sudoku_solvers::Tier;

pub use self::group::Sampled;
use self::group::{Group, classify, warn_of_exclusions};
use self::reservoir::{Drawn, KeyedRow, Reservoir};
use self::writer::SampleWriter;
use super::context::Context;
use super::input::rows::Rows;
use super::input::warnings::Warnings;
use super::streams::Stream;
use crate::common::Interrupted;
use crate::results::{Settings, Tiering};

/// Progress is reported after this many rows.
const STRIDE: u64 = 1024;

/// What is kept in memory of a sample.
#[derive(Default)]
pub struct Sample {
    /// The rows of `sample.csv`.
    pub size: u64,
    /// The first few puzzles drawn for each group, whichever shard they fall in.
    pub first_drawn: Vec<Vec<Sampled>>,
}

/// Reads all of `rows`. If the sample `is_saved`, this shard's part of it goes to `sample.csv`.
/// The first `few` puzzles of each group are kept in memory.
pub fn draw(
    context: &Context,
    rows: &mut Rows,
    is_saved: bool,
    few: usize,
    warnings: &mut Warnings,
) -> anyhow::Result<Sample> {
    let settings = context.settings;
    context.progress.stage(&format!("Sampling from {}", rows.name()), None);
    let mut writer = is_saved.then(|| SampleWriter::create(context)).transpose()?;
    let mut reservoir = Reservoir::new(
        settings.per_tier.unwrap_or(few),
        settings.wanted_tiers(),
        |row: &KeyedRow, hardest: Tier| classify(context, row.id, &row.record, hardest),
    );
    let mut keys = Stream::Sample.generator(settings.seed, 0);
    while let Some((id, record)) = rows.next(warnings)? {
        Interrupted::check(context.cancel)?;
        if let Some(writer) = writer.as_mut().filter(|_| settings.per_tier.is_none())
            && context.shard.holds(id - 1)
        {
            writer.push(id, record.clone())?;
        }
        let group = Group::without_solving(settings.rating, &record);
        reservoir.offer(KeyedRow { key: keys.next_u64(), id, record, group });
        if id.is_multiple_of(STRIDE) {
            context.progress.advance(STRIDE);
        }
    }
    let drawn = reservoir.finish();
    Interrupted::check(context.cancel)?;
    if let Some(size) = settings.per_tier {
        warn_of_exclusions(&drawn.excluded, warnings);
        warn_of_short_tiers(&drawn, size, settings, warnings);
        if let Some(writer) = &mut writer {
            writer.write(context.shard.deal(drawn.groups.values().flatten()).collect())?;
        }
    }
    let size = writer.map_or(Ok(0), |writer| writer.finish(warnings))?;
    anyhow::ensure!(!drawn.groups.is_empty(), "no puzzle of {} can be sampled", rows.name());
    let first_few = |group: Vec<Sampled>| group.into_iter().take(few).collect();
    Ok(Sample { size, first_drawn: drawn.groups.into_values().map(first_few).collect() })
}

fn warn_of_short_tiers(
    drawn: &Drawn<Sampled>,
    size: usize,
    settings: &Settings,
    warnings: &mut Warnings,
) {
    let expected: Vec<Group> = match settings.rating {
        Tiering::Clues => drawn.groups.keys().copied().collect(),
        _ => settings.wanted_tiers().into_iter().map(Group::Tier).collect(),
    };
    for group in expected {
        let found = drawn.groups.get(&group).map_or(0, Vec::len);
        if found < size {
            let puzzles = if size == 1 { "puzzle" } else { "puzzles" };
            warnings
                .warn(format!("tier {group} has only {found} of the {size} {puzzles} asked for"));
        }
    }
}
