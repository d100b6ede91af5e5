//! References to cells, in text and in JSON.

use serde_json::Value;

use super::words::{has_any, split_words};

/// Words in the name of a list of integers that are not cell indexes.
#[rustfmt::skip]
const QUANTITIES: &[&str] = &[
    "bbox", "size", "shape", "dim", "dimension", "id", "seed", "version", "count", "time", "score",
    "rating", "range", "digit", "symbol", "token", "length", "level", "difficulty", "difficultie",
    "fold", "epoch", "per", "date",
];

/// Whether `text` has several cell references, or little but one.
pub fn has_cell_references(text: &str) -> bool {
    let references = find_references(text);
    let word_count = || text.split(|c: char| !c.is_alphabetic()).filter(|it| it.len() > 1).count();
    references.len() > 1
        || (references.len() == 1 && word_count() <= 2)
        || has_coordinate_list(text)
        || has_chess_list(text)
        || (word_count() == 0 && text.as_bytes().array_windows().any(is_equation))
}

/// Whether `bytes` are the middle of `0,1,2=15`.
fn is_equation(bytes: &[u8; 3]) -> bool {
    matches!(bytes, [b'0'..=b'9', b'=' | b'<' | b'>', b'0'..=b'9'])
}

/// Whether `text`, in the field `name`, is three or more numbers that may be cell indexes or sums.
pub fn is_number_list(name: &str, text: &str) -> bool {
    let numbers = || text.split([',', ';', ':', ' ']).filter(|number| !number.is_empty());
    numbers().all(|number| number.len() <= 2 && number.parse::<u8>().is_ok())
        && numbers().count() > 2
        && text.contains([',', ' '])
        && !has_any(&split_words(name), &[QUANTITIES])
}

/// Whether `text` has two cell references in a row. A prompt may have single ones as examples.
pub fn has_reference_list(text: &str) -> bool {
    let are_adjacent = |[(_, end), (start, _)]: &[(usize, usize); 2]| {
        let gap = text[*end..*start].trim_matches(|c: char| !c.is_alphanumeric());
        matches!(gap, "" | "and" | "to")
    };
    find_references(text).array_windows().any(are_adjacent) || has_coordinate_list(text)
}

/// Whether the JSON `value` of the field `name` has cell indexes or coordinates at any depth.
pub fn has_cell_indexes(name: &str, value: &Value) -> bool {
    match value {
        Value::Array(items) => {
            let is_index = |item: &Value| item.as_u64().is_some_and(|index| index <= 625);
            let is_list = items.len() > 1 && items.iter().all(is_index);
            (is_list && !has_any(&split_words(name), &[QUANTITIES]))
                || items.iter().any(|item| has_cell_indexes(name, item))
        }
        Value::Object(members) => {
            let keys = [["row", "col"], ["row", "column"], ["r", "c"], ["x", "y"]];
            keys.iter()
                .any(|pair| pair.iter().all(|&key| members.get(key).is_some_and(Value::is_u64)))
                || members.iter().any(|(key, member)| has_cell_indexes(key, member))
        }
        _ => false,
    }
}

/// Returns the start and the end of each reference such as `r1c2` or `row 1, column 2`.
fn find_references(text: &str) -> Vec<(usize, usize)> {
    let mut references: Vec<(usize, usize)> = Vec::new();
    let bytes = text.as_bytes();
    for start in memchr::memchr2_iter(b'r', b'R', bytes) {
        let follows_reference = references.last().is_some_and(|last| last.1 == start);
        if start > 0 && bytes[start - 1].is_ascii_alphanumeric() && !follows_reference {
            continue;
        }
        let short = || skip_number(skip_word(skip_number(&text[start + 1..])?, "c")?);
        let long = || {
            let rest = skip_number(skip_word(&text[start..], "row")?.trim_start())?;
            let rest = skip_word(rest.trim_start_matches([',', ' ']), "col")?;
            skip_number(skip_word(rest, "umn").unwrap_or(rest).trim_start())
        };
        let is_end =
            |rest: &&str| !rest.starts_with(|c: char| c.is_alphanumeric() && !"rR".contains(c));
        references.extend(
            short().or_else(long).filter(is_end).map(|rest| (start, text.len() - rest.len())),
        );
    }
    references
}

/// Whether `text` has two coordinates in a row, such as `(0, 1), (0, 2)`.
fn has_coordinate_list(text: &str) -> bool {
    fn skip_pair(text: &str) -> Option<&str> {
        let rest = skip_number(text.strip_prefix(['(', '['])?.trim_start())?.strip_prefix(',')?;
        skip_number(rest.trim_start())?.trim_start().strip_prefix([')', ']'])
    }
    let is_gap = |c: char| !c.is_alphanumeric() && !"([".contains(c);
    let mut pairs =
        text.match_indices(['(', '[']).filter_map(|(start, _)| skip_pair(&text[start..]));
    pairs.any(|rest| skip_pair(rest.trim_start_matches(is_gap)).is_some())
}

/// Whether most words of `text`, and at least two, are references such as `A1`.
fn has_chess_list(text: &str) -> bool {
    let words =
        || text.split(|c: char| !c.is_alphanumeric()).filter(|it| it.contains(char::is_alphabetic));
    let is_reference =
        |word: &&str| matches!(word.as_bytes(), [b'A'..=b'J' | b'a'..=b'j', b'1'..=b'9']);
    let count = words().filter(is_reference).count();
    count >= 2 && 2 * count > words().count()
}

fn skip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len())
        .filter(|parts| parts.0.eq_ignore_ascii_case(word))
        .map(|it| it.1)
}

/// Skips a number of up to three digits, since `r1c234` lists three cells.
fn skip_number(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (1..=3).contains(&(text.len() - rest.len())).then_some(rest)
}
