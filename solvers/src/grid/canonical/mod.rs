//! The minlex form, which tells whether two grids are the same up to symmetry.
//!
//! Rows and columns can be reordered and digits relabelled as in [`Transform`](super::Transform).
//! For any one arrangement of the cells, the least relabelling numbers the digits in order of first
//! appearance, so only the arrangements need a search. `plain` tries every order of the columns.
//! `classic` gives the same answer far sooner for a 9×9 grid.

mod classic;
mod plain;

use super::{Grid, Shape};

/// A canonical form was asked of a grid above 9×9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("canonical forms stop at 9×9, and this grid is {0}")]
pub struct NoCanonicalForm(pub Shape);

/// A grid and all its symmetric copies, as a key of 43 bytes for a set or a map.
///
/// ```
/// use std::collections::HashSet;
/// use sudoku_solvers::Grid;
///
/// let mut seen = HashSet::new();
/// assert!(seen.insert("1.....2..3.....4".parse::<Grid>()?.class()?));
/// assert!(!seen.insert("...4.3....2.1...".parse::<Grid>()?.class()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    shape: Shape,
    /// The canonical form, two cells to a byte.
    cells: [u8; 41],
}

impl Class {
    /// The [`canonical`](Grid::canonical) form of the grids of this class.
    pub fn canonical(&self) -> Grid {
        let values = self.cells.map(|pair| [pair >> 4, pair & 15]);
        Grid::from_values(self.shape, &values.as_flattened()[..self.shape.area()])
            .expect("these are the cells of a grid")
    }
}

impl Grid {
    /// The minlex form: of all the symmetric and relabelled copies of this grid, the one whose
    /// cells come first in dictionary order, with a blank before every digit.
    ///
    /// The grid may be full, have any number of solutions, or break the rules.
    ///
    /// ```
    /// let puzzle: sudoku_solvers::Grid = "1.....2..3.....4".parse()?;
    /// assert_eq!(puzzle.canonical()?.to_string(), "...1.2....3.4...");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical(&self) -> Result<Grid, NoCanonicalForm> {
        if self.shape.side() > 9 {
            return Err(NoCanonicalForm(self.shape));
        }
        let cells = self.as_9x9().and_then(classic::minlex);
        let cells = cells.unwrap_or_else(|| plain::minlex(self));
        let form = Grid::from_values(self.shape, &cells[..self.shape.area()]);
        Ok(form.expect("relabelling uses no more digits than the grid has"))
    }

    /// A key that two grids share exactly when they have the same [`canonical`](Self::canonical)
    /// form.
    pub fn class(&self) -> Result<Class, NoCanonicalForm> {
        let (form, mut values) = (self.canonical()?, [0; 82]);
        values[..self.shape.area()].copy_from_slice(form.values());
        let cells = std::array::from_fn(|at| values[2 * at] << 4 | values[2 * at + 1]);
        Ok(Class { shape: self.shape, cells })
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::{Transform, random};

    #[test]
    fn both_methods_agree_from_an_empty_grid_to_a_full_one() {
        // Shifted rows have many automorphisms, and so many arrangements that tie.
        let shifted = (0..81).map(|cell| (cell / 9 * 3 + cell / 27 + cell) % 9 + 1);
        let shifted = Grid::from_values(Shape::CLASSIC, &shifted.collect::<Vec<u8>>()).unwrap();
        let irregular =
            "137592864482617539569438721256843917871956243394721658948165372613279485725384196";
        let rng = &mut random::seeded(1, 0);
        for full in [shifted, irregular.parse().unwrap()] {
            for clues in (0..=81).chain(0..40).chain(10..30) {
                let mut grid = Transform::random(Shape::CLASSIC, rng).apply(&full);
                while grid.clues() > clues {
                    grid.clear(crate::Cell::new(rng.random_range(0..81)));
                }
                let fast = classic::minlex(grid.as_9x9().unwrap());
                assert_eq!(fast, Some(plain::minlex(&grid)), "{grid}");
            }
        }
    }
}
