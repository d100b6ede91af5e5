//! The engines and the suites that are entered in a study, each as a name and a value.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use sudoku_solvers::formats::decoded;
use sudoku_solvers::solve::registry;

use crate::common::files::cannot_read;

/// A longer file cannot be meant as a list of engines.
const MOST_BYTES: u64 = 1 << 20;

/// A plain name, and whatever follows its `=`.
fn named(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and then its value")?;
    let name = name.trim_end();
    let is_plain =
        name.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "-_.".contains(symbol));
    if !is_plain || !name.starts_with(char::is_alphanumeric) || name.len() > 20 {
        let rule = "a name is a letter or digit and then up to 19 letters, digits, `-`, `_` or `.`";
        return Err(rule.to_owned());
    }
    Ok((name.to_owned(), value.to_owned()))
}

/// Result files are read in any letter case, so a suite's name is kept in lower case.
pub fn suite(text: &str) -> Result<(String, String), String> {
    named(text).map(|(name, file)| (name.to_lowercase(), file))
}

/// An engine, whose name must not be that of a built-in solver.
pub fn engine(text: &str) -> Result<(String, String), String> {
    match named(text)? {
        (name, _) if registry::find(&name).is_ok() => {
            Err(format!("`{name}` is the name of a built-in solver"))
        }
        engine => Ok(engine),
    }
}

/// The `pairs` by name. No two of these `things` may have the same one.
pub fn by_name(
    things: &str,
    pairs: &[(String, String)],
) -> anyhow::Result<BTreeMap<String, String>> {
    let mut all = BTreeMap::new();
    for (name, value) in pairs {
        let is_new = all.insert(name.clone(), value.clone()).is_none();
        anyhow::ensure!(is_new, "two {things} are called `{name}`");
    }
    Ok(all)
}

/// The engines of a file with a `NAME=COMMAND` on each line. Empty lines and those that start with
/// `#` are passed over.
pub fn engines_in(path: &Path) -> anyhow::Result<Vec<(String, String)>> {
    let text = File::open(path).and_then(|file| io::read_to_string(decoded(file).take(MOST_BYTES)));
    let (text, file) = (text.with_context(|| cannot_read(path))?, path.display());
    ensure!(
        (text.len() as u64) < MOST_BYTES,
        "{file} is too long for a list of engines: the limit is 1 MiB"
    );
    let lines = (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let engines = lines
        .map(|(number, line)| engine(line).map_err(|cause| anyhow!("{file}:{number}: {cause}")));
    let engines: Vec<_> = engines.collect::<anyhow::Result<_>>()?;
    ensure!(!engines.is_empty(), "{file} lists no engine; each line is NAME=COMMAND");
    Ok(engines)
}
