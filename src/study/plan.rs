//! A run from its settings to its last measurement.

use std::path::PathBuf;

use anyhow::ensure;
use sudoku_solvers::formats::ReadOptions;
use sudoku_solvers::solve::registry;
use sudoku_solvers::{CancelFlag, Shape};

use super::context::Context;
use super::definition::{Input, Study};
use super::failures::Failures;
use super::input::rows::Rows;
use super::input::source::Source;
use super::input::warnings::Warnings;
use super::race::Measure;
use super::sample::{self, Sample};
use super::setup::{Setup, SolveCommand};
use super::studies::{uses, wanted};
use crate::common::{Interrupted, Problem, Progress, Remedy};
use crate::results::{Manifest, Output, Settings, Shard, Tiering};

/// What to run.
pub struct Plan {
    pub settings: Settings,
    pub data: Source,
    /// The boards to count, if not the built-in ladder.
    pub boards: Option<PathBuf>,
    pub reading: ReadOptions,
    pub shard: Option<Shard>,
    /// The user's own suites, by name.
    pub suites: Vec<(String, Source)>,
    /// The engines that may fail to start without stopping the run.
    pub optional_engines: Vec<String>,
    /// Only batches need this.
    pub solve_command: Option<SolveCommand>,
}

impl Plan {
    /// The manifest of this run before any input is read.
    pub fn manifest(&self) -> Manifest {
        Manifest::new(self.settings.clone(), self.shard)
    }

    /// Opens every input and builds every solver, so that what can fail early does.
    pub fn prepare<'a>(
        self,
        progress: &'a dyn Progress,
        cancel: &'a CancelFlag,
    ) -> anyhow::Result<Prepared<'a>> {
        let (mut manifest, mut warnings) = (self.manifest(), Warnings::new(progress));
        let Plan {
            settings: asked,
            data,
            boards,
            reading,
            suites,
            optional_engines,
            solve_command,
            ..
        } = self;
        if cfg!(debug_assertions) {
            warnings.warn("this is not a release build, so its times mean little".to_owned());
        }
        // Options that describe the user's suites or boards do not apply to the built-in corpus.
        let is_for_other_files =
            data.users_name().is_none() && (!suites.is_empty() || boards.is_some());
        let data_options = match is_for_other_files {
            true => ReadOptions {
                format: None,
                symbols: None,
                shape: None,
                global_rules: Vec::new(),
                ..reading.clone()
            },
            false => reading.clone(),
        };
        let open = || Rows::open(&data, &data_options, &mut warnings);
        let rows = uses(&asked, Input::Data).then(open).transpose()?;
        if let Some(rows) = &rows {
            manifest.settings.rating = tiering(&asked, rows, progress)?;
        }
        manifest.settings.solvers.clear();
        let named = asked.solvers.iter().filter(|&name| {
            !asked.engines.contains_key(name) && !asked.batch_engines.contains_key(name)
        });
        let mut setup = Setup {
            manifest,
            shape: rows.as_ref().map_or(Shape::CLASSIC, Rows::shape),
            boards,
            suite_sources: suites,
            suites: None,
            are_suites_saved: false,
            data_name: data.users_name(),
            optional_engines,
            solve_command,
            reading,
            warnings,
            named: named.map(|name| registry::find(name)).collect::<Result<_, _>>()?,
            wants_defaults: asked.solvers.is_empty(),
            chosen: Vec::new(),
            built: Vec::new(),
        };
        let studies = wanted(&asked).map(|study| Ok((study, (study.prepare)(&mut setup)?)));
        let studies = studies.collect::<anyhow::Result<_>>()?;
        if !uses(&asked, Input::Threads) && setup.built.iter().all(|solver| solver.threads == 1) {
            // Thread counts that nothing uses must not stop a resume or a merge.
            setup.manifest.settings.threads = vec![1];
        }
        Ok(Prepared { setup, studies, rows, progress, cancel })
    }
}

