//! Sudoku as an integer linear program, modelled with good_lp and solved by HiGHS.

mod c_api;
mod primitives;

pub use c_api::highs_version;
use good_lp::solvers::highs::highs;
use good_lp::{Expression, ProblemVariables, SolverModel, variable};
use highs::{HighsModelStatus, Model};

use self::primitives::linearize_primitive;
use super::{Goal, Outcome, Report, SetupClock, SolveError, Solver, exact_cover};
use crate::variant::compile::compile_constraints;
use crate::{Cell, Deadline, Digit, Feature, Grid, Puzzle};

/// The binary feasibility model: a 0/1 variable for each cell and digit, and no objective.
///
/// HiGHS runs on one thread. Its nodes are those of branch and bound: there are none if presolve
/// solves the puzzle. It reports no guesses, because HiGHS does not count the values that its
/// presolve and its heuristics try.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ilp;

impl Solver for Ilp {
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
        let (first, nodes) = solve(puzzle, None, deadline, &mut setup)?;
        let (report, more) = match (goal, &first) {
            (Goal::Uniqueness, Outcome::Solved(solution)) => {
                let (other, more) = solve(puzzle, Some(solution), deadline, &mut setup)?;
                (Report::of_two(first, &other), more)
            }
            _ => (Report::of(first), 0),
        };
        Ok(Report { nodes: Some(nodes + more), setup: setup.read(), ..report })
    }
}

/// The model of `puzzle`, whose solution must differ from `excluded` if there is one.
fn model(puzzle: &Puzzle, excluded: Option<&Grid>) -> Model {
    let shape = puzzle.shape();
    let mut variables = ProblemVariables::new();
    let binaries = variables.add_vector(variable().binary(), shape.area() * shape.side());
    let holds = |cell: Cell, digit: Digit| binaries[cell.index() * shape.side() + digit.index()];

    let linearize = |primitive| linearize_primitive(&primitive, shape, &mut variables, holds);
    let variant_rules = Vec::from_iter(compile_constraints(puzzle).into_iter().flat_map(linearize));
    let mut model = variables.minimise(0).using(highs).with_all(variant_rules);
    // Each cell holds exactly one digit, and each house holds each digit exactly once.
    let mut sums = vec![Expression::with_capacity(shape.side()); exact_cover::constraints(shape)];
    for (cell, digit) in exact_cover::placements(shape) {
        for constraint in exact_cover::met_by(shape, cell, digit) {
            sums[constraint] += holds(cell, digit);
        }
    }
    for sum in sums.into_iter().take(exact_cover::count_applicable(puzzle)) {
        model.add_constraint(sum.eq(1));
    }
    // The givens stay.
    for (cell, digit) in puzzle.givens().givens() {
        model.add_constraint(Expression::from(holds(cell, digit)).eq(1));
    }
    // The digits that the pencil marks rule out stay out.
    for (cell, digit) in puzzle.eliminations() {
        model.add_constraint(Expression::from(holds(cell, digit)).eq(0));
    }
    // At least one cell differs from the excluded solution.
    if let Some(excluded) = excluded {
        let shared: Expression = excluded.givens().map(|(cell, digit)| holds(cell, digit)).sum();
        model.add_constraint(shared.leq(shape.area() as f64 - 1.0));
    }
    model.into_inner()
}

/// Builds the model and solves it. Returns the outcome and the number of nodes.
fn solve(
    puzzle: &Puzzle,
    excluded: Option<&Grid>,
    deadline: &Deadline,
    setup: &mut SetupClock,
) -> Result<(Outcome, u64), SolveError> {
    let failed = |cause: &dyn std::fmt::Debug| SolveError::new(format!("HiGHS failed: {cause:?}"));
    let mut model = model(puzzle, excluded);
    model.set_option("threads", 1);
    if deadline.check().is_err() {
        return Ok((Outcome::TimedOut, 0));
    }
    setup.stop();
    let solved = c_api::solve_until(model, deadline).map_err(|status| failed(&status))?;
    let outcome = match solved.status() {
        HighsModelStatus::Optimal => {
            let (mut grid, solution) = (Grid::empty(puzzle.shape()), solved.get_solution());
            exact_cover::placements(puzzle.shape())
                .zip(solution.columns())
                .filter(|&(_, &value)| value > 0.5)
                .for_each(|((cell, digit), _)| grid.set(cell, digit));
            Outcome::Solved(grid)
        }
        HighsModelStatus::Infeasible | HighsModelStatus::UnboundedOrInfeasible => {
            Outcome::Unsolvable
        }
        HighsModelStatus::ReachedTimeLimit | HighsModelStatus::ReachedInterrupt => {
            Outcome::TimedOut
        }
        status => return Err(failed(&status)),
    };
    Ok((outcome, c_api::node_count(&solved)))
}
