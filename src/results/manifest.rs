//! `run.json`: everything about a run but its measurements.

use std::collections::BTreeMap;
use std::time::SystemTime;

use anyhow::Context;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::folder::{Folder, MANIFEST, PARTS};
use super::legacy;
use super::settings::{Settings, Shard};
use crate::common::{cores, files};

/// The version of the result folder's format. A key or column that a reader may do without
/// does not raise it.
pub const FORMAT_VERSION: u64 = 1;

/// The text that identifies a warning about CPU contention. It is part of the format of `run.json`.
pub const BUSY_WARNING: &str = "the machine was busy";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u64,
    pub settings: Settings,
    /// The puzzle file, if a study needed one.
    pub data: Option<Origin>,
    /// The boards of the enumeration study.
    pub boards: Option<Origin>,
    /// The file of each suite, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub suites: BTreeMap<String, Origin>,
    /// Which part of a larger run this is, until `merge` joins it to the others.
    pub shard: Option<Shard>,
    pub counts: Counts,
    pub warnings: Vec<String>,
    /// One for each shard.
    pub machines: Vec<Machine>,
    /// The SHA-256 of each file that an engine is made of.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub engine_files: BTreeMap<String, String>,
    /// Whether the run has begun but has nothing yet to resume from.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_starting: bool,
    /// The other files of the run, each with its SHA-256, or `None` while it is being written.
    #[serde(default)]
    pub files: BTreeMap<String, Option<String>>,
}

/// Where some input came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub name: String,
    pub sha256: String,
}

/// How much was read and measured, and how much of it went wrong.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    /// The records in the puzzle file.
    pub records: u64,
    /// The puzzles in `sample.csv`.
    pub sampled: u64,
    /// The records and boards that could not be read, and the wrong solutions.
    pub faults: u64,
    /// The timed runs, counted once the last has ended.
    pub runs: u64,
    /// Those of them that were not solved.
    pub failed_runs: u64,
    /// Those of the failed runs that were time-outs in a study that expects them.
    #[serde(default)]
    pub expected_timeouts: u64,
    /// The rows that the runs were reduced to: one for each case and contestant.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timings: Option<u64>,
}

/// A machine, the build that ran on it, and when.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Machine {
    pub shard: Option<Shard>,
    pub cpu: String,
    pub cores: usize,
    pub os: String,
    pub version: String,
    pub commit: Option<String>,
    pub compiler: String,
    pub flags: String,
    pub highs: Option<String>,
    #[serde(default)]
    pub cadical: Option<String>,
    /// The vector instructions that `simd` chose.
    pub simd: String,
    pub date: String,
    /// The round trip to each outside solver, by name.
    pub pipe_overhead_ns: BTreeMap<String, u64>,
}

impl Machine {
    /// This machine, now.
    fn detect(shard: Option<Shard>) -> Machine {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let cpu = system.iter().flat_map(System::cpus).next();
        #[cfg(feature = "ilp")]
        let highs = Some(sudoku_solvers::solve::highs_version());
        #[cfg(not(feature = "ilp"))]
        let highs = None;
        #[cfg(feature = "sat")]
        let cadical = Some(sudoku_solvers::solve::cadical_version().to_string());
        #[cfg(not(feature = "sat"))]
        let cadical = None;
        Machine {
            shard,
            cpu: cpu.map_or("unknown", |cpu| cpu.brand().trim()).to_owned(),
            cores: cores(),
            os: System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.to_owned()),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: option_env!("BUILD_COMMIT").map(str::to_owned),
            compiler: env!("BUILD_COMPILER").to_owned(),
            flags: env!("BUILD_FLAGS").to_owned(),
            highs,
            cadical,
            simd: sudoku_solvers::solve::Simd.instructions().to_owned(),
            date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            pipe_overhead_ns: BTreeMap::new(),
        }
    }

    /// The facts that must match for two times to come from the same hardware. Virtual machines
    /// can have one brand of CPU and still offer different instructions.
    pub fn hardware(&self) -> Value {
        json!({ "cpu": self.cpu, "cores": self.cores, "the vector instruction set": self.simd })
    }

    /// The facts that must match for two times to come from the same code.
    fn build(&self) -> Value {
        let Machine { version, commit, compiler, flags, highs, cadical, .. } = self;
        json!({
            "version": version, "commit": commit, "compiler": compiler, "flags": flags, "highs": highs,
            "cadical": cadical
        })
    }
}

impl Manifest {
    /// The manifest of a run that starts now, on this machine.
    pub fn new(settings: Settings, shard: Option<Shard>) -> Manifest {
        Manifest {
            format_version: FORMAT_VERSION,
            settings,
            data: None,
            boards: None,
            suites: BTreeMap::new(),
            shard,
            counts: Counts::default(),
            warnings: Vec::new(),
            machines: vec![Machine::detect(shard)],
            engine_files: BTreeMap::new(),
            is_starting: true,
            files: BTreeMap::new(),
        }
    }

