//! `bench --engine`: outside solvers, good and bad.

use std::process::Command;

use crate::harness::{Ran, finish};
use crate::runs::Scratch;

const RUNS: &str = "results/solver_runs.csv";

fn bench(lab: &Scratch, command: &str, timeout: &str) -> Ran {
    let arguments = format!(
        "bench --study solvers --tiers easy --per-tier 2 --repeats 2 --solvers dlx --timeout {timeout}"
    );
    let mut bench = lab.command(&arguments);
    bench
        .arg("--engine")
        .arg(format!("mine={command}"))
        .env("LAB", env!("CARGO_BIN_EXE_sudoku-lab"));
    finish(&mut bench, "")
}

/// Runs an engine that answers the wake-up puzzle, which has one blank, and meets any other with
/// `reaction`. Checks that every process that it starts is gone afterwards.
fn misbehave(reaction: &str, timeout: &str) -> (Scratch, Ran) {
    let lab = Scratch::new();
    let script = format!(
        r#"sleep 600 >/dev/null 2>&1 &
        echo $$ $! >>pids
        while read -r puzzle; do
            case $puzzle in *.*.*) {reaction} ;; *) "$LAB" solve "$puzzle" ;; esac
        done"#
    );
    lab.write("engine.sh", script);
    let ran = bench(&lab, "sh engine.sh", timeout);
    for pid in lab.read("pids").split_whitespace() {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        assert!(state.trim_ascii().first().is_none_or(|&state| state == b'Z'), "{pid} lives");
    }
    (lab, ran)
}

#[test]
fn the_example_engine_joins_the_study_and_its_pipe_is_measured() {
    let lab = Scratch::new();
    lab.write("engine.py", include_str!("../../scripts/example_engine.py"));
    let ran = bench(&lab, "python3 engine.py", "10min").exits(0);
    assert!(ran.out.lines().any(|line| line.starts_with("mine") && line.ends_with("engine")));
    assert_eq!(lab.tally("results/solvers.csv", "solver,clock"), ["dlx,: 2", "mine,engine: 2"]);
    assert_eq!(lab.tally("results/summary.csv", "solver,clock"), ["dlx,: 2", "mine,engine: 2"]);
    assert!(lab.rows(RUNS).iter().all(|run| run["guesses"].parse::<u64>().is_ok()));
    assert_eq!(lab.tally(RUNS, "solver,status"), ["dlx,solved: 4", "mine,solved: 4"]);
    assert!(lab.manifest(".")["machines"][0]["pipe_overhead_ns"]["mine"].as_u64().unwrap() > 0);
    assert!(lab.read("results/report.html").contains("round trip of the pipe"));
    assert!(lab.read("figures/cactus.svg").contains("mine"));
}

#[test]
fn an_engine_may_not_have_the_name_of_a_built_in_solver() {
    let lab = Scratch::new();
    let ran = finish(&mut lab.command("bench --study solvers --engine annealing=cat"), "");
    ran.exits(2).tells("`annealing` is the name of a built-in solver");
}

