//! Forcing chains, which end in the opposite of their assumption, and cycles, which end in it.

use smallvec::SmallVec;

use super::best::{ChainStep, Rank, Score, Slot};
use super::claim::Claim;
use super::links::Mode;
use super::proof::{Form, Proof};
use super::reach::Lanes;
use super::trace::{Place, ROOT};
use super::{Context, Prover, screen, wording};
use crate::rate::Technique;
use crate::rate::deduction::{Deduction, Explain, Removals};
use crate::rate::geometry::{Candidate, Cells, PEERS, each_cell};
use crate::rate::marks::Options;

impl Mode {
    /// The rating of its shortest cycles.
    fn cycle_base(self) -> f64 {
        if self == Mode::Mixed { 7.0 } else { 6.5 }
    }

    /// The rating of its shortest forcing chains, if it has any.
    fn chain_base(self) -> Option<f64> {
        match self {
            Mode::X => Some(6.6),
            Mode::Y => None,
            Mode::Mixed => Some(7.0),
        }
    }
}

impl Prover {
    pub(super) fn linear(&mut self, options: &Options, context: Context) {
        let sources = &screen::refuted(options, &context.sources(options));
        if sources.is_empty() {
            return;
        }
        self.links.load_linear(options, sources);
        for mode in [Mode::X, Mode::Y, Mode::Mixed] {
            if self.best.longest(mode.cycle_base()) > 0 {
                self.linear_in(mode, sources, context);
            }
        }
    }

    /// Every step here removes some candidate that refutes itself by a chain of the same `mode`,
    /// with at most two more claims. `reach` finds those candidates, and only they, their
    /// partners and the cycles that they reach are traced.
    fn linear_in(&mut self, mode: Mode, sources: &[Candidate], context: Context) {
        self.reach.load(&self.links, mode);
        let mut cycle_starts = Vec::new();
        for sources in sources.chunks(Lanes::COUNT) {
            self.reach.start(&self.links, mode, sources);
            let mut refuted = Lanes::NONE;
            let mut tried = [false; Candidate::COUNT];
            for cycle_length in (2..).step_by(2) {
                if cycle_length > self.best.longest(mode.cycle_base()) {
                    break;
                }
                let Some(so_far) = self.reach.advance() else { break };
                for source in (so_far & !refuted).iter().map(|lane| sources[lane]) {
                    let shortest = cycle_length + 2;
                    self.refute(Claim::on(source), mode, shortest, context.explain);
                    // Assuming a candidate false starts by making a partner true, which then fails.
                    let partners: SmallVec<_, 4> = self.links.strong(source, mode).collect();
                    for (partner, _) in partners {
                        if context.allows(partner, true) && !tried[partner.index()] {
                            tried[partner.index()] = true;
                            self.refute(Claim::off(partner), mode, shortest, context.explain);
                        }
                    }
                }
                refuted = so_far;
            }
            // Assuming a candidate that a cycle removes makes its members both true and false.
            let true_and_false =
                self.reach.true_and_false().filter(|&(_, lanes)| lanes & refuted != Lanes::NONE);
            cycle_starts.extend(true_and_false.map(|(candidate, _)| candidate));
        }
        cycle_starts.sort_unstable();
        cycle_starts.dedup();
        let rounds = self.best.longest(mode.cycle_base()) / 2;
        for source in self.reach.on_cycles(&self.links, mode, &cycle_starts, rounds) {
            self.cycles(source, mode, context.explain);
        }
    }

    /// Submits the shortest chain from `assumption` to its opposite, which has at least `shortest`
    /// claims.
    fn refute(&mut self, assumption: Claim, mode: Mode, shortest: u32, explain: Explain) {
        let Some(base) = mode.chain_base() else { return };
        let (start, conclusion) = (&self.links.options, assumption.opposite());
        let order = [if assumption.holds { 1 } else { 2 }, 0, 0];
        let rank = Rank { kind: mode as u8, source: assumption.candidate, order };
        if Score::new(base, shortest, rank) >= *self.best.bound(self.best.slot(conclusion, start)) {
            return;
        }
        let longest = if assumption.holds { shortest } else { self.best.longest(base) };
        self.scratch.assume(assumption);
        self.scratch.walk(&self.links, mode, longest, Some(conclusion));
        let Some(end) = self.scratch.place(conclusion) else { return };
        let length = self.scratch.node(end).depth.into();
        let technique = match (mode, length) {
            (Mode::X, 6) => Technique::TurbotFish,
            (Mode::X, _) => Technique::XChain,
            _ => Technique::ForcingChain,
        };
        let proof =
            Proof { start, form: Form::Refutation, branches: &[(&self.scratch, end)], conclusion };
        proof.submit(&mut self.best, technique, Score::new(base, length, rank), explain);
    }

