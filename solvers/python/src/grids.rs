//! A batch of grids, to and from Python's strings, bytes and arrays.

use std::collections::HashMap;
use std::io::Cursor;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use sudoku_solvers::formats::{ReadOptions, Reader, Record};
use sudoku_solvers::{Feature, Grid, GridError, Puzzle, Shape, Unsupported};

use crate::memory::{ensure_room, grid_bytes, puzzle_bytes};
use crate::{row_error, value_error};

/// The height and width of a box, if they are not the usual ones for the size.
pub type BoxSize = Option<(usize, usize)>;

/// Grids in order, any of which may have pencil marks or constraints.
#[derive(Default)]
#[pyclass(frozen, module = "sudoku_solvers._native")]
pub struct Grids {
    /// `None` is a grid that is missing, such as the solution of an unsolvable puzzle.
    grids: Vec<Option<Puzzle>>,
    /// The record of each row whose text is a saved game.
    saved_games: HashMap<usize, Record>,
}

#[pymethods]
impl Grids {
    /// Reads grids of `area` cells each from a flat array.
    #[staticmethod]
    fn from_array(cells: PyReadonlyArray1<u8>, area: usize, boxes: BoxSize) -> PyResult<Grids> {
        let shape = array_shape(area, boxes)?;
        let mut grids = Vec::with_capacity(cells.len()? / area);
        for (row, values) in cells.as_slice()?.chunks(area).enumerate() {
            grids.push(Some(
                Grid::from_values(shape, values).map_err(|error| row_error(row, error))?,
            ));
        }
        Ok(grids.into())
    }

    /// Reads grids of `side` rows each from a flat array that has a flag for each candidate.
    #[staticmethod]
    fn from_flags(flags: PyReadonlyArray1<bool>, side: usize, boxes: BoxSize) -> PyResult<Grids> {
        let (shape, mut grids) = (array_shape(side * side, boxes)?, Grids::default());
        for own in flags.as_slice()?.chunks_exact(side.pow(3)) {
            flags.py().check_signals()?;
            grids.push(Some(Puzzle::from_fn(shape, |cell, digit| {
                own[cell.index() * side + digit.index()]
            })));
        }
        Ok(grids)
    }

    /// Reads a list in which each item is a grid's text, the bytes of its cells with its box, or
    /// `None`.
    #[staticmethod]
    fn from_items(items: &Bound<PyList>, boxes: BoxSize) -> PyResult<Grids> {
        let shape = shape(boxes)?;
        let mut grids = Grids::default();
        for (row, item) in items.iter().enumerate() {
            item.py().check_signals()?;
            let record = if item.is_none() {
                grids.push(None);
                continue;
            } else if let Ok(text) = item.cast::<PyString>() {
                parse_record(&text.to_string_lossy(), shape)
            } else {
                let (cells, boxes): (Bound<PyBytes>, BoxSize) = item.extract()?;
                from_cells(cells.as_bytes(), self::shape(boxes)?).map(|grid| Record::new(0, grid))
            };
            let record = record.map_err(|cause| row_error(row, cause))?;
            if record.game.is_some() {
                grids.saved_games.insert(row, record.clone());
            }
            grids.push(Some(record.puzzle));
        }
        Ok(grids)
    }

    fn __len__(&self) -> usize {
        self.grids.len()
    }

