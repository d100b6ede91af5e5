//! The BBCode and HTML tags around a grid that was copied from a forum or a web page.

const TAG_NAMES: &[&str] =
    &["code", "pre", "tt", "font", "size", "color", "quote", "b", "br", "p", "div", "span"];

/// Removes the tags from both ends of `line`.
#[inline]
pub fn trim_tags(mut line: &str) -> &str {
    while line.starts_with(['[', '<'])
        && let Some((tag, rest)) = line[1..].split_once([']', '>'])
        && is_tag(tag)
    {
        line = rest;
    }
    while line.ends_with([']', '>'])
        && let Some((rest, tag)) = line[..line.len() - 1].rsplit_once(['[', '<'])
        && is_tag(tag)
    {
        line = rest;
    }
    line
}

fn is_tag(content: &str) -> bool {
    let name = content.trim_start_matches('/').split(['=', ' ', '/']).next().unwrap_or_default();
    // A row of a large grid may start with the cell `B` or `P`.
    TAG_NAMES.iter().any(|tag| name.eq_ignore_ascii_case(tag))
        && (name.len() > 1 || content.len() <= 2)
}
