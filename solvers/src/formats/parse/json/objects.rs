//! Whether a JSON object is a record, and the schema that the records of a file share.

use super::flatten::FlatObject;
use super::scanner::has_grid;
use crate::formats::context::Context;
use crate::formats::error::{ReadError, Result, quote};
use crate::formats::extract::Content;
use crate::formats::names::{Role, find_by_name, find_column, is_example};
use crate::formats::record::Record;
use crate::formats::select::{Candidate, Schema, find_puzzle_candidates, list_candidates};
use crate::formats::value::Value;

#[derive(Default)]
pub struct ObjectReader {
    /// The keys that the options name and that an object may omit.
    pub optional_keys: Vec<String>,
    /// The key of the ratings, as the first record has it.
    pub rating_key: Option<String>,
    /// The schema of the previous record, and which of its own fields were long enough for a grid.
    previous: Option<(Schema, Vec<bool>)>,
}

impl ObjectReader {
    /// Whether `object` stands for one puzzle, even if its fields do not tell which. Otherwise its
    /// values are searched one by one.
    pub fn is_record(&self, object: &FlatObject, context: &Context) -> bool {
        if object.lists.is_empty() && self.matches_previous(object) {
            return true;
        }
        let (notation, [puzzle, solution, _]) =
            (context.get_notation(), context.options.get_columns());
        if let Some((column, Ok(index))) = puzzle.map(|it| (it, find_column(&object.names, it))) {
            let matching =
                object.names.iter().filter(|name| find_by_name(&[name], column).is_some());
            return !object.names[index].contains('.') || matching.count() == 1;
        }
        let solution = solution.and_then(|column| find_column(&object.names, column).ok());
        let fields = list_candidates(&object.names, &object.row, notation);
        let unassigned =
            Vec::from_iter(fields.iter().filter(|field| Some(field.index) != solution));
        let grids = || unassigned.iter().filter(|field| field.content.is_grid());
        let has_more = || object.lists.iter().any(|(_, list)| has_grid(list, notation));
        let is_nested = |field: &Candidate| field.name.contains('.');
        match if puzzle.is_none() { find_puzzle_candidates(&unassigned) } else { Vec::new() }[..] {
            [] if object.is_unnamed() && puzzle.is_some() => false,
            // Its grid is not a puzzle, and must not be found again as a grid by itself.
            [] => grids().count() > 0 && !grids().any(|field| is_nested(field)) && !has_more(),
            [only] if object.is_unnamed() => {
                only.content.is_open()
                    && grids().filter(|field| !field.content.is_full()).count() == 1
            }
            // Members with the same keys are records each, even if only one has a readable puzzle.
            [only] if fields.iter().any(|field| are_siblings(only, field)) => false,
            [only] if only.content.is_puzzle() => {
                let is_secondary = only.role.is_answer()
                    || is_example(only.name)
                    || (only.role == Role::Other && (is_nested(only) || !only.content.is_givens()));
                !is_secondary || !has_more()
            }
            // Several full grids under arbitrary keys are a list of them.
            [only] if only.role == Role::Other || is_nested(only) => {
                grids().count() <= 1 && !has_more()
            }
            [_] => !has_more(),
            [first, second, ..] => {
                let are_keys = !object.is_unnamed() && !is_nested(first) && !is_nested(second);
                are_keys && (are_ambiguous(first, second) || are_ambiguous(second, first))
            }
        }
    }

