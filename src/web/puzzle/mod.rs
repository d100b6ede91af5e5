//! The puzzle and watch views: read or make one puzzle, and answer questions about it.
//!
//! Each question is a request of its own, so that the page can show the quick answers first.

mod answers;
mod board;
mod hint;
mod trace;

use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, QueryRejection, StringRejection};
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::routing::{MethodRouter, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use serde_json::Value;
use sudoku_solvers::CancelFlag;

use super::permit::{Permit, Work, WorkLock};
use super::reading::Reading;
use super::refusal::{Answer, Refusal};

/// The longest request, in bytes.
const MOST_BYTES: usize = 64 << 10;

pub fn routes(work_lock: &Arc<WorkLock>) -> Router {
    Router::new()
        .route("/api/puzzle/read", post(read))
        .route("/api/puzzle/generate", exclusive(board::generate))
        .route("/api/puzzle/solve", exclusive(answers::solve))
        .route("/api/puzzle/count", exclusive(answers::count))
        .route("/api/puzzle/explain", exclusive(answers::explain))
        .route("/api/puzzle/hint", exclusive(hint::hint))
        .route("/api/puzzle/time", exclusive(answers::time))
        .route("/api/puzzle/trace", exclusive(trace::trace))
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .with_state(Arc::clone(work_lock))
}

/// This is too little work to need a permit.
async fn read(
    reading: Result<Query<Reading>, QueryRejection>,
    text: Result<String, StringRejection>,
) -> Result<Json<Value>, Refusal> {
    let text = text.map_err(|rejection| {
        let cause = format!("a pasted puzzle must be text of at most {} KiB", MOST_BYTES >> 10);
        Refusal::new(rejection.status(), cause)
    })?;
    board::read(&text, reading?.0.options()?).map(Json)
}

/// A route that gives its JSON body to `answer`, once nothing else is at work.
fn exclusive<Question: DeserializeOwned + Send + 'static>(
    answer: fn(Question, &CancelFlag) -> Answer,
) -> MethodRouter<Arc<WorkLock>> {
    post(
        move |State(work_lock): State<Arc<WorkLock>>,
              body: Result<Json<Question>, JsonRejection>| async move {
            let Json(question) = body?;
            let task = move |permit: Permit| answer(question, &permit.cancel);
            work_lock.run(Work::Puzzle, task).await.map(Json)
        },
    )
}
