//! The checks of a field, a prompt, a title or a line against the puzzle beside it.

use super::grids::{Relation, classify_grids};
use super::keywords::{Keyword, Scope, find_keyword, find_keywords};
use super::rule_text::{find_unrecognized, is_classic_text, is_off};
use crate::Puzzle;
use crate::formats::context::Context;
use crate::formats::error::{Hint, ReadError, Result, quote};
use crate::formats::names::{
    Role, RuleKey, find_by_name, has_any, has_cell_indexes, has_cell_references,
    has_reference_list, is_number_list, split_words,
};
use crate::formats::notation::{
    LineParts, Matrix, find_program_string, is_long, is_map_text, tokenize,
};
use crate::formats::options::ReadOptions;
use crate::formats::symbols::is_separator;
use crate::formats::value::Value;
use crate::variant::ConstraintKind;

/// The name under which `ignored_fields` covers titles, comments and the words around a grid.
pub const NOTE: &str = "note";

/// The name under which it covers a second grid in text.
pub const MAP: &str = "map";

/// What the name of an unconsumed field allows it to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    Plain,
    /// An address or a file name, which may have any word.
    Source,
    /// Another puzzle, such as the previous one. With words, it is a prompt.
    OtherPuzzle,
    /// Text about the puzzle, in which every keyword counts.
    Prompt,
}

impl FieldKind {
    pub fn from_name(name: &str) -> FieldKind {
        let words = split_words(name);
        let other_puzzles = ["before", "after", "previou", "original", "parent", "template"];
        if has_any(&words, &[&["source", "url", "origin", "file", "filename", "path", "link"]]) {
            FieldKind::Source
        } else if has_any(&words, &[&["description"]]) {
            FieldKind::Prompt
        } else if Role::from_name(name) == Role::Puzzle || has_any(&words, &[&other_puzzles]) {
            FieldKind::OtherPuzzle
        } else {
            FieldKind::Plain
        }
    }
}

/// Whether `options` ignore the field `name`, or an object that contains it.
pub fn is_ignored(name: &str, options: &ReadOptions) -> bool {
    options.ignored_fields.iter().any(|ignored| {
        let paths = name.match_indices('.').map(|(end, _)| &name[..end]).chain([name]);
        find_by_name(&Vec::from_iter(paths), ignored).is_some()
    })
}

/// The fast path: whether `text` is a number or a hexadecimal id that is shorter than any grid.
#[inline]
pub fn is_inert(text: &[u8], area: usize) -> bool {
    text.len() < area.min(32)
        && text.iter().all(|byte| byte.is_ascii_hexdigit() || matches!(byte, b'.' | b'-'))
}

/// Whether `token` is one letter and a number too long for a cell reference, such as `p123`.
fn is_numbered_id(token: &str) -> bool {
    (3..16).contains(&token.len()) && token.as_bytes()[1..].iter().all(u8::is_ascii_digit)
}

fn count_words(text: &str) -> usize {
    text.split(' ').filter(|word| word.contains(char::is_alphabetic)).count()
}

/// Checks text against the puzzle that has been read from the same record.
#[derive(Clone, Copy)]
pub struct Checker<'a> {
    pub puzzle: &'a Puzzle,
    pub context: &'a Context,
}

