//! Grids with no symbol for a blank, which is then an empty field or a space between bars.

use std::borrow::Cow;

use super::cells::{Cells, parse_plain_row};
use super::line_kind::LineKind;
use super::tokens::{normalize_cell, split_sheet_row, tokenize};
use crate::formats::symbols::{Symbols, is_bar};

/// A line of a grid that is drawn over several.
pub struct GridLine<'a> {
    pub kind: LineKind,
    pub number: u64,
    pub text: Cow<'a, str>,
}

/// Writes `.` for the blanks in `lines`. Returns `None` if they are not such a grid.
pub fn insert_blanks(lines: &mut [GridLine], symbols: &Symbols) -> Option<()> {
    let rows = || lines.iter().filter(|line| line.kind == LineKind::Row).map(|line| &*line.text);
    let is_blank = |token: &&str| {
        !matches!(normalize_cell(token), "10" | "20")
            && Cells::from_text(normalize_cell(token), symbols).values.contains(&0)
    };
    let has_blank = |row| match parse_plain_row(row, symbols) {
        Some(cells) => cells.iter().any(|&byte| byte <= b'0'),
        None => tokenize(row).iter().any(is_blank),
    };
    let has_empty_field =
        |row| split_sheet_row(row).is_some_and(|fields| fields[..fields.len() - 1].contains(&""));
    (!rows().any(has_blank)).then_some(())?;
    let (is_sheet, bar_count) =
        (rows().any(has_empty_field), rows().next()?.matches(is_bar).count());
    let row_count = rows().count();
    (is_sheet || rows().any(|row| Cells::from_text(row, symbols).len() != row_count))
        .then_some(())?;
    let is_row = |line: &&mut GridLine| match line.kind {
        LineKind::Blank => false,
        LineKind::Row => true,
        _ => tokenize(&line.text).is_empty() && line.text.matches(is_bar).count() == bar_count,
    };
    let rows = Vec::from_iter(lines.iter_mut().filter(is_row).map(|line| &mut line.text));
    let split =
        |row: &&mut Cow<str>| Some(split_sheet_row(row)?.into_iter().map(String::from).collect());
    let cells = if is_sheet { rows.iter().map(split).collect() } else { split_by_offsets(&rows) };
    let mut cells: Vec<Vec<String>> = cells?;
    // A delimiter may end each row.
    if cells.iter().all(|row| row.len() == cells.len() + 1 && row[cells.len()].is_empty()) {
        cells.iter_mut().for_each(|row| drop(row.pop()));
    }
    for (row, cells) in rows.into_iter().zip(cells) {
        *row = Vec::from_iter(cells.iter().map(|cell| normalize_cell(cell))).join(" ").into();
    }
    Some(())
}

/// Splits each of `rows` into cells by their offsets, if the bars are aligned and a cell is empty.
fn split_by_offsets(rows: &[&mut Cow<str>]) -> Option<Vec<Vec<String>>> {
    let split =
        |row: &&mut Cow<str>| row.split(is_bar).map(|part| part.chars().collect()).collect();
    let mut rows: Vec<Vec<Vec<char>>> = rows.iter().map(split).collect();
    let get_widths = |row: &[Vec<char>]| Vec::from_iter(row.iter().rev().skip(1).map(Vec::len));
    rows.array_windows().all(|[a, b]| get_widths(a) == get_widths(b)).then_some(())?;
    // What lies outside a frame, at either end, is empty in every row.
    for _ in 0..2 {
        let is_framed = rows.iter().filter_map(|row| row.last()).flatten().all(|&c| c == ' ');
        for row in &mut rows {
            row.pop_if(|_| is_framed);
            row.reverse();
        }
    }
    let (side, part_count) = (rows.len(), rows[0].len());
    let width = rows.iter().flat_map(|row| row.iter().skip(1)).map(Vec::len).max()?;
    let fits =
        |&count: &usize| count * part_count == side && (count == width || 2 * count <= width + 1);
    let default = if part_count > 5 { 1 } else { part_count };
    let cells_per_part = Some(side / part_count).filter(fits).unwrap_or(default);
    let mut cells = vec![vec![String::new(); part_count * cells_per_part]; side];
    for (row, cells) in rows.iter().zip(&mut cells) {
        for (index, part) in row.iter().enumerate() {
            // Without a frame, only the right edge of the first part is known.
            let length = if index == 0 { part.len() } else { width };
            for (offset, &symbol) in part.iter().enumerate().filter(|it| !it.1.is_whitespace()) {
                let column =
                    ((offset + width).checked_sub(length)? * cells_per_part).checked_div(width)?;
                cells.get_mut(index * cells_per_part + column)?.push(symbol);
            }
        }
    }
    cells.iter().flatten().any(String::is_empty).then_some(cells)
}
