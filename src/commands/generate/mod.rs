//! `generate`: make puzzles that have exactly one solution.

mod opponent;
mod quota;
mod sink;
mod wanted;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use sudoku_solvers::formats::ReadOptions;
use sudoku_solvers::generate::variant::{Variant, VariantGenerator};
use sudoku_solvers::generate::{Generator, LARGEST_MINIMAL_SIDE, Method, Request, Search};
use sudoku_solvers::rate::{Family, Ser};
use sudoku_solvers::variant::ConstraintError;
use sudoku_solvers::{Grid, Shape};

use self::opponent::Opponent;
use self::quota::Quota;
use self::sink::Sink;
use self::wanted::{Wanted, ratings};
use super::flags::{Seed, Threads, duration};
use super::unused::Unused;
use crate::bank::Bank;
use crate::common::{Bounds, Interrupted};
use crate::console::{Ending, Format, MAX_DRAWINGS, input, signals, tell};

/// The arguments that do not apply to a variant.
const CLASSIC_ARGUMENTS: [&str; 14] = [
    "per_tier",
    "bands",
    "tier",
    "ser",
    "technique",
    "clues",
    "minimal",
    "method",
    "template",
    "symbols",
    "from",
    "against",
    "rounds",
    "db",
];

/// Make puzzles that have exactly one solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku-lab generate --tier medium --symmetry 180 --format grid
  sudoku-lab generate --count 1000 --ser 7..8 --seed 1 --format csv
  sudoku-lab generate --technique x-wing --count 5
  sudoku-lab generate --size 16 --count 10 --db bank.db
  sudoku-lab generate --variant killer --count 10 --format csv
  sudoku-lab generate --per-tier 100 --format csv
  sudoku-lab generate --clues 17 --count 10
  sudoku-lab generate --against dlx --count 5 --format csv")]
pub struct Generate {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Make this many of each tier, or of each of the --bands
    #[arg(long, value_name = "N", conflicts_with = "count")]
    per_tier: Option<u64>,
    /// Ranges of SER to fill in place of the tiers, such as ..2,7..8,9.5..
    #[arg(long, value_name = "LO..HI", value_delimiter = ',')]
    #[arg(requires = "per_tier", conflicts_with_all = ["tier", "ser", "count"])]
    bands: Vec<Bounds<Ser>>,
    #[command(flatten)]
    wanted: Wanted,
    /// Make variant puzzles, such as killer or anti-knight,thermo
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Variant::NAMES).try_map(|name| name.parse::<Variant>()))]
    #[arg(conflicts_with_all = CLASSIC_ARGUMENTS)]
    variant: Vec<Variant>,
    /// Start from the puzzles in this file; implies --method search
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Search for the puzzles that cost this solver the most work; an engine is NAME=COMMAND
    #[arg(long, value_name = "NAME")]
    against: Option<Opponent>,
    /// The length of that search
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..))]
    rounds: u64,
    #[command(flatten)]
    seed: Seed,
    /// Give up after waiting this long for the next puzzle, or stop --against after this long
    /// [default: 30s to dig, 5min to search, 30min from SER 10.5 up, 2min with --against or --variant]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
    /// Also keep the puzzles in this bank, which is created if need be
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// How to print the puzzles; csv and json add the solution, the SER and the tier
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    threads: Threads,
}

/// How the puzzles of one request are made.
enum Plan {
    Dig(Generator),
    Search(Search),
}

impl Generate {
    pub fn unused_flags(&self) -> Vec<Unused> {
        Unused::among([
            (
                self.wanted.clues.is_none(),
                Unused::new(&["minimal"], "it applies only with --clues"),
            ),
            (self.against.is_none(), Unused::new(&["rounds"], "it applies only with --against")),
        ])
    }

    pub fn run(self) -> anyhow::Result<Ending> {
        ensure!(
            self.format != Format::Svg || self.count <= MAX_DRAWINGS as u64,
            "--format svg has a limit of {MAX_DRAWINGS} drawings, but --count is {}",
            self.count
        );
        if !self.variant.is_empty() {
            return self.generate_variants();
        }
        let request = self.wanted.request(self.db.is_some() || self.format.has_columns())?;
        let requests = self.split(&request)?;
        self.threads.start_pool()?;
        let starts = self.starts().context("cannot read the puzzles to start from")?;
        let plans = requests.iter().map(|request| self.plan(request, &starts));
        let plans = plans.collect::<anyhow::Result<Vec<Plan>>>()?;
        let solver = self.against.as_ref().map(Opponent::start).transpose()?;
        let target = match (&self.against, &solver) {
            (Some(opponent), Some(solver)) => Some((&*opponent.name, opponent.target(&**solver)?)),
            _ => None,
        };
        let bank = self.db.as_deref().map(Bank::open_or_create).transpose()?;
        let (stop, seed) = (signals::on_signal()?, self.seed.or_new());
        let Request { shape, clues, .. } = request;
        if shape.side() > LARGEST_MINIMAL_SIDE && clues.is_none() {
            tell(format_args!("note: {shape} puzzles have one solution, but may not be minimal"));
        }

        if let Some(technique @ (Family::Jellyfish | Family::HiddenQuad)) = request.technique {
            tell(format_args!("note: {technique} is seldom the hardest step, so expect a wait"));
        }

        let count = self.per_tier.unwrap_or(self.count);
        let symbols = self.wanted.symbols.clone().unwrap_or_default();
        let printer = sink::printer(self.format, symbols, shape, target.is_some());
        let mut sink = Sink::start(printer, bank, count.saturating_mul(plans.len() as u64))?;
        let ending =
            requests.iter().zip(&plans).try_fold(Ending::Done, |worst, (request, plan)| {
                let (name, origin) = (self.name(request), self.command_line(request, plan, seed));
                let quota = Quota { count, seed, timeout: self.timeout, stop: &stop, name, origin };
                let ending = match (plan, target) {
                    (Plan::Dig(dig), _) => {
                        // A search does not steer towards a technique, so it would be no quicker.
                        let can_search =
                            request.technique.is_none() && Search::new(request).is_ok();
                        quota.dig(dig, can_search, &mut sink)
                    }
                    (Plan::Search(search), None) => quota.search(search, &mut sink),
                    (Plan::Search(search), Some(target)) => {
                        quota.against(search, target, self.rounds, &mut sink)
                    }
                };
                ending.map(|ending| ending.max(worst))
            });
        sink.finish()?;

        if let Some(path) = &self.db {
            let (new, known) = (sink.new, sink.made - sink.new);
            tell(format_args!("{}: {new} added, {known} already there", path.display()));
        }
        Interrupted::check(&stop)?;
        ending
    }

