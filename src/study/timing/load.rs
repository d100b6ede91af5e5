//! Noticing a busy machine: work that never waits should get as much CPU time as wall time.

use std::time::Duration;

use super::stopwatch::Clock;
use crate::common::units::percent;
use crate::results::BUSY_WARNING;

/// A loss counts once it is this long in all, and this share of the wall time.
const LEAST_LOST: Duration = Duration::from_millis(250);
const LEAST_SHARE: f64 = 0.1;

/// The wall time of some runs, and how much of it they spent waiting for a core.
#[derive(Default)]
pub struct Load {
    wall: Duration,
    lost: Duration,
}

impl Load {
    /// Does `work`, and adds it to the totals.
    pub fn watch<T>(&mut self, clock: &dyn Clock, work: impl FnOnce() -> T) -> T {
        let (cpu, start) = (clock.cpu(), clock.now());
        let result = work();
        let (wall, cpu) = (clock.now() - start, clock.cpu().saturating_sub(cpu));
        self.wall += wall;
        self.lost += wall.saturating_sub(cpu);
        result
    }

    pub fn warning(&self) -> Option<String> {
        let share = self.lost.div_duration_f64(self.wall);
        (self.lost >= LEAST_LOST && share >= LEAST_SHARE).then(|| {
            format!(
                "{BUSY_WARNING}: the runs had a CPU for only {} of their wall time, so their \
                 times are too long. Close other programs, and run the study again",
                percent(1.0 - share)
            )
        })
    }
}
