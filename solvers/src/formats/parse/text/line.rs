//! The record of a puzzle on one line.

use std::borrow::Cow;

use crate::Shape;
use crate::formats::container::Line;
use crate::formats::context::Context;
use crate::formats::error::{Hint, ReadError, Result, quote};
use crate::formats::extract::find_puzzle;
use crate::formats::metadata::{Checker, MAP, NOTE, is_classic_text, is_ignored};
use crate::formats::notation::{
    LineParts, apply_regions, is_link, is_map_text, parse_puzzle, parse_solution, split_box_size,
    split_line, tokenize,
};
use crate::formats::options::Wanted;
use crate::formats::record::{FieldContent, Record};
use crate::formats::value::Value;

/// The characters that separate the fields of a line.
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Reads the record on `line`. `has_solution` tells whether the previous one had a second grid, and
/// is updated.
pub fn read_line(line: Line, has_solution: &mut bool, context: &Context) -> Result<Record> {
    let options = &context.options;
    if is_link(line.text.trim()) {
        let record =
            find_puzzle(&Value::from_text(line.text.trim()), true, context.get_notation())?;
        return Checker { puzzle: &record.puzzle, context }
            .check_prompt(NOTE, line.text)
            .map(|()| record);
    }
    let notation = context.get_notation().with_stated_shape(split_box_size(line.text).1)?;
    let mut parts = split_line(line.text, *has_solution, options.is_grading(), notation)?;
    let mut record = match parts.map.as_ref().filter(|_| !is_ignored(MAP, options)) {
        Some(map) => {
            let notation = notation.with_stated_shape(Some(map.find_shape(notation)?))?;
            let record = parse_puzzle(&parts.puzzle, false, notation)?;
            Record { puzzle: apply_regions(record.puzzle, map)?, ..record }
        }
        None => parse_puzzle(&parts.puzzle, parts.is_alone(), notation)?,
    };
    Checker { puzzle: &record.puzzle, context }.check_line(&parts)?;
    parts.other_grids.retain(|grid| !(is_ignored(MAP, options) && is_map_text(grid)));
    *has_solution = !parts.other_grids.is_empty();
    if options.needs_only_puzzles() {
        return Ok(record);
    }
    let shape = record.puzzle.shape();
    let solution = parts
        .other_grids
        .first()
        .map(|&it| Cow::from(it))
        .or_else(|| join_thousands(&parts, shape));
    if let Some(text) = &solution {
        if options.is_grading() {
            check_answer_is_unique(&parts, text)?;
        }
        let source = || "the grid beside each puzzle".to_owned();
        record.set_solution(source, parse_solution(text, shape, notation), options.wanted)?;
    }
    let id = find_id(&parts).filter(|&id| Some(id) != solution.as_deref());
    record.id = id.filter(|_| options.wanted != Wanted::Puzzles).map(str::to_owned);
    if options.keep_fields {
        add_fields(&mut record, &parts, id, solution.as_deref());
    }
    Ok(record)
}

/// Rejects a line on which another grid, or words after the grid `answer`, could be the attempt.
fn check_answer_is_unique(parts: &LineParts, answer: &str) -> Result<()> {
    let rest =
        parts.after.split_once(answer).map_or("", |(_, rest)| rest).trim_matches(DELIMITERS).trim();
    let problem = if parts.other_grids.len() > 1 {
        "two fields beside the puzzle may each hold the answer".to_owned()
    } else if rest.contains(char::is_alphabetic) && !is_classic_text(rest) {
        format!("the grid beside the puzzle and {} may each be the answer", quote(rest))
    } else {
        return Ok(());
    };
    Err(ReadError::fatal(problem).with_hint(Hint::SolutionColumn))
}

/// Returns the digits of a solution that is written in thousands, and so looks like short fields.
fn join_thousands<'a>(parts: &LineParts, shape: Shape) -> Option<Cow<'a, str>> {
    // A 4×4 grid has so few groups that they may well be fields.
    (matches!(parts.puzzle, Cow::Borrowed(_)) && shape.side() > 4).then_some(())?;
    let is_group =
        |token: &str| token.len() == 3 && token.bytes().all(|byte| byte.is_ascii_digit());
    [parts.before, parts.after].into_iter().filter(|text| text.len() > shape.area()).find_map(
        |text| {
            let tokens = tokenize(text);
            let mut runs = tokens.chunk_by(|a, b| is_group(a) && is_group(b));
            runs.find(|run| run.len() >= shape.area() / 3).map(|run| run.concat().into())
        },
    )
}

/// Returns the first field of the line, if it precedes the puzzle.
fn find_id<'a>(parts: &LineParts<'a>) -> Option<&'a str> {
    let first = parts
        .before
        .split(DELIMITERS)
        .next()
        .filter(|_| matches!(parts.puzzle, Cow::Borrowed(_)))?;
    Some(trim_field(first)).filter(|id| !id.is_empty())
}

fn trim_field(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | ':' | '='))
}

/// Adds each field of the line to `record`. An unnamed one is called by its position.
fn add_fields(record: &mut Record, parts: &LineParts, id: Option<&str>, solution: Option<&str>) {
    let has_delimiter = [parts.before, parts.after].iter().any(|text| text.contains(DELIMITERS));
    let is_delimiter = |c: char| DELIMITERS.contains(&c) || (c == ' ' && !has_delimiter);
    let (after, _) = split_box_size(parts.after);
    let before = parts.before.split(DELIMITERS).map(trim_field).filter(|field| !field.is_empty());
    let after = after
        .split(is_delimiter)
        .skip(1)
        .map(trim_field)
        .filter(|it| has_delimiter || !it.is_empty());
    let fields = before
        .chain([""])
        .chain(after)
        .zip(1..)
        .filter(|_| matches!(parts.puzzle, Cow::Borrowed(_)));
    for (text, number) in
        fields.filter(|(text, _)| !text.is_empty() && text.parse::<Shape>().is_err())
    {
        match Some(text) {
            field if field == id && number == 1 => record.push_field("id", text, FieldContent::Id),
            field if field == solution => {
                record.push_field("solution", text, FieldContent::Solution)
            }
            _ if parts.other_grids.contains(&text) => {
                record.push_field(&format!("field_{number}"), text, FieldContent::CellData)
            }
            _ => record.push_field(&format!("field_{number}"), text, FieldContent::Metadata),
        }
    }
    let comment = parts.comment.trim_start_matches(['#', '/', ' ']).trim_end();
    if !comment.is_empty() {
        record.push_field("comment", comment, FieldContent::Metadata);
    }
}
