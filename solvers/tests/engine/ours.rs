//! A failure of our own is not put down to the engine.
//!
//! Each test spoils a whole process, so it runs itself again in a child.

use std::fs::File;
use std::process::Command;

use sudoku_solvers::solve::{BatchEngine, Solver};

use crate::harness::*;

/// Whether this is the child. If not, it has the child pass `test` after the shell has run `spoil`.
fn is_child(test: &str, spoil: &str) -> bool {
    if std::env::var_os("IS_CHILD").is_some() {
        return true;
    }
    let mut child = Command::new("sh");
    child.args(["-c", &format!(r#"{spoil}; IS_CHILD=1 exec "$0" --exact ours::{test}"#)]);
    let output = child.arg(std::env::current_exe().unwrap()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("ok. 1 passed"), "{said}");
    false
}

#[test]
fn a_missing_temporary_folder() {
    if is_child("a_missing_temporary_folder", "export TMPDIR=/dev/null/missing") {
        let error = BatchEngine::new("cat").unwrap().run(&[grid(EASY)], &generous()).unwrap_err();
        assert!(error.is_ours(), "{error}");
    }
}

#[test]
fn too_few_file_descriptors() {
    if is_child("too_few_file_descriptors", "ulimit -n 64") {
        let script = Script::trapped(":");
        script.engine.restart();
        let mut hoard: Vec<File> = std::iter::from_fn(|| File::open("/dev/null").ok()).collect();
        assert!(script.engine.prepare().is_err());
        // One more is free each time, so that each step of starting an engine fails in turn.
        while let Err(error) = script.engine.prepare() {
            assert!(error.is_ours(), "{error}");
            hoard.pop().unwrap();
        }
        script.assert_sound();
    }
}
