//! The text of a figure: its styles, its width, and making a label safe.

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::palette::INK;

/// The size of ordinary text. plotters sets it at 1/1.24 of this in pixels.
pub const TEXT: u32 = 16;

pub fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

/// Ordinary text, centred vertically on its place.
pub fn text(side: HPos) -> TextStyle<'static> {
    font(TEXT).pos(Pos::new(side, VPos::Center))
}

pub fn bold(size: u32, side: HPos) -> TextStyle<'static> {
    ("sans-serif", size, FontStyle::Bold).into_font().color(&INK).pos(Pos::new(side, VPos::Center))
}

/// A generous guess at the width of ordinary text: without a font there is nothing to measure.
pub fn text_width(words: &str) -> u32 {
    tidy(words).chars().count() as u32 * 7
}

/// The lines of `words`, broken to fit ordinary text in `width` pixels.
pub fn wrap(words: &str, width: u32) -> Vec<String> {
    let text = words.split(' ').map(tidy).join(" ");
    textwrap::wrap(&text, width as usize * 10 / 67).into_iter().map(String::from).collect()
}

/// A label that may come from a user's file, cut to a length that fits and free of the control
/// characters that XML forbids. plotters escapes the rest.
pub fn tidy(label: &str) -> String {
    const LONGEST: usize = 48;
    let mut symbols = label
        .chars()
        .filter(|&symbol| !symbol.is_control() && !('\u{FFFE}'..='\u{FFFF}').contains(&symbol));
    let mut tidy: String = symbols.by_ref().take(LONGEST).collect();
    tidy.extend(symbols.next().map(|_| '…'));
    tidy
}
