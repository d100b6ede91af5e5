//! Sudoku as a formula in conjunctive normal form, solved by CaDiCaL.

mod primitives;

use rustsat::solvers::{ControlSignal, Solve, SolverResult, Terminate};
use rustsat::types::TernaryVal;
use rustsat_cadical::CaDiCaL;

use self::primitives::{Encoder, Fallible, to_literal};
use super::{Goal, Outcome, Report, SetupClock, SolveError, Solver, exact_cover};
use crate::variant::compile::compile_constraints;
use crate::{Deadline, Feature, Grid, Puzzle, Shape};

/// The textbook encoding: a variable for each cell and digit, and pairwise exactly-one clauses.
///
/// It reports no guesses or nodes. CaDiCaL counts its decisions, but not the choices of its "lucky"
/// phases and its preprocessing, and those alone solve most puzzles.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sat;

impl Sat {
    /// The solver, unless the name of an environment variable starts with `CADICAL`. CaDiCaL takes
    /// its options from such variables, so the solver would not be the one described here.
    pub fn new() -> Result<Sat, SolveError> {
        let mut names = std::env::vars_os().map(|(name, _)| name);
        match names.find(|name| name.as_encoded_bytes().starts_with(b"CADICAL")) {
            None => Ok(Sat),
            Some(name) => Err(SolveError::new(format!(
                "`sat` is unavailable: the environment variable {} may change how CaDiCaL \
                 works; unset it",
                name.display()
            ))),
        }
    }
}

/// The version of the CaDiCaL library that is linked in, such as `2.2.1`.
pub fn cadical_version() -> String {
    CaDiCaL::default().signature().trim_start_matches("cadical-").to_owned()
}

impl Solver for Sat {
    fn supported_features(&self) -> &'static [Feature] {
        Feature::ALL
    }

    fn run_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        deadline: &Deadline,
    ) -> Result<Report, SolveError> {
        let mut setup = SetupClock::start();
        let mut cadical = CaDiCaL::default();
        cadical.attach_terminator(|| match deadline.check() {
            Ok(()) => ControlSignal::Continue,
            Err(_) => ControlSignal::Terminate,
        });
        let report = encode_and_solve(&mut cadical, puzzle, goal, deadline, &mut setup)
            .map_err(|error| SolveError::new(format!("CaDiCaL failed: {error}")))?;
        // Freeing the clauses is a part of the time spent on a set-up that was cut short.
        drop(cadical);
        Ok(Report { setup: setup.read(), ..report })
    }
}

fn encode_and_solve(
    cadical: &mut CaDiCaL,
    puzzle: &Puzzle,
    goal: Goal,
    deadline: &Deadline,
    setup: &mut SetupClock,
) -> Fallible<Report> {
    let shape = puzzle.shape();
    // The givens and the marks come first, so that CaDiCaL drops the clauses that they satisfy.
    for (cell, digit) in puzzle.givens().givens() {
        cadical.add_clause_ref(&[to_literal(shape, cell, digit)])?;
    }
    for (cell, digit) in puzzle.eliminations() {
        cadical.add_clause_ref(&[!to_literal(shape, cell, digit)])?;
    }
    // Each cell holds exactly one digit, and each house holds each digit exactly once.
    let mut constraints = vec![Vec::new(); exact_cover::constraints(shape)];
    for (cell, digit) in exact_cover::placements(shape) {
        for constraint in exact_cover::met_by(shape, cell, digit) {
            constraints[constraint].push(to_literal(shape, cell, digit));
        }
    }
    constraints.truncate(exact_cover::count_applicable(puzzle));
    for literals in constraints {
        if deadline.check().is_err() {
            return Ok(Report::of(Outcome::TimedOut));
        }
        cadical.add_clause_ref(&literals[..])?;
        for (index, &one) in literals.iter().enumerate() {
            for &other in &literals[..index] {
                cadical.add_clause_ref(&[!one, !other])?;
            }
        }
    }
    let mut encoder = Encoder::new(shape);
    for primitive in compile_constraints(puzzle).iter().take_while(|_| deadline.check().is_ok()) {
        encoder.add_primitive(cadical, primitive)?;
    }
    if deadline.check().is_err() {
        return Ok(Report::of(Outcome::TimedOut));
    }
    setup.stop();

    let first = solve(cadical, shape)?;
    let (Goal::Uniqueness, Outcome::Solved(solution)) = (goal, &first) else {
        return Ok(Report::of(first));
    };
    // At least one cell differs from the first solution.
    cadical.add_clause(
        solution.givens().map(|(cell, digit)| !to_literal(shape, cell, digit)).collect(),
    )?;
    Ok(Report::of_two(first, &solve(cadical, shape)?))
}

fn solve(cadical: &mut CaDiCaL, shape: Shape) -> Fallible<Outcome> {
    Ok(match cadical.solve()? {
        SolverResult::Sat => {
            let mut grid = Grid::empty(shape);
            for (cell, digit) in exact_cover::placements(shape) {
                if cadical.lit_val(to_literal(shape, cell, digit))? == TernaryVal::True {
                    grid.set(cell, digit);
                }
            }
            Outcome::Solved(grid)
        }
        SolverResult::Unsat => Outcome::Unsolvable,
        SolverResult::Interrupted => Outcome::TimedOut,
    })
}
