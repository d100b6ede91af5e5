//! The search for puzzles that have some number of clues, some rating, or both.

use std::collections::{HashSet, VecDeque};

use rayon::prelude::*;

use super::hardness::{hardness, least_hardness};
use super::pool::Pool;
use super::{Progress, Search, class_of};
use crate::generate::{GenerateError, Generated, Rated};
use crate::rate::Ser;
use crate::{Class, Deadline};

/// The most neighbours of one parent that are scored.
const BROOD: usize = 100;

/// From this rating up, the search climbs by [`hardness`]. Below it, a random walk is enough.
const CLIMB_FROM: Ser = Ser::from_tenths(75);

/// The search restarts after this many rounds with no find and no better score.
const STALLED_ROUNDS: u32 = 80;

/// The iterator of [`Search::puzzles`].
pub struct Finds<'a, D> {
    search: &'a Search,
    pool: Pool<'a>,
    deadline: D,
    report: Box<dyn FnMut(&Progress) + Send + 'a>,
    progress: Progress,
    /// The puzzles still to hand out.
    wanted: u64,
    ready: VecDeque<Generated>,
    /// The classes that must not come again: those found, and those of the user's starts.
    known: HashSet<Class>,
    /// The parents of the next round.
    parents: Vec<Generated>,
    /// The best rank since the last restart, and the rounds since a find or a better rank.
    best_rank: i64,
    stalled_rounds: u32,
}

impl<'a, D: Fn() -> Deadline> Finds<'a, D> {
    pub(super) fn new(search: &'a Search, seed: u64, wanted: u64, deadline: D) -> Self {
        Finds {
            search,
            pool: Pool::new(search, seed, BROOD),
            deadline,
            report: Box::new(|_| ()),
            progress: Progress::default(),
            wanted,
            ready: VecDeque::new(),
            known: search.start_classes.clone(),
            parents: Vec::new(),
            best_rank: i64::MIN,
            stalled_rounds: 0,
        }
    }

    /// Has `report` called after each round, which is several times a second.
    #[must_use]
    pub fn reporting(self, report: impl FnMut(&Progress) + Send + 'a) -> Self {
        Finds { report: Box::new(report), ..self }
    }

    /// How far the search has got.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    fn round(&mut self, deadline: &Deadline) -> Result<(), GenerateError> {
        deadline.check()?;
        self.stalled_rounds += 1;
        if self.stalled_rounds > STALLED_ROUNDS {
            self.pool.restart();
            self.parents.clear();
            (self.best_rank, self.stalled_rounds) = (i64::MIN, 0);
        }
        self.add_children(deadline)?;
        self.choose_parents(deadline)?;
        (self.report)(&self.progress);
        Ok(())
    }

    fn add_children(&mut self, deadline: &Deadline) -> Result<(), GenerateError> {
        let children = self.pool.children(std::mem::take(&mut self.parents), deadline)?;
        let climbs = self.search.lowest_ser() >= CLIMB_FROM;
        let score =
            |made: &Generated| if climbs { hardness(&made.puzzle, &made.solution) } else { 0.0 };
        let scores: Vec<f64> = children.par_iter().map(score).collect();
        self.progress.note_round(&children);
        for (child, score) in children.into_iter().zip(scores) {
            let rank = self.pool.add(child, score);
            if rank > self.best_rank {
                (self.best_rank, self.stalled_rounds) = (rank, 0);
            }
        }
        Ok(())
    }

    /// Takes the best of the pool, and hands out those that meet the request. One that is too
    /// hard is no parent, which keeps the pool near the range.
    ///
    /// Ratings are slow. So a puzzle is rated only if its score is high enough to give it a chance,
    /// or is the best so far, which keeps the progress up to date.
    fn choose_parents(&mut self, deadline: &Deadline) -> Result<(), GenerateError> {
        let (search, best) = (self.search, self.pool.take_parents());
        let (least, has_record) = (least_hardness(search.lowest_ser()), self.stalled_rounds == 0);
        let rate = |(place, (made, score)): (usize, &(Generated, f64))| {
            let has_a_chance = *score >= least || has_record && place == 0;
            (has_a_chance && search.clue_gap(&made.puzzle) == 0)
                .then(|| search.generator.rate(&made.puzzle, deadline))
        };
        let ratings: Vec<_> = best.par_iter().with_max_len(1).enumerate().map(rate).collect();
        for ((parent, _), rated) in best.into_iter().zip(ratings) {
            match rated.transpose()? {
                None => {}
                Some(Rated::TooHard) => continue,
                Some(Rated::Missed(ser)) => self.progress.note_rating(ser),
                Some(Rated::Wanted(rating)) => {
                    rating.inspect(|rating| self.progress.note_rating(rating.er));
                    if self.known.insert(class_of(&parent.puzzle)) {
                        self.ready.push_back(Generated { rating, ..parent.clone() });
                        self.stalled_rounds = 0;
                    }
                }
            }
            self.parents.push(parent);
        }
        Ok(())
    }
}

impl<D: Fn() -> Deadline> Iterator for Finds<'_, D> {
    type Item = Result<Generated, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.wanted = self.wanted.checked_sub(1)?;
        let deadline = (self.deadline)();
        while self.ready.is_empty() {
            if let Err(error) = self.round(&deadline) {
                self.wanted = 0;
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
