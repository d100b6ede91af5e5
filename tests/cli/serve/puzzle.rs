//! The questions about one puzzle.

use serde_json::{Value, json};

use super::client::{Reply, Server};
use crate::harness::{corpus, piped};
use crate::trace::{ENDLESS, json_lines};

fn ask(server: &Server, question: &str, body: Value) -> Reply {
    server.send(&format!("POST /api/puzzle/{question}"), body.to_string())
}

#[test]
fn the_answers_are_those_of_the_command_line() {
    let server = Server::start();
    let (puzzle, solution) = corpus(1)[0];
    let ask = |question| ask(&server, question, json!({ "puzzle": puzzle })).json();
    assert_eq!(ask("solve"), json!({ "verdict": "unique", "solution": solution }));
    assert_eq!(ask("count")["solutions"], "1");

    let (explained, printed) = (ask("explain"), piped("rate --explain", puzzle).exits(0));
    let steps = explained["steps"].as_array().unwrap();
    assert_eq!(explained["rating"]["all"], printed.lines()[0]);
    assert_eq!(steps.len(), printed.lines().len() - 1);
    let mut board = puzzle.as_bytes().to_vec();
    for (step, line) in steps.iter().zip(&printed.lines()[1..]) {
        let [reason, conclusion] =
            ["reason", "conclusion"].map(|part| step[part].as_str().unwrap());
        assert!(line.ends_with(&format!("{reason} {conclusion}")), "{line}");
        assert!(conclusion.starts_with("So "), "{conclusion}");
        if let Ok([cell, digit]) = serde_json::from_value::<[usize; 2]>(step["placed"].clone()) {
            assert_eq!(step["marks"][cell].as_u64().unwrap() >> (digit - 1) & 1, 1);
            board[cell] = b'0' + digit as u8;
        }
    }
    assert_eq!(board, solution.as_bytes());
}

#[test]
fn a_puzzle_without_exactly_one_solution_is_told_apart() {
    let server = Server::start();
    let empty = || json!({ "puzzle": ".".repeat(16), "solver": "simd" });
    assert_eq!(ask(&server, "solve", empty()).json()["verdict"], "multiple");
    assert_eq!(ask(&server, "count", empty()).json()["solutions"], "288");
    assert!(ask(&server, "explain", empty()).json()["unrated"].as_str().unwrap().contains("9×9"));
    ask(&server, "time", empty()).refuses(400, "9×9");

    let stuck = || json!({ "puzzle": "123....4........", "solver": "dlx" });
    assert_eq!(ask(&server, "solve", stuck()).json()["verdict"], "unsolvable");
    ask(&server, "time", stuck()).refuses(400, "known solution");
    let clash = json!({ "puzzle": "11.............." });
    ask(&server, "solve", clash).refuses(400, "r1c1 and r1c2 both hold 1");
}

#[test]
fn a_solver_is_timed_by_its_name_in_the_registry() {
    let server = Server::start();
    let time = |solver| ask(&server, "time", json!({ "puzzle": corpus(1)[0].0, "solver": solver }));
    let timing = &time("dlx").json()["timing"];
    assert_eq!(timing["status"], "solved");
    let [least, median] = ["min_ns", "median_ns"].map(|name| timing[name].as_u64().unwrap());
    assert!((1..=median).contains(&least));
    time("echo 1").refuses(400, "there is no solver");
}

