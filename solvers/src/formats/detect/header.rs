//! Finding a table's header and delimiter among the titles and comments at the top of a file.

use crate::Shape;
use crate::formats::container::Lines;
use crate::formats::context::Context;
use crate::formats::delimited::{
    CellColumns, DELIMITERS, QuoteError, Row, join_quoted_lines, split_row,
};
use crate::formats::error::{ReadError, Result, quote_all};
use crate::formats::extract::Content;
use crate::formats::limits::{MAX_HEADER_BYTES, MAX_TITLE_LINES};
use crate::formats::names::{PUZZLE, find_by_name, is_among, is_usual, split_label};
use crate::formats::notation::{Cells, LineKind, Notation, is_comment, parse_cell_field};
use crate::formats::value::Value;

pub struct TableLayout {
    pub delimiter: u8,
    /// The header, or the numbers of the columns if `has_header` is false.
    pub names: Vec<String>,
    pub has_header: bool,
    /// The number of lines before the rows, including the header.
    pub line_count: usize,
    /// The first row that holds a puzzle, with its cells merged.
    pub first_row: Vec<Value<'static>>,
    pub cell_columns: Option<CellColumns>,
}

impl TableLayout {
    /// Whether it is just a header above lines of text.
    pub fn is_list(&self) -> bool {
        self.has_header && self.names.len() == 1 && self.cell_columns.is_none()
    }

    fn new(
        delimiter: u8,
        header: Option<&[Value]>,
        line_count: usize,
        first_row: &[Value],
    ) -> Self {
        let names = match header {
            Some(header) => header.iter().map(|name| name.text.to_string()).collect(),
            None => (1..=first_row.len()).map(|number| number.to_string()).collect(),
        };
        let first_row = first_row.iter().map(Value::to_owned).collect();
        TableLayout {
            delimiter,
            names,
            has_header: header.is_some(),
            line_count,
            first_row,
            cell_columns: None,
        }
    }
}

/// Detects a table that has a header, that `is_required`, or whose columns the options name.
pub fn detect_table(
    lines: &mut Lines,
    is_required: bool,
    context: &Context,
) -> Result<Option<TableLayout>> {
    let notation = context.get_notation();
    let (kinds, first_text) = scan_titles(lines, notation)?;
    if let Some(layout) = (0..=kinds.len()).find_map(|index| detect_cell_columns(lines, index)) {
        return Ok(Some(layout));
    }
    let is_title = |&index: &usize| matches!(kinds[index], LineKind::Prose | LineKind::Comment);
    let titles = || (0..kinds.len()).rev().filter(is_title);
    let last_title = titles().find(|&index| kinds[index] == LineKind::Prose);
    let rows =
        DELIMITERS.map(|it| (it, first_text.as_ref().and_then(|text| split_row(text, it).ok())));
    let has_grid = |row: &Row| row.iter().any(|field| Content::classify(field, notation).is_grid());
    let are_grid_rows = rows.each_ref().map(|(_, row)| row.as_ref().is_some_and(has_grid));
    let columns = Vec::from_iter(context.options.get_columns().into_iter().flatten());

    // Every title is split with every delimiter. The likeliest header wins, and then the lowest.
    let readings = titles().flat_map(|title| (0..rows.len()).map(move |index| (title, index)));
    let headers = readings.filter_map(|(title, index)| {
        let (delimiter, width) = (rows[index].0, rows[index].1.as_ref().map(Row::len));
        let header =
            split_row(lines.get(title).text.trim_start_matches(['#', '%']), delimiter).ok()?;
        let names = Vec::from_iter(header.iter().map(|name| &*name.text));
        let is_named = names.iter().any(|name| is_among(name, PUZZLE))
            || columns.iter().any(|column| find_by_name(&names, column).is_some());
        let fits = are_grid_rows[index] && width == Some(names.len());
        // A comment, or words between spaces, is more often a sentence than a header.
        let is_plain = delimiter != b' ' && kinds[title] == LineKind::Prose;
        let is_known = || delimiter != b' ' || names.iter().all(|name| is_usual(name));
        let name_count = names.iter().filter(|name| !name.is_empty()).count();
        let is_last_and_full = Some(title) == last_title && 2 * name_count > names.len();
        let rank = match names.len() {
            2.. if is_named && fits && is_known() => 0,
            2.. if is_plain && is_named && width != Some(1) => 1,
            2.. if is_plain && is_last_and_full && fits => 2,
            1 if is_plain && is_last_and_full && is_named && first_text.is_some() => 3,
            _ => return None,
        };
        Some((rank, title, header, &rows[index]))
    });
    if let Some((_, title, header, (delimiter, row))) = headers.min_by_key(|header| header.0) {
        let first_row = row.as_deref().unwrap_or_default();
        return Ok(Some(TableLayout::new(*delimiter, Some(&header), title + 1, first_row)));
    }
    // Only a table has a grid of several lines in a field beside others.
    let has_fields = |index: usize| {
        are_grid_rows[index] && rows[index].1.as_ref().is_some_and(|it| it.len() > 1)
    };
    let is_multiline =
        first_text.as_ref().is_some_and(|text| text.contains('\n')) && (0..4).any(has_fields);
    if !is_required && ((columns.is_empty() && !is_multiline) || is_column_a_label(lines, context))
    {
        return Ok(None);
    }
    // A field may contain another delimiter, so the right one is that which separates a grid.
    let is_readable = |field| Content::classify(field, notation).is_readable();
    let rows = rows.iter().filter_map(|(delimiter, row)| Some((*delimiter, row.as_ref()?)));
    let Some((delimiter, row)) =
        rows.min_by_key(|(_, row)| (row.len() == 1, !row.iter().any(is_readable)))
    else {
        let missing = if columns.is_empty() {
            "row with a puzzle".into()
        } else {
            format!("column {}", quote_all(&columns))
        };
        return Err(ReadError::fatal(format!("the file has no header, and there is no {missing}")));
    };
    Ok(Some(TableLayout::new(delimiter, None, titles().next().map_or(0, |title| title + 1), row)))
}

