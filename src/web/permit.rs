//! One piece of work at a time, timed or not, so that nothing competes with a timed run.

use std::mem::DropGuard;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use axum::http::StatusCode;
use sudoku_solvers::CancelFlag;

use super::refusal::Refusal;
use crate::common::lock;

/// What a permit is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    /// It takes seconds at most, so others wait for it.
    Puzzle,
    /// It may take long, so others are refused.
    Study,
}

/// Gives out one [`Permit`] at a time.
#[derive(Default)]
pub struct WorkLock {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    holder: Option<(Work, CancelFlag)>,
    is_closed: bool,
}

/// The sole right to work, until it is dropped.
pub struct Permit {
    work_lock: Arc<WorkLock>,
    /// Raised when the work is no longer wanted.
    pub cancel: CancelFlag,
}

impl WorkLock {
    /// Waits for a permit, and calls `task` with it on a thread that may block.
    ///
    /// If the client hangs up first, axum drops this future, and that cancels the permit.
    pub async fn run<T: Send + 'static>(
        self: Arc<WorkLock>,
        work: Work,
        task: impl FnOnce(Permit) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let cancel = CancelFlag::default();
        let cancel_on_drop = DropGuard::new(cancel.clone(), |cancel| cancel.raise());
        let result = tokio::task::spawn_blocking(move || task(self.take(work, cancel)?)).await;
        DropGuard::dismiss(cancel_on_drop);
        result.map_err(Refusal::failed)?
    }

    /// Cancels the permit in progress, waits for its end, and gives out no more.
    pub fn close(&self) {
        let mut state = lock(&self.state);
        state.is_closed = true;
        if let Some((_, cancel)) = &state.holder {
            cancel.raise();
        }
        drop(self.changed.wait_while(state, |state| state.holder.is_some()));
    }

    fn take(self: Arc<WorkLock>, work: Work, cancel: CancelFlag) -> Result<Permit, Refusal> {
        let is_brief = |state: &mut State| matches!(state.holder, Some((Work::Puzzle, _)));
        let state = self.changed.wait_while(lock(&self.state), is_brief);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        if state.is_closed {
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping"));
        }
        if state.holder.is_some() {
            let cause = "a study is running, and other work would disturb its times; \
                         wait for it or cancel it";
            return Err(Refusal::new(StatusCode::CONFLICT, cause));
        }
        state.holder = Some((work, cancel.clone()));
        drop(state);
        Ok(Permit { work_lock: self, cancel })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        lock(&self.work_lock.state).holder = None;
        self.work_lock.changed.notify_all();
    }
}
