//! The grids, maps and titles of a text, each with what its label says about it.

use std::collections::VecDeque;

use super::line::read_line;
use crate::formats::container::{Line, Lines};
use crate::formats::context::Context;
use crate::formats::error::{ReadError, Result, quote};
use crate::formats::extract::find_answer;
use crate::formats::metadata::{MAP, NOTE, is_ignored};
use crate::formats::names::{
    PUZZLE, Role, RuleKey, SOLUTION, is_among, is_attempt, is_statistic, mentions_solution,
    split_label,
};
use crate::formats::notation::{
    Block, LineKind, Matrix, are_rows_next, find_program_string, is_full, is_grid,
    parse_9x9_digits, read_blocks, resembles, starts_with_plain_line,
};
use crate::formats::record::Record;
use crate::formats::select::{TitleKind, read_title};
use crate::formats::value::Value;
use crate::{Puzzle, Shape};

/// What the words above or beside a grid say about it.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Label {
    #[default]
    None,
    /// It is a solution or an attempt, under this name.
    Answer(String),
    /// It is the game in progress, under SadMan's `[State]`.
    State,
    Other,
}

#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for each puzzle")]
pub enum Item {
    Grid {
        result: Result<Record>,
        label: Label,
        is_drawn: bool,
    },
    Map(u64, Matrix),
    /// A line that states a rule. Unless it `applies_above`, it is about the next puzzle.
    Title {
        line: u64,
        text: String,
        applies_above: bool,
    },
}

#[derive(Default)]
pub struct ItemReader {
    /// The items that have been read and not yet taken.
    pub queue: VecDeque<Item>,
    /// Whether the previous puzzle was on one line. Words are then an invalid record, not a title.
    is_in_list: bool,
    /// Whether the previous puzzle had a solution on its line.
    has_solution: bool,
    follows_blank_line: bool,
    /// The previous title, without its digits.
    title: String,
    /// The label above the next grid. That of an answer applies to all the full grids that follow.
    label: Label,
    /// Whether that label is just a name for an answer, so that the next grid may be a wrong one.
    expects_answer: bool,
    /// The previous puzzle, and the label on its line.
    puzzle: Option<(Puzzle, String)>,
}

impl ItemReader {
    pub fn new(has_header: bool) -> ItemReader {
        let label = if has_header { Label::Other } else { Label::None };
        ItemReader { is_in_list: has_header, label, ..ItemReader::default() }
    }

    /// Whether a line of 81 cells that comes next is a record by itself.
    #[inline]
    pub fn is_plain_list(&self) -> bool {
        self.is_in_list
            && !self.has_solution
            && self.queue.is_empty()
            && matches!(self.label, Label::None)
    }

    /// Returns the item after the next `index` items. Unless it `must_wait`, it neither waits for a
    /// user nor reads the start of a plain list, which cannot belong to an earlier puzzle.
    pub fn peek(
        &mut self,
        index: usize,
        must_wait: bool,
        lines: &mut Lines,
        context: &mut Context,
    ) -> Option<&Item> {
        while self.queue.len() <= index {
            let is_plain = || self.is_plain_list() && starts_with_plain_line(lines.get_buffered());
            (must_wait || (lines.is_ready() && !is_plain())).then_some(())?;
            if let Err(error) = self.read_next_line(lines, context)? {
                self.queue.push_back(Item::Grid {
                    result: Err(error),
                    label: Label::None,
                    is_drawn: false,
                });
            }
        }
        self.queue.get(index)
    }

    /// Consumes the next line, or the block that starts there, and queues any items.
    fn read_next_line(&mut self, lines: &mut Lines, context: &mut Context) -> Option<Result<()>> {
        let line = lines.peek(0)?;
        // A line of tabs may be a spreadsheet's empty row.
        let is_blank = line.text.trim().is_empty() && !line.text.contains("\t\t\t");
        let follows_blank_line = std::mem::replace(&mut self.follows_blank_line, is_blank);
        let notation = context.get_notation();
        if self.follows_blank_line {
            lines.skip(1);
            return Some(Ok(()));
        } else if let Some(cells) = (line.text.starts_with('[') && notation.allows_classic())
            .then(|| parse_9x9_digits(line.text))
            .flatten()
        {
            let (number, givens) = (line.number, notation.build_givens(&cells, Shape::CLASSIC));
            self.is_in_list = true;
            self.push_grid(
                givens.map(|it| Record::new(number, it)).map_err(|it| it.with_line(number)),
                "",
                false,
                context,
            );
            lines.skip(1);
            return Some(Ok(()));
        } else if self.read_labelled_answer(lines, context).is_some() {
            return Some(Ok(()));
        }
        let kind = LineKind::classify(lines.get(0).text, notation.symbols);
        if let Some(blocks) = read_blocks(lines, kind, self.is_in_list, notation) {
            if blocks.iter().any(|block| !matches!(block, Block::Puzzle(Err(_)))) {
                (self.is_in_list, self.has_solution) = (false, false);
            }
            for block in blocks {
                match block {
                    Block::Puzzle(result) => self.push_grid(result, "", true, context),
                    Block::Map(line, map) => self.push_map(line, map, context),
                }
            }
            return Some(Ok(()));
        } else if matches!(kind, LineKind::Blank | LineKind::Comment | LineKind::Prose) {
            let result = self.read_words(lines, kind, follows_blank_line, context);
            lines.skip(1);
            return Some(result);
        }
        let line = lines.next()?;
        self.is_in_list = true;
        match find_line_map(line.text) {
            Some(map) => self.push_map(line.number, map, context),
            None => {
                let result = read_line(line, &mut self.has_solution, context);
                let result = result
                    .map(|it| Record { line: line.number, ..it })
                    .map_err(|it| it.with_line(line.number));
                self.push_grid(result, line.text, false, context);
            }
        }
        Some(Ok(()))
    }

