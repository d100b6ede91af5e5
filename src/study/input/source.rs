//! The puzzle file of a run, read once and hashed on the way.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Context;
use sudoku_solvers::formats::{ReadOptions, Reader, Wanted};

use crate::bank::BankRecords;
use crate::common::files::Hashing;
use crate::common::{Records, lock};
use crate::results::Origin;

/// Where a user may put the Kaggle file, to have it used without naming it.
const USERS_FILE: &str = "data/sudoku.csv";

const CORPUS: &str = "the built-in corpus";

/// A file of puzzles.
#[derive(Clone)]
pub enum Source {
    /// A path, or `-` for standard input.
    File(PathBuf),
    /// A file in memory, with its name.
    Bytes(String, Arc<[u8]>),
}

impl Source {
    /// The corpus inside the binary.
    pub fn corpus() -> Source {
        let bytes = include_bytes!("../../../data/corpus.csv");
        Source::Bytes(CORPUS.to_owned(), Arc::from(&bytes[..]))
    }

    /// The ladder of boards inside the binary.
    pub fn ladder() -> Source {
        let bytes = include_bytes!("../../../data/boards.csv");
        Source::Bytes("the built-in ladder".to_owned(), Arc::from(&bytes[..]))
    }

    /// The file that was named, or else the user's Kaggle file, or else the built-in corpus.
    pub fn choose(named: Option<PathBuf>) -> Source {
        let users = || Some(Path::new(USERS_FILE)).filter(|path| path.exists()).map(PathBuf::from);
        named.or_else(users).map_or_else(Source::corpus, Source::File)
    }

    pub fn name(&self) -> String {
        match self {
            Source::File(path) if path == Path::new("-") => "standard input".to_owned(),
            Source::File(path) => path.display().to_string(),
            Source::Bytes(name, _) => name.clone(),
        }
    }

    /// Its name, unless it is the built-in corpus.
    pub fn users_name(&self) -> Option<String> {
        Some(self.name()).filter(|name| name != CORPUS)
    }

    /// Starts reading, with ids, solutions and ratings.
    pub fn open(&self, options: &ReadOptions) -> anyhow::Result<Opened> {
        let name = self.name();
        let options = ReadOptions { wanted: Wanted::Everything, ..options.clone() };
        if let Source::File(path) = self
            && let Some(bank) = BankRecords::recognise(path, &options)?
        {
            let file = File::open(bank.path()).with_context(|| format!("cannot read {name}"))?;
            let bytes = Shared::new(Box::new(file));
            let rating_column = bank.rating_column().map(str::to_owned);
            return Ok(Opened {
                name,
                records: Box::new(bank),
                rating_column,
                warnings: Vec::new(),
                bytes,
            });
        }
        let bytes: Box<dyn Read + Send> = match self {
            Source::File(path) if path == Path::new("-") => Box::new(io::stdin()),
            Source::File(path) => {
                Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?)
            }
            Source::Bytes(_, bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
        };
        let bytes = Shared::new(bytes);
        let reader = Reader::from_stream(&name, bytes.clone(), &options)?;
        let warnings = reader.list_warnings();
        let rating_column = reader.rating_column().map(str::to_owned);
        Ok(Opened { name, records: Box::new(reader), rating_column, warnings, bytes })
    }
}

/// A [`Source`] being read.
pub struct Opened {
    pub name: String,
    pub records: Records,
    pub rating_column: Option<String>,
    /// One for each archive member that is skipped.
    pub warnings: Vec<String>,
    bytes: Shared,
}

impl Opened {
    /// Reads whatever is left, and gives the hash of the whole.
    pub fn finish(self) -> anyhow::Result<Origin> {
        let sha256 = lock(&self.bytes.0).finish();
        Ok(Origin {
            sha256: sha256.with_context(|| format!("cannot read {}", self.name))?,
            name: self.name,
        })
    }
}

/// A stream that both the reader and the hash of the file need to hold.
#[derive(Clone)]
struct Shared(Arc<Mutex<Hashing<Box<dyn Read + Send>>>>);

impl Shared {
    fn new(bytes: Box<dyn Read + Send>) -> Shared {
        Shared(Arc::new(Mutex::new(Hashing::new(bytes))))
    }
}

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        lock(&self.0).read(buffer)
    }
}
