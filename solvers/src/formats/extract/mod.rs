//! The grid in a field, which may be all of it or stand among words, as in a prompt or a reply.

mod content;
mod field;
mod prose;

pub(super) use content::Content;
pub(super) use field::{find_answer, find_puzzle, is_prose_value};
pub use field::{read_answer, read_answer_to};
