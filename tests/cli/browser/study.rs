//! The study view.

use serde_json::{Value, json};

use super::driver::{Browser, ENTER, RIGHT};
use crate::harness::corpus;
use crate::serve::client::{Server, eventually};
use crate::serve::in_hexadecimal;

/// Leaves just these `solvers` ticked.
fn tick_only(browser: &Browser, solvers: &[&str]) {
    let untick = "all.forEach((box) => box.click())";
    browser.find("[name=solvers]:checked", untick);
    for solver in solvers {
        browser.type_in(&format!("input[value={solver}]"), " ");
    }
}

fn ticked(browser: &Browser) -> Value {
    browser.find("[name=solvers]:checked", "all.map((box) => box.value)")
}

#[test]
#[ignore = "needs Chromium"]
fn a_study_is_run_read_downloaded_and_cancelled() {
    let server = Server::start_with(|command| command.env("PATH", ""));
    let browser = Browser::open(&server, "study");
    browser.wait_for("label:has([value=prolog]:disabled)", "swipl is not on the PATH");
    tick_only(&browser, &[]);
    browser.type_in("#run", ENTER);
    browser.wait_for("#study-error", "choose at least one solver");

    tick_only(&browser, &["mrv", "dlx"]);
    browser.type_in("input[value=expert]", " ");
    browser.fill("seed", "1e3");
    browser.fill("boards", "4.0");
    browser.press(ENTER);
    browser.wait_for("#results p", "72 timed runs, with 12 puzzles");
    browser.wait_for("#results .findings", "dlx");
    browser.wait_for("#results td", "4/4");
    browser.wait_for("#results figure svg", "mrv");
    browser.type_in("a[download='solvers.csv']", ENTER);
    let download = || std::fs::read_to_string(browser.folder.path().join("solvers.csv")).ok();
    assert_eq!(eventually("the download", download).lines().count(), 1 + 24);

    browser.type_in("input[value=parallel-check]", " ");
    browser.fill("boards", "150");
    browser.fill("repeats", "25");
    browser.press(ENTER);
    browser.wait_for("#clock", "of 33,750");
    browser.wait_for("#stage", "33,750 timed runs");
    browser.type_in("#cancel", ENTER);
    browser.wait_for("#stage", "Cancelled");
    browser.wait_for("#results p", "72 timed runs");

    let paper = || browser.find("#results svg rect", "getComputedStyle(all[0]).fill");
    let light = paper();
    browser.become_dark_phone();
    assert_ne!(paper(), light);
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn an_upload_is_studied_and_its_name_stays_text() {
    let mut server = Server::start();
    let browser = Browser::open(&server, "study");
    let file = browser.folder.path().join("<i>mine.txt");
    browser.type_in("input[value=corpus]", &RIGHT.repeat(2));
    for (text, selector) in [("", "#file-error"), (corpus(1)[0].0, "#results p")] {
        std::fs::write(&file, text).unwrap();
        browser.fill("file", file.to_str().unwrap());
        browser.type_in("#run", ENTER);
        browser.wait_for(selector, "<i>mine.txt");
    }
    assert_eq!(browser.find("i", "all.length"), 0);

    server.interrupt();
    browser.type_in("#run", ENTER);
    browser.wait_for("#file-error", "the server does not answer");
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn a_run_outlasts_a_reload_and_a_failed_poll_and_stays_in_sight() {
    let server = Server::start();
    let browser = Browser::open(&server, "study");
    browser.become_dark_phone();
    tick_only(&browser, &["backtracking", "parallel-check"]);
    browser.fill("boards", "150");
    browser.reload();
    assert_eq!(ticked(&browser), json!(["backtracking", "parallel-check"]));
    browser.fill("repeats", "25");
    browser.press(ENTER);
    browser.wait_for("#clock", "of 30,000");

    browser.fill("boards", "7");
    browser.reload();
    browser.wait_for("#subject", "backtracking and parallel-check on the built-in corpus");
    assert_eq!(browser.value("[name=boards]"), "7");
    browser.find("html", "scrollTo(0, 0)");
    assert!(browser.is_in_sight("#bar") && browser.is_in_sight("#cancel"));

    browser.set_offline(true);
    browser.wait_for("#poll-error", "the server does not answer");
    assert!(browser.is_in_sight("#cancel"));
    browser.set_offline(false);
    browser.wait_for("#progress:has(#poll-error:empty)", "");
    browser.type_in("#cancel", ENTER);
    browser.wait_for("#stage", "Cancelled");
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn the_form_follows_the_file() {
    let server = Server::start();
    let browser = Browser::open(&server, "study");
    let file = browser.folder.path().join("large.txt");
    std::fs::write(&file, in_hexadecimal().0).unwrap();
    tick_only(&browser, &["dlx", "simd"]);
    browser.type_in("input[value=corpus]", &RIGHT.repeat(2));
    browser.fill("file", file.to_str().unwrap());
    browser.wait_for("#file-error button", "Read it as 0 to F");
    browser.is_sound();
    browser.type_in("#file-error button", ENTER);
    browser.wait_for("label:has([value=simd]:disabled)", "9×9");
    assert_eq!(browser.value("[name=rating]"), "clues");
    browser.type_in("#run", ENTER);
    browser.wait_for("#results p", "1 timed run, with 1 puzzle from large.txt");

    // A bad record among good ones is a warning, in words without a flag.
    let puzzle = corpus(1)[0].0;
    let file = file.with_file_name("small.txt");
    std::fs::write(&file, format!("{puzzle}\n{puzzle}\nZ{}\n", &puzzle[1..])).unwrap();
    browser.fill("file", file.to_str().unwrap());
    browser.wait_for("label:has([value=simd]:enabled)", "");
    assert_eq!(browser.value("[name=rating]"), "ser");
    browser.type_in("#run", ENTER);
    browser.wait_for("#results .warnings", "small.txt, line 3: r1c1 holds “Z”");
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn what_was_typed_stays_and_the_other_values_follow_the_file() {
    let server = Server::start();
    let browser = Browser::open(&server, "study");
    let file = browser.folder.path().join("large.txt");
    std::fs::write(&file, format!("G{}", ".".repeat(255))).unwrap();
    let values =
        || ["boards", "repeats", "timeout"].map(|name| browser.value(&format!("[name={name}]")));
    let choose_file = || {
        browser.choose("file");
        browser.fill("file", file.to_str().unwrap());
        browser.wait_for("#file-note", "16×16");
    };
    tick_only(&browser, &["dlx"]);
    choose_file();
    assert_eq!(values(), ["3", "1", "0.5"]);
    browser.fill("boards", "20");
    browser.fill("repeats", "3");
    browser.reload();
    choose_file();
    assert_eq!(values(), ["20", "3", "0.5"]);
    browser.choose("corpus");
    assert_eq!(values(), ["20", "3", "2"]);
    assert_eq!(ticked(&browser), json!(["dlx"]));
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn other_work_waits_for_a_study_and_leaves_no_error() {
    let server = Server::start();
    crate::serve::study::start_a_long_run(&server);
    let browser = Browser::open(&server, "puzzle");
    browser.paste("#text", corpus(1)[0].0);
    browser.wait_for("#doing", "Waiting for the study");
    browser.type_in("#to-study", ENTER);
    let file = browser.folder.path().join("large.txt");
    std::fs::write(&file, format!("G{}", ".".repeat(255))).unwrap();
    browser.choose("file");
    browser.fill("file", file.to_str().unwrap());
    browser.wait_for("#file-status", "Waiting for the study");
    browser.type_in("#cancel", ENTER);
    browser.wait_for("#file-note", "16×16");
    browser.type_in("#to-puzzle", ENTER);
    browser.wait_for("#count", "Exactly one");
    assert_eq!(browser.find(".error", "all.map((error) => error.textContent).join('').trim()"), "");
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn every_built_in_suite_is_offered_for_the_ablation_study() {
    let server = Server::start();
    let browser = Browser::open(&server, "study");
    tick_only(&browser, &["dlx"]);
    browser.type_in("input[value=ablation]", " ");
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/suites")).unwrap() {
        let suite = file.unwrap().path().file_stem().unwrap().display().to_string();
        browser.wait_for("#suites label:has(:checked):not(:has(small:empty)) b", &suite);
    }
    browser.find("[name=suites]:not([value=many])", "all.forEach((box) => box.click())");
    browser.fill("boards", "1");
    browser.press(ENTER);
    browser.wait_for("#results h2", "which idea pays");
    let suites = browser.find("#results dt", "all.map((term) => term.textContent)");
    assert_eq!(suites, json!(["ordinary", "many"]));
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn counting_is_credited_to_its_own_boards_and_an_old_link_says_that_it_is_gone() {
    let server = Server::start();
    let browser = Browser::open(&server, "study");
    tick_only(&browser, &["dlx"]);
    browser.type_in("input[value=enumeration]", " ");
    browser.fill("boards", "1");
    browser.fill("repeats", &format!("25{ENTER}"));
    browser.wait_for("#stage", "The counting study");
    browser.wait_for("#subject", "then counting");
    browser.type_in("#cancel", ENTER);
    browser.wait_for("#stage", "Cancelled");

    browser.fill("repeats", "3");
    browser.fill("timeout", &format!("0.02{ENTER}"));
    browser.wait_for("#results p", "12 timed runs, with 4 puzzles");
    browser.wait_for("#results p", "Counting was timed on the boards of the built-in ladder");
    browser.wait_for("#results .warnings", "sequential timed out");
    browser.become_dark_phone();
    browser.find("details", "all.forEach((part) => (part.open = true))");
    let overlaps = "all.map((number) => number.getBoundingClientRect())
        .map((box, at, boxes) => box.top === boxes[at + 1]?.top && box.right > boxes[at + 1].left)";
    let overlaps = browser.find("[aria-label^=Correlations] .narrow [fill='#000000']", overlaps);
    assert!(overlaps[8] == false && !overlaps.as_array().unwrap().contains(&json!(true)));

    crate::serve::study::run(&server, "solvers=dlx&boards=2&repeats=1", "");
    browser.type_in("a[download='report.html']", ENTER);
    browser.wait_for("#study-error", "only the last finished run is kept");
    assert!(browser.is_in_sight("#study-error"));
    browser.wait_for("#results p", "8 timed runs");
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn the_results_open_with_the_answer_and_picture_of_the_report() {
    let server = Server::start();
    let browser = Browser::open(&server, "study");
    tick_only(&browser, &["dlx", "simd", "annealing"]);
    browser.type_in("input[value=suites]", " ");
    browser.type_in("input[value=scaling]", " ");
    browser.fill("timeout", "0.01");
    browser.fill("boards", "2");
    browser.press(ENTER);
    browser.wait_for("#results > h2:first-child + .answer", "");
    browser.wait_for("#results .answer + figure .wide", "low-clue");
    browser.wait_for("#results a", "scaling.csv");
    let link = browser.find("a[download='report.html']", "all[0].pathname");
    let report = server.send(&format!("GET {}", link.as_str().unwrap()), "").text;
    let answer = browser.find(".answer", "all[0].outerHTML");
    assert!(report.contains(answer.as_str().unwrap()), "{answer}");

    browser.become_dark_phone();
    browser.wait_for("#results .answer + figure .narrow", "low-clue");
    browser.wait_for("#results td", "annealing");
    browser.is_sound();
}
