//! Cells as they were written, before the shape of their grid is known.

use smallvec::SmallVec;

use super::tokens::{are_single_cells, tokenize};
use crate::formats::symbols::{INVALID_CELL, Symbols};

#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// The digits, with 0 for a blank and [`INVALID_CELL`] for anything else.
    pub values: SmallVec<u8, 81>,
    /// The text of the first [`INVALID_CELL`].
    pub first_invalid: Option<Box<str>>,
    /// The number of blanks that are written `0`.
    pub zero_count: usize,
    /// The number of blanks that are written `?`, and the index of the first.
    pub question_marks: Option<(usize, usize)>,
}

impl Cells {
    pub fn from_text(text: &str, symbols: &Symbols) -> Cells {
        let mut cells = Cells::default();
        cells.extend_from_text(text, symbols);
        cells
    }

    pub fn from_tokens(tokens: &[&str], symbols: &Symbols) -> Cells {
        let mut cells = Cells::default();
        cells.extend_from_tokens(tokens, symbols);
        cells
    }

    /// Appends the cells in `text`.
    #[inline]
    pub fn extend_from_text(&mut self, text: &str, symbols: &Symbols) {
        match parse_plain_row(text, symbols) {
            Some(row) => self.extend_from_digits(&row),
            None => self.extend_from_tokens(&tokenize(text), symbols),
        }
    }

    /// Appends cells that are ASCII digits or `.`.
    #[inline]
    pub fn extend_from_digits(&mut self, bytes: &[u8]) {
        self.zero_count += bytes.iter().filter(|&&byte| byte == b'0').count();
        let start = self.values.len();
        self.values.extend(bytes);
        self.values[start..].iter_mut().for_each(|byte| *byte = byte.saturating_sub(b'0'));
    }

    fn extend_from_tokens(&mut self, tokens: &[&str], symbols: &Symbols) {
        if are_single_cells(tokens) {
            return tokens.iter().for_each(|token| self.push_token(token, symbols));
        }
        for symbol in tokens.iter().flat_map(|token| token.chars()) {
            self.push(symbols.value(symbol), symbol, || symbol.to_string());
        }
    }

    /// Appends the one cell in `token`, which may be a number.
    pub fn push_token(&mut self, token: &str, symbols: &Symbols) {
        let value = match token.parse() {
            Ok(symbol) => symbols.value(symbol),
            _ if matches!(token, "-1" | "??" | ".." | "--" | "__" | "**") => 0,
            _ => token.parse().ok().filter(|_| symbols.side().is_none()).unwrap_or(INVALID_CELL),
        };
        self.push(value, token.chars().next().unwrap_or('.'), || token.to_owned());
    }

    #[inline]
    fn push(&mut self, value: u8, first_char: char, get_text: impl FnOnce() -> String) {
        match (value, first_char) {
            (0, '0') => self.zero_count += 1,
            (0, '?') => self.question_marks.get_or_insert((0, self.values.len())).0 += 1,
            (INVALID_CELL, _) if self.first_invalid.is_none() => {
                self.first_invalid = Some(get_text().into());
            }
            _ => {}
        }
        self.values.push(value);
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether these could be the cells of a 4×4 puzzle.
    pub fn fits_4x4(&self) -> bool {
        self.len() == 16 && self.values.iter().all(|&value| value <= 4)
    }
}

/// The fast path for a row of a 9×9 grid: nine digits or dots in groups of equal length, between
/// spaces, tabs, bars or commas. Returns `None` for any other text.
#[inline]
pub fn parse_plain_row(text: &str, symbols: &Symbols) -> Option<[u8; 9]> {
    let (mut row, mut count) = ([0; 9], 0);
    // Bit n is set if a separator follows the first n cells.
    let mut boundaries = 0_u16;
    for &byte in text.as_bytes() {
        match byte {
            b'0'..=b'9' | b'.' => {
                *row.get_mut(count)? = byte;
                count += 1;
            }
            b' ' | b'|' | b',' | b'\t' => boundaries |= 1 << count,
            _ => return None,
        }
    }
    let is_even = matches!(boundaries & 0b1_1111_1110, 0 | 0b100_1000 | 0b1_1111_1110);
    // `5.0,,3.0,7.0` has numbers, and not groups of three cells.
    let has_one_blank_symbol = !(row.contains(&b'.') && row.contains(&b'0'));
    (count == 9 && is_even && has_one_blank_symbol && symbols.side().is_none()).then_some(row)
}

/// Whether `text` could be a 4×4 puzzle, and repeats a digit as no row of a 16×16 one can.
pub fn is_4x4(text: &str, symbols: &Symbols) -> bool {
    if text.len() < 16 || parse_plain_row(text, symbols).is_some() {
        return false;
    }
    let cells = Cells::from_text(text, symbols);
    let count = |digit| cells.values.iter().filter(|&&value| value == digit).count();
    cells.fits_4x4() && (1..=4).any(|digit| count(digit) > 1)
}