    /// Reads the record in `object`, to which the `inherited` fields of the enclosing values apply.
    #[inline]
    pub fn read_record<'a>(
        &mut self,
        mut object: FlatObject<'a>,
        inherited: &'a [(String, Value<'static>)],
        context: &mut Context,
    ) -> Result<Record> {
        let (matches_previous, own_count) = (self.matches_previous(&object), object.row.len());
        inherited.iter().for_each(|(name, value)| object.push(name, value.clone()));
        for name in &self.optional_keys {
            if find_by_name(&object.names, name).is_none() {
                object.push(name.clone(), Value::default());
            }
        }
        let schema = match &mut self.previous {
            Some((schema, _)) if matches_previous && schema.names == object.names => schema,
            _ => {
                let schema = self.build_schema(&mut object, context)?;
                let long_fields = object.row[..own_count].iter().map(is_long).collect();
                &mut self.previous.insert((schema, long_fields)).0
            }
        };
        schema.read_record(&object.row, context)
    }

    /// Returns the error for an object that stands among records and has no grid.
    pub fn describe_missing_puzzle(&self) -> ReadError {
        let key =
            self.previous.as_ref().map_or("puzzle", |(schema, _)| &schema.names[schema.puzzle]);
        ReadError::invalid(format!("the object has no {} with a grid in it", quote(key)))
    }

    /// Builds the schema of `object`, in which the ratings and the answers keep their previous
    /// keys.
    fn build_schema(&mut self, object: &mut FlatObject, context: &Context) -> Result<Schema> {
        let previous = self.previous.as_ref().map(|(schema, _)| schema);
        let answer_key = previous
            .filter(|_| context.options.is_grading())
            .and_then(|it| Some(&it.names[it.solution?]));
        if let Some(key) = answer_key.filter(|&key| !object.names.iter().any(|name| name == key)) {
            object.push(key.clone(), Value::default());
        }
        let names = object.names.iter().map(|name| name.to_string()).collect();
        let mut schema = Schema::new(names, &object.row, None, context)?;
        // What stood beside the previous puzzle does not become the puzzle where that is missing.
        let key = &schema.names[schema.puzzle];
        let was_beside = |it: &Schema| it.names.contains(key) && it.names[it.puzzle] != *key;
        if previous.is_some_and(was_beside)
            && Content::classify(&object.row[schema.puzzle], context.get_notation()).is_full()
        {
            return Err(self.describe_missing_puzzle());
        } else if previous.is_none() {
            self.rating_key = schema.rating.map(|index| schema.names[index].clone());
            self.optional_keys.extend(context.options.puzzle_column.clone());
        }
        let find = |key: Option<&String>| schema.names.iter().position(|name| Some(name) == key);
        (schema.rating, schema.solution) =
            (find(self.rating_key.as_ref()), schema.solution.or(find(answer_key)));
        Ok(schema)
    }

    /// Whether `object` has the keys of the previous record, and its grids under the same ones.
    #[inline]
    fn matches_previous(&self, object: &FlatObject) -> bool {
        self.previous.as_ref().filter(|_| !object.is_unnamed()).is_some_and(
            |(schema, long_fields)| {
                object.row.iter().map(is_long).eq(long_fields.iter().copied())
                    && schema.names.iter().zip(&object.names).all(|(a, b)| a == b)
            },
        )
    }
}

fn is_long(value: &Value) -> bool {
    value.text.len() >= 16
}

/// Whether two fields have the same path under two arbitrary keys: `a.grid` and `b.grid`.
fn are_siblings(field: &Candidate, other: &Candidate) -> bool {
    let paths = field.name.split_once('.').zip(other.name.split_once('.'));
    paths.is_some_and(|((a, path), (b, other_path))| {
        a != b && path == other_path && [a, b].iter().all(|key| Role::from_name(key) == Role::Other)
    })
}

/// Whether `field` competes with `other` to be the one puzzle of an object, as `puzzle` or a later
/// state of the same game does. Otherwise they are two puzzles, such as `easy` and `hard`.
fn are_ambiguous(field: &Candidate, other: &Candidate) -> bool {
    let has_clues = matches!(&other.content, Content::Open(puzzle) if puzzle.givens().clues() > 0);
    let is_later =
        has_clues && field.content != other.content && field.content.completes(&other.content);
    is_later || field.has_puzzle_name() || field.role.is_answer()
}
