//! The field that is graded is the attempt, or the file is refused.

use serde_json::json;
use sudoku_solvers::formats::{Hint, read_answer_to};

use super::*;

#[test]
fn the_reference_is_not_graded_beside_a_possible_attempt() {
    for (name, attempt) in [("model_out", ""), ("result", "I cannot solve it"), ("llama", "")] {
        for file in [
            format!("puzzle,solution,{name}\n{A},{SOLVED_A},{attempt}\n"),
            json!({"puzzle": A, "solution": SOLVED_A, name: attempt}).to_string(),
        ] {
            let error = read(&file, &marking()).remove(0).expect_err(&file);
            assert!(error.is_fatal() && error.problem().contains(name), "{error}");
            assert_eq!(error.hint(), Some(&Hint::SolutionColumn));
        }
    }
    let file = format!("id,puzzle,solution,source,rating\n1,{A},{SOLVED_A},a newspaper,\n");
    assert_eq!(records(file, &marking())[0].solution, Some(grid(SOLVED_A)));
}

#[test]
fn a_restated_puzzle_does_not_replace_the_answer() {
    let reply = format!("The solution is {SOLVED_A}.\nIt keeps the givens of {A}.");
    let file = json!({"puzzle": A, "reply": reply}).to_string();
    assert_eq!(records(file, &marking())[0].solution, Some(grid(SOLVED_A)));
    assert_eq!(read_answer_to(&reply, &grid(A)), Ok(Some(grid(SOLVED_A))));
}

#[test]
fn boxes_that_only_words_describe_must_be_given() {
    let (puzzle, answer) =
        ("12.................................3", "123456345612561234214365436521652143");
    let prompt = format!("Each box is three cells tall and two cells wide. Solve {puzzle}");
    let file = json!({"prompt": prompt, "reply": answer}).to_string();
    let error = read(&file, &marking()).remove(0).unwrap_err();
    assert_eq!(error.hint(), Some(&Hint::Shape("3x2".parse().unwrap())), "{error}");
    let options = ReadOptions { shape: "3x2".parse().ok(), ..marking() };
    let record = records(&file, &options).remove(0);
    assert_eq!(record.puzzle.check_solution(&record.solution.unwrap()), Ok(()));
}
