//! The rows of a table.

use crate::Grid;
use crate::formats::container::{Line, Lines};
use crate::formats::context::Context;
use crate::formats::delimited::{CellColumns, QuoteError, Row, join_quoted_lines, split_row};
use crate::formats::detect::TableLayout;
use crate::formats::error::{ReadError, Result};
use crate::formats::extract::Content;
use crate::formats::metadata::is_inert;
use crate::formats::names::is_statistic;
use crate::formats::notation::{is_comment, is_grid, parse_classic};
use crate::formats::record::Record;
use crate::formats::select::{ColumnUse, Schema, store_title};
use crate::formats::value::Value;

/// The values that the fast path remembers for each column.
const MAX_ACCEPTED_VALUES: usize = 16;

pub struct CsvParser {
    delimiter: u8,
    schema: Schema,
    cell_columns: Option<CellColumns>,
    /// For each column, short values that have left a 9×9 puzzle classic, such as `easy`.
    accepted_values: Vec<Vec<String>>,
}

impl CsvParser {
    /// Consumes the titles and the header.
    pub fn new(lines: &mut Lines, layout: TableLayout, context: &mut Context) -> Result<CsvParser> {
        let TableLayout { delimiter, names, has_header, line_count, first_row, cell_columns } =
            layout;
        for index in 0..line_count - usize::from(has_header) {
            store_title(lines.get(index), context)?;
        }
        let mut schema =
            Schema::new(names, &first_row, Some(delimiter), context).map_err(|error| {
                match has_header {
                    true => error.with_line(lines.get(line_count - 1).number),
                    false => error.with_prefix("the file has no header, and "),
                }
            })?;
        let is_assigned = [Some(schema.puzzle), schema.solution, schema.rating].contains(&Some(0));
        if !has_header
            && !is_assigned
            && !Content::classify(&first_row[0], context.get_notation()).is_grid()
        {
            schema.id = Some(0);
        }
        lines.skip(line_count);
        let accepted_values = vec![Vec::new(); schema.names.len()];
        Ok(CsvParser { delimiter, schema, cell_columns, accepted_values })
    }

    pub fn get_rating_column(&self) -> Option<&str> {
        self.schema.rating.map(|index| &*self.schema.names[index])
    }

    /// The fast path: a buffered row without quotes, whose other fields need no parsing.
    #[inline]
    pub fn next_plain(&self, lines: &mut Lines, context: &Context) -> Option<(u64, Grid)> {
        let is_plain = self.delimiter != b' ' && self.cell_columns.is_none();
        let bytes =
            (is_plain && context.options.needs_only_puzzles()).then(|| lines.get_buffered())?;
        let length =
            memchr::memchr3(b'\n', b'\r', b'"', bytes).filter(|&end| bytes[end] != b'"')?;
        let (mut rest, mut puzzle, mut solution) = (&bytes[..length], None, None);
        for (column_use, accepted) in self.schema.uses.iter().zip(&self.accepted_values) {
            // A scan of a few bytes is faster than memchr, which is faster for a grid.
            let end = rest.iter().take(8).position(|&byte| byte == self.delimiter);
            let end = end.or_else(|| memchr::memchr(self.delimiter, rest)).unwrap_or(rest.len());
            let field = &rest[..end];
            rest = rest.get(end + 1..).unwrap_or_default();
            match column_use {
                ColumnUse::Puzzle => puzzle = Some(field.as_array::<81>()?),
                ColumnUse::Unchecked => {}
                ColumnUse::Metadata(_) if is_inert(field, 81) => {}
                ColumnUse::Metadata(_) if solution.is_none() && field.len() == 81 => {
                    solution = Some(field)
                }
                _ => accepted.iter().any(|value| value.as_bytes() == field).then_some(())?,
            }
        }
        let puzzle = puzzle.filter(|_| rest.is_empty())?;
        // A full grid may be a solution that a missing field has shifted.
        puzzle.iter().any(|&byte| byte < b'1').then_some(())?;
        let is_solved_by = |cells: &[u8]| {
            puzzle
                .iter()
                .zip(cells)
                .all(|(given, cell)| *cell > b'0' && (*given <= b'0' || given == cell))
                && parse_classic(cells).is_some()
        };
        let givens = parse_classic(puzzle).filter(|_| solution.is_none_or(is_solved_by))?;
        Some((lines.skip_buffered_line(length), givens))
    }

