//! Making puzzles, by digging or by a search, as the command does.

use pyo3::prelude::*;
use sudoku_solvers::generate::variant::VariantGenerator;
use sudoku_solvers::generate::{GenerateError, Generator, Method, Request, Search};
use sudoku_solvers::rate::Family;
use sudoku_solvers::variant::ConstraintError;
use sudoku_solvers::{Deadline, Puzzle, Shape};

use crate::grids::{BoxSize, Grids, shape};
use crate::memory::{ensure_room, grid_bytes};
use crate::work::Limits;
use crate::{parse_argument, value_error};

/// An estimate of a variant's memory for each cell, with its constraint string.
const VARIANT_BYTES_PER_CELL: usize = 64;

/// The keyword arguments of the package's `generate`, as a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GenerateArguments {
    tier: Option<String>,
    ser: Option<(String, String)>,
    technique: Option<String>,
    clues: Option<usize>,
    minimal: bool,
    symmetry: String,
    size: Option<usize>,
    boxes: BoxSize,
    method: Option<String>,
    variant: Vec<String>,
}

/// The puzzles, which are fewer than `count` after a time-out, and the cells of each.
#[pyfunction]
pub fn generate(
    py: Python,
    count: u64,
    arguments: GenerateArguments,
    starts: Option<&Grids>,
    seed: u64,
    limits: &Limits,
) -> PyResult<(Grids, usize)> {
    if !arguments.variant.is_empty() {
        return generate_variants(py, count, &arguments, seed, limits);
    }
    let request = arguments.to_request()?;
    let searches = match arguments.method {
        None => starts.is_some() || Search::is_needed(&request),
        Some(_) => request.method == Method::Search,
    };
    if starts.is_some() && !searches {
        return Err(value_error("start belongs to the method `search`"));
    }
    let area = request.shape.area();
    ensure_room(count as f64 * (grid_bytes(area) + area) as f64, "the puzzles")?;
    let starts = starts.map(|starts| starts.puzzles(py).and(starts.to_classic("start=")));
    let starts = starts.transpose()?.unwrap_or_default();
    let puzzles = limits.run(py, |stop| {
        let wait = |usual| move || Deadline::after(limits.timeout.unwrap_or(usual)).or_when(stop);
        let (search, generator);
        let made: Box<dyn Iterator<Item = _>> = if searches {
            let starts: Vec<_> = starts.into_iter().cloned().collect();
            search = Search::new(&request)
                .and_then(|it| it.starting_from(&starts))
                .map_err(value_error)?;
            Box::new(search.puzzles(seed, count, wait(search.time_limit())))
        } else {
            generator = Generator::new(&request).map_err(value_error)?;
            Box::new(generator.puzzles(seed, count, wait(Generator::TIME_LIMIT)))
        };
        collect_puzzles(made.map(|result| Ok(result?.puzzle.into())))
    })?;
    Ok((puzzles, area))
}

fn generate_variants(
    py: Python,
    count: u64,
    arguments: &GenerateArguments,
    seed: u64,
    limits: &Limits,
) -> PyResult<(Grids, usize)> {
    let variants = arguments.variant.iter().map(|name| parse_argument("variant", name));
    let variants = variants.collect::<PyResult<Vec<_>>>()?;
    let shape = arguments.get_shape(|side| {
        Shape::for_variant(side).ok_or_else(|| value_error(ConstraintError::Side(side)))
    })?;
    let symmetry = parse_argument("symmetry", &arguments.symmetry)?;
    ensure_room(count as f64 * (VARIANT_BYTES_PER_CELL * shape.area()) as f64, "the puzzles")?;
    let timeout = limits.timeout.unwrap_or(VariantGenerator::TIME_LIMIT);
    let puzzles = limits.run(py, |stop| {
        let generator = VariantGenerator::new(&variants, shape, symmetry).map_err(value_error)?;
        let results = generator.puzzles(seed, count, || Deadline::after(timeout).or_when(stop));
        collect_puzzles(results.map(|result| Ok(result?.puzzle)))
    })?;
    Ok((puzzles, shape.area()))
}

/// Collects the puzzles that were generated before a timeout.
fn collect_puzzles(
    results: impl Iterator<Item = Result<Puzzle, GenerateError>>,
) -> PyResult<Grids> {
    results
        .filter(|result| !matches!(result, Err(GenerateError::TimedOut)))
        .map(|result| result.map(Some).map_err(value_error))
        .collect()
}

impl GenerateArguments {
    /// Returns the shape that `size` and `boxes` state. `from_side` gives the default for a size.
    fn get_shape(&self, from_side: impl Fn(usize) -> PyResult<Shape>) -> PyResult<Shape> {
        let default = self.size.map(from_side).transpose()?;
        let shape = shape(self.boxes)?.or(default).unwrap_or(Shape::CLASSIC);
        match default.filter(|default| default.side() != shape.side()) {
            Some(default) => Err(value_error(format!("box means {shape}, but size {default}"))),
            None => Ok(shape),
        }
    }

    fn to_request(&self) -> PyResult<Request> {
        let shape = self.get_shape(|side| Shape::with_side(side).map_err(value_error))?;
        let method = self.method.as_ref().map(|name| parse_argument("method", name));
        let ser = self.ser.as_ref().map(|(min, max)| {
            PyResult::Ok(parse_argument("ser", min)?..=parse_argument("ser", max)?)
        });
        let technique = self.technique.as_deref().map(Family::named).transpose();
        Ok(Request {
            method: method.transpose()?.unwrap_or_default(),
            shape,
            symmetry: parse_argument("symmetry", &self.symmetry)?,
            tier: self.tier.as_ref().map(|name| parse_argument("tier", name)).transpose()?,
            ser: ser.transpose()?,
            technique: technique.map_err(value_error)?,
            clues: self.clues,
            minimal_with_clues: self.minimal,
            ..Request::default()
        })
    }
}
