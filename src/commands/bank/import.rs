//! `bank import`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use rayon::prelude::*;
use sudoku_solvers::Grid;
use sudoku_solvers::formats::{ReadError, ReadOptions, Record, Wanted};
use sudoku_solvers::solve::{Fastest, Goal, Outcome, SolveError, Solver, Verdict};

use super::exported::restore_exported_columns;
use super::importer::{Importer, NumberedEntry};
use crate::bank::{Bank, BankRecords, Entry};
use crate::commands::advice::with_flag;
use crate::commands::flags::{Threads, Timeout};
use crate::commands::input_flags::Input;
use crate::common::each_chunk;
use crate::console::watchdog::Task;
use crate::console::{Ending, input, tell};

/// The 9×9 puzzles that share one solver's lanes.
const BATCH: usize = 256;

/// Add the puzzles of some files to a bank, if they have exactly one solution
#[derive(Args)]
pub struct Import {
    /// The bank, which is created if need be
    #[arg(long, value_name = "FILE")]
    db: PathBuf,
    /// Also work out each 9×9 puzzle's SER, which takes far longer than the rest
    #[arg(long)]
    rate: bool,
    /// Leave out a puzzle if the bank has a shuffled or relabelled copy of it (up to 9×9)
    #[arg(long)]
    skip_isomorphs: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    input: Input,
}

impl Import {
    pub fn run(self) -> anyhow::Result<Ending> {
        self.threads.start_pool()?;
        let mut importer = Importer::new(Bank::open_or_create(&self.db)?, self.rate, self.timeout);
        if self.skip_isomorphs {
            importer.skip_isomorphs(Bank::open(&self.db)?.classes()?);
        }
        let options =
            ReadOptions { wanted: Wanted::Everything, keep_fields: true, ..self.input.options() };
        for operand in self.input.operands() {
            self.import(&operand, &options, &mut importer)?;
        }
        let totals = importer.finish()?;
        let (db, known) = (self.db.display(), totals.stored - totals.added);
        let known = match self.skip_isomorphs {
            true => format!("{} already there in some form", known + totals.skipped),
            false => format!("{known} already there"),
        };
        tell(format_args!("{db}: {} added, {known}, {} refused", totals.added, totals.refused));
        if totals.too_large > 0 {
            tell(format_args!(
                "warning: canonical forms stop at 9×9, so {} larger puzzles were not tested for \
                 isomorphs",
                totals.too_large
            ));
        }
        Ok(totals.ending)
    }

    fn import(
        &self,
        operand: &Path,
        options: &ReadOptions,
        importer: &mut Importer,
    ) -> anyhow::Result<()> {
        let name: Arc<str> = input::name(operand, options).into();
        // Another bank's rows keep their SER and their origin, which a record has no place for.
        match BankRecords::recognise(operand, options) {
            Ok(Some(mut bank)) => return importer.copy(&name, bank.entries()),
            Err(error) => return importer.take(&name, vec![Err(error)]),
            Ok(None) => {}
        }
        let records = input::records(operand, options).map(|read| read.map_err(with_flag));
        each_chunk(records, |chunk| {
            let batch = chunk.len().div_ceil(4 * rayon::current_num_threads()).min(BATCH);
            let checked =
                chunk.par_chunks(batch).map(|records| self.check(&name, records, options));
            let checked = checked.collect::<Result<Vec<_>, SolveError>>()?;
            importer.take(&name, checked.into_iter().flatten().collect())
        })
    }

    /// An entry for each record that has one solution and does not give another.
    fn check(
        &self,
        name: &Arc<str>,
        records: &[Result<Record, ReadError>],
        options: &ReadOptions,
    ) -> Result<Vec<NumberedEntry>, SolveError> {
        let _task = Task::for_chunk(records);
        let classic = records.iter().flatten().filter_map(|record| record.puzzle.as_classic());
        let puzzles: Vec<&Grid> = classic.collect();
        let reports = Fastest.search_batch(&puzzles, Goal::Uniqueness, &|| self.timeout.start());
        let mut reports = reports.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter();
        let entry = |record: &Result<Record, ReadError>| {
            let record = record.as_ref().map_err(ReadError::clone)?;
            let Record { line, puzzle, solution: claimed, id, rating, .. } = record;
            let refusal = |cause: &str| ReadError::bad_record(name, *line, cause);
            let puzzle =
                puzzle.require_classic().map_err(|error| refusal(&error.to_string()))?.clone();
            let report = reports.next().expect("each puzzle has a report");
            let solution = match (report.verdict(), report.outcome) {
                (_, Outcome::Solved(solution)) if solution == puzzle => {
                    return Err(refusal("this is a full grid, not a puzzle"));
                }
                (Verdict::Unique, Outcome::Solved(solution)) => solution,
                (Verdict::Multiple, _) => {
                    return Err(refusal("the puzzle has more than one solution"));
                }
                (Verdict::Unsolvable, _) => return Err(refusal("the puzzle has no solution")),
                _ => {
                    return Err(refusal(
                        "timed out before the puzzle was shown to have one solution",
                    ));
                }
            };
            if let Some(Err(flaw)) = claimed.as_ref().map(|claimed| claimed.solves(&puzzle)) {
                return Err(refusal(&format!("the file's solution is wrong: {flaw}")));
            }
            let (source_rating, source_id, origin) = (*rating, id.clone(), Arc::clone(name));
            let entry = Entry { puzzle, solution, ser: None, source_rating, source_id, origin };
            let entry = restore_exported_columns(entry, record, options);
            Ok((*line, entry.map_err(|error| refusal(&error.to_string()))?))
        };
        Ok(records.iter().map(entry).collect())
    }
}
