//! Running, watching and cancelling a study, and fetching its files.

use serde_json::{Value, json};

use super::client::{Server, eventually, is_empty};
use crate::harness::corpus;

/// A run that would take many minutes.
const LONG: &str = "POST /api/study?solvers=parallel-check,backtracking&boards=150&repeats=25";

/// The status, once the run has ended.
fn ending(server: &Server) -> Value {
    eventually("the run's end", || {
        let status = server.send("GET /api/study", "").json();
        let phase = &status["job"]["phase"];
        (phase != "running" && phase != "cancelling").then_some(status)
    })
}

/// Runs a study to its end, and gives the request for its results.
pub fn run(server: &Server, query: &str, upload: &str) -> String {
    server.send(&format!("POST /api/study?{query}"), upload).json();
    let status = ending(server);
    assert_eq!(status["job"]["phase"], "done", "{status}");
    format!("GET /api/results/{}", status["results"].as_str().unwrap())
}

pub fn start_a_long_run(server: &Server) {
    server.send(LONG, "").json();
    let steps = || server.send("GET /api/study", "").json()["job"]["steps"].as_u64();
    assert_eq!(eventually("the timed stage", steps), 2 * 600 * 25);
}

/// The values in one column of one of the run's files.
fn column(server: &Server, results: &str, file: &str, name: &str) -> Vec<String> {
    let text = server.send(&format!("{results}/{file}"), "").text;
    let mut table = csv::Reader::from_reader(text.as_bytes());
    let index = table.headers().unwrap().iter().position(|header| header == name).unwrap();
    table.records().map(|row| row.unwrap()[index].to_owned()).collect()
}

#[test]
fn a_run_measures_what_was_ticked_and_leaves_no_file() {
    let server = Server::start();
    let results = run(&server, "solvers=simd,dlx&tiers=easy,hard&boards=2&repeats=3", "");
    assert_eq!(column(&server, &results, "sample.csv", "tier"), ["easy", "easy", "hard", "hard"]);
    assert_eq!(column(&server, &results, "solvers.csv", "solver"), ["dlx", "simd"].repeat(4));
    assert_eq!(column(&server, &results, "solver_runs.csv", "status"), ["solved"; 24]);

    let summary = server.send(&results, "").json();
    let section = &summary["sections"][0];
    assert!(section["findings"][1].as_str().unwrap().contains("simd"), "{section}");
    assert_eq!(section["tables"][0]["rows"][0][0], "dlx");
    let figure = section["figures"][0]["file"].as_str().unwrap();
    assert!(server.send(&format!("{results}/{figure}"), "").text.starts_with("<svg"));
    let report = server.send(&format!("{results}/report.html"), "");
    assert!(report.text.starts_with("<!DOCTYPE") && report.head.contains("attachment"));

    server.send(&format!("{results}/..%2Fresults%2Frun.json"), "").refuses(404, "no such file");
    assert!(is_empty(&server.current) && is_empty(&server.temporary));
}

#[test]
fn clue_counts_give_random_boards_and_replace_the_last_results() {
    let server = Server::start();
    let query = "solvers=mrv,fork-join&clues=40,30&boards=2&repeats=1&also=parallel";
    let first = run(&server, query, "");
    assert_eq!(column(&server, &first, "sample.csv", "clues"), ["30", "30", "40", "40"]);
    assert!(column(&server, &first, "parallel.csv", "method").contains(&"fork-join".to_owned()));
    let boards = column(&server, &first, "sample.csv", "puzzle");

    let second = run(&server, query, "");
    assert_eq!(column(&server, &second, "sample.csv", "puzzle"), boards);
    server.send(&first, "").refuses(404, "gone");
}

#[test]
fn an_upload_is_studied_and_its_name_is_never_opened() {
    let server = Server::start();
    std::fs::write(server.current.path().join("mine.txt"), corpus(1)[0].0).unwrap();
    let query = "solvers=dlx&boards=5&repeats=1&name=mine.txt";
    server.send(&format!("POST /api/study?{query}"), "").json();
    let job = &ending(&server)["job"];
    assert_eq!(job["phase"], "failed");
    assert!(job["error"].as_str().unwrap().contains("no puzzle"), "{job}");

    let puzzle = corpus(2)[1].0;
    let results = run(&server, query, &format!("{puzzle}\n11{}\n", ".".repeat(79)));
    assert_eq!(column(&server, &results, "sample.csv", "puzzle"), [puzzle]);
    let warning = &server.send(&results, "").json()["warnings"][0];
    assert_eq!(warning, "mine.txt:2: r1c1 and r1c2 both hold 1 in row 1");
}

