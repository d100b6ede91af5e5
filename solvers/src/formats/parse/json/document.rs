//! The records in a JSON document, found one at a time.
//!
//! Each value is flattened to a row. A row with one puzzle of its own is a record, and any other
//! value is a list of values to search.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::flatten::{FlatObject, has_records};
use super::objects::ObjectReader;
use super::scanner::{
    Cursor, Member, get_member, get_range, has_content, has_grid, iterate_members,
};
use super::tables::Table;
use crate::formats::context::Context;
use crate::formats::error::{ReadError, Result, escape_controls, quote};
use crate::formats::extract::Content;
use crate::formats::metadata::{Checker, FieldKind};
use crate::formats::names::{Role, is_commentary, is_example};
use crate::formats::notation::{completes, is_map_text};
use crate::formats::record::Record;
use crate::formats::value::Value;
use crate::{Grid, Shape};

/// The fields of enclosing values that apply to every record inside them.
type Inherited = Option<Arc<[(String, Value<'static>)]>>;

enum Items {
    /// `skips_non_puzzles` omits the answers and the rules that stand beside the puzzles.
    Members {
        cursor: Cursor,
        skips_non_puzzles: bool,
    },
    Selected(std::vec::IntoIter<(String, Range<usize>)>),
    Table(Table),
}

/// An array or an object whose values are being searched.
struct List {
    items: Items,
    /// Its key, for messages.
    name: String,
    /// In an array, an item with no grid is an invalid record. In an object it is metadata.
    is_array: bool,
    item_count: usize,
    inherited: Inherited,
}

/// Finds the records of the documents of one file in turn.
#[derive(Default)]
pub struct DocumentReader {
    pub objects: ObjectReader,
    /// Whether any grid has been found.
    pub has_grid: bool,
    /// The lists around the next value, outermost first.
    lists: Vec<List>,
    /// The offset of the previous item in the document, and its line number.
    position: (usize, u64),
}

impl DocumentReader {
    /// Starts on `document`, which is valid JSON whose first line has the number `line`.
    pub fn open(&mut self, document: &str, line: u64) {
        self.position = (0, line);
        let items =
            Items::Members { cursor: Cursor::at_top_level(document), skips_non_puzzles: false };
        self.lists.push(List {
            items,
            name: String::new(),
            is_array: true,
            item_count: 0,
            inherited: None,
        });
    }

    /// Returns the next record of the open `document`.
    pub fn next_record(&mut self, document: &str, context: &mut Context) -> Option<Result<Record>> {
        loop {
            let mut list = self.lists.pop()?;
            let Some(item) = list.next_item(document) else { continue };
            let line = self.find_line(document, get_range(document, item[0].1).start);
            let path = (!self.lists.is_empty()).then(|| list.describe_item(&item[0].0));
            let (result, inner) = self.visit(document, item, &list, context);
            self.lists.extend([list].into_iter().chain(inner));
            return Some(match (result, path) {
                (None, _) => continue,
                (Some(Ok(record)), path) => {
                    Ok(Record { line, item: path.map(Into::into), ..record })
                }
                (Some(Err(error)), Some(path)) => {
                    Err(error.with_line(line).with_prefix(&(path + ": ")))
                }
                (Some(Err(error)), None) => Err(error.with_line(line)),
            });
        }
    }

    fn find_line(&mut self, document: &str, offset: usize) -> u64 {
        let (previous, line) = self.position;
        let between = &document.as_bytes()[previous.min(offset)..previous.max(offset)];
        let count = memchr::memchr_iter(b'\n', between).count() as u64;
        self.position = (offset, if offset < previous { line - count } else { line + count });
        self.position.1
    }

    /// Returns the record that `item` is, and the list of the values in it that may be records.
    fn visit<'a>(
        &mut self,
        document: &'a str,
        item: SmallVec<Member<'a>, 1>,
        list: &'a List,
        context: &mut Context,
    ) -> (Option<Result<Record>>, Option<List>) {
        let [(key, json)] = &item[..] else {
            let mut object =
                FlatObject::from_members(item.into_iter(), context).unwrap_or_default();
            keep_lists_as_fields(&mut object, context);
            return (Some(self.read_record(object, list, context)), None);
        };
        let (json, value) = (*json, Value::from_json(json, &context.symbols));
        if !value.is_list() {
            let object = wrap_lone_grid(key, value, list, context);
            let result = object.map(|object| self.read_record(object, list, context));
            return (result.or_else(|| self.describe_non_grid(json, list)), None);
        }
        let mut object = FlatObject::from_json(json, context).unwrap_or_default();
        let name = || if list.is_array { String::new() } else { escape_controls(key) };
        if self.objects.is_record(&object, context) {
            if context.options.is_grading() {
                object.expand_answer_lists(context);
            }
            let lists =
                Vec::from_iter(object.lists.iter().filter(|it| !is_example(&it.0)).cloned());
            let inherited =
                (!lists.is_empty()).then(|| find_inherited(&object, json, None, list, context));
            keep_lists_as_fields(&mut object, context);
            let result = self.read_record(object, list, context);
            let inner = result.as_ref().ok().zip(inherited).map(|(record, inherited)| {
                let items = select_other_puzzles(document, lists, record, context);
                List { items, name: name(), is_array: false, item_count: 0, inherited }
            });
            return (Some(result), inner);
        } else if !has_grid(json, context.get_notation()) {
            return (self.describe_non_grid(json, list), None);
        }
        let table = Table::find(document, json, context);
        let inherited = find_inherited(&object, json, table.as_ref(), list, context);
        let is_array = table.is_some() || json.starts_with('[');
        let items = table.map_or_else(|| select_members(document, json, context), Items::Table);
        (None, Some(List { items, name: name(), is_array, item_count: 0, inherited }))
    }

    #[inline]
    fn read_record<'a>(
        &mut self,
        object: FlatObject<'a>,
        list: &'a List,
        context: &mut Context,
    ) -> Result<Record> {
        self.has_grid = true;
        self.objects.read_record(object, list.inherited.as_deref().unwrap_or_default(), context)
    }

    /// Returns the invalid record for `json`, which has no grid, if its `list` is an array.
    fn describe_non_grid(&self, json: &str, list: &List) -> Option<Result<Record>> {
        list.is_array.then(|| match json.starts_with('{') {
            true => Err(self.objects.describe_missing_puzzle()),
            false => Err(ReadError::invalid(format!("{} is not a grid", quote(json)))),
        })
    }
}

