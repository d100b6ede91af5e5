//! The flags that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, ValueEnum};
use sudoku_solvers::Deadline;

use crate::common::cores;
use crate::console::{Format, MAX_DRAWINGS, tell, watchdog};

/// The `--threads` flag.
#[derive(Args, Clone, Copy)]
pub struct Threads {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,
}

impl Threads {
    pub fn count(self) -> usize {
        self.threads.unwrap_or_else(cores)
    }

    /// Gives rayon's global pool this many threads.
    pub fn start_pool(self) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count());
        pool.build_global().context("cannot start the threads")
    }
}

/// The `--timeout` flag.
#[derive(Args, Clone, Copy)]
pub struct Timeout {
    /// Give up on a puzzle after this long, such as 500ms or 10s [default: no limit]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
}

impl Timeout {
    /// The deadline of a puzzle that starts now.
    pub fn start(self) -> Deadline {
        self.timeout.map_or_else(Deadline::never, Deadline::after)
    }
}

/// Gives the watchdog the name of the subcommand in `matches`, and those of its flags that limit
/// the work on a puzzle and were not given.
pub fn configure_watchdog(mut command: &Command, mut matches: &ArgMatches) {
    let mut names = Vec::new();
    while let Some((name, subcommand_matches)) = matches.subcommand()
        && let Some(subcommand) = command.find_subcommand(name)
    {
        names.push(name);
        (command, matches) = (subcommand, subcommand_matches);
    }
    let is_unset = |id: &&str| {
        command.get_arguments().any(|argument| argument.get_id() == id) && !matches.contains_id(id)
    };
    let limit_flags = ["timeout", "limit"].into_iter().filter(is_unset).map(|id| format!("--{id}"));
    watchdog::set_command(names.join(" "), limit_flags.collect());
}

/// The `--seed` flag.
#[derive(Args, Clone, Copy)]
pub struct Seed {
    /// The same seed gives the same puzzles [default: a new one, shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    /// The seed given, or one from the system's randomness. That is shown, for a repeat of the run.
    pub fn or_new(self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(());
            tell(format_args!("seed: {seed}"));
            seed
        })
    }
}

/// Reads a length of time, such as `10s` or `2min`. A bare number is in seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let duration = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    let duration = duration.filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| "expected a time above zero, such as 500ms, 10s or 2min".to_owned())
}

/// The `--format` flag.
impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Format] {
        &[Format::Plain, Format::Csv, Format::Json, Format::Grid, Format::Svg]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Format::Plain => ("plain", "One line for each puzzle"),
            Format::Csv => ("csv", "CSV with a header"),
            Format::Json => ("json", "JSON Lines"),
            Format::Grid => ("grid", "As plain, but with boards drawn over several lines"),
            Format::Svg => {
                let help = format!("One SVG document, with up to {MAX_DRAWINGS} drawings");
                return Some(PossibleValue::new("svg").help(help));
            }
        };
        Some(PossibleValue::new(name).help(help))
    }
}

/// Restricts the `--format` `argument` of a command that has no board to draw.
pub fn exclude_svg(argument: Arg) -> Arg {
    let formats = Format::value_variants().iter().filter(|&&format| format != Format::Svg);
    restrict_formats(argument, formats.filter_map(Format::to_possible_value))
}

/// Restricts the `--format` `argument` of a command that prints a table. `grid` is an alias of
/// `plain` there.
pub fn restrict_to_tables(argument: Arg) -> Arg {
    let plain = PossibleValue::new("plain").alias("grid").help("Aligned columns");
    let others = [Format::Csv, Format::Json].iter().filter_map(Format::to_possible_value);
    restrict_formats(argument, [plain].into_iter().chain(others))
}

fn restrict_formats(argument: Arg, formats: impl Iterator<Item = PossibleValue>) -> Arg {
    let parser = PossibleValuesParser::new(formats);
    argument.value_parser(parser.try_map(|name| Format::from_str(&name, false)))
}
