//! A run's progress on standard error.

use std::sync::{LazyLock, Mutex, MutexGuard};

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

use super::exit::tell;
use crate::common::{Advice, Problem, Progress, lock};

/// The bars that must be suspended while another thread writes to standard error.
pub static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A bar of `steps` steps, if that is known. It shows only on a terminal, and is cleared at its end.
pub fn bar(template: &str, steps: Option<u64>) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let bar = steps.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A bar on standard error if that is a terminal, and otherwise a line for each stage.
///
/// The bar has no thread of its own, so it cannot disturb a measurement.
pub struct Terminal(Mutex<ProgressBar>, Advice);

impl Terminal {
    pub fn new(advice: Advice) -> Terminal {
        Terminal(Mutex::new(ProgressBar::hidden()), advice)
    }

    fn bar(&self) -> MutexGuard<'_, ProgressBar> {
        lock(&self.0)
    }
}

impl Progress for Terminal {
    fn stage(&self, name: &str, steps: Option<u64>) {
        let mut bar = self.bar();
        bar.finish_and_clear();
        tell(name);
        let template = match steps {
            Some(_) => "{wide_bar} {human_pos}/{human_len} in {elapsed}, about {eta} left",
            None => "{spinner} {human_pos} in {elapsed}",
        };
        *bar = self::bar(template, steps);
    }

    fn advance(&self, steps: u64) {
        self.bar().inc(steps);
    }

    fn note(&self, message: &str) {
        self.bar().suspend(|| tell(message));
    }

    fn warn(&self, problem: &Problem) {
        self.note(&format!("warning: {}", problem.describe(self.1)));
    }
}
