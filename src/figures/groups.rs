//! The figures that set the contestants of a study against one another, group by group.

use itertools::Itertools;

use sudoku_solvers::solve::registry;

use super::axis::Axis;
use super::chart::{Chart, Dot, Plot, Series};
use super::page::{Drawn, Page};
use super::palette;
use crate::analysis::{Group, Leaderboard, Standing, Study};
use crate::common::units;

/// More series than this cannot be told apart, so only the best ones are drawn.
const MOST_SERIES: usize = 12;

/// A value to draw for a standing, if it has one.
pub type Measure = fn(&Standing) -> Option<f64>;

/// The contestants to draw: all that are ranked anywhere, or those of them with the best mean rank.
pub fn drawn(study: &Study) -> Vec<(&str, usize)> {
    let mean_rank = |&contestant: &(&str, usize)| {
        let ranks =
            study.of_contestant(contestant).map(|own| own.rank.unwrap_or(1000)).collect_vec();
        1000 * ranks.iter().sum::<usize>() / ranks.len().max(1)
    };
    let mut all = study.contestants();
    all.retain(|&contestant| study.of_contestant(contestant).any(|own| own.rank.is_some()));
    let best = all.iter().copied().k_smallest_by_key(MOST_SERIES, mean_rank).collect_vec();
    all.into_iter().filter(|contestant| best.contains(contestant)).collect()
}

/// A contestant is not drawn in a group in which it has no rank.
fn ranked<'a>(group: &'a Group, contestant: (&str, usize)) -> Option<&'a Standing> {
    group.standing(contestant).filter(|own| own.rank.is_some())
}

/// A series for each of the `contestants` that has any `marks`, in its own colour.
pub fn series<Mark>(
    study: &Study,
    contestants: &[(&str, usize)],
    marks: impl Fn((&str, usize)) -> Vec<Mark>,
) -> Vec<Series<Mark>> {
    let names = contestants.iter().map(|&contestant| study.label(contestant)).collect_vec();
    let series = contestants.iter().zip(&names).map(|(&contestant, name)| {
        let pen = palette::solver(name, names.iter().map(String::as_str));
        Series { name: name.clone(), pen, marks: marks(contestant) }
    });
    series.filter(|series| !series.marks.is_empty()).collect()
}

/// A row for each of the `groups`, with a dot for each of the `contestants`.
pub fn dots(
    study: &Study,
    groups: &[&Group],
    contestants: &[(&str, usize)],
    axis: impl Fn(Vec<f64>) -> Axis,
    mark: impl Fn(&Standing) -> Option<(f64, Option<(f64, f64)>)>,
) -> Option<Plot> {
    let series = series(study, contestants, |contestant| {
        let dot = |(row, group): (usize, &&Group)| {
            let (value, interval) = mark(ranked(group, contestant)?)?;
            Some(Dot { row, value, interval })
        };
        groups.iter().enumerate().filter_map(dot).collect()
    });
    let dots = series.iter().flat_map(|series| &series.marks);
    let ends = dots.flat_map(|dot| dot.interval.map_or([dot.value; 2], Into::into)).collect_vec();
    let rows = Axis::rows("", groups.iter().map(|group| &group.name));
    (!ends.is_empty()).then(|| Plot::new(axis(ends), rows, Chart::Dots(series)))
}

fn all_dots(study: &Study, axis: impl Fn(Vec<f64>) -> Axis, measure: Measure) -> Option<Plot> {
    dots(study, &study.groups.iter().collect_vec(), &drawn(study), axis, |own| {
        Some((measure(own)?, None))
    })
}

/// The figure that any study gets: each contestant's median in each group.
pub fn medians(study: &Study, title: &str) -> Drawn {
    let (groups, contestants) = (study.groups.iter().collect_vec(), drawn(study));
    let axis = |times| Axis::time("Time per puzzle", times);
    let plot = dots(study, &groups, &contestants, axis, |own| Some((own.median(), own.interval())));
    let limit = study.standings().into_iter().find(|own| own.censored).and_then(|own| own.limit_ns);
    let mut subtitle = "Medians, with 95% intervals where there are enough puzzles. Further left is faster, and where lines cross, solvers change places.".to_owned();
    if limit.is_some() {
        subtitle += " The dashed line is the time limit, and a median on it is only a lower bound.";
    }
    if study.standings().iter().any(|own| own.rank.is_none()) {
        subtitle += " A solver is left out where it has no rank.";
    }
    if contestants.len() == MOST_SERIES {
        subtitle += &format!(" Only the best {MOST_SERIES} solvers are shown.");
    }
    let plot = plot.map(|plot| plot.with_guide_at_x(limit.map_or(f64::MAX, |limit| limit.get())));
    Page::new(study.layout.name, title, &subtitle).draw(plot)
}

/// A row for each ranked solver, however many there are.
pub fn leaderboard(board: &Leaderboard) -> Drawn {
    let ranked = board.standings().filter_map(|own| Some((own.rank?, own))).collect_vec();
    let names = ranked.iter().map(|(_, own)| own.solver.as_str()).collect_vec();
    let dot = |(row, (_, own)): (usize, &(usize, &Standing))| {
        let pen = registry::find(&own.solver)
            .map_or(palette::method(0), |_| palette::solver(&own.solver, names.clone()));
        Series {
            name: String::new(),
            pen,
            marks: vec![Dot { row, value: own.score_ns.get(), interval: None }],
        }
    };
    let x = Axis::time("Time per puzzle", ranked.iter().map(|(_, own)| own.score_ns.get()));
    let label = |(rank, own): &(usize, &Standing)| {
        format!("{rank}. {}{}", own.solver, if own.censored { " (≥)" } else { "" })
    };
    let plot = Plot::new(
        x,
        Axis::rows("", ranked.iter().map(label)),
        Chart::Dots(ranked.iter().enumerate().map(dot).collect()),
    );
    let subtitle = format!(
        "The geometric mean of each solver's medians on {}. Solvers that cannot be told apart share a rank, and ≥ marks a lower bound. Outside programs are grey squares.",
        board.groups.join(", ")
    );
    Page::new("leaderboard", "Leaderboard", &subtitle).draw((!ranked.is_empty()).then_some(plot))
}

