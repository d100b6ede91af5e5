//! The use of each column of a table or key of a JSON object, and the record in each row.

use super::answers::{AnswerCandidate, check_described_boxes, select_answer};
use super::cages::{find_covered_shape, is_cages_name};
use super::candidates::{Candidate, list_candidates, select_puzzle, select_solution};
use super::finish::check_implied_no_boxes;
use super::rating::parse_rating;
use super::rules::{RuleField, apply_rules, find_stated_shape, parse_regions};
use crate::formats::context::Context;
use crate::formats::error::{ReadError, Result, quote};
use crate::formats::extract::{find_answer, find_puzzle, is_prose_value};
use crate::formats::metadata::{Checker, FieldKind, NOTE, is_ignored};
use crate::formats::names::{
    ID, RATING, Role, RuleKey, find_column, is_absent, is_among, is_commentary, is_missing,
    rank_names,
};
use crate::formats::notation::{is_full, split_box_size};
use crate::formats::options::Wanted;
use crate::formats::record::Record;
use crate::formats::value::Value;
use crate::variant::is_constraint_string;
use crate::{Grid, Puzzle};

/// What is done with a column in every row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColumnUse {
    Puzzle,
    /// It may hold anything: it is an answer, describes the solving, or is ignored by the options.
    Unchecked,
    Rule(RuleKey),
    Metadata(FieldKind),
}

pub struct Schema {
    pub names: Vec<String>,
    pub uses: Vec<ColumnUse>,
    pub puzzle: usize,
    pub solution: Option<usize>,
    pub rating: Option<usize>,
    pub id: Option<usize>,
    /// The delimiter of a table, or `None` for JSON.
    pub delimiter: Option<u8>,
    answer_candidates: Vec<AnswerCandidate>,
}

impl Schema {
    /// Assigns the roles by the options, then by the `names`, then by the content of the first
    /// `row`.
    pub fn new(
        names: Vec<String>,
        row: &[Value],
        delimiter: Option<u8>,
        context: &Context,
    ) -> Result<Schema> {
        let options = &context.options;
        let [puzzle, solution, rating] = options
            .get_columns()
            .map(|name| name.map(|name| find_column(&names, name)).transpose());
        let (puzzle, named_solution, rating) = (puzzle?, solution?, rating?);
        let fields = list_candidates(&names, row, context.get_notation());
        // In a row of another width, the fields are not under their names.
        let is_shifted = row.len() != names.len() && fields.iter().any(Candidate::has_puzzle_name);
        let is_unassigned = |field: &&Candidate| {
            ![named_solution, rating].contains(&Some(field.index))
                && (!is_shifted || field.role != Role::Other)
                && (!is_ignored(field.name, options) || is_among(field.name, &["puzzle"]))
        };
        let unassigned = Vec::from_iter(fields.iter().filter(is_unassigned));
        let puzzle =
            puzzle.map_or_else(|| select_puzzle(&unassigned, &names), |it| Ok(&fields[it]))?;
        let solution = match options.wanted {
            Wanted::Solutions | Wanted::Everything if named_solution.is_none() => {
                select_solution(&unassigned, puzzle)?
            }
            _ => named_solution.filter(|&index| index != puzzle.index),
        };
        let get_use = |field: &Candidate| match field.role {
            Role::Rule(key) if field.index == puzzle.index && is_cages_name(field.name) => {
                ColumnUse::Rule(key)
            }
            _ if field.index == puzzle.index => ColumnUse::Puzzle,
            _ if Some(field.index) == named_solution || is_ignored(field.name, options) => {
                ColumnUse::Unchecked
            }
            Role::Rule(key) => ColumnUse::Rule(key),
            role if role.is_answer() || is_commentary(field.name) => ColumnUse::Unchecked,
            _ => ColumnUse::Metadata(FieldKind::from_name(field.name)),
        };
        // A difficulty of `easy` or `hard` is a label, and not a rating.
        let is_rating = |&index: &usize| {
            let text = fields[index].text;
            let is_label = text.chars().all(|c| c.is_alphabetic() || c == ' ' || c == '-');
            !is_label || text.parse::<f64>().is_ok() || is_absent(text)
        };
        let others = fields.iter().filter(|field| field.index != puzzle.index);
        Ok(Schema {
            uses: fields.iter().map(get_use).collect(),
            puzzle: puzzle.index,
            solution,
            rating: rating.or_else(|| rank_names(&names, RATING).into_iter().find(is_rating)),
            id: rank_names(&names, ID).first().copied(),
            delimiter,
            answer_candidates: others
                .filter_map(|it| AnswerCandidate::new(it.index, it.name, it.role, context))
                .collect(),
            names,
        })
    }

