//! `check`: say whether each puzzle has exactly one solution.

use std::io::Write;

use clap::Args;
use sudoku_solvers::solve::Verdict;
use sudoku_solvers::{Grid, Puzzle};

use super::input_flags::{Answering, Ids};
use super::solver_flag::SolverChoice;
use super::unused::Unused;
use crate::console::{Ending, Format, batch, tell};

/// Print unique, multiple, unsolvable, timeout or invalid for each puzzle
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku-lab check puzzles.txt | sort | uniq -c
  sudoku-lab check --format svg killer.txt > killer.svg
  sudoku-lab check --solver ilp --timeout 2s puzzles.txt")]
pub struct Check {
    #[command(flatten)]
    solver: SolverChoice,
    #[command(flatten)]
    ids: Ids,
    #[command(flatten)]
    common: Answering,
}

impl Check {
    pub fn unused_flags(&self) -> Vec<Unused> {
        self.ids.unused_flags(self.common.format)
    }

    pub fn run(self) -> anyhow::Result<Ending> {
        let threads = self.common.threads.count();
        let solver = self.solver.build(threads)?;
        let printer = self.common.printer(self.ids.columns(&["id", "puzzle", "status"]));
        let Answering { input, format, .. } = &self.common;
        let deadline = || self.common.timeout.start();
        batch::run_batches(
            input.read_records(self.ids.options(input, *format)),
            input.may_pause(),
            &printer,
            self.solver.workers(threads),
            solver.prefers_batches(),
            (
                |puzzles: &[&Grid]| solver.check_batch(puzzles, &deadline),
                |puzzle: &Puzzle| solver.check(puzzle, &deadline()),
            ),
            |record, verdict, out| {
                if *format == Format::Svg {
                    tell(format_args!("{}: {}", record.describe_location(), verdict.name()));
                    writeln!(out, "{}", printer.puzzle(&record.puzzle))?;
                } else {
                    printer.status(out, Some(record), verdict.name())?;
                }
                Ok(Ending::flawed_if(verdict == Verdict::TimedOut))
            },
        )
    }
}
