//! A CSV file as a choice of columns, written and read a row at a time.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use csv::StringRecord;
use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sudoku_solvers::formats::decoded;

use super::case::Case;
use super::folder::Folder;
use super::measurement::Measurement;
use super::output::Output;
use crate::common::files::{cannot_read, cannot_write};

/// A file that lacks its column for one of these fields is refused. Any other may be absent.
const REQUIRED: [&str; 8] =
    ["case", "size", "given_percent", "solver", "threads", "repeat", "status", "time_ns"];

/// A file of a run, and its columns.
#[derive(Clone)]
pub struct Table {
    pub name: Cow<'static, str>,
    /// The header. Each column shows the field of its own name, unless it is `column=field`.
    pub columns: &'static str,
}

impl Table {
    pub const fn new(name: &'static str, columns: &'static str) -> Table {
        Table { name: Cow::Borrowed(name), columns }
    }

    /// Each column, with the field that it shows.
    fn fields(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.columns.split(',').map(|column| column.split_once('=').unwrap_or((column, column)))
    }

    pub(super) fn has_field(&self, name: &str) -> bool {
        self.fields().any(|(_, field)| field == name)
    }

    fn header(&self) -> String {
        self.fields().map(|(column, _)| column).join(",") + "\n"
    }

    /// The cells of a `row`, which is a struct or a tuple of structs. A column shows the first
    /// struct's field if several have one of that name.
    pub fn cells(&self, row: impl Serialize) -> anyhow::Result<StringRecord> {
        let row = serde_json::to_value(row)?;
        let parts = row.as_array().map_or(std::slice::from_ref(&row), Vec::as_slice);
        let cell = |(_, field)| match parts.iter().find_map(|part| part.get(field)) {
            Some(Value::Null) => Ok(String::new()),
            Some(Value::String(text)) => Ok(text.clone()),
            Some(value) => Ok(value.to_string()),
            None => Err(anyhow!("the rows of {} have no field `{field}`", self.name)),
        };
        self.fields().map(cell).collect()
    }

    /// Starts the file afresh.
    pub fn create(&self, output: &Output) -> anyhow::Result<Writer> {
        output.write(&self.name, &self.header())?;
        self.append(output)
    }

    /// Adds to the end of the file.
    pub fn append(&self, output: &Output) -> anyhow::Result<Writer> {
        let path = output.claim(&self.name)?;
        let file = File::options().append(true).open(&path).with_context(|| cannot_write(&path))?;
        Ok(Writer { table: self.clone(), path, out: csv::Writer::from_writer(file) })
    }

    /// Replaces the file with `rows`, or removes it if the run has no such table.
    pub fn save(
        &self,
        output: &Output,
        rows: Option<impl IntoIterator<Item: Serialize>>,
    ) -> anyhow::Result<()> {
        match rows {
            Some(rows) => output.write(&self.name, &self.text(rows)?),
            None => output.remove(&self.name),
        }
    }

    /// The whole file that has these `rows`.
    pub fn text(&self, rows: impl IntoIterator<Item: Serialize>) -> anyhow::Result<String> {
        let mut out = csv::Writer::from_writer(self.header().into_bytes());
        for row in rows {
            out.write_record(&self.cells(row)?)?;
        }
        Ok(String::from_utf8(out.into_inner()?)?)
    }

    pub fn is_in(&self, folder: &Folder) -> bool {
        folder.path(&self.name).exists()
    }

    /// Opens the file in `folder`. Its columns may be in any order, and others are ignored.
    pub fn read(&self, folder: &Folder) -> anyhow::Result<Reader> {
        let path = folder.path(&self.name);
        let open = || {
            let text: Box<dyn Read> = Box::new(decoded(File::open(&path)?));
            let mut builder = csv::ReaderBuilder::new();
            let mut records = builder.flexible(true).trim(csv::Trim::All).from_reader(text);
            let header: StringRecord = records.headers()?.iter().map(str::to_lowercase).collect();
            check_separator(&header)?;
            anyhow::Ok((records, header))
        };
        let (records, header) = open().with_context(|| cannot_read(&path))?;
        let field = |name| self.fields().find(|&(column, _)| column == name).unwrap_or_default().1;
        let fields = header.iter().map(field).collect();
        let (table, record) = (self.clone(), StringRecord::new());
        let reader = Reader { table, path, records, header, fields, record, seen: None };
        REQUIRED.into_iter().try_for_each(|field| reader.require(field))?;
        Ok(reader)
    }
}

