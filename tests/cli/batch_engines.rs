//! `bench --batch-engine`: unmodified programs that solve whole files.

use crate::harness::{Ran, finish};
use crate::runs::Scratch;

const THROUGHPUT: &str = "results/throughput.csv";

/// Enters a shell `script` whose `$1` is the file of puzzles.
fn bench(lab: &Scratch, script: &str, timeout: &str) -> Ran {
    lab.write("engine.sh", script);
    let mut bench = lab.command(&format!(
        "bench --study solvers --per-tier 1 --per-suite 2 --repeats 1 --solvers dlx --batch-size 20 --timeout {timeout}"
    ));
    bench.args(["--batch-engine", "mine=sh engine.sh {}"]);
    finish(bench.env("LAB", env!("CARGO_BIN_EXE_sudoku-lab")), "")
}

/// Twenty puzzles take less time than a busy machine adds to a start-up, so this makes them longer.
const PAUSE: &str = r#"[ $(wc -l <"$1") = 1 ] || sleep 0.5;"#;

#[test]
fn its_answers_are_found_in_any_layout_and_its_start_up_is_taken_off() {
    for script in [
        r#""$LAB" solve"#,
        r#"echo "Solver 1.0"; "$LAB" solve "$1" | paste -d: "$1" - | sort -r; echo done"#,
    ] {
        let lab = Scratch::new();
        bench(&lab, &format!("{PAUSE} {script}"), "1min");
        let runs = lab.rows("results/throughput_runs.csv");
        let own: Vec<_> = runs.iter().filter(|run| run["solver"] == "mine").collect();
        assert_eq!(own.len(), 3);
        for run in own {
            let [wall, start_up, each] =
                ["wall_ns", "startup_ns", "time_ns"].map(|it| run[it].parse::<u64>().unwrap());
            assert_eq!((&*run["status"], each), ("solved", (wall - start_up) / 20));
        }
        assert_eq!(
            lab.tally(THROUGHPUT, "solver,puzzles,clock"),
            ["dlx,20,wall: 3", "mine,20,wall: 3"]
        );
    }
}

#[test]
fn a_batch_engine_joins_the_pairs_a_figure_and_the_answer() {
    let lab = Scratch::new();
    lab.write("results/throughput.csv", "suite,solver,status,puzzles,per_puzzle_ns\nlow-clue,simd,solved,500,1000\nlow-clue,mine,solved,500,6000\n");
    let ran = lab.run("report").exits(0);
    assert!(
        ran.out.contains("on the same batches, simd is 6 times as fast as mine on “low-clue”"),
        "{}",
        ran.out
    );
    assert_eq!(
        lab.columns("results/pairs.csv", "suite,first,second"),
        ["low-clue in batches,simd,mine"]
    );
    assert!(lab.read("figures/throughput.svg").contains("mine"));
}

#[test]
fn a_failure_of_ours_stops_the_run_and_a_resume_tries_again() {
    let lab = Scratch::new();
    // The engine takes away the folder for batch files when it is first given a puzzle.
    lab.write(
        "engine.sh",
        format!(r#"{PAUSE} "$LAB" solve; [ -s "$1" ] && [ ! -e mended ] && mv tmp mended; true"#),
    );
    lab.write("tmp/keep", "");
    let bench = || {
        let mut bench = lab.command("bench --study solvers --per-tier 1 --per-suite 2 --repeats 1 --solvers backtracking --tiers easy --suite low-clue=one.txt --batch-size 20 --timeout 1min --resume");
        bench.args(["--batch-engine", "mine=sh engine.sh {}"]).env("TMPDIR", lab.path("tmp"));
        finish(bench.env("LAB", env!("CARGO_BIN_EXE_sudoku-lab")), "")
    };
    lab.write("one.txt", crate::harness::corpus(1)[0].0);
    bench().exits(2).tells("--resume");
    lab.write("tmp/keep", "");
    bench();
    assert!(lab.tally(THROUGHPUT, "solver,status").contains(&"mine,solved: 3".to_owned()));
}

#[test]
fn each_kind_of_bad_program_gets_its_status() {
    for (script, timeout, status, cause) in [
        ("cat", "1min", "error", "printed 0 full grids for 1"),
        ("echo broken >&2; exit 3", "1min", "error", "broken"),
        (r#""$LAB" solve | head -n 5"#, "1min", "error", "printed 5 full grids for 20"),
        ("tr . 1", "1min", "wrong", "did not print the solution"),
        ("yes", "1min", "error", "wrote more than"),
        ("sleep 600", "200ms", "timeout", ""),
    ] {
        let lab = Scratch::new();
        bench(&lab, script, timeout).tells(cause);
        assert!(
            lab.tally(THROUGHPUT, "solver,status").contains(&format!("mine,{status}: 3")),
            "{script}"
        );
    }
    Scratch::new().run("bench --batch-engine mine=./absent").exits(2).tells("batch engine mine");
}
