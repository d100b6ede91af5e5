//! The walk through a puzzle's steps.

use super::board::{board, cell, paste};
use super::driver::{Browser, END, ENTER, LEFT, RIGHT};
use crate::harness::corpus;
use crate::serve::client::Server;

/// A puzzle of SER 9.7, whose hardest step is a long chain.
const HARD: &str =
    "1..2....3.4.....5...3..67....2.....8.3..7..4.9.....1....84..6...5.....2.6....3..9";

#[test]
#[ignore = "needs Chromium"]
fn the_walk_shows_its_houses_ends_full_and_holds_still_on_a_phone() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    browser.become_dark_phone();
    let (puzzle, solution) = corpus(1)[0];
    browser.paste("#text", puzzle);
    browser.wait_for("#steps", "");
    browser.type_in("#next", ENTER);
    browser.wait_for("#steps .reason", "in box");
    let name = browser.find("#houses:has(rect) text", "all[0].textContent");
    browser.wait_for("#steps .reason", name.as_str().unwrap());
    let size = browser.find(".marks", "parseFloat(getComputedStyle(all[0]).fontSize)");
    assert!(size.as_f64().unwrap() >= 12.0, "{size}");
    browser.type_in("#step", END);
    assert_eq!(board(&browser), solution);

    browser.paste("#text", HARD);
    browser.wait_for("#rating", "9.7");
    browser.find("#next", "all[0].focus()");
    let place = || browser.find("#next", "all[0].getBoundingClientRect().toJSON()");
    let first = place();
    for _ in 0..5 {
        browser.press(ENTER);
        assert_eq!(place(), first);
    }
    browser.type_in("#hardest", ENTER);
    browser.wait_for("#steps .reason", "too many to draw");
    assert_eq!(browser.find("#steps .reason", "(all[0].scrollTop = 50, all[0].scrollTop)"), 50);
    browser.find("#steps", "all[0].scrollIntoView()");
    browser.wait_for("#steps .conclusion", "So ");
    assert!(browser.is_in_sight("#steps .conclusion") && browser.is_in_sight("#next"));
    browser.type_in("#previous", ENTER);
    assert_eq!(browser.find("#steps .reason", "all[0].scrollTop"), 0);
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn the_arrow_keys_walk_and_a_digit_changes_nothing() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    let (puzzle, _) = corpus(1)[0];
    paste(&browser, puzzle);
    browser.type_in("#load", RIGHT);
    browser.wait_for("#step-count", "Step 1 of");
    browser.type_in("#steps-mode", RIGHT);
    browser.type_in(&cell(puzzle.rfind('.').unwrap()), "5");
    browser.wait_for("#board-note", "Choose Clues or Play");
    browser.press(&format!("{RIGHT}{RIGHT}{LEFT}"));
    browser.wait_for("#step-count", "Step 3 of");
    assert_eq!(browser.value("#text"), puzzle);
    browser.is_sound();
}
