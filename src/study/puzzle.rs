//! A puzzle with what is known of its answer, by which every solver is checked.

use anyhow::Context as _;
use rand::Rng;
use rand::seq::SliceRandom;
use sudoku_solvers::generate::random_grid;
use sudoku_solvers::random::seeded;
use sudoku_solvers::solve::{Fastest, Goal, Outcome, Solver, Verdict};
use sudoku_solvers::{Cell, Deadline, Expired, Grid, Puzzle, Shape, Transform};

use super::context::Context;
use super::timing::Task;
use crate::results::{Case, Status, Table};

#[derive(Clone, Debug, PartialEq)]
pub struct ReferencePuzzle {
    pub puzzle: Puzzle,
    /// A solution that has been checked against the rules, unless none was found in time.
    pub solution: Option<Grid>,
    /// Whether there is exactly one, if that was found out in time. With no `solution`, `false` means
    /// that there is none.
    pub unique: Option<bool>,
}

impl ReferencePuzzle {
    /// Solves `puzzle`, or gives `None` if it has no solution. A `claimed` solution, which must
    /// be a true one, is kept in preference to ours.
    pub fn examine(
        puzzle: Puzzle,
        claimed: Option<Grid>,
        deadline: &Deadline,
    ) -> Option<ReferencePuzzle> {
        let puzzle = ReferencePuzzle { puzzle, solution: claimed, unique: None }.examined(deadline);
        Some(puzzle).filter(|puzzle| puzzle.solution.is_some() || puzzle.unique.is_none())
    }

    /// This puzzle, with what a search finds out before the `deadline`. A solution that it already
    /// has is kept.
    pub fn examined(self, deadline: &Deadline) -> ReferencePuzzle {
        let report = Fastest.search(&self.puzzle, Goal::Uniqueness, deadline).ok();
        match report.map(|report| (report.outcome, report.found_second)) {
            Some((Outcome::Unsolvable, _)) => {
                ReferencePuzzle { solution: None, unique: Some(false), ..self }
            }
            Some((Outcome::Solved(found), found_second)) => {
                let found = Some(found).filter(|found| self.puzzle.check_solution(found).is_ok());
                ReferencePuzzle {
                    solution: self.solution.or(found),
                    unique: Some(!found_second),
                    ..self
                }
            }
            _ => self,
        }
    }

    /// Checks a solver's answer, where `None` is the claim that there is no solution.
    pub fn judge(&self, answer: Option<&Grid>) -> Result<(), (Status, String)> {
        let wrong = |cause: &str| Err((Status::Wrong, cause.to_owned()));
        match (answer, &self.solution) {
            (None, Some(_)) => wrong("it called a solvable puzzle unsolvable"),
            (None, None) if self.unique == Some(false) => Ok(()),
            (None, None) => Err((Status::Error, "it found no solution, and none is known".into())),
            (Some(answer), known) => match self.puzzle.check_solution(answer) {
                Err(flaw) => wrong(&flaw.to_string()),
                Ok(())
                    if self.unique == Some(true)
                        && known.as_ref().is_some_and(|known| known != answer) =>
                {
                    wrong("it differs from the only solution")
                }
                Ok(()) => Ok(()),
            },
        }
    }

    /// Finds out whether the solution is the only one, if that can be done in time.
    pub fn check_uniqueness(&mut self, deadline: &Deadline) {
        let report = Fastest.search(&self.puzzle, Goal::Uniqueness, deadline);
        let verdict = report.ok().map(|report| report.verdict());
        self.unique = verdict
            .filter(|&found| found != Verdict::TimedOut)
            .map(|found| found == Verdict::Unique);
    }

    /// A symmetric copy, or an identical one if `transform` would not preserve the constraints.
    pub fn transformed(&self, transform: &Transform) -> ReferencePuzzle {
        let Ok(puzzle) = transform.apply_to_puzzle(&self.puzzle) else { return self.clone() };
        let solution = self.solution.as_ref().map(|solution| transform.apply(solution));
        ReferencePuzzle { puzzle, solution, unique: self.unique }
    }

    /// What the result files say of it, as the case with this `name` in a `group`.
    pub fn case(&self, name: &str, group: &str) -> Case {
        Case {
            group: group.into(),
            puzzle: Some((&self.puzzle).into()),
            solution: self.solution.as_ref().map(Into::into),
            unique: self.unique,
            r#box: self.puzzle.shape().box_size(),
            clues: Some((self.puzzle.givens().clues() as u64).into()),
            ..Case::named(name)
        }
    }

    /// The task of solving it, as the case with this `name` in a `group`.
    pub fn task(self, name: &str, group: &str) -> Task<ReferencePuzzle> {
        Task::new(self.case(name, group), self)
    }
}

/// `clues` random cells of a random full grid: a board that is solvable, but seldom unique.
pub fn random_board(
    shape: Shape,
    clues: usize,
    rng: &mut impl Rng,
    deadline: &Deadline,
) -> Result<ReferencePuzzle, Expired> {
    let solution = random_grid(shape, rng, deadline)?;
    let mut cells: Vec<Cell> = shape.cells().collect();
    cells.shuffle(rng);
    let mut givens = solution.clone();
    cells.into_iter().skip(clues).for_each(|cell| givens.clear(cell));
    Ok(ReferencePuzzle { puzzle: givens.into(), solution: Some(solution), unique: None })
}

/// A puzzle that takes no solving, and its solution.
pub fn one_blank(shape: Shape) -> (Grid, Grid) {
    let solution =
        random_grid(shape, &mut seeded(0, 0), &Deadline::never()).expect("there is no deadline");
    let mut puzzle = solution.clone();
    shape.cells().take(1).for_each(|cell| puzzle.clear(cell));
    (puzzle, solution)
}

/// The puzzles of a `table` that was saved for this run.
pub fn read_tasks(
    table: &Table,
    context: &Context,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Task<ReferencePuzzle>>> + use<>> {
    Ok(table.read(context.output.folder)?.map(|row| {
        let (case, _) = row?;
        let text = case.puzzle.as_ref().context("a saved case has no puzzle")?;
        let puzzle = text.puzzle(&case.r#box)?;
        let solution = case.solution.as_ref().map(|text| text.grid(&case.r#box)).transpose()?;
        let clues = puzzle.givens().clues() as u64;
        let puzzle = ReferencePuzzle { puzzle, solution, unique: case.unique };
        Ok(Task::new(Case { clues: Some(clues.into()), ..case }, puzzle))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status(givens: &str, answer: Option<&str>) -> Status {
        let puzzle =
            ReferencePuzzle::examine(givens.parse().unwrap(), None, &Deadline::never()).unwrap();
        let answer: Option<Grid> = answer.map(|answer| answer.parse().unwrap());
        puzzle.judge(answer.as_ref()).map_or_else(|(status, _)| status, |()| Status::Solved)
    }

    #[test]
    fn any_true_solution_passes_and_nothing_else_does() {
        let givens = "12..............";
        assert_eq!(status(givens, Some("1234341221434321")), Status::Solved);
        assert_eq!(status(givens, Some("1243341221344321")), Status::Solved);
        for lie in ["2134342112434312", "1234341221434312", "123434122143432."] {
            assert_eq!(status(givens, Some(lie)), Status::Wrong, "{lie}");
        }
        assert_eq!(status(givens, None), Status::Wrong);
    }
}
