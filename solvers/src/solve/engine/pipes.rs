//! Lines to and from a process that may misbehave, in bounded time and memory.
//!
//! The calling thread polls the pipes itself, so no hand-over to a reader thread adds to a timing.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

use super::fault::{Fault, excerpt};
use super::process::Process;
use crate::Deadline;

/// The longest answer accepted. A 25×25 grid and a time take under 700 bytes.
const MAX_LINE: usize = 4096;

/// The most that an engine may write to standard error for one puzzle.
const MAX_STDERR: usize = 1 << 20;

/// How much of the end of standard error is kept for messages.
const STDERR_TAIL_BYTES: usize = 240;

/// How often a wait looks for a cancellation or a dead process.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A process with its three standard streams.
#[derive(Debug)]
pub(super) struct Pipes {
    // Fields drop in order: the process is killed before it can react to its pipes closing.
    process: Process,
    stdin: ChildStdin,
    stdout: ChildStdout,
    /// `None` once the process has closed it.
    stderr: Option<ChildStderr>,
    /// The part of the answer that has come so far.
    line: Vec<u8>,
    stderr_tail: Vec<u8>,
    stderr_bytes: usize,
}

impl Pipes {
    pub(super) fn spawn(program: &str, arguments: &[String]) -> Result<Pipes, Fault> {
        let (process, stdin, stdout, stderr) = Process::spawn(program, arguments)?;
        let (stderr, line, stderr_tail) = (Some(stderr), Vec::new(), Vec::new());
        Ok(Pipes { process, stdin, stdout, stderr, line, stderr_tail, stderr_bytes: 0 })
    }

    /// Writes `request`, which must fit a pipe's buffer, to a process with no unread output.
    pub(super) fn send(&mut self, request: &str) -> Result<(), Fault> {
        self.stderr_bytes = 0;
        let streams = [PollFd::new(&self.stdin, PollFlags::OUT), readable(&self.stdout)];
        let [has_room, has_output] = poll(streams, Duration::ZERO)?;
        if has_output {
            self.read_stdout()?;
            return Err(Fault::UnexpectedOutput(excerpt(&self.line)));
        }
        if !has_room {
            return Err(Fault::OutOfStep);
        }
        match self.stdin.write_all(request.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(self.diagnose_exit()),
            written => Ok(written?),
        }
    }

    /// Waits for one line, and nothing after it, until any of the `deadlines` passes.
    pub(super) fn receive(&mut self, deadlines: &[&Deadline]) -> Result<Vec<u8>, Fault> {
        loop {
            let wait = deadlines
                .iter()
                .filter_map(|deadline| deadline.remaining())
                .fold(POLL_INTERVAL, Duration::min);
            let [has_output, has_errors] = match &self.stderr {
                Some(stderr) => poll([readable(&self.stdout), readable(stderr)], wait)?,
                None => [poll([readable(&self.stdout)], wait)? == [true], false],
            };
            if has_errors {
                self.read_stderr()?;
            }
            if has_output {
                self.read_stdout()?;
                match self.line.iter().position(|&byte| byte == b'\n') {
                    Some(end) if end + 1 == self.line.len() => {
                        return Ok(std::mem::take(&mut self.line));
                    }
                    Some(_) => return Err(Fault::ExtraLines(excerpt(&self.line))),
                    None if self.line.len() > MAX_LINE => return Err(Fault::LongLine(MAX_LINE)),
                    None => {}
                }
            } else if self.process.exit_status()?.is_some() {
                // Its output is still open, so a child that outlived it must hold that.
                return Err(self.diagnose_exit());
            }
            if deadlines.iter().any(|deadline| deadline.check().is_err()) {
                return Err(Fault::Expired);
            }
        }
    }

    /// The end of what the process has written to standard error.
    pub(super) fn stderr_tail(&self) -> String {
        String::from_utf8_lossy(&self.stderr_tail).trim().to_owned()
    }

    fn read_stdout(&mut self) -> Result<(), Fault> {
        let mut buffer = [0; 1024];
        let length = self.stdout.read(&mut buffer)?;
        self.line.extend(&buffer[..length]);
        if length == 0 { Err(self.diagnose_exit()) } else { Ok(()) }
    }

    fn read_stderr(&mut self) -> Result<(), Fault> {
        let Some(stderr) = &mut self.stderr else { return Ok(()) };
        let mut buffer = [0; 8192];
        let length = stderr.read(&mut buffer)?;
        if length == 0 {
            self.stderr = None;
        }
        self.stderr_tail.extend(&buffer[..length]);
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_TAIL_BYTES));
        self.stderr_bytes += length;
        if self.stderr_bytes > MAX_STDERR { Err(Fault::TooMuchStderr(MAX_STDERR)) } else { Ok(()) }
    }

    /// Says why a process can no longer answer, after waiting up to half a second for it to exit.
    fn diagnose_exit(&mut self) -> Fault {
        let mut examine = || {
            let grace = Deadline::after(50 * POLL_INTERVAL);
            loop {
                let status = self.process.exit_status()?;
                while let Some(stderr) = &self.stderr
                    && poll([readable(stderr)], Duration::ZERO)? == [true]
                {
                    self.read_stderr()?;
                }
                match status {
                    Some(status) => return Ok(Fault::Ended { status, stderr: self.stderr_tail() }),
                    None if grace.check().is_ok() => std::thread::sleep(POLL_INTERVAL / 10),
                    None => return Ok(Fault::Closed { stderr: self.stderr_tail() }),
                }
            }
        };
        examine().unwrap_or_else(|fault| fault)
    }
}

fn readable(stream: &impl AsFd) -> PollFd<'_> {
    PollFd::new(stream, PollFlags::IN)
}

/// Waits until some of the `streams` can be used without blocking, and says which.
fn poll<const N: usize>(mut streams: [PollFd; N], wait: Duration) -> io::Result<[bool; N]> {
    let wait = Timespec::try_from(wait).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| rustix::event::poll(&mut streams, Some(&wait)))?;
    Ok(streams.map(|stream| !stream.revents().is_empty()))
}
