//! `hint`: print the next step of each position, or the move that was wrong.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use serde_json::json;
use sudoku_solvers::Puzzle;
use sudoku_solvers::formats::{ReadOptions, Record};
use sudoku_solvers::rate::{Hint, HintError, RateError, find_hints};

use super::flags::exclude_svg;
use super::input_flags::{Answering, Ids};
use super::unused::Unused;
use crate::console::{Ending, Printer, batch, input};

const COLUMNS: &[&str] = &["id", "puzzle", "status", "technique", "ser", "hint"];

/// Print the next step of each 9×9 position, or say which entry or elimination was wrong
#[derive(Args)]
#[command(mut_arg("format", exclude_svg))]
#[command(after_help = "\
Examples:
  sudoku-lab hint position.txt
  sudoku-lab hint --givens puzzle.txt --until-digit position.txt")]
pub struct Hinting {
    /// The puzzle as it was set, or a file that holds it, so that your entries can be told from it
    #[arg(long, value_name = "PUZZLE")]
    givens: Option<PathBuf>,
    /// Continue until a step places a digit [default for a position without pencil marks]
    #[arg(long)]
    until_digit: bool,
    #[command(flatten)]
    ids: Ids,
    #[command(flatten)]
    common: Answering,
}

impl Hinting {
    pub fn unused_flags(&self) -> Vec<Unused> {
        self.ids.unused_flags(self.common.format)
    }

    pub fn run(self) -> anyhow::Result<Ending> {
        self.common.threads.start_pool()?;
        let Answering { input, format, .. } = &self.common;
        let options = ReadOptions { marks: true, ..self.ids.options(input, *format) };
        let puzzle = self.givens.as_deref().map(|operand| read_puzzle(operand, &options));
        let puzzle = puzzle.transpose().context("cannot read --givens")?;
        let printer = self.common.printer(self.ids.columns(COLUMNS));
        // An entry that clashes is a mistake to point out, and not a damaged record.
        let records = input.records_with(ReadOptions { defer_clash_check: true, ..options });
        batch::run(records, &printer, |record, out| {
            self.answer(record, puzzle.as_ref(), &printer, out)
        })
    }

    fn answer(
        &self,
        record: &Record,
        puzzle: Option<&Puzzle>,
        printer: &Printer,
        out: &mut Vec<u8>,
    ) -> anyhow::Result<Ending> {
        let (deadline, mut ending) = (self.common.timeout.start(), Ending::Done);
        let (position, saved_puzzle) = record.get_position();
        for result in
            find_hints(position, puzzle.or(saved_puzzle.as_ref()), self.until_digit, &deadline)
        {
            let hint = match result {
                Ok(hint) => hint,
                Err(error) => {
                    printer.status(out, Some(record), get_error_status(error)?)?;
                    return Ok(Ending::Flawed);
                }
            };
            printer.row(out, &hint, || {
                json!({
                    "id": printer.id(record),
                    "puzzle": printer.puzzle(position),
                    "status": hint.status(),
                    "technique": hint.step().map(|step| step.technique.to_string()),
                    "ser": hint.step().map(|step| step.ser.as_f64()),
                    "hint": hint.step().map_or_else(|| hint.to_string(), |step| step.text.clone()),
                })
            })?;
            ending |= Ending::flawed_if(matches!(hint, Hint::Wrong(_) | Hint::Suspects(_)));
        }
        Ok(ending)
    }
}

/// Returns the `status` that is printed for `error`, or `error` itself if it has none.
fn get_error_status(error: HintError) -> Result<&'static str, HintError> {
    match error {
        HintError::Rate(RateError::Multiple) => Ok("multiple"),
        HintError::Rate(RateError::Unsolvable) => Ok("unsolvable"),
        HintError::Rate(RateError::TimedOut { .. }) => Ok("timeout"),
        error => Err(error),
    }
}

fn read_puzzle(operand: &Path, options: &ReadOptions) -> anyhow::Result<Puzzle> {
    let options = ReadOptions {
        puzzle_column: None,
        format: None,
        defer_clash_check: true,
        ..options.clone()
    };
    let mut records = input::records(operand, &options);
    let first = records.next().context("there is no puzzle in it")??;
    ensure!(records.next().transpose()?.is_none(), "it holds more than one puzzle");
    let puzzle = first.get_position().1.unwrap_or(first.puzzle);
    puzzle.validate()?;
    Ok(puzzle)
}
