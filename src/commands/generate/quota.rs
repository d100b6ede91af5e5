//! Making the puzzles of one request: by digging, by a search, or against a solver.

use std::time::{Duration, Instant};

use humantime::format_duration;
use indicatif::{HumanCount, ProgressBar};
use sudoku_solvers::generate::variant::VariantGenerator;
use sudoku_solvers::generate::{
    Costliest, GenerateError, Generator, Measure, Progress, Search, Target,
};
use sudoku_solvers::{CancelFlag, Deadline};

use super::sink::Sink;
use crate::common::Interrupted;
use crate::console::{Ending, tell};

/// How long a search against a solver may take by default.
const AGAINST_LIMIT: Duration = Duration::from_mins(2);

/// The time between two lines of progress where there is no terminal for a bar.
const REPORT_INTERVAL: Duration = Duration::from_secs(10);

/// A number of puzzles of one kind.
pub struct Quota<'a> {
    pub count: u64,
    pub seed: u64,
    pub timeout: Option<Duration>,
    pub stop: &'a CancelFlag,
    /// What messages call the request.
    pub name: String,
    /// The command that makes these puzzles again.
    pub origin: String,
}

impl Quota<'_> {
    /// `can_search` is whether a search could take the same request.
    pub fn dig(
        &self,
        dig: &Generator,
        can_search: bool,
        sink: &mut Sink,
    ) -> anyhow::Result<Ending> {
        let (limit, before) = (self.timeout.unwrap_or(Generator::TIME_LIMIT), sink.made);
        let mut puzzles = dig.puzzles(self.seed, self.count, || self.deadline(limit));
        while let Some(first) = puzzles.next() {
            let ready = puzzles.ready();
            match std::iter::once(first).chain(puzzles.by_ref().take(ready)).collect() {
                Ok(batch) => sink.take(batch, &[], &self.origin)?,
                Err(error) => {
                    let advice = if can_search { ", try --method search" } else { "" };
                    let work = format!("from {} grids); ask for less{advice}", puzzles.attempts());
                    return self.fall_short(error, limit, sink.made - before, &work, &sink.bar);
                }
            }
        }
        Ok(Ending::Done)
    }

    pub fn generate_variants(
        &self,
        generator: &VariantGenerator,
        sink: &mut Sink,
    ) -> anyhow::Result<Ending> {
        let limit = self.timeout.unwrap_or(VariantGenerator::TIME_LIMIT);
        for result in generator.puzzles(self.seed, self.count, || self.deadline(limit)) {
            match result {
                Ok(generated) => sink.print_variant(&generated.puzzle, &generated.solution)?,
                Err(error) => {
                    let advice = "without repeats); lower --count or --size";
                    return self.fall_short(error, limit, sink.made, advice, &sink.bar);
                }
            }
        }
        Ok(Ending::Done)
    }

    pub fn search(&self, search: &Search, sink: &mut Sink) -> anyhow::Result<Ending> {
        let (limit, before) = (self.timeout.unwrap_or(search.time_limit()), sink.made);
        let finds = search.puzzles(self.seed, self.count, || self.deadline(limit));
        let mut finds = finds.reporting(reporter(sink.bar.clone(), None));
        while let Some(found) = finds.next() {
            match found {
                Ok(made) => sink.take(vec![made], &[], &self.origin)?,
                Err(error) => {
                    let work = format!("{}); ask for less", describe(&finds.progress(), None));
                    return self.fall_short(error, limit, sink.made - before, &work, &sink.bar);
                }
            }
        }
        Ok(Ending::Done)
    }

    /// Here the time limit is an ordinary end, if there are enough puzzles by then.
    pub fn against(
        &self,
        search: &Search,
        (name, target): (&str, Target),
        rounds: u64,
        sink: &mut Sink,
    ) -> anyhow::Result<Ending> {
        let (limit, measure) = (self.timeout.unwrap_or(AGAINST_LIMIT), target.measure());
        let (count, report) = (self.count as usize, reporter(sink.bar.clone(), Some(measure)));
        let Costliest { puzzles, progress, stopped, .. } =
            search.against(target, self.seed, count, rounds, &self.deadline(limit), report);
        let (made, costs): (_, Vec<u64>) =
            puzzles.into_iter().map(|costly| (costly.made, costly.cost)).unzip();
        sink.take(made, &costs, &format!("{} --rounds {}", self.origin, progress.rounds))?;
        Interrupted::check(self.stop)?;

        let mut ended = format!("{} of {rounds} rounds", progress.rounds);
        match stopped {
            Some(GenerateError::TimedOut) => {
                ended += &format!(", when --timeout {} ran out", format_duration(limit));
            }
            Some(error) => return Err(anyhow::Error::from(error).context(name.to_owned())),
            None => {}
        }
        let say = |message| sink.bar.suspend(|| tell(message));
        if let Some(&cost) = costs.first() {
            say(format!(
                "the costliest puzzle takes {name} {}, after {ended}",
                measure.describe(cost)
            ));
        }
        if costs.len() < count {
            say(format!(
                "only {} of {count} puzzles met {} after {ended}; ask for less, or raise --rounds \
                 and --timeout",
                costs.len(),
                self.name
            ));
        }
        Ok(Ending::flawed_if(costs.len() < count))
    }

    fn deadline(&self, limit: Duration) -> Deadline {
        Deadline::after(limit).or_when(self.stop)
    }

    /// Says why there are only `made` puzzles, after so much `work`.
    fn fall_short(
        &self,
        error: GenerateError,
        limit: Duration,
        made: u64,
        work: &str,
        bar: &ProgressBar,
    ) -> anyhow::Result<Ending> {
        Interrupted::check(self.stop)?;
        if error != GenerateError::TimedOut {
            return Err(error.into());
        }
        let (Quota { name, count, .. }, limit) = (self, format_duration(limit));
        bar.suspend(|| {
            tell(format_args!(
                "timeout: no new puzzle met {name} in {limit} ({made} of {count} made, {work}, or \
                 raise --timeout"
            ));
        });
        Ok(Ending::Flawed)
    }
}

/// Shows a search's progress beside the `bar`, or now and then on a line if that is hidden.
fn reporter(bar: ProgressBar, measure: Option<Measure>) -> impl FnMut(&Progress) + Send {
    let mut last = Instant::now();
    move |progress| {
        bar.set_message(describe(progress, measure));
        if bar.is_hidden() && last.elapsed() >= REPORT_INTERVAL {
            tell(format_args!("searching: {} made, {}", bar.position(), bar.message()));
            last = Instant::now();
        }
    }
}

fn describe(progress: &Progress, measure: Option<Measure>) -> String {
    let parts = [
        Some(format!("{} puzzles seen", HumanCount(progress.puzzles))),
        progress.fewest_clues.map(|clues| format!("down to {clues} clues")),
        progress.highest_ser.map(|ser| format!("up to SER {ser}")),
        measure
            .zip(progress.highest_cost)
            .map(|(measure, cost)| format!("up to {}", measure.describe(cost))),
    ];
    parts.into_iter().flatten().collect::<Vec<String>>().join(", ")
}
