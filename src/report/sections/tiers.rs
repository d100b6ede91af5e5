//! The section about the study of tiers.

use itertools::{Itertools, chain};

use super::suites::leaderboard_figure;
use crate::analysis::{
    Agreement, Analysis, ENOUGH_PUZZLES, Group, Predictor, Regression, Spread, Standing, Study,
};
use crate::common::units::{counted, list, percent, rough, span, times};
use crate::figures::tiers as figures;
use crate::report::glossary::users_file;
use crate::report::section::Section;
use crate::report::sentences::{self, quoted};
use crate::report::tables::{self, TextTable, cell};
use crate::results::Tiering;

/// Difficulty is said to matter little to a solver if it multiplies its time by less than this.
const LITTLE: f64 = 2.0;

pub fn section(analysis: &Analysis, study: &Study) -> anyhow::Result<Section> {
    let (basis, agreement) = (basis(study), Agreement::of(study));
    let mut fits = Regression::all(study);
    // A file's rating that is simply SER would only repeat the regression on SER.
    let source_is_ser = agreement.as_ref().is_some_and(|found| found.is_identical);
    fits.retain(|fit| {
        fit.predictor != Predictor::Guesses
            && !(source_is_ser && fit.predictor == Predictor::SourceRating)
    });
    let disagreement = agreement.filter(|_| !source_is_ser);
    let copies = analysis.study("isomorphs");
    let spreads = copies.map(Spread::all).unwrap_or_default();
    let pooled = study.pooled.as_ref().unwrap_or(&study.groups[0]);

    let findings = chain!(
        [Some(difficulty(analysis).or_else(|| sentences::unfinished(study)).unwrap_or_else(
            || { "There are too few tiers or solved puzzles to say whether it does.".to_owned() }
        ))],
        [Some(format!("Over all tiers, {}", sentences::verdict(pooled))), slopes(study, &fits)],
        [all_solved(pooled), sentences::timeouts(study)],
        sentences::faults(study),
        [
            tails(pooled),
            disagreement.as_ref().and_then(disagree),
            cell_order(&spreads),
            copies.and_then(unsolved_copies)
        ]
    );
    let predictors =
        [Predictor::Ser, Predictor::SourceRating, Predictor::Clues, Predictor::Log10Guesses];
    let figures = chain!(
        [figures::box_plots(study, basis), figures::histograms(study, basis)],
        [figures::performance_profile(study), figures::cactus(study)],
        predictors.map(|predictor| figures::regression(study, &fits, predictor)),
        disagreement.iter().map(|found| figures::rating_against_ser(found, basis)),
        [figures::order_share(&spreads), leaderboard_figure(analysis, study)]
    );
    let summary =
        tables::standings(&format!("Time per puzzle, in tiers by {basis}"), "tier", study);
    let board = analysis.leaderboard.iter().filter(|board| board.study == study.layout.name);
    let board = board.map(|board| {
        tables::leaderboard("Leaderboard, and the median time in each tier", study, board)
    });
    let tables = chain!(
        [summary.main()],
        board,
        [regressions(&fits), tables::pairs(study), tables::worst(study)]
    );
    Section::new("Solving", "Does difficulty matter?", findings, figures, tables)
}

/// What the tiers are cut from, in words.
fn basis(study: &Study) -> &'static str {
    match study.rows[0].case.tiered_by {
        Some(Tiering::Clues) => "clue count",
        Some(Tiering::Column) if Agreement::of(study).is_none_or(|found| !found.is_identical) => {
            "the data file's own rating"
        }
        _ => "SER",
    }
}

/// Each solver's median on the `harder` group over that on the `easier` one, where both are known.
fn slowdowns(easier: &Group, harder: &Group) -> Vec<f64> {
    let median = |own: &Standing| {
        (own.n >= ENOUGH_PUZZLES && !own.censored && own.rank.is_some()).then(|| own.median())
    };
    harder
        .standings
        .iter()
        .filter_map(|own| Some(median(own)? / median(easier.standing(own.contestant())?)?))
        .collect()
}

/// How the last tier compares with the first, and the extreme suite with the ordinary one.
pub fn difficulty(analysis: &Analysis) -> Option<String> {
    let sentences = [analysis.study("solvers").and_then(across_tiers), extremes(analysis)];
    Some(sentences.into_iter().flatten().join(" ")).filter(|text| !text.is_empty())
}

fn across_tiers(study: &Study) -> Option<String> {
    let [first, .., last] =
        study.groups.iter().filter(|tier| tier.cases() >= ENOUGH_PUZZLES).collect_vec()[..]
    else {
        return None;
    };
    let ratios = slowdowns(first, last);
    let small = ratios.iter().filter(|&&ratio| ratio.max(ratio.recip()) < LITTLE).count();
    let verdict = match ratios.len() {
        0 => return None,
        all if small == all => "matters little".to_owned(),
        all if 2 * small > all => {
            format!(
                "changes the time of {small} of the {all} solvers by less than a factor of {LITTLE}"
            )
        }
        _ => "matters".to_owned(),
    };
    let subject = match basis(study) {
        "SER" => "the Sudoku Explainer Rating (SER), which rates a puzzle's hardest logical step,",
        "clue count" => "the number of clues",
        basis => basis,
    };
    Some(format!(
        "Across the tiers, {subject} {verdict}: the median puzzle takes {} times as long in {} as in {}, depending on the solver.",
        span(ratios, rough),
        quoted(&last.name),
        quoted(&first.name)
    ))
}

