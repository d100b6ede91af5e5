//! Marking answers.

use sudoku_solvers::grade::{Grade, Score, Share, grade};
use sudoku_solvers::{Deadline, Grid};

/// The flaws in words, then the cells and the blanks that are right.
fn marks(puzzle: &str, answer: &str) -> (Vec<String>, u64, u64) {
    let [puzzle, answer]: [Grid; 2] = [puzzle, answer].map(|it| it.parse().unwrap());
    let grade = grade(&puzzle, Some(&answer), &Deadline::never()).unwrap();
    assert_eq!(grade.score.puzzles, Share { right: u64::from(grade.flaws.is_empty()), of: 1 });
    assert_eq!((grade.score.cells.of, grade.score.blanks.of), (16, 16 - puzzle.clues() as u64));
    let flaws = grade.flaws.iter().map(ToString::to_string).collect();
    (flaws, grade.score.cells.right, grade.score.blanks.right)
}

const PUZZLE: &str = "1.....2..3.....4";

#[test]
fn each_kind_of_flaw_is_named_and_cells_are_counted() {
    assert_eq!(marks(PUZZLE, "1243342143122134"), (vec![], 16, 12));
    assert_eq!(marks(PUZZLE, "12.3342143122134"), (vec!["r1c3 is empty".into()], 15, 11));
    let clash = "r1c2 and r1c3 both hold 2 in row 1";
    assert_eq!(marks(PUZZLE, "1223342143122134"), (vec![clash.into()], 15, 11));
    let changed = "it changes the given in r1c1";
    assert_eq!(marks(PUZZLE, "2143341243211234"), (vec![changed.into()], 8, 6));
    assert_eq!(marks(PUZZLE, "2243342143122.34").0.len(), 3);
    assert_eq!(
        marks(PUZZLE, &".".repeat(81)),
        (vec!["it is 9×9 but the puzzle is 4×4".into()], 0, 0)
    );
}

#[test]
fn any_solution_is_right_and_an_unsolvable_puzzle_has_no_right_blank() {
    for answer in ["1243342143122134", "1234341221434321"] {
        assert_eq!(marks("1...............", answer), (vec![], 16, 15));
    }
    let (flaws, cells, blanks) = marks("12....3.......4.", "1243343121344342");
    assert_eq!((flaws.len(), cells, blanks), (1, 4, 0));
}

#[test]
fn shares_add_up_and_only_a_perfect_one_is_100_percent() {
    let puzzle: Grid = PUZZLE.parse().unwrap();
    let mut total = Score::default();
    assert_eq!(total.puzzles.to_string(), "0 of 0");
    for answer in [puzzle.solve().unwrap(), puzzle.clone()] {
        total += grade(&puzzle, Some(&answer), &Deadline::never()).unwrap().score;
    }
    let shares = [total.puzzles, total.cells, total.blanks].map(|it| it.to_string());
    assert_eq!(shares, ["1 of 2 (50.00%)", "20 of 32 (62.50%)", "12 of 24 (50.00%)"]);
    assert_eq!(Share { right: 99_999, of: 100_000 }.to_string(), "99999 of 100000 (99.99%)");
}

#[test]
fn what_cannot_be_read_is_wrong_in_every_share() {
    let puzzle: Grid = PUZZLE.parse().unwrap();
    let unreadable = Grade::unreadable(&puzzle, "15 cells");
    assert_eq!(unreadable.cause().unwrap(), "unreadable: 15 cells");
    let mut total = grade(&puzzle, puzzle.solve().as_ref(), &Deadline::never()).unwrap().score;
    total += unreadable.score;
    total.add_unmarked(2);
    let shares = [total.puzzles, total.cells, total.blanks].map(|share| (share.right, share.of));
    assert_eq!(shares, [(1, 4), (16, 64), (12, 48)]);
}
