//! Variant puzzles that have exactly one solution.
//!
//! ```
//! use sudoku_solvers::generate::Symmetry;
//! use sudoku_solvers::generate::variant::{Variant, VariantGenerator};
//! use sudoku_solvers::{Deadline, Shape};
//!
//! let generator = VariantGenerator::new(&[Variant::Killer], Shape::with_side(6)?, Symmetry::None)?;
//! for generated in generator.puzzles(7, 3, Deadline::never) {
//!     let generated = generated?;
//!     assert_eq!(generated.puzzle.givens().clues(), 0);
//!     assert!(generated.puzzle.check_solution(&generated.solution).is_ok());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An attempt takes a random solution of the global rules, with random `regions` for a jigsaw, and
//! adds the lines, dots and sums that it satisfies (`clues`). It then removes givens, or merges
//! `cages`, and last removes clues, each for as long as the `oracle` proves the solution unique. A
//! proof that exceeds the work limit counts as failed, so a puzzle need not be minimal.

mod cages;
mod clues;
mod kind;
mod oracle;
mod regions;

use std::ops::Range;
use std::time::Duration;

use rand::Rng;
use rand::seq::SliceRandom;

pub use self::kind::Variant;
use self::oracle::{Oracle, build_puzzle};
use self::regions::Regions;
use super::error::GenerateError;
use super::fill::random_grid;
use super::stream::{Attempt, Digs, Producer};
use super::symmetry::Symmetry;
use crate::solve::Outcome;
use crate::variant::{Constraint, ConstraintError, GlobalRule, MAX_SIDE};
use crate::{AsPuzzle, Deadline, Grid, Puzzle, Shape, random};

/// The number of random grids after which an attempt fails with [`GenerateError::RetryLimit`].
const RETRY_LIMIT: usize = 200;

/// The work limit of the search for the first solution of the global rules.
const FEASIBILITY_WORK_LIMIT: u32 = 20_000;

/// A variant puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneratedVariant {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its solution.
    pub solution: Grid,
}

/// Why a [`VariantGenerator`] cannot be created.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// The list of variants is empty.
    #[error("expected at least one variant")]
    Empty,
    /// The side is too large, or a rule needs boxes that the shape does not have.
    #[error(transparent)]
    Constraint(#[from] ConstraintError),
    /// It is proved that no grid of the shape satisfies the named variants.
    #[error("no {0} grid satisfies `{1}`")]
    Unsatisfiable(Shape, String),
    /// The solver reached its work limit before it found a grid for the named variants.
    #[error("found no {0} grid that satisfies `{1}` within the work limit; there may be none")]
    Undecided(Shape, String),
}

/// A generator of puzzles that combine some variants.
#[derive(Clone, Debug)]
pub struct VariantGenerator {
    /// Sorted and distinct, so that their order in the request does not affect the puzzles.
    variants: Vec<Variant>,
    symmetry: Symmetry,
    /// The global rules, with `NoBoxes` for a jigsaw.
    rules: Vec<Constraint>,
    /// One solution of `rules`.
    base_solution: Grid,
}

impl VariantGenerator {
    /// A timeout for the next puzzle that suits every size.
    pub const TIME_LIMIT: Duration = Duration::from_mins(2);

    /// Checks that a grid of `shape` satisfies `variants`, with a bounded search. `symmetry` is
    /// that of the givens. For a prime side, which has no boxes, use [`Shape::for_variant`].
    pub fn new(
        variants: &[Variant],
        shape: Shape,
        symmetry: Symmetry,
    ) -> Result<VariantGenerator, VariantError> {
        if variants.is_empty() {
            return Err(VariantError::Empty);
        }
        if shape.side() > MAX_SIDE {
            return Err(ConstraintError::Side(shape.side()).into());
        }
        let mut variants = variants.to_vec();
        variants.sort_unstable();
        variants.dedup();
        let no_boxes = variants.contains(&Variant::Jigsaw).then_some(GlobalRule::NoBoxes);
        let rules = variants.iter().filter_map(|variant| variant.to_global_rule()).chain(no_boxes);
        let rules = rules.flat_map(GlobalRule::to_constraints).collect();
        let puzzle = Puzzle::from(Grid::empty(shape)).with_constraints(rules)?;
        let names = Vec::from_iter(variants.iter().map(Variant::to_string)).join(",");
        let oracle = Oracle { deadline: &Deadline::never(), work_limit: FEASIBILITY_WORK_LIMIT };
        match oracle.solve(&puzzle) {
            Ok(Outcome::Solved(base_solution)) => Ok(VariantGenerator {
                variants,
                symmetry,
                rules: puzzle.constraints().to_vec(),
                base_solution,
            }),
            Ok(Outcome::Unsolvable) => Err(VariantError::Unsatisfiable(shape, names)),
            _ => Err(VariantError::Undecided(shape, names)),
        }
    }

    /// Returns the first `count` puzzles of `seed`, with the guarantees and the use of `deadline`
    /// of [`Generator::puzzles`](super::Generator::puzzles).
    pub fn puzzles(
        &self,
        seed: u64,
        count: u64,
        deadline: impl Fn() -> Deadline,
    ) -> impl Iterator<Item = Result<GeneratedVariant, GenerateError>> {
        Digs::new(self, seed, count, deadline)
    }

