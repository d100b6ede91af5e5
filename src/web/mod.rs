//! The local web page. `docs/toolkit.md` is the manual.
//!
//! A request passes the `guard`, and then gets a file of the `page` or reaches the routes of the
//! `study` or of one `puzzle`. Those of the study need the owner's `token`. Whatever needs the CPU
//! first waits for a `permit`.

mod guard;
mod options;
mod page;
mod permit;
mod puzzle;
mod reading;
mod refusal;
mod study;
mod token;

use std::net::TcpListener;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Context;
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router, middleware};
use sudoku_solvers::CancelFlag;

use self::permit::WorkLock;
use self::refusal::Refusal;
pub use self::token::Token;

/// How often the main thread looks for Ctrl-C.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// Answers on `listener` until `stop` is raised, and then cancels any work and waits for it to clean up.
pub fn serve(listener: TcpListener, token: Token, stop: &CancelFlag) -> anyhow::Result<()> {
    let work_lock = Arc::new(WorkLock::default());
    let router = router(&work_lock, token);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let answer = async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await };
    let server = thread::spawn(move || runtime.block_on(answer));
    while !stop.is_raised() && !server.is_finished() {
        thread::sleep(POLL_INTERVAL);
    }
    work_lock.close();
    if server.is_finished() {
        server.join().ok().context("the server crashed")?.context("the server failed")?;
    }
    Ok(())
}

fn router(work_lock: &Arc<WorkLock>, token: Token) -> Router {
    // Found once, because trying a solver may start a process, which would disturb a timed run.
    let options = Json(options::find());
    page::routes()
        .route("/api/options", get(move || std::future::ready(options.clone())))
        .merge(study::routes(work_lock, token))
        .merge(puzzle::routes(work_lock))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))
        .layer(middleware::from_fn(guard::guard))
}
