//! The boards of the enumeration study: the built-in ladder, a file, or a folder of files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Context;
use sudoku_solvers::Grid;
use sudoku_solvers::count::BigUint;
use sudoku_solvers::formats::ReadOptions;

use super::known_counts;
use super::source::Source;
use super::warnings::Warnings;
use crate::common::files::Hashing;
use crate::common::units::{counted, list};
use crate::results::{Name, Origin};

/// More than this cannot be meant: every board is counted dozens of times, and all are in memory.
const MOST_BOARDS: usize = 100_000;

#[derive(Clone)]
pub struct NamedBoard {
    pub name: Name,
    pub grid: Grid,
    /// Its count, if the folder gives one.
    pub known: Option<BigUint>,
}

/// Reads the boards at `path`, or the built-in ladder.
pub fn load(
    path: Option<&Path>,
    options: &ReadOptions,
    warnings: &mut Warnings,
) -> anyhow::Result<(Vec<NamedBoard>, Origin)> {
    let options = path.map(|_| super::for_other_files(options)).unwrap_or_default();
    let source = path.map_or_else(Source::ladder, |path| Source::File(path.to_owned()));
    let mut boards = Vec::new();
    if let Some(folder) = path.filter(|path| path.is_dir()) {
        for file in files_in(folder).with_context(|| format!("cannot read {}", folder.display()))? {
            if let Err(error) = read(&Source::File(file), &options, &mut boards, warnings) {
                warnings.fault(&error);
            }
        }
        let mut known = known_counts::read(folder)?;
        boards.iter_mut().for_each(|board| board.known = known.remove(&*board.name));
        if let Some(names) = list(known.into_keys()) {
            let file = known_counts::FILE;
            warnings.warn(format!(
                "{file} names {names}, but no board has that id, or that file name less its ending"
            ));
        }
    } else {
        read(&source, &options, &mut boards, warnings)?;
    }
    anyhow::ensure!(!boards.is_empty(), "{} holds no usable board", source.name());

    let full =
        boards.iter().filter(|board| board.grid.clues() == board.grid.shape().area()).count();
    if full > 0 {
        let grids = counted(full as f64, "full grid");
        warnings.warn(format!("the boards to count include {grids}, with nothing to search"));
    }
    let (mut taken, mut listing) = (BTreeSet::new(), String::new());
    for NamedBoard { name, grid, .. } in &boards {
        anyhow::ensure!(taken.insert(&**name), "two boards are called `{}`", &**name);
        listing += &format!("{},{grid}\n", &**name);
    }
    let sha256 = Hashing::new(listing.as_bytes()).finish()?;
    Ok((boards, Origin { name: source.name(), sha256 }))
}

fn files_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if entry.path().is_file() && !is_hidden && entry.file_name() != known_counts::FILE {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// Adds the boards of one file. Each is named by its id, or else by the file and its line there.
fn read(
    source: &Source,
    options: &ReadOptions,
    boards: &mut Vec<NamedBoard>,
    warnings: &mut Warnings,
) -> anyhow::Result<()> {
    let file = source.open(options)?;
    file.warnings.into_iter().for_each(|warning| warnings.warn(warning));
    let mut records = Vec::new();
    for record in file.records {
        match record {
            Ok(record) => records.push((record.puzzle.require_classic()?.clone(), record)),
            Err(error) if error.is_fatal() => return Err(error.into()),
            Err(error) => warnings.fault(&error),
        }
        anyhow::ensure!(
            records.len() <= MOST_BOARDS,
            "{} has over {MOST_BOARDS} boards",
            file.name
        );
    }
    let stem = Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy();
    let is_alone = records.len() == 1;
    boards.extend(records.into_iter().map(|(grid, record)| {
        let by_place =
            || if is_alone { stem.to_string() } else { format!("{stem}:{}", record.line) };
        let name = record.id.clone().unwrap_or_else(by_place).replace(char::is_control, " ");
        NamedBoard { name: name.trim().into(), grid, known: None }
    }));
    Ok(())
}
