//! What the bank knows of one puzzle.

use std::sync::Arc;

use anyhow::Context;
use sudoku_solvers::rate::Ser;
use sudoku_solvers::{Grid, Shape};

/// A puzzle that has been shown to have one solution.
#[derive(Clone, Debug)]
pub struct Entry {
    pub puzzle: Grid,
    pub solution: Grid,
    /// The rating that our own rater gave it.
    pub ser: Option<Ser>,
    /// The rating that its file gave it, on whatever scale.
    pub source_rating: Option<f64>,
    pub source_id: Option<String>,
    /// The file or the command that it first came from.
    pub origin: Arc<str>,
}

impl Entry {
    /// What [`Entry::from_row`] expects after the id.
    pub(super) const COLUMNS: &str = "box, puzzle, solution, ser, source_rating, source_id, name";

    /// Reads a row, which anyone may have edited.
    pub(super) fn from_row(row: &rusqlite::Row) -> anyhow::Result<Entry> {
        let shape: Shape = row.get_ref(1)?.as_str()?.parse()?;
        let grid = |column| -> anyhow::Result<Grid> {
            let usual: Grid = row.get_ref(column)?.as_str()?.parse()?;
            Ok(Grid::from_values(shape, usual.values())?)
        };
        let puzzle = grid(2).context("the puzzle is damaged")?;
        let solution = grid(3).context("the solution is damaged")?;
        solution.solves(&puzzle).context("the solution does not fit the puzzle")?;
        Ok(Entry {
            puzzle,
            solution,
            ser: row.get::<_, Option<f64>>(4)?.map(|ser| ser.to_string().parse()).transpose()?,
            source_rating: row.get::<_, Option<f64>>(5)?.filter(|rating| rating.is_finite()),
            source_id: row.get(6)?,
            origin: row.get_ref(7)?.as_str().context("the origin is missing")?.into(),
        })
    }

    /// Whether it could have an SER but has none.
    pub fn lacks_ser(&self) -> bool {
        self.ser.is_none() && self.puzzle.shape() == Shape::CLASSIC
    }
}
