//! Any bytes give sound records and clean errors, and each puzzle reads back once written.

#![no_main]

use std::io::Cursor;

use libfuzzer_sys::fuzz_target;
use sudoku_solvers::formats::{ReadError, ReadOptions, Reader, Record, Wanted, spreadsheet_safe};

fn read(file: &[u8], options: &ReadOptions) -> Vec<Result<Record, ReadError>> {
    match Reader::from_stream("file", Cursor::new(file.to_vec()), options) {
        Ok(reader) => reader.collect(),
        Err(error) => vec![Err(error)],
    }
}

/// The options for a file of `length` bytes. Taking no byte for them lets any file be a seed.
fn options(length: usize) -> ReadOptions {
    let mut options = ReadOptions { wanted: Wanted::Everything, ..ReadOptions::default() };
    options.marks = !length.is_multiple_of(3);
    options.variants = options.marks;
    options.keep_fields = length.is_multiple_of(7);
    match length % 10 {
        0 => options.wanted = Wanted::Puzzles,
        1 => options.shape = "2x2".parse().ok(),
        2 => options.symbols = "0123éxabc".parse().ok(),
        3 => options.rating_column = Some("2".to_owned()),
        4 | 5 => options.wanted = Wanted::Answers,
        _ => {}
    }
    options
}

fuzz_target!(|file: &[u8]| {
    let options = options(file.len());
    let found = read(file, &options);
    assert!(!found.is_empty(), "a file gives a record or an error");
    for (index, result) in found.iter().enumerate() {
        match result {
            Ok(record) => check(record, &options),
            Err(error) => {
                assert!(!error.is_fatal() || index + 1 == found.len());
                assert!(!error.to_string().contains(char::is_control), "{error:?}");
            }
        }
    }
});

fn check(record: &Record, options: &ReadOptions) {
    assert_eq!(record.puzzle.validate(), Ok(()));
    assert!(record.rating.is_none_or(f64::is_finite));
    let label = spreadsheet_safe(record.id.as_deref().unwrap_or_default());
    assert_eq!(spreadsheet_safe(&label), label);

    let (puzzle, symbols) = (&record.puzzle, options.symbols.clone().unwrap_or_default());
    let (shape, symbols_option) = (Some(puzzle.shape()), options.symbols.clone());
    let again = ReadOptions { symbols: symbols_option, shape, ..ReadOptions::default() };
    let again = again.with_all_features();
    let drawing = puzzle.as_classic().map(|givens| symbols.grid(givens));
    for text in [symbols.puzzle_line(puzzle)].into_iter().chain(drawing) {
        let puzzles: Vec<_> =
            read(text.as_bytes(), &again).into_iter().map(|it| Ok(it?.puzzle)).collect();
        assert_eq!(puzzles, [Ok::<_, ReadError>(puzzle.clone())], "{text}");
    }
}
