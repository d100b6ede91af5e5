//! `bench`: the studies and the files that they leave.

use crate::harness::{finish, outside_data};
use crate::runs::{EVERY_STUDY, Row, SMALL, Scratch};

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn the_default_solvers_are_timed_on_each_tier_and_every_run_is_kept() {
    let lab = Scratch::new();
    let ran = lab.run("bench --study solvers --per-tier 2").exits(0).tells("the built-in corpus");
    let mut solvers =
        vec!["backtracking", "mrv", "propagation", "dlx", "ilp", "sat", "annealing", "simd"];
    solvers.retain(|&name| name != "ilp" || cfg!(feature = "ilp"));
    solvers.retain(|&name| name != "sat" || cfg!(feature = "sat"));
    assert_eq!(lab.manifest(".")["settings"]["solvers"], serde_json::json!(solvers));
    assert_eq!(
        lab.tally("results/sample.csv", "tier"),
        ["easy: 2", "expert: 2", "hard: 2", "medium: 2"]
    );
    assert_eq!(
        lab.tally("results/solver_runs.csv", "status"),
        [format!("solved: {}", 40 * solvers.len())]
    );
    assert_eq!(ran.out.matches(" 8/8 ").count(), solvers.len());

    let runs = lab.rows("results/solver_runs.csv");
    for row in lab.rows("results/solvers.csv") {
        let own = runs
            .iter()
            .filter(|run| ["puzzle_id", "solver"].iter().all(|&key| run[key] == row[key]));
        let mut times: Vec<f64> = own.map(|run| number(run, "time_ns")).collect();
        times.sort_by(f64::total_cmp);
        assert_eq!(
            ["min_ns", "median_ns", "max_ns"].map(|it| number(&row, it)),
            [times[0], times[2], times[4]]
        );
        let entry = sudoku_solvers::solve::registry::find(&row["solver"]).unwrap();
        assert_eq!(!row["guesses"].is_empty(), entry.counts_guesses, "{}", entry.name);
    }
    let leftovers: Vec<_> = lab.path(".").read_dir().unwrap().collect();
    assert_eq!(leftovers.len(), 3, "expected results, figures and the lock file: {leftovers:?}");
}

#[test]
fn the_other_studies_have_a_row_for_each_case_method_and_thread_count() {
    let lab = Scratch::with_boards();
    lab.run(EVERY_STUDY).exits(0);
    assert_eq!(
        lab.tally("results/enumeration.csv", "method,threads"),
        ["bands,1: 4", "bands,2: 4", "parallel,1: 4", "parallel,2: 4", "sequential,1: 4"]
    );
    let mut counts = lab.columns("results/enumeration.csv", "board,solutions");
    counts.dedup();
    assert_eq!(counts, lab.columns("boards.csv", "id,count"));
    assert_eq!(
        lab.tally("results/parallel.csv", "method,threads"),
        ["backtracking,1: 6", "fork-join,1: 6", "fork-join,2: 6"]
    );
    assert_eq!(lab.tally("results/generation.csv", "status"), ["solved: 20"]);
    assert_eq!(
        lab.tally("results/isomorphs.csv", "isomorph,status"),
        ["1,solved: 36", "2,solved: 36"]
    );
    assert_eq!(lab.tally("results/isomorphs.csv", "puzzle").len(), 24);

    for case in lab.rows("results/parallel.csv").chunks(3) {
        let ratio = |column| number(&case[2], column) / number(&case[0], column);
        assert!((number(&case[2], "speedup") * ratio("median_ns") - 1.0).abs() < 1e-9);
        assert!(
            (number(&case[2], "rate_speedup") * ratio("median_ns") / ratio("nodes") - 1.0).abs()
                < 1e-9
        );
        assert_eq!(case[1]["work_ratio"], "1.0", "one thread searches as backtracking does");
        if let Some(clues) = case[0]["group"].strip_prefix("random ") {
            assert_eq!(case[0]["clues"], clues);
        }
    }
}

#[test]
fn a_time_out_is_a_row_without_a_median() {
    let lab = Scratch::new();
    lab.run(&format!("{SMALL} --timeout 1ns")).exits(1).tells("mrv timed out in 24 runs");
    assert_eq!(lab.tally("results/solver_runs.csv", "status"), ["timeout: 48"]);
    assert_eq!(lab.tally("results/solvers.csv", "status,median_ns"), ["timeout,: 24"]);
    assert_eq!(lab.columns("results/summary.csv", "tier,n,solved,mean_ns")[4], "all,12,0,1");
    assert!(!lab.path("figures/box_plots.svg").exists());
    assert!(lab.rows("results/sample.csv").iter().all(|row| !row["ser"].is_empty()));
}

#[test]
fn a_count_that_differs_from_the_known_one_is_wrong() {
    let lab = Scratch::new();
    lab.write("boards/empty.txt", "................\n");
    lab.write("boards/corner.txt", "1...............\n");
    lab.write("boards/counts.csv", "board,solutions\nempty,288\ncorner,73\ncorner.txt,72\n");
    lab.run("bench --study enumeration --boards boards --threads 1")
        .exits(1)
        .tells("it counted 72 for corner, but counts.csv says 73")
        .tells("names corner.txt, but no board");
    assert_eq!(
        lab.tally("results/enumeration.csv", "board,solutions,status"),
        ["corner,72,wrong: 2", "empty,288,solved: 2"]
    );
}

