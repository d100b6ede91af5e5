//! Depth-first search of one board, a node at a time, until there is a tree to share among lanes.

use smallvec::SmallVec;

use super::bitboard::Bitboard;
use super::branch::choose_one;
use super::search::SearchResult;
use super::spread::{End, Spread};
use crate::solve::SetupClock;
use crate::vector::{Kernel, Vector};
use crate::{Deadline, Expired};

/// After this many dead ends, the tree is likely to be wide enough to fill the lanes of a pack.
const DEAD_ENDS: u32 = 4;

/// The start of the search of `root` for up to `solutions`.
pub struct DepthFirst<'a> {
    pub root: &'a Bitboard,
    pub solutions: u32,
    /// Where the solutions and guesses are counted. It must start empty.
    pub result: &'a mut SearchResult,
    pub deadline: &'a Deadline,
    /// It stops once the givens have been propagated.
    pub setup: &'a mut SetupClock,
}

impl Kernel for DepthFirst<'_> {
    /// The nodes that are still to be searched, deepest last.
    type Output = Result<Vec<Bitboard>, Expired>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let DepthFirst { root, solutions, result, deadline, setup } = self;
        result.blanks = root.blanks();
        let mut node = Spread::<V>::new(root);
        let mut alternatives = SmallVec::<Spread<V>, 8>::new();
        let (mut watch, mut dead_ends) = (deadline.watch(), 0);
        while dead_ends < DEAD_ENDS {
            watch.tick()?;
            let end = node.propagate();
            setup.stop();
            match end {
                End::Stalled => {
                    result.guesses += 1;
                    let cell = choose_one::<V>(&node.board(), result.blanks);
                    alternatives.push(node.split(cell));
                    continue;
                }
                End::Solved => result.add_solution(solutions, node.board()),
                End::Dead => dead_ends += 1,
            }
            match alternatives.pop() {
                Some(next) if result.solutions < solutions => node = next,
                _ => return Ok(Vec::new()),
            }
        }
        alternatives.push(node);
        let mut open = Vec::with_capacity(alternatives.len());
        for node in &alternatives {
            open.push(node.board());
        }
        Ok(open)
    }
}
