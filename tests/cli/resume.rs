//! `bench`: being stopped, and carrying on.

use std::process::{Child, Command, Stdio};

use crate::harness::{CORPUS, finish};
use crate::runs::{SMALL, Scratch};

const JOURNAL: &str = "unfinished-run/results/solver_runs.csv";

/// A study of 48 runs for each shard, half of them by an engine that the test can hold up.
pub fn gated(lab: &Scratch, flags: &str) -> Command {
    let script = r#"
        while read -r puzzle; do
            runs=$(cat unfinished-run/results/solver_runs.csv */unfinished-run/results/solver_runs.csv 2>/dev/null | wc -l)
            while [ $runs -gt 20 ] && [ ! -e open ]; do sleep 0.05; done
            echo "$puzzle" | "$LAB" solve
        done"#;
    lab.write("gated.sh", script);
    let mut command = lab
        .command(&format!("bench --study solvers --repeats 2 --solvers dlx --timeout 1h {flags}"));
    command.args(["--engine", "gated=sh gated.sh"]).env("LAB", env!("CARGO_BIN_EXE_sudoku-lab"));
    command
}

/// A run that has measured something, and cannot finish until the file `open` exists.
fn held_up(lab: &Scratch) -> Child {
    lab.start_until(gated(lab, "--per-tier 3"), JOURNAL, 12)
}

#[test]
fn a_kill_loses_nothing_and_resume_carries_on() {
    let lab = Scratch::new();
    lab.run(SMALL).exits(0);
    let previous = lab.snapshot(".");
    let mut child = held_up(&lab);
    lab.run(SMALL).exits(2).tells("another run is writing");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(lab.snapshot("."), previous);

    let measured = lab.read(JOURNAL);
    lab.write("open", "");
    finish(&mut gated(&lab, "--per-tier 3 --resume"), "").exits(0);
    assert!(lab.read("results/solver_runs.csv").starts_with(&measured));
    assert_eq!(
        lab.tally("results/solver_runs.csv", "solver,status"),
        ["dlx,solved: 24", "gated,solved: 24"]
    );
    assert_eq!(lab.tally("results/solver_runs.csv", "puzzle_id,solver,repeat").len(), 48);

    let finished = lab.snapshot(".");
    finish(&mut gated(&lab, "--per-tier 3 --resume"), "").exits(0).tells("already complete");
    assert_eq!(lab.snapshot("."), finished);
}

#[test]
fn ctrl_c_stops_without_recording_the_run_that_it_cut_short() {
    let lab = Scratch::new();
    let child = held_up(&lab);
    assert!(
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&output.stderr).contains("--resume"));
    assert!(lab.columns(JOURNAL, "status").iter().all(|status| status == "solved"));
}

#[test]
fn resume_refuses_other_settings_and_a_fresh_start_sets_the_old_run_aside() {
    let lab = Scratch::new();
    kill(held_up(&lab));
    let measured = lab.read(JOURNAL);
    lab.write("longer.csv", format!("{CORPUS}\n"));
    for (flags, difference) in [
        ("--per-tier 4", "per_tier is 4, not 3"),
        ("--per-tier 3 --seed 9", "seed is 9, not 1"),
        ("--per-tier 3 --data longer.csv", "the puzzle file (longer.csv) has other content"),
        ("--per-tier 3 --shard 1/2", "shard"),
    ] {
        finish(&mut gated(&lab, &format!("--resume {flags}")), "").exits(2).tells(difference);
    }
    lab.run(SMALL).exits(0).tells("unfinished-run.1");
    assert_eq!(lab.read("unfinished-run.1/results/solver_runs.csv"), measured);
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_run_under_nohup_outlives_a_hang_up() {
    let lab = Scratch::new();
    let (bench, mut nohup) = (gated(&lab, "--per-tier 3"), Command::new("nohup"));
    nohup.arg(bench.get_program()).args(bench.get_args()).current_dir(lab.path("."));
    nohup.env("LAB", bench.get_program()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = lab.start_until(nohup, JOURNAL, 12);
    assert!(
        Command::new("kill").args(["-HUP", &child.id().to_string()]).status().unwrap().success()
    );
    lab.write("open", "");
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_run_that_was_stopped_while_sampling_is_not_taken_for_the_last_one() {
    for older in [SMALL.to_owned(), format!("{SMALL} --seed 2")] {
        let lab = Scratch::new();
        finish(&mut lab.command(&format!("{older} --data -")), CORPUS).exits(0);
        let (old, again) = (lab.snapshot("."), format!("{SMALL} --data -"));
        // It waits for its input, which never comes.
        kill(lab.start_until(lab.command(&again), "unfinished-run/results/run.json", 1));
        finish(&mut lab.command(&format!("{again} --resume")), CORPUS).exits(0).tells("afresh");
        assert_eq!(lab.snapshot("previous-run"), old);
        assert!(!lab.path("unfinished-run").exists() && !lab.path("unfinished-run.1").exists());
    }
}

#[test]
fn resume_refuses_an_edited_engine() {
    let lab = Scratch::new();
    kill(held_up(&lab));
    let mut resume = gated(&lab, "--per-tier 3 --resume");
    lab.edit("gated.sh", |script| script + "\n# faster");
    finish(&mut resume, "").exits(2).tells("gated.sh has other content");
}

#[test]
fn resume_refuses_an_edited_module_beside_an_engine() {
    for module in ["helper.py", "lib/solver/search.py"] {
        let lab = Scratch::new();
        lab.write(module, "LIMIT = 1");
        kill(held_up(&lab));
        lab.write(module, "LIMIT = 2");
        finish(&mut gated(&lab, "--per-tier 3 --resume"), "")
            .exits(2)
            .tells(&format!("{module} has other content"));
    }
}

#[test]
fn resume_drops_a_torn_line_and_refuses_other_damage() {
    let lab = Scratch::new();
    kill(held_up(&lab));
    lab.write("open", "");
    let resume = || finish(&mut gated(&lab, "--per-tier 3 --resume"), "");
    for file in [JOURNAL, "unfinished-run/results/sample.csv"] {
        let whole = lab.read(file);
        lab.write(file, whole.replacen(whole.split_inclusive('\n').nth(3).unwrap(), "", 1));
        resume().exits(2).tells(&format!("{file} is damaged"));
        lab.write(file, whole);
    }
    let measured = lab.read(JOURNAL);
    lab.edit(JOURNAL, |text| text + "7,dlx,2,sol");
    resume().exits(0);
    assert!(lab.read("results/solver_runs.csv").starts_with(&measured));
    assert_eq!(lab.rows("results/solver_runs.csv").len(), 48);
}

#[test]
fn another_cpu_may_not_add_to_a_run_but_finds_a_finished_one_complete() {
    let other_cpu = |text: String| text.replace("\"simd\": \"", "\"simd\": \"Another ");
    let lab = Scratch::new();
    lab.run(SMALL).exits(0);
    lab.edit("results/run.json", other_cpu);
    lab.run(&format!("{SMALL} --resume")).exits(0).tells("already complete");
    kill(held_up(&lab));
    lab.edit("unfinished-run/results/run.json", other_cpu);
    finish(&mut gated(&lab, "--per-tier 3 --resume"), "").exits(2).tells("Another");
}

#[test]
fn a_lock_file_opened_before_a_run_still_excludes_the_next_run() {
    let lab = Scratch::new();
    let lock_file = std::fs::File::create(lab.path(".sudoku-lab.lock")).unwrap();
    lab.run(SMALL).exits(0);
    lock_file.lock().unwrap();
    lab.run(SMALL).exits(2).tells("another run is writing");
}
