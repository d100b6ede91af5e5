//! The figures that say why a solver wins: inference, branching, and the split of a gap.

use itertools::Itertools;
use sudoku_solvers::solve::{Branching, Inference};

use super::axis::Axis;
use super::chart::{Chart, Dot, Plot, Series};
use super::groups::Measure;
use super::page::{Drawn, Page};
use super::palette::{self, Pen};
use crate::analysis::{Gap, Group, Study};
use crate::common::units;

const UNSOLVED: &str = "A setting that gave up on half the puzzles has no marker.";

const GUESSES: Measure = |own| Some(own.guesses? + 1.0);
const TIME: Measure = |own| (!own.censored).then(|| own.median());

/// A series with a dot in each row that has one of the `values`.
fn series(name: &str, pen: Pen, values: impl IntoIterator<Item = Option<f64>>) -> Series<Dot> {
    let dot = |(row, value): (usize, Option<f64>)| Some(Dot { row, value: value?, interval: None });
    Series {
        name: name.to_owned(),
        pen,
        marks: values.into_iter().enumerate().filter_map(dot).collect(),
    }
}

fn values(all: &[Series<Dot>]) -> Vec<f64> {
    all.iter().flat_map(|series| &series.marks).map(|dot| dot.value).collect()
}

pub fn inference(study: &Study) -> Drawn {
    let plot = |heading: &str, measure: Measure, axis: fn(Vec<f64>) -> Axis| {
        let line = |(index, suite): (usize, &Group)| {
            let levels = Inference::ALL
                .map(|level| measure(suite.setting(level, Branching::FewestCandidates)?));
            series(&suite.name, palette::nth(index), levels)
        };
        let lines = study
            .groups
            .iter()
            .enumerate()
            .map(line)
            .filter(|line| !line.marks.is_empty())
            .collect_vec();
        Plot::new(axis(values(&lines)), Axis::rows("", Inference::ALL), Chart::Dots(lines))
            .headed(heading)
    };
    let plots = [
        plot("What it saves", GUESSES, |values| {
            Axis::logarithmic("Median guesses + 1", values, units::round_number)
        }),
        plot("What it costs", TIME, |times| Axis::time("Median time", times)),
    ];
    let subtitle = format!(
        "One program, branching on the cell with the fewest candidates. Each row adds a rule to those above it. Where a line of time bends to the right, more inference has stopped paying. {UNSOLVED}"
    );
    Page::new("ablation_inference", "Which idea pays", &subtitle).in_columns(2).draw(plots)
}

pub fn branching(study: &Study) -> Drawn {
    let panels = [
        (Inference::Peers, "With no inference"),
        (Inference::HiddenSingles, "With hidden singles"),
    ]
    .map(|(level, heading)| {
        let line = |(index, branching): (usize, Branching)| {
            let suites = study.groups.iter().map(|suite| TIME(suite.setting(level, branching)?));
            series(branching.name(), palette::method(index), suites)
        };
        (heading, Branching::ALL.into_iter().enumerate().map(line).collect_vec())
    });
    let x = Axis::time("Median time", panels.iter().flat_map(|(_, lines)| values(lines)));
    let y = Axis::rows("", study.groups.iter().map(|suite| &suite.name));
    let plots = panels.map(|(heading, lines)| {
        Plot::new(x.clone(), y.clone(), Chart::Markers(lines)).headed(heading)
    });
    let subtitle = format!(
        "One program, with only the choice of where to guess changed. The closer the markers of a row, the less that choice matters. {UNSOLVED}"
    );
    Page::new("ablation_branching", "Does branching still matter?", &subtitle)
        .in_columns(2)
        .draw(plots)
}

pub fn gaps(gaps: &[Gap]) -> Drawn {
    type Part = (&'static str, fn(&Gap) -> f64);
    const PARTS: [Part; 3] = [
        ("size of the search", |gap| gap.size_ratio),
        ("cost of a step", |gap| gap.step_ratio),
        ("time, which is their product", |gap| gap.time_ratio),
    ];
    let Some(Gap { baseline, .. }) = gaps.first() else { return Ok(None) };
    let x = Axis::ratio(
        &format!("Over {baseline}"),
        gaps.iter().flat_map(|gap| PARTS.map(|(_, part)| part(gap))),
    );
    let plot = |suite: &[Gap]| {
        let parts = (0..).zip(PARTS).map(|(index, (name, part))| {
            series(name, palette::nth(2 * index + 1), suite.iter().map(|gap| Some(part(gap))))
        });
        let y = Axis::rows("", suite.iter().map(|gap| &gap.solver));
        Plot::new(x.clone(), y, Chart::Markers(parts.collect()))
            .headed(&suite[0].suite)
            .with_guide_at_x(1.0)
    };
    let subtitle = format!(
        "Each solver that counts its guesses, against {baseline}, on the puzzles that both solved. Left of the dashed line is better. A search's size is its guesses plus one, and a step is all the work for one of those, set-up included."
    );
    Page::new("gaps", "A smaller search, or a cheaper step?", &subtitle)
        .in_columns(2)
        .draw(gaps.chunk_by(|a, b| a.suite == b.suite).map(plot))
}
