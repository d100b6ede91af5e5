//! The `serde` feature: each type is a string in its usual text form.

use std::error::Error;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::generate::{Method, Symmetry};
use crate::rate::Ser;
use crate::solve::Verdict;
use crate::{Grid, Shape, ShapeError, Tier};

macro_rules! as_text {
    ($($type:ty: $write:expr, $read:expr;)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&$write(self))
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(&String::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    )*};
}

as_text! {
    Grid: Grid::line_with_boxes, read_grid;
    Shape: |shape: &Shape| shape.box_size(), read_shape;
    Tier: Tier::to_string, str::parse;
    Ser: Ser::to_string, str::parse;
    Verdict: Verdict::to_string, str::parse;
    Symmetry: Symmetry::to_string, str::parse;
    Method: Method::to_string, str::parse;
}

/// The inverse of [`Shape::box_size`], which includes the shapes without boxes.
fn read_shape(text: &str) -> Result<Shape, ShapeError> {
    let shape = text.strip_prefix("1x").and_then(|side| Shape::for_variant(side.parse().ok()?));
    shape.filter(|shape| !shape.has_boxes()).map_or_else(|| text.parse(), Ok)
}

/// The inverse of [`Grid::line_with_boxes`].
fn read_grid(text: &str) -> Result<Grid, Box<dyn Error>> {
    Ok(match text.split_once(' ') {
        Some((line, boxes)) => Grid::parse_with_shape(line, boxes.parse()?)?,
        None => match Shape::for_variant(text.len().isqrt()).filter(|it| !it.has_boxes()) {
            Some(shape) => Grid::parse_with_shape(text, shape)?,
            None => text.parse()?,
        },
    })
}