    /// Consumes the next line if it gives an answer to the previous puzzle, as in `pred: 1243…`.
    fn read_labelled_answer(&mut self, lines: &mut Lines, context: &Context) -> Option<()> {
        let ((puzzle, puzzle_label), Line { number, text }) = (self.puzzle.as_ref()?, lines.get(0));
        let (name, text) =
            split_label(text).filter(|(name, _)| remove_number(name) != puzzle_label)?;
        let (role, is_attempt, is_empty) =
            (Role::from_name(name), is_attempt(name), text.is_empty());
        (role != Role::Puzzle && (is_attempt || !is_empty)).then_some(())?;
        let answer = find_answer(&Value::from_text(text), puzzle, context.get_notation());
        let is_answer = match (role, &answer) {
            (Role::Answer, Err(_)) => is_attempt || is_grid(text, &context.symbols),
            (Role::Answer, _) => true,
            (Role::PossibleAnswer, Ok(Some(grid))) => {
                is_full(grid) || resembles(grid, puzzle.givens())
            }
            (Role::PossibleAnswer, _) => {
                is_attempt
                    && !is_among(name, &["model", "student", "guesse", "attempt"])
                    && text.parse::<f64>().is_err()
            }
            (_, Ok(Some(grid))) => {
                !puzzle_label.is_empty() && is_full(grid) && resembles(grid, puzzle.givens())
            }
            _ => false,
        };
        let label = is_answer.then(|| Label::Answer(name.to_owned()))?;
        let answer =
            answer.transpose().unwrap_or_else(|| Err(ReadError::invalid("the answer is missing")));
        // The words of a reply may lead up to a grid below them.
        let is_unlabelled = |line: Line| split_label(line.text).is_none();
        let find_next = |lines: &mut Lines| {
            (1..5).find(|&it| lines.peek(it).is_some_and(|line| !line.text.trim().is_empty()))
        };
        if answer.is_err()
            && (are_rows_next(lines, 1, &context.symbols)
                || (is_empty && find_next(lines).is_some_and(|it| is_unlabelled(lines.get(it)))))
        {
            (self.label, self.expects_answer) = (label, true);
        } else {
            let result = answer
                .map(|grid| Record::new(number, grid))
                .map_err(|error| error.with_line(number));
            self.queue.push_back(Item::Grid { result, label, is_drawn: false });
        }
        lines.skip(1);
        Some(())
    }

    /// Reads the next line as a title or a comment. Within a list, a title must be like the
    /// previous one: `Puzzle 1`, `Puzzle 2`.
    fn read_words(
        &mut self,
        lines: &mut Lines,
        kind: LineKind,
        follows_blank_line: bool,
        context: &mut Context,
    ) -> Result<()> {
        let line = lines.get(0);
        let (number, text) = (line.number, line.text.trim().trim_start_matches('#'));
        let is_repeated = !self.title.is_empty()
            && text.chars().filter(|c| !c.is_ascii_digit()).eq(self.title.chars());
        if kind == LineKind::Prose && is_repeated {
            (self.label, self.expects_answer) = (Label::Other, false);
            return Ok(());
        }
        let title_kind = read_title(line, context)?;
        let is_reply = self.expects_answer && title_kind == TitleKind::CellReferences;
        if title_kind == TitleKind::Classic {
            return self.read_rule_lines(lines, context);
        } else if title_kind != TitleKind::Plain && !is_reply {
            let text = line.text.to_owned();
            let is_grid = |line: Line| {
                matches!(
                    LineKind::classify(line.text, &context.symbols),
                    LineKind::Row | LineKind::Puzzle
                )
            };
            let precedes_blank_line = lines.peek(1).is_none_or(|line| line.text.trim().is_empty());
            let is_last = !(1..20).any(|index| lines.peek(index).is_some_and(is_grid));
            let applies_above = is_last
                || match title_kind {
                    TitleKind::Keyword => !follows_blank_line && precedes_blank_line,
                    TitleKind::RuleLabel => !follows_blank_line || precedes_blank_line,
                    _ => true,
                };
            self.queue.push_back(Item::Title { line: number, text, applies_above });
            return Ok(());
        } else if is_reply
            || kind == LineKind::Blank
            || (kind == LineKind::Comment && !is_among(text, SOLUTION))
        {
            return Ok(());
        } else if text.eq_ignore_ascii_case("[state]") {
            self.label = Label::State;
            return Ok(());
        }
        self.expects_answer =
            self.puzzle.is_some() && Role::from_name(text) == Role::Answer && !is_statistic(text);
        let is_answer = self.expects_answer || mentions_solution(text);
        self.label = if is_answer {
            Label::Answer(text.trim_matches([' ', ':', '[', ']']).to_owned())
        } else {
            Label::Other
        };
        if is_answer || is_statistic(text) || is_among(text, PUZZLE) {
            return Ok(());
        } else if self.is_in_list
            && !(is_ignored(NOTE, &context.options) && split_label(text).is_some())
        {
            let problem = format!("{} is not a puzzle (a comment starts with `#`)", quote(text));
            return Err(ReadError::invalid(problem).with_line(number));
        }
        self.title = text.replace(|c: char| c.is_ascii_digit(), "");
        Ok(())
    }

