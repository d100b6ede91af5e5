//! No step contradicts the solution, and the steps add up to it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::SliceRandom;
use sudoku_solvers::rate::{Chain, Inference, Step, Technique, explain, rate};
use sudoku_solvers::solve::{Dlx, Outcome, Simd, Solver, Verdict};
use sudoku_solvers::{Cell, Deadline, Digit, DigitSet, Grid, Puzzle, Shape, Transform, random};

use crate::{quick_samples, samples};

const SHAPE: Shape = Shape::CLASSIC;

pub fn solution_of(puzzle: &Grid) -> Grid {
    let Outcome::Solved(solution) = Dlx.solve(puzzle, &Deadline::never()).unwrap() else {
        panic!("{puzzle} has no solution")
    };
    solution
}

pub fn assert_sound(puzzle: &Grid) {
    let steps = sound_steps(&Puzzle::from(puzzle.clone()), &solution_of(puzzle));
    let explanation = explain(puzzle, &Deadline::never());
    assert_eq!(explanation.steps, steps);
    assert_eq!(explanation.rating, rate(puzzle, &Deadline::never()));
}

/// The steps that solve `puzzle`, once they have been replayed on plain pencil marks.
pub fn sound_steps(puzzle: &Puzzle, solution: &Grid) -> Vec<Step> {
    let explanation = explain(puzzle, &Deadline::never());
    let mut grid = Grid::empty(SHAPE);
    let mut marks = Vec::from_iter(SHAPE.cells().map(|cell| puzzle.candidates(cell)));
    let mut place = |marks: &mut [DigitSet], cell: Cell, digit: Digit| {
        grid.set(cell, digit);
        marks[cell.index()] = DigitSet::EMPTY;
        SHAPE.layout().peers_of(cell).iter().for_each(|peer| marks[peer.index()].remove(digit));
    };
    puzzle.givens().givens().for_each(|(cell, digit)| place(&mut marks, cell, digit));
    for step in &explanation.steps {
        assert_eq!(step.candidates, marks, "{puzzle}: {step}");
        assert_eq!(step.placed.is_some(), step.removed.is_empty(), "{puzzle}: {step}");
        assert!(!step.cells.is_empty(), "{puzzle}: {step}");
        step.chains.iter().for_each(|chain| assert_follows(step, chain));
        for &(cell, digit) in &step.removed {
            assert_ne!(solution.get(cell), Some(digit), "{puzzle}: {step}");
            assert!(marks[cell.index()].contains(digit), "{puzzle}: {step}");
            marks[cell.index()].remove(digit);
        }
        if let Some((cell, digit)) = step.placed {
            assert_eq!(solution.get(cell), Some(digit), "{puzzle}: {step}");
            place(&mut marks, cell, digit);
        }
    }
    assert_eq!(&grid, solution);
    assert_eq!(explanation.rating, rate(puzzle, &Deadline::never()));
    let hardest = explanation.steps.iter().map(|step| step.ser).max();
    assert_eq!(hardest.unwrap_or_default(), explanation.rating.unwrap().er);
    explanation.steps
}

/// Checks each inference of `chain` against those that it cites, by the rules of the game alone.
fn assert_follows(step: &Step, chain: &Chain) {
    let layout = SHAPE.layout();
    assert!(chain.inferences[0].because.is_empty(), "{step}");
    for (position, inference) in chain.inferences.iter().enumerate().skip(1) {
        let &Inference { cell, digit, holds, .. } = inference;
        assert!(inference.because.iter().all(|&premise| premise < position), "{step}");
        let premises: Vec<_> = inference.because.iter().map(|&i| &chain.inferences[i]).collect();
        let is_out = |cell: Cell, digit: Digit| {
            !step.candidates[cell.index()].contains(digit)
                || premises.iter().any(|p| (p.cell, p.digit, p.holds) == (cell, digit, false))
        };
        let follows = match premises[..] {
            _ if holds => {
                let is_last_in = |&house: &_| {
                    layout
                        .cells_of(house)
                        .iter()
                        .all(|&other| other == cell || is_out(other, digit))
                };
                SHAPE.digits().iter().all(|other| other == digit || is_out(cell, other))
                    || layout.houses_of(cell).iter().any(is_last_in)
            }
            [rival] if rival.holds && rival.cell == cell => rival.digit != digit,
            [rival] if rival.holds => {
                rival.digit == digit && layout.peers_of(cell).contains(&rival.cell)
            }
            // A lemma: only nested techniques have them.
            _ => matches!(step.technique, Technique::Dynamic(..)) && step.text.contains('['),
        };
        assert!(follows, "inference {position} of {step}");
    }
}

/// A random minimal puzzle.
pub fn minimal_puzzle(seed: u64) -> Grid {
    let mut rng = random::seeded(seed, 0);
    let mut puzzle = Grid::empty(SHAPE);
    // The boxes on the diagonal share no house, so they can be filled freely.
    for corner in [0, 3, 6] {
        let mut digits: Vec<Digit> = SHAPE.digits().iter().collect();
        digits.shuffle(&mut rng);
        for (i, digit) in digits.into_iter().enumerate() {
            puzzle.set(SHAPE.cell(corner + i / 3, corner + i % 3), digit);
        }
    }
    puzzle = solution_of(&puzzle);
    let mut givens: Vec<_> = puzzle.givens().collect();
    givens.shuffle(&mut rng);
    for (cell, digit) in givens {
        puzzle.clear(cell);
        if Simd.check(&puzzle, &Deadline::never()).unwrap() != Verdict::Unique {
            puzzle.set(cell, digit);
        }
    }
    puzzle
}

#[test]
fn every_sample_is_solved_soundly() {
    samples().iter().for_each(|sample| assert_sound(&sample.puzzle));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_puzzles_are_solved_soundly(seed: u64) {
        assert_sound(&minimal_puzzle(seed));
    }

    /// Random puzzles seldom need the rare techniques. A disguise keeps that need.
    #[test]
    fn disguised_samples_are_solved_soundly(
        puzzle in prop::sample::select(quick_samples()),
        seed: u64,
    ) {
        assert_sound(&Transform::random(SHAPE, &mut random::seeded(seed, 0)).apply(&puzzle));
    }
}