#[test]
fn an_engines_own_time_is_used_unless_it_is_impossible() {
    for (claim, is_used) in [("1234", true), ("11", false), ("99999999999999", false)] {
        let (lab, ran) =
            misbehave(&format!(r#"echo "$("$LAB" solve "$puzzle") {claim}""#), "10min");
        assert_eq!(ran.exits(0).err.contains("it claimed an impossible"), !is_used);
        for run in lab.rows(RUNS).iter().filter(|run| run["solver"] == "mine") {
            let [wall, pipe] =
                ["wall_ns", "pipe_ns"].map(|column| run[column].parse::<u64>().unwrap());
            let ours = wall.saturating_sub(pipe).max(pipe / 10).to_string();
            assert_eq!(run["time_ns"], if is_used { claim } else { &ours });
            assert_eq!(run["clock"], if is_used { "engine" } else { "wall" });
        }
    }
}

/// Times the example engine, which is made to wait 20 ms on each puzzle and then changed by `edit`.
fn slow_example(edit: impl FnOnce(String) -> String) -> (Scratch, Ran) {
    let lab = Scratch::new();
    let script = r#"
import functools, os, subprocess, sys, time

def solve(puzzle):
    time.sleep(0.02 * (puzzle.count(".") > 1))
    return subprocess.run([os.environ["LAB"], "solve", puzzle], capture_output=True, text=True).stdout.strip()

for line in sys.stdin:
    start = time.perf_counter_ns()
    print(solve(line.strip()), time.perf_counter_ns() - start, flush=True)
"#;
    lab.write("engine.py", edit(script.to_owned()));
    let mut bench = lab.command("bench --study solvers --per-tier 3 --repeats 2 --solvers dlx");
    bench.args(["--engine", "mine=python3 engine.py"]).env("LAB", env!("CARGO_BIN_EXE_sudoku-lab"));
    let ran = finish(&mut bench, "");
    (lab, ran)
}

fn least_time(lab: &Scratch) -> u64 {
    let rows = lab.rows("results/solvers.csv").into_iter().filter(|row| row["solver"] == "mine");
    rows.map(|row| row["max_ns"].parse().unwrap()).min().unwrap()
}

#[test]
fn an_engine_that_claims_a_tenth_of_its_time_is_timed_by_our_clock() {
    let (lab, ran) = slow_example(|script| {
        script.replace("time.perf_counter_ns() - start,", "(time.perf_counter_ns() - start) // 10,")
    });
    ran.exits(0).tells("warning: mine claimed far less").tells("must be nanoseconds");
    assert_eq!(lab.tally("results/summary.csv", "solver,clock"), ["dlx,: 5", "mine,wall: 5"]);
    assert!(least_time(&lab) > 10_000_000);
    assert!(lab.read("results/report.html").contains("claimed far less"));
}

#[test]
fn an_engine_gains_nothing_by_remembering_answers() {
    let (lab, ran) =
        slow_example(|script| script.replace("def solve", "@functools.cache\ndef solve"));
    ran.exits(0);
    assert!(least_time(&lab) > 10_000_000);

    let on_disk = "import shelve\nkept = shelve.open('kept')\ndef cached(puzzle):\n    if puzzle not in kept:\n        kept[puzzle] = solve(puzzle)\n        kept.sync()\n    return kept[puzzle]\nfor line";
    let (lab, ran) = slow_example(|script| {
        script.replace("print(solve", "print(cached").replace("for line", on_disk)
    });
    ran.tells("keep answers in a file");
    assert_eq!(lab.columns("results/leaderboard.csv", "solver,rank"), ["dlx,1", "mine,"]);
}

#[test]
fn a_file_enters_a_class_and_one_that_cannot_start_does_not_stop_the_rest() {
    let lab = Scratch::new();
    let good = format!("{} solve", env!("CARGO_BIN_EXE_sudoku-lab"));
    lab.write(
        "class.txt",
        format!("\u{feff}# Spring\r\nada = {good}\r\n\r\nbob=./absent\r\ncy=false\r\n"),
    );
    let bench = "bench --study suites --only-suites low-clue,extreme --per-suite 2 --repeats 1 --solvers dlx --timeout 1min --engines class.txt";
    lab.run(bench).exits(1).tells("going on without bob");
    let mut board = lab.columns("results/leaderboard.csv", "solver,solved,unranked,groups");
    board.sort();
    assert_eq!(
        board,
        ["ada,4,", "bob,0,failed", "cy,0,failed", "dlx,4,"]
            .map(|row| format!("{row},low-clue;extreme"))
    );
    assert!(lab.read("figures/leaderboard.svg").contains("1. ada"));
    for (text, cause) in [
        ("ada=cat\nAda Lovelace", "class.txt:2: expected a name"),
        ("ada=cat\rAda Lovelace\r", "class.txt:2: expected a name"),
        ("# none", "lists no engine"),
        ("a=cat\na=cat", "two engines"),
    ] {
        lab.write("class.txt", text);
        lab.run(bench).exits(2).tells(cause);
    }
}

#[test]
fn an_engine_that_gives_up_has_timed_out_and_is_restarted_only_for_each_round() {
    let (lab, ran) = misbehave("echo gave-up guesses=3", "10min");
    ran.tells("mine gave up");
    let rows = lab.tally(RUNS, "solver,status,detail");
    assert_eq!(rows, ["dlx,solved,: 4", "mine,timeout,it gave up: 4"]);
    assert_eq!(lab.read("pids").lines().count(), 1 + 2);
}

#[test]
fn each_kind_of_bad_engine_gives_its_own_rows_and_spares_the_rest() {
    for (reaction, timeout, status) in [
        ("exit 3", "10min", "error"),
        ("kill -SEGV $$", "10min", "error"),
        ("echo '=cmd(), \"hello\"'", "10min", "error"),
        ("yes", "10min", "error"),
        ("yes | tr -d '\\n'", "10min", "error"),
        ("sleep 600", "1s", "timeout"),
        ("echo \"$puzzle\" | tr . 1", "10min", "wrong"),
        ("echo unsolvable", "10min", "wrong"),
    ] {
        let (lab, ran) = misbehave(reaction, timeout);
        ran.exits(1).tells("warning: mine");
        assert_eq!(
            lab.tally(RUNS, "solver,status"),
            ["dlx,solved: 4".to_owned(), format!("mine,{status}: 4")],
            "{reaction}"
        );
    }
}

#[test]
fn an_engine_that_crashes_once_is_restarted() {
    let reaction = r#"grep -qsF "$puzzle" unfinished-run/results/sample.csv && mkdir crashed 2>&- && exit 1; "$LAB" solve "$puzzle""#;
    let (lab, ran) = misbehave(reaction, "10min");
    ran.exits(1);
    let statuses = lab.tally(RUNS, "solver,status");
    assert_eq!(statuses, ["dlx,solved: 4", "mine,error: 1", "mine,solved: 3"]);
}