    /// Submits each cycle that is a shortest chain from `source` to a partner's neighbour.
    fn cycles(&mut self, source: Candidate, mode: Mode, explain: Explain) {
        let longest = self.best.longest(mode.cycle_base());
        self.scratch.assume(Claim::on(source));
        self.scratch.walk(&self.links, mode, longest.saturating_sub(1), None);
        let (links, trace) = (&self.links, &self.scratch);
        let mut partners: SmallVec<_, 4> = links.strong(source, mode).map(|link| link.0).collect();
        partners.dedup();
        for partner in partners {
            for &next in links.weak(partner, mode) {
                let Some(end) = trace.place(Claim::on(next)).filter(|&end| end != ROOT) else {
                    continue;
                };
                let order = links.weak(next, mode).iter().take_while(|&&c| c != partner).count();
                let rank = Rank { kind: mode as u8, source, order: [0, end, order as u16] };
                let score =
                    Score::new(mode.cycle_base(), u32::from(trace.node(end).depth) + 1, rank);
                if score >= *self.best.bound(Slot::UNSHARED) {
                    continue;
                }
                let parent = |&place: &Place| (place != ROOT).then(|| trace.node(place).parent);
                let way_back = std::iter::successors(Some(end), parent);
                let mut cycle: Cycle = way_back.map(|place| trace.node(place).claim).collect();
                if cycle.contains(&Claim::off(partner)) {
                    continue;
                }
                cycle.reverse();
                cycle.push(Claim::off(partner));
                if let Some(step) = self.close(&cycle, mode, score, explain) {
                    let slot = match step.deduction.removed[..] {
                        [only] => self.best.slot(Claim::off(only), &links.options),
                        _ => Slot::UNSHARED,
                    };
                    if score < *self.best.bound(slot) {
                        self.best.keep(slot, step);
                    }
                }
            }
        }
    }

    /// The step that `cycle` gives. Its true claims all hold, or else its false ones all fail, so a
    /// cell outside it loses any digit that it sees among both.
    fn close(
        &self,
        cycle: &[Claim],
        mode: Mode,
        score: Score,
        explain: Explain,
    ) -> Option<ChainStep> {
        let cells: Cells = cycle.iter().fold(0, |cells, claim| cells | 1 << claim.candidate.cell());
        let mut sees_false = [0; 9];
        for claim in cycle.iter().filter(|claim| !claim.holds) {
            sees_false[claim.candidate.digit()] |= PEERS[claim.candidate.cell()];
        }
        // Backwards from the start, which is the order in which the reference lists removals.
        let backwards = || cycle[..1].iter().chain(cycle[1..].iter().rev());
        let mut removed = Removals::new();
        for Claim { candidate, .. } in backwards().step_by(2) {
            let digit = candidate.digit();
            let targets = sees_false[digit] & PEERS[candidate.cell()] & !cells;
            sees_false[digit] &= !targets;
            let holds_digit = |&cell: &usize| self.links.options.digits(cell) >> digit & 1 != 0;
            removed.extend(
                each_cell(targets).filter(holds_digit).map(|cell| Candidate::new(cell, digit)),
            );
        }
        let technique = match mode {
            Mode::X if cells.count_ones() == 4 => Technique::GeneralizedXWing,
            Mode::X => Technique::XCycle,
            Mode::Y => Technique::YCycle,
            Mode::Mixed => Technique::Cycle,
        };
        let deduction = Deduction::removing(technique, score.weight, removed)?;
        let deduction =
            deduction.because(explain, || wording::cycle(&self.links, mode, cycle, cells));
        let mut step = ChainStep::new(score, deduction);
        if self.best.nested {
            backwards().for_each(|claim| step.hash_in(claim.index()));
            let links = cycle.iter().zip(cycle.iter().cycle().skip(1));
            step.groups.extend(links.filter_map(|(&from, &to)| self.links.between(from, to, mode)));
        }
        Some(step)
    }
}

/// A ring of claims, true and false in turn, each of which follows from the one before.
type Cycle = SmallVec<Claim, 16>;
