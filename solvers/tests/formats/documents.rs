//! JSON in any layout.

use serde_json::{Value, json};

use super::*;

fn shown(file: &str) -> Vec<String> {
    let show = |it: Result<Record, ReadError>| {
        it.map_or_else(|it| it.to_string(), |it| it.puzzle.to_string())
    };
    read(file, &annotated()).into_iter().map(show).collect()
}

/// Every way to write `line` as a JSON value.
fn spellings(line: &str) -> Vec<Value> {
    let mut all = vec![json!(line), json!(rows(line, ""))];
    for blank in [json!(0), json!(null), json!(""), json!("."), json!(" "), json!(-1), json!(0.0)] {
        let cell = |c: char| match c.to_digit(10) {
            None => blank.clone(),
            Some(_) if blank.is_string() => json!(c),
            Some(digit) if blank.is_f64() => json!(f64::from(digit)),
            Some(digit) => json!(digit),
        };
        let cells: Vec<Value> = line.chars().map(cell).collect();
        all.extend([json!(cells.chunks(9).collect::<Vec<_>>()), json!(cells)]);
    }
    all
}

#[test]
fn grids_are_found_wherever_they_lie() {
    let hash = "9f86d081884c7d659a2feaa0c55ad015";
    for (a, b) in spellings(A).into_iter().zip(spellings(B)) {
        for value in [
            json!([a, b]),
            json!({"easy": [a], "hard": [b], "count": 2, "md5": hash}),
            json!({"first": a, "second": b}),
            json!({"puzzles": 2, "data": {"items": [{"board": a}, {"grid": b, "tags": []}]}}),
            json!([{"id": hash, "cells": a}, {"cells": b}]),
            json!({"puzzle": a, "more": [b]}),
            json!({"columns": ["id", "puzzle"], "data": [["a", a], ["b", b]]}),
        ] {
            for file in [format!("{value}"), format!("{value:#}")] {
                assert_eq!(shown(&file), [A, B], "{file}");
            }
        }
        assert_eq!(shown(&format!("{a}\n{b}\n")), [A, B], "{a}");
        assert_eq!(shown(&format!("{:#}\n{:#}", json!({"p": a}), json!({"p": b}))), [A, B]);
    }
}

#[test]
fn arrays_of_numbers_are_read_at_every_size() {
    let digits = |line: &str| Vec::from_iter(line.chars().map(|c| c.to_digit(26).unwrap_or(0)));
    for side in [4, 6, 9, 12, 16, 25] {
        let first_row = String::from_iter((1..=side).flat_map(|it| char::from_digit(it, 26)));
        let (side, first_row) = (side as usize, first_row.to_uppercase());
        let blanks = ".".repeat(side * side - side - 1);
        // The first of these ends in zeros, as a number does that a spreadsheet has rounded.
        let early = format!("{first_row}{}{blanks}", &first_row[side - 1..]);
        for line in [early, format!("{first_row}{blanks}1")] {
            let cells = digits(&line);
            for value in [json!(cells), json!(Vec::from_iter(cells.chunks(side)))] {
                expect(json!({"puzzle": value}).to_string(), &[&line]);
            }
        }
    }
    let small = "1.....2..3...1.4";
    assert_eq!(shown(&json!({"all": vec![digits(small); 16]}).to_string()), [small; 16]);
    let mut large = digits(A);
    large[0] = 26;
    expect(json!({"puzzle": large}).to_string(), &["f:1: r1c1 holds `26`"]);
}

#[test]
fn solutions_are_matched_with_their_puzzles() {
    for value in [
        json!({"puzzles": [A, B], "solutions": [SOLVED_A, SOLVED_B]}),
        json!({"solution": {"0": SOLVED_A, "1": SOLVED_B}, "puzzle": {"0": A, "1": B}}),
        json!([[A, SOLVED_A], [SOLVED_B, B]]),
        json!([A, SOLVED_A, B, SOLVED_B]),
        json!([[A, B], [SOLVED_A, SOLVED_B]]),
        json!({A: SOLVED_A, B: SOLVED_B}),
        json!({"train": {"x": [A], "y": [SOLVED_A]}, "test": {"x": [B], "y": [SOLVED_B]}}),
        json!([{"puzzle": {"grid": A}, "solution": {"grid": SOLVED_A}}, {"q": B, "a": SOLVED_B}]),
        json!([{"q": A, "a": SOLVED_A, "steps": [{"grid": SOLVED_A}]}, {"q": B, "a": SOLVED_B}]),
    ] {
        solutions::expect_solved(&format!("{value:#}"));
    }
}

