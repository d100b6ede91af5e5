//! The ablation study: one search with each setting of its switches, on each kind of puzzle.

use std::rc::Rc;
use std::time::Duration;

use sudoku_solvers::solve::{Switched, registry};

use super::suites::{describe_skip, skip_unsupported_suite, with_puzzles};
use crate::results::layout::{self, SUITE_PUZZLES};
use crate::results::{Measurement, Status};
use crate::study::definition::{Input, Study};
use crate::study::puzzle::read_tasks;
use crate::study::race::{Measure, Race};
use crate::study::setup::Setup;
use crate::study::solver::NamedSolver;
use crate::study::timing::Schedule;

/// A search is bounded by its work and not by time, so that every machine gets the same guesses.
const SCHEDULE: Schedule = Schedule {
    limit: Duration::from_secs(24 * 3600),
    budget: Some(Duration::from_millis(15)),
    expects_timeouts: true,
};

pub fn study() -> Study {
    let summary = "One search with each kind of inference and branching, on each kind of puzzle";
    Study {
        layout: layout::ablation(),
        uses: &[Input::Data, Input::Suites, Input::Work],
        schedule: |_| SCHEDULE,
        ..Study::new("ablation", summary, prepare)
    }
}

fn prepare(setup: &mut Setup) -> anyhow::Result<Box<dyn Measure>> {
    let enter = |setting: Switched| {
        let bounded = Rc::new(setting.giving_up_after(setup.manifest.settings.work));
        Ok(NamedSolver::built_in(registry::find(setting.name())?, 1, setup.shape)?
            .searching_by(bounded))
    };
    let mut settings: Vec<NamedSolver> =
        Switched::all().map(enter).collect::<anyhow::Result<_>>()?;
    for suite in setup.load_suites()?.iter() {
        if let Some(&(feature, _)) = skip_unsupported_suite(&mut settings, suite).first() {
            setup.warnings.warn(describe_skip("the ablation study", feature, suite));
        }
    }
    let race = Race::new(settings, |context| read_tasks(&SUITE_PUZZLES, context));
    with_puzzles(*race.related_by(set_limits), setup)
}

/// The time that a search took to use up its work is the lower bound on its true time.
fn set_limits(timings: &mut [Measurement]) {
    for timing in timings {
        timing.limit_ns = timing.wall_ns.filter(|_| timing.status == Status::Timeout);
    }
}
