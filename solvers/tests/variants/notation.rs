//! The constraint string, the killer strings and the label maps.

use rand::RngExt;
use rand::seq::IndexedRandom;
use sudoku_solvers::random::seeded;
use sudoku_solvers::solve::{Fastest, Solver};
use sudoku_solvers::variant::{
    GlobalRule, MAX_TEXT_LENGTH, build_cages, build_jigsaw, is_constraint_string, is_killer_string,
    is_sumocue_string, parse_killer_string, parse_sumocue_string,
};
use sudoku_solvers::{Cell, Deadline, Digit, Grid, Puzzle, Shape};

use crate::parse_puzzle;
use crate::solvers::CASES;

#[test]
fn the_constraint_string_round_trips() {
    for case in CASES.iter().filter(|case| case.puzzle.is_variant()) {
        assert_eq!(parse_puzzle(&case.puzzle.to_string()), case.puzzle);
    }
    let mut puzzle =
        parse_puzzle(".Shape~16x16.~R1C1_1_2~R1C2_3~RgCa_16.Sandwich~5~R12.X~RaCg~RbCg");
    puzzle.eliminate(Cell::new(0), Digit::from_index(0));
    puzzle.eliminate(Cell::new(1), Digit::from_index(2));
    assert_eq!(parse_puzzle(&puzzle.to_string()), puzzle);
}

#[test]
fn tall_boxes_follow_the_constraint_string() {
    let shape = Shape::new(3, 2).unwrap();
    let puzzle = Puzzle::parse_with_shape(".Shape~6x6.AntiKing", shape).unwrap();
    assert_eq!(puzzle.line_with_boxes(), ".Shape~6x6.AntiKing 3x2");
    let error = Puzzle::parse_with_shape(".AntiKing", shape).unwrap_err();
    assert_eq!(error.to_string(), "invalid `Shape`: the puzzle is 9×9, expected 6×6");
}

#[test]
fn other_spellings_have_one_normal_form() {
    for (text, expected) in [
        (".Whisper~r1c1~r1c2", ".Whisper~5~R1C1~R1C2"),
        (".Cage~~R1C1\n .AntiKing.AntiKing.", ".Cage~0~R1C1.AntiKing"),
        (".Given~R1C1_1_2~R1C1_2.NoBoxes.Shape~9x9~1-9", ".~R1C1_2.NoBoxes"),
        (".Binary~-_~R1C1~R1C2", ".Pair~_-~R1C1~R1C2"),
        (".Shape~5x5", ".Shape~5x5.NoBoxes"),
        (".Shape~4x4.Jigsaw~4x4~bbbaabaa________", ".Shape~4x4.Jigsaw~00011011________"),
        (".Shape~4x4.~R1C2_3", ".3.............."),
    ] {
        assert_eq!(parse_puzzle(text).to_string(), expected);
    }
    assert!(parse_puzzle(".~R1C1_1_2").has_marks());
}

#[test]
fn an_error_names_the_constraint_and_the_value() {
    let too_long = ".AntiKing".repeat(MAX_TEXT_LENGTH / 9 + 1);
    for (text, expected) in [
        (".Thermo~R1C1~R0C2", "invalid `Thermo`: the cell R0C2 is outside the 9×9 grid"),
        (".Shape~4x4.Cage~3~R1C5", "invalid `Cage`: the cell R1C5 is outside the 4×4 grid"),
        (".Cage", "invalid `Cage`: its arguments are missing"),
        (".Cage~5", "invalid `Cage`: expected 1 or more cells, found 0"),
        (".Cage~R1C1~R1C2", "invalid `Cage`: expected an integer, found `R1C1`"),
        (".Cage~5~R1C1~R1C1", "invalid `Cage`: the cell r1c1 is listed twice"),
        (".Shape~4x4.Jigsaw~0001111122223333", "the region of r1c1 has 3 cells, expected 4"),
        (".X~R1C1~R2C2", "invalid `X`: no two of the cells r1c1, r2c2 are adjacent"),
        (".Sum~0_=_1~R1C1~R1C2", "invalid `Sum`: it has 1 coefficients for 2 cells"),
        (".Sum~0_=_101~R1C1", "the coefficient 101 is not from -100 to 100"),
        (".Quad~R9C1~1", "invalid `Quad`: the square at r9c1 leaves the 9×9 grid"),
        (".LittleKiller~9~R5C5", "invalid `LittleKiller`: no diagonal starts at r5c5"),
        (".Sandwich~9~R10", "invalid `Sandwich`: row or column 10 is outside the 9×9 grid"),
        (".AntiKnight~2", "invalid `AntiKnight`: expected no arguments, found `2`"),
        (".Shape~5x5.Windoku", "invalid `Windoku`: a 5×5 grid has no boxes"),
        (".~R1C1_0", "invalid `Given`: expected a digit from 1 to 9, found `0`"),
        (".Shape~9x9~0-8", "invalid `Shape`: expected the digit range 1-9, found `0-8`"),
        (".Shape~6x8", "invalid `Shape`: expected a square from 4x4 to 16x16, found `6x8`"),
        (".GlobalEntropy", "the constraint `GlobalEntropy` is not supported"),
        (".~VA1_2.Var~A", "the constraint `Var` is not supported"),
        (".AntiKing.Zipper~R1C1", "the constraint `Zipper` is not supported"),
        (&too_long, "has 65538 bytes, and the limit is 65536"),
    ] {
        let message = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(message.ends_with(expected), "{message}");
    }
}

