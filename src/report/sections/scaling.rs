//! The section about size and the share of givens.

use itertools::{Itertools, chain};

use crate::analysis::{Analysis, ENOUGH_PUZZLES, Group, Study};
use crate::common::units::{percent, span};
use crate::figures::groups;
use crate::report::section::Section;
use crate::report::{sentences, tables};

pub fn section(analysis: &Analysis, study: &Study) -> anyhow::Result<Section> {
    Section::new(
        "Scaling",
        "How do size and the share of givens matter?",
        chain!(
            [Some(by_size(analysis)), solutions(study), peak(study), sentences::timeouts(study)],
            sentences::faults(study)
        ),
        [groups::time_by_givens(study), groups::solved_by_givens(study)],
        [tables::standings("Random boards of each size and share of givens", "boards", study)],
    )
}

/// Advice on size comes from the suites whose puzzles are large and have one solution.
fn by_size(analysis: &Analysis) -> String {
    let advice = |suite: &Group| {
        let side = suite.case().side()?;
        let is_proper = suite.standings[0].rows.iter().all(|row| row.case.unique == Some(true));
        let (name, verdict) = (sentences::quoted(&suite.name), sentences::verdict(suite));
        (side > 9 && is_proper).then(|| {
            format!("On the {side}×{side} puzzles of {name}, which have one solution, {verdict}")
        })
    };
    let advice = analysis
        .study("suites")
        .iter()
        .flat_map(|study| &study.groups)
        .filter_map(advice)
        .join(" ");
    match advice.is_empty() {
        true => "This run has no suite of large puzzles with one solution, so it gives no advice on which solver to use for them.".to_owned(),
        false => advice,
    }
}

fn solutions(study: &Study) -> Option<String> {
    let boards = study.rows.iter().unique_by(|row| row.index).counts_by(|row| row.case.unique);
    let known = match boards.get(&Some(false)) {
        Some(several) => {
            format!("At least {several} of the {} have several solutions", study.cases())
        }
        None => "They need not have just one solution".to_owned(),
    };
    Some(format!(
        "The boards below are random cells of random grids. {known}, so they show how the share of givens matters, and not which solver suits real puzzles of a size."
    ))
}

/// The shares of givens at which the largest boards are solved least often.
fn peak(study: &Study) -> Option<String> {
    let largest = study.groups.chunk_by(|a, b| a.case().size == b.case().size).next_back()?;
    let size = largest[0].case().size.filter(|_| largest[0].cases() >= ENOUGH_PUZZLES)?;
    let mut solvers = study.contestants();
    solvers.retain(|&solver| {
        largest.iter().all(|group| group.standing(solver).is_some_and(|own| own.rank.is_some()))
    });
    let solved = |group: &Group| {
        let shares = solvers
            .iter()
            .filter_map(|&solver| group.standing(solver))
            .map(|own| own.share_solved());
        let solved = shares.sum::<f64>() / solvers.len() as f64;
        Some((group.case().given_percent? as f64 / 100.0, solved))
    };
    let shares = largest.iter().filter_map(solved).collect_vec();
    let least = shares.iter().map(|&(_, solved)| solved).reduce(f64::min)?;
    let hardest =
        span(shares.iter().filter(|share| share.1 == least).map(|share| share.0), percent);
    let (sparse, dense) = (shares.first()?, shares.last()?);
    (sparse.1 > least && dense.1 > least).then(|| {
        format!(
            "At {size}×{size} the random boards are hardest with {hardest} of the cells given: the ranked solvers finish {} of them in time on average, against {} with {} given and {} with {}.",
            percent(least),
            percent(sparse.1),
            percent(sparse.0),
            percent(dense.1),
            percent(dense.0)
        )
    })
}
