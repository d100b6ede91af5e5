//! `report`: rebuild all that is derived from a run's measurements.

use std::path::PathBuf;

use clap::Args;

use super::advice::advice;
use crate::console::{Ending, Terminal, tables};
use crate::run;

/// Rebuild the summaries, figures and report.html from the measured CSV files
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku-lab report
  sudoku-lab report --out kaggle")]
pub struct Report {
    /// The folder that holds results/
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
}

impl Report {
    pub fn run(self) -> anyhow::Result<Ending> {
        let report = run::report(&self.out, &Terminal::new(advice))?;
        tables::print_warnings(&report);
        tables::print_summary(&report, &self.out)?;
        Ok(Ending::Done)
    }
}
