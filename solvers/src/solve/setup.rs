//! Timing a search's set-up, for [`Report::setup`](super::Report::setup).

use std::time::{Duration, Instant};

/// A stopwatch that a solver starts when it is called, and stops at its first node.
#[derive(Clone, Copy, Debug)]
pub enum SetupClock {
    /// It never reads the time, for a caller that has no use for the set-up.
    Off,
    Running(Instant),
    Stopped(Duration),
}

impl SetupClock {
    pub fn start() -> SetupClock {
        SetupClock::Running(Instant::now())
    }

    /// Ends the set-up. Only the first call counts.
    #[inline]
    pub fn stop(&mut self) {
        if let SetupClock::Running(start) = self {
            *self = SetupClock::Stopped(start.elapsed());
        }
    }

    /// The time of the set-up. If the search never came to a node, that is all the time so far.
    pub fn read(self) -> Option<Duration> {
        match self {
            SetupClock::Off => None,
            SetupClock::Running(start) => Some(start.elapsed()),
            SetupClock::Stopped(setup) => Some(setup),
        }
    }
}
