//! What a study may draw on while it is prepared: the settings, the inputs and the solvers.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Context;
use itertools::Itertools;
use sudoku_solvers::Shape;
use sudoku_solvers::formats::ReadOptions;
use sudoku_solvers::solve::registry::{self, Entry, Family};

use super::engine_files;
use super::input::source::Source;
use super::input::suites::{self, Suite};
use super::input::warnings::Warnings;
use super::solver::NamedSolver;
use crate::results::Manifest;

/// Gives the command with which this program solves its standard input with a built-in solver.
pub type SolveCommand = fn(solver: &str, threads: usize) -> anyhow::Result<String>;

pub struct Setup<'a> {
    /// A study notes here what it settles on, such as the solvers that work on this machine.
    pub manifest: Manifest,
    /// That of the puzzle file, or 9×9 if no study reads one.
    pub shape: Shape,
    /// The boards to count, if not the built-in ladder.
    pub boards: Option<PathBuf>,
    /// The user's own suites by name.
    pub suite_sources: Vec<(String, Source)>,
    /// The chosen suites, once they are loaded.
    pub suites: Option<Rc<[Suite]>>,
    /// Whether an earlier study of the run saves the suites' puzzles.
    pub are_suites_saved: bool,
    /// The name of the user's puzzle file, unless the puzzles are the built-in ones.
    pub data_name: Option<String>,
    /// The engines that may fail to start without stopping the run.
    pub optional_engines: Vec<String>,
    pub solve_command: Option<SolveCommand>,
    pub reading: ReadOptions,
    pub warnings: Warnings<'a>,
    /// The built-in solvers that were asked for by name.
    pub named: Vec<&'static Entry>,
    /// Whether no solver or engine was asked for by name.
    pub wants_defaults: bool,
    /// Those of [`Setup::solvers`], which are built once however many studies time them.
    pub chosen: Vec<NamedSolver>,
    /// Every solver that any study has been given.
    pub built: Vec<NamedSolver>,
}

impl Setup<'_> {
    pub fn is_named(&self, entry: &Entry) -> bool {
        self.named.iter().any(|named| named.name == entry.name)
    }

    /// The solvers that were asked for, or else the sequential ones, and then the engines.
    pub fn solvers(&mut self) -> anyhow::Result<Vec<NamedSolver>> {
        if !self.chosen.is_empty() {
            return Ok(self.chosen.clone());
        }
        let settings = self.manifest.settings.clone();
        let most_threads = settings.threads.last().copied().unwrap_or(1);
        let mut solvers = Vec::new();
        let named = self.named.clone().into_iter();
        for entry in registry::ALL.iter().chain(named).unique_by(|entry| entry.name) {
            let is_default = self.wants_defaults && entry.family == Family::Sequential;
            if is_default || self.is_named(entry) {
                solvers.extend(self.build(entry, &[most_threads])?);
            }
        }
        for (name, command) in &settings.engines {
            let takes_variants = settings.variant_engines.contains(name);
            solvers.push(match NamedSolver::engine(name, command, self.shape, takes_variants) {
                Err(error) if self.optional_engines.contains(name) && !error.is_ours() => {
                    self.warnings.warn(format!("going on without {name}: {error}"));
                    NamedSolver::broken(name, error, self.shape)
                }
                engine => engine.with_context(|| format!("engine {name}"))?,
            });
            self.built.extend(solvers.last().cloned());
            self.manifest.engine_files.extend(engine_files::hashes(command));
        }
        self.manifest.settings.solvers = names(&solvers);
        self.chosen.clone_from(&solvers);
        Ok(solvers)
    }

    /// Those of [`Setup::solvers`]. If none was named, they are joined by the solvers that `solve`
    /// uses for large grids, on which the others run out of time.
    pub fn solvers_for_any_size(&mut self) -> anyhow::Result<Vec<NamedSolver>> {
        let mut solvers = self.solvers()?;
        for name in ["weighted", "learning"] {
            if self.wants_defaults {
                solvers.extend(self.build(registry::find(name)?, &[1])?);
            }
        }
        Ok(solvers)
    }

    /// Returns the chosen suites, with the puzzles that are drawn from each one's file.
    pub fn load_suites(&mut self) -> anyhow::Result<Rc<[Suite]>> {
        let Setup { suites, suite_sources, data_name, reading, manifest, warnings, .. } = self;
        if let Some(suites) = suites {
            return Ok(Rc::clone(suites));
        }
        let loaded =
            suites::load(suite_sources, data_name.as_deref(), reading, manifest, warnings)?;
        Ok(Rc::clone(suites.insert(loaded.into())))
    }

    /// The solver at each of the thread counts, or once if it uses no threads.
    ///
    /// A solver that was named must work. One that is only there by default is left out with a
    /// warning if this build, this machine or the shape of the puzzles rules it out.
    pub fn build(&mut self, entry: &Entry, threads: &[usize]) -> anyhow::Result<Vec<NamedSolver>> {
        let counts = if entry.threaded { threads } else { &[1] };
        let solvers = counts.iter().map(|&count| NamedSolver::built_in(entry, count, self.shape));
        let solvers = match solvers.collect() {
            Ok(solvers) => solvers,
            Err(error) if self.is_named(entry) => return Err(anyhow::Error::new(error)),
            Err(error) => {
                self.warnings.warn(format!("leaving out {}: {error}", entry.name));
                Vec::new()
            }
        };
        self.built.extend_from_slice(&solvers);
        Ok(solvers)
    }
}

pub fn names(solvers: &[NamedSolver]) -> Vec<String> {
    solvers.iter().map(|solver| solver.name.to_string()).unique().collect()
}
