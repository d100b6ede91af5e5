//! The figures of the study of tiers: spreads, profiles, regressions and cell order.

use itertools::Itertools;
use plotters::style::RGBColor;
use sudoku_solvers::Tier;

use super::axis::Axis;
use super::chart::{Chart, Plot};
use super::groups::{bars, drawn, series};
use super::page::{Drawn, Page};
use super::palette;
use crate::analysis::{Agreement, Group, Point, Predictor, Regression, Sorted, Spread, Study};
use crate::common::units;

fn colour_of(study: &Study, solver: &str) -> RGBColor {
    palette::solver(solver, study.contestants().into_iter().map(|(name, _)| name)).colour
}

/// All the tiers together, if anything was solved and so there are times to draw.
fn timed(study: &Study) -> Option<&Group> {
    study.pooled.as_ref().filter(|all| all.standings.iter().any(|own| own.solved > 0))
}

/// `basis` is what the tiers are cut from.
pub fn box_plots(study: &Study, basis: &str) -> Drawn {
    let subtitle = format!(
        "Tiers by {basis}. {SPREADS} Boxes span the quartiles, and whiskers reach 1.5 box widths."
    );
    Page::new("box_plots", "Solve time by solver and tier", &subtitle)
        .in_columns(2)
        .draw(spreads(study, Chart::Boxes))
}

pub fn histograms(study: &Study, basis: &str) -> Drawn {
    let subtitle =
        format!("Tiers by {basis}. {SPREADS} Each histogram is scaled to its own tallest bar.");
    Page::new("histograms", "Distribution of solve times", &subtitle)
        .in_columns(2)
        .draw(spreads(study, Chart::Histograms))
}

const SPREADS: &str = "Beside each name is the number solved. An unsolved puzzle is drawn at the time limit, which is only a lower bound.";

/// A plot for each tier, with a row for each solver.
fn spreads(study: &Study, chart: fn(Vec<(Sorted, RGBColor)>) -> Chart) -> Vec<Plot> {
    let x = Axis::time("Time per puzzle", study.rows.iter().map(|row| row.ns));
    let plot = |tier: &Group| {
        let names =
            tier.standings.iter().map(|own| format!("{} {}/{}", own.solver, own.solved, own.n));
        let rows = tier.standings.iter().map(|own| (own.times(), colour_of(study, &own.solver)));
        Plot::new(x.clone(), Axis::rows("", names), chart(rows.collect())).headed(&tier.name)
    };
    timed(study).map(|_| study.groups.iter().map(plot).collect()).unwrap_or_default()
}

/// After Dolan and Moré, "Benchmarking optimization software with performance profiles" (2002).
pub fn performance_profile(study: &Study) -> Drawn {
    let Some(all) = timed(study) else { return Ok(None) };
    let profile = all.profile();
    let x = Axis::ratio(
        "Time over the best on that puzzle",
        profile.iter().filter_map(|(_, ratios)| ratios.last().copied()),
    );
    let curves = series(study, &drawn(study), |contestant| {
        let Some((own, ratios)) = profile.iter().find(|(own, _)| own.contestant() == contestant)
        else {
            return Vec::new();
        };
        let share = |done: f64| done / own.n as f64;
        let steps = steps(ratios).map(|(done, ratio)| (ratio, share(done)));
        [(1.0, 0.0)]
            .into_iter()
            .chain(steps)
            .chain([(x.ends.1, share(ratios.len() as f64))])
            .collect()
    });
    let subtitle = "The share of puzzles that a solver finishes within each multiple of the best time. Higher is better; at 1× it is the share that the solver wins.";
    let plot = Plot::new(x, Axis::share_of("Share of the puzzles"), Chart::Curves(curves));
    Page::new("performance_profile", "Performance profile (Dolan–Moré)", subtitle).draw([plot])
}

pub fn cactus(study: &Study) -> Drawn {
    let Some(all) = timed(study) else { return Ok(None) };
    let curves = series(study, &drawn(study), |contestant| {
        all.standing(contestant).map(|own| steps(&own.solved_times()).collect()).unwrap_or_default()
    });
    let x = Axis::linear("Puzzles solved", [0.0, all.cases() as f64]);
    let y = Axis::time(
        "Time allowed for each puzzle",
        curves.iter().flat_map(|curve| &curve.marks).map(|point| point.1),
    );
    let subtitle = "Each solver's puzzles in order of time. Lower and further right is better.";
    Page::new("cactus", "Cactus plot", subtitle).draw([Plot::new(x, y, Chart::Curves(curves))])
}

/// The corners of a staircase: each of the `values` at the count before it, and at the count with it.
fn steps(values: &Sorted) -> impl Iterator<Item = Point> {
    (0..)
        .map(f64::from)
        .zip(values.iter())
        .flat_map(|(done, &value)| [(done, value), (done + 1.0, value)])
}

