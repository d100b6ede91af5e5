//! Cuts the top of a large tree into parts, with reasoning that would be too slow further down.

use super::bitboard::Bitboard;
use super::lookahead::branches;
use super::relaxation::Relaxation;
use super::spread::{End, Spread};
use crate::vector::{Kernel, Vector};

/// Cutting finer saves guesses, but takes as long as they would.
const PARTS: usize = 64;

/// The relaxation leaves a board after this many prunings in a row that remove nothing. At the
/// root its shares start far from their fit.
const PATIENCE_AT_ROOT: usize = 10;
const PATIENCE_BELOW: usize = 3;

/// The cut of the tree of `root`, which splits the board with the most candidates each time.
pub struct Cut<'a> {
    pub root: &'a Bitboard,
    /// A split into n boards adds n − 1 to this.
    pub guesses: &'a mut u64,
}

impl Kernel for Cut<'_> {
    /// Boards that share no solution, and have all those of the root between them.
    type Output = Vec<Bitboard>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<Bitboard> {
        let mut parts = Parts::default();
        parts.add::<V>(*self.root, Some(Relaxation::new()), PATIENCE_AT_ROOT);
        while parts.open.len() + parts.solved.len() < PARTS
            && let Some((board, relaxation)) = parts.take_largest()
        {
            let branches = branches::<V>(&board);
            *self.guesses += branches.len().saturating_sub(1) as u64;
            for branch in branches {
                parts.add::<V>(branch, relaxation.clone(), PATIENCE_BELOW);
            }
        }
        parts.solved.into_iter().chain(parts.open.into_iter().map(|(board, _)| board)).collect()
    }
}

#[derive(Default)]
struct Parts {
    solved: Vec<Bitboard>,
    /// Each with its relaxation, if that removed a candidate and so is worth trying further down.
    open: Vec<(Bitboard, Option<Box<Relaxation>>)>,
}

impl Parts {
    /// Reduces `board` by propagation and the `relaxation` in turn, and keeps it unless it fails.
    #[inline(always)]
    fn add<V: Vector>(
        &mut self,
        mut board: Bitboard,
        mut relaxation: Option<Box<Relaxation>>,
        patience: usize,
    ) {
        let (mut fruitless, mut has_pruned) = (0, false);
        loop {
            let mut node = Spread::<V>::new(&board);
            match node.propagate() {
                End::Dead => return,
                End::Solved => return self.solved.push(node.board()),
                End::Stalled => board = node.board(),
            }
            let Some(relaxation) = relaxation.as_mut().filter(|_| fruitless < patience) else {
                return self.open.push((board, relaxation.filter(|_| has_pruned)));
            };
            relaxation.prune(&mut board);
            fruitless = if board == node.board() { fruitless + 1 } else { 0 };
            has_pruned |= fruitless == 0;
        }
    }

    fn take_largest(&mut self) -> Option<(Bitboard, Option<Box<Relaxation>>)> {
        let largest = (0..self.open.len()).max_by_key(|&at| self.open[at].0.count())?;
        Some(self.open.swap_remove(largest))
    }
}
