//! The result folders and the banks in `tests/fixtures`, which released versions wrote. They are
//! never made again: every later build must open them whole.

use crate::runs::{SMALL, Scratch};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn with_run(fixture: &str) -> Scratch {
    let lab = Scratch::new();
    lab.snapshot(&format!("{FIXTURES}/{fixture}"))
        .iter()
        .for_each(|(name, text)| lab.write(name, text));
    lab
}

/// A scratch folder that holds the oldest run, whose manifest lists no files.
pub fn with_old_run() -> Scratch {
    with_run("run-1")
}

/// What is not derived as it was. The first version pooled thread counts in its correlations and
/// gave an interval for the median of two puzzles, and some figures only repeated others.
const WITHDRAWN_FILES: [&str; 7] = [
    "correlation",
    "against_ser",
    "classic_profile",
    "suite_profiles",
    "scaling_size",
    "reversals",
    "nodes.svg",
];
/// The test and the ranks now allow for the noise between rounds, and every median counts time-outs.
const CHANGED_COLUMNS: [&str; 8] = [
    "ratio_low",
    "ratio_high",
    "p_value",
    "p_uncorrected",
    "rank",
    "censored_median_ns",
    "median_low_ns",
    "median_high_ns",
];

#[test]
fn each_old_run_gives_the_tables_and_figures_that_it_had() {
    // The second was made on a busy machine, so `compare` gives no verdict on it.
    for (fixture, compare_code, verdict) in [("run-1", 0, "passed"), ("run-2", 2, "no verdict")] {
        let lab = with_run(fixture);
        let old = lab.snapshot(".");
        let derived = [
            "summary",
            "pairs",
            "scaling.csv",
            "regression",
            "agreement",
            "spread",
            ".svg",
            ".html",
        ];
        old.keys()
            .filter(|name| derived.iter().any(|part| name.contains(part)))
            .for_each(|name| lab.remove(name));
        assert!(!lab.run("report").exits(0).err.contains("was moved"));
        for name in
            old.keys().filter(|name| !WITHDRAWN_FILES.iter().any(|part| name.contains(part)))
        {
            assert!(lab.path(name).exists(), "{name}");
            if name.ends_with(".csv") {
                assert_same_cells(&lab, name, &format!("{FIXTURES}/{fixture}/{name}"));
            }
        }
        lab.run("compare . . --fail-above 1").exits(compare_code).tells(verdict);
    }
}

/// Numbers may differ in their last digits, with the order of a sum.
fn assert_same_cells(lab: &Scratch, now: &str, then: &str) {
    let (mut rows, old_rows) = (lab.rows(now), lab.rows(then));
    rows.retain(|row| row.get("suite").is_none_or(|suite| !suite.ends_with("in batches")));
    assert_eq!(rows.len(), old_rows.len(), "{now}");
    for (row, old_row) in rows.iter().zip(old_rows) {
        for (column, old) in
            old_row.iter().filter(|(column, _)| !CHANGED_COLUMNS.contains(&&column[..]))
        {
            let numbers = old.parse::<f64>().ok().zip(row[column].parse::<f64>().ok());
            let is_close = numbers.is_some_and(|(old, new)| (old - new).abs() <= 1e-9 * old.abs());
            assert!(
                is_close || row[column] == *old,
                "{now}: {column} is {}, not {old}",
                row[column]
            );
        }
    }
}

#[test]
fn an_old_shard_merges() {
    let lab = with_run("run-2");
    lab.run("merge . --out whole").exits(0);
    for table in ["suites", "suite_runs", "setup", "memory", "scaling_times", "throughput"] {
        assert_same_cells(
            &lab,
            &format!("whole/results/{table}.csv"),
            &format!("results/{table}.csv"),
        );
    }
}

#[test]
fn the_old_run_counts_as_ours() {
    let lab = with_old_run();
    let old = lab.snapshot(".");
    assert!(!lab.run(SMALL).exits(0).err.contains("warning"));
    assert_eq!(lab.snapshot("previous-run"), old);
    assert!(!lab.run(SMALL).exits(0).err.contains("warning"));
    assert!(!lab.path("previous-run/results/generation.csv").exists());
}

#[test]
fn the_old_bank_holds_what_it_held_and_takes_more() {
    let lab = Scratch::new();
    lab.write("bank.db", std::fs::read(format!("{FIXTURES}/bank-1.db")).unwrap());
    let held = lab.read(&format!("{FIXTURES}/bank-1.csv"));
    assert_eq!(lab.run("bank export --db bank.db --format csv").exits(0).out, held);
    lab.run("generate --seed 5 --db bank.db").exits(0).tells("1 added");
    assert!(lab.run("bank export --db bank.db --format csv").exits(0).out.starts_with(&held));
}
