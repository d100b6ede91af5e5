//! `compare`: the time ratio between two runs, for each solver and group of puzzles.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use serde_json::json;
use sudoku_solvers::formats::Symbols;

use super::flags::restrict_to_tables;
use crate::analysis::{Comparison, Ratio};
use crate::console::{Ending, Format, Printer, tables, tell};
use crate::report::{TextTable, cell};
use crate::results::Folder;
use crate::study;

/// Compare two runs puzzle by puzzle: the second's time over the first's, with a 95% interval
#[derive(Args)]
#[command(mut_arg("format", restrict_to_tables))]
#[command(after_help = "\
Examples:
  sudoku-lab compare before after
  sudoku-lab compare before after --fail-above 1.1")]
pub struct Compare {
    /// The folder of the run to compare with
    #[arg(value_name = "FIRST")]
    first: PathBuf,
    /// The folder of the run to judge
    #[arg(value_name = "SECOND")]
    second: PathBuf,
    /// Exit 1 if a ratio's whole interval is above this, a puzzle is no longer solved, the samples
    /// differ, or a solver cannot be judged; exit 2 if either run was made on a busy machine
    #[arg(long, value_name = "RATIO", value_parser = threshold)]
    fail_above: Option<f64>,
    /// Cancel the machine's drift by this solver, which must be unchanged, and not by the fixed work
    /// that every run times
    #[arg(long, value_name = "SOLVER")]
    relative_to: Option<String>,
    /// How to print the ratios
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn threshold(text: &str) -> Result<f64, &'static str> {
    let ratio = text.parse().ok().filter(|ratio: &f64| ratio.is_finite() && *ratio >= 1.0);
    ratio.ok_or("expected a ratio of 1 or more, such as 1.1 for 10% slower")
}

impl Compare {
    pub fn run(self) -> anyhow::Result<Ending> {
        let (first, second) = (Folder(self.first), Folder(self.second));
        let comparison =
            Comparison::of([&first, &second], &study::all_layouts(), self.relative_to.as_deref())?;
        comparison.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        let printed = print(&comparison.ratios, self.format);
        let runs = [&first, &second].into_iter().zip(comparison.was_busy);
        let busy_runs = runs.filter(|&(_, was_busy)| was_busy);
        let busy_runs = busy_runs.map(|(run, _)| run.0.display()).join(" and ");
        let busy_message = (!busy_runs.is_empty()).then(|| {
            format!("the machine was busy during {busy_runs}, so the time ratios are unreliable")
        });
        let Some(threshold) = self.fail_above else {
            busy_message.iter().for_each(|message| tell(format_args!("warning: {message}")));
            printed?;
            return Ok(Ending::Done);
        };
        // A write error must not replace a nonzero exit code, since a closed pipe exits with 0.
        if let Some(message) = busy_message {
            tell(format_args!("no verdict: {message}; repeat the benchmark on an idle machine"));
            return Ok(Ending::Unusable);
        }
        let objections = comparison.objections(threshold);
        if objections.is_empty() {
            printed?;
            tell(format_args!("passed: no solver is shown to be over {threshold} times as slow"));
        }
        objections.iter().for_each(|objection| tell(format_args!("failed: {objection}")));
        Ok(Ending::flawed_if(!objections.is_empty()))
    }
}

fn print(ratios: &[Ratio], format: Format) -> io::Result<()> {
    const COLUMNS: [&str; 10] = [
        "solver",
        "tier",
        "pairs",
        "lost",
        "gained",
        "ratio",
        "low",
        "high",
        "study",
        "guess_ratio",
    ];
    let out = &mut io::stdout().lock();
    if matches!(format, Format::Csv | Format::Json) {
        let printer = Printer::new(format, Symbols::default(), &COLUMNS);
        printer.header(out)?;
        return ratios.iter().try_for_each(|ratio| printer.row(out, "", || json!(ratio)));
    }
    let row = |own: &Ratio| {
        let counts = [own.pairs, own.lost, own.gained].map(|count| count.to_string());
        let figures = [own.ratio, own.low, own.high, own.guess_ratio]
            .map(|ratio| cell(ratio, |ratio| format!("{ratio:.3}")));
        [&[own.solver.clone(), own.tier.clone()][..], &counts, &figures].concat()
    };
    for study in ratios.chunk_by(|a, b| a.study == b.study) {
        let table = TextTable::new(
            "",
            "solver|tier",
            "pairs|lost|gained|ratio|low|high|guesses",
            study.iter().map(row),
        );
        writeln!(out, "The {} study\n{}", study[0].study, tables::text(&table))?;
    }
    Ok(())
}
