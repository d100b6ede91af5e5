//! Solutions, which are not taken for puzzles.

use super::*;

type Style<'a> = &'a dyn Fn(&str, &str) -> String;

#[track_caller]
pub fn expect_solved(file: &str) {
    let found: Vec<_> = read(file, &annotated()).into_iter().map(Result::unwrap).collect();
    let found: Vec<_> =
        found.into_iter().map(|it| (it.puzzle.givens().clone(), it.solution)).collect();
    assert_eq!(found, [(grid(A), Some(grid(SOLVED_A))), (grid(B), Some(grid(SOLVED_B)))], "{file}");
    let plain = read(file, &ReadOptions::default()).into_iter().map(Result::unwrap);
    assert_eq!(plain.map(|it| it.puzzle).collect::<Vec<_>>(), [grid(A), grid(B)], "{file}");
}

#[test]
fn a_labelled_solution_belongs_to_its_puzzle() {
    let drawn = |line: &str| rows(line, " ").join("\n");
    let styles: [Style; 14] = [
        &|it, solved| format!("Puzzle: {it}\nSolution: {solved}\n"),
        &|it, solved| format!("Puzzle 7: {it}\n\nSolution 7: {solved}\nDifficulty: very hard\n\n"),
        &|it, solved| format!("Puzzle #1: {it}\nSolution #1: {solved}\n"),
        &|it, solved| format!("Q: {it}\nA: {solved}\n"),
        &|it, solved| format!("Grid: {it}\nSoln: {solved}\n"),
        &|it, solved| format!("Puzzle\n{it}\n# Solution\n{solved}\n"),
        &|it, solved| format!("QUIZ\t{it}\nANSWER\t{solved}\n"),
        &|it, solved| format!("puzzle = \"{it}\"\nsolution = \"{solved}\"\n"),
        &|it, solved| format!("Solution: {solved}\nPuzzle: {it}\n"),
        &|it, solved| format!("Puzzle:\n{it}\nSolution:\n{solved}\n"),
        &|it, solved| format!("Puzzle\n{it}\nSolution\n{solved}\n"),
        &|it, solved| {
            format!("Puzzle 1\n{}\n\nSolution to puzzle 1\n{}\n\n", drawn(it), drawn(solved))
        },
        &|it, solved| format!("[Puzzle]\n{}\n[Solution]\n{}\n", drawn(it), drawn(solved)),
        &|it, solved| format!("- puzzle: {it}\n  solution: {solved}\n"),
    ];
    for style in styles {
        expect_solved(&(style(A, SOLVED_A) + &style(B, SOLVED_B)));
    }
    expect(format!("Puzzles\n{A}\n{B}\nSolutions\n{SOLVED_A}\n{SOLVED_B}\n"), &[A, B]);
    let late = format!("a: {A}\nb: {B}\nSolution: {SOLVED_A}\nSolution: {SOLVED_B}\n");
    assert!(records(late, &annotated()).iter().all(|it| it.solution.is_none()));
    let wrong = records(format!("Puzzle: {A}\nSolution: {SOLVED_B}\n"), &annotated());
    assert_eq!(wrong[0].solution, Some(grid(SOLVED_B)));
}

#[test]
fn a_full_grid_with_no_puzzle_or_no_label_is_a_record() {
    expect(format!("Solution: {SOLVED_A}\nSolution: {SOLVED_B}\n"), &[SOLVED_A, SOLVED_B]);
    expect(
        format!("With solutions\n{A}\n{SOLVED_A}\n{SOLVED_B} # solved\n"),
        &[A, SOLVED_A, SOLVED_B],
    );
}

#[test]
fn the_grid_with_blanks_is_the_puzzle_under_any_key() {
    for [open, full] in [["masked", "board"], ["solution", "puzzle"], ["x", "y"], ["hints", "grid"]]
    {
        expect_solved(&format!("{full},{open}\n{SOLVED_A},{A}\n{SOLVED_B},{B}\n"));
        let object = |it, solved| format!("{{\"{full}\":\"{solved}\",\"{open}\":\"{it}\"}}\n");
        expect_solved(&(object(A, SOLVED_A) + &object(B, SOLVED_B)));
    }
}
