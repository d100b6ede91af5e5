//! The search: decide, learn from each conflict, and restart now and then.

use super::analysis::Analysis;
use super::beliefs::Beliefs;
use super::problem::{Candidate, Problem};
use super::state::{Cause, Nogood, State, Status};
use crate::Deadline;
use crate::random::seeded;
use crate::solve::Outcome;
use crate::solve::cover::{Cover, Options};

/// The conflicts between two restarts.
const RESTART_INTERVAL: u64 = 200;
/// The conflicts between two updates of the beliefs.
const BELIEF_INTERVAL: u64 = 5;
/// The rounds of messages at the start, after a restart, and in any other update.
const FIRST_ROUNDS: usize = 30;
const RESTART_ROUNDS: usize = 8;
const ROUNDS: usize = 2;
/// The nogoods at which half are first forgotten. The limit then grows by a thirty-second each time.
const FIRST_NOGOOD_LIMIT: usize = 2000;
/// The candidates that are tried out before each decision.
const LOOK_AHEAD: usize = 6;

pub struct LearningSearch {
    state: State,
    analysis: Analysis,
    beliefs: Beliefs,
    nogood_limit: usize,
    /// The numbers of conflicts at which the next restart and the next update of the beliefs are due.
    next_restart: u64,
    next_update: u64,
    /// Whether the state is a solution that has been returned.
    at_solution: bool,
    pub guesses: u64,
    pub conflicts: u64,
}

impl LearningSearch {
    pub fn new(cover: &Cover, root: &Options, seed: u64) -> LearningSearch {
        let state = State::new(Problem::new(cover, root));
        let mut beliefs = Beliefs::new(&state.problem);
        beliefs.update(&state, FIRST_ROUNDS);
        LearningSearch {
            analysis: Analysis::new(state.problem.candidates(), &mut seeded(seed, 0)),
            state,
            beliefs,
            nogood_limit: FIRST_NOGOOD_LIMIT,
            next_restart: RESTART_INTERVAL,
            next_update: BELIEF_INTERVAL,
            at_solution: false,
            guesses: 0,
            conflicts: 0,
        }
    }

    /// Finds a solution that it has not found before. After any other outcome the search is over.
    pub fn next_solution(&mut self, deadline: &Deadline) -> Outcome {
        let mut result = Ok(());
        if std::mem::take(&mut self.at_solution) {
            if self.state.level() == 0 {
                return Outcome::Unsolvable;
            }
            let members = self.state.decisions.iter().rev().map(|&at| self.state.trail[at]);
            result = self.state.learn(Nogood { members: members.collect(), permanent: true });
        }
        loop {
            while let Err(conflict) = result {
                self.conflicts += 1;
                if self.state.level() == 0 {
                    return Outcome::Unsolvable;
                }
                let members = self.analysis.nogood(&self.state, conflict);
                result = self.state.learn(Nogood { members, permanent: false });
            }
            self.restart_or_update();
            let shortlist = self.shortlist();
            if shortlist.is_empty() {
                self.at_solution = true;
                return Outcome::Solved(self.state.problem.grid(&self.state.trail));
            }
            if deadline.check().is_err() {
                return Outcome::TimedOut;
            }
            result = self.decide_among(&shortlist);
        }
    }

    /// Restarts the search or updates the beliefs, if either is due.
    fn restart_or_update(&mut self) {
        let mut rounds = ROUNDS;
        if self.conflicts >= self.next_restart {
            (self.next_restart, rounds) = (self.conflicts + RESTART_INTERVAL, RESTART_ROUNDS);
            self.state.backjump(0);
            if self.state.nogoods.len() > self.nogood_limit {
                self.state.forget();
                self.nogood_limit += self.nogood_limit / 32;
            }
        } else if self.conflicts < self.next_update {
            return;
        }
        self.beliefs.update(&self.state, rounds);
        self.next_update = self.conflicts + BELIEF_INTERVAL;
    }

    /// A few open candidates that are both active and likely, the best first.
    ///
    /// They are taken from the best of each of sixteen lanes, which vector instructions find.
    fn shortlist(&self) -> Vec<Candidate> {
        const LANES: usize = 16;
        /// The low bits of a score are replaced by its candidate, so a maximum brings that along.
        const CANDIDATE: u32 = (1 << 14) - 1;
        let mut best = [0.0_f32; LANES];
        let mut take = |first: usize, activity: &[f32], chances: &[f32], status: &[Status]| {
            for lane in 0..status.len() {
                let score = (activity[lane] * chances[lane]).to_bits() & !CANDIDATE;
                let if_open = u32::from(status[lane] == Status::Open).wrapping_neg();
                let score = f32::from_bits((score | (first as u32 + lane as u32)) & if_open);
                best[lane] = if score > best[lane] { score } else { best[lane] };
            }
        };
        let (activity, chances) = (&self.analysis.activity, &self.beliefs.chances);
        let (chunks, rest) = self.state.status.as_chunks::<LANES>();
        for (first, status) in (0..).step_by(LANES).zip(chunks) {
            take(first, &activity[first..][..LANES], &chances[first..][..LANES], status);
        }
        let first = chunks.len() * LANES;
        take(first, &activity[first..], &chances[first..], rest);

        let mut best = best.map(f32::to_bits);
        best.sort_unstable();
        let best = best.into_iter().rev().take_while(|&score| score > 0).take(LOOK_AHEAD);
        best.map(|score| (score & CANDIDATE) as Candidate).collect()
    }

    /// Tries out each candidate, and decides on the one whose chance times the placements that it
    /// forces is greatest. It stops at one that ends in a conflict, to learn from that.
    fn decide_among(&mut self, shortlist: &[Candidate]) -> Result<(), Cause> {
        let (level, placed) = (self.state.level(), self.state.trail.len());
        let (mut best, mut best_score) = (shortlist[0], 0.0);
        for &candidate in shortlist {
            self.guesses += 1;
            self.state.decide(candidate)?;
            let forced = self.state.trail.len() - placed;
            let score = forced as f32 * self.beliefs.chances[usize::from(candidate)];
            if score > best_score {
                (best, best_score) = (candidate, score);
            }
            self.state.backjump(level);
        }
        self.state.decide(best)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{Cell, Grid};

    #[test]
    fn forgetting_after_every_solution_loses_none_and_repeats_none() {
        let mut total = 0;
        for row in include_str!("../../../../data/corpus.csv").lines().skip(1).take(200) {
            let mut puzzle: Grid = row.split(',').nth(1).unwrap().parse().unwrap();
            (0..4).for_each(|cell| puzzle.clear(Cell::new(cell)));
            let cover = Cover::of(puzzle.shape());
            let mut search = LearningSearch::new(cover, &cover.options_of(&puzzle).unwrap(), 0);
            let mut expected: HashSet<Grid> = puzzle.solutions().take(300).collect();
            if expected.len() == 300 {
                continue;
            }
            while let Outcome::Solved(solution) = search.next_solution(&Deadline::never()) {
                assert!(expected.remove(&solution), "{puzzle} gave {solution}");
                (search.next_restart, search.nogood_limit) = (0, 0);
            }
            assert_eq!(expected.len(), 0, "{puzzle}");
            total += search.conflicts;
        }
        assert!(total > 200, "only {total} conflicts");
    }
}