impl Checker<'_> {
    /// Checks that the field `name` holds only metadata.
    pub fn check_field(self, name: &str, kind: FieldKind, value: &Value) -> Result<()> {
        let text = value.get_text();
        if name.contains(|c: char| c.is_ascii_digit()) && has_cell_references(name) && !is_off(text)
        {
            return self.reject(name, format!("{} refers to a cell", quote(name)));
        } else if is_inert(text.as_bytes(), self.puzzle.shape().area()) {
            return Ok(());
        }
        if kind != FieldKind::OtherPuzzle && text.contains("rules apply") {
            return self.check_rules(name, text);
        }
        let is_sentence = || count_words(text) > 1;
        let is_prompt =
            kind == FieldKind::Prompt || (kind == FieldKind::OtherPuzzle && is_sentence());
        let allows_puzzle = kind == FieldKind::OtherPuzzle || is_prompt || self.is_puzzle_chosen();
        let problem = match classify_grids(text, self.puzzle, &self.context.symbols) {
            Relation::Marks
                if !self.is_puzzle_chosen() && !is_ignored(name, &self.context.options) =>
            {
                let problem =
                    format!("one column holds a puzzle, and column {} pencil marks", quote(name));
                return Err(ReadError::fatal(problem).with_hint(Hint::PuzzleColumn));
            }
            Relation::Puzzle if !allows_puzzle => "a second grid",
            Relation::Map => "a second grid, such as a map of regions or cages",
            _ if is_prompt => return self.check_prompt(name, text),
            _ if self.has_references(name, kind, value) => "cell references",
            _ if kind == FieldKind::Source => return Ok(()),
            _ => return self.check_keywords(name, &quote(name), text, Scope::Anywhere),
        };
        self.reject(name, format!("{} holds {problem}", quote(name)))
    }

    /// Checks the words of the field `name`, which poses the puzzle or describes it.
    pub fn check_prompt(self, name: &str, text: &str) -> Result<()> {
        let range = find_program_string(text).unwrap_or(0..0);
        let text = [&text[..range.start], &text[range.end..]].join(" ");
        let source = if name == NOTE { "the text".to_owned() } else { quote(name) };
        let is_short = count_words(&text) <= 3;
        if has_reference_list(&text) || (is_short && has_cell_references(&text)) {
            return self.reject(name, format!("{source} has a list of cell references"));
        }
        let grid = tokenize(&text).into_iter().find(|token| is_long(token, &self.context.symbols));
        if let Some((_, after)) = grid.and_then(|grid| text.split_once(grid)).filter(|_| is_short) {
            self.check_tag(after)?;
            self.check_short_note(after)?;
        }
        self.check_keywords(name, &source, &text, Scope::RulesText)
    }

    /// Checks that the field `name` states only the classic rules and those that the puzzle has.
    pub fn check_rules(self, name: &str, text: &str) -> Result<()> {
        let is_honored = |word: &str| match find_keyword(word) {
            Some(keyword) => self.has_rule(keyword),
            None if word == "x" => self.has_constraint(ConstraintKind::Diagonal),
            None => {
                matches!(word, "anti" | "non")
                    && (self.puzzle.is_variant() || !self.context.options.global_rules.is_empty())
            }
        };
        if is_off(text) {
            return Ok(());
        }
        let source = quote(name);
        self.check_keywords(name, &source, text, Scope::RulesText)?;
        let references = has_cell_references(text).then(|| text.to_owned());
        match find_unrecognized(text, is_honored).or(references) {
            Some(part) => self.reject(
                name,
                format!("{source} states a rule that is not recognised: {}", quote(&part)),
            ),
            None => Ok(()),
        }
    }

    /// Checks a field such as `thermos` or `is_killer`, which has not been consumed.
    pub fn check_variant_data(self, name: &str, text: &str) -> Result<()> {
        let keywords =
            Vec::from_iter(split_words(name).iter().filter_map(|word| find_keyword(word)));
        let is_summary =
            text.len() <= 5 && !keywords.is_empty() && keywords.iter().all(|&it| self.has_rule(it));
        match is_off(text) || is_summary {
            true => Ok(()),
            false => self
                .reject(name, format!("{} adds a rule in a form that cannot be read", quote(name))),
        }
    }

    /// Checks a title, or a comment if `is_comment`, which may mention cells.
    pub fn check_note(self, text: &str, is_comment: bool) -> Result<()> {
        // Most notes have only digits and hexadecimal ids.
        if !text.bytes().any(|byte| {
            matches!(byte | 32, b'g'..=b'z' | b'(' | b'{')
                || (!is_comment && (byte.is_ascii_alphabetic() || byte == b'='))
        }) {
            return Ok(());
        }
        self.check_keywords(NOTE, "the line", text, Scope::Anywhere)?;
        for (index, _) in text.match_indices([':', '=']) {
            let name = text[..index].trim_end().rsplit(is_separator).next().unwrap_or_default();
            if RuleKey::from_name(name) == Some(RuleKey::Rules) {
                let value = text[index + 1..].split([',', ';', '\t', '|', ':', '=']).next();
                self.check_rules(name, value.unwrap_or_default())?;
            }
        }
        if !is_comment {
            self.check_short_note(text)?;
        }
        match !is_comment && has_cell_references(text) {
            true => {
                self.reject(NOTE, format!("the line has cell references: {}", quote(text.trim())))
            }
            false => Ok(()),
        }
    }

    /// Checks everything on a line but its puzzle.
    pub fn check_line(self, parts: &LineParts) -> Result<()> {
        let (symbols, area) = (&self.context.symbols, self.puzzle.shape().area());
        let is_grading = self.context.options.is_grading();
        let is_solution = |grid: &str| {
            let mut cells = self.puzzle.givens().values().iter().zip(grid.bytes());
            let has_no_repeats =
                grid.as_bytes().array_windows().filter(|[a, b]| a == b).count() < 9;
            grid.len() == area
                && has_no_repeats
                && cells.all(|(&given, byte)| byte > b'0' && (given == 0 || given + b'0' == byte))
        };
        let is_spread = parts.after.is_empty() && parts.before.len() >= parts.puzzle.len();
        for text in [parts.before, parts.after].into_iter().filter(|text| !text.is_empty()) {
            // An attempt may be any grid.
            let is_explained = |token: &&str| {
                is_inert(token.as_bytes(), area)
                    || is_numbered_id(token)
                    || is_solution(token)
                    || (is_grading && parts.other_grids.contains(token) && !is_map_text(token))
            };
            let tokens = tokenize(text);
            if tokens.len() <= 9
                && tokens.iter().all(is_explained)
                && !text.contains(['(', '[', '='])
                && tokens.iter().filter(|it| it.len() == 2).count() < 2
            {
                continue;
            }
            let grids = Vec::from_iter(
                tokens.iter().copied().filter(|it| !is_explained(it) && parts.map.is_none()),
            );
            let grids =
                grids.into_iter().chain((tokens.len() >= area && !is_spread).then_some(text));
            if grids
                .map(|grid| classify_grids(grid, self.puzzle, symbols))
                .any(|it| it != Relation::Metadata)
            {
                self.reject(MAP, "the line has a second grid, such as a map of cages".to_owned())?;
            }
            self.check_note(text, false)?;
        }
        self.check_tag(parts.after)?;
        self.check_note(parts.comment, true)
    }

    /// Checks the text directly `after` a grid for a tag, such as `||X` or ` diagonal`.
    fn check_tag(self, after: &str) -> Result<()> {
        if !after.contains(char::is_alphabetic) {
            return Ok(());
        }
        let attached = after.split([' ', '\t', ',', ';', '"']).next().unwrap_or_default();
        let is_field = attached.starts_with('|') && !attached.starts_with("||");
        let is_tag =
            !is_field && attached.contains(char::is_alphabetic) && !is_classic_text(attached);
        match is_tag && self.check_rules(NOTE, attached).is_err() {
            true => self.reject_tag(attached),
            false => Ok(()),
        }
    }

    /// Checks a `text` of a few words, in which any keyword is a tag.
    fn check_short_note(self, text: &str) -> Result<()> {
        let is_rule = |token: &&str| match token.to_lowercase().as_str() {
            "x" => {
                !self.has_constraint(ConstraintKind::Diagonal)
                    && text.trim_matches(is_separator).len() == 1
                    && !text.ends_with(is_separator)
            }
            // These are also a level of difficulty, a name or a technique.
            "killer" | "king" | "knight" | "skyscraper" | "than" | "extra" | "dot" => false,
            word => find_keyword(word).is_some_and(|keyword| !self.has_rule(keyword)),
        };
        let tokens = tokenize(text);
        let is_short = tokens.len() <= 4 && !text.contains("symmetr");
        tokens
            .into_iter()
            .filter(|_| is_short)
            .find(is_rule)
            .map_or(Ok(()), |it| self.reject_tag(it))
    }

    fn reject_tag(self, tag: &str) -> Result<()> {
        self.reject(NOTE, format!("the grid has the tag {}, which may add a rule", quote(tag)))
    }

    fn check_keywords(self, name: &str, source: &str, text: &str, scope: Scope) -> Result<()> {
        match find_keywords(text, scope).into_iter().find(|&keyword| !self.has_rule(keyword)) {
            Some((word, ..)) => {
                let cause = "which is not part of the puzzle as it was read";
                self.reject(name, format!("{source} names the rule `{word}`, {cause}"))
            }
            None => Ok(()),
        }
    }

    fn has_references(self, name: &str, kind: FieldKind, value: &Value) -> bool {
        let has_data = |json: serde_json::Value| has_cell_indexes(name, &json);
        let is_json = value.text.starts_with(['[', '{']);
        let is_grid = || {
            Matrix::from_text(&value.text).is_some_and(|it| it.side() == self.puzzle.shape().side())
        };
        match kind {
            FieldKind::Source => has_reference_list(&value.text),
            _ => {
                has_cell_references(&value.text)
                    || (is_number_list(name, &value.text) && !is_grid())
                    || (is_json
                        && !is_grid()
                        && serde_json::from_str(&value.text).is_ok_and(has_data))
            }
        }
    }

    fn has_rule(self, (_, _, constraint): Keyword) -> bool {
        use ConstraintKind::{BlackDot, V, WhiteDot, X};
        match constraint {
            Some(WhiteDot) => self.has_constraint(WhiteDot) || self.has_constraint(BlackDot),
            Some(V) => self.has_constraint(V) || self.has_constraint(X),
            _ => constraint.is_some_and(|kind| self.has_constraint(kind)),
        }
    }

    fn has_constraint(self, kind: ConstraintKind) -> bool {
        let mut added =
            self.context.options.global_rules.iter().flat_map(|rule| rule.to_constraints());
        self.puzzle.constraints().iter().any(|it| it.kind() == kind)
            || added.any(|it| it.kind() == kind)
    }

    /// Whether the user has named the puzzle's column, which settles that other puzzles are not it.
    fn is_puzzle_chosen(self) -> bool {
        self.context.options.puzzle_column.is_some()
    }

    /// Returns the error `problem`, unless the options ignore the field `name`.
    fn reject(self, name: &str, problem: String) -> Result<()> {
        match is_ignored(name, &self.context.options) {
            true => Ok(()),
            false => Err(ReadError::invalid(problem).with_hint(Hint::IgnoreField(name.into()))),
        }
    }
}
