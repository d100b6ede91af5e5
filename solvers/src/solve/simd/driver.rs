//! Runs searches in batches, and restarts any that exceeds its guess limit.

use super::bitboard::Bitboard;
use super::roots::Roots;
use super::search::{LaneSearch, Limits, SearchResult};
use super::single::DepthFirst;
use crate::solve::SetupClock;
use crate::vector::{Instructions, Width};
use crate::{Deadline, Expired};

/// The guesses before the first restart. The hardest known puzzles need a fraction of them.
pub const GUESS_LIMIT: u64 = 4096;

/// The boards that share the lanes: enough to keep them full, and few enough that the postponed
/// nodes stay in the cache. With this many, 98% of the lanes are busy, so more would gain nothing.
const BATCH: usize = 256;

/// Searches `roots` together for up to `solutions` each, and calls `answer` with each root's
/// number and result, in order. A board that exceeds the guess limit has no result, and needs
/// [`search_with_restarts`].
pub fn search_batch(
    instructions: Instructions,
    roots: Roots,
    solutions: u32,
    mut answer: impl FnMut(usize, Option<&SearchResult>),
) {
    let (limits, deadline) = (Limits { solutions, guesses: GUESS_LIMIT }, &Deadline::never());
    let mut results = Vec::new();
    for first in (0..roots.len()).step_by(BATCH) {
        let roots = roots.part(first..roots.len().min(first + BATCH));
        results.clear();
        results.resize(roots.len(), SearchResult::default());
        let search = LaneSearch { roots, open: &[], results: &mut results, limits, deadline };
        instructions.run(search).expect("there is no deadline");
        let results = results.iter().map(|result| result.is_final(limits).then_some(result));
        (first..).zip(results).for_each(|(number, result)| answer(number, result));
    }
}

/// Searches `root` until it has `solutions` or is shown to have fewer. `total` holds the
/// result, or the work done if the deadline passes. The order of the nodes, and so the first
/// solution and the guesses, would depend on the number of lanes: there are always eight.
///
/// A sparse board can hide a small contradiction that the search never branches on, and then
/// refutes again under each of millions of unrelated guesses. So a search that reaches its guess
/// limit is followed by a [`probe`], and restarts with four times the limit.
pub fn search_with_restarts(
    instructions: Instructions,
    mut root: Bitboard,
    solutions: u32,
    deadline: &Deadline,
    setup: &mut SetupClock,
    total: &mut SearchResult,
) -> Result<(), Expired> {
    let mut limits = Limits { solutions, guesses: GUESS_LIMIT };
    while !search_and_probe(instructions, &mut root, limits, deadline, setup, total)? {
        limits.guesses = limits.guesses.saturating_mul(4);
    }
    Ok(())
}

/// One round of [`search_with_restarts`], and whether it gave the answer.
#[inline]
pub fn search_and_probe(
    instructions: Instructions,
    root: &mut Bitboard,
    limits: Limits,
    deadline: &Deadline,
    setup: &mut SetupClock,
    total: &mut SearchResult,
) -> Result<bool, Expired> {
    let solutions = limits.solutions;
    let mut results = [SearchResult::default()];
    let start = DepthFirst { root, solutions, result: &mut results[0], deadline, setup };
    let open = &instructions.run(start)?;
    let roots = Roots::Boards(std::slice::from_ref(root));
    let rest = LaneSearch { roots, open, results: &mut results, limits, deadline };
    let ended = if open.is_empty() { Ok(()) } else { instructions.run_on(Width::Eight, rest) };
    merge(total, &results[0], limits);
    ended?;
    if results[0].is_final(limits) || total.solutions == solutions {
        return Ok(true);
    }
    deadline.check()?;
    let probe_limits = Limits { solutions, guesses: limits.guesses / GUESS_LIMIT * 4 };
    probe(instructions, root, probe_limits, deadline, total)?;
    Ok(false)
}

/// Assumes each candidate in turn, and removes from `root` those refuted within `limits`.
fn probe(
    instructions: Instructions,
    root: &mut Bitboard,
    limits: Limits,
    deadline: &Deadline,
    total: &mut SearchResult,
) -> Result<(), Expired> {
    let everything = (0..81).flat_map(|cell| (0..9).map(move |digit| (cell, digit)));
    let candidates: Vec<_> = everything.filter(|&(at, digit)| root.allows(at, digit)).collect();
    let roots: Vec<_> = candidates.iter().map(|&(at, digit)| root.assuming(at, digit)).collect();
    let mut results = vec![SearchResult::default(); roots.len()];
    let search = LaneSearch {
        roots: Roots::Boards(&roots),
        open: &[],
        results: &mut results,
        limits,
        deadline,
    };
    let ended = instructions.run_on(Width::Eight, search);
    results.iter().for_each(|result| merge(total, result, limits));
    ended?;
    for (&(cell, digit), result) in candidates.iter().zip(&results) {
        if result.solutions == 0 && !result.out_of_guesses {
            root.forbid(cell, digit);
        }
    }
    Ok(())
}

/// Adds to `total` another search of the same board. A solution that both found counts once.
pub fn merge(total: &mut SearchResult, part: &SearchResult, limits: Limits) {
    total.guesses += part.guesses;
    if total.solutions == 0 {
        total.first = part.first;
    }
    let another = part.solutions > 0 && part.first != total.first;
    let at_least = if another { 2 } else { part.solutions };
    total.solutions = total.solutions.max(at_least).min(limits.solutions);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first puzzle of the built-in corpus, and its solution.
    fn example() -> [[u8; 81]; 2] {
        let row = include_str!("../../../../data/corpus.csv").lines().nth(1).unwrap();
        let grid = |field| row.split(',').nth(field).unwrap().parse::<crate::Grid>().unwrap();
        [1, 2].map(|field| *grid(field).as_9x9().unwrap())
    }

    fn probed(values: &[u8; 81], guesses: u64) -> (Bitboard, SearchResult) {
        let (mut root, mut total) = (Bitboard::new(values), SearchResult::default());
        let limits = Limits { solutions: 2, guesses };
        probe(Instructions::Best, &mut root, limits, &Deadline::never(), &mut total).unwrap();
        (root, total)
    }

    #[test]
    fn probes_that_meet_the_same_solution_count_it_once() {
        let [puzzle, solution] = example();
        let (root, total) = probed(&puzzle, 1000);
        assert_eq!((root, total.solutions, total.first), (Bitboard::new(&solution), 1, root));
    }

    #[test]
    fn a_probe_that_is_cut_short_rules_nothing_out() {
        let (root, total) = probed(&[0; 81], 1);
        assert_eq!((root, total.solutions), (Bitboard::new(&[0; 81]), 0));
    }

    #[test]
    fn different_solutions_from_different_searches_are_two() {
        let [_, solution] = example();
        let mut total = SearchResult::default();
        for (values, expected) in
            [(solution, 1), (solution, 1), (solution.map(|value| 10 - value), 2)]
        {
            let part = SearchResult {
                solutions: 1,
                first: Bitboard::new(&values),
                ..SearchResult::default()
            };
            merge(&mut total, &part, Limits { solutions: 2, guesses: 0 });
            assert_eq!((total.solutions, total.first), (expected, Bitboard::new(&solution)));
        }
    }
}
