//! A whole run: measure, then analyse, then publish. The command line and the page both call it.

mod derive;
#[cfg(test)]
mod noise_tests;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use sudoku_solvers::CancelFlag;

use crate::common::{Interrupted, Problem, Progress, Remedy};
use crate::report::Report;
use crate::results::{Folder, Manifest, Output, Shards, Workspace, differences, measured};
use crate::study::{self, Plan, Prepared};

/// Runs `plan` into the folder `out`, carrying on from an earlier attempt if `resume` is set.
pub fn bench(
    plan: Plan,
    out: &Path,
    resume: bool,
    progress: &dyn Progress,
    cancel: &CancelFlag,
) -> anyhow::Result<Report> {
    let workspace = Workspace::claim(out, progress)?;
    let earlier = |folder| if resume { Manifest::load(folder) } else { Ok(None) };
    let (prepared, manifest) = match earlier(&workspace.staging)? {
        // A scheduler may requeue a shard on any node, and a failure would cancel the merge.
        Some(unfinished)
            if !unfinished.is_starting
                && let Some(shard) =
                    plan.shard.filter(|&shard| unfinished.shard == Some(shard))
                && let changes = compare_hardware(&plan.manifest(), &unfinished)
                && !changes.is_empty() =>
        {
            let changes = changes.join("; ");
            progress
                .note(&format!("Shard {shard} restarts, because the hardware differs: {changes}"));
            start(plan, &workspace, progress, cancel)?
        }
        Some(unfinished) if !unfinished.is_starting => {
            let mut prepared = plan.prepare(progress, cancel)?;
            let now = prepared.finished_manifest()?;
            refuse_differences(&now, &unfinished, compare_hardware(&now, &unfinished))?;
            workspace.output()?.check_sealed()?;
            (prepared, unfinished)
        }
        None if let Some(finished) = earlier(&workspace.out)? => {
            check_same_run(plan.prepare(progress, cancel)?.finished_manifest()?, &finished)?;
            measured::check(&workspace.out, &finished, &study::layouts(&finished.settings)?)?;
            progress.note(&format!("The run in {} is already complete", out.display()));
            return Report::of(&derive::analyse(&workspace.out)?);
        }
        _ => {
            if resume {
                let out = out.display();
                progress.note(&format!(
                    "{out} has no measurements to resume, so this run starts afresh"
                ));
            }
            start(plan, &workspace, progress, cancel)?
        }
    };
    let output = workspace.output()?;
    prepared.measure(&manifest, &output)?;
    progress.stage("Analysing and drawing", None);
    let report = derive::save(&derive::analyse(output.folder)?, &output)?;
    workspace.publish()?;
    Ok(report)
}

/// Stages a new run and draws its sample.
///
/// The run is marked as begun before any input is read. If it is stopped at any point, a resume
/// therefore starts it again, and does not take an older run in the same folder for it.
fn start<'a>(
    plan: Plan,
    workspace: &Workspace,
    progress: &'a dyn Progress,
    cancel: &'a CancelFlag,
) -> anyhow::Result<(Prepared<'a>, Manifest)> {
    let (is_first, mark) = (workspace.staged().is_none(), plan.manifest());
    if is_first {
        workspace.begin(&mark)?;
    }
    let started = plan.prepare(progress, cancel).and_then(|mut prepared| {
        // An earlier unfinished run makes way only for a plan that has proved sound.
        workspace.begin(&mark)?;
        let manifest = prepared.sample(&workspace.output()?)?;
        Ok((prepared, manifest))
    });
    if is_first && started.as_ref().is_err_and(|error| !error.is::<Interrupted>()) {
        workspace.discard()?;
    }
    started
}

/// Returns the differences in hardware that prevent adding to the times of an `earlier` run.
fn compare_hardware(now: &Manifest, earlier: &Manifest) -> Vec<String> {
    let machines = now.machines.iter().zip(&earlier.machines);
    machines.flat_map(|(here, there)| differences(&here.hardware(), &there.hardware())).collect()
}

/// Refuses a `finished` run unless it is the one that is asked for `now`, on whatever hardware.
fn check_same_run(mut now: Manifest, finished: &Manifest) -> anyhow::Result<()> {
    now.align_default_threads(finished);
    refuse_differences(&now, finished, Vec::new())
}

fn refuse_differences(now: &Manifest, earlier: &Manifest, more: Vec<String>) -> anyhow::Result<()> {
    let shard = (now.shard != earlier.shard).then(|| "the shard is another".to_owned());
    let all = [now.differences(earlier), Vec::from_iter(shard), more].concat().join("; ");
    let cause = format!("cannot resume, because the settings differ from that run's: {all}");
    ensure!(all.is_empty(), Problem::new(cause, Remedy::StartAfresh));
    Ok(())
}

/// Joins the `shards` of a run into the folder `out`.
pub fn merge(shards: Vec<PathBuf>, out: &Path, progress: &dyn Progress) -> anyhow::Result<Report> {
    let shards = Shards::gather(shards.into_iter().map(Folder))?;
    let manifest = shards.manifest();
    let studies = study::layouts(&manifest.settings)?;
    let workspace = Workspace::claim(out, progress)?;
    workspace.begin(&manifest)?;
    let merged = workspace.output().and_then(|output| {
        shards.join(&studies, &output)?;
        let report = derive::save(&derive::analyse(output.folder)?, &output)?;
        output.update(|manifest| manifest.is_starting = false)?;
        Ok(report)
    });
    if merged.is_ok() { workspace.publish() } else { workspace.discard() }?;
    merged
}

/// Rebuilds all that is derived from the measurements in the folder `out`.
pub fn report(out: &Path, progress: &dyn Progress) -> anyhow::Result<Report> {
    let folder = Folder(out.to_owned());
    let analysis = derive::analyse(&folder)?;
    derive::save(&analysis, &Output::open(&folder, &folder, progress)?)
}
