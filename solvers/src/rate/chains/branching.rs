//! Arguments of several branches: Nishio, cell and region chains, and dynamic chains.

use smallvec::SmallVec;

use super::best::{BestSteps, Rank, Score, Slot};
use super::claim::Claim;
use super::links::Mode;
use super::proof::{Branch, Form, Proof};
use super::trace::{ROOT, Remaining, Trace};
use super::{Context, Method, NestedRules, Prover, screen};
use crate::Expired;
use crate::rate::deduction::Explain;
use crate::rate::geometry::{Candidate, Group, first, size};
use crate::rate::marks::Options;
use crate::rate::{Argument, Technique};

impl Prover {
    pub(super) fn nishio(&mut self, options: &Options, context: Context) {
        self.links.load(options);
        let mut proofs = Proofs::new(Method::Nishio, options, &mut self.best, context);
        for &candidate in
            self.links.candidates.iter().filter(|c| context.digits >> c.digit() & 1 != 0)
        {
            for holds in
                [true, false].into_iter().filter(|&holds| context.allows(candidate, !holds))
            {
                self.scratch.assume(Claim { candidate, holds });
                let _ =
                    self.scratch.propagate(&self.links, Mode::X, &mut Remaining::new(&self.links));
                proofs.contradiction(&self.scratch);
            }
        }
    }

    /// If every candidate of a group rules out some other, then that other rules out the whole
    /// group. `screen` finds those groups, and only they are traced.
    pub(super) fn multiple(&mut self, options: &Options, context: Context) {
        let emptied = screen::emptied(options, &context.sources(options));
        if emptied.is_empty() {
            return;
        }
        self.links.load(options);
        let links = &self.links;
        self.traces.resize_with(Candidate::COUNT, Trace::default);
        let mut proofs = Proofs::new(Method::Multiple, options, &mut self.best, context);
        let mut is_traced = [false; Candidate::COUNT];
        for group in emptied {
            // The reference skips a group whose first cell has only two candidates.
            if size(options.digits(group.member(first(options[group])).cell())) == 2 {
                continue;
            }
            for candidate in options.members(group) {
                if !std::mem::replace(&mut is_traced[candidate.index()], true) {
                    let trace = &mut self.traces[candidate.index()];
                    trace.assume(Claim::on(candidate));
                    trace.walk(links, Mode::Mixed, proofs.best.bound(Slot::UNSHARED).length, None);
                }
            }
            proofs.cases(group, &self.traces);
        }
    }

    pub(super) fn dynamic(
        &mut self,
        nested: NestedRules,
        options: &Options,
        context: Context,
    ) -> Result<(), Expired> {
        self.links.load(options);
        let links = &self.links;
        self.traces.resize_with(Candidate::COUNT, Trace::default);
        let mut proofs = Proofs::new(Method::Dynamic(nested), options, &mut self.best, context);
        context.deadline.check()?;
        for &candidate in &links.candidates {
            let (on, off) = (&mut self.traces[candidate.index()], &mut self.scratch);
            self.lemmas.follow(on, Claim::on(candidate), links, nested, context)?;
            proofs.contradiction(on);
            // In a cell of two candidates, the dilemma is the same as the cell's cases.
            let has_dilemma = size(options.digits(candidate.cell())) > 2;
            if has_dilemma || context.allows(candidate, true) {
                self.lemmas.follow(off, Claim::off(candidate), links, nested, context)?;
                proofs.contradiction(off);
            }
            if has_dilemma {
                proofs.agreements(Form::Dilemma, &[on, off]);
            }
        }
        open_groups(options).for_each(|group| proofs.cases(group, &self.traces));
        Ok(())
    }
}

fn open_groups(options: &Options) -> impl Iterator<Item = Group> {
    (0..Group::COUNT).map(Group::new).filter(|&group| options[group] != 0)
}

/// Draws conclusions from traces.
struct Proofs<'a> {
    method: Method,
    start: &'a Options,
    best: &'a mut BestSteps,
    explain: Explain,
}

impl<'a> Proofs<'a> {
    fn new(method: Method, start: &'a Options, best: &'a mut BestSteps, context: Context) -> Self {
        Proofs { method, start, best, explain: context.explain }
    }

    /// Submits the opposite of the assumption, if `trace` has a clash.
    fn contradiction(&mut self, trace: &Trace) {
        if let Some(ends) = trace.clash {
            let conclusion = trace.node(ROOT).claim.opposite();
            self.submit(Form::Contradiction, &ends.map(|end| (trace, end)), conclusion);
        }
    }

    /// Submits whatever follows from every candidate of `group`.
    fn cases(&mut self, group: Group, traces: &[Trace]) {
        let traces = self.start.members(group).map(|candidate| &traces[candidate.index()]);
        self.agreements(Form::Cases(group), &traces.collect::<SmallVec<_, 9>>());
    }

    /// Submits each claim that all `traces` share.
    fn agreements(&mut self, form: Form, traces: &[&Trace]) {
        let Some(shortest) = traces.iter().min_by_key(|trace| trace.nodes().len()) else { return };
        for node in shortest.nodes() {
            if traces.iter().fold(true, |all, trace| all & trace.place(node.claim).is_some()) {
                let ends =
                    traces.iter().filter_map(|&trace| Some((trace, trace.place(node.claim)?)));
                self.submit(form, &ends.collect::<SmallVec<_, 9>>(), node.claim);
            }
        }
    }

    fn submit(&mut self, form: Form, branches: &[Branch], conclusion: Claim) {
        let proof = Proof { start: self.start, form, branches, conclusion };
        let bound = self.best.bound(self.best.slot(conclusion, self.start));
        let Some(length) = proof.length(bound.length) else { return };

        let (trace, end) = branches[0];
        let source = trace.node(ROOT).claim;
        let (argument, order) = match form {
            Form::Dilemma => (Argument::Double, [0, (!conclusion.holds).into(), end]),
            Form::Cases(group) => {
                let slot =
                    source.candidate.groups().iter().take_while(|own| own.0 != group).count();
                let argument = if slot == 0 { Argument::Cell } else { Argument::Region };
                (argument, [slot as u16, (!conclusion.holds).into(), end])
            }
            _ => (Argument::Contradiction, [(!source.holds).into(), 0, 0]),
        };
        let technique = match (self.method, argument) {
            (Method::Dynamic(nested), _) => Technique::Dynamic(argument, nested.nesting),
            (_, Argument::Cell) => Technique::CellChains,
            (_, Argument::Region) => Technique::RegionChains,
            _ => Technique::Nishio,
        };
        let rank = Rank { kind: argument as u8, source: source.candidate, order };
        let score = Score::new(self.method.base(), length, rank);
        proof.submit(self.best, technique, score, self.explain);
    }
}
