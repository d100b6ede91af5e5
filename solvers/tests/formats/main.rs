//! The reader, on every format and on files that are damaged, odd or huge.

mod accounting;
mod archives;
mod cases;
mod cells;
mod data;
mod documents;
mod encodings;
mod grading;
mod grids;
mod layouts;
mod lists;
mod marks;
mod prompts;
mod properties;
mod refusals;
mod roles;
mod rules;
mod solutions;
mod streams;
mod structured;
mod tables;
mod variants;

use std::io::{Cursor, Write};

use sudoku_solvers::Grid;
use sudoku_solvers::formats::{ReadError, ReadOptions, Reader, Record, Wanted};
use zip::write::SimpleFileOptions;

/// Two puzzles and their solutions.
const A: &str = ".3..958..7..1.8.3.2.83...6..9.8...1...7......81.........37..15.1........6.5....87";
const B: &str = ".2.............65...6..4..9....91.7596.7.52.4...2...6..47.2......3.16...15.......";
const SOLVED_A: &str =
    "431695872769128435258374961592846713347951628816237549983762154174583296625419387";
const SOLVED_B: &str =
    "529167483418932657376854129234691875961785234785243961647329518893516742152478396";

fn grid(line: &str) -> Grid {
    line.parse().unwrap()
}

fn annotated() -> ReadOptions {
    ReadOptions { wanted: Wanted::Everything, ..ReadOptions::default() }
}

fn marking() -> ReadOptions {
    ReadOptions { wanted: Wanted::Answers, ..ReadOptions::default() }
}

fn with_boxes(boxes: &str) -> ReadOptions {
    ReadOptions { shape: Some(boxes.parse().unwrap()), ..ReadOptions::default() }
}

/// All that the reader makes of `file`, which errors call `f`.
fn read(file: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<Result<Record, ReadError>> {
    match Reader::from_stream("f", Cursor::new(file.as_ref().to_vec()), options) {
        Ok(reader) => reader.collect(),
        Err(error) => vec![Err(error)],
    }
}

/// The records of a file that must have no error.
#[track_caller]
fn records(file: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<Record> {
    read(file, options).into_iter().collect::<Result<_, _>>().unwrap()
}

/// Asserts what `file` gives, in order: a puzzle on one line, or the start of an error. A fatal
/// error has `!` in front.
#[track_caller]
fn expect_with(file: impl AsRef<[u8]>, options: &ReadOptions, expected: &[&str]) {
    let show = |found: Result<Record, ReadError>| match found {
        Ok(record) => record.puzzle.to_string(),
        Err(error) => format!("{}{error}", if error.is_fatal() { "!" } else { "" }),
    };
    let found: Vec<String> = read(&file, options).into_iter().map(show).collect();
    let agree = |(found, expected): (&String, &&str)| match expected.contains(':') {
        true => found.starts_with(expected),
        false => found == expected,
    };
    let text = String::from_utf8_lossy(&file.as_ref()[..file.as_ref().len().min(2000)]);
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(agree),
        "found {found:#?}\nexpected {expected:#?}\nin\n{text}"
    );
}

#[track_caller]
fn expect(file: impl AsRef<[u8]>, expected: &[&str]) {
    expect_with(file, &ReadOptions::default(), expected);
}

/// The rows of the one-line grid `line`, with `between` between the cells.
fn rows(line: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = line.chars().map(String::from).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(between)).collect()
}

fn gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(content.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn zip_as(members: &[(&str, &[u8])], options: SimpleFileOptions) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, options).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    zip_as(members, SimpleFileOptions::default())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}
