//! `merge`: join the shards of a run.

use std::path::PathBuf;

use clap::Args;

use super::advice::advice;
use crate::console::{Ending, Terminal, tables};
use crate::run;

/// Join the shards of `bench --shard` into one run
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku-lab merge shard-1 shard-2 shard-3 --out whole")]
pub struct Merge {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder to write in
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
}

impl Merge {
    pub fn run(self) -> anyhow::Result<Ending> {
        let report = run::merge(self.shards, &self.out, &Terminal::new(advice))?;
        tables::print_warnings(&report);
        tables::print_summary(&report, &self.out)?;
        Ok(Ending::flawed_if(report.is_flawed()))
    }
}
