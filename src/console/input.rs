//! Where a command's puzzles come from: files, standard input or the command line itself.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use same_file::Handle;
use sudoku_solvers::formats::{ReadError, ReadOptions, Reader, Symbols};
use sudoku_solvers::variant::{is_constraint_string, is_killer_string, is_sumocue_string};

use super::tell;
use crate::bank::BankRecords;
use crate::common::Records;

/// The records of one operand.
pub fn records(operand: &Path, options: &ReadOptions) -> Records {
    open(operand, options).unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
}

/// What messages call an operand.
pub fn name(operand: &Path, options: &ReadOptions) -> String {
    match operand.to_str() {
        Some("-") => "standard input".to_owned(),
        Some(text) if !operand.exists() && looks_typed(text, options) => "the operand".to_owned(),
        _ => operand.display().to_string(),
    }
}

/// Refuses an operand that is the file behind standard output. A command would read its own answers
/// as more puzzles, until the disk was full. A terminal may well be both input and output.
pub fn apart_from_output(operand: PathBuf) -> Result<PathBuf, String> {
    let (name, input) = match operand.to_str() {
        Some("-") => ("standard input", Handle::stdin()),
        _ if operand.is_file() => ("this", Handle::from_path(&operand)),
        _ => return Ok(operand),
    };
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|data| data.is_file());
    match (input, Handle::stdout()) {
        (Ok(input), Ok(output)) if input == output && is_file(&output) => {
            Err(format!("{name} is also the output file; send the output to another"))
        }
        _ => Ok(operand),
    }
}

fn open(operand: &Path, options: &ReadOptions) -> Result<Records, ReadError> {
    if let Some(bank) = BankRecords::recognise(operand, options)? {
        return Ok(Box::new(bank));
    }
    let name = name(operand, options);
    let reader = match operand.to_str() {
        Some("-") => Reader::from_stream(&name, io::stdin(), options)?,
        Some(text) if !operand.exists() && looks_typed(text, options) => {
            Reader::from_stream(&name, Cursor::new(text.to_owned()), options)?
        }
        _ => Reader::open(operand, options)?,
    };
    reader.list_warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(Box::new(reader))
}

/// Whether an operand that names no file is more like a puzzle than a mistyped file name.
fn looks_typed(text: &str, options: &ReadOptions) -> bool {
    if is_constraint_string(text) || is_sumocue_string(text) || is_killer_string(text) {
        return true;
    }
    let length = text.chars().count();
    let is_extension = |end: &str| end.len() > 2 && end.bytes().all(|c| c.is_ascii_lowercase());
    // A grid of 12×12 or more is longer than any likely name, and may well end in letters.
    let is_named = length < 144 && text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end));
    let plain = text.chars().filter(|c| c.is_ascii_digit() || ".-_*xX ,|\n".contains(*c)).count();
    let is_path = text.contains(['/', '\\']);
    let area = options.symbols.as_ref().and_then(Symbols::side).map(|side| side * side);
    let is_lettered = area == Some(length) || (length >= 36 && !is_named);
    (length >= 9 && 3 * plain >= 2 * length && !is_named) || (is_lettered && !is_path)
}