    fn generate_puzzle(
        &self,
        rng: &mut impl Rng,
        deadline: &Deadline,
    ) -> Attempt<GeneratedVariant> {
        // A large grid needs many more solver calls, and most of the last ones reach the limit.
        let work_limit = if self.base_solution.shape().side() <= 9 { 100 } else { 20 };
        let oracle = Oracle { deadline, work_limit };
        for retry in 0..RETRY_LIMIT {
            if let Some((rules, solution)) = self.fill_grid(retry, oracle, rng)?
                && let Some(clues) = clues::propose_clues(&self.variants, &solution, rng)
            {
                let puzzle = self.reduce_puzzle(rules, clues, &solution, oracle, rng)?;
                return Ok(Some(GeneratedVariant { puzzle, solution }));
            }
        }
        Err(GenerateError::RetryLimit(RETRY_LIMIT))
    }

    /// Returns the rules, with the regions of a jigsaw, and a random solution of them.
    ///
    /// Random regions often have no solution, so each second `retry` halves their number of
    /// exchanges, in a cycle.
    /// Once there is a solution, cells with equal digits are exchanged, which preserves it.
    fn fill_grid(
        &self,
        retry: usize,
        oracle: Oracle,
        rng: &mut impl Rng,
    ) -> Result<Option<(Vec<Constraint>, Grid)>, GenerateError> {
        let shape = self.base_solution.shape();
        let empty = Grid::empty(shape);
        if self.rules.is_empty() {
            return Ok(Some((Vec::new(), random_grid(shape, rng, oracle.deadline)?)));
        }
        if !self.variants.contains(&Variant::Jigsaw) {
            let puzzle = build_puzzle(&empty, &self.rules);
            let solution = oracle.randomize_solution(&puzzle, self.base_solution.clone(), rng)?;
            return Ok(Some((self.rules.clone(), solution)));
        }
        let add_regions = |regions: &Regions| {
            [&self.rules[..], &[Constraint::Jigsaw(regions.cells.clone())]].concat()
        };
        let (mut regions, trial_count) = (Regions::from_boxes(shape), 100 * shape.area());
        regions.exchange_cells(trial_count >> (retry / 2 % 14), |_, _| true, rng);
        let puzzle = build_puzzle(&empty, &add_regions(&regions));
        let Outcome::Solved(solution) = oracle.solve(&puzzle)? else { return Ok(None) };
        let solution = oracle.randomize_solution(&puzzle, solution, rng)?;
        regions.exchange_cells(4 * trial_count, |a, b| solution.get(a) == solution.get(b), rng);
        Ok(regions.is_irregular().then(|| (add_regions(&regions), solution)))
    }

    /// Returns a puzzle with `rules`, and with the givens or cages and the `clues` that it needs to
    /// force `solution`. At least one clue of each kind remains.
    fn reduce_puzzle(
        &self,
        rules: Vec<Constraint>,
        clues: Vec<Constraint>,
        solution: &Grid,
        oracle: Oracle,
        rng: &mut impl Rng,
    ) -> Result<Puzzle, GenerateError> {
        let (shape, rule_count, has_clues) = (solution.shape(), rules.len(), !clues.is_empty());
        let (mut constraints, mut givens) = ([rules, clues].concat(), solution.clone());
        if self.variants.contains(&Variant::Killer) {
            constraints.extend(cages::merge_cages(solution, &constraints, oracle, rng)?);
            givens = Grid::empty(shape);
        } else {
            let mut orbits = self.symmetry.orbits(shape);
            orbits.shuffle(rng);
            for orbit in orbits {
                let mut reduced = givens.clone();
                orbit.into_iter().for_each(|cell| reduced.clear(cell));
                if oracle.proves_unique(&reduced, &constraints)? {
                    givens = reduced;
                }
            }
        }
        // Cages cover the grid unless there are other clues, which they would make redundant.
        let mut removable = if has_clues { constraints[rule_count..].to_vec() } else { Vec::new() };
        removable.shuffle(rng);
        for clue in removable {
            let reduced = Vec::from_iter(constraints.iter().filter(|&it| *it != clue).cloned());
            if reduced.iter().any(|it| it.kind() == clue.kind())
                && oracle.proves_unique(&givens, &reduced)?
            {
                constraints = reduced;
            }
        }
        Ok(build_puzzle(&givens, &constraints))
    }
}

impl Producer for VariantGenerator {
    type Output = GeneratedVariant;

    fn attempt(
        &self,
        seed: u64,
        numbers: Range<u64>,
        deadline: &Deadline,
    ) -> Vec<Attempt<GeneratedVariant>> {
        numbers
            .map(|number| self.generate_puzzle(&mut random::seeded(seed, number), deadline))
            .collect()
    }

    fn max_batch_size(&self) -> u64 {
        1
    }

    fn max_attempts_per_thread(&self) -> u64 {
        if self.base_solution.shape().side() <= 9 { 8 } else { 1 }
    }

    fn get_puzzle(output: &GeneratedVariant) -> &impl AsPuzzle {
        &output.puzzle
    }
}
