//! Stratified reservoir sampling: a uniform sample from each group of a stream, in one pass.
//!
//! Every row gets a random key, and the sample is the rows with the lowest keys in each group. That
//! is uniform, and depends on nothing but the keys. Once a group is full, a row whose key is above
//! all of that group's cannot join it. A row that can join no group is never rated, and one that can
//! join only the easier tiers is rated only that far.

use std::collections::BTreeMap;

use rayon::prelude::*;
use sudoku_solvers::Tier;
use sudoku_solvers::formats::Record;

use super::group::{Exclusion, Group};

/// This many rows wait together and are classified lowest key first. That fills the groups with
/// low keys early, so that most of the waiting rows need no classifying.
const WAITING: usize = 1 << 15;

/// The most rows that are classified in parallel between two checks of which are still wanted.
const BATCH: usize = 256;

/// A row of the file.
pub struct KeyedRow {
    pub key: u64,
    /// Its position in the file, from 1.
    pub id: u64,
    pub record: Record,
    /// Its group, if that can be told without solving it.
    pub group: Option<Group>,
}

/// `classify` gives a row's group and the `T` to keep of it, or `None` if it is above a given tier.
pub struct Reservoir<T, F> {
    size: usize,
    tiers: Vec<Tier>,
    classify: F,
    waiting: Vec<KeyedRow>,
    /// Each group's rows so far, by key and id.
    groups: BTreeMap<Group, BTreeMap<(u64, u64), T>>,
    excluded: BTreeMap<Exclusion, u64>,
}

/// The result of a [`Reservoir`].
pub struct Drawn<T> {
    /// Each group's rows, lowest key first: any prefix is a uniform sample too.
    pub groups: BTreeMap<Group, Vec<T>>,
    /// The rows that were classified and turned down.
    pub excluded: BTreeMap<Exclusion, u64>,
}

impl<T: Send + Sync, F> Reservoir<T, F>
where
    F: Fn(&KeyedRow, Tier) -> Result<Option<(Group, T)>, Exclusion> + Sync,
{
    /// A reservoir for `size` rows from each group, but for the tiers that are not among `tiers`.
    pub fn new(size: usize, tiers: Vec<Tier>, classify: F) -> Self {
        let (groups, excluded) = Default::default();
        Reservoir { size, tiers, classify, waiting: Vec::new(), groups, excluded }
    }

    pub fn offer(&mut self, row: KeyedRow) {
        if self.hardest_wanted(&row).is_some() {
            self.waiting.push(row);
        }
        if self.waiting.len() == WAITING {
            self.admit_waiting();
        }
    }

    pub fn finish(mut self) -> Drawn<T> {
        self.admit_waiting();
        let groups =
            self.groups.into_iter().map(|(group, rows)| (group, rows.into_values().collect()));
        Drawn { groups: groups.collect(), excluded: self.excluded }
    }

    /// The hardest tier that `row` may still join, or `None` if it can join no group.
    fn hardest_wanted(&self, row: &KeyedRow) -> Option<Tier> {
        let has_room = |group: Group| {
            let full = self.groups.get(&group).filter(|members| members.len() == self.size);
            let last = full.and_then(BTreeMap::last_key_value);
            group.is_among(&self.tiers) && last.is_none_or(|(&last, _)| (row.key, row.id) < last)
        };
        match row.group {
            Some(group) => has_room(group).then_some(Tier::Expert),
            None => Tier::ALL.into_iter().rfind(|&tier| has_room(Group::Tier(tier))),
        }
    }

    fn admit_waiting(&mut self) {
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.sort_unstable_by_key(|row| (row.key, row.id));
        // Solving a large grid can take seconds, so a batch is no larger than a group can use.
        let has_groups = waiting.iter().any(|row| row.group.is_some());
        for batch in waiting.chunks(if has_groups { self.size.min(BATCH) } else { BATCH }) {
            let classify = |row: &KeyedRow| {
                self.hardest_wanted(row).map_or(Ok(None), |hardest| (self.classify)(row, hardest))
            };
            let found: Vec<_> = match batch.iter().any(|row| self.hardest_wanted(row).is_some()) {
                true => batch.par_iter().map(classify).collect(),
                false => continue,
            };
            for (row, found) in batch.iter().zip(found) {
                match found {
                    Ok(Some((group, kept))) if group.is_among(&self.tiers) => {
                        let members = self.groups.entry(group).or_default();
                        members.insert((row.key, row.id), kept);
                        if members.len() > self.size {
                            members.pop_last();
                        }
                    }
                    Ok(_) => {}
                    Err(exclusion) => *self.excluded.entry(exclusion).or_default() += 1,
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use rand::Rng;
    use sudoku_solvers::random::seeded;
    use sudoku_solvers::{Grid, Shape};

    use super::*;

    /// One line in a hundred is hard, as in the Kaggle file.
    fn tier(line: u64) -> Tier {
        match line % 100 {
            0 => Tier::Hard,
            rest => [Tier::Easy, Tier::Medium, Tier::Expert][rest as usize % 3],
        }
    }

    fn keyed_rows(rows: u64, seed: u64) -> impl Iterator<Item = KeyedRow> {
        let mut rng = seeded(seed, 0);
        (1..=rows).map(move |id| {
            let puzzle = Grid::empty(Shape::CLASSIC);
            let record = Record::new(id, puzzle);
            KeyedRow { key: rng.next_u64(), id, record, group: None }
        })
    }

    /// The sample, and how many rows were rated for it.
    fn draw(rows: u64, size: usize, seed: u64) -> (Drawn<u64>, u64) {
        let rated = AtomicU64::new(0);
        let mut reservoir = Reservoir::new(size, Tier::ALL.to_vec(), |row: &KeyedRow, hardest| {
            rated.fetch_add(1, Ordering::Relaxed);
            Ok((tier(row.id) <= hardest).then(|| (Group::Tier(tier(row.id)), row.id)))
        });
        keyed_rows(rows, seed).for_each(|row| reservoir.offer(row));
        (reservoir.finish(), rated.into_inner())
    }

    #[test]
    fn rating_few_rows_gives_the_sample_that_rating_all_would() {
        let (drawn, rated) = draw(300_000, 100, 1);
        let mut all: Vec<(u64, u64)> = keyed_rows(300_000, 1).map(|it| (it.key, it.id)).collect();
        all.sort_unstable();
        for wanted in Tier::ALL {
            let lowest = all.iter().map(|&(_, id)| id).filter(|&id| tier(id) == wanted).take(100);
            assert!(drawn.groups[&Group::Tier(wanted)].iter().copied().eq(lowest));
        }
        assert!(rated < 30_000, "{rated} rows were rated");
    }

    #[test]
    fn early_and_late_rows_are_drawn_alike() {
        let mut times_drawn = [0.0_f64; 10];
        for seed in 0..500 {
            for id in &draw(1000, 2, seed).0.groups[&Group::Tier(Tier::Hard)] {
                times_drawn[*id as usize / 100 - 1] += 1.0;
            }
        }
        let chi_squared: f64 = times_drawn.iter().map(|n| (n - 100.0).powi(2) / 100.0).sum();
        assert!(chi_squared < 27.9, "{times_drawn:?} is not uniform at the 0.1% level");
    }
}
