//! `bank`: put puzzles into the SQLite bank, rate them, take them out and count them.

mod export;
mod exported;
mod import;
mod importer;
mod rate;
mod selection;
mod stats;

use clap::{Args, Subcommand};

use super::unused::Unused;
use crate::console::Ending;

/// Keep puzzles in an SQLite file, which every command reads like any other
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku-lab bank import --db bank.db sudoku-3m.csv
  sudoku-lab bank rate --db bank.db --clues ..22
  sudoku-lab bank export --db bank.db --tier hard --format csv
  sudoku-lab bank export --db bank.db --per-tier 100 --seed 1
  sudoku-lab bank stats --db bank.db")]
pub struct Bank {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    Import(import::Import),
    Rate(rate::Rate),
    Export(export::Export),
    Stats(stats::Stats),
}

impl Bank {
    pub fn unused_flags(&self) -> Vec<Unused> {
        if let Action::Export(action) = &self.action { action.unused_flags() } else { Vec::new() }
    }

    pub fn run(self) -> anyhow::Result<Ending> {
        match self.action {
            Action::Import(action) => action.run(),
            Action::Rate(action) => action.run(),
            Action::Export(action) => action.run(),
            Action::Stats(action) => action.run(),
        }
    }
}
