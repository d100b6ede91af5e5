//! The members of valid JSON as slices of its text, so that a large document needs no tree.

use std::borrow::Cow;
use std::ops::Range;

use crate::formats::extract::Content;
use crate::formats::notation::Notation;
use crate::formats::value::{Value, decode_string};

/// A key and the JSON of its value. The keys of an array count from 1.
pub type Member<'a> = (Cow<'a, str>, &'a str);

/// A position among the members of an array or an object of a document.
pub struct Cursor {
    unread: Range<usize>,
    is_object: bool,
    count: usize,
}

impl Cursor {
    /// Starts at the first member of `json`, which is a slice of `document`. A scalar has none.
    pub fn new(document: &str, json: &str) -> Cursor {
        let Range { start, end } = get_range(document, json);
        let unread = if json.starts_with(['[', '{']) { start + 1..end - 1 } else { end..end };
        Cursor { unread, is_object: json.starts_with('{'), count: 0 }
    }

    /// Starts at the first of the top-level values of `document`.
    pub fn at_top_level(document: &str) -> Cursor {
        Cursor { unread: 0..document.len(), is_object: false, count: 0 }
    }

    #[inline]
    pub fn next_member<'a>(&mut self, document: &'a str) -> Option<Member<'a>> {
        let first = self.next_value(document)?;
        self.count += 1;
        Some(match self.is_object {
            true => (decode_string(first), self.next_value(document)?),
            false if self.count == 1 => ("1".into(), first),
            false => (self.count.to_string().into(), first),
        })
    }

    #[inline]
    fn next_value<'a>(&mut self, document: &'a str) -> Option<&'a str> {
        let bytes = &document.as_bytes()[self.unread.clone()];
        let start =
            bytes.iter().position(|byte| !matches!(byte, b',' | b':' | b' ' | b'\t' | b'\n'))?;
        let range =
            self.unread.start + start..self.unread.start + start + measure_value(&bytes[start..])?;
        self.unread.start = range.end;
        Some(&document[range])
    }
}

/// Returns the range of `json` in `document`, of which it is a slice.
pub fn get_range(document: &str, json: &str) -> Range<usize> {
    let start = json.as_ptr().addr() - document.as_ptr().addr();
    start..start + json.len()
}

pub fn iterate_members(json: &str) -> impl Iterator<Item = Member<'_>> {
    let mut cursor = Cursor::new(json, json);
    std::iter::from_fn(move || cursor.next_member(json))
}

/// Returns the member of the object `json` that has one of `keys`.
pub fn get_member<'a>(json: &'a str, keys: &[&str]) -> Option<&'a str> {
    let mut members = json.starts_with('{').then(|| iterate_members(json))?;
    members.find(|(key, _)| keys.contains(&&**key)).map(|(_, value)| value)
}

/// Whether the content of any value in `json`, at any depth, passes `test`.
pub fn has_content(json: &str, notation: Notation, test: &dyn Fn(Content) -> bool) -> bool {
    match Value::from_json(json, notation.symbols) {
        value if value.is_list() => {
            iterate_members(json).any(|(_, it)| has_content(it, notation, test))
        }
        value => test(Content::classify(&value, notation)),
    }
}

pub fn has_grid(json: &str, notation: Notation) -> bool {
    has_content(json, notation, &|content| content.is_grid())
}

/// Returns the length of the value at the start of `bytes`.
#[inline]
fn measure_value(bytes: &[u8]) -> Option<usize> {
    let (open, close) = match bytes[0] {
        b'"' => return measure_string(bytes),
        b'[' => (b'[', b']'),
        b'{' => (b'{', b'}'),
        _ => {
            return Some(
                bytes.iter().position(|byte| b", \t\n\"[{".contains(byte)).unwrap_or(bytes.len()),
            );
        }
    };
    let (mut offset, mut depth) = (1, 1);
    while depth > 0 {
        offset += memchr::memchr3(b'"', open, close, &bytes[offset..])?;
        depth += i32::from(bytes[offset] == open) - i32::from(bytes[offset] == close);
        offset += if bytes[offset] == b'"' { measure_string(&bytes[offset..])? } else { 1 };
    }
    Some(offset)
}

#[inline]
fn measure_string(bytes: &[u8]) -> Option<usize> {
    let mut offset = 1;
    loop {
        offset += memchr::memchr2(b'"', b'\\', &bytes[offset..])?;
        if bytes[offset] == b'"' {
            return Some(offset + 1);
        }
        offset += 2;
    }
}
