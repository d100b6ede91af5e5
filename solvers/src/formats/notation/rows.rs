//! Grids of cells that are drawn over several lines.

use smallvec::SmallVec;

use super::blanks::{GridLine, insert_blanks};
use super::cells::{Cells, is_4x4, parse_plain_row};
use super::grid::{Notation, is_valid};
use super::line_kind::LineKind;
use super::map::is_map;
use super::tokens::tokenize;
use crate::formats::container::Lines;
use crate::formats::error::{Hint, ReadError, Result};
use crate::formats::record::Record;
use crate::formats::symbols::{Symbols, is_bar};
use crate::{Grid, Shape};

/// The lines that are read at once, where grids follow each other with no gap.
const MAX_LINES: usize = 1000;

/// The empty lines and comments between two bands of a grid.
const MAX_GAP: usize = 4;

/// The kinds of the next lines of the lookahead.
type Kinds = SmallVec<LineKind, 32>;

/// Parses the grids that start at the next line, which is a row or a rule, up to any map. Returns
/// them with their number of lines, which it does not consume.
pub fn peek_grids(lines: &mut Lines, notation: Notation) -> (Vec<Result<Record>>, usize) {
    let (symbols, mut kinds) = (notation.symbols, Kinds::new());
    gather_band(lines, symbols, &mut kinds);
    let mut rows = Rows::parse(lines, &kinds, symbols);
    let mut line_count = kinds.len();
    // Empty lines may separate the bands of a grid, but a wider gap than the first ends it.
    let (mut max_gap, mut band_height) = (MAX_GAP, rows.count());
    while rows.count() < rows.width && line_count < MAX_LINES {
        let gap = gather_band(lines, symbols, &mut kinds);
        let Some(gap) = gap.filter(|&gap| gap <= max_gap) else { break };
        let (longer, end) = (Rows::parse(lines, &kinds, symbols), kinds.len());
        let added = longer.count().saturating_sub(rows.count());
        // A band of another height belongs here only if no grid follows that it could start.
        let mut is_last = || gather_band(lines, symbols, &mut kinds).is_none();
        let fits = longer.width == rows.width && longer.count() <= longer.width;
        let is_complete = longer.count() == longer.width;
        if !fits || !(added == band_height || band_height == 0 || (is_complete && is_last())) {
            break;
        }
        (rows, line_count, max_gap, band_height) = (longer, end, gap.max(1), added);
    }
    let is_rectangular = rows.cells.len() == rows.count() * rows.width;
    let map_index = rows.cells.values.chunks_exact(rows.width.pow(2)).position(is_map);
    let complete_grid_count = (line_count == MAX_LINES).then_some(rows.count() / rows.width);
    let grid_count = map_index.filter(|_| is_rectangular).or(complete_grid_count);
    if let Some(count) = grid_count.filter(|&count| count > 0) {
        rows.rows.truncate(count * rows.width);
        line_count = (rows.rows[rows.count() - 1].line + 1 - lines.get(0).number) as usize;
    }
    let is_before_4x4 =
        rows.width == 16 && lines.peek(line_count).is_some_and(|line| is_4x4(line.text, symbols));
    (rows.build_records(notation, is_before_4x4), line_count)
}

/// Whether the rows of a grid start within the few lines after the next `offset` lines.
pub fn are_rows_next(lines: &mut Lines, offset: usize, symbols: &Symbols) -> bool {
    gather_band(lines, symbols, &mut Kinds::from_iter((0..offset).map(|_| LineKind::Blank)))
        .is_some()
}

/// Appends the kinds of the next rows and rules, and returns the number of empty lines before them.
fn gather_band(lines: &mut Lines, symbols: &Symbols, kinds: &mut Kinds) -> Option<usize> {
    let (start, mut blank_count, mut is_in_band) = (kinds.len(), 0, false);
    while let Some(line) = (kinds.len() < MAX_LINES).then(|| lines.peek(kinds.len())).flatten() {
        let kind = LineKind::classify(line.text, symbols);
        match kind {
            LineKind::Blank | LineKind::Comment if !is_in_band && kinds.len() < start + MAX_GAP => {
                blank_count += usize::from(kind == LineKind::Blank);
            }
            LineKind::Row if !kinds.is_empty() && is_4x4(line.text, symbols) => break,
            LineKind::Row | LineKind::Rule | LineKind::RuleOrRow => is_in_band = true,
            _ => break,
        }
        kinds.push(if is_in_band { kind } else { LineKind::Blank });
    }
    is_in_band.then_some(blank_count)
}

