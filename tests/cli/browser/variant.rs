//! Variant puzzles, ignored fields and skipped archive members in the page.

use super::board::{paste, wait_for_board};
use super::driver::{Browser, ENTER};
use crate::harness::corpus;
use crate::serve::client::Server;
use crate::serve::variant::{KILLER, format_record_with_unknown_fields};

#[test]
#[ignore = "needs Chromium"]
fn a_pasted_variant_is_drawn_and_solved() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    browser.paste("#text", KILLER);
    browser.wait_for("#count", "Exactly one");
    browser.wait_for("#board-note", "Play and Hint do not take Cage");
    browser.reload();
    browser.wait_for("#count", "Exactly one");
    assert_eq!(browser.find("#drawing text", "all.length"), 3 + 1);
    assert_eq!(browser.find("#play-mode", "all[0].disabled"), true);
    browser.type_in("#solve", ENTER);
    browser.wait_for("#desk:has(#solution-mode:checked) #drawing", "4");
    assert_eq!(browser.find("#drawing text", "all.length"), 16 + 1);

    paste(&browser, corpus(1)[0].0);
    wait_for_board(&browser, corpus(1)[0].0);
    assert_eq!(browser.find("#drawing", "all[0].hidden"), true);
    browser.type_in("#undo", ENTER);
    browser.wait_for("#drawing", "5");
    browser.type_in("#to-watch", ENTER);
    browser.wait_for("#watch-error", "does not take the constraint “Cage”");
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn unknown_fields_are_ignored_by_choice_and_their_names_stay_text() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    browser.paste("#text", &format_record_with_unknown_fields());
    for name in ["rules", "<b>a, b</b>"] {
        browser.wait_for("#puzzle-error button", name);
        browser.type_in("#puzzle-error button", ENTER);
    }
    wait_for_board(&browser, corpus(1)[0].0);
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn a_skipped_zip_member_is_shown() {
    let server = Server::start();
    let browser = Browser::open(&server, "study");
    browser.choose("file");
    let path =
        concat!(env!("CARGO_MANIFEST_DIR"), "/solvers/tests/formats/cases/with-metadata.zip");
    browser.type_in("[name=file]", path);
    browser.wait_for("#file-warnings", "dataset-metadata.json: skipped");
    browser.is_sound();
}
