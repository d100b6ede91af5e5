//! Keeping a user's text from running as a formula in a spreadsheet.

use std::borrow::Cow;

/// `text` as a CSV field that no spreadsheet will run as a formula.
///
/// Text that starts with `=`, `+`, `-` or `@` gets an apostrophe in front, unless it is a plain
/// number. So does the text after a semicolon, tab or line break, where a spreadsheet set up for
/// another delimiter would start a new cell. Text that is already safe comes back unchanged.
///
/// ```
/// use sudoku_solvers::formats::spreadsheet_safe;
///
/// assert_eq!(spreadsheet_safe("=1+1"), "'=1+1");
/// assert_eq!(spreadsheet_safe("'=1+1"), "'=1+1");
/// assert_eq!(spreadsheet_safe("-7.5"), "-7.5");
/// ```
pub fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    let cells = || text.split_inclusive([';', '\t', '\r', '\n']);
    if !cells().any(is_formula) {
        return Cow::Borrowed(text);
    }
    cells().flat_map(|cell| [if is_formula(cell) { "'" } else { "" }, cell]).collect()
}

/// Reverses [`spreadsheet_safe`].
pub(super) fn remove_formula_guards(text: &str) -> String {
    let cells = text.split_inclusive([';', '\t', '\r', '\n']);
    cells
        .map(|cell| cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell))
        .collect()
}

/// Removes the `'` of `'0043` or the `=` and the quotes of `="0043"`, which make a spreadsheet keep
/// `field` as text.
#[inline]
pub(super) fn remove_text_guard(field: &str) -> &str {
    match field.as_bytes().first() {
        Some(b'\'' | b'=') => field[1..].trim_matches(['"', '\'']),
        _ => field,
    }
}

fn is_formula(cell: &str) -> bool {
    let cell = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !cell.parse().is_ok_and(f64::is_finite)
}
