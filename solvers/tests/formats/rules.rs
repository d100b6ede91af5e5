//! What changes a puzzle's meaning is honoured or refused.

use serde_json::{Value, json};
use sudoku_solvers::formats::Hint;

use super::*;

/// A puzzle whose givens clash with neither shape of box.
const SIX: &str = "12.................................3";

fn boxes(file: &str) -> Vec<String> {
    let found = records(file, &annotated());
    Vec::from_iter(found.iter().map(|record| record.puzzle.shape().box_size()))
}

fn with(mut fields: Value, key: &str, value: Value) -> Value {
    fields[key] = value;
    fields
}

#[test]
fn keys_for_the_box_are_honoured() {
    for stated in [
        json!({"box": "3x2"}),
        json!({"box_size": [3, 2]}),
        json!({"boxHeight": 3, "boxWidth": 2}),
        json!({"block_rows": 3, "block_cols": "2"}),
        json!({"subgrid": {"height": 3, "width": 2}}),
        json!({"meta": {"box": {"rows": 3, "cols": 2}}}),
        json!({"box_h": 3.0}),
        json!({"rows_per_box": 3, "cols_per_box": 2}),
        json!({"box_dims": {"h": 3, "w": 2}}),
        json!({"sub_height": 3, "sub_width": 2}),
        json!({"width": 2, "height": 3}),
        json!({"regions": "112233112233112233445566445566445566"}),
    ] {
        let record = with(stated.clone(), "grid", json!(SIX));
        for file in [
            format!("{record}\n{record}\n"),
            with(stated.clone(), "puzzles", json!([SIX, SIX])).to_string(),
            format!(
                "{:#}",
                with(stated, "items", json!([{"q": SIX}, {"prompt": format!("Do {SIX}")}]))
            ),
        ] {
            assert_eq!(boxes(&file), ["3x2"; 2], "{file}");
        }
    }
    for file in [
        format!("box_width,Box Height,puzzle\n2,3,{SIX}\n3,2,{SIX}\n"),
        format!("{SIX} 3x2\n{SIX}\n"),
        format!("{SIX},3x2\n{SIX} box=2x3\n"),
        format!("a,{SIX} # box 3x2\n{SIX} 6x6\n"),
        format!("puzzle,n\n{SIX} 3x2,1\n{SIX},2\n"),
        format!("# box 3x2\n{SIX}\nbox: 2x3\n{SIX}\n"),
        format!(
            "box_height: 3\nbox_width: 2\n{}\nbox_height: 2\nbox_width: 3\n{SIX}\n",
            rows(SIX, " ").join("\n")
        ),
        json!({"a": {"box": "3x2", "grid": SIX}, "b": {"grid": SIX}}).to_string(),
    ] {
        assert_eq!(boxes(&file), ["3x2", "2x3"], "{file}");
    }
    assert_eq!(boxes(&format!("# box: 3x2\nid,puzzle\n1,{SIX}\n")), ["3x2"]);
    assert_eq!(boxes(&json!({"width": 6, "height": 6, "grid": SIX}).to_string()), ["2x3"]);
    expect(json!({"box": "3x2", "grid": A}).to_string(), &["f:1: 81 cells, where a 6×6"]);
    expect_with(
        format!("{SIX} # box 3x2"),
        &with_boxes("2x3"),
        &["f:1: the file has boxes of 3x2"],
    );
}

#[test]
fn variants_are_refused() {
    for (stated, word) in [
        (json!({"cages": [{"cells": [[0, 0], [0, 1]], "sum": 5}]}), "Cage"),
        (json!({"killerCages": {"a": 3}}), "killerCages"),
        (json!({"thermos": [["r1c1", "r1c2"]]}), "thermos"),
        (json!({"sums": [{"cells": [0, 1], "total": 3}]}), "sums"),
        (json!({"even_cells": [[0, 0]]}), "even_cells"),
        (json!({"is_x_sudoku": true}), "Diagonal"),
        (json!({"anti_knight": true}), "AntiKnight"),
        (json!({"rules": {"diagonal": true}}), "diagonal"),
        (json!({"constraints": [{"type": "sum", "cells": [1, 2, 3], "is": 9}]}), "constraints"),
        (json!({"constraints": ["row", "column", "box", "king"]}), "king"),
        (json!({"variant": "Sudoku X"}), "Diagonal"),
        (json!({"type": "jigsaw"}), "jigsaw"),
        (json!({"rules": "Normal rules apply. Digits on an arrow sum to its circle."}), "arrow"),
        (json!({"regions": rows(SOLVED_A, "")}), "regions"),
    ] {
        for value in [with(stated.clone(), "puzzle", json!(A)), with(stated, "all", json!([A, B]))]
        {
            let found = read(value.to_string(), &ReadOptions::default());
            let error = found[0].as_ref().expect_err(word);
            assert!(error.problem().to_lowercase().contains(&word.to_lowercase()), "{error}");
        }
    }
    expect(format!("puzzle,variant\n{A},classic\n{B},killer\n"), &[A, "f:3: `variant` names"]);
    expect(format!("puzzle,cages\n{A},\n{B},5=r1c1\n"), &[A, "f:3: `cages` adds a rule"]);
    expect(format!("Variant: diagonal\n{A}\n"), &["!f:1: `Variant` names the rule `diagonal`"]);
    let prompt = json!({"prompt": format!("Both diagonals hold each digit once. {A}")});
    expect(prompt.to_string(), &["f:1: the text names the rule `diagonal`"]);
}

