//! Running the binary, and the puzzles that the tests share.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const CORPUS: &str = include_str!("../../data/corpus.csv");

/// What a finished run printed.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// Checks the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.out, self.err);
        self
    }

    /// Checks that standard error holds `words`.
    #[track_caller]
    pub fn tells(self, words: &str) -> Ran {
        assert!(self.err.contains(words), "`{words}` is not in:\n{}", self.err);
        self
    }

    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }
}

/// The binary with `arguments`, which are split at spaces.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-lab"));
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs `command` to its end with `input` on standard input.
pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // A command that refuses its arguments never reads its input.
    let feeder = std::thread::spawn(move || drop(stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    feeder.join().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs the binary with `input` on standard input.
pub fn piped(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(&mut command(arguments), input)
}

/// Runs the binary in `folder`.
pub fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Ran {
    finish(command(arguments).current_dir(folder), "")
}

/// The first `count` puzzles of the built-in corpus, each with its solution.
pub fn corpus(count: usize) -> Vec<(&'static str, &'static str)> {
    let rows = CORPUS.lines().skip(1).take(count).map(|row| row.split(',').collect::<Vec<_>>());
    rows.map(|fields| (fields[1], fields[2])).collect()
}

/// `path` within the folder of outside data.
pub fn outside_data(path: &str) -> PathBuf {
    let folder = std::env::var_os("SUDOKU_LAB_DATA").expect("SUDOKU_LAB_DATA is not set");
    Path::new(&folder).join(path).canonicalize().expect("the outside data is missing")
}
