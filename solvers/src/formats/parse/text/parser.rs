//! Joining each puzzle of a text with its answers, its map, its later stages and its rules.

use super::items::{Item, ItemReader, Label, remove_number};
use super::tags::trim_tags;
use crate::Grid;
use crate::formats::container::Lines;
use crate::formats::context::Context;
use crate::formats::error::{Hint, ReadError, Result, quote};
use crate::formats::metadata::MAP;
use crate::formats::names::{find_by_name, is_attempt};
use crate::formats::notation::{
    Matrix, apply_regions, completes, is_full, parse_classic, starts_with_plain_line,
};
use crate::formats::record::{FieldContent, Game, Record};
use crate::formats::select::{check_implied_no_boxes, check_title, store_title};

/// The answers that are collected for one puzzle.
const MAX_ANSWERS: usize = 100;

/// A labelled answer, with its label.
type Answer = (Result<Record>, String);

pub struct TextParser {
    items: ItemReader,
    /// Whether the previous puzzle had a solution. A file of only solutions is read as puzzles.
    had_solution: Option<bool>,
    /// Whether maps precede their puzzles, as they do if the file starts with one.
    are_maps_first: bool,
}

impl TextParser {
    /// `header_end` is the number of lines up to and including a header, which are consumed.
    pub fn new(
        lines: &mut Lines,
        header_end: Option<usize>,
        context: &mut Context,
    ) -> Result<TextParser> {
        lines.trim = trim_tags;
        for index in 0..header_end.map_or(0, |end| end - 1) {
            store_title(lines.get(index), context)?;
        }
        lines.skip(header_end.unwrap_or(0));
        Ok(TextParser {
            items: ItemReader::new(header_end.is_some()),
            had_solution: None,
            are_maps_first: false,
        })
    }

    /// The fast path: a buffered line of 81 cells, which another such line follows.
    #[inline]
    pub fn next_plain(&self, lines: &mut Lines, context: &Context) -> Option<(u64, Grid)> {
        let is_plain = self.items.is_plain_list() && !context.options.is_grading();
        let (cells, rest) = is_plain.then(|| lines.get_buffered())?.split_first_chunk::<81>()?;
        let ([b'\r', b'\n', next @ ..] | [b'\r' | b'\n', next @ ..]) = rest else { return None };
        let givens = starts_with_plain_line(next).then(|| parse_classic(cells))??;
        Some((lines.skip_buffered_line(81), givens))
    }

    pub fn next_record(
        &mut self,
        lines: &mut Lines,
        context: &mut Context,
    ) -> Option<Result<Record>> {
        let (mut answer_above, mut map_above) = (None, None::<(u64, Matrix)>);
        let (mut result, label, is_drawn) = loop {
            if self.items.peek(0, true, lines, context).is_none() {
                return map_above.map(|(line, _)| Err(describe_lone_map(line)));
            }
            match self.items.queue.pop_front()? {
                Item::Title { line, text, .. } => context.push_title(line, text),
                Item::Map(line, map) if self.had_solution.is_none() || self.are_maps_first => {
                    self.are_maps_first = true;
                    if let Some((line, _)) = map_above.replace((line, map)) {
                        return Some(Err(describe_lone_map(line)));
                    }
                }
                Item::Map(line, _) => return Some(Err(describe_lone_map(line))),
                Item::Grid { result, label: Label::Answer(name), .. } => {
                    let is_solved = |next: &Item| matches!(next, Item::Grid { result: Ok(next), .. } if solves(&result, next));
                    if self.had_solution.is_none()
                        && !self.items.peek(0, true, lines, context).is_some_and(is_solved)
                    {
                        return Some(result);
                    }
                    answer_above = Some((result, name));
                }
                Item::Grid { result, label, is_drawn } => break (result, label, is_drawn),
            }
        };
        if let Ok(record) = &mut result {
            let answers = Vec::from_iter(answer_above.filter(|(answer, _)| solves(answer, record)));
            // Only a labelled puzzle waits for the next line, so that a typed one does not.
            let options = &context.options;
            let reads_answers = (options.wanted.has_solutions() || options.keep_fields)
                && record.solution.is_none()
                && record.answer.is_none();
            let must_wait = reads_answers
                && answers.is_empty()
                && (label == Label::Other || options.is_grading());
            let (line, map) = (record.line, map_above.map(|(_, map)| map));
            let attached =
                self.attach_items(record, map, answers, (must_wait, is_drawn), lines, context);
            let attached = attached.and_then(|answers| {
                if is_drawn {
                    check_implied_no_boxes(&record.puzzle, context)?;
                }
                if reads_answers { attach_answer(record, answers, context) } else { Ok(()) }
            });
            result = attached.map_err(|error| error.with_line(line)).and(result);
        } else if !self.are_maps_first
            && matches!(self.items.peek(0, false, lines, context), Some(Item::Map(..)))
        {
            self.items.queue.pop_front();
        }
        self.had_solution = Some(result.as_ref().is_ok_and(|record| record.solution.is_some()));
        Some(result)
    }

