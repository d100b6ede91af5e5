//! Which field is the puzzle, and which the answer.

use serde_json::{Value, json};
use sudoku_solvers::formats::Hint;

use super::*;

/// `rows` under the keys in `header`, as CSV, as JSON Lines, as a document, and by columns.
fn layouts(header: &str, rows: &[&[&str]]) -> [String; 5] {
    let keys = || header.split(',').map(str::to_owned);
    let object = |row: &&[&str]| Value::from_iter(keys().zip(row.iter().copied()));
    let column = |(at, key)| (key, Value::from_iter(rows.iter().map(|row: &&[&str]| row[at])));
    [
        rows.iter().fold(format!("{header}\n"), |csv, row| csv + &row.join(",") + "\n"),
        rows.iter().map(|row| format!("{}\n", object(row))).collect(),
        format!(
            "{:#}",
            json!({"model": "m", "results": Value::from_iter(rows.iter().map(object))})
        ),
        json!({"columns": Vec::from_iter(keys()), "data": rows}).to_string(),
        Value::from_iter(keys().enumerate().map(column)).to_string(),
    ]
}

#[track_caller]
fn expect_rivals(file: &str, options: &ReadOptions, names: [&str; 2], hint: Hint) {
    let error = read(file, options).pop().unwrap().expect_err(file);
    let is_named = |name| error.problem().contains(&format!("`{name}`"));
    assert!(error.is_fatal() && names.iter().all(is_named), "{error} in {file}");
    assert_eq!(error.hint(), Some(&hint));
}

#[test]
fn a_name_beats_what_a_field_holds() {
    let partial = SOLVED_A.replacen('4', ".", 1);
    for header in ["puzzle,answer", "quiz,model_output", "initialBoard,solvedBoard", "x,prediction"]
    {
        for file in layouts(header, &[&[A, &partial], &[B, SOLVED_B]]) {
            expect(&file, &[A, B]);
            assert_eq!(records(&file, &marking())[0].solution, Some(grid(&partial)), "{file}");
        }
    }
    expect(format!("puzzle,before\n,{A}\n{B},{A}\n"), &["f:2: the puzzle is missing", B]);
    expect(format!("canonical,puzzle,last_puzzle\n{A},{B},{A}\n"), &[B]);
}

#[test]
fn a_full_grid_is_not_the_puzzle_beside_another_candidate() {
    let (empty, zeros) = (".".repeat(81), "0".repeat(81));
    for header in ["puzzle,solution", "x,y", "clues,grid"] {
        for file in layouts(header, &[&[&zeros, SOLVED_A], &[B, SOLVED_B]]) {
            expect(&file, &[&empty, B]);
        }
        for file in layouts(header, &[&[A, SOLVED_A], &[&B[1..], SOLVED_B], &["", SOLVED_B]]) {
            let found = Vec::from_iter(read(&file, &annotated()).iter().map(Result::is_ok));
            assert_eq!(found, [true, false, false], "{file}");
        }
    }
    let file = format!("{}\n{}\n", json!({"q": A, "a": SOLVED_A}), json!({"a": SOLVED_B}));
    expect(file, &[A, "f:2: the object has no `q`"]);
}

#[test]
fn two_fields_for_one_role_are_refused_by_name() {
    for names in [["puzzle", "board"], ["board", "initial_board"], ["prompt", "question"]] {
        for file in &layouts(&names.join(","), &[&[A, B]])[..4] {
            expect_rivals(file, &annotated(), names, Hint::PuzzleColumn);
            let options = ReadOptions { puzzle_column: Some(names[1].into()), ..annotated() };
            expect_with(file, &options, &[B]);
        }
    }
    for file in layouts("puzzle,solution,answer", &[&[A, SOLVED_A, SOLVED_B]]) {
        expect(&file, &[A]);
        expect_rivals(&file, &annotated(), ["solution", "answer"], Hint::SolutionColumn);
    }
}

#[test]
fn a_reference_is_never_marked_in_place_of_an_answer() {
    for names in [
        ["solution", "prediction"],
        ["answer", "target"],
        ["expected_answer", "model_answer"],
        ["solution", "gpt4"],
        ["gold", "mine"],
        ["output", "y"],
    ] {
        let header = format!("puzzle,{}", names.join(","));
        for first in [SOLVED_A, "", "no idea", &SOLVED_A.replacen('4', ".", 1)] {
            for file in layouts(&header, &[&[A, SOLVED_A, first], &[B, SOLVED_B, SOLVED_A]])
                .into_iter()
                .take(4)
            {
                expect_rivals(&file, &marking(), names, Hint::SolutionColumn);
                let options = ReadOptions { solution_column: Some(names[1].into()), ..marking() };
                let last = records(&file, &options).remove(1);
                assert_eq!(last.solution, Some(grid(SOLVED_A)), "{file}");
                assert_eq!(last.answer.unwrap().source, format!("column `{}`", names[1]));
            }
        }
    }
    let error = read(format!("{A},{SOLVED_A},{SOLVED_B}\n"), &marking()).remove(0).unwrap_err();
    assert_eq!(error.hint(), Some(&Hint::SolutionColumn));
}