    /// The cells of all the grids as one flat array, with `area` zeros for a missing one.
    fn array<'py>(&self, py: Python<'py>, area: usize) -> PyResult<Bound<'py, PyArray1<u8>>> {
        self.require_features("an array of digits", &[])?;
        let mut cells = vec![0; self.grids.len() * area];
        for (row, (grid, place)) in self.rows().zip(cells.chunks_mut(area.max(1))).enumerate() {
            match grid.map(Puzzle::givens) {
                Some(grid) if grid.values().len() == area => place.copy_from_slice(grid.values()),
                Some(grid) => {
                    let cause =
                        format!("a {} grid does not fit an array of {area} cells", grid.shape());
                    return Err(row_error(row, cause));
                }
                None => {}
            }
        }
        Ok(PyArray1::from_vec(py, cells))
    }

    /// A flag for each candidate of each grid of `side` rows. A missing grid has no candidates.
    fn flags<'py>(&self, py: Python<'py>, side: usize) -> PyResult<Bound<'py, PyArray1<bool>>> {
        self.require_features("an array of pencil marks", &[Feature::PencilMarks])?;
        ensure_room((self.grids.len() * side.pow(3)) as f64, "the pencil marks")?;
        let mut flags = vec![false; self.grids.len() * side.pow(3)];
        for (row, (puzzle, own)) in self.rows().zip(flags.chunks_mut(side.pow(3))).enumerate() {
            let Some(puzzle) = puzzle else { continue };
            let shape = puzzle.shape();
            if shape.side() != side {
                let cause = format!("a {shape} grid does not fit an array of {side}×{side} ones");
                return Err(row_error(row, cause));
            }
            for (cell, own) in shape.cells().zip(own.chunks_mut(side)) {
                puzzle.candidates(cell).iter().for_each(|digit| own[digit.index()] = true);
            }
        }
        Ok(PyArray1::from_vec(py, flags))
    }

    /// Each grid on one line, which ends with its box if that is unusual.
    fn lines(&self) -> Vec<Option<String>> {
        let format_line = |puzzle: &Puzzle| match is_bare_solution(puzzle) {
            true => puzzle.givens().to_string(),
            false => puzzle.line_with_boxes(),
        };
        self.rows().map(|puzzle| puzzle.map(format_line)).collect()
    }

    /// The cells of the grid in `row`, and the height and width of its boxes.
    fn get(&self, row: usize) -> Option<(&[u8], (usize, usize))> {
        let grid = self.grids.get(row)?.as_ref()?;
        Some((grid.givens().values(), box_size(grid.shape())))
    }

    /// The box that all the grids have, if they have the same.
    fn common_box(&self) -> BoxSize {
        let mut boxes = self.grids.iter().flatten().map(|grid| box_size(grid.shape()));
        boxes.next().filter(|&first| boxes.all(|other| other == first))
    }

    /// The symbols that it takes to write all the grids: one for a cell, or with marks one for
    /// each digit of a cell.
    fn symbols(&self) -> usize {
        let in_cell = |puzzle: &Puzzle| if puzzle.has_marks() { puzzle.shape().side() } else { 1 };
        self.rows().flatten().map(|puzzle| puzzle.shape().area() * in_cell(puzzle)).sum()
    }

    /// The bytes that the grids take.
    fn memory(&self) -> usize {
        self.rows().map(|puzzle| puzzle.map_or(grid_bytes(0), puzzle_bytes)).sum()
    }

    fn check_none_missing(&self) -> PyResult<()> {
        match self.grids.iter().position(Option::is_none) {
            Some(row) => Err(row_error(row, "the puzzle is missing")),
            None => Ok(()),
        }
    }

    fn has_variant(&self) -> bool {
        self.rows().flatten().any(Puzzle::is_variant)
    }

    pub fn has_clash(&self) -> bool {
        self.grids.iter().flatten().any(|puzzle| puzzle.validate().is_err())
    }
}

impl From<Vec<Option<Grid>>> for Grids {
    fn from(grids: Vec<Option<Grid>>) -> Grids {
        grids.into_iter().map(|grid| grid.map(Puzzle::from)).collect()
    }
}

impl FromIterator<Option<Puzzle>> for Grids {
    fn from_iter<I: IntoIterator<Item = Option<Puzzle>>>(puzzles: I) -> Grids {
        Grids { grids: puzzles.into_iter().collect(), ..Grids::default() }
    }
}

impl Grids {
    pub fn get_saved_game(&self, row: usize) -> Option<&Record> {
        self.saved_games.get(&row)
    }

    pub fn push(&mut self, puzzle: Option<Puzzle>) {
        self.grids.push(puzzle);
    }

    pub fn are_classic(&self) -> bool {
        self.rows().flatten().all(|puzzle| puzzle.as_classic().is_some())
    }

    /// Each puzzle, unless it is missing.
    pub fn rows(&self) -> impl Iterator<Item = Option<&Puzzle>> {
        self.grids.iter().map(Option::as_ref)
    }

    /// All the grids with their marks. None may be missing.
    pub fn all(&self) -> PyResult<Vec<&Puzzle>> {
        self.check_none_missing()?;
        Ok(self.rows().flatten().collect())
    }

    /// The same, and no givens may clash.
    pub fn puzzles(&self, py: Python) -> PyResult<Vec<&Puzzle>> {
        let puzzles = self.all()?;
        for (row, puzzle) in puzzles.iter().enumerate() {
            py.check_signals()?;
            puzzle.validate().map_err(|clash| row_error(row, clash))?;
        }
        Ok(puzzles)
    }

