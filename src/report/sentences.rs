//! The sentences that suit any study. Who is the fastest is always taken from a [`Verdict`].

use itertools::Itertools;

use super::tables::median;
use crate::analysis::{ENOUGH_PUZZLES, Group, POOLED, Standing, Study, Unranked, Verdict};
use crate::common::units::{counted, list, rough, round_time, span};
use crate::results::Status;

pub fn quoted(name: &str) -> String {
    format!("“{name}”")
}

/// The names of some `standings`, as `a, b and c`.
pub fn names(standings: &[&Standing]) -> String {
    list(standings.iter().map(|own| own.solver.clone())).unwrap_or_default()
}

/// The ratio of two medians, in words. It is a lower bound if the `slower` median is one.
pub fn factor(faster: &Standing, slower: &Standing) -> String {
    let at_least = if slower.censored { "at least " } else { "" };
    format!("{at_least}{} times", rough(slower.median() / faster.median()))
}

/// A group, with a solver that is shown to be faster there and the one that it beats.
pub type Win<'a> = (&'a Group, &'a Standing, &'a Standing);

/// What to call some of the `groups`.
pub fn scope<'a>(groups: impl IntoIterator<Item = &'a Group>) -> String {
    match groups.into_iter().collect_vec()[..] {
        [group] if group.name == POOLED => {
            format!("the sample of {}", counted(group.cases() as f64, "puzzle"))
        }
        ref groups => {
            list(groups.iter().map(|group| quoted(&group.name))).unwrap_or_default() + " puzzles"
        }
    }
}

/// The winner's lead in the `wins`, such as `2 to 5 times`, from the medians that the tables show.
pub fn lead(wins: &[Win]) -> String {
    let factors = wins.iter().map(|(_, best, next)| next.median() / best.median());
    match wins.iter().any(|(.., next)| next.censored) {
        true => format!("at least {} times", rough(factors.fold(f64::MAX, f64::min))),
        false => format!("{} times", span(factors, rough)),
    }
}

/// The verdict on a `group`, to follow a comma.
pub fn verdict(group: &Group) -> String {
    let entry = |own: &Standing| format!("{} ({})", own.solver, median(own));
    match group.verdict() {
        Verdict::Ahead { best, next } => {
            format!("{} is the fastest. At the median it is {} as fast as the next, {}.", entry(best), factor(best, next), entry(next))
        }
        Verdict::Level(tied) => {
            let rivals = list(tied[1..].iter().map(|own| entry(own))).unwrap_or_default();
            format!("{} has the lowest median, but is not shown to be faster than {rivals}.", entry(tied[0]))
        }
        Verdict::TooFew(best) => {
            format!("{} has the lowest median, but there are too few puzzles to call any faster.", entry(best))
        }
        Verdict::Alone(only) => format!("{} has no rival.", entry(only)),
        Verdict::Unsolved => "no solver finished most of the puzzles. If they ran out of time, a longer limit may help.".to_owned(),
    }
}

/// The verdict on each group of the `study`.
pub fn verdicts(study: &Study) -> impl Iterator<Item = Option<String>> {
    study.groups.iter().map(|group| Some(format!("On {}, {}", quoted(&group.name), verdict(group))))
}

/// The advice for a `study` in which no solver finished most of any group.
pub fn unfinished(study: &Study) -> Option<String> {
    let is_unsolved = |group: &Group| matches!(group.verdict(), Verdict::Unsolved);
    let advice = "Too few runs finished to say. If they ran out of time, a longer limit may help.";
    study.groups.iter().all(is_unsolved).then(|| advice.to_owned())
}

/// That the `study` has too few puzzles to answer a question, if none of its groups has enough.
pub fn too_few(study: &Study) -> Option<String> {
    study.tested_groups().iter().all(|group| group.cases() < ENOUGH_PUZZLES).then(|| {
        format!(
            "There are too few puzzles to say, as it takes at least {ENOUGH_PUZZLES} of a kind."
        )
    })
}

/// Who ran out of time, and what follows from that.
pub fn timeouts(study: &Study) -> Option<String> {
    let limit =
        study.rows[0].timing.limit_ns.map(|limit| format!(" of {}", round_time(limit.get())));
    Some(format!(
        "Running out of time, or giving up, stopped {}. Those count as taking the limit{}, so a figure marked ≥ is only a lower bound.",
        with_status(study, Status::Timeout)?,
        limit.unwrap_or_default()
    ))
}

/// Who was wrong or failed, and who is not ranked because of the limit.
pub fn faults(study: &Study) -> [Option<String>; 4] {
    let unranked =
        |cause| study.standings().into_iter().filter(move |own| own.unranked == Some(cause));
    let wrong = list(unranked(Unranked::Wrong).map(|own| own.solver.clone()).unique());
    let unfinished = list(unranked(Unranked::SetUp).map(|own| own.solver.clone()).unique());
    [
        with_status(study, Status::Wrong).map(|all| format!("Wrong answers came from {all}.")),
        wrong.map(|all| format!("One wrong answer anywhere in the run leaves a solver without a rank, which applies to {all}.")),
        with_status(study, Status::Error).map(|all| format!("Errors stopped {all}.")),
        unfinished.map(|all| format!("On some puzzles the set-up of {all} took most of the limit. That says nothing of a search, so there is no rank there; a longer limit gives one.")),
    ]
}

/// Each contestant that has cases with this `status`, and how many.
fn with_status(study: &Study, status: Status) -> Option<String> {
    let describe = |contestant| {
        let own = study.of_contestant(contestant).collect_vec();
        let [count, tried] = [
            own.iter().map(|own| own.count(status)).sum::<usize>(),
            own.iter().map(|own| own.n).sum(),
        ];
        (count > 0).then(|| {
            format!("{} on {count} of {}", study.label(contestant), counted(tried as f64, "puzzle"))
        })
    };
    list(study.contestants().into_iter().filter_map(describe))
}
