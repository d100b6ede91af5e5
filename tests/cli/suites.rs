//! `bench`: the suites and scaling studies, and what the report makes of them.

use crate::harness::{corpus, finish};
use crate::runs::{Scratch, first_lines};

const SUITES: &str = "bench --study suites --per-suite 4 --repeats 2 \
    --only-suites ordinary,low-clue,extreme,unsolvable,many";

#[test]
fn each_solver_meets_each_suite_and_a_time_out_is_a_result() {
    let lab = Scratch::new();
    lab.run(&format!("{SUITES} --solvers mrv,dlx --timeout 1min")).exits(0);
    let suites = ["extreme", "low-clue", "many", "ordinary", "unsolvable"];
    assert_eq!(
        lab.tally("results/suites.csv", "suite,status"),
        suites.map(|it| format!("{it},solved: 8"))
    );
    assert_eq!(lab.tally("results/pairs.csv", "first,second,n,p_value"), ["mrv,dlx,4,: 5"]);
    assert_eq!(lab.tally("results/setup.csv", "status"), ["solved: 40"]);

    let ran = lab.run(&format!("{SUITES} --solvers mrv,dlx --timeout 1ns")).exits(0);
    assert!(!ran.err.contains("timed out"));
    assert_eq!(lab.tally("results/suite_runs.csv", "repeat,status"), ["1,timeout: 40"]);
    let summary = lab.tally("results/suite_summary.csv", "n,solved,median_ns,par2_ns,censored");
    assert_eq!(summary, ["4,0,1,2,true: 10"]);
}

#[test]
#[cfg(all(target_os = "linux", feature = "ilp"))]
fn peak_memory_includes_that_of_a_c_library() {
    let lab = Scratch::new();
    lab.run("bench --study suites --per-suite 1 --repeats 1 --solvers mrv,ilp").exits(0);
    for row in lab.rows("results/suite_summary.csv") {
        let peak: u64 = row["peak_bytes"].parse().unwrap();
        assert_eq!(peak > 500_000, row["solver"] == "ilp", "{row:?}");
    }
}

#[test]
fn a_users_suite_is_added_or_takes_the_place_of_one() {
    let lab = Scratch::new();
    lab.write("small.txt", "1.....2..3.....4\n12....3...4.....\n");
    lab.write("one.txt", corpus(1)[0].0);
    let bench = format!(
        "{SUITES} --solvers dlx,simd --timeout 1min --only-suites 4x4 --suite 4x4=small.txt --suite many=one.txt"
    );
    lab.run(&bench).exits(0);
    let rows = lab.columns("results/suite_summary.csv", "suite,solver,n,solved");
    assert_eq!(rows[8..], ["many,dlx,1,1", "many,simd,1,1", "4x4,dlx,2,2"]);
    let timings = lab.rows("results/suites.csv");
    let slowest = timings.iter().max_by_key(|row| row["median_ns"].parse::<u64>().unwrap());
    assert!(lab.read("results/report.html").contains(&slowest.unwrap()["puzzle"]));

    lab.write("one.txt", corpus(2)[1].0);
    lab.run(&format!("{bench} --resume"))
        .exits(2)
        .tells("the suite many (one.txt) has other content");
    for (flags, cause) in [
        ("--suite mine=absent.txt", "suite mine: cannot read absent.txt"),
        ("--suite a=one.txt --suite A=one.txt", "two suites are called `a`"),
        ("--suite one.txt", "expected a name"),
        ("--only-suites rare", "no suite `rare`; the suites are ordinary, low-clue"),
        ("--sizes 7", "7"),
        ("--givens 100", "100"),
    ] {
        lab.run(&format!("bench {flags}")).exits(2).tells(cause);
    }
}

#[test]
fn the_large_suites_give_the_advice_on_size() {
    let lab = Scratch::new();
    let bench = "bench --study suites,scaling --only-suites large-16,large-25 --per-suite 2 --repeats 1 --sizes 4 --givens 10 --scaling-boards 3";
    lab.run(&format!("{bench} --solvers learning,simd --timeout 1min")).exits(0);
    assert_eq!(
        lab.tally("results/suite_puzzles.csv", "group,box"),
        ["large-16,4x4: 2", "large-25,5x5: 2"]
    );
    let page = lab.read("results/report.html");
    assert!(page.contains("On the 25×25 puzzles of “large-25”, which have one solution, learning"));
    assert!(page.contains("At least 3 of the 3 have several solutions"));
}

#[test]
fn a_users_puzzles_are_named_for_their_file_and_are_not_taken_for_ordinary_ones() {
    let lab = Scratch::new();
    lab.write("in/My Big.v2.csv", include_str!("../../data/suites/large-16.csv"));
    let mut bench = lab.command("bench --study suites --per-suite 10 --repeats 1 --solvers learning --timeout 1min --only-suites my-big,extreme");
    let ran = finish(bench.args(["--data", "in/My Big.v2.csv"]), "").exits(0);
    assert_eq!(lab.tally("results/suites.csv", "suite"), ["extreme: 10", "my-big: 10"]);
    assert!(!ran.out.contains("ordinary"), "{}", ran.out);
}

