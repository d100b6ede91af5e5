//! Each operation honours the constraints of a variant, or refuses it by name.

use sudoku_solvers::count::{Method, Options, count};
use sudoku_solvers::grade::grade;
use sudoku_solvers::random::seeded;
use sudoku_solvers::rate::{hint, rate};
use sudoku_solvers::solve::{Dlx, Goal, Solver};
use sudoku_solvers::{Deadline, Grid, Transform};

use crate::parse_puzzle;

#[test]
fn classic_only_operations_name_the_constraint() {
    let (puzzle, never) = (parse_puzzle(".~R1C1_5.Windoku"), Deadline::never());
    let transform = Transform::random(puzzle.shape(), &mut seeded(0, 0));
    let messages = [
        puzzle.require_classic().unwrap_err().to_string(),
        rate(&puzzle, &never).unwrap_err().to_string(),
        hint(&puzzle, None, &never).unwrap_err().to_string(),
        hint(&parse_puzzle(".~R1C1_5"), Some(&puzzle), &never).unwrap_err().to_string(),
        count(&puzzle, Method::Bands, &Options::default(), &never).unwrap_err().to_string(),
        transform.apply_to_puzzle(&puzzle).unwrap_err().to_string(),
        Dlx.trace(&puzzle, Goal::AnySolution, &never, &mut |_| {}).unwrap_err().to_string(),
    ];
    for message in messages {
        assert!(message.ends_with("does not take the constraint `Windoku`"), "{message}");
    }
    assert_eq!(puzzle.as_classic(), None);
}

#[test]
fn a_symmetry_preserves_a_latin_square() {
    let puzzle = parse_puzzle(".Shape~4x4.~R1C1_1~R2C2_1~R3C3_2_3.NoBoxes");
    let image = Transform::random(puzzle.shape(), &mut seeded(0, 0)).apply_to_puzzle(&puzzle);
    assert_eq!(image.unwrap().count_solutions(), puzzle.count_solutions());
}

#[test]
fn givens_clash_in_a_box_only_if_there_are_boxes() {
    assert!(parse_puzzle(".~R1C1_1~R2C2_1.NoBoxes").validate().is_ok());
    assert!(parse_puzzle(".~R1C1_1~R2C2_1.Windoku").validate().is_err());
    assert!(parse_puzzle(".~R1C1_1~R2C1_1.NoBoxes").validate().is_err());
}

#[test]
fn a_grade_names_the_violated_constraint() {
    let get_cause = |text, answer: &str| {
        let answer: Grid = answer.parse().unwrap();
        grade(&parse_puzzle(text), Some(&answer), &Deadline::never()).unwrap().cause()
    };
    assert_eq!(get_cause(".Shape~4x4.NoBoxes", "1234234134124123"), None);
    let cause = get_cause(".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C2~R2C3", "1234341221434321");
    assert_eq!(cause.unwrap(), "broken constraint: `Thermo` at r2c2");
}

#[cfg(all(unix, feature = "engine"))]
#[test]
fn an_engine_gets_a_variant_only_if_it_declares_support() {
    use sudoku_solvers::solve::{Engine, Outcome};

    let script = r#"sh -c 'while read line; do
        if [ "$line" = ".~R1C1_5.Windoku" ]; then echo gave-up; else echo unsolvable; fi; done'"#;
    let (puzzle, never) = (parse_puzzle(".~R1C1_5.Windoku"), Deadline::never());
    let engine = Engine::start(script).unwrap();
    let message = engine.solve(&puzzle, &never).unwrap_err().to_string();
    assert_eq!(message, "this solver does not take the constraint `Windoku`");
    assert_eq!(engine.with_variants().solve(&puzzle, &never), Ok(Outcome::GaveUp));
}
