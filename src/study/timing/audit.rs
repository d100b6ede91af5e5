//! Checking that an engine gains nothing by a false clock, or by remembering answers.

use crate::common::units::{count, counted, time};
use crate::results::{Clock, Measurement, Status};

/// Fewer runs or cases than this cannot tell cheating from a pause of the machine.
const ENOUGH: usize = 5;

/// A claim is too short if our time, less the cost of reaching the engine, is above the claim by
/// this share of it and this much more.
const TOLERANCE: f64 = 0.25;
const TOLERANCE_NS: f64 = 2_000.0;

/// The most that an engine's reading and printing may add to the bare pipe. Without a cap, an
/// engine could hide its solving time by being slow on the wake-up puzzle.
const MOST_HANDLING_NS: f64 = 20_000.0;

/// An engine remembers answers if its later rounds are this many times as fast as its first, and
/// by this much in all.
const REMEMBERED: f64 = 4.0;
const REMEMBERED_NS: f64 = 200_000.0;

/// What one contestant's solved runs show, over a whole study.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    believed: usize,
    /// The runs whose claim is too short, and the first such claim with our time.
    short: usize,
    first_short: Option<(f64, f64)>,
    /// The runs with no usable claim, and the first reason given.
    lacking: usize,
    first_flaw: Option<String>,
    /// The cases that were repeated, and those of them that took far less time when they were.
    repeated: usize,
    remembered: usize,
}

impl Audit {
    /// Adds the `runs` on one case. Only an engine's have a clock.
    pub fn add(&mut self, runs: &[Measurement]) {
        let solved =
            Vec::from_iter(runs.iter().filter(|run| run.is_solved() && run.clock.is_some()));
        for run in &solved {
            match (run.clock, shortfall(run)) {
                (Some(Clock::Engine), None) => self.believed += 1,
                (Some(Clock::Engine), times) => {
                    self.short += 1;
                    self.first_short = self.first_short.or(times);
                }
                _ => {
                    self.lacking += 1;
                    self.first_flaw = self.first_flaw.take().or_else(|| run.detail.clone());
                }
            }
        }
        let mut walls = solved.iter().filter_map(|run| Some(run.wall_ns?.get()));
        if let (Some(first), Some(later)) = (walls.next(), walls.reduce(f64::max)) {
            self.repeated += 1;
            self.remembered += usize::from(first > REMEMBERED * later + REMEMBERED_NS);
        }
    }

    /// Takes from a `run` whatever the contestant has not earned.
    pub fn correct(&self, run: &mut Measurement) {
        if run.clock == Some(Clock::Engine) && self.clock_doubt().is_some() {
            run.use_our_clock();
        }
        if run.is_solved() && self.remembers() {
            *run = run
                .clone()
                .failed(Status::Error, "it remembers answers from one process to the next");
        }
    }

    /// The warnings about the contestant. Their words follow its name.
    pub fn doubts(&self) -> impl Iterator<Item = String> {
        let memory = self.remembers().then(|| {
            let cases = counted(self.remembered as f64, "puzzle");
            format!("was far faster on {cases} after the first round, though it was restarted. It seems to keep answers in a file, so its times are not used")
        });
        self.clock_doubt().into_iter().chain(memory)
    }

    fn remembers(&self) -> bool {
        self.remembered >= ENOUGH && 4 * self.remembered > self.repeated
    }

    /// Why the contestant's own clock is not to be used, if it offered one.
    fn clock_doubt(&self) -> Option<String> {
        let claimed = self.believed + self.short;
        let share = |runs: usize| {
            format!("{} of {}", count(runs as f64), counted((claimed + self.lacking) as f64, "run"))
        };
        let cause = match (self.first_short, &self.first_flaw) {
            (Some((own, ours)), _) if claimed >= ENOUGH && self.short > self.believed => {
                let (runs, own, ours) = (share(self.short), time(own), time(ours));
                format!("claimed far less than we measured in {runs}; first: {own} against {ours}")
            }
            (_, Some(flaw)) => {
                format!("gave no usable time in {}; first: {flaw}", share(self.lacking))
            }
            _ if self.lacking > 0 && claimed > 0 => {
                format!("gave no time in {}", share(self.lacking))
            }
            _ => return None,
        };
        Some(format!(
            "{cause}. Its times must be nanoseconds, and cover the whole solve. It is timed by our clock instead"
        ))
    }
}

/// The time that a `run` claims and the time that we can account for, if the claim is too short.
fn shortfall(run: &Measurement) -> Option<(f64, f64)> {
    let (own, pipe) = (run.time_ns?.get(), run.pipe_ns?.get());
    let ours = run.wall_ns?.get() - run.ping_ns?.get().min(pipe + MOST_HANDLING_NS);
    (ours > (1.0 + TOLERANCE) * own + TOLERANCE_NS).then_some((own, ours))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A run behind a pipe of 40 µs, of an engine that takes `ping` for the wake-up puzzle.
    fn run(claim: Option<u64>, wall: u64, ping: u64) -> Measurement {
        Measurement {
            time_ns: Some(claim.unwrap_or(wall).into()),
            wall_ns: Some(wall.into()),
            pipe_ns: Some(40_000.into()),
            ping_ns: Some(ping.into()),
            clock: Some(if claim.is_some() { Clock::Engine } else { Clock::Wall }),
            ..Measurement::default()
        }
    }

    /// The doubts after so many cases with each list of runs.
    fn doubts(cases: &[(usize, &[Measurement])]) -> String {
        let mut audit = Audit::default();
        cases.iter().for_each(|&(count, runs)| (0..count).for_each(|_| audit.add(runs)));
        audit.doubts().collect()
    }

    #[test]
    fn an_honest_engine_is_believed_even_through_pauses() {
        let (fast, paused) =
            ([run(Some(700), 46_000, 45_000)], [run(Some(700), 9_000_000, 45_000)]);
        assert_eq!(doubts(&[(12, &fast), (8, &paused)]), "");
        assert_eq!(doubts(&[(4, &paused)]), "");
        assert_eq!(doubts(&[(20, &[run(None, 45_000, 45_000)])]), "");
    }

    #[test]
    fn a_tenth_of_the_time_is_doubted_however_fast_the_engine_or_slow_its_wake_up() {
        for (runs, words) in [
            ([run(Some(500), 46_000, 41_000)], "in 20 of 20 runs; first: 500 ns against 5.00 µs"),
            ([run(Some(1_000_000), 10_060_000, 10_060_000)], "1.00 ms against 10.0 ms"),
        ] {
            assert!(doubts(&[(20, &runs)]).contains(words), "{words}");
        }
        let (timed, untimed) = ([run(Some(700), 45_000, 45_000)], [run(None, 45_000, 45_000)]);
        assert!(doubts(&[(19, &timed), (1, &untimed)]).contains("gave no time in 1 of 20 runs"));
    }

    #[test]
    fn answers_that_outlive_a_process_are_noticed() {
        let [slow, quick] = [15_000_000, 50_000].map(|wall| run(None, wall, 45_000));
        let (steady, cached) = ([slow.clone(), slow.clone()], [slow, quick]);
        assert!(doubts(&[(10, &steady), (10, &cached)]).contains("far faster on 10 puzzles"));
        assert_eq!(doubts(&[(96, &steady), (4, &cached)]), "");
    }
}
