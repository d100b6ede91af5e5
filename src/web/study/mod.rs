//! The study view: start a run, watch it, cancel it, and fetch what it made.

pub mod form;
mod job;
mod results;
pub mod upload;

use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Path, Query, RawQuery, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde_json::{Value, json};

use self::form::Form;
use self::job::Job;
use self::results::Results;
use super::permit::{Work, WorkLock};
use super::reading::Reading;
use super::refusal::Refusal;
use super::token::{self, Token};
use crate::common::lock;

struct Studies {
    work_lock: Arc<WorkLock>,
    /// The one that was started last.
    job: Mutex<Option<Arc<Job>>>,
    /// Those of the last run that finished. A run that fails or is cancelled leaves them be.
    results: Mutex<Option<Arc<Results>>>,
}

pub fn routes(work_lock: &Arc<WorkLock>, token: Token) -> Router {
    let (job, results) = Default::default();
    Router::new()
        .route("/api/study", get(status).post(start).delete(cancel))
        .route("/api/study/inspect", post(inspect))
        .route("/api/results/{id}", get(summary))
        .route_layer(middleware::from_fn_with_state(token, token::require))
        // A link cannot send a header, so the secret `id` authorises a download.
        .route("/api/results/{id}/{name}", get(download))
        .layer(DefaultBodyLimit::max(upload::MOST_BYTES))
        .with_state(Arc::new(Studies { work_lock: Arc::clone(work_lock), job, results }))
}

async fn status(State(studies): State<Arc<Studies>>) -> Json<Value> {
    // In this order, a job that is seen to be done is seen with its results.
    let job = lock(&studies.job).as_deref().map(Job::status);
    let results = lock(&studies.results).as_ref().map(|results| results.id.to_string());
    Json(json!({ "job": job, "results": results }))
}

async fn start(
    State(studies): State<Arc<Studies>>,
    RawQuery(query): RawQuery,
    form: Result<Query<Form>, QueryRejection>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Json<Value>, Refusal> {
    let upload = upload::accept(body)?;
    let form = form?.0.check(&upload)?;
    let shared = Arc::clone(&studies);
    let begin = move |permit| {
        let job = Arc::new(Job::new(&permit, query.unwrap_or_default()));
        *lock(&shared.job) = Some(Arc::clone(&job));
        let keep = move |results| *lock(&shared.results) = Some(Arc::new(results));
        std::thread::spawn(move || job.run(form, permit, keep));
        Ok(())
    };
    Arc::clone(&studies.work_lock).run(Work::Study, begin).await?;
    Ok(status(State(studies)).await)
}

#[derive(Deserialize)]
struct FileQuery {
    name: Option<String>,
    #[serde(flatten)]
    reading: Reading,
}

/// This needs a permit, because trying a solver may start a process.
async fn inspect(
    State(studies): State<Arc<Studies>>,
    query: Result<Query<FileQuery>, QueryRejection>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Json<Value>, Refusal> {
    let FileQuery { name, reading } = query?.0;
    let (bytes, options) = (upload::accept(body)?, reading.options()?);
    let task = move |_permit| upload::inspect(name.as_deref(), bytes, options);
    Arc::clone(&studies.work_lock).run(Work::Puzzle, task).await.map(Json)
}

async fn cancel(State(studies): State<Arc<Studies>>) -> Json<Value> {
    lock(&studies.job).iter().for_each(|job| job.cancel());
    status(State(studies)).await
}

async fn summary(
    State(studies): State<Arc<Studies>>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    Ok(([(CONTENT_TYPE, "application/json")], studies.results(&id)?.summary.clone()))
}

/// `name` is only ever compared with the names of the files in memory.
async fn download(
    State(studies): State<Arc<Studies>>,
    Path((id, name)): Path<(String, String)>,
) -> Result<impl IntoResponse, Refusal> {
    let file = studies.results(&id)?.files.get(&name).cloned();
    let file =
        file.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "the run has no such file"))?;
    Ok(([(CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], file))
}

impl Studies {
    fn results(&self, id: &str) -> Result<Arc<Results>, Refusal> {
        let results = lock(&self.results).clone().filter(|results| results.id.matches(id));
        let cause = "those results are gone: only the last finished run is kept";
        results.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, cause))
    }
}
