//! Progress bars for the counts that take a while.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, MultiProgress, ProgressBar};
use sudoku_solvers::count::{
    BigUint, CountError, Method, Options, Progress, count, count_with_progress,
};
use sudoku_solvers::{Deadline, Puzzle};

use crate::console::progress::{BARS, bar};

/// A count that ends sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(500);

/// A bar for each long count that is under way, if standard error is a terminal.
pub struct Bars(Option<MultiProgress>);

impl Bars {
    pub fn new() -> Bars {
        Bars(io::stderr().is_terminal().then(|| BARS.clone()))
    }

    /// Counts the solutions of `puzzle`. Its bar, if it gets one, is gone on return.
    pub fn count(
        &self,
        puzzle: &Puzzle,
        method: Method,
        options: &Options,
        deadline: &Deadline,
    ) -> Result<BigUint, CountError> {
        let Some(bars) = &self.0 else {
            return count(puzzle, method, options, deadline);
        };
        let (start, bar) = (Instant::now(), OnceLock::new());
        let counted = count_with_progress(puzzle, method, options, deadline, |progress| {
            if start.elapsed() < BAR_DELAY {
                return;
            }
            show(bar.get_or_init(|| bars.add(new_bar(progress))), progress, start.elapsed());
        });
        if let Some(bar) = bar.get() {
            bar.finish_and_clear();
            bars.remove(bar);
        }
        counted
    }
}

fn new_bar(progress: Progress) -> ProgressBar {
    match progress {
        Progress::Solutions(_) => bar("counting: {msg}", None),
        Progress::Steps { total, .. } => bar("counting {bar:30} {msg}", Some(total)),
    }
}

fn show(bar: &ProgressBar, progress: Progress, elapsed: Duration) {
    bar.set_message(match progress {
        Progress::Solutions(solutions) => {
            format!("{} solutions after {:#}", HumanCount(solutions), HumanDuration(elapsed))
        }
        Progress::Steps { done, total } => {
            // The steps are alike, so their mean time is a better guide than the bar's own guess.
            let left = elapsed.mul_f64((total - done) as f64 / done as f64);
            bar.set_position(done);
            format!("{}%, {:#} left", 100 * done / total, HumanDuration(left))
        }
    });
}
