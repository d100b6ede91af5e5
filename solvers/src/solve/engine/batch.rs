//! An unmodified program that reads a whole file of puzzles and prints their solutions.

use std::fs::{self, File};
use std::io::Read;
use std::process::Command;
use std::time::{Duration, Instant};

use super::fault::{Fault, excerpt};
use super::process::Process;
use crate::solve::SolveError;
use crate::{Deadline, Grid, Shape};

/// How often the program is asked whether it has ended, and so the resolution of its time.
const POLL: Duration = Duration::from_micros(50);

/// What a program may print for each puzzle. A batch gets the allowance of a thousand puzzles more
/// than it has, which leaves room for a banner and statistics.
const BYTES_PER_PUZZLE: u64 = 4096;

/// A program that is started anew for each batch of puzzles.
///
/// It gets a puzzle per line on standard input. Any `{}` in its arguments is replaced by the name of
/// a file with the same lines. The last full grid of each line that it prints is a solution, and
/// all else is ignored. The solutions are not checked.
#[derive(Clone, Debug)]
pub struct BatchEngine {
    program: String,
    arguments: Vec<String>,
}

/// What a [`BatchEngine`] did with a batch.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BatchRun {
    /// From the start of the process to its end.
    pub time: Duration,
    /// In the order printed.
    pub solutions: Vec<Grid>,
    /// Its exit status and the start of its standard error, for explaining missing solutions.
    pub ending: String,
}

impl BatchEngine {
    /// The engine that runs `command`, which is split into words as a shell would.
    pub fn new(command: &str) -> Result<BatchEngine, SolveError> {
        super::split(command).map(|(program, arguments)| BatchEngine { program, arguments })
    }

    /// Runs the program on `puzzles`, which are of one shape. Gives `None` if the `deadline`
    /// passes first.
    pub fn run(
        &self,
        puzzles: &[Grid],
        deadline: &Deadline,
    ) -> Result<Option<BatchRun>, SolveError> {
        match self.run_in_files(puzzles, deadline) {
            Ok(run) => Ok(Some(run)),
            Err(Fault::Expired) => Ok(None),
            Err(fault) => Err(fault.of_engine(&self.program)),
        }
    }

    /// Its streams are files, so that it never waits for this process to write or read a pipe.
    fn run_in_files(&self, puzzles: &[Grid], deadline: &Deadline) -> Result<BatchRun, Fault> {
        let folder = tempfile::tempdir()?;
        let [input, output, log] =
            ["puzzles.txt", "out", "log"].map(|name| folder.path().join(name));
        fs::write(&input, puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect::<String>())?;
        let (stdout, stderr) = (File::create(&output)?, File::create(&log)?);
        // Opened now, so that a program that deletes them cannot make the failure look like ours.
        let (printed, logged) = (File::open(&output)?, File::open(&log)?);
        let mut command = Command::new(&self.program);
        command.args(
            self.arguments.iter().map(|argument| argument.replace("{}", &input.to_string_lossy())),
        );
        command.stdin(File::open(&input)?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

        let most = BYTES_PER_PUZZLE * (puzzles.len() as u64 + 1000);
        let start = Instant::now();
        let mut process = Process::start(&mut command)?;
        let status = loop {
            if stdout.metadata()?.len() + stderr.metadata()?.len() > most {
                return Err(Fault::TooMuchOutput(most));
            }
            if let Some(status) = process.exit_status()? {
                break status;
            }
            deadline.check().or(Err(Fault::Expired))?;
            std::thread::sleep(POLL);
        };
        let time = start.elapsed();
        drop(process);

        let shape = puzzles.first().map_or(Shape::CLASSIC, Grid::shape);
        let printed = read_all(printed)?;
        let printed = String::from_utf8_lossy(&printed);
        let solutions = printed.lines().filter_map(|line| last_full_grid(line, shape)).collect();
        let ending = format!("{status}; standard error: {:?}", excerpt(&read_all(logged)?));
        Ok(BatchRun { time, solutions, ending })
    }
}

fn read_all(mut file: File) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map(|_| bytes)
}

fn last_full_grid(line: &str, shape: Shape) -> Option<Grid> {
    let words = line.rsplit(|symbol: char| !symbol.is_ascii_alphanumeric());
    let grids = words.filter_map(|word| Grid::parse_with_shape(word, shape).ok());
    grids.into_iter().find(|grid| grid.clues() == shape.area())
}
