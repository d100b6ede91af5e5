//! `grade`: mark proposed solutions against their puzzles.

mod groups;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, ensure};
use clap::Args;
use serde_json::json;
use sudoku_solvers::formats::{ReadOptions, Record, Wanted};
use sudoku_solvers::grade::{Grade, Score, grade};

use self::groups::{GroupScores, get_group};
use super::flags::exclude_svg;
use super::input_flags::Answering;
use crate::common::Records;
use crate::console::{Ending, Printer, batch, tell};

#[rustfmt::skip]
const COLUMNS: &[&str] = &[
    "id", "line", "puzzle", "status", "cells_right", "cells", "blanks_right", "blanks", "cause",
];

/// Mark the solutions that a file proposes: the share that is right, and why each wrong one is
#[derive(Args)]
#[command(mut_arg("format", exclude_svg))]
#[command(after_help = "\
Examples:
  sudoku-lab grade answers.csv
  sudoku-lab grade --by tier answers.csv
  sudoku-lab grade --solution-column prediction --format csv model.csv > marks.csv")]
pub struct Grading {
    /// Also give the shares for each value of this column or JSON key
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    #[command(flatten)]
    common: Answering,
}

impl Grading {
    pub fn run(self) -> anyhow::Result<Ending> {
        self.common.threads.start_pool()?;
        let printer = self.common.printer(COLUMNS);
        let count = Arc::new(AtomicU64::new(0));
        let (mut total, mut sources) = (Score::default(), BTreeSet::new());
        let mut groups = self.by.clone().map(GroupScores::new);
        let add = |(score, source, group): (Score, Option<String>, Option<String>)| {
            if let Some(groups) = &mut groups {
                groups.add_score(group, score);
            }
            total += score;
            sources.extend(source);
            printer.format.has_columns() || score.puzzles.right == 0
        };
        let mark = |record: &Record, out: &mut Vec<u8>| {
            let group = self.by.as_deref().and_then(|name| get_group(record, name));
            Ok((self.mark(&printer, out, record)?, source(record), group))
        };
        let ending = batch::run_keyed(self.records(Arc::clone(&count)), &printer, mark, add)?;
        if ending == Ending::Unusable {
            return Ok(ending);
        }
        ensure!(
            !sources.is_empty() || total.puzzles.of == 0,
            "no puzzle has a solution beside it; --solution-column names the column of answers"
        );

        let unmarked = count.load(Relaxed) - total.puzzles.of;
        total.add_unmarked(unmarked);
        let Score { puzzles, cells, blanks, .. } = total;
        let mut summary =
            groups.map(|groups| groups.format_lines()).transpose()?.unwrap_or_default();
        summary +=
            &format!("puzzles right: {puzzles}\ncells right: {cells}\nblanks right: {blanks}");
        if unmarked > 0 {
            summary += &format!("\nunmarked: {unmarked}, counted as wrong in every share");
            summary += if self.by.is_some() { " of the total, and in no group" } else { "" };
        }
        if !sources.is_empty() {
            summary += &format!("\nmarked: {}", Vec::from_iter(sources).join(", "));
        }
        match printer.format.has_columns() {
            true => tell(summary),
            false => writeln!(io::stdout(), "{summary}")?,
        }
        Ok(Ending::flawed_if(puzzles.right < puzzles.of))
    }

    /// The input, with a `count` of its records that takes in the bad ones.
    fn records(&self, count: Arc<AtomicU64>) -> Records {
        let input = &self.common.input;
        let records = input.read_records(ReadOptions {
            wanted: Wanted::Answers,
            keep_fields: self.by.is_some(),
            ..input.options()
        });
        Box::new(records.inspect(move |_| _ = count.fetch_add(1, Relaxed)))
    }

    fn mark(&self, printer: &Printer, out: &mut Vec<u8>, record: &Record) -> anyhow::Result<Score> {
        let Record { line, puzzle, solution, id, answer, .. } = record;
        let marked = match answer.as_ref().and_then(|answer| answer.fault.as_ref()) {
            Some(fault) => Grade::unreadable(puzzle.givens(), fault),
            None => grade(&record.puzzle, solution.as_ref(), &self.common.timeout.start())
                .context("the answer is wrong, and the search for the right one ended")?,
        };
        let cause = marked.cause();
        let (score, verdict) = (marked.score, cause.as_deref().unwrap_or("right"));
        let id = id.as_ref().map(|id| format!(", id {}", id.escape_debug())).unwrap_or_default();
        printer.row(out, format_args!("{}{id}: {verdict}", record.describe_location()), || {
            json!({
                "id": printer.id(record),
                "line": line,
                "puzzle": printer.puzzle(&record.puzzle),
                "status": if cause.is_none() { "right" } else { "wrong" },
                "cells_right": score.cells.right,
                "cells": score.cells.of,
                "blanks_right": score.blanks.right,
                "blanks": score.blanks.of,
                "cause": cause,
            })
        })?;
        Ok(score)
    }
}

/// The field in which `record` has its answer. Only a bank gives a solution without naming one.
fn source(record: &Record) -> Option<String> {
    let of_bank = || record.solution.as_ref().map(|_| "column `solution`".to_owned());
    record.answer.as_ref().map(|answer| answer.source.clone()).or_else(of_bank)
}
