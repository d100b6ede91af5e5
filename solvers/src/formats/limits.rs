//! The limits past which the reader refuses a file. They also apply inside archives.

/// The length of a line, or of a row of CSV.
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;

/// The length of a JSON document, or of a line of JSON or XML.
pub(super) const MAX_DOCUMENT_BYTES: usize = 32 << 20;

/// Consecutive lines with no record: twice the rows of a spreadsheet.
pub(super) const MAX_LINES_WITHOUT_RECORD: u64 = 1 << 21;

/// Consecutive bytes with no record.
pub(super) const MAX_BYTES_WITHOUT_RECORD: usize = 64 << 20;

/// Consecutive invalid records.
pub(super) const MAX_INVALID_RECORDS: u64 = 100_000;

/// The lines that detection reads, and so the lines above a header.
pub(super) const MAX_TITLE_LINES: usize = 1000;

/// The length of a header.
pub(super) const MAX_HEADER_BYTES: usize = 16 << 10;

/// The nesting of XML or JSON.
pub(super) const MAX_DEPTH: usize = 64;

/// The layers of gzip around a file.
pub(super) const MAX_GZIP_LAYERS: usize = 2;

/// The entries of a zip archive.
pub(super) const MAX_ZIP_ENTRIES: usize = 10_000;

/// The size of a zip archive from a pipe, which is copied to a temporary file.
pub(super) const MAX_PIPED_ZIP_BYTES: u64 = 4 << 30;
