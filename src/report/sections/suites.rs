//! The sections about the suites: who wins, why, in how much memory, and in batches.

use itertools::{Itertools, chain};

use sudoku_solvers::solve::registry;

use crate::analysis::{Analysis, ENOUGH_PUZZLES, Group, Standing, Study};
use crate::common::units::{self, bytes, count, list, percent};
use crate::figures::{Drawn, groups};
use crate::report::section::Section;
use crate::report::sentences::{self, factor, quoted};
use crate::report::tables::{self, TextTable, cell, time};

/// The changes of place that are told, those of the best solvers first.
const REVERSALS: usize = 2;

const LARGE_SHARE: f64 = 1.0 / 3.0;

pub fn winners(analysis: &Analysis, study: &Study) -> anyhow::Result<Section> {
    let describe = |[here, there]: Reversal| {
        let lead = |[faster, slower]: [&Standing; 2]| {
            format!(
                "{} is {} as fast on {}",
                faster.solver,
                factor(faster, slower),
                quoted(&faster.group)
            )
        };
        Some(format!(
            "The order of {} and {} depends on the puzzles: at the median, {}, and {}.",
            here[0].solver,
            here[1].solver,
            lead(here),
            lead(there)
        ))
    };
    Section::new(
        "Suites",
        "Which solver wins, on what kind of puzzle?",
        chain!(
            reversals(study).map(describe),
            sentences::verdicts(study),
            [sentences::timeouts(study)],
            sentences::faults(study)
        ),
        [
            groups::medians(study, "Which solver wins, on what kind of puzzle"),
            leaderboard_figure(analysis, study),
        ],
        [
            match &analysis.leaderboard {
                Some(board) => tables::leaderboard(
                    "Leaderboard, and the median time on each suite",
                    study,
                    board,
                ),
                None => tables::medians("Median time, by suite", study),
            },
            tables::standings("Each solver on each suite", "suite", study),
            tables::pairs(study),
            tables::worst(study),
        ],
    )
}

/// The leaderboard of this `study`, if outside programs are on it. Without them it would only repeat
/// the figure of the medians.
pub fn leaderboard_figure(analysis: &Analysis, study: &Study) -> Drawn {
    let has_engines = study.contestants().iter().any(|(name, _)| registry::find(name).is_err());
    let board = analysis
        .leaderboard
        .as_ref()
        .filter(|board| has_engines && board.study == study.layout.name);
    board.map_or(Ok(None), groups::leaderboard)
}

/// Two solvers that change places. For each there is the suite on which its lead is greatest, with
/// its standing and then the other's.
type Reversal<'a> = [[&'a Standing; 2]; 2];

/// The first few reversals among the suites of the size of the first. Grids of another size favour
/// other solvers altogether, and the section on size tells of that.
fn reversals(study: &Study) -> impl Iterator<Item = Reversal<'_>> {
    let side = |group: &Group| group.case().side();
    let suites = study.groups.iter().filter(move |suite| side(suite) == side(&study.groups[0]));
    let solvers = study.groups[0]
        .standings
        .iter()
        .sorted_by_key(|own| own.median_ns)
        .map(Standing::contestant)
        .collect_vec();
    let best_lead = move |one, other| {
        let leads = suites.clone().filter_map(|suite| Some((suite, suite.lead(one, other)?)));
        let (suite, _) = leads.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some([suite.standing(one)?, suite.standing(other)?])
    };
    let places =
        (0..solvers.len()).flat_map(|behind| (0..behind).map(move |ahead| (ahead, behind)));
    let pairs = places.map(move |(ahead, behind)| (solvers[ahead], solvers[behind]));
    pairs
        .filter_map(move |(one, other)| Some([best_lead(one, other)?, best_lead(other, one)?]))
        .take(REVERSALS)
}

