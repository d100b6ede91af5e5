//! Several contestants on the same cases: their ranking, and the verdict that follows from it.

use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;

use super::estimate::Variance;
use super::pair::Pair;
use super::row::{Row, group_by, round_means};
use super::standing::Standing;
use super::statistics::{Sorted, holm};
use crate::results::{Case, Name};

pub struct Group {
    pub name: String,
    /// In the order in which the contestants were entered.
    pub standings: Vec<Standing>,
    /// Those of the contestants that can be ranked.
    pub pairs: Vec<Pair>,
    /// The place in `pairs` of each two places in `standings`.
    pair_places: HashMap<(usize, usize), usize>,
    cases: usize,
}

/// What may be said about who is the fastest. Every sentence on that is made from one of these.
pub enum Verdict<'a> {
    /// `best` is shown to be faster than every contestant behind it, of which `next` is the first.
    Ahead { best: &'a Standing, next: &'a Standing },
    /// The first of these has the lowest median, but is not shown to be faster than the others.
    Level(Vec<&'a Standing>),
    /// This one has the lowest median, but there are too few cases to test that.
    TooFew(&'a Standing),
    /// This one has no rival.
    Alone(&'a Standing),
    /// No ranked contestant solved more than half of the cases.
    Unsolved,
}

impl Group {
    /// The group of these `rows`, whose contestants were `entered` in this order.
    pub fn of(name: &str, rows: Vec<Rc<Row>>, entered: &[(Name, usize)]) -> Group {
        let cases = rows.iter().unique_by(|row| row.index).count();
        let place = |row: &Rc<Row>| {
            entered.iter().position(|(solver, threads)| (&**solver, *threads) == row.contestant())
        };
        let mut contestants = group_by(rows, place);
        contestants.sort_by_key(|rows| place(&rows[0]));
        contestants.iter_mut().for_each(|rows| rows.sort_by_key(|row| row.index));
        let baseline = contestants[0].clone();
        let standings =
            contestants.into_iter().map(|rows| Standing::of(name, rows, &baseline)).collect_vec();
        let ranked = standings.iter().positions(|own| own.unranked.is_none()).collect_vec();
        let noise = noise(&ranked.iter().map(|&place| &standings[place]).collect_vec());
        let places = ranked.into_iter().zip(noise).array_combinations();
        let (pair_places, mut pairs): (HashMap<_, _>, Vec<Pair>) = (0..)
            .zip(places)
            .map(|(at, [(a, one), (b, other)])| {
                (((a, b), at), Pair::of(&standings[a], &standings[b], [one, other]))
            })
            .unzip();
        holm(pairs.iter_mut().filter_map(|pair| pair.p_value.as_mut()).collect());
        let mut group = Group { name: name.to_owned(), standings, pairs, pair_places, cases };
        group.rank();
        group
    }

    /// Sets each standing's rank from the scores and the pairs.
    pub(super) fn rank(&mut self) {
        let mut rank = 1;
        for level in self.levels() {
            level.iter().for_each(|&place| self.standings[place].rank = Some(rank));
            rank += level.len();
        }
    }

    /// The places of the standings that can be ranked, by score and then by PAR2.
    fn order(&self) -> Vec<usize> {
        let key = |&place: &usize| (self.standings[place].score_ns, self.standings[place].par2_ns);
        self.standings.iter().positions(|own| own.unranked.is_none()).sorted_by_key(key).collect()
    }

    /// Whether the standing at place `one` is shown to be faster than that at `other`.
    fn beats(&self, one: usize, other: usize) -> bool {
        let pair = self.pair_places.get(&(one.min(other), one.max(other)));
        pair.is_some_and(|&pair| self.pairs[pair].first_is_faster() == Some(one < other))
    }

    /// The ranking, in runs of contestants that cannot be told apart. A run ends only where all
    /// before it are shown to be faster than all after it.
    fn levels(&self) -> Vec<Vec<usize>> {
        let (order, mut levels) = (self.order(), Vec::<Vec<usize>>::new());
        for (at, &place) in order.iter().enumerate() {
            let mut across = order[..at].iter().cartesian_product(&order[at..]);
            match levels.last_mut() {
                Some(level) if !across.all(|(&ahead, &behind)| self.beats(ahead, behind)) => {
                    level.push(place)
                }
                _ => levels.push(vec![place]),
            }
        }
        levels
    }

    pub fn verdict(&self) -> Verdict<'_> {
        self.verdict_at(0).unwrap_or(Verdict::Unsolved)
    }

    /// The verdict on the others, if one contestant is ahead of them.
    pub fn runner_up(&self) -> Option<Verdict<'_>> {
        matches!(self.verdict(), Verdict::Ahead { .. }).then(|| self.verdict_at(1))?
    }

    fn verdict_at(&self, level: usize) -> Option<Verdict<'_>> {
        let levels = self.levels();
        let (tied, behind) = (levels.get(level)?, levels.get(level + 1));
        let best = &self.standings[tied[0]];
        let unbeaten = tied
            .iter()
            .filter(|&&place| !self.beats(tied[0], place))
            .map(|&place| &self.standings[place]);
        Some(match behind {
            _ if best.censored => Verdict::Unsolved,
            Some(behind) if tied.len() == 1 => {
                Verdict::Ahead { best, next: &self.standings[behind[0]] }
            }
            None if tied.len() == 1 => Verdict::Alone(best),
            _ if self.pairs.iter().all(|pair| pair.p_value.is_none()) => Verdict::TooFew(best),
            _ => Verdict::Level(unbeaten.collect()),
        })
    }

    /// How many times as fast `one` is as `other` at the median, if it is shown to be faster.
    pub fn lead(&self, one: (&str, usize), other: (&str, usize)) -> Option<f64> {
        let place =
            |contestant| self.standings.iter().position(|own| own.contestant() == contestant);
        let (one, other) = (place(one)?, place(other)?);
        let factor = self.standings[other].median() / self.standings[one].median();
        (self.beats(one, other) && !self.standings[one].censored && factor > 1.0).then_some(factor)
    }

    /// Its first case, for what all of its cases have in common.
    pub fn case(&self) -> &Case {
        &self.standings[0].rows[0].case
    }

    pub fn cases(&self) -> usize {
        self.cases
    }

    pub fn standing(&self, contestant: (&str, usize)) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.contestant() == contestant)
    }

    /// The standing of a solver that is there at one thread count.
    pub fn standing_of(&self, solver: &str) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.solver == solver)
    }

    /// Dolan and Moré's performance profile. For each case that a contestant solved, it has its time
    /// over the best time on that case.
    pub fn profile(&self) -> Vec<(&Standing, Sorted)> {
        let ranked = self.standings.iter().filter(|standing| standing.rank.is_some());
        let rows = ranked.clone().flat_map(|standing| &standing.rows);
        let best = rows
            .map(|row| (row.index, row.ns))
            .into_grouping_map()
            .min_by(|_, a, b| a.total_cmp(b));
        let ratios = |standing: &Standing| {
            let solved = standing.rows.iter().filter(|row| row.timing.is_solved());
            solved.map(|row| row.ns / best[&row.index]).collect()
        };
        ranked.map(|standing| (standing, ratios(standing))).collect()
    }
}

/// The variance between the rounds of each of the `standings`.
fn noise(standings: &[&Standing]) -> Vec<Variance> {
    let rounds = standings.iter().flat_map(|own| &own.rows).map(|row| row.rounds.len()).max();
    let means = |own: &&Standing| {
        round_means(own.rows.iter().map(|row| &**row), rounds, |round| Some(round.log_time))
    };
    Variance::of_contestants(&standings.iter().map(means).collect_vec())
}
