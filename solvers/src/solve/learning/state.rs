//! The placements made so far, why each was made, and all that follows from them.

use super::problem::{Candidate, Constraint, Problem};
use crate::support::bits;

/// The mask of a constraint that is met. With two bits set, it never looks forced or empty.
const MET: u32 = 3 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    RuledOut,
    Open,
    Placed,
}

/// Why a candidate is placed or ruled out. As a conflict, it is a constraint with no member left or
/// a nogood that is all placed.
#[derive(Clone, Copy)]
pub enum Cause {
    /// A decision, or a fact that rests on none.
    None,
    /// Ruled out by this placement, with which it shares a constraint.
    Rival(Candidate),
    /// Placed as the last member left.
    Constraint(Constraint),
    /// Ruled out because the rest of this nogood is placed.
    Nogood(u32),
}

/// Placements that cannot all be made. The first two are watched: nothing follows until one of them
/// is placed. If the nogood has ruled out a candidate, that one is first.
pub struct Nogood {
    pub members: Vec<Candidate>,
    /// Whether it is never forgotten. One that excludes a solution could not be learned again.
    pub permanent: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    nogood: u32,
    /// Another member. While it is ruled out, the nogood need not be read.
    blocker: Candidate,
}

pub struct State {
    pub problem: Problem,
    pub status: Vec<Status>,
    pub causes: Vec<Cause>,
    /// For each placed candidate, the number of decisions in force when it was placed.
    pub levels: Vec<u16>,
    /// The placed candidates, in order.
    pub trail: Vec<Candidate>,
    /// Where each decision is in the trail.
    pub decisions: Vec<usize>,
    pub nogoods: Vec<Nogood>,
    watches: Vec<Vec<Watch>>,
    agenda: Agenda,
    /// The statuses and the masks before each decision. Copying them back is quicker than undoing.
    saved: (Vec<Status>, Vec<u32>),
}

/// What is left of each constraint, and which of them need attention.
struct Agenda {
    /// For each constraint, a bit for each member that is still open; or [`MET`].
    masks: Vec<u32>,
    /// The first `queued` are constraints that fell to one member, or to none.
    queue: Vec<Constraint>,
    queued: usize,
    conflict: Option<Cause>,
}

impl Agenda {
    /// Takes a candidate out of its four `constraints`.
    #[inline(always)]
    fn remove(&mut self, constraints: [(Constraint, u8); 4]) {
        let (masks, queue, mut queued) = (&mut self.masks[..], &mut self.queue[..], self.queued);
        for (constraint, position) in constraints {
            let mask = masks[usize::from(constraint)] & !(1 << position);
            masks[usize::from(constraint)] = mask;
            if mask == 0 {
                self.conflict = Some(Cause::Constraint(constraint));
            }
            // Writing always and counting sometimes spares a branch that cannot be predicted.
            queue[queued] = constraint;
            queued += usize::from(mask & mask.wrapping_sub(1) == 0);
        }
        self.queued = queued;
    }
}

impl State {
    pub fn new(problem: Problem) -> State {
        let (candidates, constraints) = (problem.candidates(), problem.constraints());
        let full = |constraint| (1 << problem.members(constraint as Constraint).len()) - 1;
        let masks = (0..constraints).map(full).collect();
        let queue = vec![0; 2 * constraints + 1];
        State {
            problem,
            status: vec![Status::Open; candidates],
            causes: vec![Cause::None; candidates],
            levels: vec![0; candidates],
            trail: Vec::new(),
            decisions: Vec::new(),
            nogoods: Vec::new(),
            watches: vec![Vec::new(); candidates],
            agenda: Agenda { masks, queue, queued: 0, conflict: None },
            saved: Default::default(),
        }
    }

    /// The number of decisions in force.
    pub fn level(&self) -> usize {
        self.decisions.len()
    }

    /// Places `candidate` on a new level, and propagates. The error is the conflict.
    pub fn decide(&mut self, candidate: Candidate) -> Result<(), Cause> {
        self.decisions.push(self.trail.len());
        self.saved.0.extend_from_slice(&self.status);
        self.saved.1.extend_from_slice(&self.agenda.masks);
        self.place(candidate, Cause::None);
        self.propagate()
    }

    /// Takes back all but the first `level` decisions.
    pub fn backjump(&mut self, level: usize) {
        fn restore<T: Copy>(now: &mut [T], saved: &mut Vec<T>, level: usize) {
            now.copy_from_slice(&saved[level * now.len()..][..now.len()]);
            saved.truncate(level * now.len());
        }
        if level < self.level() {
            self.trail.truncate(self.decisions[level]);
            self.decisions.truncate(level);
            restore(&mut self.status, &mut self.saved.0, level);
            restore(&mut self.agenda.masks, &mut self.saved.1, level);
        }
    }

