//! The sequential enumerator: backtracking that carries on past each solution.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{CellOrder, Options};
use crate::grid::{Blank, PartialGrid};
use crate::solve::mrv::fewest_candidates;
use crate::{CancelFlag, Deadline, Digit, DigitSet, Expired, Grid};

/// Passes every solution of `partial` to `job`, and returns how many it counted.
pub(super) fn enumerate(partial: PartialGrid, job: &Job<impl Visitor>) -> Result<u128, Expired> {
    match job.options.order {
        CellOrder::FewestCandidates => backtrack(partial, job, fewest_candidates),
        CellOrder::FirstEmpty => backtrack(partial, job, |_, _| 0),
    }
}

/// Searches with an explicit stack. `pick` says which of the blanks left to fill next.
fn backtrack(
    mut partial: PartialGrid,
    job: &Job<impl Visitor>,
    pick: impl Fn(&PartialGrid, &[Blank]) -> usize,
) -> Result<u128, Expired> {
    let (mut blanks, mut watch, mut found) = (partial.blanks(), job.deadline.watch(), 0);
    // `stack[i]` has the digit in `blanks[i]`, and the candidates still to try there.
    let mut stack: Vec<(Digit, DigitSet)> = Vec::with_capacity(blanks.len());
    loop {
        // Go down: open the next cell. A full grid has none, and so nothing to try.
        let depth = stack.len();
        let mut untried = DigitSet::EMPTY;
        if depth < blanks.len() {
            let picked = depth + pick(&partial, &blanks[depth..]);
            blanks.swap(depth, picked);
            untried = partial.candidates(blanks[depth]);
        } else if job.record(partial.grid(), &mut found).is_break() {
            return Ok(found);
        }

        // Go back: undo choices until one has a digit left to try.
        let digit = loop {
            if let Some(digit) = untried.pop() {
                break digit;
            }
            let Some((placed, others)) = stack.pop() else { return Ok(found) };
            partial.erase(blanks[stack.len()], placed);
            untried = others;
        };

        if watch.tick().is_err() {
            return job.stopped(found);
        }
        partial.place(blanks[stack.len()], digit);
        stack.push((digit, untried));
    }
}

/// Is called with each solution, and may end the search.
pub(super) trait Visitor: Fn(&Grid) -> ControlFlow<()> + Sync {}

impl<F: Fn(&Grid) -> ControlFlow<()> + Sync> Visitor for F {}

/// What all the tasks of one enumeration share.
pub(super) struct Job<'a, V> {
    pub(super) options: &'a Options,
    /// The caller's deadline, which also passes once `enough` is raised.
    pub(super) deadline: Deadline,
    enough: CancelFlag,
    /// The solutions so far. Kept only under a limit, since threads would contend for it.
    claimed: AtomicU64,
    visit: V,
}

impl<'a, V: Visitor> Job<'a, V> {
    pub(super) fn new(options: &'a Options, deadline: &Deadline, visit: V) -> Self {
        let enough = CancelFlag::default();
        let deadline = deadline.clone().or_when(&enough);
        Job { options, deadline, enough, claimed: AtomicU64::new(0), visit }
    }

    /// Visits `solution` and adds it to `found`, unless the limit has been reached.
    #[inline]
    pub(super) fn record(&self, solution: &Grid, found: &mut u128) -> ControlFlow<()> {
        let room = match self.options.limit {
            Some(limit) => limit.saturating_sub(self.claimed.fetch_add(1, Ordering::Relaxed)),
            None => u64::MAX,
        };
        *found += u128::from(room > 0);
        if room > 0 && (self.visit)(solution).is_continue() && room > 1 {
            return ControlFlow::Continue(());
        }
        self.enough.raise();
        ControlFlow::Break(())
    }

    /// The result of a task that was stopped: its count, unless the caller's deadline passed.
    pub(super) fn stopped(&self, found: u128) -> Result<u128, Expired> {
        if self.enough.is_raised() { Ok(found) } else { Err(Expired) }
    }
}
