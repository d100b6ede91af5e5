//! One process of an engine: the wake-up puzzle, then each request matched with its answer.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::fault::Fault;
use super::pipes::Pipes;
use super::protocol;
use crate::solve::{Outcome, Report};
use crate::{Deadline, Puzzle};

/// A 9×9 puzzle with one blank, which any solver answers at once.
static WAKE_UP: LazyLock<Puzzle> = LazyLock::new(|| {
    let cells = ".27583946583946127946127583275839461839461275461275839758394612394612758612758394";
    cells.parse().expect("the wake-up puzzle has 81 cells")
});

/// One process, from its start until it is dropped and so killed.
#[derive(Debug)]
pub(super) struct Session {
    pipes: Pipes,
    /// When it was first sent the wake-up puzzle.
    asked_at: Option<Instant>,
    /// Its answer to the wake-up puzzle, right or wrong, and how long it may take to give it again.
    first_reply: Option<(Outcome, Duration)>,
}

impl Session {
    pub(super) fn spawn(program: &str, arguments: &[String]) -> Result<Session, Fault> {
        Ok(Session { pipes: Pipes::spawn(program, arguments)?, asked_at: None, first_reply: None })
    }

    pub(super) fn is_awake(&self) -> bool {
        self.first_reply.is_some()
    }

    /// Waits for the first answer, which is due within `limit` of the first call.
    ///
    /// If `deadline` passes before that, a later call can resume the wait.
    pub(super) fn wake(&mut self, limit: Duration, deadline: &Deadline) -> Result<(), Fault> {
        if self.asked_at.is_none() {
            self.pipes.send(&protocol::request(&WAKE_UP))?;
        }
        let asked_at = *self.asked_at.get_or_insert_with(Instant::now);
        let due = Deadline::after(limit.saturating_sub(asked_at.elapsed()));
        let line = match self.pipes.receive(&[deadline, &due]) {
            Err(Fault::Expired) if due.check().is_err() => {
                return Err(Fault::NoAnswer { limit, stderr: self.pipes.stderr_tail() });
            }
            line => line?,
        };
        let ping_limit = limit.min(Duration::from_secs(1) + 2 * asked_at.elapsed());
        self.first_reply = Some((protocol::reply(&line, WAKE_UP.shape())?.outcome, ping_limit));
        Ok(())
    }

    /// Asks the wake-up puzzle again, and returns the round trip less the engine's own time.
    ///
    /// Any answer but the first one means that a stray line has come between.
    pub(super) fn ping(&mut self) -> Result<Duration, Fault> {
        let (first_reply, ping_limit) = self.first_reply.clone().ok_or(Fault::OutOfStep)?;
        let start = Instant::now();
        let report = self.ask(&WAKE_UP, &Deadline::after(ping_limit))?;
        let overhead = start.elapsed().saturating_sub(report.own_time.unwrap_or_default());
        if report.outcome == first_reply { Ok(overhead) } else { Err(Fault::OutOfStep) }
    }

    /// Sends `puzzle` and reads the answer. After a fault the session is of no more use.
    pub(super) fn ask(&mut self, puzzle: &Puzzle, deadline: &Deadline) -> Result<Report, Fault> {
        self.pipes.send(&protocol::request(puzzle))?;
        let report = protocol::reply(&self.pipes.receive(&[deadline])?, puzzle.shape())?;
        // If this is the solution of the wake-up puzzle, then an earlier line has come late. The
        // engine is out of step, which is not the same as being wrong.
        if let Outcome::Solved(answer) = &report.outcome
            && WAKE_UP.check_solution(answer).is_ok()
            && puzzle.check_solution(answer).is_err()
        {
            return Err(Fault::OutOfStep);
        }
        Ok(report)
    }
}
