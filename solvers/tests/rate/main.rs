//! The rater: agreement with Sukaku Explainer, soundness, and the edges of its interface.

mod agreement;
mod hints;
mod interface;
mod marks;
mod soundness;
mod wording;

use sudoku_solvers::Grid;

/// A puzzle with what Sukaku Explainer says of it.
struct Rated {
    puzzle: Grid,
    /// ER, EP, ED and the hardest technique.
    fields: [String; 4],
}

/// Reads a table with the columns `puzzle,er,ep,ed,technique`.
fn read_rated(table: &str) -> Vec<Rated> {
    let mut lines = table.lines();
    assert_eq!(lines.next(), Some("puzzle,er,ep,ed,technique"));
    let row = |line: &str| {
        let [puzzle, fields @ ..]: [&str; 5] = Vec::from_iter(line.split(',')).try_into().unwrap();
        Rated { puzzle: puzzle.parse().unwrap(), fields: fields.map(str::to_owned) }
    };
    lines.map(row).collect()
}

/// Puzzles generated for this test, one for each pair of rating and hardest technique that turned
/// up, easiest first. Sukaku Explainer rated them, limited to the techniques of version 1.2.1.
fn samples() -> Vec<Rated> {
    read_rated(include_str!("samples.csv"))
}

/// The samples that need no nested chains, and so take milliseconds at most.
fn quick_samples() -> Vec<Grid> {
    let quick = samples().into_iter().filter(|sample| !sample.fields[3].contains("(+ "));
    quick.map(|sample| sample.puzzle).collect()
}
