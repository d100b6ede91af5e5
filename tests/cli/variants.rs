//! Variant puzzles in the commands.

use crate::harness::{piped, run_in};

/// It has two solutions without its cage.
pub const KILLER: &str = ".Shape~4x4.~R1C2_2~R1C4_4~R2C2_4~R2C4_2~R3C1_2~R3C2_1~R3C3_4~R3C4_3~R4C1_4~R4C2_3~R4C3_2~R4C4_1.Cage~3~R1C1~R1C2";
pub const SOLUTION: &str = "1234341221434321";

#[test]
fn solve_check_count_and_grade_honour_constraints() {
    let (givens, _) = KILLER.split_once(".Cage").unwrap();
    assert_eq!(piped(&format!("count {givens}"), "").exits(0).out, "2\n");
    for (command, expected) in [("solve", SOLUTION), ("check", "unique"), ("count", "1")] {
        assert_eq!(piped(&format!("{command} {KILLER}"), "").exits(0).lines(), [expected]);
    }
    let table = format!("puzzle,answer\n{KILLER},{SOLUTION}\n{KILLER},3214143221434321\n");
    let output = piped("grade", table).exits(1);
    assert!(output.lines()[0].starts_with("line 3: broken constraint: `Cage`"), "{}", output.out);
    assert_eq!(piped("count --variant diagonal", ".".repeat(16)).exits(0).out, "48\n");
}

#[test]
fn other_commands_refuse_a_constraint_by_name() {
    let directory = tempfile::tempdir().unwrap();
    for (command, exit_code) in [
        ("rate", 1),
        ("rate --explain", 1),
        ("shuffle", 1),
        ("shuffle --format csv", 1),
        ("solve --solver simd", 1),
        ("count --method bands", 1),
        ("hint", 2),
        ("canon", 2),
        ("bank import --db b.db", 2),
    ] {
        let arguments = format!("{command} .Cage~3~R1C1~R1C2");
        run_in(&directory, &arguments).exits(exit_code).tells("`Cage`");
    }
}

#[test]
fn generated_variants_round_trip_in_every_text_format() {
    for flags in ["killer --size 6", "thermo --box 3x2", "jigsaw --size 5", "diagonal"] {
        let generate = format!("generate --variant {flags} --count 2 --seed 1");
        let expected = piped("check --format json", piped(&generate, "").exits(0).out).exits(0).out;
        assert_eq!(expected.matches(r#""status":"unique""#).count(), 2, "{expected}");
        for format in ["grid", "csv", "json"] {
            let generated = piped(&format!("{generate} --format {format}"), "").exits(0).out;
            assert_eq!(
                piped("check --format json", &generated).exits(0).out,
                expected,
                "{generated}"
            );
            let solved = piped("solve --format csv", generated).exits(0).out;
            piped("grade", solved).exits(0);
        }
    }
}

#[test]
fn a_solution_without_boxes_is_drawn_without_box_borders() {
    let output = piped("solve --variant no-boxes --format grid", ".234234134124123").exits(0);
    assert_eq!(output.out, "1 2 3 4\n2 3 4 1\n3 4 1 2\n4 1 2 3\n\n");
}