    /// The manifest in `folder`, if it has one. One that lists no files is given its list.
    pub fn load(folder: &Folder) -> anyhow::Result<Option<Manifest>> {
        let mut manifest = Manifest::load_as_written(folder)?;
        if let Some(old) = manifest.as_mut().filter(|run| run.files.is_empty() && !run.is_starting)
        {
            old.files = legacy::files(folder, &old.settings).map(|name| (name, None)).collect();
        }
        Ok(manifest)
    }

    pub(super) fn load_as_written(folder: &Folder) -> anyhow::Result<Option<Manifest>> {
        let path = folder.path(MANIFEST);
        if !path.is_file() {
            return Ok(None);
        }
        let read = || {
            let value: Value = serde_json::from_slice(&std::fs::read(&path)?)?;
            let version = value["format_version"].as_u64().context("it has no format_version")?;
            anyhow::ensure!(
                version <= FORMAT_VERSION,
                "its format is version {version}, and this sudoku-lab reads up to {FORMAT_VERSION}"
            );
            let manifest: Manifest = serde_json::from_value(value)?;
            match manifest.files.keys().find(|name| !is_within_run(name)) {
                Some(name) => anyhow::bail!("it lists `{name}`, which no run can hold"),
                None => Ok(manifest),
            }
        };
        read().map(Some).with_context(|| files::cannot_read(&path))
    }

    pub(super) fn save(&self, folder: &Folder) -> anyhow::Result<()> {
        files::replace(&folder.path(MANIFEST), &(serde_json::to_string_pretty(self)? + "\n"))
    }

    /// Whether every input was sound and every run solved, but for expected time-outs. Only a
    /// shard may have had nothing to time.
    pub fn is_flawless(&self) -> bool {
        let Counts { faults, runs, failed_runs, expected_timeouts, .. } = self.counts;
        faults == 0 && failed_runs == expected_timeouts && (runs > 0 || self.shard.is_some())
    }

    /// Whether any study, in any shard, competed with other processes for the CPU.
    pub fn was_machine_busy(&self) -> bool {
        self.warnings.iter().any(|warning| warning.contains(BUSY_WARNING))
    }

    /// Takes the thread counts of `other` if both runs have the default for their own core count.
    pub fn align_default_threads(&mut self, other: &Manifest) {
        let is_default = |Manifest { settings, machines, .. }: &Manifest| {
            machines
                .iter()
                .all(|machine| settings.threads == Settings::thread_ladder(machine.cores))
        };
        if is_default(self) && is_default(other) {
            self.settings.threads.clone_from(&other.settings.threads);
        }
    }

    /// How this run differs from `other` in what it measures: the settings, the content of the
    /// inputs and of the engines, and the build.
    pub fn differences(&self, other: &Manifest) -> Vec<String> {
        let mut found = differences(&json!(self.settings), &json!(other.settings));
        for role in self.inputs().keys().chain(other.inputs().keys()).unique() {
            match (self.inputs().get(role), other.inputs().get(role)) {
                (Some(one), Some(other)) if one.sha256 == other.sha256 => {}
                (Some(one), Some(_)) => {
                    found.push(format!("{role} ({}) has other content", one.name))
                }
                _ => found.push(format!("only one of the runs has {role}")),
            }
        }
        for (here, there) in self.machines.iter().zip(&other.machines) {
            found.extend(differences(&here.build(), &there.build()));
        }
        for (file, hash) in &self.engine_files {
            if other.engine_files.get(file).is_some_and(|other| other != hash) {
                found.push(format!("the engine's file {file} has other content"));
            }
        }
        found
    }

    /// Each file of puzzles, by what it is in words.
    fn inputs(&self) -> BTreeMap<String, &Origin> {
        let suites = self.suites.iter().map(|(name, file)| (format!("the suite {name}"), file));
        let others = [("the puzzle file", &self.data), ("the file of boards", &self.boards)];
        suites
            .chain(
                others
                    .into_iter()
                    .filter_map(|(role, file)| Some((role.to_owned(), file.as_ref()?))),
            )
            .collect()
    }
}

/// Whether `name` is that of a file directly inside one of a run's subfolders.
fn is_within_run(name: &str) -> bool {
    name.split_once('/').is_some_and(|(part, file)| {
        let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "_-.".contains(symbol);
        PARTS.contains(&part)
            && file.starts_with(char::is_alphanumeric)
            && file.chars().all(is_plain)
    })
}

/// Each fact in which two JSON objects differ, in words such as `seed is 1, not 2`.
pub fn differences(one: &Value, other: &Value) -> Vec<String> {
    let facts = one.as_object().into_iter().flatten();
    let differing = facts.filter(|&(name, value)| *value != other[name]);
    differing.map(|(name, value)| format!("{name} is {value}, not {}", other[name])).collect()
}
