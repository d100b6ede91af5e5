//! A backtracking search that can pause, and give part of its tree away.

use std::mem;

use super::shared_tally::SharedTally;
use crate::grid::{Blank, PartialGrid};
use crate::solve::{Goal, Report, SetupClock, Stop};
use crate::{Deadline, Digit, DigitSet, Puzzle};

/// The nodes between pauses. A node takes nanoseconds and waking a thread microseconds, so sharing
/// work any more often would cost more than it brings.
const NODES_PER_PAUSE: u64 = 1024;

/// A subtree of the search, and how far one thread has got through it.
pub(super) struct Branch<'a> {
    partial: Box<PartialGrid>,
    /// The cells to fill. `stack[i]` has the digit in `blanks[i]`, and those still to try there.
    blanks: &'a [Blank],
    stack: Vec<(Digit, DigitSet)>,
    /// The digits to try in the first cell beyond the stack.
    untried: DigitSet,
    /// Whether the next digit is a guess because other branches hold its alternatives.
    is_guess: bool,
}

impl<'a> Branch<'a> {
    /// Gives `explore` the whole tree of `puzzle` as one branch, and reports what it found.
    pub(super) fn search(
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
        explore: impl FnOnce(Branch, &SharedTally) -> Result<(), Stop>,
    ) -> Report {
        let mut setup = SetupClock::start();
        let report = SharedTally::run(goal, deadline, |tally| {
            let Some(partial) = PartialGrid::new(puzzle) else { return Ok(()) };
            let blanks = partial.blanks();
            let Some(&first) = blanks.first() else { return tally.solution(puzzle.givens()) };
            let untried = partial.candidates(first);
            setup.stop();
            explore(Branch::new(Box::new(partial), &blanks, untried, false), tally)
        });
        Report { setup: setup.read(), ..report }
    }

    fn new(
        partial: Box<PartialGrid>,
        blanks: &'a [Blank],
        untried: DigitSet,
        is_guess: bool,
    ) -> Self {
        Branch { partial, blanks, stack: Vec::with_capacity(blanks.len()), untried, is_guess }
    }

    /// Searches up to [`NODES_PER_PAUSE`] nodes, and says whether there may be more.
    pub(super) fn advance(&mut self, tally: &SharedTally) -> Result<bool, Stop> {
        tally.check()?;
        let (partial, blanks) = (&mut *self.partial, self.blanks);
        let (mut stack, mut untried) = (mem::take(&mut self.stack), self.untried);
        let (mut nodes, mut guesses) = (0, u64::from(mem::take(&mut self.is_guess)));

        let unfinished = 'nodes: loop {
            if nodes == NODES_PER_PAUSE {
                break Ok(true);
            }
            // Go back: undo choices until one has a digit left to try.
            let digit = loop {
                if let Some(digit) = untried.pop() {
                    break digit;
                }
                let Some((placed, others)) = stack.pop() else { break 'nodes Ok(false) };
                partial.erase(blanks[stack.len()], placed);
                untried = others;
            };
            nodes += 1;
            guesses += u64::from(!untried.is_empty());
            partial.place(blanks[stack.len()], digit);
            stack.push((digit, untried));

            // Go down: open the next cell. A full grid has none, and so nothing to try.
            untried = match blanks.get(stack.len()) {
                Some(&blank) => partial.candidates(blank),
                None => match tally.solution(partial.grid()) {
                    Ok(()) => DigitSet::EMPTY,
                    Err(stop) => break Err(stop),
                },
            };
        };
        (self.stack, self.untried) = (stack, untried);
        tally.add_work(nodes, guesses);
        unfinished
    }

    /// Gives away the untried digits of the earliest cell that has any, as a branch each.
    ///
    /// Those are the largest untried subtrees. Backtracking would come to them in the order given,
    /// after all that this branch keeps.
    pub(super) fn split(&mut self) -> Vec<Branch<'a>> {
        let Some(depth) = self.stack.iter().position(|(_, untried)| !untried.is_empty()) else {
            return Vec::new();
        };
        let digits = mem::take(&mut self.stack[depth].1);
        let blanks = &self.blanks[depth..];
        let mut partial = self.partial.clone();
        for (&blank, &(placed, _)) in blanks.iter().zip(&self.stack[depth..]) {
            partial.erase(blank, placed);
        }
        let branch = |(index, digit)| {
            Branch::new(partial.clone(), blanks, DigitSet::only(digit), index + 1 < digits.len())
        };
        digits.iter().enumerate().map(branch).collect()
    }
}
