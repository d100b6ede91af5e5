//! The Slurm job scripts, run as Slurm would run them.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::harness::{Ran, finish};
use crate::runs::Scratch;

const PROGRAM: &str = env!("CARGO_BIN_EXE_sudoku-lab");
const FLAGS: &str = "--study solvers --per-tier 1 --repeats 1 --solvers mrv --timeout 1ns";

fn job(lab: &Scratch, script: &str, program: &str, flags: &str) -> Ran {
    let mut command = Command::new("bash");
    command.arg(format!("{}/scripts/slurm/{script}.sbatch", env!("CARGO_MANIFEST_DIR")));
    command.args([program, "1", "run"]).args(flags.split_whitespace());
    command.env("SLURM_ARRAY_TASK_ID", "1").current_dir(lab.path("."));
    finish(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "")
}

#[test]
fn time_outs_fail_no_job_but_a_program_that_cannot_start_does() {
    let lab = Scratch::new();
    job(&lab, "shard", "false", FLAGS).exits(1);
    job(&lab, "shard", PROGRAM, FLAGS).exits(0).tells("timed out");
    job(&lab, "merge", PROGRAM, "").exits(0).tells("timed out");
    assert_eq!(lab.tally("run/results/solvers.csv", "status"), ["timeout: 4"]);
    job(&lab, "shard", "false", FLAGS).exits(1);
    job(&lab, "merge", "false", "").exits(1);
}

/// Runs `submit` against a stand-in for Slurm, whose `sbatch` refuses the calls that match the
/// shell pattern `refused`. Each call that queues or cancels a job adds a line to the file `calls`.
fn submit(lab: &Scratch, refused: &str) -> Ran {
    let sbatch = format!(
        r#"case "$*" in
            {refused}) echo 'over the limit' >&2; exit 1 ;;
            *--test-only*) ;;
            *) echo "$2" >>calls; echo '7;cluster' ;;
        esac"#
    );
    for (name, script) in [("sbatch", sbatch.as_str()), ("scancel", "echo cancel $1 >>calls")] {
        lab.write(name, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(lab.path(name), Permissions::from_mode(0o755)).unwrap();
    }
    lab.write("calls", "");
    let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/slurm/submit"));
    command.env("PATH", format!("{}:{}", lab.path(".").display(), env!("PATH")));
    command.args(["3", "run"]).env("SUDOKU_LAB", PROGRAM).current_dir(lab.path("."));
    finish(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "")
}

#[test]
fn shards_are_never_left_in_the_queue_without_their_merge() {
    let lab = Scratch::new();
    submit(&lab, "nothing").exits(0);
    assert_eq!(lab.read("calls"), "--array=1-3\n--dependency=afterok:7\n");

    submit(&lab, "*merge.sbatch*").exits(1).tells("nothing was queued").tells("over the limit");
    assert_eq!(lab.read("calls"), "");

    submit(&lab, "*--dependency*").exits(1).tells("were cancelled");
    assert_eq!(lab.read("calls"), "--array=1-3\ncancel 7\n");
}
