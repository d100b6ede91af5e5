//! The enumeration study: times, speed-up by threads, and correlations.

use itertools::Itertools;

use super::axis::Axis;
use super::chart::{Chart, Plot, Series};
use super::page::{Drawn, Page};
use super::palette;
use crate::analysis::{Board, Correlations, Point, Study};
use crate::common::units;

/// More boards than this could not be told apart, so an even selection of them is drawn.
const MOST_LINES: usize = 12;
const MOST_POINTS: usize = 200;

pub fn times(study: &Study) -> Drawn {
    let mut boards = Board::all(study);
    boards.retain(|board| board.solutions > 0.0);
    let line = |(index, counter): (usize, (&str, usize))| {
        let shown = boards.iter().step_by(boards.len().div_ceil(MOST_POINTS).max(1));
        let marks =
            shown.filter_map(|board| Some((board.solutions, board.time(counter)?))).collect();
        Series {
            name: format!("{}, {}", counter.0, units::threads(counter.1)),
            pen: palette::method(index),
            marks,
        }
    };
    let lines: Vec<Series<Point>> =
        study.at_most_threads().into_iter().enumerate().map(line).collect();
    let points = || lines.iter().flat_map(|line| &line.marks);
    let x = Axis::logarithmic("Solutions", points().map(|point| point.0), units::round_number);
    let y = Axis::time("Time to count", points().map(|point| point.1));
    let plot = (!boards.is_empty()).then(|| Plot::new(x, y, Chart::Lines(lines)));
    Page::new(
        "enumeration_times",
        "Counting time against the number of solutions",
        "Each point is the median on one board.",
    )
    .draw(plot)
}

pub fn speedup(study: &Study) -> Drawn {
    let boards = Board::all(study);
    let boards =
        boards.iter().rev().step_by(boards.len().div_ceil(MOST_LINES).max(1)).rev().collect_vec();
    let counts = study.contestants().into_iter().map(|(_, threads)| threads).unique().collect_vec();
    let lines = |method: &str, baseline: &str| {
        let line = |(index, board): (usize, &&Board)| {
            let point = |&threads: &usize| {
                Some((threads as f64, board.time((baseline, 1))? / board.time((method, threads))?))
            };
            let (name, pen) = (units::count(board.solutions), palette::ramp(index, boards.len()));
            Series { name, pen, marks: counts.iter().filter_map(point).collect() }
        };
        boards.iter().enumerate().map(line).filter(|line| !line.marks.is_empty()).collect_vec()
    };
    // Each method is set against the same work on one thread.
    let panels = [
        ("parallel, against sequential", lines("parallel", "sequential")),
        ("bands, against itself on one thread", lines("bands", "bands")),
    ];
    let most = counts.iter().max().map_or(1.0, |&most| most as f64);
    let points = panels.iter().flat_map(|(_, lines)| lines).flat_map(|line| &line.marks);
    let y = Axis::ratio("Speed-up", points.map(|point| point.1).chain([most]));
    let plots =
        panels.into_iter().filter(|(_, lines)| !lines.is_empty()).map(|(heading, lines)| {
            Plot::new(Axis::counts("Threads", &counts), y.clone(), Chart::Lines(lines))
                .headed(heading)
                .with_guide([(1.0, 1.0), (most, most)])
        });
    let subtitle = "A line for each board, named by its number of solutions. The dashed line is perfect scaling.";
    Page::new("enumeration_speedup", "Counting speed-up by threads", subtitle)
        .in_columns(2)
        .draw(plots)
}

pub fn correlations(Correlations { threads, measures, pairs }: &Correlations) -> Drawn {
    let cells = pairs.iter().map(|pair| match pair.r {
        // Adding zero turns a −0.00 into 0.00.
        Some(r) => (format!("{:.2}", (r * 100.0).round() / 100.0 + 0.0), r),
        None => ("–".to_owned(), 0.0),
    });
    let rows = (1..).zip(measures).map(|(number, name)| format!("{name}  {number}"));
    let plot = Plot::new(
        Axis::columns("", 1..=measures.len()),
        Axis::rows("", rows),
        Chart::Matrix(cells.collect()),
    );
    let subtitle = format!(
        "Pearson's r over the boards, for the parallel enumerator on {}. Each column is the measure with that number.",
        units::threads(*threads)
    );
    Page::new("enumeration_correlation", "Correlations in counting", &subtitle)
        .draw((measures.len() > 1).then_some(plot))
}
