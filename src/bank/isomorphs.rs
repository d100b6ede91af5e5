//! Which puzzles a bank has, up to symmetry. It is worked out when needed, and not stored.

use std::collections::HashSet;

use rayon::prelude::*;
use sudoku_solvers::{Class, Grid};

use super::{Bank, Filter, Row};
use crate::common::each_chunk;

/// A set of puzzles in which symmetric copies count as one.
pub struct Classes(HashSet<Class>);

impl Classes {
    /// Adds `puzzles` in order, and says of each whether it was new. One above 9×9 always is.
    pub fn insert<'a>(&mut self, puzzles: impl ParallelIterator<Item = &'a Grid>) -> Vec<bool> {
        let classes: Vec<Option<Class>> = puzzles.map(|puzzle| puzzle.class().ok()).collect();
        classes.into_iter().map(|class| class.is_none_or(|class| self.0.insert(class))).collect()
    }
}

impl Bank {
    /// The classes of all its puzzles. A damaged row has none.
    pub fn classes(self) -> anyhow::Result<Classes> {
        let mut classes = Classes(HashSet::new());
        each_chunk(self.rows(Filter::default())?, |rows| {
            let rows = rows.into_iter().collect::<anyhow::Result<Vec<Row>>>()?;
            classes.insert(
                rows.par_iter().filter_map(|(_, entry)| Some(&entry.as_ref().ok()?.puzzle)),
            );
            Ok(())
        })?;
        Ok(classes)
    }
}
