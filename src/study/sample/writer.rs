//! Writing the chosen puzzles to `sample.csv`, with their full ratings.

use std::collections::BTreeMap;

use rayon::prelude::*;
use sudoku_solvers::Tier;
use sudoku_solvers::formats::Record;
use sudoku_solvers::rate::{self, RateError};

use super::group::{Exclusion, Sampled, classify, warn_of_exclusions};
use crate::common::units::counted;
use crate::common::{Interrupted, Problem, Remedy};
use crate::results::layout::SAMPLE;
use crate::results::{Case, Finite, Name, Tiering, Writer};
use crate::study::context::Context;
use crate::study::input::warnings::Warnings;

/// When every puzzle is taken, they are solved, rated and written this many at a time.
const CHUNK: usize = 1024;

pub struct SampleWriter<'a> {
    context: &'a Context<'a>,
    table: Writer,
    /// Records that are yet to be classified, with their positions in the file.
    waiting: Vec<(u64, Record)>,
    written: u64,
    excluded: BTreeMap<Exclusion, u64>,
    ratings_timed_out: u64,
}

impl<'a> SampleWriter<'a> {
    pub fn create(context: &'a Context<'a>) -> anyhow::Result<SampleWriter<'a>> {
        let (table, (waiting, excluded)) = (SAMPLE.create(context.output)?, Default::default());
        Ok(SampleWriter { context, table, waiting, written: 0, excluded, ratings_timed_out: 0 })
    }

    /// Adds a record, unless it turns out to be unusable or in a tier that was not asked for.
    pub fn push(&mut self, id: u64, record: Record) -> anyhow::Result<()> {
        self.waiting.push((id, record));
        if self.waiting.len() == CHUNK { self.write_waiting() } else { Ok(()) }
    }

    /// Rates and writes `puzzles`. Those that are grouped by clues need no rating, and get none.
    pub fn write(&mut self, puzzles: Vec<&Sampled>) -> anyhow::Result<()> {
        let (context, tiered_by) = (self.context, self.context.settings.rating);
        let rate = |sampled: &&Sampled| {
            (tiered_by != Tiering::Clues)
                .then(|| rate::rate(&sampled.puzzle.puzzle, &context.deadline()))
        };
        let ratings: Vec<_> = puzzles.par_iter().with_max_len(1).map(rate).collect();
        Interrupted::check(context.cancel)?;
        for (Sampled { id, group, puzzle, source_rating, source_id }, rating) in
            puzzles.into_iter().zip(ratings)
        {
            self.written += 1;
            self.ratings_timed_out +=
                u64::from(matches!(rating, Some(Err(RateError::TimedOut { .. }))));
            self.table.write(Case {
                ser: rating.and_then(Result::ok).map(|rating| Finite(rating.er.as_f64())),
                source_rating: source_rating.map(Finite),
                source_id: source_id.as_deref().map(Name::from),
                tiered_by: Some(tiered_by),
                ..puzzle.case(&id.to_string(), &group.to_string())
            })?;
        }
        Ok(())
    }

    /// Ends the file, and gives its number of rows.
    pub fn finish(mut self, warnings: &mut Warnings) -> anyhow::Result<u64> {
        self.write_waiting()?;
        self.table.finish()?;
        warn_of_exclusions(&self.excluded, warnings);
        if self.ratings_timed_out > 0 {
            let puzzles = counted(self.ratings_timed_out as f64, "sampled puzzle");
            let cause = format!("the rating timed out, leaving no SER, for {puzzles}");
            warnings.warn(Problem::new(cause, Remedy::RaiseTimeLimit));
        }
        Ok(self.written)
    }

    fn write_waiting(&mut self) -> anyhow::Result<()> {
        let (context, waiting) = (self.context, std::mem::take(&mut self.waiting));
        let classify = |(id, record): &(u64, Record)| classify(context, *id, record, Tier::Expert);
        let (tiers, mut puzzles) = (context.settings.wanted_tiers(), Vec::new());
        for found in waiting.par_iter().with_max_len(1).map(classify).collect::<Vec<_>>() {
            match found {
                Ok(found) => puzzles.extend(found.filter(|(group, _)| group.is_among(&tiers))),
                Err(exclusion) => *self.excluded.entry(exclusion).or_default() += 1,
            }
        }
        self.write(puzzles.iter().map(|(_, sampled)| sampled).collect())
    }
}
