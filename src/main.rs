//! `sudoku-lab`: a Sudoku solver study and toolkit. `docs/development.md` describes the modules.

mod analysis;
mod bank;
mod commands;
mod common;
mod console;
mod figures;
mod report;
mod results;
mod run;
mod study;
mod web;

fn main() -> std::process::ExitCode {
    study::answer_parent().unwrap_or_else(commands::main)
}
