//! `bench --shard` and `merge`.

use crate::harness::{CORPUS, finish};
use crate::resume::gated;
use crate::runs::{EVERY_STUDY, SMALL, Scratch, first_lines};

/// The columns of each table that do not depend on the clock.
const TABLES: [(&str, &str); 20] = [
    ("sample", "puzzle_id,puzzle,solution,clues,tier,ser,source_rating"),
    ("solvers", "puzzle_id,solver,tier,ser,clues,status"),
    ("solver_runs", "puzzle_id,solver,repeat,status"),
    ("isomorphs", "puzzle_id,isomorph,solver,puzzle,status"),
    ("isomorph_runs", "puzzle_id,isomorph,solver,repeat"),
    ("enumeration", "board,method,threads,solutions"),
    ("enumeration_runs", "board,method,threads,repeat,solutions"),
    ("parallel_boards", "case,puzzle"),
    ("parallel", "case,method,threads,status"),
    ("generation", "tier,method,threads,status"),
    ("summary", "solver,tier,n,solved"),
    ("suite_puzzles", "case,puzzle,solution"),
    ("suite_runs", "case,method,repeat,status"),
    ("suites", "case,solver,status,puzzle"),
    ("setup", "case,solver"),
    ("memory", "case,solver"),
    ("pairs", "suite,first,second,n"),
    ("ablation", "suite,inference,branching,median_guesses"),
    ("scaling_times", "case,solver,status"),
    ("scaling", "size,given_percent,solver,n,solved"),
];

fn run_shards(lab: &Scratch, bench: &str) {
    for shard in 1..=3 {
        lab.run(&format!("{bench} --shard {shard}/3 --out {shard}")).exits(0);
    }
}

fn assert_same_rows(lab: &Scratch, tables: &[(&str, &str)]) {
    for (table, columns) in tables {
        let [mut merged, mut whole] = ["merged", "whole"]
            .map(|run| lab.columns(&format!("{run}/results/{table}.csv"), columns));
        if table.ends_with("_runs") || *table == "memory" {
            merged.sort();
            whole.sort();
        }
        assert!(!whole.is_empty());
        assert_eq!(merged, whole, "{table}");
    }
}

#[test]
fn three_merged_shards_hold_exactly_the_rows_of_the_whole_run() {
    let lab = Scratch::with_boards();
    run_shards(&lab, EVERY_STUDY);
    lab.run("merge 3 1 2 --out merged").exits(0);
    lab.run(&format!("{EVERY_STUDY} --out whole")).exits(0);
    assert_same_rows(&lab, &TABLES);
    assert!(lab.snapshot("merged").keys().eq(lab.snapshot("whole").keys()));
    let manifest = lab.manifest("merged");
    // The number of runs is left out, since a slow run is not repeated.
    for count in ["records", "sampled", "faults", "failed_runs", "timings"] {
        assert_eq!(manifest["counts"][count], lab.manifest("whole")["counts"][count], "{count}");
    }
    for shard in 0..3 {
        assert_eq!(
            manifest["machines"][shard],
            lab.manifest(&(shard + 1).to_string())["machines"][0]
        );
    }
}

#[test]
fn every_row_of_a_file_is_in_one_shard_however_many_or_few_there_are() {
    let bench = "bench --study solvers --per-tier all --repeats 1 --solvers simd --data in.csv";
    for rows in [2, 3500] {
        let lab = Scratch::new();
        let again = CORPUS.split_inclusive('\n').skip(1).cycle().take(rows);
        lab.write("in.csv", first_lines(CORPUS, 1) + &again.collect::<String>());
        run_shards(&lab, bench);
        lab.run("merge 1 2 3 --out merged").exits(0);
        lab.run(&format!("{bench} --out whole")).exits(0);
        assert_same_rows(&lab, &TABLES[..3]);
        assert_eq!(lab.rows("merged/results/solvers.csv").len(), rows);
    }
}

#[test]
fn a_killed_shard_resumes_and_then_merges() {
    let lab = Scratch::new();
    let shard =
        |index: u32| gated(&lab, &format!("--per-tier 6 --resume --shard {index}/2 --out {index}"));
    let mut child = lab.start_until(shard(2), "2/unfinished-run/results/solver_runs.csv", 12);
    child.kill().unwrap();
    child.wait().unwrap();
    lab.write("open", "");
    finish(&mut shard(1), "").exits(0);
    lab.run("merge 1 2").exits(2).tells("2 holds no finished run");
    finish(&mut shard(2), "").exits(0);
    lab.run("merge 1 2").exits(0);
    assert_eq!(
        lab.tally("results/solvers.csv", "solver,status"),
        ["dlx,solved: 24", "gated,solved: 24"]
    );
}

