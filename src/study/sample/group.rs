//! The strata of the sample, and how a puzzle's stratum is found.

use std::collections::BTreeMap;
use std::fmt;

use sudoku_solvers::formats::Record;
use sudoku_solvers::rate::{self, RateError};
use sudoku_solvers::{Deadline, Grid, Puzzle, Tier};

use crate::common::units::counted;
use crate::common::{Problem, Remedy};
use crate::results::Tiering;
use crate::study::context::Context;
use crate::study::input::warnings::Warnings;
use crate::study::puzzle::ReferencePuzzle;

/// A tier, or a range of clue counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Tier(Tier),
    Clues { fewest: usize, most: usize },
}

impl Group {
    /// Whether this is one of `tiers`, or no tier at all.
    pub fn is_among(self, tiers: &[Tier]) -> bool {
        !matches!(self, Group::Tier(tier) if !tiers.contains(&tier))
    }

    /// The group of `record`, if it can be told without solving or rating.
    pub fn without_solving(tiering: Tiering, record: &Record) -> Option<Group> {
        match tiering {
            Tiering::Ser => None,
            Tiering::Column => record.rating.map(|rating| Group::Tier(Tier::of(rating))),
            Tiering::Clues => Some(Group::by_clues(record.puzzle.givens())),
        }
    }

    /// A single count up to 9×9; on larger grids, a range that is a fiftieth of the cells wide.
    fn by_clues(puzzle: &Grid) -> Group {
        let width = (puzzle.shape().area() / 50).max(1);
        let fewest = puzzle.clues() / width * width;
        Group::Clues { fewest, most: fewest + width - 1 }
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Group::Tier(tier) => tier.fmt(f),
            Group::Clues { fewest, most } if fewest == most => write!(f, "{fewest} clues"),
            Group::Clues { fewest, most } => write!(f, "{fewest}-{most} clues"),
        }
    }
}

/// Why a well-formed puzzle cannot be in the sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exclusion {
    Unsolvable,
    Multiple,
    Unrated,
}

/// Warns of each reason for which puzzles were `excluded`.
pub fn warn_of_exclusions(excluded: &BTreeMap<Exclusion, u64>, warnings: &mut Warnings) {
    for (exclusion, &puzzles) in excluded {
        let (reason, remedy) = match exclusion {
            Exclusion::Unsolvable => ("no solution", None),
            Exclusion::Multiple => ("several solutions, and so no SER", Some(Remedy::GroupByClues)),
            Exclusion::Unrated => ("no rating", None),
        };
        let puzzles = counted(puzzles as f64, "examined puzzle");
        warnings.warn(Problem { cause: format!("left out {puzzles} with {reason}"), remedy });
    }
}

/// A puzzle that may be in the sample.
#[derive(Clone)]
pub struct Sampled {
    /// Its position in the file, from 1.
    pub id: u64,
    pub group: Group,
    pub puzzle: ReferencePuzzle,
    pub source_rating: Option<f64>,
    pub source_id: Option<String>,
}

/// Solves `record` and finds its group, or gives `None` once it is known to be above `hardest`.
pub fn classify(
    context: &Context,
    id: u64,
    record: &Record,
    hardest: Tier,
) -> Result<Option<(Group, Sampled)>, Exclusion> {
    let group = match context.settings.rating {
        _ if context.cancel.is_raised() => None,
        Tiering::Ser => tier_up_to(&record.puzzle, hardest)?.map(Group::Tier),
        other => Some(Group::without_solving(other, record).ok_or(Exclusion::Unrated)?),
    };
    let Some(group) = group else { return Ok(None) };
    let Record { puzzle, solution, id: source_id, rating: source_rating, .. } = record.clone();
    let puzzle = ReferencePuzzle::examine(puzzle, solution, &context.deadline())
        .ok_or(Exclusion::Unsolvable)?;
    Ok(Some((group, Sampled { id, group, puzzle, source_rating, source_id })))
}

/// Rating up to a tier's edge is always quick and so has no deadline: which puzzles are sampled
/// does not depend on the machine's speed.
fn tier_up_to(puzzle: &Puzzle, hardest: Tier) -> Result<Option<Tier>, Exclusion> {
    let cap = *rate::ratings_of(hardest.min(Tier::Hard)).end();
    match rate::rate_up_to(puzzle, cap, &Deadline::never()) {
        Ok(Some(rating)) => Ok(Some(rating.er.tier())),
        Ok(None) => Ok((hardest == Tier::Expert).then_some(Tier::Expert)),
        Err(RateError::Multiple) => Err(Exclusion::Multiple),
        Err(RateError::Unsolvable) => Err(Exclusion::Unsolvable),
        Err(_) => Err(Exclusion::Unrated),
    }
}
