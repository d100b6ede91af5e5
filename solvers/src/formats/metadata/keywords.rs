//! The names of variants in free text.

use crate::formats::names::split_words;
use crate::variant::ConstraintKind::{self, *};

/// Where a keyword names a variant.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Scope {
    /// In any text, since it has no other meaning.
    Anywhere,
    /// In a prompt or a category. Elsewhere it may be a level, a symmetry or a person's name.
    RulesText,
    /// Only in a phrase such as `Hyper Sudoku`. A keyword of any scope counts there.
    Phrase,
}

/// A word that names a variant, with the constraint that a puzzle of that variant has.
pub type Keyword = (&'static str, Scope, Option<ConstraintKind>);

#[rustfmt::skip]
const KEYWORDS: &[Keyword] = {
    use Scope::*;
    &[
        ("cage", Anywhere, Some(Cage)), ("killer", RulesText, Some(Cage)),
        ("sumdoku", Anywhere, Some(Cage)), ("jigsaw", Anywhere, Some(Jigsaw)),
        ("irregular", RulesText, Some(Jigsaw)), ("squiggly", Anywhere, Some(Jigsaw)),
        ("nonomino", Anywhere, Some(Jigsaw)), ("chao", Phrase, Some(Jigsaw)),
        ("thermo", Anywhere, Some(Thermo)), ("thermometer", Anywhere, Some(Thermo)),
        ("kropki", Anywhere, Some(WhiteDot)), ("renban", Anywhere, Some(Renban)),
        ("antiknight", Anywhere, Some(AntiKnight)), ("knight", RulesText, Some(AntiKnight)),
        ("antiking", Anywhere, Some(AntiKing)), ("king", RulesText, Some(AntiKing)),
        ("windoku", Anywhere, Some(Windoku)), ("hyper", Phrase, Some(Windoku)),
        ("nonconsecutive", Anywhere, Some(AntiConsecutive)),
        ("consecutive", Phrase, Some(AntiConsecutive)), ("disjoint", Phrase, Some(DisjointSets)),
        ("diagonal", RulesText, Some(Diagonal)), ("arrow", RulesText, Some(Arrow)),
        ("sandwich", RulesText, Some(Sandwich)), ("whisper", RulesText, Some(Whisper)),
        ("palindrome", RulesText, Some(Palindrome)), ("xv", RulesText, Some(V)),
        ("inequality", RulesText, Some(GreaterThan)), ("inequalitie", RulesText, Some(GreaterThan)),
        ("than", Phrase, Some(GreaterThan)), ("comparison", Phrase, Some(GreaterThan)),
        ("futoshiki", Anywhere, Some(GreaterThan)), ("samurai", RulesText, None),
        ("argyle", Anywhere, None), ("girandola", Anywhere, None), ("toroidal", Anywhere, None),
        ("kenken", Anywhere, None), ("calcudoku", Anywhere, None), ("asterisk", Phrase, None),
        ("skyscraper", Phrase, None), ("miracle", Phrase, None), ("parity", Phrase, None),
        ("odd", Phrase, None), ("dot", Phrase, None), ("extra", Phrase, None),
        ("orthogonally", RulesText, None),
    ]
};

const SUDOKU_X: Keyword = ("Sudoku X", Scope::Anywhere, Some(Diagonal));

/// The words beside which a keyword is a phrase.
const RULE_WORDS: &[&str] =
    &["sudoku", "anti", "non", "move", "rule", "constraint", "both", "variant"];

/// The words that may stand between a negation and the keyword that it denies.
const QUALIFIERS: &[&str] =
    &["a", "an", "any", "or", "anti", "extra", "special", "additional", "other"];

pub fn find_keyword(word: &str) -> Option<Keyword> {
    KEYWORDS.iter().find(|keyword| keyword.0 == word).copied()
}

/// Returns the keywords in `text` that count in `scope` and are not denied.
pub fn find_keywords(text: &str, scope: Scope) -> Vec<Keyword> {
    // A number ends a clause too, so that `No. 5` denies nothing.
    let clauses = text.split(|c: char| c.is_ascii_digit() || ".;:!?#\n".contains(c));
    let mut words = Vec::new();
    for (clause_index, clause) in clauses.enumerate() {
        for word in split_words(clause).into_iter().filter(|word| !word.is_empty() && word != "x") {
            // An address has words such as `killersudoku`.
            let parts =
                word.split_inclusive("sudoku").flat_map(|part| match part.strip_suffix("sudoku") {
                    Some(prefix) => [prefix, "sudoku"],
                    None => [part, ""],
                });
            words.extend(
                parts.filter(|part| !part.is_empty()).map(|it| (clause_index, it.to_owned())),
            );
        }
    }
    let find_at = |index: usize| {
        let keyword = find_keyword(&words[index].1)?;
        let neighbors = &words[index.saturating_sub(1)..words.len().min(index + 2)];
        let is_rule_word = |word: &str| {
            RULE_WORDS.contains(&word)
                || matches!((keyword.0, word), ("odd", "even") | ("extra", "region"))
        };
        // In `harder than Sudoku`, `than` names no variant.
        let is_phrase = neighbors.iter().any(|(_, word)| is_rule_word(word))
            && (keyword.0 != "than" || neighbors[0].1 == "greater");
        let clause =
            words[..index].iter().rev().take(20).take_while(|word| word.0 == words[index].0);
        let is_qualifier = |word: &&str| QUALIFIERS.contains(word) || find_keyword(word).is_some();
        let previous = clause.map(|word| word.1.as_str()).find(|word| !is_qualifier(word));
        let is_denied = matches!(previous, Some("no" | "not" | "nor" | "without"))
            || neighbors.iter().any(|(_, word)| word.starts_with("symmetr"));
        ((keyword.1 <= scope || is_phrase) && !is_denied).then_some(keyword)
    };
    (0..words.len()).filter_map(find_at).chain(has_sudoku_x(text).then_some(SUDOKU_X)).collect()
}

/// Whether `text` has `Sudoku X` or `X-Sudoku`, and not `9 x 9 Sudoku` or `Sudoku X-Wing`.
fn has_sudoku_x(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_joiner = [' ', '-', '_'];
    text.match_indices("sudoku").any(|(start, word)| {
        let before = text[..start].trim_end_matches(is_joiner).strip_suffix('x');
        let after = text[start + word.len()..].trim_start_matches(is_joiner).strip_prefix('x');
        before.is_some_and(|it| {
            !it.ends_with(char::is_alphabetic) && !it.trim_end().ends_with(char::is_numeric)
        }) || after.is_some_and(|rest| {
            let next_word = rest.trim_start_matches(is_joiner);
            !rest.starts_with(char::is_alphanumeric)
                && !["wing", "chain", "cycle"].iter().any(|it| next_word.starts_with(it))
        })
    })
}
