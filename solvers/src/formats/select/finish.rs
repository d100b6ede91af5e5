//! The last checks of a record, once all of its rules are known.

use super::titles::check_title;
use crate::formats::container::NOT_UTF_8;
use crate::formats::context::Context;
use crate::formats::error::{Hint, ReadError, Result, bail, quote};
use crate::formats::notation::{has_clash, is_valid};
use crate::formats::record::Record;
use crate::variant::{Constraint, GlobalRule};
use crate::{Puzzle, Shape};

/// Adds the rules of the options to `record`, and checks it against the titles above it, the
/// caller's features and the rules.
#[inline]
pub fn finish_record(record: &mut Record, context: &mut Context) -> Result<()> {
    let rules = &context.options.global_rules;
    if !rules.is_empty() {
        let constraints = rules.iter().flat_map(|rule| rule.to_constraints()).collect();
        record.puzzle = record.puzzle.clone().with_constraints(constraints)?;
    }
    for (line, text) in std::mem::take(&mut context.titles) {
        check_title(&text, &record.puzzle, context)
            .map_err(|it| it.fatal_if(true).with_line(line))?;
    }
    // Ids that differ only in such bytes would become equal.
    if let Some(id) = record.id.as_ref().filter(|id| id.contains('\u{fffd}')) {
        return Err(ReadError::fatal(format!("in the id {}, {NOT_UTF_8}", quote(id))));
    }
    match record.puzzle.as_classic() {
        Some(givens) if context.options.defer_clash_check || !has_clash(givens) => Ok(()),
        _ => check_puzzle(&record.puzzle, context),
    }
}

/// Rejects rows of a prime length that have no regions. They imply `NoBoxes`, but are more often a
/// damaged grid.
pub fn check_implied_no_boxes(puzzle: &Puzzle, context: &Context) -> Result<()> {
    let (shape, rules) = (puzzle.shape(), &context.options.global_rules);
    if puzzle.constraints() == [Constraint::NoBoxes]
        && !shape.has_boxes()
        && !rules.contains(&GlobalRule::NoBoxes)
    {
        bail!(
            "a {shape} grid has no boxes, so it needs a map of its regions or the rule `no-boxes`"
        );
    }
    Ok(())
}

#[cold]
fn check_puzzle(puzzle: &Puzzle, Context { options, .. }: &Context) -> Result<()> {
    let shape = puzzle.shape();
    if let Some(constraint) = puzzle.constraints().last().filter(|_| !options.variants) {
        let kind = constraint.kind();
        return Err(ReadError::fatal(format!(
            "the puzzle has the constraint `{kind}`, and variants are not supported here"
        )));
    } else if puzzle.has_marks() && !options.marks {
        let problem =
            "these are pencil marks, and candidates are not supported here; give just the clues";
        return Err(ReadError::fatal(problem));
    }
    let Some(clash) = puzzle.validate().err().filter(|_| !options.defer_clash_check) else {
        return Ok(());
    };
    let transposed = Shape::new(shape.box_columns(), shape.box_rows()).ok();
    let transposed = transposed.filter(|&shape| is_valid(shape, puzzle.givens().values()));
    Err(ReadError::invalid(clash).with_hint(transposed.map(Hint::Shape)))
}