    /// Adds a `nogood` that is all placed, its first member on a higher level than any other. Jumps
    /// back to where the others rule that one out, and propagates.
    pub fn learn(&mut self, mut nogood: Nogood) -> Result<(), Cause> {
        let members = &mut nogood.members;
        let level_at = |index: &usize| self.levels[usize::from(members[*index])];
        let (first, mut cause) = (members[0], Cause::None);
        if let Some(latest) = (1..members.len()).max_by_key(level_at) {
            self.backjump(level_at(&latest).into());
            members.swap(1, latest);
            cause = Cause::Nogood(self.watch(nogood));
        } else {
            self.backjump(0);
        }
        self.rule_out(first, cause);
        self.propagate()
    }

    /// Goes back to the root, and drops the longer half of the learned nogoods.
    pub fn forget(&mut self) {
        self.backjump(0);
        self.causes.fill(Cause::None);
        self.watches.iter_mut().for_each(Vec::clear);
        let mut nogoods = std::mem::take(&mut self.nogoods);
        nogoods.sort_by_key(|nogood| (!nogood.permanent, nogood.members.len()));
        let learned = nogoods.iter().filter(|nogood| !nogood.permanent).count();
        nogoods.truncate(nogoods.len() - learned / 2);
        for mut nogood in nogoods {
            let status = |member: &Candidate| self.status[usize::from(*member)];
            if nogood.members.iter().all(|member| status(member) != Status::RuledOut) {
                nogood.members.retain(|member| status(member) == Status::Open);
                self.watch(nogood);
            }
        }
    }

    fn watch(&mut self, nogood: Nogood) -> u32 {
        let (index, members) = (self.nogoods.len() as u32, &nogood.members);
        for (watched, blocker) in [(members[0], members[1]), (members[1], members[0])] {
            self.watches[usize::from(watched)].push(Watch { nogood: index, blocker });
        }
        self.nogoods.push(nogood);
        index
    }

    /// Places the last member of each constraint that has only one, until the first conflict.
    fn propagate(&mut self) -> Result<(), Cause> {
        let mut next = 0;
        while next < self.agenda.queued && self.agenda.conflict.is_none() {
            let constraint = self.agenda.queue[next];
            next += 1;
            let mask = self.agenda.masks[usize::from(constraint)];
            if mask != MET {
                let last = self.problem.members(constraint)[mask.trailing_zeros() as usize];
                self.place(last, Cause::Constraint(constraint));
            }
        }
        self.agenda.queued = 0;
        self.agenda.conflict.take().map_or(Ok(()), Err)
    }

    fn place(&mut self, candidate: Candidate, cause: Cause) {
        let index = usize::from(candidate);
        (self.status[index], self.causes[index]) = (Status::Placed, cause);
        self.levels[index] = self.level() as u16;
        self.trail.push(candidate);
        for (constraint, position) in self.problem.constraints_of[index] {
            let mask = std::mem::replace(&mut self.agenda.masks[usize::from(constraint)], MET);
            for rival in bits(mask & !(1 << position)) {
                self.rule_out(self.problem.members(constraint)[rival], Cause::Rival(candidate));
            }
        }
        if self.agenda.conflict.is_none() {
            let mut watches = std::mem::take(&mut self.watches[index]);
            watches.retain_mut(|watch| self.visit(watch, candidate));
            self.watches[index] = watches;
        }
    }

    #[inline(always)]
    fn rule_out(&mut self, candidate: Candidate, cause: Cause) {
        let index = usize::from(candidate);
        (self.status[index], self.causes[index]) = (Status::RuledOut, cause);
        self.agenda.remove(self.problem.constraints_of[index]);
    }

    /// Updates a nogood whose watched member is now `placed`. Returns whether the watch stays.
    #[inline(always)]
    fn visit(&mut self, watch: &mut Watch, placed: Candidate) -> bool {
        let status = |member: Candidate| self.status[usize::from(member)];
        if status(watch.blocker) == Status::RuledOut {
            return true;
        }
        let (watched, rest) = self.nogoods[watch.nogood as usize].members.split_at_mut(2);
        let other = watched[0] ^ watched[1] ^ placed;
        watch.blocker = other;
        if status(other) == Status::RuledOut {
            return true;
        }
        watched.copy_from_slice(&[other, placed]);
        match rest.iter_mut().find(|member| status(**member) != Status::Placed) {
            Some(member) if status(*member) == Status::RuledOut => watch.blocker = *member,
            Some(member) => {
                std::mem::swap(member, &mut watched[1]);
                self.watches[usize::from(watched[1])].push(*watch);
                return false;
            }
            None if status(other) == Status::Open => {
                self.rule_out(other, Cause::Nogood(watch.nogood))
            }
            None => self.agenda.conflict = Some(Cause::Nogood(watch.nogood)),
        }
        true
    }
}
