//! The sections about counting and generating, in which each group is a single case.

use itertools::{Itertools, chain};

use crate::analysis::{Analysis, Board, Correlations, Group, Standing, Study};
use crate::common::units::{self, counted, list, threads, times};
use crate::figures::{enumeration as figures, groups};
use crate::report::section::Section;
use crate::report::sentences::unfinished;
use crate::report::tables::{self, TextTable, cell};

const SEQUENTIAL: (&str, usize) = ("sequential", 1);

pub fn enumeration(_: &Analysis, study: &Study) -> anyhow::Result<Section> {
    let (boards, correlations) = (Board::all(study), Correlations::of(study)?);
    let rivals = [("parallel", correlations.threads), ("bands", 1)];
    let mut counters = study.contestants();
    counters.retain(|&(_, threads)| threads == 1 || threads == correlations.threads);
    let row = |group: &Group| {
        let solutions =
            boards.iter().find(|board| board.group.name == group.name).map(|board| board.solutions);
        let times = counters.iter().map(|&counter| cell(group.standing(counter), tables::median));
        chain([group.name.clone(), cell(solutions, units::count)], times).collect_vec()
    };
    let table = TextTable::new("Time to count, by method and threads", "board", "solutions", study.groups.iter().map(row))
        .with_columns(counters.iter().map(|&counter| study.label(counter)))
        .with_key("×2 means two threads, and ≥ marks a count that did not finish. sequential visits every solution, parallel shares that work among threads, and bands counts three rows at a time without visiting each solution.");
    Section::new(
        "Counting",
        "How fast can all solutions be counted?",
        chain(
            [unfinished(study), largest(&boards, &rivals), beyond_reach(&boards)],
            rivals.map(|rival| losses(&boards, rival)),
        ),
        [figures::times(study), figures::speedup(study), figures::correlations(&correlations)],
        [table.main()],
    )
}

/// The speed-ups on the largest board that the sequential enumerator finished.
fn largest(boards: &[Board], rivals: &[(&str, usize)]) -> Option<String> {
    let (board, sequential) =
        boards.iter().rev().find_map(|board| Some((board, board.time(SEQUENTIAL)?)))?;
    let speedup = |&rival: &(&str, usize)| {
        Some(format!(
            "{} for {} on {}",
            times(sequential / board.time(rival)?),
            rival.0,
            threads(rival.1)
        ))
    };
    let speedups =
        list(rivals.iter().filter_map(speedup)).map(|all| format!(" The speed-up is {all}."));
    Some(format!(
        "The largest board that sequential counted has {}, and takes it {}.{}",
        counted(board.solutions, "solution"),
        units::time(sequential),
        speedups.unwrap_or_default()
    ))
}

/// The largest board of all, if only another method finished it.
fn beyond_reach(boards: &[Board]) -> Option<String> {
    let board = boards.last().filter(|board| board.time(SEQUENTIAL).is_none())?;
    let fastest =
        board.group.standings.iter().filter(|own| !own.censored).min_by_key(|own| own.median_ns)?;
    let (solutions, time) = (counted(board.solutions, "solution"), tables::median(fastest));
    Some(format!(
        "It did not finish a board with {solutions}, which {} on {} counted in {time}.",
        fastest.solver,
        threads(fastest.threads)
    ))
}

fn losses(boards: &[Board], rival: (&str, usize)) -> Option<String> {
    let both = boards
        .iter()
        .filter_map(|board| Some((board.solutions, board.time(rival)? > board.time(SEQUENTIAL)?)))
        .collect_vec();
    let lost = both.iter().filter(|(_, is_slower)| *is_slower).collect_vec();
    Some(format!(
        "On {}, the median of {} is above that of sequential on {} of the {} that both counted. The largest of those has {}.",
        threads(rival.1),
        rival.0,
        lost.len(),
        counted(both.len() as f64, "board"),
        counted(lost.last()?.0, "solution")
    ))
}

pub fn generation(_: &Analysis, study: &Study) -> anyhow::Result<Section> {
    let each = |own: &Standing| Some(units::time(own.rows[0].timing.per_puzzle_ns?.get()));
    let first = study.contestants()[0];
    let costs = list(
        study
            .of_contestant(first)
            .filter_map(|own| Some(format!("{} ({})", each(own)?, own.group))),
    );
    let table = tables::by_group("Time to generate a puzzle, by method and threads", study, each)
        .with_key("×2 means two threads. dig takes clues from a new random grid, and template from a shuffled copy of one fixed grid.");
    Section::new(
        "Generating",
        "What does a new puzzle cost?",
        [costs.map(|costs| {
            format!(
                "By the {} method on {}, a puzzle costs, by tier, {costs}.",
                first.0,
                threads(first.1)
            )
        })],
        [groups::generation(study)],
        [table.main()],
    )
}
