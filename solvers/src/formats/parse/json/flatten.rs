//! A JSON object as a row of a table, in which a nested key is named by its path: `doc.question`.

use std::borrow::Cow;

use super::scanner::{Member, get_member, has_grid, iterate_members};
use crate::formats::context::Context;
use crate::formats::extract::Content;
use crate::formats::names::{
    PUZZLE, Role, RuleKey, find_by_name, is_among, is_attempt, is_example,
};
use crate::formats::value::Value;

/// The members of a record, or of a value inside it. An object with more is a list of values.
pub const MAX_MEMBERS: usize = 200;

/// The nesting inside a record.
const MAX_PATH_DEPTH: usize = 12;

/// The keys for the author of a message in a chat, and those for its content.
const AUTHOR_KEYS: &[&str] = &["role", "from", "speaker", "author", "type"];
const CONTENT_KEYS: &[&str] = &["content", "value", "text", "parts", "message"];

/// The authors of the first message of a chat.
const FIRST_AUTHORS: &[&str] =
    &["system", "developer", "user", "human", "assistant", "gpt", "model"];

#[derive(Default)]
pub struct FlatObject<'a> {
    pub names: Vec<Cow<'a, str>>,
    pub row: Vec<Value<'a>>,
    /// The values that are not one field, and may hold records of their own.
    pub lists: Vec<Member<'a>>,
}

impl<'a> FlatObject<'a> {
    /// Flattens `members`, unless they are too many for a record.
    #[inline]
    pub fn from_members(
        members: impl Iterator<Item = Member<'a>>,
        context: &Context,
    ) -> Option<Self> {
        let mut object = FlatObject {
            names: Vec::with_capacity(8),
            row: Vec::with_capacity(8),
            lists: Vec::new(),
        };
        for (index, (name, json)) in members.enumerate() {
            (index < MAX_MEMBERS).then(|| object.add(name, json, context))?;
        }
        Some(object)
    }

    /// Flattens `json` if it is an object, a chat, or an array of a few plain fields.
    pub fn from_json(json: &'a str, context: &Context) -> Option<Self> {
        if is_chat(json) {
            return Self::from_members([("".into(), json)].into_iter(), context);
        }
        let is_field = |(_, json): Member| !Value::from_json(json, &context.symbols).is_list();
        (json.starts_with('{') || iterate_members(json).take(MAX_MEMBERS).all(is_field))
            .then_some(())?;
        Self::from_members(iterate_members(json), context)
    }

    /// Whether its fields are known only by their numbers.
    pub fn is_unnamed(&self) -> bool {
        self.names.first().is_some_and(|name| name == "1")
    }

    pub fn push(&mut self, name: impl Into<Cow<'a, str>>, value: Value<'a>) {
        self.names.push(name.into());
        self.row.push(value);
    }

    /// Makes fields of the items of the lists that have a grid, any of which may be an answer.
    pub fn expand_answer_lists(&mut self, context: &Context) {
        let has_answers =
            |(name, list): &mut Member| !is_example(name) && has_grid(list, context.get_notation());
        for (name, list) in Vec::from_iter(self.lists.extract_if(.., has_answers)) {
            for (key, json) in iterate_members(list).take(MAX_MEMBERS) {
                self.add(format!("{name}.{key}").into(), json, context);
            }
        }
    }

    #[inline]
    fn add(&mut self, name: Cow<'a, str>, json: &'a str, context: &Context) {
        match Value::from_json(json, &context.symbols) {
            value if !value.is_list() => self.push(name, value),
            _ if is_chat(json) => self.add_chat(json, context),
            value => self.add_nested(name, json, value, context),
        }
    }

