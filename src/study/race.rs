//! A study's cases and contestants, and the measuring that every study gets from them.

use itertools::Itertools;

use super::context::Context;
use super::failures::Failures;
use super::journal::Journal;
use super::sample::Sample;
use super::streams::Stream;
use super::timing::{Contestant, Recorder, Rounds, Schedule, Stopwatch, Task};
use crate::common::units::counted;
use crate::results::{Case, Layout, Measurement, Table, Writer};

/// The rounds go over this many cases at a time, so that any number of them fits in memory.
const BLOCK: usize = 1000;

type Tasks<Work> = Box<dyn Iterator<Item = anyhow::Result<Task<Work>>>>;
type ReadTasks<Work> = Box<dyn Fn(&Context) -> anyhow::Result<Tasks<Work>>>;
type Draw = Box<dyn Fn(&Context, &Sample) -> anyhow::Result<()>>;

/// Contestants of type `T`, on cases that each hold some `Work`, such as a puzzle to solve.
pub struct Race<Work, T> {
    contestants: Vec<T>,
    tasks: ReadTasks<Work>,
    draw: Draw,
    relate: fn(&mut [Measurement]),
}

impl<Work: 'static, T: Contestant<Work>> Race<Work, T> {
    /// `tasks` must give the same cases in the same order each time that it is called.
    pub fn new<I: IntoIterator<Item = anyhow::Result<Task<Work>>, IntoIter: 'static>>(
        contestants: Vec<T>,
        tasks: impl Fn(&Context) -> anyhow::Result<I> + 'static,
    ) -> Box<Self> {
        let tasks: ReadTasks<Work> = Box::new(move |run| Ok(Box::new(tasks(run)?.into_iter())));
        Box::new(Race { contestants, tasks, draw: Box::new(|_, _| Ok(())), relate: |_| () })
    }

    /// This race, with a step that saves its cases once the sample is drawn.
    pub fn drawn_by(
        self,
        draw: impl Fn(&Context, &Sample) -> anyhow::Result<()> + 'static,
    ) -> Box<Self> {
        Box::new(Race { draw: Box::new(draw), ..self })
    }

    /// This race, with a step that adds to the timings of all the contestants on one case.
    pub fn related_by(self, relate: fn(&mut [Measurement])) -> Box<Self> {
        Box::new(Race { relate, ..self })
    }
}

/// Sets each of the `timings` on one case against the first, which is the baseline's.
pub fn against_first(timings: &mut [Measurement]) {
    if let Some(baseline) = timings.first().cloned() {
        timings.iter_mut().for_each(|timing| timing.set_against(&baseline));
    }
}

/// A [`Race`], whatever its types.
pub trait Measure {
    fn draw(&self, context: &Context, sample: &Sample) -> anyhow::Result<()>;

    /// Makes every run that the journal lacks, and writes the study's measured files.
    fn measure(
        &self,
        context: &Context,
        layout: &Layout,
        schedule: Schedule,
    ) -> anyhow::Result<Failures>;
}

impl<Work, T: Contestant<Work>> Measure for Race<Work, T> {
    fn draw(&self, context: &Context, sample: &Sample) -> anyhow::Result<()> {
        (self.draw)(context, sample)
    }

    fn measure(
        &self,
        context: &Context,
        layout: &Layout,
        schedule: Schedule,
    ) -> anyhow::Result<Failures> {
        let (settings, name) = (context.settings, layout.name);
        let own_tasks = || {
            let is_own = |position: u64| layout.cases_are_dealt || context.shard.holds(position);
            let all = (0..).zip((self.tasks)(context)?);
            anyhow::Ok(all.filter(move |(position, _)| is_own(*position)).map(|(_, task)| task))
        };
        let steps =
            (own_tasks()?.count() * self.contestants.len()) as u64 * u64::from(settings.repeats);
        let at_most = if schedule.budget.is_some() { "up to " } else { "" };
        let runs = counted(steps as f64, "timed run");
        context.progress.stage(&format!("The {name} study: {at_most}{runs}"), Some(steps));

        let stopwatch = Stopwatch::new(schedule.limit, context.cancel);
        let order = Stream::Order.generator(settings.seed, 0);
        let mut rounds =
            Rounds::new(&self.contestants, stopwatch, schedule, settings.repeats, order);
        let mut log = Log::open(context, layout, schedule)?;
        for block in &own_tasks()?.chunks(BLOCK) {
            let block: Vec<Task<Work>> = block.try_collect()?;
            for (task, mut timings) in block.iter().zip(rounds.measure(&block, &mut log)?) {
                (self.relate)(&mut timings);
                timings.iter().try_for_each(|timing| log.add_timing(&task.case, timing))?;
            }
        }
        let doubts = rounds.doubts().into_iter().map(|doubt| format!("{doubt} (the {name} study)"));
        Ok(Failures { doubts: doubts.collect(), ..log.finish()? })
    }
}

/// A file, and the test of whether a measurement belongs in it.
type Sink = (Writer, fn(&Measurement) -> bool);

/// Writes a study's runs and timings, and counts them.
struct Log<'a> {
    context: &'a Context<'a>,
    expects_timeouts: bool,
    journal: Journal<'a>,
    /// The other files of runs, which a resume writes again from the journal.
    runs: Vec<Sink>,
    timings: Vec<Sink>,
    failures: Failures,
}

impl<'a> Log<'a> {
    fn open(context: &'a Context, layout: &Layout, schedule: Schedule) -> anyhow::Result<Log<'a>> {
        let create = |table: &Table| table.create(context.output);
        let (mut runs, mut timings) = (Vec::new(), Vec::<Sink>::new());
        timings.push((create(&layout.timings)?, |_| true));
        for extract in layout.extracts {
            runs.push((create(&extract.runs)?, extract.is_filled));
            timings.push((create(&extract.timings)?, extract.is_filled));
        }
        let (journal, failures) =
            (Journal::open(context.output, &layout.runs)?, Failures::default());
        Ok(Log {
            context,
            expects_timeouts: schedule.expects_timeouts,
            journal,
            runs,
            timings,
            failures,
        })
    }

    fn add_run(&mut self, case: &Case, run: &Measurement) -> anyhow::Result<()> {
        self.failures.count(run, self.expects_timeouts);
        self.context.progress.advance(1);
        write(&mut self.runs, case, run)
    }

    fn add_timing(&mut self, case: &Case, timing: &Measurement) -> anyhow::Result<()> {
        self.failures.timings += 1;
        write(&mut self.timings, case, timing)
    }

    fn finish(self) -> anyhow::Result<Failures> {
        self.runs.into_iter().chain(self.timings).try_for_each(|(file, _)| file.finish())?;
        self.journal.finish().map(|()| self.failures)
    }
}

fn write(sinks: &mut [Sink], case: &Case, measured: &Measurement) -> anyhow::Result<()> {
    let mut sinks = sinks.iter_mut().filter(|(_, takes)| takes(measured));
    sinks.try_for_each(|(file, _)| file.write((case, measured)))
}

impl Recorder for Log<'_> {
    fn replay(&mut self, case: &Case, slot: &Measurement) -> anyhow::Result<Option<Measurement>> {
        let run = self.journal.replay(case, slot)?;
        run.iter().try_for_each(|run| self.add_run(case, run))?;
        Ok(run)
    }

    fn record(&mut self, case: &Case, run: &Measurement) -> anyhow::Result<()> {
        self.journal.append(case, run)?;
        self.add_run(case, run)
    }

    fn skip(&mut self) {
        self.context.progress.advance(1);
    }
}
