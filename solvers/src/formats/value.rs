//! The value of one field of a table or of a JSON object.

use std::borrow::Cow;

use super::notation::{ArrayContent, parse_array};
use super::spreadsheet::remove_text_guard;
use super::symbols::Symbols;

#[derive(Clone, Debug, Default)]
pub(super) struct Value<'a> {
    /// The text of a string, without its padding. It is empty for `null`, and JSON otherwise.
    pub text: Cow<'a, str>,
    pub kind: ValueKind,
}

#[derive(Clone, Debug, Default)]
pub(super) enum ValueKind {
    #[default]
    Text,
    /// A JSON number, boolean or `null`.
    Scalar,
    /// A JSON array that may be a grid.
    Array(Box<ArrayContent>),
    /// Any other JSON array, or an object.
    List,
}

impl<'a> Value<'a> {
    pub fn from_text(text: impl Into<Cow<'a, str>>) -> Value<'a> {
        Value { text: text.into(), kind: ValueKind::Text }
    }

    /// Converts the valid JSON value `json`.
    #[inline]
    pub fn from_json(json: &'a str, symbols: &Symbols) -> Value<'a> {
        let (text, kind) = match json.as_bytes()[0] {
            b'"' => match decode_string(json) {
                Cow::Borrowed(text) => return Value::from_text(text.trim()),
                Cow::Owned(text) => return Value::from_text(text.trim().to_owned()),
            },
            b'[' => {
                let content = parse_array(json, symbols).map(Box::new);
                (json, content.map_or(ValueKind::List, ValueKind::Array))
            }
            b'{' => (json, ValueKind::List),
            b'n' => ("", ValueKind::Scalar),
            _ => (json, ValueKind::Scalar),
        };
        Value { text: text.into(), kind }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.kind, ValueKind::List)
    }

    /// Returns the text to read: an array of strings is joined, and a spreadsheet's guard removed.
    #[inline]
    pub fn get_text(&self) -> &str {
        match &self.kind {
            ValueKind::Array(content) if let ArrayContent::Text(text) = &**content => text,
            _ => remove_text_guard(&self.text),
        }
    }

    pub fn to_owned(&self) -> Value<'static> {
        Value { text: self.text.to_string().into(), kind: self.kind.clone() }
    }
}

/// Decodes the JSON string `json`. One with half a surrogate pair keeps its escapes.
#[inline]
pub(super) fn decode_string(json: &str) -> Cow<'_, str> {
    let content = &json[1..json.len() - 1];
    let decoded = content.contains('\\').then(|| serde_json::from_str(json).ok()).flatten();
    decoded.map_or(Cow::Borrowed(content), Cow::Owned)
}
