//! `sudoku_solvers._native`: the library's calls on batches of grids.
//!
//! The Python package beside this crate turns strings, lists, arrays and columns into a
//! [`grids::Grids`], and gives the answers the same form.

mod answers;
mod draw;
mod files;
mod generate;
mod grade;
mod grids;
mod hint;
mod memory;
#[cfg(unix)]
mod pipe;
mod shuffle;
mod solving;
mod trace;
mod work;

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        answers::{canonical, count, explain, rate},
        draw::draw,
        files::read,
        generate::generate,
        grade::grade,
        grids::{Grids, is_usual_box},
        hint::hint,
        memory::ensure_room,
        shuffle::{checked_solutions, shuffle},
        solving::{check, check_array, solve, solve_array},
        trace::trace,
        work::Limits,
    };
}

fn value_error(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Parses `text`, which is a value of the argument `keyword`. The error names `keyword`.
fn parse_argument<T: FromStr<Err: Display>>(keyword: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| value_error(format_args!("{keyword}=: {error}")))
}

/// A `ValueError` about the puzzle in `row`, counted from 0.
fn row_error(row: usize, cause: impl Display) -> PyErr {
    value_error(format_args!("row {row}: {cause}"))
}
