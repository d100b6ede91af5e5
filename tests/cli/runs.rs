//! A scratch folder in which to run `bench`, and reading what it writes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use crate::harness::{Ran, command, run_in};

/// A solver study that takes a moment: 12 puzzles, two solvers, two rounds.
pub const SMALL: &str = "bench --study solvers --per-tier 3 --repeats 2 --solvers mrv,dlx";

/// Every study, each as small as it can be. It needs [`Scratch::with_boards`].
pub const EVERY_STUDY: &str = "bench --per-tier 3 --repeats 2 --solvers mrv,dlx,fork-join \
    --isomorphs 2 --boards boards.csv --parallel-boards 1 --clues 9,40 --generate-count 1 --threads 2 \
    --per-suite 2 --only-suites ordinary,unsolvable,many --sizes 4,6 --givens 30,60 --scaling-boards 2 --timeout 1min";

pub type Row = BTreeMap<String, String>;

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    /// A folder with the first four rungs of the ladder in `boards.csv`.
    pub fn with_boards() -> Scratch {
        let scratch = Scratch::new();
        scratch.write("boards.csv", first_lines(include_str!("../../data/boards.csv"), 5));
        scratch
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, text: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), text).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    pub fn remove(&self, file: &str) {
        std::fs::remove_file(self.path(file)).unwrap();
    }

    pub fn edit(&self, file: &str, change: impl FnOnce(String) -> String) {
        self.write(file, change(self.read(file)));
    }

    pub fn run(&self, arguments: &str) -> Ran {
        run_in(self.0.path(), arguments)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command(arguments);
        command.current_dir(self.0.path());
        command
    }

    /// Starts a command, and returns once `file` has more than `lines` lines.
    pub fn start_until(&self, mut command: Command, file: &str, lines: usize) -> Child {
        let (mut child, start) = (command.spawn().unwrap(), Instant::now());
        let written =
            || std::fs::read_to_string(self.path(file)).unwrap_or_default().lines().count();
        while written() <= lines {
            assert!(child.try_wait().unwrap().is_none(), "it ended before writing {file}");
            assert!(start.elapsed() < Duration::from_secs(300), "it never wrote {file}");
            std::thread::sleep(Duration::from_millis(5));
        }
        child
    }

    pub fn rows(&self, file: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(file)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// The named `columns` of each row, joined by commas.
    pub fn columns(&self, file: &str, columns: &str) -> Vec<String> {
        let pick =
            |row: &Row| columns.split(',').map(|name| &row[name][..]).collect::<Vec<_>>().join(",");
        self.rows(file).iter().map(pick).collect()
    }

    /// How many rows have each value of `columns`, as `value: count`.
    pub fn tally(&self, file: &str, columns: &str) -> Vec<String> {
        let mut counts = BTreeMap::new();
        self.columns(file, columns)
            .into_iter()
            .for_each(|key| *counts.entry(key).or_insert(0) += 1);
        counts.iter().map(|(key, count)| format!("{key}: {count}")).collect()
    }

    pub fn manifest(&self, run: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(&format!("{run}/results/run.json"))).unwrap()
    }

    /// The name and text of each file in a run's `results/` and `figures/`.
    pub fn snapshot(&self, run: &str) -> BTreeMap<String, String> {
        let names = ["results", "figures"].into_iter().flat_map(|folder| {
            let files = self.path(run).join(folder).read_dir().unwrap();
            files.map(move |file| format!("{folder}/{}", file.unwrap().file_name().display()))
        });
        names.map(|name| (name.clone(), self.read(&format!("{run}/{name}")))).collect()
    }
}

pub fn first_lines(text: &str, count: usize) -> String {
    text.split_inclusive('\n').take(count).collect()
}
