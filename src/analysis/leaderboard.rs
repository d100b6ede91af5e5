//! `leaderboard.csv`: one ranking over many groups.

use itertools::Itertools;
use serde::Serialize;

use super::group::Group;
use super::standing::Standing;
use super::statistics::mean;
use super::study::{POOLED, Study};
use crate::results::{Table, Whole};

pub const TABLE: Table = Table::new(
    "results/leaderboard.csv",
    "rank,solver,score_ns,censored,n,solved,unranked,clock,groups",
);

/// Every solver on the groups that they all take. A solver's score is the geometric mean of its
/// medians there, so each group counts the same. The pairs on those groups' puzzles decide who
/// shares a rank.
pub struct Leaderboard {
    /// The name of its study.
    pub study: &'static str,
    pub groups: Vec<String>,
    pub ranking: Group,
}

#[derive(Serialize)]
pub struct Coverage {
    groups: String,
}

impl Leaderboard {
    pub fn of(study: &Study) -> Option<Leaderboard> {
        // A solver that is ranked nowhere must not keep any group out.
        let mut entrants = study.contestants();
        entrants.retain(|&solver| study.of_contestant(solver).any(|own| own.rank.is_some()));
        let shared = study
            .groups
            .iter()
            .filter(|group| entrants.iter().all(|&solver| group.standing(solver).is_some()))
            .collect_vec();
        let groups = shared.iter().map(|group| group.name.clone()).collect_vec();
        let mut ranking = study.pool(POOLED, |name| groups.iter().any(|group| group == name))?;
        for overall in &mut ranking.standings {
            let own = shared
                .iter()
                .filter_map(|group| group.standing(overall.contestant()))
                .collect_vec();
            let logs = own.iter().map(|own| own.median().ln()).collect_vec();
            overall.score_ns = Whole::rounded(mean(&logs)?.exp());
            overall.censored = own.iter().any(|own| own.censored);
        }
        ranking.rank();
        Some(Leaderboard { study: study.layout.name, groups, ranking })
    }

    /// The best first, and those without a rank last.
    pub fn standings(&self) -> impl Iterator<Item = &Standing> + Clone {
        self.ranking.standings.iter().sorted_by_key(|own| (own.rank.is_none(), own.score_ns))
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = (&Standing, Coverage)> {
        self.standings().map(|own| (own, Coverage { groups: self.groups.join(";") }))
    }
}