/// Detects a table with a column for each cell, whose header or first row is the line at `index`.
fn detect_cell_columns(lines: &mut Lines, index: usize) -> Option<TableLayout> {
    let text = lines
        .peek(index)
        .filter(|line| line.text.len() >= 80 && !line.text.starts_with("# "))?
        .text
        .to_owned();
    let split = |delimiter| {
        Some((delimiter, split_row(&text, delimiter).ok().filter(|row| row.len() >= 81)?))
    };
    let (delimiter, row) = DELIMITERS.into_iter().find_map(split)?;
    // Spaced cells within a row of CSV are one of its fields.
    (delimiter != b' ' || !text.contains([',', ';', '\t', '"'])).then_some(())?;
    let is_header =
        2 * row.iter().filter_map(|field| parse_cell_field(&field.text)).count() < row.len();
    let columns = CellColumns::find(&row, (!is_header).then_some(0))?;
    // Spaced cells with nothing beside them are a line of text.
    (is_header || delimiter != b' ' || Shape::with_area(row.len()).is_none()).then_some(())?;
    // A typed line is not held back for the next one.
    let has_next =
        is_header || !lines.may_block() || lines.get_buffered().len() > 2 * text.len() - 81;
    let has_content = |text: &str| text.contains(char::is_alphanumeric) && !is_comment(text);
    let next_index = (index + 1..index + 10)
        .take_while(|_| has_next)
        .find(|&it| lines.peek(it).is_some_and(|line| has_content(line.text)));
    let next_row = next_index.and_then(|index| split_row(lines.get(index).text, delimiter).ok());
    let layout = if is_header {
        let first_row = next_row.and_then(|row| columns.merge_cells(&row).ok()).unwrap_or_default();
        TableLayout::new(delimiter, Some(&columns.merge_names(&row)), index + 1, &first_row)
    } else {
        // One such line may also be a part of a list in other notations.
        next_row.is_none_or(|next| next.len() > 40).then_some(())?;
        TableLayout::new(delimiter, None, index, &columns.merge_cells(&row).ok()?)
    };
    Some(TableLayout { cell_columns: Some(columns), ..layout })
}

/// Whether the only column that the options name is a label of lines, as in `pred: 1243…`.
fn is_column_a_label(lines: &mut Lines, context: &Context) -> bool {
    let [None, Some(name), None] = context.options.get_columns() else { return false };
    let has_label =
        |text: &str| split_label(text).is_some_and(|(label, _)| label.eq_ignore_ascii_case(name));
    name.parse::<usize>().is_err()
        && (0..100).map_while(|index| Some(has_label(lines.peek(index)?.text))).any(|it| it)
}

/// Returns the kinds of the lines above the first that holds a puzzle, and the row that starts
/// there.
fn scan_titles(lines: &mut Lines, notation: Notation) -> Result<(Vec<LineKind>, Option<String>)> {
    let (symbols, mut kinds, mut row_count) = (notation.symbols, Vec::new(), 0);
    for index in 0..=MAX_TITLE_LINES {
        let Some(text) = lines.peek(index).map(|line| line.text.to_owned()) else { break };
        let mut kind = LineKind::classify(&text, symbols);
        if text.matches('\0').count() > usize::from(kind == LineKind::Puzzle) {
            let problem =
                "this is binary data, or UTF-16 with no byte-order mark; save it as UTF-8";
            return Err(ReadError::fatal(problem));
        }
        // The first row may have its puzzle among words, in a quoted field of several lines.
        if kind != LineKind::Comment {
            let is_open =
                |&delimiter: &u8| split_row(&text, delimiter).err() == Some(QuoteError::Unclosed);
            let joined =
                DELIMITERS.iter().any(is_open).then(|| join_quoted_lines(lines, index, |_| false));
            let row = joined
                .flatten()
                .map(|(row, _)| row)
                .or_else(|| (kind == LineKind::Prose).then(|| text.clone()));
            if let Some(row) = row.filter(|row| has_readable_grid(row, notation)) {
                return Ok((kinds, Some(row)));
            }
        }
        match kind {
            LineKind::Prose | LineKind::Comment if text.len() > MAX_HEADER_BYTES => {
                kind = LineKind::Blank
            }
            // A column of ids is often headed `#`.
            _ if matches!(text.get(..2), Some("#," | "#;" | "#\t")) => kind = LineKind::Prose,
            // A grid over several lines has a header only if it is one quoted field.
            LineKind::Row if text.matches('"').count() % 2 == 1 => break,
            LineKind::Row if row_count == 3 => return Ok((Vec::new(), None)),
            LineKind::Row if !Cells::from_text(&text, symbols).fits_4x4() => row_count += 1,
            LineKind::Row | LineKind::Puzzle => return Ok((kinds, Some(text))),
            _ => {}
        }
        kinds.push(kind);
    }
    Ok((kinds, None))
}

fn has_readable_grid(row: &str, notation: Notation) -> bool {
    let delimiters = DELIMITERS.into_iter().filter(|&delimiter| delimiter != b' ');
    let mut fields = delimiters.flat_map(|delimiter| split_row(row, delimiter).unwrap_or_default());
    fields.any(|field| Content::classify(&field, notation).is_readable())
}
