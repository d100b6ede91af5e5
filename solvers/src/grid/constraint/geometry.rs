//! The cells that a constraint implies, for compilation and drawing. The evaluator uses none of it.

use super::model::{Diagonal, Line};
use crate::grid::{Cell, Shape};

impl Diagonal {
    /// Returns the cells from the top row to the bottom row.
    pub fn list_cells(self, shape: Shape) -> Vec<Cell> {
        let get_column = |row| if self == Diagonal::Falling { row } else { shape.side() - 1 - row };
        (0..shape.side()).map(|row| shape.cell(row, get_column(row))).collect()
    }
}

impl Line {
    /// Returns the cells in row-major order.
    pub fn list_cells(self, shape: Shape) -> Vec<Cell> {
        let get_cell = |index| match self {
            Line::Row(row) => shape.cell(row, index),
            Line::Column(column) => shape.cell(index, column),
        };
        (0..shape.side()).map(get_cell).collect()
    }
}

/// Returns the cells of each box, in row-major order.
pub fn list_boxes(shape: Shape) -> Vec<Vec<Cell>> {
    let boxes = shape.houses().skip(2 * shape.side());
    boxes.map(|house| shape.layout().cells_of(house).to_vec()).collect()
}

/// Returns the houses of `DisjointSets`.
pub fn list_disjoint_sets(shape: Shape) -> Vec<Vec<Cell>> {
    let boxes = list_boxes(shape);
    (0..shape.side()).map(|index| boxes.iter().map(|cells| cells[index]).collect()).collect()
}

/// Returns the houses of `Windoku`, each in row-major order.
pub fn list_windows(shape: Shape) -> Vec<Vec<Cell>> {
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let list_starts = |length: usize| (1..side - length).step_by(length + 1);
    let list_window = |top, left| {
        (0..side).map(|index| shape.cell(top + index / width, left + index % width)).collect()
    };
    list_starts(height)
        .flat_map(|top| list_starts(width).map(move |left| list_window(top, left)))
        .collect()
}

/// Returns the diagonal of the `LittleKiller` at `start`. It is empty if no clue can start there.
pub fn list_little_killer_cells(shape: Shape, start: Cell) -> Vec<Cell> {
    let last = shape.side() - 1;
    let (row_step, column_step) = match shape.position(start) {
        (row, 0) if row < last => (1, 1),
        (0, _) => (1, -1),
        (row, column) if column == last && row < last => (-1, -1),
        (row, column) if row == last && (1..last).contains(&column) => (-1, 1),
        _ => return Vec::new(),
    };
    std::iter::successors(Some(start), |&cell| shape.offset_cell(cell, row_step, column_step))
        .collect()
}

/// Returns each pair of `cells` that share an edge, once. The earlier cell of the list is first.
pub fn list_adjacent_pairs(shape: Shape, cells: &[Cell]) -> Vec<[Cell; 2]> {
    let mut is_pending = [false; Shape::MAX_SIDE.pow(2)];
    cells.iter().for_each(|cell| is_pending[cell.index()] = true);
    let mut pairs = Vec::new();
    for &cell in cells {
        if std::mem::take(&mut is_pending[cell.index()]) {
            let neighbors = [(0, 1), (1, 0), (0, -1), (-1, 0)]
                .into_iter()
                .filter_map(|(rows, columns)| shape.offset_cell(cell, rows, columns));
            pairs.extend(neighbors.filter(|other| is_pending[other.index()]).map(|it| [cell, it]));
        }
    }
    pairs
}
