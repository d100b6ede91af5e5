//! From the page's form to a [`Plan`]. No field is a command or a path, and each has a limit.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use sudoku_solvers::formats::ReadOptions;
use sudoku_solvers::solve::registry;
use sudoku_solvers::{CancelFlag, Deadline, Shape, Tier};

use super::upload;
use crate::common::{Interrupted, Progress};
use crate::results::{Settings, Tiering, nanoseconds};
use crate::study::{self, BUILT_IN_SUITES, Plan, Source, Stream, random_board};
use crate::web::reading::Reading;
use crate::web::refusal::{Refusal, within};

pub const MOST_BOARDS: u64 = 1000;
pub const MOST_REPEATS: u64 = 25;
pub const MOST_SECONDS: f64 = 10.0;
const MOST_CLUE_COUNTS: usize = 12;

/// The limit on one count, or one batch of generated puzzles, if the form gives none.
const LONG_TIMEOUT: Duration = Duration::from_secs(60);

/// The query of a request to start a run. Its lists are separated by commas.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    solvers: String,
    /// For each tier or clue count.
    boards: String,
    repeats: String,
    /// In seconds, for every timed run. It can only shorten the limits of the suites and of
    /// scaling, where many runs never end.
    timeout: Option<f64>,
    seed: Option<String>,
    /// The studies to run besides that of the solvers.
    also: Option<String>,
    /// The built-in suites for the studies that use suites, if not all of them.
    suites: Option<String>,
    tiers: Option<String>,
    /// The clue counts of random boards, which then take the place of the corpus.
    clues: Option<String>,
    /// What to call the puzzle file that is the request's body.
    name: Option<String>,
    rating: Option<Tiering>,
    // The fields of a `Reading`, which cannot be flattened where unknown fields are denied.
    symbols: Option<String>,
    #[serde(rename = "box")]
    shape: Option<String>,
    column: Option<String>,
    ignore: Option<String>,
}

/// A form that has been checked.
pub struct CheckedForm {
    settings: Settings,
    puzzles: Puzzles,
    suites: Option<Vec<String>>,
    reading: ReadOptions,
}

enum Puzzles {
    Given(Source),
    Random { clues: Vec<usize>, boards: usize },
}

impl Form {
    pub fn check(self, upload: &[u8]) -> Result<CheckedForm, Refusal> {
        let default = Settings::default();
        let boards = whole("the number of boards", &self.boards, 1..=MOST_BOARDS)? as usize;
        let seed = self.seed.as_ref().map(|seed| whole("the seed", seed, 0..=u64::MAX));
        let seconds = self.timeout.unwrap_or(MOST_SECONDS);
        let seconds = within("the time limit in seconds", seconds, 0.001..=MOST_SECONDS)?;
        let puzzles = self.puzzles(upload, boards)?;
        let timeout = Duration::from_secs_f64(seconds);
        let chosen = [
            ("symbols", &self.symbols),
            ("box", &self.shape),
            ("puzzle_column", &self.column),
            ("ignore_field", &self.ignore),
        ];
        let chosen = chosen.map(|(name, value)| Some((name.to_owned(), value.clone()?)));
        let Form { symbols, shape, column, ignore, .. } = self;
        let reading = Reading { symbols, shape, column, ignore }.options()?;
        let solvers =
            list("solver", &self.solvers, |name| registry::find(name).map(|entry| entry.name))?;
        let studies = format!("solvers,{}", self.also.unwrap_or_default());
        let studies = list("study", &studies, study_name)?;
        let suites =
            self.suites.map(|suites| words(&suites).map(suite_name).collect()).transpose()?;
        let tiers = self.tiers.map(|tiers| list("tier", &tiers, str::parse::<Tier>)).transpose()?;
        let settings = Settings {
            studies: study::names(|name| studies.iter().any(|chosen| chosen == name)),
            seed: seed.transpose()?.unwrap_or(default.seed),
            per_tier: Some(boards),
            tiers: tiers.iter().flatten().map(Tier::to_string).collect(),
            rating: match puzzles {
                Puzzles::Given(_) => self.rating.unwrap_or(default.rating),
                Puzzles::Random { .. } => Tiering::Clues,
            },
            repeats: whole("the number of repeats", &self.repeats, 1..=MOST_REPEATS)? as u32,
            solvers: solvers.into_iter().map(str::to_owned).collect(),
            parallel_boards: boards,
            random_clues: Vec::new(),
            generate_count: boards as u64,
            timeout_ns: nanoseconds(timeout),
            long_timeout_ns: nanoseconds(self.timeout.map_or(LONG_TIMEOUT, |_| timeout)),
            per_suite: boards,
            suite_timeout_ns: nanoseconds(timeout).min(default.suite_timeout_ns),
            scaling_boards: boards.min(default.scaling_boards),
            scaling_timeout_ns: nanoseconds(timeout).min(default.scaling_timeout_ns),
            reading: chosen.into_iter().flatten().collect(),
            ..default
        };
        Ok(CheckedForm { settings, puzzles, suites, reading })
    }

