//! Keeping the best of the chains that a search finds.

use smallvec::SmallVec;

use super::claim::Claim;
use super::proof::{Form, Proof};
use super::trace::Reason;
use super::wording;
use crate::rate::deduction::{Deduction, Explain, Removals};
use crate::rate::geometry::{Candidate, Group, first, is_single};
use crate::rate::marks::Options;
use crate::rate::{Ser, Technique};

/// Orders steps made of chains: the lower the better, field by field.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Score {
    pub weight: f64,
    pub length: u32,
    pub rank: Rank,
}

/// What breaks a tie between chains of one length, field by field.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Rank {
    pub kind: u8,
    /// The first assumption.
    pub source: Candidate,
    /// The order among chains of that kind and source.
    pub order: [u16; 3],
}

impl Score {
    /// The score of chains of `length` claims. They gain 0.1 on `base` for each of the lengths 6,
    /// 8, 10, 14, 18, 26, 34, 50, … that they exceed.
    pub fn new(base: f64, length: u32, rank: Rank) -> Score {
        let steps = (0..).map(|i| 2 + ((4 + i % 2 * 2) << (i / 2)));
        let increment =
            steps.take_while(|&step: &u64| u64::from(length) > step).fold(0.0, |sum, _| sum + 0.1);
        Score { weight: base + increment, length, rank }
    }

    fn above(weight: f64) -> Score {
        Score { weight, length: u32::MAX, rank: Rank::default() }
    }
}

/// A step made of chains.
pub struct ChainStep {
    pub score: Score,
    pub deduction: Deduction,
    /// For a nested step: the groups in which it relies on there being no other candidate.
    pub groups: SmallVec<Group, 16>,
    /// For a nested step: a hash of its claims, so that using it twice counts once.
    pub fingerprint: u64,
}

impl ChainStep {
    pub fn new(score: Score, deduction: Deduction) -> ChainStep {
        ChainStep { score, deduction, groups: SmallVec::new(), fingerprint: 0 }
    }

    /// Mixes `number` into the fingerprint.
    #[inline]
    pub fn hash_in(&mut self, number: usize) {
        let mixed = self.fingerprint.rotate_left(26) ^ (number as u64 + 1);
        self.fingerprint = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

/// Each slot keeps its best step. A nested search has one for each conclusion, and any other
/// search has one in all.
#[derive(Clone, Copy)]
pub struct Slot(Option<usize>);

impl Slot {
    /// In a nested search, a slot that no other step shares.
    pub const UNSHARED: Slot = Slot(None);
}

/// The best step, or for a nested search the best for each conclusion.
#[derive(Default)]
pub struct BestSteps {
    pub nested: bool,
    /// What a step must beat if its slot is empty.
    limit: Score,
    found: Vec<ChainStep>,
    /// For each slot of a nested search, the index in `found` of its step.
    occupants: Vec<Option<u16>>,
}

impl BestSteps {
    /// Starts a search for the best step that is rated at most `cap`.
    pub fn want_best(&mut self, cap: Option<Ser>) {
        self.nested = false;
        self.limit = Score::above(cap.map_or(f64::INFINITY, |cap| cap.as_f64() + 0.05));
        self.found.clear();
    }

    /// Starts a search for every conclusion. The last one must have been drained.
    pub fn want_all(&mut self) {
        (self.nested, self.limit) = (true, Score::above(f64::INFINITY));
        self.found.clear();
        self.occupants.resize(Claim::COUNT, None);
    }

    /// The slot for `conclusion`. Filling a cell of two candidates is the same as removing one.
    #[inline]
    pub fn slot(&self, conclusion: Claim, options: &Options) -> Slot {
        let (cell, bit) = conclusion.candidate.groups()[0];
        let rest = options[cell] & !bit;
        match conclusion.holds && is_single(rest) {
            true => Slot(Some(Claim::off(cell.member(first(rest))).index())),
            false => Slot(Some(conclusion.index())),
        }
    }

    #[inline]
    fn occupant(&self, slot: Slot) -> Option<usize> {
        match self.nested {
            true => self.occupants[slot.0?].map(usize::from),
            false => (!self.found.is_empty()).then_some(0),
        }
    }

    /// The score to beat for `slot`.
    #[inline]
    pub fn bound(&self, slot: Slot) -> &Score {
        self.occupant(slot).map_or(&self.limit, |occupant| &self.found[occupant].score)
    }

    /// The most claims with which a linear chain rated from `base` can still be the best.
    pub fn longest(&self, base: f64) -> u32 {
        let bound = self.bound(Slot::UNSHARED);
        if bound.weight.is_infinite() {
            return u32::MAX;
        }
        let is_useful = |&length: &u32| {
            (Score::new(base, length, Rank::default()).weight, length)
                <= (bound.weight, bound.length)
        };
        (4..Claim::COUNT as u32).step_by(2).take_while(is_useful).last().unwrap_or(0)
    }

    /// Gives `slot` to `step`, which has beaten the [`bound`](Self::bound).
    pub fn keep(&mut self, slot: Slot, step: ChainStep) {
        if let Some(occupant) = self.occupant(slot) {
            self.found[occupant] = step;
            return;
        }
        if let (true, Some(slot)) = (self.nested, slot.0) {
            self.occupants[slot] = Some(self.found.len() as u16);
        }
        self.found.push(step);
    }

    /// Removes and returns the steps, best first.
    pub fn drain(&mut self) -> impl Iterator<Item = ChainStep> {
        if self.nested && !self.found.is_empty() {
            self.occupants.fill(None);
        }
        self.found
            .sort_unstable_by(|a, b| a.score.partial_cmp(&b.score).expect("no weight is NaN"));
        self.found.drain(..)
    }
}

impl Proof<'_> {
    /// Keeps the proof in `best`, if its `score` is good enough.
    pub fn submit(
        &self,
        best: &mut BestSteps,
        technique: Technique,
        score: Score,
        explain: Explain,
    ) {
        let slot = best.slot(self.conclusion, self.start);
        if score >= *best.bound(slot) {
            return;
        }
        let Claim { candidate, holds } = self.conclusion;
        let mut deduction = Deduction::placing(technique, score.weight, candidate);
        if !holds {
            (deduction.placed, deduction.removed) = (None, Removals::from(&[candidate]));
        }
        let deduction = deduction.because(explain, || wording::proof(self));
        let mut step = ChainStep::new(score, deduction);
        if best.nested {
            self.describe(&mut step);
        }
        best.keep(slot, step);
    }

    /// Fills in what an enclosing chain needs to know.
    fn describe(&self, step: &mut ChainStep) {
        if let Form::Cases(group) = self.form {
            step.groups.push(group);
        }
        for &(trace, end) in self.branches {
            for node in trace.support(end, self.start).into_iter().map(|place| trace.node(place)) {
                step.hash_in(node.claim.index());
                if let Reason::Last(group) = node.reason {
                    step.groups.push(group);
                }
            }
            step.hash_in(Claim::COUNT);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_adds_tenths_ever_more_slowly() {
        let rated = |length| Ser::nearest(Score::new(7.0, length, Rank::default()).weight).tenths();
        let lengths = [4, 6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 26, 27, 34, 35, 50, 51];
        assert_eq!(
            lengths.map(rated),
            [70, 70, 71, 71, 72, 72, 73, 73, 74, 74, 75, 75, 76, 76, 77, 77, 78]
        );
    }
}
