//! Tables inside a JSON document, stored by rows or by columns.

use super::flatten::{FlatObject, MAX_MEMBERS};
use super::scanner::{Cursor, Member, get_member, has_grid, iterate_members};
use crate::formats::context::Context;
use crate::formats::names::{Role, RuleKey};
use crate::formats::select::{Candidate, list_candidates};
use crate::formats::value::Value;

pub enum Table {
    /// `{"columns": […], "data": [[…]]}`, as pandas writes it.
    Rows { header: Vec<String>, rows: Cursor },
    /// `{"puzzle": […], "solution": […]}`.
    Columns(Vec<(String, Cursor)>),
}

impl Table {
    /// Recognises `json`, which is a slice of `document`, as a table.
    pub fn find(document: &str, json: &str, context: &Context) -> Option<Table> {
        Table::find_rows(document, json, context)
            .or_else(|| Table::find_columns(document, json, context))
    }

    /// Whether the member `key` of the table's object is a part of the table.
    pub fn contains(&self, key: &str) -> bool {
        match self {
            Table::Rows { .. } => matches!(key, "columns" | "data" | "rows" | "index"),
            Table::Columns(columns) => columns.iter().any(|(name, _)| name == key),
        }
    }

    /// Returns the members of the next row. A row that does not fit the header is one member.
    pub fn next_row<'a>(&mut self, document: &'a str) -> Option<Vec<Member<'a>>> {
        match self {
            Table::Rows { header, rows } => {
                let (key, row) = rows.next_member(document)?;
                let cells = Vec::from_iter(iterate_members(row).map(|(_, cell)| cell));
                let fits = row.starts_with('[') && !cells.is_empty() && cells.len() == header.len();
                let names = header.iter().map(|name| name.clone().into());
                Some(if fits { names.zip(cells).collect() } else { vec![(key, row)] })
            }
            Table::Columns(columns) => {
                let cells = columns.iter_mut();
                cells
                    .map(|(name, cursor)| {
                        Some((name.clone().into(), cursor.next_member(document)?.1))
                    })
                    .collect()
            }
        }
    }

    fn find_rows(document: &str, json: &str, context: &Context) -> Option<Table> {
        let names = iterate_members(get_member(json, &["columns"])?)
            .map(|(_, it)| Value::from_json(it, &context.symbols));
        let header = names
            .map(|name| (!name.is_list()).then(|| name.text.into_owned()))
            .collect::<Option<_>>()?;
        Some(Table::Rows {
            header,
            rows: Cursor::new(document, get_member(json, &["data", "rows"])?),
        })
    }

    fn find_columns<'a>(document: &str, json: &'a str, context: &Context) -> Option<Table> {
        let (members, notation) =
            (Vec::from_iter(iterate_members(json).take(MAX_MEMBERS)), context.get_notation());
        let get_first_cell = |(name, column): &Member<'a>| {
            let (index, cell) = iterate_members(column).next()?;
            (Role::from_name(&index) == Role::Other && !cell.starts_with('{'))
                .then(|| (name.clone(), cell))
        };
        let first_row =
            FlatObject::from_members(members.iter().filter_map(get_first_cell), context)?;
        let fields = list_candidates(&first_row.names, &first_row.row, notation);
        let is_puzzle = |field: &&Candidate| field.content.is_puzzle() && !field.role.is_answer();
        let [puzzle] = Vec::from_iter(fields.iter().filter(is_puzzle))[..] else { return None };
        // The items of an array are columns only if one starts with the other's first solution.
        let is_solution =
            |field: &Candidate| field.content.is_full() && field.content.completes(&puzzle.content);
        (json.starts_with('{') || (members.len() == 2 && fields.iter().any(is_solution)))
            .then_some(())?;
        let puzzles = members.iter().find(|(name, _)| name == puzzle.name)?.1;
        let get_keys = |column| iterate_members(column).map(|(key, _)| key);
        // `"box": [3, 2]` is as long as a column of two puzzles.
        let is_box_size = |(name, json): &Member| {
            Role::from_name(name) == Role::Rule(RuleKey::BoxSize) && !json[1..].contains(['"', '['])
        };
        let is_column = |it: &Member<'a>| get_keys(it.1).eq(get_keys(puzzles)) && !is_box_size(it);
        let (columns, others): (Vec<_>, Vec<_>) = members.into_iter().partition(is_column);
        if columns.len() == 1 || others.iter().any(|(_, other)| has_grid(other, notation)) {
            return None;
        }
        let cursors =
            columns.into_iter().map(|(name, it)| (name.into_owned(), Cursor::new(document, it)));
        Some(Table::Columns(cursors.collect()))
    }
}
