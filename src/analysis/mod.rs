//! Statistics of a run, from its measured CSV files alone.
//!
//! Every study is analysed in the same way: its rows fall into groups, and each [`Group`] has a
//! [`Standing`] for each contestant, a [`Pair`] for each two, and one [`Verdict`].

mod ablation;
mod agreement;
mod compare;
mod enumeration;
mod estimate;
mod gap;
mod group;
mod isomorphs;
mod leaderboard;
mod load;
mod pair;
mod regression;
mod row;
mod standing;
mod statistics;
mod study;

use itertools::Itertools;

use self::ablation::Switches;
pub use self::agreement::Agreement;
pub use self::compare::{Comparison, Ratio};
pub use self::enumeration::{Board, Correlations};
pub use self::gap::Gap;
pub use self::group::{Group, Verdict};
pub use self::isomorphs::Spread;
pub use self::leaderboard::Leaderboard;
pub use self::pair::{Bound, Pair};
pub use self::regression::{Predictor, Regression, thinned};
pub use self::row::Row;
pub use self::standing::{Standing, Unranked};
pub use self::statistics::{ENOUGH_PUZZLES, Point, Sorted};
pub use self::study::{POOLED, Study};
use crate::common::{Problem, Remedy};
use crate::results::{Folder, Layout, Manifest, Output, Status};

/// All that is known of a run.
pub struct Analysis {
    /// For describing the run. It gives a statistic only the time limit of a file without one.
    pub manifest: Option<Manifest>,
    /// Those that have any rows.
    pub studies: Vec<Study>,
    /// That of the main contest.
    pub leaderboard: Option<Leaderboard>,
    layouts: Vec<Layout>,
}

impl Analysis {
    /// Analyses whichever of the studies with these `layouts` are in `folder`.
    pub fn of(folder: &Folder, layouts: Vec<Layout>) -> anyhow::Result<Analysis> {
        let mut manifest = Manifest::load(folder)?;
        let load = |layout| Ok((layout, load::rows(folder, manifest.as_ref(), layout)?));
        let mut loaded: Vec<(&Layout, Vec<Row>)> =
            layouts.iter().map(load).collect::<anyhow::Result<_>>()?;
        mark_wrong(
            loaded
                .iter_mut()
                .filter(|(layout, _)| layout.times_solvers())
                .flat_map(|(_, rows)| rows)
                .collect(),
        );
        let studies = loaded.into_iter().map(|(layout, rows)| Study::of(layout, rows));
        let studies: Vec<Study> = studies.flatten_ok().try_collect()?;
        // A shard may have been dealt no case at all.
        let mut files = manifest.iter().flat_map(|manifest| manifest.files.keys());
        if studies.is_empty() && !files.any(|name| name.ends_with("_runs.csv")) {
            let results = folder.path("results");
            let cause = format!("{} holds no measurements, such as solvers.csv", results.display());
            return Err(Problem::new(cause, Remedy::Measure).into());
        }
        let tiers = studies.iter().find(|study| study.layout.name == "solvers");
        let puzzles = tiers.map_or(0, |study| study.cases()) as u64;
        if let Some(manifest) = manifest.as_mut().filter(|run| run.counts.sampled != puzzles) {
            let sampled = manifest.counts.sampled;
            manifest.warnings.push(format!(
                "solvers.csv has {puzzles} of the {sampled} puzzles that were sampled"
            ));
        }
        let mut analysis = Analysis { manifest, studies, leaderboard: None, layouts };
        analysis.leaderboard = analysis.main_contest().and_then(Leaderboard::of);
        Ok(analysis)
    }

    /// The study that says which solver wins: that of the suites, or else that of the tiers.
    pub fn main_contest(&self) -> Option<&Study> {
        self.study("suites").or(self.study("solvers"))
    }

    pub fn study(&self, name: &str) -> Option<&Study> {
        self.studies.iter().find(|study| study.layout.name == name)
    }

    /// Writes the derived tables, and removes those that this run has nothing for.
    pub fn save(&self, output: &Output) -> anyhow::Result<()> {
        for layout in &self.layouts {
            let study = self.study(layout.name);
            if let Some(table) = &layout.summary {
                let standings = study.map(|study| study.standings().into_iter());
                table.save(
                    output,
                    standings
                        .map(|all| all.map(|one| (one, &*one.rows[0].case, Switches::of(one)))),
                )?;
            }
        }
        for table in self
            .layouts
            .iter()
            .filter_map(|layout| layout.pairs.as_ref())
            .unique_by(|table| &table.name)
        {
            let is_its = |study: &&Study| {
                study.layout.pairs.as_ref().is_some_and(|own| own.name == table.name)
            };
            table.save(
                output,
                self.studies.iter().filter(is_its).map(Study::pairs).reduce(|a, b| [a, b].concat()),
            )?;
        }
        leaderboard::TABLE.save(output, self.leaderboard.as_ref().map(Leaderboard::rows))?;
        gap::TABLE
            .save(output, self.main_contest().map(Gap::all).filter(|gaps| !gaps.is_empty()))?;
        let tiers = self.study("solvers");
        regression::TABLE.save(output, tiers.map(Regression::all))?;
        agreement::TABLE.save(output, tiers.and_then(Agreement::of).map(|found| found.rows()))?;
        let spreads = self.study("isomorphs").map(Spread::all);
        isomorphs::TABLE.save(output, spreads.filter(|spreads| !spreads.is_empty()))?;
        let correlations = self.study("enumeration").map(Correlations::of).transpose()?;
        enumeration::TABLE.save(output, correlations.map(|found| found.pairs))
    }
}

/// Marks all the `rows` of each solver that is wrong in any of them.
fn mark_wrong(rows: Vec<&mut Row>) {
    let wrong = rows.iter().filter(|row| row.timing.status == Status::Wrong);
    let wrong = wrong.map(|row| row.timing.solver.clone()).unique().collect_vec();
    rows.into_iter().for_each(|row| row.was_ever_wrong = wrong.contains(&row.timing.solver));
}
