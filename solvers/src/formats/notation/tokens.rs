//! Splitting text into tokens, and classifying one token.

use smallvec::SmallVec;

use crate::Shape;
use crate::formats::names::{is_missing, is_usual};
use crate::formats::symbols::{INVALID_CELL, Symbols, is_separator};

pub type Tokens<'a> = SmallVec<&'a str, 16>;

/// Splits `text` before its trailing comment, which may be empty.
pub fn split_comment(text: &str) -> (&str, &str) {
    // In `Puzzle #1: …`, no comment starts.
    let is_number_sign = |&index: &usize| {
        text[index + 1..].starts_with(char::is_numeric) && is_usual(&text[..index])
    };
    let end = text.find('#').filter(|index| !is_number_sign(index)).unwrap_or(text.len());
    let slashes = text[..end].contains('/').then(|| text[..end].find(" //")).flatten();
    text.split_at(slashes.unwrap_or(end))
}

/// Returns the tokens of `text` before any comment.
pub fn tokenize(text: &str) -> Tokens<'_> {
    let (text, _) = split_comment(text);
    let text = text.trim_start().strip_prefix("- [").unwrap_or(text); // A row in YAML.
    let mut tokens: Tokens = text.split(is_separator).filter(|token| !token.is_empty()).collect();
    let is_cell = |token: &&str| token.len() < 30 && normalize_cell(token).len() <= 2;
    if tokens.len() >= 4 && tokens.iter().all(is_cell) {
        tokens.iter_mut().for_each(|token| *token = normalize_cell(token));
    }
    tokens
}

/// Returns the cell in `field`, which pandas and NumPy write as `5.0`, `5.00e+00` or `NaN`.
#[inline]
pub fn normalize_cell(field: &str) -> &str {
    let is_zero = |part: &str| matches!(part, "0" | "000000" | "00e+00" | "000000000000000000e+00");
    let get_integer =
        || field.split_once(['.', ',']).filter(|parts| is_zero(parts.1)).map(|parts| parts.0);
    match field.len() {
        1 => field,
        _ if is_missing(field) => ".",
        _ => get_integer().filter(|integer| integer.parse::<i8>().is_ok()).unwrap_or(field),
    }
}

/// Returns the one character for the cell in `field`, which may be a number up to 25.
pub fn parse_cell_field(field: &str) -> Option<char> {
    match normalize_cell(field) {
        "-1" => Some('.'),
        "#" | "|" => None,
        cell => cell.parse().ok().or_else(|| char::from_digit(cell.parse().ok()?, 26)),
    }
}

/// Returns the fields of `text`, if it is a spreadsheet's row with at most one cell in each.
pub fn split_sheet_row(text: &str) -> Option<Tokens<'_>> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| text.contains(delimiter))?;
    let fields = text.split(delimiter).map(|field| field.trim().trim_matches('"'));
    let fields: Option<Tokens> =
        fields.map(|field| (normalize_cell(field).chars().count() <= 2).then_some(field)).collect();
    fields.filter(|fields| fields.len() >= 4)
}

/// Whether each token is one cell, as in `12 -1 7`, and not a run of cells, as in `12.|..7`.
pub fn are_single_cells(tokens: &[&str]) -> bool {
    let max_length = if tokens.len() >= 10 { 2 } else { 1 };
    tokens.len() >= 4
        && tokens.iter().all(|&cell| cell == "-1" || cell.chars().nth(max_length).is_none())
}

pub fn have_equal_lengths(tokens: &[&str]) -> bool {
    tokens.array_windows().all(|[a, b]| a.chars().count() == b.chars().count())
}

/// Whether `token` has too many cells for a row, and so is meant as a whole grid.
pub fn is_long(token: &str, symbols: &Symbols) -> bool {
    let length = if token.len() > Shape::MAX_SIDE { token.chars().count() } else { 0 };
    let has_cells = || is_mostly_cells(token, symbols) || is_lettered(&[token]);
    length == 81 || (length > Shape::MAX_SIDE && !is_underline(token) && has_cells())
}

/// Whether `tokens` are a row or a grid of capital letters, in any alphabet.
pub fn is_lettered(tokens: &[&str]) -> bool {
    let cells = || tokens.iter().flat_map(|token| token.bytes());
    let letters = || cells().filter(u8::is_ascii_uppercase);
    if !cells().all(|cell| cell.is_ascii_uppercase() || cell == b'.' || cell == b'0') {
        return false;
    }
    let count = cells().count();
    let is_row = (9..=Shape::MAX_SIDE).contains(&count)
        && letters().all(|a| letters().filter(|&b| a == b).count() == 1)
        && (count >= 16 || letters().count() < count);
    letters().next().is_some()
        && (is_row || tokens.len() == 1 && count >= 36 && Shape::with_area(count).is_some())
}

/// Whether `token` looks like a hash or a UUID, which are as long as a damaged grid.
pub fn is_hash(token: &str) -> bool {
    token.len() < 81
        && token.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
        && token.chars().filter(char::is_ascii_alphabetic).count() > 3
}

/// Whether `token` is a word or a date rather than a run of cells.
pub fn is_word(token: &str, symbols: &Symbols) -> bool {
    let is_date = matches!(token.as_bytes(), [b'2', b'0', _, _, b'-', _, _, b'-', _, _]);
    let letters = || token.trim_end_matches('.').chars();
    let is_alphabetic =
        letters().all(char::is_alphabetic) && matches!(letters().count(), 2..=Shape::MAX_SIDE);
    // Many words consist of A to P, but a grid has only one case.
    let has_case = |case: fn(char) -> bool| letters().any(|c| case(c) && symbols.value(c) != 0);
    let has_mixed_case =
        || symbols.side().is_none() && has_case(char::is_uppercase) && has_case(char::is_lowercase);
    let has_other_letter = || letters().any(|c| symbols.value(c) == INVALID_CELL);
    is_date || (is_alphabetic && (has_other_letter() || has_mixed_case()))
}

/// Whether `token` is a line drawn beside a title, longer than the blanks of one box.
pub fn is_underline(token: &str) -> bool {
    token.len() > 5 && token.bytes().all(|byte| matches!(byte, b'-' | b'_' | b'*'))
}

/// Whether `text` is mostly digits and blanks, or else a large grid's letters and little else.
pub fn is_mostly_cells(text: &str, symbols: &Symbols) -> bool {
    let (mut count, mut digit_count, mut invalid_count) = (0, 0, 0);
    for value in text.chars().map(|c| symbols.value(c)) {
        count += 1;
        digit_count +=
            usize::from(value <= 9 || (value != INVALID_CELL && symbols.side().is_some()));
        invalid_count += usize::from(value == INVALID_CELL);
    }
    digit_count > 0 && (2 * digit_count >= count || (count >= 10 && invalid_count <= count / 16))
}

/// Whether `text` is a long number as a spreadsheet shows it, such as `4.30021E+78`.
pub fn is_scientific(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once(['E', 'e']) else { return false };
    // Without a sign, as Java writes it, the text could be a row of a large grid or a hash.
    (exponent.starts_with('+') || (mantissa.find('.') == Some(1) && text.len() > 16))
        && mantissa.starts_with(|c: char| c.is_ascii_digit())
        && mantissa.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',')
        && mantissa.matches('.').count() <= 1
        && exponent.parse::<u16>().is_ok_and(|exponent| exponent >= 8)
}
