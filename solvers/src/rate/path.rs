//! Solving a puzzle by the easiest step each time.

use super::chains::{Context, Prover};
use super::deduction::{Deduction, Explain};
use super::geometry::Candidate;
use super::marks::{Marks, Scope};
use super::patterns::singles;
use super::rules::{Finder, RULES};
use super::{RateError, Rating, Ser, Step, Technique};
use crate::solve::{Goal, Outcome, Report, Simd, Solver};
use crate::{Deadline, Feature, Grid, Puzzle};

/// Where a path begins: the pencil marks of a 9×9 puzzle, and its only solution.
pub struct Start {
    marks: Marks,
    pub solution: Grid,
}

impl Start {
    /// The stated eliminations are made before any step is looked for. The techniques that assume
    /// uniqueness build their second solution from the candidates that are left, so it never uses
    /// one that the puzzle rules out.
    pub fn new(puzzle: &Puzzle, deadline: &Deadline) -> Result<Start, RateError> {
        puzzle.require_features(&[Feature::PencilMarks])?;
        let givens = puzzle.givens().as_9x9().ok_or(RateError::NotClassic(puzzle.shape()))?;
        let solution = only_solution(Simd.search(puzzle, Goal::Uniqueness, deadline)?)?;
        let mut marks = Marks::new(givens);
        for (cell, digit) in puzzle.eliminations() {
            marks.remove(Candidate::new(cell.index(), digit.index()));
        }
        Ok(Start { marks, solution })
    }
}

/// Rates a puzzle, or gives `None` once ER exceeds `cap`. Adds each step to `steps`, if given.
pub fn follow(
    start: Start,
    cap: Ser,
    deadline: &Deadline,
    mut steps: Option<&mut Vec<Step>>,
) -> Result<Option<Rating>, RateError> {
    let explain = if steps.is_some() { Explain::Yes } else { Explain::No };
    let mut finder = StepFinder::new(start, cap, deadline, explain);

    let (mut hardest, mut technique) = (0.0, Technique::AlreadySolved);
    let (mut er, mut ep, mut ed) = (Ser::ZERO, None, None);
    while !finder.marks.is_full() {
        let Some(deduction) = finder.easiest_step(er)? else { return Ok(None) };
        if deduction.weight > hardest {
            (hardest, technique) = (deduction.weight, deduction.technique);
            er = Ser::nearest(hardest);
            if er > cap {
                return Ok(None);
            }
        }
        if let Some(steps) = &mut steps {
            steps.push(Step::new(&finder.marks, &deduction));
        }
        ed.get_or_insert(er);
        deduction.removed.iter().for_each(|&removed| finder.marks.remove(removed));
        if let Some(placed) = deduction.placed {
            ep.get_or_insert(er);
            finder.marks.place(placed);
        }
    }
    Ok(Some(Rating { er, ep: ep.unwrap_or(er), ed: ed.unwrap_or(er), technique }))
}

/// The first step of the path, unless the grid is full.
pub fn first_step(start: Start, deadline: &Deadline) -> Result<Option<Step>, RateError> {
    if start.marks.is_full() {
        return Ok(None);
    }
    let mut finder = StepFinder::new(start, Ser::MAX, deadline, Explain::Yes);
    let deduction = finder.easiest_step(Ser::ZERO)?.ok_or(RateError::BeyondScale)?;
    Ok(Some(Step::new(&finder.marks, &deduction)))
}

fn only_solution(report: Report) -> Result<Grid, RateError> {
    match report.outcome {
        Outcome::Solved(_) if report.found_second => Err(RateError::Multiple),
        Outcome::Solved(solution) => Ok(solution),
        Outcome::Unsolvable => Err(RateError::Unsolvable),
        Outcome::TimedOut | Outcome::GaveUp => Err(RateError::TimedOut { at_least: Ser::ZERO }),
    }
}

/// Finds each step by trying the rules in order.
struct StepFinder<'a> {
    marks: Marks,
    solution: Grid,
    cap: Ser,
    deadline: &'a Deadline,
    explain: Explain,
    /// For each rule, what has changed since it last found nothing.
    changed: [Scope; RULES.len()],
    /// Made when chains are first needed, which for most puzzles is never.
    prover: Option<Box<Prover>>,
}

impl<'a> StepFinder<'a> {
    fn new(start: Start, cap: Ser, deadline: &'a Deadline, explain: Explain) -> Self {
        let (Start { marks, solution }, changed) = (start, [Scope::ALL; _]);
        StepFinder { marks, solution, cap, deadline, explain, changed, prover: None }
    }

    /// The next step, or `None` if it is sure to exceed the cap. `er` is the rating so far.
    #[inline]
    fn easiest_step(&mut self, er: Ser) -> Result<Option<Deduction>, RateError> {
        match singles::hidden(&self.marks, self.explain) {
            None => self.try_rules(er),
            single => Ok(single),
        }
    }

    fn try_rules(&mut self, er: Ser) -> Result<Option<Deduction>, RateError> {
        let timed_out = |min_rating| RateError::TimedOut { at_least: er.max(min_rating) };
        self.deadline.check().map_err(|_| timed_out(RULES[0].min_rating))?;
        let changes = self.marks.take_changes();
        self.changed.iter_mut().for_each(|changed| changed.widen(changes));

        for (index, rule) in RULES.iter().enumerate() {
            if rule.min_rating > self.cap {
                return Ok(None);
            }
            let scope = self.changed[index];
            let found = match rule.finder {
                Finder::Pattern(find) => find(&self.marks, scope, self.explain),
                Finder::Chains(method) => {
                    let context = Context {
                        blanks: &self.marks.blanks,
                        solution: Some(self.solution.values()),
                        digits: scope.digits,
                        deadline: self.deadline,
                        explain: self.explain,
                    };
                    // Chains over the cap can be ignored only if no later rule will be tried.
                    let is_last =
                        RULES.get(index + 1).is_some_and(|next| next.min_rating > self.cap);
                    let prover = self.prover.get_or_insert_default();
                    prover
                        .easiest(method, &self.marks.options, is_last.then_some(self.cap), context)
                        .map_err(|_| timed_out(rule.min_rating))?
                }
            };
            if found.is_some() {
                return Ok(found);
            }
            self.changed[index] = Scope::default();
        }
        Err(RateError::BeyondScale)
    }
}
