//! Reading a puzzle file.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use sudoku_solvers::CancelFlag;
use sudoku_solvers::formats::{Hint, ReadError, ReadOptions, Reader, Wanted};

use crate::grids::{BoxSize, Grids, shape};
use crate::memory::{ensure_room, puzzle_bytes};
use crate::work::Limits;
use crate::{parse_argument, value_error};

/// The records that are read between two checks that there is room to hand them all to Python.
const CHUNK: usize = 1 << 16;

/// A row of a table takes about as much memory as this many grids, on its way to Python.
const TABLE_GRIDS: usize = 6;

/// Puzzles, solutions, ids, ratings and the reader's warnings.
type FileContents = (Grids, Grids, Vec<Option<String>>, Vec<Option<f64>>, Vec<String>);

/// The keyword arguments of the package's `read_table`, as a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ReadArguments {
    symbols: Option<String>,
    boxes: BoxSize,
    /// Those of the puzzles, the solutions and the ratings.
    columns: [Option<String>; 3],
    ignore_fields: Vec<String>,
    input_format: Option<String>,
    variant: Vec<String>,
}

impl ReadArguments {
    fn into_options(self, wanted: Wanted) -> PyResult<ReadOptions> {
        let [puzzle_column, solution_column, rating_column] = self.columns;
        let global_rules = self.variant.iter().map(|name| parse_argument("variant", name));
        let options = ReadOptions {
            format: self.input_format.map(|it| parse_argument("input_format", &it)).transpose()?,
            symbols: self.symbols.map(|it| parse_argument("symbols", &it)).transpose()?,
            shape: shape(self.boxes)?,
            global_rules: global_rules.collect::<PyResult<_>>()?,
            puzzle_column,
            solution_column,
            rating_column,
            ignored_fields: self.ignore_fields,
            wanted,
            ..ReadOptions::default()
        };
        Ok(options.with_all_features())
    }
}

/// Without `annotations`, the solutions, ids and ratings are empty. Without `marks`, pencil marks
/// are an error, except in a variant, whose text holds them.
#[pyfunction]
pub fn read(
    py: Python,
    path: PathBuf,
    arguments: ReadArguments,
    annotations: bool,
    marks: bool,
) -> PyResult<FileContents> {
    let wanted = if annotations { Wanted::Everything } else { Wanted::Puzzles };
    let options = arguments.into_options(wanted)?;
    let failed = |error| value_error(format!("{}{}", path.display(), describe(&error)));
    Limits::ONE_THREAD.run(py, |stop| {
        let (mut solutions, mut ids, mut ratings) = (vec![], vec![], vec![]);
        let (mut puzzles, mut bytes) = (Grids::default(), 0);
        let records = open(&path, &options, stop).map_err(failed)?;
        let warnings = records.list_warnings();
        for (record, count) in records.take_while(|_| !stop.is_raised()).zip(1_usize..) {
            let record = record.map_err(failed)?;
            if !marks && record.puzzle.has_marks() && !record.puzzle.is_variant() {
                let cause = "these are pencil marks; give marks=True, or use read_table";
                return Err(failed(ReadError::bad_record("", record.line, cause)));
            }
            bytes += puzzle_bytes(&record.puzzle) * if annotations { TABLE_GRIDS } else { 1 };
            puzzles.push(Some(record.puzzle));
            if annotations {
                solutions.push(record.solution);
                ids.push(record.id);
                ratings.push(record.rating);
            }
            if count.is_multiple_of(CHUNK) {
                ensure_room(bytes as f64, "the puzzles read so far")?;
            }
        }
        Ok((puzzles, solutions.into(), ids, ratings, warnings))
    })
}

fn open(path: &Path, options: &ReadOptions, stop: &CancelFlag) -> Result<Reader, ReadError> {
    #[cfg(unix)]
    if !path.is_file() {
        let pipe =
            crate::pipe::Pipe::open(path, stop).map_err(|error| ReadError::unusable("", error))?;
        return Reader::from_stream(&path.to_string_lossy(), pipe, options);
    }
    Reader::open(path, options)
}

/// The line, the cause and the keyword argument that may help.
fn describe(error: &ReadError) -> String {
    let advice = match error.hint() {
        Some(Hint::PuzzleColumn) => "; puzzle_column= picks one".to_owned(),
        Some(Hint::SolutionColumn) => "; solution_column= picks one".to_owned(),
        Some(Hint::Symbols) => "; symbols= names another alphabet".to_owned(),
        Some(Hint::SymbolsFromZero(all)) => format!("; if so, give symbols=\"{all}\""),
        Some(Hint::Shape(it)) => {
            format!("; there is no clash with box=({}, {})", it.box_rows(), it.box_columns())
        }
        Some(Hint::OneOrSixteen) => {
            "; give box=(4, 4) for the first or (2, 2) for the second".into()
        }
        Some(Hint::IgnoreField(name)) => {
            format!("; if it does not change the puzzle, add {name:?} to ignore_fields=")
        }
        Some(Hint::Mismatch) => "; check box= and symbols=".to_owned(),
        _ => String::new(),
    };
    let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
    format!("{line}: {}{advice}", error.problem())
}
