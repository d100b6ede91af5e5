//! One contestant on one case, as the analysis sees it.

use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

use super::statistics::mean;
use crate::results::{Case, Measurement};

pub struct Row {
    /// The place of the case in its study's file.
    pub index: usize,
    pub case: Rc<Case>,
    pub timing: Measurement,
    /// The median time in nanoseconds. For a case that was not solved it is the time limit, which
    /// is a lower bound on the true time.
    pub ns: f64,
    /// Whether the contestant gave a wrong answer anywhere in the run.
    pub was_ever_wrong: bool,
    /// Its solved runs, from the first round on. There are none if the file of runs is missing.
    pub rounds: Vec<Round>,
}

#[derive(Clone, Copy)]
pub struct Round {
    pub log_time: f64,
    /// That of the fixed reference work in the same turn. Older runs lack it.
    pub log_reference: Option<f64>,
}

impl Row {
    /// Whether its case is a whole batch of puzzles.
    pub fn is_batch(&self) -> bool {
        self.timing.puzzles.is_some()
    }

    /// The name and the thread count of the contestant.
    pub fn contestant(&self) -> (&str, usize) {
        (&self.timing.solver, self.timing.threads)
    }
}

/// The mean `value` in each round, over those of the `rows` that were solved in all of the `rounds`.
/// Without that number, it is the most that any of them has.
pub fn round_means<'a>(
    rows: impl Iterator<Item = &'a Row> + Clone,
    rounds: Option<usize>,
    value: impl Fn(&Round) -> Option<f64>,
) -> Option<Vec<f64>> {
    let rounds = rounds.or_else(|| rows.clone().map(|row| row.rounds.len()).max())?;
    let whole = rows.filter(|row| row.rounds.len() == rounds);
    let in_round = |round: usize| {
        mean(&Vec::from_iter(whole.clone().filter_map(|row| value(&row.rounds[round]))))
    };
    (0..rounds).map(in_round).collect()
}

/// The `items` that share each `key`, in the order in which the keys first appear.
pub fn group_by<T, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let (mut places, mut groups) = (HashMap::new(), Vec::<Vec<T>>::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}

/// The rows that two contestants have for the same cases. Each one's are in the order of the cases.
pub fn paired<'a>(
    one: &'a [Rc<Row>],
    other: &'a [Rc<Row>],
) -> impl Iterator<Item = (&'a Row, &'a Row)> {
    let merged = itertools::merge_join_by(one, other, |a, b| a.index.cmp(&b.index));
    merged.filter_map(|rows| rows.both().map(|(a, b)| (&**a, &**b)))
}
