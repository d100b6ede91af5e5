//! Matching names whatever their case, punctuation or plural.

use crate::formats::container::NOT_UTF_8;
use crate::formats::error::{ReadError, Result, quote, quote_all};

/// Splits `text` into lowercase words without a plural `s`: `modelAnswers` gives `model`, `answer`.
pub fn split_words(text: &str) -> Vec<String> {
    let is_same_word = |a: &u8, b: &u8| !(a.is_ascii_lowercase() && b.is_ascii_uppercase());
    let runs = text.split(|c: char| !c.is_alphabetic());
    let to_singular = |word: &[u8]| {
        let mut word = String::from_utf8_lossy(word).to_lowercase();
        if word.ends_with('s') && !word.ends_with("ss") {
            word.pop();
        }
        word
    };
    runs.flat_map(|run| run.as_bytes().chunk_by(is_same_word)).map(to_singular).collect()
}

/// Whether any of `words` is in any of `lists`.
pub fn has_any(words: &[String], lists: &[&[&str]]) -> bool {
    words.iter().any(|word| lists.iter().any(|list| list.contains(&word.as_str())))
}

fn normalize(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Returns the index of `name`, or of its singular, in `list`.
fn find_rank(name: &str, list: &[&str]) -> Option<usize> {
    let name = normalize(name);
    list.iter().position(|&entry| name == entry || name.strip_suffix('s') == Some(entry))
}

pub fn is_among(name: &str, list: &[&str]) -> bool {
    find_rank(name, list).is_some()
}

/// Returns the indexes of the `names` that are in `list`, in the order of `list`.
pub fn rank_names(names: &[String], list: &[&str]) -> Vec<usize> {
    let mut indexes = Vec::from_iter((0..names.len()).filter(|&it| is_among(&names[it], list)));
    indexes.sort_by_key(|&index| find_rank(&names[index], list));
    indexes
}

/// Returns the index of `query` in `names`. A nested key also matches by the end of its path.
pub fn find_by_name(names: &[impl AsRef<str>], query: &str) -> Option<usize> {
    let find = |matches: &dyn Fn(&str) -> bool| names.iter().position(|it| matches(it.as_ref()));
    find(&|name| name == query)
        .or_else(|| {
            find(&|name| !normalize(query).is_empty() && normalize(name) == normalize(query))
        })
        .or_else(|| find(&|name| name.strip_suffix(query).is_some_and(|path| path.ends_with('.'))))
}

/// Returns the index of the column `query`, which is a name or a number from 1.
pub fn find_column(names: &[impl AsRef<str>], query: &str) -> Result<usize> {
    let by_number = || query.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < names.len());
    find_by_name(names, query).or_else(by_number).ok_or_else(|| {
        let problem =
            format!("there is no column {}; the columns are {}", quote(query), quote_all(names));
        let is_garbled = problem.contains('\u{fffd}');
        ReadError::fatal(if is_garbled { format!("{problem}, and {NOT_UTF_8}") } else { problem })
    })
}