    fn add_nested(
        &mut self,
        name: Cow<'a, str>,
        json: &'a str,
        value: Value<'a>,
        context: &Context,
    ) {
        let (role, notation, is_object) =
            (Role::from_name(&name), context.get_notation(), json.starts_with('{'));
        let solution_column = context.options.solution_column.as_ref();
        let is_solution_column =
            solution_column.is_some_and(|it| find_by_name(&[&name], it).is_some());
        let is_expanded = match role {
            Role::Rule(RuleKey::BoxSize | RuleKey::Rules) if is_object => true,
            Role::Rule(_) => return self.push(name, value),
            // Clues in another form are still the record's puzzle, though it cannot be read.
            Role::Puzzle if !has_grid(json, notation) => return self.push(name, value),
            _ => is_object || ((role.is_answer() || is_solution_column) && !has_records(json)),
        };
        let is_small = || iterate_members(json).nth(MAX_MEMBERS).is_none();
        if !is_expanded || name.matches('.').count() >= MAX_PATH_DEPTH || !is_small() {
            return self.lists.push((name, json));
        }
        let start = self.names.len();
        for (key, member) in iterate_members(json) {
            self.add(format!("{name}.{key}").into(), member, context);
        }
        let is_reply = || {
            role == Role::Answer
                || (role == Role::PossibleAnswer && !is_object && has_grid(json, notation))
        };
        // An answer has one name whether it is a text, a list or an error, unless it has several
        // grids.
        if is_solution_column || (context.options.is_grading() && is_reply()) {
            let mut grids =
                self.row[start..].iter().filter(|it| Content::classify(it, notation).is_grid());
            if let (grid, None) = (grids.next(), grids.next()) {
                let value = grid.cloned().unwrap_or(value);
                self.names.truncate(start);
                self.row.truncate(start);
                self.push(name, value);
            }
        }
    }

    /// Adds the last puzzle that a chat poses as `user`, the last reply to it as `assistant`, and
    /// its other prompts as `system`. Earlier puzzles are worked examples, and a later state of the
    /// same game is not a new puzzle.
    fn add_chat(&mut self, chat: &'a str, context: &Context) {
        let (mut puzzle, mut prompt, mut reply) = (Content::Nothing, Value::default(), None);
        let mut other_prompts = Vec::new();
        for (_, message) in iterate_members(chat) {
            let author =
                get_member(message, AUTHOR_KEYS).map(|it| Value::from_json(it, &context.symbols));
            let value = read_message(message, context);
            if author.is_some_and(|author| is_attempt(&author.text)) {
                reply = Some(value);
                continue;
            }
            let content = Content::classify(&value, context.get_notation());
            if !content.is_grid() {
                other_prompts.push(value.get_text().to_owned());
            }
            if !puzzle.is_puzzle() || (content.is_puzzle() && !content.completes(&puzzle)) {
                (puzzle, prompt, reply) = (content, value, None);
            }
        }
        let system = Some(Value::from_text(other_prompts.join("\n\n")));
        for (name, value) in [("system", system), ("user", Some(prompt)), ("assistant", reply)] {
            value
                .into_iter()
                .filter(|it| !it.text.is_empty() || name == "assistant")
                .for_each(|it| self.push(name, it));
        }
    }
}

/// Whether the items of `list` have a key for a puzzle, whatever the list is called.
pub fn has_records(list: &str) -> bool {
    let mut keys = iterate_members(list).take(1).flat_map(|(_, first)| iterate_members(first));
    keys.any(|(key, _)| is_among(&key, PUZZLE))
}

fn is_chat(json: &str) -> bool {
    let is_message = |(_, first): Member| {
        get_member(first, AUTHOR_KEYS).is_some_and(|it| is_among(it, FIRST_AUTHORS))
    };
    json.starts_with('[') && iterate_members(json).next().is_some_and(is_message)
}

/// Returns the content of a message, which may have several parts.
fn read_message<'a>(message: &'a str, context: &Context) -> Value<'a> {
    let get_content =
        |json| Value::from_json(get_member(json, CONTENT_KEYS).unwrap_or(json), &context.symbols);
    let content = get_content(message);
    if !content.is_list() {
        return content;
    }
    let parts = iterate_members(get_member(message, CONTENT_KEYS).unwrap_or(message))
        .map(|(_, it)| get_content(it));
    let texts = parts.filter(|part| !part.is_list()).map(|part| part.get_text().to_owned());
    Value::from_text(Vec::from_iter(texts).join("\n"))
}
