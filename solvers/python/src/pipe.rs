//! Reading a pipe or a terminal, whose other end may stall, in a way that Ctrl-C can stop.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use sudoku_solvers::CancelFlag;

use crate::work::POLL;

/// A stream whose reads fail once `stop` is raised.
pub struct Pipe {
    file: File,
    stop: CancelFlag,
}

impl Pipe {
    /// Opens `path` without waiting for a program to write to it.
    pub fn open(path: &Path, stop: &CancelFlag) -> io::Result<Pipe> {
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        Ok(Pipe { file: rustix::fs::open(path, flags, Mode::empty())?.into(), stop: stop.clone() })
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wait = Timespec::try_from(POLL).expect("the wait is short");
        while !self.stop.is_raised() {
            let result = match poll(&mut [PollFd::new(&self.file, PollFlags::IN)], Some(&wait)) {
                Ok(0) => continue,
                Ok(_) => self.file.read(buffer),
                Err(error) => Err(error.into()),
            };
            match result.as_ref().map_err(io::Error::kind) {
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                _ => return result,
            }
        }
        Err(io::Error::other("interrupted"))
    }
}
