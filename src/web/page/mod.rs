//! The files that the browser loads, which are inside the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const FILES: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("icon.svg")),
    // The report's style is the base, so tables and figures look the same in both.
    ("/report.css", CSS, include_str!("../../report/report.css")),
    ("/page.css", CSS, include_str!("page.css")),
    ("/board.css", CSS, include_str!("board.css")),
    ("/watch.css", CSS, include_str!("watch.css")),
    ("/main.js", SCRIPT, include_str!("main.js")),
    ("/common.js", SCRIPT, include_str!("common.js")),
    ("/work.js", SCRIPT, include_str!("work.js")),
    ("/study.js", SCRIPT, include_str!("study.js")),
    ("/form.js", SCRIPT, include_str!("form.js")),
    ("/results.js", SCRIPT, include_str!("results.js")),
    ("/puzzle.js", SCRIPT, include_str!("puzzle.js")),
    ("/link.js", SCRIPT, include_str!("link.js")),
    ("/cells.js", SCRIPT, include_str!("cells.js")),
    ("/answers.js", SCRIPT, include_str!("answers.js")),
    ("/board.js", SCRIPT, include_str!("board.js")),
    ("/steps.js", SCRIPT, include_str!("steps.js")),
    ("/hint.js", SCRIPT, include_str!("hint.js")),
    ("/watch.js", SCRIPT, include_str!("watch.js")),
    ("/pane.js", SCRIPT, include_str!("pane.js")),
    ("/replay.js", SCRIPT, include_str!("replay.js")),
    ("/tree.js", SCRIPT, include_str!("tree.js")),
];

pub fn routes() -> Router {
    FILES.iter().fold(Router::new(), |router, &(path, kind, text)| {
        router.route(path, get(move || std::future::ready(([(CONTENT_TYPE, kind)], text))))
    })
}