#[test]
fn a_shard_resumed_on_another_cpu_restarts_and_then_merges() {
    let lab = Scratch::new();
    let make_command = || gated(&lab, "--per-tier 3 --resume --shard 1/1 --out 1");
    let journal = "1/unfinished-run/results/solver_runs.csv";
    let mut child = lab.start_until(make_command(), journal, 12);
    child.kill().unwrap();
    child.wait().unwrap();
    let old_rows = lab.read(journal);
    lab.edit("1/unfinished-run/results/run.json", |text| {
        text.replace("\"cpu\": \"", "\"cpu\": \"Another ")
    });
    lab.write("open", "");
    finish(&mut make_command(), "").exits(0).tells("Shard 1/1 restarts").tells("Another");
    assert_eq!(lab.read("1/unfinished-run.1/results/solver_runs.csv"), old_rows);
    assert!(!lab.read("1/results/solver_runs.csv").starts_with(&old_rows));
    lab.run("merge 1").exits(0);
    assert_eq!(lab.rows("results/solver_runs.csv").len(), 48);
}

#[test]
fn shards_with_different_core_counts_merge_on_their_common_thread_counts() {
    let lab = Scratch::with_boards();
    let bench = EVERY_STUDY.replace("--threads 2", "");
    for (shard, cores) in [(1, 3), (2, 2)] {
        lab.run(&format!("{bench} --threads {cores} --shard {shard}/2 --out {shard}")).exits(0);
    }
    let set_cores = |shard: &str, cores: usize| {
        let mut manifest = lab.manifest(shard);
        manifest["machines"][0]["cores"] = cores.into();
        lab.write(&format!("{shard}/results/run.json"), manifest.to_string());
    };
    set_cores("2", 2);
    // Thread counts that are not the default of their machine were chosen, and must match.
    set_cores("1", 8);
    lab.run("merge 1 2 --out merged").exits(2).tells("threads is [1,2,3], not [1,2]");
    set_cores("1", 3);
    lab.run("merge 1 2 --out merged").exits(0).tells("omit 3 threads");
    lab.run(&format!("{EVERY_STUDY} --out whole")).exits(0);
    assert_same_rows(&lab, &TABLES);
    // This checks the settings and the row counts in the merged `run.json`.
    lab.run(&format!("{EVERY_STUDY} --out merged --resume")).exits(0).tells("already complete");
}

#[test]
fn merge_refuses_missing_repeated_mismatched_and_damaged_shards() {
    let lab = Scratch::new();
    run_shards(&lab, SMALL);
    lab.run(&format!("{SMALL} --shard 3/3 --seed 2 --out reseeded")).exits(0);
    lab.run(&format!("{SMALL} --shard 3/4 --out quarter")).exits(0);
    lab.run(&format!("{SMALL} --out whole")).exits(0);
    lab.edit("3/results/solvers.csv", |text| first_lines(&text, 3));
    for (shards, cause) in [
        ("1 3", "missing, among them 2/3"),
        ("1 2 2 3", "shard 2/3 is repeated"),
        ("1 2 reseeded", "seed is 1, not 2"),
        ("1 2 quarter", "does not match 3/4"),
        ("1 2 whole", "not a shard"),
        ("1 2 3", "the tables in 3 do not hold its 16 runs"),
    ] {
        lab.run(&format!("merge {shards} --out merged")).exits(2).tells(cause);
    }
    assert!(lab.snapshot("merged").is_empty());
}

#[test]
fn shards_with_one_brand_of_cpu_but_other_instructions_are_warned_of() {
    let lab = Scratch::new();
    run_shards(&lab, SMALL);
    lab.edit("2/results/run.json", |text| text.replace("\"simd\": \"", "\"simd\": \"not "));
    lab.run("merge 1 2 3").exits(0).tells("different vector instructions");
}

#[test]
fn merge_and_compare_refuse_a_cut_sample_and_doubled_rows() {
    let cut = |text: &str| first_lines(text, 3);
    let doubled = |text: &str| text.to_owned() + text.split_inclusive('\n').next_back().unwrap();
    let replaced = |text: &str| {
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        text.replace(lines[lines.len() - 1], lines[1])
    };
    let lab = Scratch::new();
    run_shards(&lab, SMALL);
    for (table, damage, cause) in [
        ("sample", cut as fn(&str) -> String, "sample.csv"),
        ("sample", doubled, "twice"),
        ("solvers", doubled, "twice"),
        ("solvers", replaced, "twice"),
        ("solver_runs", replaced, "twice"),
    ] {
        let file = format!("3/results/{table}.csv");
        let whole = lab.read(&file);
        lab.write(&file, damage(&whole));
        lab.run("merge 1 2 3 --out merged").exits(2).tells(cause);
        lab.run(&format!("{SMALL} --shard 3/3 --out 3 --resume")).exits(2).tells(cause);
        if table != "solver_runs" {
            lab.run("compare 3 3").exits(2).tells(cause);
        }
        lab.write(&file, whole);
    }
    lab.run("merge 1 2 3 --out merged").exits(0);
}