    fn puzzles(&self, upload: &[u8], boards: usize) -> Result<Puzzles, Refusal> {
        let has_file = self.name.is_some() || !upload.is_empty();
        match &self.clues {
            Some(_) if has_file || self.tiers.is_some() || self.rating.is_some() => {
                Err(Refusal::bad("clue counts cannot be combined with tiers, a rating or a file"))
            }
            Some(clues) => {
                let clues = list("clue count", clues, clue_count)?;
                within("the number of clue counts", clues.len(), 1..=MOST_CLUE_COUNTS)?;
                Ok(Puzzles::Random { clues, boards })
            }
            None if has_file => Ok(Puzzles::Given(upload::source(self.name.as_deref(), upload))),
            None => Ok(Puzzles::Given(Source::corpus())),
        }
    }
}

impl CheckedForm {
    /// Makes the boards, if they are random ones.
    pub fn plan(self, progress: &dyn Progress, cancel: &CancelFlag) -> anyhow::Result<Plan> {
        let CheckedForm { mut settings, puzzles, suites, reading } = self;
        let data = match puzzles {
            Puzzles::Given(source) => source,
            Puzzles::Random { clues, boards } => {
                progress.stage("Making random boards", Some((clues.len() * boards) as u64));
                let mut lines = String::new();
                for clues in clues {
                    let mut rng = Stream::RandomBoards.generator(settings.seed, clues as u64);
                    for _ in 0..boards {
                        Interrupted::check(cancel)?;
                        let board =
                            random_board(Shape::CLASSIC, clues, &mut rng, &Deadline::never())?;
                        lines += &format!("{}\n", board.puzzle);
                        progress.advance(1);
                    }
                }
                Source::Bytes("random boards".to_owned(), Arc::from(lines.as_bytes()))
            }
        };
        if let Some(built_in) = suites {
            let first = study::first_suite(data.users_name().as_deref(), &[]);
            settings.only_suites = [vec![first], built_in].concat();
        }
        let (suites, optional_engines) = Default::default();
        Ok(Plan {
            settings,
            data,
            boards: None,
            reading,
            shard: None,
            suites,
            optional_engines,
            solve_command: None,
        })
    }
}

/// A whole number in any form that a browser's number field allows, such as `5.0` or `1e3`.
fn whole(what: &str, text: &str, range: RangeInclusive<u64>) -> Result<u64, Refusal> {
    let is_exact = |number: &f64| number.fract() == 0.0 && (0.0..=1e15).contains(number);
    let number = text.parse().ok().or_else(|| Some(text.parse().ok().filter(is_exact)? as u64));
    let (least, most) = (range.start(), range.end());
    let cause = format!("{what} must be a whole number from {least} to {most}, not {text}");
    within(what, number.ok_or_else(|| Refusal::bad(cause))?, range)
}

/// The different items of `text`, in ascending order. There must be at least one `what`.
fn list<T: Ord, E: Display>(
    what: &str,
    text: &str,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Vec<T>, Refusal> {
    let mut items = words(text).map(parse).collect::<Result<Vec<T>, E>>().map_err(Refusal::bad)?;
    items.sort_unstable();
    items.dedup();
    if items.is_empty() {
        return Err(Refusal::bad(format_args!("choose at least one {what}")));
    }
    Ok(items)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|word| !word.is_empty())
}

fn suite_name(word: &str) -> Result<String, Refusal> {
    let is_built_in = BUILT_IN_SUITES.iter().any(|&(name, _)| name == word);
    let refusal = || Refusal::bad(format_args!("there is no suite `{word}`"));
    is_built_in.then(|| word.to_owned()).ok_or_else(refusal)
}

fn study_name(word: &str) -> Result<String, String> {
    study::names(|name| name == word).pop().ok_or_else(|| format!("there is no study `{word}`"))
}

fn clue_count(word: &str) -> Result<usize, String> {
    let count = word.parse().ok().filter(|count| (0..=80).contains(count));
    count.ok_or_else(|| format!("`{word}` is not a clue count from 0 to 80"))
}