/// The tiering that was asked for, if the file allows it.
fn tiering(asked: &Settings, rows: &Rows, progress: &dyn Progress) -> anyhow::Result<Tiering> {
    let (mut tiering, shape) = (asked.rating, rows.shape());
    if tiering == Tiering::Ser && shape != Shape::CLASSIC {
        progress.note(&format!("{shape} puzzles have no SER, so they are grouped by clues"));
        tiering = Tiering::Clues;
    }
    ensure!(
        tiering != Tiering::Column || rows.has_ratings(),
        Problem::new(format!("{} has no rating column", rows.name()), Remedy::ChooseRating)
    );
    ensure!(
        tiering != Tiering::Clues || asked.tiers.is_empty(),
        "puzzles grouped by clues have no tiers to choose from"
    );
    Ok(tiering)
}

/// A run whose inputs are open and whose contestants are built.
pub struct Prepared<'a> {
    setup: Setup<'a>,
    studies: Vec<(&'static Study, Box<dyn Measure>)>,
    rows: Option<Rows>,
    progress: &'a dyn Progress,
    cancel: &'a CancelFlag,
}

impl Prepared<'_> {
    /// The manifest with the hash of the puzzle file, which is read to its end for that.
    pub fn finished_manifest(&mut self) -> anyhow::Result<Manifest> {
        let data = self.rows.take().map(Rows::finish).transpose()?;
        Ok(Manifest { data, ..self.setup.manifest.clone() })
    }

    /// Draws the sample into `output`, and gives the manifest. From then on the run can be resumed.
    pub fn sample(&mut self, output: &Output) -> anyhow::Result<Manifest> {
        let Manifest { settings, shard, counts, .. } = &mut self.setup.manifest;
        let (shard, progress) = (shard.unwrap_or(Shard::WHOLE), self.progress);
        let context = &Context { settings, shard, output, progress, cancel: self.cancel };
        let mut sample = Sample::default();
        if let Some(rows) = &mut self.rows {
            let is_saved = uses(settings, Input::Sample);
            let for_suite = if uses(settings, Input::Suites) { settings.per_suite } else { 0 };
            let few = settings.parallel_boards.max(for_suite);
            sample = sample::draw(context, rows, is_saved, few, &mut self.setup.warnings)?;
            (counts.records, counts.sampled) = (rows.count(), sample.size);
        }
        self.studies.iter().try_for_each(|(_, race)| race.draw(context, &sample))?;
        let mut manifest = self.finished_manifest()?;
        Interrupted::check(self.cancel)?;
        (manifest.warnings, manifest.counts.faults) = self.setup.warnings.finish();
        let overheads = self
            .setup
            .built
            .iter()
            .filter_map(|solver| Some((solver.name.to_string(), solver.pipe_overhead_ns()?)));
        manifest.machines[0].pipe_overhead_ns = overheads.collect();
        manifest.is_starting = false;
        output.seal()?;
        output
            .update(|saved| *saved = Manifest { files: saved.files.clone(), ..manifest.clone() })?;
        Ok(manifest)
    }

    /// Makes every measurement that the run with this `manifest` still lacks.
    pub fn measure(self, manifest: &Manifest, output: &Output) -> anyhow::Result<()> {
        let (settings, shard) = (&manifest.settings, manifest.shard.unwrap_or(Shard::WHOLE));
        let Prepared { progress, cancel, .. } = self;
        let context = &Context { settings, shard, output, progress, cancel };
        let studies = self
            .studies
            .iter()
            .map(|(study, race)| race.measure(context, &study.layout, (study.schedule)(settings)));
        let studies: Vec<Failures> = studies.collect::<anyhow::Result<_>>()?;
        output.update(|manifest| {
            manifest.counts.runs = studies.iter().map(|study| study.runs).sum();
            manifest.counts.failed_runs = studies.iter().map(Failures::failed_runs).sum();
            manifest.counts.expected_timeouts =
                studies.iter().map(|study| study.expected_timeouts).sum();
            manifest.counts.timings = Some(studies.iter().map(|study| study.timings).sum());
            for problem in studies.iter().flat_map(Failures::problems) {
                progress.warn(&problem);
                if !manifest.warnings.contains(&problem.cause) {
                    manifest.warnings.push(problem.cause);
                }
            }
        })
    }
}
