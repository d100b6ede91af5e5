//! One parser for each format.

mod csv;
mod json;
mod parser;
mod text;
mod xml;

pub(super) use parser::Parser;
