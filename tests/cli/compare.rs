//! `compare`.

use crate::runs::{EVERY_STUDY, SMALL, Scratch, first_lines};

/// What a made-up run of 12 puzzles and five rounds holds.
#[derive(Clone, Copy)]
struct Run {
    /// The time of dlx on a puzzle in a round, or 0 for a time-out. That of mrv is always 1000.
    dlx: fn(puzzle: u64, round: u64) -> u64,
    guesses: u64,
    /// How slow the machine is, and whether the reference work shows that.
    slowness: u64,
    has_reference: bool,
}

const BEFORE: Run = Run { dlx: |_, _| 1000, guesses: 1, slowness: 1, has_reference: true };

fn write(lab: &Scratch, folder: &str, run: Run) {
    let mut sample = "puzzle_id,puzzle\n".to_owned();
    let mut timings = "puzzle_id,solver,tier,status,median_ns,guesses,limit_ns,clock\n".to_owned();
    let mut runs = "puzzle_id,solver,repeat,status,time_ns,reference_ns\n".to_owned();
    for id in 0..12 {
        sample += &format!("{id},{}1\n", ".".repeat(id as usize + 1));
        for (solver, time, guesses) in [("mrv", BEFORE.dlx, 1), ("dlx", run.dlx, run.guesses)] {
            let mut times = [1, 2, 3, 4, 5].map(|round| run.slowness * time(id, round));
            let reference =
                if run.has_reference { (50 * run.slowness).to_string() } else { String::new() };
            runs.extend(
                (1..).zip(times).map(|(round, time)| {
                    format!("{id},{solver},{round},solved,{time},{reference}\n")
                }),
            );
            times.sort_unstable();
            let result = if times[0] == 0 {
                "timeout,,".to_owned()
            } else {
                format!("solved,{},{guesses}", times[2])
            };
            timings +=
                &format!("{id},{solver},{},{result},100000,\n", ["easy", "hard"][id as usize / 6]);
        }
    }
    for (file, text) in [("sample", sample), ("solvers", timings), ("solver_runs", runs)] {
        lab.write(&format!("{folder}/results/{file}.csv"), text);
    }
}

fn two_runs(after: Run) -> Scratch {
    let lab = Scratch::new();
    write(&lab, "before", BEFORE);
    write(&lab, "after", after);
    lab
}

/// Replaces the warnings in `run.json`, which otherwise depend on the load of the test machine.
fn set_warnings(lab: &Scratch, run: &str, warnings: &[&str]) {
    let mut manifest = lab.manifest(run);
    manifest["warnings"] = warnings.into();
    lab.write(&format!("{run}/results/run.json"), manifest.to_string());
}

#[test]
fn a_passing_comparison_ends_with_a_verdict() {
    let output = two_runs(BEFORE).run("compare before after --fail-above 1.1").exits(0);
    assert!(output.err.ends_with("passed: no solver is shown to be over 1.1 times as slow\n"));
}

#[test]
fn a_run_on_a_busy_machine_gets_no_verdict() {
    let lab = Scratch::new();
    for (run, warnings) in [("idle", &[][..]), ("loaded", &["shard 1/2: the machine was busy: …"])]
    {
        lab.run(&format!("{SMALL} --out {run}")).exits(0);
        set_warnings(&lab, run, warnings);
    }
    for runs in ["idle loaded", "loaded idle"] {
        let output = lab.run(&format!("compare {runs} --fail-above 1.1")).exits(2);
        assert!(!output.err.contains("failed:") && !output.err.contains("passed:"));
        output.tells("no verdict: the machine was busy during loaded,");
        lab.run(&format!("compare {runs}")).exits(0).tells("warning: the machine was busy");
    }
}

#[test]
fn the_ratio_is_a_paired_geometric_mean_and_guesses_are_compared_too() {
    let lab =
        two_runs(Run { dlx: |puzzle, _| [1000, 4000][puzzle as usize % 2], guesses: 5, ..BEFORE });
    lab.write("ratios.csv", lab.run("compare before after --format csv").exits(0).out);
    let rows = lab.rows("ratios.csv");
    assert_eq!(lab.columns("ratios.csv", "study,solver,tier,pairs")[5], "solvers,dlx,all,12");
    // The standard error is ln 2 / √11, and t is 2.593 at 11 degrees of freedom and a risk of 2.5%.
    for (column, expected) in
        [("ratio", 2.0), ("low", 1.163), ("high", 3.439), ("guess_ratio", 3.0)]
    {
        assert!(
            (rows[5][column].parse::<f64>().unwrap() - expected).abs() < 0.005,
            "{:?}",
            rows[5]
        );
    }
    lab.run("compare before after --fail-above 1.1").exits(1).tells("dlx (all)");
    lab.run("compare before after --fail-above 1.2").exits(0);
    lab.run("compare after before --fail-above 1.1").exits(0);
}

