//! The order of measuring, which every study and the page share.

use std::collections::HashMap;

use itertools::Itertools;
use rand::seq::SliceRandom;
use sudoku_solvers::random::Generator;

use super::audit::Audit;
use super::contestant::{Contestant, Task};
use super::load::Load;
use super::schedule::Schedule;
use super::stopwatch::Stopwatch;
use crate::common::Interrupted;
use crate::results::{Case, Measurement, Status, Whole};

/// The cases that one contestant does before the next has its turn.
const TURN: usize = 20;

/// In a study that expects time-outs, a contestant is spared the rest of a group once its time-outs
/// there are this many more than twice its other runs. If it could solve half of the group, that
/// would happen less than once in a thousand runs. Fewer cases would be too few for the test of a
/// pair, and so would leave it sharing a rank with a solver that solves nearly all.
const HOPELESS_AFTER: usize = 16;

/// Where the runs are kept.
pub trait Recorder {
    /// The run of an earlier attempt, if that got as far as the contestant and the round of `slot`.
    fn replay(&mut self, _case: &Case, _slot: &Measurement) -> anyhow::Result<Option<Measurement>> {
        Ok(None)
    }

    fn record(&mut self, _case: &Case, _run: &Measurement) -> anyhow::Result<()> {
        Ok(())
    }

    /// Notes a slot in which nothing is run.
    fn skip(&mut self) {}
}

/// Keeps nothing.
pub struct Unrecorded;

impl Recorder for Unrecorded {}

/// Times every contestant on every case, one at a time, in whole rounds.
///
/// A round shuffles the cases and deals them into short turns, and the contestants take each turn
/// in a new order. They therefore meet the same cases at nearly the same speed of the machine. A
/// case comes back only in the next round, because the same case several times in a row would
/// train the branch predictor and flatter the fast contestants.
pub struct Rounds<'a, T> {
    entrants: Vec<Entrant<'a, T>>,
    stopwatch: Stopwatch<'a>,
    schedule: Schedule,
    repeats: u32,
    rng: Generator,
    load: Load,
}

/// A contestant, with what the rounds have learned of it.
struct Entrant<'a, T> {
    contestant: &'a T,
    is_warm: bool,
    audit: Audit,
    /// For each group, how many of its runs there timed out, and how many did not.
    tallies: HashMap<String, (usize, usize)>,
    /// Whether it has been given a case that it does not take.
    has_declined: bool,
}

impl<T> Entrant<'_, T> {
    fn is_hopeless(&self, case: &Case) -> bool {
        let (timeouts, others) = self.tallies.get(&case.group_name()).copied().unwrap_or_default();
        timeouts >= HOPELESS_AFTER + 2 * others
    }

    fn note(&mut self, case: &Case, run: &Measurement) {
        let (timeouts, others) = self.tallies.entry(case.group_name()).or_default();
        *(if run.status == Status::Timeout { timeouts } else { others }) += 1;
    }
}

impl<'a, T> Rounds<'a, T> {
    /// Rounds whose orders come from `rng`.
    pub fn new(
        contestants: &'a [T],
        stopwatch: Stopwatch<'a>,
        schedule: Schedule,
        repeats: u32,
        rng: Generator,
    ) -> Self {
        let enter = |contestant| Entrant {
            contestant,
            is_warm: false,
            audit: Audit::default(),
            tallies: HashMap::new(),
            has_declined: false,
        };
        let entrants = contestants.iter().map(enter).collect();
        Rounds { entrants, stopwatch, schedule, repeats, rng, load: Load::default() }
    }

