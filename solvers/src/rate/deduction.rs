//! What a technique finds.

use smallvec::SmallVec;

use super::Technique;
use super::geometry::{Candidate, Cells};
use crate::{Cell, Digit};

/// Candidates to remove.
pub type Removals = SmallVec<Candidate, 12>;

/// One step, as the techniques report it.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub technique: Technique,
    /// The step's rating. The reference adds tenths in floating point and compares the sums, so
    /// that 6.6 + 0.1 is easier than 6.5 + 0.2. Weights are summed likewise, to break ties alike.
    pub weight: f64,
    pub placed: Option<Candidate>,
    pub removed: Removals,
    pub note: Option<Box<Note>>,
}

impl Deduction {
    /// A step that fills a cell.
    #[inline]
    pub fn placing(technique: Technique, weight: f64, candidate: Candidate) -> Deduction {
        let removed = Removals::new();
        Deduction { technique, weight, placed: Some(candidate), removed, note: None }
    }

    /// A step that removes candidates, unless there are none.
    #[inline]
    pub fn removing(
        technique: Technique,
        weight: f64,
        candidates: impl IntoIterator<Item = Candidate>,
    ) -> Option<Deduction> {
        let removed: Removals = candidates.into_iter().collect();
        let deduction = Deduction { technique, weight, placed: None, removed, note: None };
        (!deduction.removed.is_empty()).then_some(deduction)
    }

    /// Adds the reason, and calls `note` only if steps are being explained.
    #[inline]
    pub fn because(mut self, explain: Explain, note: impl FnOnce() -> Note) -> Deduction {
        if explain == Explain::Yes {
            self.note = Some(Box::new(note()));
        }
        self
    }
}

/// Whether steps are put into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Explain {
    No,
    Yes,
}

/// Why a step holds.
#[derive(Clone, Debug, Default)]
pub struct Note {
    /// The cells of the pattern.
    pub cells: Cells,
    /// Whole sentences, without the conclusion.
    pub reason: String,
    pub chains: Vec<Chain>,
}

impl Note {
    /// The note of a step without chains.
    pub fn new(cells: Cells, reason: String) -> Note {
        Note { cells, reason, chains: Vec::new() }
    }
}

/// An assumption and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// The assumption first; every other inference comes after those that it rests on.
    pub inferences: Vec<Inference>,
}

/// A claim within a [`Chain`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    /// The cell that it is about.
    pub cell: Cell,
    /// The digit that it is about.
    pub digit: Digit,
    /// Whether the cell holds the digit, or cannot.
    pub holds: bool,
    /// The positions in the chain of the inferences that it rests on; none for the assumption.
    pub because: Vec<usize>,
}
