//! From the fields of a record to its puzzle, rules, solution, rating and id.

mod answers;
mod cages;
mod candidates;
mod fields;
mod finish;
mod rating;
mod rules;
mod schema;
mod titles;

pub(super) use candidates::{Candidate, find_puzzle_candidates, list_candidates};
pub(super) use finish::{check_implied_no_boxes, finish_record};
pub(super) use schema::{ColumnUse, Schema};
pub(super) use titles::{TitleKind, check_title, read_title, store_title};
