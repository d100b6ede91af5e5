//! The files that an engine is made of. A resume and a merge refuse an engine whose files changed.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use crate::common::files::sha256;

/// The endings of files that a program may load while it runs.
const SOURCES: &str = "py pyc so dylib js mjs cjs ts wasm rb pl pm php lua r jl sh class jar ex exs tcl scm rkt clj lisp";

/// Sources are looked for this many folders below a script, where its packages lie.
const DEPTH: usize = 2;

/// Each file of `command` with its SHA-256. These are the program, every file that the command
/// names, and the source files beside any script or module among those.
pub fn hashes(command: &str) -> BTreeMap<String, String> {
    let words = shlex::split(command).unwrap_or_default();
    // A name may be within a word, as in `--model=net.bin` or `'cd x; sh y.sh'`.
    let parts = words.iter().flat_map(|word| word.split([' ', '=', ';', ':']).chain([&word[..]]));
    let mut files = BTreeMap::new();
    for part in parts.filter(|part| !part.is_empty()) {
        let (path, module) = (Path::new(part), PathBuf::from(part.replace('.', "/")));
        if path.is_file() {
            files.insert(part.to_owned(), path.to_owned());
        }
        let is_module =
            module.is_relative() && (module.with_extension("py").is_file() || module.is_dir());
        let folder = match path {
            _ if path.is_dir() && path.is_relative() => Some(path),
            _ if path.is_file() && (is_source(path) || path.is_relative()) => path.parent(),
            _ => is_module.then_some(Path::new("")),
        };
        let beside = folder.map(|folder| sources_in(folder, DEPTH)).unwrap_or_default();
        files.extend(beside.into_iter().map(|path| (path.display().to_string(), path)));
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    if let Some(program) = words.first().filter(|word| !word.contains('/')) {
        let found = env::split_paths(&folders)
            .map(|folder| folder.join(program))
            .find(|path| path.is_file());
        files.extend(found.map(|path| (program.clone(), path)));
    }
    files.into_iter().filter_map(|(name, path)| Some((name, sha256(&path).ok()?))).collect()
}

fn is_source(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    SOURCES.split(' ').any(|source| ending.eq_ignore_ascii_case(source))
}

/// The source files in `folder`, and in its subfolders to this `depth`. Hidden folders, caches and
/// installed packages are left out.
fn sources_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in Path::new(".").join(folder).read_dir().into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), folder.join(entry.file_name()));
        let is_skipped = name.as_encoded_bytes().starts_with(b".")
            || ["__pycache__", "node_modules", "target", "venv"]
                .iter()
                .any(|skipped| name == *skipped);
        match path.is_dir() {
            true if depth > 0 && !is_skipped => found.extend(sources_in(&path, depth - 1)),
            false if path.is_file() && is_source(&path) => found.push(path),
            _ => {}
        }
    }
    found
}
