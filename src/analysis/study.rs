//! The analysis of one study: its rows, in groups.

use std::rc::Rc;

use anyhow::ensure;
use itertools::Itertools;
use sudoku_solvers::Tier;

use super::group::Group;
use super::pair::Pair;
use super::row::{Row, group_by};
use super::standing::Standing;
use super::statistics::ENOUGH_PUZZLES;
use crate::results::{Case, Layout, Name, Status};

/// The name of the group that holds all the others.
pub const POOLED: &str = "all";

pub struct Study {
    pub layout: Layout,
    /// In the order of the file. There is at least one.
    pub rows: Vec<Rc<Row>>,
    pub groups: Vec<Group>,
    /// All the cases as one group, if the layout asks for that.
    pub pooled: Option<Group>,
    contestants: Vec<(Name, usize)>,
}

impl Study {
    /// There is none if there are no `rows`.
    pub fn of(layout: &Layout, rows: Vec<Row>) -> anyhow::Result<Option<Study>> {
        if rows.is_empty() {
            return Ok(None);
        }

        let rows = rows.into_iter().map(Rc::new).collect_vec();
        let contestants = rows.iter().map(|row| row.contestant()).unique();
        let contestants = contestants.map(|(name, threads)| (name.into(), threads)).collect_vec();
        let mut by_group = group_by(rows.iter().cloned(), |row| row.case.group_name());
        by_group.sort_by_key(|rows| order(&rows[0].case));
        let groups = by_group
            .into_iter()
            .map(|rows| Group::of(&rows[0].case.group_name(), rows, &contestants))
            .collect_vec();
        let pooled = layout.is_pooled.then(|| Group::of(POOLED, rows.clone(), &contestants));
        if layout.summary.is_some() {
            pooled.iter().chain(&groups).try_for_each(|group| check(group, layout))?;
        }
        Ok(Some(Study { layout: layout.clone(), rows, groups, pooled, contestants }))
    }

    pub fn cases(&self) -> usize {
        self.groups.iter().map(Group::cases).sum()
    }

    /// A contestant's name, with its thread count if the study has it at several.
    pub fn label(&self, (solver, threads): (&str, usize)) -> String {
        let is_other = |(name, count): &(Name, usize)| **name == *solver && *count != threads;
        match self.contestants.iter().any(is_other) {
            true => format!("{solver} ×{threads}"),
            false => solver.to_owned(),
        }
    }

    pub fn group(&self, name: &str) -> Option<&Group> {
        self.groups.iter().find(|group| group.name == name)
    }

    /// The groups that `is_member` accepts, as one group with this `name`.
    pub fn pool(&self, name: &str, is_member: impl Fn(&str) -> bool) -> Option<Group> {
        let rows =
            self.rows.iter().filter(|row| is_member(&row.case.group_name())).cloned().collect_vec();
        (!rows.is_empty()).then(|| Group::of(name, rows, &self.contestants))
    }

    /// Each contestant's name and thread count.
    pub fn contestants(&self) -> Vec<(&str, usize)> {
        self.contestants.iter().map(|(name, threads)| (&**name, *threads)).collect()
    }

    /// Each solver or method at its highest thread count.
    pub fn at_most_threads(&self) -> Vec<(&str, usize)> {
        let solvers = group_by(self.contestants(), |&(solver, _)| solver);
        solvers.into_iter().filter_map(|counts| counts.into_iter().max()).collect()
    }

    /// One contestant's standing in each group that it is in.
    pub fn of_contestant<'a>(
        &'a self,
        contestant: (&'a str, usize),
    ) -> impl Iterator<Item = &'a Standing> + Clone {
        self.groups.iter().filter_map(move |group| group.standing(contestant))
    }

    /// The rows of its summary: group by group, or contestant by contestant if the groups are pooled.
    pub fn standings(&self) -> Vec<&Standing> {
        let Some(pooled) = &self.pooled else {
            return self.groups.iter().flat_map(|group| &group.standings).collect();
        };
        pooled
            .standings
            .iter()
            .flat_map(|all| self.of_contestant(all.contestant()).chain([all]))
            .collect()
    }

    /// The groups that conclusions are drawn from: the pooled one if there is one, or else each.
    pub fn tested_groups(&self) -> &[Group] {
        self.pooled.as_ref().map_or(&self.groups, std::slice::from_ref)
    }

    /// The rows of its file of pairs.
    pub fn pairs(&self) -> Vec<&Pair> {
        self.tested_groups().iter().flat_map(|group| &group.pairs).collect()
    }
}

/// Puts tiers in order of difficulty, groups such as `24 clues` in order of their number, and boards
/// in order of size. Any other groups compare equal, and so stay in the order of the file.
fn order(case: &Case) -> impl Ord + use<> {
    let number = case.group.split(|symbol: char| !symbol.is_ascii_digit()).next();
    let tier =
        (case.group.parse::<Tier>().ok(), number.and_then(|digits| digits.parse::<u64>().ok()));
    (case.tiered_by.and(Some(tier)), case.size, case.given_percent)
}

/// Refuses a group unless each of its contestants has each of its cases once. Only one that kept
/// running out of time may have been spared some.
fn check(group: &Group, layout: &Layout) -> anyhow::Result<()> {
    let file = layout.timings.name.trim_start_matches("results/");
    let cases = group.cases();
    for standing @ Standing { solver, n, rows, .. } in &group.standings {
        let may_lack = standing.count(Status::Timeout) >= ENOUGH_PUZZLES;
        if let Some([row, _]) = rows.array_windows().find(|[row, next]| row.index == next.index) {
            anyhow::bail!("{file} has puzzle {} twice for {solver}", &*row.case.name);
        }
        ensure!(
            *n == cases || may_lack,
            "{file} has {n} of the {cases} puzzles of “{}” for {solver}",
            group.name
        );
    }
    Ok(())
}
