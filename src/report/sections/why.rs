//! The sections on why a solver wins: the worth of each idea, and the split of each gap.

use itertools::{Itertools, chain};
use sudoku_solvers::solve::{Branching, Inference, Switched, registry};

use crate::analysis::{Analysis, ENOUGH_PUZZLES, Gap, Group, Standing, Study};
use crate::common::units::{count, list, rough, span, times};
use crate::figures::why as figures;
use crate::report::section::Section;
use crate::report::sentences::{Win, lead, quoted, scope, too_few};
use crate::report::tables::{self, TextTable, cell};

/// The branching at which the levels of inference are compared.
const USUAL: Branching = Branching::FewestCandidates;

/// The outside programs whose gaps are put in words. The table has them all.
const ENGINES_TOLD: usize = 3;

pub fn inference(_: &Analysis, study: &Study) -> anyhow::Result<Section> {
    let step = |(before, level): (Inference, Inference)| {
        let [after, before] = [level, before].map(|level| Switched::new(level, USUAL));
        Some(format!(
            "Adding {level} {}.{}",
            change(study, before, after)?,
            saving(study, before, after).unwrap_or_default()
        ))
    };
    let entry = |own: &Standing| {
        Some(format!("{} / {}", cell(own.guesses, count), tables::median_and_solved(own)))
    };
    let table = tables::by_group("Median guesses and time of each setting, by suite", study, entry)
        .with_key("A setting is an inference and a branching. Each level of inference includes those before it. A search gives up after a fixed amount of work, so the guesses are the same on every machine; ≥ marks a time that is then only a lower bound. In brackets is the number solved of those tried, if not all were.");
    Section::new(
        "Why",
        "Why: which idea pays?",
        chain(
            [Some(
                what_pays(study)
                    .or_else(|| too_few(study))
                    .unwrap_or_else(|| "There are too few solved puzzles to say.".to_owned()),
            )],
            Inference::ALL.into_iter().tuple_windows().map(step),
        ),
        [figures::inference(study)],
        [table],
    )
}

/// The level of inference up to which more of it saves time, on each suite.
pub fn what_pays(study: &Study) -> Option<String> {
    let suites = study.groups.iter().filter(|suite| suite.cases() >= ENOUGH_PUZZLES);
    let best =
        suites.filter_map(|suite| Some((suite.best_inference(USUAL)?.0, suite))).collect_vec();
    let suites_of = |level: Inference| {
        let suites =
            best.iter().filter(|(own, _)| *own == level).map(|&(_, suite)| suite).collect_vec();
        (!suites.is_empty()).then(|| scope(suites))
    };
    let paying = Inference::ALL
        .into_iter()
        .skip(1)
        .filter_map(|level| Some(format!("up to {level} on {}", suites_of(level)?)))
        .join("; ");
    let paying =
        (!paying.is_empty()).then(|| format!("more inference is shown to save time {paying}"));
    let futile = suites_of(Inference::Peers)
        .map(|suites| format!("no level is shown to save any time on {suites}"));
    let findings = chain(paying, futile).join("; and ");
    (!findings.is_empty())
        .then(|| format!("In one program with only its inference changed, {findings}."))
}

/// What going from the setting `before` to `after` does to the time, as the rest of a sentence.
fn change(study: &Study, before: Switched, after: Switched) -> Option<String> {
    let wins = |faster: Switched, slower: Switched| -> Vec<Win> {
        let win = |suite| {
            let find = |setting: Switched| Group::standing_of(suite, setting.name());
            let (faster, slower) = (find(faster)?, find(slower)?);
            Group::lead(suite, faster.contestant(), slower.contestant())
                .map(|_| (suite, faster, slower))
        };
        study.groups.iter().filter_map(win).collect()
    };
    let describe = |wins: Vec<Win>, how: &str| {
        (!wins.is_empty())
            .then(|| format!("{} as {how} on {}", lead(&wins), scope(wins.iter().map(|win| win.0))))
    };
    let effects =
        chain(describe(wins(after, before), "fast"), describe(wins(before, after), "slow"))
            .join(", and ");
    study.groups.iter().find(|suite| suite.cases() >= ENOUGH_PUZZLES)?;
    Some(match effects.is_empty() {
        true => "is not shown to change the time on any suite".to_owned(),
        false => format!("makes the search {effects}"),
    })
}

