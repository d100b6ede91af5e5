//! Engines written as shell scripts, and the puzzles to give them.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use sudoku_solvers::solve::{Engine, Outcome, SolveError, Solver};
use sudoku_solvers::{Deadline, Grid};
use tempfile::TempDir;

/// The puzzle that a script answers properly, and its solution.
pub const EASY: &str = ".234341221434321";
pub const SOLVED: &str = "1234341221434321";

/// The puzzle that sets off a script's fault.
pub const TRAP: &str = "4...............";

/// A limit that only a hang reaches.
pub fn generous() -> Deadline {
    Deadline::after(Duration::from_secs(120))
}

pub fn grid(line: &str) -> Grid {
    line.parse().unwrap()
}

/// An engine that notes the id of each of its processes in the file `$PIDS`.
pub struct Script {
    pub engine: Engine,
    pub folder: TempDir,
}

impl Script {
    pub fn new(body: &str) -> Script {
        let folder = tempfile::Builder::new().prefix("an engine").tempdir().unwrap();
        Script { engine: Engine::start(&command(folder.path(), body)).unwrap(), folder }
    }

    /// An engine that does `fault` when it is given [`TRAP`], and is otherwise sound.
    pub fn trapped(fault: &str) -> Script {
        Script::new(&trapped(fault))
    }

    /// Prepares the engine and has it solve `puzzle`, as the study does.
    pub fn solve(&self, puzzle: &str, deadline: &Deadline) -> Result<Outcome, SolveError> {
        self.engine.prepare()?;
        self.engine.solve(&grid(puzzle), deadline)
    }

    pub fn assert_sound(&self) {
        assert_eq!(self.solve(EASY, &generous()), Ok(Outcome::Solved(grid(SOLVED))));
    }

    pub fn pids(&self) -> Vec<String> {
        pids(self.folder.path())
    }
}

/// Writes a script in `folder`, and returns the command that runs it.
pub fn command(folder: &Path, body: &str) -> String {
    let script = format!("PIDS=\"$(dirname \"$0\")/pids\"; echo $$ >>\"$PIDS\"\n{body}\n");
    fs::write(folder.join("engine.sh"), script).unwrap();
    format!("sh '{}/engine.sh'", folder.display())
}

pub fn trapped(fault: &str) -> String {
    format!(
        "while read -r puzzle; do case $puzzle in
            {TRAP}) {fault} ;;
            *) echo \"1${{puzzle#.}}\" ;;
        esac; done"
    )
}

pub fn pids(folder: &Path) -> Vec<String> {
    let text = fs::read_to_string(folder.join("pids")).unwrap_or_default();
    text.lines().map(String::from).collect()
}

pub fn is_running(pid: &str) -> bool {
    let output = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap();
    output.stdout.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

/// Waits for `condition`, and fails if it never comes.
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = generous();
    while !condition() {
        assert!(deadline.check().is_ok(), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
