//! The input's fields as further columns of CSV or keys of JSON.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::io;

use itertools::Itertools;
use serde::de::IgnoredAny;
use serde_json::Value;
use sudoku_solvers::Shape;
use sudoku_solvers::formats::{Field, FieldContent, Record, spreadsheet_safe};

/// The number of leading records whose fields make up the CSV header.
pub const HEADER_RECORD_COUNT: usize = 1000;

/// A field with its name in the output.
pub type NamedField<'a> = (Cow<'a, str>, &'a Field);

/// Returns the `fields` of a puzzle of `shape` that the command's `columns` do not replace. A name
/// that is already in use gets the prefix `source_`.
pub fn name_fields<'a>(fields: &'a [Field], shape: Shape, columns: &[&str]) -> Vec<NamedField<'a>> {
    let (mut named_fields, mut used_names) = (Vec::new(), HashSet::new());
    for field in fields {
        let column = columns.iter().chain(&["box"]).find(|it| it.eq_ignore_ascii_case(&field.name));
        let is_replaced = column.is_some_and(|&column| match column {
            "id" => field.content == FieldContent::Id,
            "solution" => field.content == FieldContent::Solution,
            "box" => get_text(field).is_none_or(|text| text.parse() == Ok(shape)),
            // These are from an earlier run of the same command.
            "status" => field.text == "done",
            _ => matches!(column, "canonical" | "copy"),
        });
        if is_replaced {
            continue;
        }
        let mut name = Cow::from(&field.name);
        if column.is_some() || used_names.contains(&name) {
            while used_names.contains(&name) || fields.iter().any(|other| other.name == name) {
                name = format!("source_{name}").into();
            }
        }
        used_names.insert(name.clone());
        named_fields.push((name, field));
    }
    named_fields
}

/// Returns the text of `field`, or `None` if it is empty or JSON's `null`.
pub fn get_text(field: &Field) -> Option<&str> {
    let is_missing = field.text.is_empty() || field.is_json && field.text == "null";
    (!is_missing).then_some(&field.text)
}

/// Returns the value of `field` as one line of JSON. A number keeps all its digits.
pub fn format_json(field: &Field) -> String {
    if field.is_json && serde_json::from_str::<IgnoredAny>(&field.text).is_ok() {
        // Valid JSON has line breaks only between tokens.
        field.text.split(['\r', '\n']).map(str::trim).collect()
    } else {
        Value::from(field.text.as_str()).to_string()
    }
}

/// The columns of a CSV file that hold the input's fields.
pub struct FieldColumns {
    names: Vec<String>,
    /// The index of each of `names`.
    indices: HashMap<String, usize>,
}

impl FieldColumns {
    /// Creates a column for each field of `records`, to follow the command's `columns`.
    pub fn new<'a>(records: impl Iterator<Item = &'a Record>, columns: &[&str]) -> FieldColumns {
        let fields = records.flat_map(|it| name_fields(&it.fields, it.puzzle.shape(), columns));
        let names = Vec::from_iter(fields.map(|(name, _)| name).unique().map(String::from));
        let indices = names.iter().cloned().zip(0..).collect();
        FieldColumns { names, indices }
    }

    /// Returns the cells of the header.
    pub fn format_header(&self) -> Vec<Cow<'_, str>> {
        self.names.iter().map(|name| spreadsheet_safe(name)).collect()
    }

    /// Returns the cells of the row that has `fields`, or an error if a value has no column.
    pub fn format_row<'a>(&self, fields: &[NamedField<'a>]) -> io::Result<Vec<Cow<'a, str>>> {
        let mut cells = vec![Cow::from(""); self.names.len()];
        for (name, text) in fields.iter().filter_map(|(name, it)| Some((name, get_text(it)?))) {
            let Some(&index) = self.indices.get(&**name) else {
                return Err(io::Error::other(format!(
                    "the field `{}` has no column, because the CSV header has only the fields of \
                     the first {HEADER_RECORD_COUNT} records; JSON output keeps every field",
                    name.escape_debug()
                )));
            };
            cells[index] = spreadsheet_safe(text);
        }
        Ok(cells)
    }
}
