//! What a player reads.

use sudoku_solvers::Deadline;
use sudoku_solvers::rate::explain;

use crate::samples;

/// The first use of the technique `name` in the first sample that is rated by it.
fn first_use(name: &str) -> String {
    let sample = samples().into_iter().find(|sample| sample.fields[3] == name).unwrap();
    let steps = explain(&sample.puzzle, &Deadline::never()).steps;
    steps.iter().find(|step| step.technique.to_string() == name).unwrap().to_string()
}

#[test]
fn steps_give_their_reason_and_then_their_conclusion() {
    for expected in include_str!("steps.txt").lines() {
        let (_, name) = expected.split_once(':').unwrap().0.split_once(' ').unwrap();
        assert_eq!(first_use(name), expected);
    }
}