impl List {
    /// Returns the next value, or the several of a row of a table.
    #[inline]
    fn next_item<'a>(&mut self, document: &'a str) -> Option<SmallVec<Member<'a>, 1>> {
        self.item_count += 1;
        let member = match &mut self.items {
            Items::Members { cursor, skips_non_puzzles } => {
                let mut members = std::iter::from_fn(|| cursor.next_member(document));
                members.find(|member| !(*skips_non_puzzles && is_non_puzzle(member)))
            }
            Items::Selected(members) => {
                members.next().map(|(key, range)| (key.into(), &document[range]))
            }
            Items::Table(table) => return table.next_row(document).map(SmallVec::from_iter),
        };
        member.map(|member| SmallVec::from([member]))
    }

    fn describe_item(&self, key: &str) -> String {
        match (self.is_array, self.name.is_empty()) {
            (true, true) => format!("item {}", self.item_count),
            (true, false) => format!("item {} of {}", self.item_count, self.name),
            (false, _) => format!("key {}", quote(key)),
        }
    }
}

/// Returns the row of a grid that has no field beside it, if `value` is one.
fn wrap_lone_grid<'a>(
    key: &str,
    value: Value<'a>,
    list: &List,
    context: &Context,
) -> Option<FlatObject<'a>> {
    let column = context.options.puzzle_column.as_ref().filter(|&column| *column == list.name);
    let name = column.map_or("puzzle".into(), |column| std::borrow::Cow::from(column.clone()));
    let (mut object, key) = (FlatObject::default(), Value::from_text(key));
    // An object may map each puzzle to its solution.
    if Content::classify(&key, context.get_notation()).is_open() {
        object.push(name, key.to_owned());
        object.push("value", value);
    } else if Content::classify(&value, context.get_notation()).is_grid() {
        object.push(name, value);
    }
    (!object.row.is_empty()).then_some(object)
}

