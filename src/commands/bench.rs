//! `bench`: run the study.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser};
use clap::{Args, ValueEnum, value_parser};
use itertools::Itertools;
use serde_json::json;
use sudoku_solvers::formats::ReadOptions;
use sudoku_solvers::solve::SolveError;
use sudoku_solvers::solve::registry::{self, Family};
use sudoku_solvers::{Shape, Tier};

use super::advice::advice;
use super::entries::{by_name, engine, engines_in, suite};
use super::flags::{Threads, duration};
use super::input_flags::ReadFlags;
use super::unused::Unused;
use crate::common::Interrupted;
use crate::console::{Ending, Terminal, signals, tables, tell};
use crate::results::{Folder, Manifest, Settings, Shard, Tiering, UNFINISHED, nanoseconds};
use crate::run;
use crate::study::{self, Input, Plan, Source};

/// Run the study, and write DIR/results/ and DIR/figures/
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku-lab bench
  sudoku-lab bench --quick
  sudoku-lab bench --study suites --suite mine=puzzles.txt --only-suites mine
  sudoku-lab bench --study solvers --data sudoku-3m.csv --out kaggle
  sudoku-lab bench --study solvers --solvers dlx --engine mine='python3 engine.py'
  sudoku-lab bench --study solvers --per-tier all --shard 2/8 --resume --out shard-2")]
pub struct Bench {
    /// The folder to write in
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// The puzzles [default: data/sudoku.csv if it exists, else the built-in corpus]
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// The studies to run [default: all]
    #[arg(long, value_name = "A,B", value_parser = study_names(), value_delimiter = ',')]
    study: Vec<String>,
    /// Make every study small, for a whole report in seconds; any flag that is given still holds
    #[arg(long)]
    quick: bool,
    /// Puzzles to draw from each tier, or `all` [default: 100]
    #[arg(long, value_name = "N", value_parser = per_tier)]
    per_tier: Option<PerTier>,
    /// The tiers to draw from [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    tiers: Vec<Tier>,
    /// Timed runs of each case [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    repeats: Option<u32>,
    /// The solvers to time [default: the sequential ones, and in the parallel study the others]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    solvers: Vec<String>,
    /// Time an outside program too; may be repeated
    #[arg(long, value_name = "NAME=COMMAND", value_parser = engine)]
    engine: Vec<(String, String)>,
    /// Time each outside program that this file lists as NAME=COMMAND, one on a line. One that cannot
    /// start does not stop the others
    #[arg(long, value_name = "FILE")]
    engines: Option<PathBuf>,
    /// The engines that take variants and pencil marks, as constraint strings [default: none]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    variant_engines: Vec<String>,
    /// Time a program that solves a whole file, from standard input or `{}`; may be repeated
    #[arg(long, value_name = "NAME=COMMAND", value_parser = engine)]
    batch_engine: Vec<(String, String)>,
    /// The puzzles in each batch [default: 50000]
    #[arg(long, value_name = "N", value_parser = up_to(1_000_000))]
    batch_size: Option<usize>,
    /// Add a suite of puzzles, or replace the one of that name; may be repeated
    #[arg(long, value_name = "NAME=FILE", value_parser = suite)]
    suite: Vec<(String, String)>,
    /// The suites to run, built in or added [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only_suites: Vec<String>,
    /// Puzzles to draw from each suite, or all that it has [default: 50]
    #[arg(long, value_name = "N", value_parser = up_to(100_000))]
    per_suite: Option<usize>,
    /// The work after which a search of the ablation study gives up; a unit takes about a nanosecond
    /// [default: 50000000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    work: Option<u64>,
    /// The sizes of the scaling study's boards [default: 4,6,9,12,16,25]
    #[arg(long, value_name = "A,B", value_parser = side, value_delimiter = ',')]
    sizes: Vec<usize>,
    /// The shares of their cells that are given, in percent [default: 10,20,30,40,45,50,60,75]
    #[arg(long, value_name = "A,B", value_parser = RangedU64ValueParser::<usize>::new().range(..100), value_delimiter = ',')]
    givens: Vec<usize>,
    /// The scaling study's boards for each size and share [default: 10]
    #[arg(long, value_name = "N", value_parser = up_to(10_000))]
    scaling_boards: Option<usize>,
    /// What decides a puzzle's tier
    #[arg(long, value_enum, default_value = "ser")]
    rating: Tiering,
    /// Also time this many symmetric copies of each puzzle
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = value_parser!(u32).range(..=10_000))]
    isomorphs: u32,
    /// A file or folder of boards for the enumeration study [default: the built-in ladder]
    #[arg(long, value_name = "PATH")]
    boards: Option<PathBuf>,
    /// The rungs of the built-in ladder to count, of its 10 [default: 8]
    #[arg(long, value_name = "N", value_parser = up_to(10))]
    ladder: Option<usize>,
    /// The parallel study's boards for each tier and each clue count [default: 10]
    #[arg(long, value_name = "N", value_parser = up_to(10_000))]
    parallel_boards: Option<usize>,
    /// The clue counts of the parallel study's random boards
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_values_t = Settings::default().random_clues)]
    clues: Vec<usize>,
    /// The puzzles that each run of the generation study makes [default: 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    generate_count: Option<u64>,
    /// The seed of the sample, the order of runs and all else that is random
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
    /// The limit on each timed run [default: 10s to solve, but 400ms in a suite and 100ms in the
    /// scaling study; 10min to count or generate]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    threads: Threads,
    /// Run only part I of N, counted from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Carry on with the unfinished run in DIR, which must have the same settings
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

