//! The scores of `grade --by`, one for each value of a field.

use std::collections::BTreeMap;

use anyhow::ensure;
use itertools::Itertools;
use sudoku_solvers::formats::Record;
use sudoku_solvers::grade::Score;

use crate::console::fields::get_text;

pub struct GroupScores {
    field_name: String,
    /// By the value of the field, which is empty for a record without one.
    groups: BTreeMap<String, Score>,
    has_field: bool,
}

/// Returns the value of the field `name` in `record`, or `None` if it has no such field.
pub fn get_group(record: &Record, name: &str) -> Option<String> {
    record.get_field(name).map(|field| get_text(field).unwrap_or_default().to_owned())
}

impl GroupScores {
    pub fn new(field_name: String) -> GroupScores {
        GroupScores { field_name, groups: BTreeMap::new(), has_field: false }
    }

    /// Adds `score` to `group`, which is a result of [`get_group`].
    pub fn add_score(&mut self, group: Option<String>, score: Score) {
        self.has_field |= group.is_some();
        *self.groups.entry(group.unwrap_or_default()).or_default() += score;
    }

    /// Returns a line for each group: numeric values in ascending order, and then the others.
    pub fn format_lines(&self) -> anyhow::Result<String> {
        let name = &self.field_name;
        ensure!(self.has_field || self.groups.is_empty(), "--by: no record has a field `{name}`");
        let get_number = |value: &str| value.parse().unwrap_or(f64::INFINITY);
        let groups =
            self.groups.iter().sorted_by(|a, b| get_number(a.0).total_cmp(&get_number(b.0)));
        let format_line = |(value, Score { puzzles, cells, blanks, .. }): (&String, &Score)| {
            let value = if value.is_empty() { "(empty)" } else { value };
            let value = value.replace(char::is_control, " ");
            format!("{name} {value}: puzzles {puzzles}, cells {cells}, blanks {blanks}\n")
        };
        Ok(groups.map(format_line).collect())
    }
}