#[test]
fn a_lost_puzzle_fails_any_threshold_unless_it_was_near_the_limit() {
    let lab = two_runs(Run { dlx: |puzzle, _| if puzzle == 1 { 0 } else { 1000 }, ..BEFORE });
    lab.run("compare before after --fail-above 100")
        .exits(1)
        .tells("dlx (easy) no longer solves 1");
    write(
        &lab,
        "before",
        Run { dlx: |puzzle, _| if puzzle == 1 { 90_000 } else { 1000 }, ..BEFORE },
    );
    lab.run("compare before after --fail-above 1.1").exits(0);
}

#[test]
fn drift_is_cancelled_by_default_and_a_slow_down_is_not() {
    for flags in ["", "--relative-to mrv"] {
        let compare = format!("compare before after --fail-above 1.1 {flags}");
        two_runs(Run { slowness: 2, ..BEFORE }).run(&compare).exits(0);
        let ran = two_runs(Run { dlx: |_, _| 1300, slowness: 2, ..BEFORE }).run(&compare).exits(1);
        assert!(ran.out.contains("1.300") && !ran.err.contains("mrv"));
    }
    two_runs(BEFORE)
        .run("compare before after --relative-to oracle")
        .exits(2)
        .tells("compared on oracle");
}

#[test]
fn a_run_without_the_reference_is_not_failed_for_what_drift_could_explain() {
    let compare = |dlx| {
        two_runs(Run { dlx, has_reference: false, ..BEFORE })
            .run("compare before after --fail-above 1.1")
    };
    compare(|_, _| 1300).exits(0).tells("unknown drift");
    compare(|_, _| 3000).exits(1);
}

#[test]
fn a_slow_down_within_the_noise_between_rounds_is_not_a_failure() {
    let compare =
        |dlx| two_runs(Run { dlx, ..BEFORE }).run("compare before after --fail-above 1.1");
    compare(|_, round| 1270 + 10 * round).exits(1);
    compare(|_, round| 700 + 200 * round).exits(0);
}

#[test]
fn one_clock_is_never_set_against_the_other() {
    let lab = two_runs(BEFORE);
    let own_clock =
        |line: &str| format!("{line}{}\n", if line.contains(",dlx,") { "engine" } else { "" });
    lab.edit("after/results/solvers.csv", |text| text.lines().map(own_clock).collect());
    let ran =
        lab.run("compare before after").exits(0).tells("`wall` in the first run and `engine`");
    assert!(!ran.out.contains("dlx"));
    lab.run("compare before after --fail-above 100").exits(1).tells("dlx is not compared");
}

#[test]
fn a_threshold_fails_what_it_cannot_judge() {
    let lab = Scratch::new();
    lab.run(&format!("{SMALL} --out before")).exits(0);
    lab.run("bench --study solvers --per-tier 1 --tiers easy --solvers dlx --out one").exits(0);
    ["before", "one"].iter().for_each(|run| set_warnings(&lab, run, &[]));
    for runs in ["before one", "one before"] {
        let ran = lab.run(&format!("compare {runs} --fail-above 1000")).exits(1);
        ran.tells("dlx (all) has too few puzzles")
            .tells("only the 1 in both")
            .tells("mrv is not in the");
    }
    lab.edit("before/results/solvers.csv", |text| first_lines(&text, 23));
    lab.run("compare before one").exits(2).tells("12 puzzles, which are not the 11");
    lab.run("report --out before").exits(0).tells("has 11 of the 12 puzzles");
}

#[test]
fn other_machines_and_samples_are_warned_of() {
    let lab = Scratch::new();
    for fact in ["cpu", "simd"] {
        ["before", "after"]
            .iter()
            .for_each(|run| drop(lab.run(&format!("{SMALL} --out {run}")).exits(0)));
        lab.edit("after/results/run.json", |text| {
            text.replace(&format!("\"{fact}\": \""), &format!("\"{fact}\": \"Another "))
        });
        lab.run("compare before after").exits(0).tells("the machines differ").tells("Another");
    }
    lab.run(&format!("{SMALL} --tiers easy --seed 5 --out apart")).exits(0);
    lab.run("compare before apart").exits(2).tells("share no puzzle");
    lab.run("compare before nowhere").exits(2).tells("nowhere");
}

#[test]
fn every_study_of_solvers_is_compared() {
    let lab = Scratch::with_boards();
    lab.run(EVERY_STUDY).exits(0);
    set_warnings(&lab, ".", &[]);
    lab.write("ratios.csv", lab.run("compare . . --fail-above 1 --format csv").exits(0).out);
    let mut studies = lab.columns("ratios.csv", "study");
    studies.dedup();
    assert_eq!(studies, ["solvers", "suites", "ablation", "scaling", "parallel", "isomorphs"]);
    assert!(lab.columns("ratios.csv", "ratio").iter().all(|ratio| ratio == "1.0"));
}
