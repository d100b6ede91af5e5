//! The built-in corpus, which `scripts/make-corpus` writes.

use std::collections::HashSet;

use rayon::prelude::*;
use sudoku_solvers::solve::{Dlx, Solver, Verdict};
use sudoku_solvers::{Deadline, Grid, Tier, rate};

const CORPUS: &str = include_str!("../../../data/corpus.csv");

#[test]
fn every_row_is_true_and_the_tiers_take_turns() {
    let (header, rows) = CORPUS.split_once('\n').unwrap();
    assert_eq!(header, "id,puzzle,solution,clues,difficulty");
    let rows: Vec<Vec<&str>> = rows.lines().map(|row| row.split(',').collect()).collect();
    assert!(rows.iter().map(|row| row[1]).collect::<HashSet<_>>().len() == rows.len());
    assert!(rows.len() >= 500 * Tier::ALL.len());
    rows.par_iter().enumerate().for_each(|(index, row)| {
        let (puzzle, solution): (Grid, Grid) = (row[1].parse().unwrap(), row[2].parse().unwrap());
        assert_eq!(solution.solves(&puzzle), Ok(()));
        assert_eq!(Dlx.check(&puzzle, &Deadline::never()), Ok(Verdict::Unique));
        let ser = rate::rate(&puzzle, &Deadline::never()).unwrap().er;
        let expected = format!("{},{puzzle},{solution},{},{ser}", index + 1, puzzle.clues());
        assert_eq!(row.join(","), expected, "run scripts/make-corpus if the rater has changed");
        assert_eq!(ser.tier(), Tier::ALL[index % Tier::ALL.len()]);
    });
}
