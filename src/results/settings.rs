//! What a run was asked to do. Two runs with equal settings and inputs measure the same things.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sudoku_solvers::Tier;

use crate::common::cores;

/// What puts a puzzle in its tier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tiering {
    /// The Sudoku Explainer Rating, computed here.
    #[default]
    Ser,
    /// The file's own rating, cut at the same values.
    Column,
    /// The number of clues.
    Clues,
}

/// The settings that decide what is measured. `docs/results.md` describes each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The names of the studies to run.
    pub studies: Vec<String>,
    pub seed: u64,
    /// `None` takes every puzzle.
    pub per_tier: Option<usize>,
    /// The names of the tiers to draw from; empty for all.
    pub tiers: Vec<String>,
    pub rating: Tiering,
    pub repeats: u32,
    /// As asked for, where empty means the default; in a manifest, those that were timed.
    pub solvers: Vec<String>,
    pub parallel_solvers: Vec<String>,
    /// The command of each outside solver, by name.
    pub engines: BTreeMap<String, String>,
    /// The names of the engines that take variants and pencil marks.
    pub variant_engines: Vec<String>,
    pub isomorphs: u32,
    /// The thread counts to try, ascending.
    pub threads: Vec<usize>,
    pub parallel_boards: usize,
    pub random_clues: Vec<usize>,
    pub generate_count: u64,
    /// For one solve.
    pub timeout_ns: u64,
    /// For one count, or one batch of generated puzzles.
    pub long_timeout_ns: u64,
    /// The reading options that were given.
    pub reading: BTreeMap<String, String>,
    /// The rungs of the built-in ladder to count; `None` takes all.
    #[serde(default)]
    pub ladder: Option<usize>,
    pub per_suite: usize,
    /// The suites to run; empty for all.
    pub only_suites: Vec<String>,
    pub suite_timeout_ns: u64,
    /// The work after which a search of the ablation study gives up.
    pub work: u64,
    /// The sides of the scaling study's boards, ascending.
    pub sizes: Vec<usize>,
    /// The shares of their cells that are given, in percent, ascending.
    pub givens: Vec<usize>,
    /// For each size and share.
    pub scaling_boards: usize,
    pub scaling_timeout_ns: u64,
    /// The command of each program that solves whole files, by name.
    pub batch_engines: BTreeMap<String, String>,
    pub batch_size: usize,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            studies: Vec::new(),
            seed: 1,
            per_tier: Some(100),
            tiers: Vec::new(),
            rating: Tiering::Ser,
            repeats: 5,
            solvers: Vec::new(),
            parallel_solvers: Vec::new(),
            engines: BTreeMap::new(),
            variant_engines: Vec::new(),
            isomorphs: 0,
            threads: Settings::thread_ladder(cores()),
            parallel_boards: 10,
            random_clues: vec![5, 7, 9, 17, 25, 35],
            generate_count: 100,
            timeout_ns: nanoseconds(Duration::from_secs(10)),
            long_timeout_ns: nanoseconds(Duration::from_secs(600)),
            reading: BTreeMap::new(),
            ladder: Some(8),
            per_suite: 50,
            only_suites: Vec::new(),
            suite_timeout_ns: nanoseconds(Duration::from_millis(400)),
            work: 50_000_000,
            sizes: vec![4, 6, 9, 12, 16, 25],
            givens: vec![10, 20, 30, 40, 45, 50, 60, 75],
            scaling_boards: 10,
            scaling_timeout_ns: nanoseconds(Duration::from_millis(100)),
            batch_engines: BTreeMap::new(),
            batch_size: 50_000,
        }
    }
}

impl Settings {
    /// Settings under which every study is small enough for a first look.
    pub fn quick() -> Settings {
        Settings {
            per_tier: Some(10),
            repeats: 3,
            parallel_boards: 1,
            generate_count: 4,
            ladder: Some(5),
            per_suite: 20,
            suite_timeout_ns: nanoseconds(Duration::from_millis(15)),
            work: 2_000_000,
            givens: vec![20, 45, 70],
            scaling_boards: 2,
            scaling_timeout_ns: nanoseconds(Duration::from_millis(20)),
            batch_size: 5000,
            ..Settings::default()
        }
    }

    /// 1, 2, 4 and so on, and then `most`.
    pub fn thread_ladder(most: usize) -> Vec<usize> {
        let powers = (0..usize::BITS).map(|power| 1 << power);
        powers.take_while(|&threads| threads < most).chain([most]).collect()
    }

    pub fn has(&self, study: &str) -> bool {
        self.studies.iter().any(|name| name == study)
    }

    pub fn wanted_tiers(&self) -> Vec<Tier> {
        let is_wanted =
            |tier: &Tier| self.tiers.is_empty() || self.tiers.contains(&tier.to_string());
        Tier::ALL.into_iter().filter(is_wanted).collect()
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_nanos(self.timeout_ns)
    }

    pub fn long_timeout(&self) -> Duration {
        Duration::from_nanos(self.long_timeout_ns)
    }
}

/// `duration` in nanoseconds, or 292 years if it is longer: the most that every reader can hold.
pub fn nanoseconds(duration: Duration) -> u64 {
    duration.as_nanos().min(i64::MAX as u128) as u64
}

/// One of `of` equal parts of a run, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, of: 1 };

    /// Whether the case at `position`, counted from 0, is this shard's. Cases are dealt in turn.
    pub fn holds(self, position: u64) -> bool {
        position % self.of + 1 == self.index
    }

    /// This shard's part of `cases`.
    pub fn deal<T>(self, cases: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        (0..).zip(cases).filter(move |&(position, _)| self.holds(position)).map(|(_, case)| case)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        text.split_once('/')
            .and_then(|(index, of)| {
                Some(Shard { index: index.parse().ok()?, of: of.parse().ok()? })
            })
            .filter(|shard| (1..=shard.of).contains(&shard.index))
            .ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_thread_ladder_doubles_and_ends_at_the_most() {
        assert_eq!(Settings::thread_ladder(1), [1]);
        assert_eq!(Settings::thread_ladder(4), [1, 2, 4]);
        assert_eq!(Settings::thread_ladder(12), [1, 2, 4, 8, 12]);
    }
}
