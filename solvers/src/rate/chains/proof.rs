//! The chains behind one conclusion, and their length.

use smallvec::SmallVec;

use super::claim::Claim;
use super::trace::{Place, Reason, Trace};
use crate::rate::geometry::Group;
use crate::rate::marks::Options;

/// A chain: the claim at a place in a trace, with all that it rests on.
pub type Branch<'a> = (&'a Trace, Place);

/// How the branches make an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// One branch, which ends in the opposite of its assumption.
    Refutation,
    /// Two branches from one assumption, which end in opposite claims.
    Contradiction,
    /// Two branches with the same end, from a candidate being true and being false.
    Dilemma,
    /// A branch from each candidate of this group, all with the same end.
    Cases(Group),
}

pub struct Proof<'a> {
    /// The position before any assumption.
    pub start: &'a Options,
    pub form: Form,
    pub branches: &'a [Branch<'a>],
    pub conclusion: Claim,
}

impl Proof<'_> {
    /// The claims of every branch, plus the length of each distinct nested chain. Gives `None`
    /// rather than a length above `longest`, which the depths alone usually show.
    #[inline]
    pub fn length(&self, longest: u32) -> Option<u32> {
        let depth = |&(trace, end): &Branch| u32::from(trace.node(end).depth);
        let mut length: u32 = self.branches.iter().map(depth).sum();
        for branch @ &(trace, end) in self.branches {
            if length > longest {
                return None;
            }
            length = length - depth(branch) + trace.size(end, self.start);
        }
        let mut counted = SmallVec::<u64, 16>::new();
        for &(trace, end) in self.branches {
            if length > longest || trace.lemmas.iter().all(|lemma| lemma.length == 0) {
                continue;
            }
            for place in trace.support(end, self.start) {
                let Reason::Lemma(lemma) = trace.node(place).reason else { continue };
                let lemma = &trace.lemmas[usize::from(lemma)];
                if lemma.length != 0 && !counted.contains(&lemma.fingerprint) {
                    counted.push(lemma.fingerprint);
                    length = length.saturating_add(lemma.length);
                }
            }
        }
        (length <= longest).then_some(length)
    }
}
