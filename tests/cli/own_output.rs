//! No command reads the file that it is writing to.

use std::process::{Command, Stdio};

use crate::harness::{Ran, corpus, finish};
use crate::runs::Scratch;

/// Runs the program with the rest of a shell's command `line`. The limit on the size of a file
/// ends any loop that would fill the disk.
fn shell(lab: &Scratch, line: &str) -> Ran {
    let mut command = Command::new("sh");
    let script = format!("ulimit -f 100; \"$0\" {line}");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_sudoku-lab")]).current_dir(lab.path("."));
    finish(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "")
}

#[test]
fn a_file_that_is_both_input_and_output_is_refused_and_left_as_it_was() {
    let (lab, puzzle) = (Scratch::new(), format!("{}\n", corpus(1)[0].0));
    lab.write("own.txt", &puzzle);
    lab.write("other.txt", &puzzle);
    std::fs::hard_link(lab.path("own.txt"), lab.path("link.txt")).unwrap();
    for verb in ["solve", "check", "count", "rate", "canon", "shuffle", "grade"] {
        for input in ["own.txt", "other.txt link.txt", "< own.txt", "other.txt - < own.txt"] {
            let line = format!("{verb} --format csv {input} >> own.txt");
            shell(&lab, &line).exits(2).tells("is also the output file");
            assert_eq!(lab.read("own.txt"), puzzle, "{line}");
        }
    }
}

#[test]
fn appending_to_a_file_that_is_not_streamed_is_allowed() {
    let (lab, puzzles) = (Scratch::new(), corpus(2));
    lab.write("kept.txt", format!("{}\n", puzzles[0].0));
    lab.write("new.txt", format!("{}\n{}\n", puzzles[0].0, puzzles[1].0));
    shell(&lab, "canon --unique --exclude kept.txt new.txt >> kept.txt").exits(0);
    assert_eq!(lab.read("kept.txt"), lab.read("new.txt"));

    // A device on both sides stands for a terminal.
    assert!(!shell(&lab, "solve < /dev/null >> /dev/null").err.contains("output file"));
}