pub fn guesses(study: &Study) -> Drawn {
    let subtitle = "Medians, for each solver that counts its guesses and solved most of the suite. A guess is an option that was tried while another was still untried.";
    let axis = |values| Axis::logarithmic("Guesses + 1", values, units::round_number);
    let plot = all_dots(study, axis, |own| Some(own.guesses? + 1.0));
    Page::new("guesses", "The size of each search", subtitle).draw(plot)
}

pub fn memory(study: &Study) -> Drawn {
    let subtitle =
        "The most heap and stack on any of every tenth puzzle, that of C++ libraries included.";
    let axis = |values| Axis::logarithmic("Peak memory in KiB", values, units::round_number);
    let plot = all_dots(study, axis, |own| Some(own.peak_bytes?.get().max(1024.0) / 1024.0));
    Page::new("memory", "Peak memory", subtitle).draw(plot)
}

pub fn generation(study: &Study) -> Drawn {
    let subtitle = "Minimal 9×9 puzzles; ×2 means two threads. A tier costs the rating of every puzzle tried, and a rare tier takes many tries.";
    let axis = |times| Axis::time("Time per puzzle", times);
    let plot = all_dots(study, axis, |own| Some(own.rows[0].timing.per_puzzle_ns?.get()));
    Page::new("generation", "Generation time by method, tier and threads", subtitle).draw(plot)
}

pub fn setup(study: &Study) -> Drawn {
    let plot = |group: &Group| {
        let bar = |own: &Standing| {
            Some((own.solver.clone(), own.setup_share()?, units::time(own.setup_ns?.get())))
        };
        Some(bars(group.standings.iter().filter_map(bar).collect())?.headed(&group.name))
    };
    let subtitle = "Bars show the share of the median time that comes before the first node of the search. Beside each is the set-up's own time.";
    Page::new("setup", "How much of the time is set-up", subtitle)
        .in_columns(3)
        .draw(study.groups.iter().filter_map(plot))
}

/// A bar for each solver, of a share and with a label.
pub fn bars(bars: Vec<(String, f64, String)>) -> Option<Plot> {
    let names = bars.iter().map(|(solver, ..)| solver.as_str()).collect_vec();
    let colour = |solver: &str| palette::solver(solver, names.iter().copied()).colour;
    let chart = Chart::Bars(
        bars.iter().map(|(solver, share, label)| (*share, label.clone(), colour(solver))).collect(),
    );
    let mut x = Axis::share_of("");
    x.ends = (0.0, 1.5);
    (!names.is_empty()).then(|| Plot::new(x, Axis::rows("", &names), chart))
}

pub fn time_by_givens(study: &Study) -> Drawn {
    let y = Axis::time("Median time", study.standings().into_iter().map(Standing::median));
    let limit = study.rows[0].timing.limit_ns.map_or(f64::MAX, |limit| limit.get());
    let plots =
        by_givens(study, &y, |own| Some(own.median())).map(|(_, plot)| plot.with_guide_at_y(limit));
    let subtitle = format!("{} A median on the dashed line is only a lower bound.", boards(study));
    Page::new("scaling_givens", "Median time against the share of givens", &subtitle)
        .in_columns(3)
        .draw(plots)
}

/// A size at which every board was solved has no panel.
pub fn solved_by_givens(study: &Study) -> Drawn {
    let y = Axis::share_of("Solved in time");
    let plots = by_givens(study, &y, |own| Some(own.share_solved()));
    let is_short = |group: &Group| group.standings.iter().any(|own| own.solved < own.n);
    let plots = plots.filter(|(groups, _)| groups.iter().any(is_short)).map(|(_, plot)| plot);
    Page::new("scaling_solved", "Share solved against the share of givens", &boards(study))
        .in_columns(3)
        .draw(plots)
}

fn boards(study: &Study) -> String {
    let boards = units::counted(study.groups[0].cases() as f64, "random board");
    let limit = study.rows[0]
        .timing
        .limit_ns
        .map(|limit| format!(" The time limit is {}.", units::round_time(limit.get())));
    format!(
        "Each point is of up to {boards}, most of which have many solutions. A solver whose set-up took most of the limit is left out.{}",
        limit.unwrap_or_default()
    )
}

/// The groups of each size, and a plot with a line through them for each solver.
fn by_givens<'a>(
    study: &'a Study,
    y: &'a Axis,
    measure: Measure,
) -> impl Iterator<Item = (&'a [Group], Plot)> {
    let share = |group: &Group| group.case().given_percent.unwrap_or(0) as f64 / 100.0;
    let (x, contestants) = (
        Axis::linear("Cells given", study.groups.iter().map(share)).labelled(units::percent),
        drawn(study),
    );
    study.groups.chunk_by(|a, b| a.case().size == b.case().size).map(move |groups| {
        let lines = series(study, &contestants, |contestant| {
            groups
                .iter()
                .filter_map(|group| Some((share(group), measure(ranked(group, contestant)?)?)))
                .collect()
        });
        let heading = format!("{0}×{0}", groups[0].case().size.unwrap_or(0));
        (groups, Plot::new(x.clone(), y.clone(), Chart::Lines(lines)).headed(heading))
    })
}
