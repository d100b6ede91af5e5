//! `canon`: print each puzzle's minlex form, and drop the puzzles that are copies of others.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use rayon::prelude::*;
use serde_json::json;
use sudoku_solvers::Class;
use sudoku_solvers::formats::{ReadOptions, Record};

use super::flags::Threads;
use super::input_flags::{Ids, Input};
use super::unused::Unused;
use crate::common::each_chunk;
use crate::console::fields::name_fields;
use crate::console::{Ending, Format, batch, input, tell};

/// Print each puzzle's minlex form, which all its shuffled and relabelled copies share
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku-lab canon puzzles.txt
  sudoku-lab canon --unique puzzles.txt > distinct.txt
  sudoku-lab canon --unique --exclude train.csv --format csv --ids test.csv")]
pub struct Canon {
    /// Print only the first puzzle of each class, itself and not its form
    #[arg(long)]
    unique: bool,
    /// Drop the puzzles that are equivalent to any in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    #[command(flatten)]
    ids: Ids,
    /// How to print the answers; csv and json give the puzzle, its form and the input's other fields
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: Input,
}

impl Canon {
    pub fn unused_flags(&self) -> Vec<Unused> {
        self.ids.unused_flags(self.format)
    }

    pub fn run(self) -> anyhow::Result<Ending> {
        self.threads.start_pool()?;
        let excluded = self.excluded().context("cannot read the puzzles to exclude")?;
        let filters = self.unique || !self.exclude.is_empty();
        let columns = self.ids.columns(&["id", "puzzle", "status", "canonical"]);
        let printer = self.input.printer(self.format, columns).with_input_fields();
        let answer = |record: &Record, out: &mut Vec<u8>| {
            let puzzle = record.puzzle.require_classic()?;
            let (form, class) = match filters {
                true => puzzle.class().map(|class| (class.canonical(), Some(class)))?,
                false => (puzzle.canonical()?, None),
            };
            let fields = name_fields(&record.fields, puzzle.shape(), columns);
            printer.write_row(
                out,
                printer.board(if self.unique { puzzle } else { &form }),
                &fields,
                || {
                    json!({
                        "id": printer.id(record),
                        "puzzle": printer.board(puzzle),
                        "status": "done",
                        "canonical": printer.board(&form),
                    })
                },
            )?;
            Ok(class)
        };

        let (mut seen, mut kept, mut repeats, mut shared) = (HashSet::new(), 0u64, 0u64, 0u64);
        let keep = |class: Option<Class>| {
            let is_shared = class.is_some_and(|class| excluded.contains(&class));
            let is_repeat = !is_shared && self.unique && !seen.insert(class);
            let is_kept = !is_shared && !is_repeat;
            shared += u64::from(is_shared);
            repeats += u64::from(is_repeat);
            kept += u64::from(is_kept);
            is_kept
        };
        let options = self.ids.options(&self.input, self.format);
        let keep_fields = self.format.has_columns();
        let records = self.input.records_with(ReadOptions {
            defer_clash_check: true,
            keep_fields,
            ..options
        });
        let ending = batch::run_keyed(records, &printer, answer, keep)?;
        if filters {
            tell(format_args!("{kept} kept, {repeats} dropped as repeats, {shared} excluded"));
        }
        Ok(ending)
    }

    /// A bad record is an error here, since passing over it could hide a leak.
    fn excluded(&self) -> anyhow::Result<HashSet<Class>> {
        let options = ReadOptions { defer_clash_check: true, ..self.input.options() };
        let records = self.exclude.iter().flat_map(|file| input::records(file, &options));
        let mut classes = HashSet::new();
        each_chunk(records, |chunk| {
            let found = chunk
                .into_par_iter()
                .map(|record| Ok(record?.puzzle.require_classic()?.class()?));
            // The first error in the file is the one to report, whichever thread finds it.
            for class in found.collect::<Vec<anyhow::Result<Class>>>() {
                classes.insert(class?);
            }
            Ok(())
        })?;
        Ok(classes)
    }
}
