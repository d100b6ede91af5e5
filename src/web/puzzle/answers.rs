//! What the page can ask about a board. Each answer has a time limit, and says so if it runs out.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use sudoku_solvers::count::{self, CountError, Method, Options};
use sudoku_solvers::draw::draw_puzzle;
use sudoku_solvers::rate::{self, Chain, Inference, Step};
use sudoku_solvers::solve::{Fastest, Goal, Outcome, Solver, Verdict, registry};
use sudoku_solvers::{CancelFlag, Cell, Deadline, Digit, Grid, Puzzle, Unsupported};

use super::board::BoardJson;
use crate::common::{cores, units};
use crate::study::{NamedSolver, ReferencePuzzle, Rounds, Schedule, Stopwatch, Stream, Unrecorded};
use crate::web::refusal::{Answer, Refusal};

/// The limit on solving, counting or rating.
const ANSWER_LIMIT: Duration = Duration::from_secs(20);

/// The limit on a first try at counting. It is short, because the solvers are timed only after it.
const BRIEF_LIMIT: Duration = Duration::from_millis(300);

/// The limit on one timed run.
const TIMED_RUN: Duration = Duration::from_secs(2);

/// A solver is timed this often, or until its runs have taken [`REPEAT_BUDGET`].
const REPEATS: u32 = 5;
const REPEAT_BUDGET: Duration = Duration::from_millis(500);

pub fn deadline(cancel: &CancelFlag) -> Deadline {
    Deadline::after(ANSWER_LIMIT).or_when(cancel)
}

/// The verdict on `puzzle`, and a solution if it has one.
fn solve_and_check(
    puzzle: &Puzzle,
    cancel: &CancelFlag,
) -> Result<(Verdict, Option<Grid>), Refusal> {
    let report = Fastest.search(puzzle, Goal::Uniqueness, &deadline(cancel));
    let report = report.map_err(Refusal::failed)?;
    let verdict = report.verdict();
    let Outcome::Solved(solution) = report.outcome else { return Ok((verdict, None)) };
    puzzle.check_solution(&solution).map_err(Refusal::failed)?;
    Ok((verdict, Some(solution)))
}

pub fn solve(board: BoardJson, cancel: &CancelFlag) -> Answer {
    let (puzzle, symbols) = (board.position()?, board.symbols()?);
    let (verdict, solution) = solve_and_check(&puzzle, cancel)?;
    let line = solution.as_ref().map(|grid| symbols.line(grid));
    let mut answer = json!({ "verdict": verdict.name(), "solution": line });
    if puzzle.is_variant() && solution.is_some() {
        let drawing = draw_puzzle(&puzzle, solution.as_ref(), |digit| symbols.symbol(digit));
        answer["drawing"] = drawing.into();
    }
    Ok(answer)
}

#[derive(Deserialize)]
pub struct CountRequest {
    /// Whether to give up after [`BRIEF_LIMIT`].
    #[serde(default)]
    briefly: bool,
    #[serde(flatten)]
    board: BoardJson,
}

/// The count is text, because it can be too large for a JavaScript number.
pub fn count(asked: CountRequest, cancel: &CancelFlag) -> Answer {
    let limit = if asked.briefly { BRIEF_LIMIT } else { ANSWER_LIMIT };
    let deadline = Deadline::after(limit).or_when(cancel);
    match count::count(&asked.board.position()?, Method::Auto, &Options::default(), &deadline) {
        Ok(solutions) => Ok(json!({ "solutions": solutions.to_string() })),
        Err(CountError::TimedOut(_)) => Ok(json!({ "solutions": null })),
        Err(error) => Err(Refusal::failed(error)),
    }
}

pub fn explain(board: BoardJson, cancel: &CancelFlag) -> Answer {
    let explanation = rate::explain(&board.position()?, &deadline(cancel));
    let rating = explanation.rating.as_ref().ok().map(|rating| {
        json!({
            "er": rating.er.to_string(),
            "all": rating.to_string(),
            "tier": rating.er.tier().name(),
            "technique": rating.technique.to_string(),
        })
    });
    Ok(json!({
        "rating": rating,
        "unrated": explanation.rating.err().map(|error| error.to_string()),
        "steps": explanation.steps.iter().map(step).collect::<Value>(),
    }))
}

/// A cell is its index, a candidate `[cell, digit]`, and a cell's pencil marks a bit for each digit.
pub fn step(step: &Step) -> Value {
    let candidate = |(cell, digit): (Cell, Digit)| json!([cell.index(), digit.get()]);
    let inference = |Inference { cell, digit, holds, because }: &Inference| json!({ "at": candidate((*cell, *digit)), "holds": holds, "because": because });
    let chain = |chain: &Chain| chain.inferences.iter().map(inference).collect::<Value>();
    let (reason, conclusion) = step.text.split_at(step.text.rfind("So ").unwrap_or_default());
    json!({
        "technique": step.technique.to_string(),
        "ser": step.ser.to_string(),
        "reason": reason.trim_end(),
        "conclusion": conclusion,
        "marks": step.candidates.iter().map(|marks| marks.bits()).collect::<Value>(),
        "cells": step.cells.iter().map(|cell| cell.index()).collect::<Value>(),
        "placed": step.placed.map(candidate),
        "removed": step.removed.iter().copied().map(candidate).collect::<Value>(),
        "chains": step.chains.iter().map(chain).collect::<Value>(),
    })
}

/// A solver, and the board to time it on.
#[derive(Deserialize)]
pub struct TimingRequest {
    solver: String,
    #[serde(flatten)]
    board: BoardJson,
}

/// Times one solver as the study does: warmed up, and with every answer checked.
pub fn time(asked: TimingRequest, cancel: &CancelFlag) -> Answer {
    let position = asked.board.position()?;
    let entry = registry::find(&asked.solver).map_err(Refusal::bad)?;
    entry.check_support(&position).map_err(|Unsupported(feature)| {
        Refusal::bad(format_args!("`{}` does not take {feature}", entry.name))
    })?;
    let threads = if entry.threaded { cores() } else { 1 };
    let solver = [NamedSolver::built_in(entry, threads, position.shape()).map_err(Refusal::bad)?];
    let (verdict, solution @ Some(_)) = solve_and_check(&position, cancel)? else {
        return Err(Refusal::bad("solvers are timed only on a puzzle with a known solution"));
    };
    let puzzle =
        ReferencePuzzle { puzzle: position, solution, unique: Some(verdict == Verdict::Unique) };
    let schedule = Schedule { budget: Some(REPEAT_BUDGET), ..Schedule::while_quick(TIMED_RUN) };
    let (stopwatch, order) = (Stopwatch::new(TIMED_RUN, cancel), Stream::Order.generator(0, 0));
    let mut rounds = Rounds::new(&solver, stopwatch, schedule, REPEATS, order);
    let timings =
        rounds.measure(&[puzzle.task("board", "")], &mut Unrecorded).map_err(Refusal::failed)?;
    let timing = &timings[0][0];
    let mut facts = json!(timing);
    facts["median_ns"] = json!(timing.time_ns);
    Ok(json!({
        "timing": facts,
        "time": timing.time_ns.map(|time| units::time(time.get())),
        "limit": units::round_time(TIMED_RUN.as_nanos() as f64),
        "repeats": timing.repeats,
    }))
}
