//! What the page may offer: the solvers that work here, the tiers, the suites and the limits.

use serde_json::{Value, json};
use sudoku_solvers::Tier;
use sudoku_solvers::solve::registry::{self, Entry, Family};
use sudoku_solvers::solve::{Branching, Inference};

use super::study::{form, upload};
use crate::report::built_in_suite;
use crate::results::Settings;
use crate::study::BUILT_IN_SUITES;

pub fn find() -> Value {
    let solver = |entry: &Entry| {
        json!({
            "name": entry.name,
            "summary": entry.summary,
            "default": entry.family == Family::Sequential,
            "traceable": entry.can_trace,
            "unavailable": (entry.build)(1).err().map(|error| error.to_string()),
        })
    };
    let suite = |name| json!({ "name": name, "summary": built_in_suite(name) });
    let default = Settings::default();
    json!({
        "solvers": registry::ALL.iter().map(solver).collect::<Value>(),
        "inferences": Inference::ALL.map(Inference::name),
        "branchings": Branching::ALL.map(Branching::name),
        "tiers": Tier::ALL.map(Tier::name),
        "suites": BUILT_IN_SUITES.iter().map(|&(name, _)| suite(name)).collect::<Value>(),
        "most": {
            "boards": form::MOST_BOARDS,
            "repeats": form::MOST_REPEATS,
            "timeout": form::MOST_SECONDS,
            "suites": default.suite_timeout_ns as f64 / 1e9,
            "scaling": default.scaling_timeout_ns as f64 / 1e9,
            "upload": upload::MOST_BYTES,
        },
    })
}