/// A spreadsheet that saves another separator also changes decimal points and rounds long numbers,
/// so such a file is refused.
fn check_separator(header: &StringRecord) -> anyhow::Result<()> {
    ensure!(!header.is_empty(), "it is empty");
    for (separator, name) in [(';', "semicolons (`;`)"), ('\t', "tabs"), ('|', "bars (`|`)")] {
        let is_used = header.len() == 1 && header[0].contains(separator);
        ensure!(!is_used, "its columns are separated by {name}; the separator must be a comma");
    }
    Ok(())
}

/// A table being written.
pub struct Writer {
    table: Table,
    path: PathBuf,
    out: csv::Writer<File>,
}

impl Writer {
    pub fn write(&mut self, row: impl Serialize) -> anyhow::Result<()> {
        self.out.write_record(&self.table.cells(row)?).with_context(|| cannot_write(&self.path))
    }

    /// Hands the rows so far to the system, after which no kill can lose them.
    pub fn flush(&mut self) -> anyhow::Result<()> {
        self.out.flush().with_context(|| cannot_write(&self.path))
    }

    /// Waits until every row is on the disk.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        self.out.get_ref().sync_data().with_context(|| cannot_write(&self.path))
    }
}

/// The rows of a measured table, read as they are asked for.
pub struct Reader {
    table: Table,
    path: PathBuf,
    records: csv::Reader<Box<dyn Read>>,
    header: StringRecord,
    /// The field for each column of the `header`, or nothing for a column that is not ours.
    fields: StringRecord,
    record: StringRecord,
    /// The hashes of the rows so far, if repeats are refused.
    seen: Option<HashSet<u64>>,
}

impl Reader {
    /// This reader, with an error for any row that is there twice.
    pub fn refusing_repeats(self) -> Reader {
        Reader { seen: Some(HashSet::new()), ..self }
    }

    /// Fails if the table should have a column for `field`, and the file lacks it.
    pub fn require(&self, field: &str) -> anyhow::Result<()> {
        match self.table.fields().find(|&(_, shown)| shown == field) {
            Some((column, _)) if !self.fields.iter().contains(field) => {
                Err(anyhow!("it has no column `{column}`").context(cannot_read(&self.path)))
            }
            _ => Ok(()),
        }
    }

    /// The cells of the row that was read last.
    pub fn cells(&self) -> &StringRecord {
        &self.record
    }

    /// The line of the row that was read last.
    pub fn line(&self) -> u64 {
        self.record.position().map_or(1, csv::Position::line)
    }

    fn is_repeat(&mut self) -> bool {
        let hash =
            || BuildHasherDefault::<DefaultHasher>::new().hash_one(Vec::from_iter(&self.record));
        self.seen.as_mut().is_some_and(|seen| !seen.insert(hash()))
    }

    fn row(&mut self) -> anyhow::Result<(Case, Measurement)> {
        let (line, cells, columns) = (self.line(), self.record.len(), self.header.len());
        ensure!(!self.is_repeat(), "the row on line {line} is there twice");
        ensure!(cells == columns, "line {line} has {cells} cells, and the header {columns}");
        Ok((self.parse()?, self.parse()?))
    }

    fn parse<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        self.record.deserialize(Some(&self.fields)).map_err(|error| self.explain::<T>(error))
    }

    /// Names the column at fault. serde does not, so the cells are read again one by one.
    fn explain<T: DeserializeOwned>(&self, error: csv::Error) -> anyhow::Error {
        let line = self.line();
        for (column, field, cell) in itertools::izip!(&self.header, &self.fields, &self.record) {
            let [header, record] = [field, cell].map(|text| StringRecord::from_iter([text]));
            let Err(error) = record.deserialize::<T>(Some(&header)) else { continue };
            let csv::ErrorKind::Deserialize { err, .. } = error.kind() else { break };
            let cause = err.kind().to_string().replace("variant", column);
            return match cell {
                "" => anyhow!("line {line} has no {column}"),
                _ => anyhow!("the {column} on line {line} is `{cell}`: {cause}"),
            };
        }
        error.into()
    }
}

impl Iterator for Reader {
    type Item = anyhow::Result<(Case, Measurement)>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = loop {
            match self.records.read_record(&mut self.record) {
                Ok(false) => return None,
                Ok(true) if self.record.iter().all(str::is_empty) => {}
                Ok(true) => break self.row(),
                Err(error) => break Err(error.into()),
            }
        };
        Some(row.with_context(|| cannot_read(&self.path)))
    }
}
