//! The vocabulary of field names, of cell references, and of the values that mark something as missing.

mod references;
mod role;
mod rule_key;
mod values;
mod words;

pub(super) use references::{
    has_cell_indexes, has_cell_references, has_reference_list, is_number_list,
};
pub(super) use role::{
    ID, PUZZLE, RATING, Role, SOLUTION, is_attempt, is_commentary, is_example, is_known_metadata,
    is_usual, mentions_solution,
};
pub(super) use rule_key::RuleKey;
pub(super) use values::{is_absent, is_count, is_missing, is_statistic, is_verdict, split_label};
pub(super) use words::{find_by_name, find_column, has_any, is_among, rank_names, split_words};