#[derive(Clone, Copy)]
struct Row {
    line: u64,
    /// Its index among the lines.
    index: usize,
    length: usize,
    /// Whether it could be a rule instead.
    is_ambiguous: bool,
}

/// The rows among some lines.
struct Rows {
    rows: SmallVec<Row, 16>,
    /// The cells of all rows.
    cells: Cells,
    /// The text of each row, unless the rows make exactly one grid.
    texts: Vec<String>,
    /// The number of cells that most rows have.
    width: usize,
    /// The shape that the bars in the first row indicate.
    drawn_shape: Option<Shape>,
}

impl Rows {
    fn parse(lines: &Lines, kinds: &[LineKind], symbols: &Symbols) -> Rows {
        let to_grid_line = |(index, &kind)| {
            let line = lines.get(index);
            GridLine { kind, number: line.number, text: line.text.into() }
        };
        let mut grid_lines = Vec::from_iter(kinds.iter().enumerate().map(to_grid_line));
        let has_implicit_blanks = insert_blanks(&mut grid_lines, symbols).is_some();
        let certain = || grid_lines.iter().filter(|it| it.kind == LineKind::Row).map(|it| &it.text);
        let certain_count = certain().count();
        // A line of one symbol is an empty row unless the other rows write blanks in another way.
        let is_blank_symbol = |symbol| {
            let is_full = |row: &_| !Cells::from_text(row, symbols).values.contains(&0);
            let may_be_rule = symbol == '-' && 2 * certain_count > grid_lines.len();
            certain().any(|row| row.contains(symbol))
                || (!may_be_rule && certain().all(|it| is_full(it)))
        };
        let (mut rows, mut cells) = (SmallVec::<Row, 16>::new(), Cells::default());
        for (index, GridLine { kind, number, text }) in grid_lines.iter().enumerate() {
            let is_ambiguous = *kind == LineKind::RuleOrRow;
            let find_symbol = || text.chars().find(|c| matches!(c, '-' | '_' | '*'));
            if *kind == LineKind::Row
                || (is_ambiguous && find_symbol().map_or(has_implicit_blanks, is_blank_symbol))
            {
                let start = cells.len();
                cells.extend_from_text(text, symbols);
                rows.push(Row { line: *number, index, length: cells.len() - start, is_ambiguous });
            }
        }
        let (parsed_count, get_text) = (rows.len(), |row: &Row| &*grid_lines[row.index].text);
        let width = find_mode(rows.iter().filter(|row| !row.is_ambiguous || certain_count == 0));
        let is_complete = certain_count > 0 && certain_count.is_multiple_of(width);
        rows.retain(|row| !row.is_ambiguous || (row.length == width && !is_complete));
        if rows.len() == width + 1 && width >= 4 {
            let parse_row = |row| Cells::from_text(get_text(row), symbols);
            if is_heading(get_text(&rows[0]), &Vec::from_iter(rows.iter().map(parse_row))) {
                rows.remove(0);
            }
        }
        if rows.len() != parsed_count {
            cells = Cells::default();
            rows.iter().for_each(|row| cells.extend_from_text(get_text(row), symbols));
        }
        let texts = rows.iter().filter(|_| rows.len() != width || width == 16);
        let texts = texts.map(|row| get_text(row).to_owned()).collect();
        let first_row =
            rows.iter().find(|row| !row.is_ambiguous).map(|row| lines.get(row.index).text);
        let drawn_shape = first_row.and_then(|text| find_drawn_shape(text, width, symbols));
        Rows { rows, cells, texts, width, drawn_shape }
    }

    fn count(&self) -> usize {
        self.rows.len()
    }

    /// Returns the cells of `count` rows from the index `start`.
    fn get_cells(&self, start: usize, count: usize, symbols: &Symbols) -> Cells {
        if self.texts.is_empty() {
            return self.cells.clone();
        }
        let mut cells = Cells::default();
        self.texts[start..][..count].iter().for_each(|text| cells.extend_from_text(text, symbols));
        cells
    }