    /// Reads the record in `row`. Its line is 0.
    pub fn read_record(&mut self, row: &[Value], context: &mut Context) -> Result<Record> {
        let (count, width, wanted) = (row.len(), self.names.len(), context.options.wanted);
        let describe_width = || {
            let noun = if count == 1 { "field" } else { "fields" };
            ReadError::invalid(format!("the row has {count} {noun}, where the table has {width}"))
        };
        let get_value = |index: usize| row.get(index).ok_or_else(describe_width);
        let mut record = self.read_puzzle(get_value(self.puzzle)?, row, context)?;
        context.previous_shape = Some(record.puzzle.shape());
        if record.puzzle.is_variant() && !is_constraint_string(row[self.puzzle].get_text()) {
            check_implied_no_boxes(&record.puzzle, context)?;
        }
        // An extra or a missing field shifts the others, possibly a solution to the puzzle's
        // column.
        let has_extra_field = row.iter().skip(width).any(|field| !field.text.is_empty());
        if (has_extra_field || count < width) && is_full(record.puzzle.givens()) {
            return Err(describe_width());
        }
        if wanted == Wanted::Answers && context.options.solution_column.is_none() {
            self.solution = select_answer(
                &self.answer_candidates,
                self.solution,
                row,
                &record.puzzle,
                context,
            )?;
        }
        self.check_metadata(row, &record.puzzle, context)?;
        let read_answer =
            |value: &Value| find_answer(value, &record.puzzle, context.get_notation());
        let solution = match (wanted, self.solution) {
            (Wanted::Puzzles, _) | (Wanted::Answers, None) => None,
            (Wanted::Answers, Some(index)) => {
                let is_shifted = has_extra_field
                    && matches!(get_value(index + 1).and_then(read_answer), Ok(Some(_)));
                Some(if is_shifted {
                    Err(describe_width())
                } else {
                    row.get(index).map_or(Ok(None), read_answer)
                })
            }
            _ if has_extra_field => return Err(describe_width()),
            (Wanted::Ids, _) | (_, None) => None,
            (_, Some(index)) => Some(read_answer(get_value(index)?)),
        };
        if let Some((solution, index)) = solution.zip(self.solution) {
            record.set_solution(
                || format!("column {}", quote(&self.names[index])),
                solution,
                wanted,
            )?;
        }
        if let Some(index) = self.rating.filter(|_| wanted == Wanted::Everything) {
            let has_commas = self.delimiter.is_none_or(|delimiter| delimiter == b',');
            record.rating = parse_rating(get_value(index)?.get_text(), has_commas)?;
        }
        if wanted != Wanted::Puzzles {
            let id = self.id.and_then(|index| row.get(index)).filter(|id| !id.text.is_empty());
            record.id = id.map(|id| id.text.to_string());
        }
        if context.options.keep_fields {
            record.fields = self.list_fields(row, &record.puzzle, context.get_notation());
        }
        Ok(record)
    }

    /// Reads the puzzle in `value`, under the rules that `row` states.
    #[inline]
    fn read_puzzle(&self, value: &Value, row: &[Value], context: &Context) -> Result<Record> {
        let to_rule = |(index, value): (usize, _)| match self.uses[index] {
            ColumnUse::Rule(key) => {
                Some(RuleField { key, name: self.names[index].as_str(), value })
            }
            _ => None,
        };
        let rules =
            Vec::from_iter(row.iter().take(self.uses.len()).enumerate().filter_map(to_rule));
        let (mut notation, is_alone) = (context.get_notation(), self.delimiter.is_none());
        if rules.is_empty() {
            return find_puzzle(value, is_alone, notation);
        }
        let get_side =
            || Some(find_puzzle(value, true, context.get_notation()).ok()?.puzzle.shape().side());
        notation = notation.with_stated_shape(find_stated_shape(&rules, get_side)?)?;
        let stated = notation;
        if let Some(map) = rules.iter().find_map(parse_regions) {
            notation.shape = Some(map.find_shape(notation)?);
        }
        let has_no_givens = self.uses[self.puzzle] != ColumnUse::Puzzle || is_missing(&value.text);
        let mut record = match rules
            .iter()
            .find(|it| is_cages_name(it.name) && it.value.text.starts_with('['))
        {
            Some(cages) if has_no_givens => Record::new(
                0,
                Grid::empty(
                    notation.shape.map_or_else(|| find_covered_shape(&cages.value.text), Ok)?,
                ),
            ),
            _ => find_puzzle(value, is_alone, notation)?,
        };
        record.puzzle = apply_rules(record.puzzle, &rules, context)?;
        stated.with_stated_shape(Some(record.puzzle.shape()))?;
        Ok(record)
    }

    /// Checks every field that is not consumed, and the words around the puzzle.
    #[inline]
    fn check_metadata(&self, row: &[Value], puzzle: &Puzzle, context: &mut Context) -> Result<()> {
        let (checker, graded) =
            (Checker { puzzle, context }, self.solution.filter(|_| context.options.is_grading()));
        for (index, value) in row.iter().enumerate() {
            match self.uses.get(index) {
                Some(ColumnUse::Puzzle)
                    if value.text.len() != 81 && is_prose_value(value, &context.symbols) =>
                {
                    checker.check_prompt(NOTE, value.get_text())?;
                }
                Some(&ColumnUse::Metadata(kind)) if Some(index) != graded => {
                    checker.check_field(&self.names[index], kind, value)?;
                }
                None => checker.check_field(&(index + 1).to_string(), FieldKind::Plain, value)?,
                _ => {}
            }
        }
        let states_boxes = || {
            let is_box = |it: &ColumnUse| {
                matches!(
                    it,
                    ColumnUse::Rule(
                        RuleKey::BoxSize
                            | RuleKey::BoxHeight
                            | RuleKey::BoxWidth
                            | RuleKey::Regions
                    )
                )
            };
            self.uses.iter().any(is_box) || split_box_size(&row[self.puzzle].text).1.is_some()
        };
        let shape = puzzle.shape();
        if shape.side() == 9
            || context.shape.is_some()
            || puzzle.is_variant()
            || !shape.has_default_boxes()
            || states_boxes()
        {
            return Ok(());
        }
        let is_answer = |&(index, _): &(usize, _)| {
            self.uses.get(index) == Some(&ColumnUse::Unchecked) || Some(index) == self.solution
        };
        check_described_boxes(
            puzzle,
            row,
            row.iter().enumerate().filter(is_answer).map(|it| it.1),
            context,
        )
    }
}