#[test]
fn a_solver_that_takes_no_puzzle_and_a_file_named_like_a_suite_are_warned_of() {
    let lab = Scratch::new();
    lab.write("extreme.csv", include_str!("../../data/suites/large-16.csv"));
    let bench = "bench --study suites --per-suite 2 --repeats 1 --timeout 1min";
    lab.run(&format!("{bench} --solvers learning --data extreme.csv --only-suites extreme-data"))
        .exits(0)
        .tells("so that of your file is `extreme-data`");
    lab.run(&format!("{bench} --solvers learning,simd --only-suites large-16"))
        .exits(0)
        .tells("simd was not run, because it takes none of these puzzles");
    lab.run(&format!("{bench} --solvers simd --only-suites large-16")).exits(1).tells("not run");
}

#[test]
fn repeated_time_outs_are_cut_short_and_the_run_is_still_whole() {
    let lab = Scratch::new();
    let bench = "bench --study suites --only-suites unsolvable --per-suite 18 --solvers dlx --timeout 1min --resume";
    let run = || {
        finish(
            lab.command(bench)
                .args(["--engine", "lazy=sh -c 'while read puzzle; do echo gave-up; done'"]),
            "",
        )
        .exits(0)
    };
    run();
    assert_eq!(
        lab.columns("results/suite_summary.csv", "solver,n,solved,rank"),
        ["dlx,18,18,1", "lazy,16,0,2"]
    );
    run().tells("already complete");
}

#[test]
fn scaling_has_a_row_for_each_size_share_and_solver_that_takes_the_size() {
    let lab = Scratch::new();
    let script =
        r#"while read -r puzzle; do [ ${#puzzle} = 81 ] || exit 1; "$LAB" solve "$puzzle"; done"#;
    lab.write("classic.sh", script);
    let mut bench = lab.command(
        "bench --study scaling --sizes 9,4 --givens 25,50 --scaling-boards 2 --repeats 1 --solvers dlx,simd --timeout 1min",
    );
    bench.args(["--engine", "classic=sh classic.sh"]).env("LAB", env!("CARGO_BIN_EXE_sudoku-lab"));
    finish(&mut bench, "").exits(0);
    let rows = lab.tally("results/scaling.csv", "size,solver,n,solved");
    assert_eq!(rows, ["4,dlx,2,2: 2", "9,classic,2,2: 2", "9,dlx,2,2: 2", "9,simd,2,2: 2"]);
    let boards = lab.columns("results/scaling_boards.csv", "puzzle");
    let clues = boards.iter().map(|puzzle| puzzle.replace('.', "").len());
    assert!(clues.eq([4, 4, 8, 8, 20, 20, 41, 41]));
}

#[test]
fn a_resume_carries_on_among_runs_that_are_not_repeated() {
    let lab = Scratch::new();
    let script = r#"while read -r puzzle; do
        runs=$(cat unfinished-run/results/suite_runs.csv | wc -l)
        while [ $runs -gt 25 ] && [ ! -e open ]; do sleep 0.05; done
        case $puzzle in *.*.*) echo gave-up ;; *) "$LAB" solve "$puzzle" ;; esac
    done"#;
    lab.write("gated.sh", script);
    let bench = || {
        let mut bench = lab.command(&format!("{SUITES} --solvers dlx --timeout 1h --resume"));
        bench.args(["--engine", "gated=sh gated.sh"]).env("LAB", env!("CARGO_BIN_EXE_sudoku-lab"));
        bench
    };
    let mut child = lab.start_until(bench(), "unfinished-run/results/suite_runs.csv", 22);
    child.kill().unwrap();
    child.wait().unwrap();
    let measured = lab.read("unfinished-run/results/suite_runs.csv");
    lab.write("open", "");
    finish(&mut bench(), "").exits(0);
    assert!(lab.read("results/suite_runs.csv").starts_with(&measured));
    assert_eq!(
        lab.tally("results/suite_runs.csv", "method,status"),
        ["dlx,solved: 40", "gated,timeout: 20"]
    );
    finish(&mut bench(), "").exits(0).tells("already complete");
    lab.edit("results/suites.csv", |text| first_lines(&text, 40));
    finish(&mut bench(), "").exits(2).tells("do not hold");
    lab.run("report").exits(2).tells("has 3 of the 4 puzzles of “many” for gated");
}

#[test]
fn only_a_tested_difference_is_called_faster() {
    let lab = Scratch::new();
    let mut text = "case,suite,solver,clues,status,median_ns,repeats,limit_ns,puzzle\n".to_owned();
    for id in 0..20 {
        let close = [990, 1010][id % 2];
        for (suite, times) in
            [("first", [1000, 2000]), ("second", [4000, 1000]), ("third", [1000, close])]
        {
            for (solver, time) in ["a", "b"].into_iter().zip(times) {
                text += &format!("{suite}-{id},{suite},{solver},17,solved,{time},5,9000,....\n");
            }
        }
    }
    lab.write("results/suites.csv", text);
    lab.run("report").exits(0);
    let pairs = lab.rows("results/pairs.csv");
    let number = |row: usize, column: &str| pairs[row][column].parse::<f64>().unwrap();
    assert!((number(0, "ratio") - 0.5).abs() < 1e-9 && (number(1, "ratio") - 4.0).abs() < 1e-9);
    assert_eq!([0, 1, 2].map(|row| number(row, "wins")), [20.0, 0.0, 10.0]);
    assert!(number(0, "p_value") < 0.05 && number(2, "p_value") > 0.5);
    let page = lab.read("results/report.html");
    for words in [
        "is a on “first” puzzles. At the median it is 2 times as fast as the next, b.",
        "a is 2 times as fast on “first”, and b is 4 times as fast on “second”",
        "On “third” puzzles, a has the lowest median, but is not shown to be faster than b",
    ] {
        assert!(page.contains(words), "{words}");
    }
}