    /// If the next line is just a label such as `Rules:`, checks the words below it as its value.
    fn read_rule_lines(&mut self, lines: &mut Lines, context: &mut Context) -> Result<()> {
        let Line { number, text } = lines.get(0);
        let Some((name, "")) =
            split_label(text).filter(|it| RuleKey::from_name(it.0) == Some(RuleKey::Rules))
        else {
            return Ok(());
        };
        let (mut text, mut count) = (format!("{name}:"), 0);
        let is_words = |line: &Line| {
            LineKind::classify(line.text, &context.symbols) == LineKind::Prose
                && split_label(line.text).is_none()
        };
        while let Some(line) = lines.peek(count + 1).filter(|line| count < 50 && is_words(line)) {
            text.extend([" ", line.text]);
            count += 1;
        }
        lines.skip(count);
        if read_title(Line { number, text: &text }, context)? != TitleKind::Classic {
            self.queue.push_back(Item::Title { line: number, text, applies_above: true });
        }
        Ok(())
    }

    fn push_map(&mut self, line: u64, map: Matrix, context: &mut Context) {
        if self.expects_answer {
            let result = map.to_givens(context.get_notation()).map(|grid| Record::new(line, grid));
            self.push_grid(result.map_err(|error| error.with_line(line)), "", true, context);
        } else if !is_ignored(MAP, &context.options) {
            self.queue.push_back(Item::Map(line, map));
        }
    }

    /// Queues a grid with the label above it, or with the one on its own `line`.
    #[inline]
    fn push_grid(
        &mut self,
        result: Result<Record>,
        line: &str,
        is_drawn: bool,
        context: &mut Context,
    ) {
        let own_label = split_label(line).map_or("", |(name, _)| name);
        let is_expected = std::mem::take(&mut self.expects_answer) && own_label.is_empty();
        let is_answer = match (&result, &self.puzzle) {
            (Ok(record), _) if is_full(record.puzzle.givens()) => true,
            (Ok(record), Some((puzzle, _))) => {
                is_expected && resembles(record.puzzle.givens(), puzzle.givens())
            }
            _ => is_expected,
        };
        let label = match (&self.label, &result) {
            (Label::State, _) => std::mem::take(&mut self.label),
            (Label::Answer(_), _) if is_answer => self.label.clone(),
            _ if is_answer && mentions_solution(line) => Label::Answer(own_label.to_owned()),
            (_, Err(_)) => Label::None,
            (_, Ok(record)) => {
                context.previous_shape = Some(record.puzzle.shape());
                self.puzzle = (!is_answer)
                    .then(|| (record.puzzle.clone(), remove_number(own_label).to_owned()));
                let has_label =
                    std::mem::take(&mut self.label) != Label::None || record.id.is_some();
                if has_label { Label::Other } else { Label::None }
            }
        };
        self.queue.push_back(Item::Grid { result, label, is_drawn });
    }
}

/// Removes the number from a label such as `Solution #7`.
pub fn remove_number(label: &str) -> &str {
    label.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ' || c == '#')
}

/// Returns the map that is all of `line` after any label. A grid with many clashes is not one.
#[inline]
fn find_line_map(line: &str) -> Option<Matrix> {
    let text = split_label(line).map_or(line, |(_, text)| text).trim();
    let pairs = text.as_bytes().array_windows();
    let repeat_count: u32 = pairs.map(|&[a, b]| u32::from((a == b) & (a > b'0'))).sum();
    let gap_count = memchr::memchr2_iter(b' ', b',', text.as_bytes()).count();
    (8 * repeat_count as usize >= text.len() || gap_count >= 15).then_some(())?;
    let map =
        Matrix::from_text(text).filter(|it| it.is_map() && find_program_string(text).is_none())?;
    (map.is_region_map() || map.count_distinct() <= 3 || text.contains(char::is_alphabetic))
        .then_some(map)
}
