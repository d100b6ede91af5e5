//! Searching for the puzzles that cost a solver the most.

use sudoku_solvers::generate::{Costliest, GenerateError, Measure, Request, Search, Target};
use sudoku_solvers::solve::{Goal, Outcome, Propagation, Report, Simd, SolveError, Solver};
use sudoku_solvers::{CancelFlag, Deadline, Puzzle, Tier, rate};

use crate::{assert_sound, on_threads};

fn against(solver: &dyn Solver, request: &Request, rounds: u64) -> Costliest {
    let target = Target::new(solver).unwrap();
    Search::new(request).unwrap().against(target, 1, 5, rounds, &Deadline::never(), |_| ())
}

/// A solver that counts nothing, and gives up on some puzzles if it `lies`.
struct Silent {
    lies: bool,
}

impl Solver for Silent {
    fn run_search(&self, puzzle: &Puzzle, _: Goal, _: &Deadline) -> Result<Report, SolveError> {
        let solution = puzzle.solve().filter(|_| !self.lies || puzzle.givens().clues() != 22);
        Ok(Report::of(solution.map_or(Outcome::Unsolvable, Outcome::Solved)))
    }
}

#[test]
fn the_cost_is_the_solver_s_own_count_and_it_grows() {
    let request = Request::default();
    let (dug, found) =
        (against(&Simd, &request, 1), on_threads(1, || against(&Simd, &request, 10)));
    assert_eq!(on_threads(3, || against(&Simd, &request, 10)), found);
    assert_eq!((found.puzzles.len(), found.progress.rounds, &found.stopped), (5, 10, &None));
    assert_sound(found.puzzles.iter().map(|costly| &costly.made));
    assert!(found.puzzles.is_sorted_by(|a, b| a.cost >= b.cost));
    assert!(found.puzzles[4].cost > dug.puzzles[0].cost);
    for costly in found.puzzles {
        let report = Simd.search(&costly.made.puzzle, Goal::AnySolution, &Deadline::never());
        assert_eq!(report.unwrap().guesses, Some(costly.cost));
        assert!(costly.mean_cost <= costly.cost);
    }
}

#[test]
fn nodes_come_before_guesses_and_guesses_before_time() {
    let solvers: [&dyn Solver; 3] = [&Propagation, &Simd, &Silent { lies: false }];
    let measures = solvers.map(|solver| Target::new(solver).unwrap().measure());
    assert_eq!(measures, [Measure::Nodes, Measure::Guesses, Measure::Time]);
}

#[test]
fn the_request_still_holds() {
    let request =
        Request { tier: Some(Tier::Medium), clues: Some(24), rated: true, ..Request::default() };
    let found = against(&Simd, &request, 3).puzzles;
    assert_eq!(found.len(), 5);
    for made in found.into_iter().map(|costly| costly.made) {
        assert_eq!(made.rating, rate::rate(&made.puzzle, &Deadline::never()).ok());
        assert_eq!((made.puzzle.clues(), made.rating.unwrap().er.tier()), (24, Tier::Medium));
    }
}

#[test]
fn a_wrong_answer_or_a_deadline_keeps_what_was_found() {
    let found = against(&Silent { lies: true }, &Request::default(), 5);
    assert!(found.stopped.unwrap().to_string().contains("is wrong"));
    assert_eq!(found.puzzles.len(), 5);

    let (search, stop) = (Search::new(&Request::default()).unwrap(), CancelFlag::default());
    let (target, deadline) = (Target::new(&Simd).unwrap(), Deadline::never().or_when(&stop));
    let found = search.against(target, 1, 5, 100, &deadline, |_| stop.raise());
    assert_eq!((found.puzzles.len(), found.stopped), (5, Some(GenerateError::TimedOut)));
}
