//! Search nodes side by side: one to a lane in a [`Pack`], and any number waiting in a [`NodeStack`].

use super::bitboard::Bitboard;
use crate::vector::{LaneSet, MAX_LANES, Vector};

/// The words of a node: those of its [`Bitboard`], then the number of the tree that it belongs to.
const WORDS: usize = 28;

/// A set of cells in each lane, as three words laid out like a digit of a [`Bitboard`].
pub type Cells<V> = [V; 3];

/// The three words together, which is zero exactly when there is no cell.
#[inline(always)]
pub fn any<V: Vector>([a, b, c]: Cells<V>) -> V {
    a | b | c
}

/// The cells of `a` that are not in `b`.
#[inline(always)]
pub fn without<V: Vector>(a: Cells<V>, b: Cells<V>) -> Cells<V> {
    [a[0].without(b[0]), a[1].without(b[1]), a[2].without(b[2])]
}

/// A node in each lane.
///
/// ```text
///                    lane 0    lane 1         last lane
/// digits[0][0]    │ node a  │ node b  │ ··· │ node h  │
/// digits[0][1]    │ node a  │ node b  │ ··· │ node h  │
///     ···
/// digits[8][2]    │ node a  │ node b  │ ··· │ node h  │
/// trees           │ a's     │ b's     │ ··· │ h's     │
/// ```
#[derive(Clone, Copy)]
pub struct Pack<V> {
    pub digits: [Cells<V>; 9],
    pub trees: V,
}

impl<V: Vector> Pack<V> {
    #[inline(always)]
    pub fn idle() -> Pack<V> {
        Pack { digits: [[V::splat(0); 3]; 9], trees: V::splat(0) }
    }

    /// Word number `row` of each node.
    #[inline(always)]
    fn word(&self, row: usize) -> V {
        *self.digits.as_flattened().get(row).unwrap_or(&self.trees)
    }

    #[inline(always)]
    fn word_mut(&mut self, row: usize) -> &mut V {
        self.digits.as_flattened_mut().get_mut(row).unwrap_or(&mut self.trees)
    }

    /// The same `board` in every lane.
    #[inline(always)]
    pub fn splat(board: &Bitboard) -> Pack<V> {
        let mut pack = Pack::idle();
        for (vector, &word) in pack.digits.as_flattened_mut().iter_mut().zip(board.0.as_flattened())
        {
            *vector = V::splat(word);
        }
        pack
    }

    /// The board in one lane.
    #[inline(always)]
    pub fn board(&self, lane: usize) -> Bitboard {
        let mut board = Bitboard::default();
        for (word, vector) in board.0.as_flattened_mut().iter_mut().zip(self.digits.as_flattened())
        {
            *word = vector.lanes()[lane];
        }
        board
    }
}

/// The nodes in a [`Page`] after which the next one starts. With the slack, a row is an odd number
/// of cache lines, so that the rows do not compete for the same cache sets.
const PAGE_NODES: usize = 64;

/// Part of a stack, stored word by word so that any lanes of a [`Pack`] go in or out at once.
///
/// ```text
///            bottom              top   at least a vector of slack
/// word 0     │ a │ b │ c │ d │ e │ · · · · · · · · │
/// word 1     │ a │ b │ c │ d │ e │ · · · · · · · · │
///   ···      ╰──────── len ──────╯
/// ```
///
/// The loads and stores are unaligned. Stacks of aligned vectors, joined by a blend, were no faster
/// with AVX-512 and about 7% slower with AVX2.
#[repr(align(64))]
struct Page {
    words: [[u32; PAGE_NODES + 3 * MAX_LANES]; WORDS],
    len: usize,
}

/// A stack of nodes. Its pages have a fixed size, which spares a bounds check on each word.
#[derive(Default)]
pub struct NodeStack {
    pages: Vec<Page>,
    /// The page with the top of the stack.
    top: usize,
    len: usize,
}

impl NodeStack {
    pub fn clear(&mut self) {
        self.pages.iter_mut().take(self.top + 1).for_each(|page| page.len = 0);
        (self.top, self.len) = (0, 0);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds one node.
    pub fn push_board(&mut self, board: &Bitboard, tree: u32) {
        let (page, at) = self.room(1);
        for (row, &word) in page.words.iter_mut().zip(board.0.as_flattened()) {
            row[at] = word;
        }
        page.words[WORDS - 1][at] = tree;
    }

    /// Adds the nodes in the lanes `set` of `pack`.
    #[inline(always)]
    pub fn push<V: Vector>(&mut self, pack: &Pack<V>, set: LaneSet) {
        if set == 0 {
            return;
        }
        let order = V::compression(set);
        let (page, at) = self.room(set.count_ones() as usize);
        for row in 0..WORDS {
            pack.word(row).permute(order).store(&mut page.words[row][at..]);
        }
    }

    /// Moves nodes from the top page into the lanes `free` of `pack`, and returns those filled.
    #[inline(always)]
    pub fn pop<V: Vector>(&mut self, pack: &mut Pack<V>, free: LaneSet) -> LaneSet {
        if free == 0 || self.len == 0 {
            return 0;
        }
        let (page, at, count) = self.take(free.count_ones() as usize);
        let order = V::expansion(free);
        let filled = V::splat(count as u32).exceeds(order).without(V::outside(free));
        for row in 0..WORDS {
            let word = V::load(&page.words[row][at..]).permute(order);
            *pack.word_mut(row) = filled.select(word, pack.word(row));
        }
        filled.lane_set()
    }

    /// Takes up to a whole pack from the top of a stack that is not empty, and asks of each node's
    /// lane and tree whether it `is_needed`. Gives the pack and the lanes that are, if any.
    #[inline(always)]
    pub fn pop_pack<V: Vector>(
        &mut self,
        mut is_needed: impl FnMut(usize, usize) -> bool,
    ) -> Option<(Pack<V>, LaneSet)> {
        let (page, at, count) = self.take(V::LANES);
        let mut needed = 0;
        for (lane, &tree) in page.words[WORDS - 1][at..][..count].iter().enumerate() {
            needed |= LaneSet::from(is_needed(lane, tree as usize)) << lane;
        }
        if needed == 0 {
            return None;
        }
        let mut pack = Pack::idle();
        for row in 0..WORDS {
            *pack.word_mut(row) = V::load(&page.words[row][at..]);
        }
        Some((pack, needed))
    }

    /// Adds `count` nodes, and gives the page and the place to write them.
    #[inline(always)]
    fn room(&mut self, count: usize) -> (&mut Page, usize) {
        if self.pages.get(self.top).is_none_or(|page| page.len > PAGE_NODES) {
            self.turn_page();
        }
        let page = &mut self.pages[self.top];
        let at = page.len.min(PAGE_NODES);
        (page.len, self.len) = (at + count, self.len + count);
        (page, at)
    }

    /// Removes up to `wanted` nodes, and gives the page, the place and the number to read.
    #[inline(always)]
    fn take(&mut self, wanted: usize) -> (&Page, usize, usize) {
        self.top -= usize::from(self.pages[self.top].len == 0);
        let page = &mut self.pages[self.top];
        let count = wanted.min(page.len);
        (page.len, self.len) = (page.len - count, self.len - count);
        (page, page.len.min(PAGE_NODES + MAX_LANES), count)
    }

    #[cold]
    fn turn_page(&mut self) {
        self.top += usize::from(!self.pages.is_empty());
        if self.top == self.pages.len() {
            self.pages.push(Page { words: [[0; _]; _], len: 0 });
        }
    }
}
