//! Each kind of bad engine gets its own verdict, and spoils no later answer.

use std::thread;
use std::time::Duration;

use sudoku_solvers::solve::{Engine, Outcome, Solver};
use sudoku_solvers::{CancelFlag, Deadline};

use crate::harness::*;

#[test]
fn a_command_that_cannot_start_is_an_error_at_once() {
    for (command, cause) in [
        ("no-such-engine --fast", "`no-such-engine --fast` cannot be started: No such file"),
        ("/", "Permission denied"),
        (" ", "is empty"),
        ("sh -c 'echo", "unclosed quote"),
    ] {
        let error = Engine::start(command).unwrap_err();
        assert!(error.to_string().contains(cause) && !error.is_ours(), "{command}: {error}");
    }
}

#[test]
fn a_fault_is_named_and_the_engine_restarted() {
    for (fault, cause) in [
        ("echo oh dear >&2; exit 3", r#"(exit status: 3); its standard error ends with "oh dear""#),
        ("kill -s KILL $$", "SIGKILL"),
        ("kill 0", "SIGTERM"),
        ("printf 1234; exit", "ended without answering"),
        ("sleep 600 & exit 4", "exit status: 4"),
        ("exec >&-; sleep 600", "closed its input or output"),
        ("echo banana", r#"answered "banana": expected a grid of 16 symbols"#),
        ("echo", "expected a grid"),
        (r"printf '\377\033\n'", "expected a grid"),
        ("echo unsolvable soon", "whole number of nanoseconds"),
        (r"printf 'unsolvable\nunsolvable\n'", "more than one line"),
        ("yes unsolvable", "more than one line"),
        ("cat /dev/zero", "a line of more than 4096 bytes"),
        ("yes >&2", "bytes to standard error"),
    ] {
        let script = Script::trapped(fault);
        for starts in 1..=3 {
            script.assert_sound();
            assert_eq!(script.pids().len(), starts, "{fault}");
            let error = script.solve(TRAP, &generous()).unwrap_err();
            assert!(error.to_string().contains(cause) && !error.is_ours(), "{fault}: {error}");
        }
    }
}

#[test]
fn a_hang_times_out_and_its_late_answer_is_never_read() {
    for fault in ["sleep 600; echo unsolvable", "printf 12; sleep 600", "kill -s STOP $$"] {
        let script = Script::trapped(fault);
        let soon = Deadline::after(Duration::from_millis(50));
        assert_eq!(script.solve(TRAP, &soon), Ok(Outcome::TimedOut));
        // The restart is done by `prepare`, so that the search does not pay for it.
        script.engine.prepare().unwrap();
        assert_eq!(script.pids().len(), 2);
        script.assert_sound();
        assert_eq!(script.pids().len(), 2);
    }
}

#[test]
fn a_flag_cancels_a_search() {
    let script = Script::trapped(r#"echo $$ >>"$PIDS"; sleep 600"#);
    let flag = CancelFlag::default();
    thread::scope(|scope| {
        let search = scope.spawn(|| script.solve(TRAP, &Deadline::never().or_when(&flag)));
        eventually("the engine hangs", || script.pids().len() == 2);
        flag.raise();
        assert_eq!(search.join().unwrap(), Ok(Outcome::TimedOut));
    });
    script.assert_sound();
}

#[test]
fn a_lie_is_passed_on_for_the_caller_to_judge() {
    let script = Script::new("while read -r puzzle; do echo $puzzle | tr . 2; done");
    assert_eq!(script.solve(EASY, &generous()), Ok(Outcome::Solved(grid("2234341221434321"))));
    let echo = Script::new("cat");
    assert_eq!(echo.solve(EASY, &generous()), Ok(Outcome::Solved(grid(EASY))));
}

#[test]
fn trouble_after_an_answer_does_not_touch_the_next() {
    // The second line comes only once the next puzzle has been sent, so it looks like an answer.
    let stray = "echo unsolvable; read -r next; echo unsolvable; sleep 600";
    for fault in [stray, "echo unsolvable; exit", "echo unsolvable; sleep 600"] {
        let script = Script::trapped(fault);
        assert_eq!(script.solve(TRAP, &generous()), Ok(Outcome::Unsolvable));
        script.assert_sound();
        assert_eq!(script.pids().len(), 2, "{fault}");
    }
}

#[test]
fn a_late_copy_of_the_wake_up_answer_is_an_error() {
    let script = Script::new(r#"read -r p; echo "1${p#.}"; read -r _; echo "1${p#.}"; sleep 600"#);
    let error = script.solve(&format!("9{}", ".".repeat(80)), &generous()).unwrap_err().to_string();
    assert!(error.contains("out of step"), "{error}");
}

#[test]
fn an_engine_that_never_wakes_is_given_up() {
    for (body, limit, cause) in [
        ("sleep 600", 300, "gave no answer in 300ms"),
        ("echo no licence >&2; exit 1", 120_000, "no licence"),
        ("echo Welcome; sleep 600", 120_000, "Welcome"),
    ] {
        let mut script = Script::new(body);
        script.engine = script.engine.with_start_limit(Duration::from_millis(limit));
        for attempt in 0..1000 {
            let error = script.solve(EASY, &generous()).unwrap_err().to_string();
            assert!(error.contains(cause), "{body}: {error}");
            assert_eq!(error.contains("given up"), attempt >= 2, "{body}: {error}");
        }
        assert!(script.pids().len() <= 2);
    }
}

#[test]
fn a_short_deadline_does_not_undo_a_slow_start() {
    let body = format!("until [ -e \"$PIDS.go\" ]; do sleep 0.05; done\n{}", trapped(":"));
    let mut script = Script::new(&body);
    script.engine = script.engine.with_start_limit(Duration::from_secs(120));
    for _ in 0..5 {
        let soon = Deadline::after(Duration::from_millis(5));
        assert_eq!(script.engine.solve(&grid(EASY), &soon), Ok(Outcome::TimedOut));
    }
    std::fs::write(script.folder.path().join("pids.go"), "").unwrap();
    script.assert_sound();
    assert_eq!(script.pids().len(), 1);
}
