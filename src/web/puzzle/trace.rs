//! The steps of one solver's search, for the watch view to play.

use std::collections::HashMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use sudoku_solvers::solve::trace::Step;
use sudoku_solvers::solve::{Goal, Outcome, registry};
use sudoku_solvers::{CancelFlag, Deadline, Feature, Unsupported};

use super::board::BoardJson;
use crate::web::refusal::{Answer, Refusal};

/// The page gets this many steps at most. The search goes on, so that the page can say how it ends.
const MOST_STEPS: usize = 200_000;

const SEARCH_LIMIT: Duration = Duration::from_secs(3);

/// A solver, and the board to watch it on.
#[derive(Deserialize)]
pub struct TraceRequest {
    solver: String,
    #[serde(flatten)]
    board: BoardJson,
}

/// A long search takes the same steps again and again, so each distinct step is sent once, in
/// `records`, and `steps` lists the search as indices into those.
pub fn trace(asked: TraceRequest, cancel: &CancelFlag) -> Answer {
    let (puzzle, symbols) = (asked.board.position()?, asked.board.symbols()?);
    // The page replays a search on a board that shows only rows, columns and boxes.
    puzzle.require_features(&[Feature::PencilMarks]).map_err(|Unsupported(feature)| {
        Refusal::bad(format_args!("the Watch view does not take {feature}"))
    })?;
    let entry = registry::find_traceable(&asked.solver).map_err(Refusal::bad)?;
    let solver = (entry.build)(1).map_err(Refusal::bad)?;

    let (mut kept, mut total) = (Vec::new(), 0_u64);
    let mut keep = |step: Step| {
        total += 1;
        if kept.len() < MOST_STEPS {
            kept.push(step);
        }
    };
    let deadline = Deadline::after(SEARCH_LIMIT).or_when(cancel);
    let report =
        solver.trace(&puzzle, Goal::AnySolution, &deadline, &mut keep).map_err(Refusal::failed)?;

    let (mut records, mut indices) = (Vec::new(), HashMap::new());
    let index_of = |step: Step| {
        *indices.entry(step).or_insert_with(|| {
            records.push(step.record(puzzle.shape(), &symbols));
            records.len() - 1
        })
    };
    let steps: Vec<usize> = kept.into_iter().map(index_of).collect();
    let status = match report.outcome {
        Outcome::Solved(_) => "solved",
        Outcome::Unsolvable => "unsolvable",
        Outcome::TimedOut | Outcome::GaveUp => "timeout",
    };
    let mut answer = json!({
        "steps": steps,
        "whole": { "status": status, "steps": total, "guesses": report.guesses },
        "seconds": SEARCH_LIMIT.as_secs(),
    });
    answer["records"] = records.into();
    Ok(answer)
}
