//! Playing a puzzle: guesses, hints, and a solution that stays hidden.

use super::board::{board, cell, paste, play, wait_for_board};
use super::driver::{Browser, DELETE, ENTER};
use crate::harness::corpus;
use crate::serve::client::{Server, eventually};

#[test]
#[ignore = "needs Chromium"]
fn a_guess_is_not_a_clue() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    browser.type_in("#generate", ENTER);
    browser.wait_for("#rating", "easy");
    let puzzle = board(&browser);
    browser.type_in(&cell(puzzle.find(|symbol| symbol != '.').unwrap()), DELETE);
    browser.wait_for("#board-note", "That is a clue");
    browser.type_in(&cell(puzzle.find('.').unwrap()), "5");
    browser.wait_for("#rating", "easy");
    browser.reload();
    browser.wait_for("#rating", "easy");
    assert_eq!(board(&browser), puzzle.replacen('.', "5", 1));
    assert_eq!(browser.value("#text"), puzzle);
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn only_solve_shows_the_solution_and_only_clear_drops_the_guesses() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    let (puzzle, solution) = corpus(1)[0];
    let played = play(&browser, puzzle, "5");
    browser.press(ENTER);
    browser.wait_for("#remarks:has(#doing:empty)", "");
    assert_eq!(board(&browser), played);
    browser.type_in("#load", ENTER);
    browser.wait_for("#rating-note", "ER/EP/ED");
    assert_eq!(board(&browser), played);

    browser.wait_for("#clear", "Clear guesses");
    browser.type_in("#clear", ENTER);
    assert_eq!(board(&browser), puzzle);
    browser.type_in("#solve", ENTER);
    wait_for_board(&browser, solution);
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn a_full_grid_is_called_solved_only_if_it_is() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    let (_, solution) = corpus(1)[0];
    play(&browser, &format!(".{}", &solution[1..]), &solution[1..2]);
    browser.wait_for("#board-note", "the underlined digits clash");
    browser.press(&solution[..1]);
    browser.wait_for("#board-note", "Solved!");
    browser.type_in("#hint", ENTER);
    browser.wait_for("#hint-card", "The puzzle is solved.");

    browser.paste("#text", "1.....2..3.....4");
    browser.wait_for("#count-note", "4 clues");
    browser.type_in("#hint", ENTER);
    browser.wait_for("#hint-error", "9×9");
    browser.is_sound();
}

#[test]
#[ignore = "needs Chromium"]
fn hints_lead_to_a_digit_and_point_out_a_wrong_one() {
    let server = Server::start();
    let browser = Browser::open(&server, "puzzle");
    let (puzzle, solution) = corpus(2)[1];
    paste(&browser, puzzle);
    assert_eq!(browser.find("#hint", "all[0].hidden"), true);
    browser.choose("guesses");

    // The puzzle is of the medium tier, so some hint on the way only removes candidates.
    let (mut played, mut last, mut has_removed) = (puzzle.to_owned(), String::new(), false);
    loop {
        browser.type_in("#hint", ENTER);
        last = eventually("a new hint", || {
            let text = browser.find("#hint-card .conclusion", "all[0].textContent");
            text.as_str().filter(|&text| !text.is_empty() && text != last).map(str::to_owned)
        });
        assert_eq!(board(&browser), played);
        let target = browser.find(".cell", "all.findIndex((cell) => cell.matches('.target'))");
        let Some(index) = target.as_u64().map(|index| index as usize) else {
            browser.wait_for(".marks .removed", "");
            has_removed = true;
            continue;
        };
        let digit = &solution[index..=index];
        browser.wait_for(".marks .placed", digit);
        browser.type_in(&cell(index), digit);
        played.replace_range(index..=index, digit);
        assert_eq!(browser.find("#hint-card", "all[0].hidden"), true);
        if has_removed {
            break;
        }
    }

    let blank = played.find('.').unwrap();
    let wrong = if &solution[blank..=blank] == "1" { "2" } else { "1" };
    browser.type_in(&cell(blank), wrong);
    browser.become_dark_phone();
    browser.type_in("#hint", ENTER);
    browser.wait_for(
        "#hint-card .conclusion",
        &format!("Take back the {wrong} in r{}c{}", blank / 9 + 1, blank % 9 + 1),
    );
    browser.is_sound();
}
