//! Refusing a result that would not fit in memory.
//!
//! Trying is not safe: Rust aborts the interpreter if an allocation fails, and Linux grants more
//! than it has and then kills the process that uses it.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use sudoku_solvers::Puzzle;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Less than this is taken for granted, since asking the system takes longer than a small call.
const SMALL: f64 = 16e6;

/// An estimate for one constraint, with its list of cells and its text.
const CONSTRAINT_BYTES: usize = 128;

/// The most memory that a grid of `area` cells takes in a batch.
pub fn grid_bytes(area: usize) -> usize {
    size_of::<Option<Puzzle>>() + if area > 81 { area.next_multiple_of(16) + 16 } else { 0 }
}

/// Raises `MemoryError` unless there are `bytes` to spare for `what`.
#[pyfunction]
pub fn ensure_room(bytes: f64, what: &str) -> PyResult<()> {
    if bytes < SMALL || (bytes < available() as f64 && can_reserve(bytes as usize)) {
        return Ok(());
    }
    let (gigabytes, advice) = (bytes / 1e9, "take them a part at a time");
    Err(PyMemoryError::new_err(format!(
        "{what} would take about {gigabytes:.1} GB, which is more memory than is free; {advice}"
    )))
}

/// The bytes that are free on the machine, or in the container or job that limits this process.
fn available() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let on_machine = system.available_memory();
    let limits = sysinfo::get_current_pid().ok().and_then(|pid| {
        let (this, nothing) = (ProcessesToUpdate::Some(&[pid]), ProcessRefreshKind::nothing());
        system.refresh_processes_specifics(this, false, nothing.without_tasks());
        system.process(pid)?.cgroup_limits().or_else(|| system.cgroup_limits())
    });
    // A group's own figure for free memory counts cached files as used.
    let in_group = limits.map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
    on_machine.min(in_group) + system.free_swap()
}

/// Whether a limit on the address space, such as `ulimit -v`, leaves room for `bytes`.
fn can_reserve(bytes: usize) -> bool {
    std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}

/// Estimates the bytes that `puzzle` takes. Pencil marks add four bytes for each cell.
pub fn puzzle_bytes(puzzle: &Puzzle) -> usize {
    let area = puzzle.shape().area();
    let marks_bytes = if puzzle.has_marks() { 4 * area } else { 0 };
    grid_bytes(area) + marks_bytes + puzzle.constraints().len() * CONSTRAINT_BYTES
}
