//! Tests that run the real binary, a module for each command.

mod ablation;
mod bank;
mod batch;
mod batch_engines;
mod bench;
#[cfg(unix)]
mod browser;
mod canon;
mod cases;
mod compare;
mod count;
mod engines;
mod formats;
mod generate;
mod grade;
mod harness;
mod hint;
mod marks;
#[cfg(unix)]
mod own_output;
mod ownership;
mod rate;
mod released;
mod report;
mod resume;
mod runs;
mod sampling;
mod search;
mod serve;
mod shards;
#[cfg(unix)]
mod slurm;
mod solve;
mod suites;
mod trace;
mod unused_flags;
mod verdicts;
mod watchdog;
