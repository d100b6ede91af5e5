//! The clock, and the timing of one piece of work by it.

use std::io::{self, Read, Write};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use sudoku_solvers::{CancelFlag, Deadline};

use super::reference;
use crate::results::{Measurement, Status, Whole, nanoseconds};

/// A source of time, which tests replace with their own.
pub trait Clock: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// The CPU time that this process has used, on all its threads.
    fn cpu(&self) -> Duration;

    /// Does the fixed work that shows the machine's speed.
    fn do_reference_work(&self) {
        reference::work();
    }
}

/// The system's monotonic clock, counted from its first use.
impl Clock for LazyLock<Instant> {
    fn now(&self) -> Duration {
        self.elapsed()
    }

    fn cpu(&self) -> Duration {
        cpu_time::ProcessTime::now().as_duration()
    }
}

static SYSTEM_CLOCK: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Times one piece of work under a limit.
#[derive(Clone, Copy)]
pub struct Stopwatch<'a> {
    pub clock: &'a dyn Clock,
    pub limit: Duration,
    pub cancel: &'a CancelFlag,
}

impl<'a> Stopwatch<'a> {
    /// A stopwatch on the system's clock.
    pub fn new(limit: Duration, cancel: &'a CancelFlag) -> Stopwatch<'a> {
        Stopwatch { clock: &SYSTEM_CLOCK, limit, cancel }
    }

    /// The deadline of work that starts now.
    pub fn deadline(&self) -> Deadline {
        Deadline::after(self.limit).or_when(self.cancel)
    }

    /// The time of the [`reference`] work now. It is the median of three, which a pause does not move.
    ///
    /// Each core has a speed of its own, so for a contestant that runs `elsewhere`, in another process,
    /// the work is done on a thread that the system places as it does that process.
    pub fn time_reference(&self, elsewhere: bool) -> io::Result<Whole> {
        let once = || {
            let start = self.clock.now();
            self.clock.do_reference_work();
            self.clock.now() - start
        };
        let mut times = if elsewhere { behind_pipes(once)? } else { [(); 3].map(|()| once()) };
        times.sort_unstable();
        Ok(nanoseconds(times[1]).max(1).into())
    }

    /// Runs `work`, and gives its result with a run that holds its time. The clock covers `work`
    /// alone: checking the result, and dropping it, come after.
    pub fn time<T>(&self, work: impl FnOnce(&Deadline) -> T) -> (T, Measurement) {
        let deadline = self.deadline();
        let start = self.clock.now();
        let result = std::hint::black_box(work(&deadline));
        let elapsed = self.clock.now() - start;
        // Work that overran between two checks of its deadline is late all the same.
        let status = if elapsed > self.limit { Status::Timeout } else { Status::Solved };
        let time_ns = Some(nanoseconds(elapsed).max(1).into());
        (result, Measurement { status, time_ns, wall_ns: time_ns, ..Measurement::default() })
    }
}

/// Calls `work` three times on another thread, which is woken through a pipe each time. The system
/// chooses a core by how a thread is woken, so a few empty calls come first.
fn behind_pipes(work: impl Fn() -> Duration + Send) -> io::Result<[Duration; 3]> {
    const EMPTY_CALLS: usize = 8;
    let ((mut requests, mut ask), (mut replies, mut reply)) = (io::pipe()?, io::pipe()?);
    let serve = move || {
        let mut times = [Duration::ZERO; 3];
        for call in 0..EMPTY_CALLS + times.len() {
            requests.read_exact(&mut [0])?;
            if let Some(place) = call.checked_sub(EMPTY_CALLS) {
                times[place] = work();
            }
            reply.write_all(&[0])?;
        }
        Ok(times)
    };
    thread::scope(move |scope| {
        let server = thread::Builder::new().spawn_scoped(scope, serve)?;
        (0..EMPTY_CALLS + 3)
            .try_for_each(|_| ask.write_all(&[0]).and_then(|()| replies.read_exact(&mut [0])))?;
        server.join().map_err(|_| io::Error::other("the reference work panicked"))?
    })
}