#[test]
fn a_file_is_inspected_and_can_be_read_another_way() {
    let server = Server::start();
    let inspect =
        |query: &str, file: &str| server.send(&format!("POST /api/study/inspect?{query}"), file);
    let large = inspect("symbols=0123456789ABCDEF", &super::in_hexadecimal().0).json();
    assert_eq!((&large["side"], &large["rated"]), (&json!(16), &json!(false)));
    assert!(large["refusals"]["simd"].is_string() && large["refusals"]["dlx"].is_null());

    let puzzles = corpus(2);
    let two = format!("before,after\n{},{}\n", puzzles[0].0, puzzles[1].0);
    inspect("", &two).refuses(400, r#""name":"column""#);
    server.send("POST /api/study?solvers=dlx&boards=1&repeats=1", &two).json();
    let error = ending(&server)["job"]["error"].to_string();
    assert!(error.contains("`after`") && !error.contains("--"), "{error}");
    let results = run(&server, "solvers=dlx&boards=1&repeats=1&column=after&seed=1e3", &two);
    assert_eq!(column(&server, &results, "sample.csv", "puzzle"), [puzzles[1].0]);
    let settings = &server.send(&format!("{results}/run.json"), "").json()["settings"];
    assert_eq!(settings["seed"], 1000);
    assert_eq!(settings["reading"], json!({ "puzzle_column": "after" }));
}

#[test]
fn a_form_out_of_bounds_is_refused_with_the_cause() {
    let server = Server::start();
    let refuses = |query: &str, words| {
        server.send(&format!("POST /api/study?{query}"), "").refuses(400, words);
    };
    refuses("solvers=&boards=1&repeats=1", "at least one solver");
    refuses("solvers=sh&boards=1&repeats=1", "there is no solver `sh`");
    refuses("solvers=dlx&boards=1001&repeats=1", "boards must be from 1 to 1000");
    refuses("solvers=dlx&boards=1&repeats=0", "repeats must be from 1 to 25");
    for (field, words) in [
        ("timeout=NaN", "time limit"),
        ("timeout=11", "time limit"),
        ("seed=1.5", "the seed must be a whole number"),
        ("seed=1e30", "the seed must be a whole number"),
        ("symbols=AA", "the symbol `A` is there twice"),
        ("tiers=", "at least one tier"),
        ("tiers=fiendish", "`fiendish` is not a tier"),
        ("suites=mine", "there is no suite `mine`"),
        ("clues=81", "from 0 to 80"),
        ("clues=30&tiers=easy", "cannot be combined"),
        ("engine=mine", "unknown field `engine`"),
        ("data=mine.txt", "unknown field `data`"),
    ] {
        refuses(&format!("solvers=dlx&boards=1&repeats=1&{field}"), words);
    }
    server.send(LONG, vec![b'.'; (32 << 20) + 1]).refuses(413, "over 32 MiB");
    assert!(server.send("GET /api/study", "").json()["job"].is_null());
}

#[test]
fn nothing_else_works_during_a_run_and_cancelling_keeps_the_last_results() {
    let server = Server::start();
    let results = run(&server, "solvers=dlx&boards=1&repeats=1", "");
    start_a_long_run(&server);
    server.send(LONG, "").refuses(409, "a study is running");
    let question = json!({ "puzzle": corpus(1)[0].0, "solver": "dlx", "side": 9, "seed": 1 });
    let ask = |name| server.send(&format!("POST /api/puzzle/{name}"), question.to_string());
    for name in ["generate", "solve", "count", "explain", "time"] {
        ask(name).refuses(409, "a study is running");
    }

    server.send("DELETE /api/study", "").json();
    assert_eq!(ending(&server)["job"]["phase"], "cancelled");
    assert_eq!(ask("solve").json()["verdict"], "unique");
    assert_eq!(server.send(&results, "").json()["counts"]["sampled"], 4);
    assert!(is_empty(&server.temporary));
}

#[test]
fn another_account_can_neither_read_nor_start_nor_cancel_a_run() {
    let server = Server::start();
    let results = run(&server, "solvers=dlx&boards=1&repeats=1", "");
    start_a_long_run(&server);
    let (_, results_id) = results.rsplit_once('/').unwrap();
    let invalid_credentials = [
        format!("Authorization: Bearer {}", &server.token[1..]),
        format!("Authorization: Bearer {results_id}"),
        format!("Cookie: sudoku-lab-{}={}", server.client.0, server.token),
    ];
    let inspect = "POST /api/study/inspect";
    for request in ["GET /api/study", "DELETE /api/study", LONG, inspect, &results] {
        server.client.send(request, "").refuses(403, "token");
        for credentials in &invalid_credentials {
            let headers = format!("Host: localhost\r\n{credentials}");
            server.client.send_with(request, &headers, b"").refuses(403, "token");
        }
    }
    // A download needs the run's 128-bit id, which only a request with the token returns.
    let download = |id: &str| server.client.send(&format!("GET /api/results/{id}/sample.csv"), "");
    assert_eq!((results_id.len(), download(results_id).status), (32, 200));
    download(&results_id[1..]).refuses(404, "gone");
    assert_eq!(server.send("GET /api/study", "").json()["job"]["phase"], "running");
}

#[test]
fn the_chosen_suites_are_timed_beside_the_chosen_puzzles() {
    let server = Server::start();
    let query = "solvers=dlx&boards=1&repeats=1&also=suites";
    for (more, upload, suites) in [
        ("suites=many", "", &["ordinary", "many"][..]),
        ("suites=&clues=30", "", &["random-boards"]),
        ("suites=many&name=extreme.txt", corpus(1)[0].0, &["extreme-data", "many"]),
    ] {
        let results = run(&server, &format!("{query}&{more}"), upload);
        assert_eq!(column(&server, &results, "suite_puzzles.csv", "group"), suites);
    }
}

#[cfg(unix)]
#[test]
fn a_run_has_a_private_folder_which_ctrl_c_removes() {
    use std::os::unix::fs::MetadataExt;

    let mut server = Server::start();
    start_a_long_run(&server);
    let folder = std::fs::read_dir(&server.temporary).unwrap().next().unwrap().unwrap();
    assert_eq!(folder.metadata().unwrap().mode() & 0o777, 0o700);
    assert_eq!(server.interrupt(), Some(0));
    assert!(is_empty(&server.current) && is_empty(&server.temporary));
}
