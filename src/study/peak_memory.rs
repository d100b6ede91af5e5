//! The most memory that a solver holds at once, that of its C++ libraries included.
//!
//! A child process of this program solves one puzzle. Its allocator is told never to give memory
//! back, so the growth of its anonymous pages over the search is the peak of its heap and stack.

use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::Context;
use sudoku_solvers::solve::{Goal, registry};
use sudoku_solvers::{Deadline, Puzzle};

use crate::results::GridText;

/// Linux counts a process's pages one by one here. `status` and `getrusage` lag by dozens of pages.
const PAGE_COUNTS: &str = "/proc/self/smaps_rollup";

/// The variable in which the child gets its [`Request`], as JSON.
const REQUEST: &str = "SUDOKU_LAB_PEAK_MEMORY";

/// No trimming of the heap, and no block in a mapping of its own, which `free` would unmap.
const KEEP_ALL: &str = "glibc.malloc.trim_threshold=0x10000000000:glibc.malloc.mmap_max=0";

/// The solver, its threads, the puzzle, its boxes and the time limit.
type Request = (String, usize, String, String, Duration);

/// The peak in bytes of a search within the `limit`. There is none if the solver fails, or if the
/// system lacks Linux's page counts or glibc's settings.
pub fn measure(
    solver: &str,
    threads: usize,
    puzzle: &Puzzle,
    limit: Duration,
) -> anyhow::Result<Option<u64>> {
    if !cfg!(target_env = "gnu") || anonymous_bytes().is_err() {
        return Ok(None);
    }
    let request: Request =
        (solver.to_owned(), threads, GridText::from(puzzle).0, puzzle.shape().box_size(), limit);
    let mut child = Command::new(std::env::current_exe()?);
    child.env(REQUEST, serde_json::to_string(&request)?).env("GLIBC_TUNABLES", KEEP_ALL);
    let ended = child.output().context("cannot start a process to measure memory in")?;
    Ok(serde_json::from_slice(&ended.stdout).ok())
}

/// Does the child's part, if this process is such a child.
pub fn answer_parent() -> Option<ExitCode> {
    let request = std::env::var(REQUEST).ok()?;
    let answer = search(&request).map(|bytes| println!("{bytes}"));
    Some(if answer.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn search(request: &str) -> anyhow::Result<u64> {
    let (solver, threads, puzzle, shape, limit): Request = serde_json::from_str(request)?;
    let puzzle = GridText(puzzle).puzzle(&shape)?;
    let solver = (registry::find(&solver)?.build)(threads)?;
    // A new thread has a new stack and a new heap, so no page that it needs is in use already.
    let search = move || {
        let before = anonymous_bytes()?;
        solver.search(&puzzle, Goal::AnySolution, &Deadline::after(limit))?;
        Ok(anonymous_bytes()?.saturating_sub(before))
    };
    std::thread::spawn(search).join().ok().context("the solver panicked")?
}

/// The size of this process's heap and stack pages.
fn anonymous_bytes() -> anyhow::Result<u64> {
    let text = std::fs::read_to_string(PAGE_COUNTS)?;
    let size = text.lines().find_map(|line| line.strip_prefix("Anonymous:")?.strip_suffix("kB"));
    Ok(1024 * size.context("the system does not count anonymous pages")?.trim().parse::<u64>()?)
}
