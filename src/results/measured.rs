//! The measured tables of any study: checking that they are whole, and joining their shards.

use anyhow::ensure;

use super::cells::Name;
use super::folder::Folder;
use super::layout::Layout;
use super::manifest::{Counts, Manifest};
use super::output::Output;
use super::table::Table;

/// Refuses the finished run in `folder` if the tables of its `studies` lack a row or repeat one.
pub fn check(folder: &Folder, manifest: &Manifest, studies: &[Layout]) -> anyhow::Result<()> {
    let (name, expected) = (folder.0.display(), manifest.counts.runs);
    // Version 0.1.0 measured the extracts apart, and so counted their rows too.
    let counts_extracts = manifest.machines.iter().any(|machine| machine.version == "0.1.0");
    let (mut runs, mut timings, mut stray_cases) = (0, 0, None);
    for layout in studies {
        let mut timed = cases(&layout.timings, folder)?;
        runs += cases(&layout.runs, folder)?.len() as u64;
        timings += timed.len() as u64;
        for extract in layout.extracts.iter().filter(|_| counts_extracts) {
            runs += cases(&extract.runs, folder)?.len() as u64;
            timings += cases(&extract.timings, folder)?.len() as u64;
        }
        timed.dedup();
        if let Some(table) = layout.cases.as_ref().filter(|_| layout.cases_are_dealt)
            && cases(table, folder)? != timed
        {
            stray_cases = Some((&table.name, &layout.timings.name));
        }
    }
    // A manifest without that count is of a run in which every case had all its repeats.
    let all_repeats = || expected / u64::from(manifest.settings.repeats.max(1));
    let is_whole =
        runs == expected && timings == manifest.counts.timings.unwrap_or_else(all_repeats);
    ensure!(is_whole, "the tables in {name} do not hold its {expected} runs");
    match stray_cases {
        Some((cases, timings)) => {
            anyhow::bail!("in {name}, {cases} lacks or adds to the cases of {timings}")
        }
        None => Ok(()),
    }
}

/// The case of each row. Every row must be readable, and none may be there twice.
fn cases(table: &Table, folder: &Folder) -> anyhow::Result<Vec<Name>> {
    table.read(folder)?.refusing_repeats().map(|row| Ok(row?.0.name)).collect()
}

/// Writes the measured tables of one study of the run whose shards are in `folders`. A study that
/// compares thread counts omits its rows with `omitted_threads`, and subtracts them from `counts`.
pub(super) fn join(
    layout: &Layout,
    folders: &[&Folder],
    omitted_threads: &[usize],
    counts: &mut Counts,
    output: &Output,
) -> anyhow::Result<()> {
    if let Some(cases) = &layout.cases {
        let folders = if layout.cases_are_dealt { folders } else { &folders[..1] };
        interleave(cases, folders, &[], output)?;
    }
    let omitted_threads = if layout.timings.has_field("threads") { omitted_threads } else { &[] };
    let extracts = layout.extracts.iter().map(|extract| (&extract.runs, &extract.timings));
    for (runs, timings) in extracts.chain([(&layout.runs, &layout.timings)]) {
        counts.runs -= concatenate(runs, folders, omitted_threads, output)?;
        let omitted_count = interleave(timings, folders, omitted_threads, output)?;
        counts.timings = counts.timings.map(|count| count - omitted_count);
    }
    Ok(())
}

/// Copies the rows of each folder in turn. Returns the number skipped for their `omitted_threads`.
fn concatenate(
    table: &Table,
    folders: &[&Folder],
    omitted_threads: &[usize],
    output: &Output,
) -> anyhow::Result<u64> {
    let (mut out, mut omitted_count) = (table.create(output)?, 0);
    for folder in folders {
        for row in table.read(folder)? {
            match row? {
                (_, run) if omitted_threads.contains(&run.threads) => omitted_count += 1,
                row => out.write(row)?,
            }
        }
    }
    out.finish().map(|()| omitted_count)
}

/// Copies the rows of one case from each folder in turn, which undoes the dealing of shards.
/// Returns the number skipped for their `omitted_threads`.
fn interleave(
    table: &Table,
    folders: &[&Folder],
    omitted_threads: &[usize],
    output: &Output,
) -> anyhow::Result<u64> {
    let mut shards = Vec::new();
    for folder in folders {
        let mut rows = table.read(folder)?;
        shards.push((rows.next().transpose()?, rows));
    }
    let (mut out, mut omitted_count) = (table.create(output)?, 0);
    while shards.iter().any(|(next, _)| next.is_some()) {
        for (next, rows) in &mut shards {
            let name = next.as_ref().map(|(case, _)| case.name.clone());
            while let Some(row) = next.take_if(|(case, _)| Some(&case.name) == name.as_ref()) {
                match row {
                    (_, timing) if omitted_threads.contains(&timing.threads) => omitted_count += 1,
                    row => out.write(row)?,
                }
                *next = rows.next().transpose()?;
            }
        }
    }
    out.finish().map(|()| omitted_count)
}
