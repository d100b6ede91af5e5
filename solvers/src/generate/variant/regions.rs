//! Random jigsaw regions.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::support::graph::is_connected;
use crate::variant::{list_adjacent_pairs, list_boxes};
use crate::{Cell, Shape};

/// A partition of the grid into connected regions of equal size.
#[derive(Clone)]
pub struct Regions {
    shape: Shape,
    pub cells: Vec<Vec<Cell>>,
}

impl Regions {
    /// Returns the boxes, which are the rows if the side is a prime.
    pub fn from_boxes(shape: Shape) -> Regions {
        Regions { shape, cells: list_boxes(shape) }
    }

    /// Makes `trial_count` trials to exchange two cells between adjacent regions.
    ///
    /// An exchange must satisfy `can_exchange` and keep both regions connected. As in the
    /// Metropolis algorithm, it is less likely the more it lengthens the borders, which keeps the
    /// regions compact.
    pub fn exchange_cells(
        &mut self,
        trial_count: usize,
        can_exchange: impl Fn(Cell, Cell) -> bool,
        rng: &mut impl Rng,
    ) {
        let shape = self.shape;
        let edges = list_adjacent_pairs(shape, &Vec::from_iter(shape.cells()));
        for _ in 0..trial_count {
            let edge = edges.choose(rng).expect("a grid has edges");
            let [first, second] = edge.map(|cell| {
                self.cells.iter().position(|it| it.contains(&cell)).expect("a cell has a region")
            });
            let Ok([a, b]) = self.cells.get_disjoint_mut([first, second]) else { continue };
            let (i, j) = (rng.random_range(0..a.len()), rng.random_range(0..b.len()));
            if !can_exchange(a[i], b[j]) {
                continue;
            }
            let before = count_inner_edges(shape, a, b).expect("the regions are connected");
            std::mem::swap(&mut a[i], &mut b[j]);
            let is_accepted = count_inner_edges(shape, a, b)
                .is_some_and(|after| rng.random_ratio(1, 1 << before.saturating_sub(after)));
            if !is_accepted {
                std::mem::swap(&mut a[i], &mut b[j]);
            }
        }
    }

    /// Returns whether at most a quarter of the regions are rectangles.
    pub fn is_irregular(&self) -> bool {
        let is_rectangle = |cells: &&Vec<Cell>| {
            let positions = cells.iter().map(|&cell| self.shape.position(cell));
            let (rows, columns): (HashSet<_>, HashSet<_>) = positions.unzip();
            rows.len() * columns.len() == cells.len()
        };
        4 * self.cells.iter().filter(is_rectangle).count() <= self.cells.len()
    }
}

/// Returns the number of adjacent pairs within `a` and within `b`, if both are connected.
fn count_inner_edges(shape: Shape, a: &[Cell], b: &[Cell]) -> Option<usize> {
    let count_edges = |cells| {
        let edges = list_adjacent_pairs(shape, cells);
        is_connected(cells, &edges).then_some(edges.len())
    };
    Some(count_edges(a)? + count_edges(b)?)
}
