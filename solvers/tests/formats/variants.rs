//! The notations of variant puzzles.

use serde_json::json;
use sudoku_solvers::Puzzle;
use sudoku_solvers::variant::{GlobalRule, build_cages, build_jigsaw};

use super::*;

/// Nine regions: the boxes, with r3c3 and r1c4 exchanged.
pub const REGIONS: &str =
    "111122333111222333112222333444555666444555666444555666777888999777888999777888999";

/// Cages of two to four cells.
pub const CAGES: &str =
    "aabbccddeafbghcideffjghkillmmjnnkooplmqqrrsspttuuvvwxxytzuAAwwxyyzzBBCCDEEFFBGCDD";

const SPARSE: &str =
    "4.......2.................................................................5......";

fn read_puzzles(file: &str) -> Vec<Puzzle> {
    let records = read(file, &annotated().with_all_features());
    records.into_iter().map(|record| record.expect(file).puzzle).collect()
}

#[test]
fn a_map_of_regions_may_be_anywhere_in_its_record() {
    let givens = grid(SPARSE);
    let constraints = build_jigsaw(givens.shape(), REGIONS.as_bytes()).unwrap();
    let expected = Puzzle::from(givens).with_constraints(constraints).unwrap();
    let letters: String = REGIONS.bytes().map(|digit| char::from(digit + 48)).collect();
    let [puzzle_rows, map_rows] = [SPARSE, REGIONS].map(|line| rows(line, " "));
    let beside =
        puzzle_rows.iter().zip(&map_rows).map(|(left, right)| format!("{left}   {right}\n"));
    let cells_of = |region| Vec::from_iter(REGIONS.match_indices(region).map(|(index, _)| index));
    for file in [
        format!("{expected}\n"),
        format!("{SPARSE} {REGIONS}\n"),
        format!("{SPARSE}\n{letters}\n"),
        format!("{}\n\n{}\n\n", puzzle_rows.join("\n"), map_rows.join("\n")),
        format!("{}\n{}\n", rows(SPARSE, "").join("\n"), rows(&letters, "").join("\n")),
        beside.collect::<String>() + "\n",
        json!({"puzzle": SPARSE, "regions": letters}).to_string() + "\n",
        json!({"puzzle": SPARSE, "regions": Vec::from_iter(('1'..='9').map(cells_of))}).to_string()
            + "\n",
    ] {
        assert_eq!(read_puzzles(&file.repeat(2)), [expected.clone(), expected.clone()], "{file}");
    }
    assert_eq!(read_puzzles(&format!("puzzle,regions\n{SPARSE},{REGIONS}\n")), [expected]);
}

#[test]
fn a_killer_may_be_sums_over_cages_or_json() {
    let (sums, labels) = ("3 0 7 0\n7 4 0 6\n0 6 0 0\n7 0 0 0\n", "aabb\ncdde\ncffe\nggff\n");
    let empty = grid(&".".repeat(16));
    let sum_values = Vec::from_iter(sums.split_whitespace().map(|sum| sum.parse().unwrap()));
    let cage_labels = Vec::from_iter(labels.replace('\n', "").chars().map(Some));
    let cages = build_cages(empty.shape(), &cage_labels, &sum_values).unwrap();
    let expected = Puzzle::from(empty).with_constraints(cages).unwrap();
    let json = json!({"cages": [
        {"sum": 3, "cells": [[0, 0], [0, 1]]}, {"sum": 7, "cells": [[0, 2], [0, 3]]},
        {"sum": 7, "cells": [[1, 0], [2, 0]]}, {"sum": 4, "cells": [[1, 1], [1, 2]]},
        {"sum": 6, "cells": [[1, 3], [2, 3]]}, {"sum": 6, "cells": ["r3c2", "r3c3", "r4c3", "r4c4"]},
        {"sum": 7, "cells": [12, 13]},
    ]});
    for file in [format!("{sums}\n{labels}"), json.to_string(), expected.to_string()] {
        assert_eq!(read_puzzles(&file), std::slice::from_ref(&expected), "{file}");
    }
}

#[test]
fn a_global_rule_comes_from_a_field_or_from_the_options() {
    let constraints = GlobalRule::AntiKnight.to_constraints();
    let expected = Puzzle::from(grid(SPARSE)).with_constraints(constraints).unwrap();
    for file in [
        format!("puzzle,variant\n{SPARSE},Anti-Knight Sudoku\n"),
        json!({"puzzle": SPARSE, "anti_knight": true, "diagonal": false}).to_string(),
    ] {
        assert_eq!(read_puzzles(&file), std::slice::from_ref(&expected), "{file}");
    }
    let options = ReadOptions { global_rules: vec![GlobalRule::AntiKnight], ..annotated() };
    let file = format!("# Anti-knight Sudoku\n{SPARSE}\n{SPARSE}\n{SPARSE}\n");
    let records = records(&file, &options.with_all_features());
    assert_eq!(Vec::from_iter(records.iter().map(|record| &record.puzzle)), [&expected; 3]);
}

#[test]
fn a_prime_side_needs_regions_or_a_stated_rule() {
    let (options, line) = (annotated().with_all_features(), ".Shape~5x5.NoBoxes.~R1C1_1");
    let drawing = format!("1 . . . .\n{}", ". . . . .\n".repeat(4));
    for file in [drawing.clone(), json!({"puzzle": drawing}).to_string()] {
        expect_with(&file, &options, &["f:1: a 5×5 grid has no boxes"]);
        let options = ReadOptions { global_rules: vec![GlobalRule::NoBoxes], ..options.clone() };
        assert_eq!(records(&file, &options)[0].puzzle, line.parse::<Puzzle>().unwrap());
    }
    for file in [line.to_owned(), format!("id,puzzle\n1,{line}\n")] {
        assert_eq!(read_puzzles(&file), [line.parse::<Puzzle>().unwrap()]);
    }
}

#[test]
fn an_invalid_variant_names_the_constraint_and_the_value() {
    let options = annotated().with_all_features();
    let unequal = REGIONS.replacen('1', "2", 1);
    for (file, words) in [
        (".Cage~10~R1C1~R1Ca".to_owned(), ["Cage", "R1Ca"]),
        (".Zipper~R1C1~R1C2~R1C3".to_owned(), ["Zipper", "constraint"]),
        (json!({"puzzle": SPARSE, "regions": unequal}).to_string(), ["regions", "9 cells"]),
        (json!({"puzzle": SPARSE, "cages": [[5, ["r1c1", "r1c12"]]]}).to_string(), ["cages", "12"]),
    ] {
        let error = read(&file, &options).remove(0).expect_err(&file);
        assert!(words.iter().all(|word| error.problem().contains(word)), "{error}");
    }
    expect(".AntiKnight", &["!f:1: the puzzle has the constraint `AntiKnight`"]);
}
