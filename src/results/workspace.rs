//! Putting a new run in place without ever damaging the last one.
//!
//! A run is made in `DIR/unfinished-run/`. Only when it is whole do its files replace those in
//! `DIR/results/` and `DIR/figures/`, which are first kept in `DIR/previous-run/`. The run that was
//! there moves on to `DIR/previous-run.1/`, or `.2` and so on: no finished run is ever deleted.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use anyhow::Context;

use super::folder::{Folder, MANIFEST, PARTS};
use super::manifest::Manifest;
use super::output::Output;
use super::ownership::{Aside, PREVIOUS, first_free, is_ours};
use crate::common::files::cannot_write;
use crate::common::{Problem, Progress, Remedy};

pub const UNFINISHED: &str = "unfinished-run";

/// This file is never removed. A process that had opened it would then lock the unlinked inode,
/// while the next process created and locked a new one.
const LOCK: &str = ".sudoku-lab.lock";

/// An output folder that this process alone is writing.
pub struct Workspace<'a> {
    pub out: Folder,
    pub staging: Folder,
    aside: Aside<'a>,
    _lock: File,
}

impl<'a> Workspace<'a> {
    pub fn claim(root: &'a Path, progress: &'a dyn Progress) -> anyhow::Result<Workspace<'a>> {
        let open = |()| File::options().append(true).create(true).open(root.join(LOCK));
        let lock = fs::create_dir_all(root).and_then(open);
        let lock = lock.with_context(|| format!("cannot write in {}", root.display()))?;
        // Some cluster file systems have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let cause = format!("another run is writing in {}", root.display());
            return Err(Problem::new(cause, Remedy::OtherFolder).into());
        }
        let (out, staging) = (Folder(root.to_owned()), Folder(root.join(UNFINISHED)));
        Ok(Workspace { out, staging, aside: Aside { root, progress }, _lock: lock })
    }

    /// The manifest of the run in the staging folder, if there is a valid one.
    pub fn staged(&self) -> Option<Manifest> {
        valid_manifest(&self.staging)
    }

    /// Starts a run in the staging folder. An unfinished run that is in the way is moved aside.
    pub fn begin(&self, manifest: &Manifest) -> anyhow::Result<()> {
        let staging = &self.staging.0;
        if self.staged().is_some_and(|staged| !staged.is_starting) {
            let spare = first_free(staging, None);
            fs::rename(staging, &spare).with_context(|| cannot_write(&spare))?;
            let cause = format!("an unfinished run is now in {}", spare.display());
            self.aside.progress.warn(&Problem::new(cause, Remedy::MoveBackAndResume));
        }
        self.make_subfolder(UNFINISHED)?;
        self.remove_run(&self.staging)?;
        self.aside.take(&self.staging, MANIFEST)?;
        manifest.save(&self.staging)
    }

    /// Opens the staged run for writing, once it is clear that it can be published.
    pub fn output(&self) -> anyhow::Result<Output<'_>> {
        self.out.create()?;
        Output::open(&self.staging, &self.out, self.aside.progress)
    }

    /// Replaces the run in the output folder with the staged one. If that is cut short, the staged
    /// run is still whole, and publishing it again mends the folder.
    pub fn publish(&self) -> anyhow::Result<()> {
        let manifest_text = |folder: &Folder| fs::read(folder.path(MANIFEST)).ok();
        let would_be_lost = |run: &Folder, to: &Folder| {
            valid_manifest(run).is_some() && manifest_text(run) != manifest_text(to)
        };
        if would_be_lost(&self.out, &self.staging) {
            let previous = self.make_subfolder(PREVIOUS)?;
            if would_be_lost(&previous, &self.out) {
                let older = Folder(first_free(&previous.0, None));
                older.create()?;
                self.copy_run(&previous, &older)?;
                let (name, older) = (previous.0.display(), older.0.display());
                self.aside.progress.note(&format!("The run that was in {name} is now in {older}"));
            }
            self.copy_run(&self.out, &previous)?;
        }
        self.copy_run(&self.staging, &self.out)?;
        self.discard()
    }

    /// Removes the staged run. A folder stays if the user has put something in it.
    pub fn discard(&self) -> anyhow::Result<()> {
        self.remove_run(&self.staging)?;
        for folder in PARTS.into_iter().chain([""]) {
            let _ = fs::remove_dir(self.staging.path(folder));
        }
        Ok(())
    }

    fn make_subfolder(&self, name: &str) -> anyhow::Result<Folder> {
        let folder = Folder(self.out.path(name));
        if !folder.0.is_dir() {
            self.aside.take(&self.out, name)?;
        }
        folder.create().map(|()| folder)
    }

    /// Replaces the run in `to` with that in `from`, by links where the file system has them.
    /// The manifest, which marks a run as whole, comes last.
    fn copy_run(&self, from: &Folder, to: &Folder) -> anyhow::Result<()> {
        let manifest = Manifest::load(from)?.context("the run has lost its run.json")?;
        self.remove_run(to)?;
        for name in manifest.files.keys().filter(|name| is_ours(&manifest, from, name)) {
            self.copy_file(from, to, name)?;
        }
        self.copy_file(from, to, MANIFEST)
    }

    fn copy_file(&self, from: &Folder, to: &Folder, name: &str) -> anyhow::Result<()> {
        self.aside.take(to, name)?;
        let (source, target) = (from.path(name), to.path(name));
        let copied =
            fs::hard_link(&source, &target).or_else(|_| fs::copy(&source, &target).map(drop));
        copied.with_context(|| cannot_write(&target))
    }

    /// Removes the run in `folder`, if it has one. A file of it that was edited is moved aside.
    fn remove_run(&self, folder: &Folder) -> anyhow::Result<()> {
        let Some(manifest) = valid_manifest(folder) else { return Ok(()) };
        let remove = |name: &str| {
            let path = folder.path(name);
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
        };
        remove(MANIFEST)?;
        manifest.files.keys().try_for_each(|name| match is_ours(&manifest, folder, name) {
            true => remove(name),
            false => self.aside.take(folder, name),
        })
    }
}

fn valid_manifest(folder: &Folder) -> Option<Manifest> {
    Manifest::load(folder).ok().flatten()
}
