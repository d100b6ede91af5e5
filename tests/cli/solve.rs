//! `solve` and `check`.

use std::io::{BufRead, BufReader};

use crate::harness::{command, corpus, piped, run_in};

const UNSOLVABLE: &str = "12....3....4....";
const MULTIPLE: &str = "1...............";
const CLASHING: &str = "1..1............";
/// Its first row is 987654321, the last that backtracking tries.
const SLOW: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

#[test]
fn every_solver_prints_the_solutions_in_order() {
    let (puzzles, solutions): (Vec<_>, Vec<_>) = corpus(20).into_iter().unzip();
    let names = sudoku_solvers::solve::registry::ALL.iter().map(|entry| entry.name);
    let left_out = [("ilp", cfg!(feature = "ilp")), ("sat", cfg!(feature = "sat"))];
    for solver in names.filter(|&name| !left_out.contains(&(name, false))) {
        let ran = piped(&format!("solve --solver {solver}"), puzzles.join("\n")).exits(0);
        assert_eq!(ran.lines(), solutions, "{solver}");
    }
}

#[test]
fn a_bad_record_keeps_its_place_and_names_its_cause() {
    let input = ["1234341221434321", CLASHING, MULTIPLE, UNSOLVABLE].join("\n");
    let ran = piped("check", input).exits(1).tells(":2: ").tells("r1c1 and r1c4");
    assert_eq!(ran.lines(), ["unique", "invalid", "multiple", "unsolvable"]);
}

#[test]
fn no_answer_is_a_finding_for_check_but_a_failure_for_solve() {
    assert_eq!(piped(&format!("check {UNSOLVABLE}"), "").exits(0).out, "unsolvable\n");
    assert_eq!(piped(&format!("solve {UNSOLVABLE}"), "").exits(1).out, "unsolvable\n");
}

#[test]
fn a_deadline_gives_timeout() {
    for verb in ["solve", "check"] {
        let ran = piped(&format!("{verb} --solver backtracking --timeout 1ms {SLOW}"), "");
        assert_eq!(ran.exits(1).out, "timeout\n");
    }
}

#[test]
fn csv_and_json_carry_the_same_fields() {
    let (puzzle, solution) = (".234341221434321", "1234341221434321");
    let csv = piped("solve --solver mrv --format csv", puzzle).exits(0);
    assert_eq!(csv.out, format!("puzzle,status,solution,guesses\n{puzzle},solved,{solution},0\n"));
    let json = piped("solve --solver mrv --format json", puzzle).exits(0);
    let fields = format!(r#""puzzle":"{puzzle}","status":"solved","solution":"{solution}""#);
    assert_eq!(json.out, format!("{{{fields},\"guesses\":0}}\n"));
}

#[test]
fn wrong_usage_and_missing_files_exit_2() {
    run_in(".", "solve --solver oracle").exits(2).tells("backtracking");
    run_in(".", "solve --timeout soon").exits(2).tells("such as 500ms");
    run_in(".", "solve --threads 0").exits(2).tells("--threads");
    run_in(".", "check no-such-file.txt").exits(2).tells("no-such-file.txt");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = command(&format!("count --print {}", ".".repeat(81))).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first.len(), 81);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn annealing_gives_no_verdict_that_it_cannot_prove() {
    piped("check --solver annealing", MULTIPLE).exits(1).tells("cannot prove");
    let ran = piped("solve --solver annealing --timeout 5ms", UNSOLVABLE);
    assert_eq!(ran.exits(1).out, "timeout\n");
}

#[test]
#[cfg(not(any(feature = "ilp", feature = "sat")))]
fn a_build_without_highs_and_cadical_says_so() {
    piped("solve --solver sat", MULTIPLE).exits(2).tells("`sat` is unavailable");
    piped("solve --solver ilp", MULTIPLE).exits(2).tells("`ilp` is unavailable");
}

#[test]
#[cfg(feature = "sat")]
fn sat_refuses_to_run_under_a_variable_that_would_change_it() {
    let lab = crate::runs::Scratch::new();
    let mut command = lab.command("solve --solver sat");
    let ran = crate::harness::finish(command.env("CADICAL_LUCKY", "0"), MULTIPLE);
    ran.exits(2).tells("the environment variable CADICAL_LUCKY");
}