#[test]
fn pasted_text_goes_through_the_reader() {
    let server = Server::start();
    let read = |text: &str| server.send("POST /api/puzzle/read", text);
    let board = json!({ "puzzle": "1.....2..3.....4", "box": "2x2" });
    let grid = "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n";
    assert_eq!(read(grid).json(), json!({ "board": board, "more": false }));
    assert_eq!(read(&format!("{0}\n{0}", corpus(1)[0].0)).json()["more"], true);
    read("").refuses(400, "no puzzle");
    read(&".".repeat(80)).refuses(400, r#""error":"80 cells"#);
    read(&".".repeat(70_000)).refuses(413, "64 KiB");
}

#[test]
fn a_puzzle_is_answered_in_its_own_symbols() {
    let server = Server::start();
    let (puzzle, solution) = super::in_hexadecimal();
    let read = |query: &str| server.send(&format!("POST /api/puzzle/read{query}"), &puzzle);
    read("").refuses(400, r#""name":"symbols","value":"0123456789ABCDEF""#);
    let board = read("?symbols=0123456789ABCDEF").json()["board"].take();
    assert_eq!(board["puzzle"], puzzle);
    assert_eq!(ask(&server, "solve", board).json()["solution"], solution);
    let clash = json!({ "puzzle": "OO..............", "symbols": "WORD" });
    ask(&server, "solve", clash).refuses(400, "both hold O in row 1");
}

#[test]
fn a_large_puzzle_whose_clues_fit_two_alphabets_is_asked_about() {
    let server = Server::start();
    let (puzzle, _) = super::without_a_zero();
    let read =
        |query: &str, text: &str| server.send(&format!("POST /api/puzzle/read{query}"), text);
    read("", &puzzle).refuses(400, "Read it as 0 to F");
    assert_eq!(read("?symbols=standard", &puzzle).json()["board"]["puzzle"], puzzle);
    for plain in [puzzle.replacen('.', "G", 1), ".".repeat(256), format!("1{}", "0".repeat(255))] {
        assert!(read("", &plain).json()["board"]["symbols"].is_null());
    }
}

#[test]
fn pencil_marks_are_honoured_or_refused_by_name() {
    let server = Server::start();
    let (marks, solution) = super::with_marks();
    let grid = piped("shuffle --seed 1 --format grid", &marks).exits(0).out;
    let line = piped("shuffle --seed 1", &marks).exits(0).out;
    assert_eq!(server.send("POST /api/puzzle/read", grid).json()["board"]["puzzle"], line.trim());

    let body = |solver| json!({ "puzzle": marks, "solver": solver, "entries": [], "removed": [] });
    let answer = |question| ask(&server, question, body("dlx")).json();
    assert_eq!(answer("solve"), json!({ "verdict": "unique", "solution": solution }));
    assert_eq!(answer("count")["solutions"], "1");
    assert_eq!(answer("time")["timing"]["status"], "solved");
    assert_eq!(answer("explain")["rating"]["all"], piped("rate", &marks).exits(0).lines()[0]);
    assert_eq!(answer("hint")["text"], piped("hint", &marks).exits(0).lines()[0]);
    ask(&server, "time", body("prolog")).refuses(400, "pencil marks");
    assert_eq!(answer("trace")["whole"]["status"], "solved");
    server.send("POST /api/study/inspect", &marks).refuses(400, "pencil marks");

    // The marks of a 4×4 board are as long as an 8×8 puzzle.
    let small =
        json!({ "puzzle": format!("WO..{}", "WORD".repeat(15)), "box": "2x2", "symbols": "WORD" });
    assert_eq!(ask(&server, "count", small).json()["solutions"], "144");
}

#[test]
fn a_generated_puzzle_has_the_tier_asked_for() {
    let server = Server::start();
    let made = ask(&server, "generate", json!({ "side": 9, "tier": "medium", "seed": 3 })).json();
    let explained = ask(&server, "explain", made["board"].clone()).json();
    assert_eq!(explained["rating"]["tier"], "medium");
    let draw =
        |side, suite| ask(&server, "generate", json!({ "side": side, "suite": suite, "seed": 3 }));
    let drawn = draw(9, "low-clue").json();
    assert_eq!(drawn["board"]["puzzle"].as_str().unwrap().matches('.').count(), 81 - 17);
    draw(9, "mine").refuses(400, "no suite `mine`");
    draw(16, "extreme").refuses(400, "9×9");
    ask(&server, "generate", json!({ "side": 7, "seed": 3 })).refuses(400, "no 7×7 Sudoku");
}

#[test]
fn a_trace_is_that_of_the_command_line_until_it_is_cut() {
    let server = Server::start();
    let trace =
        |solver, puzzle| ask(&server, "trace", json!({ "solver": solver, "puzzle": puzzle }));
    let (puzzle, _) = corpus(1)[0];
    let sent = trace("peers+fewest-candidates", puzzle).json();
    let mut printed = json_lines("--trace --solver peers+fewest-candidates", puzzle);
    let guesses = printed.pop().unwrap()["guesses"].take();
    let record = |index: &Value| &sent["records"][index.as_u64().unwrap() as usize];
    assert!(sent["steps"].as_array().unwrap().iter().map(record).eq(&printed));
    assert_eq!(
        sent["whole"],
        json!({ "status": "solved", "steps": printed.len(), "guesses": guesses })
    );

    let cut = trace("backtracking", ENDLESS).json();
    assert_eq!(cut["steps"].as_array().unwrap().len(), 200_000);
    assert_eq!(cut["whole"]["status"], "timeout");
    trace("simd", puzzle).refuses(400, "`simd` cannot be traced");
}
