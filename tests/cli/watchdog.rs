//! The notice about a puzzle that takes a long time.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::harness::{command, corpus};

/// How long a test waits for a notice before it fails.
const TIMEOUT: Duration = Duration::from_secs(120);

/// A command that works on a 16×16 grid until it is killed, which happens on drop.
struct SlowCommand(Child);

impl SlowCommand {
    fn start(arguments: &str, puzzle: &str) -> SlowCommand {
        let mut command = command(&format!("{arguments} --threads 1 {puzzle}"));
        SlowCommand(command.stdout(Stdio::null()).spawn().unwrap())
    }

    /// Returns the first line of standard error.
    fn read_notice(mut self) -> String {
        let (stderr, (sender, receiver)) = (self.0.stderr.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || sender.send(BufReader::new(stderr).lines().next()));
        receiver.recv_timeout(TIMEOUT).expect("no notice").unwrap().unwrap()
    }
}

impl Drop for SlowCommand {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn make_sparse_puzzle() -> String {
    format!("G{}", ".".repeat(255))
}

/// The last cell has no candidate, which backtracking finds only after it has filled all the others.
fn make_unsolvable_puzzle() -> String {
    format!("{}G{}123456789ABCDEF.", ".".repeat(15), ".".repeat(224))
}

#[test]
fn the_notice_names_the_command_the_puzzle_and_the_flags_that_were_not_given() {
    let (sparse, unsolvable) = (make_sparse_puzzle(), make_unsolvable_puzzle());
    let cases = [
        ("count", &sparse, "; --timeout or --limit sets a limit for each puzzle"),
        ("count --print --timeout 1h", &sparse, "; --limit sets a limit for each puzzle"),
        ("check --solver backtracking", &unsolvable, "; --timeout sets a limit for each puzzle"),
        ("solve --solver backtracking --timeout 1h", &unsolvable, ""),
    ];
    let commands = cases.map(|(arguments, puzzle, _)| SlowCommand::start(arguments, puzzle));
    for (command, (arguments, _, advice)) in commands.into_iter().zip(cases) {
        let name = arguments.split(' ').next().unwrap();
        let expected = format!("note: `{name}` is still working on the puzzle on line 1{advice}");
        assert_eq!(command.read_notice(), expected);
    }
}

#[test]
fn waiting_for_standard_input_gives_no_notice() {
    let mut check = command("check").spawn().unwrap();
    writeln!(check.stdin.as_mut().unwrap(), "{}", corpus(1)[0].0).unwrap();
    let answer = BufReader::new(check.stdout.as_mut().unwrap()).lines().next();
    assert_eq!(answer.unwrap().unwrap(), "unique");
    // `check` is now idle for as long as a later process takes to print its notice.
    SlowCommand::start("count", &make_sparse_puzzle()).read_notice();
    assert_eq!(String::from_utf8(check.wait_with_output().unwrap().stderr).unwrap(), "");
}
