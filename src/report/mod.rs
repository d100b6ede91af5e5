//! A run for people to read: an answer, and then a section for each question.

mod answer;
mod glossary;
pub mod html;
mod method;
mod section;
mod sections;
mod sentences;
mod tables;
mod whole;

pub use self::glossary::built_in_suite;
pub use self::section::Section;
pub use self::tables::{TextTable, cell};
pub use self::whole::Report;
