//! A sparse 0/1 matrix whose rows and columns can be taken out and put back in place.

/// An index into the nodes. The column headers come first, so column `c` has node `c`.
pub(super) type Node = usize;

#[derive(Clone, Copy)]
struct Vertical {
    up: u32,
    down: u32,
    column: u32,
}

#[derive(Clone, Copy)]
struct Header {
    left: u32,
    right: u32,
    size: u32,
}

/// Each column is a circular list through its header, and the uncovered headers are a circular
/// list through a root. A node that is unlinked keeps its own links, which is all it takes to put
/// it back. A row never loses a node, so its `WIDTH` nodes lie side by side and need no links.
///
/// `WIDTH` is a power of two. A shorter row is padded with nodes of a *padding column*, which is in
/// no list and lists no node, so that covering it does nothing.
pub(super) struct Links<const WIDTH: usize> {
    nodes: Vec<Vertical>,
    /// One for each column, then the root, then the padding column.
    headers: Vec<Header>,
    root: usize,
    /// The first node of the first row.
    first_row: Node,
}

impl<const WIDTH: usize> Links<WIDTH> {
    /// The matrix with these `rows`, each given as the columns in which it has a one. Any
    /// index that is `columns` or more is padding.
    pub(super) fn new(columns: usize, rows: impl ExactSizeIterator<Item = [usize; WIDTH]>) -> Self {
        let root = columns as u32;
        let ring =
            |at| Header { left: (at + root) % (root + 1), right: (at + 1) % (root + 1), size: 0 };
        let mut headers: Vec<Header> = (0..=root).map(ring).collect();
        let (padding, first_row) = (root + 1, (columns + 2).next_multiple_of(WIDTH));
        headers.push(Header { left: padding, right: padding, size: u32::MAX });
        let mut nodes = Vec::with_capacity(first_row + WIDTH * rows.len());
        nodes.extend((0..first_row as u32).map(|column| Vertical {
            up: column,
            down: column,
            column,
        }));
        for column in rows.flatten() {
            let node = nodes.len() as u32;
            if column >= columns {
                nodes.push(Vertical { up: node, down: node, column: padding });
                continue;
            }
            let last = nodes[column].up;
            nodes.push(Vertical { up: last, down: column as u32, column: column as u32 });
            nodes[last as usize].down = node;
            nodes[column].up = node;
            headers[column].size += 1;
        }
        Links { nodes, headers, root: columns, first_row }
    }

    /// The next node down the column; after the last comes the header.
    pub(super) fn below(&self, node: Node) -> Node {
        self.nodes[node].down as Node
    }

    /// The number of the row that `node` is in.
    pub(super) fn row_of(&self, node: Node) -> usize {
        (node - self.first_row) / WIDTH
    }

    /// The number of rows that are left in `column`.
    pub(super) fn size(&self, column: Node) -> usize {
        self.headers[column].size as usize
    }

    /// The uncovered column with the fewest rows. The scan stops at one with a single row or none.
    pub(super) fn smallest_column(&self) -> Option<Node> {
        let (mut best, mut fewest) = (None, u32::MAX);
        let mut column = self.headers[self.root].right as Node;
        while column != self.root && fewest > 1 {
            if self.headers[column].size < fewest {
                (best, fewest) = (Some(column), self.headers[column].size);
            }
            column = self.headers[column].right as Node;
        }
        best
    }

    /// Puts the row of `node` in the solution, by covering its other columns.
    pub(super) fn choose(&mut self, node: Node) {
        rest_of_row::<WIDTH>(node).for_each(|other| self.cover(self.nodes[other].column as Node));
    }

    /// Undoes [`choose`](Self::choose).
    pub(super) fn unchoose(&mut self, node: Node) {
        rest_of_row::<WIDTH>(node)
            .rev()
            .for_each(|other| self.uncover(self.nodes[other].column as Node));
    }

    /// Takes out `column`, and every row that has a one in it.
    pub(super) fn cover(&mut self, column: Node) {
        let Header { left, right, .. } = self.headers[column];
        self.headers[left as Node].right = right;
        self.headers[right as Node].left = left;
        let mut row = self.below(column);
        while row != column {
            for node in rest_of_row::<WIDTH>(row) {
                let Vertical { up, down, column } = self.nodes[node];
                self.nodes[up as Node].down = down;
                self.nodes[down as Node].up = up;
                self.headers[column as Node].size -= 1;
            }
            row = self.below(row);
        }
    }

    /// Undoes [`cover`](Self::cover), step by step in reverse.
    pub(super) fn uncover(&mut self, column: Node) {
        let mut row = self.nodes[column].up as Node;
        while row != column {
            for node in rest_of_row::<WIDTH>(row).rev() {
                let Vertical { up, down, column } = self.nodes[node];
                self.nodes[up as Node].down = node as u32;
                self.nodes[down as Node].up = node as u32;
                self.headers[column as Node].size += 1;
            }
            row = self.nodes[row].up as Node;
        }
        let Header { left, right, .. } = self.headers[column];
        self.headers[left as Node].right = column as u32;
        self.headers[right as Node].left = column as u32;
    }
}

/// The other nodes in the row of `node`: those that differ from it in the lowest bits.
fn rest_of_row<const WIDTH: usize>(node: Node) -> impl DoubleEndedIterator<Item = Node> {
    (1..WIDTH).map(move |offset| node ^ offset)
}
