//! Variant puzzles, and the fields and archive members that the reader reports.

use serde_json::{Value, json};

use super::client::{Reply, Server};
use crate::harness::corpus;

/// A 5×5 jigsaw, which has no boxes.
const JIGSAW: &str = ".Shape~5x5.NoBoxes.Jigsaw~0001100211222413324433344";

/// Without its cage it has several solutions.
pub const KILLER: &str = ".Shape~4x4.~R1C1_1~R2C3_2~R3C2_3.Cage~5~R4C3~R4C4";

/// Returns a JSON record with two fields that each stop the reader.
pub fn format_record_with_unknown_fields() -> String {
    json!({ "puzzle": corpus(1)[0].0, "<b>a, b</b>": "r1c1 r1c2", "rules": "Knights" }).to_string()
}

fn read_board(server: &Server, text: &str) -> Value {
    server.send("POST /api/puzzle/read", text).json()["board"].take()
}

fn post_board(server: &Server, operation: &str, board: &Value, solver: &str) -> Reply {
    let mut body = board.clone();
    (body["solver"], body["entries"], body["removed"]) = (solver.into(), json!([]), json!([]));
    server.send(&format!("POST /api/puzzle/{operation}"), body.to_string())
}

#[test]
fn a_variant_is_drawn_solved_counted_and_timed() {
    let server = Server::start();
    let board = read_board(&server, KILLER);
    assert_eq!(board["variant"]["constraints"], json!(["Cage"]));
    assert!(board["variant"]["drawing"].as_str().unwrap().contains(">5</text>"));
    let solved = post_board(&server, "solve", &board, "").json();
    assert_eq!([&solved["verdict"], &solved["solution"]], ["unique", "1243342123144132"]);
    assert_eq!(solved["drawing"].as_str().unwrap().matches("</text>").count(), 16 + 1);
    assert_eq!(post_board(&server, "count", &board, "").json()["solutions"], "1");
    assert_eq!(post_board(&server, "time", &board, "csp").json()["timing"]["status"], "solved");
}

#[test]
fn a_variant_without_boxes_is_not_checked_against_boxes() {
    let server = Server::start();
    for text in [JIGSAW, ".Shape~4x4.~R1C1_1~R2C2_1.NoBoxes"] {
        let board = read_board(&server, text);
        assert_eq!(post_board(&server, "solve", &board, "").json()["verdict"], "multiple");
    }
}

#[test]
fn a_large_constraint_string_needs_no_choice_of_symbols() {
    let board = read_board(&Server::start(), ".Shape~16x16.~R1C1_1.AntiKing");
    assert_eq!(board["variant"]["clues"], 1);
}

#[test]
fn unsupported_operations_name_the_constraint() {
    let (server, text) = (Server::start(), ".Cage~3~R1C1~R1C2");
    let (board, expected) = (read_board(&server, text), "does not take the constraint `Cage`");
    post_board(&server, "hint", &board, "").refuses(400, expected);
    post_board(&server, "trace", &board, "mrv").refuses(400, expected);
    post_board(&server, "time", &board, "simd").refuses(400, expected);
    let explained = post_board(&server, "explain", &board, "").json();
    assert!(explained["unrated"].as_str().unwrap().contains(expected), "{explained}");
    server.send("POST /api/study/inspect", text).refuses(400, "`Cage`");
}

#[test]
fn each_unknown_field_is_offered_as_a_choice() {
    let (server, record) = (Server::start(), format_record_with_unknown_fields());
    for path in ["puzzle/read", "study/inspect"] {
        let send = |names: &str| {
            let encoded = String::from_iter(names.bytes().map(|byte| format!("%{byte:02X}")));
            server.send(&format!("POST /api/{path}?ignore={encoded}"), &record)
        };
        let mut names = "[]".to_owned();
        for _ in 0..2 {
            let error: Value = serde_json::from_str(&send(&names).text).unwrap();
            assert_eq!(error["choices"][0]["name"], "ignore", "{error}");
            names = error["choices"][0]["value"].as_str().unwrap().to_owned();
        }
        assert_eq!(send(&names).status, 200, "{names}");
        send("rules").refuses(400, "`ignore` must be a JSON array");
    }
}

#[test]
fn a_skipped_zip_member_is_reported() {
    let archive = include_bytes!("../../../solvers/tests/formats/cases/with-metadata.zip");
    let inspected = Server::start().send("POST /api/study/inspect?name=a.zip", archive).json();
    let expected = "a.zip/dataset-metadata.json: skipped, because there is no puzzle in it";
    assert_eq!(inspected["warnings"], json!([expected]));
}
