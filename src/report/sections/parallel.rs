//! The section about the parallel solvers.

use itertools::{Itertools, chain};

use crate::analysis::{Analysis, ENOUGH_PUZZLES, Group, Standing, Study, Verdict};
use crate::common::units::{counted, list, times};
use crate::figures::parallel as figures;
use crate::report::section::Section;
use crate::report::sentences::{self, factor};
use crate::report::tables::{self, TextTable, cell};

/// The puzzles from the tiers and the random boards are answered for apart. Most random boards are
/// solved before a second thread could start, and they would outvote the real puzzles.
pub fn section(_: &Analysis, study: &Study) -> anyhow::Result<Section> {
    let is_random = |group: &str| group.starts_with("random");
    let sampled = study.pool("sampled", |group| !is_random(group));
    let random = study.pool("random", is_random);
    let kinds = [(&sampled, "sampled puzzle"), (&random, "random board")];
    let answers = kinds.map(|(group, kind)| answer(study, group.as_ref()?, kind));
    let rivals = study.at_most_threads().split_off(1);
    let details = rivals.iter().map(|&rival| detail(study, sampled.as_ref()?.standing(rival)?));
    let pools = [&sampled, &random].into_iter().flatten().flat_map(|group| &group.standings);
    Section::new(
        "Parallelism",
        "Do more threads find a solution sooner?",
        chain!(answers, details, [sentences::timeouts(study)], sentences::faults(study)),
        chain!(
            [figures::by_group(study)],
            sampled.iter().map(|group| figures::by_threads(study, group)),
            [figures::against_work(study)]
        ),
        [
            table(study, "on sampled puzzles and random boards", pools.collect()).main(),
            table(study, "by kind of board", study.standings()),
        ],
    )
}

/// Which solvers that use threads, each at its most, are shown to be faster than the baseline, and which slower.
fn answer(study: &Study, group: &Group, kind: &str) -> Option<String> {
    let (baseline, cases) = (&group.standings[0], counted(group.cases() as f64, kind));
    if let Verdict::Unsolved = group.verdict() {
        return Some(format!("On the {cases}, {}", sentences::verdict(group)));
    }
    if group.cases() < ENOUGH_PUZZLES {
        return Some(format!("With {cases}, there are too few to say."));
    }
    let describe = |own: &Standing| {
        let (rival, name) = (own.contestant(), study.label(own.contestant()));
        match (group.lead(rival, baseline.contestant()), group.lead(baseline.contestant(), rival)) {
            (Some(_), _) => format!("{name} is {} as fast", factor(own, baseline)),
            (_, Some(_)) => format!("{name} takes {} as long", factor(baseline, own)),
            _ => format!("{name} is not shown to differ"),
        }
    };
    let rivals =
        study.at_most_threads().into_iter().skip(1).filter_map(|rival| group.standing(rival));
    let rivals = list(rivals.filter(|own| own.threads > 1).map(describe))?;
    Some(format!(
        "On the {cases}, where the median of {} is {}, {rivals}.",
        baseline.solver,
        tables::median(baseline)
    ))
}

fn detail(study: &Study, own: &Standing) -> Option<String> {
    let luck = own.work_ratio.zip(own.rate_speedup).map(|(work, rate)| {
        format!(" It searches {} the nodes, at {} the speed per node.", times(work), times(rate))
    });
    let unsolved = (own.solved < own.n)
        .then(|| format!(" It solved only {}, and these ratios leave the others out.", own.solved));
    Some(format!(
        "{} takes longer than {} on {} of the {}. In total time, which the longest searches decide, its speed-up is {}.{}{}",
        study.label(own.contestant()),
        study.contestants()[0].0,
        own.slower,
        counted(own.n as f64, "sampled puzzle"),
        times(own.total_speedup?),
        luck.unwrap_or_default(),
        unsolved.unwrap_or_default()
    ))
}

fn table(study: &Study, scope: &str, standings: Vec<&Standing>) -> TextTable {
    let row = |own: &&Standing| {
        let ratios = [own.speedup, own.work_ratio, own.rate_speedup, own.total_speedup]
            .map(|ratio| cell(ratio, times));
        let facts = [
            own.solver.clone(),
            own.group.clone(),
            own.threads.to_string(),
            tables::solved(own),
            tables::median(own),
        ];
        chain!(facts, ratios, [own.slower.to_string()]).collect_vec()
    };
    let title = format!("Medians against {}, {scope}", study.contestants()[0].0);
    TextTable::new(&title, "method|boards", "threads|solved|time|speed-up|work|per node|in total|slower on", standings.iter().map(row))
        .with_clocks(standings.iter().map(|own| own.clock))
        .with_key("Speed-up is the baseline's time over the method's, board by board, and work is the method's nodes over the baseline's. “Per node” is their product, which removes luck in the search order. “In total” is the speed-up of the summed times. These cover the boards that both solved. “Slower on” is a number of boards.")
}
