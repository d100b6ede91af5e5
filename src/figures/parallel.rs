//! The parallel study: speed-up by kind of board, by threads, and against the work done.

use itertools::Itertools;

use super::axis::Axis;
use super::chart::{Chart, Plot, Series};
use super::groups::{Measure, dots};
use super::page::{Drawn, Page};
use super::palette::{self, Pen};
use crate::analysis::{Group, Standing, Study, thinned};
use crate::common::units;

fn pen(solver: &str) -> Pen {
    palette::solver(solver, [solver])
}

fn speedup_axis(study: &Study, values: impl IntoIterator<Item = f64>) -> Axis {
    Axis::ratio(&format!("Speed-up over {}", study.contestants()[0].0), values)
}

pub fn by_group(study: &Study) -> Drawn {
    let (groups, rivals) =
        (study.groups.iter().collect_vec(), study.at_most_threads().split_off(1));
    let standings = rivals.iter().flat_map(|&rival| study.of_contestant(rival));
    let x =
        speedup_axis(study, standings.flat_map(|own| [own.speedup, own.rate_speedup]).flatten());
    let panels: [(&str, Measure); 2] = [
        ("On the clock", |own| own.speedup),
        ("Per node searched: luck removed", |own| own.rate_speedup),
    ];
    let plots = panels.into_iter().filter_map(|(heading, measure)| {
        let plot = dots(study, &groups, &rivals, |_| x.clone(), |own| Some((measure(own)?, None)))?;
        Some(plot.headed(heading).with_guide_at_x(1.0))
    });
    let subtitle = "Medians over the puzzles of each tier, and over random boards with so many clues; ×2 means two threads. Left of the dashed line, a solver loses.";
    Page::new("parallel_speedup", "Parallel solvers against sequential backtracking", subtitle)
        .in_columns(2)
        .draw(plots)
}

/// `sampled` is the group of the puzzles from the tiers.
pub fn by_threads(study: &Study, sampled: &Group) -> Drawn {
    let line = |own: &[Standing]| {
        let marks =
            own.iter().filter_map(|own| Some((own.threads as f64, own.speedup?))).collect_vec();
        (marks.len() > 1).then(|| Series {
            name: own[0].solver.clone(),
            pen: pen(&own[0].solver),
            marks,
        })
    };
    let lines =
        sampled.standings.chunk_by(|a, b| a.solver == b.solver).filter_map(line).collect_vec();
    let x = Axis::counts(
        "Threads",
        &sampled.standings.iter().map(|own| own.threads).unique().collect_vec(),
    );
    let y = speedup_axis(study, lines.iter().flat_map(|line| &line.marks).map(|point| point.1));
    let plot =
        (!lines.is_empty()).then(|| Plot::new(x, y, Chart::Lines(lines)).with_guide_at_y(1.0));
    let subtitle =
        "The median over the puzzles from the tiers. Below the dashed line, parallelism loses.";
    Page::new("parallel_threads", "Parallel solvers by threads", subtitle).draw(plot)
}

pub fn against_work(study: &Study) -> Drawn {
    let cloud = |rival| {
        let timings =
            study.rows.iter().filter(|row| row.contestant() == rival).map(|row| &row.timing);
        let points = timings
            .filter_map(|timing| Some((timing.work_ratio?.0, timing.speedup?.0)))
            .collect_vec();
        (!points.is_empty()).then(|| (rival, thinned(&points)))
    };
    let clouds = study.at_most_threads().into_iter().skip(1).filter_map(cloud).collect_vec();
    let all = || clouds.iter().flat_map(|(_, points)| points);
    let x = Axis::ratio("Nodes searched, over the baseline's", all().map(|point| point.0));
    let y = Axis::ratio("Speed-up", all().map(|point| point.1));
    let ends = [x.ends.0.max(y.ends.1.recip()), x.ends.1.min(y.ends.0.recip())];
    let plots = clouds.into_iter().map(|((solver, threads), points)| {
        Plot::new(
            x.clone(),
            y.clone(),
            Chart::Scatter { points, colour: pen(solver).colour, fit: Vec::new() },
        )
        .headed(format!("{solver}, {}", units::threads(threads)))
        .with_guide(ends.map(|work| (work, work.recip())))
    });
    let subtitle = "A dot for each board. On the dashed line a speed-up is all luck in the search order; only height above it is true speed-up.";
    Page::new("parallel_work", "Speed-up against the work done", subtitle).in_columns(3).draw(plots)
}
