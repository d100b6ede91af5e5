//! The ablation study's contestants, each of which is a setting of two switches.

use serde::Serialize;
use sudoku_solvers::solve::{Branching, Inference, Switched};

use super::group::Group;
use super::standing::Standing;

/// The columns that a setting adds to its row of `ablation.csv`.
#[derive(Serialize)]
pub struct Switches<'a> {
    inference: &'a str,
    branching: &'a str,
}

impl Switches<'_> {
    pub fn of(standing: &Standing) -> Switches<'_> {
        let (inference, branching) = standing.solver.split_once('+').unwrap_or_default();
        Switches { inference, branching }
    }
}

impl Group {
    pub fn setting(&self, inference: Inference, branching: Branching) -> Option<&Standing> {
        self.standing_of(Switched::new(inference, branching).name())
    }

    /// The last level of inference that pays here: each time that a level is shown to be faster than
    /// the best before it, it becomes the best. Only levels that solved most cases are considered.
    pub fn best_inference(&self, branching: Branching) -> Option<(Inference, &Standing)> {
        let levels = Inference::ALL
            .into_iter()
            .filter_map(|level| Some((level, self.setting(level, branching)?)));
        levels.filter(|(_, own)| !own.censored).reduce(|best, next| {
            match self.lead(next.1.contestant(), best.1.contestant()) {
                Some(_) => next,
                None => best,
            }
        })
    }
}
