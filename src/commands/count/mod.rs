//! `count`: print the exact number of solutions of each puzzle, or the solutions themselves.

mod progress;

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{bail, ensure};
use clap::{Args, ValueEnum};
use serde_json::json;
use sudoku_solvers::count::{BigUint, CellOrder, CountError, Cutoff, Method, Options, Stats};
use sudoku_solvers::{CancelFlag, Grid, Puzzle};

use self::progress::Bars;
use crate::commands::input_flags::{Answering, ONLY_PUZZLES};
use crate::commands::unused::Unused;
use crate::common::{Interrupted, Records, lock};
use crate::console::watchdog::Task;
use crate::console::{Ending, Format, Printer, batch, signals};

/// How long the counts have after Ctrl-C to stop, and the finished ones to be printed.
const GRACE: Duration = Duration::from_millis(500);

/// Print the exact number of solutions of each puzzle
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku-lab count board.txt
  sudoku-lab count --method parallel --stats board.txt
  sudoku-lab count --print --limit 10 board.txt")]
pub struct Count {
    /// How to count
    #[arg(long, value_enum, default_value = "auto")]
    method: MethodFlag,
    /// Stop each count at this many solutions
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Print every solution before the count
    #[arg(long)]
    print: bool,
    /// Add the empty cells, fill factor and search space to each count
    #[arg(long)]
    stats: bool,
    /// Which empty cell the enumerators fill next
    #[arg(long, value_enum, default_value = "fewest")]
    order: OrderFlag,
    /// Where `parallel` stops forking: at a search space of 10^N, or at N empty cells [default: 33,
    /// or 50 cells]
    #[arg(long, value_name = "N")]
    cutoff: Option<u32>,
    /// What --cutoff measures
    #[arg(long, value_enum, default_value = "search-space")]
    cutoff_by: CutoffFlag,
    #[command(flatten)]
    common: Answering,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodFlag {
    /// Whichever is quickest for the board
    Auto,
    /// Visit every solution on one thread
    Sequential,
    /// Visit every solution with fork/join
    Parallel,
    /// Count a 9×9 board without visiting its solutions
    Bands,
}

#[derive(Clone, Copy, ValueEnum)]
enum OrderFlag {
    /// The one with the fewest candidates
    Fewest,
    /// The first in reading order
    First,
}

#[derive(Clone, Copy, ValueEnum)]
enum CutoffFlag {
    SearchSpace,
    EmptyCells,
}

impl Count {
    pub fn unused_flags(&self) -> Vec<Unused> {
        let method = self.method();
        let never_forks = matches!(method, Method::Sequential | Method::Bands)
            || self.print && method == Method::Auto;
        Unused::among([
            (true, ONLY_PUZZLES),
            (never_forks, Unused::new(&["cutoff", "cutoff-by"], "this method does not fork")),
            (method == Method::Bands, Unused::new(&["order"], "`bands` is not an enumerator")),
        ])
    }

    pub fn run(self) -> anyhow::Result<Ending> {
        if self.print && self.method() == Method::Bands {
            bail!("--print needs a method that visits the solutions, and `bands` does not");
        }
        ensure!(
            self.print || self.common.format != Format::Svg,
            "--format svg draws the solutions, so it needs --print"
        );
        self.common.threads.start_pool()?;
        let printer = self.common.printer(self.columns());
        let stop = signals::on_signal_with_grace(GRACE)?;
        let ending = if self.print {
            self.print_all(&printer, &stop)?
        } else {
            let bars = Bars::new();
            batch::run(self.records(&stop), &printer, |record, out| {
                let puzzle = &record.puzzle;
                let deadline = self.common.timeout.start().or_when(&stop);
                let counted = bars.count(puzzle, self.method(), &self.options(), &deadline);
                self.print_count(&printer, out, puzzle, counted, &stop)
            })?
        };
        Interrupted::check(&stop)?;
        Ok(ending)
    }

    /// The input, which ends early once `stop` is raised.
    fn records(&self, stop: &CancelFlag) -> Records {
        let input = &self.common.input;
        let (mut records, stop) = (input.read_records(input.options()), stop.clone());
        Box::new(std::iter::from_fn(move || if stop.is_raised() { None } else { records.next() }))
    }

    fn method(&self) -> Method {
        match self.method {
            MethodFlag::Auto => Method::Auto,
            MethodFlag::Sequential => Method::Sequential,
            MethodFlag::Parallel => Method::Parallel,
            MethodFlag::Bands => Method::Bands,
        }
    }

