//! `--format svg`.

use sudoku_solvers::Puzzle;
use sudoku_solvers::draw::{combine_drawings, draw_puzzle};

use crate::harness::{piped, run_in};
use crate::variants::{KILLER, SOLUTION};

fn draw_line(line: &str) -> String {
    draw_puzzle(&line.parse::<Puzzle>().unwrap(), None, |digit| digit)
}

#[test]
fn check_draws_the_puzzle_and_solve_draws_its_solution() {
    let output = piped("check --format svg", KILLER).exits(0).tells("line 1: unique");
    assert_eq!(output.out, draw_line(KILLER) + "\n");
    let solved = draw_puzzle(&KILLER.parse().unwrap(), Some(&SOLUTION.parse().unwrap()), |it| it);
    assert_eq!(piped("solve --format svg", KILLER).exits(0).lines(), [&solved]);
    let output = piped("count --print --format svg", KILLER).exits(0);
    assert_eq!(output.lines(), [combine_drawings(&[&solved, "1"])]);
    let output = piped("solve --format svg", format!("{KILLER}\n.Shape~4x4.Cage~9~R1C1~R1C2\n"));
    assert_eq!(output.exits(1).lines(), [combine_drawings(&[&solved, "unsolvable"])]);
}

#[test]
fn several_puzzles_are_one_document() {
    let directory = tempfile::tempdir().unwrap();
    for command in [
        "generate --size 4 --count 2 --seed 1 --db b.db",
        "generate --variant killer --size 4 --count 2 --seed 1",
        "bank export --db b.db",
        "canon b.db",
        "shuffle --seed 1 b.db",
    ] {
        let drawings =
            Vec::from_iter(run_in(&directory, command).exits(0).out.lines().map(draw_line));
        let output = run_in(&directory, &format!("{command} --format svg")).exits(0);
        assert_eq!(output.lines(), [combine_drawings(&drawings)], "{command}");
    }
}

#[test]
fn too_many_drawings_are_an_error_without_output() {
    let line = "1.....2..3.....4\n";
    piped("solve --format svg", line.repeat(300)).exits(0);
    for command in ["solve", "shuffle", "generate --count 301"] {
        let output = piped(&format!("{command} --format svg"), line.repeat(301));
        assert_eq!(output.exits(2).tells("limit of 300 drawings").out, "");
    }
}

#[test]
fn commands_without_boards_refuse_svg() {
    for command in ["rate", "hint", "grade", "compare a b", "bank stats --db b.db"] {
        piped(&format!("{command} --format svg"), "").exits(2).tells("invalid value 'svg'");
    }
    piped("count --format svg", KILLER).exits(2).tells("needs --print");
    piped("solve --trace --solver mrv --format svg", KILLER).exits(2).tells("not CSV or SVG");
    let help = piped("compare --help", "").exits(0).out;
    assert!(help.contains("Aligned columns") && !help.contains("boards drawn"), "{help}");
}
