//! A process that is killed with all its descendants, however this program ends.
//!
//! The engine leads a process group of its own, and a small shell script watches a pipe that only
//! we can write to. When that pipe closes, the script kills the engine and all that it started.
//! The system closes it however we end, so this works even after `kill -9`.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

use super::fault::Fault;

/// A running engine. Dropping it kills the engine and its descendants.
#[derive(Debug)]
pub(super) struct Process {
    engine: Child,
    watchdog: Watchdog,
}

impl Process {
    /// Starts `program`, and returns it with our ends of its standard streams.
    pub(super) fn spawn(
        program: &str,
        arguments: &[String],
    ) -> Result<(Process, ChildStdin, ChildStdout, ChildStderr), Fault> {
        let mut command = Command::new(program);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Process::start(command.args(arguments))?;
        let Child { stdin, stdout, stderr, .. } = &mut process.engine;
        let streams = stdin.take().zip(stdout.take()).zip(stderr.take());
        let ((stdin, stdout), stderr) = streams.expect("all three streams are piped");
        Ok((process, stdin, stdout, stderr))
    }

    /// Starts `command` with the streams that it has been given.
    pub(super) fn start(command: &mut Command) -> Result<Process, Fault> {
        let watchdog = Watchdog::spawn().map_err(Fault::Watchdog)?;
        let engine = command.process_group(0).spawn().map_err(Fault::Spawn)?;
        let mut process = Process { engine, watchdog };
        process.watchdog.watch(&process.engine).map_err(Fault::Watchdog)?;
        Ok(process)
    }

    /// How the engine ended, if it has.
    pub(super) fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.engine.try_wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // `wait` first closes the watchdog's pipe, and the script then kills the engine.
        let _ = self.watchdog.0.wait();
        // If something has killed the watchdog, the engine may still be running. An error here
        // only means that it has ended already.
        let _ = self.engine.kill();
        let _ = self.engine.wait();
    }
}

#[derive(Debug)]
struct Watchdog(Child);

impl Watchdog {
    /// Starts the script in a group of its own, out of reach of a Ctrl-C meant for us.
    fn spawn() -> io::Result<Watchdog> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", include_str!("watchdog.sh")]).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().map(Watchdog)
    }

    fn watch(&mut self, engine: &Child) -> io::Result<()> {
        let pipe = self.0.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        pipe.write_all(format!("{}\n", engine.id()).as_bytes())
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