    /// Applies `map` and the items below `record` that belong to it, and appends to its `answers`.
    #[inline]
    fn attach_items(
        &mut self,
        record: &mut Record,
        mut map: Option<Matrix>,
        mut answers: Vec<Answer>,
        (must_wait, is_drawn): (bool, bool),
        lines: &mut Lines,
        context: &mut Context,
    ) -> Result<Vec<Answer>> {
        // After puzzles with no solution, the solutions may come in a list of their own.
        let is_in_turn = context.options.is_grading() || self.had_solution != Some(false);
        let takes_answers =
            must_wait || answers.is_empty() && !context.options.wanted.has_solutions();
        loop {
            if let Some(map) = map.take() {
                record.puzzle = apply_regions(record.puzzle.clone(), &map)?;
            }
            let belongs = match self.items.peek(0, must_wait, lines, context) {
                Some(Item::Map(..)) => !self.are_maps_first,
                Some(Item::Title { applies_above, .. }) => *applies_above,
                Some(Item::Grid { label: Label::State, .. }) => true,
                Some(Item::Grid { result, label: Label::Answer(_), .. }) => {
                    takes_answers
                        && answers.len() < MAX_ANSWERS
                        && (is_in_turn || solves(result, record))
                }
                Some(Item::Grid { is_drawn: true, .. }) if is_drawn => {
                    self.attach_stages(record, lines, context);
                    false
                }
                _ => false,
            };
            match self.items.queue.pop_front_if(|_| belongs) {
                None => return Ok(answers),
                Some(Item::Map(_, below)) => map = Some(below),
                Some(Item::Title { line, text, .. }) => {
                    check_title(&text, &record.puzzle, context)
                        .map_err(|it| it.fatal_if(true).with_line(line))?;
                }
                Some(Item::Grid { result, label: Label::Answer(name), .. }) => {
                    answers.push((result, name))
                }
                Some(Item::Grid { result, .. }) => {
                    let givens = record.puzzle.givens().clone();
                    record.game =
                        result.ok().map(|state| Box::new(Game { givens, position: state.puzzle }));
                }
            }
        }
    }

    /// Simple Sudoku copies a game as its givens, its digits so far if they differ, and its
    /// candidates. If those follow `record`, it becomes the last of them.
    fn attach_stages(&mut self, record: &mut Record, lines: &mut Lines, context: &mut Context) {
        for index in 0..2 {
            let Some(Item::Grid { result: Ok(stage), label: Label::None, is_drawn: true }) =
                self.items.peek(index, false, lines, context)
            else {
                return;
            };
            let Some(givens) = record
                .puzzle
                .as_classic()
                .filter(|it| completes(stage.puzzle.givens(), it) && it.clues() > 0)
            else {
                return;
            };
            if stage.puzzle.has_marks() {
                record.game =
                    Some(Box::new(Game { givens: givens.clone(), position: stage.puzzle.clone() }));
                record.puzzle = stage.puzzle.clone();
                self.items.queue.drain(..=index);
                return;
            }
        }
    }
}

fn describe_lone_map(line: u64) -> ReadError {
    let error =
        ReadError::invalid("this grid is a map of regions or cages, and has no puzzle beside it");
    error.with_hint(Hint::IgnoreField(MAP.into())).with_line(line)
}

fn solves(answer: &Result<Record>, record: &Record) -> bool {
    let givens = record.puzzle.givens();
    !is_full(givens)
        && answer.as_ref().is_ok_and(|answer| completes(answer.puzzle.givens(), givens))
}

/// Gives `record` the one of its `answers` that the options request.
fn attach_answer(record: &mut Record, mut answers: Vec<Answer>, context: &Context) -> Result<()> {
    let (options, shape) = (&context.options, record.puzzle.shape());
    let to_grid = |answer: &Record| {
        let grid = answer.puzzle.givens();
        Grid::from_values(shape, grid.values()).unwrap_or_else(|_| grid.clone())
    };
    let is_requested = |(answer, name): &Answer| match &options.solution_column {
        Some(column) => find_by_name(&[name], column).is_some(),
        None => options.is_grading() || (answer.is_ok() && !is_attempt(name)),
    };
    let first_requested = answers.iter().position(is_requested);
    for (index, (answer, name)) in answers.iter().enumerate().filter(|_| options.keep_fields) {
        let Ok(grid) = answer.as_ref().map(to_grid) else { continue };
        let text = context.symbols.line(&grid);
        let content = if Some(index) == first_requested {
            FieldContent::Solution
        } else {
            FieldContent::Grid(grid)
        };
        record.push_field(&remove_number(name).to_lowercase(), &text, content);
    }
    answers.retain(is_requested);
    if let ([(_, first), (_, second), ..], true) = (&answers[..], options.is_grading()) {
        let problem =
            format!("the labels {} and {} may each mark the answers", quote(first), quote(second));
        return Err(ReadError::fatal(problem).with_hint(Hint::SolutionColumn));
    }
    let Some((answer, name)) = answers.into_iter().next() else { return Ok(()) };
    let source = || format!("label {}", quote(remove_number(&name)));
    record.set_solution(source, answer.map(|answer| Some(to_grid(&answer))), options.wanted)
}