/// Each solver's time against one `predictor`, with the line that was fitted.
pub fn regression(study: &Study, fits: &[Regression], predictor: Predictor) -> Drawn {
    let (name, subject, x_title) = match predictor {
        Predictor::Ser => ("ser", "SER", "Sudoku Explainer Rating"),
        Predictor::SourceRating => {
            ("source_rating", "the data file's own rating", "The data file's rating")
        }
        Predictor::Clues => ("clues", "the number of clues", "Clues"),
        Predictor::Guesses | Predictor::Log10Guesses => {
            ("guesses", "the solver's own guesses", "Guesses + 1")
        }
    };
    let fits = fits.iter().filter(|fit| fit.predictor == predictor && timed(study).is_some());
    let is_log = predictor == Predictor::Log10Guesses;
    let unscaled = |(x, y): Point| (if is_log { 10_f64.powf(x) } else { x }, 10_f64.powf(y));
    let line = |fit: &Regression| {
        let ends = [f64::min, f64::max].map(|pick| fit.points.iter().map(|&(x, _)| x).reduce(pick));
        ends.into_iter()
            .filter_map(|x| Some(unscaled((x?, fit.intercept? + fit.slope? * x?))))
            .collect_vec()
    };
    let points = |fit: &Regression| fit.points.iter().copied().map(unscaled).collect_vec();
    let y = Axis::time(
        "",
        fits.clone().flat_map(|fit| [points(fit), line(fit)].concat()).map(|(_, time)| time),
    );
    let plot = |fit: &Regression| {
        let xs = points(fit).into_iter().map(|(x, _)| x);
        let x = if is_log {
            Axis::logarithmic(x_title, xs, units::round_number)
        } else {
            Axis::linear(x_title, xs)
        };
        let interval = fit
            .slope_low
            .zip(fit.slope_high)
            .map(|(low, high)| format!(" ({low:.3} to {high:.3})"));
        let slope =
            fit.slope.map(|slope| format!("slope {slope:.3}{}", interval.unwrap_or_default()));
        let r2 = fit.r2.map(|r2| format!(", R² = {r2:.2}"));
        let unsolved = (fit.censored > 0).then(|| format!(", {} unsolved", fit.censored));
        let chart = Chart::Scatter {
            points: points(fit),
            colour: colour_of(study, &fit.solver),
            fit: line(fit),
        };
        Plot::new(x, y.clone(), chart)
            .headed(&fit.solver)
            .headed(slope.unwrap_or_else(|| "too little spread to fit".to_owned()))
            .headed(format!(
                "n = {}{}{}",
                units::count(fit.n as f64),
                r2.unwrap_or_default(),
                unsolved.unwrap_or_default()
            ))
    };
    let unit = if is_log { "tenfold guesses" } else { "unit" };
    let unsolved = match fits.clone().any(|fit| fit.censored > 0) {
        true if is_log => " Unsolved puzzles have no count of guesses, and are left out.",
        true => " An unsolved puzzle counts at the time limit, which is only a lower bound.",
        false => "",
    };
    let subtitle = format!(
        "Least squares on log₁₀ time. Slopes are in powers of ten per {unit}, with 95% intervals.{unsolved}"
    );
    Page::new(&format!("regression_{name}"), &format!("Solve time against {subject}"), &subtitle)
        .in_columns(3)
        .draw(fits.map(plot))
}

pub fn rating_against_ser(agreement: &Agreement, basis: &str) -> Drawn {
    let points = agreement.points.clone();
    let x = Axis::linear("The data file's rating", points.iter().map(|point| point.0));
    let y = Axis::linear("Sudoku Explainer Rating", points.iter().map(|point| point.1));
    let r = agreement.correlation.map(|r| format!(", r = {r:.2}")).unwrap_or_default();
    let ratings = Plot::new(
        x,
        y,
        Chart::Scatter { points, colour: palette::method(0).colour, fit: Vec::new() },
    );

    let counts = agreement.counts.as_flattened().iter().map(|&puzzles| puzzles as f64);
    let most = counts.clone().fold(1.0, f64::max);
    let cells =
        Chart::Matrix(counts.map(|puzzles| (units::count(puzzles), puzzles / most)).collect());
    let tiers = Plot::new(
        Axis::columns("Tier by SER", Tier::ALL),
        Axis::rows("Tier by the data file's rating", Tier::ALL),
        cells,
    );

    let [agreeing, puzzles] =
        [agreement.agreeing(), agreement.puzzles()].map(|count| units::count(count as f64));
    let subtitle = format!(
        "{agreeing} of {puzzles} puzzles fall in the same tier under both. The sample is stratified by {basis}."
    );
    let plots =
        [ratings.headed(format!("Ratings{r}")), tiers.headed("Puzzles in each pair of tiers")];
    Page::new("rating_against_ser", "The data file's own rating against SER", &subtitle)
        .in_columns(2)
        .draw(plots)
}

pub fn order_share(spreads: &[Spread]) -> Drawn {
    let plot = |(measure, heading)| {
        let own = spreads.iter().filter(|spread| spread.measure == measure);
        let shares = own.filter_map(|spread| {
            Some((spread.solver.clone(), spread.order_share?, units::percent(spread.order_share?)))
        });
        Some(bars(shares.collect())?.headed(heading))
    };
    let measures = [
        ("time", "In log time, timer noise included"),
        ("guesses", "In log guesses, which have no noise"),
    ];
    let subtitle = "The share of variance that lies between symmetric copies of one puzzle. The rest lies between puzzles.";
    Page::new("isomorphs", "How much of the spread is only cell order", subtitle)
        .in_columns(2)
        .draw(measures.into_iter().filter_map(plot))
}
