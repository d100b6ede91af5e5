//! The ways in which an engine fails.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::io::Errno;

use crate::solve::SolveError;

/// What went wrong with an engine. Each message follows the words "the engine NAME".
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot be started: {0}")]
    Spawn(io::Error),
    #[error("cannot be started, as `/bin/sh` is needed to watch over it: {0}")]
    Watchdog(io::Error),
    #[error("cannot be reached: {0}")]
    Io(#[from] io::Error),
    #[error("ended without answering ({status}){}", quote_stderr(.stderr))]
    Ended { status: ExitStatus, stderr: String },
    #[error("closed its input or output without answering{}", quote_stderr(.stderr))]
    Closed { stderr: String },
    #[error("answered {line:?}: {cause}")]
    BadAnswer { line: String, cause: String },
    #[error("wrote a line of more than {0} bytes")]
    LongLine(usize),
    #[error("wrote more than one line for a puzzle, starting with {0:?}")]
    ExtraLines(String),
    #[error("wrote {0:?} without being asked")]
    UnexpectedOutput(String),
    #[error("wrote more than {0} bytes to standard error for one puzzle")]
    TooMuchStderr(usize),
    #[error("wrote more than {0} bytes for the batch")]
    TooMuchOutput(u64),
    #[error("is out of step: it answers a puzzle that it was not just given")]
    OutOfStep,
    #[error("gave no answer in {limit:?} (each line must be flushed){}", quote_stderr(.stderr))]
    NoAnswer { limit: Duration, stderr: String },
    #[error("failed on the wake-up puzzle: it {0}")]
    AtStart(Box<Fault>),
    #[error("is given up after {0} failed starts in a row: it {1}")]
    GivenUp(u32, String),
    #[error(
        "finds one solution and cannot tell whether there is another; use a solver such as `dlx`"
    )]
    OneSolutionOnly,
    /// The caller's deadline passed, which is no fault of the engine.
    #[error("ran out of time")]
    Expired,
}

impl Fault {
    /// The error to show for the engine called `name`.
    pub(super) fn of_engine(&self, name: &str) -> SolveError {
        self.worded(format!("the engine `{name}` {self}"))
    }

    /// An error with this `message`, which is ours if the fault is.
    pub(super) fn worded(&self, message: String) -> SolveError {
        if self.is_ours() { SolveError::ours(message) } else { SolveError::new(message) }
    }

    /// Whether any engine would have failed in the same way, because our files, pipes or watchdog
    /// did, or because the system has no room for another process.
    pub(super) fn is_ours(&self) -> bool {
        match self {
            Fault::Watchdog(_) | Fault::Io(_) => true,
            Fault::Spawn(error) => matches!(
                Errno::from_io_error(error),
                Some(Errno::MFILE | Errno::NFILE | Errno::NOMEM | Errno::AGAIN)
            ),
            Fault::AtStart(fault) => fault.is_ours(),
            _ => false,
        }
    }
}

fn quote_stderr(stderr: &str) -> String {
    match stderr {
        "" => String::new(),
        _ => format!("; its standard error ends with {stderr:?}"),
    }
}

/// The start of some output, short enough for a message.
pub(super) fn excerpt(output: &[u8]) -> String {
    const LENGTH: usize = 120;
    let text = String::from_utf8_lossy(&output[..output.len().min(LENGTH)]);
    format!("{}{}", text.trim_end(), if output.len() > LENGTH { "…" } else { "" })
}
