//! The best puzzles whose neighbours are still to be tried, and the classes already seen.
//!
//! Every random choice is drawn in order from one generator, or from a stream that it seeds, and
//! the work of a round is collected in order. So the number of threads changes nothing.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rayon::prelude::*;

use super::neighbours::neighbours;
use super::{Search, class_of};
use crate::generate::dig::Dig;
use crate::generate::{GenerateError, Generated, uniqueness};
use crate::grid::PartialGrid;
use crate::{Deadline, Grid, Shape, random};

/// The puzzles that wait for their turn. Beyond this the worst are dropped.
const CAPACITY: usize = 3000;

/// The puzzles whose neighbours are tried in one round.
const PARENTS: usize = 8;

/// One parent in this many gains a clue first. Without that, the count of clues could only fall.
const GAIN_A_CLUE: u32 = 5;

/// The puzzles that are dug together, to fill the solver's lanes.
const DIG_BATCH: usize = 64;

/// A pool that has seen this many classes starts afresh, which bounds its memory.
const MOST_SEEN: usize = 4_000_000;

pub struct Pool<'a> {
    search: &'a Search,
    pub rng: random::Generator,
    /// The puzzles with their scores, ordered by rank. Ties are broken at random.
    members: BTreeMap<(i64, u64), (Generated, f64)>,
    /// Hashes of classes. A collision only loses a puzzle.
    seen: HashSet<u64>,
    /// The most neighbours of one parent that are kept.
    brood: usize,
}

impl<'a> Pool<'a> {
    pub fn new(search: &'a Search, seed: u64, brood: usize) -> Pool<'a> {
        let (members, seen) = Default::default();
        Pool { search, rng: random::seeded(seed, 0), members, seen, brood }
    }

    /// Forgets every puzzle, so that the next [`children`](Self::children) are new starts.
    pub fn restart(&mut self) {
        self.members.clear();
        self.seen.clear();
    }

    /// Adds `member`, and returns its rank. Each clue that it has too many or too few outweighs any
    /// `score`, which must be below 1,000.
    pub fn add(&mut self, member: Generated, score: f64) -> i64 {
        let rank = ((score - 1000.0 * self.search.clue_gap(&member.puzzle) as f64) * 1e6) as i64;
        self.members.insert((rank, self.rng.random()), (member, score));
        if self.members.len() > CAPACITY {
            self.members.pop_first();
        }
        rank
    }

    /// Takes out the best members, with their scores.
    pub fn take_parents(&mut self) -> Vec<(Generated, f64)> {
        std::iter::from_fn(|| Some(self.members.pop_last()?.1)).take(PARENTS).collect()
    }

    /// The neighbours of `parents` that are of new classes, with their spare clues removed. If
    /// there is nothing left to go on from, it gives new starts.
    pub fn children(
        &mut self,
        parents: Vec<Generated>,
        deadline: &Deadline,
    ) -> Result<Vec<Generated>, GenerateError> {
        if parents.is_empty() && self.members.is_empty() || self.seen.len() > MOST_SEEN {
            self.restart();
            return self.starts(deadline);
        }
        let orbits = &self.search.generator.orbits;
        let parents: Vec<Grid> =
            parents.into_iter().map(|parent| self.maybe_with_a_clue(parent)).collect();
        let broods = parents.par_iter().map(|parent| neighbours(parent, orbits, deadline));
        let mut children = Vec::new();
        for mut brood in broods.collect::<Result<Vec<Vec<Grid>>, GenerateError>>()? {
            brood.shuffle(&mut self.rng);
            let is_new = |child: &Grid| self.seen.insert(fingerprint(child));
            children.extend(brood.into_iter().filter(is_new).take(self.brood));
        }
        let dug = self.dig(&children, deadline)?;
        let is_new = |(after, before): &(Generated, Grid)| {
            after.puzzle == *before || self.seen.insert(fingerprint(&after.puzzle))
        };
        Ok(dug.into_iter().zip(children).filter(is_new).map(|(after, _)| after).collect())
    }

    /// As many puzzles as a round may give: some of the user's, or else newly dug ones.
    fn starts(&mut self, deadline: &Deadline) -> Result<Vec<Generated>, GenerateError> {
        let (count, given) = (PARENTS * self.brood, &self.search.starts);
        let mut grids: Vec<Grid> = given.sample(&mut self.rng, count).cloned().collect();
        if given.is_empty() {
            let full = |_| crate::generate::random_grid(Shape::CLASSIC, &mut self.rng, deadline);
            grids = (0..count).map(full).collect::<Result<_, _>>()?;
        }
        let mut starts = self.dig(&grids, deadline)?;
        starts.retain(|start| self.seen.insert(fingerprint(&start.puzzle)));
        Ok(starts)
    }

    fn maybe_with_a_clue(&mut self, Generated { mut puzzle, solution, .. }: Generated) -> Grid {
        let generator = &self.search.generator;
        let gains = match generator.clues {
            Some(wanted) if wanted != puzzle.clues() => wanted > puzzle.clues(),
            Some(_) => false,
            None => self.rng.random_ratio(1, GAIN_A_CLUE),
        };
        let blank = generator.orbits.iter().filter(|orbit| puzzle.get(orbit[0]).is_none());
        for &cell in blank.choose(&mut self.rng).filter(|_| gains).into_iter().flatten() {
            puzzle.set(cell, solution.get(cell).expect("the solution is full"));
        }
        puzzle
    }

    /// Removes the spare clues of `puzzles`, each of which has one solution.
    fn dig(
        &mut self,
        puzzles: &[Grid],
        deadline: &Deadline,
    ) -> Result<Vec<Generated>, GenerateError> {
        let (generator, seed) = (&self.search.generator, self.rng.random());
        let dig_batch = |(number, batch): (usize, &[Grid])| {
            let rng = &mut random::seeded(seed, number as u64);
            let start = |puzzle: &Grid| {
                let solution = puzzle.solve().expect("it has one solution");
                let puzzle = PartialGrid::new(puzzle).expect("so it has no clash");
                Dig::resume(puzzle, solution, &generator.orbits, generator.min_clues, rng)
            };
            let mut digs: Vec<Dig> = batch.iter().map(start).collect();
            uniqueness::run_digs(Shape::CLASSIC, &mut digs, deadline)?;
            Ok(digs.into_iter().map(Dig::finish).collect::<Vec<Generated>>())
        };
        let batches = puzzles.par_chunks(DIG_BATCH).enumerate().map(dig_batch);
        Ok(batches.collect::<Result<Vec<_>, GenerateError>>()?.concat())
    }
}

fn fingerprint(puzzle: &Grid) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(class_of(puzzle))
}