#[test]
fn an_answer_may_be_wrapped_in_a_list() {
    let file = json!([{"input": A, "target": SOLVED_A}, {"input": B, "target": [SOLVED_B]}]);
    assert_eq!(records(file.to_string(), &marking())[1].solution, Some(grid(SOLVED_B)));
}

#[test]
fn an_object_may_leave_out_its_answer() {
    let lines = [
        json!({"puzzle": A, "solution": SOLVED_A}),
        json!({"puzzle": B, "solution": SOLVED_B, "pred": SOLVED_B}),
    ];
    let options = ReadOptions { solution_column: Some("pred".into()), ..marking() };
    let answers = records(format!("{}\n{}\n", lines[0], lines[1]), &options);
    assert_eq!([&answers[0].solution, &answers[1].solution], [&None, &Some(grid(SOLVED_B))]);
}

#[test]
fn the_reference_is_the_solution_beside_a_prediction() {
    for header in ["puzzle,prediction,solution", "puzzle,model_answer,expected_answer"] {
        for file in layouts(header, &[&[A, SOLVED_B, SOLVED_A], &[B, "no idea", SOLVED_B]]) {
            solutions::expect_solved(&file);
        }
    }
}

#[test]
fn a_field_that_is_not_wanted_spoils_nothing() {
    let rows: [&[&str]; 2] = [&["a", A, SOLVED_A, "2.5", "1"], &["b", B, "oops", "hard", "true"]];
    for file in layouts("id,puzzle,answer,difficulty,solved", &rows) {
        expect_with(&file, &ReadOptions { wanted: Wanted::Ids, ..annotated() }, &[A, B]);
        let marked = records(&file, &marking());
        assert_eq!(marked[0].solution, Some(grid(SOLVED_A)));
        assert!(marked[1].answer.as_ref().unwrap().fault.as_ref().unwrap().contains("no grid"));
    }
}

#[test]
fn labelled_answers_are_no_puzzles() {
    let wrong = SOLVED_A.replacen('1', "2", 2);
    for [puzzle, gold, guess] in
        [["in", "gold", "pred"], ["Puzzle", "Solution", "Model answer"], ["x", "y", "gpt-4o"]]
    {
        for between in [": ", " = ", "\t"] {
            let block = format!(
                "{puzzle}{between}{A}\n{gold}{between}{SOLVED_A}\n{guess}{between}{wrong}\n\n"
            );
            let file = block.repeat(2);
            expect(&file, &[A, A]);
            expect_rivals(&file, &marking(), [gold, guess], Hint::SolutionColumn);
            let options = ReadOptions { solution_column: Some(guess.into()), ..marking() };
            assert_eq!(records(&file, &options)[1].solution, Some(grid(&wrong)), "{file}");
        }
    }
    let [puzzle, answer] = [A, &wrong.replacen('5', ".", 1)].map(|line| rows(line, " ").join("\n"));
    let file = format!(
        "Puzzle:\n{puzzle}\nAnswer:\n{answer}\n\nPuzzle: {B}\nPrediction: {}\n",
        &SOLVED_B[..50]
    );
    expect(&file, &[A, B]);
    let marked = records(&file, &marking());
    assert_eq!(marked[0].solution.as_ref().map(Grid::clues), Some(80));
    assert!(marked[1].answer.as_ref().unwrap().fault.as_ref().unwrap().starts_with("50 cells"));
}

#[test]
fn attempts_in_a_list_or_cut_short_are_rivals_of_the_reference() {
    let cut = &SOLVED_A[..70];
    for (key, attempts, name) in [
        ("samples", json!([SOLVED_B]), "samples.1"),
        ("runs", json!([{"seed": 1, "text": SOLVED_B}]), "runs.1.text"),
        ("mine", json!(cut), "mine"),
        ("generated_text", json!("I cannot solve this."), "generated_text"),
    ] {
        let file = json!({"puzzle": A, "solution": SOLVED_A, key: attempts}).to_string();
        expect(&file, &[A]);
        expect_rivals(&file, &marking(), ["solution", name], Hint::SolutionColumn);
        let options = ReadOptions { solution_column: Some(name.into()), ..marking() };
        assert_ne!(records(&file, &options)[0].solution, Some(grid(SOLVED_A)), "{file}");
    }
    let file = format!("Input: {A}\nExpected: {SOLVED_A}\nGot: {cut}\n");
    expect_rivals(&file, &marking(), ["Expected", "Got"], Hint::SolutionColumn);
    let counted = format!("puzzle,solution,guesses,canonical\n{A},{SOLVED_A},,{B}\n");
    assert_eq!(records(counted, &marking())[0].solution, Some(grid(SOLVED_A)));
}
