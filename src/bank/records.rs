//! A bank read like any other puzzle file.

use std::io::{self, BufRead, IsTerminal};
use std::path::Path;

use anyhow::{bail, ensure};
use serde_json::{Value, json};
use sudoku_solvers::formats::{
    Field, FieldContent, ReadError, ReadOptions, Record, Symbols, Wanted,
};
use sudoku_solvers::rate::Ser;
use tempfile::{NamedTempFile, TempPath};

use super::identity::{MAGIC, is_database};
use super::{Bank, Entry, Filter, Row};

const SER: &str = "ser";
const SOURCE_RATING: &str = "source_rating";

/// The puzzles of a bank in the order of their ids, which stand in for line numbers.
pub struct BankRecords {
    rows: Box<dyn Iterator<Item = anyhow::Result<Row>> + Send>,
    /// The one column that all ratings come from, or `None` if only puzzles are wanted.
    rating_column: Option<&'static str>,
    /// The alphabet of [`Record::fields`], or `None` if they are not requested.
    field_symbols: Option<Symbols>,
    file: Database,
}

impl BankRecords {
    /// Opens `operand` if its content is a database. A shape in `options` selects the puzzles that
    /// have it.
    pub fn recognise(operand: &Path, options: &ReadOptions) -> Result<Option<Self>, ReadError> {
        let open = |file: Database| {
            let bank = Bank::open(file.path())?;
            if let Some(rule) = options.global_rules.first() {
                bail!("a bank holds classic puzzles, so the rule `{rule}` cannot be added to them");
            }
            let rating_column = choose_columns(&bank, options)?;
            let mut rows = bank.rows(Filter::of_shape(options.shape))?.peekable();
            let which = if options.shape.is_some() { " with those boxes" } else { "" };
            ensure!(rows.peek().is_some(), "there is no puzzle{which} in it");
            let field_symbols =
                options.keep_fields.then(|| options.symbols.clone().unwrap_or_default());
            Ok(BankRecords { rows: Box::new(rows), rating_column, field_symbols, file })
        };
        let Some(file) = Database::recognise(operand)? else { return Ok(None) };
        let name = file.name.clone();
        open(file).map(Some).map_err(|error| unusable(&name, &error))
    }

    /// The file that is being read, which for standard input is a copy.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// The rows whole, with both ratings and their origins.
    pub fn entries(&mut self) -> impl Iterator<Item = Result<(u64, Entry), ReadError>> {
        self.rows.by_ref().map(|row| flatten(&self.file.name, row))
    }

    /// The column that ratings are read from.
    pub fn rating_column(&self) -> Option<&str> {
        self.rating_column
    }

    fn record(&self, id: u64, entry: Entry) -> Record {
        let fields = self.field_symbols.as_ref().map(|symbols| list_fields(id, &entry, symbols));
        let fields = fields.unwrap_or_default();
        let Entry { puzzle, solution, ser, source_rating, .. } = entry;
        let Some(column) = self.rating_column else {
            return Record { fields, ..Record::new(id, puzzle) };
        };
        let rating = if column == SER { ser.map(Ser::as_f64) } else { source_rating };
        Record {
            solution: Some(solution),
            id: Some(id.to_string()),
            rating,
            fields,
            ..Record::new(id, puzzle)
        }
    }
}

/// Returns the columns that `bank export` writes for `entry`, other than the puzzle and its boxes.
fn list_fields(id: u64, entry: &Entry, symbols: &Symbols) -> Box<[Field]> {
    let columns = [
        ("id", json!(id), FieldContent::Id),
        ("solution", json!(symbols.line(&entry.solution)), FieldContent::Solution),
        ("clues", json!(entry.puzzle.clues()), FieldContent::Metadata),
        (SER, json!(entry.ser.map(Ser::as_f64)), FieldContent::Metadata),
        ("tier", json!(entry.ser.map(|ser| ser.tier().name())), FieldContent::Metadata),
        (SOURCE_RATING, json!(entry.source_rating), FieldContent::Metadata),
        ("source_id", json!(entry.source_id), FieldContent::Metadata),
        ("origin", json!(*entry.origin), FieldContent::Metadata),
    ];
    let to_field = |(name, value, content): (&str, Value, FieldContent)| match value {
        Value::String(text) => Field { name: name.into(), text, is_json: false, content },
        value => Field { name: name.into(), text: value.to_string(), is_json: true, content },
    };
    columns.map(to_field).into()
}

impl Iterator for BankRecords {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = self.entries().next()?;
        Some(entry.map(|(id, entry)| self.record(id, entry)))
    }
}

/// A row of the bank `name`, or what is wrong in the terms of a puzzle file.
pub fn flatten(name: &str, row: anyhow::Result<Row>) -> Result<(u64, Entry), ReadError> {
    let (id, entry) = row.map_err(|error| unusable(name, &error))?;
    entry.map(|entry| (id, entry)).map_err(|cause| ReadError::bad_record(name, id, cause))
}

/// An SQLite file, ours or not.
struct Database {
    name: String,
    /// SQLite cannot read a stream, so standard input is copied to a temporary file.
    place: Box<dyn AsRef<Path> + Send>,
}

impl Database {
    /// Takes nothing from an operand that is no database.
    fn recognise(operand: &Path) -> Result<Option<Database>, ReadError> {
        if operand != Path::new("-") {
            let (name, place) = (operand.display().to_string(), Box::new(operand.to_owned()));
            return Ok(is_database(operand).then_some(Database { name, place }));
        }
        let name = "standard input".to_owned();
        let copy = spool().map_err(|error| ReadError::unusable(&name, error))?;
        Ok(copy.map(|copy| Database { name, place: Box::new(copy) }))
    }

    fn path(&self) -> &Path {
        (*self.place).as_ref()
    }
}

fn spool() -> io::Result<Option<TempPath>> {
    let mut input = io::stdin().lock();
    if input.is_terminal() || !input.fill_buf()?.starts_with(MAGIC) {
        return Ok(None);
    }
    let mut copy = NamedTempFile::new()?;
    io::copy(&mut input, &mut copy)?;
    Ok(Some(copy.into_temp_path()))
}

/// The column of ratings: the one asked for, or the files' own ratings if there are any.
fn choose_columns(bank: &Bank, options: &ReadOptions) -> anyhow::Result<Option<&'static str>> {
    for (asked, column) in
        [(&options.puzzle_column, "puzzle"), (&options.solution_column, "solution")]
    {
        let is_that = asked.as_deref().is_none_or(|asked| asked == column);
        ensure!(is_that, "a bank keeps its {column}s in the column `{column}`");
    }
    let column = match options.rating_column.as_deref() {
        Some(SER) => SER,
        Some(SOURCE_RATING) => SOURCE_RATING,
        Some(_) => bail!("a bank's columns of ratings are `{SER}` and `{SOURCE_RATING}`"),
        None if options.wanted == Wanted::Everything
            && bank.count(&Filter::source_rated())? > 0 =>
        {
            SOURCE_RATING
        }
        None => SER,
    };
    Ok((options.wanted != Wanted::Puzzles).then_some(column))
}

fn unusable(name: &str, error: &anyhow::Error) -> ReadError {
    ReadError::unusable(name, error.root_cause())
}
