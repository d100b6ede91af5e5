//! What is written is read back, and nothing makes the reader panic.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rand::RngExt;
use sudoku_solvers::formats::Symbols;
use sudoku_solvers::{Shape, Transform, random};

use super::*;

/// A few puzzles of one size, each with its solution.
fn puzzles() -> impl Strategy<Value = Vec<(Grid, Grid)>> {
    (select(&[4, 6, 8, 9, 9, 9, 12, 16, 25][..]), any::<u64>(), 1..5_u64, 0.2..0.8).prop_map(
        |(side, seed, count, share)| {
            let shape = Shape::with_side(side).unwrap();
            let value = |cell| {
                let (row, column) = shape.position(cell);
                let shift = row % shape.box_rows() * shape.box_columns() + row / shape.box_rows();
                ((shift + column) % side + 1) as u8
            };
            let values: Vec<u8> = shape.cells().map(value).collect();
            let pattern = Grid::from_values(shape, &values).unwrap();
            let make = |stream| {
                let mut rng = random::seeded(seed, stream);
                let solution = Transform::random(shape, &mut rng).apply(&pattern);
                let mut puzzle = solution.clone();
                // The last given stays and the first goes, so that it is neither empty nor full.
                let hidden = shape
                    .cells()
                    .rev()
                    .skip(1)
                    .filter(|it| it.index() == 0 || rng.random_bool(share));
                hidden.for_each(|cell| puzzle.clear(cell));
                (puzzle, solution)
            };
            (0..count).map(make).collect()
        },
    )
}

const FORMATS: usize = 12;

/// `puzzles` in the format numbered `format`, with `blank` for blanks.
fn write(puzzles: &[(Grid, Grid)], format: usize, blank: &str) -> String {
    let record = |(number, (puzzle, solution)): (usize, &(Grid, Grid))| {
        let line = puzzle.to_string().replace('.', blank);
        let numbers = |between: &str| {
            let cell = |&value: &u8| if value == 0 { blank.to_owned() } else { value.to_string() };
            let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(between) + "\n";
            puzzle.values().chunks(puzzle.shape().side()).map(row).collect::<String>()
        };
        match format {
            0 => format!("{line}\n"),
            1 => format!("p{number} {line} 3.4 # note\n"),
            2 => format!("{line},{solution},\n"),
            3 => format!("Grid {number:02}\n{}\n", rows(&line, "").join("\n")),
            4 => format!("{}\n\n", Symbols::default().grid(puzzle)),
            5 => numbers(" ") + "\n",
            6 => numbers(","),
            7 => numbers(" ").replace('\n', " ") + "\n",
            8 => format!("{number},{line},{solution},2.5\n"),
            9 => format!("\"2,5\";\"{solution}\";\"{line}\"\n"),
            10 => format!("{{\"puzzle\": \"{line}\", \"solution\": \"{solution}\"}}\n"),
            _ => format!("<game data='{line}'/>\n"),
        }
    };
    let (top, bottom) = match format {
        8 => ("id,puzzle,solution,difficulty\n", ""),
        9 => ("My puzzles\nRating;Answer;Question\n", ""),
        11 => ("<opensudoku>\n", "</opensudoku>\n"),
        _ => ("", ""),
    };
    format!("{top}{}{bottom}", puzzles.iter().enumerate().map(record).collect::<String>())
}

/// `text` with some line ending, in some encoding, perhaps in an archive.
fn save(text: &str, (ending, encoding, archive): (usize, usize, usize)) -> Vec<u8> {
    let text = text.replace('\n', ["\n", "\r\n", "\r"][ending]);
    let marked = format!("\u{feff}{text}");
    let bytes = match encoding {
        0 => text.into_bytes(),
        1 => marked.into_bytes(),
        2 => utf16(&marked, u16::to_le_bytes),
        _ => utf16(&marked, u16::to_be_bytes),
    };
    match archive {
        0 => gzip(bytes),
        1 => zip(&[("puzzles", &bytes)]),
        _ => bytes,
    }
}

fn files() -> impl Strategy<Value = (Vec<(Grid, Grid)>, usize, Vec<u8>)> {
    let blank = select(&[".", "0", "-", "_", "*", "x"][..]);
    (puzzles(), 0..FORMATS, blank, (0..3_usize, 0..4_usize, 0..5_usize)).prop_map(
        |(puzzles, format, blank, how)| {
            let file = save(&write(&puzzles, format, blank), how);
            (puzzles, format, file)
        },
    )
}

/// A source that gives at most so many bytes at a time.
pub struct Trickle(pub Cursor<Vec<u8>>, pub usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(buffer)
    }
}

/// Asserts what holds for any file at all.
fn survives(file: &[u8], chunk: usize) {
    assert!(!read(file, &marking()).is_empty());
    let found = read(file, &annotated());
    let (_, before) = found.split_last().expect("every file gives a record or an error");
    assert!(before.iter().all(|it| !it.as_ref().is_err_and(ReadError::is_fatal)));
    for record in found.iter().flatten() {
        assert_eq!(record.puzzle.givens().validate(), Ok(()));
        assert!(record.rating.is_none_or(f64::is_finite));
    }
    // Small reads turn the fast path off. Only a damaged archive may end elsewhere for them.
    if !file.starts_with(&[0x1f, 0x8b]) {
        let reader =
            Reader::from_stream("f", Trickle(Cursor::new(file.to_vec()), chunk), &annotated());
        assert_eq!(reader.map_or_else(|error| vec![Err(error)], Iterator::collect), found);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_is_read_back((puzzles, format, file) in files()) {
        // Four 4×4 puzzles are never sixteen lines of sixteen, so no flag is needed.
        let found = records(file, &annotated());
        prop_assert_eq!(found.len(), puzzles.len());
        for (record, (puzzle, solution)) in found.into_iter().zip(puzzles) {
            prop_assert_eq!(record.puzzle, puzzle);
            prop_assert_eq!(record.solution, matches!(format, 2 | 8..=10).then_some(solution));
            prop_assert_eq!(record.rating, matches!(format, 8 | 9).then_some(2.5));
        }
    }

    #[test]
    fn a_file_cut_anywhere_gives_no_wrong_puzzle(
        puzzles in puzzles(), format in 0..FORMATS, cut: Index,
    ) {
        let shape = puzzles[0].0.shape();
        // A last cell of `12` cut to `1` is the one loss that leaves no trace.
        let format = if shape.side() > 9 && (5..=7).contains(&format) { 0 } else { format };
        let file = write(&puzzles, format, ".");
        let options = ReadOptions { shape: Some(shape), ..ReadOptions::default() };
        let found = read(&file[..cut.index(file.len())], &options);
        for (record, (puzzle, _)) in found.iter().flatten().zip(&puzzles) {
            prop_assert_eq!(&record.puzzle, puzzle);
        }
    }

    #[test]
    fn arbitrary_bytes_never_panic(file: Vec<u8>, chunk in 1..90_usize) {
        survives(&file, chunk);
    }

    #[test]
    fn damaged_files_never_panic(
        (_, _, mut file) in files(),
        edits in prop::collection::vec(
            (any::<Index>(), 0..3_usize, select(&b"\n\r\",; \t.-0159Ax#{}<>|\\\0\xff"[..])),
            1..8,
        ),
        chunk in 1..90_usize,
    ) {
        for (at, length, byte) in edits {
            let at = at.index(file.len());
            file.splice(at..file.len().min(at + length), [byte]);
        }
        survives(&file, chunk);
    }
}
