//! Running the propagators until none removes a candidate.

use super::cell_set::{CellIndex, CellSet};
use super::problem::Problem;
use super::propagator::Node;
use super::store::{Conflict, Domains, Store};
use crate::variant::mask::{Mask, get_min};

/// The store, with the schedule of the propagators.
pub struct Fixpoint<'a> {
    problem: &'a Problem,
    pub store: Store<'a>,
    /// A bit set of the propagators with a changed cell.
    pending: Vec<u64>,
    nodes: Vec<Node>,
    /// The number of times that a propagator has run.
    pub run_count: u64,
}

impl<'a> Fixpoint<'a> {
    pub fn new(problem: &'a Problem) -> Fixpoint<'a> {
        let domains = Domains::new(problem.shape.area(), problem.shape.digits().bits() as Mask);
        let store =
            Store { domains, peers: &problem.peers, changed: CellSet::EMPTY, fixed: Vec::new() };
        let pending = vec![0; problem.word_count()];
        Fixpoint { problem, store, pending, nodes: Vec::new(), run_count: 0 }
    }

    /// Applies the problem's initial candidates and runs every propagator.
    pub fn propagate_root(&mut self) -> Result<(), Conflict> {
        for (cell, &digits) in self.problem.candidates.iter().enumerate() {
            self.store.restrict(cell as CellIndex, digits)?;
        }
        (0..self.problem.propagators.len()).for_each(|it| self.pending[it / 64] |= 1 << (it % 64));
        self.propagate().map_err(|_| Conflict)
    }

    /// Restricts `cell` to `allowed`, which has some of its candidates, and propagates that. After
    /// a conflict, it returns the cells of the failed constraint, and the domains must be replaced.
    pub fn decide(&mut self, cell: CellIndex, allowed: Mask) -> Result<(), CellSet> {
        self.store.restrict(cell, allowed).expect("`allowed` has a candidate of the cell");
        self.propagate().inspect_err(|_| {
            self.pending.fill(0);
            self.store.fixed.clear();
            self.store.changed = CellSet::EMPTY;
        })
    }

    /// The propagators take turns, and naked singles are eliminated before each turn. A
    /// propagator's own eliminations schedule it again only if they fix a cell.
    fn propagate(&mut self) -> Result<(), CellSet> {
        let Fixpoint { problem, store, pending, nodes, run_count } = self;
        let word_count = pending.len();
        let (mut start, mut skipped) = (0, None);
        loop {
            while let Some(cell) = store.fixed.pop() {
                skipped = None;
                let peers = store.peers[usize::from(cell)];
                let result = store.eliminate(peers, get_min(store.get(cell)));
                result.map_err(|Conflict| CellSet::from_iter([cell]))?;
            }
            if !store.changed.is_empty() {
                for cell in std::mem::take(&mut store.changed).iter() {
                    let watchers = &problem.watchers[usize::from(cell) * word_count..];
                    pending.iter_mut().zip(watchers).for_each(|(word, bits)| *word |= bits);
                }
                skipped.inspect(|index: &usize| pending[index / 64] &= !(1 << (index % 64)));
            }
            let Some(index) = find_next_bit(pending, start).or_else(|| find_next_bit(pending, 0))
            else {
                return Ok(());
            };
            pending[index / 64] &= !(1 << (index % 64));
            (start, skipped) = (index + 1, Some(index));
            *run_count += 1;
            let (propagator, cells) = &problem.propagators[index];
            propagator.propagate(store, cells, nodes).map_err(|Conflict| *cells)?;
        }
    }
}

/// Returns the index of the first set bit of `words` that is `start` or more.
#[inline]
fn find_next_bit(words: &[u64], start: usize) -> Option<usize> {
    let mut index = start / 64;
    let mut word = words.get(index)? & u64::MAX << (start % 64);
    while word == 0 {
        index += 1;
        word = *words.get(index)?;
    }
    Some(index * 64 + word.trailing_zeros() as usize)
}
