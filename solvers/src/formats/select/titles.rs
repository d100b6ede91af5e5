//! Lines outside any record that state rules: `box: 3x2`, `Variant: killer`, `# Jigsaw Sudoku`.

use super::rules::{RuleField, check_rule_field, find_stated_shape};
use crate::formats::container::Line;
use crate::formats::context::Context;
use crate::formats::error::{ReadError, Result};
use crate::formats::metadata::{Checker, is_ignored};
use crate::formats::names::{RuleKey, has_cell_references, split_label};
use crate::formats::notation::{Notation, is_comment};
use crate::formats::value::Value;
use crate::{Grid, Puzzle, Shape};

/// What a title or a comment says about the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TitleKind {
    /// Nothing.
    Plain,
    /// It states boxes, which have been applied, or the classic rules.
    Classic,
    /// It has a label such as `Rules:` with another rule.
    RuleLabel,
    /// It lists cells.
    CellReferences,
    /// It names a variant.
    Keyword,
}

/// Classifies `line`, and applies any boxes that it states to the rest of the file.
pub fn read_title(line: Line, context: &mut Context) -> Result<TitleKind> {
    let label = split_rule_label(line.text).filter(|it| !is_ignored(it.1, &context.options));
    if let Some((key, name, text)) = label {
        let to_fatal = |error: ReadError| error.fatal_if(true).with_line(line.number);
        apply_boxes(RuleField { key, name, value: &Value::from_text(text) }, context)
            .map_err(to_fatal)?;
    }
    let classic = Puzzle::from(Grid::empty(context.shape.unwrap_or(Shape::CLASSIC)));
    Ok(match check_title(line.text, &classic, context) {
        Ok(()) if split_rule_label(line.text).is_some() => TitleKind::Classic,
        Ok(()) => TitleKind::Plain,
        Err(_) if label.is_some() => TitleKind::RuleLabel,
        Err(_) if has_cell_references(line.text) => TitleKind::CellReferences,
        Err(_) => TitleKind::Keyword,
    })
}

/// Same as [`read_title`], and keeps a title that states a rule for the next puzzle.
pub fn store_title(line: Line, context: &mut Context) -> Result<()> {
    if !matches!(read_title(line, context)?, TitleKind::Plain | TitleKind::Classic) {
        context.push_title(line.number, line.text.to_owned());
    }
    Ok(())
}

/// Checks that the title `text` states no rule that `puzzle` lacks.
pub fn check_title(text: &str, puzzle: &Puzzle, context: &Context) -> Result<()> {
    let checker = Checker { puzzle, context };
    match split_rule_label(text) {
        // The data of a label such as `cages:` is on the lines below it.
        Some((RuleKey::VariantData, name, "")) => checker.check_variant_data(name, "yes"),
        Some((key, name, text)) => {
            check_rule_field(&RuleField { key, name, value: &Value::from_text(text) }, checker)
        }
        None => checker.check_note(text, is_comment(text.trim_start())),
    }
}

fn split_rule_label(line: &str) -> Option<(RuleKey, &str, &str)> {
    let text = line.trim_start_matches(['#', '%', '/', ' ']);
    let label = split_label(text).or_else(|| Some(("box", text.strip_prefix("box ")?)));
    let (name, value) = label.filter(|(name, _)| !name.contains(char::is_numeric))?;
    Some((RuleKey::from_name(name)?, name, value))
}

fn apply_boxes(field: RuleField, context: &mut Context) -> Result<()> {
    let mut shape = find_stated_shape(&[field], || None)?;
    // The height and the width are on separate lines.
    if let RuleKey::BoxHeight | RuleKey::BoxWidth = field.key {
        context.box_dimensions[usize::from(field.key == RuleKey::BoxWidth)] =
            field.value.text.parse().ok();
        if let [Some(height), Some(width)] = context.box_dimensions {
            shape = Some(Shape::new(height, width).map_err(ReadError::invalid)?);
        }
    }
    Notation { shape: context.options.shape, ..context.get_notation() }.with_stated_shape(shape)?;
    context.shape = shape.or(context.shape);
    Ok(())
}