#[test]
fn a_grid_is_not_a_constraint_string() {
    for start in [".", ".1", ".X", ".V.", ".AB", ".Ab", ".abc"] {
        for length in [16, 81, 256, 625] {
            assert!(!is_constraint_string(&format!("{start:.<length$}")), "{start}");
        }
    }
}

#[test]
fn a_killer_string_follows_its_pointers() {
    let text = format!("G<v1.^`H{}", "0".repeat(73));
    assert!(
        parse_killer_string(&text).unwrap_err().to_string().contains("`^` in r1c6 points outside")
    );
    let text = format!("a<v{}^1A{}", "0".repeat(6), "0".repeat(69));
    assert!(is_killer_string(&text));
    let line = parse_killer_string(&text).unwrap().to_string();
    assert!(line.starts_with(".Cage~36~R1C1~R1C2~R2C1.Cage~10~R1C3~R2C3.Cage~0~R1C4"), "{line}");
    let cycle = parse_killer_string(&format!("><{}", "1".repeat(79))).unwrap_err();
    assert!(cycle.to_string().ends_with("the pointers from r1c1 form a cycle"));
}

#[test]
fn a_sumocue_string_has_cages_and_diagonals() {
    let text = format!("3x3:d:k:769:769:{}", "7:".repeat(79));
    assert!(is_sumocue_string(&text));
    let expected = parse_puzzle(".Diagonal~1.Diagonal~-1.Cage~3~R1C1~R1C2");
    assert_eq!(parse_sumocue_string(&text), Ok(expected));
    let error = parse_sumocue_string("3x3::k:769:").unwrap_err();
    assert!(error.to_string().ends_with("needs 81 cage labels, found 1"));
}

#[test]
fn label_maps_and_rule_names_give_constraints() {
    let shape = Shape::with_side(4).unwrap();
    let (mut labels, mut sums) = ([None; 16], [0; 16]);
    (labels[0], labels[4], sums[4]) = (Some('a'), Some('a'), 7);
    let constraints = [
        build_jigsaw(shape, b"aaababbbccddccdd").unwrap(),
        build_cages(shape, &labels, &sums).unwrap(),
        "anti-king".parse::<GlobalRule>().unwrap().to_constraints(),
    ];
    let puzzle = Puzzle::from(Grid::empty(shape)).with_constraints(constraints.concat()).unwrap();
    let expected = ".Shape~4x4.NoBoxes.Jigsaw~0001011122332233.Cage~7~R1C1~R2C1.AntiKing";
    assert_eq!(puzzle.to_string(), expected);
    sums[0] = 6;
    let error = build_cages(shape, &labels, &sums).unwrap_err();
    assert!(error.to_string().ends_with("the cage of r1c1 has both the sums 6 and 7"));
    assert!("knight".parse::<GlobalRule>().unwrap_err().to_string().contains("anti-knight"));
}

#[test]
fn a_mutated_string_is_an_error_or_round_trips() {
    let rng = &mut seeded(34, 0);
    let fragments =
        ["", "", ".", "~", "_", "-", "0", "4", "g", "é", "R", "=", "4294967296", ":", "<"];
    let killers = [format!("A<v{}", "1".repeat(78)), format!("3x3::k:{}", "769:".repeat(81))];
    let mut accepted_count = 0;
    for index in 0..40_000 {
        let original = killers.get(index % 10).cloned();
        let mut text = original.unwrap_or_else(|| CASES.choose(rng).unwrap().puzzle.to_string());
        let start = rng.random_range(0..text.len());
        let end = text.len().min(start + rng.random_range(0..6));
        text.replace_range(start..end, fragments.choose(rng).unwrap());
        let parsed = text.parse().ok().or(parse_killer_string(&text).ok());
        let parsed = parsed.or(parse_sumocue_string(&text).ok());
        if let Some(puzzle) = parsed.filter(Puzzle::is_variant) {
            assert_eq!(parse_puzzle(&puzzle.to_string()), puzzle, "{text}");
            if puzzle.shape().side() <= 6 {
                Fastest.check(&puzzle, &Deadline::never()).unwrap();
            }
            accepted_count += 1;
        }
    }
    assert!(accepted_count > 500, "{accepted_count}");
}
