//! What a study is: plain data, from which the measuring and the analysis follow.

use super::race::Measure;
use super::setup::Setup;
use super::timing::Schedule;
use crate::results::{Layout, Settings};

/// Something that a study may use, and that is prepared only if one does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The puzzle file, for the first few puzzles drawn from each tier.
    Data,
    /// The whole sample of that file, in `sample.csv`.
    Sample,
    /// The solvers that were chosen, and the engines.
    Solvers,
    /// The parallel solvers, and their boards.
    ParallelSolvers,
    /// Every thread count of the settings.
    Threads,
    /// The boards to count.
    Boards,
    /// The number of puzzles to generate.
    GenerateCount,
    /// The suites of puzzles.
    Suites,
    /// The bound on the work of one search.
    Work,
    /// The sizes and the shares of givens.
    Sizes,
}

/// Opens a study's inputs and builds its contestants, so that what can fail early does.
pub type Prepare = fn(&mut Setup) -> anyhow::Result<Box<dyn Measure>>;

pub struct Study {
    /// The name by which it is chosen. An optional part of a study has that study's name.
    pub name: &'static str,
    /// What it times, in a line.
    pub summary: &'static str,
    pub(super) layout: Layout,
    pub(super) uses: &'static [Input],
    /// Whether a run has this study. Without a test, it has if the name was chosen.
    pub(super) is_wanted: Option<fn(&Settings) -> bool>,
    pub(super) schedule: fn(&Settings) -> Schedule,
    pub(super) prepare: Prepare,
}

impl Study {
    /// A study of the chosen solvers, with the usual files and the usual limit in every round.
    pub(super) fn new(name: &'static str, summary: &'static str, prepare: Prepare) -> Study {
        Study {
            name,
            summary,
            layout: Layout::standard(name),
            uses: &[Input::Solvers],
            is_wanted: None,
            schedule: |settings| Schedule::every_round(settings.timeout()),
            prepare,
        }
    }
}
