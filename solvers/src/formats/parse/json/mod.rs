//! JSON, whether a value on each line or one document over many.

mod document;
mod flatten;
mod objects;
mod parser;
mod scanner;
mod tables;

pub(super) use parser::JsonParser;
