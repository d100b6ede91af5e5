//! `solve --trace` and `solve --stats`.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::harness::{command, corpus, piped};

/// Backtracking takes two wrong turns in it.
const SMALL: &str = "1.....2..3.....4";

/// Backtracking takes minutes to find that it has no solution.
pub const ENDLESS: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

pub fn json_lines(arguments: &str, puzzle: &str) -> Vec<Value> {
    let ran = piped(&format!("solve --format json {arguments}"), puzzle).exits(0);
    ran.lines().into_iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_manual_shows_a_real_trace() {
    let manual = include_str!("../../docs/toolkit.md");
    let (_, example) = manual.split_once("    $ sudoku-lab ").unwrap();
    let mut lines = example.split("\n\n").next().unwrap().lines();
    let ran = piped(lines.next().unwrap(), "").exits(0);
    assert_eq!(ran.lines(), lines.map(|line| &line[4..]).collect::<Vec<_>>());
    assert!(["guess", "dead end", "undo"].iter().all(|word| ran.out.contains(word)));
}

#[test]
fn json_lines_hold_the_same_steps_and_end_with_the_usual_answer() {
    let (puzzle, solution) = corpus(1)[0];
    for solver in ["mrv", "propagation", "dlx", "pairs+first"] {
        let mut steps = json_lines(&format!("--trace --solver {solver}"), puzzle);
        let answer = steps.pop().unwrap();
        assert_eq!(answer, json_lines(&format!("--solver {solver}"), puzzle)[0]);
        assert_eq!(answer["guesses"], steps.iter().filter(|step| step["event"] == "guess").count());

        let words = piped(&format!("solve --trace --solver {solver}"), puzzle).exits(0);
        let texts = steps.iter().map(|step| step["text"].as_str().unwrap()).chain([solution]);
        assert!(words.lines().into_iter().map(str::trim_start).eq(texts), "{solver}");
    }
    let first = json!({
        "event": "guess", "depth": 0, "cell": 1, "digit": 2, "rule": null, "house": null,
        "option": 1, "options": 2, "text": "guess r1c2 = 2 (candidate 1 of 2)",
    });
    assert_eq!(json_lines("--trace --solver backtracking", SMALL)[0], first);
}

#[test]
fn steps_are_worded_in_the_symbols_of_the_puzzle_and_a_bad_record_keeps_its_place() {
    let input = ".ORDRDWOOWDRDROW\nWW..............\nWOR.RDWOOWDRDROW";
    let ran = piped("solve --trace --solver mrv --symbols WORD", input).exits(1);
    let lines = ran.lines();
    assert_eq!(lines[0], "place r1c1 = W: the cell's only candidate");
    assert_eq!(
        lines[2..5],
        ["WORDRDWOOWDRDROW", "invalid", "place r1c4 = D: the cell's only candidate"]
    );
}

#[test]
fn what_cannot_be_traced_is_refused_by_name() {
    let refusal = |flags| piped(&format!("solve --trace {flags}"), SMALL).exits(2);
    let ran = refusal("--solver simd").tells("`simd` cannot be traced").tells("dlx and INFERENCE+");
    assert_eq!(ran.out, "");
    refusal("").tells("the default solver cannot be traced");
    refusal("--solver mrv --format csv").tells("not CSV");
    refusal("--solver pairs+last").tells("BRANCHING is one of first");
}

#[test]
fn an_endless_trace_ends_with_its_reader_or_its_time() {
    let arguments = format!("solve --trace --solver backtracking {ENDLESS}");
    let mut child = command(&arguments).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with("guess r1c1"), "{first}");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));

    let ran = piped(&format!("{arguments} --timeout 5ms"), "").exits(1);
    assert_eq!(ran.lines().last(), Some(&"timeout"));
}

#[test]
fn stats_add_the_nodes_and_the_time() {
    let ran = piped("solve --solver peers+first --format csv --stats", "..34341221434321").exits(0);
    assert_eq!(ran.lines()[0], "puzzle,status,solution,guesses,nodes,time_ns");
    let (counts, time) = ran.lines()[1].rsplit_once(',').unwrap();
    assert_eq!(counts, "..34341221434321,solved,1234341221434321,0,2");
    assert!(time.parse::<u64>().unwrap() > 0);
    piped("solve --stats", SMALL).exits(0).tells("--stats has no effect");
}
