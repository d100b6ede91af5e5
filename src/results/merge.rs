//! Joining the shards of a run into the run that one machine would have made.

use anyhow::{Context, ensure};
use itertools::Itertools;

use super::folder::Folder;
use super::layout::Layout;
use super::manifest::Manifest;
use super::measured;
use super::output::Output;
use super::settings::Shard;
use crate::common::{Problem, Remedy};

/// Every shard of one run, in order.
pub struct Shards(Vec<(Shard, Folder, Manifest)>);

impl Shards {
    /// Refuses `folders` unless they hold each shard of one run exactly once.
    pub fn gather(folders: impl IntoIterator<Item = Folder>) -> anyhow::Result<Shards> {
        let mut shards = Vec::new();
        for folder in folders {
            let name = folder.0.display().to_string();
            let unfinished = Problem::new(format!("{name} holds no finished run"), Remedy::Resume);
            let manifest = Manifest::load(&folder)?.ok_or(unfinished)?;
            let shard =
                manifest.shard.with_context(|| format!("{name} holds a whole run, not a shard"))?;
            shards.push((shard, folder, manifest));
        }
        shards.sort_by_key(|(shard, ..)| *shard);
        for [(shard, folder, manifest), (next, next_folder, next_manifest)] in
            shards.array_windows()
        {
            let (one, other) = (folder.0.display(), next_folder.0.display());
            let mut manifest = manifest.clone();
            manifest.align_default_threads(next_manifest);
            let differences = manifest.differences(next_manifest).join("; ");
            ensure!(differences.is_empty(), "{one} does not match {other}: {differences}");
            ensure!(
                shard.of == next.of,
                "{one} is shard {shard}, which does not match {next} in {other}"
            );
            ensure!(shard != next, "shard {shard} is repeated, in {one} and {other}");
        }
        let of = shards.first().context("there are no shards")?.0.of;
        let is_missing =
            |index: &u64| shards.binary_search_by_key(index, |(shard, ..)| shard.index).is_err();
        let missing: Vec<String> =
            (1..=of).filter(is_missing).take(20).map(|index| format!("{index}/{of}")).collect();
        ensure!(missing.is_empty(), "shards are missing, among them {}", missing.join(", "));
        Ok(Shards(shards))
    }

    /// Checks each shard's tables of the `studies`, and writes those of the whole run.
    pub fn join(&self, studies: &[Layout], output: &Output) -> anyhow::Result<()> {
        for (_, folder, manifest) in &self.0 {
            measured::check(folder, manifest, studies)?;
        }
        let folders: Vec<&Folder> = self.0.iter().map(|(_, folder, _)| folder).collect();
        let (omitted_threads, mut counts) = (self.find_unshared_threads(), self.manifest().counts);
        for layout in studies {
            measured::join(layout, &folders, &omitted_threads, &mut counts, output)?;
        }
        output.update(|manifest| manifest.counts = counts)
    }

    /// Returns the thread counts that only some shards timed. Their rows cover only some of the
    /// cases, so their medians cannot be ranked against the others.
    fn find_unshared_threads(&self) -> Vec<usize> {
        let ladders = self.0.iter().map(|(.., manifest)| &manifest.settings.threads);
        let is_unshared = |count: &usize| !ladders.clone().all(|ladder| ladder.contains(count));
        ladders.clone().flatten().copied().sorted().dedup().filter(is_unshared).collect()
    }

    /// The manifest with which the whole run starts.
    pub fn manifest(&self) -> Manifest {
        let mut whole = Manifest { shard: None, is_starting: true, ..self.0[0].2.clone() };
        whole.files.clear();
        for (_, _, shard) in &self.0[1..] {
            whole.counts.sampled += shard.counts.sampled;
            whole.counts.runs += shard.counts.runs;
            whole.counts.failed_runs += shard.counts.failed_runs;
            whole.counts.expected_timeouts += shard.counts.expected_timeouts;
            whole.counts.timings =
                whole.counts.timings.zip(shard.counts.timings).map(|(a, b)| a + b);
            whole.machines.extend(shard.machines.iter().cloned());
        }
        // A warning that every shard gave is about the run; any other keeps its shard's name.
        whole
            .warnings
            .retain(|warning| self.0.iter().all(|(.., shard)| shard.warnings.contains(warning)));
        for (shard, _, manifest) in &self.0 {
            let own = manifest.warnings.iter().filter(|warning| !whole.warnings.contains(warning));
            let own: Vec<String> = own.map(|warning| format!("shard {shard}: {warning}")).collect();
            whole.warnings.extend(own);
        }
        if whole
            .machines
            .array_windows()
            .any(|[one, other]| one.cpu != other.cpu || one.simd != other.simd)
        {
            whole
                .warnings
                .push("the shards ran on different CPUs or with different vector instructions, which the pooled times mix".to_owned());
        }
        let unshared_threads = self.find_unshared_threads();
        if !unshared_threads.is_empty() {
            whole.settings.threads.retain(|count| !unshared_threads.contains(count));
            whole.warnings.push(format!(
                "the shards ran with different core counts: the studies of thread counts omit {} \
                 threads, and the other studies pool a parallel solver's times across the machines",
                unshared_threads.iter().join(", ")
            ));
        }
        whole
    }
}
