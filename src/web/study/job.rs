//! A run in the background, and how far it has come.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use serde::Serialize;
use sudoku_solvers::CancelFlag;
use tempfile::TempDir;

use super::form::CheckedForm;
use super::results::Results;
use crate::common::{Interrupted, Problem, Progress, Remedy, lock};
use crate::results::Folder;
use crate::run;
use crate::web::permit::Permit;

/// No run goes on for longer.
const LONGEST: Duration = Duration::from_secs(3600);

pub struct Job {
    started: Instant,
    cancel: CancelFlag,
    status: Mutex<Status>,
}

/// What the page shows of a run.
#[derive(Clone, Default, Serialize)]
pub struct Status {
    /// The query that started it, from which a reloaded page fills its form.
    form: String,
    phase: Phase,
    stage: String,
    done: u64,
    steps: Option<u64>,
    seconds: f64,
    messages: Vec<String>,
    error: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Phase {
    #[default]
    Running,
    Cancelling,
    Cancelled,
    Failed,
    Done,
}

impl Job {
    pub fn new(permit: &Permit, form: String) -> Job {
        let status =
            Mutex::new(Status { form, stage: "Preparing".to_owned(), ..Status::default() });
        Job { started: Instant::now(), cancel: permit.cancel.clone(), status }
    }

    pub fn status(&self) -> Status {
        let mut status = lock(&self.status).clone();
        if matches!(status.phase, Phase::Running | Phase::Cancelling) {
            status.seconds = self.started.elapsed().as_secs_f64();
        }
        status
    }

    pub fn cancel(&self) {
        let mut status = lock(&self.status);
        if status.phase == Phase::Running {
            status.phase = Phase::Cancelling;
            self.cancel.raise();
        }
    }

    /// Runs the study that `form` asks for, and hands the results to `keep` if it gets that far.
    pub fn run(&self, form: CheckedForm, permit: Permit, keep: impl FnOnce(Results)) {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.measure(form).map(keep)));
        let outcome = outcome.unwrap_or_else(|_| Err(anyhow!("it crashed; see the terminal")));
        let mut status = lock(&self.status);
        status.seconds = self.started.elapsed().as_secs_f64();
        (status.phase, status.error) = match outcome {
            Ok(()) => (Phase::Done, None),
            Err(error) if !error.is::<Interrupted>() => {
                (Phase::Failed, Some(Problem::from(&error).describe(advice)))
            }
            Err(_) if self.started.elapsed() < LONGEST => (Phase::Cancelled, None),
            Err(_) => {
                let limit = humantime::format_duration(LONGEST);
                (Phase::Failed, Some(format!("it took over {limit}; `bench` has no such limit")))
            }
        };
        // Under the lock, so that whoever sees this run end can start the next.
        drop(permit);
    }

    fn measure(&self, form: CheckedForm) -> anyhow::Result<Results> {
        let plan = form.plan(self, &self.cancel)?;
        let scratch = private_folder().context("cannot make a temporary folder")?;
        let report = run::bench(plan, scratch.path(), false, self, &self.cancel)?;
        Results::collect(&report, &Folder(scratch.path().to_owned()))
    }
}

impl Progress for Job {
    fn stage(&self, name: &str, steps: Option<u64>) {
        let mut status = lock(&self.status);
        (status.stage, status.done, status.steps) = (name.to_owned(), 0, steps);
    }

    fn advance(&self, steps: u64) {
        lock(&self.status).done += steps;
        if self.started.elapsed() >= LONGEST {
            self.cancel.raise();
        }
    }

    fn note(&self, message: &str) {
        lock(&self.status).messages.push(message.to_owned());
    }

    fn warn(&self, problem: &Problem) {
        self.note(&format!("warning: {}", problem.describe(advice)));
    }
}

/// A temporary folder that no other account can read, as a run writes the user's puzzles in it.
fn private_folder() -> std::io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("sudoku-lab-").tempdir()
}

/// Each remedy that the page offers, in its words.
fn advice(remedy: Remedy) -> Option<String> {
    let words = match remedy {
        Remedy::RaiseTimeLimit => "the form sets the time limit",
        Remedy::GroupByClues => "group the puzzles by clues to take them",
        Remedy::ChooseRating => "group the puzzles by SER or by clues",
        _ => return None,
    };
    Some(words.to_owned())
}