#[test]
fn a_variant_is_refused_in_any_words_beside_its_puzzle() {
    let drawn = rows(A, " ").join("\n");
    for (file, word) in [
        (format!("{A} killer cages sum 12"), "cage"),
        (format!("Killer Sudoku\n{drawn}"), "killer"),
        (format!("{drawn}\n\ncage 12 r1c1 r1c2"), "cage"),
        (format!("# Anti-knight puzzles\n{A}"), "knight"),
        (format!("Sudoku X\nid,puzzle\n1,{A}"), "Sudoku X"),
        (format!("puzzle,category\n{A},easy\n{B},diagonal"), "diagonal"),
        (format!("puzzle,about\n{A},Cells a knight's move apart differ"), "knight"),
        (json!({"grid": A, "lines": [{"style": "thermo", "cells": [1, 2]}]}).to_string(), "lines"),
        (
            json!({"puzzle": A, "prompt": format!("Mind the diagonals: {A}")}).to_string(),
            "diagonal",
        ),
    ] {
        let error = read(&file, &annotated()).pop().unwrap().expect_err(&file);
        assert!(error.problem().contains(word), "{error}");
    }
    expect(format!("# By Tom King, with diagonal symmetry\n{A} killer\n"), &[A]);
    expect(format!("puzzle,reply\n{A},It has no diagonal rule but perhaps cages\n"), &[A]);
}

#[test]
fn what_adds_no_rule_is_not_refused() {
    for stated in [
        json!({"sum": 405, "constraints": "digits 1-9 once in each row, column and 3x3 box"}),
        json!({"cages": [], "diagonal": false, "thermos": null}),
        json!({"rules": {"diagonal": false, "anti_knight": false}}),
        json!({"variant": "classic", "type": "9 x 9", "constraints": ["row", "column", "box"]}),
        json!({"symmetry": "diagonal", "diagonal_symmetry": true, "difficulty": "killer"}),
        json!({"region": "EU", "box": "A7", "bbox": [1, 2, 3, 4], "box_size": 3, "num_constraints": 324}),
    ] {
        expect(with(stated, "puzzle", json!(A)).to_string(), &[A]);
    }
}

#[test]
fn digits_that_count_from_zero_are_refused() {
    let lowered = |line: &str| {
        Vec::from_iter(
            line.chars().map(|cell| cell.to_digit(10).map_or(-1, |digit| digit as i32 - 1)),
        )
    };
    let options = ReadOptions { symbols: "012345678".parse().ok(), ..annotated() };
    for line in [A, SOLVED_A] {
        let cells = Vec::from_iter(lowered(line).iter().map(i32::to_string));
        for file in [
            cells.join(" "),
            cells.join(","),
            cells.concat().replace("-1", "."),
            cells.chunks(9).map(|row| row.join(" ") + "\n").collect(),
            json!({"puzzle": Vec::from_iter(lowered(line).chunks(9))}).to_string(),
        ] {
            let error = read(&file, &annotated()).remove(0).expect_err(&file);
            assert_eq!(error.hint(), Some(&Hint::SymbolsFromZero("012345678")), "{file}");
            expect_with(&file, &options, &[line]);
        }
    }
}

#[test]
fn an_alphabet_of_letters_is_asked_for() {
    let large = include_str!("cases/letters-a-y.txt");
    let small: String = A
        .chars()
        .map(|cell| cell.to_digit(10).map_or(cell, |at| (b'@' + at as u8).into()))
        .collect();
    for (line, alphabet) in
        [(large.replace('\n', ""), "ABCDEFGHIJKLMNOPQRSTUVWXY"), (small, "ABCDEFGHI")]
    {
        for file in [
            line.clone(),
            rows(&line, "").join("\n"),
            rows(&line, " ").join("\n"),
            format!("id,puzzle\n1,{line}"),
        ] {
            let error = read(&file, &annotated()).remove(0).unwrap_err();
            assert!(error.is_fatal() && error.hint() == Some(&Hint::Symbols), "{error} in {file}");
            let options = ReadOptions { symbols: alphabet.parse().ok(), ..annotated() };
            let puzzle = records(&file, &options).remove(0).puzzle;
            assert_eq!(options.symbols.unwrap().puzzle_line(&puzzle), line);
        }
    }
}
