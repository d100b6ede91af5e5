//! The enumeration study: each way to count, at each thread count, on each board.

use std::cell::OnceCell;

use sudoku_solvers::count::{BigUint, CountError, Method, Options, Stats, count};
use sudoku_solvers::{Deadline, Shape};

use crate::results::{Case, Finite, Measurement, Status, layout};
use crate::study::definition::{Input, Study};
use crate::study::input::boards::{self, NamedBoard};
use crate::study::input::known_counts;
use crate::study::race::{Measure, Race, against_first};
use crate::study::setup::Setup;
use crate::study::timing::{Contestant, Pool, Schedule, Stopwatch, Task};

pub fn study() -> Study {
    Study {
        layout: layout::enumeration(),
        uses: &[Input::Boards, Input::Threads],
        schedule: |settings| Schedule::every_round(settings.long_timeout()),
        ..Study::new("enumeration", "Counting every solution of a ladder of boards", prepare)
    }
}

fn prepare(setup: &mut Setup) -> anyhow::Result<Box<dyn Measure>> {
    let (mut boards, origin) =
        boards::load(setup.boards.as_deref(), &setup.reading, &mut setup.warnings)?;
    setup.manifest.boards = Some(origin);
    if let (None, Some(rungs)) = (&setup.boards, setup.manifest.settings.ladder) {
        boards.truncate(rungs);
    }
    let pools = Pool::ladder(&setup.manifest.settings.threads)?;
    let mut counters = vec![Counter(Method::Sequential, pools[0].clone())];
    counters.extend(pools.iter().map(|pool| Counter(Method::Parallel, pool.clone())));
    if boards.iter().all(|board| board.grid.shape() == Shape::CLASSIC) {
        counters.extend(pools.iter().map(|pool| Counter(Method::Bands, pool.clone())));
    }
    Ok(Race::new(counters, move |_| Ok(boards.clone().into_iter().map(task).map(Ok)))
        .related_by(against_first))
}

struct Count {
    board: NamedBoard,
    /// The count that every method must give and who says so, unless finding it timed out.
    expected: OnceCell<Option<(BigUint, &'static str)>>,
}

fn task(board: NamedBoard) -> Task<Count> {
    let stats = Stats::of(&board.grid);
    let case = Case {
        empty_cells: Some(stats.empty_cells),
        search_space_log10: stats.search_space_log10.map(Finite),
        ..Case::named(&board.name)
    };
    Task::new(case, Count { board, expected: OnceCell::new() })
}

struct Counter(Method, Pool);

impl Contestant<Count> for Counter {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn threads(&self) -> usize {
        self.1.threads
    }

    fn run(
        &self,
        Count { board, expected }: &Count,
        _round: usize,
        stopwatch: &Stopwatch,
    ) -> anyhow::Result<Measurement> {
        let count =
            |method, deadline: &Deadline| count(&board.grid, method, &Options::default(), deadline);
        let expected = expected.get_or_init(|| match &board.known {
            Some(known) => Some((known.clone(), known_counts::FILE)),
            None => count(Method::Auto, &stopwatch.deadline()).ok().zip(Some("the auto method")),
        });
        let &Counter(method, ref pool) = self;
        let (counted, run) = match pool.time(stopwatch, |deadline| count(method, deadline)) {
            (Ok(counted), run) => (counted, run),
            (Err(CountError::TimedOut(_)), run) => return Ok(run.timed_out()),
            (Err(error), run) => return Ok(run.failed(Status::Error, error)),
        };
        let (run, name) =
            (Measurement { solutions: Some(counted.to_string()), ..run }, &*board.name);
        Ok(match expected {
            Some((expected, source)) if *expected != counted => run.failed(
                Status::Wrong,
                format!("it counted {counted} for {name}, but {source} says {expected}"),
            ),
            _ => run,
        })
    }
}
