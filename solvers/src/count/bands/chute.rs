//! Bands and stacks, or *chutes*, and the ways to deal the digits out to their lines.
//!
//! A *band* is a row of three boxes, and a *stack* is a column of three. A *deal* assigns three
//! digits to each line of each box, such that every line of the chute has all nine. Lines without
//! clues are interchangeable, so only one of their orders is listed, and the count is multiplied by
//! the number of orders. That leaves at most 15,680 deals in any chute.

use super::split::{Grouping, Split};
use crate::grid::PartialGrid;
use crate::{DigitSet, Shape};

/// A split for each box of a chute, such that each of the chute's lines has all nine digits.
///
/// A chute without clues has 94,080 deals.
pub(super) type Deal = [Split; 3];

/// A deal as the numbers of its three groupings in [`Chute::groupings`].
pub(super) type Key = [u16; 3];

/// Every order of three things.
pub(super) const ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The deals of one band or stack that agree with the clues.
pub(super) struct Chute {
    /// Of the deals that differ only by an exchange of lines without clues, one is listed.
    pub(super) deals: Vec<Deal>,
    /// The key of each deal.
    pub(super) keys: Vec<Key>,
    /// The groupings that occur in each box.
    pub(super) groupings: [Vec<Grouping>; 3],
    /// The orders of the lines that move no clue: 1, 2 or 6. A listed deal stands for that many.
    pub(super) symmetries: Vec<[usize; 3]>,
}

impl Chute {
    /// The three bands and the three stacks of a 9×9 board.
    pub(super) fn all_of(board: &PartialGrid) -> [[Chute; 3]; 2] {
        let mut candidates = [DigitSet::EMPTY; 81];
        for blank in board.blanks() {
            candidates[blank.cell.index()] = board.candidates(blank);
        }
        // By direction and line: whether it has a clue, and what it may hold in each box.
        let mut has_clue = [[false; 9]; 2];
        let mut allowed = [[[0; 3]; 9]; 2];
        for cell in Shape::CLASSIC.cells() {
            let clue = board.grid().get(cell);
            let digits = clue.map_or(candidates[cell.index()], DigitSet::only);
            let (row, column) = Shape::CLASSIC.position(cell);
            for (direction, (line, along)) in [(row, column), (column, row)].into_iter().enumerate()
            {
                has_clue[direction][line] |= clue.is_some();
                allowed[direction][line][along / 3] |= digits.bits();
            }
        }
        [0, 1].map(|direction| {
            [[0, 1, 2], [3, 4, 5], [6, 7, 8]].map(|lines| {
                let in_box = |at| Split::from_lines(lines.map(|line| allowed[direction][line][at]));
                Chute::new([0, 1, 2].map(in_box), lines.map(|line| has_clue[direction][line]))
            })
        })
    }

    fn new(allowed: [Split; 3], has_clue: [bool; 3]) -> Chute {
        let moves_no_clue = |order: &[usize; 3]| (0..3).all(|at| order[at] == at || !has_clue[at]);
        let symmetries: Vec<_> = ORDERS.into_iter().filter(moves_no_clue).collect();
        let [mut firsts, seconds] = [allowed[0], allowed[1]].map(|allowed| {
            Split::ALL.iter().copied().filter(|split| split.is_within(allowed)).collect::<Vec<_>>()
        });
        firsts.retain(|&split| symmetries.iter().all(|&order| split <= split.reordered(order)));

        // Three in four splits clash in the third line, so they are passed over a run at a time.
        let runs: Vec<_> = seconds.chunk_by(|a, b| a.lines()[2] == b.lines()[2]).collect();
        let mut deals = Vec::new();
        for &first in &firsts {
            let runs = runs.iter().filter(|run| run[0].lines()[2] & first.lines()[2] == 0);
            for &second in runs.copied().flatten() {
                if let Some(third) =
                    first.complete(second).filter(|split| split.is_within(allowed[2]))
                {
                    deals.push([first, second, third]);
                }
            }
        }

        let (keys, groupings) = number_groupings(&deals);
        Chute { deals, keys, groupings, symmetries }
    }
}

/// The key of each deal and the groupings of each box, numbered as they first occur.
fn number_groupings(deals: &[Deal]) -> (Vec<Key>, [Vec<Grouping>; 3]) {
    let mut keys = vec![[0; 3]; deals.len()];
    let groupings = [0, 1, 2].map(|at| {
        let mut groupings = Vec::new();
        let mut numbers = [None; Grouping::SLOTS];
        for (key, deal) in keys.iter_mut().zip(deals) {
            key[at] = *numbers[deal[at].grouping_slot()].get_or_insert_with(|| {
                groupings.push(deal[at].grouping());
                groupings.len() as u16 - 1
            });
        }
        groupings
    });
    (keys, groupings)
}
