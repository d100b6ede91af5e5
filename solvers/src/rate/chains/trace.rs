//! Everything that follows from one assumption, breadth first, and what each claim rests on.

use std::cell::Cell;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::claim::Claim;
use super::links::{Links, Mode};
use crate::rate::geometry::{ALL, Candidate, Group, Nine, each, first, is_single};
use crate::rate::marks::Options;

/// Why a claim follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reason {
    #[default]
    Assumed,
    /// Its parent is true and shares a group with it.
    Neighbour,
    /// The rest of this group is false; its parent was the last to be ruled out.
    Last(Group),
    /// The lemma of this number rules it out.
    Lemma(u16),
}

/// A claim's place in a [`Trace`], in order of discovery. No claim has the place 0.
pub type Place = u16;

/// The place of the assumption.
pub const ROOT: Place = 1;

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub claim: Claim,
    pub reason: Reason,
    pub parent: Place,
    /// The number of claims on the path of parents from the assumption: a lower bound on `size`.
    pub depth: u16,
    /// How many claims it rests on, itself included; 0 until that is first asked for.
    size: Cell<u16>,
}

/// A step of another technique that holds under the assumption.
#[derive(Clone, Debug)]
pub struct Lemma {
    /// The false candidates without which it would not hold.
    pub premises: SmallVec<Place, 12>,
    /// Its own length and fingerprint, if it is made of chains; otherwise 0.
    pub length: u32,
    pub fingerprint: u64,
    /// Its reason, if steps are being explained.
    pub words: String,
}

/// Marks a group that has a true candidate, so that it never looks like a single.
const SOLVED: Nine = 0b11 << 9;

/// The consequences of an assumption.
#[derive(Default)]
pub struct Trace {
    /// The first `len` are in use, and there is always room to write one more.
    nodes: Vec<Node>,
    len: usize,
    /// The place of each claim, or 0.
    places: Vec<Place>,
    /// The first node whose consequences are still to be drawn.
    next: usize,
    /// A candidate found both true and false, in that order.
    pub clash: Option<[Place; 2]>,
    pub lemmas: Vec<Lemma>,
}

impl Trace {
    /// Starts afresh from `claim`.
    pub fn assume(&mut self, claim: Claim) {
        self.places.resize(Claim::COUNT, 0);
        self.nodes[..self.len].iter().for_each(|node| self.places[node.claim.index()] = 0);
        self.lemmas.clear();
        (self.len, self.next, self.clash) = (ROOT.into(), ROOT.into(), None);
        self.add(claim, Reason::Assumed, 0);
    }

    #[inline]
    pub fn node(&self, place: Place) -> &Node {
        &self.nodes[usize::from(place)]
    }

