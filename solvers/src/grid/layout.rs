//! Which cells share a house, worked out once for each shape.

use std::sync::OnceLock;

use super::{Cell, House, Shape};

/// Look-up tables for one [`Shape`], so that no solver divides in its inner loop.
#[derive(Debug)]
pub struct Layout {
    houses: Vec<[House; 3]>,
    members: Vec<Vec<Cell>>,
    peers: Vec<Vec<Cell>>,
}

/// A value for each shape, built on first use.
pub(crate) struct PerShape<T>([[OnceLock<T>; BOX_SIDES]; BOX_SIDES]);

/// One more than the largest side of a box, which is a row of a 16×16 grid without boxes.
const BOX_SIDES: usize = 17;

impl<T> PerShape<T> {
    pub(crate) const fn new() -> Self {
        PerShape([const { [const { OnceLock::new() }; _] }; _])
    }

    #[inline]
    pub(crate) fn get(&self, shape: Shape, build: impl FnOnce(Shape) -> T) -> &T {
        self.0[shape.box_rows()][shape.box_columns()].get_or_init(|| build(shape))
    }
}

impl Shape {
    /// This shape's look-up tables.
    #[inline]
    pub fn layout(self) -> &'static Layout {
        static LAYOUTS: PerShape<Layout> = PerShape::new();
        LAYOUTS.get(self, Layout::build)
    }
}

impl Layout {
    fn build(shape: Shape) -> Layout {
        let houses: Vec<[House; 3]> = shape.cells().map(|cell| shape.houses_of(cell)).collect();
        let mut members = vec![Vec::new(); 3 * shape.side()];
        for cell in shape.cells() {
            for house in houses[cell.index()] {
                members[house.index()].push(cell);
            }
        }
        let peers_of = |cell: Cell| {
            let sharing = houses[cell.index()].iter().flat_map(|house| &members[house.index()]);
            let mut peers: Vec<Cell> = sharing.copied().filter(|&peer| peer != cell).collect();
            peers.sort_unstable();
            peers.dedup();
            peers
        };
        let peers = shape.cells().map(peers_of).collect();
        Layout { houses, members, peers }
    }

    /// The row, column and box of `cell`.
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> [House; 3] {
        self.houses[cell.index()]
    }

    /// The cells of `house`, in reading order.
    #[inline]
    pub fn cells_of(&self, house: House) -> &[Cell] {
        &self.members[house.index()]
    }

    /// The other cells that share a house with `cell`, in reading order.
    #[inline]
    pub fn peers_of(&self, cell: Cell) -> &[Cell] {
        &self.peers[cell.index()]
    }
}
