//! The fields that state a puzzle's rules. Each is applied, or must state nothing new.

use super::cages::{is_cages_name, parse_cages, parse_region_list};
use crate::formats::context::Context;
use crate::formats::error::{Hint, ReadError, Result, quote};
use crate::formats::metadata::{Checker, FieldKind, is_off};
use crate::formats::names::{RuleKey, split_words};
use crate::formats::notation::{Matrix, apply_regions};
use crate::formats::value::Value;
use crate::variant::{Constraint, GlobalRule, is_constraint_string};
use crate::{Puzzle, Shape};

#[derive(Clone, Copy)]
pub struct RuleField<'a> {
    pub key: RuleKey,
    pub name: &'a str,
    pub value: &'a Value<'a>,
}

/// Returns the boxes that `fields` state. `get_side` gives the puzzle's side where they do not.
pub fn find_stated_shape(
    fields: &[RuleField],
    get_side: impl Fn() -> Option<usize>,
) -> Result<Option<Shape>> {
    let get_texts =
        |key| fields.iter().filter(move |field| field.key == key).map(|field| &*field.value.text);
    let get_number = |key| get_texts(key).find_map(|text| Some(text.parse::<f64>().ok()? as usize));
    let pair = get_texts(RuleKey::BoxSize).chain(get_texts(RuleKey::Regions)).find_map(parse_pair);
    let get_other = |known: usize| get_side()?.checked_div(known);
    let size = match (get_number(RuleKey::BoxHeight), get_number(RuleKey::BoxWidth)) {
        _ if pair.is_some() => pair,
        (Some(height), Some(width)) => Some((height, width)),
        (Some(height), None) => get_other(height).map(|width| (height, width)),
        (None, Some(width)) => get_other(width).map(|height| (height, width)),
        (None, None) => get_number(RuleKey::Height)
            .zip(get_number(RuleKey::Width))
            .filter(|&(height, width)| get_side() == Some(height.saturating_mul(width))),
    };
    // A side without boxes is written as `1x5`.
    let to_shape = |(height, width): (usize, usize)| {
        let boxless = Shape::for_variant(width).filter(|shape| height == 1 && !shape.has_boxes());
        boxless.map_or_else(|| Shape::new(height, width), Ok).map_err(ReadError::invalid)
    };
    size.map(to_shape).transpose()
}

/// Returns the map of regions in `field`, if it holds one.
pub fn parse_regions(field: &RuleField) -> Option<Matrix> {
    let text = Some(&field.value.text).filter(|_| field.key == RuleKey::Regions)?;
    let map = Matrix::from_text(field.value.get_text()).filter(Matrix::is_map);
    map.or_else(|| parse_region_list(text))
}

/// Adds the constraints of `fields` to `puzzle`, and checks the fields that add none.
pub fn apply_rules(mut puzzle: Puzzle, fields: &[RuleField], context: &Context) -> Result<Puzzle> {
    let mut unconsumed = Vec::new();
    for field in fields.iter().filter(|field| !is_off(&field.value.text)) {
        let add_field_name = |error: ReadError| {
            let hint = Hint::IgnoreField(field.name.into());
            error.with_prefix(&format!("in {}, ", quote(field.name))).with_hint(hint)
        };
        if let Some(map) = parse_regions(field) {
            puzzle = apply_regions(puzzle, &map).map_err(add_field_name)?;
        } else if let Some(constraints) = parse_constraints(field, puzzle.shape()) {
            let result = constraints.and_then(|it| Ok(puzzle.with_constraints(it)?));
            puzzle = result.map_err(add_field_name)?;
        } else {
            unconsumed.push(field);
        }
    }
    let checker = Checker { puzzle: &puzzle, context };
    unconsumed.into_iter().try_for_each(|field| check_rule_field(field, checker))?;
    Ok(puzzle)
}

/// Checks that `field` states no rule that the puzzle lacks.
pub fn check_rule_field(
    &RuleField { key, name, value }: &RuleField,
    checker: Checker,
) -> Result<()> {
    let (text, is_switch) = (value.get_text(), is_on(&value.text));
    match key {
        RuleKey::Rules if is_switch => {
            checker.check_rules(name, name.rsplit('.').next().unwrap_or(name))
        }
        RuleKey::Rules => checker.check_rules(name, text),
        RuleKey::VariantData => checker.check_variant_data(name, text),
        RuleKey::Regions if text.len() >= 16 || (is_switch && !text.starts_with('1')) => {
            checker.check_variant_data(name, text)
        }
        // A category of one word names a variant as `Hyper Sudoku` does.
        RuleKey::FreeText if !text.contains(' ') => {
            checker.check_prompt(name, &(text.replace('\n', " Sudoku, ") + " Sudoku"))
        }
        RuleKey::FreeText => checker.check_field(name, FieldKind::Prompt, value),
        _ if parse_pair(text).is_some() => Ok(()),
        _ => checker.check_field(name, FieldKind::Plain, value),
    }
}

/// Returns the constraints in `field`, if it holds cages, a constraint string or names of global
/// rules.
fn parse_constraints(field: &RuleField, shape: Shape) -> Option<Result<Vec<Constraint>>> {
    let text = field.value.get_text();
    let names = match field.key {
        RuleKey::VariantData if is_cages_name(field.name) && text.starts_with('[') => {
            return Some(parse_cages(text, shape));
        }
        RuleKey::Rules if is_constraint_string(text) => {
            let puzzle = Puzzle::parse_with_shape(text, shape).ok();
            let puzzle = puzzle.filter(|it| it.givens().clues() == 0 && !it.has_marks())?;
            return Some(Ok(puzzle.constraints().to_vec()));
        }
        RuleKey::VariantData if is_on(text) => field.name.rsplit('.').next()?,
        RuleKey::Rules => text,
        _ => return None,
    };
    let rules: Option<Vec<_>> = names.split([',', '+', '\n']).map(parse_global_rule).collect();
    Some(Ok(rules?.into_iter().flat_map(GlobalRule::to_constraints).collect()))
}

/// Parses a name such as `anti-knight`, `antiKnight` or `Sudoku X`.
fn parse_global_rule(name: &str) -> Option<GlobalRule> {
    let mut words = split_words(name);
    words.retain(|word| !matches!(word.as_str(), "i" | "ha" | "sudoku"));
    match words.concat().as_str() {
        "diagonal" => Some(GlobalRule::Diagonal),
        "x" if !name.contains(char::is_numeric) => Some(GlobalRule::Diagonal),
        "antiknight" => Some(GlobalRule::AntiKnight),
        "antiking" => Some(GlobalRule::AntiKing),
        "anticonsecutive" | "nonconsecutive" => Some(GlobalRule::AntiConsecutive),
        "windoku" | "hyper" => Some(GlobalRule::Windoku),
        "disjointset" | "disjointgroup" => Some(GlobalRule::DisjointSets),
        _ => None,
    }
}

fn is_on(text: &str) -> bool {
    ["true", "yes", "on", "1"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Parses the two numbers of `3x2`, `3 by 2` or `[3, 2]`.
fn parse_pair(text: &str) -> Option<(usize, usize)> {
    let mut parts = text.split(|c| "xX×*by,;()[] \n".contains(c)).filter(|part| !part.is_empty());
    let pair = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    parts.next().is_none().then_some(pair)
}
