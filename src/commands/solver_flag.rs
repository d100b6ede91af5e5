//! Which solver `solve` and `check` use.

use std::ffi::OsStr;

use anyhow::Context;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};
use sudoku_solvers::solve::registry::{self, Entry};
use sudoku_solvers::solve::{Solver, ThreadedFastest};

const HELP: &str = "The algorithm to use [default: simd for 9×9, weighted and then learning for other sizes, csp for variants]";

/// The `--solver` flag.
#[derive(Args)]
pub struct SolverChoice {
    #[arg(long, value_name = "NAME", value_parser = SolverName, help = HELP)]
    #[arg(long_help = format!("{HELP}\n\nIt may also be {}.", registry::pattern_of_settings()))]
    solver: Option<&'static Entry>,
}

impl SolverChoice {
    /// The threads to share the puzzles among. A solver that has threads or a process of its own
    /// takes one puzzle at a time, or the time that a puzzle waits would count against its limit.
    pub fn workers(&self, threads: usize) -> usize {
        if self.solver.is_some_and(|entry| entry.threaded || entry.is_engine) { 1 } else { threads }
    }

    pub fn build(&self, threads: usize) -> registry::Built {
        match self.solver {
            Some(entry) => (entry.build)(threads),
            None => Ok(Box::new(ThreadedFastest::new(threads))),
        }
    }

    pub fn build_traceable(&self) -> anyhow::Result<Box<dyn Solver>> {
        let entry = self.solver.context(
            "the default solver cannot be traced; choose one that can, such as --solver mrv",
        )?;
        Ok((registry::find_traceable(entry.name)?.build)(1)?)
    }
}

/// Accepts every name that the registry knows. `--help` lists all but the settings of the switches.
#[derive(Clone)]
struct SolverName;

impl TypedValueParser for SolverName {
    type Value = &'static Entry;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        name: &OsStr,
    ) -> Result<&'static Entry, clap::Error> {
        registry::find.parse_ref(command, flag, name)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let listed = |entry: &Entry| PossibleValue::new(entry.name).help(entry.summary);
        Some(Box::new(registry::ALL.iter().map(listed)))
    }
}
