//! Reading a study's measured tables, and refusing those that make no sense.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::ensure;
use itertools::Itertools;

use super::row::{Round, Row};
use super::study::Study;
use crate::results::{Case, Clock, Folder, Layout, Manifest, Measurement, Name, Table, Whole};

/// The rows of the study with this `layout`, or none if the run lacks it.
pub fn rows(
    folder: &Folder,
    manifest: Option<&Manifest>,
    layout: &Layout,
) -> anyhow::Result<Vec<Row>> {
    let is_ours = |table: &Table| is_measured(folder, manifest, layout, table);
    if !is_ours(&layout.timings) {
        return Ok(Vec::new());
    }
    let mut rows = timings(folder, layout)?;
    for extract in layout.extracts.iter().filter(|extract| is_ours(&extract.timings)) {
        fill_from(&extract.timings, folder, &mut rows)?;
    }
    if is_ours(&layout.runs) {
        add_rounds(&layout.runs, folder, &mut rows)?;
    }
    // Without a limit in the file or the manifest, the longest time is the best lower bound on it.
    let longest = rows.iter().filter_map(|row| row.timing.time_ns).max();
    for Row { timing, ns, .. } in &mut rows {
        // A batch's time is for one puzzle, and its limit for them all.
        let puzzles = timing.puzzles.map_or(1, u64::from).max(1);
        let limit = manifest.map(|run| Whole::from(run.settings.timeout_ns / puzzles));
        *ns = timing
            .time_ns
            .or(timing.limit_ns)
            .or(limit)
            .or(longest)
            .map_or(1.0, Whole::get)
            .max(1.0);
    }
    Ok(rows)
}

/// The study with this `layout`, if the run has it. It must also agree with the file of its cases.
pub fn whole_study(
    folder: &Folder,
    manifest: Option<&Manifest>,
    layout: &Layout,
) -> anyhow::Result<Option<Study>> {
    let Some(study) = Study::of(layout, rows(folder, manifest, layout)?)? else { return Ok(None) };
    if let Some(table) = layout.cases.as_ref().filter(|_| layout.cases_are_dealt) {
        let saved = table.read(folder)?.refusing_repeats().process_results(|rows| rows.count())?;
        let (timed, cases, timings) = (
            study.rows.iter().unique_by(|row| &row.case.name).count(),
            folder.path(&table.name),
            &layout.timings.name,
        );
        let is_whole = saved == timed && study.rows.iter().all(|row| row.case.puzzle.is_some());
        ensure!(
            is_whole,
            "{} has {saved} puzzles, which are not the {timed} of {timings}",
            cases.display()
        );
    }
    Ok(Some(study))
}

/// Whether `folder` has this `table`. A file of that name with other columns is the user's own,
/// unless the manifest lists it or its study.
fn is_measured(
    folder: &Folder,
    manifest: Option<&Manifest>,
    layout: &Layout,
    table: &Table,
) -> bool {
    let is_listed =
        |run: &Manifest| run.files.contains_key(&*table.name) || run.settings.has(layout.name);
    let is_readable = || matches!(table.read(folder).map(|mut rows| rows.next()), Ok(Some(Ok(_))));
    table.is_in(folder) && (manifest.is_none_or(is_listed) || is_readable())
}

fn timings(folder: &Folder, layout: &Layout) -> anyhow::Result<Vec<Row>> {
    let path = folder.path(&layout.timings.name);
    let mut reader = layout.timings.read(folder)?.refusing_repeats();
    if layout.summary.is_some() {
        reader.require("group")?;
    }
    let mut saved = saved_puzzles(folder, layout);
    let (mut cases, mut rows) = (HashMap::new(), Vec::new());
    while let Some((case, timing)) = reader.next().transpose()? {
        let (path, line, time) = (path.display(), reader.line(), timing.time_ns);
        match timing.is_solved() {
            true => ensure!(
                time > Some(0.into()),
                "{path}: line {line} is `solved`, but has no median_ns above 0"
            ),
            false => {
                ensure!(time.is_none(), "{path}: line {line} has a median_ns, but is not `solved`")
            }
        }
        let next = cases.len();
        let (index, case) = cases.entry(case.key()).or_insert_with(|| {
            let saved = saved.remove(&case.name).unwrap_or_default();
            (
                next,
                Rc::new(Case {
                    puzzle: case.puzzle.or(saved.puzzle),
                    r#box: if case.r#box.is_empty() { saved.r#box } else { case.r#box },
                    unique: saved.unique,
                    ..case
                }),
            )
        });
        rows.push(Row {
            index: *index,
            case: Rc::clone(case),
            timing,
            ns: 0.0,
            was_ever_wrong: false,
            rounds: Vec::new(),
        });
    }
    Ok(rows)
}

/// The cases as they were saved, by name. No statistic needs them, so any may be missing.
fn saved_puzzles(folder: &Folder, layout: &Layout) -> HashMap<Name, Case> {
    let rows = layout.cases.iter().flat_map(|table| table.read(folder)).flatten();
    rows.map_while(Result::ok).map(|(case, _)| (case.name.clone(), case)).collect()
}

/// Gives each solved one of the `rows` its runs, which the file in `table` has in order of round.
fn add_rounds(table: &Table, folder: &Folder, rows: &mut [Row]) -> anyhow::Result<()> {
    let has_threads = rows.iter().any(|row| row.timing.threads > 0);
    let key = |case: &Case, run: &Measurement| {
        (case.key(), run.solver.clone(), has_threads.then_some(run.threads))
    };
    let solved = rows.iter_mut().filter(|row| row.timing.is_solved());
    let mut rows: HashMap<_, &mut Row> =
        solved.map(|row| (key(&row.case, &row.timing), row)).collect();
    for run in table.read(folder)? {
        let (case, mut run) = run?;
        let Some(Row { timing, rounds, .. }) = rows.get_mut(&key(&case, &run)) else { continue };
        // The first result folders have no column `clock`. Only an engine's time differs from ours.
        if run.wall_ns.is_some_and(|wall| Some(wall) != run.time_ns) {
            timing.clock.get_or_insert(Clock::Engine);
        }
        if run.clock == Some(Clock::Engine) && timing.clock == Some(Clock::Wall) {
            run.use_our_clock();
        }
        let log = |time: Whole| time.get().max(1.0).ln();
        rounds.extend(
            run.time_ns.map(|time| Round {
                log_time: log(time),
                log_reference: run.reference_ns.map(log),
            }),
        );
    }
    Ok(())
}

/// Gives the `rows` the set-up or the memory that the extract in `table` has for them.
fn fill_from(table: &Table, folder: &Folder, rows: &mut [Row]) -> anyhow::Result<()> {
    let mut extract = HashMap::new();
    for row in table.read(folder)?.refusing_repeats() {
        let (case, measured) = row?;
        extract.insert((case.name, measured.solver), (measured.setup_ns, measured.peak_bytes));
    }
    for Row { case, timing, .. } in rows {
        let key = (case.name.clone(), timing.solver.clone());
        let (setup, peak) = extract.remove(&key).unwrap_or_default();
        (timing.setup_ns, timing.peak_bytes) =
            (timing.setup_ns.or(setup), timing.peak_bytes.or(peak));
    }
    Ok(())
}
