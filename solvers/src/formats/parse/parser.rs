//! The records of one file, from the parser of its format.

use super::csv::CsvParser;
use super::json::JsonParser;
use super::text::TextParser;
use super::xml::XmlParser;
use crate::formats::container::{Lines, Source};
use crate::formats::context::Context;
use crate::formats::detect::{Layout, detect_layout};
use crate::formats::error::{ReadError, Result, quote};
use crate::formats::options::ReadOptions;
use crate::formats::record::Record;
use crate::formats::select::{check_title, finish_record};
use crate::{Grid, Shape};

pub struct Parser {
    format: Format,
    context: Context,
}

enum Format {
    Text(Lines, Box<TextParser>),
    Csv(Lines, Box<CsvParser>),
    Json(Lines, Box<JsonParser>),
    Xml(Box<XmlParser>),
}

impl Parser {
    /// Reads as much of `source` as detection needs. `may_block` is false for a regular file.
    pub fn new(source: Source, may_block: bool, options: &ReadOptions) -> Result<Parser> {
        let (mut context, mut lines) = (Context::new(options)?, Lines::new(source, may_block)?);
        // Text that seems malformed may be text whose source has failed.
        let layout =
            detect_layout(&mut lines, &context).map_err(|it| lines.failure.take().unwrap_or(it))?;
        let format = match layout {
            Layout::Text(header_end) => {
                let parser = TextParser::new(&mut lines, header_end, &mut context)?;
                Format::Text(lines, Box::new(parser))
            }
            Layout::Csv(layout) => {
                let parser = CsvParser::new(&mut lines, layout, &mut context)?;
                Format::Csv(lines, Box::new(parser))
            }
            Layout::Json => {
                let parser = JsonParser::new(&mut lines, &mut context);
                let parser = parser.map_err(|error| lines.failure.take().unwrap_or(error))?;
                Format::Json(lines, Box::new(parser))
            }
            Layout::Xml => match options.get_columns().into_iter().flatten().next() {
                Some(column) => {
                    return Err(ReadError::fatal(format!("XML has no column {}", quote(column))));
                }
                None => Format::Xml(Box::new(XmlParser::new(lines))),
            },
        };
        Ok(Parser { format, context })
    }

    pub fn get_rating_column(&self) -> Option<&str> {
        match &self.format {
            Format::Csv(_, parser) => parser.get_rating_column(),
            Format::Json(_, parser) => parser.get_rating_column(),
            Format::Text(..) | Format::Xml(_) => None,
        }
    }

    /// The fast path: returns the next line's number and givens, if those are all of its record.
    #[inline]
    pub fn next_plain(&mut self) -> Option<(u64, Grid)> {
        self.context.allows_fast_path().then_some(())?;
        let record = match &mut self.format {
            Format::Text(lines, parser) => parser.next_plain(lines, &self.context)?,
            Format::Csv(lines, parser) => parser.next_plain(lines, &self.context)?,
            _ => return None,
        };
        self.context.previous_shape = Some(Shape::CLASSIC);
        Some(record)
    }

    /// Returns the next record. The result is `None` at once if the file has none.
    pub fn next_record(&mut self) -> Option<Result<Record>> {
        let context = &mut self.context;
        let (result, lines) = match &mut self.format {
            Format::Text(lines, parser) => (parser.next_record(lines, context), lines),
            Format::Csv(lines, parser) => (parser.next_record(lines, context), lines),
            Format::Json(lines, parser) => (parser.next_record(lines, context), lines),
            Format::Xml(parser) => (parser.next_record(context), parser.get_lines()),
        };
        lines.reset_record_limit();
        match result {
            Some(Ok(mut record)) => Some(match finish_record(&mut record, context) {
                Ok(()) => Ok(record),
                Err(error) => {
                    let prefix = record.item.map(|item| format!("{item}: ")).unwrap_or_default();
                    Err(error.with_prefix(&prefix).with_line(record.line))
                }
            }),
            Some(Err(error)) => {
                Some(Err(lines.failure.take_if(|_| error.is_fatal()).unwrap_or(error)))
            }
            None => lines.failure.take().or_else(|| check_last_title(context)).map(Err),
        }
    }
}

/// Returns the error for a title that states a rule after the last puzzle.
fn check_last_title(context: &mut Context) -> Option<ReadError> {
    let (line, text) = context.titles.drain(..).next()?;
    let puzzle = Grid::empty(context.previous_shape?).into();
    check_title(&text, &puzzle, context).err().map(|error| error.fatal_if(true).with_line(line))
}