    /// Every claim so far, in order of discovery.
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes[ROOT.into()..self.len]
    }

    #[inline]
    pub fn place(&self, claim: Claim) -> Option<Place> {
        Some(self.places[claim.index()]).filter(|&place| place != 0)
    }

    /// Adds `claim`, unless it is known already.
    #[inline]
    pub fn add(&mut self, claim: Claim, reason: Reason, parent: Place) {
        self.reserve(1);
        let depth = self.node(parent).depth + 1;
        if self.places[claim.index()] == 0 {
            self.nodes[self.len] = Node { claim, reason, parent, depth, size: Cell::new(0) };
            self.places[claim.index()] = self.len as Place;
            self.len += 1;
        }
    }

    #[inline]
    fn reserve(&mut self, more: usize) {
        if self.nodes.len() < self.len + more {
            self.nodes.resize(2 * (self.len + more), Node::default());
        }
    }

    /// Makes `neighbours` false, because `parent` is true. With `CLASH`, stops at one that is true.
    #[inline]
    fn rule_out<const CLASH: bool>(
        &mut self,
        parent: Place,
        neighbours: &[Candidate],
    ) -> ControlFlow<()> {
        self.reserve(neighbours.len());
        let (depth, mut len) = (self.node(parent).depth + 1, self.len);
        let (nodes, places) = (&mut self.nodes[..], self.places.as_chunks_mut().0);
        // A branch on whether a neighbour is new would mispredict, so write each and keep the new.
        for &other in neighbours {
            let [off, on] = &mut places[other.index()];
            let claim = Claim::off(other);
            nodes[len] =
                Node { claim, reason: Reason::Neighbour, parent, depth, size: Cell::new(0) };
            let is_new = *off == 0;
            *off = std::hint::select_unpredictable(is_new, len as Place, *off);
            len += usize::from(is_new);
            if CLASH && *on != 0 {
                (self.len, self.clash) = (len, Some([*on, *off]));
                return ControlFlow::Break(());
            }
        }
        self.len = len;
        ControlFlow::Continue(())
    }

    /// Follows plain links until there is nothing new, a chain has `longest` claims or the
    /// `goal` is reached.
    pub fn walk(&mut self, links: &Links, mode: Mode, longest: u32, goal: Option<Claim>) {
        while self.next < self.len
            && u32::from(self.nodes[self.next].depth) < longest
            && goal.is_none_or(|goal| self.place(goal).is_none())
        {
            let (place, claim) = (self.next as Place, self.nodes[self.next].claim);
            self.next += 1;
            if claim.holds {
                let _ = self.rule_out::<false>(place, links.weak(claim.candidate, mode));
            } else {
                for (partner, group) in links.strong(claim.candidate, mode) {
                    self.add(Claim::on(partner), Reason::Last(group), place);
                }
            }
        }
    }

    /// Draws consequences until there is nothing new or a clash, taking false candidates out of
    /// `left` on the way. A true claim is followed up before any waiting false one.
    pub fn propagate(
        &mut self,
        links: &Links,
        mode: Mode,
        left: &mut Remaining,
    ) -> ControlFlow<()> {
        if self.next == usize::from(ROOT) && self.node(ROOT).claim.holds {
            self.apply_true(ROOT, links, mode, left)?;
        }
        let usable = mode.strong_groups();
        while self.next < self.len {
            let (place, claim) = (self.next as Place, self.nodes[self.next].claim);
            self.next += 1;
            let groups = claim.candidate.groups();
            // A true candidate yields no single here, since its groups are marked as solved.
            let mut singles = 0;
            for (slot, &(group, bit)) in groups.iter().enumerate() {
                left.0[group] &= !bit;
                singles |= Nine::from(is_single(left.0[group])) << slot;
            }
            if singles & usable == 0 {
                continue;
            }
            let before = self.len;
            for (group, _) in each(singles & usable).map(|slot| groups[slot]) {
                let last = group.member(first(left.0[group]));
                self.add(Claim::on(last), Reason::Last(group), place);
                if let Some(off) = self.place(Claim::off(last)) {
                    self.clash = Some([self.places[Claim::on(last).index()], off]);
                    return ControlFlow::Break(());
                }
            }
            (before..self.len)
                .try_for_each(|on| self.apply_true(on as Place, links, mode, left))?;
        }
        ControlFlow::Continue(())
    }

    /// Marks the groups of the true claim at `place` as solved, and makes its neighbours false.
    #[inline]
    fn apply_true(
        &mut self,
        place: Place,
        links: &Links,
        mode: Mode,
        left: &mut Remaining,
    ) -> ControlFlow<()> {
        let candidate = self.node(place).claim.candidate;
        candidate.groups().iter().for_each(|&(group, _)| left.0[group] |= SOLVED);
        self.rule_out::<true>(place, links.weak(candidate, mode))
    }

    /// Visits what the claim at `place` rests on directly. `start` is the position before the
    /// assumption.
    #[inline]
    pub fn each_premise(&self, place: Place, start: &Options, mut visit: impl FnMut(Place)) {
        let node = self.node(place);
        match node.reason {
            Reason::Assumed => {}
            Reason::Neighbour => visit(node.parent),
            Reason::Last(group) => {
                visit(node.parent);
                let known = [node.claim.candidate, self.node(node.parent).claim.candidate];
                let others = start.members(group).filter(|other| !known.contains(other));
                others.for_each(|other| visit(self.places[Claim::off(other).index()]));
            }
            Reason::Lemma(lemma) => {
                self.lemmas[usize::from(lemma)].premises.iter().copied().for_each(visit)
            }
        }
    }

    /// The claim at `end` and all that it rests on, nearest first.
    pub fn support(&self, end: Place, start: &Options) -> SmallVec<Place, 64> {
        let mut found: SmallVec<Place, 64> = SmallVec::from([end]);
        let mut seen = [0u64; (Claim::COUNT + 1).div_ceil(64)];
        let mut next = 0;
        while let Some(&place) = found.get(next) {
            next += 1;
            self.each_premise(place, start, |premise| {
                let (word, bit) = (&mut seen[usize::from(premise / 64)], 1 << (premise % 64));
                if *word & bit == 0 {
                    *word |= bit;
                    found.push(premise);
                }
            });
        }
        found
    }

    /// The length of the [`support`](Self::support) of `place`.
    pub fn size(&self, place: Place, start: &Options) -> u32 {
        let node = self.node(place);
        if node.size.get() == 0 {
            let size = match node.reason {
                Reason::Assumed => 1,
                Reason::Neighbour => self.size(node.parent, start) + 1,
                Reason::Last(group) if start.members(group).nth(2).is_none() => {
                    self.size(node.parent, start) + 1
                }
                Reason::Last(_) | Reason::Lemma(_) => self.support(place, start).len() as u32,
            };
            node.size.set(size as u16);
        }
        node.size.get().into()
    }
}

/// The candidates that a dynamic chain has not yet ruled out.
pub struct Remaining(Options);

impl Remaining {
    #[inline]
    pub fn new(links: &Links) -> Remaining {
        Remaining(links.options.clone())
    }

    /// The position as it would be with every true candidate placed.
    pub fn position(&self) -> Options {
        Options(self.0.0.map(|set| if set > ALL { 0 } else { set }))
    }
}
