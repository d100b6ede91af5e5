//! Tracing a conflict back to a nogood, and scoring the candidates that took part in it.

use rand::{Rng, RngExt};

use super::problem::Candidate;
use super::state::{Cause, State};

/// What all activities are multiplied by at each conflict.
const DECAY: f32 = 0.97;
/// The activity of a candidate that has long been in no conflict, as a share of one bump.
const LEAST_ACTIVITY: f32 = 1e-3;
/// What a placement gains from a conflict, as a share of what a ruled-out candidate gains.
const PLACEMENT_SHARE: f32 = 0.3;

pub struct Analysis {
    /// For each candidate, how much it has had to do with recent conflicts.
    pub activity: Vec<f32>,
    /// What the next conflict adds to an activity. Raising it stands for lowering them all.
    bump: f32,
    /// The placements that the conflict has been traced to.
    seen: Vec<bool>,
    /// How many of those are on the last level, and not yet traced further.
    pending: usize,
    /// Those on earlier levels.
    earlier: Vec<Candidate>,
}

impl Analysis {
    /// `rng` breaks the ties among the first decisions.
    pub fn new(candidates: usize, rng: &mut impl Rng) -> Analysis {
        let activity = (0..candidates).map(|_| LEAST_ACTIVITY * rng.random_range(1.0..1.5));
        let (activity, seen) = (activity.collect(), vec![false; candidates]);
        Analysis { activity, bump: 1.0, seen, pending: 0, earlier: Vec::new() }
    }

    /// The placements that lead to `conflict`, traced back until just one is on the last level: the
    /// first unique implication point. That one comes first.
    pub fn nogood(&mut self, state: &State, conflict: Cause) -> Vec<Candidate> {
        self.trace(state, conflict, None);
        let mut nogood = Vec::new();
        for &placed in state.trail.iter().rev() {
            if self.seen[usize::from(placed)] {
                self.pending -= 1;
                if self.pending == 0 {
                    nogood = [&[placed], &self.earlier[..]].concat();
                    break;
                }
                self.trace(state, state.causes[usize::from(placed)], Some(placed));
            }
        }
        self.seen.fill(false);
        self.earlier.clear();

        self.bump /= DECAY;
        if self.bump > 1e4 {
            self.activity
                .iter_mut()
                .for_each(|activity| *activity = (*activity / self.bump).max(LEAST_ACTIVITY));
            self.bump = 1.0;
        }
        nogood
    }

    /// Notes the placements behind `cause`, which placed or ruled out `effect`, or is a conflict.
    fn trace(&mut self, state: &State, cause: Cause, effect: Option<Candidate>) {
        let is_other = |member: &&Candidate| Some(**member) != effect;
        match cause {
            Cause::None => {}
            Cause::Rival(placed) => self.note(state, placed),
            Cause::Nogood(index) => {
                let members = state.nogoods[index as usize].members.iter();
                members.filter(is_other).for_each(|&placed| self.note(state, placed));
            }
            Cause::Constraint(constraint) => {
                for &ruled_out in state.problem.members(constraint).iter().filter(is_other) {
                    self.activity[usize::from(ruled_out)] += self.bump;
                    self.trace(state, state.causes[usize::from(ruled_out)], Some(ruled_out));
                }
            }
        }
    }

    #[inline]
    fn note(&mut self, state: &State, placed: Candidate) {
        let index = usize::from(placed);
        let level = usize::from(state.levels[index]);
        if level > 0 && !self.seen[index] {
            self.seen[index] = true;
            self.activity[index] += PLACEMENT_SHARE * self.bump;
            if level == state.level() {
                self.pending += 1;
            } else {
                self.earlier.push(placed);
            }
        }
    }
}
