//! Pencil marks, for a caller that asks for them.

use sudoku_solvers::formats::Symbols;
use sudoku_solvers::{Cell, Digit, Puzzle};

use super::*;

fn with_marks() -> ReadOptions {
    ReadOptions { marks: true, ..annotated() }
}

/// The first row is solved, and each other blank of `A` also has the candidates 7 to 9.
fn position() -> Puzzle {
    let (puzzle, solution) = (grid(A), grid(SOLVED_A));
    Puzzle::from_fn(puzzle.shape(), |cell, digit| {
        let is_open = cell.index() >= 9 && puzzle.get(cell).is_none();
        solution.get(cell) == Some(digit) || (is_open && digit.get() > 6)
    })
}

#[track_caller]
fn positions(file: &str, options: &ReadOptions) -> Vec<Puzzle> {
    let read = read(file, options).into_iter();
    read.map(|record| record.unwrap_or_else(|error| panic!("{error} in\n{file}")).puzzle).collect()
}

#[test]
fn every_layout_gives_the_same_position() {
    let line = position().to_string();
    let placed = Vec::from_iter((0..81).map(|cell| line[9 * cell..][..9].to_owned()));
    let listed = Vec::from_iter(placed.iter().map(|cell| cell.replace('.', "")));
    let lists = Vec::from_iter(
        listed.iter().map(|cell| Vec::from_iter(cell.bytes().map(|byte| byte - b'0'))),
    );
    let flags = Vec::from_iter(
        placed.iter().map(|cell| Vec::from_iter(cell.chars().map(|place| place != '.'))),
    );
    let flags = Vec::from_iter(flags.chunks(9));
    let lines = |cells: &[String], between: &str| {
        String::from_iter(cells.chunks(9).map(|row| row.join(between) + "\n"))
    };
    let drawn = Symbols::default().marks_grid(&position()).unwrap();
    let framed = String::from_iter(drawn.lines().map(|row| format!("| {row} |\r\n")));
    for file in [
        line.clone(),
        line.replace('.', "0"),
        format!("a7 {line} 6.6 # note"),
        format!("{line},{SOLVED_A}"),
        placed.join(" "),
        listed.join(" "),
        listed.join(","),
        lines(&placed, ""),
        lines(&placed, " "),
        lines(&listed, "  "),
        lines(&listed, ","),
        format!("Grid 1\n{drawn}"),
        drawn.replace('\n', "\n\n"),
        format!(".-------.-------.\r\n{framed}'-------'-------'"),
        format!("id,puzzle,solution\n1,{line},{SOLVED_A}\n"),
        format!("id,puzzle\n1,\"{drawn}\"\n"),
        format!("{{\"puzzle\":\"{line}\"}}"),
        format!("[\"{line}\"]"),
        format!("{{\"puzzle\":{:?}}}", Vec::from_iter(listed.chunks(9))),
        format!("{lists:?}"),
        format!("{flags:?}"),
        framed.replacen("789", "a78-9", 1).replacen("789", "#789*", 9),
    ] {
        assert_eq!(positions(&file, &with_marks()), [position()], "{file}");
        let refused = read(&file, &annotated()).remove(0).unwrap_err();
        assert!(
            refused.is_fatal() && refused.problem().contains("pencil marks"),
            "{refused}\n{file}"
        );
    }
    let mixed = format!("{A}\n{line}\n{B}\n\n{drawn}\n{drawn}\n\n{A}\n");
    let [a, b] = [A, B].map(|puzzle| Puzzle::from(grid(puzzle)));
    assert_eq!(
        positions(&mixed, &with_marks()),
        [a.clone(), position(), b, position(), position(), a]
    );
}

#[test]
fn other_sizes_boxes_and_alphabets_are_read_as_they_are_written() {
    for (boxes, note, alphabet) in [
        ("2x2", "", "standard"),
        ("2x2", "", "WORD"),
        ("3x2", " 3x2", "standard"),
        ("4x4", "", "standard"),
    ] {
        let position = Puzzle::from_fn(boxes.parse().unwrap(), |cell, digit| {
            (cell.index() + digit.index()) % 3 > 0
        });
        let symbols: Symbols = alphabet.parse().unwrap();
        let line = symbols.puzzle_line(&position) + note;
        let options = ReadOptions { symbols: Some(symbols), ..with_marks() };
        for file in [format!("{line}\n"), format!("id,puzzle\n1,{line}\n")] {
            assert_eq!(positions(&file, &options), std::slice::from_ref(&position));
        }
    }
    let sparse_8x8 = format!("{:.<64}", "1");
    expect_with(&sparse_8x8, &with_marks(), &[&sparse_8x8]);
}