/// Accepts the name of each study, and lists them in `--help`.
fn study_names() -> PossibleValuesParser {
    let first_part = |name: String| study::STUDIES.iter().find(|study| study.name == name);
    let studies = study::names(|_| true).into_iter().filter_map(first_part);
    PossibleValuesParser::new(
        studies.map(|study| PossibleValue::new(study.name).help(study.summary)),
    )
}

impl ValueEnum for Tiering {
    fn value_variants<'a>() -> &'a [Tiering] {
        &[Tiering::Ser, Tiering::Column, Tiering::Clues]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Tiering::Ser => ("ser", "The Sudoku Explainer Rating, computed here"),
            Tiering::Column => ("column", "The file's own rating column, cut at the same values"),
            Tiering::Clues => {
                ("clues", "The number of clues; sizes other than 9×9 use this in place of SER")
            }
        };
        Some(PossibleValue::new(name).help(help))
    }
}

/// A number of puzzles, or all of them.
#[derive(Clone, Copy)]
struct PerTier(Option<usize>);

fn per_tier(text: &str) -> Result<PerTier, &'static str> {
    match text.parse() {
        Ok(count @ 1..) => Ok(PerTier(Some(count))),
        _ if text == "all" => Ok(PerTier(None)),
        _ => Err("expected a number from 1, or `all`"),
    }
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

fn side(text: &str) -> anyhow::Result<usize> {
    Ok(Shape::with_side(text.parse()?)?.side())
}

/// The `given` numbers in ascending order, each once, or the `default` if there are none.
fn ascending(given: &[usize], default: &[usize]) -> Vec<usize> {
    let numbers = if given.is_empty() { default } else { given };
    BTreeSet::from_iter(numbers).into_iter().copied().collect()
}

fn solve_command(solver: &str, threads: usize) -> anyhow::Result<String> {
    let (program, threads) = (std::env::current_exe()?, threads.to_string());
    let program = program.to_string_lossy();
    Ok(shlex::try_join([&program, "solve", "--solver", solver, "--threads", &threads])?)
}

impl Bench {
    pub fn unused_flags(&self) -> Vec<Unused> {
        const DATA: &[&str] = &[
            "data",
            "per-tier",
            "tiers",
            "rating",
            "puzzle-column",
            "solution-column",
            "rating-column",
        ];
        let Ok(settings) = self.settings(&[]) else { return Vec::new() };
        let lacks = |input| !study::uses(&settings, input);
        let is_parallel = |name: &String| {
            registry::find(name).is_ok_and(|entry| entry.family == Family::Parallel)
        };
        let times_named = !lacks(Input::Solvers)
            || !lacks(Input::ParallelSolvers) && self.solvers.iter().any(is_parallel);
        let reads_no_file = lacks(Input::Data) && (lacks(Input::Boards) || self.boards.is_none());
        Unused::among([
            (lacks(Input::Data), Unused::new(DATA, "no chosen study samples puzzles")),
            (
                reads_no_file,
                Unused::new(
                    &["symbols", "box", "ignore-field", "input-format", "variant"],
                    "no chosen study reads a file",
                ),
            ),
            (!times_named, Unused::new(&["solvers"], "no chosen study can be narrowed to those")),
            (
                lacks(Input::Boards),
                Unused::new(&["boards", "ladder"], "the enumeration study is left out"),
            ),
            (
                !lacks(Input::Boards) && self.boards.is_some(),
                Unused::new(&["ladder"], "--boards takes the ladder's place"),
            ),
            (
                lacks(Input::Suites),
                Unused::new(
                    &["suite", "only-suites", "per-suite", "variant-engines"],
                    "no chosen study uses the suites",
                ),
            ),
            (lacks(Input::Work), Unused::new(&["work"], "the ablation study is left out")),
            (
                lacks(Input::Sizes),
                Unused::new(
                    &["sizes", "givens", "scaling-boards"],
                    "the scaling study is left out",
                ),
            ),
            (
                self.batch_engine.is_empty(),
                Unused::new(&["batch-size"], "there is no --batch-engine"),
            ),
            (
                lacks(Input::ParallelSolvers),
                Unused::new(&["parallel-boards", "clues"], "the parallel study is left out"),
            ),
            (
                lacks(Input::GenerateCount),
                Unused::new(&["generate-count"], "the generation study is left out"),
            ),
        ])
    }

