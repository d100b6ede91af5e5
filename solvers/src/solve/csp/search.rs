//! Depth-first search with conflict-weighted branching.

use std::collections::VecDeque;

use super::cell_set::{CELL_LIMIT, CellIndex};
use super::fixpoint::Fixpoint;
use super::problem::Problem;
use super::store::Domains;
use crate::solve::{Stop, Tally};
use crate::variant::mask::{Mask, get_min, has_several};
use crate::{Grid, Watch};

/// The factor by which each conflict outweighs the previous one.
const GROWTH: f32 = 1.002;

/// All weights are scaled down when the increment exceeds this.
const MAX_INCREMENT: f32 = 1e20;

pub struct Search<'a> {
    problem: &'a Problem,
    fixpoint: Fixpoint<'a>,
    /// For each cell, a measure of the recent conflicts that it was in.
    weights: [f32; CELL_LIMIT],
    /// The weight of the next conflict. It grows, so that earlier conflicts decay.
    increment: f32,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem) -> Search<'a> {
        let mut weights = [0.0; CELL_LIMIT];
        for (_, cells) in &problem.propagators {
            let share = 1.0 / cells.len() as f32;
            cells.iter().for_each(|cell| weights[usize::from(cell)] += share);
        }
        Search { problem, fixpoint: Fixpoint::new(problem), weights, increment: 1.0 }
    }

    /// Returns the domains before the first guess, or `None` if they have a conflict.
    pub fn find_root(&mut self) -> Option<Domains> {
        self.fixpoint.propagate_root().ok().map(|()| self.fixpoint.store.domains.clone())
    }

    /// Splits `root` breadth-first into at most `part_count` domains that partition its solutions.
    pub fn split(&mut self, root: Domains, part_count: usize) -> Vec<Domains> {
        let (mut open, mut solved) = (VecDeque::from([root]), Vec::new());
        for _ in 1..part_count {
            let Some(domains) = open.pop_front() else { break };
            let Some((cell, digit)) = self.select_branch(&domains) else {
                solved.push(domains);
                continue;
            };
            for allowed in [digit, !digit] {
                self.fixpoint.store.domains.clone_from(&domains);
                if self.decide(cell, allowed) {
                    open.push_back(self.fixpoint.store.domains.clone());
                }
            }
        }
        solved.into_iter().chain(open).collect()
    }

    /// Calls `visit` with each solution below `root`. A branch first assigns a digit to a cell, and
    /// then removes that digit from it.
    pub fn run(
        &mut self,
        root: &Domains,
        tally: &mut Tally,
        mut visit: impl FnMut(&mut Tally, &Grid) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.fixpoint.store.domains.clone_from(root);
        let (mut stack, mut is_consistent) = (Vec::new(), true);
        loop {
            let domains = &self.fixpoint.store.domains;
            let branch = if is_consistent { self.select_branch(domains) } else { None };
            if let Some((cell, digit)) = branch {
                stack.push((domains.clone(), cell, digit));
            } else if is_consistent {
                visit(tally, &self.to_grid(domains))?;
            }
            let (cell, allowed) = match branch {
                Some(branch) => branch,
                None => {
                    let Some((domains, cell, digit)) = stack.pop() else { return Ok(()) };
                    self.fixpoint.store.domains = domains;
                    (cell, !digit)
                }
            };
            tally.attempt(branch.is_some())?;
            is_consistent = self.decide(cell, allowed);
            // The tally checks the deadline by nodes, and a node of a large puzzle can be slow.
            if self.fixpoint.run_count >= Watch::TICKS_PER_CHECK {
                self.fixpoint.run_count = 0;
                tally.deadline().check()?;
            }
        }
    }

    /// Restricts `cell` and returns whether that is consistent. A conflict adds weight to `cell`
    /// and to the cells of the failed constraint.
    fn decide(&mut self, cell: CellIndex, allowed: Mask) -> bool {
        let Err(failed) = self.fixpoint.decide(cell, allowed) else {
            return true;
        };
        self.weights[usize::from(cell)] += self.increment;
        let share = self.increment / failed.len() as f32;
        failed.iter().for_each(|cell| self.weights[usize::from(cell)] += share);
        self.increment *= GROWTH;
        if self.increment > MAX_INCREMENT {
            self.weights.iter_mut().for_each(|weight| *weight = *weight / MAX_INCREMENT + 1e-6);
            self.increment /= MAX_INCREMENT;
        }
        false
    }

    /// Returns the open cell with the most weight for its squared number of candidates, and its
    /// smallest candidate.
    fn select_branch(&self, domains: &Domains) -> Option<(CellIndex, Mask)> {
        let (mut best, mut best_score) = (None, -1.0);
        for (cell, weight) in self.weights[..self.problem.shape.area()].iter().enumerate() {
            let digits = domains.get(cell as CellIndex);
            if has_several(digits) {
                let score = weight / digits.count_ones().pow(2) as f32;
                if score > best_score {
                    (best, best_score) = (Some(cell as CellIndex), score);
                }
            }
        }
        best.map(|cell| (cell, domains.get(cell).isolate_lowest_one()))
    }

    fn to_grid(&self, domains: &Domains) -> Grid {
        let shape = self.problem.shape;
        let mut values = [0; CELL_LIMIT];
        for (cell, value) in values[..shape.area()].iter_mut().enumerate() {
            *value = get_min(domains.get(cell as CellIndex)) as u8;
        }
        Grid::from_values(shape, &values[..shape.area()]).expect("the domains have only digits")
    }
}
