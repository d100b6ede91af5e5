//! Chains: assume that a candidate is true, or false, and follow the consequences.
//!
//! Two rules drive every chain. A true candidate makes the others in its four groups false (a
//! *weak* link), and a false one makes true the only other candidate in a group (a *strong* link).
//! A chain's length is the number of claims that its conclusion rests on, and the shortest wins.
//!
//! That length counts the claims of all branches, including nested chains. It adds 0.1 to the
//! rating for each of the thresholds 6, 8, 10, 14, 18, 26, 34, 50, … that it exceeds.

mod best;
mod branching;
mod claim;
mod lemmas;
mod linear;
mod links;
mod proof;
mod reach;
mod screen;
mod trace;
mod wording;

use best::BestSteps;
use lemmas::Lemmas;
use links::Links;
use reach::Reach;
use trace::Trace;

use super::deduction::{Deduction, Explain};
use super::geometry::{Candidate, Nine};
use super::marks::{Blanks, Options};
use super::{Nesting, Ser};
use crate::{Deadline, Expired};

/// A family of chains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// One chain that returns to its start: cycles and forcing chains.
    Linear,
    /// A contradiction within one digit.
    Nishio,
    /// A linear chain from each candidate of a group, all with the same end.
    Multiple,
    /// Chains in which a candidate, once false, no longer counts in its groups.
    Dynamic(NestedRules),
}

/// What a dynamic chain may use when it runs out of singles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NestedRules {
    nesting: Nesting,
    /// What the nested chains may use in turn, if they are dynamic.
    inner: Nesting,
}

impl NestedRules {
    pub const fn new(nesting: Nesting) -> NestedRules {
        NestedRules { nesting, inner: Nesting::None }
    }

    /// Dynamic chains that themselves use `inner`.
    pub const fn dynamic(inner: Nesting) -> NestedRules {
        NestedRules { nesting: Nesting::DynamicChains, inner }
    }
}

impl Method {
    /// The rating of the family's shortest chains.
    pub const fn base(self) -> f64 {
        match self {
            Method::Linear => 6.5,
            Method::Nishio => 7.5,
            Method::Multiple => 8.0,
            Method::Dynamic(nested) => 8.5 + 0.5 * nested.nesting as u8 as f64,
        }
    }
}

/// What a search knows besides the candidates.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub blanks: &'a Blanks,
    /// The solution, unless the search is nested in an assumption. It only saves trying to
    /// prove what is false, and never changes what is found.
    pub solution: Option<&'a [u8]>,
    /// The digits that have changed since this method last found nothing.
    pub digits: Nine,
    pub deadline: &'a Deadline,
    pub explain: Explain,
}

impl Context<'_> {
    /// Whether `candidate` may turn out to have this `truth`.
    #[inline]
    fn allows(&self, candidate: Candidate, truth: bool) -> bool {
        self.solution.is_none_or(|solution| {
            (usize::from(solution[candidate.cell()]) == candidate.digit() + 1) == truth
        })
    }

    /// The candidates of `options` that may turn out to be false.
    fn sources(&self, options: &Options) -> Vec<Candidate> {
        let mut sources = options.candidates();
        if self.solution.is_some() {
            sources.retain(|&source| self.allows(source, false));
        }
        sources
    }
}

/// Searches for chains, and reuses its buffers from one search to the next.
#[derive(Default)]
pub struct Prover {
    links: Links,
    reach: Reach,
    /// What follows from each candidate being true.
    traces: Vec<Trace>,
    /// For traces that are needed only briefly.
    scratch: Trace,
    lemmas: Lemmas,
    best: BestSteps,
}

impl Prover {
    /// The easiest step that `method` gives, among those rated at most `cap`.
    pub fn easiest(
        &mut self,
        method: Method,
        options: &Options,
        cap: Option<Ser>,
        context: Context,
    ) -> Result<Option<Deduction>, Expired> {
        self.best.want_best(cap);
        self.search(method, options, context)?;
        Ok(self.best.drain().next().map(|step| step.deduction))
    }

    fn search(
        &mut self,
        method: Method,
        options: &Options,
        context: Context,
    ) -> Result<(), Expired> {
        match method {
            Method::Linear => self.linear(options, context),
            Method::Nishio => self.nishio(options, context),
            Method::Multiple => self.multiple(options, context),
            Method::Dynamic(nested) => self.dynamic(nested, options, context)?,
        }
        Ok(())
    }
}
