//! A score that rises with SER, smoothly, at about a hundredth of the cost of a rating.
//!
//! A *trial* assumes a false candidate and applies singles and locked candidates. If that ends in a
//! contradiction, the candidate is refuted. Rounds of trials solve nearly every puzzle up to SER
//! 9.3, and the longer that takes, the harder the puzzle. A puzzle on which the trials get stuck
//! is scored by how little follows even from two assumptions at once.
//!
//! Subsets and fish are removed before each round. A trial cannot see those of three or more, so a
//! search would otherwise fill its pool with easy puzzles that hide one.

mod subsets;
mod trials;

use self::trials::{LANES, Trials};
use crate::Grid;
use crate::grid::PartialGrid;
use crate::rate::Ser;

/// The score of a puzzle on which the trials get stuck is above this, and every other is below.
const STUCK: f64 = 100.0;

/// Steps through the list of false candidates that pair each with some far-off others.
const STRIDES: [usize; 4] = [17, 41, 67, 101];

/// A digit in a cell, both counted from 0.
#[derive(Clone, Copy)]
struct Candidate {
    row: u8,
    column: u8,
    block: u8,
    digit: u8,
    /// The digit that the solution has in this cell.
    truth: u8,
}

/// The score of the 9×9 `puzzle`, whose only solution is `solution`.
pub fn hardness(puzzle: &Grid, solution: &Grid) -> f64 {
    let mut candidates = candidates(puzzle, solution);
    let mut score = 0.0;
    loop {
        subsets::eliminate(&mut candidates, solution);
        let is_false = |&at: &usize| candidates[at].digit != candidates[at].truth;
        let assumed: Vec<usize> = (0..candidates.len()).filter(is_false).take(LANES).collect();
        if assumed.is_empty() {
            return score;
        }
        let trials = Trials::new(&candidates);
        let result = trials.run(assumed.iter().map(|&one| [one]));
        let mut is_refuted = vec![false; candidates.len()];
        result.refuted().for_each(|trial| is_refuted[assumed[trial]] = true);
        if !is_refuted.contains(&true) {
            let share_left = |stride: usize| {
                let partners = (1..).map(|step| assumed[step * stride % assumed.len()]);
                trials.run(assumed.iter().zip(partners).map(|(&a, b)| [a, b])).share_left
            };
            return STUCK + STRIDES.map(share_left).iter().sum::<f64>() / STRIDES.len() as f64;
        }
        score += result.share_left;
        let mut is_refuted = is_refuted.into_iter();
        candidates.retain(|_| is_refuted.next() == Some(false));
    }
}

/// The score below which a puzzle is unlikely to have the rating `ser`.
pub fn least_hardness(ser: Ser) -> f64 {
    match ser.tenths() {
        ..95 => 0.0,
        95..100 => 1.5,
        100..105 => STUCK,
        105.. => STUCK + 0.45,
    }
}

/// The digits that the clues leave in each blank cell.
fn candidates(puzzle: &Grid, solution: &Grid) -> Vec<Candidate> {
    let partial = PartialGrid::new(puzzle).expect("a puzzle with a solution has no clash");
    let mut candidates = Vec::with_capacity(LANES + 81);
    for blank in partial.blanks() {
        let [row, column, block] = blank.houses.map(|house| house.index() as u8 % 9);
        let truth = solution.values()[blank.cell.index()] - 1;
        let candidate = |digit| Candidate { row, column, block, digit, truth };
        candidates.extend(partial.candidates(blank).iter().map(|digit| candidate(digit.get() - 1)));
    }
    candidates
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(line: &str) -> f64 {
        let puzzle: Grid = line.parse().unwrap();
        hardness(&puzzle, &puzzle.solve().unwrap())
    }

    /// In the corpus, a rating up to 4.0 means that nothing above subsets and fish is needed.
    #[test]
    fn subsets_and_fish_score_nothing_and_chains_score_more_as_they_grow() {
        let rows = include_str!("../../../../../data/corpus.csv").lines().skip(1);
        let rated = rows.map(|row| row.split(',').collect::<Vec<&str>>());
        let scores: Vec<(f64, f64)> =
            rated.map(|fields| (fields[4].parse().unwrap(), score(fields[1]))).collect();
        let mean = |from: f64, to: f64| {
            let within = scores.iter().filter(|(ser, _)| (from..=to).contains(ser));
            within.clone().map(|(_, score)| score).sum::<f64>() / within.count() as f64
        };
        assert!(mean(0.0, 4.0) < 0.001, "{}", mean(0.0, 4.0));
        let chains = [mean(6.6, 7.3), mean(8.2, 8.5), mean(8.9, 9.2)];
        assert!(chains[0] < chains[1] && chains[1] < chains[2] && chains[2] < STUCK, "{chains:?}");
    }

    #[test]
    fn trials_get_stuck_on_a_puzzle_that_needs_nested_chains() {
        assert!(
            score(
                ".96.....5...1..4.......8....5...6..2.28.9....7......3.3......7..8...2..6...4..1.."
            ) > STUCK
        );
    }
}