    pub fn next_record(
        &mut self,
        lines: &mut Lines,
        context: &mut Context,
    ) -> Option<Result<Record>> {
        loop {
            let line = lines.peek(0)?;
            let (number, quote_error) = (
                line.number,
                line.text.contains('"').then(|| split_row(line.text, self.delimiter).err()),
            );
            let joined = quote_error.flatten().and_then(|_| self.join_lines(lines, context));
            let (line, line_count) = (lines.get(0), joined.as_ref().map_or(1, |joined| joined.1));
            let row =
                split_row(joined.as_ref().map_or(line.text, |joined| &joined.0), self.delimiter);
            let result = row
                .as_ref()
                .map_err(ReadError::invalid)
                .and_then(|row| self.read_row(row, context));
            let result = match result {
                Err(_) if self.is_padding(line.text, row.as_ref().ok(), context) => {
                    self.read_padding(line, context).err().map(Err)
                }
                result => Some(result),
            };
            drop(row);
            lines.skip(line_count);
            if let Some(result) = result {
                return Some(
                    result
                        .map(|record| Record { line: number, ..record })
                        .map_err(|it| it.with_line(number)),
                );
            }
        }
    }

    fn read_row(&mut self, row: &Row, context: &mut Context) -> Result<Record> {
        if let Some(columns) = &self.cell_columns {
            return self.schema.read_record(&columns.merge_cells(row)?, context);
        }
        let record = self.schema.read_record(row, context)?;
        if context.options.needs_only_puzzles()
            && record.puzzle.as_classic().is_some_and(|it| it.shape().side() == 9)
        {
            let columns = self.accepted_values.iter_mut().zip(row).zip(&self.schema.uses);
            for ((accepted, Value { text, .. }), _) in
                columns.filter(|it| it.0.1.text.len() < 81 && *it.1 != ColumnUse::Unchecked)
            {
                if accepted.len() < MAX_ACCEPTED_VALUES
                    && !accepted.iter().any(|value| value == text)
                {
                    accepted.push(text.to_string());
                }
            }
        }
        Ok(record)
    }

    /// Joins the lines of a row that has a line break in a quoted field, unless that would take in
    /// the next row. Also returns their number.
    fn join_lines(&self, lines: &mut Lines, context: &Context) -> Option<(String, usize)> {
        let start = lines.get(0).text.to_owned();
        // A reply may repeat its own puzzle between commas.
        let is_next_row = |line: &str| {
            let Ok(row) = split_row(line, self.delimiter) else { return false };
            let puzzle =
                row.get(self.schema.puzzle).filter(|_| row.len() == self.schema.names.len());
            puzzle.is_some_and(|it| {
                !start.contains(&*it.text)
                    && Content::classify(it, context.get_notation()).is_open()
            })
        };
        // A file that is truncated inside a field has one invalid record, of any number of lines.
        join_quoted_lines(lines, 0, is_next_row).filter(|(text, _)| {
            split_row(text, self.delimiter).err() != Some(QuoteError::TrailingText)
        })
    }

    /// Whether a line that is no record is empty, a comment, a statistic, a rule or the header
    /// again.
    fn is_padding(&self, line: &str, row: Option<&Row>, context: &Context) -> bool {
        let is_comment = is_comment(line.trim_start());
        let Some(row) = row else { return is_comment };
        let is_rule = |field: &Value| field.text.chars().all(|c| "-:=+,; \t".contains(c));
        let has_grid = || {
            row.get(self.schema.puzzle).is_some_and(|it| is_grid(it.get_text(), &context.symbols))
        };
        // An id may start with `#`.
        (is_comment && (self.schema.puzzle == 0 || !has_grid()))
            || row.iter().all(is_rule)
            || self.is_header(row)
            || matches!(&row[..], [only] if is_statistic(&only.text))
    }

    fn is_header(&self, row: &Row) -> bool {
        let names = self.schema.names.iter().map(|name| name.to_lowercase());
        row.iter().map(|field| field.text.to_lowercase()).eq(names)
    }

    fn read_padding(&self, line: Line, context: &mut Context) -> Result<()> {
        match split_row(line.text, self.delimiter).is_ok_and(|row| self.is_header(&row)) {
            true => Ok(()),
            false => store_title(line, context),
        }
    }
}
