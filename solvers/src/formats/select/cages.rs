//! Cages and regions as JSON lists of cells.

use serde_json::Value;

use crate::formats::error::{ReadError, Result, bail, quote};
use crate::formats::names::is_among;
use crate::formats::notation::Matrix;
use crate::variant::Constraint;
use crate::{Cell, Shape};

/// A cell as it is written. Numbers count from 0 or from 1, which the whole list decides.
#[derive(Clone, Copy)]
enum CellReference {
    /// `r1c2`, as a row and a column from 1.
    Named(usize, usize),
    Coordinates(usize, usize),
    Index(usize),
}

pub fn is_cages_name(name: &str) -> bool {
    name.rsplit('.').take(1).any(|key| is_among(key, &["cage", "killercage"]))
}

/// Returns the shape of a grid that the cages in `json` cover.
pub fn find_covered_shape(json: &str) -> Result<Shape> {
    let cell_count: usize = parse_cage_list(json)?.iter().map(|(_, cells)| cells.len()).sum();
    let shape = Shape::for_variant(cell_count.isqrt()).filter(|shape| shape.area() == cell_count);
    let problem =
        || format!("there is no grid, and the {cell_count} cells of the cages do not cover one");
    shape.ok_or_else(|| ReadError::invalid(problem()))
}

/// Parses a list of `{"sum": 10, "cells": […]}` or of `[10, […]]`.
pub fn parse_cages(json: &str, shape: Shape) -> Result<Vec<Constraint>> {
    let (sums, groups): (Vec<_>, Vec<_>) = parse_cage_list(json)?.into_iter().unzip();
    let cages = sums.into_iter().zip(resolve_cells(&groups, shape)?);
    Ok(cages.map(|(sum, cells)| Constraint::Cage { sum, cells }).collect())
}

/// Parses a list that has the cells of each region.
pub fn parse_region_list(json: &str) -> Option<Matrix> {
    let regions: Vec<Value> = serde_json::from_str(json).ok()?;
    let shape = Shape::for_variant(regions.len())?;
    let groups = regions.iter().map(|it| parse_cells(it.get("cells").unwrap_or(it)));
    let regions = resolve_cells(&groups.collect::<Option<Vec<_>>>()?, shape).ok()?;
    let get_label =
        |cell| Some((regions.iter().position(|it| it.contains(&cell))? + 1).to_string());
    let labels: Vec<String> = shape.cells().map(get_label).collect::<Option<_>>()?;
    (regions.concat().len() == labels.len()).then_some(Matrix { labels })
}

fn parse_cage_list(json: &str) -> Result<Vec<(i32, Vec<CellReference>)>> {
    let Ok(cages) = serde_json::from_str::<Vec<Value>>(json) else {
        bail!("expected a JSON list of cages, found {}", quote(json));
    };
    let parse = |cage: &Value| {
        let problem = || {
            format!("expected a cage with `cells` and `sum`, found {}", quote(&cage.to_string()))
        };
        parse_cage(cage).ok_or_else(|| ReadError::invalid(problem()))
    };
    cages.iter().map(parse).collect()
}

/// A cage with any other member, such as an operator, is not understood.
fn parse_cage(cage: &Value) -> Option<(i32, Vec<CellReference>)> {
    let (mut sum, mut cells) = (None, None);
    let members: Vec<(&str, &Value)> = match cage {
        Value::Object(members) => {
            members.iter().map(|(key, value)| (key.as_str(), value)).collect()
        }
        _ => cage
            .as_array()?
            .iter()
            .map(|it| (if it.is_array() { "cells" } else { "sum" }, it))
            .collect(),
    };
    for (key, value) in members {
        let is_repeated = match key {
            "sum" | "total" | "value" | "target" => sum.replace(value).is_some(),
            "cells" | "positions" | "coords" | "indices" => {
                cells.replace(parse_cells(value)?).is_some()
            }
            "id" | "name" | "color" | "colour" | "size" => false,
            _ => return None,
        };
        (!is_repeated).then_some(())?;
    }
    let sum = match sum {
        None | Some(Value::Null) => 0,
        Some(Value::String(text)) => text.parse().ok()?,
        Some(number) => number.as_i64()?.try_into().ok()?,
    };
    Some((sum, cells?))
}

fn parse_cells(list: &Value) -> Option<Vec<CellReference>> {
    let to_usize = |value: &Value| value.as_u64()?.try_into().ok();
    let parse_cell = |cell: &Value| match cell {
        Value::String(name) => {
            let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            Some(CellReference::Named(row.parse().ok()?, column.parse().ok()?))
        }
        Value::Array(pair) if let [row, column] = &pair[..] => {
            Some(CellReference::Coordinates(to_usize(row)?, to_usize(column)?))
        }
        Value::Object(members) if members.len() == 2 => {
            let get = |keys: &[&str]| keys.iter().find_map(|&key| to_usize(members.get(key)?));
            Some(CellReference::Coordinates(get(&["row", "r"])?, get(&["col", "column", "c"])?))
        }
        index => to_usize(index).map(CellReference::Index),
    };
    list.as_array()?.iter().map(parse_cell).collect()
}

/// Converts the references under the one base, 0 or 1, that puts them all in the grid.
fn resolve_cells(groups: &[Vec<CellReference>], shape: Shape) -> Result<Vec<Vec<Cell>>> {
    let resolve = |reference: CellReference, base: usize| {
        let (row, column) = match reference {
            CellReference::Named(row, column) => (row.checked_sub(1)?, column.checked_sub(1)?),
            CellReference::Coordinates(row, column) => {
                (row.checked_sub(base)?, column.checked_sub(base)?)
            }
            CellReference::Index(index) => {
                (index.checked_sub(base)? / shape.side(), (index - base) % shape.side())
            }
        };
        (row.max(column) < shape.side()).then(|| shape.cell(row, column))
    };
    let resolve_all = |base| -> Option<Vec<Vec<Cell>>> {
        groups.iter().map(|group| group.iter().map(|&it| resolve(it, base)).collect()).collect()
    };
    match [0, 1].map(resolve_all) {
        [Some(from_0), Some(from_1)] if from_0 != from_1 => {
            bail!("the cells may be numbered from 0 or from 1; write them as `r1c1`")
        }
        [Some(cells), _] | [_, Some(cells)] => Ok(cells),
        [None, None] => {
            let outside =
                groups.iter().flatten().find(|&&it| resolve(it, 0).or(resolve(it, 1)).is_none());
            match outside {
                Some(
                    CellReference::Named(row, column) | CellReference::Coordinates(row, column),
                ) => {
                    bail!("the cell in row {row} and column {column} is outside the {shape} grid")
                }
                Some(CellReference::Index(index)) => {
                    bail!("the cell {index} is outside the {shape} grid")
                }
                None => bail!("some cells are numbered from 0 and others from 1"),
            }
        }
    }
}