/// Only the built-in suites of these names are known to differ in nothing but their difficulty.
fn extremes(analysis: &Analysis) -> Option<String> {
    let suite = |name| {
        analysis.study("suites")?.group(name).filter(|_| users_file(analysis, name).is_none())
    };
    let ratios = Some(slowdowns(suite("ordinary")?, suite("extreme")?))
        .filter(|ratios| !ratios.is_empty())?;
    Some(format!(
        "An “extreme” puzzle, of SER 9.5 or more, takes {} times as long as an “ordinary” one.",
        span(ratios, rough)
    ))
}

/// What one more point of SER, or one more clue, does to each solver's time.
fn slopes(study: &Study, fits: &[Regression]) -> Option<String> {
    let (predictor, unit) = match study.rows[0].case.tiered_by {
        Some(Tiering::Clues) => (Predictor::Clues, "clue"),
        _ => (Predictor::Ser, "point of SER"),
    };
    let describe = |fit: &Regression| {
        let [slope, low, high] =
            [fit.slope?, fit.slope_low?, fit.slope_high?].map(|slope| 10_f64.powf(slope));
        let unsolved =
            (fit.censored > 0).then(|| format!(", with {} unsolved at the limit", fit.censored));
        Some(format!(
            "{slope:.2} for {} ({low:.2} to {high:.2}{})",
            fit.solver,
            unsolved.unwrap_or_default()
        ))
    };
    let fits = fits.iter().filter(|fit| fit.predictor == predictor && fit.n >= 2 * ENOUGH_PUZZLES);
    Some(format!(
        "Each {unit} multiplies the time by {}. In brackets are 95% intervals.",
        list(fits.filter_map(describe))?
    ))
}

fn all_solved(pooled: &Group) -> Option<String> {
    let puzzles = counted(pooled.cases() as f64, "puzzle");
    let is_whole = pooled.standings.iter().all(|own| own.solved == own.n);
    is_whole.then(|| {
        format!(
            "Every solver solved the whole sample of {puzzles}, and every answer passed its check."
        )
    })
}

fn tails(pooled: &Group) -> Option<String> {
    let complete = pooled.standings.iter().filter(|own| own.solved >= own.n.max(ENOUGH_PUZZLES));
    let tails = complete.filter_map(|own| Some((own.max_ns?.get() / own.median(), &own.solver)));
    let [(least, steadiest), .., (most, wildest)] =
        tails.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec()[..]
    else {
        return None;
    };
    Some(format!(
        "In this sample, the slowest puzzle of {wildest} takes {} its median, which is the most of any solver that solved them all. For {steadiest} it is {}, which is the least.",
        times(most),
        times(least)
    ))
}

fn disagree(agreement: &Agreement) -> Option<String> {
    let share = percent(agreement.agreeing() as f64 / agreement.puzzles() as f64);
    (agreement.puzzles() >= ENOUGH_PUZZLES).then(|| {
        format!("The data file's own rating is not SER: it puts {share} of this sample in the same tier as SER does.")
    })
}

fn unsolved_copies(copies: &Study) -> Option<String> {
    let unsolved = copies
        .rows
        .iter()
        .filter(|row| !row.timing.is_solved())
        .counts_by(|row| &*row.timing.solver);
    let unsolved =
        list(unsolved.into_iter().sorted().map(|(solver, count)| format!("{count} by {solver}")))?;
    Some(format!("Some symmetric copies timed out, failed or were answered wrongly: {unsolved}."))
}

fn cell_order(spreads: &[Spread]) -> Option<String> {
    let times = spreads
        .iter()
        .filter(|spread| spread.measure == "time" && spread.puzzles >= ENOUGH_PUZZLES);
    let shares = list(times.filter_map(|spread| {
        Some(format!("{} for {}", percent(spread.order_share?), spread.solver))
    }))?;
    Some(format!(
        "Of the variance in log time, the share that lies between symmetric copies of one puzzle, and so owes nothing to its logic, is {shares}."
    ))
}

fn regressions(fits: &[Regression]) -> TextTable {
    let row = |fit: &Regression| {
        let predictor = match fit.predictor {
            Predictor::Ser => "SER",
            Predictor::SourceRating => "the file's rating",
            Predictor::Clues => "clues",
            Predictor::Guesses => "guesses",
            Predictor::Log10Guesses => "log₁₀(guesses + 1)",
        };
        let interval =
            cell(fit.slope_low.zip(fit.slope_high), |(low, high)| format!("{low:.3} to {high:.3}"));
        let (slope, r2) =
            (cell(fit.slope, |slope| format!("{slope:.3}")), cell(fit.r2, |r2| format!("{r2:.2}")));
        vec![
            fit.solver.clone(),
            predictor.to_owned(),
            fit.n.to_string(),
            fit.censored.to_string(),
            slope,
            interval,
            r2,
        ]
    };
    TextTable::new("Regressions of log₁₀ time", "solver|predictor", "n|unsolved|slope|95% interval|R²", fits.iter().map(row))
        .with_key("Each unit of the predictor multiplies the time by 10 to the power of the slope. An unsolved puzzle counts at the time limit, but is left out of a fit on guesses. R² is the share of the variance that the line explains.")
}
