//! Counts the solutions of a puzzle with pencil marks, in the parts of a long search.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::bitboard::Bitboard;
use super::cut::Cut;
use super::long::{GUESSES_IN_A_PART, search_part};
use super::search::Limits;
use crate::vector::{Instructions, Width};
use crate::{Deadline, Expired};

pub struct Tally<'a> {
    /// The solutions so far. Threads that finish together may take it past the `limit`.
    pub found: AtomicU64,
    pub limit: u64,
    pub deadline: &'a Deadline,
    /// It is told the solutions so far after each part.
    pub report: &'a (dyn Fn(u64) + Sync),
}

impl Tally<'_> {
    /// Adds the solutions of `board`, on the threads of the current rayon pool.
    pub fn add(&self, board: &Bitboard) -> Result<(), Expired> {
        let missing = self.limit.saturating_sub(self.found.load(Relaxed));
        if missing == 0 {
            return Ok(());
        }
        let solutions = missing.try_into().unwrap_or(u32::MAX);
        let limits = Limits { solutions, guesses: GUESSES_IN_A_PART };
        let result = search_part(Instructions::Best, Width::Widest, board, limits, self.deadline)?;
        if !result.is_final(limits) {
            let parts = Instructions::Best.run(Cut { root: board, guesses: &mut 0 });
            return parts.par_iter().try_for_each(|part| self.add(part));
        }
        let solutions = u64::from(result.solutions);
        (self.report)(self.found.fetch_add(solutions, Relaxed) + solutions);
        Ok(())
    }
}
