//! `hint`.

use serde_json::Value;
use sudoku_solvers::{Cell, Digit, Puzzle};

use crate::harness::{corpus, piped};

const HARD: &str =
    "1..2....3.4.....5...3..67....2.....8.3..7..4.9.....1....84..6...5.....2.6....3..9";

#[test]
fn the_hint_is_the_first_step_and_nothing_more() {
    let (puzzle, solution) = corpus(1)[0];
    let explained = piped("rate --explain", puzzle).exits(0);
    let first = explained.lines()[1].trim_start_matches("   1. ");
    let hinted = piped("hint", [puzzle, solution].join("\n")).exits(0);
    assert_eq!(hinted.lines(), [first, "The puzzle is solved."]);
    let table = piped("hint --format csv", puzzle).exits(0);
    assert_eq!(table.lines()[0], "puzzle,status,technique,ser,hint");
    assert!(table.lines()[1].starts_with(&format!("{puzzle},step,Hidden Single,1.")));
}

#[test]
fn a_position_without_marks_continues_past_eliminations() {
    let puzzle = corpus(4)[3].0;
    let steps = piped("rate --explain", puzzle).exits(0).out;
    let mut position = puzzle.as_bytes().to_vec();
    for step in steps.lines().skip(1).take_while(|step| !step.contains("So remove")) {
        let &[b'r', row, b'c', column, .., digit, b'.'] =
            step.rsplit("So ").next().unwrap().as_bytes()
        else {
            panic!("{step}")
        };
        position[usize::from((row - b'1') * 9 + column - b'1')] = digit;
    }
    let hinted = piped("hint --until-digit", &position).exits(0);
    let [removals @ .., placement] = &hinted.lines()[..] else { panic!("no hint") };
    assert!(!removals.is_empty() && removals.iter().all(|step| step.contains("So remove")));
    assert!(!placement.contains("So remove") && steps.contains(placement), "{placement}");
    assert_eq!(piped("hint", &position).exits(0).out, hinted.out);
}

#[test]
fn a_wrong_entry_is_named_if_the_givens_are_known_and_suspected_if_not() {
    let played = HARD.replacen('.', "1", 1);
    let known = piped(&format!("hint --givens {HARD}"), &played).exits(1);
    assert_eq!(known.out, "Take back the 1 in r1c2, which is wrong.\n");
    let unknown = piped("hint", &played).exits(1).out;
    assert!(unknown.starts_with("There is no solution.") && unknown.contains("the 1 in r1c2"));
    let changed = HARD.replacen('1', "7", 1);
    piped(&format!("hint --givens {HARD}"), changed).exits(1).tells("different digits in r1c1");
}

#[test]
fn a_wrong_elimination_is_named() {
    let (puzzle, solution) = corpus(1)[0];
    let cell = puzzle.find('.').unwrap();
    let digit = Digit::new(solution.as_bytes()[cell] - b'0').unwrap();
    let mut position = Puzzle::from(puzzle.parse::<sudoku_solvers::Grid>().unwrap());
    position.eliminate(Cell::new(cell), digit);
    let ran = piped("hint --format json", position.to_string()).exits(1);
    let answer: Value = serde_json::from_str(&ran.out).unwrap();
    let told = format!("Take back the removal of {digit} from r1c{}, which is wrong.", cell + 1);
    assert_eq!((&answer["status"], &answer["hint"]), (&"wrong".into(), &told.into()));
    assert_eq!(answer["puzzle"], position.to_string());
}

#[test]
fn a_position_without_a_hint_gets_a_word_or_a_cause() {
    assert_eq!(piped("hint", ".".repeat(81)).exits(1).out, "multiple\n");
    piped("hint", "1.....2..3.....4").exits(1).tells("hints are for 9×9 puzzles only");
    piped("hint --givens missing.txt", HARD).exits(2).tells("cannot read --givens");
}

#[test]
fn hodoku_entries_are_not_givens() {
    let position = format!(":0000:x:{}:::", HARD.replacen('.', "+1", 1));
    let expected = "Take back the 1 in r1c2, which is wrong.\n";
    assert_eq!(piped("hint", &position).exits(1).out, expected);
    let plain_position = HARD.replacen('.', "1", 1);
    assert_eq!(piped(&format!("hint --givens {position}"), plain_position).exits(1).out, expected);
}

#[test]
fn a_wrong_entry_in_an_opensudoku_save_is_named() {
    let format_cell = |(index, symbol)| match symbol {
        '.' => format!("{}|0|1|", u8::from(index == 1)),
        given => format!("{given}|0|0|"),
    };
    let cells = String::from_iter(HARD.char_indices().map(format_cell));
    let save = format!("<opensudoku><game data='version: 3&#10;{cells}'/></opensudoku>");
    assert_eq!(piped("hint", save).exits(1).out, "Take back the 1 in r1c2, which is wrong.\n");
}
