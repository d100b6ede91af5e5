//! The records of a file, or of each member of an archive in turn.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::container::{Input, Member, Source};
use super::error::{Hint, ReadError, Result, quote};
use super::limits::MAX_INVALID_RECORDS;
use super::options::{ReadOptions, Wanted};
use super::parse::Parser;
use super::record::Record;

const NO_PUZZLE: &str = "there is no puzzle in it";

/// The records of one file, in order and in bounded memory.
///
/// An invalid record is an error in its position. After a [fatal](ReadError::is_fatal) error there
/// are no more items, and a file with no record gives one.
pub struct Reader {
    options: ReadOptions,
    /// The name of the file in errors.
    name: String,
    /// The same with the path of the current member, if the file is an archive.
    member_name: String,
    /// `None` once there is no more to read.
    parser: Option<Parser>,
    /// The members of an archive that are still to be read.
    members: std::vec::IntoIter<Member>,
    skipped_members: Vec<String>,
    /// The first member's column of ratings.
    rating_column: Option<String>,
    is_single_file: bool,
    /// Whether the current member has given a record or an error.
    has_output: bool,
    invalid_count: u64,
}

impl Reader {
    /// Opens the file at `path` and detects its format.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Reader, ReadError> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| ReadError::unusable(&name, error))?;
        let seekable = file.try_clone().ok().filter(|_| path.is_file());
        Reader::start(name, Box::new(file), seekable, options)
    }

    /// Reads `source`, which errors call `name`. This waits for the first puzzle, to detect the
    /// format.
    pub fn from_stream(
        name: &str,
        source: impl Read + Send + 'static,
        options: &ReadOptions,
    ) -> Result<Reader, ReadError> {
        Reader::start(name.to_owned(), Box::new(source), None, options)
    }

    /// The header of the column that ratings are read from.
    pub fn rating_column(&self) -> Option<&str> {
        self.rating_column.as_deref()
    }

    /// One warning for each member of a zip archive that is not read, because it has the name of
    /// documentation or metadata and holds no puzzle. The caller should show them.
    pub fn list_warnings(&self) -> Vec<String> {
        let to_warning = |path| format!("{}/{path}: skipped, because {NO_PUZZLE}", self.name);
        self.skipped_members.iter().map(to_warning).collect()
    }

    fn start(
        name: String,
        source: Source,
        seekable: Option<File>,
        options: &ReadOptions,
    ) -> Result<Reader> {
        let (mut may_block, mut member_name) = (seekable.is_none(), name.clone());
        let (mut members, mut skipped_members) = (Vec::new().into_iter(), Vec::new());
        let source = match Input::open(source, seekable).map_err(|error| error.with_file(&name))? {
            Input::File(source) => Ok(source),
            Input::Archive(mut all) => {
                let is_skipped = |member: &mut Member| {
                    member.has_auxiliary_name() && !has_puzzle(member, options)
                };
                skipped_members.extend(all.extract_if(.., is_skipped).map(|member| member.path));
                members = all.into_iter();
                let first = members.next().ok_or_else(|| ReadError::unusable(&name, NO_PUZZLE))?;
                (may_block, member_name) = (false, format!("{name}/{}", first.path));
                first.open()
            }
        };
        let parser = source.and_then(|source| Parser::new(source, may_block, options));
        let parser = parser.map_err(|error| error.with_file(&member_name))?;
        Ok(Reader {
            options: options.clone(),
            name,
            member_name,
            rating_column: parser.get_rating_column().map(Into::into),
            parser: Some(parser),
            is_single_file: members.len() == 0,
            members,
            skipped_members,
            has_output: false,
            invalid_count: 0,
        })
    }

    fn open_member(&mut self, member: &Member) -> Result<()> {
        (self.member_name, self.has_output) = (format!("{}/{}", self.name, member.path), false);
        let parser = self.parser.insert(Parser::new(member.open()?, false, &self.options)?);
        let column =
            parser.get_rating_column().filter(|&it| Some(it) != self.rating_column.as_deref());
        if let Some(column) = column.filter(|_| self.options.wanted == Wanted::Everything) {
            let cause = "are not those of the archive's first file; unpack it and pick one";
            return Err(ReadError::fatal(format!("the ratings in {} {cause}", quote(column))));
        }
        Ok(())
    }

    #[inline(never)]
    fn next_general(&mut self) -> Option<Result<Record>> {
        let error = loop {
            let result = self.parser.as_mut()?.next_record();
            let had_output = std::mem::replace(&mut self.has_output, true);
            match result {
                Some(Ok(record)) => {
                    self.invalid_count = 0;
                    return Some(Ok(record));
                }
                Some(Err(error)) => break error,
                // One empty member does not stop the others.
                None if !had_output => {
                    break ReadError::invalid(NO_PUZZLE).fatal_if(self.is_single_file);
                }
                None => {
                    let Some(member) = self.members.next() else {
                        return self.parser.take().and(None);
                    };
                    if let Err(error) = self.open_member(&member) {
                        break error;
                    }
                }
            }
        };
        self.invalid_count += 1;
        let error = match self.invalid_count > MAX_INVALID_RECORDS && !error.is_fatal() {
            true => error
                .advised(&format!(
                    "that is over the limit of {MAX_INVALID_RECORDS} bad records in a row"
                ))
                .fatal_if(true),
            false => error,
        };
        self.parser.take_if(|_| error.is_fatal());
        Some(Err(error.with_file(&self.member_name)))
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Some((line, givens)) = self.parser.as_mut()?.next_plain() else {
            return self.next_general();
        };
        (self.invalid_count, self.has_output) = (0, true);
        Some(Ok(Record::new(line, givens)))
    }
}

/// Whether `member` holds a puzzle under `options`, or under the same without their names of
/// columns. A puzzle counts even if it is rejected for its rules or its alphabet.
fn has_puzzle(member: &Member, options: &ReadOptions) -> bool {
    let wanted = Wanted::Puzzles;
    let named =
        ReadOptions { defer_clash_check: true, wanted, ..options.clone().with_all_features() };
    let unnamed = ReadOptions {
        symbols: options.symbols.clone(),
        defer_clash_check: true,
        ..ReadOptions::default().with_all_features()
    };
    let is_puzzle = |result: Result<Record>| {
        result.map_or_else(
            |error| {
                matches!(
                    error.hint(),
                    Some(Hint::IgnoreField(_) | Hint::SymbolsFromZero(_) | Hint::OneOrSixteen)
                )
            },
            |_| true,
        )
    };
    [named, unnamed].iter().any(|options| {
        let Ok(mut parser) = member.open().and_then(|it| Parser::new(it, false, options)) else {
            return false;
        };
        std::iter::from_fn(|| parser.next_record())
            .take(MAX_INVALID_RECORDS as usize)
            .any(is_puzzle)
    })
}
