//! Running attempts on every thread, and handing out their puzzles in order.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use rayon::prelude::*;

use super::error::GenerateError;
use crate::{AsPuzzle, Deadline, Puzzle};

/// How one attempt ended: with a puzzle, with `None` if it missed the request, or with an error.
pub type Attempt<T> = Result<Option<T>, GenerateError>;

/// A generator that makes numbered attempts.
pub(super) trait Producer: Sync {
    type Output: Send;

    /// Makes the attempts with these `numbers`. Their results do not depend on one another.
    fn attempt(
        &self,
        seed: u64,
        numbers: Range<u64>,
        deadline: &Deadline,
    ) -> Vec<Attempt<Self::Output>>;

    /// The most attempts in one call of [`attempt`](Self::attempt).
    fn max_batch_size(&self) -> u64;

    /// The most attempts that one thread makes in a round, during which there is no output.
    fn max_attempts_per_thread(&self) -> u64;

    fn get_puzzle(output: &Self::Output) -> &impl AsPuzzle;
}

/// Up to this side there are so few puzzles that one may come up twice, and repeats are dropped.
const LARGEST_REPEATING_SIDE: usize = 6;

/// The puzzles that digging gives, in order.
///
/// It works in rounds of attempts. Their sizes decide how soon a puzzle comes, never which it is.
pub(super) struct Digs<'a, P: Producer, D> {
    generator: &'a P,
    seed: u64,
    deadline: D,
    /// The puzzles still to hand out.
    wanted: u64,
    /// The attempts that have ended, and those of them that gave a puzzle.
    pub attempts: u64,
    successes: u64,
    pub ready: VecDeque<P::Output>,
    seen: HashSet<Puzzle>,
}

impl<'a, P: Producer, D: Fn() -> Deadline> Digs<'a, P, D> {
    pub(super) fn new(generator: &'a P, seed: u64, wanted: u64, deadline: D) -> Self {
        let (ready, seen) = Default::default();
        Digs { generator, seed, deadline, wanted, attempts: 0, successes: 0, ready, seen }
    }

    /// The attempts of the next round: as many as should give the puzzles still wanted, but few at
    /// first, and never so many that the output stalls.
    fn round_size(&self, threads: u64) -> u64 {
        let max_per_thread = self.generator.max_attempts_per_thread();
        let expected = self.wanted.saturating_mul(self.attempts + 1) / (self.successes + 1);
        let size = expected.min(threads * max_per_thread).min(threads + 4 * self.attempts);
        // While every attempt succeeds, extra ones would only delay those that are needed.
        if self.attempts == self.successes { size } else { size.max(threads) }
    }

    /// Runs one round. Attempts after one that timed out are dropped, and repeated next time.
    fn round(&mut self, deadline: &Deadline) -> Result<(), GenerateError> {
        let threads = rayon::current_num_threads() as u64;
        let size = self.round_size(threads);
        let (generator, seed, first) = (self.generator, self.seed, self.attempts);
        let batch = size.div_ceil(threads).min(generator.max_batch_size());
        let starts: Vec<u64> = (first..first + size).step_by(batch as usize).collect();
        let run = |start: u64| {
            generator.attempt(seed, start..(start + batch).min(first + size), deadline)
        };
        let batches: Vec<Vec<_>> = starts.into_par_iter().with_max_len(1).map(run).collect();
        for attempt in batches.into_iter().flatten() {
            let made = attempt?.filter(|made| self.is_new(&P::get_puzzle(made).as_puzzle()));
            self.attempts += 1;
            self.successes += u64::from(made.is_some());
            self.ready.extend(made);
        }
        Ok(())
    }

    fn is_new(&mut self, puzzle: &Puzzle) -> bool {
        puzzle.shape().side() > LARGEST_REPEATING_SIDE || self.seen.insert(puzzle.clone())
    }
}

impl<P: Producer, D: Fn() -> Deadline> Iterator for Digs<'_, P, D> {
    type Item = Result<P::Output, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.wanted == 0 {
            return None;
        }
        if self.ready.is_empty() {
            let deadline = (self.deadline)();
            while self.ready.is_empty() {
                if let Err(error) = self.round(&deadline)
                    && self.ready.is_empty()
                {
                    self.wanted = 0;
                    return Some(Err(error));
                }
            }
        }
        self.wanted -= 1;
        self.ready.pop_front().map(Ok)
    }
}
