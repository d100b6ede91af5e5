//! The board of the puzzle view, as the tests see it.

use super::driver::Browser;
use crate::serve::client::eventually;

/// The board as it is shown, on one line.
pub fn board(browser: &Browser) -> String {
    let line = browser.find("#board input", "all.map((cell) => cell.value || '.').join('')");
    line.as_str().unwrap().to_owned()
}

#[track_caller]
pub fn wait_for_board(browser: &Browser, line: &str) {
    eventually(line, || (board(browser) == line).then_some(()));
}

/// The selector of the cell at `index`.
pub fn cell(index: usize) -> String {
    format!(".cell:nth-child({}) input", index + 1)
}

/// Pastes a `puzzle` with one solution, and waits for its rating.
#[track_caller]
pub fn paste(browser: &Browser, puzzle: &str) {
    browser.paste("#text", puzzle);
    browser.wait_for("#rating-note", "ER/EP/ED");
}

/// Pastes `puzzle` and guesses `digit` in its last blank. Gives the board as it then is.
#[track_caller]
pub fn play(browser: &Browser, puzzle: &str, digit: &str) -> String {
    paste(browser, puzzle);
    browser.choose("guesses");
    let (blank, mut played) = (puzzle.rfind('.').unwrap(), puzzle.to_owned());
    browser.type_in(&cell(blank), digit);
    played.replace_range(blank..=blank, digit);
    played
}
