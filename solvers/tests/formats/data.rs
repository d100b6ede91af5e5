//! Other people's files, read whole.

use std::path::PathBuf;

use sudoku_solvers::Deadline;
use sudoku_solvers::solve::{Dlx, Simd, Solver, Verdict};

use super::*;

/// Each file, the side of its puzzles and their number.
const FILES: &[(&str, usize, usize)] = &[
    ("corpora/17-clue.txt", 9, 49_158),
    ("corpora/hardest-1106.txt", 9, 375),
    ("corpora/hardest-11plus.txt", 9, 48_766),
    ("corpora/multiple-solutions.txt", 9, 10_000),
    ("corpora/top1465.txt", 9, 1465),
    ("corpora/top95.txt", 9, 95),
    ("formats/HardestDatabase110626.txt", 9, 375),
    ("formats/cloud_sudoku_human_rated.csv", 9, 344),
    ("formats/exchange_hard.txt", 9, 1000),
    ("formats/grid9x9_commas.csv", 9, 1),
    ("formats/gs6-medium.opensudoku", 9, 100),
    ("formats/kaggle1m_head.csv", 9, 4),
    ("formats/p096_sudoku.txt", 9, 50),
    ("formats/qqwing_puzzle_solution.csv", 9, 50),
    ("formats/sudocue_superiors.sdm", 9, 160),
    ("formats/tuidoku_sdkpuzzle1.sdk", 9, 1),
    ("formats/tuidoku_sspuzzle1.ss", 9, 1),
    ("formats/tuidoku_sspuzzle2.ss", 9, 1),
    ("kaggle/first30000.csv", 9, 30_000),
    ("kaggle/stratified7034.csv", 9, 7034),
    ("sizes/16x16_grid_minhints.txt", 16, 1),
    ("sizes/16x16_lines.txt", 16, 1000),
    ("sizes/25x25_commas.txt", 25, 1),
    ("sizes/4x4_blackphoenix.csv", 4, 288),
    ("sizes/6x6_grid_mornstishe.txt", 6, 1),
    ("sizes/lloyd_inst25x25_45_0.txt", 25, 1),
    ("sizes/lloyd_inst25x25_70_0.txt", 25, 1),
];

fn folder() -> PathBuf {
    std::env::var_os("SUDOKU_LAB_DATA").expect("SUDOKU_LAB_DATA names the data folder").into()
}

fn load(name: &str) -> Vec<Record> {
    let reader = Reader::open(&folder().join(name), &annotated()).unwrap();
    reader.collect::<Result<_, _>>().unwrap()
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn every_file_is_listed() {
    for part in ["corpora", "formats", "kaggle", "sizes"] {
        for entry in folder().join(part).read_dir().unwrap() {
            let name = format!("{part}/{}", entry.unwrap().file_name().display());
            assert!(FILES.iter().any(|(listed, ..)| *listed == name), "{name}");
        }
    }
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn every_file_reads_whole() {
    for &(name, side, count) in FILES {
        let records = load(name);
        assert_eq!(records.len(), count, "{name}");
        let solved = ["kaggle", "qqwing", "4x4"].iter().any(|part| name.contains(part));
        for record in records {
            assert_eq!(record.puzzle.shape().side(), side, "{name}");
            assert_eq!(record.rating.is_some(), name.starts_with("kaggle/"), "{name}");
            let flaw = record.solution.map(|solution| solution.solves(record.puzzle.givens()));
            assert_eq!(flaw, solved.then_some(Ok(())), "{name}:{}", record.line);
        }
    }
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn what_is_read_has_the_solutions_that_it_should() {
    // These two are slow to search, so their givens are counted instead.
    let slow = [("sizes/lloyd_inst25x25_45_0.txt", 282), ("sizes/16x16_grid_minhints.txt", 56)];
    for (name, clues) in slow {
        assert_eq!(load(name)[0].puzzle.givens().clues(), clues, "{name}");
    }
    for &(name, side, _) in FILES.iter().filter(|file| slow.iter().all(|slow| slow.0 != file.0)) {
        let several = name.contains("multiple");
        let solver: &dyn Solver = if side == 9 { &Simd } else { &Dlx };
        for record in load(name) {
            let verdict = solver.check(&record.puzzle, &Deadline::never()).unwrap();
            let expected = if several { Verdict::Multiple } else { Verdict::Unique };
            assert_eq!(verdict, expected, "{name}:{}", record.line);
        }
    }
}
