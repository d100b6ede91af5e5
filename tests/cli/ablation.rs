//! `bench --study ablation`, and the report's answer to why a solver wins.

use crate::harness::finish;
use crate::runs::Scratch;

const ABLATION: &str = "results/ablation.csv";

#[test]
fn every_setting_meets_every_suite_and_two_runs_make_the_same_guesses() {
    let lab = Scratch::new();
    lab.write("mine.txt", "1.....2..3.....4\n");
    let bench = "bench --study ablation --per-suite 8 --repeats 1 --work 300000 --suite mine=mine.txt --only-suites low-clue,large-16,mine";
    let [one, other] = ["", "--timeout 1ns"].map(|limit| {
        lab.run(&format!("{bench} {limit}")).exits(0);
        lab.columns(ABLATION, "suite,inference,branching,n,solved,median_guesses")
    });
    assert_eq!(one, other);
    assert_eq!(lab.tally(ABLATION, "suite"), ["large-16: 18", "low-clue: 18", "mine: 18"]);
    assert_eq!(one[0], "low-clue,peers,first,8,0,");
    assert!(one.contains(&"low-clue,probing,first,8,8,0.0".to_owned()), "{one:?}");
    for row in lab.rows(ABLATION).iter().filter(|row| row["censored"] == "true") {
        assert!(row["median_ns"].parse::<u64>().unwrap() < 1_000_000_000, "{row:?}");
    }
}

#[test]
fn a_setting_is_a_solver_by_name() {
    let lab = Scratch::new();
    lab.run("bench --study solvers --per-tier 3 --repeats 1 --solvers backtracking,peers+first")
        .exits(0);
    for pair in lab.rows("results/solvers.csv").chunks(2) {
        assert_eq!(
            (&*pair[1]["solver"], &pair[1]["guesses"]),
            ("peers+first", &pair[0]["guesses"])
        );
    }
}

#[test]
fn the_report_says_where_inference_stops_paying() {
    let lab = Scratch::new();
    let mut text = "case,suite,solver,status,median_ns,guesses\n".to_owned();
    let levels = [
        ("peers", 9000, 40),
        ("naked-singles", 9000, 40),
        ("hidden-singles", 1000, 2),
        ("locked-candidates", 990, 1),
        ("probing", 5000, 0),
    ];
    for id in 0..20 {
        for (level, time, guesses) in levels {
            text += &format!("{id},only,{level}+fewest-candidates,solved,{time},{guesses}\n");
        }
    }
    lab.write("results/ablation_times.csv", text);
    let said = lab.run("report").exits(0).out;
    assert!(
        said.contains("is shown to save time up to hidden-singles on “only” puzzles."),
        "{said}"
    );
    let page = lab.read("results/report.html");
    assert!(page.contains("Adding hidden-singles makes the search 9 times as fast on “only” puzzles. The median guesses go from 40 to 2"));
    assert!(page.contains("Adding locked-candidates is not shown to change the time"));
}

#[test]
fn a_gap_is_split_into_the_size_of_the_search_and_the_cost_of_a_step() {
    let lab = Scratch::new();
    let rows =
        (0..10).map(|id| format!("{id},only,dlx,solved,1000,1\n{id},only,mine,solved,3000,11\n"));
    lab.write(
        "results/suites.csv",
        "case,suite,solver,status,median_ns,guesses\n".to_owned() + &rows.collect::<String>(),
    );
    lab.run("report").exits(0);
    let words = "mine takes 3 times as long as dlx: its search is 6 times as large, and a step costs it 0.5 times as much";
    assert!(lab.read("results/report.html").contains(words));
}

#[test]
fn an_engine_that_reports_guesses_gets_its_gap_split() {
    let lab = Scratch::new();
    lab.write("engine.py", include_str!("../../scripts/example_engine.py"));
    let mut bench = lab
        .command("bench --study solvers --tiers easy --per-tier 2 --repeats 1 --solvers dlx,simd");
    finish(bench.args(["--engine", "mine=python3 engine.py"]), "").exits(0);
    assert_eq!(
        lab.columns("results/gaps.csv", "suite,solver,baseline,n").last().unwrap(),
        "all,mine,dlx,2"
    );
    assert!(lab.read("figures/gaps.svg").contains("mine"));
}
