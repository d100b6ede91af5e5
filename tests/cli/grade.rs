//! `grade`.

use crate::harness::{CORPUS, corpus, piped, run_in};

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/answers");

const ANSWERS: &str = "\
id,puzzle,solution,prediction
a,1.....2..3.....4,1243342143122134,1243342143122134
b,1.....2..3.....4,1243342143122134,2143341243211234
c,1.....2..3.....4,1243342143122134,1223342143122134
d,1.....2..3.....4,1243342143122134,12..342143122134
e,1.....2..3.....4,1243342143122134,
f,1.....2..3.....4,1243342143122134,124334214312213
";

#[test]
fn right_answers_get_full_marks() {
    let ran = piped("grade", CORPUS).exits(0);
    assert_eq!(ran.lines()[0], "puzzles right: 2000 of 2000 (100.00%)");
    assert_eq!(ran.lines()[1], "cells right: 162000 of 162000 (100.00%)");
    assert_eq!(ran.lines()[3], "marked: column `solution`");
}

#[test]
fn each_wrong_answer_has_its_cause() {
    let ran = piped("grade --solution-column prediction", ANSWERS).exits(1);
    assert_eq!(
        ran.lines(),
        [
            "line 3, id b: changed given: r1c1",
            "line 4, id c: broken house: r1c2 and r1c3 both hold 2 in row 1",
            "line 5, id d: blanks left: 2, from r1c3",
            "line 6, id e: no answer",
            "line 7, id f: unreadable: 15 cells, where a 4×4 grid has 16",
            "puzzles right: 1 of 6 (16.66%)",
            "cells right: 53 of 96 (55.20%)",
            "blanks right: 39 of 72 (54.16%)",
            "marked: column `prediction`",
        ]
    );
}

#[test]
fn csv_has_a_row_for_every_answer_and_the_totals_go_to_standard_error() {
    let ran = piped("grade --solution-column 4 --format csv", ANSWERS).exits(1).tells("1 of 6");
    assert_eq!(ran.lines().len(), 7);
    assert_eq!(
        ran.lines()[..3],
        [
            "id,line,puzzle,status,cells_right,cells,blanks_right,blanks,cause",
            "a,2,1.....2..3.....4,right,16,16,12,12,",
            "b,3,1.....2..3.....4,wrong,8,16,6,12,changed given: r1c1",
        ]
    );
}

#[test]
fn a_file_with_no_answers_is_refused() {
    piped("grade", "1.....2..3.....4\n").exits(2).tells("--solution-column names");
    piped("grade --solution-column guess", ANSWERS).exits(2).tells("there is no column `guess`");
}

#[test]
fn the_reference_is_not_marked_in_place_of_the_prediction() {
    let ran = run_in(FILES, "grade reference-and-prediction.csv").exits(2);
    assert_eq!(ran.tells("3 (`solution`) and 4 (`prediction`)").tells("--solution-column").out, "");
    let ran = run_in(FILES, "grade --solution-column prediction reference-and-prediction.csv");
    assert!(ran.exits(1).lines().contains(&"puzzles right: 0 of 3 (0.00%)"));
    let blank =
        ANSWERS.replace("solution,prediction", "answer,target").replacen(",1243", ",12.3", 1);
    piped("grade", blank).exits(2).tells("3 (`answer`) and 4 (`target`)");
}

#[test]
fn grids_are_found_in_prompts_and_replies() {
    for (file, count, column) in
        [("tagged-answers.csv", 3, "reply"), ("nested-prompt.json", 2, "prediction")]
    {
        let ran = run_in(FILES, &format!("grade {file}")).exits(0);
        assert_eq!(ran.lines()[0], format!("puzzles right: {count} of {count} (100.00%)"));
        assert_eq!(ran.lines()[3], format!("marked: column `{column}`"));
    }
}

#[test]
fn a_record_of_a_document_is_named_by_its_place() {
    let ran = run_in(FILES, "grade document-lines.json").exits(1);
    assert!(ran.lines()[0].starts_with("item 3: broken house"), "{}", ran.out);
    let ran = run_in(FILES, "grade --format csv document-lines.json").exits(1);
    assert!(ran.lines()[3].starts_with(",10,"), "{}", ran.out);
}

#[test]
fn answers_that_are_cut_are_wrong_in_every_share() {
    let row = |(at, (puzzle, solution)): (usize, (&str, &str))| {
        let (answer, level) =
            if at < 3 { (solution, ["1.5", "hard", "?"][at]) } else { (&solution[..60], "2") };
        format!("{puzzle},{answer},{level}\n")
    };
    let rows: String = corpus(30).into_iter().enumerate().map(row).collect();
    let ran = piped("grade", format!("puzzle,answer,difficulty\n{rows}")).exits(1);
    assert_eq!(
        ran.lines()[27..29],
        ["puzzles right: 3 of 30 (10.00%)", "cells right: 243 of 2430 (10.00%)"]
    );
}

#[test]
fn a_record_with_no_puzzle_is_wrong_in_every_share() {
    let ran = piped("grade", "puzzle,answer\n1.....2..3.....4,1243342143122134\n12,34\n").exits(1);
    assert_eq!(ran.lines()[2], "cells right: 16 of 32 (50.00%)");
    assert_eq!(ran.lines()[4], "unmarked: 1, counted as wrong in every share");
}

#[test]
fn a_leak_in_the_prompts_of_an_evaluation_file_is_found() {
    let ran = run_in(FILES, "canon --exclude leak-test.jsonl leak-train.txt").exits(0);
    assert_eq!(ran.tells("2 excluded").out, "");
}
