//! Printing one answer for each puzzle, in the format that the user chose.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, OnceLock};

use itertools::Itertools;
use serde_json::{Value, json};
use sudoku_solvers::draw::draw_puzzle;
use sudoku_solvers::formats::{Record, Symbols, spreadsheet_safe};
use sudoku_solvers::{Grid, Puzzle, Shape};

use super::destination::Destination;
use super::fields::{FieldColumns, HEADER_RECORD_COUNT, NamedField, format_json};
use crate::common::Records;

/// The columns that hold boards.
const BOARDS: [&str; 3] = ["puzzle", "solution", "canonical"];

/// How answers are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Plain,
    Csv,
    Json,
    Grid,
    Svg,
}

impl Format {
    /// Whether an answer is a row of named columns.
    pub fn has_columns(self) -> bool {
        matches!(self, Format::Csv | Format::Json)
    }
}

/// Writes a command's answers.
pub struct Printer {
    pub format: Format,
    pub symbols: Symbols,
    /// The CSV columns, which are also the JSON keys. One of them is `status`.
    pub columns: &'static [&'static str],
    /// Where the answers must be written.
    pub destination: Destination,
    /// Set once a `box` column has been added to the CSV header.
    added_box: OnceLock<()>,
    /// Whether the input's fields follow `columns`.
    has_input_fields: bool,
    /// Their columns, once the CSV header has been written.
    field_columns: OnceLock<FieldColumns>,
}

