//! Nesting: when a dynamic chain runs out of singles, other techniques extend it.

use std::array::from_fn;
use std::collections::HashMap;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::best::ChainStep;
use super::claim::Claim;
use super::links::{Links, Mode};
use super::trace::{Lemma, Reason, Remaining, Trace};
use super::{Context, Method, NestedRules, Prover};
use crate::Expired;
use crate::rate::Nesting;
use crate::rate::deduction::{Deduction, Removals};
use crate::rate::geometry::{ALL, Candidate, Group, Nine};
use crate::rate::marks::{Blanks, Options, Scope};
use crate::rate::patterns::lock::Lock;
use crate::rate::patterns::{fish, intersections, subsets};

/// The positions whose findings are remembered at a time: those of a few steps, in a few megabytes.
const REMEMBERED: usize = 14_000;

/// What holds in one position.
struct Findings {
    /// The cases of the first pattern that has any.
    locks: Vec<Lock>,
    /// The steps of each method that has been tried.
    chains: Vec<(Method, Vec<ChainStep>)>,
}

/// Follows assumptions, with a prover of its own for nested chains.
#[derive(Default)]
pub struct Lemmas {
    prover: Option<Box<Prover>>,
    /// Positions by the digits of their cells. Other assumptions, other levels of
    /// nesting and later steps come upon many of them again.
    known: HashMap<[Nine; 81], Findings>,
    /// The blanks for which `known` holds.
    blanks: Blanks,
}

impl Lemmas {
    /// Fills `trace` with the consequences of `assumption`.
    #[inline]
    pub fn follow(
        &mut self,
        trace: &mut Trace,
        assumption: Claim,
        links: &Links,
        rules: NestedRules,
        context: Context,
    ) -> Result<(), Expired> {
        let mut left = Remaining::new(links);
        trace.assume(assumption);
        while trace.propagate(links, Mode::Mixed, &mut left).is_continue()
            && rules.nesting != Nesting::None
            && self.apply_nested(trace, &links.options, &left.position(), rules, context)?
        {}
        Ok(())
    }

    /// Adds every step of the first technique that has any in the position `now`.
    fn apply_nested(
        &mut self,
        trace: &mut Trace,
        start: &Options,
        now: &Options,
        rules: NestedRules,
        context: Context,
    ) -> Result<bool, Expired> {
        context.deadline.check()?;
        if self.blanks != *context.blanks || self.known.len() >= REMEMBERED {
            self.known.clear();
            self.blanks.clone_from(context.blanks);
        }
        let before = trace.nodes().len();
        let known = self.known.entry(from_fn(|cell| now.digits(cell)));
        let Findings { locks, chains } = known
            .or_insert_with(|| Findings { locks: locks(trace, now, context), chains: Vec::new() });
        for lock in locks {
            let gone = lock.groups.iter().map(|&group| (group, start[group] & !lock.positions));
            add_lemma(trace, now, &lock.deduction, gone, (0, 0));
        }
        if trace.nodes().len() > before {
            return Ok(true);
        }

        let methods: &[Method] = match rules.nesting {
            Nesting::None | Nesting::Patterns => &[],
            Nesting::Chains => &[Method::Linear],
            Nesting::MultipleChains => &[Method::Linear, Method::Multiple],
            Nesting::DynamicChains => &[Method::Dynamic(NestedRules::new(rules.inner))],
        };
        for &method in methods {
            if chains.iter().all(|(known, _)| *known != method) {
                let prover = self.prover.get_or_insert_default();
                prover.best.want_all();
                prover.search(method, now, Context { solution: None, digits: ALL, ..context })?;
                chains.push((method, prover.best.drain().collect()));
            }
            for step in
                chains.iter().filter(|(tried, _)| *tried == method).flat_map(|(_, steps)| steps)
            {
                let gone = step.groups.iter().map(|&group| (group, start[group] & !now[group]));
                add_lemma(trace, now, &step.deduction, gone, (step.score.length, step.fingerprint));
            }
            if trace.nodes().len() > before {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Every case of the first pattern that has any in the position `now`. There was none before the
/// assumption, so only what `trace` has changed is scanned.
fn locks(trace: &Trace, now: &Options, context: Context) -> Vec<Lock> {
    let (blanks, explain) = (context.blanks, context.explain);
    let (mut scope, mut locks) = (Scope::default(), Vec::new());
    trace.nodes().iter().for_each(|node| scope.touch(node.claim.candidate));
    for pattern in 0..4 {
        let keep = |lock| {
            locks.push(lock);
            ControlFlow::Continue(())
        };
        let _ = match pattern {
            0 => intersections::each_lock(now, scope, explain, keep),
            1 => subsets::each_hidden::<2>(now, blanks, scope, explain, keep),
            2 => subsets::each_naked::<2>(now, blanks, scope, explain, keep),
            _ => fish::each_lock::<2>(now, blanks, scope, explain, keep),
        };
        if !locks.is_empty() {
            break;
        }
    }
    locks
}

/// Adds what `deduction` removes to `trace`, with the candidates that are `gone` as premises.
fn add_lemma(
    trace: &mut Trace,
    now: &Options,
    deduction: &Deduction,
    gone: impl Iterator<Item = (Group, Nine)>,
    (length, fingerprint): (u32, u64),
) {
    let mut removed = deduction.removed.clone();
    if let Some(placed) = deduction.placed {
        removed.extend(now.members(Group::cell(placed.cell())).filter(|&other| other != placed));
    }
    if removed.iter().all(|&candidate| trace.place(Claim::off(candidate)).is_some()) {
        return;
    }
    let gone = gone.flat_map(|(group, positions)| group.members(positions));
    let premises: SmallVec<_, _> =
        gone.filter_map(|candidate| trace.place(Claim::off(candidate))).collect();
    let Some(&parent) = premises.iter().max() else { return };

    let reason = Reason::Lemma(trace.lemmas.len() as u16);
    let words =
        deduction.note.as_ref().map(|note| format!("{}: {}", deduction.technique, note.reason));
    trace.lemmas.push(Lemma { premises, length, fingerprint, words: words.unwrap_or_default() });
    for candidate in in_reference_order(&removed) {
        trace.add(Claim::off(candidate), reason, parent);
    }
}

/// The order of a lemma's removals decides which consequences are drawn first, and so the length
/// of the chain. The reference takes them out of a hash table of cells: by cell number modulo the
/// table's size, then as they went in, and by digit within a cell.
fn in_reference_order(removed: &[Candidate]) -> Removals {
    let entry = |cell| removed.iter().position(|candidate| candidate.cell() == cell);
    let cells = removed.iter().enumerate().filter(|&(i, c)| entry(c.cell()) == Some(i)).count();
    let buckets = (cells * 4).div_ceil(3).next_power_of_two().max(16);
    let mut ordered = Removals::from(removed);
    ordered.sort_unstable_by_key(|c| (c.cell() % buckets, entry(c.cell()), c.digit()));
    ordered
}
