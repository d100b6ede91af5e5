//! The weighted search, as the solver and the generator use it. No result depends on the clock.

use rand::{Rng, RngExt};

use crate::solve::cover::{Cover, DeadEnd, Options, Placement};
use crate::solve::learning::LearningSearch;
use crate::solve::{Goal, Outcome, Report, SetupClock};
use crate::{Cell, Deadline, Expired, Grid, Puzzle, Shape};

/// The dead ends after which a search first starts again, with the weights that it has learned.
const FIRST_RESTART: u64 = 200;

/// A search that has met this many dead ends is better continued by `learning`.
pub const QUICK_BUDGET: u64 = 200;

/// How a search ended: with an accepted solution, with nothing left to try, or out of dead ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchEnd {
    Found,
    Exhausted,
    OutOfBudget,
}

/// The parts of a search that its caller decides.
struct Strategy<'a> {
    /// Picks the placement to try among those of a constraint.
    choose: &'a mut dyn FnMut(&[Placement]) -> Placement,
    /// Sees each solution, perhaps again after a restart, and says whether it ends the search.
    accept: &'a mut dyn FnMut(&Options) -> bool,
    deadline: &'a Deadline,
}

/// A solver for one shape, which keeps its weights from one search to the next.
pub struct WeightedSearch {
    cover: &'static Cover,
    weights: Vec<u64>,
    guesses: u64,
    /// The guesses, and the alternatives to them, that were tried.
    nodes: u64,
}

impl WeightedSearch {
    pub fn new(shape: Shape) -> WeightedSearch {
        let weights = vec![1; 4 * shape.area()];
        WeightedSearch { cover: Cover::of(shape), weights, guesses: 0, nodes: 0 }
    }

    /// What [`Solver::search`](crate::solve::Solver::search) says of `puzzle`. It gives up
    /// once its `budget` of dead ends is spent.
    pub fn report(
        puzzle: &Puzzle,
        goal: Goal,
        budget: u64,
        deadline: &Deadline,
        mut setup: SetupClock,
    ) -> Report {
        let mut search = WeightedSearch::new(puzzle.shape());
        let mut first: Option<Options> = None;
        let accept = &mut |solution: &Options| {
            first.get_or_insert_with(|| solution.clone()) != solution || goal == Goal::AnySolution
        };
        let root = search.cover.options_of(puzzle);
        setup.stop();
        let ended = match root {
            Ok(root) => search.with_restarts(
                &root,
                &mut Strategy { choose: &mut |options| options[0], accept, deadline },
                budget,
            ),
            Err(DeadEnd(_)) => Ok(SearchEnd::Exhausted),
        };
        let outcome = match (ended, first) {
            (Err(Expired), _) => Outcome::TimedOut,
            (Ok(SearchEnd::OutOfBudget), _) => Outcome::GaveUp,
            (Ok(_), Some(solution)) => Outcome::Solved(search.cover.grid(&solution)),
            (Ok(_), None) => Outcome::Unsolvable,
        };
        let found_second = goal == Goal::Uniqueness && ended == Ok(SearchEnd::Found);
        Report {
            found_second,
            guesses: Some(search.guesses),
            nodes: Some(search.nodes),
            setup: setup.read(),
            ..Report::of(outcome)
        }
    }

    /// A random full grid.
    pub fn fill(&mut self, rng: &mut impl Rng, deadline: &Deadline) -> Result<Grid, Expired> {
        let (cover, mut full) = (self.cover, None);
        let choose = &mut |options: &[Placement]| options[rng.random_range(0..options.len())];
        let accept = &mut |solution: &Options| {
            full = Some(cover.grid(solution));
            true
        };
        self.with_restarts(
            &cover.all_options(),
            &mut Strategy { choose, accept, deadline },
            u64::MAX,
        )?;
        Ok(full.expect("an empty grid has a solution"))
    }