    fn generate_variants(&self) -> anyhow::Result<Ending> {
        let shape = self
            .wanted
            .shape(|side| Ok(Shape::for_variant(side).ok_or(ConstraintError::Side(side))?))?;
        let shape = shape.unwrap_or(Shape::CLASSIC);
        let generator = VariantGenerator::new(&self.variant, shape, self.wanted.symmetry)?;
        self.threads.start_pool()?;
        let (stop, seed) = (&signals::on_signal()?, self.seed.or_new());
        let (name, origin) = ("the request".to_owned(), String::new());
        let quota = Quota { count: self.count, seed, timeout: self.timeout, stop, name, origin };
        let printer = sink::printer(self.format, Default::default(), shape, false);
        let mut sink = Sink::start(printer, None, self.count)?;
        let status = quota.generate_variants(&generator, &mut sink);
        sink.finish()?;
        status
    }

    /// A request for each quota.
    fn split(&self, request: &Request) -> anyhow::Result<Vec<Request>> {
        if self.bands.is_empty() {
            return Ok(if self.per_tier.is_some() {
                request.per_tier()?
            } else {
                vec![request.clone()]
            });
        }
        let mut bands: Vec<_> = self.bands.iter().copied().map(ratings).collect();
        bands.sort_by_key(|band| *band.start());
        for [lower, upper] in bands.array_windows() {
            ensure!(lower.end() < upper.start(), "two of the --bands hold SER {}", upper.start());
        }
        Ok(bands.into_iter().map(|band| Request { ser: Some(band), ..request.clone() }).collect())
    }

    fn starts(&self) -> anyhow::Result<Vec<Grid>> {
        let options = ReadOptions { symbols: self.wanted.symbols.clone(), ..Default::default() };
        let records = self.from.iter().flat_map(|file| input::records(file, &options));
        records.map(|record| Ok(record?.puzzle.require_classic()?.clone())).collect()
    }

    fn plan(&self, request: &Request, starts: &[Grid]) -> anyhow::Result<Plan> {
        let must_search = self.from.is_some() || self.against.is_some();
        let searches = match self.wanted.method {
            None => must_search || Search::is_needed(request),
            Some(method) => method == Method::Search,
        };
        ensure!(searches || !must_search, "--from and --against belong to --method search");
        Ok(match searches {
            true => Plan::Search(Search::new(request)?.starting_from(starts)?),
            false => Plan::Dig(Generator::new(request)?),
        })
    }

    fn name(&self, request: &Request) -> String {
        match (self.per_tier, request.tier, &request.ser) {
            (Some(_), Some(tier), _) => format!("the request for {tier} puzzles"),
            (Some(_), _, Some(band)) => format!("the request for the band from {}", band.start()),
            _ => request.technique.map_or("the request".to_owned(), |technique| {
                format!("the request for {technique}")
            }),
        }
    }

    /// The command that makes these puzzles again, given a count.
    fn command_line(&self, request: &Request, plan: &Plan, seed: u64) -> String {
        let method = if let Plan::Search(_) = plan { Method::Search } else { request.method };
        let quoted = |text: String| shlex::try_quote(&text).ok().map(String::from);
        let flags = [
            ("--method", Some(method.to_string())),
            ("--template", request.template.as_ref().map(Grid::to_string)),
            ("--from", self.from.as_ref().and_then(|file| quoted(file.display().to_string()))),
            ("--against", self.against.as_ref().and_then(|opponent| quoted(opponent.text()))),
            ("--box", Some(request.shape.box_size())),
            ("--symmetry", Some(request.symmetry.to_string())),
            ("--tier", request.tier.map(|tier| tier.to_string())),
            ("--ser", request.ser.as_ref().map(|ser| format!("{}..{}", ser.start(), ser.end()))),
            ("--technique", request.technique.map(|technique| technique.to_string())),
            ("--clues", request.clues.map(|clues| clues.to_string())),
            ("--seed", Some(seed.to_string())),
        ];
        let flags =
            flags.into_iter().filter_map(|(flag, value)| Some(format!(" {flag} {}", value?)));
        let minimal = if request.minimal_with_clues { " --minimal" } else { "" };
        format!("generate{}{minimal}", flags.collect::<String>())
    }
}
