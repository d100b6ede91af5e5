//! The suites: named sets of puzzles, each of one kind.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use itertools::Itertools;
use rand::Rng;
use sudoku_solvers::Puzzle;
use sudoku_solvers::formats::{ReadOptions, Record};

use super::rows::Rows;
use super::source::Source;
use super::warnings::Warnings;
use crate::results::Manifest;
use crate::study::streams::Stream;

/// The suite that is drawn from the sample of the built-in corpus, unless a file is given for it.
const ORDINARY: &str = "ordinary";

/// The name and the CSV text of each suite inside the binary.
pub const BUILT_IN_SUITES: [(&str, &str); 7] = [
    ("low-clue", include_str!("../../../data/suites/low-clue.csv")),
    ("extreme", include_str!("../../../data/suites/extreme.csv")),
    ("unsolvable", include_str!("../../../data/suites/unsolvable.csv")),
    ("many", include_str!("../../../data/suites/many.csv")),
    ("pencilmark", include_str!("../../../data/suites/pencilmark.csv")),
    ("large-16", include_str!("../../../data/suites/large-16.csv")),
    ("large-25", include_str!("../../../data/suites/large-25.csv")),
];

pub struct Suite {
    pub name: String,
    /// The puzzles that were drawn from its file, each with its position there. The suite that is
    /// drawn from the tier sample has no file.
    pub records: Option<Vec<(u64, Record)>>,
    /// Whether it is one of the built-in suites of large grids. Their files give the one solution of
    /// each puzzle, which would take a minute to prove again.
    pub is_built_in_large: bool,
}

impl Suite {
    /// Returns the puzzles that were drawn from its file.
    pub fn list_puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.records.iter().flatten().map(|(_, record)| &record.puzzle)
    }
}

/// Draws from each chosen suite. One of the user's `own` replaces a built-in one of the same name.
/// The first suite is that of the tier sample, and is named for the user's `data` file, if any.
pub fn load(
    own: &[(String, Source)],
    data: Option<&str>,
    reading: &ReadOptions,
    manifest: &mut Manifest,
    warnings: &mut Warnings,
) -> anyhow::Result<Vec<Suite>> {
    let built_in = BUILT_IN_SUITES.map(|(name, text)| {
        let source =
            Source::Bytes(format!("the built-in suite {name}"), Arc::from(text.as_bytes()));
        (name.to_owned(), Some((source, ReadOptions { marks: true, ..ReadOptions::default() })))
    });
    let mut all = [(ORDINARY.to_owned(), None)].into_iter().chain(built_in).collect_vec();
    for (name, source) in own {
        let options = super::for_other_files(reading).with_all_features();
        let suite = (name.clone(), Some((source.clone(), options)));
        match all.iter_mut().find(|other| other.0 == *name) {
            Some(replaced) => *replaced = suite,
            None => all.push(suite),
        }
    }
    if let Some(file) = data.filter(|_| all[0].1.is_none()) {
        let (wanted, name) = (name_for(file), first_suite(data, own));
        if name != wanted {
            warnings.warn(format!("`{wanted}` is another suite, so that of your file is `{name}`"));
        }
        all[0].0 = name;
    }
    let only = manifest.settings.only_suites.clone();
    if let Some(unknown) = only.iter().find(|&name| all.iter().all(|suite| suite.0 != *name)) {
        let names = all.iter().map(|suite| &suite.0).join(", ");
        anyhow::bail!("there is no suite `{unknown}`; the suites are {names}");
    }
    all.retain(|suite| only.is_empty() || only.contains(&suite.0));
    let load = |(name, file): (String, Option<(Source, ReadOptions)>)| {
        let records =
            file.map(|(source, options)| draw(&name, &source, &options, manifest, warnings));
        let is_built_in_large = name.starts_with("large-")
            && own.iter().all(|suite| suite.0 != name)
            && records.is_some();
        Ok(Suite {
            is_built_in_large,
            records: records.transpose().with_context(|| format!("suite {name}"))?,
            name,
        })
    };
    all.into_iter().map(load).collect()
}

/// The name of the suite of the tier sample. That of a user's `data` file is named for the file, and
/// unlike any built-in suite or any of the user's `own`.
pub fn first_suite(data: Option<&str>, own: &[(String, Source)]) -> String {
    let Some(mut name) = data.map(name_for) else { return ORDINARY.to_owned() };
    while BUILT_IN_SUITES.iter().any(|suite| suite.0 == name)
        || own.iter().any(|suite| suite.0 == name)
    {
        name += "-data";
    }
    name
}

/// A suite's name for a `file`: its own name in lower case, without its folder and its endings.
fn name_for(file: &str) -> String {
    let stem = Path::new(file).file_prefix().unwrap_or_default().to_string_lossy().to_lowercase();
    let words = stem.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
    let name: String = words.filter(|word| !word.is_empty()).join("-").chars().take(30).collect();
    if name.is_empty() { "data".to_owned() } else { name }
}

/// A uniform sample in one pass: the rows with the lowest random keys, as for the tiers.
fn draw(
    name: &str,
    source: &Source,
    options: &ReadOptions,
    manifest: &mut Manifest,
    warnings: &mut Warnings,
) -> anyhow::Result<Vec<(u64, Record)>> {
    let mut rows = Rows::open(source, options, warnings)?;
    let mut keys = Stream::Suites.generator(manifest.settings.seed, 0);
    let mut lowest = BTreeMap::new();
    while let Some((id, record)) = rows.next(warnings)? {
        lowest.insert((keys.next_u64(), id), (id, record));
        if lowest.len() > manifest.settings.per_suite {
            lowest.pop_last();
        }
    }
    manifest.suites.insert(name.to_owned(), rows.finish()?);
    Ok(lowest.into_values().collect())
}
