//! Numbered lines with any line ending, with lookahead and in bounded memory.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::ops::Range;

use super::stream::{Source, convert_io_error, open_text};
use crate::formats::error::{ReadError, Result};
use crate::formats::limits::{
    MAX_BYTES_WITHOUT_RECORD, MAX_DOCUMENT_BYTES, MAX_LINE_BYTES, MAX_LINES_WITHOUT_RECORD,
};

const READ_BYTES: usize = 64 << 10;

/// A line without its ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
}

/// The lines of a text. The source is read only if the buffer lacks a requested line.
pub struct Lines {
    /// `None` after the end of the input.
    source: Option<Source>,
    /// Whether a read may wait for a user or another process.
    may_block: bool,
    buffer: Vec<u8>,
    /// The unconsumed bytes of `buffer`. The byte before them ends the previous line.
    unread: Range<usize>,
    /// The ranges in `buffer` of the unconsumed lines that have been found.
    lookahead: VecDeque<Range<usize>>,
    consumed_count: u64,
    max_line_bytes: usize,
    /// The numbers of lines and bytes since the last record.
    since_record: (u64, usize),
    /// Removes what is not content from the ends of each line.
    pub trim: fn(&str) -> &str,
    /// Why the lines ended before the source did.
    pub failure: Option<ReadError>,
}

impl Lines {
    pub fn new(source: Source, may_block: bool) -> Result<Lines> {
        Ok(Lines { source: Some(open_text(source)?), may_block, ..Lines::from_text("") })
    }

    pub fn from_text(text: &str) -> Lines {
        let buffer = [b"\n", text.as_bytes()].concat();
        Lines {
            source: None,
            may_block: false,
            unread: 1..buffer.len(),
            buffer,
            lookahead: VecDeque::new(),
            consumed_count: 0,
            max_line_bytes: MAX_LINE_BYTES,
            since_record: (0, 0),
            trim: |text| text,
            failure: None,
        }
    }