    /// Returns all the grids. The error for one that is not classic names `operation`.
    pub fn to_classic(&self, operation: &str) -> PyResult<Vec<&Grid>> {
        self.check_none_missing()?;
        self.require_features(operation, &[])?;
        Ok(self.rows().flatten().map(Puzzle::givens).collect())
    }

    fn require_features(&self, operation: &str, supported: &[Feature]) -> PyResult<()> {
        self.rows().enumerate().try_for_each(|(row, puzzle)| {
            let result = puzzle.map_or(Ok(()), |puzzle| puzzle.require_features(supported));
            result.map_err(|error| unsupported_error(row, operation, error))
        })
    }

    /// Checks that there are as many of the `others`, such as solutions, as there are grids.
    pub fn check_paired(&self, count: usize, others: &str) -> PyResult<()> {
        let puzzles = self.grids.len();
        if count != puzzles {
            return Err(value_error(format!("there are {puzzles} puzzles but {count} {others}")));
        }
        Ok(())
    }
}

/// Creates the `ValueError` for a feature of the puzzle in `row` that `operation` does not support.
pub fn unsupported_error(row: usize, operation: &str, Unsupported(feature): Unsupported) -> PyErr {
    row_error(row, format_args!("{operation} does not take {feature}"))
}

/// Whether `puzzle` is only a full grid of a prime side. Its constraint `NoBoxes` is then implied,
/// and its text is its digits.
pub fn is_bare_solution(puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    !shape.has_boxes() && puzzle.constraints().len() == 1 && puzzle.givens().clues() == shape.area()
}

pub fn box_size(shape: Shape) -> (usize, usize) {
    (shape.box_rows(), shape.box_columns())
}

/// Whether a grid with these `boxes` can be told from the number of its cells alone.
#[pyfunction]
pub fn is_usual_box(boxes: (usize, usize)) -> bool {
    Shape::with_side(boxes.0.saturating_mul(boxes.1)).is_ok_and(|usual| box_size(usual) == boxes)
}

pub fn shape(boxes: BoxSize) -> PyResult<Option<Shape>> {
    boxes.map(|(rows, columns)| Shape::new(rows, columns)).transpose().map_err(value_error)
}

/// The shape of the grids in an array that has `area` cells for each.
pub fn array_shape(area: usize, boxes: BoxSize) -> PyResult<Shape> {
    shape_of(area, shape(boxes)?).map_err(value_error)
}

fn shape_of(area: usize, given: Option<Shape>) -> Result<Shape, String> {
    match given.or_else(|| Shape::with_area(area)) {
        Some(shape) if shape.area() == area => Ok(shape),
        _ => Err(GridError::Length(area).to_string()
            + &given
                .map(|shape| format!(" with boxes of {}", shape.box_size()))
                .unwrap_or_default()),
    }
}

fn from_cells(cells: &[u8], shape: Option<Shape>) -> Result<Grid, String> {
    Grid::from_values(shape_of(cells.len(), shape)?, cells).map_err(|error| error.to_string())
}

/// Parses the cells on one line, or else any format of the file reader.
fn parse_record(text: &str, shape: Option<Shape>) -> Result<Record, String> {
    let prime_shape = Shape::for_variant(text.len().isqrt()).filter(|shape| !shape.has_boxes());
    let grid = match shape.or(prime_shape) {
        Some(shape) => Grid::parse_with_shape(text, shape),
        None => text.parse(),
    };
    if let Ok(puzzle) = grid.map(Puzzle::from)
        && (!puzzle.is_variant() || is_bare_solution(&puzzle) && puzzle.validate().is_ok())
    {
        return Ok(Record::new(0, puzzle));
    }
    let options = ReadOptions { shape, defer_clash_check: true, ..ReadOptions::default() };
    let reader =
        Reader::from_stream("", Cursor::new(text.to_owned()), &options.with_all_features());
    let records = reader.and_then(|reader| reader.take(2).collect::<Result<Vec<_>, _>>());
    match <[Record; 1]>::try_from(records.map_err(|error| error.problem().to_owned())?) {
        Ok([record]) => Ok(record),
        Err(_) => Err("the text holds more than one puzzle; give a list of them".to_owned()),
    }
}
