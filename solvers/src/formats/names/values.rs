//! Values and labels with a fixed meaning.

use super::role::PUZZLE;
use super::words::is_among;

/// Whether `text` is a table's marker of a missing value.
pub fn is_missing(text: &str) -> bool {
    let markers = ["", "-", "na", "n/a", "#n/a", "nan", "null", "none"];
    text.len() <= 4 && markers.iter().any(|marker| text.eq_ignore_ascii_case(marker))
}

/// Whether `text` is what a solver prints instead of a solution.
pub fn is_verdict(text: &str) -> bool {
    matches!(text, "invalid" | "unsolvable" | "multiple" | "timeout")
}

/// Whether `text` stands for a solution or a rating that does not exist.
pub fn is_absent(text: &str) -> bool {
    is_missing(text) || is_verdict(text)
}

/// Whether `text` is a boolean or a small number, and so not a solution.
pub fn is_count(text: &str) -> bool {
    let is_boolean = ["true", "false", "yes", "no"].iter().any(|it| text.eq_ignore_ascii_case(it));
    is_boolean || (text.len() < 16 && text.parse::<f64>().is_ok_and(|count| count < 1e15))
}

/// Whether `line` is a generator's statistic, such as `Time: 9.16 milliseconds` or
/// `3 puzzles generated in 0.05 seconds.`.
pub fn is_statistic(line: &str) -> bool {
    let is_value =
        |word: &str| word.parse::<f64>().is_ok() || word.chars().all(char::is_alphabetic);
    let is_key = |key: &str| !key.contains(char::is_numeric) && !is_among(key, PUZZLE);
    let is_pair =
        |(key, value): (&str, &str)| is_key(key) && value.split_whitespace().take(1).all(is_value);
    line.split_once(": ").is_some_and(is_pair)
        || (line.ends_with('.') && line.contains("uzzle") && !line.contains(':'))
}

/// Splits a line such as `pred: 1243…` or `box = 3x2` into its label and its value.
pub fn split_label(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches([' ', '-']);
    let line = Some(line).filter(|line| line.starts_with(char::is_alphabetic))?;
    let end = memchr::memchr3(b':', b'=', b'\t', line.as_bytes()).filter(|&end| end < 40)?;
    let label = line[..end].trim_end();
    // An id such as `a7f30c` is not a label.
    let stem = label.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '#');
    let digit_count = stem.bytes().filter(u8::is_ascii_digit).count();
    (digit_count <= 2).then(|| (label, line[end + 1..].trim().trim_matches('"')))
}
