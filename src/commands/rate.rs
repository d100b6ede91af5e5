//! `rate`: print each puzzle's Sudoku Explainer Rating, and on request the steps behind it.

use std::io::{self, Write};

use clap::Args;
use serde_json::{Value, json};
use sudoku_solvers::formats::Record;
use sudoku_solvers::rate::{self, Explanation, RateError, Step};

use super::flags::exclude_svg;
use super::input_flags::{Answering, Ids};
use super::unused::Unused;
use crate::console::{Ending, Printer, batch, tell};

/// Print each 9×9 puzzle's Sudoku Explainer Rating as ER/EP/ED, or multiple or unsolvable
#[derive(Args)]
#[command(mut_arg("format", exclude_svg))]
#[command(after_help = "\
Examples:
  sudoku-lab rate puzzles.txt
  sudoku-lab rate --format csv --timeout 1min puzzles.txt
  sudoku-lab generate --tier medium | sudoku-lab rate --explain")]
pub struct Rate {
    /// List every step in words after the rating
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    ids: Ids,
    #[command(flatten)]
    common: Answering,
}

impl Rate {
    pub fn unused_flags(&self) -> Vec<Unused> {
        self.ids.unused_flags(self.common.format)
    }

    pub fn run(self) -> anyhow::Result<Ending> {
        const COLUMNS: [&str; 10] =
            ["id", "puzzle", "status", "er", "ep", "ed", "technique", "tier", "at_least", "steps"];
        self.common.threads.start_pool()?;
        let columns = if self.explain { &COLUMNS[..] } else { &COLUMNS[..9] };
        let printer = self.common.printer(self.ids.columns(columns));
        let Answering { input, format, .. } = &self.common;
        let records = input.read_records(self.ids.options(input, *format));
        batch::run(records, &printer, |record, out| {
            let (puzzle, deadline) = (&record.puzzle, self.common.timeout.start());
            let explanation = match self.explain {
                true => rate::explain(puzzle, &deadline),
                false => Explanation { steps: Vec::new(), rating: rate::rate(puzzle, &deadline) },
            };
            let (status, plain) = match &explanation.rating {
                Ok(rating) => ("rated", rating.to_string()),
                Err(RateError::Multiple) => ("multiple", "multiple".to_owned()),
                Err(RateError::Unsolvable) => ("unsolvable", "unsolvable".to_owned()),
                Err(error @ RateError::TimedOut { .. }) => {
                    tell(format_args!("{}: {error}", printer.line(puzzle)));
                    ("timeout", "timeout".to_owned())
                }
                Err(error) => return Err(error.clone().into()),
            };
            printer.row(out, plain, || fields(&printer, record, status, &explanation))?;
            if !format.has_columns() {
                print_steps(out, &explanation.steps)?;
            }
            Ok(Ending::flawed_if(explanation.rating.is_err()))
        })
    }
}

fn fields(printer: &Printer, record: &Record, status: &str, explanation: &Explanation) -> Value {
    let rating = explanation.rating.as_ref().ok();
    let at_least = match explanation.rating {
        Err(RateError::TimedOut { at_least }) => Some(at_least.as_f64()),
        _ => None,
    };
    json!({
        "id": printer.id(record),
        "puzzle": printer.puzzle(&record.puzzle),
        "status": status,
        "er": rating.map(|rating| rating.er.as_f64()),
        "ep": rating.map(|rating| rating.ep.as_f64()),
        "ed": rating.map(|rating| rating.ed.as_f64()),
        "technique": rating.map(|rating| rating.technique.to_string()),
        "tier": rating.map(|rating| rating.er.tier().name()),
        "at_least": at_least,
        "steps": explanation.steps.iter().map(Step::to_string).collect::<Vec<String>>(),
    })
}

fn print_steps(out: &mut impl Write, steps: &[Step]) -> io::Result<()> {
    (1..).zip(steps).try_for_each(|(number, step)| writeln!(out, "{number:>4}. {step}"))
}
