//! Belief propagation: an estimate of the share of solutions in which each candidate is placed.
//!
//! Each candidate tells each of its constraints its odds of being placed, going by the other three.
//! A constraint is against a member in proportion to the sum of the odds of its other members.

use std::array::from_fn;

use super::problem::Problem;
use super::state::{State, Status};

/// The share of its own odds that a constraint holds against a member. Plain belief propagation
/// has none, and the short cycles of a grid then make it far too sure.
const TEMPERING: f32 = 0.15;

/// No open candidate is thought less likely than this.
const LEAST_CHANCE: f32 = 1e-3;

pub struct Beliefs {
    /// For each open candidate, the chance that it is placed.
    pub chances: Vec<f32>,
    /// For each candidate, what it last told each of its constraints.
    odds: Vec<[f32; 4]>,
    /// For each constraint, the sum of what its open members told it.
    sums: Vec<f32>,
}

impl Beliefs {
    pub fn new(problem: &Problem) -> Beliefs {
        Beliefs {
            chances: vec![1.0; problem.candidates()],
            odds: vec![[0.4; 4]; problem.candidates()],
            sums: vec![0.0; problem.constraints()],
        }
    }

    /// Brings the estimates nearer to `state`, by some `rounds` of messages.
    pub fn update(&mut self, state: &State, rounds: usize) {
        let constraints_of =
            |candidate: usize| state.problem.constraints_of[candidate].map(|at| at.0 as usize);
        let open: Vec<usize> = (0..self.odds.len())
            .filter(|&candidate| state.status[candidate] == Status::Open)
            .collect();
        let (odds, sums) = (&mut self.odds[..], &mut self.sums[..]);
        sums.fill(0.0);
        for &candidate in &open {
            for (constraint, odds) in constraints_of(candidate).into_iter().zip(odds[candidate]) {
                sums[constraint] += odds;
            }
        }
        for _ in 0..rounds {
            for &candidate in &open {
                let (constraints, old) = (constraints_of(candidate), odds[candidate]);
                let sum = constraints.map(|constraint| sums[constraint]);
                let against: [f32; 4] =
                    from_fn(|k| (sum[k] - (1.0 - TEMPERING) * old[k]).max(1e-7));
                let overall = 1.0 / ((against[0] * against[1]) * (against[2] * against[3]));
                // The geometric mean with the old message keeps them from oscillating.
                let new = from_fn(|k| (old[k] * against[k] * overall).sqrt().clamp(1e-5, 1e5));
                odds[candidate] = new;
                (0..4).for_each(|k| sums[constraints[k]] = sum[k] + new[k] - old[k]);
            }
        }
        for candidate in open {
            let (own, all) = (odds[candidate][0], sums[constraints_of(candidate)[0]]);
            // Rounding can leave a sum below one of its terms.
            self.chances[candidate] = (own / all.max(own)).max(LEAST_CHANCE);
        }
    }
}