/// Makes a field of each list of a record that holds no further puzzle, so that it is checked.
fn keep_lists_as_fields(object: &mut FlatObject, context: &Context) {
    for (name, json) in std::mem::take(&mut object.lists) {
        if is_example(&name) || !has_content(json, context.get_notation(), &|it| it.is_givens()) {
            object.push(name, Value::from_json(json, &context.symbols));
        }
    }
}

/// Selects the `lists` in `record` that hold other puzzles. The steps of its solution are none.
fn select_other_puzzles(
    document: &str,
    lists: Vec<Member>,
    record: &Record,
    context: &Context,
) -> Items {
    let is_other = |content| match content {
        Content::Open(other) => !completes(other.givens(), record.puzzle.givens()),
        _ => false,
    };
    let lists =
        lists.into_iter().filter(|(_, json)| has_content(json, context.get_notation(), &is_other));
    let ranges = lists.map(|(key, json)| (key.into_owned(), get_range(document, json)));
    Items::Selected(Vec::from_iter(ranges).into_iter())
}

/// Selects the member of `json` that the options name, or else all that may hold puzzles.
fn select_members(document: &str, json: &str, context: &Context) -> Items {
    let column = context.options.puzzle_column.as_ref();
    if let Some((key, member)) =
        column.and_then(|key| Some((key.clone(), get_member(json, &[key])?)))
    {
        return Items::Selected(vec![(key, get_range(document, member))].into_iter());
    }
    let has_puzzles =
        |member: Member| !is_non_puzzle(&member) && has_grid(member.1, context.get_notation());
    let skips_non_puzzles = json.starts_with('{') && iterate_members(json).any(has_puzzles);
    Items::Members { cursor: Cursor::new(document, json), skips_non_puzzles }
}

/// Whether `member` is an answer, a rule or a map, and holds no records.
fn is_non_puzzle((key, json): &Member) -> bool {
    let is_map = || json.len() < 4096 && is_map_text(json);
    (!matches!(Role::from_name(key), Role::Puzzle | Role::Other) && !has_records(json)) || is_map()
}

/// Returns the fields that apply to all records in `json`, whose row is `object`: those of the
/// `list` around it, its rules, and anything else that is not metadata.
fn find_inherited(
    object: &FlatObject,
    json: &str,
    table: Option<&Table>,
    list: &List,
    context: &Context,
) -> Inherited {
    let notation = context.get_notation();
    let checker =
        Checker { puzzle: &Grid::empty(notation.shape.unwrap_or(Shape::CLASSIC)).into(), context };
    let is_inherited = |(name, value): &(&str, Value)| {
        let (key, role) = (name.split('.').next().unwrap_or(name), Role::from_name(name));
        let holds_records = || {
            let has_puzzles = |it| !is_non_puzzle(&(key.into(), it)) && has_grid(it, notation);
            get_member(json, &[key]).is_none_or(has_puzzles)
        };
        let is_metadata = || {
            role.is_answer()
                || is_commentary(name)
                || checker.check_field(name, FieldKind::from_name(name), value).is_ok()
        };
        !table.is_some_and(|table| table.contains(key))
            && !holds_records()
            && (matches!(role, Role::Rule(_)) || !is_metadata())
    };
    let fields = object.names.iter().map(|name| &**name).zip(object.row.iter().cloned());
    let lists =
        object.lists.iter().map(|(name, json)| (&**name, Value::from_json(json, notation.symbols)));
    let own = fields
        .chain(lists)
        .filter(is_inherited)
        .map(|(name, value)| (name.to_owned(), value.to_owned()));
    let all: Arc<[_]> =
        own.chain(list.inherited.iter().flat_map(|outer| outer.iter().cloned())).collect();
    (!all.is_empty()).then_some(all)
}
