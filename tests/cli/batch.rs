//! `solve` and `check` with the default solver, which answers many puzzles at once.

use std::io::{BufRead, BufReader, Write};

use crate::harness::{command, corpus, piped};

const UNSOLVABLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
const MANY_SOLUTIONS: &str =
    ".....6....59.....82....8....45........3........6..3.54...325..6..................";
const CLASHING: &str =
    ".........7.6.....6..........7..7...38.......523..9..7..5.7.....3.....7....7..9...";

#[test]
fn inputs_that_have_fooled_other_solvers_get_their_verdicts() {
    let input = [UNSOLVABLE, MANY_SOLUTIONS, CLASHING, corpus(1)[0].1].join("\n");
    let ran = piped("check", input).exits(1).tells(":3: ").tells("r2c3 and r2c9");
    assert_eq!(ran.lines(), ["unsolvable", "multiple", "invalid", "unique"]);
}

#[test]
fn answers_and_complaints_keep_their_order_on_any_number_of_threads() {
    let mut cases = Vec::new();
    for (index, &case) in corpus(600).iter().cycle().take(6000).enumerate() {
        cases.push(case);
        match index % 97 {
            3 => cases.push((CLASHING, "invalid")),
            50 => cases.push((".234341221434321", "1234341221434321")),
            _ => {}
        }
    }
    let (puzzles, answers): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let complaints = [1, 2, 5].map(|threads| {
        let ran = piped(&format!("solve --threads {threads}"), puzzles.join("\n")).exits(1);
        assert!(ran.lines() == answers, "{threads} threads");
        ran.err
    });
    assert_eq!(complaints[0].lines().count(), 62);
    assert!(complaints.iter().all(|told| *told == complaints[0]));
}

#[test]
fn the_choice_among_solutions_does_not_depend_on_the_other_puzzles() {
    let alone = piped("solve", MANY_SOLUTIONS).exits(0).out;
    let input: String =
        corpus(200).iter().map(|(other, _)| format!("{other}\n{MANY_SOLUTIONS}\n")).collect();
    let ran = piped("solve", input).exits(0);
    assert_eq!(ran.lines().into_iter().skip(1).step_by(2).collect::<Vec<_>>(), [alone.trim(); 200]);
}

#[test]
fn a_timeout_concerns_one_puzzle() {
    let easy = corpus(1)[0].0;
    let ran = piped("check --timeout 1ns", [easy, UNSOLVABLE, easy].join("\n")).exits(1);
    assert_eq!(ran.lines(), ["unique", "timeout", "unique"]);
}

#[test]
fn simd_by_name_refuses_another_size_and_goes_on() {
    let input = ["1...............", corpus(1)[0].0].join("\n");
    let ran = piped("check --solver simd", input).exits(1).tells("only 9×9");
    assert_eq!(ran.lines(), ["error", "unique"]);
}

#[test]
fn each_answer_comes_without_waiting_for_more_input() {
    let mut child = command("solve").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (puzzle, solution) in corpus(10) {
        writeln!(stdin, "{puzzle}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), solution);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}