#[test]
fn hodoku_deletes_candidates_by_digit_row_and_column() {
    let mut expected = Puzzle::from(grid(A));
    for cell in grid(A).empty_cells() {
        let peers = expected.shape().layout().peers_of(cell).iter();
        peers
            .filter_map(|&peer| grid(A).get(peer))
            .for_each(|digit| expected.eliminate(cell, digit));
    }
    expected.eliminate(Cell::new(0), Digit::from_index(3));
    expected.eliminate(Cell::new(2), Digit::from_index(6));
    let line = format!(":0000:x:{A}:411 713::");
    for file in [
        format!("{line}\r\n"),
        format!("mine {line} # stuck\n"),
        format!("id,puzzle\n1,{line}\n"),
        format!("{{\"prompt\":\"Find the next step: {line}\"}}"),
    ] {
        assert_eq!(positions(&file, &with_marks()), std::slice::from_ref(&expected), "{file}");
        assert!(
            read(&file, &annotated())[0].as_ref().is_err_and(|error| error.is_fatal()),
            "{file}"
        );
    }
    expect_with(
        format!(":0000:x:{A}:411 70::\n"),
        &with_marks(),
        &["f:1: `70` is not a digit, a row"],
    );
}

#[test]
fn damaged_marks_are_bad_records_that_name_the_cause() {
    let (line, drawn) =
        (position().to_string(), Symbols::default().marks_grid(&position()).unwrap());
    let cut = Vec::from_iter(drawn.lines().take(7)).join("\n");
    for (file, cause) in [
        (format!("2{}", &line[1..]), "f:1: r1c1 has `2` in the position of the candidate 1"),
        ("1........".repeat(2) + &"123456789".repeat(79), "f:1: r1c1 and r1c2 both hold 1"),
        (
            line[1..].to_owned(),
            "f:1: 728 cells, where a 9×9 grid has 81, and a line of its pencil marks has 729",
        ),
        (format!("{A} {line}"), "f:1: the line has both a puzzle and pencil marks"),
        (format!("{A}{}", " 123".repeat(81)), "f:1: the line has both a puzzle and pencil marks"),
        (format!("{cut}\n{drawn}"), "f:1: 15 rows of candidates do not make whole grids"),
        (format!("{drawn} 5"), "f:1: line 11 does not have the candidates of nine cells"),
    ] {
        expect_with(file, &with_marks(), &[cause]);
    }
}

#[test]
fn marks_beside_a_puzzle_are_never_passed_over() {
    let line = position().to_string();
    let chosen = ReadOptions { puzzle_column: Some("notes".into()), ..with_marks() };
    for file in [
        format!("puzzle,notes\n{A},{line}\n"),
        format!("puzzle,notes\n{A},\"{}\"\n", Symbols::default().marks_grid(&position()).unwrap()),
        format!("{{\"puzzle\":\"{A}\",\"notes\":\"{line}\"}}"),
    ] {
        let refused = read(&file, &with_marks()).remove(0).unwrap_err();
        assert!(refused.problem().contains("column `notes` pencil marks"), "{refused}");
        assert_eq!(positions(&file, &chosen), [position()]);
    }
}

#[test]
fn marks_that_first_come_in_a_later_row_are_not_passed_over() {
    let unmarked = Puzzle::from(grid(A)).to_string();
    for first in ["", "NA", &unmarked] {
        let file = format!("puzzle,notes\n{A},{first}\n{A},{first}\n{A},{}\n", position());
        for options in [with_marks(), ReadOptions::default()] {
            let refused = read(&file, &options).remove(2).unwrap_err();
            assert!(refused.problem().contains("column `notes` pencil marks"), "{refused}");
        }
    }
}

#[test]
fn a_solution_may_be_written_as_one_candidate_in_each_cell() {
    let file = format!("puzzle,solution\n{A},{}\n", Puzzle::from(grid(SOLVED_A)));
    assert_eq!(read(&file, &annotated()).remove(0).unwrap().solution, Some(grid(SOLVED_A)));
}

#[test]
fn a_solution_in_groups_of_nine_is_no_row_of_candidates() {
    let groups = Vec::from_iter((0..9).map(|row| &SOLVED_A[9 * row..][..9])).join(" ");
    expect_with(groups, &with_marks(), &[SOLVED_A]);
}
