//! The columns of `bank export` as the input of `bank import`.

use std::str::FromStr;

use anyhow::{Context, ensure};
use sudoku_solvers::Shape;
use sudoku_solvers::formats::{ReadOptions, Record};

use crate::bank::Entry;
use crate::console::fields::get_text;

/// A record is a row of an export if it has all of these fields.
const EXPORT_FIELDS: [&str; 5] = ["ser", "tier", "source_rating", "source_id", "origin"];

/// Returns `entry` with the SER, source rating, source id and origin of `record`, if that is a row
/// of an export. A `rating_column` in `options` overrides `source_rating`.
pub fn restore_exported_columns(
    mut entry: Entry,
    record: &Record,
    options: &ReadOptions,
) -> anyhow::Result<Entry> {
    if !EXPORT_FIELDS.iter().all(|name| record.get_field(name).is_some()) {
        return Ok(entry);
    }
    entry.ser = parse_number(record, "ser", |_| true)?;
    let shape = entry.puzzle.shape();
    ensure!(entry.ser.is_none() || shape == Shape::CLASSIC, "a {shape} puzzle cannot have a `ser`");
    if options.rating_column.is_none() {
        entry.source_rating = parse_number(record, "source_rating", |it: &f64| it.is_finite())?;
    }
    entry.source_id = record.get_field("source_id").and_then(get_text).map(str::to_owned);
    entry.origin = record.get_field("origin").and_then(get_text).map_or(entry.origin, Into::into);
    Ok(entry)
}

/// Parses the field `name` unless it is empty. A spreadsheet may have written a decimal comma.
fn parse_number<T: FromStr>(
    record: &Record,
    name: &str,
    is_valid: fn(&T) -> bool,
) -> anyhow::Result<Option<T>> {
    let parse = |text: &str| {
        let number = text.replacen(',', ".", 1).parse().ok().filter(is_valid);
        number.with_context(|| format!("invalid `{name}`: `{}`", text.escape_debug()))
    };
    record.get_field(name).and_then(get_text).map(parse).transpose()
}
