//! Recognising a statement of the classic rules.
//!
//! Every word must be one that is needed to state them, or to label a data set. A rule that no list
//! of variants anticipates therefore fails the test.

use crate::formats::names::{has_any, is_missing, split_words};

/// The words of the classic rules, as [`split_words`] gives them.
const CLASSIC_WORDS: &str = "\
    a all also an and any appear apply applie are at be board by can cannot cell classic \
    classical clue column col complete contain digit distinct do doe duplicate each empty every \
    exactly fill filled for from game given grid ha have i in into it letter may must nine no \
    normal not number of once one only or ordinary original per place plain puzzle regular repeat \
    repeated repeating repetition row rule so solve square standard sudoku such symbol that the \
    there thi three through to traditional twice unique uniquenes uniqueness use using usual \
    value vanilla variant with within without x you your blank remaining keep unchanged \
    constraint basic default true alldifferent different whole integer exact bold outlined thick \
    nxn";

const BOX_WORDS: &[&str] =
    &["box", "boxe", "block", "subgrid", "sub", "region", "house", "unit", "nonet", "square"];

/// Words that say how hard a puzzle is or how it is used.
const LABEL_WORDS: &str = "\
    easy simple medium moderate intermediate hard difficult tough expert evil extreme diabolical \
    fiendish beginner advanced master very train training test val valid validation dev eval \
    daily weekly generated random minimal symmetric mini small large big collection dataset set \
    list text logic reasoning example sample pencilmark sukaku newspaper handmade challenge";

/// Whether the value `text` of a switch or a list turns nothing on.
pub fn is_off(text: &str) -> bool {
    let text = text.trim_matches(['[', ']', '{', '}', '"', ' ', '\n']);
    is_missing(text)
        || ["0", "0.0", "false", "no", "off"].iter().any(|it| text.eq_ignore_ascii_case(it))
}

/// Returns the first part of `text` that is not about the classic rules. `is_honored` accepts
/// further words.
pub fn find_unrecognized(text: &str, is_honored: impl Fn(&str) -> bool) -> Option<String> {
    let mut words = split_words(text);
    words.retain(|word| !word.is_empty());
    let is_known = |word: &str| {
        let mut lists = [CLASSIC_WORDS, LABEL_WORDS].into_iter();
        BOX_WORDS.contains(&word)
            || lists.any(|it| it.split(' ').any(|known| known == word))
            || is_honored(word)
    };
    if let Some(word) = words.iter().find(|word| !is_known(word)) {
        return Some(word.clone());
    }
    // The same words can also remove a rule.
    let removes_rule = |[first, second]: &[String; 2]| match (first.as_str(), second.as_str()) {
        ("may" | "can", "repeat") => true,
        ("no" | "not" | "without", word) => word == "apply" || BOX_WORDS.contains(&word),
        _ => false,
    };
    let omits_boxes = has_any(&words, &[&["row", "column"]]) && !has_any(&words, &[BOX_WORDS]);
    let is_x = words.iter().any(|word| word == "x")
        && !text.contains(char::is_numeric)
        && !is_honored("x");
    // A 9×9 grid has 27 houses, and its exact cover has 324 constraints.
    let is_number = words.is_empty() && !text.contains(['×', '*']) && !matches!(text, "27" | "324");
    let is_unrecognized =
        words.array_windows().any(removes_rule) || omits_boxes || is_x || is_number;
    is_unrecognized.then(|| text.to_owned())
}

/// Whether `text` has only words for the classic rules, levels of difficulty and the like.
pub fn is_classic_text(text: &str) -> bool {
    find_unrecognized(text, |_| false).is_none()
}
