//! Telling a search when to give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::time::{Duration, Instant};

/// A switch that stops every search whose [`Deadline`] holds a clone of it.
#[derive(Clone, Debug, Default)]
pub struct CancelFlag(Arc<AtomicBool>);

impl CancelFlag {
    /// Asks the searches to stop.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`raise`](Self::raise) has been called.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The deadline passed, or the work was cancelled, before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("timed out")]
pub struct Expired;

/// When to give up: at a moment, when a flag is raised, or never.
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    moment: Option<Instant>,
    flags: Vec<CancelFlag>,
    remaining_checks: Option<Arc<AtomicI64>>,
}

impl Deadline {
    /// No limit.
    pub fn never() -> Deadline {
        Deadline::default()
    }

    /// `limit` from now.
    pub fn after(limit: Duration) -> Deadline {
        Deadline { moment: Instant::now().checked_add(limit), ..Deadline::never() }
    }

    /// This deadline, or the raising of `flag` if that comes first.
    #[must_use]
    pub fn or_when(mut self, flag: &CancelFlag) -> Deadline {
        self.flags.push(flag.clone());
        self
    }

    /// This deadline, or `check_count` calls of [`check`](Self::check) if those come first.
    ///
    /// A sequential solver checks after fixed amounts of work, so this limit stops it at the same
    /// node on every machine.
    pub(crate) fn with_check_limit(&self, check_count: u32) -> Deadline {
        Deadline {
            remaining_checks: Some(Arc::new(AtomicI64::new(check_count.into()))),
            ..self.clone()
        }
    }

    /// The time left, if there is a time limit.
    pub fn remaining(&self) -> Option<Duration> {
        self.moment.map(|moment| moment.saturating_duration_since(Instant::now()))
    }

    /// Reads the clock and the flags. That takes tens of nanoseconds, so an inner loop should
    /// not do it on every turn.
    pub fn check(&self) -> Result<(), Expired> {
        let timed_out = self.moment.is_some_and(|moment| Instant::now() >= moment)
            || self
                .remaining_checks
                .as_ref()
                .is_some_and(|it| it.fetch_sub(1, Ordering::Relaxed) <= 0);
        if timed_out || self.flags.iter().any(CancelFlag::is_raised) {
            Err(Expired)
        } else {
            Ok(())
        }
    }

    /// A cheap way to check this deadline from an inner loop.
    pub(crate) fn watch(&self) -> Watch<'_> {
        Watch { deadline: self, ticks: 0 }
    }
}

/// Checks a [`Deadline`] on every 1,024th tick, so that a tick costs one addition and one test.
#[derive(Clone, Debug)]
pub(crate) struct Watch<'a> {
    deadline: &'a Deadline,
    ticks: u64,
}

impl Watch<'_> {
    pub(crate) const TICKS_PER_CHECK: u64 = 1024;

    /// Notes one small step of work.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Expired> {
        self.ticks += 1;
        if self.ticks.is_multiple_of(Self::TICKS_PER_CHECK) {
            self.deadline.check()
        } else {
            Ok(())
        }
    }

    /// The steps noted so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }
}
