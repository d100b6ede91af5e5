//! Getting a puzzle onto the board, and the answers about it.

use super::board::{board, cell, paste, wait_for_board};
use super::driver::{BACKSPACE, Browser, DELETE, DOWN, END, ENTER, RIGHT, TAB};
use crate::harness::corpus;
use crate::serve::client::{Server, eventually};
use crate::serve::{in_hexadecimal, with_marks, without_a_zero};

#[test]
#[ignore = "needs Chromium"]
fn a_puzzle_is_typed_solved_stepped_through_and_timed() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    browser.type_in("#board input", "7");
    browser.press(&format!("?{DOWN}7{ENTER}"));
    browser.wait_for("#puzzle-error", "r1c1 and r2c2 both hold 7 in box 1");
    assert_eq!(browser.find(".clash", "all.length"), 2);
    browser.type_in("#board input", DELETE);
    assert_eq!(board(&browser), format!("{}7{}", ".".repeat(10), ".".repeat(70)));

    let (puzzle, solution) = corpus(1)[0];
    browser.press(&format!("{puzzle}{ENTER}"));
    browser.wait_for("#count", "Exactly one");
    assert_eq!(board(&browser), solution);
    browser.wait_for("#rating-note", "the hardest up to the first digit");
    browser.wait_for("#time-rows tr:has(.length)", "simd");
    browser.type_in("#next", ENTER);
    browser.wait_for("#step-count", "Step 1 of");
    assert_eq!(board(&browser), puzzle);
    browser.type_in("#step", &RIGHT.repeat(3));
    browser.wait_for("#step-count", "Step 4 of");
    browser.wait_for(".marks :is(.placed, .removed)", "");

    browser.type_in("[name=tier]", "expert");
    browser.press(&format!("{TAB}{ENTER}"));
    browser.wait_for("#rating", "expert");
    browser.type_in("#hardest", ENTER);
    browser.wait_for("#links path", "");

    browser.fill("text", &format!("{}{ENTER}", ".".repeat(16)));
    browser.wait_for("#count", "288");
    browser.wait_for("#time-rows tr", "prolog");
    browser.become_dark_phone();
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn what_is_typed_is_kept_and_can_be_undone() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    let (puzzle, solution) = corpus(1)[0];
    browser.type_in("#board input", &format!("{}5", puzzle.replace('.', "-")));
    browser.wait_for("#board-note", "the last cell");
    assert_eq!(board(&browser), puzzle);
    browser.reload();
    wait_for_board(&browser, puzzle);

    browser.type_in("#clear", ENTER);
    assert_eq!(board(&browser), ".".repeat(81));
    browser.type_in("#undo", ENTER);
    let clue =
        puzzle.as_bytes().windows(2).position(|pair| pair[0] != b'.' && pair[1] == b'.').unwrap();
    browser.type_in(&cell(clue), DELETE);
    for (key, is_whole) in [('z', true), ('z', true), ('y', false)] {
        browser.press_with_control(key);
        assert_eq!(board(&browser) == puzzle, is_whole);
    }

    browser.fill("text", puzzle);
    browser.type_in("#solve", ENTER);
    wait_for_board(&browser, solution);
    browser.type_in(&cell(clue), BACKSPACE);
    browser.wait_for("#board-note", "Choose Clues or Play");
    assert_eq!(browser.value("#text"), puzzle);
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn pasted_text_can_be_mended_and_keeps_its_symbols_and_boxes() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    let (puzzle, solution) = in_hexadecimal();
    browser.paste("#text", &puzzle);
    browser.wait_for("#puzzle-error button", "Read it as 0 to F");
    browser.is_sound();
    browser.type_in("#puzzle-error button", ENTER);
    browser.wait_for("#count", "Exactly one");
    browser.choose("solution");
    assert_eq!(board(&browser), solution);
    assert_eq!(browser.value("[name=side]"), "16");
    browser.reload();
    wait_for_board(&browser, &puzzle);

    browser.paste("#text", "W.....O..R.....D");
    browser.wait_for("#puzzle-error input", "");
    browser.fill("symbols", &format!("WORD{ENTER}"));
    browser.wait_for("#board-note", "WORD stand for 1 to 4");
    browser.wait_for("#facts", "4 clues");

    // Under boxes of 2×3, its two 1s would clash.
    let (row, rule) = (". . | . . | . .\n", "----+-----+----\n");
    let top = format!("1 . | . . | . .\n. . | 1 . | . .\n{row}{rule}{row}{row}");
    browser.paste("#board input", &format!("{top}. . | . . | 2"));
    browser.wait_for("#puzzle-error", "on line 7, ");
    assert_eq!(browser.find("#text", "all[0].rows"), 7);
    assert_eq!(browser.find("#facts", "all[0].hidden"), true);
    browser.type_in("#text", &format!(" .{ENTER}"));
    browser.wait_for("#facts", "3 clues");
    browser.type_in("#load", ENTER);
    browser.wait_for("#facts", "3 clues");

    let line = browser.value("#text");
    browser.paste("#text", line.as_str().unwrap());
    browser.wait_for("#puzzle-error button", "Use boxes of 3×2");
    browser.type_in("#puzzle-error button", ENTER);
    browser.wait_for("#facts", "3 clues");
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn what_is_known_is_said_at_once_and_what_is_stopped_says_so() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    browser.become_dark_phone();
    browser.type_in("[name=side]", "12");
    browser.wait_for("#board-note", "A to C stand for 10 to 12");
    browser.type_in("#solve", ENTER);
    browser.wait_for("#time-rows tr:has(.length)", "dlx");
    browser.wait_for("#facts:has(.pending) #count", "At least two");
    assert!(browser.is_in_sight("#stop"));
    browser.type_in("#stop", ENTER);
    browser.wait_for("#count-note", "stopped");
    browser.wait_for("#doing", "Stopped");
    assert!(browser.is_in_sight("#doing") && browser.is_in_sight("#solve"));

    // Backtracking takes all its time on this one.
    browser.paste("#text", &format!("{}{}", ".".repeat(600), "123456789ABCDEFGHIJKLMNOP"));
    browser.wait_for("#doing", "Timing backtracking");
    browser.type_in("#stop", ENTER);
    browser.wait_for("#time-rows tr:last-child", "stopped");
    assert_eq!(browser.value("[name=side]"), "25");
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn a_rare_puzzle_comes_from_the_suites() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    browser.type_in("[name=tier]", "17");
    browser.type_in("#generate", ENTER);
    browser.wait_for("#count-note", "17 clues");
    browser.type_in("[name=tier]", END);
    browser.type_in("#generate", ENTER);
    let rating = || browser.find("#rating", "parseFloat(all[0].textContent)").as_f64();
    eventually("a rating above 9", || rating().filter(|&rating| rating > 9.0));
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn a_paste_replaces_the_text_that_was_refused() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    let (puzzle, _) = corpus(1)[0];
    browser.paste("#text", &puzzle[1..]);
    browser.wait_for("#puzzle-error", "80 cells");
    paste(&browser, puzzle);
    assert_eq!(board(&browser), puzzle);
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn the_symbols_0_to_f_are_asked_about_kept_and_can_be_chosen() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    let (puzzle, solution) = without_a_zero();
    browser.paste("#text", &puzzle);
    browser.wait_for("#puzzle-error button", "Read it as 1 to G");
    browser.type_in("#puzzle-error button", ENTER);
    wait_for_board(&browser, &puzzle);
    browser.type_in("#clear", ENTER);
    browser.type_in(&cell(0), "0");
    assert!(board(&browser).starts_with("0."));
    browser.type_in("[name=alphabet]", "1");
    assert!(board(&browser).starts_with("G."));

    browser.type_in("#clear", ENTER);
    browser.type_in("[name=alphabet]", END);
    browser.paste("#text", &puzzle);
    browser.wait_for("#count", "Exactly one");
    browser.choose("solution");
    assert_eq!(board(&browser), solution);
    browser.become_dark_phone();
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn pasted_pencil_marks_are_shown_kept_and_honoured() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    let (marks, solution) = with_marks();
    let shown =
        || browser.find(".marks span", "all.map((mark) => mark.textContent || '.').join('')");
    paste(&browser, &marks);
    browser.reload();
    browser.wait_for("#count-note", "pencil marks and 0 clues");
    browser.wait_for("#time-rows", "“prolog” does not take pencil marks");
    assert_eq!(shown(), marks);

    browser.choose("guesses");
    browser.type_in("#hint", ENTER);
    browser.wait_for("#hint-card .conclusion", "So ");
    let ruled_out = marks.find('.').unwrap() + 1;
    browser.type_in(&cell(0), &ruled_out.to_string());
    assert_eq!(browser.find(".clash", "all.length"), 1);
    browser.choose("solution");
    assert_eq!(board(&browser), solution);

    browser.choose("givens");
    browser.type_in(&cell(0), &solution[..1]);
    assert_eq!(shown(), marks[9..]);
    browser.type_in("#to-watch", ENTER);
    browser.wait_for(".pane:last-child .step-text", "");
    browser.is_sound();
}