#[test]
fn keys_give_ratings_in_a_document_too() {
    let file = format!(
        "{{\"all\": [\n{{\"grid\": \"{A}\", \"stars\": 2}},\n{{\"grid\": \"{B}\"}},\n{{\"grid\": \"{A}\", \"stars\": NaN}}]}}"
    );
    let options = ReadOptions { rating_column: Some("stars".into()), ..annotated() };
    let ratings: Vec<_> = records(&file, &options).iter().map(|it| it.rating).collect();
    assert_eq!(ratings, [Some(2.0), None, None]);
    expect_with(
        file.replace("stars", "x"),
        &options,
        &["!f:2: item 1 of all: there is no column `stars`"],
    );
}

#[test]
fn nothing_is_dropped_in_silence() {
    expect(json!([A, &A[1..], B]).to_string(), &[A, "f:1: item 2: 80 cells", B]);
    expect(json!([A, "oops", B]).to_string(), &[A, "f:1: item 2: `\"oops\"` is not a grid", B]);
    expect(
        json!([{"grid": A}, {"grid": null}]).to_string(),
        &[A, "f:1: item 2: the puzzle is missing"],
    );
    let map =
        json!({"a": {"puzzle": A, "answer": SOLVED_A}, "b": {"puzzle": "", "answer": SOLVED_B}});
    expect(map.to_string(), &[A, "f:1: key `b`: the puzzle is missing"]);
    let mut ragged: Vec<Vec<char>> = rows(A, "").iter().map(|it| it.chars().collect()).collect();
    let moved = ragged[1].remove(0);
    ragged[0].push(moved);
    assert!(
        shown(&json!({"grid": ragged}).to_string())[0].contains("row 1 of the grid has 10 cells")
    );
    let game = json!({"then": A, "now": A.replacen('.', "4", 1)});
    expect(game.to_string(), &["!f:1: columns 1 (`then`) and 2 (`now`) hold puzzles"]);
    let whole = format!("{:#}", json!({"puzzles": [A, B]}));
    expect(&whole[..whole.len() - 9], &["!f:1: the JSON that starts here is broken"]);
    expect(r#"{"title": "x"}"#, &["!f: there is no puzzle"]);
}

#[test]
fn a_document_may_pass_the_limit_of_a_line_but_not_its_own() {
    assert_eq!(shown(&json!(vec![A; 15_000]).to_string()), [A; 15_000]);
    let padding = format!("\"{}\",\n", "a".repeat(1 << 19)).repeat(64);
    expect(format!("{{\"a\": [\n{padding}1]}}"), &["!f:1: the JSON is over the limit of 32 MiB"]);
}

#[test]
fn a_record_has_its_own_line_and_its_place() {
    let value = json!({"easy": [{"puzzle": A}, {"puzzle": B}], "more": {"last": A}});
    let places = |file: String| {
        Vec::from_iter(
            records(file, &annotated())
                .iter()
                .map(|record| (record.line, record.describe_location())),
        )
    };
    let [first, second] = ["item 1 of easy", "item 2 of easy"].map(String::from);
    assert_eq!(places(format!("{:#}", json!({"easy": value["easy"]}))), [(3, first), (6, second)]);
    assert_eq!(places(json!([A, B]).to_string()), [(1, "item 1".into()), (1, "item 2".into())]);
    assert_eq!(places(format!("\n{}", json!({"puzzle": A}))), [(2, "line 2".into())]);
    assert_eq!(places(value.to_string()).len(), 3);
}

#[test]
fn a_key_that_is_asked_for_may_hold_a_list() {
    let file = json!({"train": [A, A], "test": [{"grid": B}]}).to_string();
    let asking = |key: &str| ReadOptions { puzzle_column: Some(key.into()), ..annotated() };
    expect_with(&file, &asking("train"), &[A, A]);
    expect_with(&file, &asking("test"), &["!f:1: item 1 of test: there is no column `test`"]);
    expect_with(json!({"doc": {"a": A, "b": B}}).to_string(), &asking("b"), &[B]);
    expect_with(json!({"a": A}).to_string(), &asking("b"), &["!f:1: there is no column `b`"]);
}

#[test]
fn nesting_has_a_limit() {
    let file = format!("{}\"{A}\"{}", "{\"a\":[".repeat(5000), "]}".repeat(5000));
    assert!(read(file, &annotated())[0].as_ref().unwrap_err().problem().ends_with("over 64 deep"));
}