pub fn causes(_: &Analysis, study: &Study) -> anyhow::Result<Section> {
    let explain = |[[one, other], [other_there, one_there]]: Reversal| {
        let guesses = |one: &Standing, other: &Standing| {
            let (own, others) =
                one.guesses.zip(other.guesses).filter(|_| !one.censored && !other.censored)?;
            Some(format!("{} against {} on {}", count(own), count(others), quoted(&one.group)))
        };
        Some(format!(
            "Take {} against {}. Its set-up takes {} against {}. Its guesses on the median puzzle are {}, and {}.",
            one.solver,
            other.solver,
            units::time(one.setup_ns?.get()),
            units::time(other.setup_ns?.get()),
            guesses(one, other)?,
            guesses(one_there, other_there)?
        ))
    };
    let row = |own: &Standing| {
        let (setup, share) = (time(own.setup_ns), cell(own.setup_share(), percent));
        let [guesses, nodes] = [own.guesses, own.nodes].map(|work| cell(work, count));
        vec![
            own.group.clone(),
            own.solver.clone(),
            setup,
            share,
            guesses,
            nodes,
            cell(own.node_ns, units::time),
        ]
    };
    let rows = study
        .standings()
        .into_iter()
        .filter(|own| own.setup_ns.is_some() || own.guesses.is_some())
        .map(row);
    let no_answer = || sentences::unfinished(study).or_else(|| sentences::too_few(study));
    let table = TextTable::new("Set-up and search", "suite|solver", "set-up|share|guesses|nodes|per node", rows)
        .with_key("These are medians, and the nodes cover only the solved puzzles. The share is the set-up's part of the whole time. A guess is the same for every solver: an option that was tried while another was still untried. A node is one step of a solver's own search, so nodes compare only between like solvers.");
    Section::new(
        "Causes",
        "Why: how much is set-up?",
        chain([setup_shares(study).or_else(no_answer)], reversals(study).map(explain)),
        [groups::setup(study), groups::guesses(study)],
        [table],
    )
}

fn setup_shares(study: &Study) -> Option<String> {
    let shares = |suite: &Group| {
        suite.standings.iter().find(|own| own.n >= ENOUGH_PUZZLES && own.setup_ns.is_some())?;
        let large = |own: &Standing| {
            let share = own.setup_share().filter(|&share| share >= LARGE_SHARE)?;
            Some(format!("{} ({})", own.solver, percent(share)))
        };
        let solvers = list(suite.standings.iter().filter_map(large))?;
        Some(format!("{solvers} on {} puzzles", quoted(&suite.name)))
    };
    let suites = [&*study.groups[0].name, "extreme"].into_iter().unique();
    let shares = suites.filter_map(|name| shares(study.group(name)?)).join(", and of ");
    (!shares.is_empty()).then(|| format!("Set-up, which is all that a solver does before the first node of its search, takes a third or more of the time of {shares}."))
}

pub fn memory(_: &Analysis, study: &Study) -> anyhow::Result<Section> {
    let suite = &study.groups[0];
    let peaks =
        suite.standings.iter().filter_map(|own| Some((own.peak_bytes?, &own.solver))).sorted();
    let peaks = list(peaks.map(|(peak, solver)| format!("{} for {solver}", bytes(peak.get()))));
    let table = tables::by_group("Peak memory, by suite", study, |own| Some(bytes(own.peak_bytes?.get())))
        .with_key("The most heap and stack on any of every tenth puzzle, in whole pages, within the time limit. The program's code is not counted.");
    Section::new(
        "Memory",
        "How much memory does each solver need?",
        [peaks.map(|peaks| {
            format!(
                "The most heap and stack that a solver held on the {} puzzles measured is {peaks}.",
                quoted(&suite.name)
            )
        })],
        [groups::memory(study)],
        [table],
    )
}

pub fn batches(_: &Analysis, study: &Study) -> anyhow::Result<Section> {
    let row = |own: &Standing| {
        let timing = &own.rows[0].timing;
        let [size, rate] = [timing.puzzles, timing.puzzles_per_second]
            .map(|number| cell(number, |number| count(number.get())));
        let rank = tables::rank(own);
        vec![
            own.group.clone(),
            own.solver.clone(),
            rank,
            size,
            time(timing.startup_ns),
            time(timing.time_ns),
            rate,
        ]
    };
    let rows = study.standings().into_iter().map(row);
    let table = TextTable::new("Whole programs on batches", "suite|program", "rank|puzzles|start-up|per puzzle|per second", rows)
        .with_key("The time for a puzzle is by our clock, and includes reading and printing but not the start-up. A slow program gets fewer copies of each puzzle. A dash means that it failed or ran out of time.");
    Section::new(
        "Throughput",
        "How do whole programs compare on a file of puzzles?",
        chain(sentences::verdicts(study), sentences::faults(study)),
        [groups::medians(study, "Whole programs on batches")],
        [table.main(), tables::pairs(study)],
    )
}