/// The median guesses before and after a change of setting, on each suite where they differ.
fn saving(study: &Study, before: Switched, after: Switched) -> Option<String> {
    let suite = |suite: &Group| {
        let [before, after] =
            [before, after].map(|setting| suite.standing_of(setting.name())?.guesses.map(count));
        before
            .zip(after)
            .filter(|(before, after)| before != after)
            .map(|(before, after)| format!("from {before} to {after} on {}", quoted(&suite.name)))
    };
    Some(format!(" The median guesses go {}.", list(study.groups.iter().filter_map(suite))?))
}

pub fn branching(_: &Analysis, study: &Study) -> anyhow::Result<Section> {
    let contrast = |(level, with): (Inference, &str), before: Branching, after: Branching| {
        let settings = [before, after].map(|branching| Switched::new(level, branching));
        let (time, guesses) = (
            change(study, settings[0], settings[1])?,
            saving(study, settings[0], settings[1]).unwrap_or_default(),
        );
        Some(format!("With {with}, branching on {after} in place of {before} {time}.{guesses}"))
    };
    let levels = [(Inference::Peers, "no inference"), (Inference::HiddenSingles, "hidden singles")];
    let row = |(level, branching): (Inference, Branching)| {
        let medians = study
            .groups
            .iter()
            .map(|suite| cell(suite.setting(level, branching), tables::median_and_solved));
        chain([level.to_string(), branching.to_string()], medians).collect_vec()
    };
    let rows =
        levels.map(|(level, _)| level).into_iter().cartesian_product(Branching::ALL).map(row);
    let table = TextTable::new("Median time by branching", "inference|branching", "", rows)
        .with_columns(study.groups.iter().map(|suite| suite.name.clone()))
        .with_key("first takes the first empty cell, and fewest-candidates the cell with the fewest. fewest-options also looks at the places for a digit in a row, column or box.");
    Section::new(
        "Branching",
        "Why: does branching still matter once inference is on?",
        chain!(
            [too_few(study)],
            levels.map(|level| contrast(level, Branching::First, USUAL)),
            levels.map(|level| contrast(level, USUAL, Branching::FewestOptions)),
        ),
        [figures::branching(study)],
        [table],
    )
}

pub fn gaps(analysis: &Analysis, study: &Study) -> anyhow::Result<Section> {
    let gaps = if analysis.main_contest().is_some_and(|main| std::ptr::eq(main, study)) {
        Gap::all(study)
    } else {
        Vec::new()
    };
    let engines = gaps
        .iter()
        .map(|gap| &*gap.solver)
        .filter(|name| registry::find(name).is_err())
        .unique()
        .take(ENGINES_TOLD);
    let solvers = engines.chain(["propagation", "mrv", "weighted", "backtracking"]);
    let describe = |solver: &str| {
        let own =
            gaps.iter().filter(|gap| gap.solver == solver && gap.n >= ENOUGH_PUZZLES).collect_vec();
        let baseline = &own.first()?.baseline;
        let [time, size, step] =
            [|gap: &Gap| gap.time_ratio, |gap: &Gap| gap.size_ratio, |gap: &Gap| gap.step_ratio]
                .map(|ratio| span(own.iter().map(|gap| ratio(gap)), rough));
        let [time, size, step] = [time, size, step]
            .map(|ratio| if ratio == "1" { "about".to_owned() } else { ratio + " times" });
        let (same, puzzles) = own
            .iter()
            .fold((0, 0), |(same, puzzles), gap| (same + gap.same_guesses, puzzles + gap.n));
        let by_suite = if own.len() > 1 { "By suite, " } else { "" };
        Some(format!(
            "{by_suite}{solver} takes {time} as long as {baseline}: its search is {size} as large, and a step costs it {step} as much. The two make the same number of guesses on {same} of the {puzzles} puzzles that both solved."
        ))
    };
    let row = |gap: &Gap| {
        let ratios = [gap.time_ratio, gap.size_ratio, gap.step_ratio].map(times);
        chain(
            [gap.suite.clone(), gap.solver.clone(), gap.baseline.clone(), gap.n.to_string()],
            ratios,
        )
        .collect_vec()
    };
    let table = TextTable::new("Each gap, split in two", "puzzles|solver|against", "n|time|size of search|cost of a step", gaps.iter().map(row))
        .with_key("Each ratio is a geometric mean over the n puzzles that both solved, and the last two multiply to the first. A search's size is its guesses plus one. A step is all the work for one of those, so it includes the set-up.");
    Section::new(
        "Gaps",
        "Why: a smaller search, or a cheaper step?",
        chain([too_few(study)], solvers.map(describe)),
        [figures::gaps(&gaps)],
        [table],
    )
}
