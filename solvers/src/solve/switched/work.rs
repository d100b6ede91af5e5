//! A measure of a search's effort that is the same on every machine.

use std::cell::Cell;

use crate::Deadline;
use crate::solve::Stop;

/// The units between two readings of the clock. A node of probing on a large grid takes
/// milliseconds, so the tally's reading once in 1,024 nodes is not enough.
const UNITS_PER_CHECK: u64 = 100_000;

/// Counts the cells that a search reads or writes. All the copies of a board share one.
pub(super) struct Work<'a> {
    done: Cell<u64>,
    next_check: Cell<u64>,
    limit: u64,
    deadline: &'a Deadline,
}

impl Work<'_> {
    pub(super) fn new(limit: u64, deadline: &Deadline) -> Work<'_> {
        Work { done: Cell::new(0), next_check: Cell::new(UNITS_PER_CHECK), limit, deadline }
    }

    pub(super) fn add(&self, units: usize) {
        self.done.set(self.done.get() + units as u64);
    }

    /// Fails once the work is past its limit, or the deadline has passed.
    pub(super) fn check(&self) -> Result<(), Stop> {
        let done = self.done.get();
        if done > self.limit {
            return Err(Stop::GaveUp);
        }
        if done >= self.next_check.get() {
            self.next_check.set(done + UNITS_PER_CHECK);
            self.deadline.check()?;
        }
        Ok(())
    }
}
