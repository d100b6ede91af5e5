//! The command line: a file for each verb, with its flags and a call into the rest.

mod advice;
mod bank;
mod bench;
mod canon;
mod check;
mod compare;
mod completions;
mod count;
mod entries;
mod flags;
mod generate;
mod grade;
mod hint;
mod input_flags;
mod merge;
mod rate;
mod report;
mod serve;
mod shuffle;
mod solve;
mod solver_flag;
mod unused;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::input_flags::NO_RATINGS;
use self::unused::Unused;
use crate::console::{Ending, exit};

/// A Sudoku solver study and toolkit.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  sudoku-lab bench                  Run the whole study into results/ and figures/
  sudoku-lab solve puzzles.txt      Print each puzzle's solution
  sudoku-lab help count             Show a command's flags and examples

Exit codes: 0 done; 1 some record was invalid, timed out or was answered wrongly; 2 wrong usage or
unusable input; 130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Bench(Box<bench::Bench>),
    Report(report::Report),
    Merge(merge::Merge),
    Compare(compare::Compare),
    Solve(solve::Solve),
    Check(check::Check),
    Count(count::Count),
    Rate(rate::Rate),
    Hint(hint::Hinting),
    Generate(generate::Generate),
    Canon(canon::Canon),
    Shuffle(shuffle::Shuffle),
    Grade(grade::Grading),
    Bank(bank::Bank),
    Serve(serve::Serve),
    Completions(completions::Completions),
}

/// Runs the command that the program's arguments name.
pub fn main() -> ExitCode {
    let mut cli = Cli::command();
    let matches = cli.get_matches_mut();
    let Cli { command } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    command.unused_flags().iter().for_each(|unused| unused.warn(&cli, &matches));
    flags::configure_watchdog(&cli, &matches);
    exit::code(command.run(), advice::advice)
}

impl Command {
    fn unused_flags(&self) -> Vec<Unused> {
        match self {
            Command::Bench(command) => command.unused_flags(),
            Command::Count(command) => command.unused_flags(),
            Command::Generate(command) => command.unused_flags(),
            Command::Solve(command) => command.unused_flags(),
            Command::Check(command) => command.unused_flags(),
            Command::Rate(command) => command.unused_flags(),
            Command::Hint(command) => command.unused_flags(),
            Command::Canon(command) => command.unused_flags(),
            Command::Shuffle(command) => command.unused_flags(),
            Command::Bank(command) => command.unused_flags(),
            Command::Grade(_) => vec![NO_RATINGS],
            _ => Vec::new(),
        }
    }

    fn run(self) -> anyhow::Result<Ending> {
        match self {
            Command::Bench(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::Compare(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Rate(command) => command.run(),
            Command::Hint(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Canon(command) => command.run(),
            Command::Shuffle(command) => command.run(),
            Command::Grade(command) => command.run(),
            Command::Bank(command) => command.run(),
            Command::Serve(command) => command.run(),
            Command::Completions(command) => command.run(Cli::command()),
        }
    }
}
