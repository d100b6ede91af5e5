//! Every study. A new one is one file, and one line in [`STUDIES`].

mod ablation;
mod enumeration;
mod generation;
mod parallel;
mod scaling;
mod solvers;
mod suites;
#[cfg(unix)]
mod throughput;

use std::sync::LazyLock;

use itertools::Itertools;

use super::definition::{Input, Study};
use crate::results::{Layout, Settings};

/// The studies, in the order in which they run.
pub static STUDIES: LazyLock<Vec<Study>> = LazyLock::new(|| {
    vec![
        solvers::study(),
        suites::study(),
        #[cfg(unix)]
        throughput::study(),
        ablation::study(),
        scaling::study(),
        enumeration::study(),
        parallel::study(),
        generation::study(),
        solvers::isomorphs(),
    ]
});

/// The names of the studies that `is_chosen` accepts, in order.
pub fn names(is_chosen: impl Fn(&str) -> bool) -> Vec<String> {
    let names = STUDIES.iter().map(|study| study.name).unique();
    names.filter(|name| is_chosen(name)).map(str::to_owned).collect()
}

pub(super) fn wanted(settings: &Settings) -> impl Iterator<Item = &'static Study> {
    STUDIES.iter().filter(|study| match study.is_wanted {
        Some(is_wanted) => is_wanted(settings),
        None => settings.has(study.name),
    })
}

/// Whether any study of a run with these `settings` uses `input`.
pub fn uses(settings: &Settings, input: Input) -> bool {
    wanted(settings).any(|study| study.uses.contains(&input))
}

pub fn all_layouts() -> Vec<Layout> {
    STUDIES.iter().map(|study| study.layout.clone()).collect()
}

/// The files of each study of a run with these `settings`.
pub fn layouts(settings: &Settings) -> anyhow::Result<Vec<Layout>> {
    match settings.studies.iter().find(|&name| STUDIES.iter().all(|study| study.name != name)) {
        Some(name) => anyhow::bail!("this sudoku-lab has no study called `{name}`"),
        None => Ok(wanted(settings).map(|study| study.layout.clone()).collect()),
    }
}
