//! The watch view.

use super::driver::{Browser, END, ENTER};
use crate::harness::corpus;
use crate::serve::client::{Server, eventually};
use crate::trace::{ENDLESS, json_lines};

const LEFT: &str = ".pane:first-child";
const RIGHT: &str = ".pane:last-child";

/// The board of a `pane` as it is shown, on one line.
fn board(browser: &Browser, pane: &str) -> String {
    let digits = "all.map((cell) => cell.textContent || '.').join('')";
    browser.find(&format!("{pane} .digit"), digits).as_str().unwrap().to_owned()
}

/// The size of the picture of the tree in a `pane`, which grows with what is drawn.
fn ink(browser: &Browser, pane: &str) -> u64 {
    browser.find(&format!("{pane} canvas"), "all[0].toDataURL().length").as_u64().unwrap()
}

fn load(browser: &Browser, puzzle: &str) {
    browser.wait_for("#watch-error, .pane:last-child .step-text", "");
    browser.fill("watched", &format!("{puzzle}{ENTER}"));
    eventually(puzzle, || (board(browser, RIGHT) == puzzle).then_some(()));
}

#[test]
#[ignore = "needs Chromium"]
fn two_searches_are_stepped_played_and_paused_side_by_side() {
    let server = Server::start();
    let browser = Browser::open(&server, "watch");
    let (puzzle, solution) = corpus(2)[1];
    load(&browser, puzzle);
    let bare_tree = ink(&browser, LEFT);

    browser.type_in("#forward", &ENTER.repeat(3));
    for (pane, solver) in [(LEFT, "mrv"), (RIGHT, "propagation")] {
        let steps = json_lines(&format!("--trace --solver {solver}"), puzzle);
        browser.wait_for(&format!("{pane} .step-text"), steps[2]["text"].as_str().unwrap());
    }
    let after_three = board(&browser, LEFT);
    browser.type_in("#play", ENTER);
    eventually("playing", || (browser.value("#position") != "3").then_some(()));
    browser.wait_for("#play", "Pause");
    browser.press(ENTER);
    browser.wait_for("#play", "Play");

    browser.type_in("#speed", END);
    browser.type_in("#play", ENTER);
    for (pane, solver) in [(LEFT, "mrv"), (RIGHT, "propagation")] {
        browser.wait_for(&format!("{pane} .ending"), "Solved");
        assert_eq!(board(&browser, pane), solution);
        let guesses = json_lines(&format!("--solver {solver}"), puzzle)[0]["guesses"].to_string();
        assert_eq!(browser.find(&format!("{pane} .guesses"), "all[0].textContent"), guesses);
    }
    assert!(ink(&browser, LEFT) > 2 * bare_tree);

    browser.type_in("#restart", ENTER);
    assert_eq!(board(&browser, LEFT), puzzle);
    browser.type_in("#forward", &ENTER.repeat(4));
    browser.type_in("#back", ENTER);
    assert_eq!(board(&browser, LEFT), after_three);
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn a_setting_is_kept_in_the_address_and_bad_input_is_refused() {
    let server = Server::start();
    let browser = Browser::open(&server, "watch");
    let puzzle = "1.....2..3.....4";
    load(&browser, puzzle);
    browser.type_in(&format!("{RIGHT} [name=solver]"), END);
    browser.type_in(&format!("{RIGHT} [name=inference]"), END);
    assert_eq!(browser.find("html", "location.hash"), "#watch/mrv/probing+first");
    browser.reload();
    browser.wait_for(&format!("{RIGHT} .step-text"), "");
    assert_eq!(browser.value(&format!("{RIGHT} [name=inference]")), "probing");
    assert_eq!(board(&browser, RIGHT), puzzle);

    browser.fill("watched", &format!("11{}{ENTER}", ".".repeat(14)));
    browser.wait_for("#watch-error", "r1c1 and r1c2 both hold 1");
    load(&browser, puzzle);
    // The hidden pane still has this puzzle, so `load` returns before the server has read it.
    browser.wait_for(&format!("{RIGHT} .step-text"), "");
    browser.find("html", "location.hash = '#watch/simd/dlx'");
    browser.wait_for("#watch-error", "“simd” cannot be traced");
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn a_search_of_millions_of_steps_says_where_it_was_cut_and_fits_a_phone() {
    let server = Server::start();
    let browser = Browser::open(&server, "watch");
    browser.become_dark_phone();
    load(&browser, ENDLESS);
    browser.type_in("#position", END);
    browser.wait_for(&format!("{LEFT} .ending"), "Cut after 200,000 steps");
    browser.wait_for(&format!("{LEFT} .ending"), "had not ended");
    assert_eq!(browser.find(".pane", "all[0].offsetTop == all[1].offsetTop"), true);
    browser.type_in("#back", ENTER);
    browser.wait_for(&format!("{LEFT} .steps"), "199,999");
    browser.is_sound();
}