    /// Gives, for each of the `tasks`, the timing of each contestant that was run on it.
    pub fn measure<Work>(
        &mut self,
        tasks: &[Task<Work>],
        recorder: &mut impl Recorder,
    ) -> anyhow::Result<Vec<Vec<Measurement>>>
    where
        T: Contestant<Work>,
    {
        // The runs of each contestant on each task.
        let mut runs = vec![vec![Vec::new(); tasks.len()]; self.entrants.len()];
        let (mut entrants, mut places) =
            ((0..self.entrants.len()).collect_vec(), (0..tasks.len()).collect_vec());
        for round in 1..=self.repeats as usize {
            for entrant in
                self.entrants.iter_mut().filter(|entrant| entrant.contestant.is_restarted())
            {
                entrant.is_warm = false;
            }
            places.shuffle(&mut self.rng);
            for turn in places.chunks_mut(TURN) {
                entrants.shuffle(&mut self.rng);
                for &entrant in &entrants {
                    turn.shuffle(&mut self.rng);
                    self.take_turn(entrant, round, turn, tasks, &mut runs[entrant], recorder)?;
                }
            }
        }
        for (Entrant { audit, .. }, runs) in self.entrants.iter_mut().zip(&mut runs) {
            runs.iter().for_each(|case| audit.add(case));
            runs.iter_mut().flatten().for_each(|run| audit.correct(run));
        }
        let timing = |runs: &[Measurement]| {
            Some(Measurement {
                limit_ns: Some(self.schedule.limit.into()),
                ..Measurement::of_repeats(runs)?
            })
        };
        Ok((0..tasks.len())
            .map(|place| runs.iter().filter_map(|own| timing(&own[place])).collect())
            .collect())
    }

    /// A warning for each engine whose times were set aside, for each contestant that took none of
    /// the cases, and one if the machine was busy.
    pub fn doubts<Work>(&self) -> Vec<String>
    where
        T: Contestant<Work>,
    {
        let doubts = self.entrants.iter().flat_map(|Entrant { contestant, audit, .. }| {
            audit.doubts().map(|doubt| format!("{} {doubt}", contestant.name()))
        });
        let idle = self
            .entrants
            .iter()
            .filter(|entrant| entrant.has_declined && entrant.tallies.is_empty());
        let idle = idle.map(|Entrant { contestant, .. }| {
            format!("{} was not run, because it takes none of these puzzles", contestant.name())
        });
        doubts.chain(idle).unique().chain(self.load.warning()).collect()
    }

