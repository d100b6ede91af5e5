//! How a run was made and on what, in words, from its `run.json`.

use crate::common::units::{self, counted, list};
use crate::results::{Machine, Manifest, Tiering};

/// The method, a paragraph at a time.
pub fn paragraphs(manifest: &Manifest) -> Vec<String> {
    let settings = &manifest.settings;
    let mut paragraphs = Vec::new();
    paragraphs
        .extend(manifest.shard.map(|shard| format!("This is shard {shard} of a larger run.")));
    if let Some(data) = &manifest.data {
        let how_many = settings.per_tier.map_or("every usable puzzle".to_owned(), |size| {
            format!("up to {size} from each tier, drawn uniformly with seed {}", settings.seed)
        });
        let cuts = "easy is below 2.5, medium below 5.0, hard up to 6.5 and expert above that";
        let tiers = match settings.rating {
            Tiering::Ser => {
                format!("The tiers are by Sudoku Explainer Rating (SER), computed here: {cuts}")
            }
            Tiering::Column => format!("The tiers are by the file's own rating column: {cuts}"),
            Tiering::Clues => "The tiers are by number of clues".to_owned(),
        };
        let records = counted(manifest.counts.records as f64, "record");
        paragraphs.push(format!(
            "The puzzles come from the {records} of {}: {how_many}. {tiers}.",
            data.name
        ));
    }
    paragraphs.push(format!(
        "After a warm-up, each case was timed in up to {}, one contestant at a time and in shuffled order, and its median is reported. Of the {}, {} ran out of time in a study that expects that, and {} more timed out, failed or gave a wrong answer. Every answer was checked outside the timing.",
        counted(settings.repeats.into(), "whole round"),
        counted(manifest.counts.runs as f64, "timed run"),
        units::count(manifest.counts.expected_timeouts as f64),
        units::count(manifest.counts.failed_runs.saturating_sub(manifest.counts.expected_timeouts) as f64),
    ));
    if settings.has("solvers") {
        paragraphs.push(format!(
            "A solver's time runs from the givens to the filled grid, model building included, with a limit of {}. A puzzle counts as solved only if every repeat was. The interval of a median is a percentile bootstrap over puzzles; that of a slope is Student's. The test and the interval of a pair also cover the noise between rounds. None covers differences between machines.",
            units::round_time(settings.timeout_ns as f64)
        ));
    }
    for (study, limit) in
        [("suites", settings.suite_timeout_ns), ("scaling", settings.scaling_timeout_ns)]
    {
        paragraphs.extend(settings.has(study).then(|| format!(
            "In the {study} study the limit is {}. A time-out is a result there, and a puzzle that failed or was slow is not repeated. A solver with fewer puzzles than the others ran out of time on so many that it was spared the rest.",
            units::round_time(limit as f64)
        )));
    }
    let overheads = manifest.machines.iter().take(1).flat_map(|machine| &machine.pipe_overhead_ns);
    let place = if manifest.machines.len() > 1 { ", on the first machine" } else { "" };
    if let Some(overheads) =
        list(overheads.map(|(name, &time)| format!("{} for {name}", units::time(time as f64))))
    {
        paragraphs.push(format!("An outside solver is timed by its own clock if that agrees with ours, and otherwise by ours less the round trip of the pipe. Reaching each one took {overheads}{place}."));
    }
    paragraphs
}

/// The facts about one machine, each with its name.
pub fn facts(machine: &Machine) -> Vec<(&'static str, String)> {
    let commit =
        machine.commit.as_ref().map(|commit| format!(", commit {commit}")).unwrap_or_default();
    let mut facts = Vec::from_iter(machine.shard.map(|shard| ("Shard", shard.to_string())));
    facts.extend([
        (
            "CPU",
            format!(
                "{}, {}; simd uses {}",
                machine.cpu,
                counted(machine.cores as f64, "core"),
                machine.simd
            ),
        ),
        ("System", machine.os.clone()),
        ("Program", format!("sudoku-lab {}{commit}", machine.version)),
        ("Compiler", format!("{} {}", machine.compiler, machine.flags)),
        ("HiGHS", machine.highs.clone().unwrap_or_else(|| "not built in".to_owned())),
        (
            "CaDiCaL",
            machine.cadical.clone().unwrap_or_else(|| "not built in, or not recorded".to_owned()),
        ),
        ("Started", machine.date.clone()),
    ]);
    facts
}
