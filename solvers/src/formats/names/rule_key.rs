//! The names of fields that state a puzzle's rules.

use super::words::{has_any, split_words};

/// Words in the name of a field that holds a variant's data, or switches the variant on.
#[rustfmt::skip]
const VARIANT_DATA: &[&str] = &[
    "cage", "killer", "thermo", "thermometer", "kropki", "knight", "antiknight", "king", "antiking",
    "renban", "windoku", "nonconsecutive", "argyle", "arrow", "sandwich", "diagonal", "whisper",
    "palindrome", "inequality", "inequalitie", "samurai", "xv", "skyscraper", "quadruple",
    "even", "odd", "parity", "greater",
];

const BOXES: &[&str] = &["box", "block", "subgrid", "subsquare", "sub", "region", "band", "stack"];

/// What a field states about the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKey {
    /// The height and width of a box.
    BoxSize,
    BoxHeight,
    BoxWidth,
    /// A height or a width, which is a box's if their product is the grid's side.
    Height,
    Width,
    /// The region of each cell.
    Regions,
    /// A variant's data, such as `cages`, or a switch, such as `anti_knight`.
    VariantData,
    /// The rules or the name of the variant, which must be recognised.
    Rules,
    /// Free text that may name a variant, such as `tags` or a system prompt.
    FreeText,
}

impl RuleKey {
    pub fn from_name(name: &str) -> Option<RuleKey> {
        let words = split_words(name);
        let has = |list: &[&str]| has_any(&words, &[list]);
        let parse_box_name = |start: usize| {
            let tail = words[start..].concat();
            let rest = BOXES.iter().find_map(|stem| tail.strip_prefix(stem))?;
            let infixes = ["size", "shape", "layout", "dimension", "dim"];
            match infixes.iter().find_map(|infix| rest.strip_prefix(infix)).unwrap_or(rest) {
                "" | "e" => Some(RuleKey::BoxSize),
                "height" | "h" | "row" | "r" => Some(RuleKey::BoxHeight),
                "width" | "w" | "column" | "col" | "c" => Some(RuleKey::BoxWidth),
                _ => None,
            }
        };
        let key = match Vec::from_iter(words.iter().map(String::as_str))[..] {
            [.., "extra" | "disjoint", "region" | "group" | "set"] => RuleKey::VariantData,
            [.., "region" | "boxe" | "area"]
            | [.., "region" | "box", "map" | "id" | "grid"]
            | [.., "region", "layout"] => RuleKey::Regions,
            _ if has(&["symmetry", "symmetric"]) => return None,
            _ if has(&["jigsaw", "irregular"]) => RuleKey::Regions,
            _ if has(VARIANT_DATA) || has(&["x"]) && has(&["sudoku"]) => RuleKey::VariantData,
            [.., "hyper" | "consecutive" | "dot"] | ["i", "x"] => RuleKey::VariantData,
            ["type" | "kind" | "subtype" | "gametype" | "puzzletype"]
            | [.., "puzzle" | "sudoku" | "game", "type" | "kind"] => RuleKey::Rules,
            ["mode" | "category" | "tag" | "style"] | [.., "system"] => RuleKey::FreeText,
            ["bh"] | [.., "row", "per", "box" | "block"] => RuleKey::BoxHeight,
            ["bw"] | [.., "col" | "column", "per", "box" | "block"] => RuleKey::BoxWidth,
            [.., "height"] if !has(BOXES) => RuleKey::Height,
            [.., "width"] if !has(BOXES) => RuleKey::Width,
            _ => {
                let rules =
                    ["rule", "ruleset", "variant", "variation", "constraint", "restriction"];
                let is_rules = has(&rules) && !has(&["num", "count", "n", "id"]);
                let box_key = (0..words.len()).find_map(parse_box_name);
                return box_key.or(is_rules.then_some(RuleKey::Rules));
            }
        };
        Some(key)
    }
}
