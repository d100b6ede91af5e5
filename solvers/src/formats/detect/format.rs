//! Which parser reads a file.

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::header::{TableLayout, detect_table};
use crate::formats::container::Lines;
use crate::formats::context::Context;
use crate::formats::error::{ReadError, Result};
use crate::formats::limits::{MAX_LINE_BYTES, MAX_TITLE_LINES};
use crate::formats::notation::{ArrayContent, is_comment, parse_array};
use crate::formats::options::InputFormat;

/// The format of a file, with what its parser needs to start.
pub enum Layout {
    /// The number of lines up to and including a header, if it is a list with one column.
    Text(Option<usize>),
    Csv(TableLayout),
    Json,
    Xml,
}

/// Detects the layout, unless the options give the format. It consumes no line.
pub fn detect_layout(lines: &mut Lines, context: &Context) -> Result<Layout> {
    let (start, prefix) = read_prefix(lines);
    if prefix.starts_with("versionhttps://git-lfs") {
        return Err(ReadError::fatal("this is a Git LFS pointer; `git lfs pull` gets the file"));
    }
    match context.options.format {
        Some(InputFormat::Json) => Ok(Layout::Json),
        Some(InputFormat::Xml) => Ok(Layout::Xml),
        Some(InputFormat::Text) => Ok(Layout::Text(None)),
        None if is_json(lines, start, &prefix, context) => Ok(Layout::Json),
        None if prefix.starts_with('<') && is_xml(lines, start) => Ok(Layout::Xml),
        format => Ok(match detect_table(lines, format.is_some(), context)? {
            Some(list) if list.is_list() && format.is_none() => Layout::Text(Some(list.line_count)),
            table => table.map_or(Layout::Text(None), Layout::Csv),
        }),
    }
}

/// Returns the index of the first line with content, and the first few characters that are neither
/// spaces nor in a comment.
fn read_prefix(lines: &mut Lines) -> (usize, String) {
    let (mut start, mut prefix) = (0, String::new());
    for index in 0..MAX_TITLE_LINES {
        let Some(line) = (prefix.len() < 2).then(|| lines.peek(index)).flatten() else { break };
        start = if prefix.is_empty() { index } else { start };
        if !is_comment(line.text.trim_start()) {
            prefix.extend(line.text.chars().filter(|c| !c.is_whitespace()).take(30));
        }
    }
    (start, prefix)
}

/// Markdown may also start with a tag.
fn is_xml(lines: &mut Lines, start: usize) -> bool {
    let has_tag =
        |text: &str| ["<?xml", "<opensudoku", "<game"].iter().any(|tag| text.contains(tag));
    (start..start + 20)
        .map_while(|index| lines.peek(index).map(|line| has_tag(line.text)))
        .any(|it| it)
}

/// Text that starts with `[` may also be a section title, or a Python list with bare symbols.
fn is_json(lines: &mut Lines, start: usize, prefix: &str, context: &Context) -> bool {
    if !prefix.starts_with('[') || prefix.starts_with("[{") {
        return ["[{", "{\"", "{}"].iter().any(|opening| prefix.starts_with(opening));
    }
    if lines.get(start).text.len() > MAX_LINE_BYTES {
        return true;
    }
    let validate = |text: &str| {
        let text = text.replace("NaN", "null");
        Deserializer::from_str(&text)
            .into_iter::<IgnoredAny>()
            .try_for_each(|value| value.map(drop))
    };
    let mut text = lines.get(start).text.trim().to_owned();
    let mut result = validate(&text);
    // One grid of numbers on a line is a text format too, and any other may follow it.
    let is_grid = || matches!(parse_array(&text, &context.symbols), Some(ArrayContent::Cells(..)));
    if result.is_ok() && !text.contains(['"', 'n', 'N']) && is_grid() {
        return false;
    }
    let mut index = start + 1;
    while result.as_ref().is_err_and(serde_json::Error::is_eof) && text.len() <= MAX_LINE_BYTES {
        let Some(line) = lines.peek(index) else { return validate(&text).is_ok() };
        let content = line.text.trim();
        text.extend(["\n", if is_comment(content) { "" } else { content }]);
        // A typed document ends at the empty line below it.
        if content.is_empty() && index < start + 100 {
            result = validate(&text);
        }
        index += 1;
    }
    result.is_ok() || text.len() > MAX_LINE_BYTES
}