impl Printer {
    pub fn new(format: Format, symbols: Symbols, columns: &'static [&'static str]) -> Printer {
        let is_svg = format == Format::Svg;
        Printer {
            format,
            symbols,
            columns,
            destination: if is_svg {
                Destination::Svg(Mutex::default())
            } else {
                Destination::Stdout
            },
            added_box: OnceLock::new(),
            has_input_fields: false,
            field_columns: OnceLock::new(),
        }
    }

    /// Returns this printer for a command that calls [`write_row`](Self::write_row).
    pub fn with_input_fields(self) -> Printer {
        Printer { has_input_fields: true, ..self }
    }

    /// Writes the header for the answers to `records`, and gives those back. It gains a `box`
    /// column if the first puzzle has unusual boxes.
    pub fn header_for(&self, mut records: Records, out: &mut impl Write) -> io::Result<Records> {
        if self.format != Format::Csv {
            return Ok(records);
        }
        let leading_count = if self.has_input_fields { HEADER_RECORD_COUNT } else { 1 };
        let leading = Vec::from_iter(records.by_ref().take(leading_count));
        if matches!(leading.first(), Some(Ok(first)) if !first.puzzle.shape().has_default_boxes()) {
            self.added_box.get_or_init(|| ());
        }
        if self.has_input_fields {
            self.field_columns
                .get_or_init(|| FieldColumns::new(leading.iter().flatten(), self.columns));
        }
        self.header(out)?;
        // The input must not be read again after its end, since a terminal would wait for more.
        Ok(if leading.len() < leading_count {
            Box::new(leading.into_iter())
        } else {
            Box::new(leading.into_iter().chain(records))
        })
    }

    /// Writes what comes before the first answer.
    pub fn header(&self, out: &mut impl Write) -> io::Result<()> {
        if self.format != Format::Csv {
            return Ok(());
        }
        let columns = self.columns.iter().copied().chain(self.added_box.get().map(|()| "box"));
        let field_names =
            self.field_columns.get().into_iter().flat_map(FieldColumns::format_header);
        write_csv_row(out, columns.map(Cow::from).chain(field_names))
    }

    /// Writes one answer: `plain`, or the columns that `fields` gives as a JSON object.
    pub fn row(
        &self,
        out: &mut impl Write,
        plain: impl Display,
        fields: impl FnOnce() -> Value,
    ) -> io::Result<()> {
        self.write_row(out, plain, &[], fields)
    }

    /// Same as [`row`](Self::row), with `input_fields` after the columns from `get_columns`.
    pub fn write_row(
        &self,
        out: &mut impl Write,
        plain: impl Display,
        input_fields: &[NamedField],
        get_columns: impl FnOnce() -> Value,
    ) -> io::Result<()> {
        if !self.format.has_columns() {
            return writeln!(out, "{plain}");
        }
        let mut values = get_columns();
        let (is_listed, is_added) = (self.columns.contains(&"box"), self.added_box.get().is_some());
        // A row of CSV with no column for its boxes keeps the note beside each board.
        let is_moved =
            (is_listed || is_added || self.format == Format::Json) && move_box(&mut values);
        let columns =
            self.columns.iter().chain((is_added || is_moved && !is_listed).then_some(&"box"));
        if self.format == Format::Json {
            let members = columns.map(|&column| format!("\"{column}\":{}", values[column]));
            let input_members = input_fields
                .iter()
                .map(|(name, field)| format!("{}:{}", json!(name), format_json(field)));
            return writeln!(out, "{{{}}}", members.chain(input_members).join(","));
        }
        let input_cells =
            self.field_columns.get().map(|it| it.format_row(input_fields)).transpose()?;
        let cells = columns.map(|&column| cell_text(&values[column]));
        write_csv_row(out, cells.chain(input_cells.into_iter().flatten()))
    }

    /// Writes the answer for a puzzle that has nothing to show but a `status`, such as `timeout`.
    pub fn status(
        &self,
        out: &mut impl Write,
        record: Option<&Record>,
        status: &str,
    ) -> io::Result<()> {
        if !self.format.has_columns() {
            return out.write_all(status.as_bytes()).and_then(|()| out.write_all(b"\n"));
        }
        self.row(out, status, || {
            let puzzle = record.map(|record| self.puzzle(&record.puzzle));
            json!({ "id": record.and_then(|record| self.id(record)), "puzzle": puzzle, "status": status })
        })
    }

    /// A user's `text`, which in CSV must not run as a spreadsheet's formula.
    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.format == Format::Csv { spreadsheet_safe(text) } else { text.into() }
    }

    /// The id that `record` has in its file.
    pub fn id<'a>(&self, record: &'a Record) -> Option<Cow<'a, str>> {
        record.id.as_deref().map(|id| self.text(id))
    }

    /// `grid` as it stands in the output: on one line, or drawn with a blank line after it. A
    /// line cannot show unusual boxes, so their size follows it as a note: `2..6.5… 3x2`.
    pub fn board(&self, grid: &Grid) -> String {
        match self.format {
            Format::Grid => format!("{}\n", self.symbols.grid(grid).trim_end()),
            Format::Svg => self.draw_svg(&grid.clone().into(), None),
            _ => with_boxes(self.symbols.line(grid), grid.shape()),
        }
    }

    /// The same for a `puzzle` that may have pencil marks or constraints. A text grid cannot show
    /// constraints, so a variant is its constraint string.
    pub fn puzzle(&self, puzzle: &Puzzle) -> String {
        match (puzzle.as_classic(), self.format) {
            (Some(grid), _) => self.board(grid),
            (None, Format::Svg) => self.draw_svg(puzzle, None),
            (None, Format::Grid) if puzzle.is_variant() => self.line(puzzle) + "\n",
            (None, Format::Grid) => {
                self.symbols.marks_grid(puzzle).unwrap_or_else(|| self.line(puzzle)) + "\n"
            }
            // The label of a `Pair` is the user's text.
            (None, _) => self.text(&self.line(puzzle)).into_owned(),
        }
    }

    /// The same for a `solution` of `puzzle`.
    pub fn format_solution(&self, puzzle: &Puzzle, solution: &Grid) -> String {
        match self.format {
            Format::Svg => self.draw_svg(puzzle, Some(solution)),
            Format::Grid if !puzzle.has_boxes() => {
                let symbols = Vec::from_iter(self.symbols.line(solution).chars());
                symbols
                    .chunks(solution.shape().side())
                    .map(|row| row.iter().join(" ") + "\n")
                    .collect()
            }
            _ => self.board(solution),
        }
    }

    fn draw_svg(&self, puzzle: &Puzzle, solution: Option<&Grid>) -> String {
        draw_puzzle(puzzle, solution, |digit| self.symbols.symbol(digit))
    }

    /// `puzzle` on one line, whatever the format.
    pub fn line(&self, puzzle: &Puzzle) -> String {
        with_boxes(self.symbols.puzzle_line(puzzle), puzzle.shape())
    }
}

/// Appends the box size of `shape` to `line`, unless it is the default.
fn with_boxes(line: String, shape: Shape) -> String {
    if shape.has_default_boxes() { line } else { line + " " + &shape.box_size() }
}

/// Moves the note beside the boards in `fields` to the key `box`. False if they have none.
fn move_box(fields: &mut Value) -> bool {
    let mut is_moved = false;
    for key in BOARDS {
        if let Some((board, size)) = fields[key].as_str().and_then(|text| text.rsplit_once(' '))
            && size.parse::<Shape>().is_ok()
        {
            (fields[key], fields["box"]) = (json!(board), json!(size));
            is_moved = true;
        }
    }
    is_moved
}

fn write_csv_row<'a>(
    out: &mut impl Write,
    mut cells: impl Iterator<Item = Cow<'a, str>>,
) -> io::Result<()> {
    let mut line = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    cells.try_for_each(|cell| line.write_field(&*cell))?;
    line.write_record(None::<&str>)?;
    out.write_all(&line.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// `value` as a CSV cell, which is empty for null.
fn cell_text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}
