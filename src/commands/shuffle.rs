//! `shuffle`: print random symmetric copies of each puzzle.

use std::io::{BufWriter, Write};
use std::sync::Once;

use anyhow::{Context, bail};
use clap::{Args, value_parser};
use serde_json::json;
use sudoku_solvers::formats::{Field, FieldContent, ReadOptions, Record, Symbols, Wanted};
use sudoku_solvers::solve::{Fastest, Outcome, Solver};
use sudoku_solvers::{Grid, Transform};

use super::flags::{Seed, Timeout};
use super::input_flags::{Input, NO_RATINGS};
use super::unused::Unused;
use crate::console::fields::{get_text, name_fields};
use crate::console::watchdog::Task;
use crate::console::{Ending, Format, Printer, batch, tell};

/// Print copies of each puzzle, with its rows, columns and digits shuffled at random
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku-lab shuffle --copies 3 --seed 1 puzzles.txt
  sudoku-lab shuffle --copies 1000 --seed 1 --format csv train.csv > augmented.csv")]
pub struct Shuffle {
    /// How many copies of each puzzle
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    copies: u64,
    #[command(flatten)]
    seed: Seed,
    /// How to print the copies; csv and json add the solution, the id and the input's other fields
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    input: Input,
}

impl Shuffle {
    pub fn unused_flags(&self) -> Vec<Unused> {
        let flags = &["timeout", "solution-column"];
        let unused = Unused::new(flags, "only csv and json have solutions");
        Unused::among([(!self.format.has_columns(), unused), (true, NO_RATINGS)])
    }

    pub fn run(self) -> anyhow::Result<Ending> {
        let seed = self.seed.or_new();
        let printer = self
            .input
            .printer(self.format, &["id", "copy", "puzzle", "solution"])
            .with_input_fields();
        let keep_fields = self.format.has_columns();
        let wanted = if keep_fields { Wanted::Solutions } else { Wanted::Puzzles };
        let records =
            self.input.read_records(ReadOptions { wanted, keep_fields, ..self.input.options() });
        let mut out = BufWriter::new(&printer.destination);
        let records = printer.header_for(records, &mut out)?;
        let mut ending = Ending::Done;
        for (number, record) in (0..).zip(records) {
            ending |= batch::respond(record, &printer, &mut out, |record, out| {
                self.print_copies(&printer, out, record, seed, number).map(|()| Ending::Done)
            })?;
            out.flush()?;
        }
        out.flush()?;
        printer.destination.finish()?;
        Ok(ending)
    }

    /// `number` counts the records from 0. One with no id of its own is known by its count from 1.
    fn print_copies(
        &self,
        printer: &Printer,
        out: &mut impl Write,
        record: &Record,
        seed: u64,
        number: u64,
    ) -> anyhow::Result<()> {
        let mut solution = None;
        let id = printer.id(record).unwrap_or_else(|| (number + 1).to_string().into());
        let transforms = Transform::seeded(record.puzzle.shape(), seed, number);
        for (copy, transform) in (1..=self.copies).zip(transforms) {
            let image = |grid: &Grid| printer.board(&transform.apply(grid));
            let puzzle = printer.puzzle(&transform.apply_to_puzzle(&record.puzzle)?);
            // An unsupported variant has been refused by now, without a search.
            if copy == 1 && self.format.has_columns() {
                solution = self.solution(record)?;
            }
            let fields = record.fields.iter();
            let fields = Vec::from_iter(
                fields.map(|it| transform_field(it, record, &transform, &printer.symbols)),
            );
            let fields = name_fields(&fields, record.puzzle.shape(), printer.columns);
            printer.write_row(out, &puzzle, &fields, || {
                let solution = solution.as_ref().map(image);
                json!({ "id": id, "copy": copy, "puzzle": puzzle, "solution": solution })
            })?;
        }
        Ok(())
    }

    /// The file's solution, or else one of ours.
    fn solution(&self, record: &Record) -> anyhow::Result<Option<Grid>> {
        let puzzle = &record.puzzle;
        if let Some(solution) = &record.solution {
            puzzle.check_solution(solution).context("the file's solution is wrong")?;
            return Ok(Some(solution.clone()));
        }
        let _task = Task::for_puzzle(&record.describe_location());
        match Fastest.solve(puzzle, &self.timeout.start())? {
            Outcome::Solved(solution) => Ok(Some(solution)),
            Outcome::Unsolvable => Ok(None),
            Outcome::TimedOut | Outcome::GaveUp => bail!("timed out before it was solved"),
        }
    }
}

/// Returns `field` of `record` for the copy that `transform` makes. A grid is transformed, and any
/// other reference to cells is emptied, with a warning the first time.
fn transform_field(
    field: &Field,
    record: &Record,
    transform: &Transform,
    symbols: &Symbols,
) -> Field {
    static WARNING: Once = Once::new();
    let grid = match &field.content {
        FieldContent::Grid(grid) => Some(grid),
        FieldContent::Solution if record.solution.is_some() => record.solution.as_ref(),
        FieldContent::CellData if get_text(field).is_some() => None,
        _ => return field.clone(),
    };
    let image = grid.filter(|it| it.shape() == record.puzzle.shape()).map(|it| transform.apply(it));
    // A JSON array keeps its nesting.
    let (text, is_json) = match (image, field.text.strip_prefix('[')) {
        (Some(image), Some(items)) if items.contains('[') => {
            let rows = Vec::from_iter(image.values().chunks(image.shape().side()));
            (json!(rows).to_string(), field.is_json)
        }
        (Some(image), Some(_)) => (json!(image.values()).to_string(), field.is_json),
        (Some(image), None) => (symbols.line(&image), false),
        (None, _) => {
            WARNING.call_once(|| {
                tell(format_args!(
                    "warning: fields that refer to the original's cells, such as `{}`, are empty in \
                     the copies",
                    field.name.escape_debug()
                ));
            });
            ("null".to_owned(), true)
        }
    };
    Field { name: field.name.clone(), text, is_json, content: field.content.clone() }
}