    /// Whether `puzzle` has a solution that differs in `cell` from the full grid `known`.
    pub fn find_other_at(
        &mut self,
        cell: Cell,
        puzzle: &Grid,
        known: &Grid,
        deadline: &Deadline,
    ) -> Result<SearchEnd, Expired> {
        self.weights.iter_mut().for_each(|weight| *weight = weight.div_ceil(4));
        let known = Placement::all_of(known);
        let root = self.cover.options_of(puzzle).and_then(|mut root| {
            self.cover.rule_out(&mut root, known[cell.index()]).map(|()| root)
        });
        let Ok(root) = root else { return Ok(SearchEnd::Exhausted) };
        // Another solution would mostly agree with the known one, so try the known digit first.
        let choose = &mut |options: &[Placement]| {
            let is_known = |option: &&Placement| known[option.cell().index()] == **option;
            *options.iter().find(is_known).unwrap_or(&options[0])
        };
        let strategy = &mut Strategy { choose, accept: &mut |_| true, deadline };
        match self.with_restarts(&root, strategy, QUICK_BUDGET)? {
            SearchEnd::OutOfBudget => {}
            end => return Ok(end),
        }
        match LearningSearch::new(self.cover, &root, 0).next_solution(deadline) {
            Outcome::Solved(_) => Ok(SearchEnd::Found),
            Outcome::Unsolvable => Ok(SearchEnd::Exhausted),
            Outcome::TimedOut | Outcome::GaveUp => Err(Expired),
        }
    }

    /// Whether `puzzle` has a solution other than `known`, as far as [`report`](Self::report) could
    /// tell within `budget` dead ends.
    pub fn find_other(
        &mut self,
        puzzle: &Grid,
        known: &Grid,
        budget: u64,
        deadline: &Deadline,
    ) -> Result<SearchEnd, Expired> {
        self.weights.fill(1);
        let cover = self.cover;
        let Ok(root) = cover.options_of(puzzle) else { return Ok(SearchEnd::Exhausted) };
        let accept = &mut |solution: &Options| cover.grid(solution) != *known;
        let strategy = &mut Strategy { choose: &mut |options| options[0], accept, deadline };
        self.depth_first(&root, strategy, budget)
    }

    /// Searches within a `budget` of dead ends, and doubles the length of a run at each restart.
    fn with_restarts(
        &mut self,
        root: &Options,
        strategy: &mut Strategy,
        mut budget: u64,
    ) -> Result<SearchEnd, Expired> {
        let mut run = FIRST_RESTART;
        loop {
            match self.depth_first(root, strategy, run.min(budget))? {
                SearchEnd::OutOfBudget if run < budget => (budget, run) = (budget - run, 2 * run),
                end => return Ok(end),
            }
        }
    }

    /// Searches depth first. Each guess makes a placement, and its alternative rules that one out.
    fn depth_first(
        &mut self,
        root: &Options,
        strategy: &mut Strategy,
        mut budget: u64,
    ) -> Result<SearchEnd, Expired> {
        let open: Vec<usize> = root.open().collect();
        let mut alternatives: Vec<(Options, Placement)> = Vec::new();
        let (mut node, mut state) = (root.clone(), Ok(()));
        loop {
            if let Err(DeadEnd(constraint)) = state {
                self.weights[constraint] += 1;
                let Some(left) = budget.checked_sub(1) else { return Ok(SearchEnd::OutOfBudget) };
                budget = left;
            } else if let Some(constraint) = self.pick_constraint(&node, &open) {
                strategy.deadline.check()?;
                self.guesses += 1;
                self.nodes += 1;
                let guess = (strategy.choose)(&self.cover.placements_in(&node, constraint));
                alternatives.push((node.clone(), guess));
                state = self.cover.place(&mut node, guess);
                continue;
            } else if (strategy.accept)(&node) {
                return Ok(SearchEnd::Found);
            }
            let Some((before, guess)) = alternatives.pop() else { return Ok(SearchEnd::Exhausted) };
            node = before;
            self.nodes += 1;
            state = self.cover.rule_out(&mut node, guess);
        }
    }

    /// Of the constraints that are still open, the one with the fewest options for its weight.
    fn pick_constraint(&self, node: &Options, open: &[usize]) -> Option<usize> {
        let (mut best, mut best_count, mut best_weight) = (None, 1, 0);
        for &constraint in open {
            let (count, weight) = (u64::from(node.count(constraint)), self.weights[constraint]);
            if (count > 1) & (count * best_weight < best_count * weight) {
                (best, best_count, best_weight) = (Some(constraint), count, weight);
            }
        }
        best
    }
}
