//! Adding entries to a bank: rating them, reporting those that are refused, and committing.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use rayon::prelude::*;
use sudoku_solvers::formats::ReadError;
use sudoku_solvers::rate::{self, RateError};

use crate::bank::{Bank, Classes, Entry};
use crate::commands::flags::Timeout;
use crate::common::each_chunk;
use crate::console::watchdog::Task;
use crate::console::{Ending, progress, tell};

/// Entries are committed when this many are waiting, or when the last commit was this long ago.
/// A commit rewrites index pages all over the file, so small ones would be slow.
const COMMIT_ENTRIES: usize = 100_000;
const COMMIT_INTERVAL: Duration = Duration::from_secs(2);

/// An entry with its line number, or a bad record.
pub type NumberedEntry = Result<(u64, Entry), ReadError>;

/// What became of the records.
#[derive(Default)]
pub struct Totals {
    /// Those that are in the bank now, and those of them that were not before.
    pub stored: u64,
    pub added: u64,
    /// Those that were left out as isomorphs.
    pub skipped: u64,
    /// Those that could not be tested for that, as they have no canonical form.
    pub too_large: u64,
    pub rated: u64,
    pub refused: u64,
    pub ending: Ending,
}

pub struct Importer {
    bank: Bank,
    /// Whether to rate the entries that lack an SER.
    rates: bool,
    timeout: Timeout,
    /// The classes in the bank, if isomorphs are skipped.
    classes: Option<Classes>,
    waiting: Vec<Entry>,
    last_commit: Instant,
    totals: Totals,
    bar: ProgressBar,
}

impl Importer {
    pub fn new(bank: Bank, rates: bool, timeout: Timeout) -> Importer {
        Importer {
            bank,
            rates,
            timeout,
            classes: None,
            waiting: Vec::new(),
            last_commit: Instant::now(),
            totals: Totals::default(),
            bar: progress::BARS.add(progress::bar("{human_pos} puzzles after {elapsed}", None)),
        }
    }

    /// From now on, leaves out every symmetric copy of a puzzle that is among `classes` or added.
    pub fn skip_isomorphs(&mut self, classes: Classes) {
        self.classes = Some(classes);
    }

    /// Takes a chunk of the file `name`.
    pub fn take(&mut self, name: &str, chunk: Vec<NumberedEntry>) -> anyhow::Result<()> {
        self.bar.inc(chunk.len() as u64);
        let mut entries = Vec::new();
        for item in chunk {
            match item {
                Ok(entry) => entries.push(entry),
                Err(error) if error.is_fatal() => {
                    self.fail(Ending::Unusable, format!("error: {error}"))
                }
                Err(error) => {
                    self.totals.refused += 1;
                    self.fail(Ending::Flawed, error.to_string());
                }
            }
        }
        if let Some(classes) = &mut self.classes {
            let mut are_new =
                classes.insert(entries.par_iter().map(|(_, entry)| &entry.puzzle)).into_iter();
            let before = entries.len();
            entries.retain(|_| are_new.next() == Some(true));
            self.totals.skipped += (before - entries.len()) as u64;
            self.totals.too_large +=
                entries.iter().filter(|(_, entry)| entry.puzzle.shape().side() > 9).count() as u64;
        }
        if self.rates {
            self.rate(name, &mut entries);
        }
        self.waiting.extend(entries.into_iter().map(|(_, entry)| entry));
        if self.waiting.len() >= COMMIT_ENTRIES || self.last_commit.elapsed() >= COMMIT_INTERVAL {
            self.commit()?;
        }
        Ok(())
    }

    /// Takes the rows of the bank `name`.
    pub fn copy(
        &mut self,
        name: &str,
        rows: impl Iterator<Item = NumberedEntry>,
    ) -> anyhow::Result<()> {
        each_chunk(rows, |chunk| self.take(name, chunk))
    }

    pub fn finish(mut self) -> anyhow::Result<Totals> {
        self.commit()?;
        Ok(self.totals)
    }

    /// A puzzle that cannot be rated in time is kept without an SER.
    fn rate(&mut self, name: &str, entries: &mut [(u64, Entry)]) {
        let timeout = self.timeout;
        let rate = |(line, entry): &mut (u64, Entry)| {
            let _task = Task::for_puzzle(&format!("{name}:{line}"));
            let rating = rate::rate(&entry.puzzle, &timeout.start());
            rating.map(|rating| entry.ser = Some(rating.er)).map_err(|error| (*line, error))
        };
        let unrated = entries.par_iter_mut().with_max_len(1).filter(|(_, entry)| entry.lacks_ser());
        for result in unrated.map(rate).collect::<Vec<Result<(), (u64, RateError)>>>() {
            match result {
                Ok(()) => self.totals.rated += 1,
                Err((line, error)) => {
                    self.fail(
                        Ending::Flawed,
                        format!("{name}:{line}: kept without an SER: {error}"),
                    );
                }
            }
        }
    }

    fn commit(&mut self) -> anyhow::Result<()> {
        self.totals.added += self.bank.add(&self.waiting)?;
        self.totals.stored += self.waiting.len() as u64;
        self.waiting.clear();
        self.last_commit = Instant::now();
        Ok(())
    }

    fn fail(&mut self, ending: Ending, message: String) {
        self.totals.ending |= ending;
        self.bar.suspend(|| tell(message));
    }
}
