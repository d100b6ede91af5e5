//! Splitting a file into JSON documents, and validating each.

use std::collections::VecDeque;

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::document::DocumentReader;
use crate::formats::container::Lines;
use crate::formats::context::Context;
use crate::formats::error::{ReadError, Result};
use crate::formats::limits::{MAX_DEPTH, MAX_DOCUMENT_BYTES, MAX_TITLE_LINES};
use crate::formats::notation::{completes, is_comment, is_full, is_map};
use crate::formats::record::{FieldContent, Record};
use crate::formats::select::store_title;

#[derive(Default)]
pub struct JsonParser {
    /// The values that start on one line.
    document: String,
    reader: DocumentReader,
    /// Records that have been read ahead.
    pending: VecDeque<Result<Record>>,
}

impl JsonParser {
    /// Reads as far as the first grid, so that a file with none is one error.
    pub fn new(lines: &mut Lines, context: &mut Context) -> Result<JsonParser> {
        let mut parser = JsonParser::default();
        // The first object may omit a key that later ones have.
        for name in context.options.get_columns().into_iter().skip(1).flatten() {
            let key = format!("\"{name}\"");
            if (0..MAX_TITLE_LINES)
                .map_while(|it| Some(lines.peek(it)?.text.contains(&key)))
                .any(|it| it)
            {
                parser.reader.objects.optional_keys.push(name.to_owned());
            }
        }
        let mut syntax_error = None;
        while !parser.reader.has_grid && parser.pending.len() < MAX_TITLE_LINES {
            let was_open = !parser.document.is_empty();
            match parser.find_record(lines, context) {
                Some(Err(error)) if error.is_fatal() => return Err(error),
                Some(result) => {
                    if !was_open && parser.document.is_empty() && parser.pending.is_empty() {
                        syntax_error = result.clone().err();
                    }
                    parser.pending.push_back(result);
                }
                None => {
                    parser.pending.clear();
                    return syntax_error.map_or(Ok(parser), |error| Err(error.fatal_if(true)));
                }
            }
        }
        Ok(parser)
    }

    pub fn get_rating_column(&self) -> Option<&str> {
        self.reader.objects.rating_key.as_deref()
    }

    /// Returns the next record. A full grid that completes it and follows it in its document is its
    /// solution.
    #[inline]
    pub fn next_record(
        &mut self,
        lines: &mut Lines,
        context: &mut Context,
    ) -> Option<Result<Record>> {
        let mut result = self.pending.pop_front().or_else(|| self.find_record(lines, context))?;
        if let Ok(record) = &mut result
            && self.pending.is_empty()
            && record.solution.is_none()
            && !is_full(record.puzzle.givens())
            && let Some(next) = self.reader.next_record(&self.document, context)
        {
            match next.as_ref().ok().and_then(|next| next.puzzle.as_classic()) {
                Some(grid) if is_map(grid.values()) => {
                    let problem = "the next item is a second grid, such as a map of regions";
                    result = Err(ReadError::invalid(problem).with_line(record.line));
                    self.pending.push_back(next);
                }
                Some(grid) if is_full(grid) && completes(grid, record.puzzle.givens()) => {
                    if context.options.keep_fields {
                        record.push_field(
                            "solution",
                            &context.symbols.line(grid),
                            FieldContent::Solution,
                        );
                    }
                    let (source, solution) =
                        (|| "the next item".to_owned(), Ok(Some(grid.clone())));
                    return Some(
                        record.set_solution(source, solution, context.options.wanted).and(result),
                    );
                }
                _ => self.pending.push_back(next),
            }
        }
        Some(result)
    }

    fn find_record(&mut self, lines: &mut Lines, context: &mut Context) -> Option<Result<Record>> {
        loop {
            if let Some(result) = self.reader.next_record(&self.document, context) {
                return Some(result);
            }
            match self.read_document(lines, context)? {
                Ok(line) => self.reader.open(&self.document, line),
                Err(error) => {
                    self.document.clear();
                    return Some(Err(error));
                }
            }
        }
    }

    /// Reads the values that start on the next line into `document`, and returns that line's
    /// number.
    fn read_document(&mut self, lines: &mut Lines, context: &mut Context) -> Option<Result<u64>> {
        let document = &mut self.document;
        let number = loop {
            let line = lines.next()?;
            if !line.text.trim().is_empty() && !is_comment(line.text.trim_start()) {
                line.text.clone_into(document);
                break line.number;
            } else if let Err(error) = store_title(line, context) {
                return Some(Err(error));
            }
        };
        // In JSON Lines, a truncated line has another object below it.
        let may_be_truncated = document.starts_with('{') && !document.ends_with(['[', ',']);
        let mut continues =
            || lines.peek(0).is_some_and(|next| !(may_be_truncated && next.text.starts_with('{')));
        let result = match validate(document) {
            Err(error) if error.is_eof() && continues() => {
                read_remaining_lines(lines, number, document)
            }
            result => result.map_err(|_| ReadError::invalid("the line is not one JSON object")),
        };
        Some(
            result
                .and_then(|()| check_depth(document))
                .map(|()| number)
                .map_err(|it| it.with_line(number)),
        )
    }
}

/// Appends the lines of a `document` that starts on the line `start`, and validates it.
fn read_remaining_lines(lines: &mut Lines, start: u64, document: &mut String) -> Result<()> {
    // The limit on a document applies here instead of that on lines with no record.
    while let Some(line) = (lines.reset_record_limit(), lines.next()).1 {
        let text = line.text.trim_ascii();
        document.extend(["\n", if is_comment(text) { "" } else { text }]);
        if document.len() > MAX_DOCUMENT_BYTES {
            return Err(ReadError::fatal(format!(
                "the JSON is over the limit of {} MiB",
                MAX_DOCUMENT_BYTES >> 20
            )));
        }
        // A typed document is answered at the empty line below it, not at the end of the input.
        if text.is_empty()
            && line.number < start + 100
            && !validate(document).is_err_and(|it| it.is_eof())
        {
            break;
        }
    }
    validate(document)
        .map_err(|error| ReadError::fatal(format!("the JSON that starts here is broken: {error}")))
}

/// Checks that `text` is JSON, after replacing Python's `NaN` with `null`.
fn validate(text: &mut String) -> serde_json::Result<()> {
    let parse = |text: &str| {
        Deserializer::from_str(text).into_iter::<IgnoredAny>().try_for_each(|it| it.map(drop))
    };
    parse(text).or_else(|error| match text.contains("NaN") && !error.is_eof() {
        true => {
            *text = text.replace("NaN", "null");
            parse(text)
        }
        false => Err(error),
    })
}

/// Rejects deep nesting, because each level is scanned again for every level around it.
fn check_depth(text: &str) -> Result<()> {
    let count = |bracket| memchr::memchr_iter(bracket, text.as_bytes()).count();
    if count(b'[') + count(b'{') <= MAX_DEPTH {
        return Ok(());
    }
    let (mut bytes, mut depth, mut is_in_string) = (text.bytes(), 0, false);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            b'[' | b'{' if !is_in_string => depth += 1,
            b']' | b'}' if !is_in_string => depth -= 1,
            _ => continue,
        }
        if depth > MAX_DEPTH {
            return Err(ReadError::fatal(format!("the JSON nests over {MAX_DEPTH} deep")));
        }
    }
    Ok(())
}