    /// Adds to the `runs` of one entrant on those of the `tasks` whose places are in the `turn`.
    fn take_turn<Work>(
        &mut self,
        entrant: usize,
        round: usize,
        turn: &[usize],
        tasks: &[Task<Work>],
        runs: &mut [Vec<Measurement>],
        recorder: &mut impl Recorder,
    ) -> anyhow::Result<()>
    where
        T: Contestant<Work>,
    {
        let Rounds { entrants, stopwatch, schedule, load, .. } = self;
        let entrant = &mut entrants[entrant];
        let contestant = entrant.contestant;
        let (solver, threads) = (contestant.name().into(), contestant.threads());
        let slot = Measurement { solver, threads, repeat: round, ..Measurement::default() };
        let mut reference_ns = None;
        for &place in turn {
            let Task { case, work, measures_memory } = &tasks[place];
            let is_spared = schedule.is_met_by(&runs[place])
                || schedule.expects_timeouts && entrant.is_hopeless(case);
            let declines = contestant.skips_group(&case.group) || !contestant.takes(work);
            entrant.has_declined |= declines;
            if is_spared || declines {
                recorder.skip();
                continue;
            }
            let run = if let Some(run) = recorder.replay(case, &slot)? {
                run
            } else {
                if !std::mem::replace(&mut entrant.is_warm, true) {
                    contestant.warm_up(tasks, stopwatch)?;
                }
                if reference_ns.is_none() {
                    reference_ns = Some(stopwatch.time_reference(!contestant.is_cpu_bound())?);
                }
                let timed = || contestant.run(work, round, stopwatch);
                let run = if contestant.is_cpu_bound() {
                    load.watch(stopwatch.clock, timed)
                } else {
                    timed()
                };
                let mut run = Measurement { reference_ns, ..run?.in_slot(&slot) };
                if *measures_memory && round == 1 {
                    run.peak_bytes = contestant.peak_bytes(work, schedule.limit)?.map(Whole::from);
                }
                // A run that Ctrl-C cut short looks like a time-out, and must not be kept as one.
                Interrupted::check(stopwatch.cancel)?;
                recorder.record(case, &run)?;
                run
            };
            entrant.note(case, &run);
            runs[place].push(run);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::time::Duration;

    use sudoku_solvers::CancelFlag;
    use sudoku_solvers::random::seeded;

    use super::super::stopwatch::Clock;
    use super::*;
    const LIMIT: Duration = Duration::from_secs(2);

    /// A contestant that is its own clock: a case is the milliseconds that it takes.
    #[derive(Default)]
    struct Fake(Mutex<Vec<u64>>);

    impl Clock for Fake {
        fn now(&self) -> Duration {
            Duration::from_millis(self.0.lock().unwrap().iter().sum())
        }

        /// Another program has the core for half of each case that takes over 100 ms.
        fn cpu(&self) -> Duration {
            let own = |&time: &u64| if time > 100 { time / 2 } else { time };
            Duration::from_millis(self.0.lock().unwrap().iter().map(own).sum())
        }
    }

    impl Contestant<u64> for Fake {
        fn name(&self) -> &str {
            "fake"
        }

        fn run(&self, case: &u64, _: usize, stopwatch: &Stopwatch) -> anyhow::Result<Measurement> {
            Ok(stopwatch.time(|_| self.0.lock().unwrap().push(*case)).1)
        }
    }

    /// Five rounds with a limit of 2 s: the cases in the order seen, each one's timing, and the
    /// warnings.
    fn measure(schedule: Schedule, cases: &[u64]) -> (Vec<u64>, Vec<Measurement>, Vec<String>) {
        let (fakes, cancel) = ([Fake::default()], CancelFlag::default());
        let stopwatch = Stopwatch { clock: &fakes[0], limit: LIMIT, cancel: &cancel };
        let mut rounds = Rounds::new(&fakes, stopwatch, schedule, 5, seeded(1, 0));
        let tasks = Vec::from_iter(cases.iter().map(|&case| Task::new(Case::default(), case)));
        let timings = rounds.measure(&tasks, &mut Unrecorded).unwrap().concat();
        (fakes[0].0.lock().unwrap().clone(), timings, rounds.doubts())
    }

    #[test]
    fn long_runs_and_time_outs_need_not_be_repeated() {
        let (_, timings, _) = measure(Schedule::while_quick(LIMIT), &[1, 150, 1000, 2001]);
        assert!(timings.iter().map(|timing| timing.repeats).eq([5, 3, 1, 1]));
    }

    #[test]
    fn many_time_outs_spare_a_contestant_the_rest_of_a_group() {
        let tried = |schedule, cases: &[u64]| measure(schedule, cases).1.len();
        assert_eq!(tried(Schedule::while_quick(LIMIT), &[2001; 30]), 16);
        assert_eq!(tried(Schedule::while_quick(LIMIT), &[2001, 1, 1].repeat(10)), 30);
        assert_eq!(tried(Schedule::every_round(LIMIT), &[2001; 30]), 30);
    }

    #[test]
    fn a_busy_machine_is_warned_of() {
        let warnings = |cases| measure(Schedule::every_round(LIMIT), cases).2;
        assert_eq!(warnings(&[100, 90]), [""; 0]);
        assert!(warnings(&[200])[0].contains("only 50% of their wall time"));
    }

    #[test]
    fn a_warm_up_is_followed_by_whole_rounds_in_different_orders() {
        let cases: Vec<u64> = (1..=20).collect();
        let (seen, timings, _) = measure(Schedule::every_round(LIMIT), &cases);
        let medians = timings.iter().map(|timing| timing.time_ns.unwrap().get() / 1e6);
        assert!(medians.eq((1..=20).map(f64::from)));
        let mut rounds: Vec<Vec<u64>> = seen.chunks(20).map(<[u64]>::to_vec).collect();
        assert_eq!(rounds.len(), 6);
        assert!(rounds.windows(2).all(|pair| pair[0] != pair[1]));
        rounds.iter_mut().for_each(|round| round.sort_unstable());
        assert!(rounds.iter().all(|round| *round == cases));
    }

    #[test]
    fn the_warm_up_ends_after_a_second_and_a_late_run_is_a_time_out() {
        let (seen, timings, _) = measure(Schedule::every_round(LIMIT), &[600, 601, 2001]);
        assert_eq!((&seen[..2], seen.len()), (&[600, 601][..], 2 + 15));
        assert_eq!((timings[2].status, timings[2].time_ns), (Status::Timeout, None));
    }
}
