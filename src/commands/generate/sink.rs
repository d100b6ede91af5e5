//! Where the puzzles go: standard output, and a bank if there is one.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use indicatif::ProgressBar;
use serde_json::json;
use sudoku_solvers::formats::Symbols;
use sudoku_solvers::generate::Generated;
use sudoku_solvers::rate::Ser;
use sudoku_solvers::{Grid, Puzzle, Shape};

use crate::bank::{Bank, Entry};
use crate::console::{Format, Printer, progress};

pub struct Sink {
    printer: Printer,
    bank: Option<Bank>,
    /// It shows only if standard error is a terminal.
    pub bar: ProgressBar,
    pub made: u64,
    /// Those that the bank did not have.
    pub new: u64,
}

impl Sink {
    /// Prints the header for `total` puzzles.
    pub fn start(printer: Printer, bank: Option<Bank>, total: u64) -> io::Result<Sink> {
        printer.header(&mut io::stdout())?;
        let template = "generating {bar:20} {human_pos} of {human_len}, {elapsed} {wide_msg}";
        let bar = progress::bar(template, Some(total));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(500));
        }
        Ok(Sink { printer, bank, bar, made: 0, new: 0 })
    }

    /// Commits `batch` before it prints it, so that every puzzle shown is in the bank. `costs` has
    /// one for each puzzle, or is empty.
    pub fn take(
        &mut self,
        batch: Vec<Generated>,
        costs: &[u64],
        origin: &str,
    ) -> anyhow::Result<()> {
        let origin: Arc<str> = origin.into();
        let entry = |made: Generated| Entry {
            puzzle: made.puzzle,
            solution: made.solution,
            ser: made.rating.map(|rating| rating.er),
            source_rating: None,
            source_id: None,
            origin: Arc::clone(&origin),
        };
        let entries: Vec<Entry> = batch.into_iter().map(entry).collect();
        if let Some(bank) = &mut self.bank {
            self.new += bank.add(&entries)?;
        }
        let mut text = Vec::new();
        for (index, Entry { puzzle, solution, ser, .. }) in entries.into_iter().enumerate() {
            self.write_row(&mut text, &puzzle.into(), &solution, ser, costs.get(index))?;
        }
        Ok(self.print(&text)?)
    }

    /// Prints a variant puzzle, which has no rating and cannot be in a bank.
    pub fn print_variant(&mut self, puzzle: &Puzzle, solution: &Grid) -> io::Result<()> {
        let mut text = Vec::new();
        self.write_row(&mut text, puzzle, solution, None, None)?;
        self.print(&text)
    }

    fn write_row(
        &mut self,
        text: &mut Vec<u8>,
        puzzle: &Puzzle,
        solution: &Grid,
        ser: Option<Ser>,
        cost: Option<&u64>,
    ) -> io::Result<()> {
        self.made += 1;
        let board = self.printer.puzzle(puzzle);
        self.printer.row(text, &board, || {
            json!({
                "id": self.made,
                "puzzle": board,
                "solution": self.printer.board(solution),
                "clues": puzzle.givens().clues(),
                "box": puzzle.shape().box_size(),
                "difficulty": ser.map(Ser::as_f64),
                "cost": cost,
                "tier": ser.map(|ser| ser.tier().name()),
            })
        })
    }

    fn print(&self, text: &[u8]) -> io::Result<()> {
        self.bar.set_position(self.made);
        self.bar.suspend(|| (&self.printer.destination).write_all(text))
    }

    /// Removes the progress bar and completes the output.
    pub fn finish(&self) -> io::Result<()> {
        self.bar.finish_and_clear();
        self.printer.destination.finish()
    }
}

/// The Kaggle layout. It gains the boxes if a reader could not tell them from the size, or else the
/// costs if there are any. The last column is the tier.
pub fn printer(format: Format, symbols: Symbols, shape: Shape, has_costs: bool) -> Printer {
    let columns: &[&str] = match (shape.has_default_boxes(), has_costs) {
        (false, _) => &["id", "puzzle", "solution", "clues", "difficulty", "box", "tier"],
        (true, true) => &["id", "puzzle", "solution", "clues", "difficulty", "cost", "tier"],
        (true, false) => &["id", "puzzle", "solution", "clues", "difficulty", "tier"],
    };
    Printer::new(format, symbols, columns)
}
