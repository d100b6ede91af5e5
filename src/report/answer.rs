//! The sentences that open the report: who wins, who is next, which idea pays, and whether difficulty matters.

use std::cmp::Reverse;

use itertools::{Itertools, chain};

use sudoku_solvers::solve::registry;

use super::glossary;
use super::sections::{difficulty, what_pays};
use super::sentences::{Win, lead, names, scope, verdict};
use crate::analysis::{Analysis, Group, Standing, Study, Verdict};

/// A few plain sentences. There are none if the run has nothing to compare.
pub fn of(analysis: &Analysis) -> Vec<String> {
    let groups = analysis.main_contest().into_iter().flat_map(Study::tested_groups);
    let contests = groups.filter(|group| group.standings.len() > 1).collect_vec();
    let mut sentences = winners(&contests);
    sentences.extend(runners_up(&contests));
    sentences.extend(analysis.study("throughput").into_iter().flat_map(batch_engines));
    sentences.extend(analysis.study("ablation").and_then(what_pays));
    sentences.extend(difficulty(analysis));
    sentences
}

/// The wins of each solver that has any, most first.
fn wins<'a>(verdicts: impl Iterator<Item = (&'a Group, Verdict<'a>)>) -> Vec<Vec<Win<'a>>> {
    let wins = verdicts.filter_map(|(group, verdict)| match verdict {
        Verdict::Ahead { best, next } => Some((group, best, next)),
        _ => None,
    });
    let by_solver = wins.into_group_map_by(|(_, best, _)| &best.solver).into_values();
    by_solver.sorted_by_key(|wins| (Reverse(wins.len()), &wins[0].1.solver)).collect()
}

/// A sentence for each solver that wins anywhere, and one for each way in which none does.
fn winners(groups: &[&Group]) -> Vec<String> {
    let won = wins(groups.iter().map(|&group| (group, group.verdict()))).into_iter().map(|wins| {
        let (solver, scope) =
            (glossary::introduce(&wins[0].1.solver), scope(wins.iter().map(|win| win.0)));
        let next = wins.iter().map(|(.., next)| &next.solver).unique().join(" or ");
format!("The fastest solver is {solver} on {scope}. At the median it is {} as fast as the next, {next}.", lead(&wins))
    });
    let undecided = |group: &Group| match group.verdict() {
        Verdict::Ahead { .. } => None,
        Verdict::Level(tied) => Some(format!(
            "{} has the lowest median, but is not shown to be faster than {}.",
            tied[0].solver,
            names(&tied[1..])
        )),
        Verdict::TooFew(_) => {
            Some("there are too few puzzles to call any solver faster.".to_owned())
        }
        Verdict::Alone(_) | Verdict::Unsolved => Some(verdict(group)),
    };
    let causes = groups.iter().filter_map(|&group| Some((undecided(group)?, group))).collect_vec();
    let open = causes.iter().map(|(cause, _)| cause).unique().map(|cause| {
        let groups = causes.iter().filter(|(other, _)| other == cause).map(|&(_, group)| group);
        format!("On {}, {cause}", scope(groups))
    });
    chain(won, open).collect()
}

/// Who is alone in the second place, and where.
fn runners_up(groups: &[&Group]) -> Option<String> {
    let seconds = wins(groups.iter().filter_map(|&group| Some((group, group.runner_up()?))));
    let describe = |wins: &Vec<Win>| {
        format!("{} on {}", wins[0].1.solver, scope(wins.iter().map(|win| win.0)))
    };
    (!seconds.is_empty())
        .then(|| format!("The second place goes to {}.", seconds.iter().map(describe).join("; ")))
}

/// The best few outside programs, each against the best built-in solver on the same batches.
fn batch_engines(study: &Study) -> Vec<String> {
    const SHOWN: usize = 3;
    let ranked = study.groups[0]
        .standings
        .iter()
        .filter(|own| own.rank.is_some())
        .sorted_by_key(|own| own.median_ns);
    let (built_in, outside): (Vec<_>, Vec<_>) =
        ranked.map(Standing::contestant).partition(|(name, _)| registry::find(name).is_ok());
    let ahead = |one: (&str, usize), other: (&str, usize)| {
        let won = study.groups.iter().filter(|suite| suite.lead(one, other).is_some());
        let wins = won
            .filter_map(|suite| Some((suite, suite.standing(one)?, suite.standing(other)?)))
            .collect_vec();
        (!wins.is_empty()).then(|| {
            format!(
                "{} is {} as fast as {} on {}",
                one.0,
                lead(&wins),
                other.0,
                scope(wins.iter().map(|win| win.0))
            )
        })
    };
    let sentence = |&engine: &(&str, usize)| {
        let rival = *built_in.first().or(outside.iter().find(|&&other| other != engine))?;
        let leads = chain(ahead(rival, engine), ahead(engine, rival)).join(", and ");
        let level = format!("this run cannot separate {} and {}", rival.0, engine.0);
        Some(format!(
            "As whole programs on the same batches, {}.",
            if leads.is_empty() { level } else { leads }
        ))
    };
    outside.iter().take(SHOWN).filter_map(sentence).collect()
}
