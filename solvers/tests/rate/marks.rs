//! Rating from pencil marks.

use rand::RngExt;
use rand::seq::SliceRandom;
use sudoku_solvers::rate::{RateError, Rating, Step, Technique, explain, rate};
use sudoku_solvers::solve::{Goal, Simd, Solver, Verdict};
use sudoku_solvers::{Cell, Deadline, Digit, Grid, Puzzle, Shape, random};

use crate::quick_samples;
use crate::soundness::{minimal_puzzle, solution_of, sound_steps};

const SHAPE: Shape = Shape::CLASSIC;

/// The position in which each step of `puzzle` is taken, with that step.
pub fn positions_along(puzzle: &Grid) -> Vec<(Puzzle, Step)> {
    let mut grid = puzzle.clone();
    let before = |step: Step| {
        let mut position = Puzzle::from(grid.clone());
        for cell in grid.empty_cells() {
            let lost = SHAPE.digits() - step.candidates[cell.index()];
            lost.iter().for_each(|digit| position.eliminate(cell, digit));
        }
        step.placed.inspect(|&(cell, digit)| grid.set(cell, digit));
        (position, step)
    };
    explain(puzzle, &Deadline::never()).steps.into_iter().map(before).collect()
}

fn assumes_uniqueness(step: &Step) -> bool {
    matches!(step.technique, Technique::UniqueLoop { .. } | Technique::Grave(_))
}

fn is_unique(position: &Puzzle) -> bool {
    let report = Simd.search(position, Goal::Uniqueness, &Deadline::never());
    report.unwrap().verdict() == Verdict::Unique
}

/// A position with one solution, whose givens alone have several. Each elimination
/// rules out one of those, which often differs from the right one by a rectangle or a loop.
fn unique_by_its_marks(seed: u64) -> (Puzzle, Grid) {
    let (mut givens, rng) = (minimal_puzzle(seed), &mut random::seeded(seed, 1));
    let solution = solution_of(&givens);
    let mut clues: Vec<(Cell, Digit)> = givens.givens().collect();
    clues.shuffle(rng);
    clues[..rng.random_range(1..4)].iter().for_each(|&(cell, _)| givens.clear(cell));

    let mut position = Puzzle::from(givens.clone());
    while !is_unique(&position) {
        let other = givens
            .solutions()
            .find(|grid| *grid != solution && position.check_solution(grid).is_ok());
        let other = other.unwrap();
        let mut differences: Vec<_> =
            other.givens().filter(|&(cell, digit)| solution.get(cell) != Some(digit)).collect();
        differences.shuffle(rng);
        position.eliminate(differences[0].0, differences[0].1);
    }
    (position, solution)
}

#[test]
fn a_half_solved_position_goes_on_as_its_puzzle_does() {
    for puzzle in quick_samples() {
        let (positions, steps): (Vec<_>, Vec<_>) = positions_along(&puzzle).into_iter().unzip();
        let half = steps.len() / 2;
        assert_eq!(explain(&positions[half], &Deadline::never()).steps, steps[half..]);
    }
}

#[test]
fn positions_that_only_their_marks_make_unique_are_solved_soundly() {
    let mut uniqueness_steps = 0;
    for (position, solution) in (0..400).map(unique_by_its_marks) {
        assert_eq!(position.givens().check(), Verdict::Multiple);
        let steps = sound_steps(&position, &solution);
        uniqueness_steps += steps.iter().filter(|step| assumes_uniqueness(step)).count();
    }
    assert!(uniqueness_steps >= 10, "{uniqueness_steps}");
}

#[test]
fn a_uniqueness_pattern_that_has_lost_a_candidate_is_solved_soundly() {
    let mut tried = 0;
    for puzzle in quick_samples() {
        let solution = solution_of(&puzzle);
        for (position, step) in positions_along(&puzzle) {
            for &cell in step.cells.iter().filter(|_| assumes_uniqueness(&step)) {
                let candidates = step.candidates[cell.index()].iter();
                for digit in candidates.filter(|&digit| solution.get(cell) != Some(digit)) {
                    let mut position = position.clone();
                    position.eliminate(cell, digit);
                    sound_steps(&position, &solution);
                    tried += 1;
                }
            }
        }
    }
    assert!(tried >= 100, "{tried}");
}

#[test]
fn marks_can_leave_no_solution() {
    let puzzle = minimal_puzzle(1);
    let cell = puzzle.empty_cells().next().unwrap();
    let mut position = Puzzle::from(puzzle.clone());
    position.eliminate(cell, solution_of(&puzzle).get(cell).unwrap());
    assert_eq!(rate(&position, &Deadline::never()), Err(RateError::Unsolvable));
}

#[test]
fn a_lone_candidate_that_its_peers_keep_is_a_naked_single_still_to_be_filled() {
    let rate = |position: &Puzzle| rate(position, &Deadline::never());
    let mut singles = 0;
    for puzzle in quick_samples().iter().step_by(4) {
        let plain = Puzzle::from(puzzle.clone());
        assert_eq!(plain.to_string().parse(), Ok(plain));
        for (position, step) in positions_along(puzzle) {
            if step.technique == Technique::NakedSingle && position.givens().clues() < 60 {
                let read: Puzzle = position.to_string().parse().unwrap();
                assert_eq!(read.givens().get(step.placed.unwrap().0), None);
                assert_eq!(rate(&read), rate(&position));
                singles += 1;
            }
        }
    }
    assert!(singles > 0);
}

/// The positions are this program's puzzles with random eliminations, rated by Sukaku Explainer.
#[test]
fn ratings_from_marks_are_those_of_the_reference() {
    for row in include_str!("explainer-marks.csv").lines().skip(1) {
        let (line, expected) = row.split_once(',').unwrap();
        let rating = rate(&line.parse::<Puzzle>().unwrap(), &Deadline::never()).unwrap();
        let Rating { er, ep, ed, technique, .. } = rating;
        assert_eq!(format!("{er},{ep},{ed},{technique}"), expected, "{line}");
    }
}
