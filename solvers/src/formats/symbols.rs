//! The alphabet in which a grid is read and written.

use std::fmt;
use std::str::FromStr;

use crate::{Digit, DigitSet, Grid, Puzzle, Shape, ShapeError};

/// The name of the standard alphabet. It repeats letters, so it can be nobody's own.
const STANDARD_NAME: &str = "standard";

/// Characters that mean something else in a puzzle file or a spreadsheet, beside the separators.
const RESERVED: &str = ".-_*+#@%~`<>\\–—\u{feff}";

/// What [`Symbols::value`] gives for a character that is neither a symbol nor a blank.
pub(super) const INVALID_CELL: u8 = u8::MAX;

/// What people write for a blank. An alphabet may claim `0`, `?`, `x` and `X` for itself.
const BLANKS: [char; 13] = ['.', '0', '-', '_', '*', '?', 'x', 'X', '·', '•', '∙', '⋅', '□'];

/// Whether `c` draws the side of a box.
pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '\u{2500}'..='\u{257f}')
}

/// Whether `c` stands between cells or fields. U+FFFD is a Windows-1252 bar or no-break space.
#[inline]
pub(super) fn is_separator(c: char) -> bool {
    let is_mark = || matches!(c, ',' | ';' | ':' | '/' | '=' | '"' | '\'' | '\u{fffd}');
    let is_bracket = || matches!(c, '[' | ']' | '{' | '}' | '(' | ')');
    !matches!(c, '.' | '0'..='9') && (c.is_whitespace() || is_mark() || is_bracket() || is_bar(c))
}

/// The symbols that stand for the digits: `1`-`9` and then `A`-`P`, or an alphabet of the user's.
///
/// ```
/// use sudoku_solvers::formats::Symbols;
///
/// let symbols: Symbols = "WORD".parse()?;
/// assert_eq!(symbols.line(&"1.....2..3.....4".parse()?), "W.....O..R.....D");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols {
    /// Empty for the standard alphabet.
    digits: Vec<char>,
}

/// Why some text is no alphabet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SymbolsError {
    /// A symbol is there twice.
    #[error("the symbol `{0}` is there twice")]
    Repeated(char),
    /// A symbol is a space or has another meaning in puzzle files.
    #[error("{0:?} cannot be a symbol, as it marks a blank or sets cells apart")]
    Reserved(char),
    /// No grid has this many digits.
    #[error("give one symbol for each digit; {0}")]
    Count(#[from] ShapeError),
}

impl Symbols {
    /// The side of the grids that this alphabet is for, or `None` for the standard one, which
    /// serves every size.
    #[inline]
    pub fn side(&self) -> Option<usize> {
        Some(self.digits.len()).filter(|&side| side > 0)
    }

    /// The digit that `symbol` stands for, 0 for a blank, or [`INVALID_CELL`].
    #[inline]
    pub(super) fn value(&self, symbol: char) -> u8 {
        let at = |same: fn(_, _) -> bool| self.digits.iter().position(|digit| same(digit, &symbol));
        let own = || Some(at(char::eq).or_else(|| at(char::eq_ignore_ascii_case))? as u32 + 1);
        let digit = if self.digits.is_empty() { symbol.to_digit(26) } else { own() };
        let no_digit = || if BLANKS.contains(&symbol) { 0 } else { INVALID_CELL };
        digit.map_or_else(no_digit, |digit| digit as u8)
    }

    /// The symbol that stands for `digit`.
    pub fn symbol(&self, digit: Digit) -> char {
        let standard = char::from_digit(digit.get().into(), 26).expect("a digit is at most 25");
        self.digits.get(digit.index()).copied().unwrap_or(standard.to_ascii_uppercase())
    }

    /// `grid` on one line, with `.` for blanks.
    ///
    /// A grid with more digits than this alphabet has symbols is written in the standard one.
    pub fn line(&self, grid: &Grid) -> String {
        if grid.shape().side() > self.digits.len() {
            return grid.to_string();
        }
        let symbol = |&value: &u8| value.checked_sub(1).map(|at| self.digits[usize::from(at)]);
        grid.values().iter().map(|value| symbol(value).unwrap_or('.')).collect()
    }

    /// `grid` over several lines with rules between its boxes, and no line break at the end.
    ///
    /// ```text
    /// 1 . | . .
    /// . . | 2 .
    /// ----+----
    /// . 3 | . .
    /// . . | . 4
    /// ```
    pub fn grid(&self, grid: &Grid) -> String {
        let shape = grid.shape();
        let cells: Vec<String> = self.line(grid).chars().map(String::from).collect();
        let parts: Vec<String> = cells.chunks(shape.box_columns()).map(|c| c.join(" ")).collect();
        let rows: Vec<String> = parts.chunks(shape.box_rows()).map(|r| r.join(" | ")).collect();
        let bands: Vec<String> = rows.chunks(shape.box_rows()).map(|b| b.join("\n")).collect();
        let rule = vec!["-".repeat(2 * shape.box_columns() - 1); shape.box_rows()].join("-+-");
        bands.join(&format!("\n{rule}\n"))
    }

    /// `puzzle` in its one-line form, with its pencil marks if it has any.
    pub fn puzzle_line(&self, puzzle: &Puzzle) -> String {
        match puzzle.shape().side() > self.digits.len() {
            true => puzzle.to_string(),
            false => puzzle.format_line(|digit| self.symbol(digit)),
        }
    }

    /// A 9×9 `position` as a grid that lists each cell's candidates, with no line break at the end.
    /// It is `None` for another size, or if a cell has no candidate to list.
    pub fn marks_grid(&self, position: &Puzzle) -> Option<String> {
        let cells = Vec::from_iter(position.shape().cells().map(|cell| position.candidates(cell)));
        if position.shape() != Shape::CLASSIC || cells.contains(&DigitSet::EMPTY) {
            return None;
        }
        let width = cells.iter().map(|cell| cell.len()).max()?;
        let list = |cell: &DigitSet| String::from_iter(cell.iter().map(|digit| self.symbol(digit)));
        let cells = Vec::from_iter(cells.iter().map(|cell| format!("{:width$}", list(cell))));
        let parts = Vec::from_iter(cells.chunks(3).map(|part| part.join(" ")));
        let rows = Vec::from_iter(parts.chunks(3).map(|row| row.join(" | ").trim_end().to_owned()));
        let bands = Vec::from_iter(rows.chunks(3).map(|band| band.join("\n")));
        let rule = vec!["-".repeat(3 * width + 2); 3].join("-+-");
        Some(bands.join(&format!("\n{rule}\n")))
    }
}

/// Writes what `FromStr` reads: the symbols in order, or the word `standard`.
impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.side().map_or(STANDARD_NAME.into(), |_| String::from_iter(&self.digits)))
    }
}

/// Reads an alphabet such as `CNGBIM213`: the symbols of the digits 1, 2, 3… in order. The word
/// `standard` gives the default.
impl FromStr for Symbols {
    type Err = SymbolsError;

    fn from_str(text: &str) -> Result<Symbols, SymbolsError> {
        if text == STANDARD_NAME {
            return Ok(Symbols::default());
        }
        let digits: Vec<char> = text.chars().collect();
        for (index, &symbol) in digits.iter().enumerate().take(Shape::MAX_SIDE) {
            if RESERVED.contains(symbol) || is_separator(symbol) || symbol.is_control() {
                return Err(SymbolsError::Reserved(symbol));
            }
            if digits[..index].contains(&symbol) {
                return Err(SymbolsError::Repeated(symbol));
            }
        }
        Shape::with_side(digits.len())?;
        Ok(Symbols { digits })
    }
}
