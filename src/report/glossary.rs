//! What each solver and each suite is, in a line.

use itertools::Itertools;
use sudoku_solvers::solve::registry;

use crate::analysis::Analysis;

const SUITES: [(&str, &str); 8] = [
    ("ordinary", "Random minimal puzzles, drawn evenly from the tiers"),
    ("low-clue", "17 clues, the fewest with which a puzzle can have one solution"),
    (
        "extreme",
        "9.5 or more on the Sudoku Explainer Rating (SER), which rates a puzzle's hardest logical step from 1 to about 12",
    ),
    ("unsolvable", "No solution, which takes a search to prove"),
    ("many", "Several solutions, any of which will do"),
    (
        "pencilmark",
        "Candidates in place of givens. Half were made to be hard for a search, and the others are hard for integer programming",
    ),
    ("large-16", "16×16 puzzles with one solution, from which no clue can be taken"),
    ("large-25", "25×25 puzzles with one solution"),
];

/// What the built-in suite with this `name` holds.
pub fn built_in_suite(name: &str) -> Option<&'static str> {
    SUITES.iter().find(|suite| suite.0 == name).map(|suite| suite.1)
}

/// A solver's name with what it is in brackets, for its first mention.
pub fn introduce(solver: &str) -> String {
    let Ok(entry) = registry::find(solver) else { return solver.to_owned() };
    let (initial, rest) = entry.summary.split(';').next().unwrap_or_default().split_at(1);
    format!("{solver} ({}{rest})", initial.to_lowercase())
}

/// Every solver of the run, with what it is.
pub fn solvers(analysis: &Analysis) -> Vec<(String, String)> {
    let studies = analysis
        .studies
        .iter()
        .filter(|study| study.layout.times_solvers() && study.layout.name != "ablation");
    let names = studies.flat_map(|study| study.contestants()).map(|(name, _)| name).unique();
    let summary = |name| registry::find(name).map_or("An outside program", |entry| entry.summary);
    names.map(|name| (name.to_owned(), summary(name).replace('`', ""))).collect()
}

/// The user's file that the suite with this `name` was drawn from, unless it is a built-in one.
pub fn users_file<'a>(analysis: &'a Analysis, name: &str) -> Option<&'a str> {
    let manifest = analysis.manifest.as_ref()?;
    let origin = manifest.suites.get(name).or(manifest.data.as_ref())?;
    Some(origin.name.as_str()).filter(|file| !file.starts_with("the built-in"))
}

/// Every suite of the run, with what it is or the file that it came from.
pub fn suites(analysis: &Analysis) -> Vec<(String, String)> {
    let describe = |name: &String| {
        let built_in = built_in_suite(name);
        (
            name.clone(),
            users_file(analysis, name).or(built_in).unwrap_or("A file of puzzles").to_owned(),
        )
    };
    let studies =
        ["suites", "ablation", "throughput"].into_iter().filter_map(|name| analysis.study(name));
    studies.take(1).flat_map(|study| &study.groups).map(|group| describe(&group.name)).collect()
}