    /// `is_before_4x4` is true if the next line can only be a 4×4 puzzle.
    fn build_records(&self, notation: Notation, is_before_4x4: bool) -> Vec<Result<Record>> {
        let (count, width, symbols) = (self.count(), self.width, notation.symbols);
        let has_complete_grids = count.is_multiple_of(width);
        if count == 0 || (!has_complete_grids && self.rows.iter().all(|row| row.is_ambiguous)) {
            return Vec::new();
        }
        let (first, last) = (self.rows[0].line, self.rows[count - 1].line);
        let regular_count = self.rows.iter().filter(|row| row.length == width).count();
        let mut is_list = count != width && (count == 1 || 2 * regular_count <= count);
        let fits_4x4 = |&index: &usize| self.get_cells(index, 1, symbols).fits_4x4();
        let small_count = (0..count).filter(|_| width == 16).filter(fits_4x4).count();
        if 2 * small_count > count && notation.shape.is_none() {
            let is_16x16 = |shape| is_valid(shape, &self.get_cells(0, 16, symbols).values);
            is_list =
                !(has_complete_grids && !is_before_4x4 && Shape::with_side(16).is_ok_and(is_16x16));
            if !is_list && small_count == count {
                let problem =
                    "sixteen lines of sixteen cells may be one 16×16 puzzle or sixteen 4×4 ones";
                return vec![Err(ReadError::fatal(problem)
                    .with_hint(Hint::OneOrSixteen)
                    .with_line(first))];
            }
        }
        // A prime side is valid if a map of regions follows, which the caller checks.
        let prime_shape = Shape::for_variant(width).filter(|_| has_complete_grids);
        let shape = notation.shape.or(self.drawn_shape).or(Shape::with_side(width).ok());
        let Some(shape) = shape.or(prime_shape).filter(|_| !is_list) else {
            let build = |(index, row): (usize, &Row)| {
                to_record(
                    row.line,
                    notation.build_from_line(&self.get_cells(index, 1, symbols), false),
                )
            };
            return self.rows.iter().take(self.texts.len().max(1)).enumerate().map(build).collect();
        };
        let error = if shape.side() != width {
            let expected = format!("the box size or the symbols ask for a {shape} grid");
            ReadError::invalid(format!("rows of {width} cells, where {expected}"))
                .with_hint(Hint::Mismatch)
        } else if count < width {
            let end = format!("it ends on line {last} after {count} rows");
            ReadError::invalid(format!("the {shape} grid is cut short: {end}"))
        } else if !has_complete_grids {
            let rows = format!("the {count} rows of {width} cells up to line {last}");
            ReadError::invalid(format!("{rows} do not make whole grids"))
        } else {
            return (0..count)
                .step_by(width)
                .map(|it| self.build_record(it, shape, notation))
                .collect();
        };
        vec![Err(error.with_line(first))]
    }

    /// Builds the grid whose first row has the index `start`.
    fn build_record(&self, start: usize, shape: Shape, notation: Notation) -> Result<Record> {
        let (side, rows) = (shape.side(), &self.rows[start..][..shape.side()]);
        if let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.length != side) {
            let problem = format!("row {number} of the grid has {} cells, not {side}", row.length);
            return Err(ReadError::invalid(problem).with_line(row.line));
        }
        let cells = self.get_cells(start, side, notation.symbols);
        to_record(rows[0].line, notation.build_givens(&cells, shape))
    }
}

fn to_record(line: u64, givens: Result<Grid>) -> Result<Record> {
    givens.map(|givens| Record::new(line, givens)).map_err(|error| error.with_line(line))
}

/// Whether the first of `rows`, whose text is `text`, is a short title or the column numbers.
fn is_heading(text: &str, rows: &[Cells]) -> bool {
    let (top, width) = (&rows[0].values, rows.len() - 1);
    let is_sequence = top.array_windows().all(|[a, b]| b.checked_sub(*a) == Some(1));
    let is_impossible = |(column, value): (usize, &u8)| {
        usize::from(*value) > width
            || rows[1..].iter().any(|row| row.values.get(column) == Some(value))
    };
    match top.len() == width {
        true => is_sequence && top.iter().enumerate().any(is_impossible),
        false => is_sequence || tokenize(text).len() <= 3,
    }
}

/// Returns the length that most of `rows` have, or 1 if there are none.
fn find_mode<'a>(rows: impl Iterator<Item = &'a Row>) -> usize {
    let mut lengths = SmallVec::<usize, 16>::from_iter(rows.map(|row| row.length.max(1)));
    lengths.sort_unstable();
    lengths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(1, |run| run[0])
}

/// Returns the shape of a grid whose row `text`, of `width` cells, has bars between its boxes.
fn find_drawn_shape(text: &str, width: usize, symbols: &Symbols) -> Option<Shape> {
    if parse_plain_row(text, symbols).is_some() {
        return None;
    }
    let parts = text.split(is_bar).map(tokenize).filter(|part| !part.is_empty());
    let sizes = Vec::from_iter(parts.map(|it| (it.len(), Cells::from_tokens(&it, symbols).len())));
    let columns = width.checked_div(sizes.len())?;
    let is_even = sizes.iter().all(|&(tokens, cells)| tokens == columns || cells == columns);
    Shape::new(sizes.len(), columns).ok().filter(|shape| is_even && shape.side() == width)
}
