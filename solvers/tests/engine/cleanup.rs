//! No process outlives its engine, however the engine or its owner ends.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use sudoku_solvers::Deadline;
use sudoku_solvers::solve::{Engine, Outcome, Solver};

use crate::harness::*;

/// An engine with a child that ignores signals, an orphan and, on Linux, a child in a new session.
fn prolific(fault: &str) -> String {
    let aloof = if cfg!(target_os = "linux") { "setsid" } else { "" };
    format!(
        r#"trap '' HUP INT TERM
        sleep 600 & echo $! >>"$PIDS"
        (sleep 600 & echo $! >>"$PIDS")
        {aloof} sleep 600 & echo $! >>"$PIDS"
        {}
        sleep 600"#,
        trapped(fault)
    )
}

fn running(folder: &Path) -> usize {
    pids(folder).iter().filter(|pid| is_running(pid)).count()
}

#[test]
fn dropping_an_engine_kills_its_descendants() {
    let Script { engine, folder } = Script::new(&prolific(":"));
    engine.prepare().unwrap();
    assert_eq!(running(folder.path()), 4);
    drop(engine);
    eventually("all are dead", || running(folder.path()) == 0);
}

#[test]
fn a_time_out_kills_them_too() {
    let script = Script::new(&prolific("sleep 600"));
    script.assert_sound();
    assert_eq!(running(script.folder.path()), 4);
    let soon = Deadline::after(Duration::from_millis(20));
    assert_eq!(script.engine.solve(&grid(TRAP), &soon), Ok(Outcome::TimedOut));
    eventually("all are dead", || running(script.folder.path()) == 0);
}

#[test]
fn a_crash_leaves_no_orphan() {
    let script = Script::trapped(r#"sleep 600 & echo $! >>"$PIDS"; exit 1"#);
    script.solve(TRAP, &generous()).unwrap_err();
    assert_eq!(script.pids().len(), 2);
    eventually("all are dead", || running(script.folder.path()) == 0);
}

/// Runs itself again as the engine's owner, and kills that with no chance to clean up.
#[test]
fn killing_the_owner_kills_them_too() {
    const COMMAND: &str = "SUDOKU_TEST_ENGINE";
    if let Ok(command) = env::var(COMMAND) {
        let outcome = Engine::start(&command).unwrap().solve(&grid(TRAP), &generous());
        panic!("the owner should have been killed before {outcome:?}");
    }
    let folder = tempfile::tempdir().unwrap();
    let mut owner = Command::new(env::current_exe().unwrap())
        .args(["--exact", "cleanup::killing_the_owner_kills_them_too"])
        .env(COMMAND, command(folder.path(), &prolific(r#"sleep 600 & echo $! >>"$PIDS"; wait"#)))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the engine hangs", || running(folder.path()) == 5);
    owner.kill().unwrap();
    owner.wait().unwrap();
    eventually("all are dead", || running(folder.path()) == 0);
}

#[test]
fn a_restart_kills_the_process_and_the_next_search_has_a_new_one() {
    let script = Script::trapped(":");
    script.assert_sound();
    script.engine.restart();
    assert!(!is_running(&script.pids()[0]));
    script.assert_sound();
    assert_eq!(script.pids().len(), 2);
}