    pub fn run(self) -> anyhow::Result<Ending> {
        self.threads.start_pool()?;
        let listed = self.engines.as_deref().map(engines_in).transpose()?.unwrap_or_default();
        let settings = self.settings(&listed)?;
        for name in &settings.variant_engines {
            anyhow::ensure!(
                settings.engines.contains_key(name),
                "--variant-engines names `{name}`, which is not in --engine or --engines"
            );
        }
        let plan = Plan {
            settings,
            optional_engines: listed.into_iter().map(|(name, _)| name).collect(),
            data: Source::choose(self.data),
            boards: self.boards,
            reading: self.reading.options(),
            shard: self.shard,
            suites: self
                .suite
                .into_iter()
                .map(|(name, file)| (name, Source::File(file.into())))
                .collect(),
            solve_command: Some(solve_command),
        };
        let cancel = signals::on_signal()?;
        let report = run::bench(plan, &self.out, self.resume, &Terminal::new(advice), &cancel);
        let staging = Folder(self.out.join(UNFINISHED));
        if report.as_ref().is_err_and(|error| error.is::<Interrupted>() || error.is::<SolveError>())
            && Manifest::load(&staging)
                .is_ok_and(|staged| staged.is_some_and(|run| !run.is_starting))
        {
            tell(format_args!(
                "The measurements so far are in {}; --resume carries on from them",
                staging.0.display()
            ));
        }
        let report = report?;
        tables::print_summary(&report, &self.out)?;
        Ok(Ending::flawed_if(report.is_flawed()))
    }

    /// `listed` are the engines of the file.
    fn settings(&self, listed: &[(String, String)]) -> anyhow::Result<Settings> {
        let default = if self.quick { Settings::quick() } else { Settings::default() };
        by_name("suites", &self.suite)?;
        let tiers = Tier::ALL.into_iter().filter(|tier| self.tiers.contains(tier));
        let timeout = self.timeout.map(nanoseconds);
        let settings = Settings {
            studies: study::names(|name| {
                self.study.is_empty() || self.study.iter().any(|chosen| chosen == name)
            }),
            seed: self.seed,
            per_tier: self.per_tier.map_or(default.per_tier, |chosen| chosen.0),
            tiers: tiers.map(|tier| tier.to_string()).collect(),
            rating: self.rating,
            repeats: self.repeats.unwrap_or(default.repeats),
            solvers: self.solvers.clone(),
            parallel_solvers: Vec::new(),
            engines: by_name("engines", &[&self.engine, listed].concat())?,
            variant_engines: self.variant_engines.iter().cloned().sorted().dedup().collect(),
            isomorphs: self.isomorphs,
            threads: Settings::thread_ladder(self.threads.count()),
            parallel_boards: self.parallel_boards.unwrap_or(default.parallel_boards),
            random_clues: ascending(&self.clues, &[]),
            generate_count: self.generate_count.unwrap_or(default.generate_count),
            timeout_ns: timeout.unwrap_or(default.timeout_ns),
            long_timeout_ns: timeout.unwrap_or(default.long_timeout_ns),
            reading: reading_flags(&self.reading.options()),
            ladder: self.ladder.or(default.ladder),
            per_suite: self.per_suite.unwrap_or(default.per_suite),
            only_suites: self
                .only_suites
                .iter()
                .map(|name| name.to_lowercase())
                .sorted()
                .dedup()
                .collect(),
            suite_timeout_ns: timeout.unwrap_or(default.suite_timeout_ns),
            work: self.work.unwrap_or(default.work),
            sizes: ascending(&self.sizes, &default.sizes),
            givens: ascending(&self.givens, &default.givens),
            scaling_boards: self.scaling_boards.unwrap_or(default.scaling_boards),
            scaling_timeout_ns: timeout.unwrap_or(default.scaling_timeout_ns),
            batch_engines: by_name("batch engines", &self.batch_engine)?,
            batch_size: self.batch_size.unwrap_or(default.batch_size),
        };
        anyhow::ensure!(
            (settings.engines.is_empty() || study::uses(&settings, Input::Solvers))
                && (settings.isomorphs == 0 || settings.has("solvers")),
            "--engine and --isomorphs belong to the solver study, which --study leaves out"
        );
        Ok(settings)
    }
}

/// The reading flags that were given, by name.
fn reading_flags(options: &ReadOptions) -> BTreeMap<String, String> {
    let ReadOptions { ignored_fields, global_rules, .. } = options;
    let flags = [
        ("symbols", options.symbols.as_ref().map(ToString::to_string)),
        ("box", options.shape.map(Shape::box_size)),
        ("puzzle_column", options.puzzle_column.clone()),
        ("solution_column", options.solution_column.clone()),
        ("rating_column", options.rating_column.clone()),
        ("ignore_field", (!ignored_fields.is_empty()).then(|| json!(ignored_fields).to_string())),
        ("input_format", options.format.map(|format| format.to_string())),
        ("variant", (!global_rules.is_empty()).then(|| global_rules.iter().join(","))),
    ];
    flags.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}