    /// Returns the line that follows the next `index` lines, reading it if necessary.
    #[inline]
    pub fn peek(&mut self, index: usize) -> Option<Line<'_>> {
        while self.lookahead.len() <= index {
            self.find_next_line()?;
        }
        Some(self.get(index))
    }

    /// Returns a line that [`peek`](Self::peek) has found.
    #[inline]
    pub fn get(&self, index: usize) -> Line<'_> {
        let number = self.consumed_count + index as u64 + 1;
        Line { number, text: self.decode(self.lookahead[index].clone()) }
    }

    /// Consumes and returns the next line.
    pub fn next(&mut self) -> Option<Line<'_>> {
        let range = self.lookahead.pop_front().or_else(|| {
            self.find_next_line()?;
            self.lookahead.pop_front()
        })?;
        (self.unread.start, self.consumed_count) = (range.end + 1, self.consumed_count + 1);
        Some(Line { number: self.consumed_count, text: self.decode(range) })
    }

    /// Consumes `count` lines that [`peek`](Self::peek) has found.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        if let Some(last) = self.lookahead.drain(..count).next_back() {
            self.unread.start = last.end + 1;
            self.consumed_count += count as u64;
        }
    }

    /// The buffered bytes from the start of the next line.
    #[inline]
    pub fn get_buffered(&self) -> &[u8] {
        &self.buffer[self.skip_line_feed(self.unread.start)..self.unread.end]
    }

    /// Consumes a line of `length` bytes of [`get_buffered`](Self::get_buffered), and its ending.
    /// Returns its number.
    #[inline]
    pub fn skip_buffered_line(&mut self, length: usize) -> u64 {
        self.unread.start = self.skip_line_feed(self.unread.start) + length + 1;
        self.lookahead.pop_front();
        self.consumed_count += 1;
        self.consumed_count
    }

    /// Whether the next line, or the end of the input, is available without waiting for a user.
    pub fn is_ready(&self) -> bool {
        !self.may_block() || !self.get_buffered().is_empty()
    }

    pub fn may_block(&self) -> bool {
        self.may_block && self.source.is_some()
    }

    /// Restarts the limit on input that has no record.
    pub fn reset_record_limit(&mut self) {
        self.since_record = (0, 0);
    }

    #[inline]
    fn decode(&self, range: Range<usize>) -> &str {
        let text = str::from_utf8(&self.buffer[range]).expect("`decoded` gives UTF-8");
        // Concatenated files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
        (self.trim)(text.trim_start_matches('\u{feff}').trim_end_matches('\x1a'))
    }

    /// Advances `offset`, which follows a line ending, past the line feed of a CRLF.
    #[inline]
    fn skip_line_feed(&self, offset: usize) -> usize {
        offset + usize::from(self.buffer[offset - 1..self.unread.end].starts_with(b"\r\n"))
    }

    /// Adds a line to `lookahead`. Returns `None` at the end of the input or after a failure.
    fn find_next_line(&mut self) -> Option<()> {
        let mut length = 0;
        loop {
            let offset = self.lookahead.back().map_or(self.unread.start, |last| last.end + 1);
            let start = self.skip_line_feed(offset);
            let bytes = &self.buffer[start..self.unread.end];
            // JSON and XML may be all on one line.
            if self.consumed_count == 0 && matches!((offset, bytes), (1, [b'[' | b'{' | b'<', ..]))
            {
                self.max_line_bytes = MAX_DOCUMENT_BYTES;
            }
            let terminator_index = memchr::memchr2(b'\n', b'\r', &bytes[length..]);
            length = terminator_index.map_or(bytes.len(), |index| length + index);
            let result = if length > self.max_line_bytes {
                let size = self.max_line_bytes >> 20;
                Err(io::Error::other(format!("the line is longer than the limit of {size} MiB")))
            } else if terminator_index.is_some() {
                match self.count_line(length) {
                    Ok(()) => break self.lookahead.push_back(start..start + length),
                    error => error,
                }
            } else if self.source.is_some() {
                self.read_source()
            } else if length > 0 {
                self.buffer.insert(self.unread.end, b'\n');
                self.unread.end += 1;
                Ok(())
            } else {
                return None;
            };
            if let Err(error) = result {
                let number = self.consumed_count + self.lookahead.len() as u64 + 1;
                self.failure = Some(convert_io_error(error).with_line(number));
                self.unread.end = self.lookahead.back().map_or(self.unread.start, |it| it.end + 1);
                self.source = None;
                return None;
            }
        }
        Some(())
    }

    fn count_line(&mut self, length: usize) -> io::Result<()> {
        let (line_count, byte_count) = &mut self.since_record;
        (*line_count, *byte_count) = (*line_count + 1, *byte_count + length);
        if *line_count <= MAX_LINES_WITHOUT_RECORD && *byte_count <= MAX_BYTES_WITHOUT_RECORD {
            return Ok(());
        }
        let size = MAX_BYTES_WITHOUT_RECORD >> 20;
        Err(io::Error::other(format!(
            "no puzzle within the limit of {MAX_LINES_WITHOUT_RECORD} lines or {size} MiB"
        )))
    }

    /// Discards the consumed bytes, and appends the result of one read.
    fn read_source(&mut self) -> io::Result<()> {
        let shift = self.unread.start - 1;
        if shift > 0 {
            self.buffer.copy_within(shift..self.unread.end, 0);
            for range in self.lookahead.iter_mut().chain([&mut self.unread]) {
                *range = range.start - shift..range.end - shift;
            }
        }
        let end = self.unread.end;
        self.buffer.resize(self.buffer.len().max(end + READ_BYTES), 0);
        let source = self.source.as_mut().expect("the caller has checked for the end");
        match source.read(&mut self.buffer[end..end + READ_BYTES]) {
            Ok(0) => self.source = None,
            Ok(count) => self.unread.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