#[test]
fn without_swipl_the_parallel_study_says_so_and_goes_on() {
    let lab = Scratch::new();
    let arguments =
        "bench --study parallel --tiers easy --parallel-boards 1 --clues 40 --repeats 1";
    finish(lab.command(arguments).env("PATH", ""), "").exits(0).tells("leaving out prolog");
    assert_eq!(lab.tally("results/parallel.csv", "method").len(), 4);
    lab.run(arguments).exits(0);
    assert!(
        lab.tally("results/parallel.csv", "method,status").contains(&"prolog,solved: 2".to_owned())
    );
}

#[test]
fn what_can_fail_early_fails_before_anything_is_measured() {
    let lab = Scratch::new();
    lab.write("taken", "");
    lab.write("list.txt", crate::harness::corpus(1)[0].0);
    for (flags, cause) in [
        ("--out taken/below", "cannot write in taken/below"),
        ("--data absent.csv", "absent.csv"),
        ("--data taken", "taken"),
        ("--rating-column stars", "stars"),
        ("--data list.txt --rating column", "no rating column"),
        ("--solvers dlx,oracle", "no solver `oracle`"),
        ("--boards absent", "absent"),
        ("--engine mine=./absent", "engine mine"),
        ("--engine dlx=cat", "built-in solver"),
        ("--study generation --isomorphs 2", "solver study"),
        ("--per-tier 0", "from 1"),
        ("--shard 0/3", "from 1 to N"),
    ] {
        let ran = lab.run(&format!("bench {flags}")).exits(2).tells(cause);
        assert!(!ran.err.contains("timed runs") && !lab.path("unfinished-run").exists(), "{flags}");
    }
}

#[test]
fn a_new_run_keeps_the_last_one_and_the_users_own_files() {
    let lab = Scratch::with_boards();
    lab.run(SMALL).exits(0);
    let first = lab.snapshot(".");
    lab.write("results/notes.txt", "mine");
    lab.run("bench --study enumeration --boards boards.csv").exits(0);
    assert_eq!(lab.snapshot("previous-run"), first);
    assert_eq!(lab.read("results/notes.txt"), "mine");
    assert!(!lab.path("results/solvers.csv").exists() && !lab.path("figures/cactus.svg").exists());
}

#[test]
fn no_finished_run_is_ever_deleted() {
    let lab = Scratch::new();
    let runs = [1, 2, 3, 4].map(|seed| {
        lab.run(&format!("{SMALL} --seed {seed}")).exits(0);
        lab.snapshot(".")
    });
    let kept = ["previous-run.1", "previous-run.2", "previous-run", "."];
    assert_eq!(kept.map(|folder| lab.snapshot(folder)), runs);
}

#[test]
fn a_users_file_with_a_result_name_outlives_every_run() {
    let lab = Scratch::new();
    lab.write("results/summary.csv", "thesis");
    lab.run(SMALL).exits(0).tells("previous-run.1");
    lab.run(SMALL).exits(0);
    assert_eq!(lab.read("previous-run.1/results/summary.csv"), "thesis");
}

#[test]
fn random_boards_are_the_size_of_the_data() {
    let lab = Scratch::new();
    let bench =
        "bench --study parallel --data - --solvers fork-join --parallel-boards 1 --clues 5,16";
    finish(&mut lab.command(bench), "1.....2..3.....4")
        .exits(0)
        .tells("no room for 16 random clues");
    assert_eq!(
        lab.columns("results/parallel_boards.csv", "group,box"),
        ["4 clues,2x2", "random 5,2x2"]
    );
}

#[test]
#[cfg(feature = "ilp")]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn the_published_study_is_reproduced_from_the_kaggle_column() {
    let lab = Scratch::new();
    let mut bench = lab.command(
        "bench --study solvers --rating column --solvers backtracking,mrv,propagation,dlx,ilp",
    );
    finish(bench.arg("--data").arg(outside_data("kaggle/stratified7034.csv")), "").exits(0);
    assert_eq!(lab.rows("results/sample.csv").len(), 400);
    assert_eq!(lab.tally("results/solvers.csv", "status"), ["solved: 2000"]);
    assert_eq!(lab.tally("results/solver_runs.csv", "status"), ["solved: 10000"]);
}

#[test]
#[ignore = "needs SUDOKU_LAB_DATA"]
fn the_first_kaggle_rows_fill_all_four_true_tiers() {
    let lab = Scratch::new();
    let mut bench = lab.command("bench --study solvers --solvers simd");
    finish(bench.arg("--data").arg(outside_data("kaggle/first30000.csv")), "").exits(0);
    assert_eq!(
        lab.tally("results/sample.csv", "tier"),
        ["easy: 100", "expert: 100", "hard: 100", "medium: 100"]
    );
}