    fn columns(&self) -> &'static [&'static str] {
        const ALL: [&str; 8] = [
            "solution",
            "puzzle",
            "status",
            "solutions",
            "empty_cells",
            "fill_factor",
            "search_space",
            "search_space_log10",
        ];
        &ALL[usize::from(!self.print)..if self.stats { 8 } else { 4 }]
    }

    fn options(&self) -> Options {
        let order = match self.order {
            OrderFlag::Fewest => CellOrder::FewestCandidates,
            OrderFlag::First => CellOrder::FirstEmpty,
        };
        let cutoff = match self.cutoff_by {
            CutoffFlag::SearchSpace => self.cutoff.map(Cutoff::SearchSpace).unwrap_or_default(),
            CutoffFlag::EmptyCells => Cutoff::EmptyCells(self.cutoff.unwrap_or(50)),
        };
        Options { order, cutoff, limit: self.limit }
    }

    fn print_count(
        &self,
        printer: &Printer,
        out: &mut impl Write,
        puzzle: &Puzzle,
        counted: Result<BigUint, CountError>,
        stop: &CancelFlag,
    ) -> anyhow::Result<Ending> {
        // In JSON the count is a string, because most readers would round a long number.
        let (status, solutions) = match counted {
            Ok(total) if self.limit.map(BigUint::from).as_ref() == Some(&total) => {
                ("limit", Some(total.to_string()))
            }
            Ok(total) => ("counted", Some(total.to_string())),
            Err(CountError::TimedOut(_)) if stop.is_raised() => ("interrupted", None),
            Err(CountError::TimedOut(_)) => ("timeout", None),
            Err(error) => return Err(error.into()),
        };
        let mut plain = solutions.as_deref().unwrap_or(status).to_owned();
        let stats = self.stats.then(|| Stats::of(puzzle));
        if let Some(Stats { empty_cells, fill_factor, search_space, .. }) = &stats {
            plain += &format!(
                " empty_cells={empty_cells} fill_factor={fill_factor:.4} search_space={search_space}"
            );
        }
        printer.row(out, plain, || {
            json!({
                "puzzle": printer.puzzle(puzzle),
                "status": status,
                "solutions": solutions,
                "empty_cells": stats.as_ref().map(|stats| stats.empty_cells),
                "fill_factor": stats.as_ref().map(|stats| stats.fill_factor),
                "search_space": stats.as_ref().map(|stats| stats.search_space.to_string()),
                "search_space_log10": stats.as_ref().map(|stats| stats.search_space_log10),
            })
        })?;
        Ok(Ending::flawed_if(solutions.is_none()))
    }

    /// Takes one puzzle at a time and writes as it goes, since the solutions may be endless.
    fn print_all(&self, printer: &Printer, stop: &CancelFlag) -> anyhow::Result<Ending> {
        let mut out = BufWriter::new(&printer.destination);
        let mut ending = Ending::Done;
        for record in printer.header_for(self.records(stop), &mut out)? {
            ending |= batch::respond(record, printer, &mut out, |record, out| {
                let _task = Task::for_puzzle(&record.describe_location());
                let puzzle = &record.puzzle;
                let counted = self.print_solutions(printer, out, puzzle, stop)?;
                self.print_count(printer, out, puzzle, counted, stop)
            })?;
            out.flush()?;
        }
        printer.destination.finish()?;
        Ok(ending)
    }

    fn print_solutions(
        &self,
        printer: &Printer,
        out: &mut (impl Write + Send),
        puzzle: &Puzzle,
        stop: &CancelFlag,
    ) -> io::Result<Result<BigUint, CountError>> {
        let deadline = self.common.timeout.start().or_when(stop);
        // The output, or the error that ended the writing.
        let sink = Mutex::new(Ok(out));
        let print = |grid: &Grid| {
            let board = printer.format_solution(puzzle, grid);
            let fields = || json!({ "puzzle": printer.puzzle(puzzle), "status": "solution", "solution": board });
            let mut sink = lock(&sink);
            if let Ok(Err(error)) = sink.as_mut().map(|out| printer.row(out, &board, fields)) {
                *sink = Err(error);
            }
            if sink.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let counted = self.method().for_each(puzzle, &self.options(), &deadline, print);
        sink.into_inner().unwrap_or_else(PoisonError::into_inner)?;
        Ok(counted.map(BigUint::from).map_err(CountError::from))
    }
}
