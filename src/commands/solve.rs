//! `solve`: print a solution of each puzzle.

use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use clap::Args;
use serde_json::json;
use sudoku_solvers::formats::Record;
use sudoku_solvers::solve::trace::Step;
use sudoku_solvers::solve::{Goal, Outcome, Report, Solver};
use sudoku_solvers::{AsPuzzle, CancelFlag, Grid, Puzzle};

use super::input_flags::{Answering, ONLY_PUZZLES};
use super::solver_flag::SolverChoice;
use super::unused::Unused;
use crate::common::Records;
use crate::console::watchdog::Task;
use crate::console::{Ending, Format, Printer, batch};

/// The columns of CSV and JSON. The last two are for `--stats`.
const COLUMNS: [&str; 6] = ["puzzle", "status", "solution", "guesses", "nodes", "time_ns"];

/// Print each puzzle's solution, or unsolvable, timeout or invalid
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku-lab solve puzzles.txt
  sudoku-lab solve --solver mrv --format csv --stats puzzles.txt
  sudoku-lab solve --format grid 1.....2..3.....4
  sudoku-lab solve --solver backtracking --trace 1.....2..3.....4")]
pub struct Solve {
    #[command(flatten)]
    solver: SolverChoice,
    /// Print each step of the search before the answer: in words, or with --format json as JSON Lines
    #[arg(long)]
    trace: bool,
    /// With csv or json, add the columns nodes and time_ns
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    common: Answering,
}

impl Solve {
    pub fn unused_flags(&self) -> Vec<Unused> {
        let has_columns = self.common.format.has_columns();
        Unused::among([
            (!has_columns, Unused::new(&["stats"], "only csv and json have columns")),
            (self.trace, Unused::new(&["threads"], "--trace takes one puzzle at a time")),
            (true, ONLY_PUZZLES),
        ])
    }

    pub fn run(self) -> anyhow::Result<Ending> {
        let printer = self.common.printer(if self.stats { &COLUMNS } else { &COLUMNS[..4] });
        if self.trace {
            return self.trace_each(&printer);
        }
        let threads = self.common.threads.count();
        let solver = self.solver.build(threads)?;
        let (records, deadline) = (self.records(), || self.common.timeout.start());
        let (workers, may_pause) = (self.solver.workers(threads), self.common.input.may_pause());
        if !self.common.format.has_columns() {
            let search = |puzzles: &[&Grid]| solver.solve_batch(puzzles, &deadline);
            let search = (search, |puzzle: &Puzzle| solver.solve(puzzle, &deadline()));
            let print = |record: &Record, outcome, out: &mut _| {
                print(&printer, out, record, &Report::of(outcome), None)
            };
            let together = solver.prefers_batches();
            return batch::run_batches(
                records, may_pause, &printer, workers, together, search, print,
            );
        }
        // CSV and JSON show the guesses, which mean something only for a puzzle searched alone.
        let alone = |puzzle: &dyn AsPuzzle| {
            solver.prepare()?;
            let (deadline, start) = (deadline(), Instant::now());
            Ok((solver.search(puzzle, Goal::AnySolution, &deadline)?, start.elapsed()))
        };
        let search = (
            |puzzles: &[&Grid]| puzzles.iter().map(|&puzzle| alone(puzzle)).collect(),
            |puzzle: &Puzzle| alone(puzzle),
        );
        let print = |record: &Record, (report, time), out: &mut _| {
            print(&printer, out, record, &report, Some(time))
        };
        batch::run_batches(records, may_pause, &printer, workers, false, search, print)
    }

    fn records(&self) -> Records {
        self.common.input.read_records(self.common.input.options())
    }

    /// A trace can be longer than memory, so it is printed as it comes, one puzzle after another.
    fn trace_each(&self, printer: &Printer) -> anyhow::Result<Ending> {
        ensure!(
            !matches!(printer.format, Format::Csv | Format::Svg),
            "--trace prints words, or JSON Lines with --format json, but not CSV or SVG"
        );
        let solver = self.solver.build_traceable()?;
        let (mut out, mut ending) = (BufWriter::new(io::stdout().lock()), Ending::Done);
        for record in self.records() {
            ending |= batch::respond(record, printer, &mut out, |record, out| {
                let _task = Task::for_puzzle(&record.describe_location());
                let report = self.print_steps(&*solver, &record.puzzle, printer, out)?;
                print(printer, out, record, &report, None)
            })?;
            out.flush()?;
        }
        Ok(ending)
    }

    fn print_steps(
        &self,
        solver: &dyn Solver,
        puzzle: &Puzzle,
        printer: &Printer,
        out: &mut impl Write,
    ) -> anyhow::Result<Report> {
        let (shape, symbols) = (puzzle.shape(), &printer.symbols);
        let (cannot_write, mut written) = (CancelFlag::default(), Ok(()));
        let mut write = |step: Step| {
            if written.is_err() {
                return cannot_write.raise();
            }
            written = if printer.format == Format::Json {
                writeln!(out, "{}", step.record(shape, symbols))
            } else {
                writeln!(out, "{}{}", "  ".repeat(step.depth), step.event.in_words(shape, symbols))
            };
        };
        let deadline = self.common.timeout.start().or_when(&cannot_write);
        let report = solver.trace(puzzle, Goal::AnySolution, &deadline, &mut write)?;
        written?;
        Ok(report)
    }
}

fn print(
    printer: &Printer,
    out: &mut impl Write,
    record: &Record,
    report: &Report,
    time: Option<Duration>,
) -> anyhow::Result<Ending> {
    let (status, solution) = match &report.outcome {
        Outcome::Solved(solution) => {
            ("solved", Some(printer.format_solution(&record.puzzle, solution)))
        }
        Outcome::Unsolvable => ("unsolvable", None),
        Outcome::TimedOut => ("timeout", None),
        Outcome::GaveUp => bail!("the solver gave up; it cannot tell whether there is a solution"),
    };
    printer.row(out, solution.as_deref().unwrap_or(status), || {
        json!({
            "puzzle": printer.puzzle(&record.puzzle),
            "status": status,
            "solution": solution,
            "guesses": report.guesses,
            "nodes": report.nodes,
            "time_ns": time.map(|time| time.as_nanos() as u64),
        })
    })?;
    Ok(Ending::flawed_if(solution.is_none()))
}
